"""The skill board, and its way through seasons, exports and pruning."""

import json
from contextlib import closing

import pytest

from bot.core import upkeep
from bot.core.export.faults import BadExport
from bot.core.refusal import Refusal
from bot.features.backup.verify import verify
from bot.features.backup.writer import of_player
from bot.features.coach import challenge, streaks
from bot.features.league import service as league
from bot.features.moderation import service as moderation
from tests.features.coach.taking import answer, begin, next_day, take
from tests.support.at_once import reset
from tests.support.casino import ADMIN, ANN, BOB, CY, House
from tests.support.league import end_season

KEYS = ("challenges", "learners", "skill_scores")


def ranked(house, period="season"):
    return [(p.name, p.amount) for p in house.standings(board="skill", period=period).places]


def test_a_week_adds_the_best_5_days_and_longer_periods_the_best_15(house):
    # From Thursday 15 January to Sunday 1 February, scoring 82, 84, ... 100, 82, ... 96.
    for day in range(18):
        next_day(house)
        take(house, ANN, stands=9 - day % 10)
    assert ranked(house, "week") == [("Ann", 88 + 90 + 92 + 94 + 96)]
    assert ranked(house, "month") == [("Ann", 96)]
    assert ranked(house) == ranked(house, "all") == [("Ann", 910 + 712 - 82 - 82 - 84)]


def test_less_time_breaks_a_tie_and_someone_who_left_is_hidden_until_they_return(house):
    take(house, ANN, seconds=3)
    take(house, BOB, seconds=2)
    take(house, CY, stands=1)
    assert ranked(house) == [("Bob", 100), ("Ann", 100), ("Cy", 98)]
    assert [house.standings(who, "skill").own.rank for who in (ANN, BOB, CY)] == [2, 1, 3]
    house.do(league.update_members, [BOB.user], [])
    assert ranked(house) == [("Ann", 100), ("Cy", 98)]
    house.do(league.update_members, [], [BOB])
    assert ranked(house)[0] == ("Bob", 100)


def test_a_season_has_a_champion_whose_title_nobody_inherits(house):
    take(house, ANN, stands=1)
    take(house, BOB)
    house.do(end_season, ADMIN, 1)
    assert (ranked(house), len(ranked(house, "week"))) == ([], 2)
    champions = house.standings(board="skill").champions
    assert [(season, place.name, place.amount) for season, place in champions] == [(1, "Bob", 100)]
    house.do(league.update_members, [BOB.user], [])
    assert house.standings(board="skill").champions == []


def test_struck_days_do_not_come_back(house):
    take(house, ANN)
    house.do(moderation.strike, ADMIN, ANN, None)
    house.load(house.export())
    next_day(house)
    take(house, ANN, stands=5)
    assert ranked(house, "all") == [("Ann", 90)]


def test_an_export_moves_it_all_and_gives_nobody_a_second_challenge(house):
    take(house, ANN, stands=2)
    house.do(end_season, ADMIN, 1)
    next_day(house)
    done = take(house, ANN)
    answer(house, BOB, begin(house, BOB))
    export = house.export()
    first, _ = export["challenges"]
    assert {key: first[key] for key in ("user", "day", "preset", "score")} == {
        "user": str(ANN.user),
        "day": "2026-01-14",
        "preset": "classic",
        "score": 96,
    }
    assert first["positions"][0].items() >= (
        {"hand": ["TS", "2D"], "up": "7H", "move": "stand", "points": 8}.items()
    )
    with closing(House()) as other:
        other.now = house.now
        other.load(export)
        assert [other.export()[key] for key in KEYS] == [export[key] for key in KEYS]
        assert other.standings(board="skill") == house.standings(board="skill")
        assert other.ask(challenge.resume, ANN) == done
        with pytest.raises(Refusal, match="next daily challenge is ready"):
            begin(other, BOB)


def test_challenges_with_only_the_documented_keys_rebuild_the_board(house):
    take(house, ANN, stands=2)
    export = house.export()
    del export["skill_scores"], export["learners"]
    for position in export["challenges"][0]["positions"]:
        del position["costs"], position["milliseconds"]
    house.load(export)
    assert ranked(house) == [("Ann", 96)]
    assert house.do(streaks.current, ANN.user) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda e: e["challenges"][0].update(score=99), "not the sum"),
        (lambda e: e["challenges"][0].update(day="14/01/2026"), "a date like"),
        (lambda e: e["challenges"][0].update(user="5"), "not among the players"),
        (lambda e: e["challenges"][0]["positions"].pop(), "10 positions"),
        (lambda e: e["challenges"][0]["positions"][0].update(move="hit"), "what its move scores"),
        (lambda e: e["challenges"][0]["positions"][0].update(costs=[]), "each move's cost"),
        (lambda e: e["challenges"].append(e["challenges"][0]), "challenges, item 2"),
        (lambda e: e["learners"][0]["weak"][0].update(weight=10**9), "weight"),
        (lambda e: e["skill_scores"][0]["days"][0].update(score=101), "score"),
    ],
)
def test_a_spoiled_export_is_refused_with_its_cause(house, spoil, cause):
    take(house, ANN, stands=2)
    export = house.export()
    spoil(export)
    with pytest.raises(BadExport, match=cause):
        house.load(export)
    assert ranked(house) == [("Ann", 96)]


def test_verify_adds_up_each_challenge(house):
    take(house, ANN)
    export = house.export()
    assert verify(export).mismatches == []
    export["challenges"][0]["score"] = 1
    assert "not the sum" in verify(export).mismatches[0]


def test_a_players_export_has_their_own_and_gives_away_no_answer(house):
    take(house, BOB)
    take(house, ANN)
    next_day(house)
    answer(house, ANN, begin(house, ANN), "stand", after=2)
    export = json.loads(b"".join(of_player(house.db, house.server, ANN.user)))
    assert {row["user"] for key in KEYS for row in export[key]} == {str(ANN.user)}
    made = {"hand": ["TS", "2D"], "up": "7H", "move": "stand", "milliseconds": 2000}
    assert export["unfinished_challenges"] == [{"day": "2026-01-15", "positions": [made]}]


def test_pruning_keeps_the_boards_that_are_still_on_view(house):
    def held(table, column):
        return sorted(value for (value,) in house.db.execute(f"SELECT {column} FROM {table}"))

    take(house, ANN)
    begin(house, BOB)
    next_day(house, 70)
    take(house, ANN, stands=1)
    while house.do(upkeep.prune_expired):
        pass
    assert held("challenges", "score") == [98, 100]
    assert held("skill_scores", "period") == ["all", "month 2026-03", "season 1", "week 2026-13"]
    while house.do(upkeep.prune, house.now - 30 * 86_400):
        pass
    assert held("challenges", "score") == [98]
    assert ranked(house) == [("Ann", 198)]


def test_a_reset_clears_the_board(house):
    take(house, ANN)
    house.do(reset, ADMIN)
    assert not house.export().keys() & set(KEYS)
