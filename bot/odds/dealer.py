"""How the dealer's hand ends, from many shoes at once.

The chance of drawing some cards does not depend on their order. So each up-card's possible draws
are listed once, with the number of orders that the dealer's rule allows, and a shoe only weighs
that list.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.game.cards import TEN
from bot.odds.hands import ONE_CARD, Floats, Ints, count, falling, pack, runs, unpack

# Endings 0 to 4 are the totals 17 to 21.
BUST = 5
BLACKJACK = 6
ENDINGS = 7

# Draws share their low cards and their high cards with many others, so each part is weighed once.
_LOW_VALUES = 3
# Shoes weighed together: few enough for the products to stay in the processor's cache.
_BATCH = 224


class _Draws(NamedTuple):
    """The draws of one size."""

    size: int
    # Rows of `_Dealer.lows` and `_Dealer.highs`.
    low: Ints
    high: Ints
    # By ending and draw.
    orders: Floats


class _Dealer(NamedTuple):
    lows: Ints
    highs: Ints
    draws: list[_Draws]


def endings(up: int, hit_soft_17: bool, shoes: Ints) -> Floats:
    """The chance of each ending, by shoe. `up` is the up-card's points."""
    if not len(shoes):
        return np.zeros((0, ENDINGS))
    # Split hands leave the same shoe in many ways.
    dealt = pack(shoes.max(axis=0) - shoes)
    _, first, same = np.unique(dealt, return_index=True, return_inverse=True)
    return _weigh(_dealer(up, hit_soft_17), shoes[first])[same]


def _weigh(dealer: _Dealer, shoes: Ints) -> Floats:
    most = dealer.draws[-1].size
    chances = np.zeros((ENDINGS, len(shoes)))
    for start in range(0, len(shoes), _BATCH):
        batch = shoes[start : start + _BATCH].T
        ways = falling(batch, most)
        # A draw larger than the shoe has no ways either, so any divisor will do for it.
        all_ways = np.maximum(falling(batch.sum(axis=0), most), 1)
        lows = _ways_to_draw(dealer.lows, ways[:, :_LOW_VALUES])
        highs = _ways_to_draw(dealer.highs, ways[:, _LOW_VALUES:])
        for size, low, high, orders in dealer.draws:
            both = lows.take(low, axis=0)
            both *= highs.take(high, axis=0)
            chances[:, start : start + _BATCH] += orders @ both / all_ways[size]
    return chances.T


def _ways_to_draw(parts: Ints, ways: Floats) -> Floats:
    product: Floats = ways[parts[:, 0], 0]
    for column in range(1, parts.shape[1]):
        product *= ways[parts[:, column], column]
    return product


@lru_cache(maxsize=2 * TEN)
def _dealer(up: int, hit_soft_17: bool) -> _Dealer:
    cards, orders = _finished_draws(up, hit_soft_17)
    sizes = cards.sum(axis=1)
    totals, _ = count(cards + ONE_CARD[up - 1])
    ending = np.where((totals == 21) & (sizes == 1), BLACKJACK, np.minimum(totals - 17, BUST))
    by_ending = np.eye(ENDINGS)[:, ending] * orders
    is_low = np.arange(TEN) < _LOW_VALUES
    lows, low = np.unique(pack(cards * is_low), return_inverse=True)
    highs, high = np.unique(pack(cards * ~is_low), return_inverse=True)
    draws = [
        _Draws(int(sizes[run.start]), low[run], high[run], by_ending[:, run].copy())
        for run in runs(sizes)
    ]
    return _Dealer(unpack(lows)[:, is_low], unpack(highs)[:, ~is_low], draws)


def _finished_draws(up: int, hit_soft_17: bool) -> tuple[Ints, Floats]:
    """Each set of cards that the dealer can add to `up`, smallest first, and its orders."""
    finished, finished_orders = [], []
    cards = np.zeros((1, TEN), dtype=np.int64)
    orders = np.ones(1)
    while len(cards):
        keys, same = np.unique(pack(cards[:, None] + ONE_CARD).ravel(), return_inverse=True)
        cards, orders = unpack(keys), np.bincount(same, np.repeat(orders, TEN)).astype(float)
        totals, soft = count(cards + ONE_CARD[up - 1])
        draws = (totals < 17) | ((totals == 17) & soft & hit_soft_17)
        finished.append(cards[~draws])
        finished_orders.append(orders[~draws])
        cards, orders = cards[draws], orders[draws]
    return np.concatenate(finished), np.concatenate(finished_orders)
