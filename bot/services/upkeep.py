"""The hourly round of chores: backups, monthly seasons, pruning, and servers that have gone."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from datetime import UTC, datetime

from bot.services import dealer, league, shoes
from bot.services.casino import Casino
from bot.services.durations import DAY
from bot.services.league import SeasonEnd
from bot.services.refusals import Impossible
from bot.services.transaction import Transaction
from bot.store import erase, files, servers, tables
from bot.store.errors import StoreError
from bot.store.servers import Server

log = logging.getLogger(__name__)

GRACE_DAYS = 30
# Small enough that a move waits only a moment behind a batch.
PRUNE_BATCH = 100


def mark_removed(tx: Transaction) -> None:
    dealer.close_every_table(tx)
    tx.server.removed_at = tx.server.removed_at or tx.now


def mark_present(tx: Transaction) -> None:
    tx.server.removed_at = None


def prune(tx: Transaction, before: int) -> int:
    """One batch. Returns how much went, so 0 means that nothing old is left."""
    server = tx.server.id
    unused = tables.unused_since(tx.db, server, before, PRUNE_BATCH)
    for channel in unused:
        if table := tx.look_at(channel):
            shoes.retire(tx, table)
        tables.remove(tx.db, server, channel)
    pruned = erase.old_rounds(tx.db, server, before, PRUNE_BATCH)
    return len(unused) + (pruned or erase.old_shoes(tx.db, server, before, PRUNE_BATCH))


async def prune_all(casino: Casino, server: int, before: int) -> None:
    """Also run ahead of a reset or a deletion, whose one transaction is then short."""
    while await casino.write(server, prune, before):
        pass


class Upkeep:
    def __init__(
        self, casino: Casino, keep_backups: int, keep_days: int, ours: Callable[[int], bool]
    ) -> None:
        """`ours` says whether a server is on one of this process's shards."""
        self._casino = casino
        self._keep_backups = keep_backups
        self._keep_days = keep_days
        self._ours = ours
        self._pruned_on: int | None = None

    async def reconcile(self, present: Collection[int]) -> None:
        """A removal while the bot was down sends no event. Unavailable servers are present."""
        for server in await self._servers():
            if server.id in present and server.removed_at:
                await self._casino.write(server.id, mark_present)
            elif server.id not in present and not server.removed_at:
                await self._casino.write(server.id, mark_removed)

    async def end_seasons(self) -> AsyncIterator[tuple[int, SeasonEnd]]:
        """One server at a time, so that each can be announced before the next is touched."""
        for server in await self._servers():
            if server.season_due and server.season_due <= self._casino.clock():
                # An admin may have got there first.
                with suppress(Impossible):
                    write = self._casino.write
                    yield server.id, await write(server.id, league.end_season, None, server.season)

    async def back_up(self) -> None:
        today = datetime.fromtimestamp(self._casino.clock(), UTC).date()
        database = self._casino.database
        try:
            await asyncio.to_thread(
                files.back_up_daily, database.path, today, self._keep_backups, database.check_open
            )
        except (OSError, sqlite3.Error, StoreError) as error:
            log.error("The daily backup failed, and is tried again in an hour: %s", error)

    async def remove_old_data(self) -> None:
        now = int(self._casino.clock())
        if self._pruned_on == now // DAY:
            return
        for server in await self._servers():
            if server.removed_at and server.removed_at + GRACE_DAYS * DAY <= now:
                await self._forget(server.id, now)
            elif self._keep_days:
                await prune_all(self._casino, server.id, now - self._keep_days * DAY)
        await self._casino.database.write(lambda db: erase.ended_breaks(db, now))
        self._pruned_on = now // DAY

    async def _forget(self, server: int, now: int) -> None:
        await prune_all(self._casino, server, now)
        await self._casino.database.write(lambda db: erase.server(db, server))
        log.info("Deleted the data of server %d, %d days after leaving it.", server, GRACE_DAYS)

    async def _servers(self) -> list[Server]:
        known = await self._casino.database.read(servers.everyone)
        return [server for server in known if self._ours(server.id)]
