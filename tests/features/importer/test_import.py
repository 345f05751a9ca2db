"""`/casino import`: what the preview tells an admin."""

import json

import pytest

from bot.core import big_jobs, capacity
from bot.db.errors import StoreUnavailable
from bot.features.importer import service as importer
from cogs import importer as cogs_importer
from tests.support.club import answer
from tests.support.steps import confirm, line, says, told

pytestmark = pytest.mark.usefixtures("kept_workers")

STRANGER = 412345678901234567


def sheet(balances):
    rows = "".join(f"<@{user}>,{amount}\n" for user, amount in balances.items())
    return "a.csv", f"user_id,balance\n{rows}".encode()


async def preview(club, file):
    return await club.refused(club.admin, "casino import", file=file)


async def test_the_preview_names_members_strangers_and_columns(club):
    rows = f"user_id,balance,bank,last_daily\n<@{club.ann.id}>,40,900,\n{STRANGER},25,0,\n"
    shown = await preview(club, ("a.csv", rows.encode()))
    assert line(shown, "Ann", "940") and line(shown, str(STRANGER), "25", "not in this server")
    assert says(shown.replace("\\", ""), "user_id", "“balance” and “bank”", "out: “last_daily”")
    assert "⚠️" not in shown


async def test_the_preview_warns_of_strangers_and_of_balances_that_dwarf_the_bets(club):
    shown = await preview(club, sheet({STRANGER + n: 25_000_000 for n in range(11)}))
    assert line(shown, "⚠️", "Nobody listed is in this server")
    assert line(shown, "⚠️", "25,000,000", "largest bet", "100")


async def test_a_file_of_rounded_ids_is_refused_in_one_go(club):
    rows = "".join(f"41234567890{number}000,5\n" for number in range(1001, 1021))
    shown = await preview(club, ("a.csv", rows.encode()))
    assert shown.count("rounded off") == 1 and says(shown, "Row 1", "19 more")


async def test_a_files_own_words_stay_text_and_fit_the_message(club):
    fields = {f"@everyone{number}{'*' * 40}": 1 for number in range(100)}
    shown = await preview(
        club, ("a.json", json.dumps({club.ann.id: {"cash": 5, **fields}}).encode())
    )
    assert says(shown, "Left out") and "@everyone" not in shown and len(shown) < 3000


async def test_previews_hold_only_so_many_rows_so_the_oldest_expires(club, monkeypatch):
    monkeypatch.setattr(cogs_importer, "MOST_ROWS_PREVIEWED", 3)
    await club.restart()
    other = await club.another_server()
    file = sheet({club.ann.id: 7, club.bob.id: 8})
    first = answer(await club.slash(club.admin, "casino import", file=file))
    second = answer(await other.slash(other.admin, "casino import", file=file))
    assert says(await club.refusal(club.press(club.admin, "Import", first)), "expired")
    assert says(told(await other.press(other.admin, "Import", second)), "2 new")


async def test_a_long_import_pauses_its_own_server_and_a_restart_finishes_it(club, monkeypatch):
    monkeypatch.setattr(importer, "BALANCES_A_SLICE", 2)
    other = await club.another_server()
    file = sheet({club.ann.id: 7, club.bob.id: 8, club.cy.id: 9})

    async def never(*_):
        raise StoreUnavailable("the process is dying")

    monkeypatch.setattr(club.bot.casino, "finish_job", never)
    await confirm(club, club.admin, "casino import", "Import", file=file)
    assert says(await club.refused(club.ann, "balance"), "paused", "67%")
    assert says(await other.said(other.ann, "balance"), "1,000")

    await club.restart()
    await club.wait(big_jobs.TAKE_OVER_SECONDS + 1)
    assert [club.bankroll(member) for member in (club.ann, club.bob, club.cy)] == [7, 8, 9]
    assert says(await club.said(club.cy, "balance"), "9")


async def test_the_limit_on_players_is_told_in_place_of_a_preview(club, monkeypatch):
    monkeypatch.setattr(capacity, "MAX_PLAYERS", 2)
    monkeypatch.setattr(importer, "BALANCES_A_SLICE", 1)
    shown = await preview(club, sheet({club.ann.id: 7, club.bob.id: 8, club.cy.id: 9}))
    assert says(shown, "at most 2 players", "add 3")


async def test_without_the_bot_user_nobody_is_looked_up(club):
    """Discord would refuse each call, and count it towards a ban of the host's address."""
    club.bot.presence.left.add(club.guild.id)
    with club.calls() as made:
        shown = await preview(club, sheet({club.ann.id: 940}))
    assert says(shown, "did not say")
    assert not [call for call in made if "/members/" in str(call)]
