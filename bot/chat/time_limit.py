"""Waits for a call to Discord for only so long.

A call that runs out of time is not tried again, but nor is it cancelled. Discord may have it
already, and cancelling one that is waiting out a global limit would block all later ones.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from bot.chat.request_guard import Attempts, attempts


class TimedOut(Exception):
    def __init__(self, task: asyncio.Task[Any]) -> None:
        # It ends as the call does, and holds whether the call is known to have landed.
        self.pending: asyncio.Future[bool] = task.get_loop().create_future()
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        if not self.pending.done():
            self.pending.set_result(_landed(task))


class TimeLimit:
    def __init__(self) -> None:
        # Keeps each call alive after its caller has stopped waiting.
        self.running: set[asyncio.Task[Any]] = set()

    async def call(self, call: Callable[[], Awaitable[Any]], seconds: float) -> Any:
        """Raises `TimedOut`, or whatever the call does."""
        loop = asyncio.get_running_loop()
        this = Attempts(loop.time() + seconds)

        async def run() -> Any:
            attempts.set(this)
            return await call()

        task = loop.create_task(run())
        self.running.add(task)
        task.add_done_callback(self._ended)
        try:
            await asyncio.wait([task], timeout=seconds)
        finally:
            this.wanted = False
        if task.done():
            return task.result()
        raise TimedOut(task)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self.running.discard(task)
        # Asking marks its failure as seen, which it need not be if its caller has gone.
        _landed(task)


def _landed(task: asyncio.Task[Any]) -> bool:
    return not task.cancelled() and task.exception() is None
