"""Made the samples beside it, by playing release 1.1 under SimCord. It does not run on later code.

In a checkout of commit 153ee41: `PYTHONPATH=. python PATH/TO/play_1_1.py`. It saves the database
with rounds, a lobby, a tournament and a challenge open, and the messages then posted. Then it
presses on, and saves how the rounds ended.
"""

import asyncio
import json
import tempfile
from contextlib import closing
from pathlib import Path

from bot.services.odds import Odds
from tests.commands.steps import casino, confirm

from tests.support.club import answer, opened
from tests.support.messages import buttons_of

HERE = Path(__file__).parent


async def main(folder, odds):
    async with opened(folder, odds) as club:
        people = {"admin": club.admin, "ann": club.ann, "bob": club.bob, "cy": club.cy}
        people["dee"] = club.member("Dee")
        admin, ann, bob, cy, dee = people.values()
        names = ("shared", "solo", "private", "lobby", "tournament", "challenge")
        at = {name: club.guild.create_text_channel(name) for name in names}
        await casino(club, "chips", action="give", player=cy, amount="50", reason="a prize")
        await confirm(club, dee, "break", "Start my break", duration="1 week")

        async def command(member, name, place, **options):
            return answer(await club.slash(member, name, at[place], **options))

        shown = {"lobby": await command(admin, "tournament", "lobby", starts_in="1 hour")}
        await club.press(ann, "Enter", shown["lobby"])
        board = await command(admin, "tournament", "tournament", hands=5)
        panels = [answer(await club.press(member, "Enter", board)) for member in (ann, bob)]
        await club.press(admin, "Start", board)
        await club.wait(1)
        await club.press(bob, "Bet 50", panels[1])
        shown |= {"tournament": board, "panel": panels[0]}
        shown["challenge"] = await command(cy, "challenge", "challenge")
        await command(ann, "table", "shared")
        for member in (ann, bob):
            await club.press(member, "Join", club.table(at["shared"]))
        for member in (ann, bob):
            await command(member, "bet", "shared", amount="20")
        shown["shared"] = club.table(at["shared"])
        shown["solo"] = await command(cy, "blackjack", "solo")
        shown["private"] = await command(admin, "blackjack", "private", private=True)

        head = ["-- Made by tests/db/released/play_1_1.py.", "PRAGMA user_version = 2;"]
        lines = [*head, "PRAGMA application_id = 1112158769;", *club.dump()]
        (HERE / "1.1.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
        known = {
            "server": str(club.guild.id),
            "people": {name: str(member.id) for name, member in people.items()},
            "channels": {name: str(channel.id) for name, channel in at.items()},
            "export": club.export(),
            "messages": {},
        }
        for name, message in shown.items():
            posted = club.aim(ann, next(iter(buttons_of(message))), message).message
            known["messages"][name] = {
                key: posted[key] for key in ("id", "channel_id", "flags", "components")
            }
        for member, name in ((ann, "shared"), (bob, "shared"), (cy, "solo"), (admin, "private")):
            await club.press(member, "Stand", shown[name])
        after = club.export()
        known["ended"] = after["rounds"]
        known["bankrolls"] = {player["user"]: player["bankroll"] for player in after["players"]}
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in known.items()]
        (HERE / "1.1.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, closing(Odds()) as odds:
        asyncio.run(main(Path(temporary), odds))
