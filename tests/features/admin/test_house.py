"""The `/casino` commands that act on chips, tables and data, and their confirmations."""

import json

import pytest

from tests.support.club import answer
from tests.support.messages import text_of
from tests.support.steps import (
    BLACKJACK,
    MINUTE,
    TWENTY_AGAINST_18,
    attached,
    cash_in,
    casino,
    confirm,
    deal,
    in_order,
    in_turn,
    league,
    line,
    says,
    set_bankroll,
    staked,
    told,
    win,
)

pytestmark = pytest.mark.usefixtures("kept_workers")


def unbelievaboat(_server, ann, bob):
    rows = [{"user_id": str(ann), "cash": 40, "bank": 900}, {"user_id": str(bob), "total": 25}]
    return json.dumps({"users": rows, "total_pages": 1}).encode()


def red(server, ann, bob):
    ours = {ann: {"name": "Ann", "balance": 940}, bob: {"name": "Bob", "balance": 25.0}}
    return json.dumps({"384734293238749": {"MEMBER": {server: ours, 1: {}}}}).encode()


def spreadsheet(_server, ann, bob):
    rows = f"Our balances\r\n\r\nUser ID;BALANCE\r\n{ann};940,00\r\n{bob};25,00\r\n"
    return rows.encode("utf-16")


def uneven_member(club, name):
    """SimCord's ids end in zeros and small numbers, like those that a spreadsheet has rounded."""
    for _ in range(1234):
        club.env.backend.snowflake()
    return club.member(name)


async def test_chips_are_given_taken_and_set_but_never_below_zero_or_from_a_stake(club, rig):
    await deal(club, rig, TWENTY_AGAINST_18, bet=100)
    for action, amount, bankroll in (
        ("give", "1k", 1900),
        ("take", "0.50", 1899.5),
        ("set", "0", 0),
    ):
        await casino(club, "chips", action=action, player=club.ann, amount=amount, reason="why not")
        assert (club.bankroll(club.ann), staked(club, club.ann)) == (bankroll, 100)

    for action, player, amount, cause in (
        ("take", club.ann, "1", "below zero"),
        ("give", club.ann, "-5", "must be from"),
        ("give", club.ann, "plenty", "plenty"),
        ("give", club.guild.add_member(club.env.create_user("Robot", bot=True)), "5", "bots"),
    ):
        options = {"action": action, "player": player, "amount": amount, "reason": "why not"}
        assert says(await club.refused(club.admin, "casino chips", **options), cause)
    await club.press(club.ann, "Stand")
    assert club.bankroll(club.ann) == 200


async def test_a_bet_that_could_pass_the_largest_bankroll_is_refused(club):
    await set_bankroll(club, club.ann, 10**15)
    assert says(await club.refused(club.ann, "bet"), "1,000,000,000,000,000")
    assert says(await club.refused(club.ann, "daily"), "1,000,000,000,000,000")


async def test_closing_a_table_stands_its_hands_settles_and_returns_undealt_bets(club, rig):
    assert says(await club.refused(club.admin, "casino close"), "nothing to close")
    sides = [club.guild.create_text_channel(name) for name in ("east", "west")]
    await deal(club, rig, "10 10 9 10 6", club.ann, club.bob)
    await club.slash(club.cy, "bet", amount="50")
    for side in sides:
        await deal(club, rig, "10 9 10", club.admin, channel=side)

    rig.stack("9")
    assert says(await casino(club, "close"), "1 table")
    assert [club.bankroll(m) for m in (club.ann, club.bob, club.cy)] == [1010, 990, 1000]
    assert says(club.text(), "closed") and in_turn(club) == ""
    assert staked(club, club.admin) == 20

    rig.stack("9 9")
    assert says(await casino(club, "close", everywhere=True), "2 tables")
    assert club.bankroll(club.admin) == 1020
    await deal(club, rig, TWENTY_AGAINST_18, club.cy)
    assert says(in_turn(club), "Cy")


async def test_the_log_answers_where_a_players_chips_went(club, rig):
    assert says(await casino(club, "log", player=club.ann), "empty")
    await club.slash(club.ann, "daily")
    for _ in range(4):
        await deal(club, rig, BLACKJACK)
    await casino(club, "chips", action="take", player=club.ann, amount="333", reason="a forfeit")

    ledger = answer(await club.slash(club.admin, "casino log", player=club.ann))
    assert ledger.ephemeral
    assert line(text_of(ledger), "-333", "827") and line(
        text_of(ledger), "a forfeit", str(club.admin.id)
    )
    assert in_order(text_of(ledger), "827", "1,160", "Daily")
    assert line(text_of(ledger), "+1,000", "starting")


async def test_the_log_says_who_changed_which_setting(club):
    assert says(await casino(club, "log"), "no setting")
    await casino(club, "limits", max="250")
    await club.slash(club.member("Deputy", admin=True), "casino timers", turn=45)
    log = await casino(club, "log")
    assert line(log, "max", "100", "250") and line(log, "turn", "30", "45")
    assert in_order(log, "Deputy", "Admin")


async def test_reset_says_what_will_go_then_wipes_play_and_keeps_the_settings(club, rig):
    await casino(club, "limits", max="250")
    await cash_in(club, rig, club.ann, 20)
    await deal(club, rig, TWENTY_AGAINST_18, club.bob)
    hit = club.aim(club.bob, "Hit")
    assert says(await club.refused(club.admin, "casino reset"), "2 bankrolls", "league", "1 round")

    await confirm(club, club.admin, "casino reset", "Reset")
    assert [club.export()[part] for part in ("players", "league", "rounds")] == [[], [], []]
    assert not says(club.text(), "Bob")
    assert says(await club.refusal(club.land(hit)), "moved on")
    await win(club, rig, club.ann, 250)
    assert club.bankroll(club.ann) == 1250


async def test_a_confirmation_belongs_to_the_admin_who_asked_and_serves_once(club):
    question = answer(await club.slash(club.admin, "casino reset"))
    yes, no = (club.aim(club.admin, label, question) for label in ("Reset", "Cancel"))
    deputy = club.member("Deputy", admin=True)
    await club.slash(club.ann, "daily")
    for press in (yes, no):
        assert says(await club.refusal(club.land(press._replace(member=deputy))), "who asked")

    await club.land(yes)
    assert club.export()["players"] == []
    await club.slash(club.ann, "daily")
    assert says(await club.refusal(club.land(yes)), "already answered")


async def test_a_confirmation_ends_with_time_a_cancel_or_a_restart(club):
    await club.slash(club.ann, "daily")
    for ending in ("time", "cancel", "restart"):
        question = answer(await club.slash(club.admin, "casino reset"))
        yes = club.aim(club.admin, "Reset", question)
        if ending == "time":
            await club.wait(5 * MINUTE)
        elif ending == "cancel":
            await club.press(club.admin, "Cancel", question)
        else:
            await club.restart()
        assert says(await club.refusal(club.land(yes)), "expired"), ending


async def test_export_is_a_private_file_with_no_open_round_or_live_seed(club, rig):
    await deal(club, rig, "9S KD 2H TC")
    rig.stack("7D")
    await club.press(club.ann, "Hit")
    await club.slash(club.ann, "cashout")
    await deal(club, rig, TWENTY_AGAINST_18, bet=25)

    reply = answer(await club.slash(club.admin, "casino export"))
    export, ann = json.loads(await attached(reply)), str(club.ann.id)
    assert reply.ephemeral
    assert (export["format"], export["server"]) == (1, str(club.guild.id))
    (player,), (dealt,) = export["players"], export["rounds"]
    assert (player["user"], player["bankroll"], player["staked"]) == (ann, "985.00", "25.00")
    assert export["league"] == [{"user": ann, "winnings": "10.00"}]
    assert dealt["cards"] == ["9S", "KD", "2H", "TC", "7D"]
    assert {shoe["seed"] for shoe in export["shoes"]} == {None}


@pytest.mark.parametrize("shape", [unbelievaboat, red, spreadsheet])
async def test_an_import_is_previewed_then_sets_bankrolls_however_often_it_is_run(club, rig, shape):
    dee, eve = uneven_member(club, "Dee"), uneven_member(club, "Eve")
    await cash_in(club, rig, dee, 20)
    await deal(club, rig, TWENTY_AGAINST_18, dee)
    file = ("balances", shape(club.guild.id, dee.id, eve.id))
    preview = await club.refused(club.admin, "casino import", file=file)
    assert says(preview, "2 balances", "1 new", "1 changed", "965")

    for outcome in ("1 new", "2 unchanged"):
        done = await confirm(club, club.admin, "casino import", "Import", file=file)
        assert says(told(done), outcome)
        assert (club.bankroll(dee), staked(club, dee), club.bankroll(eve)) == (940, 10, 25)
    assert league(club) == [(dee.id, 20)]
    assert line(await club.said(club.cy, "leaderboard", board="bankroll"), "Eve", "25")


async def test_a_file_with_bad_rows_names_them_and_imports_nothing(club):
    dee, eve = uneven_member(club, "Dee"), uneven_member(club, "Eve")
    rows = f"user,balance\n{dee.id},50\n1.11111E+17,60\n{eve.id},lots\n"
    refusal = await club.refused(club.admin, "casino import", file=("a.csv", rows.encode()))
    assert line(refusal, "row 3", "id") and line(refusal, "row 4", "not a number")

    huge = ("a.csv", bytes(11 * 2**20))
    assert says(await club.refused(club.admin, "casino import", file=huge), "10 MB")
