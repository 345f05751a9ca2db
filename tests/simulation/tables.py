"""What one table must do: whom it seats and deals to, and whose moves it takes, and when."""

from dataclasses import dataclass
from functools import lru_cache

import msgspec

from tests.simulation.broken import Broken
from tests.simulation.referee import Round

CHIP = 100
LONE_SECONDS = 600
LONGEST_UNSEEN = 3600
# Friends who wait for their first deal are not taken to have gone until then.
CHATTING_SECONDS = 60
# A typed move names no decision, so the bot may need a moment to look up which is due.
LOOKUP_SECONDS = 0.025
# Enough for checking messages that are still on their way.
VERSIONS_KEPT = 50

parse = lru_cache(maxsize=256)(msgspec.json.decode)


@dataclass(slots=True)
class Decision:
    """One seat's: the step at which it fell due, and since when it has waited to be shown."""

    step: int
    since: float
    shown_at: float | None = None


class Table:
    def __init__(self, channel=0, owner=0, first=0):
        # A message with a version before `first` is of an earlier table in this one's place.
        self.channel, self.owner, self.first = channel, owner, first
        self.version, self.state = 0, ""
        # The server's count of jobs as each recent version was made.
        self.steps = {}
        self.bets, self.open, self.pace = {}, None, None
        # (version, whether only its owner may see it from then on)
        self.privacy = [(0, False)]
        self.due, self.seconds = {}, 0
        # The open round's id, and whether its only player has the table to themselves.
        self.timed_as = None
        # Its first change since any message showed it.
        self.undrawn_since = None
        # When the open round's latest move reached the disk, and each player's own.
        self.on_disk_at, self.moved_at = 0, {}
        # When each player last acted here, who has since run out of time, and the last round's end.
        self.active, self.away, self.ended_at = {}, set(), 0
        # The last round that each player was dealt into.
        self.dealt_into = {}
        # What it has taken from, or already paid to, each bankroll.
        self.effects = {}

    @property
    def live(self):
        return bool(self.open or self.bets)

    @property
    def private(self):
        return self.privacy[-1][1]

    @property
    def decision(self):
        return self.open and (self.open.id, len(self.open.history))

    def changed(self, version, step, now):
        self.version, self.undrawn_since = version, self.undrawn_since or now
        self.steps[version] = step
        if len(self.steps) > VERSIONS_KEPT:
            del self.steps[next(iter(self.steps))]

    def is_private(self, version):
        return next(private for since, private in reversed(self.privacy) if since <= version)

    def in_hand(self, user):
        return bool(self.open) and user in self.open.unsettled

    def has_stake(self, user):
        return bool(self.bets.get(user)) or self.in_hand(user)

    def bet_on_show(self, user):
        last = self.state and parse(self.state)["last"]
        return dict(zip(last["users"], last["bets"], strict=True)).get(user) if last else None

    def shown(self, decision, now):
        if self.open and decision[0] == self.open.id:
            for due in self.due.values():
                if due.shown_at is None and due.step <= decision[1]:
                    due.shown_at = now

    def acted(self, user, now):
        self.active[user] = now
        self.away.discard(user)

    def gone(self, now, seconds):
        """Those whose seats a newcomer may take."""
        return [
            user
            for user, bet in self.bets.items()
            if not (bet or self.in_hand(user))
            and (
                user in self.away
                or (not self.open and now - max(self.ended_at, self.active[user]) >= seconds)
            )
        ]

    def note_decisions(self, round_, made, cause, now):
        """Call with the round now open, before it replaces the one that was."""
        dealt = not (self.open and round_ and self.open.id == round_.id)
        moved = round_.users if dealt and round_ else [user for user, _ in made]
        if moved:
            self.on_disk_at = now
            self.moved_at |= dict.fromkeys(moved, now)
        # The hour is the table's: it does not begin again with each decision that nobody sees.
        since = min(cause.at, self.undrawn_since or now)
        self.due = {
            user: (user not in moved and self.due.get(user)) or Decision(len(round_.history), since)
            for user in (round_.deciding if round_ else ())
        }

    def note_company(self, turn_seconds):
        """A lone player has longer, for as long as nobody else is seated."""
        timed_as = self.open and (self.open.id, len({*self.open.users, *self.bets}) == 1)
        if timed_as and timed_as != self.timed_as:
            self.seconds = LONE_SECONDS if timed_as[1] else turn_seconds
        self.timed_as = timed_as

    def moves_made(self, after):
        before = self.open
        step = len(before.history)
        kept = after.rules, after.users, after.bets, after.together, after.history[:step]
        if kept != (before.rules, before.users, before.bets, before.together, before.history) or (
            after.cards[: len(before.cards)] != before.cards
        ):
            raise Broken(f"the past of round {before.id} changed")
        return after.history[step:]

    def check_move(self, act, made):
        before, named, due = self.open, act.intent.named, self.decision
        if before.together and named and named[0] == before.id:
            stale = any(user == act.user for user, _ in before.history[named[1] :])
        else:
            stale = named not in (None, due)
        if stale:
            raise Broken(f"a stale press acted: it named {named}, and {due} was due")
        since = self.moved_at.get(act.user, 0) if before.together else self.on_disk_at
        if not named and since > act.arrived_at + LOOKUP_SECONDS:
            raise Broken(f"a typed move acted on {due}, which was not yet due when it arrived")
        move = act.intent.details
        if move == "insure":
            move = f"insure:{before.bets[before.users.index(made[0][0])] / 2 / CHIP:.2f}"
        if made != [(act.user, move)] or act.channel.id != self.channel:
            raise Broken(f"{act.user} asked for {move}, but {made} was made")

    def check_timeouts(self, made, cause, back_at):
        """Returns how many were never shown. `back_at` is when the last downtime ended."""
        now, users = cause.asked_at, [user for user, _ in made]
        if len(set(users)) < len(users) or not self.due.keys() >= set(users):
            raise Broken(f"the timer made {made}, of which not all were due")
        for due in map(self.due.get, users):
            began = min(due.shown_at or float("inf"), due.since + LONGEST_UNSEEN)
            # A job can be handed in before an outage and commit after it.
            had = now - max(began, back_at if back_at <= now else 0)
            if had < self.seconds - 0.002:
                seen = (
                    f"for {had:.3f} s of {self.seconds}"
                    if due.shown_at
                    else f"to nobody for {now - due.since:.0f} s"
                )
                raise Broken(f"the timer made {made}, on a hand shown {seen}")
        self.away.update(users)
        return sum(self.due[user].shown_at is None for user in users)

    def check_eviction(self, lost, settings, now):
        if len(self.bets) < settings["rules"]["seats"]:
            raise Broken(f"{lost} lost a seat at a table with room")
        # The bot counts whole seconds.
        if not set(lost) <= set(self.gone(now + 1, settings["betting_seconds"])):
            raise Broken(f"{lost} lost a seat without having gone")
        last = max(self.active[user] for user in lost if user not in self.away)
        for user in self.surely_gone(settings, now):
            if user not in lost and self.active[user] < last - 1:
                raise Broken(f"{lost} lost a seat, though {user} had been idle for longer")

    def surely_gone(self, settings, now):
        return self.gone(
            now - 1, settings["betting_seconds"] if self.ended_at else CHATTING_SECONDS
        )


def stored(values):
    rest = (values[key] for key in ("users", "bets", "moves", "cards", "order"))
    return Round(values["id"], parse(values["rules"]), *rest)


def recorded(row):
    number, _, rules, seats, cards, movers, *_ = row
    users, bets, moves, *_ = map(list, zip(*msgspec.json.decode(seats), strict=True))
    order = None if movers is None else [int(seat) for seat in movers]
    return Round(number, parse(rules), users, bets, moves, cards.split(), order)
