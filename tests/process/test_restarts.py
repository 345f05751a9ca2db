"""Stopping, killing and starting again, with hands in play."""

import asyncio
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from tests.loopback import Player, until
from tests.loopback.crowd import Crowd
from tests.loopback.process import KILL, KILLED
from tests.process.conftest import installation
from tests.process.seat import Seat

SHORTEST_TURN = 5


@pytest.mark.parametrize(
    ("how", "code"),
    [(signal.SIGTERM, 0), (signal.SIGINT, 0), (KILL, KILLED)],
    ids=["SIGTERM", "SIGINT", "SIGKILL"],
)
async def test_a_hand_outlives_the_process(cold, how, code):
    await cold.start()
    ann = await Seat(cold).deal()
    await ann.get_company()
    await ann.press("Hit")
    before, on_screen = ann.stored, ann.channel.table.copy()
    assert await cold.stop(how) == code

    restarted = time.time()
    await cold.start()
    await until(lambda: ann.stored.deadline >= restarted + before.wait)
    assert ann.stored.open == before.open
    assert ann.account.staked == 1000
    await until(lambda: ann.countdown >= round(ann.stored.deadline))

    await ann.press("Stand", on_screen)
    assert ann.moves == ["hit", "stand"]
    assert ann.paid_once
    await ann.shown()
    assert "Traceback" not in cold.log


async def test_the_first_moves_after_a_kill(own):
    await own.start()
    unshown, typist = await Seat(own).deal(), await Seat(own).deal()
    lost = own.discord.faults.add("callback", hold=True, reset=True)
    old = unshown.channel.table.copy()
    unshown.press("Hit")
    await until(lambda: lost.hits)
    await own.kill()
    own.discord.faults.clear()
    assert unshown.moves == ["hit"]
    assert not unshown.is_shown()

    await own.start()
    # The move that was saved but never shown is shown now, and cannot be made again.
    await unshown.shown()
    assert (await unshown.press("Hit", old).answer()).private
    assert unshown.moves == ["hit"]

    # Without the lock, the bot could finish the first before the stand-in had sent the second.
    with closing(sqlite3.connect(own.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        together = [typist.slash("hit"), typist.slash("hit")]
        await asyncio.sleep(0.2)
    for sent in together:
        await sent.answer()
    assert typist.moves == ["hit"]


@pytest.fixture
async def hurried(tmp_path):
    async with installation(tmp_path, module="tests.support.hurried") as bot:
        yield bot


async def test_timers_run_afresh_and_settle_however_the_table_must_be_drawn(hurried):
    """One test, so that the shortest turn is waited out only once."""
    own = hurried
    await own.start()
    discord, faults = own.discord, own.discord.faults
    admin = Player(discord, Seat(own).channel, admin=True)
    await admin.slash("casino timers", turn=SHORTEST_TURN).answer()
    resumed = await Seat(own).deal()
    await own.kill()
    restarted = time.time()
    await own.start()
    by_token, expired, deleted, forbidden, gone = [await Seat(own).deal() for _ in range(5)]
    edits = {seat: faults.add("channel_edit", channel=seat.channel) for seat in (by_token, expired)}
    discord.interactions.expire(expired.channel)
    deleted.channel.table.delete()
    refused = faults.add(channel=forbidden.channel, error=50013)
    discord.delete_channel(gone.channel)

    await until(lambda: resumed.moves)
    assert time.time() >= restarted + SHORTEST_TURN
    for seat in (resumed, by_token, expired, deleted, forbidden, gone):
        await until(lambda seat=seat: seat.paid_once)
        assert seat.moves == ["stand"]
    for seat in (resumed, by_token, expired, deleted):
        await seat.shown()
        assert "ran out of time" in seat.channel.table.text
    assert (edits[by_token].hits, edits[expired].hits) == (0, 1)
    # Once by the token and once by the channel: refusals count towards a ban.
    await until(lambda: f"{forbidden.channel.id} was not redrawn" in own.log)
    assert refused.hits == 2
    faults.clear()
    assert not (await forbidden.slash("bet").answer()).private
    assert "Traceback" not in own.log


async def test_a_stop_does_not_wait_for_a_discord_that_never_answers(cold):
    await cold.start()
    ann = await Seat(cold).deal()
    stuck = cold.discord.faults.add(hold=True)
    ann.press("Hit")
    await until(lambda: stuck.hits)
    assert await cold.stop() == 0
    assert ann.moves == ["hit"]
    assert "Traceback" not in cold.log


async def test_kills_under_load_lose_no_move_that_was_seen(own):
    crowd = Crowd(own.discord, seed=1, table_count=12)
    await own.start()
    await crowd.sit_down()
    for kills in range(1, 4):
        if not own.alive:
            await own.start()
        crowd.play()
        await until(lambda kills=kills: crowd.every_table_moved() and crowd.acts > 100 * kills)
        await own.kill()
        await crowd.pause()
        crowd.check(own.database)
    audit = await own.command("audit")
    assert audit.code == 0, audit
