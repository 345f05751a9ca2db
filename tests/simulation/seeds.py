"""Which seeds have been shown, and which seed each card comes from. A restore forgets neither."""

import re
from hashlib import sha256

from tests.simulation.broken import Broken
from tests.simulation.tables import parse

_DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
_HEX = re.compile(r"[0-9a-f](?<!\w.)[0-9a-f]{63}\b")
_ENDED = ("finished", "called off")
_WITH_SEEDS = ("shoes", "tables", "rounds", "entrant_hands", "tournaments")


def shuffled(seed, salt, decks):
    """By each card's HMAC-SHA256, with the key hashed once for the whole shoe."""
    key = seed.ljust(64, b"\0")
    inner, outer = (sha256(bytes(byte ^ pad for byte in key)) for pad in (0x36, 0x5C))

    def rank(n):
        first, second = inner.copy(), outer.copy()
        first.update(b"%d:%d" % (salt, n))
        second.update(first.digest())
        return second.digest()

    return [_DECK[n % 52] for n in sorted(range(52 * decks), key=rank)]


class Seeds:
    def __init__(self, counts):
        self._counts = counts
        # Those in a message, and those that `/verify` or an export would give to whoever asked.
        self._sent, self._on_offer = set(), set()
        # The player whose private hands each seed dealt.
        self._private = {}
        # By seed, salt and decks, until the shoe is retired.
        self._orders = {}

    def read(self, posted, text):
        for seed in map(bytes.fromhex, _HEX.findall(text)):
            if self._private.get(seed, posted.viewer) != posted.viewer:
                raise Broken("someone plays privately, and others saw the seed of their shoe")
            self._counts["seeds shown"] += seed in self._on_offer
            self._sent.add(seed)

    def follow(self, model, changes):
        """Call before the model has the job's changes."""
        if changes.keys().isdisjoint(_WITH_SEEDS):
            return
        retired = {number: row for number, row in changes.get("shoes", {}).items() if row}
        drawing = [(*row[:2], parse(row[3])) for row in _written(changes, "tables")]
        # A job may finish a round and remove its table.
        earlier = filter(None, map(model.saved["tables"].get, changes.get("tables", ())))
        shoes = {
            number: (bytes.fromhex(seed), salt, decks)
            for state in (*(parse(row[3]) for row in earlier), *(row[2] for row in drawing))
            for number, seed, decks, salt, *_ in state["shoes"]
        } | retired
        for channel, owner, state in drawing:
            table, dealt = model.floor.at.get((channel, owner)), state["open"]
            before = table and table.open
            if dealt and not (before and before.cards == dealt["cards"]):
                in_use = [shoes[shoe[0]] for shoe in state["shoes"]]
                self._dealt(dealt["id"], dealt["cards"], in_use, state["position"])
                if owner and state["private"]:
                    self._private[in_use[0][0]] = owner
        for number, *_, cards, _, first, others, position in _written(changes, "rounds"):
            in_use = [shoes[shoe] for shoe in (first, *parse(others or "[]"))]
            self._dealt(number, cards.split(), in_use, position)
        for (number, *_), row in changes.get("entrant_hands", {}).items():
            if row:
                self._check_secret(model.saved["tournaments"][number][1], f"tournament {number}")
        for shoe in retired.values():
            self._on_offer.add(shoe[0])
            self._orders.pop(shoe, None)
        self._on_offer.update(r[1] for r in _written(changes, "tournaments") if r[0] in _ENDED)

    def _dealt(self, number, cards, shoes, position):
        order = []
        for shoe in shoes:
            if len(order) < position + len(cards):
                self._check_secret(shoe[0], f"round {number}")
                if shoe not in self._orders:
                    self._orders[shoe] = shuffled(*shoe)
                order += self._orders[shoe]
        if order[position : position + len(cards)] != cards:
            raise Broken(f"round {number} has cards that its seeds do not give: {cards}")

    def _check_secret(self, seed, what):
        if seed in self._sent or seed in self._on_offer:
            how = "had been shown" if seed in self._sent else "anyone could have asked for"
            raise Broken(f"{what} was dealt from a seed that {how}: {seed.hex()[:8]}")


def _written(changes, name):
    return filter(None, changes.get(name, {}).values())
