"""A bound on what one user can make the host store where no admin has installed the app.

Anyone can make more such places. So each casino there counts against whoever started it for as
long as it is stored, and keeps only so much history, whatever the host keeps for servers.
"""

import zlib
from sqlite3 import Connection

from bot.core.durations import DAY
from bot.core.places import is_dm
from bot.core.refusal import Refusal
from bot.core.servers import SERVERS, Server
from bot.core.transaction import Transaction

MOST_CASINOS = 50
MOST_ROUNDS = 5000
MOST_DAYS = 365
TAGS = 2**20


def tag_of(user: int) -> int:
    """Hundreds of Discord's users share each tag, so it names nobody and may outlast a deletion."""
    return zlib.crc32(b"%d" % user) % TAGS + 1


def claim(tx: Transaction, user: int) -> None:
    """Counts the casino against this user if it is new. Refuses if they have started too many."""
    if SERVERS.get(tx.db, tx.server.id):
        return
    query = "SELECT count(*) FROM servers WHERE opening_tag = ? AND opening_tag > 0"
    if tx.db.execute(query, (tag_of(user),)).fetchone()[0] >= MOST_CASINOS:
        raise Refusal(
            "You have started games in too many places. "
            "Play in one of those, or ask a friend to start one here."
        )
    tx.server.opening_tag = tag_of(user)


def is_bounded(server: Server) -> bool:
    """Whether its history is capped. A DM always is, even an imported one, which has no tag."""
    return bool(server.opening_tag) or is_dm(server.id)


def kept_from(db: Connection, server: Server, now: int) -> int:
    """A bounded casino's history from before this time goes. The last day's always stays."""
    query = "SELECT at FROM rounds WHERE server = ? AND id <= ? ORDER BY id DESC LIMIT 1"
    over = db.execute(query, (server.id, server.last_round - MOST_ROUNDS)).fetchone()
    return max(now - MOST_DAYS * DAY, min(over[0] + 1, now - DAY) if over else 0)
