"""Takes a deleted player's name and id out of the log."""

import sqlite3

from bot.core.changes import FORGOTTEN
from bot.core.places import dms_of
from bot.core.players import NOBODY
from bot.features.moderation.store import OF_MODERATORS

_UNNAME = (
    "UPDATE changes SET player = :nobody, reason = NULL WHERE server = :server AND player = :user"
)


def remove_name(db: sqlite3.Connection, server: int, user: int) -> None:
    """Their name goes from their acts as an admin, and their id from what admins did to them.

    What moderators did to them waits for `forget_target`.
    """
    who = {"server": server, "user": user, "nobody": NOBODY}
    db.execute("UPDATE changes SET name = '' WHERE server = :server AND admin = :user", who)
    db.execute(f"{_UNNAME} AND admin != :user AND NOT {OF_MODERATORS}", who)


def is_target(db: sqlite3.Connection, server: int, user: int, until: int) -> bool:
    """Whether a moderator's act from `until` or before names them."""
    query = f"SELECT 1 FROM changes WHERE server = ? AND player = ? AND at <= ? AND {OF_MODERATORS}"
    return db.execute(query, (server, user, until)).fetchone() is not None


def forget_target(db: sqlite3.Connection, server: int, user: int, until: int) -> None:
    """Takes their id, and the reason, off what moderators did to them at `until` or before."""
    who = {"server": server, "user": user, "nobody": NOBODY, "until": until}
    db.execute(
        f"{_UNNAME} AND {OF_MODERATORS} AND at <= :until"
        # While a ban lasts, moderators must be able to see who gave it and why.
        " AND NOT (what = 'ban' AND at IN"
        " (SELECT at FROM bans WHERE server = :server AND user = :user))",
        who,
    )
    # A ban's end is forgotten with the ban, however much later it came.
    db.execute(
        f"{_UNNAME} AND what IN ('unban', 'ban_end') AND NOT EXISTS (SELECT 1 FROM changes AS ban"
        " WHERE server = :server AND player = :user AND what = 'ban' AND ban.id < changes.id)",
        who,
    )


def forget_admin(db: sqlite3.Connection, server: int, user: int, until: int, limit: int) -> int:
    """Takes an admin's id off up to `limit` of their acts from `until` or before."""
    who = {"server": server, "user": user, "nobody": NOBODY, "until": until, "limit": limit}
    # Only the oldest are looked at: one import can be 100,000 acts, none of them old enough.
    oldest = "WHERE server = :server AND admin = :user ORDER BY id LIMIT :limit"
    batch = f"SELECT id FROM (SELECT id, at FROM {{}} {oldest}) WHERE at <= :until"
    gone = db.execute(
        "UPDATE changes SET admin = :nobody, name = :forgotten,"
        " reason = iif(player = :user, NULL, reason), player = iif(player = :user, :nobody, player)"
        f" WHERE id IN ({batch.format('changes')})",
        who | {"forgotten": FORGOTTEN},
    ).rowcount
    query = f"UPDATE ledger SET admin = :nobody WHERE id IN ({batch.format('ledger')})"
    return gone + db.execute(query, who).rowcount


def first_act(db: sqlite3.Connection, server: int, user: int) -> int | None:
    """When the oldest act that still bears this admin's id was done."""
    theirs = "WHERE server = :server AND admin = :user ORDER BY id LIMIT 1"
    first: int | None = db.execute(
        f"SELECT min(at) FROM (SELECT (SELECT at FROM changes {theirs}) AS at"
        f" UNION SELECT (SELECT at FROM ledger {theirs}))",
        {"server": server, "user": user},
    ).fetchone()[0]
    return first


def dms_holding(db: sqlite3.Connection, user: int) -> list[int]:
    """The DMs that hold anything about a user.

    They need no account there: `/verify` sets a table aside, and a drill keeps misses and badges.
    """
    query = (
        "SELECT server FROM tables INDEXED BY tables_in_dms WHERE owner = ?1 AND server < 0 UNION"
        " SELECT server FROM learners INDEXED BY learners_in_dms WHERE user = ?1 AND server < 0"
        " UNION SELECT server FROM badges WHERE user = ?1 AND server < 0"
    )
    return sorted({*dms_of(db, user), *(casino for (casino,) in db.execute(query, (user,)))})
