"""What a server's league, seasons and bans must be, from its rounds and what people asked."""

from datetime import UTC, datetime

from tests.simulation import jobs
from tests.simulation.broken import Broken
from tests.simulation.skill import DAY, Skill

__all__ = ["DAY", "Boards"]

_FOR_GOOD = float("inf")
# In place of whether it is hidden: a score that was hidden as its season ended.
_UNPLACED = 2
_SCORING = {jobs.CASH_IN, jobs.CASH_ALL_IN, jobs.STRIKE, jobs.DELETE, jobs.RESET, *jobs.SEASON_ENDS}
_BANNING = {jobs.BAN, jobs.UNBAN, jobs.BAN_ENDS}


def _dated(at):
    day = datetime.fromtimestamp(at, UTC)
    return f"week {day:%G-%V}", f"month {day:%Y-%m}"


def _next_month(at):
    day = datetime.fromtimestamp(at, UTC)
    return datetime(day.year + day.month // 12, day.month % 12 + 1, 1, tzinfo=UTC).timestamp()


class Boards:
    def __init__(self, model):
        self._model = model
        self.skill = Skill(model)
        self.season, self.month_ends = 1, None
        self.visits = {}
        # By user: the last round dealt before a visit of theirs was ended for them.
        self._ended_after = {}
        # By user and period: the winnings, and how many cash-ins came before.
        self.league = {}
        self._entries = 0
        # Until when. One that has run out stays until the bot has had to notice.
        self.bans = {}
        # Each as (user, when, whether earlier seasons went too, the season).
        self.strikes = []
        # (season, the job, whether either board had a name), for `posts` to take.
        self.ended = []
        # The season that an admin asked to end once everyone was cashed in.
        self.ending = None
        # When the job began, and when it last wrote each player's row.
        self.began_at, self._written_at = 0, {}

    def won(self, user, net, round_):
        """A hand counts in the visit that it was dealt in, or in none."""
        if round_ > self._ended_after.get(user, 0):
            self.visits[user] = self.visits.get(user, 0) + net
        else:
            self._model.counts["hands that outlived their visit"] += 1

    def _end_visits(self, users):
        for user in users:
            self.visits.pop(user, None)
            self._ended_after[user] = self._model.floor.last_round

    def is_banned(self, user, now):
        return self.bans.get(user, 0) > now

    def periods(self, at):
        return f"season {self.season}", *_dated(at), "all"

    def champions(self, now):
        """Last season's, of the league and of skill, unless they are banned."""
        title = f"champion {self.season - 1}"
        return [
            next((u for u, period in board if period == title and not self.is_banned(u, now)), None)
            for board in (self.league, self.skill.scores)
        ]

    def restored(self, replaced, deleted, cause):
        """Bans are as they were just before, though one that has run out may be back."""
        saved = {user: row[0] or _FOR_GOOD for user, row in self._model.saved["bans"].items()}
        self.bans = {user: until for user, until in saved.items() if until <= cause.at}
        self.bans |= {user: until for user, until in replaced.bans.items() if until > cause.at}
        if saved != self.bans:
            raise Broken(f"a restore changed the bans from {replaced.bans} to {saved}")
        for user in deleted:
            self.visits.pop(user, None)
        self._drop(lambda user, period: user in deleted)
        self.skill.restored()
        for strike in replaced.strikes[len(self.strikes) :]:
            self._strike(*strike)
        self._check(cause)

    def begin(self, cause):
        self.began_at = cause.at

    def follow(self, cause, changes):
        if cause.job == jobs.CASH_ALL_IN:
            self._written_at |= dict.fromkeys(changes.get("players", ()), cause.at)
        if "challenges" in changes:
            self.skill.follow(cause, changes["challenges"])

    def finish(self, cause, changes):
        job, act = cause.job, cause.act
        if job == jobs.CASH_IN:
            if self._model.floor.in_hand(act.user):
                raise Broken(f"{act.user} cashed in with a stake in a dealt round")
            self._cash_in(act.user, cause.at)
        elif job == jobs.CASH_ALL_IN:
            self.ending = self.season
            for user, winnings in sorted(self.visits.items()):
                if winnings > 0 and user not in self._model.saved["bans"]:
                    self._cash_in(user, self._written_at.pop(user, cause.at))
                    self._end_visits([user])
        elif job in jobs.SEASON_ENDS:
            self._end_season(cause)
        elif job == jobs.SET_MONTHLY:
            self.month_ends = _next_month(cause.at) if act.intent.details else None
        elif job in _BANNING:
            self._ban(cause)
        elif job == jobs.STRIKE:
            self._strike(act.intent.about, cause.at, act.options["past"], self.season)
        elif job == jobs.DELETE:
            self.visits.pop(act.user, None)
            self._drop(lambda user, period: user == act.user)
        elif job == jobs.RESET:
            self.season, self.visits, self._ended_after = 1, {}, {}
            self._drop(lambda user, period: True)
            self.skill.last_begun.clear()
        elif job == jobs.PRUNE_EXPIRED:
            self._allow_pruning(cause.at)
        if job in _SCORING or job in _BANNING or "league" in changes or "skill_scores" in changes:
            self._check(cause)
        elif "challenges" in changes:
            self.skill.check(cause)
        if (saved := self._model.saved["servers"].get(())) and saved[1] != self.season:
            raise Broken(f"it is season {saved[1]} after {job}, and should be {self.season}")

    def _is_hidden(self, user):
        """`_check` holds the bot's word to the bans and the members. It may be slow to notice."""
        return self._model.saved["players"][user][1]

    def _cash_in(self, user, at):
        winnings = self.visits.pop(user, 0)
        self._entries += 1
        self._model.choices.cashed_in(user, winnings)
        for period in self.periods(at):
            if winnings > self.league.get((user, period), (0,))[0]:
                self.league[user, period] = winnings, self._entries
                self._model.counts["league entries"] += period == "all"

    def _end_season(self, cause):
        if cause.job == jobs.END_MONTH and self.began_at < (self.month_ends or _FOR_GOOD):
            raise Broken("the calendar ended a season before its month was over")
        if cause.job == jobs.END_SEASON and not cause.act and self.ending != self.season:
            raise Broken("a season ended that no admin had asked to end")
        season, title = f"season {self.season}", f"champion {self.season}"
        named = False
        self.skill.end_season(season, self.began_at)
        for board in (self.league, self.skill.scores):
            ranked = [
                (-score, tie, user)
                for (user, period), (score, tie) in board.items()
                if period == season and not self._is_hidden(user)
            ]
            if ranked:
                named, winner = True, min(ranked)[2]
                board[winner, title] = board[winner, season]
            self._check_crowning(board, season, min(ranked, default=None))
        self.ended.append((self.season, cause.job, named))
        self.season, self.ending = self.season + 1, None
        self._end_visits(self._model.bankrolls)
        self.month_ends = self.month_ends and _next_month(self.began_at)

    def _check_crowning(self, board, season, winning):
        """The bot may hide whoever has left, but must ask again before it crowns anyone."""
        members, at = self._model.members, self.began_at
        if winning and not members.may_seem(winning[2], True, at):
            raise Broken(f"{winning[2]} was crowned, though they had left the server")
        for (user, period), (score, tie) in board.items():
            if period == season and (not winning or (-score, tie, user) < winning):
                if user not in self.bans and not members.may_seem(user, False, at):
                    raise Broken(f"{user} led the season, is a member, and was not crowned")
                self._model.counts["leaders passed over"] += 1

    def _ban(self, cause):
        if cause.job == jobs.BAN:
            intent = cause.act.intent
            self.bans[intent.about] = (
                int(cause.at) + intent.details if intent.details else _FOR_GOOD
            )
        elif cause.job == jobs.UNBAN:
            del self.bans[cause.act.intent.about]
        elif not self.is_banned(int(cause.key), cause.at):
            self.bans.pop(int(cause.key), None)

    def _strike(self, user, at, earlier_too, season):
        self.strikes.append((user, at, earlier_too, season))
        struck = self.periods(at)[season != self.season :]
        self._model.counts["strikes"] += 1
        if earlier_too or season == self.season:
            self._end_visits([user])
        self._drop(lambda whose, period: whose == user and (earlier_too or period in struck))
        past = [
            score
            for (whose, period), score in self.league.items()
            if whose == user and period.startswith("season")
        ]
        if past:
            self.league[user, "all"] = min(past, key=lambda score: (-score[0], score[1]))

    def _allow_pruning(self, at):
        """Weeks and months may go once they are over."""
        saved, current = self._model.saved, _dated(at)
        for board, rows in ((self.league, "league"), (self.skill.scores, "skill_scores")):
            for key in board.keys() - saved[rows].keys():
                if key[1].startswith(("week", "month")) and key[1] not in current:
                    del board[key]

    def _drop(self, goes):
        for board in (self.league, self.skill.scores, self.skill.days):
            for key in [key for key in board if goes(*key)]:
                del board[key]

    def _check(self, cause):
        saved = self._model.saved
        seen, due = _ranked(saved["league"]), _ranked(self.league)
        if seen != due:
            wrong = set(seen) ^ set(due) or "in the order of equal scores"
            raise Broken(f"the league is wrong after {cause.job}: {wrong}")
        self.skill.check(cause)
        hidden = {(user, row[1]) for user, row in saved["players"].items()}
        for rows in (saved["league"], saved["skill_scores"]):
            hidden.update((user, row[2]) for (user, _), row in rows.items() if row[2] != _UNPLACED)
        for user, gone in hidden:
            excused = user in self.bans or self._model.members.was_found_gone(user)
            if not excused if gone else self.is_banned(user, cause.at):
                raise Broken(f"{user} is wrongly {'off' if gone else 'on'} the boards")


def _ranked(board):
    rows = sorted((period, -row[0], row[1], user) for (user, period), row in board.items())
    return [(period, user, -amount) for period, amount, _, user in rows]
