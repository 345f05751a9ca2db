"""A night's opening, its mentions, its prize and its points, in the simulated server."""

import discord
import pytest
from simcord.backend.models.channel import Overwrite, OverwriteType

from bot.chat.api import Undelivered
from bot.core.durations import HOUR
from tests.features.nights.evening import (
    WEEK,
    be_down_until,
    confirm,
    everyone_wins,
    go_to,
    lobbies,
    pinged,
    play,
    posts,
    set_for,
)
from tests.support.club import answer
from tests.support.messages import buttons_of, text_of
from tests.support.panels import Panel


async def remind(club, member):
    return text_of(answer(await club.press(member, "Remind me", *lobbies(club))))


async def log(club, admin=None):
    return await club.said(admin or club.admin, "casino log")


async def test_entry_opens_an_hour_before_and_the_podium_names_the_next(club, news, shoes):
    everyone_wins(shoes)
    await club.admin.slash(club.channel, "casino announce", channel=news)
    starts = await set_for(club, prize="100")
    await go_to(club, starts - HOUR - 10)
    assert posts(club.channel) == posts(news) == []
    with club.calls() as calls:
        await club.wait(12)
    assert pinged(calls) == []
    assert f"<t:{starts}:R>" in text_of(*lobbies(club))
    assert f"Enter in <#{club.channel.id}>" in text_of(*posts(news))

    podium = await play(club, club.ann, club.bob, club.cy)
    assert "Ann wins!" in podium
    assert f"Next game night: <t:{starts + WEEK}:F>" in podium
    assert "Remind me" in buttons_of(posts(club.channel)[-1])
    assert club.bankroll(club.ann) == 1100
    board = await club.said(club.bob, "leaderboard", board="nights")
    assert "10 points (1 night)" in board and "7 points" in board and "5 points" in board

    await confirm(club, club.admin, "casino season", end_now=True)
    await club.wait(2)
    assert "Game nights" in text_of(posts(news)[-1])
    assert "10 points" in await club.said(club.cy, "leaderboard", board="nights", season=1)


async def test_only_those_who_asked_and_may_play_are_mentioned_and_only_once(club):
    starts = await set_for(club, HOUR // 2)
    changed, deleted = club.member("Di"), club.member("Ed")
    for member in (club.ann, club.bob, club.cy, changed, deleted):
        assert "will be mentioned" in await remind(club, member)
    assert "will not be mentioned" in await remind(club, changed)
    await confirm(club, club.bob, "break", duration="10 days")
    await confirm(club, deleted, "privacy delete")
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(moderate_members=True))
    mod = club.guild.add_member(club.env.create_user("Mod"), roles=[mods])
    await club.slash(mod, "pit ban", player=club.cy)
    await go_to(club, starts)

    with club.calls() as calls:
        await go_to(club, starts + WEEK - HOUR)
        await club.restart()
        await club.wait(60)
    assert pinged(calls) == [club.ann.id]
    assert "will not be mentioned" in await remind(club, club.cy)
    assert "banned" in await remind(club, club.cy)
    await go_to(club, starts + WEEK)
    assert not any(f"<@{club.ann.id}>" in text_of(m) for m in posts(club.channel))

    with club.calls() as calls:
        await go_to(club, starts + 2 * WEEK - HOUR)
    assert pinged(calls) == [club.ann.id, club.bob.id]


@pytest.mark.parametrize("was_open", [False, True])
@pytest.mark.parametrize("late", [60, 14 * 60, 15 * 60, 3 * WEEK + HOUR])
async def test_it_starts_up_to_15_minutes_late_or_skips_the_week(club, late, was_open):
    starts = await set_for(club, HOUR // 2 if was_open else 2 * HOUR)
    for member in (club.ann, club.bob) if was_open else ():
        await club.press(member, "Enter", *lobbies(club))
    await be_down_until(club, starts + late)
    if late < 15 * 60:
        for member in (club.ann, club.bob):
            await club.press(member, "Enter", *lobbies(club))
        while lobbies(club):
            await club.wait(10)
        assert club.now() <= starts + 15 * 60 + 12
        assert any("Hand 1 of 5" in text_of(m) for m in posts(club.channel))
        assert "Skipped" not in await log(club)
    else:
        assert ["within 15 minutes" in text_of(m) for m in posts(club.channel)] == [True] * was_open
        assert f"**Skipped** the game night of <t:{starts}:f>" in await log(club)
        following = starts + (late // WEEK + 1) * WEEK
        assert f"<t:{following}:F>" in await club.said(club.admin, "casino gamenight")


async def test_it_takes_its_channel_from_an_unstarted_tournament(club, night):
    starts = await set_for(club)
    await go_to(club, starts - HOUR - 60)
    await night.open(club.bob, by=club.ann, start=False, starts_in="2 days")
    await go_to(club, starts - HOUR)
    assert "Game night needs this channel" in text_of(posts(club.channel)[0])
    assert "Game night needs this channel" in night.sees(club.bob)
    assert len(lobbies(club)) == 1


async def test_it_waits_for_a_running_tournament_which_earns_no_points(club, night):
    starts = await set_for(club)
    await go_to(club, starts - HOUR - 20)
    await night.open(club.ann, club.bob, hands=5)
    await night.play_hand(club.ann, club.bob)
    await club.wait(30)
    assert lobbies(club) == []
    assert "once the tournament" in await club.said(club.admin, "casino gamenight")
    await club.wait(300)
    assert f"<t:{starts}:R>" in text_of(*lobbies(club))
    assert f"Next game night: <t:{starts}:F>" in text_of(posts(club.channel)[0])
    assert len(club.export()["tournaments"]) == 1
    assert not club.export().get("night_scores")


async def test_three_quiet_nights_in_a_row_pause_it(club):
    starts = await set_for(club)
    for week in range(6):
        await go_to(club, starts + week * WEEK - HOUR)
        assert len(lobbies(club)) == 1
        if week == 2:
            await play(club, club.ann, club.bob)
        else:
            await go_to(club, starts + week * WEEK)
    for told in (text_of(posts(club.channel)[-1]), await log(club)):
        assert "paused" in told and "`/casino gamenight off:False`" in told
    await go_to(club, starts + 6 * WEEK - HOUR)
    assert lobbies(club) == []
    await club.slash(club.admin, "casino gamenight", off=False)
    await club.wait(2)
    assert len(lobbies(club)) == 1


async def test_a_deleted_channel_pauses_it_until_it_is_resumed_in_another(club, news):
    starts = await set_for(club)
    club.env.backend.delete_channel(club.channel.id)
    club.channel = news
    await club.wait(2)
    assert "channel was deleted" in await club.said(club.admin, "casino gamenight")
    await club.slash(club.admin, "casino gamenight", off=False)
    await go_to(club, starts - HOUR)
    assert len(lobbies(club, news)) == 1


@pytest.mark.parametrize("late", [False, True])
async def test_a_channel_that_is_no_longer_allowed_warns_and_then_pauses_it(club, news, late):
    starts = await set_for(club, HOUR // 2)
    await remind(club, club.ann)
    await go_to(club, starts)
    warning = f"Game night is in <#{club.channel.id}>"
    assert warning in await club.said(club.admin, "casino channels", allow=news)
    assert warning in await club.said(club.admin, "casino gamenight")
    assert warning in (await Panel.open(club, "setup")).text
    with club.calls() as calls:
        await (be_down_until if late else go_to)(club, starts + WEEK - HOUR + 60 * late)
    assert lobbies(club) == pinged(calls) == []
    for told in (text_of(posts(club.channel)[-1]), await log(club)):
        assert "no longer allowed" in told
    club.channel = news
    await club.slash(club.admin, "casino gamenight", off=False)
    await club.wait(2)
    assert len(lobbies(club, news)) == 1


@pytest.mark.parametrize("lost", ["before entry opens", "during entry", "never"])
async def test_the_log_says_once_that_the_bot_cannot_post_in_its_channel(club, news, lost):
    starts, channel = await set_for(club), club.channel
    if lost == "during entry":
        await go_to(club, starts - HOUR)
    if lost != "never":
        denied = discord.Permissions(send_messages=True).value
        muted = Overwrite(club.guild.id, OverwriteType.ROLE, deny=denied)
        club.env.backend.set_overwrite(channel.id, muted)
        await club.env.settle()
    club.channel, cause = news, f"cannot post in <#{channel.id}>"
    await go_to(club, starts - HOUR + 5)
    assert (cause in await log(club)) == (lost == "before entry opens")
    for moment in (starts, starts + HOUR + 120):
        await go_to(club, moment)
    said = await log(club)
    assert said.count(cause) == said.count("**Send Messages**") == (lost != "never")


async def test_a_channel_that_is_allowed_again_by_its_category_keeps_its_night(club, news):
    games = club.guild.create_category("games")
    club.channel = club.guild.create_text_channel("casino", category=games)
    starts = await set_for(club)
    await club.slash(club.admin, "casino channels", allow=news)
    await club.wait(60)
    assert "Game night" not in await club.said(club.admin, "casino channels", allow=games)
    await go_to(club, starts - HOUR)
    await club.press(club.ann, "Enter", *lobbies(club))
    assert "Ann" in text_of(*lobbies(club))


@pytest.mark.parametrize("when", ["before it opens", "during play"])
@pytest.mark.parametrize("how", ["loses the role", "leaves", "deletes their data"])
async def test_a_prize_is_not_paid_once_its_giver_may_not_grant_one(club, shoes, how, when):
    everyone_wins(shoes)
    giver, backend = club.member("Giver", admin=True), club.env.backend
    starts = await set_for(club, by=giver, prize="100")
    await club.slash(club.admin, "casino gamenight", hands=6)

    async def lose_it():
        if how == "loses the role":
            backend.remove_member_role(club.guild.id, giver.id, club.admins.id)
        elif how == "leaves":
            backend.remove_member(club.guild.id, giver.id)
        else:
            await confirm(club, giver, "privacy delete")

    early = when == "before it opens"
    if early:
        await lose_it()
    await go_to(club, starts - HOUR)
    assert ("Prize: 100" in text_of(*lobbies(club))) is not early
    podium = await play(club, club.ann, club.bob, before_the_end=None if early else lose_it)
    assert "Ann wins!" in podium and "Prize: " not in podium
    assert club.bankroll(club.ann) == 1000
    if not (early and how == "deletes their data"):
        assert "no prize this time" in podium
        assert "**Dropped** the prize of 100" in await log(club)


async def test_whoever_set_the_prize_has_no_say_over_the_night(club):
    giver = club.member("Giver", admin=True)
    await set_for(club, HOUR // 2, by=giver, prize="100")
    club.env.backend.remove_member_role(club.guild.id, giver.id, club.admins.id)
    assert "a moderator" in text_of(answer(await club.press(giver, "Call off", *lobbies(club))))


@pytest.mark.parametrize(("silence", "bankroll"), [(60, 1100), (900, 1000)])
async def test_a_prize_waits_for_discords_word_on_its_giver(
    club, shoes, monkeypatch, silence, bankroll
):
    async def no_answer(_server, _user):
        raise Undelivered(503)

    everyone_wins(shoes)
    with monkeypatch.context() as patch:
        patch.setattr(club.bot.api, "member_roles", no_answer)
        await set_for(club, HOUR // 2, prize="100")
        assert "Prize: 100" in text_of(*lobbies(club))
        assert "Confirming" in await play(club, club.ann, club.bob)
        await club.wait(silence)
    await club.wait(600)
    assert "Ann wins!" in text_of(posts(club.channel)[-1])
    assert club.bankroll(club.ann) == bankroll
