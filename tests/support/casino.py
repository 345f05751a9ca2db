"""The casino's services with no Discord, no timers and a clock that is moved by hand."""

import io
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace

from bot.core import configuring
from bot.core.casino import Casino
from bot.core.export import reader
from bot.core.request import Request, Who
from bot.core.transaction import Transaction
from bot.db.database import Database
from bot.features.admin import settings
from bot.features.all import FEATURES
from bot.features.backup.audit import audit
from bot.features.backup.restore import restore
from bot.features.backup.writer import of_server
from bot.features.bank import service as bank
from bot.features.league import service as league
from bot.features.table import dealer, play
from bot.features.table.loaded import tables
from bot.features.table.manager import TableManager
from bot.game.chips import CHIP
from bot.game.round import default_move
from bot.game.state import Move
from tests.support.league import end_season
from tests.support.rigging import seeds
from tests.support.shortcuts import empty_database, start_empty

SERVER = 900_000_000_000_000_001
HERE, THERE = 800_000_000_000_000_001, 800_000_000_000_000_002
FIRST_INTERACTION = 1_456_000_000_000_000_000
# Noon UTC on Wednesday 14 January 2026.
START = 1_768_392_000


def person(number, name=None):
    return Who(100_000_000_000_000_000 + number, name or f"Player {number}")


ANN, BOB, CY, ADMIN = map(person, (101, 102, 103, 199), ("Ann", "Bob", "Cy", "Admin"))


def request(who, channel=HERE, interaction=FIRST_INTERACTION):
    return Request(who, channel, (), interaction)


class House:
    """One server, in memory unless given a connection. Each job is one transaction."""

    def __init__(self, db=None, server=SERVER, first_seed=2**61):
        self.db = db or sqlite3.connect(":memory:", isolation_level=None)
        if db is None:
            self.db.deserialize(empty_database())
        self.server = server
        self.now = START
        # The id of the latest interaction.
        self.interaction = FIRST_INTERACTION
        self._seeds = seeds(first_seed)

    def close(self):
        self.db.close()

    def do(self, job, *args):
        with self.db:
            self.db.execute("BEGIN")
            tx = Transaction(self.db, self.server, self.now, self._seeds, FEATURES)
            result = job(tx, *args)
            tx.save()
        return result

    def ask(self, job, who, *args, channel=HERE):
        self.interaction += 1
        return self.do(job, request(who, channel, self.interaction), *args)

    def join(self, *people, channel=HERE):
        for who in people:
            self.ask(play.join, who, channel=channel)

    def bet(self, who, amount=10, channel=HERE):
        self.ask(play.bet, who, str(amount), channel=channel)

    def move(self, who, moves, text=None, channel=HERE):
        for move in moves.split():
            self.ask(play.move, who, Move(move), None, text, channel=channel)

    def stand_all(self, channel=HERE):
        while dealt := self.table(channel).open:
            self.do(lambda tx: dealer.play(tx, tables(tx).get(channel), default_move(dealt.round)))

    def play_rounds(self, count, who=ANN, channel=HERE):
        for _ in range(count):
            self.bet(who, channel=channel)
            self.stand_all(channel)

    def time_up(self, channel=HERE):
        table = self.table(channel)
        self.now = table.deadline
        self.do(dealer.time_up, channel, table.version)

    def cash_in(self, who, channel=HERE):
        return self.ask(league.cash_in, who, None, channel=channel)

    def grant(self, who, amount, how="set", reason="for the test"):
        return self.do(bank.grant, ADMIN, who, bank.Grant(how), str(amount), reason)

    def preset(self, name):
        self.do(settings.set_preset, ADMIN, name)

    def rules(self, **changes):
        self.settings(rules=replace(self.do(configuring.current).rules, **changes))

    def settings(self, **changes):
        self.do(configuring.change, ADMIN, changes)

    def table(self, channel=HERE):
        return self.do(lambda tx: tables(tx).find(channel))

    def view(self, channel=HERE):
        return self.do(lambda tx: tables(tx).view(tables(tx).find(channel)))

    def player(self, who):
        return self.do(Transaction.find_player, who.user)

    def bankroll(self, who):
        return self.player(who).bankroll / CHIP

    def standings(self, who=ANN, board="league", period="season", page=1):
        return self.do(league.standings, who.user, board, league.Period(period), page)

    def board(self, **which):
        return [(place.name, place.amount / CHIP) for place in self.standings(**which).places]

    def export(self):
        return json.loads(b"".join(of_server(self.db, self.server)))

    def load(self, export):
        with self.db:
            self.db.execute("BEGIN")
            return restore(self.db, reader.read(io.BytesIO(json.dumps(export).encode())), self.now)

    def faults(self):
        return audit(self.db).faults

    def save(self, path):
        with closing(sqlite3.connect(path)) as file:
            self.db.backup(file)
        return path


def lived_in(house):
    """Two presets, two seasons, a league, a bet held, and Ann's and Bob's hands open HERE."""
    house.settings(turn_seconds=45, currency="florins")
    house.grant(CY, "250.50", "give")
    house.do(bank.take_daily, ANN)
    for preset in ("arcade", "vegas"):
        house.preset(preset)
        for who in (ANN, BOB):
            house.play_rounds(1, who, THERE)
            while house.player(who).visit <= 0:
                house.cash_in(who, THERE)
                house.play_rounds(1, who, THERE)
            house.cash_in(who, THERE)
        if preset == "arcade":
            house.do(end_season, ADMIN, 1)
    house.join(ANN, BOB)
    for finished in range(100):
        house.bet(ANN, 20)
        house.bet(BOB, 15)
        dealt = house.table().open
        if finished >= 2 and dealt and not any(seat.played for seat in dealt.round.seats):
            break
        house.stand_all()
    house.bet(CY, 25)
    return house


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def running(path):
    """The real game manager on a real file, for what depends on its transactions."""
    start_empty(path)
    async with opened(path) as database:
        casino = Casino(database, FEATURES, lambda: START, seeds())
        # So that a test needs only the one object.
        casino.tables = TableManager(casino, await_showing=False)
        try:
            yield casino
        finally:
            await casino.stop()
            await casino.tables.timers.stop()
