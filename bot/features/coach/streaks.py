"""A player's streak: the days in a row on which they finished the daily challenge."""

from bot.core.transaction import Transaction
from bot.features.coach import store
from bot.features.coach.store import Learner

# A streak survives one missed day in this many.
FORGIVES_ONE_IN = 7


def current(tx: Transaction, user: int) -> int:
    return _streak_on(store.of(tx.db, tx.server.id, user), tx.today)


def add_day(learner: Learner, day: int) -> None:
    """Adds a challenge that was finished on `day` to the streak."""
    if day <= learner.finished_day:
        return
    streak = _streak_on(learner, day)
    if not streak:
        learner.forgiven_day = 0
    elif day - learner.finished_day > 1:
        learner.forgiven_day = day - 1
    learner.streak, learner.finished_day = streak + 1, day
    learner.best_streak = max(learner.best_streak, learner.streak)


def _streak_on(learner: Learner, day: int) -> int:
    """The streak, if a challenge finished on `day` would still continue it; else 0."""
    missed = day - learner.finished_day - 1
    forgiven = missed == 1 and day - 1 - learner.forgiven_day >= FORGIVES_ONE_IN
    return learner.streak if missed <= 0 or forgiven else 0
