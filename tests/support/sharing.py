"""How the suite is shared out among pytest-xdist's processes."""

from contextlib import suppress
from importlib import import_module
from itertools import groupby
from pathlib import Path

TESTS = Path(__file__).parents[1]


def compile_a_share(number, count):
    """In a new checkout, each process would rewrite every file's assertions at the same time."""
    for path in sorted(TESTS.rglob("test_*.py"))[number::count]:
        # Collecting it reports the error properly.
        with suppress(Exception):
            import_module(".".join(path.relative_to(TESTS.parent).with_suffix("").parts))


def in_order(items, count):
    """Two processes begin with the tests that wait on real timers, while the others compute.

    Each process is dealt an equal run of the list, and takes from another's end once it is done.
    """
    waiting = [list(tests) for _, tests in groupby(filter(_waits, items), lambda item: item.path)]
    first, second = ([item for tests in waiting[n::2] for item in tests] for n in range(2))
    rest = [item for item in items if not _waits(item)]
    room = max(0, len(items) // count - len(first))
    return first + rest[:room] + second + rest[room:]


def _waits(item):
    return item.path.parent.name == "process" or "demo" in item.path.name
