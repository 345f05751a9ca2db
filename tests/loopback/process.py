"""Runs a bot as its own process, pointed at the stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from tests.loopback.waiting import HANG_SECONDS, until

CHECKOUT = Path(__file__).resolve().parents[2]
BOOTSTRAP = Path(__file__).with_name("bootstrap.py")
# Nothing else is passed on, so no proxy and no real token can be.
_INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "SYSTEMROOT", "TEMP")
WINDOWS = sys.platform == "win32"
if WINDOWS:
    _INHERITED += ("__PYVENV_LAUNCHER__", "WINEDLLOVERRIDES")
# How to kill, for `stop`, and the exit code that follows.
KILL, KILLED = (9, 1) if WINDOWS else (signal.SIGKILL, -signal.SIGKILL)


class Finished(NamedTuple):
    code: int
    out: str
    err: str


class Process:
    """One installation, in `folder`, which can be started and stopped again and again.

    `source` is put on the child's path: None leaves it only what `python` has installed.
    `prefix` is a command to run it under. Keywords are settings, and None unsets one.
    """

    def __init__(
        self,
        discord,
        folder,
        *,
        module="bot.cli",
        arguments=("run",),
        python=sys.executable,
        source=CHECKOUT,
        prefix=(),
        **settings,
    ):
        self.discord = discord
        self.folder = Path(folder).resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.settings = {
            "DISCORD_TOKEN": discord.token,
            "DATABASE_PATH": self.folder / "data" / "blackjack.db",
            "PLAYER_RATE_LIMIT": 0,
            "CARD_PICTURES": "off",
            "PYTHONPATH": source,
            "PYTHONUNBUFFERED": 1,
        } | settings
        # -P keeps the bootstrap's own folder off the child's path.
        self._command = [*prefix, python, "-P", BOOTSTRAP]
        self._module = module
        self._arguments = arguments
        self._child = self._reader = None
        self._log = bytearray()

    @property
    def database(self):
        return Path(self.settings["DATABASE_PATH"])

    @property
    def pid(self):
        return self._child.pid

    @property
    def alive(self):
        return self._child is not None and self._child.returncode is None

    @property
    def log(self):
        """Everything printed by every run so far."""
        return self._log.decode(errors="replace")

    @asynccontextmanager
    async def running(self):
        try:
            await self.start()
            yield self
        except BaseException as error:
            error.add_note(f"The bot's log ends:\n{self.log[-4000:]}")
            raise
        finally:
            await self.kill()

    async def start(self):
        """Returns once each of its shards has identified and there are commands to type."""
        assert not self.alive
        sessions = self.discord.gateway.sessions
        earlier = dict(sessions)
        shards = range(int(self.settings.get("SHARD_COUNT") or self.discord.shards))
        if self.settings.get("SHARD_IDS") is not None:
            shards = [int(shard) for shard in str(self.settings["SHARD_IDS"]).split(",")]
        self._child = await self._spawn(self._arguments, {}, asyncio.subprocess.STDOUT)
        self._reader = asyncio.create_task(self._read_log(self._child.stdout))

        def connected():
            return all(sessions.get(shard) is not earlier.get(shard) for shard in shards)

        # discord.py waits five seconds between shards.
        patience = HANG_SECONDS + 5 * len(shards)
        await until(lambda: (connected() and self.discord.commands) or not self.alive, patience)
        if not self.alive:
            raise RuntimeError(f"the bot exited with {await self.wait()}:\n{self.log[-4000:]}")

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit code."""
        if self.alive and how == KILL:
            self._child.kill()
        elif self.alive and WINDOWS:
            # One process cannot signal another here, so the bootstrap raises it from inside.
            (self.folder / f"signal-{self.pid}-{how:d}").touch()
        elif self.alive:
            self._child.send_signal(how)
        return await self.wait()

    async def kill(self):
        if self._child:
            await self.stop(KILL)

    async def wait(self):
        """Its workers write to the same log, so this waits for their end too."""
        async with asyncio.timeout(HANG_SECONDS):
            await asyncio.shield(self._reader)
            return await self._child.wait()

    async def command(self, *arguments, **settings):
        """Runs another command of the same installation, such as `audit`, to its end."""
        child = await self._spawn(arguments, settings, asyncio.subprocess.PIPE)
        try:
            async with asyncio.timeout(4 * HANG_SECONDS):
                out, err = await child.communicate()
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
        return Finished(
            child.returncode, out.decode(errors="replace"), err.decode(errors="replace")
        )

    def _spawn(self, arguments, settings, errors):
        if any((self.folder / name).exists() for name in (".env", ".env.txt")):
            raise RuntimeError(f"{self.folder} has a .env, which may hold a real token")
        environment = {name: os.environ.get(name) for name in _INHERITED} | self.settings | settings
        return self._launch(
            [str(each) for each in (self.discord.port, self._module, *arguments)],
            {name: str(value) for name, value in environment.items() if value is not None},
            errors,
        )

    async def _launch(self, arguments, environment, errors):
        return await asyncio.create_subprocess_exec(
            *map(str, self._command),
            *arguments,
            cwd=self.folder,
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=errors,
        )

    async def _read_log(self, pipe):
        # A pipe, not a file, so that a test of a full disk does not stop the log too.
        while chunk := await pipe.read(1 << 16):
            self._log += chunk
