"""The modes of `/practice`, the chart's page of indices, and the count in the review."""

import random
import re

import pytest

from bot.chat.parts import PHONE_LETTERS
from bot.features.coach import deviations, graded, mistakes
from bot.features.coach.odds_queue import OddsBusy
from bot.features.tournament import cards as tournament_cards
from bot.game.cards import points
from bot.game.rules import PRESETS
from bot.odds.skill import dealing, positions
from bot.odds.skill.strategy import Section, Spot
from tests.features.coach.test_commands import CARDS, ask, play, press, weak
from tests.features.tournament.night import Night
from tests.support.club import answer
from tests.support.community import moderator
from tests.support.messages import buttons_of, text_of

MODES = ("moves", "mistakes", "counting", "deviations")
NO_ADVICE = "Counting earns little here, and none of this is advice for real gambling."


async def start(club, mode, **options):
    message = answer(await club.slash(club.ann, "practice", mode=mode, **options))
    assert message.ephemeral
    return message


def send(club, message, target):
    """Presses `target`, whether or not the message has such a button."""
    aimed = club.aim(club.ann, next(iter(buttons_of(message))), message)
    return club.land(aimed._replace(custom_id=target))


def cards_in(message):
    return [CARDS[face] for face in re.findall(r"`(\w+[♠♥♦♣])", text_of(message))]


def hi_lo(cards):
    return sum((card[0] in "23456") - (card[0] in "TJQKA") for card in cards)


def whole(text):
    return int(text.replace("−", "-"))


@pytest.fixture
def told(monkeypatch):
    """What the later features hear."""
    heard = []
    monkeypatch.setattr(graded.BEST_RUN, "tell", lambda _tx, _user, run: heard.append(run))
    monkeypatch.setattr(graded.DEVIATED, "tell", lambda _tx, _user: heard.append("deviated"))
    return heard


async def low_cards_go(club, rig):
    """Leaves the classic shoe at a running count of +24, with no mistake made."""
    for _ in range(3):
        await play(club, rig, "2 6 3 2 4 5 6 5", "hit", "hit", "hit", "stand")


async def test_a_preset_drills_splits_and_surrender_on_a_classic_server(club, monkeypatch):
    eights = lambda strategy, *_: positions.position(strategy, ("8S", "8D"), "9H")  # noqa: E731
    monkeypatch.setattr(positions, "drill", eights)
    assert list(buttons_of(await ask(club, "practice"))) == ["Hit", "Stand"]
    answered = await press(club, await start(club, "moves", preset="vegas"), "Surrender")
    assert "Best move: Split" in text_of(answered) and "Vegas · 0 of 1 right" in text_of(answered)
    assert weak(club) == {Spot(Section.PAIR, 8, 9): 2}
    await club.restart()
    assert "Split" in buttons_of(await press(club, answered, "Next"))


async def test_the_buttons_of_an_earlier_release_still_drill(club):
    drill = await ask(club, "practice")
    answered = answer(await send(club, drill, "bj:drill:KH:8D:8C:stand:2:3"))
    assert "3 of 4 right" in text_of(answered) and buttons_of(answered)["Next"] == "bj:practice:3:4"
    assert "Hit" in buttons_of(answer(await send(club, drill, "bj:practice:3:4")))
    assert "Hit" in buttons_of(answer(await send(club, drill, "bj:practice")))


async def test_mistakes_are_replayed_with_their_cards_until_each_is_put_right(club, rig):
    for hand in ("2H 7D 3C", "4H 8D 3D", "2D 9D 4C", "5H 7C 3H"):
        await play(club, rig, f"{hand} T", "stand")
    await play(club, rig, "T 7 T T", "stand")
    message = await press(club, await ask(club, "review"), "Replay mistakes")
    before, dealt, progress = club.dump(), [], []
    for label in ("Stand", "Hit", "Hit", "Stand", "Hit", "Hit"):
        dealt.append(" ".join(cards_in(message)))
        message = await press(club, message, label)
        assert ("✅" in text_of(message)) == (label == "Hit")
        assert "Your move at the table: Stand" in text_of(message)
        progress.append(re.search(r"(\d) of 4 put right", text_of(message))[1])
        message = await press(club, message, "Next")
    newest = "7C 5H 3H"
    assert dealt == [newest, "9D 2D 4C", "8D 4H 3D", newest, "7D 2H 3C", newest]
    assert progress == list("012234")
    assert "You have put every mistake right." in text_of(message) and club.dump() == before


async def test_only_ones_own_finished_decisions_are_replayed(club, rig):
    await play(club, rig, "5 7 3 T")
    await club.wait(700)
    # Hitting 19 is a mistake, but its round is still open.
    await play(club, rig, "T 7 9 A", "hit")
    assert "no mistake to replay" in text_of(await start(club, "mistakes"))
    await club.slash(club.ann, "stand")
    replay = await start(club, "mistakes")
    assert "0 of 1 put right" in text_of(replay) and len(cards_in(replay)) == 3
    assert "no mistake to replay" in await club.said(club.bob, "practice", mode="mistakes")
    refusal = await club.refused(club.ann, "practice", mode="mistakes", preset="vegas")
    assert "Leave out `preset`" in refusal


async def test_a_replay_outlasts_a_restart_and_not_a_deletion(club, rig):
    await play(club, rig, "6 6 5 T T", "stand")
    first, second = await start(club, "mistakes"), await start(club, "mistakes")
    await club.restart()
    assert "1 of 1 put right" in text_of(await press(club, first, "Double"))
    question = await ask(club, "privacy delete")
    await press(club, question, next(iter(buttons_of(question))))
    assert "no mistake to replay" in text_of(await press(club, second, "Double"))


async def test_an_open_challenge_gives_practice_and_the_review_nothing(club):
    position = await ask(club, "challenge")
    await press(club, position, "Hit")
    for message in (await start(club, "mistakes"), await ask(club, "review")):
        assert not cards_in(message)


async def test_a_tournaments_hands_are_not_replayed(club, monkeypatch):
    monkeypatch.setattr(tournament_cards, "shoe", lambda *_: ["3S", "4D", *["TC"] * 9].__getitem__)
    night = Night(club)
    await night.open(club.ann, club.bob, hands=5)
    for _hand in range(5):
        assert "no mistake to replay" in text_of(await start(club, "mistakes"))
        # Each stands on 7.
        await night.play_hand(club.ann, club.bob)
        await club.wait(1)
    assert len(club.export()["tournaments"]) == 1 and "win" in night.says()
    assert "no mistake to replay" in text_of(await start(club, "mistakes"))


async def test_an_altered_id_replays_no_open_round_and_nobody_elses(club, rig):
    await play(club, rig, "6 6 5 T T", "stand")
    replay = await start(club, "mistakes")
    *_, question, _move = buttons_of(replay)["Hit"].split(":")
    rig.stack("4 6 5 T T")
    await club.slash(club.bob, "bet", amount="10")
    await club.wait(20)
    await club.slash(club.bob, "stand")
    await club.wait(70)
    await play(club, rig, "T 7 9 A", "hit")
    bobs = answer(await club.slash(club.bob, "practice", mode="mistakes"))
    assert buttons_of(bobs)["Hit"].endswith(f":{int(question) + 100}:hit")
    for other in (int(question) + 100, int(question) + 200):
        for target in (
            f"0.0.{other}.0.0:{mistakes.NEWEST}",
            f"0.0.0.0.0:{other + 1}",
            f"0.0.0.0.0:{mistakes.NEWEST}:{other}:stand",
        ):
            own = await start(club, "mistakes")
            shown = answer(await send(club, own, f"bj:replay:{target}"))
            assert cards_in(shown) == cards_in(replay) and "Best move" not in text_of(shown)


async def count_a_run(club, message):
    """The run's last hand, its cards, and the count that they come to."""
    count, cards = whole(re.search(r"starts at \*\*(.+?)\*\*", text_of(message))[1]), []
    while True:
        cards += cards_in(message)
        if "Next hand" not in buttons_of(message):
            return message, cards, count + hi_lo(cards)
        with club.calls() as calls:
            message = await press(club, message, "Next hand")
        assert len(calls) == 1 and "starts at" not in text_of(message)


async def test_the_count_is_kept_through_runs_that_grow_and_a_miss_comes_back(club):
    message, runs, lengths = await start(club, "counting"), [], []
    assert "starts at **0**" in text_of(message) and NO_ADVICE in text_of(message)
    before = club.dump()
    for number in range(5):
        lengths.append(int(re.search(r"hand 1 of (\d)", text_of(message))[1]))
        message, cards, count = await count_a_run(club, message)
        runs.append(cards)
        labels = {whole(label) == count: label for label in buttons_of(message)}
        message = await press(club, message, labels[number > 0])
        assert ("✅" if number else "❌") in text_of(message) and cards_in(message) == cards
        assert f"{number} of {number + 1} right" in text_of(message)
        message = await press(club, message, "Next")
    assert runs[3] == runs[0] != runs[1] and lengths == [3, 3, 3, 3, 4]
    assert club.dump() == before


async def test_a_run_outlasts_new_rules_and_a_restart_and_only_its_first_answer_counts(club):
    message = await start(club, "counting")
    await club.slash(club.admin, "casino preset", name="vegas")
    await club.restart()
    message, _cards, count = await count_a_run(club, message)
    labels = {whole(label) == count: label for label in buttons_of(message)}
    wrong, right = (club.aim(club.ann, labels[each], message) for each in (False, True))
    await club.land(wrong)
    said = text_of(answer(await club.land(right)))
    assert "0 of 1 right" in said and whole(re.search(r"count: (.+?)\*", said)[1]) == count


async def advised(odds, message):
    """The move of someone who counts what is on show, and the index that they go by."""
    said = text_of(message)
    # The hand may have more than two cards.
    shown = len(re.findall("[♠♥♦♣]", said.partition("**Dealer**")[2]))
    up, *hand = cards_in(message)[-shown:]
    running = whole(re.search(r"Count before this round\D*?([-−+]?\d+)", said)[1])
    decks = float(re.search(r"[Dd]ecks left\D*?([\d.]+)", said)[1])
    true = int((running + hi_lo(cards_in(message))) // decks)
    moves = {target.split(":")[4]: label for label, target in buttons_of(message).items()}
    indices = await odds.indices(PRESETS["vegas"], 0)
    index = indices.governing(tuple(hand), up, [positions.Move(m) for m in moves], true)
    return moves[index.move(true)], index, true


@pytest.fixture
def seeded(odds, monkeypatch):
    """The same drills at every run. A worker would deal them from a seed of its own."""
    chance, ask_worker = random.Random(1), odds._reviews.ask

    async def deal_here(asked, server):
        if isinstance(asked, positions.Dealing):
            return dealing.deal(asked, chance)
        return await ask_worker(asked, server)

    monkeypatch.setattr(odds._reviews, "ask", deal_here)
    monkeypatch.setattr("cogs.practice.randbelow", chance.randrange)


@pytest.mark.usefixtures("seeded")
async def test_deviations_are_answered_from_what_is_shown_and_a_miss_comes_back(club, odds, told):
    message, asked, departures = await start(club, "deviations", preset="vegas"), [], 0
    assert NO_ADVICE in text_of(message)
    for number in range(8):
        label, index, true = await advised(odds, message)
        asked.append(index.spot)
        if number:
            departures += index.move(true) is index.departure
        else:
            label = next(other for other in buttons_of(message) if other != label)
        message = await press(club, message, label)
        assert f"Vegas · {number} of {number + 1} right" in text_of(message)
        assert whole(re.search(r"True count ([-−+]?\d+)", text_of(message))[1]) == true
        message = await press(club, message, "Next")
    assert asked[3] == asked[0] and told == ["deviated"] * departures
    assert 0 < departures < 7
    assert club.export()["players"] == []


@pytest.mark.parametrize("preset", ["vegas", "classic"])
async def test_insurance_is_drilled_on_both_sides_of_its_index(odds, preset):
    rules, below, best = PRESETS[preset], random.Random(1).randrange, []
    indices = await odds.indices(rules, 0)
    place = 1 + [index.spot for index in indices.ranked].index(None)
    for _ in range(60):
        due = deviations.Sitting().with_coming([place])
        drill = await deviations.deal(odds, 0, rules, indices, due, below)
        assert (sorted(map(points, drill.hand)) == [1, 10]) == (preset == "classic")
        shown = drill.running, drill.seen.decks
        judged = deviations.judge(indices, drill.hand, drill.up, drill.moves[0], *shown)
        assert judged.question == place
        best.append(judged.best)
    assert 15 < best.count("insure") < 45


@pytest.mark.parametrize("mode", MODES)
async def test_a_ban_stops_every_mode_and_its_buttons(club, rig, mode):
    await play(club, rig, "6 6 5 T T", "stand")
    message = await start(club, mode)
    await club.slash(await moderator(club), "pit ban", player=club.ann)
    assert "banned" in await club.refused(club.ann, "practice", mode=mode)
    label = next(iter(buttons_of(message)))
    assert "banned" in await club.refusal(club.press(club.ann, label, message))


@pytest.mark.parametrize("mode", MODES)
async def test_a_break_stops_every_mode_and_its_buttons(club, rig, mode):
    await play(club, rig, "6 6 5 T T", "stand")
    message = await start(club, mode)
    question = answer(await club.slash(club.ann, "break", duration="1 day"))
    await press(club, question, next(iter(buttons_of(question))))
    assert "break" in await club.refused(club.ann, "practice", mode=mode)
    label = next(iter(buttons_of(message)))
    assert "break" in await club.refusal(club.press(club.ann, label, message))


@pytest.mark.parametrize(
    "target",
    [
        "run:0.0.0.0:vegas",
        "run:0.0.0.0.0:vegas:13:5",
        "counted:0.0.0.0.0:vegas:13:8",
        "deviation:0.0.0.0.0:3.0.TS.9H.7D:hit",
        "deviation:0.0.0.0.0:3.4.TS.9H:hit",
        "replay:0.0.x.0.0:5",
        "practice:0:0:poker",
    ],
)
async def test_an_id_that_was_never_drawn_is_refused(club, target):
    assert "moved on" in await club.refusal(send(club, await ask(club, "practice"), f"bj:{target}"))


@pytest.mark.parametrize("hand", ["TS.9H.8D", "AS.KH", "AS.AS.AS", "TS.9H.2D"])
@pytest.mark.parametrize("move", ["hit", "split", "insure"])
async def test_a_deviation_that_could_not_be_dealt_is_not_marked(club, hand, move):
    target = f"bj:deviation:0.0.0.0.0:-160.1.7D.{hand}:{move}:vegas"
    said = text_of(answer(await send(club, await ask(club, "practice"), target)))
    assert "Deviations" in said and "Best move" not in said


async def test_by_the_count_says_that_it_is_working_only_when_cold(club, odds, monkeypatch):
    await club.slash(club.admin, "casino preset", name="vegas")
    chart = await ask(club, "chart")
    with monkeypatch.context() as cold, club.calls() as calls:
        cold.setattr(odds, "has_indices", lambda _rules: False)
        await press(club, chart, "By the count")
    assert len(calls) == 2 and "Working out the counts" in str(calls[0])
    said = text_of(chart)
    assert "**Dealer's ace:** Insure from +3" in said and not chart.attachments
    assert "rounded down: +2.9 is +2" in said and NO_ADVICE in said
    rules = [line.replace("*", "") for line in said.splitlines() if ":** " in line]
    assert len(rules) == 24
    assert all(len(line) <= PHONE_LETTERS for line in rules if "not allowed" not in line)
    with club.calls() as calls:
        await press(club, chart, "Next")
    assert len(calls) == 1 and "Insure" not in text_of(chart)
    assert "Deviations" in text_of(await press(club, chart, "Practice"))
    assert len((await press(club, chart, "Picture")).attachments) == 1


async def test_by_the_count_has_no_insurance_where_none_is_offered(club):
    await club.slash(club.admin, "casino preset", name="arcade")
    said = text_of(await press(club, await ask(club, "chart"), "By the count"))
    assert "Insure" not in said and "count only the cards on the table" in said


async def test_a_busy_calculator_leaves_a_way_on_and_the_review_whole(club, rig, odds, monkeypatch):
    async def busy(*_):
        raise OddsBusy

    await low_cards_go(club, rig)
    await play(club, rig, "T 3 2 9", "hit")
    monkeypatch.setattr(odds, "has_indices", lambda _rules: False)
    monkeypatch.setattr(odds, "indices", busy)
    chart = await press(club, await ask(club, "chart"), "By the count")
    assert "busy" in text_of(chart) and "By the count" in buttons_of(chart)
    drill = await start(club, "deviations")
    assert "busy" in text_of(drill) and "Next" in buttons_of(drill)
    assert "Best move: **Stand**" in text_of(await ask(club, "review"))


async def test_the_review_and_the_replay_name_the_count_and_the_table_never_does(club, rig, told):
    await low_cards_go(club, rig)
    await play(club, rig, "T 3 2")
    assert "count" not in club.text().lower()
    rig.stack("T")
    await club.slash(club.ann, "hit")
    assert "count" not in club.text().lower()
    # 27 cards are shown, at +25, so three and a half decks are left.
    said = text_of(await ask(club, "review"))
    assert re.search(r"True count \+7: stand from \+\d", said) and NO_ADVICE in said
    assert "The chart says Hit, but the count had changed that." in said
    replay = await start(club, "mistakes")
    assert "True count: **+7**" in text_of(replay)
    assert "True count +7: stand from" in text_of(await press(club, replay, "Stand"))


async def test_a_mistake_that_the_chart_would_have_avoided_names_no_count(club, rig):
    await low_cards_go(club, rig)
    await play(club, rig, "6 6 5 T T", "stand")
    assert "True count" not in text_of(await start(club, "mistakes"))


async def test_a_run_of_best_moves_is_told_of_and_a_hint_ends_it(club, rig, told):
    for _ in range(10):
        await play(club, rig, "T 7 T T", "stand")
    await ask(club, "review")
    assert told == [10]
    await play(club, rig, "T 7 9 T", "hint", "stand")
    await play(club, rig, "T 7 9 T", "stand")
    await club.slash(club.ann, "stats")
    assert told == [10, 10]


async def test_a_right_deviation_at_the_table_is_told_of(club, rig, told):
    await low_cards_go(club, rig)
    await play(club, rig, "T 3 2 T T", "stand")
    await ask(club, "review")
    assert told[-1] == "deviated"
