"""The yardstick: an idiomatic discord.py bot with no game and no storage.

`/bet` posts a table-sized message and each press redraws it, so its cost is discord.py's alone.
Run it with `Process(discord, folder, module="benchmarks.baseline_bot")` from `tests.loopback`.
"""

import os
import re
import time

import discord
from discord import ui

LABELS = ("Hit", "Stand", "Double", "Hint", "Join")


class Move(ui.DynamicItem[ui.Button], template=r"move:(?P<label>\w+):(?P<step>\d+)"):
    def __init__(self, label: str, step: int) -> None:
        super().__init__(ui.Button(label=label, custom_id=f"move:{label}:{step}"))
        self.step = step

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item, match: re.Match[str]
    ) -> "Move":
        return cls(match["label"], int(match["step"]))

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(view=table(interaction.user, self.step + 1))


def table(player: discord.abc.User, step: int) -> ui.LayoutView:
    name = discord.utils.escape_markdown(player.display_name)
    container = ui.Container(
        ui.TextDisplay("**Dealer** · 10\n## `K♠` `??`"),
        ui.TextDisplay(f"▶ **{name}** · 16 · bet 10 · bankroll 990\n## `9♥` `7♣`"),
        ui.Separator(),
        ui.TextDisplay(f"**{name}** to play. The hand stands <t:{int(time.time()) + 30}:R>."),
        ui.ActionRow(*(Move(label, step) for label in LABELS)),
        ui.TextDisplay(f"-# Classic · bets 1 to 100 · 204 cards left · move {step}"),
        accent_colour=discord.Colour.dark_green(),
    )
    return ui.LayoutView(timeout=None).add_item(container)


class Baseline(discord.AutoShardedClient):
    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.tree = discord.app_commands.CommandTree(self)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Move)
        self.tree.add_command(bet)
        await self.tree.sync()


@discord.app_commands.command(description="Sit down and bet")
async def bet(interaction: discord.Interaction, amount: str | None = None) -> None:
    await interaction.response.send_message(view=table(interaction.user, 0))


if __name__ == "__main__":
    Baseline().run(os.environ["DISCORD_TOKEN"])
