"""What admins do besides settings: close tables, read the logs, reset."""

from typing import NamedTuple

from bot.core import changes, storage
from bot.core.big_jobs import ROWS_A_SLICE, TABLES_A_SLICE, BigJob, Progress
from bot.core.changes import LOG_PAGE, Change
from bot.core.refusal import Refusal
from bot.core.request import Who
from bot.core.storage import Erased
from bot.core.transaction import Transaction
from bot.features.community import roles
from bot.features.table import closing, dealer, shoes
from bot.features.table import store as table_store
from bot.features.table.loaded import tables
from bot.features.tournament import ending

# A round takes about this many rows, with its results and its lines in the ledger.
ROWS_A_ROUND = 5


def begin_closing(
    tx: Transaction, admin: Who, channel: int | None, reason: str | None = None
) -> int:
    """Starts to close one channel's tables, or with None every table, and returns how many."""
    closed = closing.begin(tx, channel, admin)
    if not closed:
        raise Refusal("Nobody is at a table there, so there is nothing to close.")
    tx.log_change(admin, "close", after="" if channel is None else str(channel), reason=reason)
    return closed


def begin_reset(tx: Transaction, admin: Who) -> None:
    tx.server.season = 1
    tx.log_change(admin, "reset")
    ending.close(tx, None)
    roles.review(tx)
    # Counting every row would itself hold up other servers.
    rows = ROWS_A_ROUND * (tx.server.last_round - tx.server.pruned_to)
    RESET.begin(tx, rows, after=0)


def _reset(tx: Transaction, job: Progress) -> bool:
    server = tx.server.id
    numbers = table_store.after(tx.db, server, job.details["after"], TABLES_A_SLICE)
    for table in map(tables(tx).get, numbers):
        in_use = dealer.close(tx, table.id)
        shoes.retire(tx, table)
        table.last = table.last_retired = None
        if not in_use:
            tables(tx).amend(table, notices=[])
        job.details["after"] = table.id
    if len(numbers) == TABLES_A_SLICE:
        return False
    tx.save_players()
    # Everyone starts afresh, those who deleted their data too.
    gone = storage.delete_some(
        tx.db, (*tx.features.erased(Erased.BY_RESET), "remnants"), server, None, ROWS_A_SLICE
    )
    job.done += gone
    if gone == ROWS_A_SLICE:
        return False
    tables(tx).redraw_all()
    return True


RESET = BigJob("reset", _reset)


def changes_page(tx: Transaction, page: int) -> list[Change]:
    """A page of the log, with one extra line if another page follows."""
    return changes.changes(tx.db, tx.server.id, LOG_PAGE + 1, (page - 1) * LOG_PAGE)


class Holdings(NamedTuple):
    """What a reset would delete."""

    players: int
    league_entries: int
    rounds: int


def holdings(tx: Transaction) -> Holdings:
    counts = tx.db.execute(
        "SELECT (SELECT count(*) FROM players WHERE server = :server),"
        " (SELECT count(*) FROM league WHERE server = :server AND period = 'all'),"
        " (SELECT count(*) FROM rounds WHERE server = :server)",
        {"server": tx.server.id},
    )
    return Holdings(*counts.fetchone())
