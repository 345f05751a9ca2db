"""Every hand that is not bust, whatever the order of its cards, as rows of one table.

Cards are counted by value: column 0 holds aces and column 9 tens. A hand is named by its row.
"""

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.game.cards import ACE, TEN

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

POINTS = np.arange(ACE, TEN + 1)
ONE_CARD = np.eye(TEN, dtype=np.int64)
# Five bits to a count make a hand one integer, and drawing a card an addition.
_PLACES = 32 ** np.arange(TEN)


def pack(cards: Ints) -> Ints:
    return cards @ _PLACES


def unpack(keys: Ints) -> Ints:
    return keys[..., None] // _PLACES % 32


def count(cards: Ints) -> tuple[Ints, Flags]:
    """Each hand's total, and whether it is soft."""
    hard = cards @ POINTS
    soft = (cards[:, 0] > 0) & (hard <= 11)
    return hard + 10 * soft, soft


def falling(counts: Ints, most: int) -> Floats:
    """The ways to draw k cards in order from each count, for k from 0 to `most` on a new axis."""
    left = np.ascontiguousarray(counts, dtype=float)
    ways = np.ones((most + 1, *counts.shape))
    for drawn in range(most):
        # Once a count is used up the product is zero, and stays so.
        np.multiply(ways[drawn], left - drawn, out=ways[drawn + 1])
    return ways


def _every_hand() -> Ints:
    """Smallest first, starting with no cards."""
    cards = np.zeros((1, TEN), dtype=np.int64)
    for card in ONE_CARD:
        more = np.concatenate(
            [cards + copies * card for copies in range(21 // card.dot(POINTS) + 1)]
        )
        cards = more[more @ POINTS <= 21]
    return cards[np.argsort(cards.sum(axis=1), kind="stable")]


CARDS = _every_hand()
SIZE = CARDS.sum(axis=1)
TOTAL = count(CARDS)[0]
# One past the last row: arrays of values keep a zero there.
NO_HAND = len(CARDS)

_BY_KEY = np.argsort(pack(CARDS))
_KEYS = pack(CARDS)[_BY_KEY]


def row_of(cards: Ints) -> Ints:
    """The row of each hand, or NO_HAND for one that is bust."""
    keys = pack(cards)
    found = np.minimum(np.searchsorted(_KEYS, keys), NO_HAND - 1)
    return np.where(_KEYS[found] == keys, _BY_KEY[found], NO_HAND)


# The hand that each card makes.
AFTER = row_of(CARDS[:, None] + ONE_CARD)


def between(least: Ints, most: Ints) -> Ints:
    """The hands that hold all of `least` and can be made from `most`."""
    return np.flatnonzero(((least <= CARDS) & (most >= CARDS)).all(axis=1))


def runs(sizes: Ints) -> list[slice]:
    """The stretches of a sorted array that hold one size each."""
    edges = [0, *(np.flatnonzero(np.diff(sizes)) + 1).tolist(), len(sizes)]
    return [slice(start, stop) for start, stop in pairwise(edges)]
