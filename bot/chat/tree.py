"""Slash commands, and their way through the intake."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

import discord
from discord import app_commands

from bot.chat.buttons import NO_TRAITS, Traits
from bot.core import admission
from bot.core.refusal import Paused
from bot.core.request import Request
from bot.core.transaction import Transaction
from bot.db.errors import StoreUnavailable
from bot.words import hear, prepare, speak

if TYPE_CHECKING:
    from bot.chat.client import Client  # noqa: F401  (named only in a string below)

log = logging.getLogger(__name__)

# A command's `extras`. Commands answer privately unless they say otherwise, and always
# outside the allowed channels.
PUBLIC: dict[Any, Any] = {"public": True}
# Its own transaction notes the player's name, which saves a trip to the database.
AT_TABLE: dict[Any, Any] = {"public": True, "greets": True}


class Tree(app_commands.CommandTree["Client"]):
    def follow_portal(self) -> None:
        """Offers only the installs that are on in the developer portal. Call it before a sync."""
        application = self.client.application
        users = bool(application and application.user_integration_config)
        self.allowed_installs = app_commands.AppInstallationType(guild=True, user=users)
        self.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=users
        )
        for command in self.get_commands():
            # Discord promises to check a permission only in a server that has installed the app.
            if command.default_permissions is not None:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=False, private_channel=False
                )

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            await prepare(locale := interaction.locale.value)
            speak(locale)
            hear(locale)
            return True
        extras = interaction.command.extras if interaction.command else {}
        traits = traits_of(interaction.command)
        call = await self.client.intake.admit(interaction, traits, private=not extras.get("public"))
        if call is None:
            return False
        interaction.extras["call"] = call
        if not call.private:
            speak(call.public_locale)
        if not extras.get("greets"):
            casino = self.client.casino
            # An old name is no reason to refuse a command.
            with suppress(StoreUnavailable, Paused):
                is_stale, allowed = await casino.read(call.server, _look, call.request)
                if not allowed:
                    call.keep_private()
                if is_stale:
                    await casino.write(call.server, admission.refresh_player, call.who)
        return True

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        if call := interaction.extras.pop("call", None):
            try:
                await self.client.intake.fail(call, cause)
            finally:
                self.client.intake.finish(call)
        else:
            log.error("A command failed before it was admitted", exc_info=cause)


def traits_of(command: Any) -> Traits:
    """From its `extras`, or else from its group's."""
    while command:
        if traits := command.extras.get("traits"):
            return cast(Traits, traits)
        command = command.parent
    return NO_TRAITS


def _look(tx: Transaction, request: Request) -> tuple[bool, bool]:
    return admission.needs_refreshing(tx, request.who), admission.allows_channel(tx, request)
