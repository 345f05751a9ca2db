"""The kinds of place that have a casino, and what can be done in each.

A casino's id is its server's. A DM's casino has its channel's id, negated. So it can never be
taken for a server's, and its id alone says which shard it lives with.
"""

from enum import Enum
from sqlite3 import Connection
from typing import NamedTuple


class _Abilities(NamedTuple):
    # The bot can call its channels and look up its members. Elsewhere it has only the tokens of
    # interactions, and Discord counts each refused call towards a ban of the host's address.
    has_bot_user: bool
    # Its rules are for admins to set. Elsewhere they are for whoever plays there.
    has_admins: bool


class Place(_Abilities, Enum):
    SERVER = True, True
    # The server installed only the commands, or a member installed the app on their account.
    SERVER_WITHOUT_BOT = False, True
    # A DM with the bot, or one between people of whom someone has installed the app.
    DM = False, False

    @classmethod
    def of(cls, casino: int, *, joined: bool = True) -> "Place":
        """`joined` is whether the gateway lists it among the bot's servers."""
        if is_dm(casino):
            return cls.DM
        return cls.SERVER if joined else cls.SERVER_WITHOUT_BOT


def casino_of(server: int | None, channel: int | None) -> int:
    return server or -(channel or 0)


def is_dm(casino: int) -> bool:
    return casino < 0


def dms_of(db: Connection, user: int) -> list[int]:
    """The DMs where they have an account. All of them are in one database."""
    query = "SELECT server FROM players INDEXED BY players_in_dms WHERE user = ? AND server < 0"
    return [casino for (casino,) in db.execute(query, (user,))]


def discord_id(casino: int) -> int:
    """The id of a casino's server or DM channel, which is what a host sees and types."""
    return abs(casino)


def shard_of(casino: int, shards: int) -> int:
    """Discord sends whatever belongs to no server to shard 0."""
    return (max(casino, 0) >> 22) % shards


def sql_on_shard(column: str, shard: int, shards: int) -> str:
    """`shard_of`, as a condition."""
    return f"(max({column}, 0) >> 22) % {shards:d} = {shard:d}"
