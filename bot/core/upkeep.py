"""The regular jobs: backups, pruning, and servers that have gone."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial

from bot.core import events, openers, servers, storage
from bot.core.big_jobs import ROWS_A_SLICE, BigJob, Progress
from bot.core.casino import Casino
from bot.core.durations import DAY, HOUR
from bot.core.jobs import INSTALLATION, BackgroundJob, DatabaseJob, ScheduledJob
from bot.core.places import is_dm
from bot.core.refusal import Paused
from bot.core.scheduler import Handler
from bot.core.servers import Server
from bot.core.storage import Ended, Erased, Expired, Notes, Old, Pruner
from bot.core.transaction import Transaction
from bot.db import files
from bot.db.errors import StoreError, StoreUnavailable

log = logging.getLogger(__name__)

GRACE_DAYS = 30
# A server with no bot user is never in the gateway's list, and nothing tells of its leaving.
UNUSED_DAYS = 365

BACK_UP, TIDY = BackgroundJob("back up"), BackgroundJob("tidy")


def begin_removal(tx: Transaction) -> None:
    tx.server.removed_at = tx.server.removed_at or tx.now
    events.BOT_REMOVED.tell(tx)


def mark_present(tx: Transaction) -> None:
    """Notes that the bot user is in the server, so a later absence means that it was removed."""
    tx.server.removed_at, tx.server.seen_at, tx.server.opening_tag = None, 0, 0
    tx.seal_spare_seed()


def mark_used(tx: Transaction) -> None:
    """Notes the use of a place without the bot user, which the gateway never lists."""
    tx.server.removed_at, tx.server.seen_at = None, tx.now
    tx.seal_spare_seed()


def mark_visited(tx: Transaction, user: int) -> None:
    """As `mark_used`, where no admin has installed the app. It refuses a user's excess casinos."""
    openers.claim(tx, user)
    mark_used(tx)


REMOVED = DatabaseJob("removed", lambda tx, _job: begin_removal(tx))
JOINED = DatabaseJob("joined", lambda tx, _job: mark_present(tx))


def prune(tx: Transaction, before: int, notes: dict[Pruner, Notes] | None = None) -> int:
    """One batch. Returns how much went, so 0 means that nothing old is left.

    `notes` keeps what each pruner wants to know in its next batch.
    """
    notes = {} if notes is None else notes
    batches = (old.prune(tx, before, notes.setdefault(old, {})) for old in tx.features.pruners(Old))
    return next(filter(None, batches), 0)


def prune_expired(tx: Transaction, notes: dict[Pruner, Notes] | None = None) -> int:
    """As `prune`, for what nothing shows any more, however long rounds are kept."""
    notes = {} if notes is None else notes
    batches = (one.prune(tx, notes.setdefault(one, {})) for one in tx.features.pruners(Expired))
    return next(filter(None, batches), 0)


async def prune_all(casino: Casino, server: int, before: int) -> None:
    await casino.write_slices(server, partial(prune, before=before, notes={}))


async def prune_all_expired(casino: Casino, server: int) -> None:
    await casino.write_slices(server, partial(prune_expired, notes={}))


class Upkeep:
    def __init__(
        self,
        casino: Casino,
        keep_backups: int,
        keep_days: int,
        ours: Callable[[int], bool],
    ) -> None:
        """`ours` says whether a server is on one of this process's shards."""
        self._casino = casino
        self._keep_backups = keep_backups
        self._keep_days = keep_days
        self._ours = ours
        self._pruned_on: int | None = None

    async def start(
        self, present: Callable[[], Collection[int] | None], tidied: Callable[[], None]
    ) -> None:
        """Hands each to the scheduler, to run now and then hourly. `present` gives the servers
        that the bot is in, or None during an outage, when that list is not to be trusted.
        `tidied` is called after each hour's tidying."""

        async def tidy() -> None:
            if (known := present()) is not None:
                await self.reconcile(known)
                await self.remove_old_data()
                tidied()

        scheduler = self._casino.scheduler
        for place, (kind, work) in enumerate({BACK_UP: self.back_up, TIDY: tidy}.items()):
            scheduler.on(kind, self._hourly(work))
            await scheduler.add(kind.row(INSTALLATION, place))
        scheduler.start()

    async def reconcile(self, present: Collection[int]) -> None:
        """A removal while the bot was down sends no event. Unavailable servers are present."""
        casino = self._casino
        known = await self._servers()
        # One that added the bot while it was down has no row yet, and so no sealed seeds.
        added = set(filter(self._ours, present)) - {server.id for server in known}
        for server in (*map(Server, sorted(added)), *known):
            with _alone(server.id):
                if server.id in present:
                    if server.removed_at or server.seen_at or server.lacks_spares:
                        await casino.write(server.id, mark_present)
                elif not (server.removed_at or server.seen_at):
                    await casino.write(server.id, mark_used if is_dm(server.id) else begin_removal)

    async def back_up(self) -> None:
        today = datetime.fromtimestamp(self._casino.clock(), UTC).date()
        database = self._casino.database
        try:
            await asyncio.to_thread(
                files.back_up_daily, database.path, today, self._keep_backups, database.check_open
            )
        except (OSError, sqlite3.Error, StoreError) as error:
            log.error("The daily backup failed, and is tried again in an hour: %s", error)
        try:
            await asyncio.to_thread(files.tidy_backups, database.path, self._casino.clock())
        except OSError as error:
            log.error("Old copies could not be removed from the backups folder: %s", error)

    async def remove_old_data(self) -> None:
        now = int(self._casino.clock())
        if self._pruned_on == now // DAY:
            return
        for server in await self._servers():
            with _alone(server.id):
                await self._prune(server, now)
        # Higher features go first: a remnant's key goes only once privacy has stopped using it.
        for ended in reversed(self._casino.features.pruners(Ended)):
            await self._casino.database.write(partial(_remove_ended, ended, now))
        self._pruned_on = now // DAY

    def _hourly(self, work: Callable[[], Awaitable[None]]) -> Handler:
        async def run(_job: ScheduledJob) -> float:
            await work()
            return (self._casino.clock() // HOUR + 1) * HOUR

        return run

    async def _prune(self, server: Server, now: int) -> None:
        if _is_abandoned(server, now) and await self._casino.write(server.id, _begin_forgetting):
            await self._casino.finish_job(server.id)
            log.info("Deleted the data of server %d, which no longer uses the bot.", server.id)
            return
        before = now - self._keep_days * DAY if self._keep_days else 0
        if openers.is_bounded(server):
            bound = await self._casino.database.read(lambda db: openers.kept_from(db, server, now))
            before = max(before, bound)
        if before:
            await prune_all(self._casino, server.id, before)
        await prune_all_expired(self._casino, server.id)

    async def _servers(self) -> list[Server]:
        known = await self._casino.database.read(servers.everyone)
        return [server for server in known if self._ours(server.id)]


@contextmanager
def _alone(server: int) -> Iterator[None]:
    """One server's failure stops nobody else's upkeep."""
    try:
        yield
    except Paused:
        pass
    except StoreUnavailable:
        raise
    except Exception:
        log.exception("The upkeep of server %d failed", server)


def _is_abandoned(server: Server, now: int) -> bool:
    if server.removed_at:
        return now >= server.removed_at + GRACE_DAYS * DAY
    # Only a day's first use is noted, so the last may have been up to a day later.
    return bool(server.seen_at) and now >= server.seen_at + (UNUSED_DAYS + 1) * DAY


def _begin_forgetting(tx: Transaction) -> bool:
    if not _is_abandoned(tx.server, tx.now):
        return False
    FORGET.begin(tx, 0)
    return True


def _remove_ended(ended: Ended, now: int, db: sqlite3.Connection) -> None:
    ended.prune(db, now)


def _forget_some(tx: Transaction, _job: Progress) -> bool:
    tables = tx.features.erased(Erased.WITH_SERVER)
    if storage.delete_some(tx.db, tables, tx.server.id, None, ROWS_A_SLICE) == ROWS_A_SLICE:
        return False
    tx.erase_server()
    return True


FORGET = BigJob("forget", _forget_some)
