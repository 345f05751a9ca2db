"""An entrant's private panel. What they must do now comes last, next to the buttons."""

from bot.chat.parts import RULE, Colour, Message, Part, Style, lines, panel, question, row, rows_of
from bot.core import text
from bot.features.table import cards as table_cards
from bot.features.table.cards import Faces, dotted
from bot.features.table.messages.felt import ARROW
from bot.features.tournament.messages import buttons, common
from bot.features.tournament.rows import Stage
from bot.features.tournament.views import PanelView, Standing
from bot.game.chips import CHIP
from bot.game.shown import ShownRound
from bot.game.state import PLAYING_MOVES, Seat
from bot.game.tournament import MIN_BET, most_bet
from bot.words import _, chips, number

BETS = tuple(amount * CHIP for amount in (50, 100, 200, 300, 500))
TYPED_BETS = {text: text for text in (*(str(bet // CHIP) for bet in BETS), "half", "max")}


def draw(view: PanelView | None, faces: Faces, counted: bool = True) -> Message:
    """`counted` is False in answer to a press or a command that did nothing."""
    if view is None or view.outline.stage is Stage.CALLED_OFF:
        return common.called_off(view.outline if view else None)
    own, outline = view.own, view.outline
    if own is None:
        return panel(Colour.GREY, _("You are not in this tournament."))
    if outline.stage is Stage.ENTERING:
        return _entered(view)
    if outline.stage is Stage.FINISHED:
        return _finished(view, own, faces)
    note = "" if counted else f"-# {_('That did nothing: it came too early or too late.')}"
    head = f"### {common.hand_number(outline)}\n{_position(view, own)}"
    if view.playing:
        return _playing(view, view.playing, faces, head, note)
    last = _last_hand(view, faces)
    if own.lasted is not None:
        out = _("You have withdrawn.") if own.withdrew else _("You are out of chips. Well played!")
        return panel(Colour.GREY, head, last, RULE, out)
    if outline.stage in (Stage.DEALING, Stage.COUNTING):
        doing = _(common.COUNTING) if outline.stage is Stage.COUNTING else _("Dealing…")
        return panel(_colour(view), head, last, RULE, lines(doing, note), row(_refresh(view)))
    return panel(_colour(view), head, last, RULE, lines(_ask(view), note), *_bets(view, own))


def bet_question(tournament: int, hand: int, most: int) -> Part:
    label = _("{least} to {most}", least=chips(MIN_BET), most=chips(most))
    example = _("A number, or min, max, half or all")
    # Translators: a pop-up's title. At most 45 characters.
    return question(buttons.BET_POP_UP.id(tournament, hand), _("Your secret bet"), label, example)


def _entered(view: PanelView) -> Message:
    outline = view.outline
    said = _(
        "It starts {when}, and you will be mentioned. Your cards come here, where only you see "
        "them. **My hand** brings this back at any time.",
        when=text.when(outline.deadline),
    )
    leave = buttons.LEAVE.draw(outline.id)
    return panel(Colour.GOLD, f"### ✅ {_('You are in!')}\n{said}", row(_refresh(view), leave))


def _finished(view: PanelView, own: Standing, faces: Faces) -> Message:
    count = number(view.outline.entrants)
    if own.place == 1:
        title = f"🏆 {_('You win!')}"
    else:
        place = _("You finished #{place} of {count}", place=own.place, count=count)
        title = (
            f"{'' if own.withdrew or own.idle else text.MEDALS.get(own.place, '')} {place}".strip()
        )
    return panel(
        Colour.GOLD if own.place == 1 else Colour.GREY,
        lines(f"## {title}", dotted(_stack(own), _gap(view, own)), _outcome(view, own)),
        _last_hand(view, faces),
    )


def _outcome(view: PanelView, own: Standing) -> str:
    if own.prize:
        return "💰 " + _("Your prize of {amount} is in your bankroll.", amount=chips(own.prize))
    if own.place == 1 and view.outline.share:
        return _(
            "Your prize of {amount} could not be paid: your bankroll or this server is at its "
            "limit. It is in the admins' log.",
            amount=chips(view.outline.share),
        )
    if own.idle and not own.withdrew:
        return _("You made no bet or move, so you rank below those who did.")
    return ""


def _position(view: PanelView, own: Standing) -> str:
    if not view.outline.paid:
        return _stack(own)
    ranked = _("**#{place}** of {count}", place=own.place, count=number(view.outline.entrants))
    return lines(dotted(_stack(own), f"{ranked} {common.movement(own)}".strip()), _gap(view, own))


def _stack(own: Standing) -> str:
    return _("Stack {amount}", amount=f"**{chips(own.stack)}**")


def _gap(view: PanelView, own: Standing) -> str:
    if view.rival is None or own.lasted is not None or view.rival.lasted is not None:
        return ""
    gap, rival = view.rival.stack - own.stack, common.name(view.rival)
    if gap > 0:
        return _("{amount} behind {name}", amount=chips(gap), name=rival)
    if gap < 0:
        return _("{amount} ahead of {name}", amount=chips(-gap), name=rival)
    return _("Level with {name}", name=rival)


def _last_hand(view: PanelView, faces: Faces) -> str:
    if view.last is None:
        return ""
    dealer_cards, total = common.dealer(view.outline, faces)
    seat, drawn = view.last, []
    for hand in seat.hands:
        cards = f"{table_cards.cards(hand.cards, faces)} {table_cards.hand_total(seat, hand)}"
        drawn.append(f"> **{_('You')}** {cards}\n> {table_cards.result(hand)}")
    which = _("Hand {number}", number=view.outline.paid)
    return lines(
        f"-# {which}", f"> **{_('Dealer')}** {dealer_cards} {total}", *drawn, _timed_out(view)
    )


def _timed_out(view: PanelView) -> str:
    return f"-# ⏱️ {_('You made no move in time, so your hand stood.')}" if view.timed_out else ""


def _ask(view: PanelView) -> str:
    """Takes two lines with or without a bet, so that the buttons stay where they are."""
    if view.bet:
        said = "🔒 " + _("Your secret bet is **{amount}**", amount=chips(view.bet))
    else:
        said = _("**Place your bet**, or it is {least}", least=chips(MIN_BET))
    closing = _("Bets close {when}", when=text.when(view.outline.deadline))
    return lines(said, f"-# ⏱️ {closing}", _away(view))


def _away(view: PanelView) -> str:
    said = _("You missed a hand, so nobody waits for you until you act.")
    return f"-# {said}" if view.away else ""


def _bets(view: PanelView, own: Standing) -> list[Part]:
    outline, most = view.outline, most_bet(own.stack)
    drawn = [
        buttons.BET.draw(
            outline.id,
            outline.hand,
            amount // CHIP,
            label=_("Bet {amount}", amount=chips(amount)),
            style=Style.GREEN if view.bet in (0, amount) else Style.GREY,
        )
        for amount in (*(amount for amount in BETS if amount < most), most)
    ]
    if most > MIN_BET:
        drawn.append(buttons.OTHER_BET.draw(outline.id, outline.hand, most))
    return rows_of(drawn)


def _playing(view: PanelView, shown: ShownRound, faces: Faces, head: str, note: str) -> Message:
    dealer_cards, total = common.dealer(view.outline, faces)
    seat = shown.seats[0]
    if view.due:
        said = "⏱️ " + _("Time is up {when}", when=text.when(view.due))
        status, rows = lines(said, _away(view)), _moves(view, shown)
    else:
        said = _("The dealer plays once everyone is done.")
        status, rows = lines(f"⏳ {said}", _timed_out(view)), [row(_refresh(view))]
    return panel(
        Colour.TURN if view.due else Colour.GREY,
        head,
        RULE,
        f"**{_('Dealer')}** · {total}",
        f"# {dealer_cards}",
        *_own_hands(seat, shown.hand if view.due else None, faces),
        lines(status, note),
        *rows,
    )


def _own_hands(seat: Seat, in_turn: int | None, faces: Faces) -> list[str]:
    """One hand is large. Of several, only the one being played is."""
    you, stakes = f"**{_('You')}**", table_cards.stakes(*seat.hands)
    if len(seat.hands) == 1:
        hand = seat.hands[0]
        heading = dotted(
            you, table_cards.hand_total(seat, hand), table_cards.result(hand) or stakes
        )
        return [heading, f"# {table_cards.cards(hand.cards, faces)}"]
    drawn = [
        f"> {f'{ARROW} ' * (index == in_turn)}{table_cards.cards(hand.cards, faces)} "
        + dotted(table_cards.hand_total(seat, hand), table_cards.result(hand))
        for index, hand in enumerate(seat.hands)
    ]
    large = "" if in_turn is None else f"# {table_cards.cards(seat.hands[in_turn].cards, faces)}"
    return [lines(dotted(you, stakes), *drawn), large]


def _moves(view: PanelView, shown: ShownRound) -> list[Part]:
    """A move that the rules allow keeps its place, so that buttons do not shift under a thumb."""
    outline = view.outline
    drawn = [
        table_cards.move_button(
            move,
            buttons.MOVE.id(outline.id, move, outline.hand, shown.step),
            enabled=move in view.legal,
        )
        for move in PLAYING_MOVES
        if table_cards.in_rules(shown.rules, move)
    ]
    return rows_of(drawn)


def _refresh(view: PanelView) -> Part:
    """Lets the entrant redraw a panel that the bot cannot edit, once its token has expired."""
    return buttons.MY_HAND.draw(view.outline.id)


def _colour(view: PanelView) -> Colour:
    won = view.last.net if view.last else 0
    return Colour.FELT if won > 0 else Colour.RED if won < 0 else Colour.GOLD
