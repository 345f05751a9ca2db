"""Finds who has deleted their data since an older copy was made, and deletes it there too.

Being absent from the later data is no evidence: a reset, another restore or a move to a new host
also does that, and undoing those is what a copy is for.
"""

from collections import Counter, defaultdict

from bot.core import big_jobs, remnants
from bot.core.remnants import REMNANTS
from bot.core.transaction import Transaction
from bot.features.backup import promises
from bot.features.backup.promises import Opening, Promises
from bot.features.privacy import deletions
from bot.features.privacy import service as privacy
from bot.features.privacy.deletions import DELETIONS


def delete_again(tx: Transaction, kept: Promises) -> int:
    """Returns how many players that was."""
    db, server = tx.db, tx.server.id
    users = {user for each in kept.nameless for user in promises.named_in(db, server, each)}
    if kept.deletions:
        opened = promises.openings(db, server)
        users |= _by_mark(tx, kept, opened) | _by_opening(kept, opened)

    # Deleting writes a remnant and a note of its own, but the true ones are those made at the time.
    key = remnants.key_of(db, server)
    left = list(REMNANTS.where(db, "server = ?", server))
    notes = list(DELETIONS.where(db, "server = ?", server))
    for user in sorted(users):
        privacy.begin(tx, user)
        big_jobs.finish(tx)
    if kept.key not in (None, key):
        # A key changes only once everything under the old one has run out.
        key, left = kept.key, []
    known = {(note.at, note.opened_at, note.tag) for note in kept.deletions}
    notes = [n for n in notes if (n.at, n.opened_at, n.tag) not in known] + kept.deletions
    deletions.replace_all(db, server, key, [*left, *kept.remnants], notes)
    return len(users)


def _by_mark(tx: Transaction, kept: Promises, opened: dict[int, Opening]) -> set[int]:
    """For 30 days a note says whose it is. They may have come back before the copy was made."""
    if kept.key is None:
        return set()
    deleted_at = {note.mark: note.at for note in sorted(kept.deletions, key=lambda note: note.at)}
    accounts = {(note.mark, note.opened_at) for note in kept.deletions}
    copied_at = promises.last_played(tx.db, tx.server.id, before=tx.now)
    found = set()
    for user in promises.everyone_named(tx.db, tx.server.id):
        mark = remnants.mark_under(kept.key, user)
        if (at := deleted_at.get(mark)) is None:
            continue
        opening = opened.get(user)
        if opening is None or opening.made_up:
            is_older = copied_at <= at and (opening is None or user not in kept.openings)
        else:
            # One opened in the very second of a deletion may be that of their coming back.
            before = opening.at < at or (mark, opening.at) in accounts
            is_older = before and opening != kept.openings.get(user)
        if is_older:
            found.add(user)
    return found


def _by_opening(kept: Promises, opened: dict[int, Opening]) -> set[int]:
    """Later it only describes the account, which must then be the one missing account to fit."""
    noted = Counter((note.opened_at, note.tag) for note in kept.deletions)
    missing = defaultdict(list)
    for user, opening in opened.items():
        if opening != kept.openings.get(user):
            missing[opening.at, deletions.tag_of(user)].append(user)
    return {user for fit, users in missing.items() if len(users) <= noted[fit] for user in users}
