"""Of two moves typed together only one acts, however long the second is held up."""

import asyncio

import pytest

from bot.features.table import play
from bot.features.table.loaded import TablesChanged
from bot.features.tournament import typed
from bot.features.tournament.director import News
from tests.support.steps import says, told, total


@pytest.fixture
def hit_twice(club, monkeypatch):
    """A second look at what is due is put off until the first move has been saved."""

    async def hit():
        casino, looks, moved = club.bot.casino, [], asyncio.Event()
        read = casino.read

        async def late_but_for_the_first(server, job, *args, **kwargs):
            if job in (play.view_of, typed.meaning):
                looks.append(job)
                if len(looks) > 1:
                    await moved.wait()
            return await read(server, job, *args, **kwargs)

        for news in (TablesChanged, News):
            casino.subscribe(news, lambda _: moved.set())
        monkeypatch.setattr(casino, "read", late_but_for_the_first)
        return [told(result) for result in await club.type_together(club.ann, "hit", "hit")]

    return hit


async def test_at_a_table_not_touched_since_the_start(club, rig, hit_twice):
    rig.stack("2 9 3 4 5")
    await club.slash(club.ann, "bet")
    await club.restart()
    first, second = await hit_twice()
    assert says(first, total(9)) and "already moved on" in second
    assert says(told(await club.slash(club.ann, "hit")), total(14))


async def test_in_a_tournament(club, night, shoes, hit_twice):
    shoes.update({0: "9 8", 1: "2 3 4 5", 2: "K Q"})
    await night.open(club.ann, club.bob)
    for member in (club.ann, club.bob):
        await night.press(member, "Bet 50")
    first, second = await hit_twice()
    assert says(first, total(9)) and "already moved on" in second
    assert says(told(await club.slash(club.ann, "hit")), total(14))


async def test_when_both_are_late_and_discord_is_slow_to_acknowledge_the_second(
    club, rig, monkeypatch
):
    rig.stack("2 9 3 4 5")
    await club.slash(club.ann, "bet")
    api, acknowledged, answered = club.bot.api, [], asyncio.Event()
    respond, edit = api.respond, api.edit_response

    async def slow_but_for_the_first(*call):
        acknowledged.append(await respond(*call))
        if len(acknowledged) > 1:
            await answered.wait()

    async def edit_and_tell(*call):
        answered.set()
        return await edit(*call)

    monkeypatch.setattr("bot.chat.intake.PATIENCE", -1)
    monkeypatch.setattr(api, "respond", slow_but_for_the_first)
    monkeypatch.setattr(api, "edit_response", edit_and_tell)
    _, second = await club.type_together(club.ann, "hit", "hit")
    assert "already moved on" in told(second)
    assert says(club.text(), total(9))
