"""Which message shows each table, and which a start cannot be sure of."""

import sqlite3
from typing import NamedTuple

from bot.store.tables import LIVE


class InDoubt(NamedTuple):
    server: int
    channel: int
    table: int
    # No later than its last change.
    changed_at: float
    live: bool


def public_one(db: sqlite3.Connection, server: int, table: int) -> int | None:
    query = "SELECT message FROM tables WHERE server = ? AND id = ? AND NOT message_private"
    row = db.execute(query, (server, table)).fetchone()
    return row[0] if row else None


def mark_shown(db: sqlite3.Connection, server: int, table: int, version: int) -> None:
    query = "UPDATE tables SET unshown = 0 WHERE server = ? AND id = ? AND version = ? AND unshown"
    db.execute(query, (server, table, version))


def is_unshown(db: sqlite3.Connection, server: int, table: int) -> bool:
    query = "SELECT 1 FROM tables WHERE server = ? AND id = ? AND unshown"
    return db.execute(query, (server, table)).fetchone() is not None


def in_doubt(db: sqlite3.Connection) -> list[InDoubt]:
    """The tables that the last process may have been drawing as it ended."""
    rows = db.execute(
        f"SELECT server, channel, id, coalesce(deadline - wait, until), until = {LIVE}"
        f" FROM tables WHERE until = {LIVE} OR unshown"
    )
    return [InDoubt(*row) for row in rows]
