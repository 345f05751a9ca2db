"""Who is on a board, in which place, and who sees it."""

import json
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest

from bot.core.request import Who
from bot.features.all import FEATURES
from bot.features.coach import board as skill
from bot.features.coach.board import Day
from bot.features.league import service as league_service
from bot.features.nights import board as nights
from tests.features.table.test_private_tables import PRIVATE, THINKING
from tests.features.table.test_solo import solo
from tests.support.casino import ADMIN, ANN, BOB, CY, House
from tests.support.club import answer
from tests.support.community import CASH_IN, end_season, moderator, pinged, posts, score
from tests.support.league import end_season as end_season_at_once
from tests.support.messages import text_of
from tests.support.steps import (
    BLACKJACK,
    MINUTE,
    TWENTY_AGAINST_18,
    confirm,
    deal,
    league,
    line,
    says,
    set_bankroll,
    win,
)


@pytest.fixture
async def news(club):
    channel = club.guild.create_text_channel("news")
    await club.env.settle()
    await club.admin.slash(club.channel, "casino announce", channel=channel)
    return channel


async def hide_by_leaving(club, member):
    club.guild.remove_member(member)
    for board in ("league", "skill"):
        assert not says(await club.said(club.admin, "leaderboard", board=board), member.name)


@pytest.mark.parametrize("way", ["at the table", "elsewhere", "by an admin"])
async def test_a_record_from_private_play_enters_unannounced(club, rig, news, way):
    await score(club, club.bob, winnings=5)
    side = club.guild.create_text_channel("side")
    await solo(club, rig, club.ann, BLACKJACK, private=True)
    if way == "by an admin":
        await end_season(club, CASH_IN)
    else:
        done = await club.slash(club.ann, "cashout", side if way == "elsewhere" else None)
        assert answer(done).ephemeral
    await club.wait(MINUTE)
    assert not any(says(post, "record") for post in posts(news)) and posts(side) == []
    assert line(await club.said(club.bob, "leaderboard", period="all"), "🥇", "Ann", "+15")


async def test_a_private_players_stats_and_visit_are_not_posted(club, rig):
    await solo(club, rig, club.ann, BLACKJACK, private=True)
    assert answer(await club.slash(club.ann, "stats")).ephemeral
    assert answer(await club.slash(club.bob, "stats", player=club.ann)).ephemeral
    assert not answer(await club.slash(club.bob, "stats")).ephemeral
    board = answer(await club.slash(club.ann, "leaderboard"))
    assert not board.ephemeral and not says(text_of(board), "+15")
    assert line(await club.said(club.ann, "leaderboard"), "/cashout", "+15")


async def test_the_bankroll_board_shows_no_stake(club, rig):
    await set_bankroll(club, club.bob, 990)
    await solo(club, rig, club.ann, "K 10 Q", private=True, amount="50")
    board = await club.said(club.ann, "leaderboard", board="bankroll")
    assert line(board, "🥇", "Ann", "1,000") and line(board, "You are", "#1", "1,000")
    assert not says(board, "950")


async def test_equal_bankrolls_share_a_place_across_pages(club):
    for number, amount in enumerate([900] * 3 + [800] * 5 + [700] * 3):
        await set_bankroll(club, club.member(f"Guest {number}"), amount)
    await set_bankroll(club, club.ann, 700)
    await set_bankroll(club, club.bob, 5)
    board = answer(await club.slash(club.ann, "leaderboard", board="bankroll"))
    first = text_of(board)
    assert [first.count(mark) for mark in ("🥇", "🥈", "🥉", "`#4`", "`#9`")] == [3, 0, 0, 5, 2]
    assert line(first, "You are", "#9") and says(first, "page 1 of 2")
    await club.press(club.ann, "Next", board)
    second = text_of(club.channel.last_message)
    assert second.count("`#9`") == 2 and line(second, "#13", "Bob")


async def test_a_bots_account_is_on_no_board_and_its_bankroll_can_be_removed(club):
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    other = club.guild.add_member(club.env.create_user("Other", bot=True))
    balances = json.dumps({robot.id: 90_000, club.ann.id: 25}).encode()
    # An import leaves a bot out, unless Discord does not say that it is one.
    club.guild.remove_member(robot)
    await confirm(club, club.admin, "casino import", "Import", file=("a.json", balances))
    robot = club.guild.add_member(robot.user)
    board = await club.said(club.bob, "leaderboard", board="bankroll")
    assert line(board, "🥇", "Ann") and not says(board, "90,000")

    for who, action, amount in ((robot, "give", "5"), (robot, "set", "1m"), (other, "set", "0")):
        asked = {"action": action, "player": who, "amount": amount, "reason": "a bot"}
        assert says(await club.refused(club.admin, "casino chips", **asked), "Bots do not play")
    await set_bankroll(club, robot, 0)
    assert club.bankroll(robot) == 0


@pytest.mark.parametrize("board", ["league", "skill"])
@pytest.mark.parametrize("how", ["banned", "away"])
async def test_a_past_board_agrees_with_the_announcement(club, board, how):
    mod = await moderator(club)
    for member, amount in ((club.ann, 90), (club.bob, 50), (club.cy, 20)):
        await score(club, member, winnings=amount, points=amount)
    if how == "banned":
        await club.slash(mod, "pit ban", player=club.ann)
    else:
        club.guild.remove_member(club.ann)
    await end_season(club)
    assert line(posts(club.channel)[-1], "🥇", "Bob")
    if how == "banned":
        await club.slash(mod, "pit unban", player=club.ann)
    ann = club.ann if how == "banned" else club.guild.add_member(club.ann.user)

    past = await club.said(ann, "leaderboard", board=board, season=1)
    assert line(past, "👑", "Bob") and line(past, "🥇", "Bob") and line(past, "🥈", "Cy")
    assert line(past, "not placed", "Ann", "90") and line(past, "your", "90", "no place")

    await club.slash(mod, "pit ban", player=club.bob)
    past = await club.said(club.cy, "leaderboard", board=board, season=1)
    assert line(past, "🥈", "Cy") and line(past, "finished", "#2")
    assert "🥇" not in past and not says(past, "Bob")


async def test_results_that_were_held_up_crown_no_runner_up(club, news):
    mod = await moderator(club)
    await score(club, club.ann, winnings=90)
    await score(club, club.bob, winnings=50)
    club.env.inject_error("POST", f"/channels/{news.id}/messages", status=503, times=5)
    await end_season(club)
    await club.slash(mod, "pit ban", player=club.ann)
    assert posts(news) == []
    with club.calls() as calls:
        await club.wait(10 * MINUTE)
    (results,) = posts(news)
    assert line(results, "🥈", "Bob") and not says(results, "Congratulations")
    assert pinged(calls) == []


def test_an_export_keeps_who_had_no_place_on_every_past_board():
    with closing(House()) as house, closing(House()) as elsewhere:
        for who, amount in ((ANN, 90), (BOB, 50), (CY, 70)):
            house.do(score_everywhere, who, amount)
        house.do(league_service.update_members, [CY.user], [])
        house.do(end_season_at_once, ADMIN, 1)
        house.do(league_service.update_members, [], [CY])
        elsewhere.load(house.export())
        for board in FEATURES.season_boards:
            asked = ANN.user, board.key, league_service.Period.SEASON, 1, 1
            past = elsewhere.do(league_service.standings, *asked)
            assert [place.name for place in past.places] == ["Ann", "Bob"]
            assert [place.name for place in past.final.unplaced] == ["Cy"]


def score_everywhere(tx, who, amount):
    player = tx.account(who)
    league_service.enter_visit(tx, player, amount)
    skill.enter(tx.db, tx.server, player, tx.today, Day(amount, 1000), tx.now)
    nights.SCORES.put(tx.db, nights.NightScore(tx.server.id, who.user, "season 1", amount))


@pytest.mark.parametrize("by", ["import", "upgrade"])
def test_an_older_past_board_is_led_by_its_champion(by):
    with closing(House()) as house:
        for who, amount in ((ANN, 90), (BOB, 50), (CY, 20)):
            player = house.do(lambda tx, who=who: tx.account(who))
            house.do(league_service.enter_visit, player, amount)
            house.do(
                lambda tx, p=player, a=amount: skill.enter(
                    tx.db, tx.server, p, tx.today, Day(a, 1000), tx.now
                )
            )
        house.do(league_service.update_members, [ANN.user], [])
        house.do(end_season_at_once, ADMIN, 1)
        house.do(league_service.update_members, [], [Who(ANN.user, ANN.name)])
        # As the last release left it.
        house.db.executescript("UPDATE league SET gone = 0; UPDATE skill_scores SET gone = 0")
        if by == "import":
            house.load(house.export())
        else:
            _upgrade_again(house.db)
        for board in ("league", "skill"):
            past = house.do(
                league_service.standings, CY.user, board, league_service.Period.SEASON, 1, 1
            )
            assert [place.name for place in past.places] == ["Bob", "Cy"]


def _upgrade_again(db: sqlite3.Connection):
    script = (files("bot.db") / "migrations" / "003_boards.sql").read_text(encoding="utf-8")
    db.executescript(script[script.index("UPDATE") :])


@pytest.mark.parametrize("board", ["winnings", "points"])
async def test_a_seasons_end_asks_about_hidden_leaders(club, board):
    left = club.member("Dee")
    members = left, club.ann, club.bob, club.cy, club.member("Eve")
    for member, amount in zip(members, (90, 80, 70, 60, 50), strict=True):
        await score(club, member, **{board: amount})
    club.guild.remove_member(left)
    await hide_by_leaving(club, club.ann)
    club.guild.add_member(club.ann.user)
    await end_season(club)
    results = posts(club.channel)[-1]
    assert line(results, "🥇", "Ann") and not says(results, "Dee")
    assert line(results, "Congratulations", club.ann.mention)


async def test_a_hand_in_play_as_everyone_is_cashed_in_enters_no_league(club, rig):
    await win(club, rig, club.ann, 30)
    await deal(club, rig, TWENTY_AGAINST_18, bet=50)
    club.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await end_season(club, CASH_IN)
    await club.slash(club.ann, "stand")
    await club.slash(club.ann, "cashout")
    assert league(club) == [(club.ann.id, 30)] and club.bankroll(club.ann) == 1080


@pytest.mark.parametrize("command", ["stats", "leaderboard"])
async def test_a_members_repeats_within_a_minute_are_private(club, command):
    async def is_public(member, at=club):
        return not answer(await at.slash(member, command)).ephemeral

    other = await club.another_server()
    assert await is_public(club.ann) and not await is_public(club.ann)
    assert await is_public(club.bob) and await is_public(other.ann, other)
    await club.wait(58)
    assert not await is_public(club.ann)
    await club.wait(3)
    assert await is_public(club.ann)


async def test_a_refusal_does_not_use_the_public_turn(club):
    await club.refused(club.ann, "leaderboard", season=9)
    assert not answer(await club.slash(club.ann, "leaderboard")).ephemeral


async def test_thinking_is_private_where_the_answer_will_be(club, rig, monkeypatch):
    async def thinks_privately(member, command, **options):
        with club.calls() as calls:
            shown = answer(await club.slash(member, command, **options))
        first = calls[0].json
        private = first.get("data", {}).get("flags") == PRIVATE
        assert first["type"] == THINKING and shown.ephemeral == private
        return private

    await solo(club, rig, club.cy, BLACKJACK, private=True)
    # Every interaction is now late, and so is acknowledged before anything else.
    monkeypatch.setattr("bot.chat.intake.PATIENCE", -1)
    for command in ("stats", "leaderboard"):
        assert not await thinks_privately(club.ann, command)
        assert await thinks_privately(club.ann, command)
    assert await thinks_privately(club.bob, "stats", player=club.cy)
    assert await thinks_privately(club.cy, "stats")
