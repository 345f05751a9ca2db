"""Cards, moves, totals and results, as every game and page shows them."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from bot.chat.parts import Part, Style, button
from bot.game.cards import DECK, Card, count, is_natural
from bot.game.rules import Doubling, Rules
from bot.game.shown import ShownRound
from bot.game.state import Hand, Move, Result, Seat
from bot.words import N_, NP_, _, chips, net, pgettext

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
    Move.HIT: N_("Hit"),
    Move.STAND: N_("Stand"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
    Move.SURRENDER: N_("Surrender"),
    Move.INSURE: N_("Insure"),
    Move.EVEN_MONEY: N_("Even money"),
    Move.DECLINE: N_("No insurance"),
}
_STYLES = {Move.HIT: Style.GREEN, Move.STAND: Style.BLUE, Move.DECLINE: Style.BLUE}
_RESULTS = {
    Result.BLACKJACK: ("⭐", NP_("result", "Blackjack")),
    Result.EVEN_MONEY: ("✅", NP_("result", "Even money")),
    Result.FIVE_STAND: ("⭐", NP_("result", "Five stand")),
    Result.WIN: ("✅", NP_("result", "Win")),
    Result.STAND_OFF: ("🤝", NP_("result", "Stand-off")),
    Result.LOSE: ("❌", NP_("result", "Lose")),
    Result.BUST: ("💥", NP_("result", "Bust")),
    Result.SURRENDER: ("🏳️", NP_("result", "Surrender")),
}


def label(move: Move) -> str:
    return _(LABELS[move])


def move_button(move: Move, target: str, *, enabled: bool = True) -> Part:
    return button(label(move), target, _STYLES.get(move, Style.GREY), enabled=enabled)


def in_rules(rules: Rules, move: Move) -> bool:
    """Whether any hand could make this playing move."""
    if move is Move.DOUBLE:
        return rules.double is not Doubling.NEVER
    if move is Move.SPLIT:
        return rules.max_hands > 1
    return move is not Move.SURRENDER or rules.surrender


def cards(hand: Iterable[Card], faces: Faces) -> str:
    return " ".join([faces[card] for card in hand])


def total(hand: tuple[Card, ...]) -> str:
    """A soft hand has both of its totals."""
    value, soft = count(hand)
    return _("{low} or {high}", low=value - 10, high=value) if soft else str(value)


def hand_total(seat: Seat, hand: Hand) -> str:
    if seat.has_blackjack:
        return "21" if hand.result is Result.BLACKJACK else _("blackjack")
    return str(count(hand.cards)[0]) if hand.played or hand.result else total(hand.cards)


def result(hand: Hand) -> str:
    if hand.result is None:
        return ""
    emoji, word = _RESULTS[hand.result]
    amount = f" {net(hand.net)}" if hand.net else ""
    return f"{emoji} **{pgettext('result', word)}{amount}**"


def explained(shown: ShownRound, hand: Hand) -> str:
    return dotted(*result_and_reason(shown, hand))


def result_and_reason(shown: ShownRound, hand: Hand) -> tuple[str, str]:
    if hand.result is Result.STAND_OFF:
        return f"{_RESULTS[hand.result][0]} **{_('Stand-off, bet returned')}**", ""
    return result(hand), _reason(shown, hand)


def _reason(shown: ShownRound, hand: Hand) -> str:
    own, dealer = count(hand.cards)[0], count(shown.dealer)[0]
    match hand.result:
        case Result.WIN if dealer > 21:
            return _("Dealer bust")
        case Result.WIN:
            return _("{total} beats {dealer}", total=own, dealer=dealer)
        case Result.LOSE if is_natural(shown.dealer):
            return _("Dealer has blackjack")
        case Result.LOSE:
            return _("Dealer's {dealer} beats {total}", total=own, dealer=dealer)
        case Result.BUST:
            return _("Over 21")
        case Result.BLACKJACK:
            return _("21 in two cards")
        case Result.FIVE_STAND:
            return _("Five cards, not over 21")
        case Result.SURRENDER:
            return _("Half the bet returned")
        case Result.EVEN_MONEY:
            return _("Paid at once")
    return ""


def stakes(*hands: Hand) -> str:
    amounts = [f"{chips(hand.stake)}{' #' * hand.doubled}" for hand in hands]
    if doubled := [place for place, hand in enumerate(hands) if hand.doubled]:
        # Translators: explains the # that marks a doubled stake, as in "bet 20 # (doubled)".
        amounts[doubled[0]] += f" {_('(doubled)')}"
    if hands[1:]:
        return _("bets {amounts}", amounts=" + ".join(amounts))
    return _("bet {amount}", amount=amounts[0])


def insurance(seat: Seat) -> str:
    if seat.insurance_net < 0:
        return _("insurance {net} (no blackjack)", net=net(seat.insurance_net))
    if seat.insurance_net:
        return _("insurance {net}", net=net(seat.insurance_net))
    return _("insured for {amount}", amount=chips(seat.insurance)) if seat.insurance else ""


def dealer_cards(shown: ShownRound, faces: Faces) -> str:
    return cards((*shown.dealer, BACK) if shown.face_down else shown.dealer, faces)


def dealer_total(shown: ShownRound) -> str:
    value = count(shown.dealer)[0]
    if len(shown.dealer) == 1:
        return _("shows an ace") if value == 11 else _("shows {total}", total=value)
    if is_natural(shown.dealer):
        return f"**{_('blackjack')}**"
    return _("{total}, **bust**", total=value) if value > 21 else str(value)


def dotted(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))
