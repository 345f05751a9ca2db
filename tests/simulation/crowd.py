"""The players. Most steps are sensible play; the rest are what goes wrong with real people."""

from tests.simulation import entrants, jobs
from tests.simulation.acts import Act, Intent
from tests.simulation.channels import parts
from tests.simulation.privacy import tag
from tests.simulation.process import member
from tests.simulation.sight import decision_on
from tests.simulation.tables import CHIP, Table

_BAD_AMOUNTS = ("0", "-10", "1.5", "ten", "", "1e3", "9" * 30, "1,0", "200%", "NaN", "@everyone")
_TYPED_MOVES = ("hit", "stand", "double", "split", "surrender")
_INSURANCE = ((None, "insure"), ("no", "decline"), ("even", "even_money"), ("0.25", "insure:0.25"))
_NAMES = ("Ann", "**Bo**", "@everyone", "\u202eevil", "🃏" * 32, "x" * 32, "<@1>", "a`b")
_APPETITE = {"hit": 5, "stand": 4, "double": 2, "split": 20, "surrender": 0.5}
# The calculator answers these, and it moves no chips.
_UNPRESSED = (":hint", ":review")
# By what a question is about: the job of its other yes.
_OTHER_ANSWERS = {jobs.END_SEASON: jobs.CASH_ALL_IN, jobs.MOVE: jobs.ENTRANTS_MOVE}
SOLO_PLAYERS = 4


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
            (self._walk_up, 10),
            (self._linger, 2),
            (self._change_pace, 20),
            (self._challenge, 3),
            (self._cash_in, 12),
            (self._open_tournament, 3),
            (self._meddle_in_tournament, 30),
            (self._daily, 5),
            (self._look, 8),
            (self._verify, 4),
            (self._go_private, 6),
            (self._leave, 2),
            (self._rename, 1),
            (self._delete_data, 2),
            (self._take_a_break, 0.6),
            strict=True,
        )

    def step(self, channel, deed=None):
        owner = self._soloist() * (self._rng.random() < 0.3)
        floor = self._world.models[channel.server].floor
        table = floor.at.get((channel.id, owner)) or Table(channel.id, owner)
        (deed or self._rng.choices(self._deeds, self._weights)[0])(channel, table)

    def type(self, channel, user, command, intent, /, **options):
        self._world.send(Act(channel, user, intent, command, options))

    def press(self, channel, user, message, button, after=0):
        self._world.send(
            Act(channel, user, _meaning(button, user), None, {}, button, message), after
        )

    def asked_to_type(self, act, box):
        text, intent = self._wager()
        intent.owner = parts(box)[0]
        submit = Act(act.channel, act.user, intent, None, {}, box, act.message, text)
        self._world.send(submit, self._rng.uniform(0.3, 5))

    def answered(self, act, posted):
        """With buttons, on a message that is not a table."""
        action = parts(posted.buttons[0])[1]
        if action == "confirm":
            self._confirm(act, posted)
        elif (
            action in ("answer", "challenge", "offer", "alone", "recipe", "night", "badges")
            and self._rng.random() < 0.97
        ):
            wait = self._rng.choice((0.2, 0.5, 1, 2) * 8 + (19.9, 25))
            self.press(act.channel, act.user, posted, self._rng.choice(posted.buttons), wait)

    def _confirm(self, act, posted):
        *other, yes, no = posted.buttons
        if other and self._rng.random() < 0.6:
            # A question that is sent again after a lost reply may have had this answer already.
            yes, act.intent.job = other[0], _OTHER_ANSWERS.get(act.intent.job, act.intent.job)
        wait = self._rng.choice((0.2, 0.5, 1, 3, 3, 130))
        for button in self._rng.choice(((yes,), (yes,), (yes, yes), (yes, no), (no,))):
            intent = act.intent if button == yes else Intent(None)
            answer = Act(act.channel, act.user, intent, None, act.options, button, posted)
            answer.arrived_at = act.arrived_at
            self._world.send(answer, wait)

    def anyone(self):
        return self._rng.choice(self._world.users)

    def _soloist(self):
        return self._rng.choice(self._world.users[:SOLO_PLAYERS])

    def _next_up(self, table):
        """Whoever the table waits for, or now and then a newcomer."""
        if table.open:
            return self._rng.choice(table.open.deciding)
        if table.owner:
            return table.owner
        waited_for = [user for user, bet in table.bets.items() if not bet]
        if waited_for and self._rng.random() < 0.93:
            return self._rng.choice(waited_for)
        return self.anyone()

    def _choose(self, buttons):
        moves = [button for button in buttons if ":move:" in button]
        if not moves:
            return buttons[0]
        weights = [_APPETITE.get(parts(button)[2], 1) for button in moves]
        return self._rng.choices(moves, weights)[0]

    def _on_show(self, channel, table):
        shown = channel.shown(table.owner)
        return shown if shown and shown.buttons else None

    def _play(self, channel, table):
        user, shown = self._next_up(table), self._on_show(channel, table)
        if shown and self._rng.random() < 0.85:
            self.press(channel, user, shown, self._choose(shown.buttons))
        elif table.open and (shown or not table.owner):
            self._type_move(channel, user, table.open.insuring)
        else:
            self._type_bet(channel, user, table.owner)

    def _type_move(self, channel, user, insuring):
        if insuring:
            text, move = self._rng.choice(_INSURANCE)
            self.type(channel, user, "insure", Intent(jobs.MOVE, move), amount=text)
        else:
            move = self._rng.choices(_TYPED_MOVES, (5, 5, 1, 1, 1))[0]
            self.type(channel, user, move, Intent(jobs.MOVE, move))

    def _wager(self):
        if self._rng.random() < 0.4:
            word = self._rng.choice(("min", "min", "max", "half", "all"))
            return word, Intent(jobs.BET, word)
        chips = self._rng.choice((1, 5, 7, 10, 15, 25, 33, 99, 500))
        return str(chips), Intent(jobs.BET, chips * CHIP)

    def _type_bet(self, channel, user, solo=False):
        usual = None, Intent(jobs.BET, "usual")
        text, intent = self._wager() if self._rng.random() < 0.8 else usual
        if solo:
            intent.job, intent.owner = jobs.BET_SOLO, user
            intent.private = self._rng.choice((None, None, None, True, False))
            self.type(channel, user, "blackjack", intent, amount=text, private=intent.private)
        else:
            self.type(channel, user, "bet", intent, amount=text)

    def _press_twice(self, channel, table):
        user, shown = self._next_up(table), self._on_show(channel, table)
        if shown and self._rng.random() < 0.8:
            button = self._choose(shown.buttons)
            for after in (0, self._rng.choice((0, 0.02, 0.3))):
                self.press(channel, user, shown, button, after)
        else:
            for _ in range(2):
                self._type_move(channel, user, table.open and table.open.insuring)

    def _press_together(self, channel, table):
        """Everyone at one table at once, or one player at every table at once."""
        if self._rng.random() < 0.5:
            pairs = [(channel, user) for user in (*table.bets, self.anyone())]
        else:
            user = table.owner or self.anyone()
            pairs = [(c, user) for c in self._world.open_channels if c.server == channel.server]
        for place, user in pairs:
            if (shown := self._on_show(place, table)) and shown.viewer in (None, user):
                self.press(place, user, shown, self._choose(shown.buttons))

    def _press_old(self, channel, table):
        left_up = [(posted, posted.buttons) for posted in channel.tables[table.owner].values()]
        if old := [pair for pair in (*channel.earlier, *left_up) if pair[1]]:
            posted, buttons = self._rng.choice(old)
            self.press(channel, posted.owner or self._next_up(table), posted, self._choose(buttons))

    def _butt_in(self, channel, table):
        shown = self._on_show(channel, table)
        if shown and self._rng.random() < 0.7:
            buttons = [b for b in shown.buttons if not any(word in b for word in _UNPRESSED)]
            self.press(channel, shown.viewer or self.anyone(), shown, self._rng.choice(buttons))
        else:
            self._type_bet(channel, self.anyone())

    def _walk_up(self, channel, table):
        """Several newcomers, so that tables fill, and some sit there without betting."""
        shown = channel.shown()
        for button in shown.buttons if shown else ():
            if parts(button)[1] in ("join", "alone"):
                for user in self._rng.sample(self._world.users, 3):
                    self.press(channel, user, shown, button)

    def _linger(self, channel, table):
        """Those seated do nothing for a while, and then someone else wants to play."""
        seconds = self._rng.uniform(10, 55)
        channel.dozing_until = self._world.loop.now + seconds
        self._world.loop.outside(seconds, self._type_bet, channel, self.anyone())

    def _open_tournament(self, channel, table):
        self._world.entrants.open_one(channel)

    def _meddle_in_tournament(self, channel, table):
        self._world.entrants.meddle(channel)

    def _change_pace(self, channel, table):
        shown = self._on_show(channel, table)
        if shown and ":pace:" in shown.buttons[-1]:
            user = self._rng.choice([*table.bets, self.anyone()])
            self.press(channel, user, shown, shown.buttons[-1])

    def _challenge(self, channel, table):
        self.type(channel, self.anyone(), "challenge", Intent(jobs.BEGIN_CHALLENGE))

    def _type_nonsense(self, channel, table):
        command = "insure" if table.open and table.open.insuring else "bet"
        # Insurance may be in hundredths.
        text = self._rng.choice([t for t in _BAD_AMOUNTS if (command, t) != ("insure", "1.5")])
        self.type(channel, self._next_up(table), command, Intent(None), amount=text)

    def _race_the_timer(self, channel, table):
        shown, now = channel.shown(), self._world.loop.now
        if table.open and not table.owner and shown and decision_on(shown.buttons):
            user, due = self._rng.choice(list(table.due.items()))
            channel.dozing_until = (due.shown_at or now) + table.seconds
            lead = self._rng.uniform(-1, 2) * self._world.weather.lag
            after = max(0, channel.dozing_until - now - lead)
            self.press(channel, user, shown, self._choose(shown.buttons), after)
            self._world.counts["presses against the timer"] += 1

    def _doze(self, channel, table):
        channel.dozing_until = self._world.loop.now + self._rng.uniform(10, 100)

    def _cash_in(self, channel, table):
        user = self._rng.choice([*table.bets, self.anyone()])
        self.type(channel, user, "cashout", Intent(jobs.CASH_IN))

    def _daily(self, channel, table):
        user = self.anyone()
        for _ in range(self._rng.randint(1, 2)):
            self.type(channel, user, "daily", Intent(jobs.DAILY))

    def _look(self, channel, table):
        command, job = self._rng.choice(
            (
                ("table", "play.show_table"),
                ("table", "play.show_table"),
                ("balance", None),
                ("history", None),
                ("leaderboard", None),
            )
        )
        user, options = self._rng.choice((self.anyone(), self._soloist())), {}
        if command == "balance" and self._rng.random() < 0.7:
            other = self._soloist()
            options = {"player": member(other, self._world.names[other])}
        elif command == "leaderboard":
            options = {"board": self._rng.choice(("league", "bankroll"))}
        self.type(channel, user, command, Intent(job), **options)

    def _verify(self, channel, table):
        """Of the table, or of a shoe that was lately retired anywhere in the server."""
        retired = list(self._world.models[channel.server].saved["shoes"])[-4:]
        shoe = self._rng.choice([None, *retired])
        self.type(channel, self.anyone(), "verify", Intent(jobs.VERIFY), shoe=shoe)

    def _go_private(self, channel, table):
        """Often someone whom the shared table shows."""
        user = self._rng.choice([*table.bets, self._soloist()])
        places = [place for place in self._world.open_channels if place.server == channel.server]
        intent = Intent(jobs.BET_SOLO, "usual", owner=user, private=True)
        self.type(self._rng.choice(places), user, "blackjack", intent, private=True)

    def _leave(self, channel, table):
        """The server, with their roles. It is often someone about to win, and they come back."""
        world, server = self._world, channel.server
        boards, members = world.models[server].boards, world.members[server]
        best = sorted(boards.league, key=lambda key: -boards.league[key][0])[:8]
        live = world.models[server].tournaments.live.values()
        playing = [one.user for tournament in live for one in tournament.entrants if one.acted]
        user = self._rng.choice([*(user for user, _ in best), *playing, self.anyone()])
        if user != world.owner and user not in members.away:
            world.counts["members who left"] += 1
            members.leave(user)
            world.posts.roles -= {
                prize for prize in world.posts.roles if prize[:2] == (server, user)
            }
            away_for, quiet_for = self._rng.choice((5, 20, 90, 600)), self._rng.choice((0, 3600))
            world.loop.outside(away_for, members.rejoin, user, quiet_for)

    def _rename(self, channel, table):
        user = self.anyone()
        name = f"{tag(self._world.users.index(user))} {self._rng.choice(_NAMES)}"
        self._world.names[user] = name[:32]

    def _delete_data(self, channel, table):
        self.type(channel, self.anyone(), "privacy delete", Intent(jobs.DELETE))

    def _take_a_break(self, channel, table):
        intent = Intent(jobs.BREAK, 3600)
        self.type(channel, self._next_up(table), "break", intent, duration="1 hour")


def _meaning(button, user):
    owner, action, *values = parts(button)
    if owner not in (0, user):
        return Intent(None)
    if action == "move":
        return Intent(jobs.MOVE, values[0], (int(values[1]), int(values[2])), owner)
    if action in ("bet", "offer"):
        return Intent(
            jobs.BET_AGAIN, int(values[1]) if values[1:] else "again", int(values[0]), owner
        )
    if action == "tournament":
        return entrants.meaning(*values)
    if action == "alone":
        return Intent(jobs.GO_SOLO, "usual", owner=user)
    if action == "answer":
        return Intent(jobs.ANSWER, (int(values[0]), int(values[1]), values[2]))
    if action == "recipe":
        return Intent(jobs.VERIFY)
    if action == "night":
        return Intent(jobs.REMIND)
    job = {"join": jobs.JOIN, "cash": jobs.CASH_IN, "pace": jobs.SET_PACE}.get(action)
    return Intent(job, values[0] if values else None, owner=owner)
