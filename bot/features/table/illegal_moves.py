"""Why the rules bar a move, and what can be done instead."""

from functools import partial

from bot.core import text
from bot.core.refusal import Refusal
from bot.features.table import cards
from bot.game.cards import Card
from bot.game.legal import Bar
from bot.game.rules import PRESETS, Rules
from bot.game.shown import ShownRound
from bot.game.state import Move
from bot.sentence import Chips, Sentence, Wording

# Each of these is followed by the answers that the player can afford.
_INSURING = {
    Bar.INSURANCE_FIRST: Wording("The dealer shows an ace, so insurance comes first."),
    Bar.INSURANCE_AMOUNT: Wording("Insurance is at most half your bet."),
    Bar.EVEN_MONEY_NEEDS_BLACKJACK: Wording("Even money is only for a blackjack."),
    Bar.EVEN_MONEY_NEEDS_THREE_TO_TWO: Wording("There is no even money where blackjack pays 6:5."),
}
# Each of these is followed by "Hit or stand."
_CAUSES = {
    Bar.NO_DOUBLING: Wording("This table's rules have no doubling."),
    Bar.DOUBLE_FIRST_TWO: Wording("You can double only on your first two cards."),
    Bar.DOUBLE_NINE_TO_ELEVEN: Wording(
        "This table doubles only on two cards totalling 9, 10 or 11 with no ace, "
        "and you have {total}."
    ),
    Bar.DOUBLE_AFTER_SPLIT: Wording("This table's rules have no doubling after a split."),
    Bar.NO_SPLITTING: Wording("This table's rules have no splitting (the vegas preset does)."),
    Bar.SPLIT_PAIRS_ONLY: Wording("You can split only two cards of equal value."),
    Bar.SPLIT_LIMIT: Wording("This table splits into at most {hands} hands."),
    Bar.NO_SURRENDER: Wording("This table's rules have no surrender (the vegas preset does)."),
    Bar.SURRENDER_FIRST: Wording("You can surrender only as the first move of an unsplit hand."),
    Bar.NO_INSURANCE: Wording("This table's rules have no insurance or even money."),
    Bar.INSURANCE_NEEDS_ACE: Wording("Insurance is offered only when the dealer shows an ace."),
    Bar.INSURANCE_NEEDS_BLACKJACK: Wording(
        "This table insures only a player's blackjack against a dealer's ace."
    ),
    Bar.INSURANCE_CLOSED: Wording("Insurance is over for this round."),
}
# Pointing to vegas would mislead where the rules are vegas with that move taken out.
_HOUSE_CAUSES = {
    Bar.NO_SPLITTING: Wording("This server's house rules have no splitting."),
    Bar.NO_SURRENDER: Wording("This server's house rules have no surrender."),
}
_HIT_OR_STAND = Wording("Hit or stand.")


def barred_move(move: Move, bar: Bar, shown: ShownRound, needed: int, bankroll: int) -> Refusal:
    """`needed` is what the move would cost, and `bankroll` is what the player could spend."""
    if bar is Bar.ROUND_OVER:
        return Refusal("The round is over.")
    seat = shown.seats[shown.turn]
    if bar is Bar.TOO_FEW_CHIPS:
        refusal = Refusal(
            "**{move}** needs {needed} more, and you have {bankroll}.",
            move=partial(cards.label, move),
            needed=Chips(needed),
            bankroll=Chips(bankroll),
        )
        insuring = move is Move.INSURE
        return refusal.advise((_answers(seat.bet, bankroll) if insuring else _HIT_OR_STAND)())
    if bar in _INSURING:
        return Refusal(_INSURING[bar]()).advise(_answers(seat.bet, bankroll)())
    return Refusal(cause_of(bar, shown.rules, seat.hands[shown.hand].cards)).advise(_HIT_OR_STAND())


def cause_of(bar: Bar, rules: Rules, hand: tuple[Card, ...]) -> Sentence:
    cause = _CAUSES[bar]
    if not any(text.follows_preset(preset, rules) for preset in PRESETS):
        cause = _HOUSE_CAUSES.get(bar, cause)
    return cause(total=partial(cards.total, hand), hands=rules.max_hands)


def _answers(bet: int, bankroll: int) -> Wording:
    """The answers to an offer of insurance that the player can afford."""
    if bankroll >= bet // 2:
        return Wording("Answer with the buttons, `/insure` or `/insure no`.")
    if bankroll:
        return Wording("`/insure max` insures for what you have, and **No insurance** plays on.")
    return Wording("**No insurance** plays on.")
