"""`/casino announce` and `/casino roles`."""

from typing import Literal, TypeAlias

import discord
from discord import app_commands

from bot.client.call import Call
from bot.client.cog import CasinoCog, Interaction, already_begun
from bot.delivery.roles import bar_to_prize
from bot.services import community, troubles
from bot.store.troubles import Cause, Trouble
from bot.ui import settings as ui
from bot.ui.troubles import Troublesome, with_warnings

Channel: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread

_CHANNELS = {"channel": "announce_channel", "log_channel": "log_channel"}
_ROLES = {"champion": "champion_role", "skill": "skill_role", "required": "required_role"}
_NO_MESSAGES = (discord.ChannelType.category, discord.ChannelType.forum, discord.ChannelType.media)


class CommunityCommands(CasinoCog):
    @app_commands.command()
    @app_commands.describe(
        channel="For the week's podium, a season's last day and results, and new records",
        log_channel="For what admins and moderators do, as it happens",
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
        for place in filter(None, (channel, log_channel)):
            if not _can_post(interaction.guild, place):
                raise Troublesome(Trouble(Cause.CHANNEL_SHUT, place.id))
        given = _ids(announce_channel=channel, log_channel=log_channel)
        change = await self.casino.write(
            call.server, community.set_channels, call.who, given, _cleared(clear, _CHANNELS)
        )
        with already_begun(bool(given or clear)):
            standing = await self.casino.read(call.server, troubles.standing)
        await call.say(with_warnings(ui.changed(change, *_CHANNELS.values()), standing))

    @app_commands.command()
    @app_commands.describe(
        champion="Held by last season's league champion. The bot needs Manage Roles",
        skill="Held by last season's skill champion. The bot needs Manage Roles",
        required="Needed to play",
        clear="Stop using a role. A prize is taken back",
    )
    async def roles(
        self,
        interaction: Interaction,
        champion: discord.Role | None = None,
        skill: discord.Role | None = None,
        required: discord.Role | None = None,
        clear: Literal["champion", "skill", "required", "all"] | None = None,
    ) -> None:
        """Give each champion a role, or require one to play"""
        call = Call.of(interaction)
        own = [role.id for role in getattr(interaction.user, "roles", ())]
        for prize in filter(None, (champion, skill)):
            if bar := bar_to_prize(prize, call.who.user, own):
                raise Troublesome(bar)
        given = _ids(champion_role=champion, skill_role=skill, required_role=required)
        change = await self.casino.write(
            call.server, community.set_roles, call.who, given, _cleared(clear, _ROLES)
        )
        # A change is about to be reviewed, so what stood before it may no longer hold.
        asking = not (given or clear)
        standing = await self.casino.read(call.server, troubles.standing) if asking else []
        await call.say(with_warnings(ui.changed(change, *_ROLES.values()), standing))


def _ids(**chosen: Channel | discord.Role | None) -> dict[str, int]:
    return {setting: one.id for setting, one in chosen.items() if one}


def _cleared(option: str | None, settings: dict[str, str]) -> list[str]:
    return [setting for name, setting in settings.items() if option in (name, "all")]


def _can_post(guild: discord.Guild | None, place: Channel) -> bool:
    """A channel that the gateway has not described gets the benefit of the doubt."""
    if guild is None or guild.unavailable or place.type in _NO_MESSAGES:
        return False
    thread = isinstance(place, app_commands.AppCommandThread)
    known = guild.get_channel(getattr(place, "parent_id", 0) if thread else place.id)
    if known is None:
        return True
    have = known.permissions_for(guild.me)
    return have.view_channel and (have.send_messages_in_threads if thread else have.send_messages)
