"""Cashing in, the boards and the seasons."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.services import dealer, play, refusals
from bot.services.transaction import Transaction
from bot.services.views import Who
from bot.store import league, players, stats, tables
from bot.store.league import ALL_TIME, Place, Score, champion_period, season_period
from bot.store.servers import Settings

PAGE = 10
CHAMPIONS = 5


class Board(StrEnum):
    LEAGUE = "league"
    BANKROLL = "bankroll"


class Period(StrEnum):
    SEASON = "season"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


class CashedIn(NamedTuple):
    name: str
    winnings: int
    bankroll: int
    settings: Settings
    # Their place in the season's league, which an earlier, better visit may have won.
    place: Place | None
    improved: bool
    new_leader: bool
    new_record: bool


class Standings(NamedTuple):
    board: Board
    period: Period
    season: int
    season_due: int | None
    page: int
    pages: int
    places: list[Place]
    own: Place | None
    own_visit: int
    champions: list[tuple[int, Place]]


class SeasonEnd(NamedTuple):
    number: int
    podium: list[Place]
    channel: int | None


def check_not_in_round(tx: Transaction, user: int, *, even_settled: bool = False) -> None:
    for channel in tables.channels(tx.db, tx.server.id, user=user):
        table = tx.look_at(channel)
        if table and table.open and user in table.open.users:
            seat = table.open.round.seats[table.open.users.index(user)]
            if even_settled or not seat.settled:
                raise refusals.InRound(channel)


def cash_in(tx: Transaction, request: play.Request, seen_round: int | None) -> CashedIn:
    user, server = request.who.user, tx.server.id
    here = tx.look_at(request.channel)
    if seen_round is not None:
        play.check_current(here, user, seen_round)
    player = tx.greet(request.who)
    check_not_in_round(tx, user)
    if player is None or (player.visit is None and not (here and user in here.bets)):
        raise refusals.NoVisit
    dealer.leave_every_table(tx, user)
    if here and here.last and user in here.last.users:
        # The table still shows what this visit is worth.
        tx.table(request.channel)
    winnings, player.visit = player.visit or 0, None

    season = season_period(tx.server.season)
    leader = league.page(tx.db, server, season, 1)
    record = league.page(tx.db, server, ALL_TIME, 1)
    improved = winnings > player.score
    if winnings > 0:
        player.score = max(player.score, winnings)
        tx.server.last_entry += 1
        for period in Period:
            key = _key(tx, period)
            league.enter(tx.db, Score(server, user, key, winnings, tx.server.last_entry, tx.now))
        career = stats.of(tx.db, server, user)
        career.best_visit = max(career.best_visit, winnings)
        stats.STATS.put(tx.db, career)
    place = league.place(tx.db, player, season)
    leads = improved and place is not None and place.rank == 1
    return CashedIn(
        name=player.name,
        winnings=winnings,
        bankroll=player.bankroll,
        settings=tx.settings,
        place=place,
        improved=improved,
        new_leader=leads and not (leader and leader[0].user == user),
        new_record=bool(record) and winnings > record[0].amount,
    )


def standings(tx: Transaction, user: int, board: Board, period: Period, page: int) -> Standings:
    server, season = tx.server.id, tx.server.season
    key = _key(tx, period) if board is Board.LEAGUE else None
    player = tx.find_player(user)
    own = league.place(tx.db, player, key) if player else None
    if player and own and not player.gone:
        size = own.rank + league.behind(tx.db, player, key)
    else:
        size = league.size(tx.db, server, key)
    pages = max(1, -(-size // PAGE))
    page = min(max(page, 1), pages)
    past = range(season - 1, max(0, season - 1 - CHAMPIONS), -1) if key else ()
    return Standings(
        board=board,
        period=period,
        season=season,
        season_due=tx.server.season_due,
        page=page,
        pages=pages,
        places=league.page(tx.db, server, key, PAGE, (page - 1) * PAGE),
        own=own,
        own_visit=(player.visit or 0) if player else 0,
        champions=[
            (number, place)
            for number in past
            for place in league.page(tx.db, server, champion_period(number), 1)
        ],
    )


def update_members(tx: Transaction, gone: list[int], present: list[Who]) -> None:
    """Someone who has left is hidden from the boards until they use the bot again."""
    for who in present:
        tx.greet(who)
    for user in gone:
        if player := tx.find_player(user):
            player.gone = 1
            league.set_gone(tx.db, player.server, user, gone=True)


def end_season(tx: Transaction, admin: Who | None, number: int) -> SeasonEnd:
    """`number` keeps two admins, or an admin and the calendar, from ending two seasons."""
    if number != tx.server.season:
        raise refusals.Impossible(f"Season {number} has already ended.")
    podium = league.page(tx.db, tx.server.id, season_period(number), 3)
    for place in podium[:1]:
        title = Score(tx.server.id, place.user, champion_period(number), place.amount, 0, tx.now)
        league.enter(tx.db, title)
    tx.save_players()
    players.start_new_visits(tx.db, tx.server.id)
    tx.redraw_tables()
    tx.server.season += 1
    schedule_season(tx)
    tx.log_change(admin or Who(players.NOBODY, ""), "season", str(number), str(number + 1))
    return SeasonEnd(number, podium, tx.settings.season_channel)


def schedule_season(tx: Transaction) -> None:
    """A monthly season ends as the next month begins, in UTC."""
    now = datetime.fromtimestamp(tx.now, UTC)
    first = datetime(now.year + now.month // 12, now.month % 12 + 1, 1, tzinfo=UTC)
    tx.server.season_due = int(first.timestamp()) if tx.settings.season_channel else None


def _key(tx: Transaction, period: Period) -> str:
    now = datetime.fromtimestamp(tx.now, UTC)
    match period:
        case Period.SEASON:
            return season_period(tx.server.season)
        case Period.WEEK:
            return f"week {now:%G-%V}"
        case Period.MONTH:
            return f"month {now:%Y-%m}"
        case Period.ALL:
            return ALL_TIME
