"""The game manager. It runs each job as one transaction, and keeps every table's timer.

Tables live in the database, not here. Jobs run one at a time, so nothing needs a lock, and a
restart has nothing to rebuild but the timers.
"""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from bot.game.shoe import SEED_BYTES
from bot.services import dealer
from bot.services.play import Request
from bot.services.transaction import Transaction
from bot.services.views import NO_ROUND, Decision, TableView
from bot.store import tables
from bot.store.database import Database
from bot.store.errors import StoreUnavailable
from bot.store.tables import Deadline
from bot.tasks import Tasks

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# After a restart thousands can fall due together, and players' moves must not queue behind them.
TIMEOUTS_AT_ONCE = 8


def random_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


class Cancellable(Protocol):
    def cancel(self) -> object: ...


def call_later(delay: float, ring: Callable[[], None]) -> Cancellable:
    return asyncio.get_running_loop().call_later(delay, ring)


class _Timer(NamedTuple):
    handle: Cancellable
    version: int
    decision: Decision | None


class Casino:
    def __init__(
        self,
        database: Database,
        clock: Callable[[], float],
        new_seed: Callable[[], bytes] = random_seed,
    ) -> None:
        self.database = database
        self.clock = clock
        self.call_later = call_later
        # Told of each change to a table that no player is waiting on an answer for.
        self.on_change: Callable[[TableView], None] = lambda view: None
        self.on_resume: Callable[[list[Deadline]], None] = lambda deadlines: None
        # While a server's players cannot reach us, their time does not run out.
        self.reachable: Callable[[int], bool] = lambda server: True
        self._new_seed = new_seed
        self._timers: dict[int, _Timer] = {}
        self._tasks = Tasks()
        self._timing_out = asyncio.Semaphore(TIMEOUTS_AT_ONCE)
        self._interrupted = False
        self._stopped = False

    @property
    def live_tables(self) -> int:
        return len(self._timers)

    async def decision_due(self, server: int, channel: int) -> Decision:
        """What a move typed now answers. Of two typed together, only one can then act."""
        timer = self._timers.get(channel)
        if timer and timer.decision:
            return timer.decision
        # A table not touched since the start is known only to the database.
        view = await self.view(server, channel)
        return (view.decision if view else None) or NO_ROUND

    async def read(
        self,
        server: int,
        job: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        now = self.clock()
        return await self.database.read(
            lambda db: job(Transaction(db, server, now, self._new_seed), *args, **kwargs)
        )

    async def write(
        self,
        server: int,
        job: Callable[Concatenate[Transaction, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        result, views = await self._commit(server, lambda tx: job(tx, *args, **kwargs))
        for view in views:
            self.on_change(view)
        return result

    async def at_table(
        self,
        server: int,
        job: Callable[Concatenate[Transaction, Request, P], None],
        request: Request,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> TableView:
        """For a job that changes the request's own table, which the caller then shows."""
        _, views = await self._commit(server, lambda tx: job(tx, request, *args, **kwargs))
        own, *others = sorted(views, key=lambda view: view.channel != request.channel)
        for view in others:
            self.on_change(view)
        return own

    async def view(self, server: int, channel: int) -> TableView | None:
        def look(tx: Transaction) -> TableView | None:
            table = tx.look_at(channel)
            return tx.view(table) if table else None

        return await self.read(server, look)

    async def remember_message(self, server: int, channel: int, message: int) -> None:
        await self.database.write(lambda db: tables.set_message(db, server, channel, message))

    async def resume(self, shard: int = 0, of: int = 1) -> list[Deadline]:
        """Starts timers afresh, so that nobody loses a turn to downtime."""
        now = self.clock()
        deadlines = await self.database.write(
            lambda db: tables.restart_deadlines(db, now, shard, of)
        )
        for deadline in deadlines:
            self._set_timer(deadline, deadline.wait, None)
        self.on_resume(deadlines)
        return deadlines

    async def stop(self) -> None:
        """Open rounds stay on disk for the next start."""
        self._stopped = True
        for timer in self._timers.values():
            timer.handle.cancel()
        self._timers.clear()
        await self._tasks.finish(within=1)

    async def _commit(
        self, server: int, job: Callable[[Transaction], T]
    ) -> tuple[T, list[TableView]]:
        now = self.clock()

        def transact(db: sqlite3.Connection) -> tuple[T, list[TableView]]:
            tx = Transaction(db, server, now, self._new_seed)
            return job(tx), tx.save()

        try:
            if self._interrupted:
                # Moves were being refused, so that time must not count against anyone.
                self._interrupted = False
                await self.resume()
            result, views = await self.database.write(transact)
        except StoreUnavailable:
            self._interrupted = True
            raise
        for view in views:
            deadline = Deadline(server, view.channel, view.version, view.wait)
            delay = None if view.deadline is None else view.deadline - self.clock()
            self._set_timer(deadline, delay, view.decision)
        return result, views

    def _set_timer(self, due: Deadline, delay: float | None, decision: Decision | None) -> None:
        if earlier := self._timers.pop(due.channel, None):
            earlier.handle.cancel()
        if delay is not None and not self._stopped:
            handle = self.call_later(delay, partial(self._ring, due))
            self._timers[due.channel] = _Timer(handle, due.version, decision)

    def _ring(self, due: Deadline) -> None:
        self._tasks.start(self._time_up(due))

    async def _time_up(self, due: Deadline) -> None:
        try:
            async with self._timing_out:
                if self.reachable(due.server):
                    await self.write(due.server, dealer.time_up, due.channel, due.version)
                    return
        except StoreUnavailable:
            pass  # The player could not have moved either.
        except Exception:
            log.exception("The timer of the table in channel %d failed", due.channel)
        timer = self._timers.get(due.channel)
        if timer and timer.version == due.version:
            self._set_timer(due, due.wait, timer.decision)
