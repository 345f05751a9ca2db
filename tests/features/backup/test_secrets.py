"""After a restore, nothing is dealt or asked from a secret that the backup holds."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.core import big_jobs, servers
from bot.db import files, offline
from bot.features.admin import service as admin
from bot.features.table import closing as table_closing
from bot.features.table import store as table_store
from bot.features.tournament import store as tournament_store
from tests.cli.conftest import Shell
from tests.features.tournament.night import Night
from tests.support import at_once
from tests.support.casino import ADMIN, ANN, BOB, SERVER, House, lived_in
from tests.support.club import answer
from tests.support.messages import buttons_of, text_of
from tests.support.steps import casino, deal, says, staked

# The heading of a position that is being asked. Results have marks out of 10 too.
POSITION = r"Daily challenge\*\* · \d+/10\b"

STORE = Path(__file__).parents[2] / "db"
SAMPLES = [*sorted(STORE.glob("formats/00[12].sql")), *sorted(STORE.glob("released/*.sql")), None]


def live_seeds(path):
    with files.snapshot(path) as db:
        found = {held.seed for held in tournament_store.live(db, None)}
        for server in servers.everyone(db):
            found |= {spare.seed for spare in server.spares}
            found |= {s.seed for table in table_store.in_server(db, server.id) for s in table.shoes}
        return found


def written(sample, path):
    """None is today's format."""
    if sample is None:
        with closing(House()) as house:
            return lived_in(house).save(path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sample.read_text(encoding="utf-8"))
    return path


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", "casino.db")
    return Shell()


async def test_a_shoe_that_dealt_privately_after_the_backup_stays_private(club, host):
    async def play(private):
        await club.slash(club.ann, "blackjack", private=private)
        await club.slash(club.ann, "stand")

    await casino(club, "preset", name="vegas")
    await casino(club, "rules", insurance="never")
    await play(private=False)
    earlier = host.backup()
    (shoe,) = [shoe["id"] for shoe in club.export()["shoes"] if shoe["salt"]]
    await play(private=True)
    await play(private=False)
    await host.go_back(earlier)
    for member, told in ((club.bob, "at a private table"), (club.ann, "matches its seal")):
        assert says(text_of(answer(await club.slash(member, "verify", shoe=shoe))), told)


@pytest.mark.parametrize("in_the_copy", ["ann", "bob"])
async def test_private_play_stays_private_if_a_reset_is_undone(club, host, copy, in_the_copy):
    await club.slash(getattr(club, in_the_copy), "daily")
    earlier = copy()
    await club.slash(club.ann, "blackjack", private=True)
    await club.bot.casino.write(club.guild.id, at_once.reset, ADMIN)
    await host.go_back(earlier)
    assert answer(await club.slash(club.ann, "blackjack")).ephemeral


async def test_a_shoe_whose_seed_was_shown_is_not_dealt_again(club, host):
    async def play():
        await club.slash(club.ann, "bet")
        await club.slash(club.ann, "stand")

    await play()
    earlier = host.backup()
    await casino(club, "preset", name="arcade")
    await play()
    shown = {shoe["commitment"] for shoe in club.export()["shoes"] if shoe["seed"]}
    assert len(shown) == 2

    await host.go_back(earlier)
    await play()
    export = club.export()
    (used,) = (shoe for shoe in export["shoes"] if shoe["id"] == export["rounds"][-1]["shoe"])
    assert used["commitment"] not in shown and not used["late"]


async def test_open_stakes_go_back_and_a_hand_already_paid_stays_paid(club, host, rig):
    # Ann has a blackjack, Bob splits, and Cy's bet waits for the next round.
    await casino(club, "preset", name="vegas")
    await casino(club, "economy", bankroll="1000")
    await deal(club, rig, "A 8 6 K 8 9 2 3", club.ann, club.bob)
    await club.slash(club.bob, "split")
    await club.slash(club.cy, "bet", amount="25")
    assert [staked(club, member) for member in (club.ann, club.bob, club.cy)] == [0, 20, 25]
    hit = club.aim(club.bob, "Hit")

    assert says(await host.go_back(host.backup()), "45 staked chips")
    await club.land(hit)
    await club.wait(600)
    assert [club.bankroll(member) for member in (club.ann, club.bob, club.cy)] == [1015, 1000, 1000]
    assert club.export()["rounds"] == []
    await club.slash(club.ann, "bet")
    await club.slash(club.ann, "stand")
    await club.skip(400 * 86_400)
    host.check()


@pytest.mark.parametrize("started", [False, True])
async def test_a_tournament_is_called_off(club, host, started):
    night = Night(club)
    await night.open(club.ann, club.bob, start=started)
    assert says(await host.go_back(host.backup()), "1 tournament")
    await club.wait(15)
    assert says(night.says(), "called off")


@pytest.mark.parametrize("answered", [False, True])
async def test_a_challenge_under_way_is_not_resumed(club, host, answered):
    asked = answer(await club.slash(club.ann, "challenge"))
    if answered:
        await club.press(club.ann, "Hit", asked)
    await host.go_back(host.backup())
    shown = answer(await club.slash(club.ann, "challenge"))
    assert re.search(POSITION, text_of(asked))
    assert not re.search(POSITION, text_of(shown)) and "Hit" not in buttons_of(shown)
    assert says(text_of(shown), "/100") == answered


async def test_the_first_bet_afterwards_has_a_seed_that_was_sealed_in_time(club, host, copy):
    await club.slash(club.ann, "daily")
    earlier = copy()
    await club.bot.casino.database.close()
    host.run(*earlier)
    assert len(live_seeds(host.path)) == servers.SPARES_IN_STOCK
    await club.restart()
    await club.slash(club.ann, "bet")
    assert "Not sealed" not in host.run("verify", host.export()[1])


async def test_verify_counts_the_shoes_that_were_not_sealed_in_time(club, host):
    forget = "UPDATE servers SET spare_seed = NULL"
    await club.bot.casino.database.write(lambda db: db.execute(forget).rowcount)
    await club.slash(club.ann, "bet")
    assert "Not sealed in time: 1 shoe" in host.run("verify", host.export()[1])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem if sample else "today's")
def test_a_backup_of_any_format_keeps_no_seed_and_no_stake(shell, sample):
    backup = written(sample, Path("backup.db"))
    with offline.exclusive(Path(shutil.copy(backup, "migrated.db"))) as db:
        (server,) = servers.everyone(db)
        query = "SELECT user, bankroll + staked, 0 FROM players ORDER BY 1"
        owned = db.execute(query).fetchall()
    # The database that is replaced is in that format too, and holds a break.
    with closing(sqlite3.connect(shutil.copy(backup, "casino.db"))) as db, db:
        db.execute("INSERT INTO breaks VALUES (?, 5, 4000000000)", (server.id,))

    shell.ok("restore", backup)
    old, new = live_seeds(Path("migrated.db")), live_seeds(Path("casino.db"))
    assert old and len(new) > servers.SPARES_IN_STOCK and not old & new
    with files.snapshot(Path("casino.db")) as db:
        assert (
            db.execute("SELECT user, bankroll, staked FROM players ORDER BY 1").fetchall() == owned
        )
    shell.ok("audit")
    Path("export.json").write_text(text := shell.ok("export", "--server", server.id), "utf-8")
    assert "not revealed" not in shell.ok("verify", "export.json")
    assert json.loads(text)["breaks"][0]["user"] == "5"


def test_a_job_that_the_backup_was_half_way_through_draws_no_card(shell, monkeypatch):
    monkeypatch.setattr(table_closing, "TABLES_A_SLICE", 1)
    with closing(House()) as house:
        for channel, who in enumerate((ANN, BOB), start=1):
            while not (house.table(channel) and house.table(channel).open):
                house.bet(who, channel=channel)
        house.do(admin.begin_closing, ADMIN, None)
        assert house.do(big_jobs.progress)
        finished = len(house.db.execute("SELECT * FROM rounds").fetchall())
        house.save("backup.db")
    shell.ok("restore", "backup.db")
    assert len(json.loads(shell.ok("export", "--server", SERVER))["rounds"]) == finished
    shell.ok("audit")


# Dies just before its nth change to a file's name or existence, or its commit.
DYING = """
import os, sys
from pathlib import Path
from bot.cli import restore
from bot.db import files

left = int(sys.argv[1])

def step():
    global left
    left -= 1
    if left < 0:
        os._exit(9)

def connect(path, write, connect=files.connect):
    db = connect(path, write=write)
    db.set_trace_callback(lambda sql: sql == "COMMIT" and step())
    return db

def watch(event, args):
    if event in ("os.rename", "os.remove", "shutil.copyfile") and os.path.exists(args[0]):
        step()

files.connect = connect
sys.addaudithook(watch)
restore.restore(Path("casino.db"), open("backup.db", "rb"))
"""


def test_a_crash_at_any_step_leaves_the_old_database_or_the_finished_one(shell, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    path, backup = Path("casino.db"), written(None, Path("backup.db"))
    shutil.copy(backup, path)
    # What a kill leaves: the old seeds in the file, and all that came later only in its log.
    with closing(House(files.connect(path, write=True), first_seed=0)) as house:
        files.make_durable(house.db)
        house.db.executescript(
            "DELETE FROM tables; DELETE FROM seats; UPDATE servers SET spare_seed = NULL;"
            f"INSERT INTO breaks VALUES ({SERVER}, 5, 4000000000)"
        )
        left = {file: file.read_bytes() for file in (path, Path("casino.db-wal"))}

    for steps in range(50):
        Path("casino.db-shm").unlink(missing_ok=True)
        for file, content in left.items():
            file.write_bytes(content)
        ended = subprocess.run([sys.executable, "-c", DYING, str(steps)]).returncode
        assert not live_seeds(path) & live_seeds(backup)
        with files.snapshot(path) as db:
            assert db.execute("SELECT user FROM breaks").fetchall() == [(5,)]
        if ended != 9:
            break
    assert ended == 0 and steps >= 3
    shell.ok("audit")
