"""Moderators: bans, strikes and their log."""

import json

import discord
import pytest
from discord import app_commands

from bot.chat.buttons import Button
from bot.db.database import Database
from tests.support.club import answer
from tests.support.messages import text_of
from tests.support.steps import (
    DAY,
    HOUR,
    TWENTY_AGAINST_18,
    attached,
    cash_in,
    casino,
    confirm,
    deal,
    league,
    line,
    says,
    set_bankroll,
    win,
)

pytestmark = pytest.mark.usefixtures("kept_workers")


@pytest.fixture
async def mod(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(moderate_members=True))
    made = club.guild.add_member(club.env.create_user("Mo"), roles=[role])
    await club.env.settle()
    return made


async def test_a_ban_stops_every_command_and_button_but_privacy(club, rig, mod):
    await win(club, rig, club.ann)
    board = answer(await club.slash(club.ann, "leaderboard"))
    await club.slash(mod, "pit ban", player=club.ann, reason="@everyone **bots**")
    needed = {"break": {"duration": "1 day"}}
    for command in club.bot.tree.get_commands():
        if isinstance(command, app_commands.Command):
            said = await club.refused(club.ann, command.name, **needed.get(command.name, {}))
            assert says(said, "banned") and "@everyone" not in said, command.name
    names = {each.name for each in club.bot.router.handlers if isinstance(each, Button)}
    for action in names - {"confirm", "cancel"}:
        press = club.aim(club.ann, "Bankrolls", board)._replace(custom_id=f"bj:{action}:1:1")
        assert says(await club.refusal(club.land(press)), "banned"), action

    mine = json.loads(await attached(answer(await club.slash(club.ann, "privacy export"))))
    assert mine["bans"][0]["reason"] == "@everyone **bots**"
    assert str(mod.id) not in json.dumps(mine)
    other = await club.another_server()
    assert not answer(await other.slash(other.ann, "bet")).ephemeral


async def test_a_ban_costs_others_no_trip_to_the_database(club, rig, mod, monkeypatch):
    await club.slash(mod, "pit ban", player=club.bob)
    await deal(club, rig, TWENTY_AGAINST_18)
    jobs = []
    read = Database.read
    monkeypatch.setattr(Database, "read", lambda self, job: jobs.append(job) or read(self, job))
    await club.press(club.ann, "Stand")
    assert jobs == [] and club.bankroll(club.ann) == 1010


async def test_a_live_hand_is_played_out_and_an_undealt_bet_goes_back(club, rig, mod):
    side = club.guild.create_text_channel("side")
    await deal(club, rig, "K 10 Q", club.bob, channel=side)
    await club.slash(club.ann, "bet", side, amount="70")
    await deal(club, rig, "2 10 3 4 8")
    await club.slash(mod, "pit ban", player=club.ann)
    assert club.bankroll(club.ann) == 990 and not says(club.text(side), "Ann")
    assert says(await club.refused(club.ann, "hint"), "banned")
    await club.press(club.ann, "Hit")
    await club.slash(club.ann, "stand")
    assert club.export()["rounds"][-1]["seats"][0]["moves"] == ["hit", "stand"]
    assert says(await club.refused(club.ann, "hit"), "banned")


async def test_a_solo_hand_is_played_out_too(club, rig, mod):
    rig.stack(TWENTY_AGAINST_18)
    table = answer(await club.slash(club.ann, "blackjack"))
    await club.slash(mod, "pit ban", player=club.ann)
    await club.press(club.ann, "Stand", table)
    assert club.bankroll(club.ann) == 1010
    assert says(await club.refused(club.ann, "blackjack"), "banned")


async def test_a_ban_hides_from_the_boards_until_it_runs_out(club, rig, mod):
    async def boards():
        return [
            says(await club.said(club.bob, "leaderboard", board=board), "Ann")
            for board in ("league", "bankroll")
        ]

    await cash_in(club, rig, club.ann, 20)
    said = await club.said(mod, "pit ban", player=club.ann, duration="2 hours")
    assert f"<t:{club.now() + 2 * HOUR}:" in said
    await club.slash(club.ann, "privacy export")
    await club.restart()
    assert says(await club.refused(club.ann, "daily"), "banned")
    assert await boards() == [False, False]
    await club.skip(2 * HOUR + 1)
    assert await boards() == [True, True]
    assert not answer(await club.slash(club.ann, "bet")).ephemeral


async def test_a_second_ban_replaces_the_first(club, mod):
    await club.slash(mod, "pit ban", player=club.ann, duration="1 hour")
    await club.slash(mod, "pit ban", player=club.ann)
    await club.skip(DAY)
    assert says(await club.refused(club.ann, "bet"), "banned")


async def test_a_ban_outlives_deletion_and_a_reset(club, rig, mod):
    await cash_in(club, rig, club.ann, 20)
    await club.slash(mod, "pit ban", player=club.ann, reason="two accounts")
    await confirm(club, club.ann, "privacy delete", "Delete my data")
    assert club.export()["players"] == []
    await confirm(club, club.admin, "casino reset", "Reset")
    assert says(await club.refused(club.ann, "bet"), "banned", "two accounts")
    await set_bankroll(club, club.ann, 5000)
    assert not says(await club.said(club.bob, "leaderboard", board="bankroll"), "Ann")
    assert line(await club.said(mod, "pit log", player=club.ann), "Mo", "two accounts")

    await club.skip(91 * DAY)
    assert line(await club.said(mod, "pit log", player=club.ann), "Mo", "two accounts")
    await club.slash(mod, "pit unban", player=club.ann)
    assert "two accounts" not in json.dumps(club.export())
    assert says(await club.said(club.bob, "leaderboard", board="bankroll"), "Ann")
    assert says(await club.refused(mod, "pit unban", player=club.ann), "not banned")


async def test_a_ban_withdraws_an_open_question(club, mod):
    question = answer(await club.slash(club.ann, "break", duration="1 day"))
    await club.slash(mod, "pit ban", player=club.ann)
    assert says(await club.refusal(club.press(club.ann, "Start my break", question)), "expired")


async def test_bans_that_are_refused(club, mod):
    assert says(await club.refused(mod, "pit ban", player=mod), "yourself")
    assert says(await club.refused(mod, "pit ban", player=club.admin), "only an admin")
    said = await club.refused(mod, "pit ban", player=club.ann, duration="soon")
    assert says(said, "soon", "nobody was banned")


async def test_a_strike_asks_first_and_leaves_past_seasons(club, rig, mod):
    await cash_in(club, rig, club.ann, 20)
    await confirm(club, club.admin, "casino season", "End the season", end_now=True)
    await cash_in(club, rig, club.ann, 90)
    question = answer(await club.slash(mod, "pit strike", player=club.ann, reason="a script"))
    assert says(text_of(question), "Ann", "+90") and league(club) == [(club.ann.id, 90)]

    await club.press(mod, "Strike", question)
    for period in ("season", "week", "month"):
        assert says(await club.said(club.bob, "leaderboard", period=period), "nobody")
    assert line(await club.said(club.bob, "leaderboard", period="all"), "🥇", "Ann", "+20")
    assert club.bankroll(club.ann) == 1110
    assert says(await club.refused(mod, "pit strike", player=club.ann), "no score")
    assert says(await cash_in(club, rig, club.ann, 5), "#1", "+5")


async def test_moderators_see_their_own_log_and_admins_see_it_too(club, rig, mod):
    await casino(club, "economy", daily="77")
    await deal(club, rig, TWENTY_AGAINST_18)
    assert says(await club.said(mod, "pit close", reason="a quarrel"), "1 table")
    assert club.bankroll(club.ann) == 1010
    await club.slash(mod, "pit ban", player=club.bob, reason="spam")
    log = await club.said(mod, "pit log")
    assert line(log, "Mo", "a quarrel") and line(log, club.bob.mention, "is banned")
    assert not says(log, "77")
    assert not says(await club.said(mod, "pit log", player=club.ann), "spam")
    assert line(await casino(club, "log"), "Mo", "spam")
    assert club.bot.tree.get_command("pit").default_permissions.moderate_members
