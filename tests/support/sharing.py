"""How the suite is shared out among pytest-xdist's processes."""

import os
import sys
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import filterfalse, groupby, islice
from pathlib import Path

TESTS = Path(__file__).parents[1]


def compile_a_share(number, count):
    """In a new checkout, each process would rewrite every file's assertions at the same time."""
    for path in sorted(TESTS.rglob("test_*.py"))[number::count]:
        # Collecting it reports the error properly.
        with suppress(Exception):
            import_module(".".join(path.relative_to(TESTS.parent).with_suffix("").parts))


def in_order(items, count):
    """Two processes begin with the tests that wait on real timers or on the browser.

    Each process is dealt an equal run of the list, and takes from another's end once it is done.
    """
    files = [list(tests) for _, tests in groupby(filter(_waits, items), lambda item: item.path)]
    starts = [[], []]
    for number, tests in enumerate(files):
        # The browser's tests stay together, so that only one browser is started.
        starts[0 if _browses(tests[0]) or number % 3 == 0 else 1] += tests
    rest, ordered = filterfalse(_waits, items), []
    for number, start in enumerate(starts, start=1):
        ordered += start
        ordered += islice(rest, max(0, number * (len(items) // count + 1) - len(ordered)))
    return [*ordered, *rest]


@contextmanager
def cores_for(item):
    """A test that works, and does not mostly wait, has a core to itself.

    Two at once on a core keep emptying its caches for each other, and take a quarter more CPU.
    """
    worker = getattr(item.config, "workerinput", None)
    if not worker or sys.platform != "linux" or _waits(item):
        yield
        return
    import fcntl

    cores = sorted(os.sched_getaffinity(0))
    # Counting from the parent's id keeps two runs on a large machine apart.
    core = cores[(os.getppid() + number_of(worker)) % len(cores)]
    with Path(item.config.option.basetemp).with_name(f"core-{core}").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        os.sched_setaffinity(0, {core})
        # A database thread that is woken then waits, and does not cut in only to find the GIL held.
        _schedule_as(os.SCHED_BATCH)
        try:
            yield
        finally:
            _schedule_as(os.SCHED_OTHER)
            os.sched_setaffinity(0, cores)
            # A process that the test forked may still have the file open.
            fcntl.flock(turn, fcntl.LOCK_UN)


def number_of(worker):
    return int(worker["workerid"].removeprefix("gw"))


def _schedule_as(policy):
    # Some sandboxes have only the one policy.
    with suppress(OSError):
        os.sched_setscheduler(0, policy, os.sched_param(0))


def _waits(item):
    return item.path.parent.name == "process" or _browses(item)


def _browses(item):
    return "chromium" in item.fixturenames
