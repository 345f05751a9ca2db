"""One welcome for each server, as the bot joins it.

Discord describes a server in the same way at a join, at a start and after an outage. So a server is
new only if it bears no mark, and Discord says that the bot joined a short while ago. The second
test holds even for a database that has lost its marks.
"""

from sqlite3 import Connection

from bot.core.durations import HOUR
from bot.core.jobs import OutboxJob
from bot.core.transaction import Transaction

# Long enough to invite the bot first and start it afterwards. A later welcome would be a surprise.
LATEST = HOUR

POST = OutboxJob("welcome")


def marked(db: Connection) -> set[int]:
    return {server for (server,) in db.execute("SELECT server FROM welcomed")}


def is_marked(db: Connection, server: int) -> bool:
    return db.execute("SELECT 1 FROM welcomed WHERE server = ?", (server,)).fetchone() is not None


def mark(db: Connection, server: int) -> bool:
    """Notes that the server has had the bot. False if that was known."""
    return bool(db.execute("INSERT OR IGNORE INTO welcomed VALUES (?)", (server,)).rowcount)


def meet(tx: Transaction, joined_at: float, channel: int | None) -> None:
    """With no `channel` to post in, the server's one chance of a welcome is gone."""
    # Discord may not call this a join, and the first hand's shoe must be sealed before its bet.
    tx.seal_spare_seed()
    if mark(tx.db, tx.server.id) and channel and is_in_time(joined_at, tx.clock):
        # Dated from the join, so that a database from before it would make the very same post.
        POST.schedule(tx, joined_at, channel=channel)


def is_in_time(joined_at: float, now: float) -> bool:
    return now - joined_at <= LATEST
