"""Two processes become three, with hands in play, a tournament half played and a post owed."""

import asyncio
import sqlite3
import time
from contextlib import AsyncExitStack, closing

from bot.core.players import LEDGER, Kind
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.db import files
from bot.features.all import FEATURES
from bot.features.backup.audit import audit
from bot.features.community import service as community
from bot.features.league import service as league
from bot.features.tournament import views as tournament_views
from bot.features.tournament.rows import Stage
from bot.game.chips import CHIP
from tests.loopback import Player, payloads, until
from tests.loopback.forked import Forked
from tests.process.seat import Seat
from tests.process.test_community import owed
from tests.support.casino import ADMIN, House
from tests.support.league import end_season
from tests.support.rigging import seeds

MISCONFIGURED = 78
HANDS, PRIZE = 5, 70


class Contest:
    """A tournament of two, in a server that has had no other."""

    def __init__(self, bot, guild):
        self.bot, self.guild, self.channel = bot, guild, guild.add_channel()
        self.entrants = [Player(bot.discord, self.channel, name) for name in ("Di", "Ed")]

    async def start(self):
        admin = Player(self.bot.discord, self.channel, "Admin", admin=True)
        self.board = await admin.slash("tournament", hands=HANDS, prize=str(PRIZE)).answer()
        for entrant in self.entrants:
            await entrant.press("Enter", self.board).answer()
        await admin.press("Start", self.board)
        await until(lambda: self.outline.stage is Stage.BETTING)

    @property
    def panels(self):
        with files.snapshot(self.bot.database) as db:
            tx = Transaction(db, self.guild.id, time.time(), seeds(), FEATURES)
            return tournament_views.panels(tx, 1, [entrant.id for entrant in self.entrants])

    @property
    def outline(self):
        return self.panels[self.entrants[0].id].outline

    async def bet(self):
        """Returns once the hand is dealt."""
        hand = self.outline.hand
        for entrant in self.entrants:
            await entrant.slash("bet", amount="min").answer()
        await until(lambda: self.outline.stage is Stage.PLAYING or self.outline.paid == hand)

    async def stand(self):
        for entrant in self.entrants:
            if self.panels[entrant.id].legal:
                await entrant.slash("stand").answer()
        await until(lambda: self.outline.stage is not Stage.PLAYING)

    @property
    def prizes(self):
        with files.snapshot(self.bot.database) as db:
            paid = LEDGER.where(db, "server = ? AND kind = ?", self.guild.id, Kind.GRANT)
            return [(entry.user, entry.amount / CHIP) for entry in paid]


def owe_a_seasons_results(seat, news):
    """As a stopped process leaves it when Discord has yet to take the post."""
    db = sqlite3.connect(seat.bot.database, isolation_level=None)
    with closing(House(db, news.guild.id)) as house:
        house.now = time.time()
        house.do(community.set_channels, ADMIN, {"announce_channel": news.id})
        house.do(lambda tx: league.enter_visit(tx, tx.account(Who(seat.id, seat.name)), 1000))
        house.do(end_season, ADMIN, 1)
    assert ("season results",) in owed(seat.bot)


async def deal_solo(seat):
    """The message of a hand that waits for its player."""
    while True:
        message = await seat.slash("blackjack").answer()
        if "Stand" in message.enabled:
            return message


async def test_two_processes_become_three_and_everything_open_goes_on(own):
    discord = own.discord
    guilds = [*discord.guilds.values(), *(discord.add_guild() for _ in range(5))]
    bots = [Forked(discord, own.folder / str(n), SHARD_COUNT=2, SHARD_IDS=n) for n in range(3)]

    async def start(count):
        await asyncio.gather(*(bot.start() for bot in bots[:count]))
        return [bots[(guild.id >> 22) % count] for guild in guilds]

    async with AsyncExitStack() as stack:
        for bot in bots:
            stack.push_async_callback(bot.kill)
        seats = [await Seat(*at).deal() for at in zip(await start(2), guilds, strict=True)]
        cards = [seat.round.cards for seat in seats]
        # Each of these is in a server that must move.
        moving = [guild for guild in guilds if (guild.id >> 22) % 2 != (guild.id >> 22) % 3]
        one, two, three, four = (seats[guilds.index(guild)] for guild in moving)
        alone = Seat(one.bot, moving[0], "Bob")
        solo_table = await deal_solo(alone)
        banned = Player(discord, two.channel, "Cy")
        moderator = Player(discord, two.channel, "Mod", permissions=payloads.ADMINISTRATOR)
        await moderator.slash("pit ban", player=banned, duration="3 days").answer()
        news = moving[2].add_channel()
        contest = Contest(four.bot, moving[3])
        await contest.start()
        await contest.bet()
        await contest.stand()
        await contest.bet()
        stacks = [panel.own.stack for panel in contest.panels.values()]

        command = ["reshard", "--shards", 3, *(f"{n}={b.database}" for n, b in enumerate(bots))]
        await asyncio.gather(bots[0].stop(), bots[1].kill())
        owe_a_seasons_results(three, news)

        for bot in bots:
            bot.settings["SHARD_COUNT"] = 3
        early = await bots[0].command("run")
        assert (early.code, "blackjack-bot reshard" in early.err) == (MISCONFIGURED, True)

        assert "Moved 4 servers" in (await own.command(*command)).out
        for seat, bot, dealt in zip(seats, await start(3), cards, strict=True):
            seat.bot = bot
            assert seat.round.cards == dealt
            # On the message that was posted before the move.
            assert not (await seat.press("Hit").answer()).private
            await seat.press("Stand")
            await seat.shown()
            assert (seat.moves, seat.paid_once) == (["hit", "stand"], True)

        alone.bot, contest.bot = one.bot, four.bot
        assert alone.account.staked == 10 * CHIP
        assert "Bet again" in (await alone.press("Stand", solo_table).answer()).enabled
        assert alone.account.staked == 0
        assert "banned" in (await banned.slash("bet").answer()).text
        await until(lambda: ("season results",) not in owed(three.bot))
        (results,) = news.messages.values()
        assert results.pinged == (three.id,)

        assert [panel.own.stack for panel in contest.panels.values()] == stacks
        await contest.stand()
        while contest.outline.paid < HANDS:
            await contest.bet()
            await contest.stand()
        await until(lambda: contest.outline.stage is Stage.FINISHED)
        winners = [user for user, panel in contest.panels.items() if panel.own.place == 1]
        assert sorted(contest.prizes) == [(user, PRIZE / len(winners)) for user in sorted(winners)]
        # The message that was posted before the move shows the end.
        await until(lambda: "🥇" in contest.board.text and "still" not in contest.board.text)

        for bot in bots:
            with files.snapshot(bot.database) as db:
                found = audit(db)
            assert (found.servers, found.faults) == (2, [])
            assert "Traceback" not in bot.log
