"""The wire, through the real discord.py and real sockets, with a short time limit."""

import asyncio
import time
from contextlib import AsyncExitStack

import discord as library
import pytest

from bot.chat.api import GLOBAL_RATE, Callback, Code, DiscordApi, Token, Undelivered
from bot.chat.parts import Colour, Upload, panel, picture, plain
from bot.chat.reply import Reply
from bot.core.meter import Meter
from tests.loopback import Interaction, Loopback, payloads, until
from tests.loopback.interactions import PRESS, SILENT


@pytest.fixture
async def discord(monkeypatch):
    async with Loopback() as discord:
        monkeypatch.setattr("discord.http.Route.BASE", f"{discord.url}/api/v10")
        yield discord
    assert discord.rest.mistakes == []


@pytest.fixture
def blocks():
    """What the API has told of Cloudflare's blocks."""
    return []


@pytest.fixture
async def connect(discord, blocks):
    async with AsyncExitStack() as stack:

        async def connect(clock=time.monotonic, **shards):
            client = library.AutoShardedClient(intents=library.Intents.none(), **shards)
            stack.push_async_callback(client.http.close)
            api = DiscordApi(client, Meter(), clock, on_block=blocks.append)
            stack.push_async_callback(api.aclose)
            await client.login(discord.token)
            return api

        yield connect


@pytest.fixture
async def api(connect):
    return await connect()


@pytest.fixture
def message(discord):
    return discord.add_guild().add_channel().post({"content": "first"}, {})


@pytest.fixture
def edit(api, message):
    return lambda text: api.edit(message.channel.id, message.id, plain(text))


@pytest.fixture
def fails(edit, monkeypatch):
    """An edit that is given almost no time."""

    async def fails(text):
        with monkeypatch.context() as patch, pytest.raises(Undelivered) as caught:
            patch.setattr("bot.chat.api.SECONDS", 0.2)
            await edit(text)
        return caught.value

    return fails


@pytest.mark.parametrize("fault", [{"error": 429, "retry_after": 0.5}, {"error": 502}], ids=str)
async def test_a_write_that_was_given_up_is_not_retried(discord, message, fails, fault):
    discord.faults.add("channel_edit", times=1, **fault)
    assert await (await fails("stale")).pending is False
    assert (message.text, discord.rest.calls["channel_edit"]) == ("first", 1)


@pytest.fixture
async def token(discord, message):
    pressed = Interaction(payloads.snowflake(), PRESS, message.channel, payloads.BOT, message)
    return Token(pressed.id, payloads.APPLICATION, discord.interactions.add(pressed))


@pytest.mark.parametrize("error", [429, 502])
async def test_an_answer_is_tried_again_after_a_passing_fault(discord, api, message, token, error):
    class Subclass(str):
        pass

    discord.faults.add("callback", times=1, error=error)
    await api.respond(token, Callback.UPDATE, plain(Subclass("second")))
    assert (message.text, discord.rest.calls["callback"]) == ("second", 2)


async def test_an_answer_that_is_refused_says_why_and_is_not_tried_again(discord, api, token):
    await api.respond(token, Callback.UPDATE, plain("second"))
    with pytest.raises(Undelivered) as caught:
        await api.respond(token, Callback.UPDATE, plain("third"))
    assert (caught.value.code, discord.rest.calls["callback"]) == (Code.ALREADY_ACKNOWLEDGED, 2)


async def test_an_answer_waits_for_one_that_discord_still_holds(
    discord, api, message, token, monkeypatch
):
    held, pending = discord.faults.add("callback", times=1, hold=True), []
    monkeypatch.setattr("bot.chat.api.SECONDS", 0.3)
    for text in ("second", "third"):
        with pytest.raises(Undelivered) as caught:
            await api.respond(token, Callback.UPDATE, plain(text))
        pending.append(caught.value.pending)
        await until(lambda: held.hits)
    held.release()
    assert await asyncio.gather(*pending) == [True, False]
    assert (message.text, discord.rest.calls["callback"]) == ("second", 1)


async def test_an_answer_that_was_given_up_is_not_retried(
    discord, api, message, token, monkeypatch
):
    discord.faults.add("callback", times=1, error=502)
    monkeypatch.setattr("bot.chat.api.SECONDS", 0.2)
    with pytest.raises(Undelivered) as caught:
        await api.respond(token, Callback.UPDATE, plain("stale"))
    assert await caught.value.pending is False
    assert (message.text, discord.rest.calls["callback"]) == ("first", 1)


async def test_a_write_that_discord_still_holds_is_pending_until_it_lands(discord, message, fails):
    held = discord.faults.add("channel_edit", hold=True)
    error = await fails("stale")
    await until(lambda: held.hits)
    assert not error.pending.done()
    held.release()
    assert await error.pending is True
    assert message.text == "stale"


async def test_giving_up_during_a_global_limit_blocks_no_later_call(discord, message, edit, fails):
    limit = discord.rest.global_limit
    limit.limit, limit.seconds = 0, 0.5
    error = await fails("stale")
    await until(lambda: discord.rest.errors[429])
    limit.limit = 50
    await error.pending
    await edit("newest")
    assert message.text == "newest"


async def test_too_many_old_edits_is_told_at_once(discord, edit):
    discord.faults.add("channel_edit", error=30046, retry_after=3)
    with pytest.raises(Undelivered) as caught:
        await edit("second")
    assert (caught.value.code, caught.value.pending) == (Code.TOO_MANY_OLD_EDITS, None)
    assert discord.rest.calls["channel_edit"] == 1


async def test_nothing_is_sent_until_cloudflares_ban_ends(discord, message, edit, fails):
    discord.cloudflare.ban(2)
    with pytest.raises(Undelivered):
        await edit("banned")
    errors = [await fails("banned") for _ in range(5)]
    assert {error.status for error in errors} == {429}
    # One caller's impatience is not the end of the ban.
    errors[0].pending.cancel()
    await asyncio.gather(errors[-1].pending, edit("after"))
    assert (message.text, discord.cloudflare.turned_away) == ("after", 1)


async def test_processes_share_the_global_limit_by_their_shards(discord, connect):
    guild, now, allowed = discord.add_guild(), 0, []
    discord.rest.global_limit.limit = 1000

    async def in_one_second(api):
        """Its allowance: with the clock stopped, a call beyond it waits and sends nothing."""
        nonlocal now
        before, now = discord.rest.calls["member"], 0
        asking = [asyncio.create_task(api.member_name(guild.id, 1)) for _ in range(60)]
        for moment in (0, 0.5, 1):
            now = moment
            await asyncio.sleep(2 / GLOBAL_RATE)
        await until(lambda: not api._time_limit.running)
        for task in asking:
            task.cancel()
        return discord.rest.calls["member"] - before

    for shards in ([0], [1, 2, 3]):
        api = await connect(lambda: now, shard_ids=shards, shard_count=4)
        allowed.append(await in_one_second(api))
    assert allowed == [11, 34]


async def test_a_post_and_an_edit_carry_their_pictures(api, message):
    def chart(name):
        upload = Upload(name, name.encode())
        return panel(Colour.FELT, picture(upload, "A chart"), upload=upload)

    channel = message.channel
    posted = channel.messages[await api.post(channel.id, chart("a.png"), "1")]
    assert posted.files == {"a.png": b"a.png"}
    await api.edit(channel.id, posted.id, chart("b.png"))
    assert posted.files == {"b.png": b"b.png"}


async def test_a_post_pings_only_those_it_is_told_to(api, message):
    channel, words = message.channel, plain("<@1> and <@2>")
    quiet = await api.post(channel.id, words, "1")
    loud = await api.post(channel.id, words, "2", ping=[2, 2])
    assert [channel.messages[each].pinged for each in (quiet, loud)] == [(), (2,)]


@pytest.mark.parametrize("in_place", [False, True], ids=["new", "in place"])
async def test_a_file_goes_up_after_the_acknowledgement(discord, api, message, in_place):
    pressed = Interaction(payloads.snowflake(), PRESS, message.channel, payloads.BOT, message)
    token = Token(pressed.id, payloads.APPLICATION, discord.interactions.add(pressed))
    reply = Reply(api, token, message.id, private=False)
    await (reply.update if in_place else reply.send)(plain("Here", Upload("a.json", b"{}")))
    assert pressed.callback == SILENT
    assert (pressed.shown.files, pressed.shown is message) == ({"a.json": b"{}"}, in_place)


async def test_one_nonce_in_two_channels_makes_a_message_in_each(discord, api):
    channels = [discord.add_guild().add_channel() for _ in range(2)]
    for channel in channels * 2:
        await api.post(channel.id, plain("Hello"), "same")
    assert [len(channel.messages) for channel in channels] == [1, 1]


async def test_when_a_second_routes_short_block_ends_only_the_first_is_avoided(
    discord, api, message, edit, fails, blocks
):
    channel = message.channel.id
    discord.cloudflare.ban(600, "channel_delete")
    with pytest.raises(Undelivered):
        await api.delete(channel, message.id)
    assert blocks == []
    discord.cloudflare.ban(1, "channel_post")
    with pytest.raises(Undelivered):
        await api.post(channel, plain("Hello"), "n")
    await (await fails("stopped")).pending
    await edit("after")
    with pytest.raises(Undelivered):
        await api.delete(channel, 5)
    assert (blocks, discord.cloudflare.turned_away) == ([True, False], 2)
