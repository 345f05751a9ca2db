"""Feeds each of our parsers seeded junk: `python -m benchmarks.fuzz [--cases N] [PARSER...]`.

Each must give the right value or a clear refusal, and read back what the bot writes. The
generators and their checks are the tests' own. A slow parser gets a fraction of the cases.
"""

import argparse
import asyncio
import random
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.chat.router import Router
from bot.features.coach.odds import Odds
from tests.chat import test_any_id as ids
from tests.cli import test_any_input as host
from tests.features.backup import test_any_seed as seeds
from tests.features.backup import test_export_reader as reader
from tests.features.backup import test_spoiled_exports as exports
from tests.features.backup import test_spoiled_sections as sections
from tests.features.importer import test_any_bytes as balances
from tests.features.nights import test_typing as nights
from tests.support.club import opened
from tests.support.languages import TRANSLATED
from tests.words import test_any_typing as typing

BATCH = 200
# A batch that takes this much CPU time has hung.
HUNG_SECONDS = 60

# Takes a seed and a number of cases, and returns how many were accepted.
Fuzzer = Callable[[int, int], int]


async def _router() -> Router:
    with tempfile.TemporaryDirectory() as folder, closing(Odds()) as odds:
        async with opened(Path(folder), odds) as club:
            return club.bot.router


def parsers() -> Iterator[tuple[str, Fuzzer, int]]:
    """Each with the number that its cases are divided by."""
    for name, fuzzer in (
        ("amounts", typing.fuzz_amounts),
        ("durations", typing.fuzz_durations),
        ("words", typing.fuzz_words),
    ):
        for locale in ("en-US", *TRANSLATED):
            yield f"{name} {locale}", partial(fuzzer, locale), 10
    yield "currencies", typing.fuzz_currencies, 10
    yield "days", nights.fuzz_days, 1
    yield "times", nights.fuzz_times, 1
    yield "zones", nights.fuzz_zones, 5
    yield "buttons", partial(ids.fuzz, asyncio.run(_router())), 1
    yield "settings", host.fuzz_settings, 20
    yield "options", host.fuzz_options, 2
    yield "demo", host.fuzz_demo_commands, 2
    yield "balances", lambda seed, tries: balances.fuzz(seed, tries)[True], 5
    yield "seeds", partial(seeds.fuzz, seeds.revealed()), 20
    yield "export text", reader.fuzz, 10
    yield "export values", partial(exports.fuzz, exports.played()), 100
    yield "export sections", partial(sections.fuzz, sections.furnished()), 200


def _hung(*_signal: object) -> None:
    raise TimeoutError(f"It was still running after {HUNG_SECONDS} s of CPU time.")


def run(name: str, fuzzer: Fuzzer, cases: int, seed: int) -> bool:
    """Stops at the first fault, and prints it."""
    chance, began, accepted = random.Random(f"{seed} {name}"), time.process_time(), 0
    for done in range(0, cases, BATCH):
        signal.setitimer(signal.ITIMER_PROF, HUNG_SECONDS)
        try:
            accepted += fuzzer(chance.getrandbits(64), min(BATCH, cases - done))
        except Exception:
            print(f"{name:18} FAILED after {done:,} cases\n{traceback.format_exc()}", flush=True)
            return False
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    spent = time.process_time() - began
    print(f"{name:18} {cases:9,} cases {accepted:9,} accepted {spent:6.1f} s of CPU", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks fuzz", description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000, help="for each of the fastest")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("only", nargs="*", metavar="PARSER", help="the first word of its line")
    given, known = parser.parse_args(), [*parsers()]
    if unknown := set(given.only) - {name.split()[0] for name, *_ in known}:
        parser.error(f"there is no parser {min(unknown)!r}")
    signal.signal(signal.SIGPROF, _hung)
    clean = [
        run(name, fuzzer, max(1, given.cases // divisor), given.seed)
        for name, fuzzer, divisor in known
        if not given.only or name.split()[0] in given.only
    ]
    print(f"{clean.count(False)} of {len(clean)} parsers failed.")
    return int(not all(clean))


if __name__ == "__main__":
    sys.exit(main())
