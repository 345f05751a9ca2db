"""A note of each deletion, by which an older copy of the player's data can be recognised."""

import sqlite3
import zlib
from dataclasses import dataclass, field

from bot.core import remnants
from bot.core.durations import DAY
from bot.db.rows import Rows

# After this a note no longer says whose deletion it was.
MARKED_SECONDS = 30 * DAY


@dataclass(slots=True)
class Deletion:
    server: int
    at: int
    mark: bytes | None = field(repr=False)
    # Both None if they had no account.
    opened_at: int | None
    tag: int | None


DELETIONS = Rows(Deletion, "deletions")


def tag_of(user: int) -> int:
    """Tells apart accounts that were opened in one second, but is far too short to name anyone."""
    return zlib.crc32(b"%d" % user) % 256


def note(db: sqlite3.Connection, server: int, user: int, now: int) -> None:
    """Call this before the player's ledger is deleted, since it reads the first row."""
    mark = remnants.mark(db, server, user)
    query = "SELECT at FROM ledger WHERE server = ? AND user = ? ORDER BY id LIMIT 1"
    opened = db.execute(query, (server, user)).fetchone()
    account = (opened[0], tag_of(user)) if opened else (None, None)
    query = "DELETE FROM deletions WHERE server = ? AND mark = ? AND opened_at IS NULL"
    db.execute(query, (server, mark))
    DELETIONS.put(db, Deletion(server, now, mark, *account))


def latest(db: sqlite3.Connection, server: int, user: int) -> int | None:
    """When they last deleted their data, for as long as that is known."""
    if (key := remnants.key_of(db, server)) is None:
        return None
    query = "SELECT max(at) FROM deletions WHERE server = ? AND mark = ?"
    at: int | None = db.execute(query, (server, remnants.mark_under(key, user))).fetchone()[0]
    return at


def replace_all(
    db: sqlite3.Connection,
    server: int,
    key: bytes | None,
    left: list[remnants.Remnant],
    notes: list[Deletion],
) -> None:
    """Everything that a server keeps of its deletions. Of two remnants, the later listed stays."""
    for table in ("remnant_keys", "remnants", "deletions"):
        db.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
    if key:
        db.execute("INSERT INTO remnant_keys VALUES (?, ?)", (server, key))
    remnants.REMNANTS.put_all(db, left)
    DELETIONS.put_all(db, notes)


def unmark_old(db: sqlite3.Connection, now: int) -> None:
    old = (now - MARKED_SECONDS,)
    db.execute("DELETE FROM deletions WHERE at <= ? AND opened_at IS NULL", old)
    db.execute("UPDATE deletions SET mark = NULL WHERE at <= ? AND mark NOT NULL", old)
