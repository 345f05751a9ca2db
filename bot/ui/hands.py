"""Cards, totals and results in words, for the table, the history and hints."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from bot.game.cards import DECK, Card, count, is_natural
from bot.game.chips import chips
from bot.game.shown import ShownRound
from bot.game.state import Hand, Move, Result, Seat
from bot.ui.text import net

BACK = "back"
Faces: TypeAlias = Mapping[str, str]
"""How to write each card, and BACK."""

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
BARE_FACES: Faces = {
    **{card: f"{card[0].replace('T', '10')}{_SUITS[card[1]]}" for card in DECK},
    BACK: "??",
}
# The selector keeps a suit from becoming an emoji, whose black is lost on a dark theme.
TEXT_FACES: Faces = {**{card: f"`{BARE_FACES[card]}\ufe0e`" for card in DECK}, BACK: "`??`"}

LABELS = {
    Move.HIT: "Hit",
    Move.STAND: "Stand",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.INSURE: "Insure",
    Move.EVEN_MONEY: "Even money",
    Move.DECLINE: "No insurance",
}
_RESULTS = {
    Result.BLACKJACK: "⭐ **Blackjack",
    Result.EVEN_MONEY: "✅ **Even money",
    Result.FIVE_STAND: "⭐ **Five stand",
    Result.WIN: "✅ **Win",
    Result.STAND_OFF: "🤝 **Stand-off",
    Result.LOSE: "❌ **Lose",
    Result.BUST: "💥 **Bust",
    Result.SURRENDER: "🏳️ **Surrender",
}


def cards(held: Iterable[Card], faces: Faces) -> str:
    return " ".join([faces[card] for card in held])


def total(held: tuple[Card, ...]) -> str:
    value, soft = count(held)
    return str(value) if value > 21 else f"{'soft' if soft else 'hard'} {value}"


def hand_total(seat: Seat, hand: Hand) -> str:
    if seat.has_blackjack:
        return "21" if hand.result is Result.BLACKJACK else "blackjack"
    return total(hand.cards)


def result(hand: Hand) -> str:
    return f"{_RESULTS[hand.result]} {net(hand.net)}**" if hand.result else ""


def stakes(*held: Hand) -> str:
    amounts = [f"{chips(hand.stake)}{' #' if hand.doubled else ''}" for hand in held]
    return f"bet{'s' if len(held) > 1 else ''} {' + '.join(amounts)}"


def insurance(seat: Seat) -> str:
    if seat.insurance_net:
        return f"insurance {net(seat.insurance_net)}"
    return f"insured for {chips(seat.insurance)}" if seat.insurance else ""


def dealer_cards(shown: ShownRound, faces: Faces) -> str:
    return cards((*shown.dealer, BACK) if shown.face_down else shown.dealer, faces)


def dealer_total(shown: ShownRound) -> str:
    value, _ = count(shown.dealer)
    if len(shown.dealer) == 1:
        return "shows an ace" if value == 11 else f"shows {value}"
    if is_natural(shown.dealer):
        return "**blackjack**"
    return f"{value}, **bust**" if value > 21 else total(shown.dealer)


def dotted(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))
