"""Once faults stop, every table that the bot can reach must come right with nobody's help."""

from tests.simulation import sight
from tests.simulation.acts import Intent
from tests.simulation.broken import Broken
from tests.simulation.model import DAY

# The bot's longest wait between two tries is an hour.
_WAITS = (
    (10, "10 s"),
    (20, "30 s"),
    (30, "a minute"),
    *[(60, "10 minutes")] * 9,
    *[(300, "an hour")] * 10,
    *[(600, "two hours")] * 6,
)
# Of a call by a token.
_LONGEST_RETRY = 240
_SWEPT = "it has been counted"


class Calm:
    def __init__(self, world, let_pass, quieten):
        self._world, self._pass, self._quieten = world, let_pass, quieten
        self._began = 0
        # Each version of a DM's table that has had a command since the last check.
        self._visited = set()

    def check(self):
        world, counts = self._world, self._world.counts
        self._quieten()
        self._champions_drop_in()
        self._visited.clear()
        self.drop_in_on_dms()
        self._began = world.loop.now
        counts["channels checked"] += len(world.open_channels)
        waiting = [channel for channel in world.open_channels if self._faults(channel)]
        for channel in waiting:
            # A tournament's message rests between edits, so it is given time whatever the weather.
            tables = [fault for fault in self._faults(channel) if fault[2] is not None]
            if tables and channel.trouble is None:
                raise Broken(f"in channel {channel.id}, for no reason, {tables[0]}")
        for seconds, within in _WAITS:
            if not waiting and not world.posts.owed():
                break
            self._pass(seconds)
            self._quieten()
            before, waiting = waiting, [channel for channel in waiting if self._faults(channel)]
            if mended := len(before) - len(waiting):
                counts[f"channels that came right later: within {within}"] += mended
        if owed := world.posts.owed():
            raise Broken(f"two hours after the last fault, {owed}")
        for channel in waiting:
            counts["channels that fell short"] += 1
            counts[f"fell short: {self._faults(channel)[0][0]}, after {channel.trouble}"] += 1
            world.fell_short(channel, self._faults(channel))
        for channel in world.open_channels:
            self._sweep(channel, channel in waiting)

    def drop_in_on_dms(self):
        """A live table there that has lost its token must come right at any command."""
        world = self._world
        for channel in (world.channels[-casino] for casino in world.dms):
            floor = world.models[channel.server].floor
            for table in [table for table in floor.tables.values() if table.live]:
                self._quieten()
                user = table.owner or world.owner
                behind = self._is_behind(channel, table)
                # The bot may not know that a hand is on show, if Discord's reply was lost.
                version = channel.id, table.owner, table.version
                in_doubt = table.open and version not in self._visited
                if (behind or in_doubt) and world.members[channel.server].uses_bot(user):
                    self._visited.add(version)
                    asked_at = world.loop.now
                    self._drop_in(channel, user)
                    if self._is_behind(channel, table) and channel.draw_failed_at > asked_at:
                        # The bot was trying an older token just then, and has found it dead.
                        self._drop_in(channel, user)
                    if self._is_behind(channel, table):
                        raise Broken(f"DM {channel.id} is still behind after a command")
                    world.counts["tables in a DM mended by a command"] += behind

    def _drop_in(self, channel, user):
        self._world.crowd.type(channel, user, "balance", Intent(None))
        self._pass(1)
        self._quieten()

    def _is_behind(self, channel, table):
        table = self._world.models[channel.server].floor.at.get((channel.id, table.owner))
        if not (table and table.live) or table.owner in channel.wiped:
            return False
        return all(each.version != table.version for each in channel.tables[table.owner].values())

    def _champions_drop_in(self):
        """One who has left and rejoined is owed their role once they use the bot."""
        world = self._world
        for server, user, _ in sorted(world.posts.prizes()):
            members, model = world.members[server], world.models[server]
            if user in members.unseen and members.uses_bot(user) and not model.paused_for:
                channel = next(place for place in world.open_channels if place.server == server)
                self._pass(1)
                self._drop_in(channel, user)
                members.unseen.discard(user)
                world.counts["champions who came back"] += 1

    def _faults(self, channel):
        found = sight.faults(channel, self._world.models[channel.server])
        return [fault for fault in found if not self._beyond_reach(channel, *fault)]

    def _beyond_reach(self, channel, fault, posted, owner):
        """Why Discord would take no call that mends it, or would never tell the bot of it."""
        world = self._world
        table = world.models[channel.server].floor.at.get((channel.id, owner))
        gone, wiped = channel.wiped.get(owner, (0, None))
        unsent = table and table.is_private(table.version) and "it is private, and was never sent"
        if posted is None:
            return wiped or unsent or (channel.is_dm and "only a token can post in a DM")
        if sight.is_parting(posted) and posted.id < gone:
            # The parting line of an earlier visit. The table's own message is the one that went.
            return wiped
        if posted.viewer is None and not channel.is_dm:
            # It may be the parting line of a public visit before the private one.
            return sight.is_parting(posted) and unsent
        holder, until = posted.token
        since = max(self._began, (table and table.undrawn_since) or 0)
        if holder is not world.process or until < since + _LONGEST_RETRY:
            return "only a token can write it, and the bot holds none"
        return None

    def _sweep(self, channel, fell_short):
        """As a moderator or its player would, so that each fault is counted once."""
        world = self._world
        self._quieten()
        floor = world.models[channel.server].floor
        for owner in list(channel.tables):
            shown, table = channel.shown(owner), floor.at.get((channel.id, owner))
            if shown and table and table.live and shown.version == table.version:
                world.onlooker.read_again(channel, shown)
        for fault, posted, owner in list(sight.faults(channel, world.models[channel.server])):
            why = self._beyond_reach(channel, fault, posted, owner)
            if why and why != _SWEPT:
                world.counts[f"beyond reach: {fault}, as {why}"] += 1
            if posted and (why or fell_short):
                # One that a later message replaced is only an old copy, though that has gone.
                replaced = posted.id < channel.wiped.get(owner, (0,))[0]
                if fault == "a table is behind" and not replaced:
                    self._press_to_mend(channel, floor, posted, owner)
                elif posted.id in channel.messages:
                    channel.wipe(posted, _SWEPT)
        if not (fell_short or world.posts.owed()):
            channel.trouble = None
        # To save memory, what the bot will not look for again is forgotten.
        long_ago = world.snowflake() - (4 * DAY * 1000 << 22)
        others = [posted for posted in channel.messages.values() if posted.table is None]
        for posted in others[:-20]:
            if posted.id < long_ago or not (posted.unasked or posted.id in channel.boards):
                channel.remove(posted.id)

    def _press_to_mend(self, channel, floor, posted, owner):
        """A table that looks frozen in mid-round must come right at the first press."""
        world, table = self._world, floor.at[channel.id, owner]
        decision, user = sight.decision_on(posted.buttons), owner or world.crowd.anyone()
        banned = world.models[channel.server].boards.is_banned(user, world.loop.now)
        can_press = not banned and world.members[channel.server].uses_bot(user)
        if decision and decision != table.decision and can_press:
            world.crowd.press(channel, user, posted, posted.buttons[0])
            self._pass(1)
            self._quieten()
            if not any(shown.version == table.version for shown in channel.tables[owner].values()):
                raise Broken(f"channel {channel.id} is still behind after a press")
            world.counts["tables mended by a press"] += 1
        elif posted.id in channel.messages:
            channel.wipe(posted, _SWEPT)
