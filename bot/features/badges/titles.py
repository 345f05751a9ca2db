"""Badges for titles. The boards say who holds one, so a title won before badges existed counts.

A title's row only sees to it that its winner is told once.
"""

from bot.core.leaderboards import Leaderboard, champion_period
from bot.core.transaction import Transaction
from bot.features.badges import badge, service, store
from bot.features.badges.badge import Badge
from bot.features.coach.board import SKILL_BOARD
from bot.features.league import boards
from bot.features.league.boards import LEAGUE_BOARD
from bot.features.tournament.views import tally


def standing(tx: Transaction, user: int) -> dict[Badge, bool]:
    """Each title's badge, and whether they hold it."""
    scores = boards.scores_of(tx, user)

    def won(board: Leaderboard) -> set[str]:
        seasons = (period.rpartition(" ")[2] for period in scores.get(board, ()))
        ended = (int(n) for n in seasons if n.isdecimal() and 0 < int(n) < tx.server.season)
        return {*map(champion_period, ended)}.intersection(scores.get(board, ()))

    league, skill = won(LEAGUE_BOARD), won(SKILL_BOARD)
    return {
        badge.LEAGUE_TITLE: bool(league),
        badge.SKILL_TITLE: bool(skill),
        badge.DOUBLE_TITLE: bool(league & skill),
        badge.TOURNAMENT_TITLE: tally(tx, user).won > 0,
    }


def season_ended(tx: Transaction, season: int, _channel: int | None) -> None:
    for user in boards.winners(boards.podiums(tx, champion_period(season))):
        for title, held in standing(tx, user).items():
            if held and title in badge.OF_A_SEASON:
                service.give(tx, user, title, public=True)


def tournament_won(tx: Transaction, winners: list[int]) -> None:
    for user in winners:
        service.give(tx, user, badge.TOURNAMENT_TITLE, public=True)


def struck(tx: Transaction, user: int) -> None:
    for title, held in standing(tx, user).items():
        if not held:
            store.remove(tx.db, tx.server.id, user, title.key)
