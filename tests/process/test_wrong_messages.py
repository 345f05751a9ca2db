"""Whatever Discord does to a call, the right message is on show once it stops."""

import asyncio
import io
import zipfile

import msgspec
import pytest

from bot.chat.api import SECONDS
from cogs.base import LONGEST_EXPORT_QUEUE
from tests.loopback import Player, until
from tests.loopback.interactions import ACKNOWLEDGE_SECONDS
from tests.process.seat import Seat

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def settings():
    return {"module": "tests.support.kept_workers"}


async def redrawn_by_channel(bot, **fault):
    """A hand in play, whose table has just been sent a channel edit that meets this fault."""
    ann, faults = await Seat(bot).deal(), bot.discord.faults
    bot.discord.interactions.expire(ann.channel)
    faults.add("callback", channel=ann.channel, error=10062, times=1)
    edits = faults.add("channel_edit", channel=ann.channel, **fault)
    Player(bot.discord, ann.channel, "Bob").press("Join")
    await until(lambda: edits.hits)
    return ann, edits


async def test_calls_that_outlast_their_time(bot):
    """One test, so that the time is waited out only once."""
    late = SECONDS + 0.5

    async def an_old_edit_never_has_the_last_word(**fault):
        ann, _ = await redrawn_by_channel(bot, times=1, **fault)
        await ann.press("Stand")
        await asyncio.sleep(late + 0.5)
        await ann.shown()
        assert "Bet again" in ann.channel.table.enabled

    async def an_export_may_take_longer_than_a_first_response():
        ann = await Seat(bot).deal()
        (file,) = (await ann.slash("privacy export").answer()).files.values()
        bot.discord.faults.uplink = len(file) / (ACKNOWLEDGE_SECONDS + 1)
        answer = await ann.slash("privacy export").answer()
        assert answer.private
        assert [len(again) for again in answer.files.values()] == [len(file)]

    await asyncio.gather(
        an_old_edit_never_has_the_last_word(error=429, retry_after=late),
        an_old_edit_never_has_the_last_word(before=late),
        an_export_may_take_longer_than_a_first_response(),
    )


async def test_a_table_too_old_to_edit_is_posted_again(bot):
    ann, edits = await redrawn_by_channel(bot, error=30046, retry_after=3)
    await until(lambda: "Bob" in ann.channel.table.text)
    await ann.shown()
    assert edits.hits == 1


async def test_a_press_under_a_cloudflare_ban_sends_one_request_and_is_shown_after_it(bot):
    ann = await Seat(bot).deal()
    await ann.shown()
    bot.discord.cloudflare.ban(1)
    ann.press("Hit")
    await until(lambda: ann.moves and ann.is_shown())
    assert bot.discord.cloudflare.turned_away == 1


@pytest.mark.parametrize(
    ("fault", "saying"),
    [({"error": 40005}, "refused the file"), ({"reset": True}, "did not reach")],
    ids=str,
)
async def test_a_failed_upload_gets_an_answer(bot, fault, saying):
    ann = await Seat(bot).deal()
    bot.discord.faults.add("token_edit", channel=ann.channel, times=1, **fault)
    answer = await ann.slash("privacy export").answer()
    assert saying in answer.text
    assert ann.whispers == [answer]


async def test_an_export_is_zipped_only_if_it_must_be_and_refused_if_that_is_too_big(bot):
    guild = bot.discord.add_guild()
    admin = await Seat(bot, guild, admin=True).deal()

    async def export(limit):
        guild.upload_limit = limit
        return await admin.slash("casino export").answer()

    ((name, whole),) = (await export(10_000_000)).files.items()
    assert list((await export(len(whole))).files) == [name]
    packed = (await export(len(whole) - 1)).files[f"{name}.zip"]
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert (
            msgspec.json.decode(archive.read(name))["players"]
            == msgspec.json.decode(whole)["players"]
        )
    refusal = await export(100)
    assert not refusal.files
    assert "blackjack-bot export" in refusal.text


async def test_each_person_has_one_place_in_a_short_queue_for_exports(bot):
    channel = Seat(bot).channel
    *people, last = (Player(bot.discord, channel) for _ in range(LONGEST_EXPORT_QUEUE + 1))
    uploads, asked = bot.discord.faults.add("token_edit", hold=True), []

    async def is_turned_away(person):
        return "still being made" in (await (person.slash("privacy export")).answer()).text

    for person in people:
        asked.append(person.slash("privacy export"))
        await until(lambda: uploads.hits == len(asked))
        if person is people[0]:
            assert await is_turned_away(person)
    assert await is_turned_away(last)
    uploads.release()
    for export in asked:
        assert (await export.answer()).files
    await last.slash("balance").answer()
    assert not await is_turned_away(people[0])
