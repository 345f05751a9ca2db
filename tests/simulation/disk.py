"""The real database and file, with jobs run inline, and failures at any statement."""

import asyncio
import sqlite3
from collections import deque
from contextlib import contextmanager

from bot.core.refusal import Refusal
from bot.db import files
from bot.db.database import Database, in_transaction
from tests.simulation import snapshot
from tests.simulation.acts import Cause
from tests.simulation.loop import resolve
from tests.simulation.weather import delay

# A move that ends a round runs about this many.
STATEMENTS = 24


class Killed(BaseException):
    """Not an Exception, so that the bot cannot handle it."""


def _disk_full():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return error


class _Doomed:
    """A connection that raises instead of running its nth statement."""

    def __init__(self, db, statements, error):
        self._db, self._left, self._error = db, statements, error

    def execute(self, sql, *values):
        self._left -= 1
        if self._left == 0:
            raise self._error
        return self._db.execute(sql, *values)

    def __getattr__(self, name):
        return getattr(self._db, name)


class _Connection:
    """Stands in for one of the database's threads."""

    def __init__(self, path, write, run):
        self._path, self._write = path, write
        self.run = run
        self.db = None

    async def transact(self, job, *, quick):
        return await self.run(lambda db: in_transaction(db, job))

    async def __aenter__(self):
        self.db = files.connect(self._path, write=self._write)

    async def __aexit__(self, *_):
        self.db.close()


class Disk(Database):
    def __init__(self, world, process):
        super().__init__(world.path)
        self._world, self._process = world, process
        self._writer = _Connection(world.path, True, self._queue_commit)
        self._reader = _Connection(world.path, False, self._queue_read)
        # The job and server of what each task is writing.
        self._labels = {}
        self.writes_open = 0
        self._uncommitted = []
        self._reads = deque()
        # The name and key of the scheduled job that is running, if one is.
        self.scheduled = None
        self._watch, self._group_at = None, 0

    async def open(self):
        await super().open()
        # Only the process dies here, never the machine.
        self._writer.db.execute("PRAGMA synchronous = OFF")
        self._watch = snapshot.Watch(self._writer.db)
        self._resources.callback(self._finish_reads)

    def _finish_reads(self):
        """A real thread works through its queue before it closes."""
        for _ in range(len(self._reads)):
            self._read_next()

    @contextmanager
    def labelled(self, name, server):
        """The outermost label of a server's job stands."""
        task = asyncio.current_task()
        outer = self._labels.get(task)
        self._labels[task] = outer if outer and server else (name, server)
        try:
            yield
        finally:
            del self._labels[task]
            if outer:
                self._labels[task] = outer

    async def write(self, job):
        task, asked_at = asyncio.current_task(), self._world.loop.now
        name, server = self._labels.get(task) or ("housekeeping", None)
        act = self._process.serving.get(task)

        def witnessed(db):
            # Jobs commit in groups, so what each one did can be seen only from inside.
            cause = Cause(name, act, asked_at, self._group_at)
            self._watch.take()
            self.scheduled = None
            try:
                result = job(db)
            except Refusal as refusal:
                if str(refusal).startswith("This table is full"):
                    self._uncommitted.append((self._world.found_full, cause, server))
                raise
            changes = self._watch.take()
            if self.scheduled:
                cause = cause._replace(job=self.scheduled[0], key=self.scheduled[1])
            if server:
                changes.setdefault(server, {})
            self._uncommitted.append((self._world.committed, cause, changes))
            return result

        self.writes_open += 1
        try:
            return await super().write(witnessed)
        finally:
            self.writes_open -= 1

    async def _queue_read(self, job):
        future = self._world.loop.create_future()
        self._reads.append((job, future))
        self._world.loop.outside(delay(self._world.rng, 0.001), self._read_next)
        return await future

    def _read_next(self):
        if self._reads and self._process.alive:
            job, future = self._reads.popleft()
            try:
                resolve(future, job(self._reader.db))
            except Exception as error:
                resolve(future, error=error)

    async def _queue_commit(self, job):
        if not self._process.opened:
            return job(self._writer.db)
        self._group_at = self._world.loop.now
        future = self._world.loop.create_future()
        self._world.loop.outside(self._lag(), self._run_commit, job, future)
        return await future

    def _lag(self):
        return delay(self._world.rng, self._world.weather.disk_lag / 2)

    def _run_commit(self, job, future):
        if not self._process.alive:
            return
        world, db = self._world, self._writer.db
        rng, weather = world.rng, world.weather
        dies = rng.random() < weather.crashes
        if dies or rng.random() < weather.failed_commits:
            db = _Doomed(db, rng.randint(1, STATEMENTS), Killed() if dies else _disk_full())
        self._uncommitted = []
        try:
            outcomes = job(db)
        except Killed:
            world.crash("in a transaction")
            return
        except sqlite3.Error as error:
            world.counts["failed commits"] += 1
            world.check_disk("failed commit")
            world.loop.outside(self._lag(), resolve, future, None, error)
            return
        for tell, cause, what in self._uncommitted:
            tell(cause, what)
        if dies:
            world.crash("between a commit and its reply")
        else:
            lag = self._lag()
            for model in world.models.values():
                model.tournaments.heard_of_commit(world.loop.now + lag)
            world.loop.outside(lag, resolve, future, outcomes)
