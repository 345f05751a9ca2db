"""The challenge's positions, checked from what a player is shown."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain
from math import floor
from random import Random

import pytest

from bot.game.cards import DECK
from bot.game.legal import bar_to_playing
from bot.game.rules import PRESETS, Doubling, Pays
from bot.game.state import PLAYING_MOVES, Move
from bot.odds.calculator import expected_values
from bot.odds.question import Question, unseen_cards
from bot.odds.skill import hilo
from bot.odds.skill.dealing import deal
from bot.odds.skill.positions import Dealing, Deviation, Replacement, WholeChallenge
from bot.odds.skill.strategy import Kind, spot_of
from tests.odds.test_indices import hard
from tests.support.answers import indices_of, strategy_of

VEGAS, CLASSIC, ARCADE = (PRESETS[name] for name in ("vegas", "classic", "arcade"))
MIXES = {
    CLASSIC: (5, 3, 2, 0),
    ARCADE: (5, 3, 2, 0),
    VEGAS: (4, 2, 2, 2),
    replace(VEGAS, decks=1, double=Doubling.NEVER, five_stand=Pays.THREE_TO_ONE): (6, 2, 0, 2),
    replace(CLASSIC, decks=8, penetration=0): (5, 3, 2, 0),
    replace(CLASSIC, decks=2, penetration=5): (5, 3, 2, 0),
    replace(CLASSIC, decks=1, penetration=90): (5, 3, 2, 0),
}


def dealt(rules, wanted, seed=1):
    return deal(Dealing(wanted, strategy_of(rules), indices_of(rules)), Random(seed))


@cache
def challenges(rules):
    return [dealt(rules, WholeChallenge(), seed) for seed in range(20 if rules is CLASSIC else 8)]


def used_positions(rules):
    return [position for drawn in challenges(rules) for position in drawn[6:]]


@pytest.mark.parametrize("rules", MIXES)
def test_a_challenge_is_six_fresh_close_calls_and_four_used_in_a_fixed_mix(rules):
    assert len({repr(drawn) for drawn in challenges(rules)}) == len(challenges(rules))
    for drawn in challenges(rules):
        assert [position.used is not None for position in drawn] == [False] * 6 + [True] * 4
        assert any(len(position.hand) == 3 for position in drawn[:6])
        assert len({spot_of(rules, p.hand, p.up) for p in drawn}) == 10
        kinds = Counter()
        for hand, up, costs, used in drawn:
            assert len({*hand, up}) == len(hand) + 1
            moves = tuple(m for m in PLAYING_MOVES if not bar_to_playing(rules, hand, 1, m))
            unseen = used.unseen if used else unseen_cards(rules.decks, (*hand, up))
            values = expected_values(Question(rules, hand, up, unseen, moves)).values
            assert costs == pytest.approx({m: max(values.values()) - v for m, v in values.items()})
            best, second = sorted(costs, key=costs.get)[:2]
            assert 0.01 <= costs[second] <= 0.25
            overturned = strategy_of(rules).charted(hand, up, moves) is not best
            assert overturned == bool(used and used.overturns)
            spot = spot_of(rules, hand, up)
            doubling = spot.section == "hard" and spot.number < 12 and Move.DOUBLE in (best, second)
            kinds["doubling" if doubling else spot.section] += 1
        assert tuple(kinds[kind] for kind in Kind) == MIXES[rules]


@pytest.mark.parametrize("rules", MIXES)
def test_the_count_on_show_is_the_shoes_and_gives_the_best_move_however_it_is_rounded(rules):
    for position in used_positions(rules):
        hand, up, costs, (seen, unseen, at, _) = position
        table = [*hand, up, *chain(*seen.others)]
        running = seen.running + hilo.running_count(table)
        assert running == hilo.count_of(rules.decks, unseen)
        assert abs(seen.decks - sum(unseen) / 52) <= 0.25
        assert max(Counter(table).values()) <= rules.decks and 2 <= len(seen.others) <= 3
        earlier = rules.decks * len(DECK) - sum(unseen) - len(table)
        assert 0 <= earlier <= rules.decks * len(DECK) * rules.penetration / 100
        assert position.true_count == floor(running / seen.decks)
        for rounded in (floor, round, int) if at is not None else (floor,):
            true = rounded(running / seen.decks)
            index = indices_of(rules).governing(hand, up, costs, true)
            advised = index.move(true) if index else strategy_of(rules).charted(hand, up, costs)
            assert advised is position.best


@pytest.mark.parametrize("rules", [CLASSIC, ARCADE, VEGAS])
def test_about_half_of_the_used_positions_overturn_the_chart(rules):
    used = used_positions(rules)
    assert 0.3 < sum(position.deviates for position in used) / len(used) < 0.7


def test_where_every_round_is_shuffled_the_table_is_the_count():
    for hand, up, _, (seen, unseen, *_) in used_positions(ARCADE):
        assert seen.shuffled and seen.running == 0
        assert unseen == unseen_cards(1, chain(hand, [up], *seen.others))


def test_a_replacement_is_of_the_same_sort_and_from_another_cell():
    drawn = challenges(CLASSIC)[0]
    for step, old in enumerate(drawn):
        if not old.is_off_the_top:
            (new,) = dealt(CLASSIC, Replacement(drawn, step), seed=step + 100)
            assert (new.kind(CLASSIC), bool(new.used)) == (old.kind(CLASSIC), bool(old.used))
            assert old.used or len(new.hand) == 3
            cells = [spot_of(CLASSIC, p.hand, p.up) for p in drawn]
            assert spot_of(CLASSIC, new.hand, new.up) not in cells


@pytest.mark.parametrize("rules", [CLASSIC, ARCADE, VEGAS])
def test_each_index_departs_from_what_the_chart_has(rules):
    for index in indices_of(rules).ranked:
        if index.spot and not index.unless:
            assert index.departure is not strategy_of(rules).chart.cell(index.spot).move, index


def test_a_drill_can_ask_for_one_cell_on_either_side_of_its_index():
    drills = [dealt(VEGAS, Deviation(hard(12, 3)), seed)[0] for seed in range(12)]
    assert {spot_of(VEGAS, p.hand, p.up) for p in drills} == {hard(12, 3)}
    assert {p.best for p in drills} == {Move.HIT, Move.STAND}


def test_rules_with_too_few_close_calls_give_no_challenge():
    strategy = strategy_of(VEGAS)
    thin = strategy._replace(close=strategy.close | {Kind.SOFT: strategy.close[Kind.SOFT][:3]})
    assert deal(Dealing(WholeChallenge(), thin, indices_of(VEGAS)), Random(1)) == []
