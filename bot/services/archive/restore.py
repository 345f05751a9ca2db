"""Loads an export in place of whatever the database holds for its server."""

import sqlite3
from collections import Counter
from typing import Any, NamedTuple

from bot.game.state import Phase
from bot.services import refusals, settings
from bot.services.archive import shapes
from bot.services.archive.export import COUNTERS
from bot.services.archive.shapes import BadExport, Json, reading
from bot.store import erase, players, rounds, stats
from bot.store.league import ALL_TIME, LEAGUE, season_period
from bot.store.players import BREAKS, LEDGER, NOBODY, PLAYERS, TABLE_KINDS, Entry, Kind, Player
from bot.store.rounds import SHOES
from bot.store.rows import Row, Rows
from bot.store.servers import CHANGES, SERVERS, Server, write_settings
from bot.store.stats import CURVE, STATS


class Restored(NamedTuple):
    server: int
    players: int
    rounds: int
    returned: int


def server_of(export: Json) -> int:
    with reading("its server"):
        return shapes.read_id("server", export["server"])


def restore(db: sqlite3.Connection, export: Json, now: int) -> Restored:
    """Call inside a transaction: a fault anywhere raises BadExport."""
    return _Loader(db, export, now).load()


class _Loader:
    def __init__(self, db: sqlite3.Connection, export: Json, now: int) -> None:
        self.db = db
        self.export = export
        self.now = now
        self.server = Server(server_of(export))

    def load(self) -> Restored:
        erase.server(self.db, self.server.id)
        self._load_settings()
        for number, values in enumerate(self.export["players"], start=1):
            with reading(f"players, item {number}"):
                if "bankroll" not in values:
                    raise KeyError("bankroll")
        accounts = {player.user: player for player in self._put("players", PLAYERS, name="")}
        if len(accounts) != len(self.export["players"]):
            raise BadExport("players: someone is listed twice")
        self._load_league(accounts)
        self._put("stats", STATS)
        self._put("curve", CURVE)
        self._put("changes", CHANGES)
        for pause in self._read("breaks", BREAKS):
            players.extend_break(self.db, pause.server, pause.user, pause.until)
        shoes = self._put("shoes", SHOES, first_round=None, retired_at=self.now)
        self.server.last_shoe = max([self.server.last_shoe, *(shoe.id for shoe in shoes)])
        returned = sum(player.staked for player in accounts.values())
        with reading("the accounts", sqlite3.IntegrityError):
            self._balance(accounts, self._load_rounds(accounts))
            SERVERS.put(self.db, self.server)
        return Restored(self.server.id, len(accounts), len(self.export["rounds"]), returned)

    def _load_settings(self) -> None:
        with reading("its settings", refusals.Impossible):
            for name in COUNTERS:
                if self.export.get(name) is not None:
                    setattr(self.server, name, int(self.export[name]))
            if "settings" in self.export:
                held = shapes.read_settings(self.export["settings"])
                settings.check(held)
                self.server.settings = write_settings(held)

    def _load_league(self, accounts: dict[int, Player]) -> None:
        season = season_period(self.server.season)
        if "scores" not in self.export:
            with reading("league"):
                self.export["scores"] = [
                    entry | {"period": period, "entry": number}
                    for number, entry in enumerate(self.export["league"], start=1)
                    for period in (season, ALL_TIME)
                ]
        for score in self._put("scores", LEAGUE, at=self.now):
            if score.user not in accounts:
                raise BadExport(f"league: user {score.user} is not among the players")
            if score.period == season:
                accounts[score.user].score = score.winnings
            self.server.last_entry = max(self.server.last_entry, score.entry)

    def _load_rounds(self, accounts: dict[int, Player]) -> Counter[int]:
        """Returns each player's net over them."""
        nets: Counter[int] = Counter()
        with reading("rulebooks"):
            rulebooks = shapes.read_rulebooks(self.export)
        for number, values in enumerate(self.export["rounds"], start=1):
            with reading(f"rounds, item {number}", sqlite3.IntegrityError):
                record = shapes.read_round(values, rulebooks, self.now)
                if record.replay().phase is not Phase.OVER:
                    raise ValueError("its moves do not finish the round")
                rounds.add(self.db, self.server.id, record)
                for seat in (seat for seat in record.seats if seat.user != NOBODY):
                    if seat.user not in accounts:
                        raise ValueError(f"user {seat.user} is not among the players")
                    rounds.add_result(self.db, self.server.id, seat.user, record.id, seat.net)
                    nets[seat.user] += seat.net
            self.server.last_round = max(self.server.last_round, record.id)
        return nets

    def _balance(self, accounts: dict[int, Player], nets: Counter[int]) -> None:
        """Returns stakes, and books whatever the file's own ledger does not explain."""
        booked: Counter[int] = Counter()
        played: Counter[int] = Counter()
        for entry in self._put("ledger", LEDGER):
            if entry.user not in accounts:
                raise BadExport(f"ledger: user {entry.user} is not among the players")
            booked[entry.user] += entry.amount
            played[entry.user] += entry.amount if Kind(entry.kind) in TABLE_KINDS else 0
        for user, player in accounts.items():
            record = stats.of(self.db, player.server, user)
            if "stats" not in self.export:
                record.net = nets[user]
            record.pruned_results = record.net - nets[user]
            record.pruned_ledger = record.net - played[user] - player.staked
            if record != stats.Stats(player.server, user):
                STATS.put(self.db, record)
            self._book(player, Kind.IMPORT, player.bankroll - booked[user] - record.pruned_ledger)
            stake, player.staked = player.staked, 0
            player.bankroll += stake
            self._book(player, Kind.RETURNED, stake)
            PLAYERS.put(self.db, player)

    def _book(self, player: Player, kind: Kind, amount: int) -> None:
        if amount:
            entry = Entry(player.server, player.user, self.now, kind, amount, player.bankroll)
            LEDGER.put(self.db, entry)

    def _read(self, key: str, rows: Rows[Row], **defaults: Any) -> list[Row]:
        read = []
        with reading(key):
            for number, values in enumerate(self.export.get(key, ()), start=1):
                with reading(f"{key}, item {number}"):
                    read.append(shapes.read_row(rows, values, server=self.server.id, **defaults))
        return read

    def _put(self, key: str, rows: Rows[Row], **defaults: Any) -> list[Row]:
        read = self._read(key, rows, **defaults)
        for number, row in enumerate(read, start=1):
            with reading(f"{key}, item {number}", sqlite3.IntegrityError, sqlite3.ProgrammingError):
                rows.put(self.db, row)
        return read
