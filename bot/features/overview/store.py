"""Adds up what the tables, the tournaments and the bank have recorded.

It runs in a thread, and each row that it fetches takes the interpreter from the moves. So SQLite
does the walking, and hands over a day at a time.
"""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from bot.core.durations import HOUR
from bot.core.players import NOBODY, Kind
from bot.game.state import Move


class Spell(NamedTuple):
    """Some play, all within one hour."""

    at: int
    players: set[int]
    # Counted as a player's own stats count them: a split makes two.
    hands: int
    rounds: int = 0
    house_won: int = 0


class _Seat(msgspec.Struct, array_like=True, gc=False):
    user: int
    bet: int
    moves: msgspec.Raw
    net: int


_SEATS = msgspec.json.Decoder(list[list[_Seat]])
_IS_EARLY = (
    "(SELECT at FROM rounds WHERE server = :server AND id >= (low + high) / 2 ORDER BY id LIMIT 1)"
    " < moment"
)
# A sum of many large amounts would overflow, so each is added up in two parts.
_PART = 10**9


def first_rounds(db: sqlite3.Connection, server: int, moments: list[int]) -> list[int]:
    """The round number at which each moment falls, or 0 if no round is kept from before it.

    An index by time would cost every round a write, so this bisects the numbers. They are given
    as a round is dealt, so one that is in play at a moment may fall on either side.
    """
    (numbers,) = db.execute(
        "WITH RECURSIVE search (moment, low, high) AS ("
        " SELECT value, 0, coalesce((SELECT max(id) + 1 FROM rounds WHERE server = :server), 0)"
        " FROM json_each(:moments) UNION ALL"
        f" SELECT moment, iif({_IS_EARLY}, (low + high) / 2 + 1, low),"
        f" iif({_IS_EARLY}, high, (low + high) / 2) FROM search WHERE low < high"
        ") SELECT json_group_array(low) FROM search WHERE low = high",
        {"server": server, "moments": msgspec.json.encode(moments).decode()},
    ).fetchone()
    return sorted(msgspec.json.decode(numbers))


def busy_servers(db: sqlite3.Connection, since: int, rounds: int) -> list[int]:
    """Those that have dealt about so many rounds since then, or more."""
    rows = db.execute(
        "SELECT id FROM servers AS s WHERE last_round >= :rounds AND :since <= (SELECT at"
        " FROM rounds WHERE server = s.id AND id > s.last_round - :rounds ORDER BY id LIMIT 1)",
        {"since": since, "rounds": rounds},
    )
    return [server for (server,) in rows]


def at_tables(db: sqlite3.Connection, server: int, numbers: range) -> Iterator[Spell]:
    (hours,) = db.execute(
        "SELECT group_concat(hour, char(10))"
        " FROM (SELECT min(at) || ' ' || group_concat(seats) AS hour"
        f" FROM rounds WHERE server = ? AND id >= ? AND id < ? GROUP BY at / {HOUR})",
        (server, numbers.start, numbers.stop),
    ).fetchone()
    for hour in hours.split("\n") if hours else ():
        at, text = hour.split(" ", 1)
        rounds = _SEATS.decode(f"[{text}]")
        seats = [seat for seated in rounds for seat in seated]
        players = {seat.user for seat in seats} - {NOBODY}
        hands = len(seats) + text.count(Move.SPLIT)
        yield Spell(int(at), players, hands, len(rounds), -sum([seat.net for seat in seats]))


def in_tournaments(db: sqlite3.Connection, server: int, since: int) -> Iterator[Spell]:
    """A tournament counts at the hour when it ends. The house wins nothing from its stacks."""
    rows = db.execute(
        "SELECT ended_at, count(*), group_concat(DISTINCT e.user), group_concat(h.moves)"
        " FROM tournaments AS t"
        " CROSS JOIN entrant_hands AS h ON h.server = t.server AND h.tournament = t.id"
        " CROSS JOIN entrants AS e"
        "  ON e.server = t.server AND e.tournament = t.id AND e.number = h.number"
        " WHERE t.server = ? AND ended_at >= ? GROUP BY t.id",
        (server, since),
    )
    for at, hands, users, moves in rows:
        players = set(map(int, users.split(","))) - {NOBODY}
        yield Spell(at, players, hands + moves.count(Move.SPLIT))


def booked(db: sqlite3.Connection, server: int, kind: Kind, since: int) -> int:
    high, low = db.execute(
        f"SELECT sum(amount / {_PART}), sum(amount % {_PART}) {_ledger(kind)}", (server, since)
    ).fetchone()
    return int((high or 0) * _PART + (low or 0))


def grants(db: sqlite3.Connection, server: int, since: int) -> list[tuple[int, str | None]]:
    """Each one's amount and reason."""
    return db.execute(f"SELECT amount, reason {_ledger(Kind.GRANT)}", (server, since)).fetchall()


def deletions(db: sqlite3.Connection, server: int) -> tuple[int, int | None]:
    """Changes whenever a player deletes their data."""
    query = "SELECT count(*), max(at) FROM deletions WHERE server = ?"
    count, latest = db.execute(query, (server,)).fetchone()
    return count, latest


def _ledger(kind: Kind) -> str:
    # SQLite uses a partial index only for a kind that is written out.
    return f"FROM ledger INDEXED BY ledger_sources WHERE server = ? AND kind = '{kind}' AND at >= ?"
