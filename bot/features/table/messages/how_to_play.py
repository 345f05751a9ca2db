"""The two private pages behind a table's buttons: How to play, and My hand."""

from bot.chat.parts import RULE, Colour, Message, lines, panel
from bot.core import text
from bot.core.settings import Settings
from bot.features.table import cards
from bot.features.table.cards import Faces, dotted
from bot.features.table.illegal_moves import cause_of
from bot.features.table.messages.felt import Felt, Fit
from bot.features.table.messages.status import MOVE_LESSONS
from bot.features.table.views import TableView
from bot.game.cards import count
from bot.game.legal import bar_to_playing
from bot.game.rules import Insurance, Rules
from bot.game.state import Hand, Phase, Seat
from bot.words import _

_ROOMY = Fit(None, 32, True)


def how_to_play(settings: Settings, view: TableView | None, user: int, faces: Faces) -> Message:
    """It gives no advice, which is a hint's job and which an admin may have turned off."""
    rules = view.open.shown.rules if view and view.open else settings.rules
    hand = _hand_in_play(view, user, faces) if view else ""
    return panel(
        Colour.FELT,
        lines(
            f"### {_('How to play')}",
            _("Get nearer to 21 than the dealer. Go over 21 and you lose."),
            _("J, Q, K count 10. Aces, 1 or 11."),
        ),
        _moves(rules),
        _payouts(rules),
        RULE if hand else "",
        hand,
    )


def my_hand(view: TableView, user: int, faces: Faces) -> Message:
    """Of someone who has a hand in the round on show."""
    felt = Felt(view, faces, _ROOMY)
    seat = felt.seat(felt.on_show.users.index(user))
    return panel(Colour.FELT, *felt.dealer(), seat)


def _moves(rules: Rules) -> str:
    said = [_("**Hit** adds a card. **Stand** stops.")]
    said += [_(line) for move, line in MOVE_LESSONS.items() if cards.in_rules(rules, move)]
    if rules.insurance is Insurance.ANYONE:
        said.append(_("**Insure**: a side bet that the dealer has blackjack."))
    return lines(*said)


def _payouts(rules: Rules) -> str:
    said = _(
        "The dealer plays last, drawing to 17 or more. A win pays what you bet, and a stand-off (a"
        " tie) returns it. Blackjack, 21 in two cards, pays {odds}.",
        odds=rules.blackjack_pays,
    )
    if rules.five_stand:
        said += " " + _("Five cards without going over win {odds}.", odds=rules.five_stand)
    return said


def _hand_in_play(view: TableView, user: int, faces: Faces) -> str:
    if view.open is None or user not in view.open.users:
        return ""
    shown = view.open.shown
    seat = shown.seats[view.open.users.index(user)]
    hand = next((hand for hand in seat.hands if not hand.played), None)
    if hand is None:
        return _("Your hand is already played.")
    value, soft = count(hand.cards)
    if shown.phase is Phase.INSURANCE:
        outlook = _("The dealer's ace could become blackjack. **No insurance** plays on.")
    elif soft or value <= 11:
        outlook = _("One more card cannot take you over 21.")
    elif value < 21:
        outlook = _("A card worth more than {room} takes you over 21.", room=21 - value)
    else:
        outlook = _("Any card takes you over 21.")
    held = f"**{_('You')}** {cards.cards(hand.cards, faces)} {cards.hand_total(seat, hand)}"
    barred = _barred(shown.rules, hand, seat) if shown.phase is Phase.PLAYING else ""
    return lines(dotted(held, f"**{_('Dealer')}** {faces[shown.dealer[0]]}"), outlook, barred)


def _barred(rules: Rules, hand: Hand, seat: Seat) -> str:
    """Why a move that this page teaches is greyed out, which its button cannot say."""
    moves = (move for move in MOVE_LESSONS if cards.in_rules(rules, move))
    bars = filter(None, (bar_to_playing(rules, hand.cards, len(seat.hands), m) for m in moves))
    return lines(*(f"-# {text.tell(cause_of(bar, rules, hand.cards))}" for bar in bars))
