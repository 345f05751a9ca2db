"""Tournaments, by command and by button."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any, cast

from discord import app_commands

from bot.chat import suggestions
from bot.chat.call import Call, conclude
from bot.chat.reply import Pressed, Reply
from bot.chat.tree import PUBLIC
from bot.core.transaction import Transaction
from bot.db.errors import StoreUnavailable
from bot.features.moderation.ban_check import is_admin
from bot.features.table.messages.controls import TYPE_THE_BET
from bot.features.tournament import hands, lobby, prize_right, proof, views
from bot.features.tournament.director import Director
from bot.features.tournament.hands import Step
from bot.features.tournament.live_board import Means
from bot.features.tournament.messages import board, buttons, common, panel, record
from bot.features.tournament.proof import Checker
from bot.features.tournament.shows import Shows
from bot.features.tournament.typed import Typed
from bot.features.tournament.views import PanelView
from bot.game.state import Move
from bot.game.tournament import FEWEST_HANDS, MOST_HANDS
from bot.words import _
from cogs.base import CasinoCog, Interaction, already_begun
from cogs.bot import BlackjackBot


class TournamentCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        may_grant = partial(prize_right.may_grant, bot, bot.api)
        self.director = Director(self.casino, bot.members.who_left, may_grant)
        self.checker = Checker(self.casino.database)
        means = Means(
            self.casino, bot.api, bot.languages, lambda: bot.pictures.faces, bot.background
        )
        self.shows = Shows(means, self.director, bot.outbox)

    async def cog_load(self) -> None:
        # If this fails, the director learns of each tournament when its shard connects.
        with suppress(StoreUnavailable):
            await self.director.load()

    async def cog_unload(self) -> None:
        self.shows.stop()

    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(
        hands="How many hands, from 5 to 30. 10 if left out",
        starts_in="For example 5 minutes, 1h 30m or 2 days. 2 minutes if left out",
        prize="Chips for the winner's bankroll. Needs Manage Server",
    )
    async def tournament(
        self,
        interaction: Interaction,
        hands: app_commands.Range[int, FEWEST_HANDS, MOST_HANDS] | None = None,
        starts_in: str | None = None,
        prize: str | None = None,
    ) -> None:
        """Open a tournament for the whole server, or bring this channel's to the bottom"""
        call, terms = Call.of(interaction), lobby.Terms(hands, starts_in, prize)
        call.check_bot_user()
        call.check_permissions()
        asked = call.request, terms, interaction.permissions.manage_guild, _is_moderator(call)
        opened = await self.casino.write(call.server, lobby.open_one, *asked)
        with already_begun(opened.new):
            await self.shows.of((call.server, opened.id)).board.answer(call.reply)
        if not opened.new and terms != lobby.Terms():
            with call.speaking(public=False):
                await call.whisper(board.already_open())

    @tournament.autocomplete("starts_in")
    async def suggest_start(self, _interaction: Interaction, typed: str) -> suggestions.Choices:
        return suggestions.matching(typed, board.WAITS)

    def note_press(self, call: Call, number: int) -> None:
        """Tells the tournament's board which public message was pressed, in case it is a copy."""
        if call.pressed and not call.pressed.private:
            self.shows.pressed((call.server, number), call.pressed.message)

    @buttons.ENTER.handler
    async def press_enter(self, call: Call, number: int) -> None:
        self.note_press(call, number)
        await self.act(call, number, lobby.enter)

    @buttons.LEAVE.handler
    async def press_leave(self, call: Call, number: int) -> None:
        await self.act(call, number, lobby.leave)

    @buttons.MY_HAND.handler
    async def press_my_hand(self, call: Call, number: int) -> None:
        self.note_press(call, number)
        await self.bring_back_panel(call, number)

    @buttons.TAKE_SEAT.handler
    async def bring_back_panel(self, call: Call, number: int) -> None:
        key, user = (call.server, number), call.who.user
        await self.show(call, await self.director.look(key, user))
        self.shows.check_panel(key, user)

    @buttons.ALL_ENTRANTS.handler
    async def press_names(self, call: Call, number: int, page: int) -> None:
        self.note_press(call, number)

        def read(tx: Transaction) -> views.Names:
            return views.names(tx, lobby.find(tx, number), page)

        message = board.names(await self.casino.read(call.server, read))
        if call.pressed and call.pressed.private:
            await call.reply.update(message)
        else:
            await call.whisper(message)

    @buttons.START.handler
    async def press_start(self, call: Call, number: int) -> None:
        self.note_press(call, number)

        def due_if_early(tx: Transaction) -> float | None:
            tournament = lobby.find(tx, number)
            early = lobby.check_start(tx, tournament, call.who, _is_moderator(call))
            return tournament.deadline if early else None

        async def start_early(reply: Reply) -> None:
            key = call.server, number
            view, _counted = await self.director.act(
                key, lobby.start_now, call.request, _is_moderator(call)
            )
            if view.own:
                await self.show(carried_on(call, reply), view)
            else:
                await conclude(reply, _("The tournament has started."))

        if due := await self.casino.read(call.server, due_if_early):
            await self.confirm(call, board.early_start_question(due), _("Start now"), start_early)
        else:
            await self.start(call, number)

    async def start(self, call: Call, number: int) -> None:
        key, user = (call.server, number), call.who.user
        view, _counted = await self.director.act(
            key, lobby.start_now, call.request, _is_moderator(call)
        )
        if view.own and user not in self.shows.of(key).panels:
            await self.show(call, view)
        else:
            await call.reply.acknowledge()

    @buttons.CALL_OFF.handler
    async def press_call_off(self, call: Call, number: int) -> None:
        self.note_press(call, number)
        is_moderator = _is_moderator(call)

        def check(tx: Transaction) -> None:
            lobby.check_call_off(tx, lobby.find(tx, number), call.who, is_moderator)

        async def call_off(reply: Reply) -> None:
            key = call.server, number
            await self.director.act(key, lobby.call_off, call.request, is_moderator)
            await conclude(reply, _(common.CALLED_OFF))

        await self.casino.read(call.server, check)
        await self.confirm(call, board.call_off_question(), _("Call it off"), call_off)

    @buttons.BET.handler
    @buttons.BET_POP_UP.handler
    async def place_bet(self, call: Call, number: int, hand: int, amount: int | str) -> None:
        await self.act(call, number, hands.bet, str(amount), hand)

    @buttons.OTHER_BET.handler
    async def press_other_bet(self, call: Call, number: int, hand: int, most: int) -> None:
        if not await call.reply.ask(panel.bet_question(number, hand, most)):
            await call.whisper(_(TYPE_THE_BET))

    @buttons.MOVE.handler
    async def press_move(self, call: Call, number: int, move: Move, hand: int, step: int) -> None:
        await self.act(call, number, hands.move, move, Step(hand, step))

    async def check_hint(self, call: Call) -> None:
        """Refuses a `/hint` that could only be for a tournament's hand."""
        await self.director.meaning(call.server, call.request, Typed.HINT)

    async def verdict(self, call: Call, number: int | None = None) -> str:
        """`/verify`'s verdict on that tournament, or else on this channel's latest, if any."""
        sealed = await self.casino.read(call.server, proof.find, call.channel, number)
        if sealed is None:
            return ""
        return record.verdict(sealed, await self.checker.is_sound(call.server, sealed))

    async def recipe(self, call: Call, number: int | None = None) -> str:
        sealed = await self.casino.read(call.server, proof.find, call.channel, number)
        return record.recipe(sealed) if sealed else ""

    async def act(self, call: Call, number: int, job: Callable[..., None], *args: Any) -> None:
        """Does an entrant's job, and answers with their panel."""
        view, counted = await self.director.act((call.server, number), job, call.request, *args)
        await self.show(call, view, counted or job is lobby.enter)

    async def show(self, call: Call, view: PanelView, counted: bool = True) -> None:
        asker = call.reply, call.server, call.who.user
        with call.speaking(public=False):
            await self.shows.answer(*asker, view, call.pressed, counted)


def tournaments(bot: BlackjackBot) -> TournamentCog:
    return cast(TournamentCog, bot.get_cog(TournamentCog.__name__))


def carried_on(call: Call, reply: Reply) -> Call:
    """The call that asked a question, as continued by the press that answers it."""
    again = copy(call)
    again.reply, again.pressed = reply, Pressed(reply.pressed or 0, private=True)
    again.request = call.request._replace(interaction=reply.token.interaction)
    return again


def _is_moderator(call: Call) -> bool:
    granted = call.interaction.permissions
    return granted.moderate_members or is_admin(granted)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(TournamentCog(bot))
