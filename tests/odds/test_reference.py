"""The calculator against figures from two independent ones; reference.json names them."""

import json
from dataclasses import replace
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from bot.game.cards import is_natural, points
from bot.game.rules import PRESETS, Doubling, Pays
from bot.game.state import Move
from bot.odds.calculator import expected_values, house_edge
from bot.odds.question import unseen_cards
from tests.odds.asking import ARCADE, CLASSIC, VEGAS, ask

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
SPLITS = [case for case in REFERENCE["cases"] if "split" in case["ev"]]
VARIANTS = PRESETS | {
    "arcade, five stand 1:1": replace(ARCADE, five_stand=Pays.EVENS),
    "arcade, 4 decks": replace(ARCADE, decks=4),
    "vegas, hit soft 17": replace(VEGAS, hit_soft_17=True),
    "vegas, 6:5": replace(VEGAS, blackjack_pays=Pays.SIX_TO_FIVE),
    "vegas, no split": replace(VEGAS, max_hands=1),
    "vegas, 2 hands": replace(VEGAS, max_hands=2),
    "vegas, 1 deck": replace(VEGAS, decks=1),
    "vegas, 8 decks": replace(VEGAS, decks=8),
}


def name(case):
    return f"{case['preset']} {','.join(case['player'])} against {case['up']}"


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=name)
def test_each_move_matches(case):
    expected = {Move(move): value for move, value in case["ev"].items()}
    if Move.SPLIT in expected:
        expected[Move.SPLIT] = max(expected[Move.SPLIT], case["split_variants"]["no_resplit_cdz"])
    answer = expected_values(
        ask(PRESETS[case["preset"]], case["player"], case["up"], None, expected)
    )
    assert answer.exact
    assert answer.values == pytest.approx(expected, abs=1e-9)
    assert max(answer.values, key=answer.values.get) == case["best"]


@pytest.mark.parametrize("case", SPLITS, ids=name)
def test_a_split_with_no_room_to_split_again_matches(case):
    values = expected_values(ask(replace(VEGAS, max_hands=2), case["player"], case["up"])).values
    assert values[Move.SPLIT] == pytest.approx(case["split_variants"]["no_resplit_cdz"], abs=1e-9)


@pytest.mark.parametrize(("variant", "edge"), REFERENCE["house_edge_percent"].items())
def test_the_house_edge_matches_to_the_last_digit_given(variant, edge):
    decimals = len(str(edge).partition(".")[2])
    assert round(house_edge(VARIANTS[variant]), decimals) == edge


def test_the_edge_under_mixed_rules_is_the_average_of_the_best_hints():
    rules = replace(
        CLASSIC,
        decks=1,
        hit_soft_17=True,
        double=Doubling.ANY,
        max_hands=3,
        surrender=True,
        five_stand=Pays.THREE_TO_TWO,
    )
    ranks, won = "A23456789T", 0
    for up in ranks:
        for hand in combinations_with_replacement(ranks, 2):
            chance, dealt = len(set(hand)), []
            for card in (up, *hand):
                unseen = unseen_cards(rules.decks, dealt)
                chance *= unseen[points(card) - 1] / sum(unseen)
                dealt.append(card)
            question = ask(rules, hand, up, moves=[Move.STAND] if is_natural(hand) else None)
            won += chance * max(expected_values(question).values.values())
    assert house_edge(rules) == pytest.approx(-100 * won, abs=1e-9)
