"""Cards and what they count."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

Card: TypeAlias = str
"""A rank then a suit, as in the export: "9S", "TD", "AH"."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

ACE = 1
TEN = 10
_POINTS = {rank: min(number, TEN) for number, rank in enumerate(RANKS, start=1)}


def points(card: Card) -> int:
    """An ace is 1 here; `count` raises it to 11 where that helps."""
    return _POINTS[card[0]]


def count(cards: Iterable[Card]) -> tuple[int, bool]:
    """A hand's total, and whether it is soft."""
    hard = 0
    has_ace = False
    for card in cards:
        hard += _POINTS[card[0]]
        has_ace = has_ace or card[0] == "A"
    if has_ace and hard <= 11:
        return hard + 10, True
    return hard, False


def total(cards: Iterable[Card]) -> int:
    return count(cards)[0]


def is_natural(cards: Sequence[Card]) -> bool:
    """An ace and a ten: a blackjack, unless it came from a split."""
    return len(cards) == 2 and total(cards) == 21
