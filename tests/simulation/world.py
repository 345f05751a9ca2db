"""Everything that outlives the bot's process: time, Discord, the file, people and the model."""

import hashlib
import itertools
import random
import sqlite3
from collections import Counter
from contextlib import closing

from discord.utils import DISCORD_EPOCH

from tests.simulation import guilds, jobs, sight, snapshot
from tests.simulation.admins import Admins
from tests.simulation.backups import Backups
from tests.simulation.broken import Broken
from tests.simulation.channels import Channel, parts, read
from tests.simulation.crowd import Crowd
from tests.simulation.entrants import Entrants
from tests.simulation.loop import VirtualLoop
from tests.simulation.members import Members
from tests.simulation.mishaps import Mishaps
from tests.simulation.model import DAY, Model
from tests.simulation.panels import Panels
from tests.simulation.posts import Posts, is_results
from tests.simulation.privacy import Onlooker, tag
from tests.simulation.process import Process
from tests.simulation.seeds import Seeds
from tests.simulation.weather import FAIR, LONGEST_DELAY, delay

SERVERS, CHANNELS_EACH, USERS = 3, 3, 14
# Late on 31 January 2027, so that even a short run crosses a day and a month.
START = 1_801_439_000.0
_TIMED_OUT_UNSEEN = "decisions timed out unseen, after an hour"
_PLAY = {jobs.PLAY_SHARED, jobs.MOVE, *jobs.BETS, jobs.SECRET_BET, jobs.ENTRANTS_MOVE}


class World:
    def __init__(self, seed, path, strict, dm=False):
        self.rng = random.Random(seed)
        self.path = path
        # Whether a channel that never comes right ends the run, or is only counted.
        self.strict = strict
        self.loop = VirtualLoop(START)
        self.weather = FAIR
        self.counts = Counter()
        self.trace = hashlib.sha256()
        # Calls to Discord that are on their way there or back.
        self.requests = 0
        self._serial = itertools.count(1)
        self.servers = [self.snowflake() for _ in range(SERVERS)]
        self.users = [self.snowflake() for _ in range(USERS)]
        # They never leave. A prize role is given only while whoever chose it is a member.
        self.owner = self.users[-1]
        self.names = {user: tag(number) for number, user in enumerate(self.users)}
        # A group DM's casino has its channel's id, negated.
        self.dms = [-self.snowflake()] if dm else []
        self.casinos = self.servers + self.dms
        self.members = {server: Members(self.loop.time) for server in self.casinos}
        self.models = {
            server: Model(self.counts, self.loop.time, self.members[server])
            for server in self.casinos
        }
        self.seeds, self.onlooker, self.backups = Seeds(self.counts), Onlooker(self), Backups(self)
        self.channels = {}
        self.open_channels = [self._new_channel(s) for s in self.servers * CHANNELS_EACH]
        for casino in self.dms:
            self.channels[-casino] = Channel(casino, -casino)
            # As busy as a whole server.
            self.open_channels += [self.channels[-casino]] * CHANNELS_EACH
        self.crowd, self.admins, self.mishaps = Crowd(self), Admins(self), Mishaps(self)
        self.entrants, self.posts, self.panels = Entrants(self), Posts(self), Panels(self)
        self.process = None
        self.restart_at = 0

    def snowflake(self):
        return (int(self.loop.now * 1000) - DISCORD_EPOCH) << 22 | next(self._serial) % 2**22

    def new_seed(self):
        return self.rng.randbytes(32)

    def roles_of(self, server, user):
        prizes = {role for *whose, role in self.posts.roles if whose == [server, user]}
        return prizes | {guilds.staff(server)}

    def _new_channel(self, server):
        channel = Channel(server, self.snowflake())
        self.channels[channel.id] = channel
        return channel

    def replace_channel(self, channel):
        channel.deleted = True
        self.open_channels[self.open_channels.index(channel)] = self._new_channel(channel.server)

    def send(self, act, after=0):
        if after:
            self.loop.outside(after, self.send, act)
            return
        if act.channel.deleted or not self.process.connected:
            return
        if not self.members[act.channel.server].uses_bot(act.user):
            return
        act.id, act.made_at = self.snowflake(), self.loop.now
        self.counts["interactions"] += 1
        # The gateway can repeat an event.
        for _ in range(2 if self.rng.random() < 0.01 else 1):
            self.loop.outside(delay(self.rng, self.weather.lag), self.process.deliver, act)

    def do(self, deed, channel):
        if hasattr(self.admins, f"_{deed}"):
            if not channel.is_dm:
                getattr(self.admins, f"_{deed}")(channel)
        elif hasattr(self.mishaps, f"_{deed}"):
            self.mishaps.step(channel, getattr(self.mishaps, f"_{deed}"))
        else:
            self.crowd.step(channel, getattr(self.crowd, f"_{deed}"))

    def start(self):
        self.process = Process(self)
        self.loop.create_task(self.process.start())
        self.downtime_ends()

    def downtime_ends(self):
        for model in self.models.values():
            model.floor.players_back_at = self.loop.now

    def crash(self, when):
        self.counts["restarts"] += 1
        self.counts[f"death: {when}"] += 1
        self.process.kill()
        self.check_disk("crash")
        for channel in self.open_channels:
            channel.trouble = "a death"
        down = self.rng.choices((1, 20, 1000, 1.5 * DAY), (20, 10, 5, 1))[0]
        self.restart_at = self.loop.now + LONGEST_DELAY + down
        self.loop.outside(LONGEST_DELAY + down, self.start)

    def look(self):
        return closing(sqlite3.connect(self.path))

    def check_disk(self, after):
        """What is on disk must be what was last committed, whatever has gone wrong since."""
        with self.look() as db:
            for server, model in self.models.items():
                if snapshot.at_rest(db, server) != model.saved:
                    raise Broken(f"after a {after}, the disk is not as last committed")

    def committed(self, cause, changes):
        for server, rows in changes.items():
            model = self.models[server]
            self.seeds.follow(model, rows)
            unseen = self.counts[_TIMED_OUT_UNSEEN]
            model.apply(cause, rows)
            if server in self.dms:
                self.counts["moves in a DM"] += cause.job == jobs.MOVE
                if self.counts[_TIMED_OUT_UNSEEN] > unseen:
                    raise Broken("a hand in a DM timed out unseen")
            self.entrants.carry_on_typing(model.tournaments)
            self.posts.committed(cause, model)
            self.trace.update(f"{self.loop.now} {cause.job} {rows.get('players')}".encode())
        self.counts[f"job: {cause.job}"] += 1
        if cause.job in _PLAY:
            self.counts["moves"] += cause.job == jobs.MOVE or cause.act.intent.staked
        elif cause.job == jobs.RESUME:
            self.process.resumed = True

    def found_full(self, cause, server):
        self.models[server].floor.check_full(cause)

    def fell_short(self, channel, faults):
        if self.strict:
            raise Broken(f"channel {channel.id} never came right after {channel.trouble}: {faults}")

    def pinged(self, channel, message, users):
        """Results name their winners unasked. Any other ping is held to a reminder's terms."""
        text, buttons = read(message)
        if not is_results(text):
            seats = any(":tournament:seat:" in button for button in buttons)
            kind = "roll call" if seats else "reminder"
            self.models[channel.server].nights.check_mentions(users, kind)

    def shown(self, channel, posted, text, act, before):
        self.trace.update(f"{self.loop.now} {posted.id} {text}".encode())
        if posted.table is not None:
            sight.check_table(self.models[channel.server].floor, posted, text, self.loop.now)
        elif act and posted.buttons and ":tournament:" in posted.buttons[0]:
            self.entrants.see(act, posted, before)
        elif posted.buttons and not before and ":tournament:enter:" in posted.buttons[0]:
            self.entrants.flock_to(channel, posted)
        elif act and any(parts(button)[1] == "settings" for button in posted.buttons):
            self.panels.see(act, posted)
        elif act and posted.buttons and posted.buttons != before:
            self.crowd.answered(act, posted)
        self.seeds.read(posted, text)
        self.onlooker.read(channel, posted, text, act)
