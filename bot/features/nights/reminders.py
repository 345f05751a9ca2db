"""Remind me: a standing wish to be mentioned as each night's entry opens."""

from bot.core import admission
from bot.core.jobs import OutboxJob
from bot.core.transaction import Transaction
from bot.features.nights import store
from bot.features.nights.store import REMINDERS, Reminder
from bot.features.tournament.lobby import MENTIONS_A_MESSAGE
from bot.features.tournament.rows import TOURNAMENTS, Tournament

# Each post names a range of user ids, so a change to the list moves nobody to another post.
REMINDER = OutboxJob("night reminder")


def toggle(tx: Transaction, user: int) -> bool:
    """Returns whether they now want reminding. Even someone who may not play can end it."""
    before = REMINDERS.get(tx.db, tx.server.id, user)
    wanted = not (before and before.wanted)
    if wanted:
        admission.check_not_barred(tx, user)
    REMINDERS.put(tx.db, Reminder(tx.server.id, user, int(wanted)))
    return wanted


def send(tx: Transaction, number: int, channel: int) -> None:
    users = store.reminded(tx.db, tx.server.id)
    for start in range(0, len(users), MENTIONS_A_MESSAGE):
        batch = users[start : start + MENTIONS_A_MESSAGE]
        where = {"id": number, "channel": channel, "first": batch[0], "last": batch[-1]}
        REMINDER.put(tx, f"{number} {start}", **where)


def still_open(tx: Transaction, number: int) -> Tournament | None:
    """A post that was held up is dropped once it is too late to enter."""
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    return tournament if tournament and tournament.takes_entrants else None


def to_mention(tx: Transaction, first: int, last: int) -> list[int]:
    wanting = store.reminded(tx.db, tx.server.id, first, last)
    return admission.not_barred(tx, wanting)[:MENTIONS_A_MESSAGE]
