"""Badges for skill. The coach's messages are private, so each is told in one of those.

A challenge's score is on a public board, so others may see its badges. Runs and deviations found
by the coach may come from private hands or drills, so those are for their player's eyes only.
"""

from bot.core.transaction import Transaction
from bot.features.badges import badge, service
from bot.features.coach.store import TimedAnswer
from bot.odds.skill.positions import FULL_MARKS, POSITIONS, Position

QUICK_SCORE, QUICK_MILLISECONDS = 90, 60_000
WEEK = 7
RUNS = {badge.RUN_OF_20: 20, badge.RUN_OF_50: 50}


def challenge_scored(
    tx: Transaction, user: int, answers: list[tuple[Position, TimedAnswer]], streak: int
) -> None:
    points = [(position, position.points(made.move)) for position, made in answers]
    score, spent = sum(got for _, got in points), sum(made.milliseconds for _, made in answers)
    answered = [made.move is not None for _, made in answers]
    counted = [got == FULL_MARKS for position, got in points if position.used]
    earned = {
        badge.PERFECT: score == POSITIONS * FULL_MARKS,
        badge.QUICK: all(answered) and score >= QUICK_SCORE and spent <= QUICK_MILLISECONDS,
        badge.WEEK: any(answered) and streak >= WEEK,
        badge.COUNTER: bool(counted) and all(counted),
        badge.DEVIATION: any(position.deviates and got == FULL_MARKS for position, got in points),
    }
    for each in filter(earned.get, earned):
        service.give(tx, user, each, public=True)


def best_run(tx: Transaction, user: int, moves: int) -> None:
    for each, needed in RUNS.items():
        if moves >= needed:
            service.give(tx, user, each, public=False)


def deviated(tx: Transaction, user: int) -> None:
    service.give(tx, user, badge.DEVIATION, public=False)
