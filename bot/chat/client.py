"""The client: it builds the parts, routes presses, and stops in good order."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from bot.chat.api import DiscordApi
from bot.chat.buttons import NO_TRAITS
from bot.chat.call import NoticeSender
from bot.chat.confirm import Confirmations
from bot.chat.dates import Dates
from bot.chat.intake import Intake
from bot.chat.languages import Languages
from bot.chat.load import Load
from bot.chat.logins import Logins
from bot.chat.outbox import Outbox
from bot.chat.presence import Connections, Presence
from bot.chat.router import Router
from bot.chat.syncing import Commands
from bot.chat.thinking import Check, Thinking
from bot.chat.tree import Tree
from bot.core.casino import Casino
from bot.core.clock import Clock
from bot.core.config import Config
from bot.core.limiter import Limiter
from bot.core.meter import Meter
from bot.core.tasks import Tasks

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def now() -> float:
    """discord.py's clock, which a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class Client(commands.AutoShardedBot):
    tree: Tree

    def __init__(
        self,
        config: Config,
        casino: Casino,
        meter: Meter,
        connections: Connections,
        *,
        check_ban: Check,
        forecast: Check,
        notices: NoticeSender,
        longest_wait: float,
    ) -> None:
        """The named arguments are the features' part in every call. See `Thinking` and `Outbox`."""
        clock = casino.clock if isinstance(casino.clock, Clock) else Clock(casino.clock)
        dates = Dates(clock)
        shards: dict[str, Any] = {"shard_count": config.shard_count}
        if config.shard_ids:
            shards["shard_ids"] = list(config.shard_ids)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=dates.trace,
            **shards,
        )
        self.config = config
        self.casino = casino
        self.connections = connections
        self.api = DiscordApi(self, meter, casino.clock, dates.read, self._note_block)
        self.logins = Logins(self)
        self.background = Tasks()
        self.slash_commands = Commands(self.tree, casino, self.api.mentions, self.background)
        self.presence = Presence(self, casino, connections, self.background)
        self.api.place_of = self.presence.place_of
        limiter = Limiter(config.player_rate_limit, casino.clock)
        self.languages = Languages(self, casino.database, self.api)
        self.intake = Intake(
            self.api,
            limiter,
            meter,
            clock,
            self.presence,
            notices,
            check_ban,
            self.languages,
            Load(casino.database),
            Thinking(casino, check_ban, forecast),
        )
        self.outbox = Outbox(casino, self.api, self.languages, longest_wait)
        self.confirmations = Confirmations(casino.clock)
        self.router = Router()
        self.router.add_handlers(self.confirmations)
        clock.subscribe(casino.scheduler.reset_alarm)
        # discord.py documents no way to see an event before it is parsed.
        self._connection.parsers["INTERACTION_CREATE"] = self._parse_interaction

    def _parse_interaction(self, event: Any) -> None:
        self.router.trim(event)
        self.slash_commands.note_id(event)
        self._connection.parse_interaction_create(event)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # discord.py looks for a listener of this at every event, and the bot has none.
        if event_name != "socket_event_type":
            super().dispatch(event_name, *args, **kwargs)

    def _note_block(self, blocked: bool) -> None:
        self.connections.blocked = blocked
        if not blocked:
            for shard in self.connections.connected:
                # Counted at once, so that no old deadline is met before the listener has run.
                self.connections.resuming[shard] += 1
                self.dispatch("shard_unblocked", shard)

    async def load(self) -> None:
        """Everything that must be ready before the first interaction."""
        await self.languages.load()
        await self.add_cogs()
        self.tree.follow_portal()

    async def setup_hook(self) -> None:
        await self.load()
        self.slash_commands.start(syncs=self.config.leads)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await self.logins.wait_for_one()

    async def add_cogs(self) -> None:
        """A subclass adds the commands and buttons."""

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        """Routes by the button's id, so nothing is stored and buttons outlive a restart."""
        if interaction.type not in _ROUTED:
            return
        press = self.router.press_in(interaction.data)
        call = await self.intake.admit(
            interaction, press.button if press else NO_TRAITS, press=press
        )
        if call is None:
            return
        try:
            await self.router.handle(call, press)
        except Exception as error:
            await self.intake.fail(call, error)
        finally:
            self.intake.finish(call)

    async def on_app_command_completion(
        self, interaction: discord.Interaction[Any], _: Any
    ) -> None:
        self.intake.finish(interaction.extras.pop("call"))

    async def stop_clocks(self) -> None:
        await self.casino.stop()

    async def wind_down(self) -> None:
        """Stops taking moves, then gives those taken a moment to be shown."""
        await self.background.finish(within=0)
        await self.stop_clocks()
        await self.casino.database.close()
        for _ in range(50):
            if not self.intake.open_calls:
                break
            await asyncio.sleep(0.02)
