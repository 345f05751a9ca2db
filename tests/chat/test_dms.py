"""A DM with the bot, as time passes. `tests/process/test_anywhere.py` has users' own installs."""

import json

import pytest

from bot.chat import allowance
from bot.core import openers
from bot.core.players import PLAYERS
from bot.core.request import Request, Who
from bot.core.servers import SERVERS
from bot.db import files
from bot.features.backup.writer import of_player
from bot.features.coach import graded
from bot.features.table import buttons, play, presets
from bot.features.table.messages import controls
from bot.game.chips import CHIP
from bot.game.state import Move
from tests.support.club import answer
from tests.support.messages import buttons_of, text_of
from tests.support.steps import DAY, HOUR, MINUTE, TWENTY_AGAINST_18


@pytest.fixture
def ann(club):
    return club.ann.user


def account(club, user, casino=None):
    with files.snapshot(club.config.database_path) as db:
        return PLAYERS.get(db, casino or -user.dm_channel.id, user.id)


def another_dm(club, user):
    """SimCord gives a user one DM, so this makes it give them another."""
    del club.env.backend.dm_channels[user.id]


def count(club, table, casino=None):
    column = "id" if table == "servers" else "server"
    which = f"{column} = {casino}" if casino else f"{column} < 0"
    with files.snapshot(club.config.database_path) as db:
        return db.execute(f"SELECT count(*) FROM {table} WHERE {which}").fetchone()[0]


async def delete(user, label="Delete my data"):
    return await user.click(answer(await user.slash("privacy delete")), label=label)


async def said(user, command, **options):
    return text_of(answer(await user.slash(command, **options)))


async def test_a_hand_that_a_restart_left_unseen_waits_until_it_is_shown(club, rig, ann):
    rig.stack(TWENTY_AGAINST_18)
    await ann.slash("bet")
    await club.restart()
    await club.wait(2 * HOUR)
    assert account(club, ann).staked == 10 * CHIP
    await ann.slash("balance")
    assert "Stand" in buttons_of(club.tables(ann.dm_channel)[-1])
    await club.wait(10 * MINUTE + 5)
    assert (account(club, ann).staked, account(club, ann).bankroll) == (0, 1010 * CHIP)
    assert "+10" in text_of(club.tables(ann.dm_channel)[-1])


async def test_a_dm_is_kept_for_a_year_from_its_last_use(club, ann):
    await ann.slash("daily")
    await club.restart()
    await club.skip(364 * DAY)
    assert account(club, ann)
    await club.skip(3 * DAY)
    with files.snapshot(club.config.database_path) as db:
        assert SERVERS.get(db, -ann.dm_channel.id) is None
    assert account(club, ann) is None


async def test_privacy_covers_the_dm_alone_and_says_so(club, ann):
    await club.slash(club.ann, "daily")
    await ann.slash("daily")
    with files.snapshot(club.config.database_path) as db:
        own = json.loads(b"".join(of_player(db, -ann.dm_channel.id, ann.id)))
    assert (own["server"], own["dm"]) == (str(ann.dm_channel.id), True)
    asked = answer(await ann.slash("privacy delete"))
    assert "in this DM?" in text_of(asked) and "other DM" not in text_of(asked)
    await ann.click(asked, label="Delete my data")
    assert account(club, ann) is None and account(club, ann, club.guild.id)


async def test_a_round_left_unseen_in_another_dm_does_not_block_a_deletion(club, rig, ann):
    rig.stack(TWENTY_AGAINST_18)
    await ann.slash("bet")
    left = -ann.dm_channel.id
    await club.restart()
    await club.wait(HOUR + 11 * MINUTE)
    another_dm(club, ann)
    assert account(club, ann, left).staked
    await ann.click(answer(await ann.slash("privacy delete")), label="Delete in all my DMs")
    assert account(club, ann, left) is None


async def test_past_the_days_allowance_a_hand_can_still_be_finished(club, rig, ann, monkeypatch):
    monkeypatch.setattr(allowance, "REQUESTS_A_DAY", 1)
    rig.stack(TWENTY_AGAINST_18)
    await ann.slash("bet")
    await ann.slash("stand")
    assert "today's limit" in await said(ann, "bet")
    assert account(club, ann).bankroll == 1010 * CHIP
    assert "Delete your data" in await said(ann, "privacy delete")
    assert "Take a break" in await said(ann, "break", duration="1 day")
    assert "today's limit" not in await club.said(club.ann, "balance")
    await club.skip(DAY)
    assert "1,010" in await said(ann, "balance")


async def test_neither_time_a_restart_nor_a_deletion_lets_one_user_start_more_casinos(
    club, ann, monkeypatch
):
    monkeypatch.setattr(openers, "MOST_CASINOS", 2)
    for _ in range(2):
        await ann.slash("daily")
        await delete(ann)
        another_dm(club, ann)
    await club.restart()
    await club.skip(2 * DAY)
    assert "too many places" in await said(ann, "daily")
    await delete(ann)
    assert count(club, "servers") == 2
    await club.bob.user.slash("daily")
    assert account(club, club.bob.user)
    await club.skip(365 * DAY)
    await ann.slash("daily")
    assert account(club, ann)


async def test_at_the_limit_a_new_dm_can_still_erase_the_others(club, ann, monkeypatch):
    monkeypatch.setattr(openers, "MOST_CASINOS", 1)
    await ann.slash("daily")
    left = -ann.dm_channel.id
    another_dm(club, ann)
    await delete(ann, "Delete in all my DMs")
    assert account(club, ann, left) is None and count(club, "servers") == 1


async def test_a_dm_keeps_only_its_newest_rounds_and_a_server_keeps_all(
    club, rig, ann, monkeypatch
):
    monkeypatch.setattr(openers, "MOST_ROUNDS", 1)
    for _ in range(3):
        for send in (ann.slash, lambda command: club.slash(club.ann, command)):
            rig.stack(TWENTY_AGAINST_18)
            await send("bet")
            await send("stand")
        await club.wait(5)
    await club.skip(3 * DAY)
    assert (count(club, "rounds"), count(club, "rounds", club.guild.id)) == (1, 3)
    assert "1,030" in await said(ann, "balance")


async def test_switching_the_rules_cannot_fill_the_log(club, ann, monkeypatch):
    monkeypatch.setattr(presets, "LINES_KEPT", 2)
    for _ in range(4):
        page = answer(await ann.slash("rules"))
        await ann.click(page, label=next(iter(buttons_of(page))))
    assert count(club, "changes") == 2


async def test_a_table_set_aside_without_an_account_is_erased_from_afar_too(club, ann):
    await ann.slash("verify")
    assert count(club, "tables") == 2 and account(club, ann) is None
    another_dm(club, ann)
    await delete(ann, "Delete in all my DMs")
    assert count(club, "tables") == 1


async def test_drills_missed_without_an_account_are_erased_from_afar_too(club, ann):
    for _ in range(40):
        await ann.click(answer(await ann.slash("practice")), label="Stand")
        if count(club, "learners"):
            break
        await club.wait(2)
    assert count(club, "learners") and account(club, ann) is None
    another_dm(club, ann)
    await delete(ann, "Delete in all my DMs")
    assert not count(club, "learners")


async def test_a_badge_from_a_drill_is_erased_from_afar_too(club, ann):
    await ann.slash("help")
    with club.env._bot_scope():
        await club.bot.casino.write(-ann.dm_channel.id, graded.DEVIATED.tell, ann.id)
    assert count(club, "badges") and not count(club, "learners") and account(club, ann) is None
    another_dm(club, ann)
    await delete(ann, "Delete in all my DMs")
    assert not count(club, "badges")


async def test_a_deletion_from_afar_waits_for_a_friends_hand_and_then_follows(club, rig, ann):
    await ann.slash("table")
    channel, bob = ann.dm_channel.id, club.bob.user
    # SimCord has no group DMs, so the friend acts without a command.
    friend = Request(Who(bob.id, "Bob"), channel, (), ann.dm_channel.id + 1, False)

    async def act(job, *details):
        with club.env._bot_scope():
            await club.bot.casino.write(-channel, job, *details)

    await act(play.join, friend)
    await ann.slash("bet")
    rig.stack("K K 10 Q Q 8")
    await act(play.bet, friend, None)
    await club.restart()
    await club.wait(2 * HOUR)
    another_dm(club, ann)
    await delete(ann, "Delete in all my DMs")
    await club.wait(2 * HOUR)
    assert account(club, bob, -channel).staked and account(club, ann, -channel)

    view = await club.bot.casino.read(-channel, play.view_of, friend)
    await act(play.move, friend, Move.STAND, view.decision, None)
    await club.wait(2 * HOUR + 5 * MINUTE)
    assert account(club, ann, -channel) is None
    assert account(club, bob, -channel).bankroll == 1010 * CHIP


async def test_a_command_shows_the_end_of_a_round_that_outlasted_its_token(club, rig, ann):
    page = answer(await ann.slash("rules"))
    await ann.click(page, label=next(label for label in buttons_of(page) if "Vegas" in label))
    rig.stack("8 9 8 K K K")
    await ann.slash("bet")
    await ann.slash("split")
    await club.wait(30 * MINUTE)
    assert not account(club, ann).staked
    assert "Stand" in buttons_of(club.tables(ann.dm_channel)[-1])
    await ann.slash("balance")
    shown = club.tables(ann.dm_channel)[-1]
    assert "Stand" not in buttons_of(shown) and "net -20" in text_of(shown)
    await ann.slash("balance")
    assert club.tables(ann.dm_channel)[-1].id == shown.id


async def test_a_solo_table_whose_slow_answer_fails_is_not_drawn_over_the_table_pressed(
    club, rig, ann, monkeypatch
):
    # SimCord has no group DM, in which a full table would offer this.
    monkeypatch.setattr(controls, "_join", lambda _view: buttons.PLAY_SOLO.draw())
    shared = answer(await ann.slash("table"))
    before = buttons_of(shared)
    # The press is late, so it is acknowledged in silence and its answer is a follow-up.
    monkeypatch.setattr("bot.chat.intake.PATIENCE", -1)
    club.env.inject_error("POST", "/webhooks/*", status=503, times=1)
    rig.stack(TWENTY_AGAINST_18)
    await ann.click(shared, label="Play solo")
    await club.wait(5)
    await ann.slash("balance")
    first, *_, last = ann.dm_channel.history()
    assert (first.id, buttons_of(first)) == (shared.id, before)
    assert "Stand" in buttons_of(last)


async def test_help_offers_only_what_can_be_done_in_a_dm(club, ann):
    in_the_server = buttons_of(answer(await club.slash(club.ann, "help"))).keys()
    in_the_dm = buttons_of(answer(await ann.slash("help"))).keys()
    assert in_the_server - in_the_dm == {"Tournament", "Game nights", "Admins"}


async def test_a_board_in_a_dm_does_not_lead_to_game_nights(club, ann):
    assert [*buttons_of(answer(await ann.slash("leaderboard")))] == ["Skill", "Bankrolls"]
    assert "only in a server" in await said(ann, "leaderboard", board="nights")


@pytest.mark.parametrize(
    ("host_settings", "advice"),
    [({}, []), ({"contact": "the porter"}, ["Report problems to the porter"])],
)
async def test_a_failed_check_sends_nobody_to_an_admin(club, rig, ann, advice):
    rig.stack(TWENTY_AGAINST_18)
    await ann.slash("bet")
    await ann.slash("stand")
    await ann.click(answer(await ann.slash("rules")), label="Switch to Vegas")
    verdict = await said(ann, "verify")
    assert "check failed" in verdict and "admin" not in verdict
    assert [one for one in verdict.splitlines() if "Report" in one] == advice
