"""The last seven days beside the seven before. Days are UTC's, and today is the last of them.

Nothing is stored for this, so it follows every deletion, reset, import and restore by itself.
A busy server's finished days are remembered, for as long as the rounds behind them are the same.
"""

import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bot.core.durations import DAY, HOUR
from bot.core.players import Kind
from bot.core.servers import SERVERS
from bot.features.overview import store
from bot.features.overview.store import Spell
from bot.features.tournament.ending import won_in

WEEK = 7
# Among fewer players than this, a figure would tell when one of them plays, or what they won.
CROWD = 3
HOURS_NAMED = 3
# A day with fewer rounds is added up again in no time.
WORTH_REMEMBERING = 200
# Two weeks with this many rounds are added up before anybody asks.
WORTH_PREPARING = 10_000


class Day(NamedTuple):
    players: Sequence[int]
    rounds: int
    house_won: int
    # These two are by the hour of the day. No more than `CROWD` players are kept for each hour.
    hands: Counter[int]
    some_players: dict[int, list[int]]


class Chips(NamedTuple):
    """What the players gained from each source. A loss is negative."""

    starting: int
    dailies: int
    gifts: int
    taken: int
    prizes: int
    imported: int
    # None if too few played.
    tables: int | None


class Overview(NamedTuple):
    # When the first of the fourteen days began, and the hands of each.
    since: int
    hands: list[int]
    players: int
    players_before: int
    # Those who played in both weeks.
    returning: int
    # Whether enough played in the two weeks for the hands to be shown day by day.
    charted: bool
    # Hours of the day, in UTC, busiest first.
    busiest: list[int]
    chips: Chips


class _Source(NamedTuple):
    """All that a day's figures depend on. A finished round changes only by a deletion."""

    server: int
    start: int
    numbers: range
    deletions: tuple[int, int | None]


class _Regulars:
    """Who played at the tables on the finished days. It is kept, as large sets are slow to make."""

    def __init__(self, days: list[Day]) -> None:
        self.days = days
        self._before, self._week = _players(days[:WEEK]), _players(days[WEEK:])
        self._both = len(self._before & self._week)

    def counts_with(self, before: set[int], week: set[int]) -> tuple[int, int, int]:
        """The players of the week before, of this week and of both, with these few added."""
        before, week = before - self._before, week - self._week
        both = len(week & self._before) + len(before & self._week) + len(week & before)
        return len(self._before) + len(before), len(self._week) + len(week), self._both + both


class Overviews:
    """For one job at a time, as `Database.read_at_length` runs them."""

    def __init__(self) -> None:
        self._remembered: dict[_Source, Day] = {}
        self._regulars: dict[int, _Regulars] = {}

    def of(self, db: sqlite3.Connection, server: int, now: int) -> Overview:
        since = _first_day(now)
        *finished, today = self._days_at_tables(db, server, since)
        days = [[day] for day in (*finished, today)]
        for spell in store.in_tournaments(db, server, since):
            days[min((spell.at - since) // DAY, len(days) - 1)].append(_added_up([spell]))
        week = [part for day in days[WEEK:] for part in day]
        before, players, returning = self._regulars_of(server, finished).counts_with(
            _players(tournament for day in days[:WEEK] for tournament in day[1:]),
            _players([today, *(tournament for day in days[WEEK:] for tournament in day[1:])]),
        )
        # Entrants are not counted here, or the total could give away one player's winnings.
        at_tables = _is_crowd(day.players for day in week if day.rounds)
        won = -sum(day.house_won for day in week) if at_tables else None
        return Overview(
            since=since,
            hands=[sum(part.hands.total() for part in day) for day in days],
            players=players,
            players_before=before,
            returning=returning,
            charted=players + before - returning >= CROWD,
            busiest=_busiest(week),
            chips=_chips(db, server, since + WEEK * DAY, won),
        )

    def prepare(self, db: sqlite3.Connection, server: int, now: int) -> None:
        """Adds up whichever finished days are not yet remembered."""
        self._regulars_of(server, self._days_at_tables(db, server, _first_day(now))[:-1])

    def _regulars_of(self, server: int, finished: list[Day]) -> _Regulars:
        regulars = self._regulars.pop(server, None)
        if regulars is None or regulars.days != finished:
            regulars = _Regulars(finished)
        busy = {source.server for source in self._remembered}
        kept = self._regulars | {server: regulars}
        self._regulars = {number: each for number, each in kept.items() if number in busy}
        return regulars

    def _days_at_tables(self, db: sqlite3.Connection, server: int, since: int) -> list[Day]:
        starts = [since + number * DAY for number in range(2 * WEEK + 1)]
        deletions, stored = store.deletions(db, server), SERVERS.get(db, server)
        edges = pairwise(store.first_rounds(db, server, starts))
        sources = [
            _Source(server, start, range(*numbers), deletions)
            for start, numbers in zip(starts, edges, strict=False)
        ]
        self._remembered = {
            source: day
            for source, day in self._remembered.items()
            if source.start >= since and (source.server != server or source in sources)
        }
        days = []
        for source in sources:
            day = self._remembered.get(source)
            days.append(day := day or _added_up(store.at_tables(db, server, source.numbers)))
            # A missing number may be a round still in play, and a big job may be half done.
            is_whole = day.rounds == len(source.numbers) and not (stored and stored.job)
            if is_whole and day.rounds >= WORTH_REMEMBERING:
                self._remembered[source] = day
        return days


def busy_servers(db: sqlite3.Connection, now: int) -> list[int]:
    return store.busy_servers(db, _first_day(now), WORTH_PREPARING)


def _first_day(now: int) -> int:
    return (now // DAY + 1 - 2 * WEEK) * DAY


def _added_up(spells: Iterable[Spell]) -> Day:
    players: set[int] = set()
    hands: Counter[int] = Counter()
    some_players = {}
    rounds = house_won = 0
    for spell in spells:
        hour = spell.at % DAY // HOUR
        players |= spell.players
        hands[hour] += spell.hands
        some_players[hour] = list(islice(spell.players, CROWD))
        rounds += spell.rounds
        house_won += spell.house_won
    return Day(array("q", players), rounds, house_won, hands, some_players)


def _players(days: Iterable[Day]) -> set[int]:
    # One day at a time, since a single long call would keep the interpreter from moves.
    players: set[int] = set()
    for day in days:
        players.update(day.players)
    return players


def _is_crowd(groups: Iterable[Sequence[int]]) -> bool:
    return len({user for group in groups for user in group[:CROWD]}) >= CROWD


def _busiest(days: list[Day]) -> list[int]:
    hands: Counter[int] = Counter()
    players = defaultdict(list)
    for day in days:
        hands.update(day.hands)
        for hour, some in day.some_players.items():
            players[hour].append(some)
    crowded = [hour for hour in sorted(hands) if _is_crowd(players[hour])]
    return sorted(crowded, key=lambda hour: -hands[hour])[:HOURS_NAMED]


def _chips(db: sqlite3.Connection, server: int, since: int, at_tables: int | None) -> Chips:
    grants = store.grants(db, server, since)
    by_admins = [amount for amount, reason in grants if won_in(reason) is None]
    return Chips(
        starting=store.booked(db, server, Kind.OPENING, since),
        dailies=store.booked(db, server, Kind.DAILY, since),
        gifts=sum(amount for amount in by_admins if amount > 0),
        taken=sum(amount for amount in by_admins if amount < 0),
        prizes=sum(amount for amount, _ in grants) - sum(by_admins),
        imported=store.booked(db, server, Kind.IMPORT, since),
        tables=at_tables,
    )
