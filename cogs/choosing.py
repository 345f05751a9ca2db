"""The checks that a channel or a role must pass, whether a command or a menu chose it."""

import asyncio
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

import discord

from bot.chat import languages
from bot.chat.api import Code, Undelivered
from bot.chat.call import Call
from bot.core import configuring
from bot.core.configuring import Changed
from bot.core.refusal import Refusal
from bot.features.admin.declared import SETTINGS
from bot.features.community import channels, prizes
from bot.features.community import service as community
from bot.features.community.channels import Place, can_post
from bot.features.community.trouble_messages import refusal
from bot.features.community.troubles import Cause
from bot.words import _
from cogs.bot import BlackjackBot

# How long the gateway is given to tell of a role that the bot has just made.
DESCRIBED_WITHIN = 5


class Chooser:
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.casino = bot.casino
        # One lock for each server, so that a double tap makes only one role.
        self._making: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def set_channels(
        self, call: Call, given: Mapping[str, Place], cleared: Collection[str] = ()
    ) -> Changed:
        for place in given.values():
            if not can_post(self.guild_of(call), place):
                raise refusal(Cause.CHANNEL_SHUT, place.id)
        ids = {setting: place.id for setting, place in given.items()}
        if "log_channel" in ids:
            await self.check_private(call, ids["log_channel"])
        return await self.casino.write(call.server, community.set_channels, call.who, ids, cleared)

    def guild_of(self, call: Call) -> discord.Guild:
        guild = languages.described(self.bot, call.server)
        if guild is None:
            raise refusal(Cause.SERVER_UNSEEN)
        return guild

    async def check_private(self, call: Call, channel: int) -> None:
        with _asking_discord(channel):
            if await channels.is_read_by(self.bot.api, self.guild_of(call).default_role, channel):
                raise refusal(Cause.LOG_OPEN, channel)

    async def check_prizes(self, call: Call, chosen: list[discord.Role]) -> list[int]:
        """Refuses a role that is unfit to be a prize. Returns those that the bot cannot judge."""
        if not chosen:
            return []
        self.guild_of(call)
        for role in chosen:
            if bar := prizes.bar_to_giving(role, call.who.user, own_roles(call)):
                raise refusal(*bar)
        log_channel = (await self.casino.read(call.server, configuring.current)).log_channel
        with _asking_discord():
            flaws = await prizes.inspect(self.bot.api, chosen, log_channel)
        for flaw in flaws.values():
            if flaw.cause is not Cause.ROLE_UNSEEN:
                raise refusal(*flaw)
        return list(flaws)

    async def set_roles(
        self,
        call: Call,
        given: Mapping[str, int],
        cleared: list[str],
        to_make: list[str],
        vouched: Collection[int] = (),
        *,
        replacing: bool = True,
    ) -> Changed:
        """Saves the roles, after making one for each prize in `to_make`.

        None is made for a prize that another admin has just filled. Unless `replacing`, none is
        made for a prize that has a role at all.
        """
        # A server that is paused is refused here, before there is a role to leave behind.
        before = await self.casino.read(call.server, configuring.current)
        async with self._making.setdefault(call.server, asyncio.Lock()):
            now = await self.casino.read(call.server, configuring.current)
            wanted = [
                setting
                for setting in to_make
                if not (role := getattr(now, setting))
                or (replacing and role == getattr(before, setting))
            ]
            made = await self.make_roles(call, wanted) if wanted else {}
            chosen = {**given, **made}
            return await self.casino.write(
                call.server, community.set_roles, call.who, chosen, cleared, made.values(), vouched
            )

    async def make_roles(self, call: Call, settings: list[str]) -> dict[str, int]:
        guild = self.guild_of(call)
        if bar := prizes.bar_to_making(guild, call.who.user, own_roles(call)):
            raise refusal(*bar)
        if len(guild.roles) + len(settings) > prizes.MOST_ROLES:
            raise refusal(Cause.TOO_MANY_ROLES)
        with call.speaking(public=True):
            names = {setting: _(SETTINGS[setting].label) for setting in settings}
        return {setting: await self.make_role(guild, name) for setting, name in names.items()}

    async def make_role(self, guild: discord.Guild, name: str) -> int:
        try:
            made = await self.bot.api.create_role(guild.id, name)
        except Undelivered as error:
            if error.passing:
                raise Refusal(
                    "Discord did not say that it made the role, so no setting has changed. "
                    "If a new role is in Server Settings, choose it. Otherwise try again."
                ) from None
            full = error.code == Code.TOO_MANY_ROLES
            cause = Cause.TOO_MANY_ROLES if full else Cause.NO_PERMISSION
            raise refusal(cause) from None
        # Until the gateway reports the new role, the bot would take it for deleted.
        if guild.get_role(made) is None:
            with suppress(TimeoutError):
                await self.bot.wait_for(
                    "guild_role_create", check=lambda new: new.id == made, timeout=DESCRIBED_WITHIN
                )
        return made


@contextmanager
def _asking_discord(channel: int = 0) -> Iterator[None]:
    """Refuses the command if Discord cannot answer a check."""
    try:
        yield
    except Undelivered as error:
        if trouble := channels.trouble_from(error, channel):
            raise refusal(*trouble) from None
        raise Refusal(
            "Discord did not answer, so that could not be checked. Nothing has changed. Try again."
        ) from None


def own_roles(call: Call) -> list[int]:
    return [role.id for role in getattr(call.interaction.user, "roles", ())]
