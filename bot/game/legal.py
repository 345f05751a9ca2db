"""Which moves are legal, and why the others are not. Buttons, refusals and hints all ask here."""

from enum import Enum, auto

from msgspec.structs import replace

from bot.game.cards import ACE, Card, points, total
from bot.game.rules import Doubling, Insurance, Rules
from bot.game.state import INSURANCE_MOVES, PLAYING_MOVES, Move, Phase, Round, Seat


class Bar(Enum):
    """The rule that stops a move."""

    ROUND_OVER = auto()
    INSURANCE_FIRST = auto()
    TOO_FEW_CHIPS = auto()
    NO_DOUBLING = auto()
    DOUBLE_FIRST_TWO = auto()
    DOUBLE_NINE_TO_ELEVEN = auto()
    DOUBLE_AFTER_SPLIT = auto()
    NO_SPLITTING = auto()
    SPLIT_PAIRS_ONLY = auto()
    SPLIT_LIMIT = auto()
    NO_SURRENDER = auto()
    SURRENDER_FIRST = auto()
    NO_INSURANCE = auto()
    INSURANCE_NEEDS_ACE = auto()
    INSURANCE_NEEDS_BLACKJACK = auto()
    INSURANCE_CLOSED = auto()
    INSURANCE_AMOUNT = auto()
    EVEN_MONEY_NEEDS_BLACKJACK = auto()
    EVEN_MONEY_NEEDS_THREE_TO_TWO = auto()


class IllegalMove(ValueError):
    def __init__(self, move: Move, bar: Bar) -> None:
        super().__init__(f"{move} is not legal here ({bar.name.lower().replace('_', ' ')})")
        self.move = move
        self.bar = bar


def bar_to(round_: Round, move: Move, spare: int | None = None, amount: int = 0) -> Bar | None:
    """What stops the hand in turn from making `move`, if anything.

    `spare` is the player's bankroll; None leaves chips out of it. `amount` is for insurance,
    where 0 means half the bet.
    """
    if round_.phase is Phase.OVER:
        return Bar.ROUND_OVER
    seat = round_.seats[round_.turn]
    if move in INSURANCE_MOVES:
        bar = _bar_to_insuring(round_, seat, move, amount)
    elif round_.phase is Phase.INSURANCE:
        bar = Bar.INSURANCE_FIRST
    else:
        bar = bar_to_playing(round_.rules, seat.hands[round_.hand].cards, len(seat.hands), move)
    if bar is None and spare is not None and cost(seat, move, amount) > spare:
        return Bar.TOO_FEW_CHIPS
    return bar


def deciding(round_: Round) -> dict[int, int]:
    """Each seat that may move now, and the hand that it would move."""
    if round_.phase is Phase.OVER:
        return {}
    if round_.order is None:
        return {round_.turn: round_.hand}
    if round_.phase is Phase.INSURANCE:
        up = round_.dealer[0]
        return {n: 0 for n, seat in enumerate(round_.seats) if may_insure(round_.rules, seat, up)}
    return {
        number: next(index for index, hand in enumerate(seat.hands) if not hand.played)
        for number, seat in enumerate(round_.seats)
        if not seat.played
    }


def facing(round_: Round, seat: int) -> Round:
    """The round with `seat` in turn, which is how a move names its seat."""
    hand = deciding(round_).get(seat)
    if hand is None:
        raise ValueError(f"seat {seat} has no decision to make")
    return round_ if seat == round_.turn else replace(round_, turn=seat, hand=hand)


def may_insure(rules: Rules, seat: Seat, up: Card) -> bool:
    return not seat.moves and bar_to_insurance_offer(rules, seat, up) is None


def legal_moves(round_: Round, spare: int | None = None) -> tuple[Move, ...]:
    moves = INSURANCE_MOVES if round_.phase is Phase.INSURANCE else PLAYING_MOVES
    return tuple([move for move in moves if bar_to(round_, move, spare) is None])


def playing_moves(rules: Rules, cards: tuple[Card, ...]) -> tuple[Move, ...]:
    """What the rules allow an unsplit hand, whatever its player can afford."""
    return tuple(move for move in PLAYING_MOVES if bar_to_playing(rules, cards, 1, move) is None)


def cost(seat: Seat, move: Move, amount: int = 0) -> int:
    """The further stake that a move puts down."""
    if move is Move.INSURE:
        return amount or seat.bet // 2
    return seat.bet if move is Move.DOUBLE or move is Move.SPLIT else 0


def bar_to_playing(rules: Rules, cards: tuple[Card, ...], hands: int, move: Move) -> Bar | None:
    """For a hand still to be played, at a seat that holds `hands` hands."""
    if move is Move.DOUBLE:
        return _bar_to_doubling(rules, cards, hands)
    if move is Move.SPLIT:
        if rules.max_hands == 1:
            return Bar.NO_SPLITTING
        if len(cards) != 2 or points(cards[0]) != points(cards[1]):
            return Bar.SPLIT_PAIRS_ONLY
        if hands >= rules.max_hands:
            return Bar.SPLIT_LIMIT
    if move is Move.SURRENDER:
        if not rules.surrender:
            return Bar.NO_SURRENDER
        if len(cards) != 2 or hands > 1:
            return Bar.SURRENDER_FIRST
    return None


def bar_to_insurance_offer(rules: Rules, seat: Seat, up: Card) -> Bar | None:
    if rules.insurance is Insurance.NEVER:
        return Bar.NO_INSURANCE
    if rules.insurance is Insurance.BLACKJACK_ONLY and not seat.has_blackjack:
        return Bar.INSURANCE_NEEDS_BLACKJACK
    if points(up) != ACE:
        return Bar.INSURANCE_NEEDS_ACE
    return None


def _bar_to_doubling(rules: Rules, cards: tuple[Card, ...], hands: int) -> Bar | None:
    if rules.double is Doubling.NEVER:
        return Bar.NO_DOUBLING
    if len(cards) != 2:
        return Bar.DOUBLE_FIRST_TWO
    if hands > 1 and not rules.double_after_split:
        return Bar.DOUBLE_AFTER_SPLIT
    # Two cards with an ace total at least 12, so this also keeps aces out.
    if rules.double is Doubling.NINE_TO_ELEVEN and not 9 <= total(cards) <= 11:
        return Bar.DOUBLE_NINE_TO_ELEVEN
    return None


def _bar_to_insuring(round_: Round, seat: Seat, move: Move, amount: int) -> Bar | None:
    if round_.phase is not Phase.INSURANCE:
        return bar_to_insurance_offer(round_.rules, seat, round_.dealer[0]) or Bar.INSURANCE_CLOSED
    if move is Move.INSURE and not 0 <= amount <= seat.bet // 2:
        return Bar.INSURANCE_AMOUNT
    if move is Move.EVEN_MONEY:
        if not seat.has_blackjack:
            return Bar.EVEN_MONEY_NEEDS_BLACKJACK
        if not round_.rules.even_money:
            return Bar.EVEN_MONEY_NEEDS_THREE_TO_TWO
    return None
