"""What one server must hold after each job, worked out from what people asked and the cards.

It keeps its own ledger and never reads the bot's ledger, stakes, visits, results or stats.
"""

from tests.simulation import jobs, snapshot
from tests.simulation.acts import Cause
from tests.simulation.badges import Badges
from tests.simulation.boards import DAY, Boards
from tests.simulation.broken import Broken
from tests.simulation.floor import Floor
from tests.simulation.nights import Nights
from tests.simulation.privacy import Choices
from tests.simulation.tables import CHIP, Table, parse
from tests.simulation.tournaments import Tournaments

REMNANT_SECONDS = 30 * DAY
USUAL_BET = 10 * CHIP
_NO_TABLE = Table()


class Model:
    def __init__(self, counts, clock, members):
        self.counts, self.members, self._clock = counts, members, clock
        # How many jobs it has followed.
        self.step = 0
        self.choices = Choices()
        # The bot's rows, as last committed.
        self.saved = snapshot.nothing()
        self.settings = None
        # What a newcomer has been offered, under any of its limits so far.
        self.usual_bets = set()
        self.bankrolls = {}
        # When each player's row last reached the disk.
        self.written_at = {}
        self.floor = Floor(self, clock)
        self.boards = Boards(self)
        self.tournaments = Tournaments(self, clock)
        self.nights = Nights(self, clock)
        self.badges = Badges(self)
        # What began the big job that the server is paused for.
        self.paused_for = None
        self._last_bet = {}
        self._daily_day, self.dealt_day = {}, {}
        # By user: the step at which they last deleted their data.
        self._deleted = {}
        # Of those who deleted their data: until when it counts, and what they had.
        self._left_with = {}
        self._breaks = {}

    @property
    def busy(self):
        return self.tournaments.live or any(table.live for table in self.floor.tables.values())

    def apply(self, cause, changes):
        """Raises Broken unless `cause` explains every row that it changed."""
        self.nights.note_mentionable()
        if cause.job == jobs.PLAY_SHARED:
            cause = self._as_a_bet(cause)
        if self.paused_for and cause.job in jobs.SLICES:
            self.counts[f"later slices: {self.paused_for.job} by {cause.job}"] += 1
            cause, intent = self.paused_for._replace(at=cause.at), None
        else:
            intent = self._claim(cause, changes)
            if self.paused_for:
                self._check_idle(cause, intent, changes)
                cause = self.paused_for
        self._copy(changes)
        self.step += 1
        self.written_at |= dict.fromkeys(changes.get("players", ()), self._clock())
        settings, _, job = self.saved["servers"].get((), (None, None, None))
        self.settings = settings and parse(settings)
        if settings:
            rules = self.settings["rules"]
            self.usual_bets.add(max(rules["min_bet"], min(USUAL_BET, rules["max_bet"])))
        if intent and cause.job == jobs.EDIT and intent.details:
            self._check_picked(intent.details)
        self.nights.follow(cause, intent, changes)
        bet = self._bank(cause, intent) if intent else None
        if intent:
            self.tournaments.check_meant(cause, bet)
        self.floor.follow(cause, changes.get("tables", {}), changes.get("rounds", {}), bet)
        if self.tournaments.live or "tournaments" in changes:
            self.tournaments.follow(cause, changes)
        if self.paused_for is None:
            self.boards.begin(cause)
        self.boards.follow(cause, changes)
        self.badges.follow(changes)
        self.paused_for = (self.paused_for or cause) if job else None
        if not job:
            # A big job's whole effect is due at once, as the server comes out of its pause.
            self._finish(cause)
            self.boards.finish(cause, changes)
            self.nights.finish(cause)
            self.badges.finish(cause)
            self._check_chips(cause)

    def restored(self, replaced, saved):
        """Call on the model of the backup. `saved` is what the restore made of it."""
        self.saved, now = saved, self._clock()
        cause = Cause("a restore", None, now, now)
        self.floor.restored(saved["tables"], replaced.floor.last_round)
        self.tournaments.restored(now)
        deleted = [user for user, step in replaced._deleted.items() if step > self.step]
        for user in deleted:
            self._forget(user)
        self._keep_promises(replaced, now)
        self.members.restored()
        self._check_chips(cause)
        self.boards.restored(replaced.boards, deleted, cause)
        self.nights.restored(replaced.nights, cause)
        self.badges.check(cause)

    def _as_a_bet(self, cause):
        """Play at the shared table is the usual bet, unless they already have a stake there."""
        act = cause.act
        if self.floor.at.get((act.channel.id, 0), _NO_TABLE).has_stake(act.user):
            return cause._replace(act=None)
        act.intent.job, act.intent.owner = jobs.BET, 0
        return cause._replace(job=jobs.BET)

    def _check_picked(self, picked):
        for name, value in picked.items():
            if self.settings[name] != value:
                raise Broken(f"a menu chose {value}, and {name} is {self.settings[name]}")
            self.counts["settings picked from a menu"] += 1

    def _keep_promises(self, replaced, now):
        self.step, self._deleted, self._breaks = replaced.step, replaced._deleted, replaced._breaks
        self._left_with |= replaced._left_with
        for user in replaced.choices.since.keys() - self.bankrolls.keys():
            # A private player with no account in the backup is given one.
            start = parse(self.saved["servers"][()][0])["starting_bankroll"]
            until, had = self._left_with.get(user, (0, start))
            self.bankrolls[user] = min(start, had) if until > now else start
        self.choices.since |= replaced.choices.since
        days = (
            (self._daily_day, replaced._daily_day),
            (self.dealt_day, replaced.dealt_day),
            (self.boards.skill.last_begun, replaced.boards.skill.last_begun),
        )
        for ours, theirs in days:
            for user in (user for user, day in theirs.items() if day == now // DAY):
                ours[user] = theirs[user]
                # What they have used up is kept as it is for someone who has deleted their data.
                if user not in self.bankrolls and self._left_with.get(user, (0,))[0] <= now:
                    # A DM that was first used after the backup has no settings in it.
                    start = (self.settings or replaced.settings)["starting_bankroll"]
                    self._left_with[user] = (now // DAY + 1) * DAY, start

    def _forget(self, user):
        for by_user in (self._last_bet, self.choices.since):
            by_user.pop(user, None)
        self.tournaments.forget(user)
        self.nights.forget(user)
        self.badges.forget(user)
        return self.bankrolls.pop(user, None)

    def _copy(self, changes):
        for name, rows in changes.items():
            if (saved := self.saved.get(name)) is not None:
                for key, row in rows.items():
                    if row:
                        saved[key] = row
                    else:
                        saved.pop(key, None)

    def _check_idle(self, cause, intent, changes):
        if intent or (changes.keys() - {"servers"} and cause.job != jobs.RESUME):
            raise Broken(f"{cause.job} ran in the middle of {self.paused_for.job}")

    def _check_chips(self, cause):
        saved = {user: row[0] for user, row in self.saved["players"].items()}
        if saved != self.bankrolls:
            users = sorted({*saved, *self.bankrolls})
            pairs = {user: (saved.get(user), self.bankrolls.get(user)) for user in users}
            wrong = {user: pair for user, pair in pairs.items() if pair[0] != pair[1]}
            raise Broken(f"chips are not conserved after {cause.job}: (saved, due) is {wrong}")

    def _claim(self, cause, changes):
        act = cause.act
        if act is None or cause.job in jobs.INCIDENTAL:
            return None
        # A tournament answers a late bet or move with the panel, and refuses nothing.
        if cause.job in jobs.TYPED_IN_TOURNAMENT.values() and not changes:
            return None
        intent = act.intent
        if (intent.job, intent.acted, cause.job) == (jobs.BREAK, True, jobs.LEAVE_DMS):
            return None
        if act.command and jobs.TYPED_IN_TOURNAMENT.get(intent.job) == cause.job:
            intent.job = cause.job
        if intent.job != cause.job or intent.acted:
            raise Broken(f"{cause.job} acted {'twice' if intent.acted else 'wrongly'} on {act}")
        # The second way to end a season is two jobs.
        intent.acted = cause.job != jobs.CASH_ALL_IN
        if not intent.acted:
            intent.job = jobs.END_SEASON
        return intent

    def is_barred(self, user, now):
        return self.boards.is_banned(user, now) or self._breaks.get(user, 0) > now

    def check_may_play(self, user, now):
        if self.is_barred(user, now):
            raise Broken(f"{user} played during a ban or a break")

    def open_account(self, user, now):
        until, had = self._left_with.get(user, (0, 0))
        start = self.settings["starting_bankroll"]
        self.bankrolls.setdefault(user, min(start, had) if int(now) < until else start)

    def _bank(self, cause, intent):
        """Every way that chips enter or leave at once, bar by cards. Returns a bet's amount."""
        user, job, bankrolls = cause.act.user, cause.job, self.bankrolls
        if job in (*jobs.BETS, jobs.JOIN):
            table = self.floor.at.get((cause.act.channel.id, intent.owner), _NO_TABLE)
            if (job == jobs.BET_SOLO and table.open) or (job == jobs.GO_SOLO and table.live):
                return None
            self.check_may_play(user, cause.at)
            self.open_account(user, cause.at)
            if job == jobs.JOIN:
                return None
            if intent.owner and self.settings["solo"] == "off":
                raise Broken(f"{user} bet at a solo table, though they are turned off")
            self._last_bet[user] = self._amount(cause.act, table)
            intent.staked = True
            return self._last_bet[user]
        if job == jobs.DAILY:
            if self._daily_day.get(user) == cause.at // DAY:
                raise Broken(f"{user} was paid a daily twice")
            self.open_account(user, cause.at)
            self._daily_day[user] = cause.at // DAY
            bankrolls[user] += self.settings["daily"]
        elif job == jobs.GRANT:
            how, amount = intent.details
            self.open_account(intent.about, cause.at)
            had = bankrolls[intent.about]
            bankrolls[intent.about] = {"give": had + amount, "take": had - amount}.get(how, amount)
        elif job == jobs.BREAK:
            self._breaks[user] = int(cause.at) + intent.details
        elif job == jobs.DELETE and self.floor.is_dealt_in(user):
            raise Broken(f"{user} got out of a round by deleting their data")
        return None

    def _amount(self, act, table):
        least, most = (self.settings["rules"][limit] for limit in ("min_bet", "max_bet"))
        spare, asked = self.bankrolls[act.user] + table.bets.get(act.user, 0), act.intent.details
        if asked == "again":
            asked = self._bet_again(act.user, table, solo=bool(act.intent.owner))
        words = {"usual": USUAL_BET, "min": least, "max": spare, "all": spare, "half": spare // 2}
        if asked in words:
            asked = max(least, min(most, words[asked] // CHIP * CHIP))
        if not least <= asked <= min(most, spare):
            raise Broken(f"a bet of {asked} was taken: {least} to {most}, with {spare} to spare")
        named = act.intent.named
        if named is not None and table.dealt_into.get(act.user, 0) > named:
            raise Broken(f"a stale press bet again, on a button of round {named}")
        return asked

    def _bet_again(self, user, table, solo):
        """The one on show or their last, but in public never one that was made in private."""
        on_show, taken = table.bet_on_show(user), self.saved["players"][user][2]
        in_public = not solo or (table.state and not parse(table.state)["private"])
        if user in self.choices.since and in_public:
            return on_show or "usual"
        return on_show if taken == on_show else self._last_bet.get(user, "usual")

    def _finish(self, cause):
        job, act = cause.job, cause.act
        if job in (jobs.RESET, jobs.PRUNE):
            accounts = () if job == jobs.RESET else self.bankrolls
            self.choices.keep(accounts, self.floor.tables.values(), (self.step, self._clock()))
        if job == jobs.IMPORT:
            self.bankrolls.update(act.intent.details)
        elif job == jobs.DELETE:
            self._deleted[act.user] = self.step
            if (had := self._forget(act.user)) is not None:
                self._left_with[act.user] = int(self.boards.began_at) + REMNANT_SECONDS, had
        elif job in jobs.CLOSINGS:
            only = (
                cause.key if job == jobs.CHANNEL_GONE else job == jobs.CLOSE and act.intent.details
            )
            for table in self.floor.tables.values():
                if table.live and (not only or table.channel == int(only)):
                    raise Broken(f"{job} left a table open in {table.channel}")
            for tournament in self.tournaments.live.values():
                if not only or tournament.channel == int(only):
                    raise Broken(f"{job} left a tournament going in {tournament.channel}")
            if job == jobs.RESET:
                for by_user in (self.bankrolls, self._last_bet, self._daily_day, self._left_with):
                    by_user.clear()
                self.dealt_day.clear()
