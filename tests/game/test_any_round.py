"""What holds for any rules, any cards and any sequence of legal moves."""

import itertools
import random
from collections import Counter
from contextlib import suppress
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game import round as engine
from bot.game.cards import DECK
from bot.game.chips import CHIP, MAX_BET
from bot.game.legal import cost, legal_moves
from bot.game.rules import Doubling, ImpossibleRules, Insurance, Pays, Rules
from bot.game.shown import show
from bot.game.state import Move, Phase, Result
from tests.game.model import Model, value

EITHER = (False, True)
CHOICES = {
    "hole_card": EITHER,
    "hit_soft_17": EITHER,
    "blackjack_pays": tuple(Pays),
    "double": tuple(Doubling),
    "double_after_split": EITHER,
    "max_hands": range(1, 6),
    "insurance": tuple(Insurance),
    "surrender": EITHER,
    "stand_on_21": EITHER,
    "five_stand": (None, *Pays),
}
# The engine is handed its cards and bets, so these do not reach it.
TABLE = {"decks": 8, "penetration": 75, "min_bet": CHIP, "max_bet": MAX_BET, "seats": 7}
# Shoes rich in pairs, aces and small cards reach the rare rules often.
MIXES = [[card for card in DECK if card[0] in ranks] for ranks in ("A23", "AAK5", "8A3", "A6TK")]
MIXES.append(DECK)
COMBINATIONS = 11_520
MOST_MOVES_A_SEAT = 1 + 3 + 4 * 21


@cache
def accepted_rules():
    accepted = []
    for values in itertools.product(*CHOICES.values()):
        with suppress(ImpossibleRules):
            accepted.append(Rules(**TABLE, **dict(zip(CHOICES, values, strict=True))))
    return accepted


def play_at_random(rules, seats, chance):
    """Plays the engine beside the model, and returns the round at each decision and at its end."""
    bets = [chance.choice((1, 5, 7, 10**9)) * CHIP for _ in range(seats)]
    mix, shoe = chance.choice(MIXES), []

    def source(number):
        while len(shoe) <= number:
            shoe.append(chance.choice(mix))
        return shoe[number]

    steps, put_down = [engine.deal(rules, bets, source)], list(bets)

    def choose(seat, moves):
        round_ = steps[-1]
        assert (round_.turn, set(legal_moves(round_))) == (seat, moves)
        assert len(steps) <= seats * MOST_MOVES_A_SEAT
        move = Move(chance.choice([*sorted(moves), *sorted(moves & {"hit", "split"})]))
        amount = chance.choice((0, 1, bets[seat] // 2 - 1)) if move is Move.INSURE else 0
        put_down[seat] += cost(round_.seats[seat], move, amount)
        steps.append(engine.apply(round_, move, source, amount))
        return move, amount

    model, over = Model(rules, bets, source, choose), steps[-1]
    assert over.phase is Phase.OVER
    assert [seat.net for seat in over.seats] == model.nets
    assert (over.cards, over.dealer) == (tuple(shoe[: model.drawn]), tuple(model.dealer))
    assert [seat.staked for seat in over.seats] == put_down
    assert all(seat.settled and seat.staked + seat.net >= 0 for seat in over.seats)
    return steps


def replayed(round_, cards=None):
    bets, moves = zip(*((seat.bet, seat.moves) for seat in round_.seats), strict=True)
    return engine.replay(round_.rules, bets, moves, cards or round_.cards)


def test_under_every_accepted_combination_of_rules_a_round_ends_and_pays_as_the_model_does():
    results = Counter()
    for seed, rules in enumerate(accepted_rules()):
        try:
            over = play_at_random(rules, 1 + seed % 7 // 5, random.Random(seed))[-1]
        except AssertionError as error:
            error.add_note(f"seed {seed}, {rules}")
            raise
        results.update(hand.result for seat in over.seats for hand in seat.hands)
    assert len(accepted_rules()) == COMBINATIONS
    assert min(results[result] for result in Result) >= 30


any_round = st.builds(
    play_at_random,
    st.integers(0, COMBINATIONS - 1).map(lambda number: accepted_rules()[number]),
    st.integers(1, 7),
    st.integers(0, 2**32).map(random.Random),
)


@given(any_round)
def test_a_round_replays_from_its_record_at_every_decision(steps):
    assert [replayed(round_) for round_ in steps] == steps


@given(any_round)
def test_a_seat_once_settled_never_changes(steps):
    for round_ in steps:
        for seat, at_the_end in zip(round_.seats, steps[-1].seats, strict=True):
            assert not seat.settled or seat == at_the_end


@given(any_round)
def test_every_card_drawn_is_on_show_except_the_hole_card(steps):
    for round_ in steps:
        public = list(round_.cards)
        if round_.rules.hole_card and round_.phase is not Phase.OVER:
            del public[2 * len(round_.seats) + 1]
        assert sorted(show(round_).cards) == sorted(public)


@settings(max_examples=150)
@given(any_round, st.sampled_from(DECK))
def test_nothing_on_show_depends_on_the_hole_card(steps, other):
    for round_ in steps[:-1] if steps[0].rules.hole_card else ():
        # Past insurance, everyone knows that the dealer's check found no blackjack.
        if round_.phase is Phase.PLAYING and {value(round_.dealer[0]), value(other)} == {1, 10}:
            continue
        cards = list(round_.cards)
        cards[2 * len(round_.seats) + 1] = other
        twin = replayed(round_, cards)
        assert (show(twin), legal_moves(twin)) == (show(round_), legal_moves(round_))
