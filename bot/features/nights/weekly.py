"""Opens each week's night, once.

One scheduled job does it, in the transaction that also moves `Night.starts` on. So no restart can
open a night twice, and however long the bot was away there is only the one job to run.
"""

from bot.core import changes
from bot.core.durations import DAY, HOUR
from bot.core.jobs import BackgroundJob, DatabaseJob, Lane, OutboxJob, ScheduledJob
from bot.core.players import NOBODY
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.nights import board, reminders
from bot.features.nights.store import GAME_NIGHTS, Night, State
from bot.features.tournament import clock, ending, lobby
from bot.features.tournament import store as tournament_store
from bot.features.tournament.rows import Stage, Tournament, Why

ENTRY_SECONDS = HOUR
# A night that opens late gives this long to enter, if that does not make it too late.
LATE_ENTRY_SECONDS = 5 * 60
MOST_QUIET_NIGHTS = 3

_BOT = Who(NOBODY, "")

# Its key is the tournament's number.
ENTRY_OPEN = OutboxJob("night open")
PAUSED = OutboxJob("night paused")
# Only Discord knows a channel's category. In `OPEN`'s lane, it runs first even if both are late.
CHECK_PLACE = BackgroundJob("night place", Lane.PROMPT)
# Only Discord knows the bot's permissions too. Its key is the channel.
CHECK_POSTING = BackgroundJob("night posting", Lane.PROMPT)


def find(tx: Transaction) -> Night | None:
    return GAME_NIGHTS.get(tx.db, tx.server.id)


def open_lobby(tx: Transaction) -> Tournament | None:
    """The night whose entry is open, and which has yet to start."""
    live = tournament_store.live(tx.db, tx.server.id)
    return next((one for one in live if one.night and one.stage == Stage.ENTERING), None)


def is_channel_busy(tx: Transaction, night: Night) -> bool:
    there = tournament_store.live(tx.db, tx.server.id, night.channel)
    return any(one.stage != Stage.ENTERING for one in there)


def terms(night: Night) -> lobby.NightTerms:
    return lobby.NightTerms(night.hands, night.prize, Who(night.giver, night.giver_name))


def save(tx: Transaction, night: Night) -> None:
    """Also sets its timer."""
    GAME_NIGHTS.put(tx.db, night)
    if night.is_on:
        OPEN.schedule(tx, night.starts - ENTRY_SECONDS)
        CHECK_PLACE.schedule(tx, night.starts - ENTRY_SECONDS - 1)
    else:
        OPEN.cancel(tx)
        CHECK_PLACE.cancel(tx)


def follow_ending(tx: Transaction, tournament: Tournament) -> None:
    if tournament.night and tournament.stage == Stage.FINISHED:
        board.award(tx, tournament)
    night = find(tx)
    if night is None or not night.is_on:
        return
    if tournament.night:
        if tournament.stage == Stage.CALLED_OFF:
            CHECK_POSTING.schedule(tx, tx.clock, tournament.channel)
        if tournament.stage == Stage.FINISHED:
            night.quiet = 0
        elif tournament.called_off in (Why.TOO_FEW, Why.NOBODY_PLAYED):
            night.quiet += 1
        elif tournament.called_off in (Why.MISSED, Why.UNSEEN) and not tournament.hand:
            _log_skip(tx, tournament.night)
    if night.quiet >= MOST_QUIET_NIGHTS:
        _pause(tx, night, State.TOO_FEW)
    elif tournament.night or tournament.channel == night.channel:
        # The night may have been waiting for this channel, and then it opens now.
        save(tx, night)


def follow_closing(tx: Transaction, channel: int | None, by: Who | None) -> int:
    """One channel's games are closed by nobody only when it has been deleted."""
    night = find(tx)
    if night and night.is_on and night.channel == channel and by is None:
        _pause(tx, night, State.CHANNEL_GONE)
    return 0


def pause_as_not_allowed(tx: Transaction, channel: int) -> None:
    """Nobody could enter there. An admin may have moved it meanwhile."""
    night = find(tx)
    if night and night.is_on and night.channel == channel:
        _pause(tx, night, State.NOT_ALLOWED)


def log_shut(tx: Transaction, channel: int) -> None:
    """Once a night. It stays on, as the bot may be let in again in time."""
    if str(channel) not in changes.replaced_since(tx.db, tx.server.id, "night_shut", tx.now - DAY):
        tx.log_change(_BOT, "night_shut", before=str(channel))


def go_on_after_restore(tx: Transaction) -> None:
    """A night whose entry is already due may have been played since the copy, so it is left out."""
    if night := find(tx):
        if night.is_on:
            night.starts = night.next_after(tx.clock + ENTRY_SECONDS)
        save(tx, night)


def _open(tx: Transaction, _job: ScheduledJob) -> None:
    night = find(tx)
    if night is None or not night.is_on:
        return
    # The last moment that leaves time to enter.
    grace = clock.LATEST_NIGHT_SECONDS - clock.LAST_CALL_SECONDS
    if tx.server.removed_at:
        night.starts = night.next_after(max(tx.clock, night.starts))
    elif tx.clock > night.starts + grace:
        _log_skip(tx, night.starts)
        night.starts = night.next_after(tx.clock - grace)
    else:
        if is_channel_busy(tx, night):
            # Its ending sets the timer again. This one is for giving up.
            OPEN.schedule(tx, night.starts + grace + 1)
            return
        _open_entry(tx, night)
        # A day on, in case the zone's rules have changed since this night's time was worked out.
        night.starts = night.next_after(night.starts + DAY)
    save(tx, night)


def _open_entry(tx: Transaction, night: Night) -> None:
    for in_the_way in tournament_store.live(tx.db, tx.server.id, night.channel):
        ending.call_off(tx, in_the_way, Why.GAME_NIGHT)
        clock.save(tx, in_the_way)
    deadline: float = night.starts
    if tx.clock + clock.LAST_CALL_SECONDS > night.starts:
        deadline = min(tx.clock + LATE_ENTRY_SECONDS, night.starts + clock.LATEST_NIGHT_SECONDS)
    number = lobby.open_night(tx, night.channel, night.starts, deadline, terms(night))
    if tx.settings.announce_channel not in (None, night.channel):
        ENTRY_OPEN.put(tx, number)
    reminders.send(tx, number, night.channel)
    CHECK_POSTING.schedule(tx, tx.clock, night.channel)


def _pause(tx: Transaction, night: Night, why: State) -> None:
    night.state = why
    tx.log_change(_BOT, "night_paused", after=why)
    if why is not State.CHANNEL_GONE:
        PAUSED.put(tx, "", channel=night.channel)
    save(tx, night)


def _log_skip(tx: Transaction, starts: int) -> None:
    tx.log_change(_BOT, "night_skipped", after=str(starts))


OPEN = DatabaseJob("game night", _open)
