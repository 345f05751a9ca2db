"""Whether a game night could be held in a channel."""

from functools import partial

import discord

from bot.chat.call import Call
from bot.chat.languages import described
from bot.core import admission, configuring
from bot.core.casino import Casino
from bot.core.refusal import Refusal
from bot.features.community.channels import can_post
from bot.features.community.trouble_messages import refusal
from bot.features.community.troubles import Cause
from bot.features.nights import messages, weekly


async def check(casino: Casino, call: Call, channel: int) -> None:
    """Refuses one where the bot could not post by itself, or where blackjack is not played."""
    call.check_bot_user()
    guild = described(call.interaction.client, call.server)
    if guild is None:
        raise refusal(Cause.SERVER_UNSEEN)
    place = guild.get_channel_or_thread(channel)
    if place is None or not (within := _within(place)) or _is_shut(place):
        raise Refusal("{reason} Nothing has changed.", reason=partial(messages.shut, str(channel)))
    there = call.request._replace(channel=channel, within=within)
    await casino.read(call.server, admission.check_channel, there)


async def disallowed(casino: Casino, client: discord.Client, server: int) -> int | None:
    """The channel of a night that is on, if blackjack is known not to be allowed there."""
    night, guild = await casino.read(server, weekly.find), described(client, server)
    place = guild.get_channel_or_thread(night.channel) if guild and night and night.is_on else None
    if place is None or not (within := _within(place)):
        return None
    allowed = (await casino.read(server, configuring.current)).channels
    return place.id if allowed and {place.id, *within}.isdisjoint(allowed) else None


def is_shut(client: discord.Client, server: int, channel: int) -> bool:
    """Whether the bot is known to be unable to post there."""
    guild = described(client, server)
    place = guild.get_channel_or_thread(channel) if guild else None
    return place is not None and _is_shut(place)


async def warnings(casino: Casino, call: Call) -> list[str]:
    channel = await disallowed(casino, call.interaction.client, call.server)
    return [messages.not_allowed(channel)] if channel else []


def _is_shut(place: discord.abc.GuildChannel | discord.Thread) -> bool:
    return (isinstance(place, discord.Thread) and place.locked) or not can_post(place.guild, place)


def _within(place: discord.abc.GuildChannel | discord.Thread) -> tuple[int, ...]:
    """Empty for a thread whose parent Discord has not described."""
    outer = place.parent if isinstance(place, discord.Thread) else place
    return tuple(filter(None, (outer.id, outer.category_id))) if outer else ()
