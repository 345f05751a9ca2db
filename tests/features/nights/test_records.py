"""Points, and what exports, imports, deletions and resets do to game nights."""

from contextlib import closing

import pytest

from bot.core import big_jobs
from bot.core.durations import DAY, HOUR
from bot.core.export.faults import BadExport
from bot.core.jobs import SCHEDULED_JOBS
from bot.core.refusal import Refusal
from bot.features.admin.service import begin_reset
from bot.features.league import boards
from bot.features.league import service as league
from bot.features.moderation import breaks
from bot.features.moderation import service as moderation
from bot.features.nights import reminders, store, weekly
from bot.features.nights import service as nights
from bot.features.privacy import service as privacy
from bot.features.tournament import lobby
from tests.features.nights.evening import everyone_wins
from tests.features.tournament.arena import Arena
from tests.support.casino import ADMIN, ANN, BOB, HERE, SERVER, START, House, person

WISHES = nights.Wishes("wednesday", "14:00", "London", hands=5, prize="10")
STARTS = START + 2 * HOUR


@pytest.fixture
def house():
    with closing(House()) as house:
        house.do(nights.set_night, ADMIN, WISHES, HERE, True)
        yield house


def timer(house):
    return SCHEDULED_JOBS.get(house.db, house.server, weekly.OPEN.kind, "")


def open_entry(house):
    house.now = timer(house).due
    house.do(weekly.OPEN.job, timer(house))


def started(house, *people):
    open_entry(house)
    arena = Arena(house, *people, start=False)
    arena.wait(HOUR)
    return arena


def points(house):
    return {place.name: place.amount for place in house.standings(board="nights").places}


def test_places_earn_their_points_and_the_idle_and_withdrawn_none(house, shoes):
    everyone_wins(shoes)
    people = [person(number, str(number)) for number in range(1, 11)]
    arena = started(house, *people)
    arena.play_hand(500, 450, 400, 400, 300, 250, 200, 150, 500, None)
    house.do(breaks.take_break, people[8].user, DAY)
    arena.wait(600)
    assert points(house) == {"1": 10, "2": 7, "3": 5, "4": 5, "5": 3, "6": 2, "7": 1, "8": 1}

    arena = started(house, *people[:2])
    arena.play_hand(100, 500)
    arena.wait(600)
    assert [points(house)[name] for name in "12"] == [17, 17]
    house.do(lambda tx: boards.strike(tx, tx.player(people[0].user), league.current_periods(tx)))
    assert "1" not in points(house)
    assert house.faults() == []


@pytest.mark.parametrize(("banned", "left"), [(False, {"Ann": 10, "Bob": 14}), (True, {"Bob": 17})])
def test_a_struck_entrant_earns_the_nights_points_unless_banned(house, shoes, banned, left):
    everyone_wins(shoes)
    arena = started(house, ANN, BOB)
    arena.play_hand(500, 100)
    arena.wait(600)
    arena = started(house, ANN, BOB)
    arena.play_hand(500, 100)
    house.do(moderation.strike, ADMIN, ANN, None)
    if banned:
        house.do(moderation.ban, ADMIN, ANN, None, None)
        house.do(moderation.unban, ADMIN, ANN)
    arena.wait(600)
    assert points(house) == left


def test_a_prize_needs_manage_server_and_a_bad_day_is_refused(house):
    with pytest.raises(Refusal, match="Manage Server"):
        house.do(nights.set_night, ANN, nights.Wishes(prize="5"), HERE)
    with pytest.raises(Refusal, match="`friday`"):
        house.do(nights.set_night, ANN, nights.Wishes(day="someday"), HERE)


def test_mentions_go_a_hundred_to_a_message(house):
    users = [person(number).user for number in range(1000, 1250)]
    for user in users:
        house.do(reminders.toggle, user)
    open_entry(house)
    house.do(reminders.toggle, users.pop(3))
    jobs = SCHEDULED_JOBS.where(house.db, "kind = ?", reminders.REMINDER.kind)
    sent = [house.do(reminders.to_mention, j.details["first"], j.details["last"]) for j in jobs]
    assert sorted(map(len, sent)) == [50, 99, 100]
    assert sorted(user for batch in sent for user in batch) == users


def played(house):
    house.do(reminders.toggle, ANN.user)
    house.do(reminders.toggle, BOB.user)
    arena = started(house, ANN, BOB)
    arena.play_hand(100, 50)
    arena.wait(600)


def test_it_moves_whole_to_another_host(house):
    played(house)
    with closing(House()) as other:
        other.now = house.now
        other.load(house.export())
        for key in ("game_nights", "night_reminders", "night_scores"):
            assert other.export()[key] == house.export()[key] != []
        assert timer(other).due == STARTS + 7 * DAY - HOUR


def test_an_older_copy_brings_back_neither_a_night_nor_a_reminder(house):
    house.do(reminders.toggle, ANN.user)
    copy = house.export()
    house.do(reminders.toggle, ANN.user)
    open_entry(house)
    house.load(copy)
    assert timer(house).due == STARTS + 7 * DAY - HOUR
    assert store.reminded(house.db, SERVER) == []


@pytest.mark.parametrize(
    "spoiled", [{"zone": "../etc"}, {"day": "someday"}, {"minute": 1440}, {"state": "?"}]
)
def test_a_spoiled_schedule_is_not_imported(house, spoiled):
    copy = house.export()
    copy["game_nights"][0] |= spoiled
    with pytest.raises(BadExport, match=next(iter(spoiled))):
        house.load(copy)


def test_a_deletion_takes_one_members_part_and_a_reset_all_but_the_schedule(house):
    played(house)
    for who in (ANN, ADMIN):
        house.do(privacy.begin, who.user)
        house.do(big_jobs.finish)
    assert list(points(house)) == ["Bob"]
    assert store.reminded(house.db, SERVER) == [BOB.user]
    assert house.do(weekly.find).giver == house.do(weekly.find).prize == 0

    house.do(begin_reset, ADMIN)
    house.do(big_jobs.finish)
    assert points(house) == {} and store.reminded(house.db, SERVER) == []
    assert timer(house).due == STARTS + 7 * DAY - HOUR


def test_no_night_opens_while_the_bot_is_removed(house):
    house.do(lambda tx: setattr(tx.server, "removed_at", tx.now))
    open_entry(house)
    assert house.do(weekly.open_lobby) is None
    assert timer(house).due == STARTS + 7 * DAY - HOUR


def test_a_tournament_that_outlasts_its_time_makes_it_skip(house):
    Arena(house, ANN, BOB)
    open_entry(house)
    open_entry(house)
    assert house.do(lobby.find, 1).ended_at is None
    assert house.do(weekly.open_lobby) is None
    assert timer(house).due == STARTS + 7 * DAY - HOUR
