"""What befalls the bot from outside, other than a failed call or commit."""

from contextlib import suppress
from types import SimpleNamespace

from bot.core import upkeep
from bot.core.refusal import Paused
from bot.db.errors import StoreUnavailable
from cogs.gateway import NOTICEABLE_OUTAGE


class Mishaps:
    def __init__(self, world):
        self._world, self._rng = world, world.rng
        self._deeds, self._weights = zip(
            (self._delete_message, 6),
            (self._forbid, 3),
            (self._delete_channel, 1),
            (self._lose_gateway, 2),
            (self._remove_bot, 0.5),
            (self._prune, 2),
            (self._kill, 1.5),
            (self._stop, 1),
            (self._back_up, 1.5),
            (self._restore, 0.7),
            strict=True,
        )

    def step(self, channel, deed=None):
        if self._world.process.connected:
            deed = deed or self._rng.choices(self._deeds, self._weights)[0]
            if channel.is_dm and deed in (self._forbid, self._delete_channel, self._remove_bot):
                return
            self._world.counts[f"mishap: {deed.__name__[1:].replace('_', ' ')}"] += 1
            deed(channel, self._world.process)

    def _delete_message(self, channel, process):
        shown = filter(None, map(channel.shown, list(channel.tables)))
        if public := [posted for posted in shown if not posted.viewer]:
            channel.wipe(self._rng.choice(public), "a moderator deleted it")

    def _forbid(self, channel, process):
        channel.forbidden = True
        seconds = self._rng.choice((self._rng.uniform(1, 40), 200))
        self._world.loop.outside(seconds, setattr, channel, "forbidden", False)

    def _delete_channel(self, channel, process):
        self._world.replace_channel(channel)
        # The event can be missed, and then only a failed redraw tells the bot.
        if self._rng.random() < 0.5:
            gone = SimpleNamespace(id=channel.id, guild=SimpleNamespace(id=channel.server))
            process.bot.dispatch("guild_channel_delete", gone)

    def _lose_gateway(self, channel, process):
        seconds = self._rng.choice((0.5, 5, 45))

        def reconnect():
            if process.alive:
                process.connect("shard_resumed")
                if seconds > NOTICEABLE_OUTAGE:
                    self._world.downtime_ends()

        process.disconnect()
        self._world.loop.outside(seconds, reconnect)

    def _remove_bot(self, channel, process):
        """It is invited straight back."""
        for event in ("guild_remove", "guild_join"):
            process.bot.dispatch(event, process.bot.get_guild(channel.server))

    def _prune(self, channel, process):
        """As the daily upkeep does, but of all that is over an hour old."""
        before = int(self._world.loop.now) - 3600

        async def prune():
            with suppress(StoreUnavailable, Paused):
                await process.casino.write(channel.server, upkeep.prune, before)

        self._world.loop.create_task(prune())

    def _back_up(self, channel, process):
        self._world.backups.take()

    def _restore(self, channel, process):
        self._world.backups.go_back()

    def _kill(self, channel, process):
        weather = self._world.weather

        def kill():
            if process.alive and self._world.weather is weather:
                self._world.crash("at a random instant")

        # Soon after a press, so that its answer is likely to be on its way.
        self._world.crowd.step(channel)
        self._world.loop.outside(self._rng.uniform(0, 3 * weather.lag), kill)

    def _stop(self, channel, process):
        def exit_():
            if process.alive:
                self._world.crash("after a clean stop")

        async def stop():
            await process.bot.wind_down()
            self._world.loop.outside(0, exit_)

        if not process.stopping:
            process.stopping = True
            self._world.loop.create_task(stop())
