"""`/practice`, in its four modes."""

from contextlib import suppress
from functools import partial
from secrets import randbelow
from typing import Literal, TypeVar, cast

from cachetools import LRUCache
from discord import app_commands

from bot.chat.call import Call
from bot.chat.parts import Message
from bot.chat.reply import Send
from bot.core.refusal import Refusal
from bot.features.coach import deviations, graded, mistakes, practice, reasons, review, runs
from bot.features.coach.messages import by_count as count_messages
from bot.features.coach.messages import deviations as deviation_messages
from bot.features.coach.messages import mistakes as mistake_messages
from bot.features.coach.messages import practice as practice_messages
from bot.features.coach.messages import runs as run_messages
from bot.features.coach.messages.deviations import Asked
from bot.features.coach.mistakes import Mistake
from bot.features.coach.odds_queue import OddsBusy
from bot.features.coach.sitting import Mode, Sitting
from bot.game.rules import Rules
from bot.game.state import Move
from bot.odds.skill import positions
from bot.odds.skill.strategy import Strategy, spot_of
from cogs.base import CasinoCog, Interaction
from cogs.bot import BlackjackBot

T = TypeVar("T")

# A double tap's presses are a moment apart, so only the latest questions need be known.
REMEMBERED = 1024


class PracticeCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        # The first answer pressed, by the message, the place in its sitting and the question.
        self.answered: LRUCache[tuple[object, ...], object] = LRUCache(REMEMBERED)

    @app_commands.command(name="practice")
    @app_commands.describe(
        mode="moves: the chart. mistakes: your own. counting: keep the count. deviations: use it",
        preset="Drill another game's rules. The rules here, if left out",
    )
    async def practice_(
        self,
        interaction: Interaction,
        mode: Literal["moves", "mistakes", "counting", "deviations"] = "moves",
        preset: Literal["classic", "arcade", "vegas"] | None = None,
    ) -> None:
        """Drills with no chips, leaning toward the hands that you get wrong"""
        await self.start(Call.of(interaction), Mode(mode), preset or "")

    @practice_messages.START_PRACTICE.handler
    async def start(self, call: Call, mode: Mode = Mode.MOVES, preset: str = "") -> None:
        # This check comes first, so that someone who is refused does not wait for grading.
        await self.rules(call)
        send = partial(call.reply.send, private=True)
        match mode:
            case Mode.MOVES:
                played = await self.learn_from_table(call)
                await self.deal_drill(call, send, Sitting(), preset)
                odds, user = self.bot.odds, call.who.user
                await reasons.tell_of_play(self.casino, odds, call.server, user, played)
            case Mode.MISTAKES if preset:
                raise Refusal("A mistake is replayed under its round's rules. Leave out `preset`.")
            case Mode.MISTAKES:
                await self.deal_mistake(call, send, Sitting(), mistakes.NEWEST)
            case Mode.DEVIATIONS:
                await self.deal_deviation(call, send, Sitting(), preset)
            case Mode.COUNTING:
                # A preset's rules never change, so neither can the hands in the middle of a run.
                preset = preset or (await self.settings_of(call)).preset
                await self.deal_run(call, send, Sitting(), preset)

    async def rules(self, call: Call, preset: str = "") -> Rules:
        """Refuses someone who may not practise, so every press begins with it."""
        return await self.casino.read(call.server, practice.rules_for, call.request, preset)

    async def strategy(self, call: Call, preset: str = "") -> Strategy:
        return await self.bot.odds.strategy(await self.rules(call, preset), call.server)

    def first_answer(self, call: Call, sitting: Sitting, question: object, given: T) -> T:
        return cast(T, self.answered.setdefault((call.pressed, sitting.asked, question), given))

    async def show_answer(self, call: Call, message: Message) -> None:
        """Shows a drill's answer, headed by any badge that the player has just earned."""
        await self.bot.notices.carry(call.reply.update, call.server, call.who.user, message)

    async def recent(self, call: Call, most: int) -> review.Review:
        return await review.recent(self.casino, self.bot.odds, call.server, call.who.user, most)

    async def learn_from_table(self, call: Call) -> review.Review:
        played = review.Review([])
        with suppress(OddsBusy):
            played = await self.recent(call, review.REVIEWED)
            if played.costliest:
                lessons = call.who.user, played, await self.strategy(call)
                await self.casino.write(call.server, practice.learn_from_table, *lessons)
        return played

    async def deal_drill(self, call: Call, send: Send, sitting: Sitting, preset: str) -> None:
        dealing = call.who.user, await self.strategy(call, preset), randbelow
        position = await self.casino.write(call.server, practice.deal, *dealing)
        await send(practice_messages.drill(position, sitting, preset, self.bot.pictures.faces))

    @practice_messages.NEXT_DRILL.handler
    async def next_drill(self, call: Call, right: int, asked: int, preset: str = "") -> None:
        await self.deal_drill(call, call.reply.update, Sitting(right, asked), preset)

    @practice_messages.DRILL_MOVE.handler
    async def answer_drill(
        self,
        call: Call,
        first: str,
        second: str,
        up: str,
        move: Move,
        right: int,
        asked: int,
        preset: str = "",
    ) -> None:
        strategy = await self.strategy(call, preset)
        position = positions.position(strategy, (first, second), up)
        drill = call.pressed, asked, (first, second, up)
        made = cast(Move, self.answered.get(drill, move))
        if made not in position.costs:
            # The rules have changed since it was asked.
            await self.next_drill(call, right, asked, preset)
            return
        best = not position.costs[made]
        if drill not in self.answered:
            self.answered[drill] = made
            try:
                noted = call.who.user, position, best, randbelow, preset
                await self.casino.write(call.server, practice.note, *noted)
            except Exception:
                self.answered.pop(drill, None)
                raise
        charted = strategy.chart.cell(spot_of(strategy.rules, position.hand, up)).move
        shown = Sitting(right + best, asked + 1), preset, self.bot.pictures.faces
        await self.show_answer(call, practice_messages.answer(position, made, charted, *shown))

    async def deal_run(self, call: Call, send: Send, sitting: Sitting, preset: str) -> None:
        question = runs.next_question(sitting, randbelow)
        await self.show_hand(call, send, sitting, preset, question, 0)

    async def show_hand(
        self, call: Call, send: Send, sitting: Sitting, preset: str, question: int, step: int
    ) -> None:
        run = runs.deal(await self.strategy(call, preset), question, sitting.asked)
        await send(run_messages.hand(run, question, step, sitting, preset, self.bot.pictures.faces))

    @run_messages.NEXT_RUN.handler
    async def next_run(self, call: Call, sitting: Sitting, preset: str) -> None:
        await self.deal_run(call, call.reply.update, sitting, preset)

    @run_messages.NEXT_HAND.handler
    async def next_hand(
        self, call: Call, sitting: Sitting, preset: str, question: int, step: int
    ) -> None:
        await self.show_hand(call, call.reply.update, sitting, preset, question, step)

    @run_messages.RUN_COUNT.handler
    async def answer_run(
        self, call: Call, sitting: Sitting, preset: str, question: int, choice: int
    ) -> None:
        run = runs.deal(await self.strategy(call, preset), question, sitting.asked)
        said = run.choices[self.first_answer(call, sitting, question, choice)]
        sitting = sitting.after(question, said == run.final_count)
        faces = self.bot.pictures.faces
        await call.reply.update(run_messages.answer(run, said, sitting, preset, faces))

    async def own_mistakes(self, call: Call) -> dict[int, Mistake]:
        await self.rules(call)
        played = await self.recent(call, review.IN_STATS)
        return await mistakes.replayable(self.bot.odds, call.server, played)

    async def deal_mistake(self, call: Call, send: Send, sitting: Sitting, reached: int) -> None:
        own = await self.own_mistakes(call)
        turn = mistakes.next_turn(own, sitting, reached)
        if turn is None:
            await send(mistake_messages.none_left(sitting))
            return
        in_all = mistakes.in_all(own, turn.sitting, turn.reached, turn.question)
        faces = self.bot.pictures.faces
        await send(mistake_messages.replay(own[turn.question], turn, in_all, faces))

    @mistake_messages.NEXT_MISTAKE.handler
    async def next_mistake(self, call: Call, sitting: Sitting, reached: int) -> None:
        await self.deal_mistake(call, call.reply.update, sitting, reached)

    @mistake_messages.REPLAY_MOVE.handler
    async def answer_mistake(
        self, call: Call, sitting: Sitting, reached: int, question: int, move: Move
    ) -> None:
        own = await self.own_mistakes(call)
        mistake = own.get(question)
        if mistake is None or move not in mistake.position.costs:
            # Its round has been deleted, or is no longer among the latest.
            await self.next_mistake(call, sitting, reached)
            return
        made = self.first_answer(call, sitting, question, move)
        sitting = sitting.after(question, not mistake.position.costs[made])
        shown = sitting, reached, mistakes.in_all(own, sitting, reached), self.bot.pictures.faces
        await call.reply.update(mistake_messages.answer(mistake, made, *shown))

    async def deal_deviation(self, call: Call, send: Send, sitting: Sitting, preset: str) -> None:
        rules, odds = await self.rules(call, preset), self.bot.odds
        if not odds.has_indices(rules):
            await send(count_messages.working())
            send = call.reply.update
        try:
            indices = await odds.indices(rules, call.server)
            drill = await deviations.deal(odds, call.server, rules, indices, sitting, randbelow)
        except OddsBusy:
            await send(deviation_messages.busy(sitting, preset))
        except positions.TooFewCloseCalls:
            await send(deviation_messages.none_to_drill())
        else:
            await send(deviation_messages.drill(drill, sitting, preset, self.bot.pictures.faces))

    @deviation_messages.NEXT_DEVIATION.handler
    async def next_deviation(self, call: Call, sitting: Sitting, preset: str = "") -> None:
        await self.deal_deviation(call, call.reply.update, sitting, preset)

    @deviation_messages.DEVIATION_MOVE.handler
    async def answer_deviation(
        self, call: Call, sitting: Sitting, asked: Asked, move: Move, preset: str = ""
    ) -> None:
        indices = await self.bot.odds.indices(await self.rules(call, preset), call.server)
        made = self.first_answer(call, sitting, asked, move)
        judged = deviations.judge(indices, asked.hand, asked.up, made, asked.running, asked.decks)
        if judged is None:
            await self.next_deviation(call, sitting, preset)
            return
        if made is judged.best is judged.rule.departure:
            await self.casino.write(call.server, graded.DEVIATED.tell, call.who.user)
        shown = sitting.after(judged.question, made is judged.best), preset, self.bot.pictures.faces
        await self.show_answer(call, deviation_messages.answer(asked, judged, made, *shown))
