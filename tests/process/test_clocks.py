"""Discord's clock is the one that counts, whatever the host's says."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.core.durations import DAY, HOUR
from bot.db import files
from tests.loopback import Process, payloads, until
from tests.loopback.skewed import set_clock
from tests.process.conftest import installation
from tests.process.seat import Seat


@pytest.fixture
async def bot(tmp_path):
    """Not yet started, on a host whose clock can be set."""
    async with installation(tmp_path, Process, module="tests.loopback.skewed") as bot:
        set_clock(bot, 0)
        yield bot
    assert "Traceback" not in bot.log


def count(bot, table):
    with files.snapshot(bot.database) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def plays_normally(bot):
    before = payloads.now()
    ann = await Seat(bot).deal()
    await ann.get_company()
    wait = ann.stored.wait
    assert before + wait - 2 <= ann.countdown <= payloads.now() + wait + 2
    ann.next_delay = 10
    ann.press("Hit")
    await ann.press("Stand")
    assert ann.moves == ["stand"]
    assert ann.paid_once


@pytest.mark.parametrize("error", [90, -90], ids=["fast", "slow"])
async def test_a_host_90_seconds_out_plays_normally(own, error):
    own.discord.skew = -error
    await own.start()
    await plays_normally(own)


async def test_a_clock_that_steps_an_hour_holds_nobody_back_and_ends_no_turn(bot):
    bot.settings["PLAYER_RATE_LIMIT"] = 2
    await bot.start()
    for error in (-HOUR, HOUR):
        ann, bob = await Seat(bot).deal(), await Seat(bot).deal()
        # Makes one call by the bot's own token before the step, and another after it.
        bot.discord.interactions.expire()
        await bob.slash("table").answer()
        await bob.shown()
        set_clock(bot, error)
        bot.discord.interactions.expire()
        assert not (await ann.slash("hit").answer()).private
        await ann.shown()
        assert (ann.moves, bob.moves) == (["hit"], [])
        await plays_normally(bot)


async def restart_and_prune(bot, change):
    """`change` is made while it is stopped. A server that left long ago is the last to be pruned,
    so its going shows that the others have had their turn."""
    departed = bot.discord.add_guild()
    await Seat(bot, departed).slash("daily").answer()
    await bot.stop()
    bot.discord.remove_guild(departed)
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE servers SET removed_at = 1 WHERE id = ?", (departed.id,))
        db.execute("DELETE FROM chores WHERE server = ?", (departed.id,))
    change()
    await bot.start()
    await until(lambda: not count(bot, f"servers WHERE id = {departed.id}"))


async def test_a_start_two_years_ahead_erases_ends_and_dates_nothing(bot):
    await bot.start()
    ann = await Seat(bot, admin=True).deal()
    await ann.press("Stand")
    await ann.slash("casino season", monthly=True).answer()
    await ann.press("Start my break", await ann.slash("break", duration="1 week").answer())

    await restart_and_prune(bot, lambda: set_clock(bot, 730 * DAY))
    bob, today = Seat(bot), payloads.now() // DAY
    await bob.slash("daily").answer()
    assert today <= bob.account.daily_day <= payloads.now() // DAY
    assert (await ann.slash("bet").answer()).private
    assert (count(bot, "rounds"), count(bot, "breaks")) == (1, 1)
    assert count(bot, "servers WHERE season > 1") == 0
    await until(lambda: files.daily_backups(bot.database))
    false_year = f"{datetime.fromtimestamp(payloads.now() + 730 * DAY, UTC):%Y-}"
    assert not [path for path in files.daily_backups(bot.database) if false_year in path.name]
    assert "ahead of Discord's" in bot.log


async def test_a_server_in_use_without_the_bot_user_is_never_erased(bot):
    discord = bot.discord
    await bot.start()
    ann = Seat(bot, discord.add_guild(bot_user=False))
    assert "oauth2/authorize" in (await ann.slash("balance").answer()).text

    def pass_a_month():
        discord.skew += 31 * DAY
        set_clock(bot, discord.skew)

    # The first restart finds it missing from the gateway's list, and the second would erase it.
    for _ in range(2):
        await ann.slash("daily").answer()
        bankroll = ann.account.bankroll
        await restart_and_prune(bot, pass_a_month)
        assert ann.account.bankroll == bankroll
    await ann.deal()
    await ann.press("Stand")
    assert count(bot, "rounds") == 1
