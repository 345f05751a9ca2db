"""Made the exports beside it, by playing a release under SimCord. It does not run on later code.

In a checkout of commit b026472 or 153ee41: `PYTHONPATH=. python PATH/TO/play_for_export.py FILE.db`
prints the server's id. That release's `export` command then writes the export of FILE.db.
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from bot.services.odds import Odds
from tests.commands.steps import casino, confirm

from tests.support.club import answer, opened
from tests.support.messages import buttons_of


async def play(club, member):
    channel = club.guild.create_text_channel("table")
    await club.slash(member, "daily", channel)
    for bet in ("10", "15", "20", "25"):
        await club.slash(member, "bet", channel, amount=bet)
        while labels := {"Stand", "No insurance"} & {*club.buttons(channel)}:
            await club.press(member, labels.pop(), club.table(channel))
        await club.slash(member, "cashout", channel)
        await club.wait(3)


async def play_what_1_1_added(club):
    board = answer(await club.slash(club.admin, "tournament", hands=5))
    for member in (club.ann, club.bob):
        await club.press(member, "Enter", board)
    await club.press(club.admin, "Start", board)
    await club.wait(1)
    await club.slash(club.ann, "bet", amount="100")
    await club.wait(600)
    shown = answer(await club.slash(club.cy, "challenge"))
    while "Stand" in buttons_of(shown):
        shown = answer(await club.press(club.cy, "Stand", shown))


async def main(folder, odds):
    async with opened(folder, odds) as club:
        await casino(club, "chips", action="give", player=club.cy, amount="50.25", reason="a prize")
        for preset in ("arcade", "vegas"):
            await casino(club, "preset", name=preset)
            for member in (club.ann, club.bob, club.cy):
                await play(club, member)
            if preset == "arcade":
                await confirm(club, club.admin, "casino season", "End the season", end_now=True)
        if club.bot.tree.get_command("tournament"):
            await play_what_1_1_added(club)
        with (
            closing(sqlite3.connect(club.config.database_path)) as played,
            closing(sqlite3.connect(sys.argv[1])) as copy,
        ):
            played.backup(copy)
        print(club.guild.id)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, closing(Odds()) as odds:
        asyncio.run(main(Path(temporary), odds))
