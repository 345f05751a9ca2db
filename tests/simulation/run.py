"""Runs spells of play and trouble, each followed by a calm in which everything must come right."""

import asyncio
import logging
from collections import Counter
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from bot.db.errors import StoreUnavailable
from bot.features.backup.audit import audit
from bot.features.backup.verify import verify
from bot.features.backup.writer import of_server
from tests.simulation import stand_ins
from tests.simulation.broken import Broken
from tests.simulation.calm import Calm
from tests.simulation.model import DAY
from tests.simulation.weather import FAIR, forecast
from tests.simulation.world import START, World

SPELL_STEPS = (50, 500)
STEP_SECONDS = 0.15
AUDIT_EVERY_MOVES = 5_000
# Longer than two rounds in which every hand of every seat runs out of time.
EMPTYING_SECONDS = 3 * 3600
QUIET_SECONDS = 600


class Result(NamedTuple):
    counts: Counter
    # A digest of every commit and message, with its time.
    trace: str


def simulate(seed, moves, path, *, weather=None, often=(), strict=False, dm=False):
    """Plays until `moves` bets and moves have been accepted. Raises Broken at the first fault.

    Each spell has weather of its own, with the deeds in `often`, unless `weather` is given. A
    channel that never comes right after a fault is counted, or if `strict`, is a fault itself.
    With `dm`, a group DM plays beside the servers.
    """
    run = Run(World(seed, path, strict, dm), weather, often)
    try:
        with run.running():
            run.play(moves)
    except Exception as error:
        counts = run.world.counts
        where = f"seed {seed}, step {counts['steps']}, move {counts['moves']}"
        raise Broken(f"{where}: {error}") from error
    return Result(run.world.counts, run.world.trace.hexdigest())


class _Bugs(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        # A disk that cannot be written is the host's fault, and is rightly logged as an error.
        error = record.exc_info[1] if record.exc_info else None
        if record.name != "bot.db.database" and not isinstance(error, StoreUnavailable):
            self.records.append((record.getMessage(), error))


class Run:
    def __init__(self, world, weather, often):
        self.world = world
        self._weather, self._often = weather, often
        self._bugs = _Bugs()
        self.calm = Calm(world, self._pass, self._quieten)

    @contextmanager
    def running(self):
        world = self.world
        with ExitStack() as undo:
            for stand_in in stand_ins.every(world):
                undo.enter_context(stand_in)
            undo.enter_context(patch.object(logging.root, "handlers", [self._bugs]))
            undo.callback(logging.disable, logging.root.manager.disable)
            logging.disable(logging.WARNING)
            asyncio._set_running_loop(world.loop)
            undo.callback(asyncio._set_running_loop, None)
            world.start()
            undo.callback(lambda: world.process.kill())
            yield

    def play(self, moves):
        world, counts = self.world, self.world.counts
        audited_at = 0
        self._quieten()
        world.admins.set_up()
        while counts["moves"] < moves:
            self._spell()
            self._calm(empty=world.rng.random() < 0.3)
            if counts["moves"] - audited_at >= AUDIT_EVERY_MOVES:
                audited_at = counts["moves"]
                self._audit()
        self._calm(empty=True)
        self._audit()
        counts["simulated hours"] = int(world.loop.now - START) // 3600

    def _spell(self):
        world, rng = self.world, self.world.rng
        weather = world.weather = self._weather or forecast(rng)._replace(often=self._often)
        for channel in world.open_channels[: len(world.servers)]:
            world.admins.unblock(channel)
        for _ in range(rng.randint(*SPELL_STEPS)):
            world.counts["steps"] += 1
            channel, chance = rng.choice(world.open_channels), rng.random()
            if weather.often and rng.random() < 1 / 3:
                world.do(rng.choice(weather.often), channel)
            elif chance < weather.mishaps:
                world.mishaps.step(channel)
            elif chance < weather.mishaps + weather.meddling and not channel.is_dm:
                world.admins.step(channel)
            elif channel.dozing_until <= world.loop.now:
                world.crowd.step(channel)
            self._pass(rng.expovariate(1 / STEP_SECONDS))
            while not world.process.alive:
                self._pass(world.restart_at - world.loop.now + 0.001)

    def _pass(self, seconds):
        """Lets time pass. The model has checked each commit and message as it happened."""
        world = self.world
        world.loop.advance(seconds)
        if self._bugs.records:
            message, error = self._bugs.records[0]
            raise Broken(f"a bug was logged: {message}: {error!r}") from error
        process = world.process
        # A timer is set just after its commit, and a start sets them all.
        if process.alive and process.resumed and not (process.stopping or process.disk.writes_open):
            for model in world.models.values():
                for number, table in model.floor.tables.items():
                    if table.live and not process.has_timer(number):
                        raise Broken(f"the table in channel {table.channel} is stuck with no timer")

    def _wait_for(self, done, every, within, otherwise):
        limit = self.world.loop.now + within
        while not done():
            if self.world.loop.now > limit:
                raise Broken(otherwise)
            self._pass(every)

    def _is_quiet(self):
        world, process = self.world, self.world.process
        return process.connected and process.resumed and not (world.loop.tasks or world.requests)

    def _quieten(self):
        self._wait_for(self._is_quiet, 0.5, QUIET_SECONDS, "the bot's work never ends")

    def _calm(self, empty):
        world = self.world
        world.weather = FAIR
        for channel in world.open_channels:
            channel.forbidden = False
        while not world.process.alive or world.process.stopping:
            self._pass(max(1, world.restart_at - world.loop.now))
        self.calm.check()
        if empty:
            self._wait_for(
                self._is_empty,
                10,
                EMPTYING_SECONDS,
                "a table or a tournament is stuck: left alone, it never ends",
            )
            # Long enough, now and then, for tokens, messages, breaks and days to grow old.
            self._pass(world.rng.choice((1, 1000, 1000, 4000, 4000, DAY / 6)))
            self.calm.check()
        world.check_disk("calm")

    def _is_empty(self):
        self.calm.drop_in_on_dms()
        return not any(model.busy for model in self.world.models.values())

    def _audit(self):
        world = self.world
        with world.look() as db:
            faults = audit(db).faults
            for server in world.casinos:
                verdict = verify(msgspec.json.decode(b"".join(of_server(db, server))))
                faults += verdict.mismatches
                world.counts["rounds verified"] += verdict.rounds
        if faults:
            raise Broken(f"the bot's own audit or verify fails: {faults[:5]}")
        world.counts["audits"] += 1
