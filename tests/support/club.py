"""A simulated server with the real bot in it."""

import json
import logging
from contextlib import AsyncExitStack, asynccontextmanager

import discord
import simcord

from bot.cli.build import assembled
from bot.config import Config
from bot.game.chips import CHIP
from bot.services.archive.export import of_server
from bot.store import files
from bot.store.audit import audit
from bot.store.players import PLAYERS
from tests.support.messages import buttons_of, text_of
from tests.support.rigging import seeds


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


class Club:
    """`ann`, `bob` and `cy` are players, and `admin` can manage the server."""

    def __init__(self, config, odds, stack):
        self.config = config
        self._odds = odds
        self._stack = stack
        self._seeds = seeds()
        self._errors = _Errors()
        # Errors logged so far. A test that expects some takes them out.
        self.errors = self._errors.records

    async def open(self):
        logging.getLogger().addHandler(self._errors)
        self._stack.callback(logging.getLogger().removeHandler, self._errors)
        self.bot = await self._new_bot()
        self.env = simcord.Env(self.bot, settle_timeout=30)
        await self.env.start()
        self.guild = self.env.create_guild("Club")
        self.channel = self.guild.create_text_channel("blackjack")
        role = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.guild.add_member(self.env.create_user("Admin"), roles=[role])
        self.ann, self.bob, self.cy = map(self.member, ("Ann", "Bob", "Cy"))
        await self.env.settle()

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def restart(self):
        """With no wind-down: nothing but the database carries over."""
        await self.bot.casino.database.close()
        self.bot = await self._new_bot()
        await self.env.restart_bot(self.bot)

    async def slash(self, member, command, /, channel=None, **options):
        return await member.slash(channel or self.channel, command, **options)

    async def said(self, member, command, /, **options):
        """The text of the answer to a command."""
        return text_of(answer(await self.slash(member, command, **options)))

    async def refused(self, member, command, /, **options):
        """The text of an answer that must be private and must have changed nothing."""
        before = self.dump()
        reply = answer(await self.slash(member, command, **options))
        assert reply.ephemeral, text_of(reply)
        assert self.dump() == before
        return text_of(reply)

    async def press(self, member, label, message=None):
        return await member.click(message or self.table(), label=label)

    def tables(self, channel=None):
        return [m for m in (channel or self.channel).history() if " blackjack · " in text_of(m)]

    def table(self, channel=None):
        """The channel's one table message."""
        (message,) = self.tables(channel)
        return message

    def text(self, channel=None):
        return text_of(self.table(channel))

    def buttons(self, channel=None):
        return list(buttons_of(self.table(channel)))

    def bankroll(self, member):
        """In chips, as stored."""
        with files.snapshot(self.config.database_path) as db:
            return PLAYERS.get(db, self.guild.id, member.id).bankroll / CHIP

    def export(self):
        with files.snapshot(self.config.database_path) as db:
            return json.loads(b"".join(of_server(db, self.guild.id)))

    def dump(self):
        with files.snapshot(self.config.database_path) as db:
            return list(db.iterdump())

    async def _new_bot(self):
        made = assembled(self.config, self._odds, new_seed=self._seeds)
        return await self._stack.enter_async_context(made)


def answer(result):
    """The message that answers an interaction, even if it had to be deferred."""
    return result.followups[-1] if result.followups else result.response


@asynccontextmanager
async def opened(folder, odds, **settings):
    """Every test that uses it also checks that no error was logged and that the audit balances."""
    quiet = {"card_pictures": False, "player_rate_limit": 0, "keep_backups": 0, "shard_count": 1}
    config = Config(database_path=folder / "club.db", **quiet | settings)
    async with AsyncExitStack() as stack:
        club = Club(config, odds, stack)
        await club.open()
        try:
            yield club
        finally:
            await club.env.shutdown()
        assert club.errors == []
        with files.snapshot(config.database_path) as db:
            assert audit(db).faults == []
