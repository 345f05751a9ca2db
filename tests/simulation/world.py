"""Everything that outlives the bot's process: time, Discord, the file, people and the model."""

import hashlib
import itertools
import random
import sqlite3
from collections import Counter
from contextlib import closing

from discord.utils import DISCORD_EPOCH

from tests.simulation import sight, snapshot
from tests.simulation.acts import Cause
from tests.simulation.admins import Admins
from tests.simulation.broken import Broken
from tests.simulation.channels import Channel
from tests.simulation.crowd import Crowd
from tests.simulation.loop import VirtualLoop
from tests.simulation.mishaps import Mishaps
from tests.simulation.model import BETS, DAY, Model
from tests.simulation.process import Process
from tests.simulation.weather import FAIR, LONGEST_DELAY, delay

SERVERS, CHANNELS_EACH, USERS = 3, 3, 14
# Late on 31 January 2027, so that even a short run crosses a day and a month.
START = 1_801_439_000.0


class World:
    def __init__(self, seed, path):
        self.rng = random.Random(seed)
        self.path = path
        self.loop = VirtualLoop(START)
        self.weather = FAIR
        self.counts = Counter()
        self.trace = hashlib.sha256()
        # Calls to Discord that are on their way there or back.
        self.requests = 0
        self._serial = itertools.count(1)
        self.servers = [self.snowflake() for _ in range(SERVERS)]
        self.users = [self.snowflake() for _ in range(USERS)]
        self.names = {user: f"Player {number}" for number, user in enumerate(self.users)}
        self.models = {server: Model(self.counts, self.loop.time) for server in self.servers}
        self.channels = {}
        self.open_channels = [self._new_channel(s) for s in self.servers * CHANNELS_EACH]
        self.crowd, self.admins, self.mishaps = Crowd(self), Admins(self), Mishaps(self)
        self.process = None
        self.restart_at = 0

    def snowflake(self):
        return (int(self.loop.now * 1000) - DISCORD_EPOCH) << 22 | next(self._serial) % 2**22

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
        act.id, act.made_at = self.snowflake(), self.loop.now
        self.counts["interactions"] += 1
        # The gateway can repeat an event.
        for _ in range(2 if self.rng.random() < 0.01 else 1):
            self.loop.outside(delay(self.rng, self.weather.lag), self.process.deliver, act)

    def start(self):
        self.process = Process(self)
        self.loop.create_task(self.process.start())
        self.downtime_ends()

    def downtime_ends(self):
        for model in self.models.values():
            model.players_back_at = self.loop.now

    def crash(self, when):
        self.counts["restarts"] += 1
        self.counts[f"death: {when}"] += 1
        self.process.kill()
        self.check_disk("crash")
        with self.look() as db:
            remembered = {number for (number,) in db.execute("SELECT message FROM tables")}
        for channel in self.open_channels:
            channel.thwarted = self.loop.now, "the bot died"
            for posted in channel.messages.values():
                if posted.id not in remembered:
                    posted.stray = posted.stray or "the bot died before saving or deleting it"
        down = self.rng.choices((1, 20, 1000, 1.5 * DAY), (20, 10, 5, 1))[0]
        self.restart_at = self.loop.now + LONGEST_DELAY + down
        self.loop.outside(LONGEST_DELAY + down, self.start)

    def look(self):
        return closing(sqlite3.connect(self.path))

    def check_disk(self, after):
        """What is on disk must be what was last committed, whatever has gone wrong since."""
        with self.look() as db:
            for server, model in self.models.items():
                seen = snapshot.at_rest(db, server)
                try:
                    model.apply(Cause(after, None, self.loop.now), seen)
                except Broken as error:
                    raise Broken(f"the disk is not as last committed: {error}") from None

    def committed(self, cause, seen):
        self.models[seen.server].apply(cause, seen)
        self.counts[f"job: {cause.job}"] += 1
        if cause.job == "move" or cause.job in BETS:
            self.counts["moves"] += 1
        elif cause.job == "resume":
            self.process.resumed = True
        elif cause.job == "prune":
            self._forget_pruned(seen.server)
        self.trace.update(f"{self.loop.now} {cause.job} {seen.bankrolls.values()}".encode())

    def _forget_pruned(self, server):
        for channel in self.open_channels:
            if channel.server == server and channel.id not in self.models[server].tables:
                for posted in channel.tables.values():
                    posted.stray = posted.stray or "its table was pruned"

    def shown(self, channel, posted, text, act):
        self.trace.update(f"{self.loop.now} {posted.id} {text}".encode())
        model = self.models[channel.server]
        if posted.version is not None:
            sight.check_table(model, posted, text)
        elif act and posted.buttons and posted.buttons[0].startswith("bj:confirm"):
            self.crowd.asked_to_confirm(act, posted)
