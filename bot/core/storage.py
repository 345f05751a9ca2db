"""What a feature declares about each of its database tables, and the erasing that follows.

`reshard` needs no declaration: it moves every table that has a `server` column.
`tests/db/test_declarations.py` fails for a table of the schema that is not fully declared.
"""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from bot.core.export.section import Section
    from bot.core.transaction import Transaction

# Small enough that a move waits only a moment behind a batch.
PRUNE_BATCH = 100


class Erased(IntEnum):
    """When a table's rows go. Each of these also takes the rows of those above it."""

    # `/privacy delete` takes the rows whose `user` is that player.
    WITH_PLAYER = auto()
    BY_RESET = auto()
    # An import replaces them.
    WITH_SERVER = auto()
    # They outlast an import, and go once the server has stopped using the bot.
    WHEN_ABANDONED = auto()
    # They run out by themselves, belong to no server, or are deleted by name in `erase_server`.
    NEVER = auto()


class Exempt(NamedTuple):
    """In place of a step that a table does not need."""

    because: str


Notes: TypeAlias = dict[str, Any]
"""What a pruner keeps from one batch to the next, so that it need not walk the same rows again."""


class Old(NamedTuple):
    """Prunes a batch from before a time, which follows from the host's `KEEP_ROUNDS_DAYS`.

    It returns how many rows went.
    """

    prune: "Callable[[Transaction, int, Notes], int]"


class Expired(NamedTuple):
    """Prunes a batch of what nothing shows any more, and returns how many rows went."""

    prune: "Callable[[Transaction, Notes], int]"


class Ended(NamedTuple):
    """Deletes what has run out by the given time, in every server at once."""

    prune: Callable[[sqlite3.Connection, int], None]


Pruner: TypeAlias = Old | Expired | Ended


@dataclass(frozen=True)
class StoredTable:
    name: str
    erased: Erased
    # The section that carries its rows in an export.
    exported: "Section | Exempt"
    pruned: Sequence[Pruner] | Exempt
    # For a table that names users in rows that outlast them. It takes one user's id off a batch of
    # those rows, and says whether that was the last batch.
    forget: "Callable[[Transaction, int], bool] | Exempt | None" = None


ONE_ROW_A_PLAYER = Exempt("It has one row a player, which lasts as long as their account.")


def count(db: sqlite3.Connection, tables: Iterable[str], server: int, user: int | None) -> int:
    """Here and below, a `user` of None means everyone."""
    whose = {"server": server, "user": user}
    queries = (f"SELECT count(*) FROM {table} WHERE {_whose(user)}" for table in tables)
    return sum(db.execute(query, whose).fetchone()[0] for query in queries)


def delete_some(
    db: sqlite3.Connection, tables: Iterable[str], server: int, user: int | None, limit: int
) -> int:
    """Deletes up to `limit` rows, and returns how many. Fewer means that none is left."""
    gone = 0
    for table in tables:
        query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
        key = ", ".join(name for (name,) in db.execute(query, (table,))) or "rowid"
        gone += db.execute(
            f"DELETE FROM {table} WHERE ({key}) IN"
            f" (SELECT {key} FROM {table} WHERE {_whose(user)} LIMIT :limit)",
            {"server": server, "user": user, "limit": limit - gone},
        ).rowcount
        if gone == limit:
            break
    return gone


def _whose(user: int | None) -> str:
    return "server = :server" if user is None else "server = :server AND user = :user"


def erase_server(db: sqlite3.Connection, tables: Iterable[str], server: int) -> None:
    """Deletes a server's rows of these tables at once, with its own row and its scheduled jobs."""
    for table in (*tables, "chores"):
        db.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
    db.execute("DELETE FROM servers WHERE id = ?", (server,))
