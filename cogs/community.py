"""`/casino announce` and `/casino roles`, and sending the posts and roles that they set up."""

from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.abc import GuildChannel
from discord.ext import commands

from bot.chat import languages
from bot.chat.api import Code, Undelivered
from bot.chat.call import Call
from bot.chat.parts import Message
from bot.chat.reply import Reply
from bot.core import admission
from bot.core.jobs import ScheduledJob
from bot.core.leaderboards import Place
from bot.core.refusal import Paused, Refusal
from bot.core.transaction import LOGGED, Transaction
from bot.db.errors import StoreUnavailable
from bot.features.admin.declared import descriptions
from bot.features.admin.messages import settings as settings_page
from bot.features.community import announcements, channels, messages, roles, troubles
from bot.features.community.role_giving import Roles
from bot.features.community.store import PRIZES, servers_using
from bot.features.community.trouble_messages import with_warnings
from bot.features.community.troubles import Cause, Trouble, servers_posting
from bot.features.league import boards
from bot.features.league import service as league
from bot.features.league.messages import season_end
from bot.words import _
from cogs.base import CasinoCog, Channel, Interaction, already_begun
from cogs.bot import BlackjackBot
from cogs.choosing import Chooser


class AnnouncementsCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.roles = Roles(bot, bot.casino, bot.api)
        bot.intake.subscribe(self.notice_champion)
        bot.outbox.on(announcements.SEASON_RESULTS, self.post_results, patient=True)
        bot.outbox.on(announcements.WEEK_PODIUM, self.post_week, patient=True)
        bot.outbox.on(announcements.SEASON_WARNING, self.post_warning)
        bot.outbox.on(announcements.RECORD, self.post_record)
        bot.outbox.on(LOGGED, self.post_log)
        bot.outbox.on(roles.REVIEW, self.roles.review)

    async def cog_load(self) -> None:
        await self.roles.load()

    def notice_champion(self, call: Call) -> None:
        lacks = call.request.lacks_role
        if lacks and (missing := self.roles.take_notice(call.server, call.who.user, lacks)):
            self.bot.background.start(self.roles.give_back(call.server, call.who, missing))

    async def post_results(self, job: ScheduledJob) -> None:
        number = int(job.key)
        meant = number, job.details["channel"], job.details.get("announced", False)
        channel = await self.casino.read(job.server, announcements.results_channel, *meant)
        if channel is None:
            return
        ended = await self.casino.read(job.server, league.results, number)
        async with self.bot.languages.public(job.server, channel):
            await self.post_news(job, channel, season_end(ended), ended.champions)

    async def post_week(self, job: ScheduledJob) -> None:
        contenders = partial(league.contenders, period=job.key)
        await self.bot.members.check_winners(job.server, contenders)
        best = await self.casino.read(job.server, boards.podiums, job.key)
        if best:
            monday = await self.casino.read(job.server, announcements.late_week, job.key)
            await self.announce(job, partial(messages.week, best, monday), boards.winners(best))

    async def post_warning(self, job: ScheduledJob) -> None:
        await self.bot.members.check_winners(job.server)
        if day := await self.casino.read(job.server, announcements.last_day, int(job.key)):
            await self.announce(job, partial(messages.last_day, day))

    async def post_record(self, job: ScheduledJob) -> None:
        user, winnings = job.details["user"], job.details["winnings"]
        record = partial(announcements.standing_record, user=user, winnings=winnings)

        def holder(tx: Transaction) -> list[Place]:
            return list(filter(None, [record(tx)]))

        await self.bot.members.check_winners(job.server, holder)
        if best := await self.casino.read(job.server, record):
            await self.announce(job, partial(messages.record, best))

    async def post_log(self, job: ScheduledJob) -> None:
        """A channel that everyone can read is told only that. The rest waits, as for a missing
        permission."""
        channel, span = job.details["channel"], (job.details["earlier"], job.details["count"])
        changes = await self.casino.read(job.server, announcements.logged, *span)
        if not changes:
            return
        guild = languages.described(self.bot, job.server)
        if guild is None:
            raise Undelivered(0, detail="who can read the log channel is not known")
        async with self.noting_trouble(job.server, channel):
            is_open = await self.check_log(guild, channel)
        if is_open and not announcements.only_warns_of_open_log(changes, channel):
            raise Undelivered(403, detail="everyone can read the log channel")
        await self.post(job, channel, messages.logged(self.casino.features, changes))

    async def announce(
        self, job: ScheduledJob, draw: Callable[[], Message], ping: Sequence[int] = ()
    ) -> None:
        if channel := await self.casino.read(job.server, announcements.channel):
            async with self.bot.languages.public(job.server, channel):
                await self.post_news(job, channel, draw(), ping)

    async def post_news(
        self, job: ScheduledJob, channel: int, message: Message, ping: Sequence[int]
    ) -> None:
        ping = await self.casino.read(job.server, admission.not_barred, ping)
        try:
            await self.post(job, channel, message, ping)
        except Undelivered as error:
            if error.code != Code.UNKNOWN_CHANNEL:
                raise
            await self.casino.write(job.server, announcements.park, job)

    async def post(
        self, job: ScheduledJob, channel: int, message: Message, ping: Sequence[int] = ()
    ) -> None:
        former: list[int] = []
        if job.tries:
            former = await self.casino.read(job.server, announcements.former_channels, job.since)
        async with self.noting_trouble(job.server, channel):
            await self.bot.outbox.post(job, channel, message, ping, former)
        posted = partial(announcements.note_posted, channel=channel)
        await self.casino.write_paused(job.server, posted)

    @asynccontextmanager
    async def noting_trouble(self, server: int, channel: int) -> AsyncIterator[None]:
        try:
            yield
        except Undelivered as error:
            if trouble := channels.trouble_from(error, channel):
                await self.casino.write(server, announcements.note_trouble, trouble)
            raise

    async def check_log(self, guild: discord.Guild, channel: int) -> bool:
        """Whether everyone can read the log channel. Admins are warned while that is so."""
        trouble = Trouble(Cause.LOG_OPEN, channel)
        told = trouble in (await self.casino.read(guild.id, announcements.in_use)).troubles
        is_open = await channels.is_read_by(self.bot.api, guild.default_role, channel)
        if is_open and not told:
            await self.casino.write(guild.id, announcements.note_trouble, trouble)
        elif told and not is_open:
            await self.casino.write(guild.id, announcements.note_private, channel)
        return is_open

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Roles and channels may have changed while the bot was away."""
        with suppress(StoreUnavailable):
            read = self.casino.database.read
            for server in {*await read(servers_using), *await read(servers_posting)}:
                await self.server_changed(server)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            await self.server_changed(guild.id)

    @commands.Cog.listener("on_guild_role_create")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_channel_create")
    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_member_update")
    async def on_change(self, *states: discord.Role | GuildChannel | discord.Member) -> None:
        """Without the members intent, Discord tells only of the bot's own member."""
        await self.server_changed(states[-1].guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.server_changed(event.guild_id)

    async def server_changed(self, server: int) -> None:
        """Checks its roles and channels. A missed change is found at the next post or prize."""
        if guild := languages.described(self.bot, server):
            with suppress(StoreUnavailable, Paused):
                await self.roles.server_changed(guild)
                await self.check_channels(guild)

    async def check_channels(self, guild: discord.Guild) -> None:
        used = await self.casino.read(guild.id, announcements.in_use)
        for channel in filter(None, {used.news, used.log}):
            if Trouble(Cause.CHANNEL_DELETED, channel) in used.troubles:
                continue
            with suppress(Undelivered):
                async with self.noting_trouble(guild.id, channel):
                    if channel == used.log:
                        await self.check_log(guild, channel)
                    elif guild.get_channel_or_thread(channel) is None:
                        # It is deleted, or an archived thread. Only Discord can say which.
                        await self.bot.api.channel(channel)


_CHANNELS = {"channel": "announce_channel", "log_channel": "log_channel"}
_ROLES = {"champion": "champion_role", "skill": "skill_role", "required": "required_role"}


class CommunityCommands(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.chooser = Chooser(bot)

    @app_commands.command()
    @app_commands.describe(
        **descriptions("announce"),
        clear="Stop posting there",
    )
    async def announce(
        self,
        interaction: Interaction,
        channel: Channel | None = None,
        log_channel: Channel | None = None,
        clear: Literal["channel", "log_channel", "all"] | None = None,
    ) -> None:
        """Choose where results are announced, and where the log is posted"""
        call = Call.of(interaction)
        places = {"announce_channel": channel, "log_channel": log_channel}
        given = {setting: place for setting, place in places.items() if place}
        change = await self.chooser.set_channels(call, given, _named(clear, _CHANNELS))
        with already_begun(bool(given or clear)):
            standing = await self.casino.read(call.server, troubles.standing)
        await call.say(
            with_warnings(
                settings_page.changed(self.casino.features, change, *_CHANNELS.values()), standing
            )
        )

    @app_commands.command()
    @app_commands.describe(
        **descriptions("roles"),
        clear="Stop using a role. A prize is taken back",
        create="Have the bot make a new role with no permissions, and use it as that prize",
    )
    async def roles(
        self,
        interaction: Interaction,
        champion: discord.Role | None = None,
        skill: discord.Role | None = None,
        required: discord.Role | None = None,
        clear: Literal["champion", "skill", "required", "all"] | None = None,
        create: Literal["champion", "skill", "all"] | None = None,
    ) -> None:
        """Give each champion a role, or require one to play"""
        call = Call.of(interaction)
        given = _ids(champion_role=champion, skill_role=skill, required_role=required)
        cleared = _named(clear, _ROLES)
        to_make = [setting for setting in _named(create, _ROLES) if setting in PRIZES]
        if given.keys() & to_make:
            raise Refusal("Choose a role for that prize or `create` one, not both.")
        unseen = await self.chooser.check_prizes(call, list(filter(None, (champion, skill))))
        if not unseen:
            await call.say(await self.set_roles(call, given, cleared, to_make))
            return

        async def vouch(reply: Reply) -> None:
            await reply.update(await self.set_roles(call, given, cleared, to_make, unseen))

        async def make(reply: Reply) -> None:
            instead = [setting for setting in PRIZES if given.get(setting) in unseen]
            await reply.update(await self.set_roles(call, given, cleared, to_make + instead))

        question = messages.question(unseen)
        await self.confirm(call, question, _("I have checked"), vouch, (_("Make a role"), make))

    async def set_roles(
        self,
        call: Call,
        given: Mapping[str, int],
        cleared: list[str],
        to_make: list[str],
        vouched: Collection[int] = (),
    ) -> Message:
        change = await self.chooser.set_roles(call, given, cleared, to_make, vouched)
        # A change is about to be reviewed, so what stood before it may no longer hold.
        asking = not (given or to_make or cleared)
        standing = await self.casino.read(call.server, troubles.standing) if asking else []
        return with_warnings(
            settings_page.changed(self.casino.features, change, *_ROLES.values()), standing
        )


def _ids(**chosen: discord.Role | None) -> dict[str, int]:
    return {setting: one.id for setting, one in chosen.items() if one}


def _named(option: str | None, settings: dict[str, str]) -> list[str]:
    return [setting for name, setting in settings.items() if option in (name, "all")]


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(AnnouncementsCog(bot))
    bot.add_casino_commands(CommunityCommands(bot))
