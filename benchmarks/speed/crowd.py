"""1,000 tables opened within 3 s, then a move each every 3 s."""

from typing import NamedTuple

from benchmarks.speed.machine import resident_bytes
from benchmarks.speed.players import Tally, paced
from benchmarks.speed.report import Options, Row, mebibytes, milliseconds, percentile
from benchmarks.speed.stage import BASELINE, OURS, Stage, staged

TABLES = 1000
SERVERS = 100
EVERY = 3
MOVES_EACH = 10
SLOWEST_P99 = 0.1
MOST_TIMES_BASELINE_MEMORY = 2


class Rush(NamedTuple):
    opening: Tally
    moves: Tally
    # If this is large, the stand-in fell behind and the bot had an easier time than it should.
    opening_late_by: float
    # A bot that falls behind swells with its backlog, so its peak alone could mislead.
    first_memory: int
    peak_memory: int

    @property
    def whole(self) -> Tally:
        return self.opening + self.moves


async def measure(options: Options) -> list[Row]:
    rushes = []
    for module in (OURS, BASELINE):
        async with staged(module, SERVERS) as stage:
            await stage.start()
            rushes.append(await rush(stage, options))
    ours, theirs = rushes
    return [
        *deadline_rows(*rushes),
        Row(
            "All, p50 / p99 / worst",
            *(milliseconds(each.whole.seconds, 50, 99, 100) for each in rushes),
            f"p99 under {SLOWEST_P99 * 1000:.0f} ms",
            percentile(ours.whole.seconds, 99) < SLOWEST_P99,
        ),
        *phase_rows(*rushes),
        Row("Memory before the crowd", *(mebibytes(each.first_memory) for each in rushes)),
        Row(
            "Peak memory",
            *(mebibytes(each.peak_memory) for each in rushes),
            f"under {MOST_TIMES_BASELINE_MEMORY} times",
            ours.peak_memory < MOST_TIMES_BASELINE_MEMORY * theirs.peak_memory,
        ),
    ]


async def rush(stage: Stage, options: Options) -> Rush:
    """Each table is opened with `/bet` by a player whom the bot has never seen."""
    gamblers = stage.gamblers(options.scaled(TABLES))
    opening, moves, pid = Tally(), Tally(), stage.process.pid
    first = resident_bytes(pid)
    late_by = await paced(gamblers, EVERY, [opening, *[moves] * MOVES_EACH])
    return Rush(opening, moves, late_by[0], first, resident_bytes(pid, peak=True))


def deadline_rows(ours: Rush, *others: Rush) -> list[Row]:
    rushes = ours, *others
    failures = Row("Missed + refused", *(each.whole.failures for each in rushes))
    return [
        Row("Tables opened", *(_opened(each) for each in rushes)),
        failures._replace(target="none", met=not ours.whole.failed),
        Row("Deferred to meet the deadline", *(f"{each.whole.deferred:,}" for each in rushes)),
    ]


def phase_rows(*rushes: Rush) -> list[Row]:
    return [
        Row("  opening", *(milliseconds(each.opening.seconds, 50, 99, 100) for each in rushes)),
        Row("  moves", *(milliseconds(each.moves.seconds, 50, 99, 100) for each in rushes)),
    ]


def _opened(rush: Rush) -> str:
    late_by = rush.opening_late_by * 1000
    return f"{len(rush.opening.seconds):,} in {EVERY} s, sent up to {late_by:.0f} ms late"
