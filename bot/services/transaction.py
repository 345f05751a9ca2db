"""One server's state for the length of one job. Whatever a job changes is saved at its end."""

import sqlite3
from collections.abc import Callable
from typing import Any

from bot.game.cards import DECK
from bot.game.legal import legal_moves
from bot.game.shoe import commitment
from bot.game.shown import show
from bot.services.durations import DAY
from bot.services.views import Patron, RoundView, TableView, Who
from bot.store import league, tables
from bot.store.players import LEDGER, NOBODY, PLAYERS, Entry, Kind, Player
from bot.store.servers import CHANGES, SERVERS, Change, Server, Settings, read_settings
from bot.store.tables import Dealt, LiveShoe, Table

# How long an empty table is taken to be still on somebody's screen.
IN_VIEW_SECONDS = 600


class Transaction:
    def __init__(
        self, db: sqlite3.Connection, server: int, now: float, new_seed: Callable[[], bytes]
    ) -> None:
        self.db = db
        self.clock = now
        self.now = int(now)
        self.today = self.now // DAY
        self._new_seed = new_seed
        stored = SERVERS.get(db, server)
        self.server = stored or Server(server)
        self._server_as_stored = stored and SERVERS.values(stored)
        self._players: dict[int, Player] = {}
        self._as_stored: dict[int, tuple[Any, ...]] = {}
        self._tables: dict[int, Table] = {}

    @property
    def settings(self) -> Settings:
        return read_settings(self.server.settings)

    @property
    def tomorrow(self) -> int:
        return (self.today + 1) * DAY

    def find_player(self, user: int) -> Player | None:
        if user not in self._players:
            player = PLAYERS.get(self.db, self.server.id, user)
            if player is None:
                return None
            self._players[user] = player
            self._as_stored[user] = PLAYERS.values(player)
        return self._players[user]

    def player(self, user: int) -> Player:
        """Someone who is known to have an account."""
        player = self.find_player(user)
        if player is None:
            raise LookupError(f"user {user} has no account in server {self.server.id}")
        return player

    def greet(self, who: Who) -> Player | None:
        """Whoever uses the bot is in the server, under the name that they have now."""
        player = self.find_player(who.user)
        if player:
            player.name = who.name
            if player.gone:
                player.gone = 0
                league.set_gone(self.db, self.server.id, who.user, gone=False)
        return player

    def account(self, who: Who) -> Player:
        """Opens one for a newcomer."""
        player = self.greet(who)
        if player is None:
            player = self._players[who.user] = Player(self.server.id, who.user, who.name)
            self.move_chips(player, Kind.OPENING, self.settings.starting_bankroll)
        return player

    def move_chips(
        self,
        player: Player,
        kind: Kind,
        amount: int,
        round_id: int | None = None,
        admin: int | None = None,
        reason: str | None = None,
    ) -> None:
        """The only way that a job changes a bankroll."""
        player.bankroll += amount
        moved = player.server, player.user, self.now, kind, amount, player.bankroll
        LEDGER.put(self.db, Entry(*moved, round_id, admin, reason))

    def log_change(self, admin: Who, what: str, before: str = "", after: str = "") -> None:
        CHANGES.put(self.db, Change(self.server.id, self.now, *admin, what, before, after))

    def look_at(self, channel: int) -> Table | None:
        """A table to read, not to change."""
        return self._tables.get(channel) or tables.get(self.db, self.server.id, channel)

    def table(self, channel: int) -> Table:
        """A table to change, laid out if the channel has none."""
        if channel not in self._tables:
            # Versions start from the time, so they keep rising if a pruned table is laid out again.
            table = self.look_at(channel) or Table(
                self.server.id, channel, version=self.now * 1000, shoes=[self.new_shoe()]
            )
            table.notices = []
            self._tables[channel] = table
        return self._tables[channel]

    def seated_at(self, user: int) -> list[Table]:
        """The tables where they have a seat, each of which will be redrawn."""
        channels = tables.channels(self.db, self.server.id, user=user)
        seen = (self.look_at(channel) for channel in channels)
        return [self.table(table.channel) for table in seen if table and user in table.bets]

    def redraw_tables(self) -> None:
        for channel in tables.in_use(self.db, self.server.id, since=self.now - IN_VIEW_SECONDS):
            self.table(channel)

    def new_shoe(self) -> LiveShoe:
        self.server.last_shoe += 1
        return LiveShoe(self.server.last_shoe, self._new_seed(), self.settings.rules.decks)

    def save_players(self) -> None:
        """Also forgets them, so that SQL over many players may follow."""
        for user, player in self._players.items():
            if PLAYERS.values(player) != self._as_stored.get(user):
                PLAYERS.put(self.db, player)
        self._players.clear()
        self._as_stored.clear()

    def save(self) -> list[TableView]:
        """Returns the tables that changed."""
        views = []
        for table in self._tables.values():
            table.version += 1
            table.used_at = self.now
            tables.put(self.db, table)
            views.append(self.view(table))
        self.save_players()
        if SERVERS.values(self.server) != self._server_as_stored:
            SERVERS.put(self.db, self.server)
        return views

    def view(self, table: Table) -> TableView:
        dealt, last, settings = table.open, table.last, self.settings
        users = {*table.bets, *(dealt.users if dealt else ()), *(last.users if last else ())}
        users.update(notice.user for notice in table.notices if notice.user)
        patrons = {user: self._patron(user) for user in users}
        in_use = [shoe for shoe in table.shoes if shoe.salt is not None]
        if in_use:
            drawn = table.position + (len(dealt.round.cards) if dealt else 0)
            left = sum(shoe.size for shoe in in_use) - drawn
        else:
            left = settings.rules.decks * len(DECK)
        spare = patrons[dealt.users[dealt.round.turn]].bankroll if dealt else 0
        return TableView(
            server=table.server,
            channel=table.channel,
            version=table.version,
            message=table.message,
            settings=settings,
            deadline=table.deadline,
            wait=table.wait,
            bets=table.bets,
            open=_round_view(dealt),
            last=_round_view(last),
            legal=legal_moves(dealt.round, spare) if dealt else (),
            patrons=patrons,
            notices=table.notices,
            cards_left=left,
            new_shoe=table.position == 0 or len(in_use) > 1,
            commitment=commitment((in_use or table.shoes)[-1].seed),
        )

    def _patron(self, user: int) -> Patron:
        player = Player(self.server.id, NOBODY, "") if user == NOBODY else self.player(user)
        ready = player.daily_day < self.today
        return Patron(player.name, player.bankroll, player.visit, player.score, ready)


def _round_view(dealt: Dealt | None) -> RoundView | None:
    return RoundView(dealt.id, dealt.preset, dealt.users, show(dealt.round)) if dealt else None
