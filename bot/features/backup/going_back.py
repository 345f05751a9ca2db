"""What survives going back in time: the one rule of both `restore` and `import`.

Chips, scores and settings go back to the older copy. Two things never do:

- A secret. Any seed or position in the copy may have been shown since, so shoes are replaced
  and games under way are ended.
- A promise. Breaks, bans, strikes, deletions, private play, numbers that have been given out and
  what was used up today come from the data that is replaced (`promises.py` reads them,
  and `keeping_promises.py` and `deleted.py` apply them).
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import big_jobs, events
from bot.core.servers import SERVERS
from bot.core.transaction import Transaction
from bot.features.all import FEATURES
from bot.features.backup import deleted, keeping_promises
from bot.features.backup.promises import Promises
from bot.features.table import closing
from bot.features.table import store as table_store
from bot.features.table.loaded import tables
from bot.features.tournament import ending, exits


class Outcome(NamedTuple):
    # Staked chips handed back.
    returned: int = 0
    called_off: int = 0
    deleted: int = 0


def bring_forward(
    db: Connection, server: int, kept: Promises, now: float, new_seed: Callable[[], bytes]
) -> Outcome:
    """Makes an older copy of a server fit to deal from. Call it inside a transaction."""

    @contextmanager
    def job() -> Iterator[Transaction]:
        tx = Transaction(db, server, now, new_seed, FEATURES)
        yield tx
        tx.save()

    # The numbers come first, because new shoes take some.
    with job() as tx:
        keeping_promises.keep_numbers(tx, kept)
        tx.server.spares = []
        called_off = ending.call_off_tournaments(tx)
        keeping_promises.keep_private_play(tx, kept)
    returned = 0
    for number in table_store.after(db, server, 0, -1):
        with job() as tx:
            returned += closing.clear_table(tx, tables(tx).get(number))
    # A job may close tables, so it is finished only once they have no hand left to draw for.
    with job() as tx:
        big_jobs.finish(tx)
    with job() as tx:
        # The job may have been the erasure of a server that has since come back.
        keeping_promises.keep_numbers(tx, kept)
        keeping_promises.keep_breaks_and_bans(tx, kept)
        events.WENT_BACK.tell(tx)
        keeping_promises.keep_strikes(tx, kept)
    with job() as tx:
        gone = deleted.delete_again(tx, kept)
    with job() as tx:
        keeping_promises.keep_log(tx, kept)
        keeping_promises.open_private_accounts(tx, kept)
        keeping_promises.keep_marks(tx, kept)
        keeping_promises.keep_reminders_off(tx, kept)
        keeping_promises.keep_roles(tx, kept)
        # An entrant's next `/bet` may be meant for a tournament that the copy does not have.
        exits.note_again(tx, kept.entrants)
        if SERVERS.get(db, server):
            tx.seal_spare_seed()
    return Outcome(returned, called_off, gone)
