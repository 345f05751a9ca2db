"""What a strike takes, and what the moderators' log keeps."""

import json

import pytest

from bot.core.refusal import Refusal
from bot.features.coach import challenge
from bot.features.moderation import service as moderation
from bot.features.moderation.messages import strike_question
from tests.features.coach import taking
from tests.features.community.test_roles import bots_role, holders
from tests.features.tournament.night import Night
from tests.support.casino import ADMIN, ANN, BOB, House
from tests.support.club import answer
from tests.support.community import allow, end_season, moderator, score
from tests.support.messages import text_of
from tests.support.steps import (
    DAY,
    HOUR,
    MINUTE,
    TWENTY_AGAINST_18,
    casino,
    confirm,
    deal,
    league,
    line,
    says,
    win,
)


@pytest.fixture
async def mod(club):
    return await moderator(club)


async def strike(club, mod, member, **options):
    """Returns what the question said would go, and what would stay."""
    question = answer(await club.slash(mod, "pit strike", player=member, **options))
    going, staying = text_of(question).split("These stay")
    await club.press(mod, "Strike", question)
    return going, staying


async def delete(club, member):
    await confirm(club, member, "privacy delete", "Delete my data")


async def test_a_banned_players_skill_score_is_struck(club, mod):
    await score(club, club.ann, points=100)
    await club.slash(mod, "pit ban", player=club.ann)
    going, _staying = await strike(club, mod, club.ann)
    assert line(going, "Skill", "this season 100", "all time 100")
    await club.slash(mod, "pit unban", player=club.ann)
    for period in ("season", "week", "month", "all"):
        assert not says(await club.said(mod, "leaderboard", board="skill", period=period), "Ann")


async def test_the_question_says_what_goes_and_what_stays(club, mod):
    await score(club, club.ann, winnings=500, points=70)
    await end_season(club)
    await club.skip(40 * DAY)
    await score(club, club.ann, winnings=20)
    going, staying = await strike(club, mod, club.ann)
    assert line(going, "League", "this season +20") and not says(going, "+500")
    assert line(going, "Skill", "all time 70")
    assert line(staying, "League", "Season 1 +500", "champion of season 1", "all time +500")
    assert line(staying, "Skill", "Season 1 70") and says(staying, "bankroll", "past:true")
    assert line(await club.said(mod, "leaderboard", period="all"), "🥇", "Ann", "+500")
    assert "🥇" not in await club.said(mod, "leaderboard", board="skill", period="all")


async def test_striking_the_past_leaves_its_titles_and_roles_to_nobody(club, mod):
    crown, sharp = map(club.guild.create_role, ("Champion", "Sharp"))
    await allow(club, club.admins, manage_guild=True, manage_roles=True)
    await allow(club, bots_role(club), manage_roles=True)
    await casino(club, "roles", champion=crown, skill=sharp)
    await score(club, club.ann, winnings=500, points=90)
    await score(club, club.bob, winnings=30, points=40)
    await end_season(club)
    await club.skip(40 * DAY)
    assert holders(club, crown) == holders(club, sharp) == {club.ann.id}
    assert says(await club.refused(mod, "pit strike", player=club.ann), "past:true")

    going, staying = await strike(club, mod, club.ann, past=True)
    assert line(going, "League", "Season 1 +500", "all time +500") and says(going, "nobody")
    assert not says(staying, "Season")
    assert holders(club, crown) == holders(club, sharp) == set()
    for board in ("league", "skill"):
        past = await club.said(mod, "leaderboard", board=board, season=1)
        assert says(past, "Nobody holds", "Bob") and "👑" not in past and not says(past, "Ann")
        assert not says(await club.said(mod, "leaderboard", board=board, period="all"), "Ann")
    assert not says(await club.said(mod, "leaderboard"), "champion")
    assert line(await club.said(mod, "pit log"), "Struck", "past seasons")
    said = await club.refused(mod, "pit strike", player=club.ann, past=True)
    assert says(said, "no score") and not says(said, "past:true")


async def test_a_strike_voids_the_visit_and_the_hand_in_play(club, rig, mod):
    await win(club, rig, club.ann, 40)
    await deal(club, rig, TWENTY_AGAINST_18, bet=50)
    going, _staying = await strike(club, mod, club.ann)
    assert line(going, "not yet cashed in", "+40") and says(going, "hand in play")
    await club.slash(club.ann, "stand")
    await club.slash(club.ann, "cashout")
    assert league(club) == [] and club.bankroll(club.ann) == 1090


async def test_moderators_acts_name_their_target_for_90_days_after_a_deletion(club, mod):
    await score(club, club.ann, winnings=20)
    await strike(club, mod, club.ann, reason="a script")
    await club.slash(mod, "pit ban", player=club.ann, duration="1 day", reason="two accounts")
    await club.skip(30 * DAY)
    question = answer(await club.slash(club.ann, "privacy delete"))
    assert line(text_of(question), "bans and strikes", "reasons", "90 days")
    await club.press(club.ann, "Delete my data", question)
    await club.skip(90 * DAY - MINUTE)
    await club.restart()
    log = await club.said(mod, "pit log", player=club.ann)
    assert line(log, "Banned", club.ann.mention) and says(log, "a script", "two accounts")

    moved = House(server=club.guild.id)
    moved.load(club.export())
    assert moved.export()["forgetting"] == club.export()["forgetting"] != []
    moved.close()

    await club.wait(2 * MINUTE)
    kept = json.dumps(club.export())
    assert not any(word in kept for word in (str(club.ann.id), "a script", "two accounts"))


@pytest.mark.parametrize(("days", "forgotten_on"), [(10, 90), (200, 200)])
async def test_a_ban_that_ends_after_a_deletion_is_forgotten_whole(club, mod, days, forgotten_on):
    await club.slash(mod, "pit ban", player=club.ann, duration=f"{days} days", reason="spam")
    await delete(club, club.ann)
    await club.skip(forgotten_on * DAY - MINUTE)
    assert says(await club.said(mod, "pit log", player=club.ann), "spam")
    await club.wait(2 * MINUTE)
    assert str(club.ann.id) not in "".join(club.dump())


async def test_the_log_says_that_a_timed_ban_ended(club, mod):
    await club.slash(mod, "pit ban", player=club.ann, duration="1 hour")
    await club.skip(HOUR + 1)
    for log in (await club.said(mod, "pit log", player=club.ann), await casino(club, "log")):
        assert line(log, club.ann.mention, "ended") and says(log, "The bot")


async def test_the_moderators_log_shows_what_they_did_to_tournaments(club, mod):
    night = Night(club)
    await night.open(club.ann, club.bob, club.cy)
    await club.slash(club.ann, "tournament", club.guild.create_text_channel("side"))
    await club.slash(mod, "pit ban", player=club.ann)
    log = await club.said(mod, "pit log")
    assert line(log, "Banned", club.ann.mention, "out of tournament 1", "2 called off")

    await club.press(mod, "Call it off", answer(await club.press(mod, "Call off", night.board())))
    assert says(await club.said(mod, "pit log"), "Called off tournament 1")


@pytest.mark.parametrize("has_a_score", [False, True])
@pytest.mark.parametrize("answered", [False, True])
def test_an_unfinished_challenge_goes_and_its_day_stays_taken(house, has_a_score, answered):
    if has_a_score:
        taking.take(house, ANN)
        taking.next_day(house)
    asking = taking.begin(house, ANN)
    if answered:
        asking = taking.answer(house, ANN, asking)
    taking.answer(house, BOB, taking.begin(house, BOB))
    question = strike_question(ANN, house.do(moderation.to_strike, ANN))
    assert says(question.split("These stay")[0], "unfinished daily challenge")
    house.do(moderation.strike, ADMIN, ANN, None)
    with pytest.raises(Refusal, match="That challenge is over"):
        taking.answer(house, ANN, asking)
    with pytest.raises(Refusal, match="next daily challenge"):
        taking.begin(house, ANN)
    taking.next_day(house, 2)
    house.do(challenge.close_overdue)
    assert [place.name for place in house.standings(board="skill").places] == ["Bob"]
