"""What a server's tournaments must deal, count and pay, from their seeds and what entrants did."""

import hmac
from dataclasses import dataclass, field

from tests.simulation import jobs
from tests.simulation.broken import Broken
from tests.simulation.referee import Round
from tests.simulation.seeds import shuffled
from tests.simulation.tables import CHIP

STACK, LEAST, MOST = 1000 * CHIP, 50 * CHIP, 500 * CHIP
DECISION_SECONDS, HAND_SECONDS = 20, 60
# If Discord will not say for this long whether a winner is a member, they are taken to be.
LONGEST_COUNT = 300
# Above this a prize may not fit, and the bot's word is taken that it did not.
_NEARLY_FULL = (10**15 - 10**12) * CHIP
# For this long before its start, and after their part in it, an entrant's typing is meant for it.
EAGER_SECONDS, LINGERING_SECONDS = 120, 60
_ENDED = ("finished", "called off")


def shoe(seed, hand, number, salt, decks):
    return shuffled(hmac.digest(seed, f"{hand}:{number}".encode(), "sha256"), salt, decks)


@dataclass(slots=True)
class Entrant:
    user: int
    # When the bot heard that their entry was saved. Until then they cannot have been told of it.
    entered_at: float
    stack: int = STACK
    # The hands that they played, once they are out.
    lasted: int | None = None
    withdrew: bool = False
    # The last hand in which they did anything.
    acted: int = 0
    # On this hand. `since` is when their decision fell due.
    bet: int = LEAST
    moves: list | None = None
    since: float = 0


@dataclass(slots=True)
class Tournament:
    channel: int
    seed: bytes
    rules: dict
    hands: int
    prize: int
    opener: int
    starts_at: float
    stage: str = "entering"
    salt: int = 0
    paid: int = 0
    dealt_at: float = 0
    # When the bot heard that its start was saved. What was typed before then was typed in a lobby.
    started_at: float = 0
    # When it reached the disk that it was called off, if it had not started.
    lobby_shut_at: float = 0
    # When its last hand was paid.
    paid_at: float = 0
    entrants: list = field(default_factory=list)
    # A game night's: the time that it was set for, and who set its prize.
    night: float = 0
    giver: int = 0

    def entrant(self, user):
        return next((one for one in self.entrants if one.user == user and not one.withdrew), None)


class Tournaments:
    def __init__(self, model, clock):
        self._model, self._clock = model, clock
        # Those that have not ended, by id.
        self.live = {}
        # By channel and user: the tournament, when they entered, when their part ended, and the
        # last round by then.
        self._played = {}
        # Each (channel, user) as that happens, for the entrants to take.
        self.just_done = []

    def check_meant(self, cause, bet):
        """Call for each job that acts on what someone asked. `bet` is what it staked."""
        act = cause.act
        if not act.command or not ((bet and cause.job == jobs.BET) or cause.job == jobs.MOVE):
            return
        if when := self.typed_for_one(act, cause.at):
            raise Broken(f"real chips moved by /{act.command}, typed by an entrant {when}")

    def typed_for_one(self, act, now):
        """When it was typed, in words, if its typist had a tournament in mind."""
        for tournament in self.live.values():
            entrant = tournament.channel == act.channel.id and tournament.entrant(act.user)
            if entrant and entrant.entered_at < act.made_at and entrant.lasted is None:
                if tournament.stage != "entering" and tournament.started_at < act.made_at:
                    return "in the middle of a tournament"
                if act.command == "bet" and tournament.starts_at - act.made_at < EAGER_SECONDS:
                    return f"{tournament.starts_at - act.made_at:.0f} s before a tournament's start"
        if (played := self._played.get((act.channel.id, act.user))) is None:
            return None
        tournament, entered_at, done_at, last_round = played
        if act.made_at < tournament.lobby_shut_at:
            # Its lobby was open as they typed, and was called off while the command waited.
            eager = act.command == "bet" and tournament.starts_at - act.made_at < EAGER_SECONDS
            if not eager:
                return None
        tables = (self._model.floor.at.get((act.channel.id, owner)) for owner in (0, act.user))
        in_hand = [table.open.id for table in tables if table and table.in_hand(act.user)]
        if act.command != "bet" and max(in_hand, default=0) > last_round:
            # They have since had a real hand dealt, so they know.
            return None
        # The bot counts whole seconds.
        if entered_at < act.made_at and now < done_at + LINGERING_SECONDS - 1:
            return f"{act.made_at - done_at:.0f} s after their part in a tournament was over"
        return None

    def heard_of_commit(self, at):
        """The disk is slow to say that what has just been followed is saved."""
        now = self._clock()
        for tournament in self.live.values():
            if tournament.started_at == now:
                tournament.started_at = at
            for entrant in tournament.entrants:
                if entrant.entered_at == now:
                    entrant.entered_at = at

    def restored(self, now):
        """One that goes on may have a new seed, and `Seeds` says whether it needed one."""
        for number, tournament in list(self.live.items()):
            stage, tournament.seed, _ = self._model.saved["tournaments"][number]
            if stage in _ENDED:
                del self.live[number]
                for entrant in tournament.entrants:
                    if entrant.lasted is None and not entrant.withdrew:
                        self._done(tournament, entrant, now)

    def forget(self, user):
        """Deleting their data also deletes that they were an entrant."""
        self._played = {key: when for key, when in self._played.items() if key[1] != user}

    def _done(self, tournament, entrant, at):
        last_round = self._model.floor.last_round
        played = tournament, entrant.entered_at, at, last_round
        self._played[tournament.channel, entrant.user] = played
        self.just_done.append((tournament.channel, entrant.user))

    def follow(self, cause, changes):
        for number, tournament in list(self.live.items()):
            row = self._model.saved["tournaments"].get(number)
            if row is None:
                if cause.job != jobs.RESET:
                    raise Broken(f"tournament {number} vanished")
                del self.live[number]
            else:
                self._follow(cause, changes, number, tournament, *row)
        # A game night calls off a lobby that is in its way, in the job that opens it.
        for number, row in changes.get("tournaments", {}).items():
            if row and number not in self.live and row[0] not in _ENDED:
                self._open(cause, number, row)

    def _open(self, cause, number, row):
        rules, nights = self._model.settings["rules"] | {"insurance": "never"}, self._model.nights
        if cause.job == jobs.OPEN_NIGHT:
            (set_for, starts_at), night = nights.open(cause.at), nights.night
            new = Tournament(night.channel, row[1], rules, night.hands, night.prize, 0, starts_at)
            new.night, new.giver = set_for, night.giver
        elif cause.job == jobs.OPEN_TOURNAMENT:
            act, (hands, prize, wait) = cause.act, cause.act.intent.details
            new = Tournament(act.channel.id, row[1], rules, hands, prize, act.user, cause.at + wait)
        else:
            raise Broken(f"{cause.job} opened tournament {number}, or opened it again")
        if any(tournament.channel == new.channel for tournament in self.live.values()):
            raise Broken("a channel has two tournaments")
        self.live[number] = new

    def _follow_night(self, cause, changes, number, tournament, stage):
        model = self._model
        if cause.job in jobs.NIGHT_SETTINGS and tournament.stage == "entering":
            if stage == "called off":
                # It opens again if it is still wanted.
                model.nights.opened.discard(tournament.night)
            elif "game_nights" in changes:
                night = model.nights.night
                tournament.hands, tournament.prize, tournament.giver = (
                    night.hands,
                    night.prize,
                    night.giver,
                )
        elif cause.job == jobs.DELETE and cause.act.user == tournament.giver:
            tournament.giver = 0
        elif cause.job == jobs.DROP_PRIZE and number in changes.get("tournaments", ()):
            waited = (
                tournament.stage == "counting" and cause.at - tournament.paid_at > LONGEST_COUNT
            )
            if tournament.giver and not (
                waited or model.members.may_seem(tournament.giver, False, cause.at)
            ):
                raise Broken(f"the prize of {tournament.giver} lapsed, though they may grant one")
            tournament.prize = 0
            model.counts["game night prizes that lapsed"] += 1

    def _follow(self, cause, changes, number, tournament, stage, seed, dealers):
        if seed != tournament.seed:
            raise Broken(f"the seed of tournament {number} changed")
        if tournament.night:
            self._follow_night(cause, changes, number, tournament, stage)
        written = {n: row for (its, n), row in changes.get("entrants", {}).items() if its == number}
        actor = cause.act and tournament.entrant(cause.act.intent.about or cause.act.user)
        ours = cause.act and cause.act.channel.id == tournament.channel
        asked = cause.job if ours and written else None
        if asked == jobs.ENTER:
            self._enter(cause, tournament, actor)
        elif actor and (asked == jobs.LEAVE or cause.job in (jobs.BAN, jobs.BREAK, jobs.DELETE)):
            self._withdraw(tournament, actor)
        elif actor and asked == jobs.SECRET_BET:
            self._bet(cause, tournament, actor)
        for (its, hand, n), row in changes.get("entrant_hands", {}).items():
            if its == number and row:
                self._play(cause, tournament, hand, tournament.entrants[n - 1], *row)
        if dealers.count("\n") > tournament.paid:
            self._pay(cause, number, tournament, dealers.splitlines()[tournament.paid].split())
        if cause.job == jobs.COUNT:
            self._count(cause, tournament, written)
        elif cause.job == jobs.DELETE and cause.act.user == tournament.opener:
            tournament.opener = 0
        if tournament.stage == "entering" and stage in _ENDED:
            tournament.lobby_shut_at = self._clock()
        elif tournament.stage == "entering" != stage:
            tournament.started_at = self._clock()
        tournament.stage = stage
        if (
            stage == "entering"
            and cause.job == jobs.BAN
            and cause.act.intent.about == tournament.opener
        ):
            raise Broken(f"tournament {number} still waits to start, and its opener is banned")
        if written and stage != "called off":
            self._check_entrants(number, tournament)
        if stage in _ENDED:
            self._end(cause, number, tournament)

    def _enter(self, cause, tournament, already):
        undealt = tournament.stage == "entering" or (
            tournament.stage == "betting" and not tournament.paid
        )
        if already or not undealt:
            raise Broken(f"{cause.act.user} entered twice, or late")
        self._model.check_may_play(cause.act.user, cause.at)
        tournament.entrants.append(Entrant(cause.act.user, self._clock()))
        tournament.salt = cause.act.id

    def _withdraw(self, tournament, entrant):
        if tournament.stage == "entering":
            tournament.entrants.remove(entrant)
        else:
            entrant.withdrew = True

    def _count(self, cause, tournament, written):
        """Whoever is found to have left the server withdraws."""
        for number, row in written.items():
            entrant = tournament.entrants[number - 1]
            if row[-1] and not entrant.withdrew:
                if not self._model.members.may_seem(entrant.user, False, cause.at):
                    raise Broken(f"{entrant} is a member, and was left out of the count")
                entrant.withdrew = True
                self._model.counts["entrants found to have left"] += 1

    def _bet(self, cause, tournament, entrant):
        asked, named = cause.act.intent.details, cause.act.intent.named
        if tournament.stage != "betting" or named not in (None, tournament.paid + 1):
            raise Broken(f"a stale press bet on hand {tournament.paid + 1}: it named {named}")
        stack = entrant.stack
        words = {"usual": LEAST, "min": LEAST, "max": stack, "all": stack, "half": stack // 2}
        if asked in words:
            asked = max(LEAST, min(MOST, words[asked] // CHIP * CHIP))
        if not LEAST <= asked <= min(MOST, stack):
            raise Broken(f"a tournament took a bet of {asked} from a stack of {stack}")
        entrant.bet, entrant.acted = asked, tournament.paid + 1
        cause.act.intent.staked = True

    def _play(self, cause, tournament, hand, entrant, bet, moves):
        if hand != tournament.paid + 1 or bet != entrant.bet or entrant.lasted is not None:
            raise Broken(f"{entrant} was dealt into hand {hand} for {bet}")
        if entrant.moves is None:
            entrant.moves, entrant.since, tournament.dealt_at = [], cause.at, cause.at
        step, made = len(entrant.moves), moves.split()
        if made[:step] != entrant.moves:
            raise Broken(f"an entrant's moves went from {entrant.moves} to {made}")
        new = made[step:]
        if new and cause.job == jobs.ENTRANTS_MOVE and cause.act.user == entrant.user:
            intent = cause.act.intent
            if new != [intent.details] or intent.named not in (None, (hand, step)):
                raise Broken(f"a stale press acted in a tournament: {intent} made {new}")
            entrant.acted, intent.staked = hand, True
        elif new:
            ends = min(entrant.since + DECISION_SECONDS, tournament.dealt_at + HAND_SECONDS)
            waited_for = not entrant.withdrew and entrant.acted >= hand - 1
            if set(new) != {"stand"} or (waited_for and cause.at < ends - 0.002):
                raise Broken(f"{cause.job} made {new} for {entrant}, at {cause.at}")
        if new:
            entrant.moves, entrant.since = made, cause.at

    def _pay(self, cause, number, tournament, dealers_cards):
        tournament.paid, tournament.paid_at = tournament.paid + 1, cause.at
        salted = tournament.salt, tournament.rules["decks"]
        dealer, drawn = shoe(tournament.seed, tournament.paid, 0, *salted), 1
        for n, entrant in enumerate(tournament.entrants, start=1):
            if entrant.moves is not None:
                own = shoe(tournament.seed, tournament.paid, n, *salted)
                seat = [entrant.user], [entrant.bet], [entrant.moves]
                round_ = Round(
                    f"{number}:{tournament.paid}", tournament.rules, *seat, own, dealers=dealer
                )
                staked = sum(hand.stake for hand in round_.seats[0].hands)
                if round_.deciding or staked > entrant.stack:
                    raise Broken(f"{entrant} was paid in mid-hand, or staked more than their stack")
                entrant.stack += round_.seats[0].effect
                drawn = max(drawn, len(round_.dealer))
            elif entrant.lasted is None and not entrant.withdrew:
                raise Broken(f"{entrant} was not dealt in")
            if entrant.lasted is None and entrant.stack < LEAST:
                entrant.lasted = tournament.paid
                if not entrant.withdrew:
                    self._done(tournament, entrant, cause.at)
            entrant.bet, entrant.moves = LEAST, None
        if dealers_cards != dealer[:drawn]:
            raise Broken(f"the dealer drew {dealers_cards}, and the seed gives {dealer[:drawn]}")
        self._model.counts["tournament hands"] += 1

    def _rows(self, number, tournament):
        rows = self._model.saved["entrants"]
        return [rows.get((number, n)) for n in range(1, len(tournament.entrants) + 1)]

    def _check_entrants(self, number, tournament):
        for entrant, row in zip(tournament.entrants, self._rows(number, tournament), strict=True):
            if (
                not row
                or row[1] != entrant.stack
                or not (entrant.withdrew or row[0] == entrant.user)
            ):
                raise Broken(f"in tournament {number}, {entrant} has the wrong stack: {row}")

    def _end(self, cause, number, tournament):
        del self.live[number]
        self._model.counts[f"tournaments: {tournament.stage}"] += 1
        staying = [entrant for entrant in tournament.entrants if not entrant.withdrew]
        left = sum(entrant.lasted is None for entrant in staying)
        for entrant in staying:
            if entrant.lasted is None:
                self._done(tournament, entrant, cause.at)
        if tournament.stage == "called off":
            # Its own clock calls it off if there are too few, or if nobody can see it.
            banned = cause.job == jobs.BAN and cause.act.intent.about == tournament.opener
            asked = banned or cause.job in (jobs.CALL_OFF, jobs.TICK, *jobs.CLOSINGS)
            if left > 1 and any(entrant.acted for entrant in staying) and not asked:
                raise Broken(f"{cause.job} called off tournament {number}")
            return
        if tournament.paid < tournament.hands and left > 1:
            raise Broken(f"tournament {number} finished early")
        merit = {e.user: (e.acted > 0, e.lasted is None, e.lasted, e.stack) for e in staying}
        winners = [user for user in merit if merit[user] == max(merit.values())]
        for user in winners:
            if not merit[user][0]:
                raise Broken(f"{user} won a tournament without a bet or a move")
            waited = cause.at - tournament.paid_at > LONGEST_COUNT
            if not (waited or self._model.members.may_seem(user, True, cause.at)):
                raise Broken(f"{user} won a tournament, though they had left the server")
            self._model.badges.earn(user, "tournament_title")
        share = tournament.prize // len(winners)
        for entrant, (_, _, place, paid, _) in zip(
            tournament.entrants, self._rows(number, tournament), strict=True
        ):
            if entrant.withdrew:
                continue
            if place != 1 + sum(other > merit[entrant.user] for other in merit.values()):
                raise Broken(f"{entrant} was placed {place} among {merit}")
            if tournament.night and entrant.acted:
                self._model.nights.award(entrant.user, place, cause.at)
            if share and entrant.user in winners:
                self._model.open_account(entrant.user, cause.at)
                if paid or self._model.bankrolls[entrant.user] < _NEARLY_FULL:
                    self._model.bankrolls[entrant.user] += share
                    self._model.counts["prizes paid"] += 1
