"""A simulated server with the real bot in it."""

import copy
import json
import logging
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import NamedTuple
from unittest.mock import AsyncMock, patch

import discord
import simcord
from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload

from bot.cli import demo_routes
from bot.cli.build import assembled
from bot.core.config import Config
from bot.core.players import PLAYERS
from bot.db import files
from bot.features.backup.audit import audit
from bot.features.backup.writer import of_server
from bot.game.chips import CHIP
from tests.support.messages import buttons_of, text_of
from tests.support.rigging import seeds
from tests.support.shortcuts import copy_payloads_quickly, deep_copy, dump_of, start_empty

_TABLE_BUTTONS = ("bj:move:", "bj:bet:", "bj:join:")

demo_routes.add()
copy_payloads_quickly()


class _Env(simcord.Env):
    """Time moves only when a test moves it.

    SimCord also runs each timer on the real clock, and sits out any that is due within its
    settle timeout: a test would wait 15 real seconds for the betting timer, and see it fire.
    """

    def _schedule_timer(self, *_):
        pass

    async def _settle_internal(self, **options):
        # A task that goes to sleep is noticed only at the next poll.
        await super()._settle_internal(**options | {"idle": 0.002})


class Press(NamedTuple):
    """A button as a player saw it, which may be gone by the time that the press lands."""

    member: simcord.MemberActor
    message: dict
    custom_id: str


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
        self.env = _Env(self.bot, settle_timeout=30)
        # Translating the commands would slow every test. A restart that must sync still does it.
        with patch("bot.chat.syncing.localise", lambda commands: commands):
            await self.env.start()
        await self._furnish("Club", *map(self.env.create_user, ("Admin", "Ann", "Bob", "Cy")))

    async def another_server(self):
        """The same bot and the same people, in a second server."""
        other = copy.copy(self)
        await other._furnish("Other", *(m.user for m in (self.admin, self.ann, self.bob, self.cy)))
        return other

    def member(self, name, *, admin=False):
        return self.guild.add_member(self.env.create_user(name), roles=[self.admins] * admin)

    def rename(self, member, name):
        self.env.backend.edit_member(self.guild.id, member.id, {"nick": name})

    def thread(self, parent=None):
        parent = parent or self.channel
        self.env.backend.create_thread(parent.id, "side table", self.ann.id)
        return parent.threads[-1]

    async def wait(self, seconds):
        """Every timer on the way fires at its own moment."""
        await self.env.advance_time(seconds)

    async def skip(self, seconds):
        """For days: whatever falls due fires once, at the end."""
        self.env.backend.advance_clock(seconds)
        await self.env.settle()

    @asynccontextmanager
    async def gateway_down(self):
        shard = self.bot.get_shard(0)
        # What these start must be the bot's own work, or SimCord would not wait for it.
        with self.env._bot_scope():
            await shard.disconnect()
        yield
        with self.env._bot_scope():
            await shard.reconnect()
        await self.env.settle()

    def now(self):
        return round(self.env.now().timestamp())

    @contextmanager
    def calls(self):
        """Yields a list that holds, afterwards, the calls made to Discord meanwhile."""
        made, start = [], len(self.env.http_requests)
        yield made
        made.extend(self.env.http_requests[start:])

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
        return await self.refusal(self.slash(member, command, **options))

    async def refusal(self, action):
        """As `refused`, for any action that is yet to be awaited."""
        before = self._image()
        reply = answer(await action)
        assert reply.ephemeral, text_of(reply)
        after = self._image()
        assert after == before or dump_of(after) == dump_of(before)
        return text_of(reply)

    async def press(self, member, label, message=None):
        return await member.click(message or self.table(), label=label)

    def aim(self, member, label, message=None):
        message, backend = message or self.table(), self.env.backend
        channel = getattr(message, "channel_id", None) or message.channel.id
        seen = message_payload(backend, backend.get_message(channel, message.id))
        return Press(member, deep_copy(dict(seen)), buttons_of(message)[label])

    async def land(self, press):
        (result,) = await self.together(press)
        return result

    async def together(self, *presses, copies=1):
        """All arrive before any is handled. With `copies`, the gateway repeats each event."""
        results = []
        for member, message, custom_id in presses:
            record, payload = base_payload(
                self.env.backend,
                type=discord.InteractionType.component.value,
                channel_id=int(message["channel_id"]),
                guild_id=member.guild.id,
                user_id=member.id,
                data={"custom_id": custom_id, "component_type": discord.ComponentType.button.value},
            )
            record.source_message_id = int(message["id"])
            for _ in range(copies):
                self.env.backend.emit("INTERACTION_CREATE", payload | {"message": message})
            results.append(simcord.InteractionResult(self.env, record))
        await self.env.settle()
        return results

    async def type_together(self, member, *commands):
        """All are sent before any has to be answered."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [await self.slash(member, command) for command in commands]
        await self.env.settle()
        return results

    def tables(self, channel=None):
        return [
            message
            for message in (channel or self.channel).history()
            if any(target.startswith(_TABLE_BUTTONS) for target in buttons_of(message).values())
        ]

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

    def _image(self):
        with files.snapshot(self.config.database_path) as db:
            return db.serialize()

    async def _furnish(self, name, admin, *players):
        self.guild = self.env.create_guild(name)
        self.channel = self.guild.create_text_channel("blackjack")
        managers = discord.Permissions(manage_guild=True)
        self.admins = self.guild.create_role("Admins", permissions=managers)
        self.admin = self.guild.add_member(admin, roles=[self.admins])
        self.ann, self.bob, self.cy = map(self.guild.add_member, players)
        await self.env.settle()

    async def _new_bot(self):
        made = assembled(self.config, self._odds, new_seed=self._seeds)
        bot = await self._stack.enter_async_context(made)
        # Only a power cut could tell, and no test of the club can make one.
        await bot.casino.database._writer.execute_fetchall("PRAGMA synchronous = OFF")
        return bot


def answer(result):
    """The message that answers an interaction, even if it had to be deferred."""
    return result.followups[-1] if result.followups else result.response


@asynccontextmanager
async def opened(folder, odds, **settings):
    """Every test that uses it also checks that no error was logged and that the audit balances."""
    quiet = {"card_pictures": False, "player_rate_limit": 0, "keep_backups": 0, "shard_count": 1}
    config = Config(database_path=folder / "club.db", **quiet | settings)
    start_empty(config.database_path)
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
