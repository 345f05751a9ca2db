"""`/casino gamenight`."""

from datetime import time

import discord
import pytest

from bot.core.changes import Change
from bot.core.durations import HOUR
from bot.features.nights import messages, schedule, zones
from bot.words import speaking
from tests.features.nights.evening import WEEK, go_to, lobbies, posts, set_for
from tests.support.messages import text_of

FRIDAYS = {"day": "friday", "time": "8pm", "zone": "new york"}


async def test_it_is_set_shown_changed_stopped_and_resumed(club):
    async def said(**options):
        return await club.said(club.admin, "casino gamenight", **options)

    assert "no game night" in await said()
    assert "no game night" in await said(off=True)
    first = await said(**FRIDAYS, prize="250")
    assert "Friday at 8:00\u202fPM (New York)" in first
    assert "Prize: 250" in first
    assert await said() == first
    assert await said(hands=7) == first.replace("10 hands", "7 hands")
    stopped = await said(off=True)
    assert "off:False" in stopped and "<t:" not in stopped
    await club.skip(WEEK)
    assert posts(club.channel) == []
    assert "7 hands" in await said(off=False)
    log = await club.said(club.admin, "casino log")
    assert log.count("**Set** game night: Friday at 8:00\u202fPM") == 3
    assert "**Turned off** game night" in log


@pytest.mark.parametrize("how", ["loses the role", "leaves"])
async def test_a_prize_that_would_not_be_paid_is_not_listed_as_one(club, how):
    giver, backend = club.member("Giver", admin=True), club.env.backend
    await club.slash(giver, "casino gamenight", **FRIDAYS, prize="250")
    assert "Prize: 250" in await club.said(club.admin, "casino gamenight")
    if how == "leaves":
        backend.remove_member(club.guild.id, giver.id)
    else:
        backend.remove_member_role(club.guild.id, giver.id, club.admins.id)
    for options in ({}, {"hands": 6}):
        said = await club.said(club.admin, "casino gamenight", **options)
        assert "prize of 250 will not be paid" in said and "Prize: " not in said
    said = await club.said(club.admin, "casino gamenight", prize="250")
    assert "Prize: 250" in said and "not be paid" not in said


def test_every_zone_has_a_readable_name():
    cities = {zone: zones.city(zone) for zone in zones.names()}
    assert (cities["Asia/Kolkata"], cities["Etc/GMT+5"]) == ("Kolkata", "Etc/GMT+5")
    assert [zone for zone, city in cities.items() if "Unknown" in city or "_" in city] == []


@pytest.mark.parametrize("logged", ["4 1440 UTC 1 5", "4 60 Mars/Olympus 1 5"])
def test_an_imported_log_line_with_no_real_time_is_shown_as_it_is(logged):
    line = messages.LOG_LINES["night"](Change(1, 0, 1, "Admin", "night", "0", logged, None, None))
    assert logged in line


async def test_with_no_zone_it_says_that_it_is_utc(club):
    said = await club.said(club.admin, "casino gamenight", day="monday", time="20h")
    assert "That time is UTC" in said


@pytest.mark.parametrize(
    ("options", "example"),
    [
        (FRIDAYS | {"time": "25:00"}, "`20:00`"),
        (FRIDAYS | {"time": "8"}, "`8pm`"),
        (FRIDAYS | {"zone": "Narnia"}, "`Europe/London`"),
        (FRIDAYS | {"zone": "EST"}, "`America/New_York`"),
        (FRIDAYS | {"prize": "lots"}, "lots"),
        (FRIDAYS | {"off": True}, "with no other option"),
        ({"day": "friday"}, "day:friday time:20:00"),
        ({"off": False}, "day:friday time:20:00"),
    ],
)
async def test_bad_options_are_refused_with_an_example(club, options, example):
    await club.slash(club.admin, "casino gamenight")
    assert example in await club.refused(club.admin, "casino gamenight", **options)


async def test_a_channel_where_it_could_not_be_played_is_refused(club, news):
    hidden = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    shut = club.guild.create_text_channel("shut", overwrites=hidden)

    async def refusal(channel):
        # `club.slash` takes `channel` for where it is typed.
        asked = club.admin.slash(club.channel, "casino gamenight", channel=channel, **FRIDAYS)
        return await club.refusal(asked)

    await club.admin.slash(club.channel, "casino channels", allow=club.channel)
    said = await refusal(shut)
    assert f"<#{shut.id}>" in said and "casino gamenight" in said and "announce" not in said
    assert "not played in this channel" in await refusal(news)


async def test_a_city_is_suggested_with_its_clock(club):
    found = await club.admin.autocomplete(club.channel, "casino gamenight", "zone", "mumb")
    assert [choice["value"] for choice in found] == ["Asia/Kolkata"]
    assert schedule.read_time(found[0]["name"].split(" · ")[1]) == (club.now() // 60 + 330) % 1440


def test_a_time_and_a_city_are_written_as_the_reader_would():
    with speaking("de"):
        assert (messages.clock(time(20)), zones.city("Europe/Warsaw")) == ("20:00", "Warschau")


async def test_an_open_night_follows_a_change(club):
    starts = await set_for(club, HOUR // 2)
    await club.slash(club.admin, "casino gamenight", hands=8, prize="40")
    await club.wait(2)
    (lobby,) = lobbies(club)
    assert "8 hands" in text_of(lobby) and "Prize: 40" in text_of(lobby)

    moved = await set_for(club, 3 * HOUR)
    await club.wait(2)
    assert "has moved game night" in text_of(posts(club.channel)[0])
    await go_to(club, starts)
    assert lobbies(club) == []
    await go_to(club, moved - HOUR)
    assert len(lobbies(club)) == 1

    assert "called off" in await club.said(club.admin, "casino gamenight", off=True)
    await club.wait(2)
    assert lobbies(club) == []
    await club.slash(club.admin, "casino gamenight", off=False)
    await club.wait(2)
    assert f"<t:{moved}:R>" in text_of(*lobbies(club))


async def test_a_night_that_was_called_off_is_not_opened_again_by_a_change(club, night):
    starts = await set_for(club, HOUR // 2)
    await night.call_off()
    for options in ({"hands": 6}, {"off": True}, {"off": False}):
        said = await club.said(club.admin, "casino gamenight", **options)
    await club.wait(2)
    assert f"<t:{starts + WEEK}:F>" in said
    assert lobbies(club) == []
