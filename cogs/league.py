"""Cashing in, and the boards."""

from discord import app_commands

from bot.client.bot import BlackjackBot, Handler
from bot.client.call import Call
from bot.client.cog import CasinoCog, Interaction
from bot.client.tree import AT_TABLE, PUBLIC
from bot.services import league
from bot.services.league import Board, Period
from bot.ui import league as ui
from bot.ui.parts import Message

# Hiding someone who has left brings another onto the page, who may have left too.
REVIEWS = 3


def _choices(kind: type[Board | Period]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=member.value, value=member.value) for member in kind]


class LeagueCog(CasinoCog):
    def buttons(self) -> dict[str, Handler]:
        return {"cash": self.cash_in, "board": self.turn_page}

    @app_commands.command(extras=AT_TABLE)
    async def cashout(self, interaction: Interaction) -> None:
        """Cash in and leave, putting this visit's winnings in the league"""
        await self.cash_in(Call.of(interaction))

    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(board="The league, if left out", period="This season, if left out")
    @app_commands.choices(board=_choices(Board), period=_choices(Period))
    async def leaderboard(
        self, interaction: Interaction, board: str = "league", period: str = "season"
    ) -> None:
        """The high-score league, or the biggest bankrolls"""
        call = Call.of(interaction)
        await call.say(await self.board(call, Board(board), Period(period), 1))

    async def cash_in(self, call: Call, round_id: str | None = None) -> None:
        seen = None if round_id is None else int(round_id)
        done = await self.casino.write(call.server, league.cash_in, call.request, seen)
        await call.say(ui.cashed_in(done))

    async def turn_page(self, call: Call, asker: str, board: str, period: str, page: str) -> None:
        """Anyone but the asker gets a copy of their own, with their own rank."""
        message = await self.board(call, Board(board), Period(period), int(page))
        if int(asker) == call.who.user:
            await call.reply.update(message)
        else:
            await call.whisper(message)

    async def board(self, call: Call, board: Board, period: Period, page: int) -> Message:
        user = call.who.user
        for reviews_left in range(REVIEWS, -1, -1):
            found = await self.casino.read(call.server, league.standings, user, board, period, page)
            named = [*found.places, *(place for _, place in found.champions)]
            others = [place for place in named if place.user != user]
            if not reviews_left or not await self.bot.members.review(call.server, others):
                break
        return ui.board(found, user)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(LeagueCog(bot))
