"""Gives an older copy what was promised or used up after it was made."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.core import changes, remnants
from bot.core.changes import Change
from bot.core.jobs import SCHEDULED_JOBS
from bot.core.players import NOBODY, PLAYERS, Player
from bot.core.refusal import Impossible
from bot.core.remnants import REMNANTS, Remnant
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.backup import promises
from bot.features.backup.promises import Marks, Promises
from bot.features.coach import store as coach_store
from bot.features.community import roles
from bot.features.community import store as community_store
from bot.features.moderation import service as moderation
from bot.features.moderation import store as moderation_store
from bot.features.moderation.store import BANS
from bot.features.nights.store import REMINDERS
from bot.features.tournament import store as tournament_store


def keep_numbers(tx: Transaction, kept: Promises) -> None:
    """A posted button or a `/verify` number must never come to mean something else."""
    tournament_store.raise_last_tournament(tx.db, tx.server.id, kept.last_tournament)
    if (later := kept.server) is None:
        return
    server = tx.server
    server.last_round = max(server.last_round, later.last_round)
    server.last_shoe = max(server.last_shoe, later.last_shoe)
    # These say how long the server's data may be kept.
    server.removed_at, server.seen_at = later.removed_at, later.seen_at


def keep_private_play(tx: Transaction, kept: Promises) -> None:
    for later in kept.private:
        if player := tx.find_player(later.user):
            player.private = True


def open_private_accounts(tx: Transaction, kept: Promises) -> None:
    """Only an account can hold the choice, so whoever has none in the copy starts afresh."""
    for later in kept.private:
        if tx.find_player(later.user) is None:
            # A full server has no room for them to play in, privately or not.
            with suppress(Impossible):
                player = tx.account(Who(later.user, later.name), present=False)
                player.private, player.gone = True, player.gone or later.gone


def keep_breaks_and_bans(tx: Transaction, kept: Promises) -> None:
    db, server = tx.db, tx.server.id
    for each in kept.breaks:
        moderation_store.extend_break(db, server, each.user, each.until)
    ended = {
        line.player: line.at
        for line in sorted(kept.ban_lines, key=lambda line: line.at)
        if line.player and line.what != "ban"
    }
    for user, at in ended.items():
        if (ban := BANS.get(db, server, user)) and ban.at <= at:
            moderation_store.remove(db, server, user)
            moderation.BAN_ENDS.cancel(tx, user)
            tx.hide(user, hidden=False)
    for ban in kept.bans:
        known = BANS.get(db, server, ban.user)
        if known and known.at > ban.at:
            continue
        BANS.put(db, ban)
        tx.hide(ban.user, hidden=True)
        if ban.until is None:
            moderation.BAN_ENDS.cancel(tx, ban.user)
        else:
            moderation.BAN_ENDS.schedule(tx, ban.until, ban.user)


def keep_strikes(tx: Transaction, kept: Promises) -> None:
    copied_at = promises.last_played(tx.db, tx.server.id, before=tx.now)
    for line in _not_in_log(tx, kept.strikes, ["strike"]):
        # A copy that was played in after the strike has scores that the strike never saw.
        if line.at >= copied_at and (player := tx.find_player(line.player or NOBODY)):
            moderation.strike_again(tx, player, line)


def keep_log(tx: Transaction, kept: Promises) -> None:
    """These lines are the only record of a strike or a ban's end, and the next copy needs them."""
    acts = [*promises.BAN_ACTS, "strike"]
    missing = _not_in_log(tx, kept.ban_lines + kept.strikes, acts)
    for line in sorted(missing, key=lambda line: line.at):
        changes.log(tx.db, line)
    named = {str(user) for line in missing for user in (line.admin, line.player)}
    for job in kept.forgettings:
        if job.key in named:
            SCHEDULED_JOBS.put(tx.db, job)


def keep_marks(tx: Transaction, kept: Promises) -> None:
    """Nobody gets a second daily, challenge or day's hands."""
    db, server = tx.db, tx.server.id
    for user, marks in [*_marks_in_remnants(tx, kept), *kept.marks.items()]:
        if player := tx.find_player(user):
            _use_up(player, marks)
            learner = coach_store.of(db, server, user)
            if marks.challenge_day > learner.begun_day:
                learner.begun_day = marks.challenge_day
                coach_store.LEARNERS.put(db, learner)
        else:
            # The copy has no account of theirs, and a new one starts from its remnant.
            mark, start = remnants.mark(db, server, user), tx.settings.starting_bankroll
            left = remnants.of(db, server, user, tx.now) or Remnant(server, mark, 0, start)
            _use_up(left, marks)
            left.challenge_day = max(left.challenge_day, marks.challenge_day)
            left.until = max(left.until, tx.tomorrow)
            REMNANTS.put(db, left)


def keep_reminders_off(tx: Transaction, kept: Promises) -> None:
    REMINDERS.put_all(tx.db, kept.unreminded)


def keep_roles(tx: Transaction, kept: Promises) -> None:
    """The bot takes back only a role that it knows it gave."""
    for one in kept.given_roles:
        community_store.remember(tx.db, community_store.Given(*one))
    roles.review(tx)


def _not_in_log(tx: Transaction, lines: list[Change], acts: Sequence[str]) -> list[Change]:
    """Of those that still name their player. The copy may have a line and not the name."""
    logged = Counter((c.at, c.what, c.player) for c in promises.lines(tx.db, tx.server.id, acts))
    missing = []
    for line in filter(lambda line: line.player, lines):
        for same in ((line.at, line.what, line.player), (line.at, line.what, NOBODY)):
            if logged[same]:
                logged[same] -= 1
                break
        else:
            missing.append(line)
    return missing


def _marks_in_remnants(tx: Transaction, kept: Promises) -> list[tuple[int, Marks]]:
    """An earlier copy may have had no account to put them in, where this one has."""
    todays = {
        left.mark: Marks(left.daily_day, left.hands_day, left.hands_that_day, left.challenge_day)
        for left in kept.remnants
        if max(left.daily_day, left.hands_day, left.challenge_day) >= tx.today
    }
    if not todays or kept.key is None:
        return []
    users = [player.user for player in PLAYERS.where(tx.db, "server = ?", tx.server.id)]
    found = ((user, todays.get(remnants.mark_under(kept.key, user))) for user in users)
    return [(user, marks) for user, marks in found if marks]


def _use_up(account: Player | Remnant, marks: Marks) -> None:
    account.daily_day = max(account.daily_day, marks.daily_day)
    account.hands_day, account.hands_that_day = max(
        (account.hands_day, account.hands_that_day), (marks.hands_day, marks.hands_that_day)
    )
