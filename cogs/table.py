"""Betting and playing, by command and by button."""

from collections.abc import Awaitable

from discord import app_commands

from bot.client.bot import BlackjackBot, Handler
from bot.client.call import Call, person
from bot.client.cog import CasinoCog, Interaction
from bot.client.tree import AT_TABLE
from bot.game.state import Move
from bot.services import bank, play
from bot.services.refusals import Stale
from bot.services.views import Decision, TableView
from bot.ui import controls, suggestions


class TableCog(CasinoCog):
    def buttons(self) -> dict[str, Handler]:
        return {
            "move": self.press_move,
            "bet": self.press_bet,
            "join": self.press_join,
            "change": self.press_change,
            "amount": self.place_bet,
        }

    @app_commands.command(extras=AT_TABLE)
    @app_commands.describe(amount="A number, or min, max, half, all or 25%. 10 if left out")
    async def bet(self, interaction: Interaction, amount: str | None = None) -> None:
        """Sit down and bet on a hand of blackjack"""
        await self.place_bet(Call.of(interaction), amount)

    @bet.autocomplete("amount")
    async def suggest_bet(self, interaction: Interaction, typed: str) -> suggestions.Choices:
        who = person(interaction.user)
        account = await self.casino.read(interaction.guild_id or 0, bank.balance, who)
        return suggestions.bets(typed, account)

    @app_commands.command(extras=AT_TABLE)
    async def hit(self, interaction: Interaction) -> None:
        """Take another card (twist)"""
        await self.type_move(interaction, Move.HIT)

    @app_commands.command(extras=AT_TABLE)
    async def stand(self, interaction: Interaction) -> None:
        """Keep your hand as it is (stick)"""
        await self.type_move(interaction, Move.STAND)

    @app_commands.command(extras=AT_TABLE)
    async def double(self, interaction: Interaction) -> None:
        """Double your stake and take exactly one more card"""
        await self.type_move(interaction, Move.DOUBLE)

    @app_commands.command(extras=AT_TABLE)
    async def split(self, interaction: Interaction) -> None:
        """Split a pair into two hands, with an equal stake on each"""
        await self.type_move(interaction, Move.SPLIT)

    @app_commands.command(extras=AT_TABLE)
    async def surrender(self, interaction: Interaction) -> None:
        """Give up your hand and keep half the bet"""
        await self.type_move(interaction, Move.SURRENDER)

    @app_commands.command(extras=AT_TABLE)
    @app_commands.describe(amount="Half your bet if left out. Or less, or even (money), or no")
    async def insure(self, interaction: Interaction, amount: str | None = None) -> None:
        """Insure against a dealer's blackjack, take even money, or decline"""
        await self.type_move(interaction, Move.INSURE, amount)

    @insure.autocomplete("amount")
    async def suggest_insurance(self, _: Interaction, typed: str) -> suggestions.Choices:
        return suggestions.matching(typed, suggestions.INSURANCE)

    @app_commands.command(extras=AT_TABLE)
    async def table(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel, or open one for friends to join"""
        call = Call.of(interaction)
        await self.show(call, self.casino.at_table(call.server, play.show_table, call.request))

    async def place_bet(self, call: Call, amount: str | None) -> None:
        call.check_permissions()
        await self.show(call, self.casino.at_table(call.server, play.bet, call.request, amount))

    async def type_move(
        self, interaction: Interaction, move: Move, text: str | None = None
    ) -> None:
        call = Call.of(interaction)
        seen = await self.casino.decision_due(call.server, call.channel)
        await self.make_move(call, move, seen, text)

    async def press_move(self, call: Call, move: str, round_id: str, step: str) -> None:
        await self.make_move(call, Move(move), Decision(int(round_id), int(step)))

    async def make_move(
        self, call: Call, move: Move, seen: Decision | None, text: str | None = None
    ) -> None:
        change = self.casino.at_table(call.server, play.move, call.request, move, seen, text)
        await self.show(call, change)

    async def press_bet(self, call: Call, round_id: str, amount: str = "0") -> None:
        call.check_permissions()
        bet = int(round_id), int(amount)
        await self.show(call, self.casino.at_table(call.server, play.bet_again, call.request, *bet))

    async def press_join(self, call: Call, _round_id: str) -> None:
        call.check_permissions()
        await self.show(call, self.casino.at_table(call.server, play.join, call.request))

    async def press_change(self, call: Call, _round_id: str) -> None:
        call.check_permissions()
        settings = await self.settings_of(call)
        if not await call.reply.ask(controls.bet_question(settings)):
            await call.whisper(controls.TYPE_THE_BET)

    async def show(self, call: Call, change: Awaitable[TableView]) -> None:
        try:
            view = await change
        except Stale:
            self.bot.screens.doubt(call.server, call.channel, call.reply.pressed)
            raise
        await self.bot.screens.answer(call.reply, view)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(TableCog(bot))
