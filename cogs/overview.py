"""`/casino stats`: how a server's casino is doing, for its admins."""

from contextlib import suppress
from functools import partial

from discord import app_commands

from bot.chat.call import Call
from bot.db.errors import StoreUnavailable
from bot.features.overview import messages
from bot.features.overview.service import Overviews, busy_servers
from cogs.base import CasinoCog, Interaction
from cogs.bot import BlackjackBot


class OverviewCommands(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self._overviews = Overviews()
        bot.add_listener(self.on_tidied)

    async def on_tidied(self) -> None:
        """Adds up each busy server's finished days in advance, so that the command is quick."""
        database, now = self.casino.database, int(self.casino.clock())
        with suppress(StoreUnavailable):
            for server in await database.read(partial(busy_servers, now=now)):
                prepare = partial(self._overviews.prepare, server=server, now=now)
                await database.read_at_length(prepare)

    @app_commands.command()
    async def stats(self, interaction: Interaction) -> None:
        """Players, hands and chips in the last 7 days"""
        call = Call.of(interaction)
        # This is refused while a reset or an import has the server's figures half changed.
        now = await self.casino.read(call.server, lambda tx: tx.now)
        figures = await self.casino.database.read_at_length(
            lambda db: self._overviews.of(db, call.server, now)
        )
        await call.whisper(await messages.overview(figures, self.bot.config.keep_rounds_days))


async def setup(bot: BlackjackBot) -> None:
    bot.add_casino_commands(OverviewCommands(bot))
