"""What follows from the gateway and the calendar, not from a command."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.chat.api import Undelivered
from bot.core import upkeep
from bot.core.jobs import JobKind
from bot.core.scheduler import STORE_RETRY_SECONDS
from bot.db.errors import StoreUnavailable
from bot.features.table.closing import CHANNEL_GONE
from bot.features.table.manager import TablesResumed
from cogs.base import CasinoCog
from cogs.bot import BlackjackBot

log = logging.getLogger(__name__)

# A shorter gap is not worth restarting every countdown for.
NOTICEABLE_OUTAGE = 3


class GatewayCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        config = bot.config
        self.presence = bot.presence
        self.connections = bot.connections
        self.upkeep = upkeep.Upkeep(
            self.casino,
            config.keep_backups,
            config.keep_rounds_days,
            self.is_ours,
        )
        # Each lost shard's servers as discord.py had them. A new session replaces those that stay.
        self.servers_when_lost: dict[int, list[discord.Guild]] = {}
        self.upkeep_begun = False

    def is_ours(self, server: int) -> bool:
        ours = self.bot.config.shard_ids
        return not ours or self.presence.shard_of(server) in ours

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        for guild in self.servers_when_lost.get(shard, ()):
            if self.bot.get_guild(guild.id) is guild and guild.id not in self.presence.left:
                self.bot.background.start(self.check_removed(guild.id))
        await self.on_shard_resumed(shard)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self.servers_when_lost.pop(shard, None)
        self.connections.connect(shard, self.bot.shard_count or 1)
        if self.casino.clock() - self.connections.lost_at.pop(shard, 0) > NOTICEABLE_OUTAGE:
            self.connections.resuming[shard] += 1
            self.bot.background.start(self.resume_shard(shard))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        if shard in self.connections.connected:
            self.connections.connected.remove(shard)
            self.connections.lost_at[shard] = self.casino.clock()
            self.servers_when_lost[shard] = [
                g for g in self.bot.guilds if self.presence.shard_of(g.id) == shard
            ]

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers.", self.bot.user, len(self.bot.guilds))
        if not self.upkeep_begun:
            self.upkeep_begun = True
            tidied = partial(self.bot.dispatch, "tidied")
            self.bot.background.start(self.upkeep.start(self.presence.servers, tidied))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.connections.unavailable.discard(guild.id)
        self.note(upkeep.REMOVED, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.presence.left.discard(guild.id)
        self.note(upkeep.JOINED, guild.id)
        # Its settings may have been erased while the bot was away.
        with suppress(StoreUnavailable):
            await self.bot.languages.load(guild.id)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.connections.unavailable.add(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self.presence.left:
            await self.on_guild_join(guild)
        if guild.id in self.connections.unavailable:
            self.bot.background.start(self.resume_server(guild.id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.note(CHANNEL_GONE, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.note(CHANNEL_GONE, event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_shard_unblocked(self, shard: int) -> None:
        """Nobody could move while Cloudflare blocked the bot, so every turn starts afresh."""
        self.bot.background.start(self.resume_shard(shard))

    def note(self, kind: JobKind, server: int, key: object = "") -> None:
        job = kind.row(server, self.casino.clock(), key)
        self.bot.background.start(self.casino.scheduler.add(job))

    async def check_removed(self, server: int) -> None:
        """A server that a new session omits has removed the bot, unless Discord denies it."""
        with suppress(Undelivered):
            if self.bot.user and await self.bot.api.member_name(server, self.bot.user.id):
                return
        self.presence.left.add(server)
        self.note(upkeep.REMOVED, server)

    async def resume_shard(self, shard: int) -> None:
        live = await self.resume(shard, self.bot.shard_count or 1)
        self.connections.resuming[shard] -= 1
        log.info("Shard %d is connected, with %d live tables.", shard, live)

    async def resume_server(self, server: int) -> None:
        await self.resume(0, 1, server)
        self.connections.unavailable.discard(server)

    async def resume(self, shard: int, of: int, server: int | None = None) -> int:
        while True:
            try:
                news = await self.casino.resume(shard, of, server)
                return sum(len(one.deadlines) for one in news if isinstance(one, TablesResumed))
            except StoreUnavailable:
                await asyncio.sleep(STORE_RETRY_SECONDS)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(GatewayCog(bot))
