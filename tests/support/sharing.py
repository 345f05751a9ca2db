"""How the suite is shared out among pytest-xdist's processes."""

import inspect
import os
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import groupby, islice
from pathlib import Path

TESTS = Path(__file__).parents[1]


def compile_a_share(number, count):
    """In a new checkout, each process would rewrite every file's assertions at the same time."""
    for path in sorted(TESTS.rglob("test_*.py"))[number::count]:
        # Collecting it reports the error properly.
        with suppress(Exception):
            import_module(".".join(path.relative_to(TESTS.parent).with_suffix("").parts))


def in_order(items, count):
    """Two processes begin with the tests that wait on real timers, and a third with the browser's.

    Each process is dealt an equal run of the list, and takes from another's end once it is done.
    """
    files = [
        list(tests) for _, tests in groupby(filter(_runs_a_bot, items), lambda item: item.path)
    ]
    starts = [[item for tests in files[n::2] for item in tests] for n in range(2)]
    starts.append([*filter(_browses, items)])
    rest, ordered = (item for item in items if not (_runs_a_bot(item) or _browses(item))), []
    for number, start in enumerate(starts, start=1):
        ordered += start
        ordered += islice(rest, max(0, number * (len(items) // count + 1) - len(ordered)))
    return [*ordered, *rest]


@contextmanager
def cores_for(item):
    """The bot and its database's threads take turns, which costs less on one core than on two."""
    is_async = inspect.iscoroutinefunction(getattr(item, "function", None))
    if not (is_async and hasattr(os, "sched_setaffinity")) or _runs_a_bot(item) or _browses(item):
        yield
        return
    cores = sorted(os.sched_getaffinity(0))
    number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    # Counting from the parent's id keeps two runs on a large machine apart.
    os.sched_setaffinity(0, {cores[(os.getppid() + number) % len(cores)]})
    # A thread that is woken then waits for its turn, and does not cut in only to find the GIL held.
    _schedule_as(os.SCHED_BATCH)
    try:
        yield
    finally:
        _schedule_as(os.SCHED_OTHER)
        os.sched_setaffinity(0, cores)


def _schedule_as(policy):
    # Some sandboxes have only the one policy.
    with suppress(OSError):
        os.sched_setscheduler(0, policy, os.sched_param(0))


def _runs_a_bot(item):
    return item.path.parent.name == "process"


def _browses(item):
    return "chromium" in item.fixturenames
