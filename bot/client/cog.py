"""What the cogs share."""

from typing import TypeAlias

import discord
from discord.ext import commands

from bot.client.bot import BlackjackBot, Handler
from bot.client.call import Call
from bot.ui.confirm import Action

Interaction: TypeAlias = discord.Interaction[BlackjackBot]


class CasinoCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.casino = bot.casino
        bot.routes.update(self.buttons())

    def buttons(self) -> dict[str, Handler]:
        """The handler of each action that a button's id can name."""
        return {}

    async def confirm(self, call: Call, question: str, yes: str, action: Action) -> None:
        asked = self.bot.confirmations.ask(call.server, call.who.user, question, yes, action)
        await call.whisper(asked)
