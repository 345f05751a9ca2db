"""What the bot posts by itself, and when. Each is drawn as it is sent, from how things then are."""

from typing import NamedTuple

from bot.services import troubles
from bot.services.durations import DAY
from bot.services.later import Chore
from bot.services.outbox import Outgoing
from bot.services.transaction import Transaction
from bot.store import league, servers
from bot.store.chores import CHORES, Due
from bot.store.league import ALL_TIME, Place, season_period, week_period
from bot.store.seasons import count_ahead
from bot.store.servers import Change, Server, read_settings
from bot.store.skill import board as skill
from bot.store.troubles import Cause, Trouble

WEEK = 7 * DAY
PODIUM = 3
_A_MONDAY = 4 * DAY

# Its key is the week's period.
WEEK_PODIUM = Outgoing("week podium")
# Its key is when the season ends.
SEASON_WARNING = Outgoing("season warning")
# Its key is the league's count of cash-ins.
RECORD = Outgoing("record")


class Podiums(NamedTuple):
    league: list[Place]
    skill: list[Place]

    @property
    def everyone(self) -> list[Place]:
        return list({place.user: place for place in (*self.league, *self.skill)}.values())


class LastDay(NamedTuple):
    season: int
    due: int
    leaders: Podiums
    uncashed: int


def channel(tx: Transaction) -> int | None:
    return tx.settings.announce_channel


def former_channels(tx: Transaction, since: float) -> list[int]:
    """Where an earlier try at a post that has waited since then may have landed."""
    replaced = servers.replaced_since(tx.db, tx.server.id, "announce_channel", int(since))
    return sorted(int(value) for value in replaced if value.isdecimal())


def calendar(server: Server, now: int) -> list[Due]:
    """The dated work that a server's announcements need. Writing it twice does no harm."""
    if not read_settings(server.settings).announce_channel:
        return []
    monday = now + WEEK - (now - _A_MONDAY) % WEEK
    rows = [_WEEK_OVER.row(server.id, monday, week_period(now))]
    if server.season_due and server.season_due - DAY > now:
        rows.append(SEASON_WARNING.row(server.id, server.season_due - DAY, server.season_due))
    return rows


def schedule(tx: Transaction) -> None:
    for row in calendar(tx.server, tx.now):
        CHORES.put(tx.db, row)
        tx.wakes_at = min(tx.wakes_at, row.due)


def warn_if_last_day(tx: Transaction) -> None:
    due = tx.server.season_due
    if channel(tx) and due and due - DAY <= tx.now:
        SEASON_WARNING.put(tx, due)


def podiums(tx: Transaction, period: str) -> Podiums:
    return Podiums(*(board.page(tx.db, tx.server.id, period, PODIUM) for board in (league, skill)))


def results_channel(tx: Transaction, season: int, channel: int, announced: bool) -> int | None:
    """Where a season's waiting results now belong: they follow the channel for announcements.

    None if that has been cleared, or a reset has undone the season.
    """
    if season >= tx.server.season:
        return None
    return tx.settings.announce_channel if announced else channel


def last_day(tx: Transaction, due: int) -> LastDay | None:
    """None if the season's end has moved or passed, or nobody has anything at stake."""
    if due != tx.server.season_due or due <= tx.now:
        return None
    leaders = podiums(tx, season_period(tx.server.season))
    uncashed = count_ahead(tx.db, tx.server.id)
    news = uncashed or leaders.everyone
    return LastDay(tx.server.season, due, leaders, uncashed) if news else None


def record(tx: Transaction) -> Place | None:
    return next(iter(league.page(tx.db, tx.server.id, ALL_TIME, 1)), None)


def note_record(tx: Transaction, user: int, winnings: int) -> None:
    if channel(tx):
        RECORD.put(tx, tx.server.last_entry, user=user, winnings=winnings)


def standing_record(tx: Transaction, user: int, winnings: int) -> Place | None:
    """None if it has since been beaten, struck or hidden."""
    best = record(tx)
    return best if best and (best.user, best.amount) == (user, winnings) else None


def logged(tx: Transaction, earlier: int, count: int) -> list[Change]:
    return servers.changes_after(tx.db, tx.server.id, earlier, count)


def note_shut(tx: Transaction, trouble: Trouble) -> None:
    """A channel that is no longer used needs no cure."""
    if trouble.subject in _channels(tx):
        troubles.report(tx, trouble)


def forget_unused(tx: Transaction) -> None:
    for trouble in troubles.standing(tx):
        if trouble.cause is Cause.CHANNEL_SHUT and trouble.subject not in _channels(tx):
            troubles.cured(tx, trouble)


def _channels(tx: Transaction) -> tuple[int | None, ...]:
    return channel(tx) or tx.settings.season_channel, tx.settings.log_channel


def _week_over(tx: Transaction, chore: Due) -> None:
    if channel(tx):
        WEEK_PODIUM.put(tx, chore.key)
    schedule(tx)


_WEEK_OVER = Chore("week over", _week_over)
