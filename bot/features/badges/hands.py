"""Badges for rare hands. Every settled seat comes through here, so a common one reads nothing."""

from collections.abc import Iterator

from bot.core.transaction import Transaction
from bot.features.badges import badge, messages, service
from bot.features.badges.badge import Badge
from bot.features.table.state import Dealt, Line, Table
from bot.game.cards import total
from bot.game.rules import MAX_HANDS
from bot.game.state import Mark, Result, Seat

_BY_RANKS = {"777": badge.SEVENS, "678": badge.STRAIGHT}
_BLACK_JACK = {"AS", "JS"}


def seat_settled(tx: Transaction, table: Table, dealt: Dealt, number: int) -> None:
    for earned in rare(dealt.round.seats[number]):
        # A table that has been closed may not show its last round.
        shown = not any(Mark(mark).closed for mark in "".join(dealt.marks))
        user = dealt.users[number]
        if service.give(tx, user, earned, public=not table.private, told=shown) and shown:
            dealt.lines.append(Line(number, messages.AT_TABLE, earned.name))


def rare(seat: Seat) -> Iterator[Badge]:
    """The badges that a seat has earned. It never sees the dealer's cards, which may be secret."""
    hands = seat.hands
    for hand in hands:
        cards = hand.cards
        if len(cards) == 3:
            if found := _BY_RANKS.get("".join(sorted(card[0] for card in cards))):
                yield found
        elif len(cards) == 5:
            if total(cards) == 21:
                yield badge.FIVE_CARD_21
        elif len(cards) > 5 and hand.result is not Result.BUST:
            yield badge.SIX_CARDS
    if len(hands) > 1:
        if all(hand.net > 0 for hand in hands):
            yield badge.SWEEP
        if sum(hand.cards[0][0] == "A" and total(hand.cards) == 21 for hand in hands) > 1:
            yield badge.TWIN_ACES
        if len(hands) == MAX_HANDS:
            yield badge.FOUR_HANDS
    elif seat.has_blackjack:
        if set(hands[0].cards) == _BLACK_JACK:
            yield badge.SPADES
        if hands[0].result is Result.STAND_OFF:
            yield badge.DEAD_HEAT
