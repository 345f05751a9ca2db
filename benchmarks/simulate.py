"""The long run of the seeded simulation in tests/simulation.

Run as `python -m benchmarks.simulate --moves 1000000 --seed 1`. A move is a bet or a decision that
the bot accepted. A failure gives its seed and step, and the same seed repeats it.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from tests.simulation.run import simulate


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    started = time.perf_counter()

    def progress(counts) -> None:
        seconds = time.perf_counter() - started
        print(f"{counts['moves']:,} moves in {seconds:.0f} s", file=sys.stderr, flush=True)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "simulation.db"
        counts, trace = simulate(options.seed, options.moves, path, progress=progress)
    seconds, cpu = time.perf_counter() - started, time.process_time()
    for name, number in sorted(counts.items(), key=lambda item: (":" in item[0], item[0])):
        print(f"{number:12,}  {name}")
    moves = counts["moves"]
    print(f"Seed {options.seed}: no fault in {moves:,} moves. Trace {trace[:16]}.")
    print(f"{seconds:.0f} s, {cpu:.0f} s of CPU: {moves / cpu:,.0f} moves a CPU second.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
