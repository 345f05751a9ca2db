"""A player's own mistakes at the table, to be played again. They are all from finished rounds."""

from typing import NamedTuple

from bot.features.coach import reasons
from bot.features.coach.odds import Odds
from bot.features.coach.reasons import ByCount
from bot.features.coach.review import Review
from bot.features.coach.sitting import LAST_QUESTION, Sitting
from bot.game.state import Move
from bot.odds.skill.positions import Position

# More decisions than a seat can make in a round. A question is round * this + decision.
_DECISIONS = 100
# Where a sitting begins: after every mistake, as it works back from the newest.
NEWEST = LAST_QUESTION


class Mistake(NamedTuple):
    round: int
    position: Position
    made: Move
    # Set if the best move cannot be known without the count.
    reason: ByCount | None


class Turn(NamedTuple):
    """The mistake to play next."""

    question: int
    sitting: Sitting
    # The oldest mistake that the sitting has come to.
    reached: int


async def replayable(odds: Odds, server: int, review: Review) -> dict[int, Mistake]:
    """The mistakes by question, except those whose best move neither chart nor count gives."""
    found = {}
    for round_ in review.rounds:
        for number, decision in enumerate(round_.decisions):
            if not (decision.counts and decision.cost):
                continue
            grade, costs = decision.grade, dict(decision.grade.costs)
            strategy = await odds.strategy(round_.rules, server)
            reason = await reasons.by_count(odds, server, round_.rules, grade)
            known = reason or not costs[strategy.charted(grade.hand, grade.up, grade.moves)]
            # Insuring for too little is a mistake that no button can make again.
            if known and costs[grade.made]:
                position = Position(grade.hand, grade.up, costs)
                question = round_.id * _DECISIONS + number
                found[question] = Mistake(round_.id, position, grade.made, reason)
    return found


def next_turn(mistakes: dict[int, Mistake], sitting: Sitting, reached: int) -> Turn | None:
    """None once each has been put right. A missed one's round may have been pruned since."""
    if sitting.due in mistakes:
        return Turn(sitting.due, sitting, reached)
    if older := max((question for question in mistakes if question < reached), default=0):
        return Turn(older, sitting, older)
    if missed := [question for question in sitting.missed if question in mistakes]:
        return Turn(missed[0], sitting.with_coming(missed), reached)
    return None


def in_all(mistakes: dict[int, Mistake], sitting: Sitting, reached: int, asking: int = 0) -> int:
    """Those put right and those still to be. A mistake made since the sitting began is neither."""
    waiting = {asking, *sitting.missed}
    return sitting.right + sum(question < reached or question in waiting for question in mistakes)
