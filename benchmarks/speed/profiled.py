"""The bot's command line, with a profile of every thread's CPU time left in `PROFILE_FILE`."""

import cProfile
import os
import pstats
import threading
import time

import bot.cli.serve  # noqa: F401 (loaded now, to keep imports out of the profile)
from bot.cli.main import main

_profiles: list[cProfile.Profile] = []


def _profile_this_thread(*_: object) -> None:
    # By the wall clock, waiting for the disk or for the other thread would look like work.
    profile = cProfile.Profile(time.thread_time_ns, 1e-9)
    _profiles.append(profile)
    profile.enable()


if __name__ == "__main__":
    threading.setprofile(_profile_this_thread)
    _profile_this_thread()
    try:
        main()
    finally:
        pstats.Stats(*_profiles).dump_stats(os.environ["PROFILE_FILE"])
