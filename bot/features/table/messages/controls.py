"""Lays out the rows of buttons under a table, and draws the pop-up that asks for a bet."""

from bot.chat.parts import MOST_IN_A_ROW, Part, phone_rows, question, row
from bot.core.settings import Solo
from bot.features.bank.service import Account
from bot.features.table import buttons, cards
from bot.features.table.messages.felt import FEW_HANDS
from bot.features.table.play import CROWD, default_bet, nearest_bet
from bot.features.table.state import Notice, NoticeKind
from bot.features.table.views import RoundView, TableView
from bot.game.rules import Rules
from bot.game.state import INSURANCE_MOVES, PLAYING_MOVES, Move, Pace, Phase
from bot.words import N_, _, chips

TYPE_THE_BET = N_("The bot was too slow to open the box. Press again, or use `/bet`.")


def of(view: TableView) -> list[Part]:
    if view.open:
        return _during(view, view.open)
    owner, number = view.owner, view.round_id
    betting = [_bet(view), buttons.CHANGE_BET.draw(number, owner=owner)]
    others = []
    if view.last:
        others = [buttons.CASH_IN.draw(number, owner=owner), buttons.REVIEW.draw(owner=owner)]
        if owner and view.for_newcomer:
            # One row would wrap on a phone, and leave Review and How to play a line each.
            return phone_rows(betting + others + _pages(view))
        if owner:
            return [row(*betting, *others)]
    others += _pages(view)
    if len(view.bets) >= CROWD:
        together = view.pace is Pace.TOGETHER
        label = _("Take turns") if together else _("Play together")
        others.append(buttons.PACE.draw(Pace.TURNS if together else Pace.TOGETHER, label=label))
    return _rows([*betting, _join(view)], others)


def once_left(view: TableView) -> list[Part]:
    """Under the line that an emptied solo table leaves."""
    if not view.players[view.owner].ahead:
        return []
    return [row(buttons.CASH_IN.draw(view.round_id, owner=view.owner))]


def _pages(view: TableView) -> list[Part]:
    """The buttons that answer in private, with a page."""
    shown = view.open or view.last
    seats = shown.shown.seats if shown else ()
    crowded = len(seats) > 1 and sum(len(seat.hands) for seat in seats) > FEW_HANDS
    pages = [buttons.MY_HAND.draw()] if crowded else []
    return [*pages, buttons.HOW_TO_PLAY.draw()] if view.for_newcomer else pages


def bet_question(account: Account, owner: int, deals_at_once: bool) -> Part:
    rules = account.settings.rules
    # Translators: a pop-up's label. At most 45 characters, with 6 for each place.
    label = _(
        "{least} to {most}. You have {bankroll}",
        least=chips(rules.min_bet),
        most=chips(rules.max_bet),
        bankroll=chips(account.player.bankroll),
    )
    # Translators: a pop-up's title. At most 45 characters.
    title = _("Bet, and deal at once") if deals_at_once else _("Your bet on the next deal")
    return question(
        buttons.BET_POP_UP.id(owner=owner), title, label, _("A number, or min, max, half or all")
    )


def _during(view: TableView, round_: RoundView) -> list[Part]:
    owner, shown = view.owner, round_.shown
    moves = [
        cards.move_button(
            move,
            buttons.MOVE.id(move, round_.id, shown.step, owner=owner),
            enabled=move in view.legal,
        )
        for move in (INSURANCE_MOVES if shown.phase is Phase.INSURANCE else PLAYING_MOVES)
        if move in view.legal or _keeps_its_place(shown.rules, move, bool(owner))
    ]
    others = []
    if view.settings.hints:
        others.append(buttons.HINT.draw(round_.id, shown.step, owner=owner))
    if owner and len(moves + others) <= MOST_IN_A_ROW and not view.for_newcomer:
        return [row(*moves, *others)]
    if not owner:
        others.append(_join(view))
        if len({*view.bets, *round_.users}) > 1:
            others.append(buttons.CHANGE_BET.draw(round_.id))
    others += _pages(view)
    return _rows(moves, others)


def _rows(main: list[Part], others: list[Part]) -> list[Part]:
    """The first row has only main buttons."""
    return phone_rows(main + others, most_in_first=len(main))


def _bet(view: TableView) -> Part:
    """The button names its amount if that is known, and is not simply the bet shown above it."""
    settings, last = view.settings, view.last
    here = {*view.bets, *(last.users if last else ())}
    handed_back = any(notice.event is NoticeKind.BET_OUTSIDE_LIMITS for notice in view.notices)
    welcoming = Notice(NoticeKind.WELCOME) in view.notices and not view.bets
    amount = 0
    if (last is None or welcoming) and not handed_back:
        amount = default_bet(settings)
    elif len(here) == 1:
        lone = view.players[min(here)]
        spare = (lone.bankroll or 0) + sum(view.bets.values())
        nearest = nearest_bet(settings, lone.last_bet or 0, spare)
        repeats = last and nearest == lone.last_bet == last.shown.seats[0].bet
        if lone.last_bet and nearest <= spare and not repeats:
            amount = nearest
    if not amount:
        return buttons.BET.draw(view.round_id, owner=view.owner)
    return buttons.BET.draw(
        view.round_id, amount, owner=view.owner, label=buttons.bet_label(amount)
    )


def _join(view: TableView) -> Part:
    full = len(view.bets) >= view.settings.rules.seats
    if full and view.settings.solo is not Solo.OFF:
        return buttons.PLAY_SOLO.draw()
    return buttons.JOIN.draw(view.round_id, enabled=not full)


def _keeps_its_place(rules: Rules, move: Move, solo: bool) -> bool:
    """Whether a barred move is greyed out, so that the buttons do not shift under a thumb."""
    if move is Move.EVEN_MONEY or (solo and move is Move.SPLIT):
        return False
    return cards.in_rules(rules, move)
