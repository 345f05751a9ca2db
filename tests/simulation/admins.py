"""The admins and moderators, who never wait for a round to end."""

import itertools
from types import SimpleNamespace

from tests.simulation import guilds, jobs
from tests.simulation.acts import Intent
from tests.simulation.process import member
from tests.simulation.tables import CHIP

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
_TABLES = {"pace": ("turns", "together"), "solo": ("on", "on", "on", "private", "off")}
_BANS = (("1 hour", 3600), ("1 hour", 3600), ("2 days", 172_800), (None, None))
_LIMITS = (("1", "100"), ("5", "500"), ("1", "1b"), ("10", "25"), ("50", "10"), ("-1", None))


class Admins:
    def __init__(self, world):
        self._world, self._rng = world, world.rng
        self._cases = itertools.count(1)
        self._deeds, self._weights = zip(
            (self._grant, 10),
            (self._preset, 4),
            (self._rules, 6),
            (self._limits, 2),
            (self._timers, 2),
            (self._economy, 2),
            (self._channels, 1),
            (self._close, 2),
            (self._tables, 3),
            (self._season, 3),
            (self._announce, 1),
            (self._roles, 1),
            (self._ban, 2),
            (self._unban, 2),
            (self._strike, 2),
            (self._import, 2),
            (self._reset, 1),
            (self._game_night, 8),
            (self._panel, 4),
            strict=True,
        )

    def step(self, channel):
        self._rng.choices(self._deeds, self._weights)[0](channel)

    def _type(self, channel, command, job, details=None, /, **options):
        crowd = self._world.crowd
        user = self._world.owner if command == "roles" else crowd.anyone()
        crowd.type(channel, user, f"casino {command}", Intent(job, details), **options)

    def _about(self, channel, user, command, job, details=None, **options):
        crowd, player = self._world.crowd, member(user, self._world.names[user])
        options |= {"player": player, "reason": f"case{next(self._cases)}"}
        crowd.type(channel, crowd.anyone(), command, Intent(job, details, about=user), **options)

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
        details = how, int(whole) * CHIP + int(hundredths or 0)
        job = None if text == str(2**63) else jobs.GRANT
        self._about(channel, user, "casino chips", job, details, action=how, amount=text)

    def set_up(self):
        for channel, name in zip(self._world.open_channels, _PRESETS[:3], strict=False):
            self._preset(channel, name)
        first, second, third = self._world.open_channels[:3]
        self._type(first, "tables", "settings.edit", pace="together")
        self._type(third, "season", jobs.SET_MONTHLY, True, monthly=True)
        for channel in (first, second):
            self._announce(channel, sure=True)
            self._roles(channel, sure=True)

    def _preset(self, channel, name=None):
        name = name or self._rng.choice(_PRESETS)
        self._type(channel, "preset", "settings.edit", name=name)

    def _rules(self, channel):
        self._type(channel, "rules", "settings.edit", **self._some(_RULES, 5))

    def _limits(self, channel):
        least, most = self._rng.choice(_LIMITS)
        options = self._rng.choice(({"min": least, "max": most}, {"use_preset": True}))
        self._type(channel, "limits", "settings.edit", **options)

    def _timers(self, channel):
        options = {"turn": (5, 5, 10, 30, 120, 4), "betting": (3, 5, 15, 60)}
        self._type(channel, "timers", "settings.edit", **self._some(options, 2))

    def _economy(self, channel):
        self._type(channel, "economy", "settings.edit", **self._some(_ECONOMY, 4))

    def _channels(self, channel):
        """A list that lasted would leave most tables idle."""
        self._type(channel, "channels", "settings.set_channels", allow=channel)
        self._world.loop.outside(self._rng.uniform(1, 10), self._allow_all, channel)

    def _allow_all(self, channel):
        self._type(channel, "channels", "settings.set_channels", everywhere=True)

    def unblock(self, channel):
        """Lifts whatever would keep a whole server from playing."""
        settings = self._world.models[channel.server].settings
        if settings and settings["channels"]:
            self._allow_all(channel)
        if settings and settings["hands_a_day"]:
            self._type(channel, "economy", "settings.edit", hands_a_day=0)
        if settings and settings["solo"] == "off":
            self._type(channel, "tables", "settings.edit", solo="on")
        self._unban(channel)

    def _tables(self, channel):
        self._type(channel, "tables", "settings.edit", **self._some(_TABLES, 2))

    def _close(self, channel):
        everywhere = self._rng.random() < 0.3
        only = None if everywhere else channel.id
        self._type(channel, "close", jobs.CLOSE, only, everywhere=everywhere)

    def _season(self, channel):
        if self._rng.random() < 0.7:
            self._type(channel, "season", jobs.END_SEASON, end_now=True)
        else:
            monthly = self._rng.random() < 0.7
            self._type(channel, "season", jobs.SET_MONTHLY, monthly, monthly=monthly)

    def _announce(self, channel, sure=False):
        place = SimpleNamespace(id=channel.id, type=None)
        options = {"channel": place, "log_channel": place}
        if not sure and self._rng.random() < 0.3:
            options = {"clear": self._rng.choice(("channel", "all"))}
        self._type(channel, "announce", "community.set_channels", **options)

    def _roles(self, channel, sure=False):
        guild = self._world.process.bot.get_guild(channel.server)
        champion, skill = map(guild.get_role, self._rng.sample(guilds.prizes(guild.id), 2))
        options = {"champion": champion, "skill": skill}
        if not sure and self._rng.random() < 0.3:
            options = {"clear": "champion"}
        self._type(channel, "roles", "community.set_roles", **options)

    def _ban(self, channel):
        duration, seconds = self._rng.choice(_BANS)
        user = self._world.crowd.anyone()
        self._about(channel, user, "pit ban", jobs.BAN, seconds, duration=duration)

    def _unban(self, channel):
        if banned := list(self._world.models[channel.server].boards.bans):
            self._about(channel, self._rng.choice(banned), "pit unban", jobs.UNBAN)

    def _strike(self, channel):
        """Someone with a score on either board, or with a visit that is not yet cashed in."""
        boards = self._world.models[channel.server].boards
        scored = [user for user, _ in (*boards.league, *boards.skill.scores)]
        user = self._rng.choice(
            self._rng.choice((scored, list(boards.visits))) or self._world.users
        )
        self._about(channel, user, "pit strike", jobs.STRIKE, past=self._rng.random() < 0.3)

    def _import(self, channel):
        users = self._rng.sample(self._world.users, 3)
        chips = {user: self._rng.randint(0, 3000) for user in users}
        data = "\n".join(["user_id,balance", *(f"{u},{n}" for u, n in chips.items())]).encode()

        async def read():
            return data

        details = {user: number * CHIP for user, number in chips.items()}
        file = SimpleNamespace(size=len(data), read=read)
        self._type(channel, "import", jobs.IMPORT, details, file=file)

    def _game_night(self, channel):
        self._world.panels.set_night(channel)

    def _panel(self, channel):
        self._type(channel, self._rng.choice(("setup", "settings")), None)

    def _reset(self, channel):
        # One server is spared, so that it has a long history to prune and to audit.
        if channel.server != self._world.servers[0]:
            self._type(channel, "reset", jobs.RESET)
