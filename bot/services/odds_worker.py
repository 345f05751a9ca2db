"""The calculator's own process: pickled questions in, answers out, until the bot goes away."""

import os
import pickle
import signal
import sys
from contextlib import suppress

from bot.odds.calculator import expected_values, house_edge
from bot.odds.question import Question


def main() -> None:
    # Ctrl-C reaches the whole process group; the bot decides when this ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, BrokenPipeError):
        while True:
            asked = pickle.load(sys.stdin.buffer)
            answer = expected_values(asked) if isinstance(asked, Question) else house_edge(asked)
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
