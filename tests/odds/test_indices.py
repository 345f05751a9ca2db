"""The Hi-Lo count, and its indices against published ones and against the exact calculator."""

from dataclasses import replace

import pytest

from bot.game.cards import DECK
from bot.game.rules import PRESETS, Doubling, Insurance
from bot.game.state import Move
from bot.odds.question import unseen_cards
from bot.odds.skill import hilo
from bot.odds.skill.strategy import Section, Spot
from tests.support.answers import indices_of

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER
VEGAS = PRESETS["vegas"]


def hard(total, up):
    return Spot(Section.HARD, total, up)


# Don Schlesinger's, for a shoe whose dealer stands on soft 17. An ace is 1.
ILLUSTRIOUS_18 = [
    (None, Move.INSURE, 3),
    (hard(16, 10), STAND, 0),
    (hard(15, 10), STAND, 4),
    (Spot(Section.PAIR, 10, 5), SPLIT, 5),
    (Spot(Section.PAIR, 10, 6), SPLIT, 4),
    (hard(10, 10), DOUBLE, 4),
    (hard(12, 3), STAND, 2),
    (hard(12, 2), STAND, 3),
    (hard(11, 1), DOUBLE, 1),
    (hard(9, 2), DOUBLE, 1),
    (hard(10, 1), DOUBLE, 4),
    (hard(9, 7), DOUBLE, 3),
    (hard(16, 9), STAND, 5),
    (hard(13, 2), STAND, -1),
    (hard(12, 4), STAND, 0),
    (hard(12, 5), STAND, -2),
    (hard(12, 6), STAND, -1),
    (hard(13, 3), STAND, -2),
]
FAB_4 = [
    (hard(14, 10), SURRENDER, 3),
    (hard(15, 10), SURRENDER, 0),
    (hard(15, 9), SURRENDER, 2),
    (hard(15, 1), SURRENDER, 1),
]


@pytest.mark.parametrize(("spot", "move", "published"), ILLUSTRIOUS_18 + FAB_4)
def test_vegas_is_within_one_of_the_published_index(spot, move, published):
    (found,) = [i for i in indices_of(VEGAS).ranked if (i.spot, i.above) == (spot, move)]
    assert abs(found.at - published) <= 1


def test_a_deck_counts_to_zero():
    assert [hilo.tag(rank + "S") for rank in "A26789K"] == [-1, 1, 1, 0, 0, 0, -1]
    assert hilo.running_count(DECK) == 0
    assert hilo.count_of(2, unseen_cards(2, ["2S", "5D", "6C", "8H", "KS"])) == 2


def test_decks_go_to_the_nearest_half_and_the_true_count_is_rounded_down():
    assert [hilo.decks_left(cards) for cards in (0, 38, 40, 130, 312)] == [0.5, 0.5, 1, 2.5, 6]
    assert [hilo.true_count(count, 2) for count in (7, 1, 0, -1, -4)] == [3, 0, 0, -1, -2]


def test_the_most_valuable_come_first():
    gains = [index.gain for index in indices_of(VEGAS).ranked]
    assert gains == sorted(gains, reverse=True)
    assert {None, hard(16, 10)} <= {index.spot for index in indices_of(VEGAS).ranked[:5]}


def test_only_moves_that_the_rules_allow_have_an_index():
    def moves(rules):
        return {move for index in indices_of(rules).ranked for move in (index.below, index.above)}

    classic = PRESETS["classic"]
    assert moves(classic) == {HIT, STAND, DOUBLE, Move.DECLINE, Move.INSURE}
    assert moves(PRESETS["arcade"]) == {HIT, STAND, DOUBLE}
    assert moves(replace(classic, double=Doubling.NEVER, insurance=Insurance.NEVER)) == {HIT, STAND}


def test_an_index_moves_with_the_rules():
    def doubles_11_against_10(rules):
        return [i.at for i in indices_of(rules).ranked if i.spot == hard(11, 10)]

    # With no hole card, a dealer's blackjack takes the doubled stake too.
    assert doubles_11_against_10(VEGAS)[0] < 0 < doubles_11_against_10(PRESETS["classic"])[0]


def test_the_index_that_governs_depends_on_the_moves_that_are_open():
    def advice(hand, moves, true):
        index = indices_of(VEGAS).governing(hand, "KS", moves, true)
        return index and index.move(true)

    first = (HIT, STAND, DOUBLE, SURRENDER)
    assert [advice(("9S", "6D"), first, true) for true in (-3, 6)] == [HIT, SURRENDER]
    assert [advice(("9S", "4D", "2C"), (HIT, STAND), true) for true in (1, 6)] == [HIT, STAND]
    assert advice(("8S", "8D"), (HIT, STAND), 3) is STAND
    assert advice(("KS", "9D"), first, 3) is None
    assert advice(("KS", "9D"), (Move.INSURE, Move.DECLINE), 4) is Move.INSURE
