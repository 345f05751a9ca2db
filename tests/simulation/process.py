"""One life of the bot: the real client, cogs and services, from its start to its death."""

import asyncio
from types import SimpleNamespace
from unittest.mock import patch

import discord
from discord.components import _component_factory

from bot.chat.presence import Connections
from bot.core.casino import Casino
from bot.core.config import Config
from bot.core.meter import Meter
from bot.core.scheduler import Scheduler
from bot.features.all import FEATURES
from cogs.bot import BlackjackBot
from tests.simulation import guilds, jobs, skill
from tests.simulation.api import ANSWER_SECONDS, FakeApi
from tests.simulation.broken import Broken
from tests.simulation.disk import Disk
from tests.simulation.jobs import name_of

_CONFIG = Config(card_pictures=False, keep_backups=0, keep_rounds_days=1, shard_count=1)
_ALLOWED = discord.Permissions(view_channel=True, send_messages=True)
_STAFF = discord.Permissions(manage_guild=True)


class _Scheduler(Scheduler):
    async def _do(self, kind, scheduled):
        disk = self._casino.database

        def job(tx, due):
            disk.scheduled = f"scheduled {due.kind}", due.key
            kind.job(tx, due)

        # One that has been set afresh since it was read does not run.
        with disk.labelled("housekeeping", scheduled.server):
            await super()._do(SimpleNamespace(kind=kind.kind, lane=kind.lane, job=job), scheduled)


class _Casino(Casino):
    """Tells the disk which job each write is for."""

    def __init__(self, world, disk, reachable):
        super().__init__(disk, FEATURES, world.loop.time, world.new_seed, reachable)
        self.scheduler = _Scheduler(self)
        self._models = world.models

    async def read(self, server, job, *args, **kwargs):
        def unpaused(tx):
            if cause := self._models[server].paused_for:
                raise Broken(f"{name_of(job)} read a server in the middle of {cause.job}")
            return job(tx, *args, **kwargs)

        return await super().read(server, unpaused)

    async def write(self, server, job, *args, **kwargs):
        with self.database.labelled(name_of(job), server):
            return await super().write(server, job, *args, **kwargs)

    async def write_paused(self, server, job):
        with self.database.labelled(name_of(job), server):
            return await super().write_paused(server, job)

    async def write_slices(self, server, job):
        with self.database.labelled(name_of(job), server):
            await super().write_slices(server, job)

    async def resume(self, *args):
        with self.database.labelled(jobs.RESUME, None):
            return await super().resume(*args)

    async def _start_afresh(self):
        with self.database.labelled(jobs.RESUME, None):
            await super()._start_afresh()


class _NoOdds:
    """The calculator runs in a process of its own, and moves no chips."""

    async def edge(self, rules, server=0):
        return None

    strategy = edge

    async def challenge(self, rules, server):
        return skill.positions()

    async def another(self, rules, server, drawn, step):
        return drawn[step]


class _Bot(BlackjackBot):
    # What the gateway would have filled in.
    shards = (0,)


class _Options(SimpleNamespace):
    """As discord.py's namespace, in which an option that was left out is None."""

    def __getattr__(self, name):
        return None


def member(user, name, roles=()):
    objects = [discord.Object(role) for role in roles]
    return SimpleNamespace(id=user, display_name=name, bot=False, roles=objects, _roles=roles)


def _message(act):
    """Its parts are slow to build, and only the controls of an admin's panel need them."""
    posted = act.message
    on_panel = act.button.startswith(("bj:settings:", "bj:pick:", "bj:choose:"))
    parts = posted.body["components"] if on_panel else ()
    return SimpleNamespace(
        id=posted.id,
        flags=SimpleNamespace(ephemeral=bool(posted.viewer)),
        components=[_component_factory(part) for part in parts],
    )


class Process:
    def __init__(self, world):
        self._world = world
        self.alive = True
        self.opened = self.connected = self.resumed = self.stopping = False
        # The act that each task is answering.
        self.serving = {}
        self.disk = Disk(world, self)
        connections = Connections()
        self.casino = _Casino(world, self.disk, connections.is_reachable)
        with patch("bot.chat.client.DiscordApi", lambda *_: FakeApi(world, self)):
            self.bot = _Bot(_CONFIG, self.casino, _NoOdds(), Meter(), connections)
        self.bot.loop = world.loop
        guilds.describe(self.bot, world)
        self._commands = {}

    async def start(self):
        await self.disk.open()
        self.opened = True
        await self.bot.load()
        self._commands = {c.qualified_name: c for c in self.bot.tree.walk_commands()}
        self.connect("shard_connect")
        self.bot.dispatch("ready")

    def connect(self, event):
        self.connected = True
        self.bot.dispatch(event, 0)

    def disconnect(self):
        self.connected = False
        self.bot.dispatch("shard_disconnect", 0)

    def kill(self):
        self.alive = self.connected = False
        loop = self._world.loop
        loop.kill_tasks()
        # The system would close a dead process's files and free its lock.
        loop.create_task(self.disk.close())
        loop.drain()

    def has_timer(self, table):
        timers = self.bot.tables.timers
        handle = table in timers._timers and timers._timers[table].handle
        if not handle or handle.cancelled():
            return False
        # One that has just rung is set again when its work is done.
        return handle.when() >= self._world.loop.now or bool(timers._tasks._running)

    def deliver(self, act):
        if self.connected:
            self._world.loop.create_task(self._serve(act))

    async def _serve(self, act):
        task = asyncio.current_task()
        self.serving[task] = act
        self._world.loop.outside(ANSWER_SECONDS, self._check_answered, act)
        try:
            if act.command:
                await self._run_command(act, self._interaction(act))
            else:
                await self.bot.on_interaction(self._interaction(act))
        finally:
            del self.serving[task]

    def _check_answered(self, act):
        if self.alive and act.answered_at is None:
            raise Broken(f"no answer was tried within Discord's three seconds: {act}")

    async def _run_command(self, act, interaction):
        """As discord.py's tree does, once it has parsed the options."""
        command, tree = interaction.command, self.bot.tree
        if not await tree.interaction_check(interaction):
            return
        act.arrived_at = self._world.loop.now
        try:
            await command.callback(command.binding, interaction, **act.options)
        except Exception as error:
            await tree.on_error(interaction, error)
        else:
            await self.bot.on_app_command_completion(interaction, command)

    def _interaction(self, act):
        kind = discord.InteractionType.component
        data = {"custom_id": act.button}
        if act.command:
            kind = discord.InteractionType.application_command
            data = {"name": act.command.partition(" ")[0]}
        elif act.typed is not None:
            kind = discord.InteractionType.modal_submit
            data["components"] = [{"component": {"value": act.typed}}]
        elif act.picked is not None:
            data |= {"component_type": 3, "values": [act.picked]}
        roles = self._world.roles_of(act.channel.server, act.user)
        return SimpleNamespace(
            id=act.id,
            type=kind,
            data=data,
            command=self._commands[act.command] if act.command else None,
            extras={},
            permissions=_STAFF,
            client=self.bot,
            namespace=_Options(**act.options),
            locale=discord.Locale.american_english,
            guild_locale=discord.Locale.american_english,
            user=member(act.user, self._world.names[act.user], roles),
            guild_id=None if act.channel.is_dm else act.channel.server,
            is_guild_integration=lambda: not act.channel.is_dm,
            guild=self.bot.get_guild(act.channel.server),
            channel=None,
            channel_id=act.channel.id,
            message=act.message and _message(act),
            app_permissions=discord.Permissions.none() if act.channel.forbidden else _ALLOWED,
            filesize_limit=10 * 2**20,
            application_id=1,
            token=act,
        )
