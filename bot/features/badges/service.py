"""Giving a badge, and noting that its player has been told.

What others can see never depends on what was earned privately. So a badge that was first earned
privately is news again the first time that it is earned in public.
"""

from collections.abc import Iterable

from bot.core.transaction import Transaction
from bot.features.badges import store
from bot.features.badges.badge import BY_KEY, Badge
from bot.features.badges.store import EARNED, Earned


def give(tx: Transaction, user: int, badge: Badge, *, public: bool, told: bool = False) -> bool:
    """Returns whether the badge is new, or newly public. If it is neither, nothing is written.

    `told` is whether the caller will tell the news. If not, it heads their next private reply.
    """
    earned = EARNED.get(tx.db, tx.server.id, user, badge.key)
    if earned and (earned.public or not public):
        return False
    earned = earned or Earned(tx.server.id, user, badge.key, tx.now)
    earned.public, earned.told = public, earned.told or told
    EARNED.put(tx.db, earned)
    return True


def untold(tx: Transaction, user: int) -> list[Badge]:
    return [BY_KEY[earned.badge] for earned in store.untold(tx.db, tx.server.id, user)]


def mark_told(tx: Transaction, user: int, badges: Iterable[Badge]) -> None:
    for badge in badges:
        # A strike or a deletion may have taken it meanwhile.
        if earned := EARNED.get(tx.db, tx.server.id, user, badge.key):
            earned.told = True
            EARNED.put(tx.db, earned)
