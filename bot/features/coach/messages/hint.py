"""A hint: the best move, and what each move is worth."""

from bot.chat.parts import Colour, Message, lines, panel
from bot.core import text
from bot.features.coach.odds import Situation
from bot.features.table import cards
from bot.features.table.cards import Faces
from bot.game.chips import CHIP
from bot.game.state import Move
from bot.odds.question import Answer
from bot.words import N_, _, chips, decimal

_MEANINGS = {
    Move.HIT: N_("Take another card."),
    Move.STAND: N_("Keep your hand."),
    Move.DOUBLE: N_("Double your bet and take one last card."),
    Move.SPLIT: N_("Make two hands of your pair, with a bet on each."),
    Move.SURRENDER: N_("Give up the hand and keep half your bet."),
    Move.INSURE: N_("Put half your bet on the dealer having blackjack."),
    Move.EVEN_MONEY: N_("Take a sure win of your bet now."),
    Move.DECLINE: N_("Play on without the side bet."),
}


def hint(situation: Situation, answer: Answer, faces: Faces) -> Message:
    question = situation.question
    total = cards.total(question.hand)
    # Of equal moves, the one that risks no more chips comes first.
    ranked = sorted(answer.values.items(), key=lambda mv: (-round(mv[1], 9), mv[0] is Move.INSURE))
    best, best_value = ranked[0]
    # A hint stays below the table as the hand moves on, so its heading says which hand it is for.
    title = _("Best move with {total}: {move}", total=total, move=cards.label(best))
    intro = _(
        "With {cards} {total} against {up}, your bet of {bet} will on average:",
        cards=cards.cards(question.hand, faces),
        total=total,
        up=faces[question.up],
        bet=chips(situation.bet),
    )
    notes = [
        _("Every move loses here in the long run; this one loses least.") if best_value < 0 else "",
        _("Worked out from the cards that the table has shown.")
        if answer.exact and situation.one_shoe
        else _("Few cards are left, so this is estimated from the cards shown."),
        _("Any one hand can go either way."),
    ]
    return panel(
        Colour.TURN,
        lines(f"## {title}", _(_MEANINGS[best])),
        lines(
            intro,
            *(
                f"- {text.labelled(cards.label(m), _expected(v * situation.bet))}"
                for m, v in ranked
            ),
        ),
        f"-# {' '.join(filter(None, notes))}",
    )


def _expected(amount: float) -> str:
    if round(amount) == 0:
        return _("break even")
    size = decimal(abs(amount) / CHIP)
    return _("win {amount}", amount=size) if amount > 0 else _("lose {amount}", amount=size)
