"""`/casino settings` and `/casino setup`: private panels whose menus change settings in place."""

from collections.abc import Collection

import discord
from discord import app_commands

from bot.chat import languages, rights
from bot.chat.buttons import NUMBER, Picked
from bot.chat.call import SEND, VIEW, Call
from bot.chat.parts import Message, footnoted, headed
from bot.core import admission
from bot.core.refusal import Refusal, Stale
from bot.core.transaction import Transaction
from bot.features.admin import settings
from bot.features.admin.declared import SETTINGS
from bot.features.admin.kinds import Control, Setting
from bot.features.admin.messages import controls, night, pages
from bot.features.admin.messages import settings as settings_messages
from bot.features.admin.messages.controls import FIRST, HERE, MAKE, OFF, ON, REMAKE, Shown
from bot.features.community import prizes, troubles
from bot.features.community import service as community
from bot.features.community.store import PRIZES
from bot.features.community.trouble_messages import refusal, with_warnings
from bot.features.community.troubles import Cause
from bot.features.league import seasons
from bot.features.nights import messages as night_messages
from bot.features.nights import places
from bot.features.nights import service as nights
from bot.features.welcome import messages as welcome_messages
from bot.features.welcome import steps
from bot.words import _
from cogs.base import CasinoCog, Interaction, already_begun
from cogs.bot import BlackjackBot
from cogs.choosing import Chooser, own_roles

MANAGE_SERVER = discord.Permissions(manage_guild=True)
MOST_WARNINGS = 3


class PanelCommands(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.chooser = Chooser(bot)

    @app_commands.command()
    async def setup(self, interaction: Interaction) -> None:
        """Get your casino going in two minutes"""
        call = Call.of(interaction)
        await call.say(await self.draw(call, steps.START))

    @app_commands.command()
    async def settings(self, interaction: Interaction) -> None:
        """Every setting, and the house edge"""
        call = Call.of(interaction)
        await call.say(await self.draw(call, FIRST))

    @welcome_messages.SET_UP.handler
    async def press_set_up(self, call: Call) -> None:
        await self.check_right(call)
        await call.whisper(await self.draw(call, steps.START))

    @controls.SETTINGS_PAGE.handler
    async def turn_page(self, call: Call, page: str) -> None:
        await self.check_right(call)
        await call.reply.update(await self.draw(call, page))

    @controls.ASK.handler
    async def ask(self, call: Call, page: str, name: str) -> None:
        await self.check_right(call)
        if name.startswith(night.NIGHT):
            pop_up = night.pop_up(page)
        else:
            pop_up = controls.pop_up(page, _setting(name), await self.settings_of(call))
        if not await call.reply.ask(pop_up):
            raise Refusal("The bot was too slow to open the box. Press the button again.")

    @controls.TYPED.handler
    @controls.CHOOSE.handler
    async def choose(self, call: Call, page: str, name: str, value: str) -> None:
        await self.check_right(call)
        await self.save(call, name, value)
        await self.redraw(call, page)

    @controls.PICK.handler
    async def pick(self, call: Call, page: str, name: str, picked: Picked) -> None:
        await self.check_right(call)
        value = picked.values[0] if picked.values else OFF
        try:
            if name == "channels":
                ticks = [*map(int, picked.shown)], [*map(int, picked.values)]
                await self.casino.write(call.server, settings.tick_channels, call.who, *ticks)
            elif name == "channel_languages":
                page = f"{page}.{value}"
            elif name in PRIZES and await self.needs_vouching(call, value):
                await call.reply.update(pages.vouching(page, SETTINGS[name], int(value)))
                return
            else:
                await self.save(call, name, value)
        except Refusal as refused:
            # Only a redraw takes the refused choice back out of the menu.
            drawn = await self.draw(call, page)
            await call.reply.update(headed(drawn, [f"⚠️ {refused.explain()}"]) or drawn)
        else:
            await self.redraw(call, page)

    async def check_right(self, call: Call) -> None:
        if not await rights.may_use(self.bot.api, call, "casino", MANAGE_SERVER):
            raise Refusal(
                "That is for the server's admins: it takes **Manage Server**, "
                "or the right to use `/casino`."
            )

    async def save(self, call: Call, name: str, value: str) -> None:
        """Saves one setting, with the same job and checks as its slash command."""
        name, _dot, part = name.partition(".")
        if name == night.NIGHT:
            await self.save_night(call, part.partition(".")[0], value)
        elif name == "language":
            given = call.who, value, NUMBER(part)
            change = await self.casino.write(call.server, settings.set_language, *given)
            self.bot.languages.note(call.server, change.after)
        elif name == "season_channel":
            await self.save_monthly(call, value == ON)
        elif name == "channels":
            await self.casino.write(call.server, settings.set_channels, call.who, None, None, True)
        elif name in ("announce_channel", "log_channel"):
            await self.save_channel(call, name, value)
        elif (kind := _setting(name).kind).control is Control.ROLE:
            await self.save_role(call, name, value)
        elif kind.control is Control.CHANNEL or (kind.codes and value not in kind.codes):
            raise Stale
        else:
            await self.casino.write(call.server, settings.edit, call.who, {name: value})

    async def save_channel(self, call: Call, name: str, value: str) -> None:
        if value == OFF:
            await self.casino.write(call.server, community.set_channels, call.who, {}, [name])
            return
        # Another admin may have chosen one since this panel offered its own channel.
        if value == HERE and getattr(await self.settings_of(call), name):
            return
        number = call.channel if value == HERE else _id(value)
        place = self.chooser.guild_of(call).get_channel_or_thread(number)
        if place is None:
            raise refusal(Cause.CHANNEL_SHUT, number)
        await self.chooser.set_channels(call, {name: place})

    async def save_role(self, call: Call, name: str, value: str) -> None:
        """A prize that the bot cannot judge gets here only once its admin has vouched for it."""
        if value == OFF:
            await self.chooser.set_roles(call, {}, [name], [])
        elif value in (MAKE, REMAKE) and name in PRIZES:
            # Another admin may have chosen one since this panel offered to make it.
            await self.chooser.set_roles(call, {}, [], [name], replacing=value == REMAKE)
        else:
            role = self.role(call, value)
            unseen = await self.chooser.check_prizes(call, [role] if name in PRIZES else [])
            await self.chooser.set_roles(call, {name: role.id}, [], [], unseen)

    async def needs_vouching(self, call: Call, value: str) -> bool:
        return value != OFF and bool(
            await self.chooser.check_prizes(call, [self.role(call, value)])
        )

    def role(self, call: Call, value: str) -> discord.Role:
        role = self.chooser.guild_of(call).get_role(_id(value))
        if role is None:
            raise refusal(Cause.ROLE_DELETED, _id(value))
        return role

    async def save_monthly(self, call: Call, on: bool) -> None:
        current = await self.settings_of(call)
        if on == bool(current.season_channel):
            return
        if on and not current.announce_channel:
            call.check_permissions()
        channel = (current.announce_channel or call.channel) if on else None
        await self.casino.write(call.server, seasons.set_monthly, call.who, channel)

    async def save_night(self, call: Call, part: str, value: str) -> None:
        if part not in ("", "day", "time", "zone", "channel"):
            raise Stale
        if (part, value) == ("channel", OFF):
            raise Refusal("A game night needs a channel. To stop it, press **Turn off**.")
        if (part, value) == ("", OFF):
            plan = await self.casino.write(call.server, nights.turn_off, call.who)
        else:
            wishes = nights.Wishes(
                day=value if part == "day" else None,
                time=value if part == "time" else None,
                zone=value if part == "zone" else None,
                channel=_id(value) if part == "channel" else None,
            )
            given = wishes, await self.place_for_night(call)
            channel = await self.casino.read(call.server, nights.channel_for, *given)
            await places.check(self.casino, call, channel)
            plan = await self.casino.write(call.server, settings.set_night, call.who, *given)
        if plan and plan.called_off:
            call.footnotes.append(_("The game night that was open for entry is called off."))

    async def place_for_night(self, call: Call) -> int:
        """A channel for a new game night: this one, unless blackjack is kept to others."""
        if await self.casino.read(call.server, admission.allows_channel, call.request):
            return call.channel
        allowed = _where_played(
            self.chooser.guild_of(call), (await self.settings_of(call)).channels
        )
        return next((one.id for one in allowed if not _lacking(one)), call.channel)

    async def redraw(self, call: Call, page: str) -> None:
        with already_begun():
            drawn = await self.draw(call, page)
        await call.reply.update(footnoted(drawn, call.footnotes))

    async def draw(self, call: Call, key: str) -> Message:
        """Draws a page of the settings or a step of the set-up, or else the first page."""
        guild, name = languages.described(self.bot, call.server), key.partition(".")[0]
        shown = await self.casino.read(call.server, _look)
        if guild:
            kinds = {channel.id: channel.type.value for channel in guild.channels}
            shown = shown._replace(channels=kinds, roles={role.id for role in guild.roles})
        rules, standing = (
            shown.settings.rules,
            await self.casino.read(call.server, troubles.standing),
        )
        if name in steps.STEPS:
            drawn, standing = steps.step(key, shown), []
        elif name == steps.DONE:
            here = await self.casino.read(call.server, admission.allows_channel, call.request)
            drawn = steps.summary(shown, can_play_here=here)
        elif name not in pages.WITH_EDGE and (found := pages.page(key, shown)):
            drawn, standing = found, standing if name in ("league", "roles") else []
        else:
            edge = await self.bot.odds.edge(rules, call.server)
            drawn = pages.page(key, shown, edge) or settings_messages.settings(
                self.casino.features, shown.settings, edge, night_messages.summary(shown.night)
            )
        if guild and name == "champion":
            standing += filter(None, [prizes.bar_to_making(guild, call.who.user, own_roles(call))])
        if guild and name in (steps.START, steps.DONE, "tables"):
            played = _where_played(guild, shown.settings.channels or [call.channel])
            shut = [
                welcome_messages.cannot_deal(one.id, _lacking(one))
                for one in played
                if _lacking(one)
            ]
            drawn = footnoted(drawn, [f"⚠️ {warning}" for warning in shut[:MOST_WARNINGS]])
            drawn = footnoted(drawn, await places.warnings(self.casino, call))
        return with_warnings(drawn, standing)


def _look(tx: Transaction) -> Shown:
    return Shown(tx.settings, nights.plan(tx), tx.now, {}, ())


def _setting(name: str) -> Setting:
    if name not in SETTINGS:
        raise Stale
    return SETTINGS[name]


def _id(value: str) -> int:
    if not (number := NUMBER(value)):
        raise Stale
    return int(number)


def _where_played(guild: discord.Guild, allowed: Collection[int]) -> list[discord.TextChannel]:
    return [one for one in guild.text_channels if one.id in allowed or one.category_id in allowed]


def _lacking(channel: discord.TextChannel) -> list[str]:
    have = channel.permissions_for(channel.guild.me)
    return [
        name for name, has in ((VIEW, have.view_channel), (SEND, have.send_messages)) if not has
    ]
