"""The bot as a fork of a process that has already imported it, which is most of a start's work.

Tests of starting and stopping themselves use `Process`, as does any whose bot must be altered
before it is imported.
"""

import asyncio
import multiprocessing
import os
import runpy
import sys

from cogs.bot import COGS
from tests.loopback.process import BOOTSTRAP, CHECKOUT, Process
from tests.loopback.waiting import until

_IMPORTED = [__name__, "bot.cli.main", "bot.cli.serve", "uvloop", *COGS, "tests.loopback.warmed"]
_USUAL = {"PYTHONPATH": str(CHECKOUT), "PYTHONUNBUFFERED": "1"}


class Forked(Process):
    """A plain `Process` outside Linux, or with a setting that only a new Python would read."""

    async def _launch(self, arguments, environment, errors):
        for_python = {name: value for name, value in environment.items() if "PYTHON" in name}
        if sys.platform != "linux" or for_python != _USUAL:
            return await super()._launch(arguments, environment, errors)
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED)
        stdout, out = await _pipe()
        stderr, err = (None, out) if errors == asyncio.subprocess.STDOUT else await _pipe()
        orders = arguments, environment, self.folder, out, err
        process = context.Process(target=_run, args=orders, daemon=True)
        with out, err:
            process.start()
        return _Child(process, stdout, stderr)


class _Child:
    """As much of asyncio's own process as `Process` uses."""

    def __init__(self, process, stdout, stderr):
        self._process, self.pid = process, process.pid
        self.stdout, self.stderr = stdout, stderr

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def kill(self):
        self._process.kill()

    async def wait(self):
        await until(lambda: self.returncode is not None)
        return self.returncode

    async def communicate(self):
        printed = await asyncio.gather(self.stdout.read(), self.stderr.read())
        await self.wait()
        return printed


async def _pipe():
    """Our end to read, and the child's to write to."""
    (ours, theirs), reader = multiprocessing.Pipe(duplex=False), asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(reader)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, ours)
    return reader, theirs


def _run(arguments, environment, folder, out, err):
    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(fd, "w", buffering=1, encoding="utf-8") for fd in (1, 2))
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv = [str(BOOTSTRAP), *arguments]
    runpy.run_path(str(BOOTSTRAP), run_name="__main__")
