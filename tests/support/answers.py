"""Real answers, chiefly the calculator's, with the slow ones worked out only once in a run."""

import hashlib
import os
import pickle
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from bot.features.coach.odds import _counting, as_played
from bot.odds.skill.strategy import Study
from tests.support.shortcuts import deep_copy

# All the processes of a run share it. `conftest.py` sets it.
folder = None


def answer(asked):
    # NumPy must not be loaded before `conftest.py` has limited its threads.
    from bot.features.coach import odds_worker

    return deep_copy(odds_worker.answer(deep_copy(asked)))


def kept_answer(asked):
    return kept(f"odds-{hashlib.sha256(repr(asked).encode()).hexdigest()}", lambda: answer(asked))


def kept(name, work_out):
    file = folder / name
    if file.exists():
        return pickle.loads(file.read_bytes())
    found, written = work_out(), file.with_suffix(f".{os.getpid()}")
    written.write_bytes(pickle.dumps(found))
    # Windows refuses if another process has just written it, and is reading it.
    with suppress(PermissionError):
        written.replace(file)
    return found


@cache
def strategy_of(rules):
    """This and `indices_of` ask just as the bot does, and so share its answers."""
    return kept_answer(Study(as_played(rules)))


@cache
def indices_of(rules):
    return kept_answer(_counting(rules))


def answer_here(odds):
    """A worker gives way for the CPU, and would starve beside other tests."""
    for queue, call in (
        (odds._hints, answer),
        (odds._reviews, answer),
        (odds._rulebooks, kept_answer),
        (odds._indices, kept_answer),
    ):
        queue._worker = SimpleNamespace(call=call, close=lambda: None, closed=False)
