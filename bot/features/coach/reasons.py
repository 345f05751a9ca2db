"""Finds the decisions at the table at which the count overturned the chart."""

from contextlib import suppress
from typing import NamedTuple

from bot.core.casino import Casino
from bot.features.coach import graded
from bot.features.coach.odds import Odds
from bot.features.coach.odds_queue import OddsBusy
from bot.features.coach.review import GradedDecision, Review, Reviewed
from bot.game.cards import DECK
from bot.game.rules import Rules
from bot.game.state import Move
from bot.odds.skill import hilo
from bot.odds.skill.grades import Grade
from bot.odds.skill.hilo import Index


class ByCount(NamedTuple):
    """The true count at a decision, and the index that it had passed."""

    true: int
    rule: Index


async def by_count(odds: Odds, server: int, rules: Rules, grade: Grade) -> ByCount | None:
    """None unless the chart's move cost something and the count advised a best move."""
    left, costs = sum(grade.unseen), dict(grade.costs)
    # A round that ran into a second shoe has no one count.
    if not grade.exact or left > rules.decks * len(DECK):
        return None
    strategy = await odds.strategy(rules, server)
    if not costs.get(strategy.charted(grade.hand, grade.up, grade.moves)):
        return None
    true = hilo.true_count(hilo.count_of(rules.decks, grade.unseen), hilo.decks_left(left))
    index = (await odds.indices(rules, server)).governing(grade.hand, grade.up, grade.moves, true)
    if index is None or index.move(true) is not index.departure:
        return None
    # Even money is the insurance that needs no chips.
    cost = costs.get(index.departure, costs.get(Move.EVEN_MONEY))
    return ByCount(true, index) if cost == 0 else None


async def among(
    odds: Odds, server: int, decisions: list[tuple[Reviewed, GradedDecision]]
) -> dict[Grade, ByCount]:
    """Those of the decisions that the count explains. A busy calculator cuts the search short."""
    found = {}
    with suppress(OddsBusy):
        for round_, decision in decisions:
            if reason := await by_count(odds, server, round_.rules, decision.grade):
                found[decision.grade] = reason
    return found


async def tell_of_play(casino: Casino, odds: Odds, server: int, user: int, review: Review) -> None:
    """Reports runs and deviations for badges. It may be slow, so answer the player first."""
    best = [(r, d) for r in review.rounds for d in r.decisions if d.counts and not d.cost]
    deviated = bool(await among(odds, server, best))
    await graded.tell(casino, server, user, review.best_run, deviated)
