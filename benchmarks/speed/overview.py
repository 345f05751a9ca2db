"""`/casino stats` in a server of 100,000 players and 1,000,000 rounds, while its tables play."""

from benchmarks.speed import boards
from benchmarks.speed.boards import Question
from benchmarks.speed.report import Options, Row
from benchmarks.speed.stage import Stage
from tests.loopback import Player


async def measure(options: Options) -> list[Row]:
    return await boards.at_size(options.scaled(boards.PLAYERS, least=200), _questions)


def _questions(stage: Stage) -> list[Question]:
    (guild,) = stage.guilds
    admin = Player(stage.discord, guild.add_channel(), "Admin", admin=True)
    return [
        Question(
            "/casino stats",
            lambda: admin.slash("casino stats"),
            lambda shown: bool(shown.files) and "at the tables" in shown.text,
        )
    ]
