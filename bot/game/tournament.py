"""A tournament's rules. Each entrant plays a round alone, against the same dealer's cards."""

import hmac
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from bot.game.cards import Card
from bot.game.chips import CHIP
from bot.game.round import CardSource, apply, deal
from bot.game.rules import Insurance, Rules
from bot.game.shown import ShownRound
from bot.game.state import Move, Phase, Result, Round

STACK = 1000 * CHIP
MIN_BET, MAX_BET = 50 * CHIP, 500 * CHIP
FEWEST_HANDS, USUAL_HANDS, MOST_HANDS = 5, 10, 30
FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 500
# The dealer's number among the shoes. Entrants count from 1.
DEALER = 0

# The results that say nothing of the dealer's cards.
_OWN_DOING = (None, Result.BUST, Result.SURRENDER, Result.FIVE_STAND)


class Finish(NamedTuple):
    """What an entrant is ranked by."""

    stack: int
    # The hands that they played, if they are out.
    lasted: int | None
    withdrew: bool = False
    # They made no bet or move, so they cannot win.
    idle: bool = False


@lru_cache(maxsize=256)
def rules_from(house: Rules) -> Rules:
    return replace(house, min_bet=MIN_BET, max_bet=MAX_BET, insurance=Insurance.NEVER)


def shoe_seed(seed: bytes, hand: int, number: int) -> bytes:
    return hmac.digest(seed, b"%d:%d" % (hand, number), "sha256")


def most_bet(stack: int) -> int:
    return min(MAX_BET, stack // CHIP * CHIP)


def play(
    rules: Rules, bet: int, moves: Iterable[str], own: CardSource, dealer: CardSource
) -> Round:
    """One entrant's hand so far. Once they are done it holds the dealer's draws: see `so_far`."""
    round_ = deal(rules, [bet], own, dealer_source=dealer)
    for move in moves:
        round_ = apply(round_, Move(move), own, dealer_source=dealer)
    return round_


def own_cards(round_: Round) -> tuple[Card, ...]:
    """In the order drawn."""
    cards, dealt = round_.cards, 3 + round_.rules.hole_card
    drawn = len(cards) - len(round_.dealer) - 2
    return (cards[0], cards[2], *cards[dealt : dealt + drawn])


def so_far(round_: Round) -> ShownRound:
    """What an entrant may see while others still play, whatever the dealer goes on to draw."""
    seat = round_.seats[0]
    hands = tuple(
        hand if hand.result in _OWN_DOING else structs.replace(hand, result=None, net=0)
        for hand in seat.hands
    )
    rules, seats, up = round_.rules, (structs.replace(seat, hands=hands),), round_.dealer[:1]
    return ShownRound(rules, seats, up, rules.hole_card, Phase.PLAYING, 0, round_.hand, round_.step)


def places(finishes: Sequence[Finish], ties_by_stack: bool = True) -> list[int]:
    """By stack, then those who went out by how long they lasted, then the idle, then any who
    withdrew. Without `ties_by_stack`, all who went out in one hand share a place."""
    merits = [
        (
            not withdrew,
            not idle,
            lasted is None,
            lasted or 0,
            stack * (ties_by_stack or lasted is None),
        )
        for stack, lasted, withdrew, idle in finishes
    ]
    first: dict[tuple[int, ...], int] = {}
    for place, merit in enumerate(sorted(merits, reverse=True), start=1):
        first.setdefault(merit, place)
    return [first[merit] for merit in merits]
