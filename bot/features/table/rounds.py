"""Finished rounds and retired shoes."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import msgspec

from bot.core.players import NOBODY
from bot.db.rows import Rows
from bot.game.cards import Card
from bot.game.round import replay
from bot.game.rules import Rules
from bot.game.state import Round


class SeatRecord(NamedTuple):
    user: int
    bet: int
    moves: tuple[str, ...]
    net: int
    # A `Mark` for each move; None in a round from before they were kept.
    marks: str | None = None


class Record(NamedTuple):
    id: int
    channel: int
    at: int
    preset: str
    rules: Rules
    # The shoe that it was dealt from, then any that followed.
    shoes: tuple[int, ...]
    position: int
    cards: tuple[Card, ...]
    seats: tuple[SeatRecord, ...]
    # The seat that made each move, if the round was played together.
    order: tuple[int, ...] | None = None

    def replay(self) -> Round:
        bets = [seat.bet for seat in self.seats]
        moves = [seat.moves for seat in self.seats]
        return replay(self.rules, bets, moves, self.cards, self.order)


@dataclass(slots=True)
class RetiredShoe:
    server: int
    id: int
    decks: int
    commitment: bytes
    salt: int | None
    seed: bytes | None
    first_round: int | None
    retired_at: int
    dealt: int | None = None
    # Whether any hand from it was private. Only its player may then see the seed.
    private: bool = False
    # Whether its seed was drawn only after Discord had picked its salt.
    late: bool = False


SHOES = Rows(RetiredShoe, "shoes", ("server", "id"))
_BY_RESULTS = "results AS s CROSS JOIN rounds AS r ON r.server = s.server AND r.id = s.round"


@lru_cache(maxsize=1024)
def write_rules(rules: Rules) -> str:
    return msgspec.json.encode(rules).decode()


@lru_cache(maxsize=1024)
def read_rules(text: str) -> Rules:
    return Rules.from_dict(msgspec.json.decode(text))


def add(db: sqlite3.Connection, server: int, record: Record) -> None:
    rules = write_rules(record.rules)
    rulebook = (
        db.execute("SELECT id FROM rulebooks WHERE rules = ?", (rules,)).fetchone()
        or db.execute("INSERT INTO rulebooks VALUES (NULL, ?) RETURNING id", (rules,)).fetchall()[0]
    )
    first_shoe, *next_shoes = record.shoes
    db.execute(
        "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            server,
            record.id,
            record.channel,
            record.at,
            record.preset,
            rulebook[0],
            first_shoe,
            record.position,
            msgspec.json.encode(next_shoes).decode() if next_shoes else None,
            " ".join(record.cards),
            msgspec.json.encode([tuple(seat) for seat in record.seats]).decode(),
            None if record.order is None else "".join(map(str, record.order)),
        ),
    )


def oldest_first(db: sqlite3.Connection, server: int, limit: int = -1) -> Iterator[Record]:
    return _records(db, "rounds AS r", "r.server = ? ORDER BY r.id LIMIT ?", server, limit)


def of_player(
    db: sqlite3.Connection, server: int, user: int, limit: int, offset: int
) -> list[Record]:
    """Newest first."""
    condition = "s.server = ? AND s.user = ? ORDER BY s.round DESC LIMIT ? OFFSET ?"
    return list(_records(db, _BY_RESULTS, condition, server, user, limit, offset))


def played_by(db: sqlite3.Connection, server: int, user: int) -> Iterator[Record]:
    """Oldest first."""
    return _records(db, _BY_RESULTS, "s.server = ? AND s.user = ? ORDER BY s.round", server, user)


def from_shoe(db: sqlite3.Connection, shoe: RetiredShoe) -> list[Record]:
    """Its first round may have begun in the shoe before."""
    condition = (
        "r.server = ? AND r.id IN (SELECT id FROM rounds INDEXED BY rounds_by_shoe"
        " WHERE server = ? AND shoe = ? UNION SELECT ?) ORDER BY r.id"
    )
    values = (shoe.server, shoe.server, shoe.id, shoe.first_round or 0)
    return list(_records(db, "rounds AS r", condition, *values))


def _records(db: sqlite3.Connection, source: str, condition: str, *values: int) -> Iterator[Record]:
    rows = db.execute(
        "SELECT r.id, channel, at, preset, rules, shoe, next_shoes, position, cards, seats, movers"
        f" FROM {source} CROSS JOIN rulebooks AS b ON b.id = r.rulebook WHERE {condition}",
        values,
    )
    for number, channel, at, preset, rules, shoe, next_shoes, position, cards, seats, order in rows:
        yield Record(
            number,
            channel,
            at,
            preset,
            read_rules(rules),
            (shoe, *msgspec.json.decode(next_shoes or "[]")),
            position,
            tuple(cards.split()),
            tuple(
                SeatRecord(u, bet, tuple(m), *rest)
                for u, bet, m, *rest in msgspec.json.decode(seats)
            ),
            None if order is None else tuple(map(int, order)),
        )


def forget_player(db: sqlite3.Connection, server: int, user: int, limit: int) -> int:
    """Their rounds stay, nameless: the others at the table and the shoe's proof need the cards."""
    who = {"server": server, "user": user, "nobody": NOBODY, "limit": limit}
    theirs = "server = :server AND user = :user"
    batch = f"SELECT round FROM results WHERE {theirs} ORDER BY round LIMIT :limit"
    db.execute(
        "UPDATE rounds SET seats = replace(seats, '[' || :user || ',', '[' || :nobody || ',')"
        f" WHERE server = :server AND id IN ({batch})",
        who,
    )
    return db.execute(f"DELETE FROM results WHERE {theirs} AND round IN ({batch})", who).rowcount
