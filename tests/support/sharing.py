"""How the suite is shared out among pytest-xdist's processes."""

import os
import sys
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import cycle, filterfalse, groupby, islice
from pathlib import Path
from random import SystemRandom

TESTS = Path(__file__).parents[1]
# The cores, in the order that this process tries them.
_preferred = []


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
    starts = [[*filter(_browses, items)], []]
    files = groupby(filter(_runs_a_bot, items), lambda item: item.path)
    # The browser's tests take as long as a third of the others.
    for (_, tests), start in zip(files, cycle((starts[1], *starts))):
        start.extend(tests)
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
    if not hasattr(item.config, "workerinput") or sys.platform != "linux" or _waits(item):
        yield
        return
    cores = os.sched_getaffinity(0)
    with _free_core(Path(item.config.option.basetemp).parent, cores) as core:
        os.sched_setaffinity(0, {core})
        # A database thread that is woken then waits, and does not cut in only to find the GIL held.
        _schedule_as(os.SCHED_BATCH)
        try:
            yield
        finally:
            _schedule_as(os.SCHED_OTHER)
            os.sched_setaffinity(0, cores)


@contextmanager
def _free_core(folder, cores):
    """The one that this process had last, if it can. With none free, it waits for that one."""
    import fcntl

    if not _preferred:
        # At random, which keeps two runs on a large machine apart.
        _preferred.extend(SystemRandom().sample(sorted(cores), len(cores)))
    for core, how in [*((core, fcntl.LOCK_NB) for core in _preferred), (_preferred[0], 0)]:
        with (folder / f"core-{core}").open("w") as turn:
            try:
                fcntl.flock(turn, fcntl.LOCK_EX | how)
            except BlockingIOError:
                continue
            _preferred.sort(key=core.__ne__)
            yield core
            return


def _schedule_as(policy):
    # Some sandboxes have only the one policy.
    with suppress(OSError):
        os.sched_setscheduler(0, policy, os.sched_param(0))


def _waits(item):
    return _runs_a_bot(item) or _browses(item)


def _runs_a_bot(item):
    return item.path.parent.name == "process"


def _browses(item):
    return "chromium" in item.fixturenames
