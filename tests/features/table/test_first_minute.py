"""What a newcomer reads at a table, and the time that a lone player has."""

import re

import pytest

from tests.support.club import answer
from tests.support.messages import buttons_of, text_of
from tests.support.steps import (
    BLACKJACK,
    MINUTE,
    TWENTY_AGAINST_18,
    casino,
    deal,
    in_turn,
    line,
    moves,
    says,
    staked,
    told,
    win,
)

JARGON = re.compile(r"seal|shoe|cards? left|\bhard\b|visit|lapse", re.IGNORECASE)


def words(text):
    """Numbers count, and cards and signs do not."""
    return re.findall(r"\w[\w,']*", re.sub(r"`[^`]*`", "", text))


@pytest.mark.parametrize("command", ["bet", "blackjack"])
@pytest.mark.parametrize(
    ("preset", "cards"),
    [
        ("classic", "5 K 4"),
        ("classic", "A K 6"),
        ("classic", "A A K"),
        ("arcade", "5 K 4 7"),
        ("vegas", "8 K 8 7"),
        ("vegas", "A K 6 7"),
        ("vegas", "A A K 7"),
    ],
)
async def test_a_first_table_has_at_most_25_words(club, rig, command, preset, cards):
    await casino(club, "preset", name=preset)
    rig.stack(cards)
    table = answer(await club.slash(club.ann, command))
    assert len(words(text_of(table))) <= 25, text_of(table)
    assert "How to play" in buttons_of(table)


@pytest.mark.parametrize("preset", ["classic", "arcade", "vegas"])
@pytest.mark.parametrize("command", ["bet", "blackjack"])
async def test_ten_rounds_have_no_jargon_and_the_eleventh_shows_the_shoe(club, command, preset):
    await casino(club, "preset", name=preset)
    seen = [await club.said(club.ann, "table")] if command == "bet" else []

    def table():
        return club.channel.history()[-1]

    for number in range(10):
        seen.append(await club.said(club.ann, command))
        while offered := {"No insurance", "Stand"} & {*buttons_of(table())}:
            for page in ("How to play", "Hint"):
                seen.append(told(await club.press(club.ann, page, table())))
            await club.press(club.ann, min(offered), table())
            seen.append(text_of(table()))
        if number % 3 == 2:
            await club.wait(MINUTE)
            seen += [text_of(table()), await club.said(club.ann, "balance")]
            seen.append(await club.said(club.ann, "cashout"))
    assert not [text for text in seen if JARGON.search(text)]

    eleventh = answer(await club.slash(club.ann, command))
    assert says(text_of(eleventh), "seal") and "How to play" not in buttons_of(eleventh)
    assert says(text_of(eleventh), "cards left") == (command == "bet")


async def test_a_counter_beside_a_newcomer_has_the_cards_left_from_verify(club, rig):
    await deal(club, rig, "5 K 4")
    assert says(await club.said(club.bob, "verify"), "205 cards left")


@pytest.mark.parametrize(
    ("cards", "move", "why"),
    [
        ("10 10 9 8", "stand", "19 beats 18"),
        ("10 10 8 9", "stand", "Dealer's 19 beats 18"),
        ("10 10 8 6 K", "stand", "Dealer bust"),
        ("10 10 8 8", "stand", "Stand-off, bet returned"),
        ("10 10 8 A", "stand", "Dealer has blackjack"),
        ("10 10 8 K", "hit", "Over 21"),
        (BLACKJACK, None, "21 in two cards"),
    ],
)
async def test_a_result_says_why(club, rig, cards, move, why):
    await deal(club, rig, cards)
    if move:
        await club.slash(club.ann, move)
    assert line(club.text(), "Ann", why)


async def test_a_lone_player_has_ten_minutes_and_no_countdown_even_after_a_restart(club, rig):
    await deal(club, rig, TWENTY_AGAINST_18)
    await club.restart()
    await club.wait(10 * MINUTE - 5)
    assert in_turn(club) and "<t:" not in club.text()
    await club.wait(10)
    assert moves(club) == [["stand"]]


@pytest.mark.parametrize("arrive", ["join", "bet"])
async def test_the_turn_time_starts_when_someone_else_arrives(club, rig, arrive):
    await deal(club, rig, TWENTY_AGAINST_18)
    await club.wait(5 * MINUTE)
    await (club.press(club.bob, "Join") if arrive == "join" else club.slash(club.bob, "bet"))
    assert line(club.text(), "Someone has joined", f"<t:{club.now() + 30}:R>")
    await club.wait(20)
    await club.press(club.cy, "Join")
    await club.wait(9)
    assert in_turn(club)
    await club.wait(2)
    assert moves(club) == [["stand"]]


async def test_the_clock_stops_if_the_other_leaves_again(club, rig):
    await deal(club, rig, TWENTY_AGAINST_18)
    await club.press(club.bob, "Join")
    await club.slash(club.bob, "cashout")
    await club.wait(5 * MINUTE)
    assert in_turn(club) and "<t:" not in club.text()


async def test_how_to_play_follows_the_rules_and_the_pressers_own_hand(club, rig):
    await deal(club, rig, "10 K 6")
    page = await club.refusal(club.press(club.ann, "How to play"))
    assert says(page, "Double", "3:2", "more than 5") and not says(page, "Split")
    assert line(page, "You", "10♠", "6♠", "Dealer", "K♠")
    assert not says(await club.refusal(club.press(club.bob, "How to play")), "10♠")

    await club.slash(club.ann, "stand")
    await casino(club, "preset", name="vegas")
    await deal(club, rig, "A 9 6 QH")
    page = await club.refusal(club.press(club.ann, "How to play"))
    assert says(page, "Split", "Surrender", "Insure", "7 or 17", "cannot take you over")
    assert not says(page, "Q♥")


async def test_at_a_crowded_table_ones_own_hand_is_a_press_away(club, rig):
    await casino(club, "preset", name="vegas")
    await deal(club, rig, "2H 10 10 10 9C 3H 9 9 9 QD", club.ann, club.bob, club.cy, club.admin)
    mine = await club.refusal(club.press(club.ann, "My hand"))
    assert says(mine, "2♥", "3♥", "9♣") and not says(mine, "Q♦") and not says(mine, "Bob")
    assert says(await club.refusal(club.press(club.member("Di"), "My hand")), "no hand")
    for member in (club.ann, club.bob, club.cy, club.admin):
        await club.press(member, "Stand")
    assert says(told(await club.press(club.ann, "My hand")), "Q♦", "Dealer's 19 beats 5")


async def test_among_six_hands_the_reason_for_a_result_is_left_to_my_hand(club, rig):
    players = [club.ann, club.bob, club.cy, club.admin, club.member("Di"), club.member("Ed")]
    await deal(club, rig, "2H 10 10 10 10 10 9C 3H 9 9 9 9 9 QD", *players)
    for member in players:
        await club.press(member, "Stand")
    table = text_of(club.channel.last_message)
    assert line(table, "Ann", "2♥", "3♥", "Lose -10") and line(table, "Dealer", "9♣", "Q♦", "19")
    assert not says(table, "beats") and not says(table, "bankroll")
    mine = told(await club.press(club.ann, "My hand"))
    assert says(mine, "Dealer's 19 beats 5", "bankroll 990")


async def test_a_newcomers_solo_result_has_two_rows_of_buttons(club, rig):
    rig.stack(TWENTY_AGAINST_18)
    await club.slash(club.ann, "blackjack")
    await club.press(club.ann, "Stand", club.channel.last_message)
    rows = club.channel.last_message.components[1:]
    assert [[one.label for one in row.children] for row in rows] == [
        ["Bet again", "Change bet"],
        ["Cash in", "Review", "How to play"],
    ]


@pytest.mark.parametrize("solo", ["on", "off"])
async def test_play_deals_at_once_and_a_second_press_does_not_bet_again(club, rig, solo):
    await casino(club, "tables", solo=solo)
    await win(club, rig, club.bob)
    await club.wait(MINUTE)
    press = club.aim(club.ann, "Join")._replace(custom_id="bj:play")
    rig.stack(TWENTY_AGAINST_18)
    for _ in range(2):
        assert "Hit" in buttons_of(answer(await club.land(press)))
        assert staked(club, club.ann) == 10


@pytest.mark.parametrize(
    ("preset", "cards", "reasons"),
    [
        ("classic", "10 6 6", ["doubles only on two cards totalling 9, 10 or 11"]),
        ("classic", "5 6 6", []),
        ("vegas", "10 6 6 K", ["split only two cards of equal value"]),
        ("vegas", "8 6 8 K", []),
        ("vegas", "10 A 6 7", []),
    ],
)
async def test_how_to_play_says_why_a_move_is_greyed_out(club, rig, preset, cards, reasons):
    await casino(club, "preset", name=preset)
    await deal(club, rig, cards)
    page = told(await club.press(club.ann, "How to play"))
    small_print = [one for one in page.splitlines() if one.startswith("-#")]
    assert len(small_print) == len(reasons) and says("".join(small_print), *reasons)


async def test_a_stand_off_has_no_amount(club, rig):
    await deal(club, rig, "10 10 8 8")
    await club.slash(club.ann, "stand")
    await deal(club, rig, TWENTY_AGAINST_18)
    for shown in (club.text(), await club.said(club.ann, "history")):
        assert line(shown, "Stand-off").endswith("**Stand-off**")
