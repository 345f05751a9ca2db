"""What moderators do: bans, and striking a player's scores.

A ban is enforced twice. `ban_check` stops the player's commands and buttons before any handler
runs, so a new command is covered as it is. `check_not_banned` runs inside each game's transaction.
"""

import re
from functools import partial
from typing import NamedTuple

from bot.core import text
from bot.core.amounts import tidy
from bot.core.changes import LOG_PAGE, Change
from bot.core.durations import HOUR, LONGEST_BREAK, read_within
from bot.core.events import Event
from bot.core.jobs import DatabaseJob, ScheduledJob
from bot.core.leaderboards import ALL_TIME, Leaderboard, month_period, season_period, week_period
from bot.core.players import NOBODY, Player
from bot.core.refusal import Refusal
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.bank import service as bank
from bot.features.coach import store as coach_store
from bot.features.community import roles
from bot.features.league import boards
from bot.features.league import service as league
from bot.features.moderation import store
from bot.features.moderation.store import BANS, Ban
from bot.features.table import dealer
from bot.features.table.loaded import tables
from bot.features.tournament import hands
from bot.sentence import Quoted, sentence
from bot.words import _

_FOR_GOOD = ("for good", "forever", "for ever", "permanent", "permanently")


class Scores(NamedTuple):
    """A player's scores on one board."""

    # This season's, week's and month's, by period.
    current: dict[str, int]
    all_time: int | None
    # By the season's number.
    earlier: dict[int, int]
    titles: list[int]


class Strike(NamedTuple):
    """What a strike would take from a player."""

    boards: dict[Leaderboard, Scores]
    # Uncashed winnings, and whether they have a stake on a table.
    visit: int
    playing: bool
    # Whether they have a daily challenge that has yet to be scored.
    challenge: bool
    # Whether earlier seasons go too.
    past: bool


class Banned(Refusal):
    """It has its own `explain`, because its words take several lines."""

    def __init__(self, ban: Ban) -> None:
        if ban.until:
            super().__init__(
                sentence(
                    "A moderator has banned you from blackjack in this server until {date}.",
                    date=text.when(ban.until, "f"),
                )
            )
        else:
            super().__init__(sentence("A moderator has banned you from blackjack in this server."))
        self._reason = ban.reason

    def explain(self) -> str:
        still_open = f"-# {_('You can still finish a hand in play, and use `/privacy`.')}"
        return "\n".join(filter(None, (super().explain(), reason_line(self._reason), still_open)))


def reason_line(reason: str | None) -> str:
    """Empty if the moderator gave no reason."""
    shown = text.escape(reason or "", text.LONGEST_REASON)
    return shown and text.labelled(_("Reason"), shown)


def read_length(typed: str | None) -> int | None:
    """A ban's length in seconds, or None for a ban for good."""
    if typed is None or tidy(typed) in _FOR_GOOD:
        return None
    if (seconds := read_within(typed, HOUR, LONGEST_BREAK)) is None:
        raise Refusal(
            "{text} is not a time from an hour to five years, so nobody was banned. "
            "Try `12 hours` or `2 weeks`, or leave it out to ban for good.",
            text=Quoted(typed),
        )
    return seconds


def ban(tx: Transaction, by: Who, who: Who, seconds: int | None, reason: str | None) -> Ban:
    """Replaces any earlier ban. A live hand is played out; a bet not yet dealt is handed back."""
    user, until = who.user, tx.now + seconds if seconds else None
    earlier = BANS.get(tx.db, tx.server.id, user)
    store.remove(tx.db, tx.server.id, user)
    if earlier:
        BAN_OVER.tell(tx, earlier)
    made = Ban(tx.server.id, user, tx.now, until, reason)
    BANS.put(tx.db, made)
    dealer.leave_every_table(tx, user)
    done = hands.withdraw(tx, user, banned=True)
    # Before they are hidden, since a champion's role may be on its way to them.
    roles.review_for(tx, user)
    tx.hide(user, hidden=True)
    if until:
        BAN_ENDS.schedule(tx, until, user)
    else:
        BAN_ENDS.cancel(tx, user)
    # The tournaments that it took them out of and those that it called off, as in "3 4/5".
    tournaments = "/".join(" ".join(map(str, some)) for some in (done.left, done.called_off))
    tx.log_change(by, "ban", tournaments.rstrip("/"), str(until or ""), user, reason)
    return made


def unban(tx: Transaction, by: Who, who: Who, reason: str | None = None) -> None:
    current = store.in_force(tx.db, tx.server.id, who.user, tx.now)
    if current is None:
        raise Refusal(
            "**{name}** is not banned. `/pit log` shows who is.",
            name=partial(text.name, who.name, who.user),
        )
    tx.log_change(by, "unban", player=who.user, reason=reason)
    _lift(tx, current)


def check(tx: Transaction, user: int, moving: bool) -> None:
    """`moving` is whether they are making a move, which a live hand still allows."""
    current = store.in_force(tx.db, tx.server.id, user, tx.now)
    if current and not (moving and _has_live_hand(tx, user)):
        raise Banned(current)


def to_strike(tx: Transaction, who: Who, past: bool = False) -> Strike:
    player = tx.find_player(who.user)
    if player is None:
        raise _nothing_to_strike(who, earlier=False)
    scores = {board: _sort(tx, own) for board, own in boards.scores_of(tx, who.user).items()}
    begun = bool(coach_store.unfinished_of(tx.db, tx.server.id, who.user))
    found = Strike(scores, max(player.visit or 0, 0), bool(player.staked), begun, past)
    current = any(one.current for one in scores.values())
    earlier = any(one.earlier or one.all_time is not None for one in scores.values())
    if not (current or found.visit or found.playing or begun or (past and earlier)):
        raise _nothing_to_strike(who, earlier)
    return found


def strike(tx: Transaction, by: Who, who: Who, reason: str | None, past: bool = False) -> None:
    """With `past`, earlier seasons go too, and nobody inherits their titles."""
    to_strike(tx, who, past)
    _take_scores(tx, tx.player(who.user), league.current_periods(tx), past)
    tables(tx).redraw_for(who.user)
    season = str(tx.server.season)
    tx.log_change(by, "strike", season, "past" if past else "", who.user, reason)


def strike_again(tx: Transaction, player: Player, line: Change) -> None:
    """Repeats a logged strike in a restored copy, for the periods that were current then."""
    periods = [week_period(line.at), month_period(line.at)]
    # Release 1.1 did not log the season.
    if line.before in ("", str(tx.server.season)):
        periods.append(season_period(tx.server.season))
    _take_scores(tx, player, periods, past=line.after == "past")


def log_page(tx: Transaction, user: int | None, page: int) -> tuple[list[Ban], list[Change]]:
    """The bans in force and a page of the log, with one extra line if another page follows."""
    db, server = tx.db, tx.server.id
    if user:
        bans = [own] if (own := store.in_force(db, server, user, tx.now)) else []
    else:
        bans = store.newest(db, server, LOG_PAGE + 1)
    return bans, store.acts(db, server, user, LOG_PAGE + 1, (page - 1) * LOG_PAGE)


def _nothing_to_strike(who: Who, earlier: bool) -> Refusal:
    """`earlier` is whether they do have scores in earlier seasons."""
    name = partial(text.name, who.name, who.user)
    if earlier:
        return Refusal(
            "**{name}** has no score this season, week or month. "
            "Add `past:true` to strike their earlier seasons.",
            name=name,
        )
    return Refusal("**{name}** has no score on any board, and no winnings to cash in.", name=name)


def _take_scores(tx: Transaction, player: Player, periods: list[str], past: bool) -> None:
    if past:
        # Before their titles go, while they still show as champion.
        roles.review_for(tx, player.user)
        periods = [key for own in boards.scores_of(tx, player.user).values() for key in own]
    boards.strike(tx, player, periods)
    # Its answers would otherwise be scored as it closed. Its day stays taken.
    coach_store.remove_unfinished(tx.db, tx.server.id, player.user)
    if past or season_period(tx.server.season) in periods:
        player.score = 0
        bank.end_visit(tx, player)


def _has_live_hand(tx: Transaction, user: int) -> bool:
    return any(dealer.has_stake_in_round(table, user) for table in tables(tx).seated_at(user))


def _sort(tx: Transaction, scores: dict[str, int]) -> Scores:
    def earlier(kind: str) -> dict[int, int]:
        found = ((re.fullmatch(f"{kind} ([0-9]+)", key), score) for key, score in scores.items())
        numbered = sorted((int(named[1]), score) for named, score in found if named)
        return {number: score for number, score in numbered if number < tx.server.season}

    current = {key: scores[key] for key in league.current_periods(tx) if key in scores}
    return Scores(current, scores.get(ALL_TIME), earlier("season"), list(earlier("champion")))


def _lift(tx: Transaction, ended: Ban) -> None:
    store.remove(tx.db, tx.server.id, ended.user)
    BAN_OVER.tell(tx, ended)
    BAN_ENDS.cancel(tx, ended.user)
    tx.hide(ended.user, hidden=False)
    roles.review_for(tx, ended.user)


def _run_out(tx: Transaction, job: ScheduledJob) -> None:
    if ended := BANS.get(tx.db, tx.server.id, int(job.key)):
        tx.log_change(Who(NOBODY, ""), "ban_end", player=ended.user)
        _lift(tx, ended)


# Its key is the user.
BAN_ENDS = DatabaseJob("ban ends", _run_out)


def is_banned(tx: Transaction, user: int) -> bool:
    return store.in_force(tx.db, tx.server.id, user, tx.now) is not None


def mark_forgotten(tx: Transaction, user: int) -> None:
    """A ban outlasts its player's data. The mark has the log forget them once the ban is over."""
    store.mark_forgotten(tx.db, tx.server.id, user)


def check_not_banned(tx: Transaction, user: int) -> None:
    check(tx, user, moving=False)


# A ban has been lifted, has run out or has been replaced.
BAN_OVER = Event[[Ban]]()
