"""When a server's game night may open, whom it may mention, and the points that it must give."""

from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.simulation import jobs
from tests.simulation.broken import Broken
from tests.simulation.weather import LONGEST_DELAY

ENTRY_SECONDS, LATEST_SECONDS = 3600, 15 * 60
# With less than the first of these to go, a night is put off by the second.
LAST_CALL_SECONDS, LATE_ENTRY_SECONDS = 30, 5 * 60
POINTS = (10, 7, 5, 4, 3, 2)
# Between choosing whom to mention and posting, the bot may search the channel once.
CHOSEN_WITHIN = 2 * LONGEST_DELAY + 1
_TAKING_POINTS = (jobs.STRIKE, jobs.DELETE, jobs.RESET, jobs.PRUNE_EXPIRED)


class Night(NamedTuple):
    day: int
    minute: int
    zone: str
    channel: int
    hands: int
    prize: int
    giver: int
    state: str

    def due_at(self, now):
        """The start of the night whose entry may open now, if there is one."""
        zone = ZoneInfo(self.zone)
        for days in (-1, 0, 1):
            date = datetime.fromtimestamp(now, zone).date() + timedelta(days)
            starts = datetime.combine(date, time(*divmod(self.minute, 60)), zone).timestamp()
            if date.weekday() == self.day and -LATEST_SECONDS <= starts - now <= ENTRY_SECONDS:
                return starts
        return None


class Nights:
    def __init__(self, model, clock):
        self._model, self._clock = model, clock
        self.night = None
        # The starts of those that have opened, since an admin last chose another time.
        self.opened = set()
        # By user: whether they want reminding, if they have ever said.
        self._wishes = {}
        # By user and kind of post: when it last could have mentioned them.
        self._mentionable_at = {}
        # By user and period: the points and nights, as last committed, and what this job adds.
        self._scores, self._earned = {}, {}

    def follow(self, cause, intent, changes):
        if intent and cause.job == jobs.REMIND:
            user = cause.act.user
            self._wishes[user] = not self._wishes.get(user)
            if self._wishes[user]:
                self._model.check_may_play(user, cause.at)
        before = self.night
        if "game_nights" in changes:
            self._read_night()
        # A menu that was drawn before the night was stopped must change nothing.
        stale = cause.job == jobs.PICK_NIGHT and before and before.state != "on" and intent.details
        if intent and cause.job in jobs.NIGHT_SETTINGS and not stale:
            self._check_set(intent.details, before)
        elif before and (not self.night or before[:5] != self.night[:5]):
            raise Broken(f"{cause.job} changed the game night from {before} to {self.night}")
        elif before and before.state != "on" and self.night.state == "on":
            raise Broken(f"{cause.job} turned the game night back on")

    def _read_night(self):
        row = self._model.saved["game_nights"].get(())
        self.night = row and Night(*row)

    def _check_set(self, wished, before):
        if self.night is None and wished == {"state": "off"}:
            return
        # Its channel may have been deleted, and then it moves to the admin's.
        due = (before or self.night)._replace(channel=self.night.channel, state="on")
        if self.night[:6] != due._replace(**wished)[:6] or self.night.state != wished.get(
            "state", "on"
        ):
            raise Broken(f"{wished} made the game night {self.night}, from {before}")
        if before and before[:3] != self.night[:3]:
            self.opened.clear()

    def open(self, at):
        """Returns the time that it was set for, and when it is to start."""
        starts = self.night and self.night.state == "on" and self.night.due_at(at)
        if not starts:
            raise Broken(f"a game night opened out of its time: {self.night}")
        if starts in self.opened:
            raise Broken(f"a game night opened twice: {self.night}")
        self.opened.add(starts)
        self._model.counts["game nights opened"] += 1
        if at + LAST_CALL_SECONDS > starts:
            return starts, min(at + LATE_ENTRY_SECONDS, starts + LATEST_SECONDS)
        return starts, starts

    def award(self, user, place, at):
        self._model.open_account(user, at)
        self._model.counts["game night scores"] += 1
        for period in self._model.boards.periods(at):
            self._earned[user, period] = POINTS[place - 1] if place <= len(POINTS) else 1

    def finish(self, cause):
        if cause.job == jobs.RESET:
            self._wishes.clear()
        self._check_wishes(cause)
        saved = self._model.saved["night_scores"]
        if self._earned or saved != self._scores:
            self._check_points(cause, saved)
            self._scores, self._earned = dict(saved), {}

    def _check_wishes(self, cause):
        saved = {user: bool(row[0]) for user, row in self._model.saved["night_reminders"].items()}
        if saved != self._wishes:
            raise Broken(f"after {cause.job} the reminders are {saved}, not {self._wishes}")

    def _check_points(self, cause, saved):
        for key in {*saved, *self._scores, *self._earned}:
            (points, nights), now = self._scores.get(key, (0, 0)), saved.get(key, (0, 0))
            if key in self._earned:
                points, nights = points + self._earned[key], nights + 1
            taken = cause.job in _TAKING_POINTS and now < (points, nights)
            crowned = key[1].startswith("champion") and cause.job in jobs.SEASON_ENDS
            if now != (points, nights) and not (taken or crowned):
                due = points, nights
                raise Broken(f"game night points are wrong after {cause.job}: {now}, not {due}")

    def forget(self, user):
        self._wishes.pop(user, None)

    def restored(self, replaced, cause):
        """A reminder that was turned off stays off, and no night is played again."""
        self._wishes |= {user: False for user, wanted in replaced._wishes.items() if not wanted}
        self._check_wishes(cause)
        self.opened |= replaced.opened
        self._read_night()
        self._scores = dict(self._model.saved["night_scores"])

    def note_mentionable(self):
        """Call before each job, which may end someone's wish or their right to play."""
        model, now = self._model, self._clock()
        for user, wanted in self._wishes.items():
            if wanted and not model.is_barred(user, now):
                self._mentionable_at[user, "reminder"] = now
        for tournament in model.tournaments.live.values():
            for entrant in tournament.entrants:
                if not entrant.withdrew:
                    self._mentionable_at[entrant.user, "roll call"] = now

    def check_mentions(self, users, kind):
        self.note_mentionable()
        for user in users:
            if self._clock() - self._mentionable_at.get((user, kind), 0) > CHOSEN_WITHIN:
                why = "on a break or banned" if self._wishes.get(user) else "who did not ask for it"
                raise Broken(f"a {kind} pinged someone {why}: {user}")
            self._model.counts[f"pings: {kind}"] += 1
