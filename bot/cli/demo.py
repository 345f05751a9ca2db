"""`demo`: the same bot, cogs and database, against SimCord's simulated Discord in a browser."""

import asyncio
import time
import webbrowser
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import discord
import simcord
from simcord.preview import Preview

from bot.cli.build import assembled, start_logging, stop_signal
from bot.client.bot import BlackjackBot
from bot.config import Config
from bot.services.casino import random_seed
from bot.services.odds import Odds
from bot.services.views import TableView
from bot.ui import pictures

PLAYERS = ("Player 1", "Player 2", "Player 3")
ADMIN = "Admin"
TICK = 0.25
# A click made just as the page is republished is lost, so countdowns move only after a lull.
LULL = 5
TOPIC = "Press a button, or type / for commands. “Viewing as” switches player."


class Stage(NamedTuple):
    bot: BlackjackBot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    admin: simcord.MemberActor
    preview: Preview


@asynccontextmanager
async def staged(
    port: int = 0, names: Sequence[str] = PLAYERS, new_seed: Callable[[], bytes] = random_seed
) -> AsyncIterator[Stage]:
    """A server with one channel, on a database that goes when this ends."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="blackjack-demo-")))
        config = Config(database_path=folder / "demo.db", keep_backups=0, shard_count=1)
        odds = stack.enter_context(closing(Odds()))
        bot = await stack.enter_async_context(assembled(config, odds, new_seed=new_seed))
        env = await stack.enter_async_context(
            simcord.run(bot, check_errors=False, settle_timeout=30)
        )
        guild = env.create_guild("Demo")
        channel = guild.create_text_channel("blackjack", topic=TOPIC)
        managers = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        players = [guild.add_member(env.create_user(name)) for name in names]
        admin = guild.add_member(env.create_user(ADMIN), roles=[managers])
        await env.settle()
        assets = {
            f"https://cdn.simcord.invalid/emojis/{number}.png": (
                f"{name}.png",
                pictures.image(pictures.NAMES[name]),
            )
            for name, number in bot.pictures.ids.items()
        }
        preview = env.preview(
            channel, viewers=[*players, admin], layout="channel", assets=assets, port=port or None
        )
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            raise click.ClickException(
                f"The demo cannot start: {error}. Try another --port."
            ) from None
        yield Stage(bot, env, channel, players, admin, preview)


async def run_demo(port: int, *, browser: bool) -> None:
    start_logging(Config(log_level="WARNING"))
    stop = stop_signal()
    async with staged(port) as stage:
        await stage.players[0].slash(stage.channel, "table")
        await stage.preview.refresh()
        click.echo(f"The demo is at {stage.preview.url}\nNothing in it is kept. Ctrl-C ends it.")
        if browser:
            await asyncio.to_thread(webbrowser.open, stage.preview.url)
        tasks = [
            asyncio.create_task(work)
            for work in (stop.wait(), stage.preview.wait_closed(), _keep_time(stage))
        ]
        done, running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in running:
            task.cancel()
        await asyncio.wait(running)
        done.pop().result()


async def _keep_time(stage: Stage) -> None:
    """SimCord's clock stands still unless moved, and its page shows a timer's work only if told."""
    casino, env = stage.bot.casino, stage.env
    changed = asyncio.Event()

    def on_change(view: TableView) -> None:
        stage.bot.screens.changed(view)
        changed.set()

    casino.on_change = on_change
    ahead = env.now().timestamp() - time.monotonic()
    calls, quiet_since = 0, time.monotonic()
    while True:
        await asyncio.sleep(TICK)
        # While the browser's own action runs, this tick is skipped.
        with suppress(simcord.SetupError):
            await env.advance_time(max(0, time.monotonic() + ahead - env.now().timestamp()))
            if calls != len(env.http_requests):
                calls, quiet_since = len(env.http_requests), time.monotonic()
            if changed.is_set() or (casino.live_tables and time.monotonic() - quiet_since > LULL):
                await stage.preview.refresh()
                changed.clear()
                quiet_since = time.monotonic()
