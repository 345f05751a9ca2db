"""What Linux says of a process, and what this machine's disk is like."""

import os
import platform
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

# No drive confirms a write sooner than this.
_QUICKEST_REAL_SYNC = 20e-6


def cpu_seconds(pid: int, *, main_thread_only: bool = False) -> float:
    """User and system time, of every thread that the process has had."""
    stat = Path(f"/proc/{pid}/task/{pid}/stat" if main_thread_only else f"/proc/{pid}/stat")
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int, *, peak: bool = False) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]) * 1024


def describe() -> str:
    sync = _sync_seconds()
    verdict = (
        "it reaches a device, which may have a cache of its own"
        if sync >= _QUICKEST_REAL_SYNC
        else "NOT REAL, so durability costs nothing here. Set TMPDIR to a folder on a disk"
    )
    return (
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}.\n"
        f"An fsync in the temporary folder takes {sync * 1000:.3f} ms: {verdict}."
    )


def _sync_seconds() -> float:
    times = []
    with tempfile.NamedTemporaryFile(buffering=0) as file:
        for _ in range(21):
            file.write(os.urandom(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return statistics.median(times)
