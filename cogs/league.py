"""Cashing in, the boards, and `/casino season`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat.call import Call, conclude
from bot.chat.progress import JobDelayed
from bot.chat.repeats import PUBLIC_ONCE, Repeats
from bot.chat.reply import Reply, Send, Sent
from bot.core import admission
from bot.core.places import is_dm
from bot.core.refusal import Refusal
from bot.core.scheduler import NotYet
from bot.features.admin.declared import descriptions
from bot.features.all import FEATURES
from bot.features.league import calendar, messages, seasons
from bot.features.league import service as league
from bot.features.league.messages import season_end, season_state
from bot.features.league.seasons import Ending
from bot.features.league.service import Period, Standings
from bot.features.table.audience import CASHING_IN
from bot.features.table.buttons import CASH_IN
from bot.words import _
from cogs.base import CasinoCog, Interaction, already_begun
from cogs.bot import BlackjackBot

# Hiding someone who has left brings another onto the page, who may have left too.
REVIEWS = 3

# The league's own package cannot know which boards there are, so their keys are checked here.
SHOW_BOARD = replace(messages.SHOW_BOARD, agree=lambda values: values[1] in FEATURES.boards)


def _choices(names: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(name), value=str(name)) for name in names]


class LeagueCog(CasinoCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        # The latest answer on each message under review: a page turned since must not be undone.
        self.showing: dict[int, Sent] = {}
        self.repeats = Repeats(self.casino.clock)
        self.calendar = calendar.SeasonCalendar(self.casino, bot.members.check_winners)

    async def cog_load(self) -> None:
        self.casino.database.write_first(calendar.schedule_missing_ends)

    @app_commands.command(extras=CASHING_IN)
    async def cashout(self, interaction: Interaction) -> None:
        """Cash in and leave: your winnings enter the league, and you keep your chips"""
        await self.cash_in(Call.of(interaction))

    @app_commands.command(extras=CASHING_IN)
    async def cashin(self, interaction: Interaction) -> None:
        """The same as /cashout"""
        await self.cash_in(Call.of(interaction))

    @app_commands.command(extras=PUBLIC_ONCE)
    @app_commands.describe(
        board="The league, if left out",
        period="This season, if left out",
        season="A past season, by its number",
    )
    @app_commands.choices(board=_choices(FEATURES.boards), period=_choices(Period))
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str = "league",
        period: str = "season",
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Who leads the league, the skill board, game nights or bankrolls"""
        call = Call.of(interaction)
        if is_dm(call.server) and not FEATURES.boards[board].in_dms:
            call.check_bot_user()
        with self.repeats.turn(call):
            if season and not (FEATURES.boards[board].seasons and period == Period.SEASON):
                raise Refusal("A past season has no bankroll board, and no `period`.")
            send = partial(call.reply.send, private=call.private)
            asked = board, Period(period), 1, season
            await self.show_board(call, send, *asked, public=not call.private)

    @CASH_IN.handler
    async def cash_in(self, call: Call, round_id: int | None = None) -> None:
        done = await self.casino.write(call.server, league.cash_in, call.request, round_id)
        with call.speaking(public=done.public and not call.private):
            await (call.say if done.public else call.whisper)(messages.cashed_in(done))

    @SHOW_BOARD.handler
    async def turn_page(
        self, call: Call, asker: int, board: str, span: Period | int, page: int
    ) -> None:
        """Anyone but the asker gets a copy of their own, with their own rank."""
        own = asker == call.who.user
        if own:
            self.showing.pop(call.reply.pressed or 0, None)
        send = call.reply.update if own else partial(call.reply.send, private=True)
        period, season = (span, None) if isinstance(span, Period) else (Period.SEASON, span)
        public = own and not (call.pressed and call.pressed.private)
        with call.speaking(public=public):
            await self.show_board(call, send, board, period, page, season, public=public)

    async def show_board(
        self,
        call: Call,
        send: Send,
        board: str,
        period: Period,
        page: int,
        season: int | None,
        *,
        public: bool,
    ) -> None:
        """Answers at once, then asks Discord who has left, and corrects the answer if need be."""
        user = call.who.user

        async def look() -> Standings:
            asked = user, board, period, page, season, public
            return await self.casino.read(call.server, league.standings, *asked)

        found = await look()
        sent = await send(messages.board(found, user))
        self.showing[sent.message] = sent

        async def review(found: Standings) -> None:
            for _review in range(REVIEWS):
                named = [*found.places, *(place for _season, place in found.champions)]
                if found.final and found.final.crowned:
                    named.append(found.final.crowned)
                others = [place for place in named if place.user != user]
                if not await self.bot.members.review(call.server, others):
                    break
                found = await look()
                if self.showing.get(sent.message) is sent:
                    await call.reply.revise(sent, messages.board(found, user))

        def forget(_task: object) -> None:
            if self.showing.get(sent.message) is sent:
                del self.showing[sent.message]

        self.bot.background.start(review(found)).add_done_callback(forget)


class SeasonCommands(CasinoCog):
    @app_commands.command()
    @app_commands.describe(
        end_now="End this season and start the next. You are asked to confirm",
        **descriptions("season"),
    )
    async def season(
        self, interaction: Interaction, end_now: bool = False, monthly: bool | None = None
    ) -> None:
        """End the league's season now, or every month"""
        call = Call.of(interaction)
        if monthly:
            call.check_permissions()
        if monthly is not None and not end_now:
            channel = call.channel if monthly else None
            await self.casino.write(call.server, seasons.set_monthly, call.who, channel)
            with already_begun():
                await call.say(season_state(*await self.casino.read(call.server, seasons.season)))
            return
        number, due = await self.casino.read(call.server, seasons.season)
        if end_now:
            await self.ask(call, Ending(call.who, number, call.channel, monthly))
        else:
            await call.say(season_state(number, due))

    async def ask(self, call: Call, ending: Ending) -> None:
        uncashed = await self.casino.read(call.server, seasons.uncashed)
        public = await self.casino.read(call.server, admission.allows_channel, call.request)
        post_in = call.channel if public and _can_post(call) else None

        async def end(reply: Reply) -> None:
            try:
                await self.end(call, reply, ending, public, post_in)
            except NotYet:
                raise Refusal(
                    "Discord cannot say just now whether the leaders are still members. "
                    "Try again in a minute."
                ) from None

        async def cash_in_first(reply: Reply) -> None:
            await self.casino.write(
                call.server, seasons.begin_cashing_in, ending, uncashed, post_in
            )
            await self.finish_job(call, reply)
            try:
                with already_begun():
                    await self.end(call, reply, ending, public, post_in)
            except NotYet:
                await conclude(reply, _(messages.ENDS_SOON))

        question = messages.question(ending.season, ending.monthly, uncashed)
        other = (_("Cash everyone in first"), cash_in_first) if uncashed else None
        await self.confirm(call, question, _("End the season"), end, other)

    async def end(
        self, call: Call, reply: Reply, ending: Ending, public: bool, post_in: int | None
    ) -> None:
        """The outbox posts the results. Where it could not, they follow the answer."""
        await self.bot.members.check_winners(call.server)
        posted = post_in or (await self.settings_of(call)).announce_channel
        ended = await self.casino.write(call.server, seasons.begin_end, ending, post_in)
        try:
            await self.finish_job(call, reply)
            with already_begun():
                outcome = season_state(*await self.casino.read(call.server, seasons.season))
        except JobDelayed as delayed:
            outcome = delayed.explain()
        await conclude(reply, outcome)
        if not posted:
            with call.speaking(public=public):
                await reply.send(season_end(ended), private=not public)


def _can_post(call: Call) -> bool:
    """Whether the bot can post here unprompted, which takes more than answering a command does."""
    try:
        call.check_permissions()
    except Refusal:
        return False
    return call.place.has_bot_user


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(LeagueCog(bot))
    bot.add_casino_commands(SeasonCommands(bot))
