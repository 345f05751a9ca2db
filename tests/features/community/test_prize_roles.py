"""Which roles may be prizes, roles that the bot makes, and champions who come back."""

import discord
import pytest

from tests.features.community.test_roles import (
    bots_role,
    crowned,
    holders,
)
from tests.support.club import answer
from tests.support.community import allow, moderator, private_channel
from tests.support.languages import set_languages
from tests.support.steps import casino, confirm, line, says, told

pytestmark = pytest.mark.usefixtures("crown")


def prize(club, setting="champion_role"):
    return club.bot.get_guild(club.guild.id).get_role(int(club.export()["settings"][setting]))


async def hide_a_channel(club):
    shut = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    club.guild.create_text_channel("staff", overwrites=shut)
    await club.env.settle()


def rejoin(club, member):
    return club.guild.add_member(member.user)


@pytest.mark.parametrize("bit", [8, 41, 43, 44, 48, 52, 53, 60])
async def test_a_permission_that_is_not_known_to_be_harmless_is_refused(club, bit):
    role = club.guild.create_role("New", permissions=discord.Permissions(1 << bit))
    await club.env.settle()
    assert says(await club.refused(club.admin, "casino roles", skill=role), "harmless", "create")


async def test_a_harmless_permission_is_accepted(club):
    role = club.guild.create_role("Loud", permissions=discord.Permissions(send_tts_messages=True))
    await club.env.settle()
    assert says(await casino(club, "roles", skill=role), "Saved")


async def test_a_prize_that_gains_a_power_is_taken_back_until_it_loses_it(club):
    await crowned(club, club.ann)
    await allow(club, prize(club), create_events=True)
    assert holders(club, prize(club)) == set() and says(await casino(club, "settings"), "harmless")
    await allow(club, prize(club))
    assert holders(club, prize(club)) == {club.ann.id}


async def test_a_role_that_reads_the_log_is_refused(club):
    log, role = await private_channel(club), club.guild.create_role("Reader")
    await casino(club, "announce", log_channel=log)
    with club.env._bot_scope():
        known = club.bot.get_channel(log.id)
        await known.set_permissions(known.guild.get_role(role.id), view_channel=True)
    await club.env.settle()
    assert says(await club.refused(club.admin, "casino roles", skill=role), "log channel")


async def test_a_prize_waits_to_be_vouched_for_once_a_channel_is_hidden(club):
    role = prize(club)
    await crowned(club, club.bob)
    await hide_a_channel(club)
    assert line(await casino(club, "settings"), role.mention, "vouch")
    assert holders(club, role) == {club.bob.id}
    await crowned(club, club.ann)
    assert holders(club, role) == set()

    handle = club.guild.roles[role.name]
    assert says(await club.refused(club.admin, "casino roles", champion=handle), "cannot vouch")
    await confirm(club, club.admin, "casino roles", "I have checked", champion=handle)
    assert holders(club, role) == {club.ann.id} and "⚠️" not in await casino(club, "settings")
    assert line(await casino(club, "log"), "Vouched", role.mention)
    await club.restart()
    await crowned(club, club.cy)
    assert holders(club, role) == {club.cy.id}


async def test_the_bot_asks_where_another_bot_may_give_the_role_commands(club):
    role = club.guild.create_role("Sharp")
    other = club.guild.create_role("Other bot", managed=True)
    await club.env.settle()
    club.bot.get_guild(club.guild.id).get_role(other.id).tags = discord.RoleTags({"bot_id": "7"})
    assert says(await club.refused(club.admin, "casino roles", skill=role), "cannot vouch")


async def test_the_bot_makes_a_role_in_place_of_one_that_it_cannot_vouch_for(club):
    await hide_a_channel(club)
    other = club.guild.create_role("Other")
    saved = await confirm(club, club.admin, "casino roles", "Make a role", champion=other)
    made = prize(club)
    assert (made.name, made.permissions.value) == ("League champion", 0)
    assert made.mention in str(told(saved))
    await crowned(club, club.ann)
    assert holders(club, made) == {club.ann.id} and "⚠️" not in await casino(club, "settings")
    assert line(await casino(club, "log"), "Made", made.mention)


async def test_roles_that_the_bot_makes_are_named_in_the_servers_language(club):
    await set_languages(club, server="de", players="en-US")
    assert says(await casino(club, "roles", create="all"), "Saved", "League champion")
    names = {prize(club).name, prize(club, "skill_role").name}
    assert len(names) == 2 and not names & {"League champion", "Skill champion", "Champion"}


async def test_no_role_is_made_for_a_command_that_is_refused(club):
    async def refused(**options):
        return await club.refused(club.admin, "casino roles", create="skill", **options)

    role = club.guild.create_role("Sharp")
    before = len(club.env.backend.get_guild(club.guild.id).roles)
    assert says(await refused(skill=role), "not both")
    club.env.inject_error("POST", "/guilds/*/roles", status=400, code=30005)
    assert says(await refused(), "as many roles")
    club.env.inject_error("POST", "/guilds/*/roles", status=503)
    assert says(await refused(), "did not say")
    await allow(club, bots_role(club))
    assert says(await refused(), "bot needs", "Manage Roles")
    await allow(club, club.admins, manage_guild=True)
    assert says(await refused(), "Only an admin")
    assert len(club.env.backend.get_guild(club.guild.id).roles) == before


async def test_a_role_that_cannot_be_checked_just_now_is_not_accepted(club):
    role = club.guild.create_role("Sharp")
    club.env.inject_error("GET", "/applications/*/guilds/*/commands/permissions", status=503)
    assert says(await club.refused(club.admin, "casino roles", skill=role), "Try again")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("noticed", ["never", "on a board", "in a review"])
async def test_a_champion_who_rejoins_has_the_role_when_they_next_use_the_bot(
    club, noticed, restart
):
    await crowned(club, club.ann)
    club.guild.remove_member(club.ann)
    await club.wait(61)
    if noticed == "on a board":
        assert "Ann" not in await club.said(club.bob, "leaderboard", season=1)
    if noticed != "never":
        await casino(club, "roles")
    if restart:
        await club.restart()
    ann = rejoin(club, club.ann)
    await club.slash(club.bob, "help")
    assert holders(club, prize(club)) == set()
    await club.slash(ann, "help")
    assert holders(club, prize(club)) == {ann.id} and "⚠️" not in await casino(club, "settings")


async def test_a_champion_is_still_looked_out_for_once_the_bot_is_invited_back(club):
    await crowned(club, club.ann)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(1)
    # It starts with the server marked as gone, and then finds itself a member again.
    await club.restart()
    club.guild.remove_member(club.ann)
    ann = rejoin(club, club.ann)
    assert holders(club, prize(club)) == set()
    await club.slash(ann, "help")
    assert holders(club, prize(club)) == {ann.id}


@pytest.mark.parametrize("state", ["holding", "banned", "out of reach"])
async def test_a_champions_commands_cost_no_calls_about_roles(club, state):
    if state == "out of reach":
        await allow(club, bots_role(club))
    await crowned(club, club.ann)
    if state == "banned":
        await club.slash(await moderator(club), "pit ban", player=club.ann)
    with club.calls() as calls:
        for _ in range(3):
            assert answer(await club.slash(club.ann, "help"))
    assert [call.path for call in calls if "/guilds/" in call.path] == []
    assert bool(holders(club, prize(club))) == (state == "holding")
