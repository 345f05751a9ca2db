"""Slash commands: their way through the gate, and syncing them only when they change."""

import hashlib
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
import orjson
from discord import app_commands

from bot.services import personal
from bot.store import servers
from bot.store.errors import StoreUnavailable

if TYPE_CHECKING:
    from bot.client.bot import BlackjackBot  # noqa: F401  (named only in a string below)

log = logging.getLogger(__name__)

# A command's `extras`. Commands answer privately unless they say otherwise.
PUBLIC: dict[Any, Any] = {"public": True}
# Its own transaction notes the player's name, which saves a trip to the database.
AT_TABLE: dict[Any, Any] = {"public": True, "greets": True}


class Tree(app_commands.CommandTree["BlackjackBot"]):
    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        extras = interaction.command.extras if interaction.command else {}
        call = await self.client.gate.admit(interaction, private=not extras.get("public"))
        if call is None:
            return False
        interaction.extras["call"] = call
        if not extras.get("greets"):
            casino = self.client.casino
            # An old name is no reason to refuse a command.
            with suppress(StoreUnavailable):
                if await casino.read(call.server, personal.needs_greeting, call.who):
                    await casino.write(call.server, personal.greet, call.who)
        return True

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        if call := interaction.extras.pop("call", None):
            try:
                await self.client.gate.fail(call, cause)
            finally:
                self.client.gate.finish(call)
        else:
            log.error("A command failed before it was admitted", exc_info=cause)

    async def sync_if_changed(self) -> None:
        """Discord rations new commands, and a sync can briefly break those being typed."""
        commands = self.get_commands()
        definitions = orjson.dumps([command.to_dict(self) for command in commands])
        key = f"commands of {self.client.application_id}"
        digest = hashlib.sha256(definitions).hexdigest()
        database = self.client.casino.database
        if await database.read(lambda db: servers.note(db, key)) == digest:
            # The note alone could be from a restored backup.
            held = {command.name for command in await self.fetch_commands()}
            if held == {command.name for command in commands}:
                return
        await self.sync()
        await database.write(lambda db: servers.set_note(db, key, digest))
        log.info("Synced %d slash commands.", len(commands))
