"""Uploads and exports that share their processes, where the bot would start one for each.

bot = Process(discord, folder, module="tests.support.kept_workers")
"""

import asyncio
import runpy
from concurrent.futures import ThreadPoolExecutor

from bot.core import workers

_CALLERS = 4


class KeptWorkers:
    def __init__(self):
        self._pools = {}
        # A worker dies with the thread that started it, and a test's own threads end with it.
        self._threads = ThreadPoolExecutor(_CALLERS)

    async def run_once(self, work, *arguments):
        if work not in self._pools:
            self._pools[work] = workers.Pool(work._replace(idle_seconds=60), _CALLERS)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._pools[work].call, *arguments)

    def close(self):
        for pool in self._pools.values():
            pool.close()
        self._threads.shutdown()


if __name__ == "__main__":
    workers.run_once = KeptWorkers().run_once
    runpy.run_module("bot.cli", run_name="__main__", alter_sys=True)
