"""Made the samples beside it, by playing release 1.0 under SimCord. It does not run on later code.

In a checkout of commit b026472: `PYTHONPATH=. python PATH/TO/play_1_0.py`. It saves the database
with rounds open, and the messages then posted. Then it plays on, and saves how the rounds ended.
"""

import asyncio
import json
import tempfile
from contextlib import closing
from pathlib import Path

from bot.services.odds import Odds
from tests.commands.steps import casino, confirm

from tests.support.club import opened

HERE = Path(__file__).parent


async def play_until(club, channel, members, wanted):
    """Nothing is rigged, so the shoes can still be verified."""
    await club.slash(members[0], "table", channel)
    for member in members:
        await club.press(member, "Join", club.table(channel))
    while True:
        for member in members:
            await club.slash(member, "bet", channel, amount="10")
        if wanted in club.buttons(channel):
            return
        await finish(club, channel, members)


async def finish(club, channel, members):
    """Returns the presses that counted."""
    presses = []
    while labels := {"Stand", "No insurance"} & {*club.buttons(channel)}:
        (label,) = labels
        for member in members:
            before = club.dump()
            await club.press(member, label, club.table(channel))
            if club.dump() != before:
                presses.append([str(member.id), label])
                break
    return presses


async def main(folder, odds):
    async with opened(folder, odds) as club:
        ann, bob, cy, dee = club.ann, club.bob, club.cy, club.member("Dee")
        names = ("split", "insurance", "waiting", "idle")
        at = {name: club.guild.create_text_channel(name) for name in names}
        await casino(club, "preset", name="vegas")
        await casino(club, "chips", action="give", player=cy, amount="50", reason="a prize")
        await confirm(club, club.admin, "casino season", "End the season", end_now=True)
        await club.slash(ann, "daily")
        await play_until(club, at["idle"], [dee], "Stand")
        await finish(club, at["idle"], [dee])
        await club.slash(dee, "cashout", at["idle"])
        await play_until(club, at["split"], [ann], "Split")
        await club.press(ann, "Split", club.table(at["split"]))
        await club.slash(cy, "bet", at["split"], amount="25")
        await play_until(club, at["insurance"], [bob, dee], "Insure")
        await club.press(bob, "Insure", club.table(at["insurance"]))
        await club.slash(cy, "table", at["waiting"])
        for member in (cy, dee):
            await club.press(member, "Join", club.table(at["waiting"]))
        await club.slash(cy, "bet", at["waiting"], amount="15")

        head = ["-- Made by tests/db/released/play_1_0.py.", "PRAGMA user_version = 1;"]
        lines = [*head, "PRAGMA application_id = 1112158769;", *club.dump()]
        (HERE / "1.0.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
        people = {"admin": club.admin, "ann": ann, "bob": bob, "cy": cy, "dee": dee}
        known = {
            "server": str(club.guild.id),
            "people": {name: str(member.id) for name, member in people.items()},
            "export": {key: club.export()[key] for key in ("players", "league", "rounds")},
            "tables": {},
        }
        for name, channel in at.items():
            message = club.table(channel)
            posted = club.aim(ann, club.buttons(channel)[0], message).message
            known["tables"][name] = {
                "channel": str(channel.id),
                "message": str(message.id),
                "components": posted["components"],
            }
        known["presses"] = {
            "split": await finish(club, at["split"], [ann]),
            "insurance": await finish(club, at["insurance"], [bob, dee]),
        }
        after = club.export()
        known["ended"] = [each for each in after["rounds"] if each not in known["export"]["rounds"]]
        known["bankrolls"] = {player["user"]: player["bankroll"] for player in after["players"]}
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in known.items()]
        (HERE / "1.0.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, closing(Odds()) as odds:
        asyncio.run(main(Path(temporary), odds))
