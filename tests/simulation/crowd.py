"""The players. Most steps are sensible play; the rest are what goes wrong with real people."""

from tests.simulation.acts import Act, Intent
from tests.simulation.model import CHIP, Table
from tests.simulation.sight import decision_on

_BAD_AMOUNTS = ("0", "-10", "1.5", "ten", "", "1e3", "9" * 30, "1,0", "200%", "NaN", "@everyone")
_TYPED_MOVES = ("hit", "stand", "double", "split", "surrender")
_INSURANCE = ((None, "insure"), ("no", "decline"), ("even", "even_money"), ("0.25", "insure:0.25"))
_NAMES = ("Ann", "**Bo**", "@everyone", "\u202eevil", "🃏" * 32, "x" * 32, "<@1>", "a`b")
_APPETITE = {"hit": 5, "stand": 4, "double": 2, "split": 20, "surrender": 0.5}


class Crowd:
    def __init__(self, world):
        self._world, self._rng = world, world.rng
        self._deeds, self._weights = zip(
            (self._play, 900),
            (self._press_twice, 25),
            (self._press_together, 10),
            (self._press_old, 15),
            (self._butt_in, 20),
            (self._type_nonsense, 5),
            (self._race_the_timer, 6),
            (self._doze, 3),
            (self._cash_in, 8),
            (self._daily, 5),
            (self._look, 5),
            (self._rename, 1),
            (self._delete_data, 2),
            (self._take_a_break, 0.6),
            strict=True,
        )

    def step(self, channel):
        table = self._world.models[channel.server].tables.get(channel.id) or Table()
        self._rng.choices(self._deeds, self._weights)[0](channel, table)

    def type(self, channel, user, command, intent, **options):
        self._world.send(Act(channel, user, intent, command, options))

    def press(self, channel, user, message, button, after=0):
        self._world.send(Act(channel, user, _meaning(button), None, {}, button, message), after)

    def asked_to_type(self, act, box):
        text, intent = self._wager()
        submit = Act(act.channel, act.user, intent, None, {}, box, act.message, text)
        self._world.send(submit, self._rng.uniform(0.3, 5))

    def asked_to_confirm(self, act, posted):
        yes, no = posted.buttons
        wait = self._rng.choice((0.2, 0.5, 1, 3, 3, 130))
        for button in self._rng.choice(((yes,), (yes,), (yes, yes), (yes, no), (no,))):
            intent = act.intent if button == yes else Intent(None)
            self._world.send(Act(act.channel, act.user, intent, None, {}, button, posted.id), wait)

    def anyone(self):
        return self._rng.choice(self._world.users)

    def _next_up(self, table):
        """Whoever the table waits for, or now and then a newcomer."""
        if table.open:
            return table.open.turn
        waited_for = [user for user, bet in table.bets.items() if not bet]
        if waited_for and self._rng.random() < 0.93:
            return self._rng.choice(waited_for)
        return self.anyone()

    def _choose(self, buttons):
        moves = [button for button in buttons if button.startswith("bj:move:")]
        if not moves:
            return buttons[0]
        weights = [_APPETITE.get(button.split(":")[2], 1) for button in moves]
        return self._rng.choices(moves, weights)[0]

    def _play(self, channel, table):
        user, shown = self._next_up(table), channel.shown
        if shown and self._rng.random() < 0.85:
            self.press(channel, user, shown.id, self._choose(shown.buttons))
        elif table.open:
            self._type_move(channel, user, table.open.insuring)
        else:
            self._type_bet(channel, user)

    def _type_move(self, channel, user, insuring):
        if insuring:
            text, move = self._rng.choice(_INSURANCE)
            self.type(channel, user, "insure", Intent("move", move), amount=text)
        else:
            move = self._rng.choices(_TYPED_MOVES, (5, 5, 1, 1, 1))[0]
            self.type(channel, user, move, Intent("move", move))

    def _wager(self):
        if self._rng.random() < 0.4:
            word = self._rng.choice(("min", "min", "max", "half", "all"))
            return word, Intent("bet", word)
        chips = self._rng.choice((1, 5, 7, 10, 15, 25, 33, 99, 500))
        return str(chips), Intent("bet", chips * CHIP)

    def _type_bet(self, channel, user):
        text, intent = self._wager() if self._rng.random() < 0.8 else (None, Intent("bet", "usual"))
        self.type(channel, user, "bet", intent, amount=text)

    def _press_twice(self, channel, table):
        user = self._next_up(table)
        if channel.shown and self._rng.random() < 0.8:
            button = self._choose(channel.shown.buttons)
            for after in (0, self._rng.choice((0, 0.02, 0.3))):
                self.press(channel, user, channel.shown.id, button, after)
        else:
            for _ in range(2):
                self._type_move(channel, user, table.open and table.open.insuring)

    def _press_together(self, channel, table):
        """Everyone at one table at once, or one player at every table at once."""
        if self._rng.random() < 0.5:
            pairs = [(channel, user) for user in (*table.bets, self.anyone())]
        else:
            user = self.anyone()
            pairs = [(c, user) for c in self._world.open_channels if c.server == channel.server]
        for place, user in pairs:
            if place.shown:
                self.press(place, user, place.shown.id, self._choose(place.shown.buttons))

    def _press_old(self, channel, table):
        left_up = [(posted.id, posted.buttons) for posted in channel.tables.values()]
        if old := [*channel.earlier, *left_up]:
            message, buttons = self._rng.choice(old)
            self.press(channel, self._next_up(table), message, self._choose(buttons))

    def _butt_in(self, channel, table):
        user = self.anyone()
        if channel.shown and self._rng.random() < 0.7:
            buttons = [b for b in channel.shown.buttons if not b.startswith("bj:hint")]
            self.press(channel, user, channel.shown.id, self._rng.choice(buttons))
        else:
            self._type_bet(channel, user)

    def _type_nonsense(self, channel, table):
        command = "insure" if table.open and table.open.insuring else "bet"
        # Insurance may be in hundredths.
        text = self._rng.choice([t for t in _BAD_AMOUNTS if (command, t) != ("insure", "1.5")])
        self.type(channel, self._next_up(table), command, Intent(None), amount=text)

    def _race_the_timer(self, channel, table):
        shown, now = channel.shown, self._world.loop.now
        if table.open and shown and decision_on(shown.buttons):
            channel.dozing_until = table.since + table.seconds
            lead = self._rng.uniform(0, 2 * self._world.weather.lag)
            after = max(0, channel.dozing_until - now - lead)
            self.press(channel, table.open.turn, shown.id, self._choose(shown.buttons), after)
            self._world.counts["presses against the timer"] += 1

    def _doze(self, channel, table):
        channel.dozing_until = self._world.loop.now + self._rng.uniform(10, 100)

    def _cash_in(self, channel, table):
        user = self._rng.choice([*table.bets, self.anyone()])
        self.type(channel, user, "cashout", Intent("cash_in"))

    def _daily(self, channel, table):
        user = self.anyone()
        for _ in range(self._rng.randint(1, 2)):
            self.type(channel, user, "daily", Intent("take_daily"))

    def _look(self, channel, table):
        command, job = self._rng.choice(
            (
                ("table", "show_table"),
                ("table", "show_table"),
                ("verify", "proof"),
                ("balance", None),
                ("history", None),
                ("leaderboard", None),
            )
        )
        self.type(channel, self.anyone(), command, Intent(job))

    def _rename(self, channel, table):
        self._world.names[self.anyone()] = self._rng.choice(_NAMES)

    def _delete_data(self, channel, table):
        self.type(channel, self.anyone(), "privacy delete", Intent("delete"))

    def _take_a_break(self, channel, table):
        self.type(channel, self._next_up(table), "break", Intent("take_break"), duration="1 hour")


def _meaning(button):
    _, action, *facts = button.split(":")
    if action == "move":
        return Intent("move", facts[0], (int(facts[1]), int(facts[2])))
    if action == "bet":
        return Intent("bet_again", int(facts[1]) if facts[1:] else "again", int(facts[0]))
    return Intent({"join": "join", "cash": "cash_in", "change": None}[action])
