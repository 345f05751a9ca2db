"""Betting and playing, by command and by button, and the pages about the table."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

from cachetools import TTLCache
from discord import app_commands

from bot.chat import suggestions
from bot.chat.api import Undelivered
from bot.chat.buttons import Button, Traits
from bot.chat.call import Call, casino_in, person
from bot.chat.confirm import Action
from bot.chat.parts import Message, Part
from bot.chat.reply import Pressed, Reply
from bot.chat.tree import AT_TABLE
from bot.core.help import where_to_report
from bot.core.refusal import Paused, Refusal, Stale
from bot.core.request import Request
from bot.core.settings import Solo
from bot.core.transaction import Transaction
from bot.db.errors import StoreUnavailable
from bot.features.table import buttons, play, presets, proof, seating
from bot.features.table.audience import AT_ANY_TABLE
from bot.features.table.history import history
from bot.features.table.messages import controls, verify
from bot.features.table.messages.history import history_page
from bot.features.table.messages.how_to_play import how_to_play, my_hand
from bot.features.table.messages.rules import rules
from bot.features.table.state import SHARED
from bot.features.table.suggestions import INSURANCE, bets
from bot.features.table.views import Decision
from bot.features.tournament import hands
from bot.features.tournament.hands import NoHelp
from bot.features.tournament.messages import which_game
from bot.features.tournament.messages.panel import TYPED_BETS
from bot.features.tournament.typed import (
    Ambiguous,
    ForTable,
    ForTournament,
    Meaning,
    Typed,
    check_real_bet,
)
from bot.game.state import Move, Pace
from bot.words import _
from cogs.base import CasinoCog, Interaction
from cogs.bot import BlackjackBot
from cogs.tournament import carried_on, tournaments

P = ParamSpec("P")

# A typed move is remembered for longer than one typed with it could be held up.
TYPED_MOVE_SECONDS = 60


def _private_for_entrants(extras: dict[Any, Any]) -> dict[Any, Any]:
    """Anyone can read the options of a command whose "thinking…" is public, and so a secret bet."""
    otherwise = extras.get("is_private")

    async def is_private(call: Call) -> bool:
        entered = tournaments(call.interaction.client).director.may_mean_tournament(call.request)
        return bool(entered or (otherwise and await otherwise(call)))

    return extras | {"is_private": is_private}


_STARTS_HAND: dict[Any, Any] = {"traits": Traits(starts_hand=True)}
_BET = _private_for_entrants(AT_TABLE) | _STARTS_HAND
_MOVE = _private_for_entrants(AT_ANY_TABLE) | {"traits": Traits(is_move=True)}


class TableCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        # The reply to each player's latest typed move, by channel and user.
        self._typed_moves: TTLCache[tuple[int, int], Reply] = TTLCache(
            math.inf, TYPED_MOVE_SECONDS, self.casino.clock
        )

    @app_commands.command(extras=_BET)
    @app_commands.describe(amount="A number, or min, max, half, all or 25%. 10 if left out")
    async def bet(self, interaction: Interaction, amount: str | None = None) -> None:
        """Sit down and bet on a hand of blackjack"""
        call = Call.of(interaction)
        match await self.meaning(call, _at_shared_table(call), Typed.BET):
            case ForTable() if call.reply.forced_private:
                call.check_permissions()
                if (await self.settings_of(call)).solo is Solo.OFF:
                    raise Refusal(
                        "Only you can see the bot's answers here, and an admin has turned solo "
                        "tables off. Try another channel."
                    )
                await self.act(call, _at_own_table(call), None, play.bet_solo, amount)
            case ForTable():
                await self.place_bet(call, _at_shared_table(call), amount)
            case ForTournament(number):
                await tournaments(self.bot).act(call, number, hands.bet, amount, None)
            case Ambiguous() as doubt:
                await self.ask_before_betting(call, doubt, amount)

    @app_commands.command(extras=AT_ANY_TABLE | _STARTS_HAND)
    @app_commands.describe(
        amount="A number, or min, max, half, all or 25%. 10 if left out",
        private="Only you see the table. As it last was, if left out",
    )
    async def blackjack(
        self, interaction: Interaction, amount: str | None = None, private: bool | None = None
    ) -> None:
        """Play a hand at once, at a table of your own"""
        call = Call.of(interaction)
        call.check_permissions()
        await self.act(call, _at_own_table(call), None, play.bet_solo, amount, private)

    @bet.autocomplete("amount")
    @blackjack.autocomplete("amount")
    async def suggest_bet(self, interaction: Interaction, typed: str) -> suggestions.Choices:
        solo = interaction.command is not None and interaction.command.name == "blackjack"
        request = Request(person(interaction.user), interaction.channel_id or 0, (), 0, solo)
        if not solo and await self.is_for_tournament(interaction, Typed.BET):
            return suggestions.matching(typed, TYPED_BETS)
        try:
            account = await self.casino.read(casino_in(interaction), play.to_bet_with, request)
        except (Paused, StoreUnavailable):
            return []
        return bets(typed, account)

    @app_commands.command(extras=_MOVE)
    async def hit(self, interaction: Interaction) -> None:
        """Take another card (twist)"""
        await self.type_move(interaction, Move.HIT)

    @app_commands.command(extras=_MOVE)
    async def stand(self, interaction: Interaction) -> None:
        """Keep your hand as it is (stick)"""
        await self.type_move(interaction, Move.STAND)

    @app_commands.command(extras=_MOVE)
    async def double(self, interaction: Interaction) -> None:
        """Double your bet and take one last card"""
        await self.type_move(interaction, Move.DOUBLE)

    @app_commands.command(extras=_MOVE)
    async def split(self, interaction: Interaction) -> None:
        """Split a pair into two hands, with an equal bet on each"""
        await self.type_move(interaction, Move.SPLIT)

    @app_commands.command(extras=_MOVE)
    async def surrender(self, interaction: Interaction) -> None:
        """Give up your hand and keep half the bet"""
        await self.type_move(interaction, Move.SURRENDER)

    @app_commands.command(extras=_MOVE)
    @app_commands.describe(amount="Half your bet if left out. Or less, or even (money), or no")
    async def insure(self, interaction: Interaction, amount: str | None = None) -> None:
        """Insure against a dealer's blackjack, take even money, or decline"""
        await self.type_move(interaction, Move.INSURE, amount)

    @insure.autocomplete("amount")
    async def suggest_insurance(self, interaction: Interaction, typed: str) -> suggestions.Choices:
        if await self.is_for_tournament(interaction, Typed.INSURANCE):
            return []
        return suggestions.matching(typed, INSURANCE)

    @app_commands.command(extras=AT_TABLE)
    async def table(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel, or open one for friends to join"""
        call = Call.of(interaction)
        call.check_thread_open()
        await self.act(call, _at_shared_table(call), None, play.show_table)

    @app_commands.command()
    async def history(self, interaction: Interaction) -> None:
        """Your recent rounds, card by card"""
        call = Call.of(interaction)
        await call.say(await self.read_history(call, 1))

    @app_commands.command()
    async def rules(self, interaction: Interaction) -> None:
        """The rules, limits and house edge here"""
        await self.show_rules(Call.of(interaction))

    @app_commands.command()
    @app_commands.describe(
        shoe="A retired shoe's number. This table's latest, if left out",
        tournament="A tournament's number. This channel's latest, if left out",
    )
    async def verify(
        self,
        interaction: Interaction,
        shoe: app_commands.Range[int, 1] | None = None,
        tournament: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Check that the shuffle was locked in before anyone bet"""
        call, of_tournament = Call.of(interaction), ""
        report = where_to_report(self.bot.config.contact, call.place)
        if tournament or not shoe:
            of_tournament = await tournaments(self.bot).verdict(call, tournament)
        if tournament and not shoe:
            return await call.say(verify.of_tournament(of_tournament, tournament, report))
        found = await self.casino.write(call.server, seating.proof, call.request, shoe)
        checked = None
        if found.retired:
            checked = await asyncio.to_thread(proof.check, found.retired, found.rounds)
        view = await self.casino.read(call.server, play.view_of, call.request)
        left = view.cards_left if view else None
        said = verify.verdict(found, checked, shoe, of_tournament, tournament, left, report)
        return await call.say(said)

    async def place_bet(self, call: Call, request: Request, amount: str | None) -> None:
        call.check_permissions()
        await self.act(call, request, call.pressed, play.bet, amount)

    async def type_move(
        self, interaction: Interaction, move: Move, text: str | None = None
    ) -> None:
        call = Call.of(interaction)
        self.check_typed_alone(call)
        typed = Typed.INSURANCE if move is Move.INSURE else Typed.MOVE
        match await self.meaning(call, call.request, typed):
            case ForTable(seen):
                seen = seen or await self.bot.tables.decision_due(
                    call.server, call.channel, call.who.user
                )
                await self.make_move(call, move, seen, text)
            case ForTournament(number, step):
                await tournaments(self.bot).act(call, number, hands.move, move, step)
            case Ambiguous() as doubt:
                await self.ask_which_hand(call, doubt, move, text)

    def check_typed_alone(self, call: Call) -> None:
        """A move that arrived before the last one was saved was typed for that same decision."""
        last = self._typed_moves.get(key := (call.channel, call.who.user))
        if last and call.arrived < last.ready_at:
            raise Stale
        self._typed_moves[key] = call.reply

    async def meaning(self, call: Call, request: Request, typed: Typed) -> Meaning:
        """Whether a command is for a table or a tournament. Only a table answers in public."""
        meant = await tournaments(self.bot).director.meaning(call.server, request, typed)
        if not isinstance(meant, ForTable):
            call.keep_private()
        return meant

    async def is_for_tournament(self, interaction: Interaction, typed: Typed) -> bool:
        """Asked of a command that is still being typed, to choose its suggestions."""
        request = Request(person(interaction.user), interaction.channel_id or 0, (), 0)
        director = tournaments(self.bot).director
        try:
            meant = await director.meaning(casino_in(interaction), request, typed)
        except (Refusal, StoreUnavailable) as error:
            return isinstance(error, NoHelp)
        return isinstance(meant, ForTournament)

    async def ask_before_betting(self, call: Call, doubt: Ambiguous, amount: str | None) -> None:
        try:
            call.check_permissions()
            await self.casino.read(call.server, check_real_bet, _at_shared_table(call), amount)
        except Refusal as refusal:
            await call.whisper(which_game.bet_refused(doubt, refusal), refusal=True)
        else:
            place = self.at_the_table(
                call, lambda press: self.place_bet(press, _at_shared_table(press), amount)
            )
            question = which_game.bet_question(doubt, amount)
            await self.confirm(call, question, which_game.bet_at_the_table(), place)

    async def ask_which_hand(
        self, call: Call, doubt: Ambiguous, move: Move, text: str | None
    ) -> None:
        """Each answer is for the decision that was due as they typed, and for no later one."""
        seen, there = doubt.table.decision if doubt.table else None, doubt.otherwise

        async def in_tournament(reply: Reply) -> None:
            assert there
            press = carried_on(call, reply)
            await tournaments(self.bot).act(press, there.number, hands.move, move, there.step)

        await self.confirm(
            call,
            which_game.move_question(doubt, self.bot.pictures.faces),
            which_game.move_at_table(move),
            self.at_the_table(call, lambda press: self.make_move(press, move, seen, text)),
            (which_game.move_in_tournament(move), in_tournament) if there else None,
        )

    def at_the_table(self, call: Call, act: Callable[[Call], Awaitable[None]]) -> Action:
        """The action for a question's yes: the table answers it, and the question is deleted."""

        async def answer(reply: Reply) -> None:
            press = carried_on(call, reply)
            press.pressed = None
            await act(press)
            with suppress(Undelivered):
                await self.bot.api.delete_response(call.reply.token)

        return answer

    @buttons.SOLO.handler
    async def at_solo_table(self, call: Call, button: Button, owner: int) -> None:
        """Runs before the button's own handler, and points the request at the owner's table."""
        if owner != call.who.user:
            await self.casino.read(call.server, seating.refuse_stranger, call.request)
        # An offer is under a refusal, which is private whatever the table is.
        private = bool(call.pressed and call.pressed.private and button is not buttons.OFFER)
        call.request = call.request._replace(solo=True, from_private=private)

    @buttons.MOVE.handler
    async def press_move(self, call: Call, move: Move, round_id: int, step: int) -> None:
        await self.make_move(call, move, Decision(round_id, step))

    async def make_move(
        self, call: Call, move: Move, seen: Decision | None, text: str | None = None
    ) -> None:
        call.check_thread_open()
        await self.act(call, call.request, call.pressed, play.move, move, seen, text)

    @buttons.BET.handler
    async def press_bet(self, call: Call, round_id: int, amount: int = 0) -> None:
        call.check_permissions()
        await self.act(call, call.request, call.pressed, play.bet_again, round_id, amount)

    @buttons.OFFER.handler
    async def press_offer(self, call: Call, round_id: int, amount: int) -> None:
        """The button is under a refusal, so the table answers in a message of its own."""
        call.check_permissions()
        await self.act(call, call.request, None, play.bet_again, round_id, amount)

    @buttons.JOIN.handler
    async def press_join(self, call: Call, _round_id: int) -> None:
        call.check_permissions()
        await self.act(call, call.request, call.pressed, play.join)

    @buttons.CHANGE_BET.handler
    async def press_change(self, call: Call, _round_id: int) -> None:
        def ask(tx: Transaction) -> Part:
            owner = call.who.user if call.request.solo else SHARED
            at_once = play.deals_at_once(tx, call.request)
            return controls.bet_question(play.to_bet_with(tx, call.request), owner, at_once)

        call.check_permissions()
        if not await call.reply.ask(await self.casino.read(call.server, ask)):
            await call.whisper(_(controls.TYPE_THE_BET))

    @buttons.BET_POP_UP.handler
    async def send_amount(self, call: Call, amount: str) -> None:
        await self.place_bet(call, call.request, amount)

    @buttons.PACE.handler
    async def press_pace(self, call: Call, pace: Pace) -> None:
        await self.act(call, call.request, call.pressed, play.set_pace, pace)

    @buttons.PLAY_SOLO.handler
    async def press_play_solo(self, call: Call) -> None:
        call.check_permissions()
        await self.act(call, _at_own_table(call), None, play.go_solo)

    @buttons.PLAY.handler
    async def press_play(self, call: Call) -> None:
        call.check_permissions()
        solo = (await self.settings_of(call)).solo is not Solo.OFF
        await self.act(call, call.request._replace(solo=solo), None, play.first_hand)

    @buttons.HOW_TO_PLAY.handler
    async def show_how_to_play(self, call: Call) -> None:
        """It is about the presser's own hand, whoever's table the button is on."""
        view = await self.casino.read(call.server, play.view_of, call.request._replace(solo=None))
        settings = view.settings if view else await self.settings_of(call)
        await call.whisper(how_to_play(settings, view, call.who.user, self.bot.pictures.faces))

    @buttons.MY_HAND.handler
    async def show_my_hand(self, call: Call) -> None:
        view = await self.casino.read(call.server, play.round_with_hand, _at_shared_table(call))
        await call.whisper(my_hand(view, call.who.user, self.bot.pictures.faces))

    @buttons.HISTORY_PAGE.handler
    async def turn_history_page(self, call: Call, page: int) -> None:
        await call.reply.update(await self.read_history(call, page))

    async def read_history(self, call: Call, page: int) -> Message:
        found = await self.casino.read(call.server, history, call.who.user, page)
        return history_page(found, call.who.user, self.bot.pictures.faces)

    @buttons.RULES.handler
    async def show_rules(self, call: Call) -> None:
        settings = await self.settings_of(call)
        page = rules(settings, await self.bot.odds.edge(settings.rules, call.server))
        await call.whisper(page if call.place.has_admins else presets.offered_under(page, settings))

    @presets.PRESET.handler
    async def press_preset(self, call: Call, preset: str) -> None:
        await self.casino.write(call.server, presets.choose, call.request, preset)
        await call.reply.send(presets.chosen(call.who, preset), private=False)

    @buttons.RECIPE.handler
    async def show_recipe(self, call: Call, shoe: int, tournament: int = 0) -> None:
        found, of_tournament = None, ""
        if tournament or not shoe:
            of_tournament = await tournaments(self.bot).recipe(call, tournament or None)
        if shoe or not tournament:
            request = call.request._replace(solo=None)
            found = await self.casino.write(call.server, seating.proof, request, shoe or None)
        await call.whisper(verify.recipe(found, of_tournament))

    async def act(
        self,
        call: Call,
        request: Request,
        pressed: Pressed | None,
        job: Callable[Concatenate[Transaction, Request, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Runs a job at the request's table, and answers with the table as it then stands.

        `pressed` is the table's message, if the button was on it. With None, the table answers as
        it does a command.
        """
        try:
            view = await self.bot.tables.at_table(call.server, job, request, *args, **kwargs)
        except Stale:
            stale = await self.casino.read(call.server, play.view_of, request)
            if stale is None:
                raise
            if not (stale.private and pressed):
                self.bot.screens.pressed_stale(stale, pressed)
                raise
            # Only this press's own answer can bring a private table up to date.
            view = stale
        await self.bot.screens.answer(call.reply, view, pressed)


def _at_shared_table(call: Call) -> Request:
    return call.request._replace(solo=False)


def _at_own_table(call: Call) -> Request:
    return call.request._replace(solo=True)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(TableCog(bot))
