"""Deleting a player's data, so that it never leaves them better off.

What a fresh start would hand back, such as a bankroll or a day's chips, is kept for 30 days in a
remnant. A remnant is stored under a keyed hash, and not under the player's id.
"""

from bot.core import capacity, events, remnants, storage
from bot.core.big_jobs import ROWS_A_SLICE, BigJob, Progress
from bot.core.durations import DAY, HOUR
from bot.core.jobs import SCHEDULED_JOBS, DatabaseJob, Lane, ScheduledJob
from bot.core.remnants import REMNANTS, Remnant
from bot.core.storage import Erased
from bot.core.transaction import Transaction
from bot.features.bank import stats
from bot.features.moderation.store import Ban
from bot.features.privacy import deletions, store
from bot.features.table import dealer
from bot.features.table.loaded import tables
from bot.features.table.state import Table
from bot.game.state import Phase

REMNANT_DAYS = 30
LOG_DAYS = 90
# A round leaves a player three rows: a result, a bet and a payout.
ROWS_A_ROUND = 3


def check(tx: Transaction, user: int) -> None:
    dealer.check_not_in_round(tx, user, even_settled=True)


def begin(tx: Transaction, user: int) -> None:
    """Starts the big job that deletes the rows, a slice at a time."""
    check(tx, user)
    DELETE_LATER.cancel(tx, user)
    events.DELETING_PLAYER.tell(tx, user)
    deletions.note(tx.db, tx.server.id, user, tx.now)
    _keep_remnant(tx, user)
    if tx.find_player(user):
        capacity.add(tx.db, tx.server.id, -1)
    store.remove_name(tx.db, tx.server.id, user)
    _forget_old_acts(tx, user, tx.now)
    # Counting a heavy player's rows would itself hold up other servers.
    DELETE.begin(tx, ROWS_A_ROUND * stats.of(tx.db, tx.server.id, user).rounds, user=user)


def begin_from_afar(tx: Transaction, user: int) -> bool:
    """Deletes in another DM. Returns False if that must wait, and then schedules it.

    A round there can wait for ever to be seen. After an hour it is stood and paid, unless that
    would decide someone else's stake.
    """
    seated_at = [] if tx.server.job else tables(tx).seated_at(user)
    for table in seated_at:
        if table.open and user in table.open.users and tx.clock >= (table.deadline or 0) + HOUR:
            others = set(table.open.users) - {user}
            if not any(_has_say(table, other) for other in others):
                dealer.close(tx, table.id)
    if tx.server.job or any(table.open and user in table.open.users for table in seated_at):
        DELETE_LATER.schedule(tx, tx.clock + HOUR, user)
        return False
    begin(tx, user)
    return True


def _has_say(table: Table, user: int) -> bool:
    """Whether a decision of theirs is still to come. A played hand waits only to be paid."""
    assert table.open
    insuring = table.open.round.phase is Phase.INSURANCE
    return insuring or dealer.has_hand_to_play(table, user)


def _delete_later(tx: Transaction, job: ScheduledJob) -> None:
    begin_from_afar(tx, int(job.key))


def _keep_remnant(tx: Transaction, user: int) -> None:
    player, server = tx.find_player(user), tx.server.id
    if player is None:
        return
    kept = remnants.of(tx.db, server, user, tx.now)
    kept = kept or Remnant(server, remnants.mark(tx.db, server, user), 0, 0)
    kept.until, kept.bankroll = tx.now + REMNANT_DAYS * DAY, player.bankroll
    kept.daily_day = player.daily_day
    kept.hands_day, kept.hands_that_day = player.hands_day, player.hands_that_day
    events.KEEPING_REMNANT.tell(tx, user, kept)
    REMNANTS.put(tx.db, kept)


def _delete_some(tx: Transaction, job: Progress) -> bool:
    db, server, user = tx.db, tx.server.id, job.details["user"]
    if not all(forget(tx, user) for forget in tx.features.forgetters()):
        job.done += ROWS_A_SLICE // ROWS_A_ROUND
        return False
    rows = storage.delete_some(
        db, tx.features.erased(Erased.WITH_PLAYER), server, user, ROWS_A_SLICE
    )
    job.done += rows
    return rows < ROWS_A_SLICE


def forget_ban(tx: Transaction, ended: Ban) -> None:
    """A ban that outlasted its player's data is forgotten too, once their 90 days are over."""
    if not ended.forgotten:
        return
    waiting = SCHEDULED_JOBS.get(tx.db, ended.server, FORGET_ACTS.kind, str(ended.user))
    if waiting is None:
        store.forget_target(tx.db, ended.server, ended.user, ended.at)


def _forget_old_acts(tx: Transaction, user: int, deleted_at: int) -> None:
    """Takes the user's id off the log's lines that are old enough, and schedules the rest.

    Deleting must hide nothing that someone did. So an admin's id stays on each act for 90 days,
    and what moderators did to a player names them for 90 days after they delete.
    """
    db, server, kept = tx.db, tx.server.id, LOG_DAYS * DAY
    store.forget_admin(db, server, user, min(deleted_at, tx.now - kept), ROWS_A_SLICE)
    due = []
    if (first := store.first_act(db, server, user)) is not None and first <= deleted_at:
        due.append(first + kept)
    if tx.now >= deleted_at + kept:
        store.forget_target(db, server, user, deleted_at)
    elif store.is_target(db, server, user, deleted_at):
        due.append(deleted_at + kept)
    if due:
        FORGET_ACTS.schedule(tx, min(due), user, deleted_at=deleted_at)


def _forget_more_acts(tx: Transaction, job: ScheduledJob) -> None:
    _forget_old_acts(tx, int(job.key), job.details["deleted_at"])


DELETE = BigJob("delete", _delete_some)
DELETE_LATER = DatabaseJob("delete later", _delete_later, Lane.BULK)
FORGET_ACTS = DatabaseJob("forget acts", _forget_more_acts, Lane.BULK)
