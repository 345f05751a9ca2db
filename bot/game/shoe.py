"""The shuffle: a shoe's order follows from its seed and salt, so anyone can rebuild it."""

import hashlib
import hmac
from functools import lru_cache

from bot.game.cards import DECK, Card

SEED_BYTES = 32


@lru_cache(maxsize=2048)
def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def shuffle(seed: bytes, salt: int, decks: int) -> list[Card]:
    return [DECK[number] for number in _order(seed, salt, decks)]


def card_at(seed: bytes, salt: int, decks: int, position: int) -> Card:
    return DECK[_order(seed, salt, decks)[position]]


def is_spent(decks: int, dealt: int, penetration: int) -> bool:
    return dealt * 100 >= penetration * decks * len(DECK)


@lru_cache(maxsize=2048)
def _order(seed: bytes, salt: int, decks: int) -> bytes:
    keyed = hmac.new(seed, b"%d:" % salt, "sha256")

    def digest(number: int) -> bytes:
        mac = keyed.copy()
        mac.update(b"%d" % number)
        return mac.digest()

    return bytes(number % len(DECK) for number in sorted(range(decks * len(DECK)), key=digest))
