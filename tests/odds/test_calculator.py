"""Insurance, short shoes and questions that make no sense."""

import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.game.cards import DECK
from bot.game.rules import BEST_MULTIPLE, Pays
from bot.game.state import INSURANCE_MOVES, Move
from bot.odds.calculator import expected_values
from bot.odds.question import unseen_cards
from tests.odds.asking import ARCADE, CLASSIC, VEGAS, ask, random_rules

INSURE_OR_NOT = (Move.INSURE, Move.DECLINE)


@pytest.mark.parametrize("rules", [CLASSIC, VEGAS])
def test_an_insured_blackjack_is_worth_even_money(rules):
    values = expected_values(ask(rules, "AK", "A", moves=INSURANCE_MOVES)).values
    tens = (16 * rules.decks - 1) / (52 * rules.decks - 3)
    assert values == pytest.approx({"insure": 1, "even_money": 1, "decline": 1.5 * (1 - tens)})


def test_an_insured_blackjack_at_six_to_five_is_worth_less():
    rules = replace(VEGAS, blackjack_pays=Pays.SIX_TO_FIVE)
    values = expected_values(ask(rules, "AK", "A", "T999", INSURE_OR_NOT)).values
    assert values == pytest.approx({"insure": 1 / 4 + 3 / 4 * 0.7, "decline": 3 / 4 * 1.2})


@pytest.mark.parametrize(("tens", "gain"), [(5, -1 / 32), (11, 1 / 4)])
def test_insurance_pays_once_a_third_of_the_unseen_cards_are_tens(tens, gain):
    values = expected_values(ask(VEGAS, "T9", "A", "T" * tens + "7" * 11, INSURE_OR_NOT)).values
    assert values[Move.INSURE] - values[Move.DECLINE] == pytest.approx(gain)


def test_declining_counts_a_split_played_after_the_check():
    split = expected_values(ask(VEGAS, "88", "A")).values[Move.SPLIT]
    declined = expected_values(ask(VEGAS, "88", "A", moves=INSURE_OR_NOT)).values[Move.DECLINE]
    assert declined == pytest.approx(-96 / 309 + 213 / 309 * split)


def test_insurance_against_a_certain_blackjack_breaks_even():
    answer = expected_values(ask(VEGAS, "T9", "A", "TTT", INSURE_OR_NOT))
    assert answer == ({"insure": 0, "decline": -1}, True)


def test_a_blackjack_that_passed_the_check_is_paid_in_full():
    assert expected_values(ask(VEGAS, "AK", "T", moves=[Move.STAND])).values == {"stand": 1.5}


@pytest.mark.parametrize(("up", "unseen"), [("A", "T" * 20), ("T", "A" * 24), ("6", ""), ("A", "")])
def test_a_shoe_with_no_possible_hole_card_gives_an_estimate(up, unseen):
    answer = expected_values(ask(VEGAS, "T6", up, unseen))
    assert not answer.exact
    assert answer.values[Move.SURRENDER] == -0.5
    assert all(-2 <= value <= 2 for value in answer.values.values())


def test_an_empty_shoe_gives_the_plain_advice():
    for hand, best in (("TT", Move.STAND), ("65", Move.DOUBLE), ("AA", Move.SPLIT)):
        values = expected_values(ask(VEGAS, hand, "6", "")).values
        assert max(values, key=values.get) is best


def test_a_shoe_too_short_only_for_a_split_leaves_the_other_moves_exact():
    question = ask(VEGAS, "88", "6", "2345789TT")
    answer = expected_values(question)
    unsplit = expected_values(question._replace(moves=(Move.HIT, Move.STAND)))
    assert (answer.exact, unsplit.exact) == (False, True)
    assert unsplit.values.items() <= answer.values.items()


@pytest.mark.filterwarnings("error")
def test_any_short_shoe_gives_values_that_a_hand_could_win_or_lose():
    rng = random.Random(0)
    for _ in range(100):
        ranks = rng.sample("A23456789T", rng.randint(1, 4))
        unseen = rng.choices(ranks, k=rng.randint(0, 16))
        moves = rng.choice((None, None, INSURE_OR_NOT))
        up = "A" if moves else rng.choice("A26T")
        question = ask(random_rules(rng), rng.choice("A28T") * 2, up, unseen, moves)
        for value in expected_values(question).values.values():
            assert -8.5 <= value <= BEST_MULTIPLE + 1, question


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (ask(VEGAS, "TT5", "6"), "bust, with 25"),
        (ask(VEGAS, "T", "6"), "at least two cards"),
        (ask(ARCADE, "22334", "6"), "five stand"),
        (ask(VEGAS, "T9", "6", moves=[Move.SPLIT]), "split pairs only"),
        (ask(VEGAS, "99", "6", moves=[Move.SPLIT], hands=4), "split limit"),
        (ask(VEGAS, "T9", "A", moves=[Move.INSURE, Move.HIT]), "Insurance is decided before"),
        (ask(VEGAS, "T9", "6")._replace(unseen=(4,) * 13), "ten counts"),
    ],
)
def test_a_question_with_no_answer_is_refused(question, reason):
    with pytest.raises(ValueError, match=reason):
        expected_values(question)


def test_unseen_cards_counts_pictures_as_tens_and_ignores_suits():
    assert unseen_cards(2, ["AS", "AS", "K", "TD", "5H"]) == (6, 8, 8, 8, 7, 8, 8, 8, 8, 30)
    assert unseen_cards(1, DECK) == (0,) * 10


def test_more_cards_cannot_be_seen_than_the_shoe_holds():
    with pytest.raises(ValueError, match="1-deck shoe holds 4 aces, but 5 were seen"):
        unseen_cards(1, "AAAAA")


def test_a_question_can_key_a_cache_and_cross_to_a_worker():
    question = ask(VEGAS, "88", "A")
    assert pickle.loads(pickle.dumps(question)) in {question}


def test_asking_does_not_load_numpy():
    code = "import sys, bot.odds.question; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
