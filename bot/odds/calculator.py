"""The expected value of each move, and the house edge."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from bot.game.cards import ACE, DECK, RANKS, TEN, Card, is_natural, points, total
from bot.game.legal import IllegalMove, bar_to_playing, playing_moves
from bot.game.rules import FIVE_STAND_CARDS, Rules
from bot.game.state import INSURANCE_MOVES, Move
from bot.odds.hands import ONE_CARD, POINTS, Ints, row_of
from bot.odds.play import Values, blackjack_chance, passes_check, ratio, solve
from bot.odds.question import Answer, Question, tally, unseen_cards
from bot.odds.splits import most_hands, split_value

_SUIT = np.array(tally(RANKS))
_ONE_OF_EACH_VALUE = DECK[:TEN]


def expected_values(question: Question) -> Answer:
    """Raises ValueError for a hand that is already over, or a move that the rules bar."""
    _check(question)
    if any(move in INSURANCE_MOVES for move in question.moves):
        return _insuring(question)
    return _playing(question)


@lru_cache(maxsize=256)
def house_edge(rules: Rules) -> float:
    """The percentage of a bet that best play loses, off a fresh shoe.

    Best play declines insurance: even one deck less the three cards dealt is under a third tens.
    """
    shoe = np.array(unseen_cards(rules.decks, ()))
    won = 0.0
    for up in range(ACE, TEN + 1):
        pool = shoe - ONE_CARD[up - 1]
        won += shoe[up - 1] / shoe.sum() * _value_of_a_deal(rules, up, pool)
    return float(-100 * won)


def first_decisions(
    rules: Rules, up: int, pool: Ints, solved: Values
) -> Iterator[tuple[tuple[Card, ...], int, dict[Move, float]]]:
    """Every two-card hand, the ways to deal it from `pool`, and what its legal moves are worth.

    Values are counted as in `bot.odds.play`, and `solved` is for no cards held.
    """
    for hand in combinations_with_replacement(_ONE_OF_EACH_VALUE, 2):
        first, second = map(points, hand)
        moves = _first_moves(rules, hand)
        values = _unsplit_values(rules, up, hand, 1, pool - tally(hand), solved)
        if Move.SPLIT in moves:
            most = most_hands(rules, first, 1)
            values[Move.SPLIT] = split_value(rules, up, pool, first, most, solved)
        ways = pool[first - 1] * (pool[second - 1] - 1 if first == second else 2 * pool[second - 1])
        yield hand, int(ways), {move: values[move] for move in moves}


def _value_of_a_deal(rules: Rules, up: int, pool: Ints) -> float:
    solved = solve(rules, up, pool, np.zeros_like(pool))
    won = sum(
        ways * (max(values.values()) - _lost_to_check(rules, up, hand, pool - tally(hand)))
        for hand, ways, values in first_decisions(rules, up, pool, solved)
    )
    return float(won / (pool.sum() * (pool.sum() - 1)))


def _playing(question: Question) -> Answer:
    rules, hand, up_card, _, moves, hands = question
    up, in_hand = points(up_card), np.array(tally(hand))
    values: dict[Move, float] = {}

    unseen, exact = _long_enough(question, 1)
    solved = solve(rules, up, unseen + in_hand, in_hand)
    passes = float(passes_check(rules, up, unseen))
    for move, value in _unsplit_values(rules, up, hand, hands, unseen, solved).items():
        values[move] = value / passes

    if Move.SPLIT in moves:
        pair = points(hand[0])
        most = most_hands(rules, pair, hands)
        unseen, exact = _long_enough(question, most)
        solved = solve(rules, up, unseen + in_hand, ONE_CARD[pair - 1])
        value = split_value(rules, up, unseen + in_hand, pair, most, solved)
        values[Move.SPLIT] = value / float(passes_check(rules, up, unseen))
    return Answer({move: values[move] for move in moves}, exact)


def _insuring(question: Question) -> Answer:
    rules, hand, up = question.rules, question.hand, points(question.up)
    unseen = np.array(question.unseen) if any(question.unseen) else _SUIT
    passes = float(passes_check(rules, up, unseen))
    blackjack = float(blackjack_chance(up, unseen))
    declined, exact = -_lost_to_check(rules, up, hand, unseen), any(question.unseen)
    if is_natural(hand):
        declined = _blackjack_value(rules, up, unseen)
    elif passes:
        played, exact = _playing(question._replace(moves=_first_moves(rules, hand)))
        declined += passes * max(played.values())
    values = {
        Move.DECLINE: declined,
        # Half the bet, paid 2:1.
        Move.INSURE: declined + blackjack - (1 - blackjack) / 2,
        Move.EVEN_MONEY: 1.0,
    }
    return Answer({move: values[move] for move in question.moves}, exact)


def _unsplit_values(
    rules: Rules, up: int, hand: tuple[Card, ...], hands: int, unseen: Ints, solved: Values
) -> dict[Move, float]:
    """Counted as in `bot.odds.play`."""
    row = row_of(np.array(tally(hand)))
    blackjack = is_natural(hand) and hands == 1
    return {
        Move.STAND: _blackjack_value(rules, up, unseen) if blackjack else float(solved.stand[row]),
        Move.HIT: float(solved.hit[row]),
        Move.DOUBLE: float(solved.double[row]),
        Move.SURRENDER: -float(passes_check(rules, up, unseen)) / 2,
    }


def _blackjack_value(rules: Rules, up: int, unseen: Ints) -> float:
    return ratio(rules.blackjack_pays) * (1 - float(blackjack_chance(up, unseen)))


def _lost_to_check(rules: Rules, up: int, hand: tuple[Card, ...], unseen: Ints) -> float:
    return 0.0 if is_natural(hand) else 1 - float(passes_check(rules, up, unseen))


def _first_moves(rules: Rules, hand: tuple[Card, ...]) -> tuple[Move, ...]:
    if is_natural(hand):
        return (Move.STAND,)
    return playing_moves(rules, hand)


def _long_enough(question: Question, hands: int) -> tuple[Ints, bool]:
    """Unseen cards that are sure to finish `hands` hands, and whether they are the real ones.

    A suit at a time stands in for the fresh shoe that would follow a short one.
    """
    rules, up = question.rules, points(question.up)
    # The most points, aces as 1, that the hands can hold while another card is still needed:
    # split hands may have bust, and the dealer is short of 17 or has only the hole card.
    reach = (21 if hands == 1 else 30 * hands) + max(16 - up, TEN)
    needed = reach - sum(map(points, question.hand))
    unseen, exact = np.array(question.unseen), True
    while unseen @ POINTS <= needed or not passes_check(rules, up, unseen):
        unseen, exact = unseen + _SUIT, False
    return unseen, exact


def _check(question: Question) -> None:
    rules, hand, _, unseen, moves, hands = question
    if len(unseen) != TEN or min(unseen) < 0:
        raise ValueError("The unseen cards must be ten counts, none below zero.")
    if len(hand) < 2:
        raise ValueError("A hand has at least two cards.")
    if total(hand) > 21:
        raise ValueError(f"That hand is bust, with {total(hand)}.")
    if rules.five_stand and len(hand) >= FIVE_STAND_CARDS:
        raise ValueError("That hand has already won with a five stand.")
    if len({move in INSURANCE_MOVES for move in moves}) > 1:
        raise ValueError("Insurance is decided before any playing move, not beside one.")
    for move in moves:
        if bar := bar_to_playing(rules, hand, hands, move):
            raise IllegalMove(move, bar)
