"""The chart, the review and drills agree, and a missed drill comes back."""

import re
from contextlib import closing
from dataclasses import replace

import pytest

from bot.core.export.faults import BadExport
from bot.game.cards import points
from bot.game.rules import PRESETS, Pays
from bot.game.state import Move
from bot.odds.skill import positions
from bot.odds.skill.strategy import DEALS, Section, Spot
from tests.features.coach.test_commands import CARDS, ask, best_label, play, press, weak
from tests.features.coach.test_faults import finish
from tests.support.answers import strategy_of
from tests.support.casino import House
from tests.support.club import answer
from tests.support.messages import buttons_of, text_of


def shown(drill):
    up, *hand = (points(CARDS[face]) for face in re.findall(r"`(\w+[♠♥♦♣])", text_of(drill)))
    return *sorted(hand), up


async def wrong_label(odds, drill):
    return "Hit" if await best_label(odds, drill) != "Hit" else "Stand"


@pytest.fixture
async def vegas(club):
    await club.slash(club.admin, "casino preset", name="vegas")
    assert "**hard 16 against 10:** Stand" in text_of(await ask(club, "chart"))
    return club


async def test_a_review_says_when_the_chart_gave_the_move_that_it_faults(vegas, rig):
    await play(vegas, rig, "6 T 4 T 6", "hit", "stand")
    said = text_of(await ask(vegas, "review"))
    assert "Your move: Stand\nBest move: **Hit**" in said
    assert "The chart says Stand, which is right for most such hands." in said


async def test_a_three_card_mistake_is_not_drilled_where_two_cards_play_otherwise(vegas, rig):
    await play(vegas, rig, "5 T 4 T 7 T", "hit", "hit")
    said = text_of(await ask(vegas, "review"))
    assert "Your move: Hit\nBest move: **Stand**" in said and "The chart says" not in said
    await ask(vegas, "practice")
    assert weak(vegas) == {}
    await play(vegas, rig, "5 9 4 T 3", "hit", "stand")
    await ask(vegas, "practice")
    assert weak(vegas) == {Spot(Section.HARD, 12, 9): 2}


async def test_a_review_says_when_the_chart_is_for_other_rules(club, rig):
    await play(club, rig, "6 6 5 T T", "stand")
    await club.slash(club.admin, "casino rules", double="never")
    said = text_of(await ask(club, "review"))
    assert "The chart says Hit, but this round had other rules." in said


async def test_a_drill_says_when_its_cards_are_an_exception_to_the_chart(club, monkeypatch):
    await club.slash(club.admin, "casino preset", name="vegas")
    await club.slash(club.admin, "casino rules", decks=1)
    deal = lambda strategy, *_: positions.position(strategy, ("TS", "2D"), "4H")  # noqa: E731
    monkeypatch.setattr(positions, "drill", deal)
    said = text_of(await press(club, await ask(club, "practice"), "Stand"))
    assert "Best move: Hit" in said and "The chart says Stand for this total" in said


@pytest.mark.parametrize(
    "rules",
    [*PRESETS.values(), replace(PRESETS["vegas"], decks=1, five_stand=Pays.THREE_TO_ONE)],
)
def test_the_chart_with_its_exceptions_has_the_right_answer_to_every_drill(rules):
    strategy = strategy_of(rules)
    for deal in DEALS:
        hand, up, costs, _used = positions.again(strategy, deal, lambda _: 0)
        assert costs[strategy.charted(hand, up, costs)] == 0, deal
    for aces_or_twos in (("AS", "AD"), ("2S", "2D")):
        assert strategy.charted(aces_or_twos, "9H", (Move.HIT, Move.STAND)) is Move.HIT


async def test_every_missed_drill_comes_back_within_five(club, odds):
    drill, dealt, missed = await ask(club, "practice"), [], []
    for number in range(13):
        dealt.append(shown(drill))
        label = await (wrong_label if number < 8 else best_label)(odds, drill)
        answered = await press(club, drill, label)
        missed += [number] * ("❌" in text_of(answered))
        if number == 3:
            await club.restart()
            drill = await ask(club, "practice")
        else:
            drill = await press(club, answered, "Next")
    assert missed and all(dealt[number] in dealt[number + 1 : number + 6] for number in missed)


async def test_a_missed_drill_is_still_to_come_after_an_import(club, odds):
    drill = await ask(club, "practice")
    missed = list(shown(drill))
    await press(club, drill, await wrong_label(odds, drill))
    export = club.export()
    with closing(House(server=club.guild.id)) as other:
        other.load(export)
        assert other.export()["learners"][0]["coming"][-1] == missed
        export["learners"][0]["coming"] = [[1, 10, 5]]
        with pytest.raises(BadExport, match="coming"):
            other.load(export)


async def test_a_double_tap_is_one_miss_and_the_first_answer_stands(club, odds):
    drill = await ask(club, "practice")
    wrong = club.aim(club.ann, await wrong_label(odds, drill), drill)
    right = club.aim(club.ann, await best_label(odds, drill), drill)
    await club.together(wrong, wrong)
    said = text_of(answer(await club.land(right)))
    assert list(weak(club).values()) == [2]
    assert "❌" in said and "0 of 1 right" in said


async def test_share_is_greyed_out_once_used(club):
    message = await finish(club, await ask(club, "challenge"))
    other_device = await ask(club, "challenge")
    assert not (await press(club, message, "Share")).ephemeral
    assert "Share" not in buttons_of(message)
    assert "already shared" in text_of(await press(club, other_device, "Share"))
    assert "Share" not in buttons_of(other_device)


async def test_accuracy_says_what_it_leaves_out(club, rig):
    await play(club, rig, "T 7 2 T")
    await club.wait(700)
    await play(club, rig, "T 7 3 T")
    await club.press(club.ann, "Hint")
    await club.slash(club.ann, "stand")
    await play(club, rig, "T 7 9 T", "stand")
    for command in ("review", "stats"):
        assert (
            "**Accuracy: 100%** (1 of 1 decisions)\n"
            "-# Left out of accuracy: after a hint (1) · timed out (1)"
        ) in await club.said(club.ann, command)
