"""Waiting for a condition, with a guard against hanging."""

import asyncio
import inspect
import time

HANG_SECONDS = 30


async def until(condition, within=HANG_SECONDS):
    """Returns the condition's first true value. It polls, since files and logs send no events."""
    give_up = time.monotonic() + within
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"still false after {within} s: {inspect.getsource(condition)}")
        await asyncio.sleep(0.005)
    return value
