"""Hints, the review, the chart and the daily challenge."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from discord import app_commands

from bot.chat.api import Undelivered
from bot.chat.call import Call
from bot.chat.parts import Message
from bot.chat.reply import Send, Sent
from bot.core.clock import ANSWER_SECONDS, time_of
from bot.core.jobs import ScheduledJob
from bot.core.refusal import Paused, Refusal
from bot.core.tasks import Cancellable
from bot.core.transaction import Transaction
from bot.db.errors import StoreUnavailable
from bot.features.coach import challenge, odds, reasons, review
from bot.features.coach.challenge import Asking, Owed, Progress
from bot.features.coach.messages import by_count as count_messages
from bot.features.coach.messages import challenge as challenge_messages
from bot.features.coach.messages import chart as chart_messages
from bot.features.coach.messages import hint as hint_messages
from bot.features.coach.messages import review as review_messages
from bot.features.coach.odds_queue import OddsBusy
from bot.features.table import play
from bot.features.table.buttons import HINT, REVIEW
from bot.features.table.views import Decision
from bot.game.state import Move
from bot.odds.skill import positions
from bot.odds.skill.strategy import Strategy
from bot.sentence import Wording
from cogs.base import CasinoCog, Interaction
from cogs.bot import BlackjackBot
from cogs.practice import PracticeCog
from cogs.tournament import tournaments


class HintCog(CasinoCog):
    @app_commands.command()
    async def hint(self, interaction: Interaction) -> None:
        """The best move for your hand, and what each move is worth"""
        call = Call.of(interaction)
        await tournaments(self.bot).check_hint(call)
        await self.give_hint(call, None)

    @HINT.handler
    async def press_hint(self, call: Call, round_id: int, step: int) -> None:
        await self.give_hint(call, Decision(round_id, step))

    async def give_hint(self, call: Call, seen: Decision | None) -> None:
        def look(tx: Transaction) -> odds.Situation:
            with play.advising(tx, call.request):
                return odds.situation(tx, call.request, seen)

        situation = await self.casino.read(call.server, look)
        answer = await self.bot.odds.hint(situation.question, call.server)
        await self.casino.write(call.server, play.note_hint, call.request, seen)
        await call.whisper(hint_messages.hint(situation, answer, self.bot.pictures.faces))


class CoachCog(CasinoCog):
    @app_commands.command(name="review")
    async def review_(self, interaction: Interaction) -> None:
        """Your recent decisions, and what each mistake cost"""
        await self.press_review(Call.of(interaction))

    @app_commands.command()
    async def chart(self, interaction: Interaction) -> None:
        """The best move for every hand, under the rules here"""
        call = Call.of(interaction)
        await call.say(await self.chart_as(call, chart_messages.PICTURE))

    @REVIEW.handler
    @review_messages.REVIEW_PAGE.handler
    async def press_review(self, call: Call, page: int | None = None) -> None:
        """With no page, this is the button under a table, which must stay as it is."""
        user = call.who.user
        played = await review.recent(self.casino, self.bot.odds, call.server, user, review.REVIEWED)
        strategy = await self.strategy(call) if played.costliest else None
        counts = await reasons.among(self.bot.odds, call.server, played.costliest)
        message = review_messages.draw(played, page or 1, self.bot.pictures.faces, strategy, counts)
        if page:
            await call.reply.update(message)
        else:
            await call.whisper(message)
            await reasons.tell_of_play(self.casino, self.bot.odds, call.server, user, played)

    @chart_messages.CHART_FORM.handler
    async def press_chart(self, call: Call, form: str) -> None:
        if form == chart_messages.BY_COUNT:
            await self.by_the_count(call, 1)
        else:
            await call.reply.update(await self.chart_as(call, form))

    @count_messages.COUNT_PAGE.handler
    async def by_the_count(self, call: Call, page: int) -> None:
        settings = await self.settings_of(call)
        if not self.bot.odds.has_indices(settings.rules):
            await call.reply.update(count_messages.working())
        try:
            indices = await self.bot.odds.indices(settings.rules, call.server)
        except OddsBusy:
            again = chart_messages.form_button(chart_messages.BY_COUNT)
            await call.reply.update(count_messages.busy(*chart_messages.main_forms(), again))
        else:
            await call.reply.update(count_messages.draw(settings, indices, page))

    async def strategy(self, call: Call) -> Strategy:
        return await self.bot.odds.strategy((await self.settings_of(call)).rules, call.server)

    async def chart_as(self, call: Call, form: str) -> Message:
        settings = await self.settings_of(call)
        chart = (await self.bot.odds.strategy(settings.rules, call.server)).chart
        if form == chart_messages.PICTURE:
            return await chart_messages.as_picture(settings, chart)
        if form == chart_messages.TEXT:
            return chart_messages.as_text(settings, chart)
        return chart_messages.as_notes(settings, chart)


T = TypeVar("T")

# A press made just in time may take this long to reach us, and still be answered.
SLACK = ANSWER_SECONDS
# While a server cannot be reached, its challenges stay open, and it is looked at this often.
UNREACHABLE_SECONDS = 60

_NO_FAIR_CHALLENGE = Wording("This server's rules leave too few close calls for a fair challenge.")


class ChallengeCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        # By server, user and day. A timer only redraws: the database decides what is late.
        self.timers: dict[tuple[int, int, int], Cancellable] = {}
        self.casino.scheduler.on(challenge.CLOSING, self.close_day)

    @app_commands.command(name="challenge")
    async def challenge_(self, interaction: Interaction) -> None:
        """Today's ten close calls, for a score out of 100 and the skill board"""
        call = Call.of(interaction)
        await self.show(call, call.reply.send, await self.resume(call) or await self.begin(call))

    def listening(self, server: int) -> bool:
        """Whether answers are getting through.

        It is asked inside the transaction, since an answer queued just ahead may have failed.
        """
        return self.casino.reachable(server) and not self.casino.database.fault

    async def resume(self, call: Call, day: int | None = None) -> Progress | Owed | None:
        return await self.casino.write(
            call.server,
            lambda tx: challenge.resume(tx, call.request, day, self.listening(call.server)),
        )

    async def begin(self, call: Call) -> Progress | Owed:
        settings = await self.settings_of(call)
        try:
            drawn = await self.bot.odds.challenge(settings.rules, call.server)
        except positions.TooFewCloseCalls as error:
            raise Refusal(_NO_FAIR_CHALLENGE()) from error
        return await self.casino.write(call.server, challenge.begin, call.request, settings, drawn)

    async def replace(self, call: Call, owed: Owed) -> Progress | Owed:
        rules = (await self.settings_of(call)).rules
        try:
            new = await self.bot.odds.another(rules, call.server, owed.positions, owed.step)
        except positions.TooFewCloseCalls as error:
            raise Refusal(_NO_FAIR_CHALLENGE()) from error
        return await self.casino.write(call.server, challenge.replace, call.request, owed, new)

    @challenge_messages.ANSWER.handler
    async def press_move(self, call: Call, day: int, step: int, move: Move, drawn: int) -> None:
        # Discord dates each press, so no queue on the way here counts against the player.
        times = drawn / 1000, time_of(call.request.interaction)
        answer = call.request, day, step, move, *times
        progress = await self.write_after_pause(
            call, lambda tx: challenge.answer(tx, *answer, self.listening(call.server))
        )
        await self.show(call, call.reply.update, progress)

    @challenge_messages.NEXT_POSITION.handler
    async def press_next(self, call: Call, day: int) -> None:
        progress = await self.resume(call, day)
        assert progress is not None
        await self.show(call, call.reply.update, progress)

    @challenge_messages.SHARE.handler
    async def share(self, call: Call, day: int) -> None:
        user, name = call.who
        call.check_thread_open()
        done = await self.casino.write(call.server, challenge.share, call.request, day)
        faces, sent = self.bot.pictures.faces, None
        # The line is what was asked for, so it goes out even if the button cannot be redrawn.
        with suppress(Undelivered):
            sent = await call.reply.update(
                challenge_messages.draw(done._replace(shared=True), faces)
            )
        if done.shared:
            raise Refusal("You have already shared this one.")
        with call.speaking(public=True):
            line = challenge_messages.shared(done, name, user)
        try:
            await call.reply.send(line, private=False)
        except Undelivered as error:
            landed = await asyncio.shield(error.pending) if error.pending else False
            if not landed:
                await self.write_after_pause(call, lambda tx: challenge.unshare(tx, user, done.day))
                if sent:
                    await call.reply.revise(sent, challenge_messages.draw(done, faces))
            raise

    async def write_after_pause(self, call: Call, job: Callable[[Transaction], T]) -> T:
        """Waits out the server's big job, for a write whose refusal would cost the player."""
        try:
            return await self.casino.write(call.server, job)
        except Paused:
            await self.casino.finish_job(call.server)
            return await self.casino.write(call.server, job)

    async def show(self, call: Call, send: Send, progress: Progress | Owed) -> None:
        while isinstance(progress, Owed):
            progress = await self.replace(call, progress)
        if isinstance(progress, challenge.Finished):
            send = partial(self.bot.notices.carry, send, call.server, call.who.user)
        sent = await send(challenge_messages.draw(progress, self.bot.pictures.faces))
        if isinstance(progress, Asking):
            asking, user, at = progress, call.who.user, self.casino.clock()
            with suppress(StoreUnavailable, Paused):
                if due := await self.write_after_pause(
                    call, lambda tx: challenge.shown(tx, user, asking, at)
                ):
                    self.watch(call, sent, due)
        else:
            self.watch(call, sent, progress)

    def watch(self, call: Call, sent: Sent, progress: Progress) -> None:
        key = call.server, call.who.user, progress.day
        if earlier := self.timers.pop(key, None):
            earlier.cancel()
        if isinstance(progress, Asking):

            def ring() -> None:
                del self.timers[key]
                self.bot.background.start(self.time_up(call, sent, progress))

            delay = progress.deadline + SLACK - self.casino.clock()
            self.timers[key] = self.casino.call_later(delay, ring)

    async def time_up(self, call: Call, sent: Sent, asking: Asking) -> None:
        which = call.who.user, asking.day, asking.step
        # If the timer rings late then this process stalled, and the player's press may have too.
        awake = self.casino.clock() <= asking.deadline + 2 * SLACK
        with suppress(StoreUnavailable, Refusal):
            progress = await self.write_after_pause(
                call, lambda tx: challenge.expire(tx, *which, awake and self.listening(call.server))
            )
            if isinstance(progress, Asking):
                # The clock has been corrected.
                self.watch(call, sent, progress)
            elif progress:
                await call.reply.revise(
                    sent, challenge_messages.draw(progress, self.bot.pictures.faces)
                )

    async def close_day(self, job: ScheduledJob) -> float | None:
        if not self.casino.reachable(job.server):
            return self.casino.clock() + UNREACHABLE_SECONDS
        await self.casino.write_slices(job.server, challenge.close_overdue)
        return await self.casino.read(job.server, challenge.last_closing, int(job.key))

    async def cog_unload(self) -> None:
        for timer in self.timers.values():
            timer.cancel()


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(HintCog(bot))
    await bot.add_cog(CoachCog(bot))
    await bot.add_cog(PracticeCog(bot))
    await bot.add_cog(ChallengeCog(bot))
