"""The admins, who never wait for a round to end."""

from types import SimpleNamespace

from tests.simulation.acts import Intent
from tests.simulation.model import CHIP
from tests.simulation.process import member

_PRESETS = ("vegas", "classic", "arcade", "vegas")
_RULES = {
    "decks": (1, 1, 2, 8, 0),
    "reshuffle_at": (0, 50, 90, 90, 91),
    "seats": (1, 3, 7, 7),
    "hole_card": (True, False),
    "hit_soft_17": (True, False),
    "blackjack_pays": ("3:2", "6:5"),
    "double": ("never", "9-11", "any"),
    "double_after_split": (True, False),
    "split_hands": (1, 2, 4),
    "insurance": ("never", "blackjack", "anyone"),
    "surrender": (True, False),
    "stand_on_21": (True, False),
    "five_stand": ("off", "1:1", "3:2", "2:1", "3:1"),
    "hints": (True, False),
}
_ECONOMY = {
    "bankroll": ("30", "1000", "1000", "5000", "1000000000000", "lots"),
    "daily": ("0", "100", "250"),
    "currency": ("chips", "🍪", "*gold*"),
    "hands_a_day": (0, 0, 0, 0, 20),
}
_LIMITS = (("1", "100"), ("5", "500"), ("1", "1b"), ("10", "25"), ("50", "10"), ("-1", None))


class Admins:
    def __init__(self, world):
        self._world, self._rng = world, world.rng
        self._deeds, self._weights = zip(
            (self._grant, 10),
            (self._preset, 4),
            (self._rules, 6),
            (self._limits, 2),
            (self._timers, 2),
            (self._economy, 2),
            (self._channels, 1),
            (self._close, 2),
            (self._season, 2),
            (self._import, 1),
            (self._reset, 1),
            strict=True,
        )

    def step(self, channel):
        self._rng.choices(self._deeds, self._weights)[0](channel)

    def _type(self, channel, command, job, facts=None, **options):
        crowd = self._world.crowd
        crowd.type(channel, crowd.anyone(), f"casino {command}", Intent(job, facts), **options)

    def _some(self, options, most):
        names = self._rng.sample(list(options), self._rng.randint(1, most))
        return {name: self._rng.choice(options[name]) for name in names}

    def _grant(self, channel):
        bankrolls, user = self._world.models[channel.server].bankrolls, self._world.crowd.anyone()
        how = self._rng.choice(("give", "take", "set"))
        text = self._rng.choice(("0.01", "12.50", "300", "2000", str(10**15 - 2000), str(2**63)))
        if bankrolls and self._rng.random() < 0.6:
            # Otherwise everyone is soon broke, and the steps are spent on refusals.
            how, user, text = "give", min(bankrolls, key=bankrolls.get), "2000"
        whole, _, hundredths = text.partition(".")
        facts = how, user, int(whole) * CHIP + int(hundredths or 0)
        job = None if text == str(2**63) else "grant"
        player = member(user, self._world.names[user])
        self._type(channel, "chips", job, facts, action=how, player=player, amount=text, reason="r")

    def set_up(self):
        for channel, name in zip(self._world.open_channels, _PRESETS[:3], strict=False):
            self._preset(channel, name)

    def _preset(self, channel, name=None):
        name = name or self._rng.choice(_PRESETS)
        self._type(channel, "preset", "set_preset", name=name)

    def _rules(self, channel):
        self._type(channel, "rules", "set_rules", **self._some(_RULES, 5))

    def _limits(self, channel):
        least, most = self._rng.choice(_LIMITS)
        options = self._rng.choice(({"min": least, "max": most}, {"use_preset": True}))
        self._type(channel, "limits", "set_limits", **options)

    def _timers(self, channel):
        options = {"turn": (5, 5, 10, 30, 120, 4), "betting": (3, 5, 15, 60)}
        self._type(channel, "timers", "change", **self._some(options, 2))

    def _economy(self, channel):
        self._type(channel, "economy", "set_economy", **self._some(_ECONOMY, 4))

    def _channels(self, channel):
        """A ban that lasted would leave most tables idle."""
        self._type(channel, "channels", "set_channels", allow=channel)
        self._world.loop.outside(self._rng.uniform(1, 10), self._allow_all, channel)

    def _allow_all(self, channel):
        self._type(channel, "channels", "set_channels", everywhere=True)

    def unblock(self, channel):
        """Lifts whatever would keep a whole server from playing."""
        settings = self._world.models[channel.server].settings
        if settings and settings["channels"]:
            self._allow_all(channel)
        if settings and settings["hands_a_day"]:
            self._type(channel, "economy", "set_economy", hands_a_day=0)

    def _close(self, channel):
        self._type(channel, "close", "close_table", everywhere=self._rng.random() < 0.3)

    def _season(self, channel):
        if self._rng.random() < 0.7:
            self._type(channel, "season", "end_season", end_now=True)
        else:
            self._type(channel, "season", "set_monthly", monthly=self._rng.random() < 0.7)

    def _import(self, channel):
        users = self._rng.sample(self._world.users, 3)
        chips = {user: self._rng.randint(0, 3000) for user in users}
        data = "\n".join(["user_id,balance", *(f"{u},{n}" for u, n in chips.items())]).encode()

        async def read():
            return data

        facts = {user: number * CHIP for user, number in chips.items()}
        file = SimpleNamespace(size=len(data), read=read)
        self._type(channel, "import", "import_balances", facts, file=file)

    def _reset(self, channel):
        # One server is spared, so that it has a long history to prune and to audit.
        if channel.server != self._world.servers[0]:
            self._type(channel, "reset", "reset")
