"""How long each stage lasts, and the timer that ends it."""

from sqlite3 import Connection

from bot.core.jobs import SCHEDULED_JOBS, BackgroundJob, Lane
from bot.core.places import shard_of
from bot.core.transaction import Transaction
from bot.features.tournament import store
from bot.features.tournament.rows import TOURNAMENTS, Stage, Tournament

BETTING_SECONDS = 15
DECISION_SECONDS = 20
HAND_SECONDS = 60
# After an outage or a pause, a lobby stays open for at least this long.
LAST_CALL_SECONDS = 30
# A game night that cannot start within this long of its time is called off.
LATEST_NIGHT_SECONDS = 15 * 60
# About how fast the entrants' panels are redrawn for a new stage.
PANELS_A_SECOND = 250

# The director runs this job, because only it knows whether the entrants can be reached.
TICK = BackgroundJob("tournament", Lane.PROMPT)


def save(tx: Transaction, tournament: Tournament, tick_at: float | None = None) -> None:
    """Saves the tournament, and sets its timer for `tick_at`, or else for now."""
    TOURNAMENTS.put(tx.db, tournament)
    TICK.schedule(tx, tx.clock if tick_at is None else tick_at, tournament.id)


def shown_by(tournament: Tournament, now: float) -> float:
    """When the last panel will show a stage that begins now. The stage is timed from then."""
    return now + round(tournament.entrants / PANELS_A_SECOND)


def is_missed(tournament: Tournament, now: float) -> bool:
    """Whether it is a game night that is too late to start. A timer may ring a little late."""
    starts = max(tournament.deadline, now - LAST_CALL_SECONDS)
    return bool(tournament.night) and starts > tournament.night + LATEST_NIGHT_SECONDS


def start_afresh(db: Connection, tournament: Tournament, now: float) -> None:
    """Gives the current stage its full time again."""
    tournament.scene += 1
    shown = shown_by(tournament, now)
    if tournament.stage == Stage.ENTERING:
        tournament.deadline = max(tournament.deadline, now + LAST_CALL_SECONDS)
    elif tournament.stage == Stage.BETTING:
        tournament.deadline = shown + BETTING_SECONDS
        store.set_dues(db, tournament, tournament.deadline)
    elif tournament.stage == Stage.PLAYING:
        tournament.deadline = shown + HAND_SECONDS
        store.set_dues(db, tournament, shown + DECISION_SECONDS)


def restart_all(db: Connection, now: float, shard: int, of: int, server: int | None) -> None:
    """Restarts the countdowns of a shard or of one server, after a restart, outage or pause."""
    for tournament in store.live(db, server):
        far_off = (
            tournament.stage == Stage.ENTERING and tournament.deadline >= now + LAST_CALL_SECONDS
        )
        if shard_of(tournament.server, of) == shard:
            if not far_off:
                start_afresh(db, tournament, now)
                TOURNAMENTS.put(db, tournament)
            SCHEDULED_JOBS.put(db, TICK.row(tournament.server, now, tournament.id))
