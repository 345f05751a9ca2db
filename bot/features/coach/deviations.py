"""Drills on the count's deviations. An answer is judged by the index, from what was on show."""

from typing import NamedTuple

from bot.features.coach.odds import Odds
from bot.features.coach.sitting import Sitting
from bot.game.cards import ACE, DECK, TEN, Card, points
from bot.game.legal import playing_moves
from bot.game.rules import Insurance, Rules
from bot.game.state import Move
from bot.odds.skill import hilo
from bot.odds.skill.hilo import Index, Indices
from bot.odds.skill.positions import Below, Seen

INSURING = (Move.INSURE, Move.DECLINE)
# One new drill in this many is about insurance, where that is worth teaching.
INSURANCE_ONE_IN = 8
# An insurance drill's true count is this near to the index, or nearer.
_NEAR = 3


class Drill(NamedTuple):
    hand: tuple[Card, ...]
    up: Card
    moves: tuple[Move, ...]
    seen: Seen

    @property
    def running(self) -> int:
        """With every card on the table counted in."""
        return self.seen.running_with(self.hand, self.up)


class Judged(NamedTuple):
    rule: Index
    true: int
    # The index's rank, from 1, by which a missed one is asked again.
    question: int

    @property
    def best(self) -> Move:
        return self.rule.move(self.true)


async def deal(
    odds: Odds, server: int, rules: Rules, indices: Indices, sitting: Sitting, below: Below
) -> Drill:
    """A missed index comes back with other cards, and a count that may be on either side of it."""
    index = indices.ranked[sitting.due - 1] if 0 < sitting.due <= len(indices.ranked) else None
    # With no count carried over, the cards of one round seldom call for insurance.
    if index is None and rules.penetration and not below(INSURANCE_ONE_IN):
        index = next((each for each in indices.taught if each.spot is None), None)
    if index and index.spot is None:
        return _insurance(rules, index, below)
    position = await odds.deviation(rules, server, index)
    assert position.used
    return Drill(position.hand, position.up, tuple(position.costs), position.used.seen)


def judge(
    indices: Indices, hand: tuple[Card, ...], up: Card, made: Move, running: int, decks: float
) -> Judged | None:
    """None if the rules have changed, so that no index decides it or the move is not allowed."""
    playing = playing_moves(indices.rules, hand)
    moves = INSURING if made in INSURING and points(up) == ACE else playing
    true = hilo.true_count(running, decks)
    index = indices.governing(hand, up, moves, true) if made in moves else None
    return index and Judged(index, true, indices.ranked.index(index) + 1)


def _insurance(rules: Rules, index: Index, below: Below) -> Drill:
    """No card comes twice, so that even one deck could have dealt it."""
    deck = list(DECK)

    def draw(*values: int) -> Card:
        fitting = [card for card in deck if not values or points(card) in values]
        return deck.pop(deck.index(fitting[below(len(fitting))]))

    up = draw(ACE)
    if rules.insurance is Insurance.BLACKJACK_ONLY:
        hand = draw(ACE), draw(TEN)
    else:
        # A blackjack would be offered even money too.
        hand = draw(*range(2, TEN + 1)), draw(*range(2, TEN + 1))
    others = (draw(), draw()), (draw(), draw())
    # At least half a deck has gone, and the shoe is not yet due to be shuffled.
    fewest = max(1, round(2 * rules.decks * (100 - rules.penetration) / 100))
    decks = (fewest + below(max(1, 2 * rules.decks - fewest))) / 2
    running = round((index.at - _NEAR + below(2 * _NEAR) + 0.5) * decks)
    on_the_table = Seen(0, decks, others).running_with(hand, up)
    return Drill(hand, up, INSURING, Seen(running - on_the_table, decks, others))
