"""Cashing in, the boards and the seasons."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.core import admission, players, storage
from bot.core.big_jobs import ROWS_A_SLICE, BigJob, Progress
from bot.core.events import Event
from bot.core.jobs import BackgroundJob
from bot.core.leaderboards import (
    ALL_TIME,
    Leaderboard,
    Place,
    champion_period,
    month_period,
    periods_at,
    season_period,
    week_period,
)
from bot.core.places import is_dm
from bot.core.players import Player
from bot.core.refusal import Impossible, Refusal
from bot.core.request import Request, Who
from bot.core.settings import Settings
from bot.core.transaction import Transaction
from bot.features.bank import stats
from bot.features.league import boards, ranking, store
from bot.features.league.boards import LEAGUE_BOARD, PODIUM, Podiums, ranked
from bot.features.league.store import Score
from bot.features.table import dealer, play, seating
from bot.features.table.dealer import check_not_in_round
from bot.features.table.loaded import tables
from bot.features.table.views import is_in_hiding
from bot.sentence import Markup

PAGE = 10
CHAMPIONS = 5
UNPLACED = 3

SEASON_END = BackgroundJob("season end")

# A user and their winnings, which beat the server's record in public play. The last value is the
# channel where everyone has already seen that, if any.
RECORD_SET = Event[[int, int, int | None]]()
# A player has cashed in. A listener may answer with a sentence to add to the message.
CASHED_IN = Event[[Player]]()
# The date on which the season ends has been set, moved or cleared.
SEASON_SCHEDULED = Event[[]]()
# The last chance to enter a score for this season.
SEASON_ENDING = Event[[]]()
# A question. Whoever would enter scores on `SEASON_ENDING` answers with this many of the best, as
# places, so that their players can first be checked to be members.
LATE_ENTRANTS = Event[[int]]()
# The season's number, and a channel for its results if the server has none for announcements.
SEASON_ENDED = Event[[int, int | None]]()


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
    # Whether the channel is told. That takes a change to the top ten, made in public play.
    public: bool = False
    # What higher features have to add.
    notes: tuple[str, ...] = ()


class Final(NamedTuple):
    """What a past season's board says besides its places."""

    # None if nobody holds the title.
    champion: int | None
    # The champion's score, unless they are hidden.
    crowned: Place | None
    # The best of those who were off the boards as it ended, and the asker if they were.
    unplaced: list[Place]
    own_unplaced: Place | None


class Standings(NamedTuple):
    board: Leaderboard
    # The boards that its buttons lead to.
    others: list[Leaderboard]
    period: Period
    season: int
    season_due: int | None
    page: int
    pages: int
    places: list[Place]
    own: Place | None
    # What cashing in would enter, if they could now and the board's audience may know.
    own_visit: int
    champions: list[tuple[int, Place]]
    # None unless `season` has ended.
    final: Final | None = None

    @property
    def past(self) -> bool:
        return self.final is not None


class SeasonEnd(NamedTuple):
    number: int
    podiums: Podiums
    # Who holds its titles, unless they are hidden.
    champions: list[int]


def cash_in(tx: Transaction, request: Request, seen_round: int | None) -> CashedIn:
    user = request.who.user
    here = seating.table_of(tx, request)
    if seen_round is not None:
        play.check_current(here, user, seen_round)
    player = tx.refresh_player(request.who)
    check_not_in_round(tx, user)
    seated = any(table.channel == request.channel for table in tables(tx).seated_at(user))
    if player is None or (player.visit is None and not seated):
        raise Refusal("You have nothing to cash in. Play a hand first.")
    private = request.from_private or bool(here and here.private) or tx.plays_privately(user)
    dealer.leave_every_table(tx, user)
    # A table that they have left may still show what this visit is worth.
    tables(tx).redraw_for(user)
    own = tables(tx).find_solo(request.channel, user)
    if own and (player.visit or 0) > 0 and not is_in_hiding(own, player):
        # The line that it left has a Cash in button.
        tables(tx).redraw(own)
    winnings, player.visit = player.visit or 0, None

    season = ranked(tx, LEAGUE_BOARD, season_period(tx.server.season))
    leader, record = season.leader(), boards.record(tx)
    improved = winnings > player.score
    if winnings > 0:
        enter_visit(tx, player, winnings)
    place = season.place(player)
    leads = improved and place is not None and place.rank == 1
    new_record = record is not None and winnings > record.amount
    in_top_ten = improved and place is not None and place.rank <= PAGE
    public = in_top_ten and not private and admission.allows_channel(tx, request)
    if new_record and not private:
        RECORD_SET.tell(tx, user, winnings, request.channel if public else None)
    return CashedIn(
        name=player.name,
        winnings=winnings,
        bankroll=player.bankroll,
        settings=tx.settings,
        place=place,
        improved=improved,
        new_leader=leads and not (leader and leader.user == user),
        new_record=new_record,
        public=public,
        notes=tuple(filter(None, CASHED_IN.tell(tx, player))),
    )


def enter_visit(tx: Transaction, player: Player, winnings: int) -> None:
    player.score = max(player.score, winnings)
    tx.server.last_entry += 1
    for period in periods_at(tx.server.season, tx.now):
        whose = player.server, player.user, period
        store.enter(tx.db, Score(*whose, winnings, tx.server.last_entry, tx.now, player.gone))
    career = stats.of(tx.db, player.server, player.user)
    career.best_visit = max(career.best_visit, winnings)
    stats.STATS.put(tx.db, career)


def standings(
    tx: Transaction,
    user: int,
    board_key: str,
    period: Period,
    page: int,
    season: int | None = None,
    public: bool = False,
) -> Standings:
    """`season` is a past one's number, in place of `period`. `public` is whether others see it."""
    board, latest = tx.features.boards[board_key], tx.server.season
    if season and season > latest:
        raise Refusal(
            "There is no season {number} yet. This is season {season}.",
            number=Markup(season),
            season=Markup(latest),
        )
    period, season = (Period.SEASON, season) if season else (period, latest)
    past = board.seasons and season < latest
    scores = ranked(tx, board, season_period(season) if past else _key(tx, period))
    player = tx.find_player(user)
    own = scores.place(player) if player else None
    size = scores.size_around(own) if own else scores.size()
    pages = max(1, -(-size // PAGE))
    page = min(max(page, 1), pages)
    places = scores.page(PAGE, (page - 1) * PAGE)
    if past:
        places, own = scores.as_finished(places), own and scores.as_finished([own])[0]
    others = [one for one in tx.features.season_boards if one.in_dms or not is_dm(tx.server.id)]
    if not past:
        others += [other for other in tx.features.boards.values() if not other.seasons]
    return Standings(
        board=board,
        others=[other for other in others if other is not board],
        period=period,
        season=season,
        season_due=tx.server.season_due,
        page=page,
        pages=pages,
        places=places,
        own=own,
        own_visit=0 if public and tx.plays_privately(user) else _cashable(tx, user),
        champions=_recent_champions(tx, board) if board.titles and not past else [],
        final=_final(tx, board, season, user) if past else None,
    )


def update_members(tx: Transaction, gone: list[int], present: list[Who]) -> None:
    """Someone who has left is hidden from the boards until they are known to be back."""
    for who in present:
        tx.refresh_player(who)
    for user in gone:
        tx.hide(user, hidden=True)


def contenders(tx: Transaction, period: str | None = None) -> list[Place]:
    """The players whom a period's end would honour, who must first be known to be members.

    That includes leaders who were hidden for leaving, and may be back. They have a rank of 0.
    Without a `period`, it is this season.
    """
    period = period or season_period(tx.server.season)
    best = boards.podiums(tx, period)
    found = [place for places in best.values() for place in places]
    if period == season_period(tx.server.season):
        found += [place for places in LATE_ENTRANTS.tell(tx, PODIUM) for place in places]
    for board in tx.features.season_boards:
        podium = best.get(board, [])
        last = podium[-1].user if len(podium) == PODIUM else None
        found += ranked(tx, board, period).leavers_ahead_of(last)
    return list({place.user: place for place in found}.values())


def results(tx: Transaction, season: int) -> SeasonEnd:
    """The results of a season that has ended, as its boards show them however much later."""
    period, best = season_period(season), {}
    for board, shown in boards.podiums(tx, period).items():
        finished = ranked(tx, board, period).as_finished(shown)
        if podium := [place for place in finished if place.rank <= PODIUM]:
            best[board] = podium
    return SeasonEnd(season, best, boards.winners(boards.podiums(tx, champion_period(season))))


def check_season(tx: Transaction, number: int) -> None:
    """Keeps two admins, or an admin and the calendar, from ending two seasons."""
    if number != tx.server.season:
        raise Impossible("Season {number} has already ended.", number=number)


def begin_season_end(
    tx: Transaction, admin: Who | None, number: int, post_in: int | None = None
) -> SeasonEnd:
    """Begins a big job. The results go to `post_in` if there is no channel for announcements."""
    check_season(tx, number)
    SEASON_ENDING.tell(tx)
    for board in tx.features.season_boards:
        ranking.end_season(tx.db, board, tx.server.id, number, tx.now)
    tx.server.season += 1
    schedule_season(tx)
    tx.log_change(admin or Who(players.NOBODY, ""), "season", str(number), str(number + 1))
    SEASON_ENDED.tell(tx, number, post_in if admin else tx.settings.season_channel)
    NEW_VISITS.begin(tx, storage.count(tx.db, ["players"], tx.server.id, None), after=0)
    return results(tx, number)


def schedule_season(tx: Transaction) -> None:
    """A monthly season ends as the next month begins, in UTC."""
    tx.server.season_due = next_month(tx.now) if tx.settings.season_channel else None
    if tx.server.season_due:
        SEASON_END.schedule(tx, tx.server.season_due)
    else:
        SEASON_END.cancel(tx)
    SEASON_SCHEDULED.tell(tx)


def next_month(at: float) -> int:
    now = datetime.fromtimestamp(at, UTC)
    return int(datetime(now.year + now.month // 12, now.month % 12 + 1, 1, tzinfo=UTC).timestamp())


def current_periods(tx: Transaction) -> list[str]:
    """The periods that will end: this season, week and month."""
    return [_key(tx, period) for period in Period if period is not Period.ALL]


def _cashable(tx: Transaction, user: int) -> int:
    player = tx.find_player(user)
    dealt_in = any(dealer.has_stake_in_round(table, user) for table in tables(tx).seated_at(user))
    return (player.visit or 0) if player and not dealt_in else 0


def _recent_champions(tx: Transaction, board: Leaderboard) -> list[tuple[int, Place]]:
    last = tx.server.season - 1
    return [
        (season, champion)
        for season in range(last, max(0, last - CHAMPIONS), -1)
        if (champion := ranked(tx, board, champion_period(season)).leader())
    ]


def _final(tx: Transaction, board: Leaderboard, season: int, user: int) -> Final:
    title = ranked(tx, board, champion_period(season))
    scores = ranked(tx, board, season_period(season))
    return Final(
        title.anyone(), title.leader(), scores.unplaced(UNPLACED), scores.own_unplaced(user)
    )


def _start_new_visits(tx: Transaction, job: Progress) -> bool:
    # Twice, so that a small server is seen to be done in the first slice, and is never paused.
    for _ in range(2):
        last = store.start_new_visits(tx.db, tx.server.id, job.details["after"], ROWS_A_SLICE)
        if last is None:
            tables(tx).redraw_all()
            return True
        job.details["after"] = last
        job.done += ROWS_A_SLICE
    return False


NEW_VISITS = BigJob("new visits", _start_new_visits)


def _key(tx: Transaction, period: Period) -> str:
    if period is Period.SEASON:
        return season_period(tx.server.season)
    if period is Period.ALL:
        return ALL_TIME
    return week_period(tx.now) if period is Period.WEEK else month_period(tx.now)
