"""What others may see of someone who plays privately, judged from the words that were sent."""

import re
from decimal import Decimal

from tests.simulation.broken import Broken
from tests.simulation.channels import parts
from tests.simulation.tables import CHIP

# These patterns begin with plain letters and then look behind, which is many times faster.
# Every name begins with one of these, whatever follows, so a line says whom it is about.
_TAG = re.compile(r"P(?<!\wP)(\d\d)\b")
_AMOUNT = r"[+\-−]?\d[\d,.]*"
# Each is about whoever was named last.
FIGURES = {
    "bankroll": re.compile(rf"ankroll(?<=\b[Bb]ankroll)(?: kept:)? {_AMOUNT}"),
    "visit": re.compile(rf"innings(?:(?<=\bwinnings)|(?<=\bWinnings) so far:) \**{_AMOUNT}"),
    "want of chips": re.compile(r"is out of chips|is low on chips|has [\d,.]+, and the smallest"),
    "cash-in": re.compile(rf"cashed in (?:{_AMOUNT}|and broke even|with a loss)"),
}
# These name nobody: they are about a table's lone player, or whoever asked for a board.
_WORTH = re.compile(rf"Cash in\*\* puts \*\*{_AMOUNT}|Cashing in now would|enter you with")
# The recap of an earlier round, and a notice that a seat was given up, name other players.
_ASIDES = re.compile(r"(?m)^-# Last round: .*\n.*|^🚪 .*")
_WORTH_EACH = re.compile(r"puts in the league:\n(.*)")
# Others may look up what someone has, but it must include any private stake.
_WEALTH = re.compile(r"\bP(\d\d).*(?:'s bankroll\n##|\*\* ·) (\d[\d,.]*)")
_WITHDREW = re.compile(r"P\d\d.*withdrew")
_RECORD = re.compile(rf"all-time record.*\n.*cashed in \*\*\+({_AMOUNT})\*\*")


def tag(number):
    return f"P{number:02}"


def _check_bet_button(model, posted):
    """For a table of private players only. Any amount but the usual could be from their chips."""
    for _, action, *values in map(parts, posted.buttons):
        if action == "bet" and values[1:] and int(values[1]) not in model.usual_bets:
            raise Broken(f"someone plays privately, and others saw their last bet: {values[1]}")


def _hundredths(amount):
    return int(Decimal(amount.replace(",", "")) * CHIP)


class Choices:
    """Who in one server has asked to play privately."""

    def __init__(self):
        # By user: the count of jobs, and the time, at which they asked.
        self.since = {}
        # (user, winnings) of each visit that was cashed in privately.
        self.quiet = set()

    def choose(self, act, table, forced, when):
        """For a request at their own table. Returns whether that is private from now on."""
        private = act.intent.private
        if forced or (act.message and act.message.viewer and act.message.table):
            private = True
        elif private is None:
            # A hand that was dealt in private stays there.
            private = act.user in self.since or bool(table.open and table.private)
        if private:
            self.since.setdefault(act.user, when)
        else:
            self.since.pop(act.user, None)
        return private

    def keep(self, accounts, tables, when):
        """Once a reset has taken someone's account, a private table of theirs holds the choice."""
        owners = {table.owner for table in tables if table.private and table.owner not in accounts}
        chose = self.since.keys() & accounts
        self.since = {user: self.since.get(user, when) for user in sorted(owners | chose)}

    def cashed_in(self, user, winnings):
        (self.quiet.add if user in self.since else self.quiet.discard)((user, winnings))


class Onlooker:
    def __init__(self, world):
        self._world = world

    def read(self, channel, posted, text, act):
        """A message that was drawn before its player asked for privacy may land after it."""
        if not posted.viewer and "withdrew" in text and (line := _WITHDREW.search(text)):
            raise Broken(f"a tournament gave away someone's break: {line[0]!r}")
        model = self._world.models[channel.server]
        since = model.choices.since
        if posted.table is not None:
            table = model.floor.tables.get(posted.table)
            step = table.steps.get(posted.version, 0) if table else 0
            private = {user for user in since if since[user][0] <= step}
            if private and not posted.viewer and (named := self._named(text)) and named <= private:
                _check_bet_button(model, posted)
        elif act:
            private = {user for user in since if since[user][1] < act.made_at}
            if act.command == "balance" or act.options.get("board") == "bankroll":
                self._check_wealth(model, posted, text, act, private)
        else:
            self._check_record(model, text)
            return
        self._check(posted, text, act and act.user, private)

    def read_again(self, channel, posted):
        """A table in play must not keep a figure that private play has since made untrue."""
        self._check(posted, posted.text, None, self._world.models[channel.server].choices.since)

    def _check(self, posted, text, asker, private):
        counts = self._world.counts
        for user, figure in self._figures(posted, text, asker):
            if user == posted.viewer:
                continue
            if user in private:
                who = tag(self._world.users.index(user))
                raise Broken(f"{who} plays privately, and others saw their {figure}: {text!r}")
            counts[f"figures in public: {figure}"] += 1
        if private and not posted.viewer and not self._named(text).isdisjoint(private):
            counts["public messages that name a private player"] += 1

    def _figures(self, posted, text, asker):
        for figure, pattern in FIGURES.items():
            for found in pattern.finditer(text):
                if tags := _TAG.findall(text, 0, found.start()):
                    yield self._world.users[int(tags[-1])], figure
        if each := _WORTH_EACH.search(text):
            yield from ((user, "visit's worth") for user in self._named(each[1]))
        if _WORTH.search(text):
            text = _ASIDES.sub("", text)
            about = {asker} if posted.table is None else self._named(text.partition("Dealer")[0])
            about = about or self._named(text)
            if len(about) == 1:
                yield *about, "visit's worth"

    def _check_wealth(self, model, posted, text, act, private):
        for number, amount in _WEALTH.findall(text):
            user = self._world.users[int(number)]
            own = (table for table in model.floor.tables.values() if table.owner == user)
            staked = -sum(table.effects.get(user, 0) for table in own if table.private)
            settled = model.written_at.get(user, 0) < act.made_at
            if user in private and user != posted.viewer and staked and settled:
                self._world.counts["look-ups of a private player in mid-hand"] += 1
                if _hundredths(amount) < model.bankrolls[user] + staked:
                    raise Broken(f"P{number} plays privately, and others saw their stake: {text!r}")

    def _check_record(self, model, text):
        if found := _RECORD.search(text):
            self._world.counts["records announced"] += 1
            winnings = _hundredths(found[1])
            if any((user, winnings) in model.choices.quiet for user in self._named(text)):
                raise Broken(f"a record that was cashed in privately was announced: {text!r}")

    def _named(self, text):
        return {self._world.users[int(number)] for number in _TAG.findall(text)}
