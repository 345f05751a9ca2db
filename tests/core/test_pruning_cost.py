"""Pruning's work grows in proportion to what it prunes."""

from contextlib import closing

import pytest

from bot.core import upkeep
from bot.core.durations import DAY
from bot.db import files
from bot.features.bank import service as bank
from bot.features.tournament import lobby
from tests.core.batches import prune_in_batches_of
from tests.features.tournament.arena import Arena
from tests.features.tournament.test_record import played
from tests.support.casino import ADMIN, ANN, BOB, SERVER, START, House, running

pytestmark = pytest.mark.starting_bankroll(100)


def long_ago(path, rounds, between):
    with closing(House()) as house:
        house.now = START - (rounds + 400) * DAY
        house.grant(ANN, 1_000_000)
        for _ in range(rounds):
            house.now += DAY
            house.play_rounds(1)
            for act in between:
                act(house)
        return house.save(path)


def daily(house):
    house.do(bank.take_daily, ANN)


def prize(house):
    house.grant(ANN, 1, "give")


async def steps_to_prune(path):
    steps = []
    async with running(path) as casino:
        await casino.database.write(lambda db: db.set_progress_handler(lambda: steps.append(1), 10))
        await upkeep.prune_all(casino, SERVER, START - 365 * DAY)
    with closing(House(files.connect(path, write=True))) as house:
        assert (house.export()["rounds"], house.faults()) == ([], [])
    return len(steps)


@pytest.mark.parametrize("between", [[daily], [daily, prize]], ids=["dailies", "and grants"])
async def test_four_times_the_rounds_take_four_times_the_steps(tmp_path, monkeypatch, between):
    prune_in_batches_of(5, monkeypatch)
    few = await steps_to_prune(long_ago(tmp_path / "few.db", 100, between))
    many = await steps_to_prune(long_ago(tmp_path / "many.db", 400, between))
    assert many < 4.4 * few


async def steps_to_prune_tournaments(path, count):
    """Of each kind: finished long ago, finished lately and so kept, and called off."""
    with closing(House()) as house:
        for days in (800, 100):
            house.now = START - days * DAY
            for _ in range(count):
                played(house, entrants=3, hands=5)
                Arena(house, ANN, BOB).act(lobby.call_off, ADMIN, False)
        house.save(path)
    steps = []
    async with running(path) as casino:
        await casino.database.write(lambda db: db.set_progress_handler(lambda: steps.append(1), 10))
        await upkeep.prune_all(casino, SERVER, START - 365 * DAY)
        await upkeep.prune_all_expired(casino, SERVER)
    with closing(files.connect(path, write=True)) as db:
        for rows in (
            "id FROM tournaments",
            "tournament FROM entrants",
            "tournament FROM entrant_hands",
        ):
            assert len(db.execute(f"SELECT DISTINCT {rows}").fetchall()) == count
    return len(steps)


async def test_four_times_the_tournaments_take_four_times_the_steps(tmp_path):
    few = await steps_to_prune_tournaments(tmp_path / "few.db", 4)
    many = await steps_to_prune_tournaments(tmp_path / "many.db", 16)
    assert many < 4.4 * few
