"""The table's buttons. Each names the round, and a move also the decision, that it belongs to."""

from bot.game.chips import chips
from bot.game.rules import Doubling, Rules
from bot.game.state import INSURANCE_MOVES, PLAYING_MOVES, Move, Phase
from bot.services.play import default_bet
from bot.services.views import RoundView, TableView
from bot.store.servers import Settings
from bot.ui.hands import LABELS
from bot.ui.parts import Part, Style, button, custom_id, question, row

TYPE_THE_BET = "The bot was too slow to open the box. Press again, or use `/bet`."

_STYLES = {Move.HIT: Style.GREEN, Move.STAND: Style.BLUE, Move.DECLINE: Style.BLUE}


def controls(view: TableView) -> list[Part]:
    number = view.round_id
    free_seat = len(view.bets) < view.settings.rules.seats
    join = button("Join", custom_id("join", number), enabled=free_seat)
    change = button("Change bet", custom_id("change", number))
    if view.open:
        buttons = _moves(view, view.open)
        # A phone fits four of the moves in a row.
        moves, others = buttons[:4], buttons[4:]
        if view.settings.hints:
            others.append(button("Hint", custom_id("hint", number, view.open.shown.step)))
        others.append(join)
        if len({*view.bets, *view.open.users}) > 1:
            others.append(change)
        return [row(*moves), row(*others)]
    if view.last is None:
        amount = default_bet(view.settings)
        bet = button(f"Bet {chips(amount)}", custom_id("bet", number, amount), Style.GREEN)
        return [row(bet, change, join)]
    again = button("Bet again", custom_id("bet", number), Style.GREEN)
    return [row(again, change, button("Cash in", custom_id("cash", number), Style.BLUE), join)]


def bet_question(settings: Settings) -> Part:
    limits = f"{chips(settings.rules.min_bet)} to {chips(settings.rules.max_bet)}"
    return question(custom_id("amount"), "Your bet", limits, "A number, or min, max, half or all")


def _moves(view: TableView, round_: RoundView) -> list[Part]:
    shown = round_.shown
    return [
        button(
            LABELS[move],
            custom_id("move", move, round_.id, shown.step),
            _STYLES.get(move, Style.GREY),
            enabled=move in view.legal,
        )
        for move in (INSURANCE_MOVES if shown.phase is Phase.INSURANCE else PLAYING_MOVES)
        if move in view.legal or _keeps_its_place(shown.rules, move)
    ]


def _keeps_its_place(rules: Rules, move: Move) -> bool:
    """Greyed out, so that buttons do not shift under a thumb; unless it is never to be had."""
    match move:
        case Move.DOUBLE:
            return rules.double is not Doubling.NEVER
        case Move.SPLIT:
            return rules.max_hands > 1
        case Move.SURRENDER:
            return rules.surrender
        case Move.EVEN_MONEY:
            return False
        case _:
            return True
