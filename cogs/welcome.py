"""The welcome to a new server."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord.ext import commands

from bot.chat.api import Undelivered
from bot.core.jobs import ScheduledJob
from bot.db.errors import StoreUnavailable
from bot.features.community.channels import can_post
from bot.features.welcome import messages
from bot.features.welcome import service as welcome
from cogs.base import CasinoCog
from cogs.bot import BlackjackBot


class WelcomeCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        # The servers known to have had the bot, so that a start costs no write for each one.
        self.known: set[int] = set()
        bot.outbox.on(welcome.POST, self.post)

    async def cog_load(self) -> None:
        self.known = await self.casino.database.read(welcome.marked)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """discord.py sends no event for a server that arrives just as it becomes ready."""
        for guild in self.bot.guilds:
            if not guild.unavailable:
                await self.on_guild_available(guild)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server that added the bot while it was down or starting arrives this way."""
        if guild.id not in self.known:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        joined_at = guild.me.joined_at.timestamp() if guild.me and guild.me.joined_at else 0
        place = guild.system_channel
        channel = place.id if place and guild.me and can_post(guild, place) else None
        meet = partial(welcome.meet, joined_at=joined_at, channel=channel)
        with suppress(StoreUnavailable):
            await self.casino.write_paused(guild.id, meet)
            self.known.add(guild.id)

    async def post(self, job: ScheduledJob) -> None:
        if not welcome.is_in_time(job.since, self.casino.clock()):
            return
        # Even a first try looks for an earlier post, which a restored backup would not know of.
        again = replace(job, tries=job.tries + 1)
        try:
            await self.bot.outbox.post(again, job.details["channel"], messages.welcome())
        except Undelivered as error:
            if error.passing:
                raise


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(WelcomeCog(bot))
