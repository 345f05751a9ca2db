"""`/casino gamenight`, Remind me, and the posts that a game night makes."""

import asyncio
from functools import partial
from typing import cast

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.call import Call
from bot.core.jobs import ScheduledJob
from bot.core.players import NOBODY
from bot.core.refusal import Impossible
from bot.core.scheduler import NotYet
from bot.features.nights import messages, places, reminders, schedule, weekly, zones
from bot.features.nights import service as nights
from bot.features.nights.store import State
from bot.features.tournament import ending, prize_right
from bot.features.tournament.messages.buttons import REMIND_ME
from bot.game.tournament import FEWEST_HANDS, MOST_HANDS
from cogs.base import CasinoCog, Interaction
from cogs.bot import BlackjackBot
from cogs.community import AnnouncementsCog


class NightsCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        bot.outbox.on(weekly.ENTRY_OPEN, self.post_entry_open)
        bot.outbox.on(weekly.PAUSED, self.post_pause)
        bot.outbox.on(reminders.REMINDER, self.post_reminder)
        self.casino.scheduler.on(weekly.CHECK_PLACE, self.check_place)
        self.casino.scheduler.on(weekly.CHECK_POSTING, self.check_posting)

    @REMIND_ME.handler
    async def press_remind_me(self, call: Call) -> None:
        wanted = await self.casino.write(call.server, reminders.toggle, call.who.user)
        await call.whisper(messages.reminding(wanted))

    async def check_place(self, job: ScheduledJob) -> None:
        if channel := await places.disallowed(self.casino, self.bot, job.server):
            await self.casino.write(job.server, weekly.pause_as_not_allowed, channel)

    async def check_posting(self, job: ScheduledJob) -> None:
        if places.is_shut(self.bot, job.server, int(job.key)):
            await self.casino.write(job.server, weekly.log_shut, int(job.key))

    async def post_entry_open(self, job: ScheduledJob) -> None:
        if tournament := await self.casino.read(job.server, reminders.still_open, int(job.key)):
            announcer = cast(AnnouncementsCog, self.bot.get_cog(AnnouncementsCog.__name__))
            await announcer.announce(job, partial(messages.entry_open, tournament))

    async def post_pause(self, job: ScheduledJob) -> None:
        plan = await self.casino.read(job.server, nights.plan)
        if plan and plan.night.state in (State.TOO_FEW, State.NOT_ALLOWED):
            await self.bot.outbox.post(job, job.details["channel"], messages.paused(plan))

    async def post_reminder(self, job: ScheduledJob) -> None:
        """Like a roll call, it is deleted when the tournament ends."""
        server, details = job.server, job.details
        tournament = await self.casino.read(server, reminders.still_open, details["id"])
        batch = details["first"], details["last"]
        users = await self.casino.read(server, reminders.to_mention, *batch)
        if tournament and users:
            channel, message = tournament.channel, messages.reminder(tournament, users)
            posted = await self.bot.outbox.post(job, channel, message, users)
            await self.casino.write(server, ending.keep_roll_call, tournament.id, channel, posted)


class NightCommands(CasinoCog):
    @app_commands.command()
    @app_commands.describe(
        day="The day of the week",
        time="When it starts, such as 20:00 or 8pm. Entry opens an hour before",
        zone="Your time zone: type a large city. UTC if left out",
        channel="Where it is played. This channel if left out",
        hands="How many hands, from 5 to 30. 10 if left out",
        prize="Chips for each week's winner, or off. Needs Manage Server",
        off="True stops game nights, and False resumes them",
    )
    @app_commands.choices(day=[app_commands.Choice(name=day, value=day) for day in schedule.DAYS])
    async def gamenight(
        self,
        interaction: Interaction,
        day: str | None = None,
        time: str | None = None,
        zone: str | None = None,
        channel: discord.TextChannel | None = None,
        hands: app_commands.Range[int, FEWEST_HANDS, MOST_HANDS] | None = None,
        prize: str | None = None,
        off: bool | None = None,
    ) -> None:
        """Hold a tournament every week, or see when the next one is"""
        call = Call.of(interaction)
        wishes = nights.Wishes(day, time, zone, channel.id if channel else None, hands, prize)
        wished = wishes != nights.Wishes()
        if off and wished:
            raise Impossible("Use `off` with no other option, or leave it out.")
        if off:
            plan = await self.casino.write(call.server, nights.turn_off, call.who)
        elif wished or off is False:
            where = await self.casino.read(call.server, nights.channel_for, wishes, call.channel)
            await places.check(self.casino, call, where)
            asked = call.who, wishes, call.channel, interaction.permissions.manage_guild
            plan = await self.casino.write(call.server, nights.set_night, *asked)
        else:
            plan = await self.casino.read(call.server, nights.plan)
            call.footnotes += await places.warnings(self.casino, call)
        await call.say(messages.status(plan, prize_lapsed=await self.has_lapsed(call, plan)))

    async def has_lapsed(self, call: Call, plan: nights.Plan | None) -> bool:
        """Whether its prize is known not to be payable. Each night asks again for itself."""
        if plan is None or not plan.night.prize:
            return False
        if (giver := plan.night.giver) == NOBODY:
            return True
        try:
            return not await prize_right.may_grant(self.bot, self.bot.api, call.server, giver)
        except NotYet:
            return False

    @gamenight.autocomplete("zone")
    async def suggest_zone(self, interaction: Interaction, typed: str) -> suggestions.Choices:
        def look() -> suggestions.Choices:
            found = zones.search(typed, interaction.locale.value, suggestions.MOST_SUGGESTIONS)
            return [app_commands.Choice(name=messages.zone_choice(z, now), value=z) for z in found]

        now = self.casino.clock()
        # A language's first search reads its cities from the disk.
        return await asyncio.to_thread(look)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(NightsCog(bot))
    bot.add_casino_commands(NightCommands(bot))
