"""What a measure is given, what it hands back, and how that is printed."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    scale: float
    profile: Path | None

    def scaled(self, full: int, least: int = 1) -> int:
        return max(least, round(full * self.scale))


class Row(NamedTuple):
    measure: str
    ours: str
    baseline: str = ""
    target: str = ""
    # None for a figure that has no target.
    met: bool | None = None


class Unsound(Exception):
    """The run did not do what it set out to, so its figures would mislead."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unsound(otherwise)


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was seen."""
    require(values, "nothing was timed")
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def milliseconds(seconds: Sequence[float], *percents: float) -> str:
    return " / ".join(f"{percentile(seconds, p) * 1000:,.1f}" for p in percents) + " ms"


def mebibytes(size: float) -> str:
    return f"{size / 2**20:,.1f} MiB"


def table(rows: Sequence[Row]) -> str:
    verdicts = {True: "met", False: "MISSED", None: ""}
    lines = [("measure", "ours", "baseline", "target", "")]
    lines += [(*row[:4], verdicts[row.met]) for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
