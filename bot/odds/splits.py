"""The value of splitting a pair.

Each split hand plays as an unsplit hand of the same cards would, among the moves left to it. As no
hand looks at another, the hands can be dealt in any order, and all that one hand needs of the
others is which of their second cards matched the pair. The value is exact for that way of playing.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

import numpy as np

from bot.game.cards import ACE, DECK, TEN
from bot.game.legal import bar_to_playing
from bot.game.rules import MAX_HANDS, Rules
from bot.game.state import Move
from bot.odds.hands import (
    AFTER,
    CARDS,
    NO_HAND,
    ONE_CARD,
    POINTS,
    Flags,
    Floats,
    Ints,
    falling,
    row_of,
)
from bot.odds.play import Values, bust_chance, may_draw, standing

# A split hand is valued twice: over any second card, and over only those that match the pair.
_ANY, _MATCHING = 0, 1
# Moves this close are equal but for rounding, which must not choose between them.
_TIE = 1e-12


def most_hands(rules: Rules, pair: int, hands: int) -> int:
    """How many hands a pair can become, at a seat that holds `hands` with it."""
    return 2 if pair == ACE else rules.max_hands - hands + 1


def split_value(rules: Rules, up: int, pool: Ints, pair: int, most: int, unsplit: Values) -> float:
    """Counted as in `bot.odds.play`, splitting again up to whichever limit pays best.

    `pool` is the unseen cards together with the pair, and `unsplit` is solved from it for one
    card of the pair.
    """
    card = ONE_CARD[pair - 1]
    unseen = pool - 2 * card
    stood, drew = _stakes(rules, pair, unsplit)
    # Row k: one hand's value, counting only the deals in which k other cards match the pair.
    by_matches = np.zeros((len(_weights(most)), 2))
    for stakes, worth, sign in ((stood, standing, 1), (drew, bust_chance, -1)):
        reached = np.flatnonzero(stakes[:, _ANY])
        matches = np.repeat(np.arange(len(by_matches)), len(reached))
        rows = np.tile(reached, len(by_matches))
        drawn = CARDS[rows] + (matches[:, None] - 1) * card
        possible = (drawn <= unseen).all(axis=1)
        matches, rows, drawn = matches[possible], rows[possible], drawn[possible]
        values = sign * _chance_in_order(unseen, drawn) * worth(rules, up, rows, unseen - drawn)
        np.add.at(by_matches, matches, values[:, None] * stakes[rows])
    choices = map(_weights, range(2, most + 1))
    return max(float((weights * by_matches[: len(weights)]).sum()) for weights in choices)


def _stakes(rules: Rules, pair: int, unsplit: Values) -> tuple[Floats, Floats]:
    """The stake that stands on each hand, and that draws to it, summed over orders of its cards."""
    starts = AFTER[row_of(ONE_CARD[pair - 1])]
    hits, doubles = _strategy(rules, pair, starts, unsplit)
    stood, drew = np.zeros((2, NO_HAND, 2))
    for kind, first in ((_ANY, starts), (_MATCHING, starts[[pair - 1]])):
        doubled = first[doubles[first]]
        drew[doubled, kind] = 2
        hands, stakes = _drawn_to(doubled, drew[doubled, kind])
        stood[hands, kind] = stakes
        hands = first[~doubles[first]]
        stakes = np.ones(len(hands))
        while len(hands):
            hit = hits[hands]
            stood[hands[~hit], kind] += stakes[~hit]
            drew[hands[hit], kind] += stakes[hit]
            hands, stakes = _drawn_to(hands[hit], stakes[hit])
    return stood, drew


def _strategy(rules: Rules, pair: int, starts: Ints, unsplit: Values) -> tuple[Flags, Flags]:
    """By hand: whether a hit beats standing, and whether a double beats both."""
    stand, hit, double = (values[:NO_HAND] for values in unsplit)
    free = may_draw(rules) & (pair != ACE)
    may_double = np.zeros(NO_HAND, dtype=bool)
    may_double[starts] = [
        bar_to_playing(rules, (DECK[pair - 1], second), 2, Move.DOUBLE) is None
        for second in DECK[:TEN]
    ]
    return free & (hit > stand + _TIE), free & may_double & (double > np.maximum(stand, hit) + _TIE)


def _drawn_to(hands: Ints, stakes: Floats) -> tuple[Ints, Floats]:
    """The hands that one more card can make, and the stake that reaches each."""
    reaching = np.bincount(AFTER[hands].ravel(), stakes.repeat(TEN))[:NO_HAND]
    reached = np.flatnonzero(reaching > 0)
    return reached, reaching[reached].astype(float)


def _chance_in_order(shoe: Ints, drawn: Ints) -> Floats:
    """The chance that each row of `drawn` comes off the shoe in one given order."""
    sizes = drawn.sum(axis=1)
    most = int(sizes.max(initial=0))
    ways = falling(shoe, most)[drawn, POINTS - 1].prod(axis=1)
    chances: Floats = ways / falling(shoe.sum(keepdims=True), most)[sizes, 0]
    return chances


@lru_cache(maxsize=MAX_HANDS)
def _weights(most: int) -> Floats:
    """How often each entry of `by_matches` counts, when every match is split up to `most` hands."""
    weights = np.zeros((2 * most - 3, 2))

    def add(hand: tuple[int, int], matched: int, missed: int) -> None:
        # A card that does not match is any card, less one that does.
        for extra in range(missed + 1):
            weights[matched + extra] += (-1) ** extra * comb(missed, extra) * np.array(hand)

    for matched, missed, unchecked in _second_cards(most):
        if missed:
            add((missed, -missed), matched, missed - 1)
        if unchecked:
            add((unchecked, 0), matched, missed)
    return weights


def _second_cards(most: int, matched: int = 0, missed: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each way that the second cards can fall: matches, misses, and those dealt at the limit."""
    hands = 2 + matched
    if hands in (most, missed):
        yield matched, missed, hands - missed
    else:
        yield from _second_cards(most, matched + 1, missed)
        yield from _second_cards(most, matched, missed + 1)
