"""The calculator against the real engine, played through every order of a tiny shoe."""

import random
from dataclasses import replace

import pytest

from bot.game.cards import is_natural, total
from bot.game.rules import Doubling, Pays
from bot.game.state import INSURANCE_MOVES, Move
from bot.odds.calculator import expected_values
from tests.odds.asking import CLASSIC, VEGAS, ask, random_rules
from tests.odds.brute_force import RanOut, brute_force

RANKS = "A23456789T"


def assert_agree(question):
    answer = expected_values(question)
    assert answer.exact
    assert answer.values == pytest.approx(brute_force(question), abs=1e-11), question


def one_hand(rng, unseen):
    """A hand with a decision to make that is not a split."""
    while True:
        rules = random_rules(rng)
        hand = rng.choices(RANKS + "AA22", k=rng.choice((2, 2, 3, 4)))
        hands = rng.randint(1, rules.max_hands)
        ended = total(hand) == 21 and (rules.stand_on_21 or (is_natural(hand) and hands == 1))
        if total(hand) <= 21 and not ended:
            question = ask(rules, hand, rng.choice(RANKS + "AATT"), unseen, hands=hands)
            return question._replace(moves=tuple(m for m in question.moves if m != Move.SPLIT))


def a_pair(rng):
    """Enough tens to finish four hands, and few enough other cards to play every order."""
    rules = random_rules(rng, max_hands=rng.randint(2, 4))
    pair = rng.choice(RANKS)
    hands = 1 if pair == "A" else rng.randint(1, rules.max_hands - 1)
    unseen = "T" * 14 + pair * rng.randint(1, 3) + rng.choice(RANKS) * rng.randint(1, 2)
    return ask(rules, pair * 2, rng.choice(RANKS + "AT"), unseen, hands=hands)


@pytest.mark.parametrize("seed", range(60))
def test_one_hand_under_random_rules(seed):
    rng = random.Random(seed)
    assert_agree(one_hand(rng, [*"T98", *rng.choices(RANKS + "AT", k=5)]))


@pytest.mark.parametrize("seed", range(28))
def test_a_pair_under_random_rules(seed):
    assert_agree(a_pair(random.Random(seed)))


@pytest.mark.parametrize("hole_card", [False, True])
@pytest.mark.parametrize("stand_on_21", [False, True])
def test_split_hands_draw_to_a_five_stand(hole_card, stand_on_21):
    rules = replace(VEGAS, max_hands=2, hole_card=hole_card, stand_on_21=stand_on_21)
    without = ask(rules, "22", "T", "AA35" + "T" * 7, [Move.SPLIT])
    question = without._replace(rules=replace(rules, five_stand=Pays.THREE_TO_ONE))
    assert_agree(question)
    assert expected_values(question).values != expected_values(without).values


@pytest.mark.parametrize("double", [Doubling.NINE_TO_ELEVEN, Doubling.ANY])
@pytest.mark.parametrize("after_split", [False, True])
def test_split_hands_double_only_where_the_rules_allow(double, after_split):
    rules = replace(VEGAS, max_hands=3, double=double, double_after_split=after_split)
    assert_agree(ask(rules, "44", "6", "A46" + "T" * 10))


def test_a_split_twenty_one_is_not_a_blackjack():
    assert_agree(
        ask(replace(CLASSIC, max_hands=2, stand_on_21=False), "AT", "T", "A56TTT", hands=2)
    )


@pytest.mark.parametrize("seed", range(24))
def test_insurance_under_random_rules(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    hand = "AT" if seed % 3 == 0 else rng.sample(RANKS, 2)
    even_money = is_natural(hand) and rules.even_money
    moves = [move for move in INSURANCE_MOVES if even_money or move is not Move.EVEN_MONEY]
    assert_agree(ask(rules, hand, "A", [*"TT98", *rng.choices(RANKS, k=3)], moves))


def test_a_shoe_that_can_run_out_is_never_called_exact():
    rng = random.Random(0)
    ran_out = exact = 0
    for _ in range(200):
        question = one_hand(rng, ["5", *rng.choices(RANKS, k=rng.randint(0, 4))])
        answer = expected_values(question)
        try:
            values = brute_force(question)
        except RanOut:
            ran_out += 1
            assert not answer.exact, question
        else:
            exact += answer.exact
            assert not answer.exact or answer.values == pytest.approx(values, abs=1e-11)
    assert min(ran_out, exact) > 30


def test_the_hole_card_cannot_also_be_drawn():
    question = ask(VEGAS, "T2", "T", "8T")
    with pytest.raises(RanOut):
        brute_force(question)
    assert not expected_values(question).exact
