"""What a host does: starting, checking, backing up, restoring and sharding."""

import asyncio
import sqlite3
import stat
from contextlib import closing

import msgspec

from bot.db import files
from tests.loopback import Process, payloads, until
from tests.loopback.forked import Forked
from tests.loopback.interactions import TOKEN_PREFIX
from tests.loopback.payloads import APPLICATION, INVITED
from tests.loopback.process import KILL, KILLED, WINDOWS
from tests.process.seat import Seat

MISCONFIGURED = 78


def refused(finished, saying):
    assert finished.code == MISCONFIGURED
    assert saying in finished.err
    assert "Traceback" not in finished.err
    assert len(finished.err.splitlines()) <= 2


async def test_a_wrong_token_gets_a_sentence(cold):
    for command in ("run", "check"):
        finished = await cold.command(command, DISCORD_TOKEN="not.the.token")
        refused(finished, "Discord refused DISCORD_TOKEN")
        assert "not.the.token" not in finished.err + finished.out
    assert cold.discord.rest.calls == {"login": 2}


async def test_a_token_reset_while_running_stops_the_bot_for_good(cold):
    await cold.start()
    # If the closing frame is lost, as it can be on Windows, the resume is refused in its turn.
    cold.discord.token = "a.new.token"
    await cold.discord.gateway.close(4004)
    assert await cold.wait() == MISCONFIGURED
    assert "Discord refused DISCORD_TOKEN" in cold.log
    assert "Traceback" not in cold.log


async def test_beside_a_running_bot_check_works_and_a_second_copy_does_not(own):
    await own.start()
    ann = await Seat(own).deal()
    check, second = await asyncio.gather(own.command("check"), own.command("run"))
    refused(second, "Another copy")
    assert check.code == 0
    assert f"client_id={APPLICATION}" in check.out
    assert f"permissions={INVITED}" in check.out
    assert own.discord.gateway.counts == {"identify": 1}
    await ann.press("Stand")
    assert ann.paid_once


async def test_commands_are_synced_only_when_they_have_changed(own):
    async def syncs_in_a_start():
        before = own.discord.rest.calls["sync_commands"]
        logged = len(own.log)
        await own.start()
        await until(lambda: "slash commands" in own.log[logged:])
        await own.stop()
        return own.discord.rest.calls["sync_commands"] - before

    assert await syncs_in_a_start() == 1
    assert await syncs_in_a_start() == 0
    with closing(sqlite3.connect(own.database)) as db, db:
        db.execute("UPDATE notes SET value = 'of an older version' WHERE key LIKE 'commands%'")
    assert await syncs_in_a_start() == 1


async def test_no_token_or_live_seed_is_logged_even_when_calls_fail(own):
    own.settings["LOG_LEVEL"] = "DEBUG"
    await own.start()
    seats = [await Seat(own).deal() for _ in range(3)]
    faults = own.discord.faults
    faults.add(channel=seats[0].channel, error=429, times=2)
    faults.add(channel=seats[1].channel, reset=True, times=2)
    faults.add(channel=seats[2].channel, error=50027, times=2)
    for seat in seats:
        seat.press("Hit")
    for seat in seats:
        await until(lambda seat=seat: seat.moves and seat.is_shown())
    # A damaged table makes the bot log a traceback from among the seeds.
    seeds = [shoe.seed for seat in seats for shoe in seat.stored.shoes]
    with closing(sqlite3.connect(own.database)) as db, db:
        db.execute("UPDATE tables SET state = json_set(state, '$.open.cards', json('[]'))")
    assert "Sorry" in (await seats[0].press("Stand").answer()).text
    await own.stop()

    assert "was not drawn" in own.log
    assert "Traceback" in own.log
    written = [form for seed in seeds for form in (seed.hex(), repr(seed)[2:-1])]
    assert [s for s in (own.discord.token, TOKEN_PREFIX, *written) if s in own.log] == []


async def test_a_backup_of_a_running_bot_is_private_and_gives_the_stake_back(own):
    await own.start()
    ann = await Seat(own).deal()
    await ann.press("Hit")
    backup = own.folder / "kept.db"
    assert (await own.command("backup", backup)).code == 0
    await ann.press("Stand")

    await until(lambda: files.daily_backups(own.database))
    made = [backup, own.database.parent, *own.database.parent.rglob("*")]
    assert {"blackjack.db-wal", "blackjack.db-shm"} <= {path.name for path in made}
    # Windows has no modes. See tests/db/test_windows_permissions.py.
    assert WINDOWS or [p.name for p in made if stat.S_IMODE(p.stat().st_mode) & 0o077] == []

    # A kill leaves a write-ahead log, which belongs to the old file and must go with it.
    await own.kill()
    assert (await own.command("restore", backup)).code == 0
    await own.start()
    assert WINDOWS or stat.S_IMODE(own.database.stat().st_mode) == 0o600
    assert not ann.stored.open
    with files.snapshot(own.database) as db:
        assert db.execute("SELECT bankroll, staked FROM players").fetchall() == [(100_000, 0)]
    assert (await own.command("audit")).code == 0


async def test_two_processes_share_the_shards_and_a_server_moves_between_them(own):
    discord = own.discord
    guilds = [*discord.guilds.values(), discord.add_guild()]
    own.settings |= {"SHARD_COUNT": 2, "SHARD_IDS": 0}
    other = Forked(discord, own.folder / "other", SHARD_COUNT=2, SHARD_IDS=1)
    await own.start()
    async with other.running():
        ann, bob = await Seat(own, guilds[0]).deal(), await Seat(other, guilds[1]).deal()
        await bob.press("Stand")
        bankroll = bob.account.bankroll
        await (bob_again := Seat(other, guilds[1])).deal()
        assert discord.rest.calls["sync_commands"] == 1
        for bot, guild in ((own, guilds[0]), (other, guilds[1])):
            with files.snapshot(bot.database) as db:
                assert db.execute("SELECT id FROM servers").fetchall() == [(guild.id,)]
        await asyncio.gather(own.stop(), other.stop())
        export = await other.command("export", "--server", guilds[1].id)

    assert len(msgspec.json.decode(export.out)["rounds"]) == 1
    (file := own.folder / "server.json").write_text(export.out)
    assert (await own.command("import", file)).code == 0
    own.settings |= {"SHARD_COUNT": 1}
    await own.start()
    bob.bot = bob_again.bot = own
    assert bob.account.bankroll == bankroll
    # The open round did not travel: its stake is back, and its buttons are dead.
    assert (bob_again.account.bankroll, bob_again.account.staked) == (100_000, 0)
    assert (await bob_again.press("Hit").answer()).private
    assert not (await bob.slash("bet").answer()).private
    await ann.press("Stand")
    assert ann.paid_once
    assert (await own.command("audit")).code == 0


async def test_during_a_ban_a_start_says_so_and_with_hold_it_waits_and_then_deals(own):
    discord = own.discord
    discord.cloudflare.ban(1800)
    finished = await own.command("run")
    assert finished.code == 1
    assert "blocked this address for about 30 min" in finished.err

    held = Process(discord, own.folder, arguments=("run", "--hold"))
    refuse = discord.cloudflare.refusal

    def ban_at_first_sight(*route):
        if discord.cloudflare.turned_away == 1:
            discord.cloudflare.ban(1)
        return refuse(*route)

    discord.cloudflare.refusal = ban_at_first_sight
    async with held.running():
        assert "Waiting, and then trying again" in held.log
        assert discord.cloudflare.turned_away == 2
        await Seat(held).deal()
        assert await held.stop() == 0


async def test_a_name_that_the_console_cannot_show_fails_no_command(own, monkeypatch):
    monkeypatch.setitem(payloads.BOT, "username", "Zoë 🃏")
    finished = await own.command("check", PYTHONIOENCODING="cp1252")
    assert finished.code == 0
    assert "\\U0001f0cf" in finished.out


async def test_no_worker_outlives_a_killed_bot(cold):
    await cold.start()
    ann = await Seat(cold).deal()
    assert "Stand" in (await ann.slash("hint").answer()).text
    assert await cold.stop(KILL) == KILLED
