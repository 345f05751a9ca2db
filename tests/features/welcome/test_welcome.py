"""One welcome as the bot joins, and never another."""

import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot.db import schema
from bot.features.welcome import service as welcome
from tests.support.casino import SERVER, House
from tests.support.club import answer
from tests.support.community import pinged
from tests.support.messages import buttons_of, text_of
from tests.support.steps import confirm

RELEASED = Path(__file__).parents[2] / "db" / "released"


async def join(club, *, system=True, **everyone_may):
    """The club becomes a new server, which has just added the bot."""
    club.guild = club.env.create_guild("New")
    rules = {club.guild.default_role: discord.PermissionOverwrite(**everyone_may)}
    club.channel = club.guild.create_text_channel("general", overwrites=rules)
    if system:
        club.env.backend.edit_guild(club.guild.id, {"system_channel_id": club.channel.id})
    admins = club.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    club.admin = club.guild.add_member(club.admin.user, roles=[admins])
    club.ann = club.guild.add_member(club.ann.user)
    await club.env.settle()


def welcomes(club):
    return [one for one in club.channel.history() if "Set up" in buttons_of(one)]


async def described_again(club, **more):
    backend = club.env.backend
    backend.emit(
        "GUILD_CREATE", {**guild_create_payload(backend, backend.get_guild(club.guild.id)), **more}
    )
    await club.env.settle()


async def lose_the_marks(club):
    await club.bot.casino.database.write(lambda db: db.execute("DELETE FROM welcomed").rowcount)


async def test_it_is_two_lines_with_play_and_set_up(club, rig):
    with club.calls() as calls:
        await join(club)
    (posted,) = welcomes(club)
    assert len(text_of(posted).splitlines()) == 2 and [*buttons_of(posted)] == ["Play", "Set up"]
    assert pinged(calls) == []
    await club.restart()
    rig.stack("2 9 3")
    assert "Hit" in buttons_of(answer(await club.press(club.ann, "Play", posted)))
    assert "Manage Server" in await club.refusal(club.press(club.ann, "Set up", posted))
    panel = answer(await club.press(club.admin, "Set up", posted))
    assert panel.ephemeral and "step 1 of 6" in text_of(panel)
    assert [text_of(one) for one in welcomes(club)] == [text_of(posted)]


@pytest.mark.parametrize(
    "why", [{"system": False}, {"send_messages": False}, {"view_channel": False}]
)
async def test_with_nowhere_to_post_it_goes_nowhere_then_or_later(club, why):
    with club.calls() as calls:
        await join(club, **why)
        opened = club.guild.create_text_channel("open")
        club.env.backend.edit_guild(club.guild.id, {"system_channel_id": opened.id})
        await described_again(club)
    assert [call for call in calls if call.method == "POST"] == []


async def test_nothing_brings_a_second_even_once_the_first_is_deleted(club):
    await join(club)
    club.env.backend.delete_message(club.channel.id, welcomes(club)[0].id)
    with club.calls() as calls:
        await confirm(club, club.admin, "casino reset", "Reset")
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
        await described_again(club, unavailable=False)
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
        await club.env.settle()
        await described_again(club)
        await club.restart()
    assert not [call for call in calls if call.path.startswith("/channels") and call.json]


async def test_a_backup_from_before_the_join_finds_the_welcome_that_was_posted(club):
    await join(club)
    await club.skip(600)
    await lose_the_marks(club)
    with club.calls() as calls:
        await club.restart()
    assert not [call for call in calls if call.path.startswith("/channels") and call.json]
    assert len(welcomes(club)) == 1 and club.export()["welcomed"] is True


@pytest.mark.parametrize(("since", "posted"), [(welcome.LATEST - 60, 1), (welcome.LATEST + 60, 0)])
async def test_a_server_first_seen_at_a_start_is_new_only_if_it_joined_lately(club, since, posted):
    await join(club, system=False)
    club.env.backend.edit_guild(club.guild.id, {"system_channel_id": club.channel.id})
    await club.skip(since)
    await lose_the_marks(club)
    await club.restart()
    assert len(welcomes(club)) == posted


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_a_released_databases_servers_have_had_the_bot(release):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript((RELEASED / f"{release}.sql").read_text("utf-8"))
        servers = {server for (server,) in db.execute("SELECT id FROM servers")}
        db.executescript((Path(schema.__file__).parent / "migrations/003_welcome.sql").read_text())
        assert welcome.marked(db) == servers != set()


def test_the_mark_is_exported_outlasts_an_import_and_is_given_to_an_old_export():
    with closing(House()) as house, closing(House()) as moved, closing(House()) as upgraded:
        unmarked = house.export()
        house.load(unmarked)
        assert not welcome.is_marked(house.db, SERVER)
        welcome.mark(house.db, SERVER)
        house.load(unmarked)
        moved.load(house.export())
        upgraded.load({key: value for key, value in unmarked.items() if key != "welcomed"})
        assert all(welcome.is_marked(one.db, SERVER) for one in (house, moved, upgraded))


async def test_the_first_hand_comes_from_a_shoe_that_was_sealed_in_time(club):
    await join(club)
    await club.wait(2)
    await club.press(club.ann, "Play", *welcomes(club))
    assert [shoe["late"] for shoe in club.export()["shoes"] if shoe["salt"]] == [False]
