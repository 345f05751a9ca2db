"""Waiting for a condition, with a guard against hanging."""

import asyncio
import inspect
import time

HANG_SECONDS = 30
# The benchmarks time their waits, so only the tests raise the second.
SHORTEST_POLL = LONGEST_POLL = 0.005


async def until(condition, within=HANG_SECONDS):
    """Returns the condition's first true value. It polls, since files and logs send no events."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        if waited > within:
            raise TimeoutError(f"still false after {within} s: {inspect.getsource(condition)}")
        await asyncio.sleep(min(SHORTEST_POLL + waited / 20, LONGEST_POLL))
    return value
