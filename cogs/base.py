"""What the cogs share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.api import Undelivered
from bot.chat.call import Call
from bot.chat.confirm import Action, Answer
from bot.chat.parts import Message, Upload, plain
from bot.chat.progress import JobDelayed, working
from bot.chat.reply import Reply
from bot.core import configuring
from bot.core.refusal import Paused, Refusal
from bot.core.settings import Settings
from bot.db.errors import StoreUnavailable
from bot.features.backup.downloads import Export
from bot.words import _
from cogs.bot import BlackjackBot

Interaction: TypeAlias = discord.Interaction[BlackjackBot]
# The type of an option that takes any channel or thread.
Channel: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread

LONGEST_EXPORT_QUEUE = 8


@contextmanager
def already_begun(changed: bool = True) -> Iterator[None]:
    """Wraps the work after a saved change, so that a failure there never says to try again."""
    try:
        yield
    except (StoreUnavailable, Paused):
        if changed:
            raise JobDelayed from None
        raise


class CasinoCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.casino = bot.casino
        bot.router.add_handlers(self)

    async def settings_of(self, call: Call) -> Settings:
        return await self.casino.read(call.server, configuring.current)

    async def confirm(
        self, call: Call, question: str, yes: str, action: Action, other: Answer | None = None
    ) -> None:
        asked = self.bot.confirmations.ask(call.server, call.who.user, question, yes, action, other)
        await call.whisper(asked)

    async def finish_job(self, call: Call, reply: Reply) -> None:
        """Sees the server's big job to its end, showing progress in place of the message pressed.

        It has begun, so if the database fails now the scheduler ends it later.
        """

        async def show(share: float) -> None:
            with suppress(Undelivered):
                await reply.update(working(share))

        with already_begun():
            await self.casino.finish_job(call.server, show if reply.pressed else None)

    async def send_export(self, call: Call, words: str, name: str, export: Export) -> None:
        """Exports are made one at a time, so each person has one place in a short queue."""
        waiting = self.bot.exporting
        if call.who.user in waiting or len(waiting) >= LONGEST_EXPORT_QUEUE:
            raise Refusal("Another export is still being made. Ask again in a minute.")
        waiting.add(call.who.user)
        try:
            made = await self.bot.downloads.make(export, name, call.upload_limit)
            await call.say(plain(words, Upload(*made)) if made else _too_large())
        finally:
            waiting.remove(call.who.user)


def _too_large() -> Message:
    return plain(
        _(
            "That export is too large for Discord, even zipped. "
            "The bot's host can make it with `blackjack-bot export`."
        )
    )
