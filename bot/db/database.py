"""Transactions. Jobs run one at a time and commit in groups. Only a thread waits for a sync."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import aiosqlite

from bot.db import files, schema
from bot.db.errors import StoreError, StoreUnavailable, is_host_fault

log = logging.getLogger(__name__)

T = TypeVar("T")
Job: TypeAlias = Callable[[sqlite3.Connection], T]

LARGEST_GROUP = 128
LONGEST_QUEUE = 20_000
# Pages in the log that start a checkpoint, which every job waits for. Moves write the same few
# pages again and again. A slice's are scattered, and a thousand of them take 40 ms.
CHECKPOINT_PAGES, SLICE_CHECKPOINT_PAGES = 1000, 250


class ShortJob(partial[T]):
    """Marks a job that touches only a few rows, and so may run on the event loop."""


class _Thread(aiosqlite.Connection):
    """Runs a whole job in one trip to aiosqlite's thread, so no other task can get in between."""

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        # The event loop must never wait for the lock, so it turns the busy timeout off. This holds
        # the timeout until the thread's next job. A commit has the lock already, and needs none.
        self._patience: int | None = None

    async def run(self, job: Job[T]) -> T:
        if self._patience is not None:
            self._conn.execute(f"PRAGMA busy_timeout = {self._patience}").close()
            self._patience = None
        return cast(T, await self._execute(job, self._conn))  # type: ignore[no-untyped-call]

    async def transact(self, job: Job[T], *, quick: bool) -> T:
        """Runs it in a transaction; if `quick`, on the event loop.

        A thread hands the interpreter back and forth at every statement, which is a cost that a
        move can feel. The sync and any wait for the lock can be slow, so they stay on the thread.
        """
        if not quick:
            return await self.run(lambda db: in_transaction(db, job))
        db = self._conn
        try:
            if not self._begin_at_once():
                await self.run(lambda db: db.execute("BEGIN IMMEDIATE").close())
            result = job(db)
            await self.commit()
        except Exception:
            await self.run(lambda db: db.rollback())
            raise
        return result

    def _begin_at_once(self) -> bool:
        """False if that would mean a wait, as when another program is writing."""
        db = self._conn
        if self._patience is None:
            (self._patience,) = db.execute("PRAGMA busy_timeout").fetchone()
            db.execute("PRAGMA busy_timeout = 0").close()
        with suppress(sqlite3.OperationalError):
            db.execute("BEGIN IMMEDIATE").close()
        return db.in_transaction


class _Waiting(NamedTuple):
    job: Job[Any]
    quick: bool
    future: asyncio.Future[Any]


class _Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = _Thread(lambda: files.connect(path, write=True))
        self._reader = _Thread(lambda: files.connect(path, write=False))
        self._resources = AsyncExitStack()
        self._waiting: list[_Waiting] = []
        self._first: list[Job[Any]] = []
        self._committer: asyncio.Task[None] | None = None
        self._long_read = asyncio.Lock()
        # Held by whoever is writing a slice of bulk work.
        self.slicing = asyncio.Lock()
        self._checkpoint_pages = CHECKPOINT_PAGES
        self._open = False
        # Why the last commit failed, until one succeeds.
        self.fault: str | None = None
        # Called as each group of jobs leaves the queue.
        self.on_group: Callable[[], None] = lambda: None

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def open(self) -> None:
        async with AsyncExitStack() as resources:
            try:
                resources.enter_context(closing(files.lock(self.path)))
                files.create_private(self.path)
                # The reader looks first: it cannot alter a file that turns out to be unusable.
                with files.snapshot(self.path) as db:
                    version = schema.inspect(db, self.path, thorough=True)
                await resources.enter_async_context(self._writer)
                await self._writer.run(lambda db: self._prepare(db, version))
                await resources.enter_async_context(self._reader)
            except (OSError, sqlite3.Error) as error:
                raise StoreError(
                    f"Cannot open the database at {self.path}: {error}. "
                    "Check DATABASE_PATH, its folder's permissions and the free space."
                ) from error
            self._resources = resources.pop_all()
        self._open = True

    async def close(self) -> None:
        """Finishes the jobs already handed in."""
        self._open = False
        if self._committer:
            await asyncio.wait([self._committer])
        await self._resources.aclose()

    def check_open(self) -> None:
        if not self._open:
            raise StoreUnavailable("the bot is stopping")

    async def write(self, job: Job[T]) -> T:
        """Returns once the job is on disk. If it raises, it has changed nothing."""
        self.check_open()
        if len(self._waiting) >= LONGEST_QUEUE:
            raise StoreUnavailable("the database is busy")
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(_in_context(job), isinstance(job, ShortJob), future))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await future

    def write_first(self, job: Job[None]) -> None:
        """Ahead of the next job, and in its commit, however many commits fail before that."""
        self._first.append(job)

    async def read(self, job: Job[T]) -> T:
        """Sees one committed instant, on a connection of its own so that it delays no move."""
        self.check_open()

        def in_snapshot(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            try:
                return job(db)
            finally:
                db.rollback()

        try:
            return await self._reader.run(_in_context(in_snapshot))
        except sqlite3.Error as error:
            if is_host_fault(error):
                raise StoreUnavailable(str(error)) from error
            raise

    async def read_at_length(self, job: Job[T]) -> T:
        """For a job that would hold up the shared reader. One at a time; a stop ends it."""

        def in_snapshot() -> T:
            with files.snapshot(self.path) as db:
                db.set_progress_handler(lambda: not self._open, 10_000)
                try:
                    return job(db)
                finally:
                    self.check_open()

        async with self._long_read:
            return await asyncio.to_thread(in_snapshot)

    def _prepare(self, db: sqlite3.Connection, version: int) -> None:
        files.make_durable(db)
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute("PRAGMA journal_size_limit = 16777216")
        schema.migrate(db, self.path, version)

    async def _commit_waiting(self) -> None:
        """A group is whatever came during the last commit, so it grows only as the bot is busy."""
        while self._waiting:
            group, self._waiting = self._waiting[:LARGEST_GROUP], self._waiting[LARGEST_GROUP:]
            self.on_group()
            outcomes = await self._commit(group)
            for (_, _, future), outcome in zip(group, outcomes, strict=True):
                if future.cancelled():
                    continue
                if outcome.error is None:
                    future.set_result(outcome.value)
                else:
                    future.set_exception(outcome.error)

    async def _commit(self, group: list[_Waiting]) -> list[_Outcome]:
        first = self._first.copy()
        jobs = first + [each.job for each in group]
        quick = not first and all(each.quick for each in group)
        pages = SLICE_CHECKPOINT_PAGES if self.slicing.locked() else CHECKPOINT_PAGES

        def run_all(db: sqlite3.Connection) -> list[_Outcome]:
            if pages != self._checkpoint_pages:
                db.execute(f"PRAGMA wal_autocheckpoint = {pages}").close()
                self._checkpoint_pages = pages
            return [_run_job(db, job) for job in jobs]

        try:
            outcomes = await self._writer.transact(run_all, quick=quick)
        except sqlite3.Error as error:
            if self.fault != str(error):
                log.error("Moves are refused until the database can be written: %s", error)
            self.fault = str(error)
            return [_Outcome(error=StoreUnavailable(self.fault)) for _ in group]
        if self.fault:
            log.info("The database can be written again.")
            self.fault = None
        del self._first[: len(first)]
        for outcome in outcomes[: len(first)]:
            if outcome.error:
                log.error("A job that nobody waits for has failed", exc_info=outcome.error)
        return outcomes[len(first) :]


def _in_context(job: Job[T]) -> Job[T]:
    """As with `asyncio.to_thread`, a job sees its caller's context, and so their language."""
    run: Callable[..., T] = copy_context().run
    return partial(run, job)


def in_transaction(db: sqlite3.Connection, job: Job[T]) -> T:
    try:
        db.execute("BEGIN IMMEDIATE")
        result = job(db)
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.rollback()
    return result


def _run_job(db: sqlite3.Connection, job: Job[Any]) -> _Outcome:
    """A savepoint keeps one table's refusal or bug from the others in its group."""
    db.execute("SAVEPOINT job")
    try:
        outcome = _Outcome(job(db))
    except Exception as error:
        if is_host_fault(error):
            raise
        db.execute("ROLLBACK TO job")
        outcome = _Outcome(error=error)
    db.execute("RELEASE job")
    return outcome
