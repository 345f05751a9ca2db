"""The shuffle favours no card, place or neighbour; the same checks catch shuffles that do."""

import math
import random

import numpy as np
import pytest

from bot.game.cards import DECK
from bot.game.shoe import SEED_BYTES, shuffle

SHOES = 3000
# In standard deviations of the statistic.
LIMIT = 4
NUMBER = {card: number for number, card in enumerate(DECK)}


def bias(shoes):
    """The worse of two chi-squared statistics: card by place, and card by the card before it."""
    cards = np.array([[NUMBER[card] for card in shoe] for shoe in shoes])
    count, size = cards.shape
    kinds, decks = len(DECK), size // len(DECK)

    places = np.bincount((np.arange(size) * kinds + cards).ravel(), minlength=size * kinds)
    neighbours = np.bincount((cards[:, :-1] * kinds + cards[:, 1:]).ravel(), minlength=kinds**2)
    pairs = decks * (decks - np.eye(kinds).ravel())
    return max(
        _excess(places, np.full(size * kinds, count / kinds), size * (kinds - 1)),
        _excess(neighbours[pairs > 0], count * pairs[pairs > 0] / size, (kinds - 1) ** 2),
    )


def _excess(seen, expected, mean):
    return (((seen - expected) ** 2 / expected).sum() - mean) / math.sqrt(2 * mean)


@pytest.mark.parametrize(("decks", "count"), [(1, SHOES), (6, SHOES // 6)])
def test_no_bias_across_seeds(decks, count):
    rng = random.Random(decks)
    assert bias(shuffle(rng.randbytes(SEED_BYTES), 1, decks) for _ in range(count)) < LIMIT


def test_no_bias_across_neighbouring_salts():
    assert bias(shuffle(bytes(SEED_BYTES), 10**18 + salt, 1) for salt in range(SHOES)) < LIMIT


def swap_with_any_card(rng):
    """The well-known slip in writing Fisher-Yates."""
    cards = list(DECK)
    for place in range(len(cards)):
        other = rng.randrange(len(cards))
        cards[place], cards[other] = cards[other], cards[place]
    return cards


def cut_only(rng):
    """Every card is equally likely in every place, but keeps its neighbours."""
    cut = rng.randrange(len(DECK))
    return DECK[cut:] + DECK[:cut]


def sort_by_short_keys(rng):
    """Equal keys leave cards in the order that they came in."""
    return sorted(DECK, key=lambda _: rng.randrange(32))


@pytest.mark.parametrize("biased", [swap_with_any_card, cut_only, sort_by_short_keys])
def test_the_checks_catch_a_biased_shuffle(biased):
    rng = random.Random(0)
    assert bias(biased(rng) for _ in range(SHOES)) > LIMIT
