"""What one server must hold after each job, worked out from what people asked and the cards.

It keeps its own ledger and never reads the bot's ledger, stakes, results or stats.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

import orjson

from tests.simulation.broken import Broken
from tests.simulation.referee import Round

DAY = 86_400
CHIP = 100
BETS = ("bet", "bet_again")
CLOSINGS = ("close", "close_table", "mark_removed", "reset")
# These may ride on any interaction, as often as they like.
INCIDENTAL = ("greet", "prune", "resume", "update_members", "housekeeping")
# A typed move names no decision, so the bot may need a moment to look up which is due.
LOOKUP_SECONDS = 0.025

_parse = lru_cache(maxsize=64)(orjson.loads)


@dataclass(slots=True)
class Table:
    version: int = 0
    state: str = ""
    changed_at: float = 0
    bets: dict = field(default_factory=dict)
    open: Round | None = None
    # When the decision now due began, when it reached the disk, and its length.
    since: float = 0
    on_disk_at: float = 0
    seconds: int = 0
    # The last round that each player was dealt into.
    dealt_into: dict = field(default_factory=dict)
    # What it has taken from, or already paid to, each bankroll.
    effects: dict = field(default_factory=dict)

    @property
    def live(self):
        return bool(self.open or self.bets)


class Model:
    def __init__(self, counts, clock):
        self.counts, self._clock = counts, clock
        self.settings = None
        self.bankrolls = {}
        self.tables = {}
        # The latest rounds, open or over, for checking messages that are still on their way.
        self.rounds = {}
        # As the job began, and so far: one job can deal at several tables, in any order.
        self.last_round = self._newest = 0
        self.players_back_at = 0
        self._last_bet = {}
        self._daily_day = {}

    def apply(self, cause, seen):
        """Raises Broken unless `cause` explains every difference that `seen` shows."""
        intent = self._claim(cause)
        if seen.settings:
            self.settings = _parse(seen.settings)
        bet = self._bank(cause, intent) if intent else None
        if cause.job == "reset":
            self._reset()
        rows = {channel: row for channel, *row in seen.tables}
        for channel in self.tables.keys() - rows.keys():
            if self.tables.pop(channel).live:
                raise Broken(f"the table in {channel} vanished with players at it")
        changed = 0
        for channel, (version, state) in rows.items():
            table = self.tables.get(channel) or self.tables.setdefault(channel, Table())
            if version != table.version:
                table.version, table.changed_at = version, self._clock()
            here = cause.act is not None and cause.act.channel.id == channel
            if state != table.state or (bet and here):
                finished = [_recorded(row) for row in seen.finished if row[1] == channel]
                changed += self._follow(table, state, finished, cause, bet if here else None)
        if cause.job == "move" and changed != 1:
            raise Broken(f"one accepted move made {changed} decisions")
        self.last_round = self._newest
        if seen.bankrolls != self.bankrolls:
            users = sorted({*seen.bankrolls, *self.bankrolls})
            pairs = {user: (seen.bankrolls.get(user), self.bankrolls.get(user)) for user in users}
            wrong = {user: pair for user, pair in pairs.items() if pair[0] != pair[1]}
            raise Broken(f"chips are not conserved after {cause.job}: (held, due) is {wrong}")

    def _claim(self, cause):
        if cause.act is None or cause.job in INCIDENTAL:
            return None
        intent = cause.act.intent
        if intent.job != cause.job:
            raise Broken(f"{cause.job} acted on {cause.act}")
        if intent.acted:
            raise Broken(f"one interaction acted twice: {cause.act}")
        intent.acted = True
        return intent

    def _bank(self, cause, intent):
        """Every way that chips enter or leave, other than by cards. Returns a bet's amount."""
        user, job, bankrolls = cause.act.user, cause.job, self.bankrolls
        if job in (*BETS, "join", "take_daily"):
            bankrolls.setdefault(user, self.settings["starting_bankroll"])
        if job in BETS:
            self._last_bet[user] = self._amount(cause.act, intent.facts)
            return self._last_bet[user]
        if job == "take_daily":
            if self._daily_day.get(user) == cause.at // DAY:
                raise Broken(f"{user} was paid a daily twice")
            self._daily_day[user] = cause.at // DAY
            bankrolls[user] += self.settings["daily"]
        elif job == "grant":
            how, user, amount = intent.facts
            held = bankrolls.get(user, self.settings["starting_bankroll"])
            bankrolls[user] = {"give": held + amount, "take": held - amount, "set": amount}[how]
        elif job == "import_balances":
            bankrolls.update(intent.facts)
        elif job == "delete":
            if any(table.open and user in table.open.users for table in self.tables.values()):
                raise Broken(f"{user} got out of a round by deleting their data")
            for held in (bankrolls, self._last_bet, self._daily_day):
                held.pop(user, None)
            for table in self.tables.values():
                table.effects.pop(user, None)
                table.bets.pop(user, None)
        return None

    def _amount(self, act, asked):
        least, most = (self.settings["rules"][limit] for limit in ("min_bet", "max_bet"))
        table = self.tables.get(act.channel.id) or Table()
        spare = self.bankrolls[act.user] + table.bets.get(act.user, 0)
        if asked == "again":
            asked = self._last_bet.get(act.user, "usual")
        words = {"usual": 10 * CHIP, "min": least, "max": spare, "all": spare, "half": spare // 2}
        if asked in words:
            asked = max(least, min(most, words[asked] // CHIP * CHIP))
        if not least <= asked <= min(most, spare):
            raise Broken(f"a bet of {asked} was taken: {least} to {most}, with {spare} to spare")
        named = act.intent.named
        if named is not None and table.dealt_into.get(act.user, 0) > named:
            raise Broken(f"a stale press bet again, on a button of round {named}")
        return asked

    def _reset(self):
        for held in (self.bankrolls, self._last_bet, self._daily_day):
            held.clear()
        for table in self.tables.values():
            if table.open:
                # It was settled, then erased with everything else.
                self.rounds.pop(table.open.id, None)
            table.open, table.bets, table.effects = None, {}, {}

    def _follow(self, table, text, finished, cause, bet):
        """Brings a table up to date, and returns how many decisions were made at it."""
        state, before = orjson.loads(text), table.open
        now_open = _stored(state["open"]) if state["open"] else None
        rounds = [*finished, now_open] if now_open else finished
        if (now_open and not now_open.turn) or any(round_.turn for round_ in finished):
            raise Broken("a round ended before its last decision, or stayed open after it")
        if before and not (rounds and rounds[0].id == before.id):
            raise Broken(f"round {before.id} vanished without being settled")

        placed = table.bets | ({cause.act.user: bet} if bet else {})
        decisions = 0
        for round_ in rounds:
            if before and round_ is rounds[0]:
                decisions += self._check_moves(table, before, round_, cause)
            else:
                self._check_deal(table, round_, placed, cause)
            self.rounds[round_.id] = round_
        while len(self.rounds) > 400:
            del self.rounds[next(iter(self.rounds))]
        bets = dict(state["bets"])
        if any(amount and amount != placed.get(user) for user, amount in bets.items()):
            raise Broken(f"the bets are {bets}, but those placed were {placed}")

        self._move_chips(table, bets, now_open, finished)
        if now_open and (decisions or not before):
            table.since, table.on_disk_at = cause.at, self._clock()
        if not state["last"]:
            # With its last round erased, a table cannot tell an old button from a new one.
            table.dealt_into = dict.fromkeys(now_open.users, now_open.id) if now_open else {}
        table.state, table.bets, table.open = text, bets, now_open
        return decisions

    def _move_chips(self, table, bets, now_open, finished):
        effects = {user: -amount for user, amount in bets.items() if amount}
        for seat in now_open.seats if now_open else ():
            effects[seat.user] = effects.get(seat.user, 0) + seat.effect
        changes = Counter(effects)
        changes.subtract(table.effects)
        for round_ in finished:
            self.counts["rounds"] += 1
            for seat in round_.seats:
                changes[seat.user] += seat.effect
        for user, change in changes.items():
            self.bankrolls[user] = self.bankrolls.get(user, 0) + change
        table.effects = effects

    def _check_deal(self, table, round_, placed, cause):
        if round_.id <= self.last_round:
            raise Broken(f"round {round_.id} was dealt or recorded twice")
        if round_.rules != self.settings["rules"]:
            raise Broken(f"round {round_.id} was not dealt under the server's rules")
        if round_.history:
            raise Broken(f"{cause.job} dealt round {round_.id} and also moved in it")
        for user, bet in zip(round_.users, round_.bets, strict=True):
            if placed.pop(user, None) != bet:
                raise Broken(f"{user} was dealt in for {bet}, which they had not bet")
            table.dealt_into[user] = round_.id
        table.seconds = self.settings["turn_seconds"]
        self._newest = max(self._newest, round_.id)

    def _check_moves(self, table, before, after, cause):
        step = len(before.history)
        kept = after.rules, after.users, after.bets, after.history[:step]
        if kept != (before.rules, before.users, before.bets, before.history) or (
            after.cards[: len(before.cards)] != before.cards
        ):
            raise Broken(f"the past of round {before.id} changed")
        made = after.history[step:]
        if not made:
            return 0
        if cause.job == "move":
            _check_move(cause.act, table, made)
            self.counts[f"move: {made[0][1].partition(':')[0]}"] += 1
        elif any(move not in ("stand", "decline") for _, move in made):
            raise Broken(f"{cause.job} made {made} for a player")
        elif cause.job == "time_up":
            # A job can be handed in before an outage and commit after it.
            back = self.players_back_at if self.players_back_at <= cause.at else 0
            had = cause.at - max(table.since, back)
            if len(made) > 1 or had < table.seconds - 0.001:
                raise Broken(f"the timer made {made} after {had:.3f} s of {table.seconds}")
            self.counts["decisions timed out"] += 1
        elif cause.job not in CLOSINGS:
            raise Broken(f"{cause.job} made {made} for a player")
        return len(made)


def _check_move(act, table, made):
    before = table.open
    due = before.id, len(before.history)
    if act.intent.named not in (None, due):
        raise Broken(f"a stale press acted: it named {act.intent.named}, and {due} was due")
    if table.on_disk_at > act.arrived_at + LOOKUP_SECONDS:
        raise Broken(f"a typed move acted on {due}, which was not yet due when it arrived")
    move = act.intent.facts
    if move == "insure":
        move = f"insure:{before.bets[before.users.index(before.turn)] / 2 / CHIP:.2f}"
    if made != [(act.user, move)]:
        raise Broken(f"{act.user} asked for {move}, but {made} was made")


def _stored(values):
    rest = (values[key] for key in ("users", "bets", "moves", "cards"))
    return Round(values["id"], _parse(values["rules"]), *rest)


def _recorded(row):
    number, _, rules, seats, cards = row
    users, bets, moves, _ = map(list, zip(*orjson.loads(seats), strict=True))
    return Round(number, _parse(rules), users, bets, moves, cards.split())
