"""Deals chosen cards."""

from collections import deque

from bot.game import shoe


def cards(text):
    """ "A K 10 6H" as cards. A rank alone is a spade."""
    return tuple((word.replace("10", "T") + "S")[:2] for word in text.split())


class Rig:
    """Stands in for `card_at`. Chosen cards come first, then the shoe's own.

    A card stays where it was first dealt, as in a real shoe, even if that job is rolled back.
    """

    def __init__(self):
        self.waiting = deque()
        self._dealt = {}

    def stack(self, text):
        """In the order drawn: each seat, the up-card, each seat, any hole card, then draws."""
        self.waiting.extend(cards(text))

    def __call__(self, seed, salt, decks, position):
        if self.waiting and (seed, position) not in self._dealt:
            self._dealt[seed, position] = self.waiting.popleft()
        return self._dealt.get((seed, position)) or shoe.card_at(seed, salt, decks, position)


def seeds(start=0):
    """A repeatable source of seeds."""
    numbers = iter(range(start, 2**62))
    return lambda: next(numbers).to_bytes(shoe.SEED_BYTES, "big")
