"""A channel's table: its seats, live shoes and open round, stored as one row."""

import sqlite3
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

import orjson

from bot.game.cards import DECK
from bot.game.round import replay
from bot.game.state import Round
from bot.store.rounds import read_rules, write_rules


@dataclass(slots=True)
class LiveShoe:
    id: int
    seed: bytes = field(repr=False)
    decks: int
    # Both None until its first card is dealt.
    salt: int | None = None
    first_round: int | None = None

    @property
    def size(self) -> int:
        return self.decks * len(DECK)


@dataclass(slots=True)
class Dealt:
    id: int
    preset: str
    salt: int
    users: list[int]
    round: Round = field(repr=False)


class Event(StrEnum):
    STOOD_FOR = "stood_for"
    DECLINED_FOR = "declined_for"
    BET_RETURNED = "bet_returned"
    LOST_SEAT = "lost_seat"
    CLOSED = "closed"


class Notice(NamedTuple):
    """Something that happened without a player's asking, shown until the next change."""

    event: Event
    user: int = 0


@dataclass(slots=True)
class Table:
    server: int
    channel: int
    version: int = 0
    message: int | None = None
    used_at: int = 0
    # When the table acts by itself, and the full length of that wait.
    deadline: float | None = None
    wait: int = 0
    # Each seated player, in seat order, with their bet on the next round or 0.
    bets: dict[int, int] = field(default_factory=dict)
    # The interaction that placed the first of those bets.
    salt: int = 0
    # The shoe in use comes first. The last is always undealt: its commitment is on show.
    shoes: list[LiveShoe] = field(default_factory=list)
    # Cards dealt from the first shoe before the open round.
    position: int = 0
    reshuffle: bool = False
    last_retired: int | None = None
    open: Dealt | None = None
    last: Dealt | None = None
    notices: list[Notice] = field(default_factory=list)


class Deadline(NamedTuple):
    server: int
    channel: int
    version: int
    wait: int


# Saves replaying what was just written. Keyed by the whole record, so it can never be out of date.
_replayed: OrderedDict[bytes, Round] = OrderedDict()
_REPLAYS_KEPT = 2048

_SELECT = "SELECT server, channel, version, message, used_at, deadline, wait, state FROM tables"


def get(db: sqlite3.Connection, server: int, channel: int) -> Table | None:
    row = db.execute(f"{_SELECT} WHERE server = ? AND channel = ?", (server, channel)).fetchone()
    return None if row is None else _read(*row)


def in_server(db: sqlite3.Connection, server: int) -> Iterator[Table]:
    return (_read(*row) for row in db.execute(f"{_SELECT} WHERE server = ?", (server,)))


def channels(db: sqlite3.Connection, server: int, *, user: int | None = None) -> list[int]:
    """With `user`, a superset of the tables that know them: callers look for themselves."""
    rows = db.execute(
        "SELECT channel FROM tables"
        " WHERE server = :server AND (:user IS NULL OR instr(state, :user))",
        {"server": server, "user": None if user is None else str(user)},
    )
    return [channel for (channel,) in rows]


def in_use(db: sqlite3.Connection, server: int, since: int) -> list[int]:
    rows = db.execute(
        "SELECT channel FROM tables WHERE server = ? AND (deadline NOT NULL OR used_at > ?)",
        (server, since),
    )
    return [channel for (channel,) in rows]


def unused_since(db: sqlite3.Connection, server: int, before: int, limit: int) -> list[int]:
    rows = db.execute(
        "SELECT channel FROM tables WHERE server = ? AND deadline IS NULL AND used_at < ? LIMIT ?",
        (server, before, limit),
    )
    return [channel for (channel,) in rows]


def put(db: sqlite3.Connection, table: Table) -> None:
    state = {
        "bets": list(table.bets.items()),
        "salt": table.salt,
        "shoes": [(s.id, s.seed.hex(), s.decks, s.salt, s.first_round) for s in table.shoes],
        "position": table.position,
        "reshuffle": table.reshuffle,
        "last_retired": table.last_retired,
        "open": table.open and _write_round(table.open),
        "last": table.last and _write_round(table.last),
        "notices": [tuple(notice) for notice in table.notices],
    }
    db.execute(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
        " version = excluded.version, used_at = excluded.used_at, deadline = excluded.deadline,"
        " wait = excluded.wait, state = excluded.state",
        (
            table.server,
            table.channel,
            table.version,
            table.message,
            table.used_at,
            table.deadline,
            table.wait,
            orjson.dumps(state).decode(),
        ),
    )


def remove(db: sqlite3.Connection, server: int, channel: int) -> None:
    db.execute("DELETE FROM tables WHERE server = ? AND channel = ?", (server, channel))


def set_message(db: sqlite3.Connection, server: int, channel: int, message: int) -> None:
    db.execute(
        "UPDATE tables SET message = ? WHERE server = ? AND channel = ?", (message, server, channel)
    )


def restart_deadlines(db: sqlite3.Connection, now: float, shard: int, of: int) -> list[Deadline]:
    """Gives every waiting table in a shard's servers its full time again."""
    rows = db.execute(
        "UPDATE tables SET deadline = ? + wait, version = version + 1"
        " WHERE deadline NOT NULL AND (server >> 22) % ? = ?"
        " RETURNING server, channel, version, wait",
        (now, of, shard),
    )
    return [Deadline(*row) for row in rows.fetchall()]


def _write_round(dealt: Dealt) -> dict[str, Any]:
    """Bets, moves and cards, as in the export: the engine's own types are free to change."""
    round_ = dealt.round
    stored = {
        "id": dealt.id,
        "preset": dealt.preset,
        "salt": dealt.salt,
        "rules": write_rules(round_.rules),
        "users": dealt.users,
        "bets": [seat.bet for seat in round_.seats],
        "moves": [seat.moves for seat in round_.seats],
        "cards": round_.cards,
    }
    _replayed[_record(stored)] = round_
    if len(_replayed) > _REPLAYS_KEPT:
        _replayed.popitem(last=False)
    return stored


def _read_round(stored: dict[str, Any]) -> Dealt:
    round_ = _replayed.get(_record(stored)) or replay(
        read_rules(stored["rules"]), stored["bets"], stored["moves"], stored["cards"]
    )
    return Dealt(stored["id"], stored["preset"], stored["salt"], stored["users"], round_)


def _record(stored: dict[str, Any]) -> bytes:
    return orjson.dumps((stored["bets"], stored["moves"], stored["cards"], stored["rules"]))


def _read(*row: Any) -> Table:
    state = orjson.loads(row[-1])
    table = Table(*row[:-1])
    table.bets = dict(state["bets"])
    table.salt = state["salt"]
    table.shoes = [LiveShoe(n, bytes.fromhex(seed), *rest) for n, seed, *rest in state["shoes"]]
    table.position = state["position"]
    table.reshuffle = state["reshuffle"]
    table.last_retired = state["last_retired"]
    table.open = state["open"] and _read_round(state["open"])
    table.last = state["last"] and _read_round(state["last"])
    table.notices = [Notice(Event(event), user) for event, user in state["notices"]]
    return table
