"""2,000 tables opened within 3 s, then a move each every 3 s. Medians of alternating runs."""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from benchmarks.speed.machine import cpu_seconds, resident_bytes
from benchmarks.speed.players import Tally, paced
from benchmarks.speed.report import Options, Row, mebibytes, percentile
from benchmarks.speed.stage import BASELINE, OURS, Stage, staged

TABLES = 2000
SERVERS = 100
EVERY = 3
MOVES_EACH = 10
RUNS = 7
SLOWEST_P99 = 0.06
MOST_ADDED_TO_P50 = 0.005
# Each as a multiple of the baseline's.
MOST_CPU, MOST_P99, MOST_MEMORY = 1.2, 2, 1.7


class Rush(NamedTuple):
    opening: Tally
    moves: Tally
    # If this is large, the stand-in fell behind and the bot had an easier time than it should.
    opening_late_by: float
    cpu: float
    peak_memory: int

    @property
    def whole(self) -> Tally:
        return self.opening + self.moves


async def measure(options: Options) -> list[Row]:
    runs: dict[str, list[Rush]] = {OURS: [], BASELINE: []}
    for _ in range(RUNS):
        for module, rushes in runs.items():
            async with staged(module, SERVERS) as stage:
                await stage.start()
                rushes.append(await rush(stage, options))

    def medians(figure: Callable[[Rush], float]) -> list[float]:
        return [median(map(figure, rushes)) for rushes in runs.values()]

    def ms(seconds: list[float]) -> list[str]:
        return [f"{each * 1000:,.2f} ms" for each in seconds]

    cpu = medians(lambda run: run.cpu / len(run.whole.seconds))
    p50 = medians(lambda run: percentile(run.whole.seconds, 50))
    p99 = medians(lambda run: percentile(run.whole.seconds, 99))
    memory = medians(lambda run: run.peak_memory)
    ours, theirs = (sum((run.whole for run in rushes), Tally()) for rushes in runs.values())
    return [
        Row("Tables", f"{options.scaled(TABLES):,}"),
        Row("Opening bets sent late by", *ms(medians(lambda run: run.opening_late_by))),
        Row("Missed + refused", ours.failures, theirs.failures, "none", not ours.failed),
        Row("CPU a move", *ms(cpu), f"{MOST_CPU} times", cpu[0] <= MOST_CPU * cpu[1]),
        Row(
            "p50",
            *ms(p50),
            f"{MOST_ADDED_TO_P50 * 1000:.0f} ms more",
            p50[0] <= p50[1] + MOST_ADDED_TO_P50,
        ),
        Row(
            "p99, the opening included",
            *ms(p99),
            f"{MOST_P99} times, or {SLOWEST_P99 * 1000:.0f} ms",
            p99[0] <= max(MOST_P99 * p99[1], SLOWEST_P99),
        ),
        Row(
            "  the worst run's",
            *ms([max(percentile(r.whole.seconds, 99) for r in rushes) for rushes in runs.values()]),
        ),
        Row(
            "Peak memory",
            *map(mebibytes, memory),
            f"{MOST_MEMORY} times",
            memory[0] <= MOST_MEMORY * memory[1],
        ),
    ]


async def rush(stage: Stage, options: Options) -> Rush:
    """Each table is opened with `/bet` by a player whom the bot has never seen."""
    gamblers = stage.gamblers(options.scaled(TABLES))
    opening, moves, pid = Tally(), Tally(), stage.process.pid
    cpu = cpu_seconds(pid)
    late_by = await paced(gamblers, EVERY, [opening, *[moves] * MOVES_EACH])
    return Rush(opening, moves, late_by[0], cpu_seconds(pid) - cpu, resident_bytes(pid, peak=True))
