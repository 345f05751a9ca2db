"""What neither `restore` nor `import` undoes."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import discord
import pytest

from bot.core.request import Who
from bot.features.badges import badge
from bot.features.badges import service as badges
from tests.features.tournament.night import Night
from tests.support import at_once
from tests.support.club import answer
from tests.support.steps import DAY, attached, casino, confirm, says, told

pytestmark = pytest.mark.usefixtures("kept_workers")


async def delete(club, member):
    await confirm(club, member, "privacy delete", "Delete my data")


async def play(club, member):
    await club.slash(member, "bet")
    await club.slash(member, "stand")


def is_stored(club, member):
    return str(member.id) in "\n".join(club.dump())


@pytest.fixture
def moderator(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(moderate_members=True))
    return club.guild.add_member(club.env.create_user("Mo"), roles=[role])


@pytest.fixture(autouse=True)
async def regulars(club):
    for member in (club.ann, club.bob):
        await club.slash(member, "daily")
    await club.skip(DAY)


async def test_a_break_a_ban_and_a_deletion_carry_over(club, host, copy, moderator):
    await play(club, club.cy)
    earlier = copy()
    await confirm(club, club.ann, "break", "Start my break", duration="1 week")
    await club.slash(moderator, "pit ban", player=club.bob, duration="2 days", reason="a script")
    await delete(club, club.cy)

    assert says(await host.go_back(earlier), "1 player who had deleted")
    assert says(await club.refused(club.ann, "bet"), "break")
    assert says(await club.refused(club.bob, "bet"), "a script")
    assert not says(await club.said(club.admin, "leaderboard", board="bankroll"), "Bob")
    assert [line["reason"] for line in club.export()["changes"]] == ["a script"]
    assert not is_stored(club, club.cy)
    await club.skip(2 * DAY + 1)
    assert says(await club.said(club.admin, "leaderboard", board="bankroll"), "Bob")


async def test_a_ban_that_was_lifted_stays_lifted(club, host, copy, moderator):
    await club.slash(moderator, "pit ban", player=club.bob)
    earlier = copy()
    await club.slash(moderator, "pit unban", player=club.bob)
    await host.go_back(earlier)
    await club.slash(club.bob, "daily")
    assert club.bankroll(club.bob) == 1200


async def test_what_a_deletion_left_is_what_they_had_then(club, host, copy):
    earlier = copy()
    await casino(club, "chips", action="set", player=club.ann, amount="7", reason="a test")
    await delete(club, club.ann)
    await host.go_back(earlier)
    await club.slash(club.ann, "daily")
    assert club.bankroll(club.ann) == 107


@pytest.mark.parametrize("reset", [False, True], ids=["", "after a reset"])
@pytest.mark.parametrize("days", [1, 40])
async def test_a_deletion_carries_over_without_its_remnant(club, host, copy, days, reset):
    earlier = copy()
    await delete(club, club.ann)
    await club.skip(days * DAY)
    if reset:
        await confirm(club, club.admin, "casino reset", "Reset")
    await host.go_back(earlier)
    assert not is_stored(club, club.ann)
    assert club.bankroll(club.bob) == 1100
    # The same copy cannot bring them back at a second try.
    await host.go_back(earlier)
    assert not is_stored(club, club.ann)


@pytest.mark.parametrize("deleted_again", [False, True])
async def test_an_account_opened_in_the_second_of_a_deletion(club, host, copy, deleted_again):
    def open_account(tx, now):
        tx.now = now
        tx.account(Who(club.ann.id, "Ann"))

    def delete_at(tx, now):
        tx.now = now
        at_once.delete_player(tx, club.ann.id)

    write, now = partial(club.bot.casino.write, club.guild.id), club.now()
    await write(delete_at, now)
    await write(open_account, now)
    earlier = copy()
    if deleted_again:
        await write(delete_at, now)
    await confirm(club, club.admin, "casino reset", "Reset")
    await host.go_back(earlier)
    assert is_stored(club, club.ann) != deleted_again


async def test_a_deletion_from_before_they_were_noted_is_told_by_its_rounds(club, host, copy):
    await play(club, club.ann)
    earlier = copy()
    await delete(club, club.ann)

    def as_in_format_2():
        with closing(sqlite3.connect(host.path)) as db:
            db.executescript("DELETE FROM deletions; DELETE FROM remnants")

    await host.go_back(earlier, as_in_format_2)
    assert not is_stored(club, club.ann)


async def test_a_player_sees_the_note_of_their_deletion_until_it_stops_naming_them(club):
    async def held():
        return json.loads(await attached(answer(await club.slash(club.ann, "privacy export"))))

    await delete(club, club.ann)
    assert (await held())["deleted_at"] == club.now()
    await club.skip(31 * DAY)
    assert "deleted_at" not in await held()
    assert not [row for row in club.dump() if row.startswith('INSERT INTO "remnant')]


async def test_an_entrant_with_no_account_stays_deleted(club, host):
    await Night(club).open(club.cy, start=False)
    earlier = host.backup()
    await delete(club, club.cy)
    await host.go_back(earlier)
    assert not is_stored(club, club.cy)


async def test_a_badge_holder_with_no_account_stays_deleted(club, host):
    def give(tx):
        badges.give(tx, club.cy.id, badge.DEVIATION, public=False)

    with club.env._bot_scope():
        await club.bot.casino.write(club.guild.id, give)
    earlier = host.backup()
    assert is_stored(club, club.cy)
    await delete(club, club.cy)
    await host.go_back(earlier)
    assert not is_stored(club, club.cy)


async def test_someone_who_came_back_before_the_copy_keeps_their_new_account(club, host, copy):
    await delete(club, club.ann)
    await club.skip(DAY)
    await club.slash(club.ann, "daily")
    earlier = copy()
    await confirm(club, club.admin, "casino reset", "Reset")
    await host.go_back(earlier)
    assert club.bankroll(club.ann) == 1100


async def test_going_back_too_far_and_forward_again_deletes_nobody(club, host, copy):
    too_far = copy()
    await club.slash(club.cy, "daily")
    await delete(club, club.ann)
    right = copy()
    await host.go_back(too_far)
    await host.go_back(right)
    assert club.bankroll(club.cy) == 1100


@pytest.mark.parametrize("name", ["ann", "cy"], ids=["a regular", "a newcomer"])
async def test_there_is_no_second_daily_challenge_or_days_hands(club, host, copy, name):
    member = getattr(club, name)
    await casino(club, "economy", hands_a_day=1)
    earlier = copy()
    await club.slash(member, "daily")
    await club.slash(member, "challenge")
    await play(club, member)

    await host.go_back(earlier)
    assert says(await club.refused(member, "daily"), "already")
    assert "1/10" not in await club.refused(member, "challenge")
    assert says(await club.refused(member, "bet"), "daily cap")
    await club.skip(DAY)
    assert "1/10" in await club.said(member, "challenge")


async def test_no_number_is_given_out_twice(club, host, copy, rig):
    def numbers(key):
        return {each["id"] for each in club.export()[key]}

    earlier, night = copy(), Night(club)
    side = club.guild.create_text_channel("side")
    rig.stack("K 10 Q 8")
    await club.slash(club.ann, "bet", side)
    old_stand = club.aim(club.ann, "Stand", club.table(side))
    await club.slash(club.ann, "stand", side)
    await night.open(start=False)
    old_enter = club.aim(club.bob, "Enter", night.board())
    shoes = numbers("shoes")

    await host.go_back(earlier)
    rig.stack("K 10 Q 8")
    await club.slash(club.ann, "bet", side)
    await club.land(old_stand)
    assert not numbers("rounds") and not numbers("shoes") & shoes
    await club.slash(club.admin, "tournament")
    assert says(told(await club.land(old_enter)), "is over")


async def test_a_called_off_tournaments_number_moves_with_an_export(club, host):
    await Night(club).open(start=False)
    moved = host.export()
    await host.go_back(moved, host.path.unlink)
    lobby = answer(await club.slash(club.admin, "tournament"))
    assert club.aim(club.ann, "Enter", lobby).custom_id.endswith(":2")


async def test_private_play_stays_private(club, host, copy):
    earlier = copy()
    await club.slash(club.ann, "blackjack", private=True)
    await host.go_back(earlier)
    assert answer(await club.slash(club.ann, "blackjack")).ephemeral


async def test_restore_says_what_it_could_not_carry(club, host):
    earlier = host.backup()
    said = await host.go_back(earlier, lambda: host.path.write_bytes(b"ruined" * 1000))
    assert says(said, "could not be read", "breaks; bans; strikes; deletions")
    assert says(await host.go_back(earlier, host.path.unlink), "no database", "breaks; bans")
    assert says(await host.go_back(earlier), "were carried over")


async def test_a_partly_damaged_database_gives_up_the_rest(club, host):
    earlier = host.backup()
    await confirm(club, club.ann, "break", "Start my break", duration="1 week")

    def ruin_the_bans():
        with closing(sqlite3.connect(host.path)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
            page, size = db.execute(query, ("bans",)).fetchone()
        with host.path.open("rb+") as file:
            file.seek((page - 1) * size)
            file.write(b"\xff" * size)

    assert says(await host.go_back(earlier, ruin_the_bans), "as in the backup: bans.")
    assert says(await club.refused(club.ann, "bet"), "break")


@pytest.mark.parametrize("stage", ["entering", "playing", "just called off"])
@pytest.mark.parametrize("down_for", [0, 600])
async def test_a_bet_for_a_tournament_that_the_copy_lacks_stakes_nothing(
    club, host, copy, stage, down_for
):
    earlier, night = copy(), Night(club)
    await night.open(club.ann, club.bob, start=stage != "entering")
    if stage == "just called off":
        await night.call_off()
    await club.bot.casino.scheduler.stop()
    await club.bot.casino.database.close()
    host.run(*earlier)
    club.env.backend.advance_clock(down_for)
    await club.restart()
    await club.wait(50)
    assert says(await club.refused(club.ann, "bet", amount="100"), "tournament is over")
    assert not answer(await club.slash(club.cy, "bet")).ephemeral
    await club.wait(15)
    assert 'tournament_exits" VALUES' not in "".join(club.dump())
    assert not says(await club.said(club.bob, "bet"), "tournament")
