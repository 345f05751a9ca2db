"""Kills the real bot at random instants under load, and checks the disk after each kill.

python -m benchmarks.kills --kills 500 --seed 1

The load is shared tables at both paces, solo tables public and private, tournaments for prizes,
game nights, bans, group DMs, and a seat that two players want. The badges must be those that the
hands and tournaments on disk have earned. Every check reads the whole database, so a new one is
begun, with the next seed, after every so many kills.
The seed fixes the players' choices and the delay before each kill. It cannot fix the shuffles or
the system's scheduling, so a failure also keeps its database and log.
"""

import asyncio
import contextlib
import random
import shutil
import signal
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from bot.db import files
from bot.features.backup.audit import audit
from bot.features.table import store as table_store
from tests.loopback import Loopback, Process, payloads, until
from tests.loopback.crowd import Crowd
from tests.loopback.side_shows import Bans, GameNights, OneSeat, Sleepers, Tournaments
from tests.simulation import badges, tables

LONGEST_PLAY = 0.3
# After every so many kills come one in mid-start and one clean stop.
EXTRAS_EVERY = 10
# Scheduled jobs start only once the bot is ready, so one life in so many waits for that.
READY_EVERY, READY, LONGEST_BACKLOG = 5, "Ready as", 1.5
# And after so many, a life long enough for a hand to time out.
DOZE_EVERY = 50
TIDY_SECONDS = 120
ROUNDS = """
SELECT server, rounds.id, channel, rules, seats, cards, movers
FROM rounds JOIN rulebooks ON rulebooks.id = rulebook
"""
TITLES = """
SELECT e.server, user, 'tournament_title' FROM entrants AS e
JOIN tournaments AS t ON (t.server, t.id) = (e.server, tournament)
WHERE stage = 'finished' AND place = 1
"""


class Trial:
    def __init__(self, bot: Process, crowd: Crowd, seed: int) -> None:
        self.bot = bot
        self.crowd = crowd
        self.chance = random.Random(seed)
        self.counts: Counter[str] = Counter()
        self.start_seconds = 0.0
        # The badges of each round that has ended, by server and number.
        self.earned: dict[tuple[int, int], set] = {}
        self.stop_seconds: list[float] = []
        self.guilds = [*crowd.guilds.values(), *(show.guild for show in crowd.side_shows)]

    async def run(self, kills: int) -> None:
        await self.crowd.sit_down()
        for number in range(1, kills + 1):
            doze, ready = number % DOZE_EVERY == 2, number % READY_EVERY == 0
            await self.play_until(signal.SIGKILL, doze, ready)
            self.counts["kills under load"] += 1
            if number % EXTRAS_EVERY == 0 or number == kills:
                await self.kill_in_mid_start()
                await self.play_until(self.chance.choice([signal.SIGTERM, signal.SIGINT]))
        await self.check_tidied()
        await self.check_by_command_line()
        self.counts["bets and moves"] = self.crowd.acts

    async def play_until(
        self, how: signal.Signals, doze: bool = False, ready: bool = False
    ) -> None:
        earlier = len(self.bot.log)
        if not self.bot.alive:
            began = time.perf_counter()
            await self.bot.start()
            self.start_seconds = time.perf_counter() - began
        self.crowd.play()
        # Every table goes on from the buttons that the last process left in its channel.
        await until(self.crowd.every_table_moved)
        if ready:
            await until(lambda: READY in self.bot.log[earlier:])
            await asyncio.sleep(self.chance.uniform(0, LONGEST_BACKLOG))
        if doze:
            await self.crowd.side_shows[-1].doze(self.in_play)
        await asyncio.sleep(self.chance.uniform(0, LONGEST_PLAY))
        began = time.perf_counter()
        code = await self.bot.stop(how)
        if how is not signal.SIGKILL:
            self.stop_seconds.append(time.perf_counter() - began)
        assert code == (-how if how is signal.SIGKILL else 0), f"{how.name} gave exit code {code}"
        await self.crowd.pause()
        self.check()

    async def kill_in_mid_start(self) -> None:
        starting = asyncio.create_task(self.bot.start())
        await until(lambda: self.bot.alive)
        # The first half of a start is imports, and the resuming comes just after its end.
        await asyncio.sleep(self.start_seconds * self.chance.uniform(0.5, 1.1))
        await self.bot.kill()
        with contextlib.suppress(RuntimeError):
            await starting
        await self.crowd.pause()
        self.check()
        self.counts["kills in mid-start"] += 1

    def in_play(self, channel) -> bool:
        with files.snapshot(self.bot.database) as db:
            table = table_store.get(db, channel.guild.id, channel.id)
        return bool(table and table.open)

    async def check_tidied(self) -> None:
        """Left alone, the bot should take down every old table that the kills left up."""

        def left_up() -> int:
            # In a DM, only the token that the kill lost could have deleted one.
            channels = (t.channel.messages.values() for t in self.crowd.tables if not t.in_dm)
            return sum(max(0, sum(bool(m.enabled) for m in held) - 1) for held in channels)

        self.counts["old tables up at the last stop"] = left_up()
        await self.bot.start()
        with contextlib.suppress(TimeoutError):
            await until(lambda: not left_up(), within=TIDY_SECONDS)
        self.counts[f"of those still up {TIDY_SECONDS} s after a start"] = left_up()
        await self.bot.stop(signal.SIGTERM)

    def check(self) -> None:
        self.counts["acts saved but never shown"] += self.crowd.check(self.bot.database)
        with files.snapshot(self.bot.database) as db:
            faults = audit(db).faults
            assert not faults, faults[:5]
            for show in self.crowd.side_shows:
                for name, count in show.check(db).items():
                    self.counts[name] = count
            self.counts["badges"] = self.check_badges(db)
            self.counts["rounds"] = db.execute("SELECT count(*) FROM rounds").fetchone()[0]
        assert "Traceback" not in self.bot.log, "the bot logged a traceback"
        assert not self.bot.discord.rest.mistakes, self.bot.discord.rest.mistakes[:5]

    def check_badges(self, db) -> int:
        """A seat is paid, and earns its badge, as soon as its result is known."""

        def earned(server, round_) -> set:
            paid = (seat for seat in round_.seats if seat.settled)
            return {(server, seat.user, badge) for seat in paid for badge in badges.rare(seat)}

        for server, *row in db.execute(ROUNDS):
            if (server, row[0]) not in self.earned:
                self.earned[server, row[0]] = earned(server, tables.recorded(row))
        due = set(db.execute(TITLES)).union(*self.earned.values())
        for server, state in db.execute("SELECT server, state FROM tables"):
            if dealt := tables.parse(state)["open"]:
                due |= earned(server, tables.stored(dealt))
        saved = set(db.execute("SELECT server, user, badge FROM badges"))
        assert saved == due, f"badges not earned: {saved - due}; not saved: {due - saved}"
        return len(saved)

    async def check_by_command_line(self) -> None:
        async def output(*arguments: object) -> str:
            finished = await self.bot.command(*arguments)
            assert finished.code == 0, finished
            return finished.out

        await output("audit")
        for place in (*self.guilds, *(t.channel for t in self.crowd.tables if t.in_dm)):
            export = self.bot.folder / f"{place.id}.json"
            export.write_text(await output("export", "--server", place.id))
            await output("verify", export)


async def measure(folder: Path, kills: int, seed: int, table_count: int) -> Trial:
    async with Loopback(seed, check_spec=False) as discord:
        kinds = Tournaments, GameNights, Bans, OneSeat, Sleepers
        shows = [kind(discord, random.Random(seed)) for kind in kinds]
        trial = Trial(
            Process(discord, folder, module="tests.support.hurried"),
            Crowd(discord, seed, table_count, shows),
            seed,
        )
        for guild in trial.guilds:
            guild.bot_permissions |= payloads.READ_HISTORY
        try:
            async with trial.bot.running():
                await trial.run(kills)
        finally:
            (folder / "bot.log").write_text(trial.bot.log)
    return trial


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=500)
@click.option("--seed", type=int, default=lambda: random.randrange(10**6))
@click.option("--tables", "table_count", type=click.IntRange(3), default=30)
@click.option("--each", type=click.IntRange(1), default=50, help="Kills for each database.")
def main(kills: int, seed: int, table_count: int, each: int) -> None:
    counts: Counter[str] = Counter()
    stops: list[float] = []
    for own_seed, done in enumerate(range(0, kills, each), seed):
        folder = Path(tempfile.mkdtemp(prefix="kills-"))
        try:
            trial = asyncio.run(measure(folder, min(each, kills - done), own_seed, table_count))
        except Exception as error:
            error.add_note(f"FAILED with --seed {own_seed}. The database and log are in {folder}.")
            raise
        shutil.rmtree(folder)
        counts.update(trial.counts)
        stops += trial.stop_seconds
        click.echo(f"Seed {own_seed}: {dict(trial.counts)}", err=True)
    click.echo(f"{table_count} tables: nothing seen was lost; audit and verify passed.")
    for name, count in counts.items():
        click.echo(f"{count:>8,} {name}")
    click.echo(
        f"{len(stops):>8,} clean stops under load: "
        f"median {statistics.median(stops):.2f} s, longest {max(stops):.2f} s"
    )


if __name__ == "__main__":
    main()
