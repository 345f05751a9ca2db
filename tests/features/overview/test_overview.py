"""`/casino stats`, as an admin reads it."""

from io import BytesIO

import pytest
from PIL import Image

from bot.features.overview import service, store
from tests.support.club import answer
from tests.support.messages import text_of
from tests.support.steps import (
    DAY,
    HOUR,
    TWENTY_AGAINST_18,
    attached,
    casino,
    confirm,
    deal,
    line,
    lose,
    says,
    win,
)


async def stats(club):
    return await casino(club, "stats")


async def three_play(club, rig):
    """The house ends 25 ahead."""
    await win(club, rig, club.ann, 10, club.guild.create_text_channel("one"))
    await lose(club, rig, club.bob, 30, club.guild.create_text_channel("two"))
    await lose(club, rig, club.cy, 5, club.guild.create_text_channel("three"))


async def to_noon(club):
    await club.skip(DAY - club.now() % DAY + 12 * HOUR)


async def test_an_empty_casino_says_so_privately_and_stores_nothing(club):
    assert "Nobody has played" in await club.refused(club.admin, "casino stats")
    assert "casino stats" not in club.ann.available_commands(club.channel)


async def test_a_week_is_shown_beside_the_last_and_names_nobody(club, rig):
    await to_noon(club)
    dee = club.member("Dee")
    await win(club, rig, club.ann)
    await club.slash(club.ann, "daily")
    await club.skip(HOUR)
    await win(club, rig, dee)
    await club.skip(7 * DAY)
    await three_play(club, rig)
    await club.slash(club.bob, "daily")
    await casino(club, "chips", action="give", player=club.ann, amount="70", reason="Ann's day")
    await casino(club, "chips", action="take", player=dee, amount="8", reason="a slip")

    shown = answer(await club.slash(club.admin, "casino stats"))
    said = text_of(shown)
    assert shown.ephemeral
    assert says(said, "3 players · 2 the week before", "3 hands · 2 the week before")
    assert says(line(said, "both weeks"), "1")
    assert line(said, "Busiest").endswith(f": <t:{club.now() // HOUR * HOUR}:t>")
    assert says(said, "Starting bankrolls: +2,000", "Daily chips: +100", "Gifts from admins: +70")
    assert says(said, "Taken by admins: -8", "Lost at the tables: -25")
    assert not any(word in said for word in ("Ann", "Bob", "Cy", "Dee", "<@", "Prizes", "privacy"))
    assert Image.open(BytesIO(await attached(shown))).format == "PNG"
    await club.restart()
    assert await stats(club) == said


async def test_one_private_players_hours_and_winnings_are_not_told(club, rig):
    await to_noon(club)
    await club.slash(club.ann, "blackjack", private=True)
    await club.slash(club.ann, "stand")
    await club.skip(HOUR)
    shown = answer(await club.slash(club.admin, "casino stats"))
    assert says(text_of(shown), "1 player", "1 hand", "need 3 players")
    assert not any(word in text_of(shown) for word in ("<t:", "the tables:"))
    assert not shown.attachments

    await club.skip(3 * HOUR)
    await three_play(club, rig)
    assert line(await stats(club), "Busiest").endswith(f": <t:{club.now() // HOUR * HOUR}:t>")


async def test_a_hand_in_play_is_not_counted(club, rig):
    await three_play(club, rig)
    before = await stats(club)
    await deal(club, rig, TWENTY_AGAINST_18, club.ann, bet=50)
    assert await stats(club) == before


@pytest.fixture
def remembering(monkeypatch):
    """Even a handful of rounds counts as a busy server's. Gives the rounds read since cleared."""
    monkeypatch.setattr(service, "WORTH_REMEMBERING", 1)
    monkeypatch.setattr(service, "WORTH_PREPARING", 1)
    read, real = [], store.at_tables

    def at_tables(db, server, numbers):
        read.extend(numbers)
        return real(db, server, numbers)

    monkeypatch.setattr(store, "at_tables", at_tables)
    return read


async def test_a_busy_servers_days_are_added_up_before_it_asks(club, rig, remembering):
    await to_noon(club)
    await win(club, rig, club.ann)
    await club.skip(DAY)
    await three_play(club, rig)
    await club.skip(DAY)
    remembering.clear()
    assert says(await stats(club), "3 players", "4 hands")
    assert {2, 3, 4}.isdisjoint(remembering)


async def test_a_deletion_and_a_reset_show_at_once(club, rig, remembering):
    await to_noon(club)
    await win(club, rig, club.admin)
    await club.skip(DAY)
    await three_play(club, rig)
    assert says(await stats(club), "4 players", "4 hands", "+4,000", "tables: -15")
    await confirm(club, club.bob, "privacy delete", "Delete my data")
    assert says(await stats(club), "3 players", "4 hands", "+3,000", "tables: -15")
    await confirm(club, club.admin, "casino reset", "Reset")
    assert "Nobody has played" in await stats(club)


@pytest.mark.parametrize("host_settings", [{"keep_rounds_days": 3}])
async def test_a_host_that_prunes_early_gets_no_false_comparison(club, rig, remembering):
    await to_noon(club)
    await win(club, rig, club.admin)
    await club.skip(DAY)
    await three_play(club, rig)
    assert says(await stats(club), "4 hands")
    await club.skip(5 * DAY)
    await win(club, rig, club.ann)
    said = await stats(club)
    assert says(said, "1 player", "1 hand", "keeps 3 days")
    assert "week before" not in said


async def test_imported_balances_are_a_source_of_their_own(club):
    file = ("balances.csv", f"user id,balance\n{club.ann.id},450\n{club.bob.id},50\n".encode())
    preview = answer(await club.slash(club.admin, "casino import", file=file))
    await club.press(club.admin, "Import", preview)
    assert says(await stats(club), "Imported: +500")
