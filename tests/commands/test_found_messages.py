"""A search of a channel's history is not over until the message that it found is on disk."""

import pytest

from bot.store.errors import StoreUnavailable
from bot.store.tables import SHARED
from cogs.tournament import tournaments
from tests.commands.steps import TWENTY_AGAINST_18, deal
from tests.tournament.night import Night


async def lose_track(club, rows):
    await club.bot.casino.database.write(
        lambda db: db.execute(f"UPDATE {rows} SET message = message - 1").close()
    )
    club.env.inject_error("*", "/channels/*", status=500, times=None)
    await club.restart()


async def fails_until_saved(club, monkeypatch, rows, message, found):
    database = club.bot.casino.database

    async def full(_job):
        raise StoreUnavailable("the disk is full")

    with club.env._bot_scope():
        with monkeypatch.context() as patched, pytest.raises(StoreUnavailable):
            patched.setattr(database, "write", full)
            await found()
        await found()
        stored = await database.read(
            lambda db: db.execute(f"SELECT message FROM {rows}").fetchall()
        )
    assert stored == [(message,)]


async def test_a_tables(club, rig, monkeypatch):
    await deal(club, rig, TWENTY_AGAINST_18)
    message = club.table().id
    await lose_track(club, "tables")
    where = club.guild.id, club.channel.id, SHARED, message
    await fails_until_saved(
        club, monkeypatch, "tables", message, lambda: club.bot.screens.found(*where)
    )


async def test_a_tournaments(club, monkeypatch):
    night = Night(club)
    await night.open(club.ann, start=False)
    message = night.board().id
    await lose_track(club, "tournaments")
    where = (club.guild.id, 1), club.channel.id, message
    await fails_until_saved(
        club, monkeypatch, "tournaments", message, lambda: tournaments(club.bot).shows.found(*where)
    )
