"""Removing data: a player's, a server's, or what has grown old."""

import sqlite3
from typing import NamedTuple

from bot.store import rounds, stats
from bot.store.players import AT_THE_TABLE, NOBODY

_OF_PLAYERS = ("players", "stats", "curve", "ledger", "results", "league")
_OF_PLAY = (*_OF_PLAYERS, "rounds", "shoes")


class Holdings(NamedTuple):
    players: int
    league_entries: int
    rounds: int


def holdings(db: sqlite3.Connection, server: int) -> Holdings:
    counts = db.execute(
        "SELECT (SELECT count(*) FROM players WHERE server = :server),"
        " (SELECT count(*) FROM league WHERE server = :server AND period = 'all'),"
        " (SELECT count(*) FROM rounds WHERE server = :server)",
        {"server": server},
    )
    return Holdings(*counts.fetchone())


def player(db: sqlite3.Connection, server: int, user: int) -> None:
    """Their rounds stay, nameless: the others at the table and the shoe's proof need the cards."""
    who = {"server": server, "user": user, "nobody": NOBODY}
    db.execute(
        "UPDATE rounds SET seats = replace(seats, '[' || :user || ',', '[' || :nobody || ',')"
        " WHERE server = :server"
        " AND id IN (SELECT round FROM results WHERE server = :server AND user = :user)",
        who,
    )
    as_admin = "WHERE server = :server AND admin = :user"
    db.execute(f"UPDATE changes SET admin = :nobody, name = '' {as_admin}", who)
    db.execute(f"UPDATE ledger SET admin = :nobody {as_admin}", who)
    for table in _OF_PLAYERS:
        db.execute(f"DELETE FROM {table} WHERE server = :server AND user = :user", who)


def play(db: sqlite3.Connection, server: int) -> None:
    """Leaves the settings, their log, the tables and the breaks."""
    for table in _OF_PLAY:
        db.execute(f"DELETE FROM {table} WHERE server = ?", (server,))


def server(db: sqlite3.Connection, server: int) -> None:
    """Leaves only the breaks, which go when they end."""
    play(db, server)
    db.execute("DELETE FROM tables WHERE server = ?", (server,))
    db.execute("DELETE FROM changes WHERE server = ?", (server,))
    db.execute("DELETE FROM servers WHERE id = ?", (server,))


def ended_breaks(db: sqlite3.Connection, now: int) -> None:
    db.execute("DELETE FROM breaks WHERE until <= ?", (now,))


def old_rounds(db: sqlite3.Connection, server: int, before: int, limit: int) -> int:
    """Prunes up to `limit` rounds with their ledger rows, and returns how many."""
    old = [record for record in rounds.oldest_first(db, server, limit) if record.at < before]
    by_player: dict[int, list[int]] = {}
    for record in old:
        db.execute("DELETE FROM rounds WHERE server = ? AND id = ?", (server, record.id))
        for seat in record.seats:
            by_player.setdefault(seat.user, []).append(record.id)
    if old:
        db.execute(
            "UPDATE servers SET pruned_to = max(pruned_to, ?) WHERE id = ?", (old[-1].id, server)
        )
    by_player.pop(NOBODY, None)
    for user, numbers in by_player.items():
        _fold_away(db, server, user, numbers)
    return len(old)


def old_shoes(db: sqlite3.Connection, server: int, before: int, limit: int) -> int:
    return db.execute(
        "DELETE FROM shoes WHERE server = :server AND retired_at < :before AND id IN ("
        " SELECT id FROM shoes AS s WHERE server = :server AND retired_at < :before"
        " AND NOT EXISTS (SELECT 1 FROM rounds INDEXED BY rounds_by_shoe"
        "  WHERE server = :server AND shoe = s.id)"
        " AND NOT EXISTS (SELECT 1 FROM rounds WHERE server = :server AND id = s.first_round)"
        " LIMIT :limit)",
        {"server": server, "before": before, "limit": limit},
    ).rowcount


def _fold_away(db: sqlite3.Connection, server: int, user: int, numbers: list[int]) -> None:
    """Keeps the sums of what is deleted. Dailies, grants and imports stay in the ledger."""
    record = stats.of(db, server, user)
    theirs = "server = :server AND user = :user"
    for number in numbers:
        values = {"server": server, "user": user, "round": number}
        nets = db.execute(
            f"DELETE FROM results WHERE {theirs} AND round = :round RETURNING net", values
        )
        record.pruned_results += sum(net for (net,) in nets.fetchall())
    amounts = db.execute(
        f"DELETE FROM ledger WHERE {theirs} AND {AT_THE_TABLE} AND id <= (SELECT id FROM ledger"
        f" WHERE {theirs} AND kind = 'payout' AND round = :round ORDER BY id) RETURNING amount",
        values,
    )
    record.pruned_ledger += sum(amount for (amount,) in amounts.fetchall())
    stats.STATS.put(db, record)
