"""Bans, breaks, and the moderators' part of the log."""

import sqlite3
from dataclasses import dataclass

from bot.core.changes import CHANGES, Change
from bot.core.places import is_dm
from bot.db.rows import Rows


@dataclass(slots=True)
class Ban:
    server: int
    user: int
    at: int = 0
    # None is for good.
    until: int | None = None
    reason: str | None = None
    # They have deleted their data since.
    forgotten: bool = False


BANS = Rows(Ban, "bans", ("server", "user"))


def in_force(db: sqlite3.Connection, server: int, user: int, now: float) -> Ban | None:
    ban = BANS.get(db, server, user)
    return ban if ban and (ban.until is None or ban.until > now) else None


def everywhere(db: sqlite3.Connection) -> set[tuple[int, int]]:
    """Every ban in every server, as (server, user)."""
    return set(db.execute("SELECT server, user FROM bans"))


def newest(db: sqlite3.Connection, server: int, limit: int) -> list[Ban]:
    return list(BANS.where(db, "server = ? ORDER BY at DESC, user LIMIT ?", server, limit))


def remove(db: sqlite3.Connection, server: int, user: int) -> None:
    db.execute("DELETE FROM bans WHERE server = ? AND user = ?", (server, user))


def mark_forgotten(db: sqlite3.Connection, server: int, user: int) -> None:
    db.execute("UPDATE bans SET forgotten = 1 WHERE server = ? AND user = ?", (server, user))


# The lines of the log that moderators see, and an SQL condition for them.
ACTS = ("ban", "unban", "ban_end", "strike", "close", "call_off", "early_start")
OF_MODERATORS = f"what IN {ACTS}"


def acts(
    db: sqlite3.Connection, server: int, user: int | None, limit: int, offset: int
) -> list[Change]:
    """Newest first. Settings and grants are left to admins."""
    whose, values = ("AND player = ?", [user]) if user else ("", [])
    condition = f"server = ? {whose} AND {OF_MODERATORS} ORDER BY id DESC LIMIT ? OFFSET ?"
    return list(CHANGES.where(db, condition, server, *values, limit, offset))


@dataclass(slots=True)
class Break:
    server: int
    user: int
    until: int


BREAKS = Rows(Break, "breaks", ("server", "user"))


def break_ends(db: sqlite3.Connection, server: int, user: int) -> int:
    """0 if they have taken none. A new DM is one tap away, so a break in one covers them all."""
    if is_dm(server):
        query = "SELECT max(until) FROM breaks WHERE user = ? AND server < 0"
        return int(db.execute(query, (user,)).fetchone()[0] or 0)
    taken = BREAKS.get(db, server, user)
    return taken.until if taken else 0


def extend_break(db: sqlite3.Connection, server: int, user: int, until: int) -> int:
    """The only way to write a break, and it never shortens one."""
    until = max(until, break_ends(db, server, user))
    BREAKS.put(db, Break(server, user, until))
    return until


def delete_ended_breaks(db: sqlite3.Connection, now: int) -> None:
    db.execute("DELETE FROM breaks WHERE until <= ?", (now,))
