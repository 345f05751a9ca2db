"""Writes a server's data, or one player's, as JSON. Streams, so size costs no memory."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from bot.game.chips import exact
from bot.game.rules import Rules
from bot.game.shoe import commitment
from bot.services.archive import shapes
from bot.services.archive.shapes import Json
from bot.store import league, rounds, tables
from bot.store.league import LEAGUE, season_period
from bot.store.players import BREAKS, LEDGER, PLAYERS
from bot.store.rounds import SHOES
from bot.store.rows import Rows
from bot.store.servers import CHANGES, SERVERS, Server, read_settings
from bot.store.stats import CURVE, STATS

# The export's key for each kind of row that belongs to one player, and the rows' order.
PLAYER_ROWS: dict[str, tuple[Rows[Any], str]] = {
    "players": (PLAYERS, "user"),
    "scores": (LEAGUE, "user, period"),
    "stats": (STATS, "user"),
    "curve": (CURVE, "user, rounds"),
    "ledger": (LEDGER, "user, id"),
    "breaks": (BREAKS, "user"),
}
COUNTERS = ("season", "season_due", "last_round", "last_shoe", "last_entry", "pruned_to")


def of_server(db: sqlite3.Connection, server: int) -> Iterator[bytes]:
    """Holds no open round and no live seed."""
    known = SERVERS.get(db, server) or Server(server)
    season = season_period(known.season)
    rulebooks: dict[Rules, int] = {}
    return _document(
        {
            "format": shapes.FORMAT,
            "server": str(server),
            "settings": shapes.write_settings(read_settings(known.settings)),
            **{name: getattr(known, name) for name in COUNTERS},
            **{
                key: _rows(db, rows, f"server = ? ORDER BY {order}", server)
                for key, (rows, order) in PLAYER_ROWS.items()
            },
            "league": (
                {"user": str(score.user), "winnings": exact(score.winnings)}
                for score in league.in_order(db, server, season)
            ),
            "changes": _rows(db, CHANGES, "server = ? ORDER BY id", server),
            "shoes": _shoes(db, server),
            "rounds": (
                shapes.write_round(record, rulebooks.setdefault(record.rules, len(rulebooks)))
                for record in rounds.oldest_first(db, server)
            ),
            "rulebooks": _rulebooks(rulebooks),
        }
    )


def of_player(db: sqlite3.Connection, server: int, user: int) -> Iterator[bytes]:
    """Everything held about one player in one server, and nothing about anyone else."""
    theirs = "server = ? AND user = ? ORDER BY "
    sections = {
        key: _rows(db, rows, theirs + order, server, user)
        for key, (rows, order) in PLAYER_ROWS.items()
    }
    sections["ledger"] = (_without(entry, "admin") for entry in sections["ledger"])
    played = (
        record._replace(seats=tuple(seat for seat in record.seats if seat.user == user))
        for record in reversed(rounds.of_player(db, server, user, -1, 0))
    )
    return _document(
        {
            "server": str(server),
            "user": str(user),
            **sections,
            "grants": (
                _without(entry, "user", "balance")
                for entry in _rows(db, LEDGER, "server = ? AND admin = ? ORDER BY id", server, user)
            ),
            "changes": _rows(db, CHANGES, "server = ? AND admin = ? ORDER BY id", server, user),
            "rounds": (_without(shapes.write_round(record, 0), "rulebook") for record in played),
        }
    )


def _document(parts: Json) -> Iterator[bytes]:
    """One row a line, so that it can be read and searched."""
    for number, (key, value) in enumerate(parts.items()):
        yield b'%s"%s": ' % (b",\n" if number else b"{\n", key.encode())
        if isinstance(value, Iterator):
            yield b"["
            for count, row in enumerate(value):
                yield (b",\n  " if count else b"\n  ") + orjson.dumps(row)
            yield b"]"
        else:
            yield orjson.dumps(value)
    yield b"\n}\n"


def _rows(db: sqlite3.Connection, rows: Rows[Any], condition: str, *values: int) -> Iterator[Json]:
    for row in rows.where(db, condition, *values):
        yield shapes.write_row(rows, row)


def _shoes(db: sqlite3.Connection, server: int) -> Iterator[Json]:
    yield from _rows(db, SHOES, "server = ? ORDER BY id", server)
    for table in tables.in_server(db, server):
        for shoe in table.shoes:
            yield {
                "id": shoe.id,
                "decks": shoe.decks,
                "commitment": commitment(shoe.seed),
                "salt": None if shoe.salt is None else str(shoe.salt),
                "seed": None,
                "first_round": shoe.first_round,
            }


def _rulebooks(used: Iterable[Rules]) -> Iterator[Json]:
    """A generator, so that it looks only once the rounds have been written."""
    for rules in used:
        yield shapes.write_rules(rules)


def _without(row: Json, *keys: str) -> Json:
    return {name: value for name, value in row.items() if name not in keys}
