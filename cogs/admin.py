"""The `/casino` commands that act on chips, tables and data."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.call import Call, conclude, person
from bot.chat.parts import Message
from bot.chat.reply import Reply
from bot.core.players import NOBODY
from bot.features.admin import chips as admin_chips
from bot.features.admin import service as admin
from bot.features.admin.messages import actions
from bot.features.admin.messages import log as log_messages
from bot.features.backup.writer import of_server
from bot.features.bank import grants
from bot.features.bank import service as bank
from bot.features.bank.service import Grant
from bot.features.tournament import ending
from bot.game.chips import exact
from bot.words import _
from cogs.base import CasinoCog, Interaction
from cogs.bot import BlackjackBot
from cogs.panels import PanelCommands
from cogs.settings import SettingsCommands


class AdminCommands(CasinoCog):
    @app_commands.command()
    @app_commands.describe(
        action="Give, take, or set the bankroll",
        player="Whose bankroll",
        amount="How many chips",
        reason="Told to the player, and kept in the log",
    )
    async def chips(
        self,
        interaction: Interaction,
        action: Literal["give", "take", "set"],
        player: discord.User,
        amount: str,
        reason: app_commands.Range[str, 1, 100],
    ) -> None:
        """Give, take or set a player's chips. Stakes on a table are never touched"""
        call, who, how = Call.of(interaction), person(player), Grant(action)
        job = admin_chips.take_from_bot if player.bot else bank.grant

        async def grant(text: str) -> str:
            given = call.who, who, how, text, reason
            return actions.granted(await self.casino.write(call.server, job, *given))

        if player.bot or not grants.needs_asking(how, amount):
            # An admin who is shown a failure will try again, so it must then have paid nothing.
            if await call.reply.acknowledge():
                await call.say(await grant(amount))
            return
        account = await self.casino.read(call.server, bank.balance, who)
        gift = grants.gift(amount, account.player.bankroll)

        async def give(reply: Reply) -> None:
            await conclude(reply, await grant(exact(gift)))

        await self.confirm(call, actions.grant_question(account, gift), _("Give"), give)

    @chips.autocomplete("amount")
    async def suggest_amount(self, _interaction: Interaction, typed: str) -> suggestions.Choices:
        return suggestions.matching(typed, suggestions.ROUND_NUMBERS)

    @app_commands.command()
    @app_commands.describe(everywhere="Close every table in the server, not just this channel's")
    async def close(self, interaction: Interaction, everywhere: bool = False) -> None:
        """Close this table: open hands stand and settle, and undealt bets go back"""
        call = Call.of(interaction)
        await close_games(self, call, None if everywhere else call.channel)

    @app_commands.command()
    @app_commands.describe(player="Whose ledger. What admins did, if left out")
    async def log(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """A player's ledger, or who changed which setting and gave which chips"""
        call = Call.of(interaction)
        await call.say(await self.log_page(call, player.id if player else NOBODY, 1))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a file of this server's bankrolls, league and rounds"""
        call = Call.of(interaction)
        export = partial(of_server, server=call.server)
        await self.send_export(call, _(actions.EXPORTED), f"blackjack-{call.server}.json", export)

    @app_commands.command()
    async def reset(self, interaction: Interaction) -> None:
        """Wipe every bankroll, the league and the history. You are asked to confirm"""
        call = Call.of(interaction)

        async def wipe(reply: Reply) -> None:
            await self.casino.write(call.server, admin.begin_reset, call.who)
            await self.finish_job(call, reply)
            await conclude(reply, _(actions.RESET_DONE))

        holdings = await self.casino.read(call.server, admin.holdings)
        await self.confirm(call, actions.reset_question(holdings), _("Reset"), wipe)

    @log_messages.TURN_LOG_PAGE.handler
    async def turn_page(self, call: Call, user: int, page: int) -> None:
        await call.reply.update(await self.log_page(call, user, page))

    async def log_page(self, call: Call, user: int, page: int) -> Message:
        if user == NOBODY:
            return log_messages.changes(
                self.casino.features,
                await self.casino.read(call.server, admin.changes_page, page),
                page,
            )
        name, entries = await self.casino.read(call.server, admin_chips.ledger_page, user, page)
        reset_at = None if entries else await self.casino.read(call.server, admin_chips.last_reset)
        return log_messages.ledger(self.casino.features, user, name, entries, page, reset_at)


async def close_games(
    cog: CasinoCog, call: Call, channel: int | None, reason: str | None = None
) -> None:
    """For `/casino close` and `/pit close`. A `channel` of None means every channel."""
    tournaments = await cog.casino.read(call.server, ending.count_live, channel)
    closed = await cog.casino.write(call.server, admin.begin_closing, call.who, channel, reason)
    await cog.finish_job(call, call.reply)
    await call.say(actions.closed(closed, tournaments))


async def setup(bot: BlackjackBot) -> None:
    bot.add_casino_commands(PanelCommands(bot))
    bot.add_casino_commands(SettingsCommands(bot))
    bot.add_casino_commands(AdminCommands(bot))
