"""The bot's command line, with a profile of every thread's CPU time left in `PROFILE_FILE`.

By the wall clock, waiting for the disk or for the other thread would look like work. A thread's
CPU clock is slow to read, so the cost of reading it is measured and taken off. Code that makes
many small calls still looks somewhat dearer than it is.
"""

import cProfile
import itertools
import operator
import os
import pstats
import threading
import time

import bot.cli.serve  # noqa: F401 (loaded now, to keep imports out of the profile)
from bot.cli.main import main

_profiles: list[cProfile.Profile] = []


def _profiler(reading_cost: int) -> cProfile.Profile:
    readings = map(operator.sub, iter(time.thread_time_ns, None), itertools.count(0, reading_cost))
    return cProfile.Profile(readings.__next__, 1e-9)


def _reading_cost(calls: int = 2000) -> int:
    """In nanoseconds. The clock is read as a call begins and as it ends."""
    with _profiler(0):
        began = time.thread_time_ns()
        for _ in range(calls):
            len("")
        return (time.thread_time_ns() - began) // (2 * calls)


if __name__ == "__main__":
    cost = min(_reading_cost() for _ in range(9))

    def profile_this_thread(*_: object) -> None:
        _profiles.append(profile := _profiler(cost))
        profile.enable()

    threading.setprofile(profile_this_thread)
    profile_this_thread()
    try:
        main()
    finally:
        pstats.Stats(*_profiles).dump_stats(os.environ["PROFILE_FILE"])
