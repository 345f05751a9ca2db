"""A round, from the deal to the last result: `deal`, then `apply` for each decision."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from bot.game.cards import ACE, TEN, Card, count, is_natural, points, total
from bot.game.legal import IllegalMove, bar_to, cost, facing, may_insure
from bot.game.payout import against_dealer, decided, insurance_net
from bot.game.rules import FIVE_STAND_CARDS, Rules
from bot.game.state import Hand, Move, Phase, Result, Round, Seat, read_move, write_move

CardSource: TypeAlias = Callable[[int], Card]
"""Gives the round's nth card, counting from 0."""


def deal(
    rules: Rules,
    bets: Sequence[int],
    source: CardSource,
    together: bool = False,
    dealer_source: CardSource | None = None,
) -> Round:
    """With a `dealer_source` the dealer has a shoe apart, and each source counts its own cards."""
    players = len(bets)
    if dealer_source is None:
        cards = tuple(map(source, range(2 * players + 1 + rules.hole_card)))
    else:
        hands = tuple(map(source, range(2 * players)))
        up, *hole = map(dealer_source, range(1 + rules.hole_card))
        cards = (*hands[:players], up, *hands[players:], *hole)
    seats = tuple(
        Seat(bet, (Hand((cards[n], cards[players + 1 + n]), bet),)) for n, bet in enumerate(bets)
    )
    dealer = (cards[players], *cards[2 * players + 1 :])
    dealt = Round(rules, seats, dealer, cards, Phase.INSURANCE, order=() if together else None)
    return _Dealing(dealt, source, dealer_source).offer_insurance()


def apply(
    round_: Round,
    move: Move,
    source: CardSource,
    amount: int = 0,
    dealer_source: CardSource | None = None,
) -> Round:
    """The round after the hand in turn makes `move`. `amount` is for insurance."""
    if bar := bar_to(round_, move, amount=amount):
        raise IllegalMove(move, bar)
    dealing = _Dealing(round_, source, dealer_source)
    if round_.order is not None:
        dealing.order = (*round_.order, round_.turn)
    if round_.phase is Phase.INSURANCE:
        dealing.answer_insurance(round_.turn, move, amount)
        return dealing.offer_insurance()
    dealing.play(round_.turn, round_.hand, move)
    dealing.next_hand(round_.turn)
    return dealing.next_turn()


def default_move(round_: Round) -> Move:
    """The move made for a player who is out of time."""
    return Move.DECLINE if round_.phase is Phase.INSURANCE else Move.STAND


def replay(
    rules: Rules,
    bets: Sequence[int],
    moves: Sequence[Sequence[str]],
    cards: Sequence[Card],
    order: Sequence[int] | None = None,
) -> Round:
    """Rebuilds a round, open or over, from its record. Raises ValueError if it does not add up."""
    waiting = [deque(seat_moves) for seat_moves in moves]
    try:
        round_ = deal(rules, bets, cards.__getitem__, together=order is not None)
        while round_.phase is not Phase.OVER:
            if order is not None:
                if round_.step == len(order):
                    break
                round_ = facing(round_, order[round_.step])
            if not waiting[round_.turn]:
                break
            move, amount = read_move(waiting[round_.turn].popleft())
            round_ = apply(round_, move, cards.__getitem__, amount)
    except IndexError:
        raise ValueError("the moves need more cards than are recorded") from None
    if any(waiting):
        raise ValueError("more moves are recorded than the cards allow")
    if order is not None and round_.step != len(order):
        raise ValueError("its order does not match its moves")
    if len(round_.cards) != len(cards):
        raise ValueError("more cards are recorded than the moves need")
    return round_


class _Dealing:
    """A scratch copy of a round, carried on to the next decision."""

    __slots__ = ("cards", "dealer", "dealer_source", "order", "rules", "seats", "source")

    def __init__(self, round_: Round, source: CardSource, dealer_source: CardSource | None) -> None:
        self.rules = round_.rules
        self.seats = list(round_.seats)
        self.dealer = round_.dealer
        self.cards = round_.cards
        self.order = round_.order
        self.source = source
        self.dealer_source = dealer_source

    def offer_insurance(self) -> Round:
        for turn, seat in enumerate(self.seats):
            if may_insure(self.rules, seat, self.dealer[0]):
                return self._round(Phase.INSURANCE, turn)
        return self._check_for_blackjacks()

    def answer_insurance(self, turn: int, move: Move, amount: int) -> None:
        seat = self.seats[turn]
        insurance = cost(seat, move, amount)
        hands = seat.hands
        if move is Move.EVEN_MONEY:
            hands = (decided(self.rules, hands[0], Result.EVEN_MONEY),)
        self.seats[turn] = Seat(seat.bet, hands, (write_move(move, insurance),), insurance)

    def play(self, turn: int, index: int, move: Move) -> None:
        hand = self.seats[turn].hands[index]
        hands: tuple[Hand, ...]
        match move:
            case Move.HIT:
                hands = (self._dealt_to(hand),)
            case Move.DOUBLE:
                hands = (self._dealt_to(Hand(hand.cards, 2 * hand.stake, True, True)),)
            case Move.SPLIT:
                hands = tuple(Hand((card,), hand.stake) for card in hand.cards)
            case Move.SURRENDER:
                hands = (decided(self.rules, hand, Result.SURRENDER),)
            case _:
                hands = (Hand(hand.cards, hand.stake, played=True),)
        self._put(turn, index, hands, (move.value,))

    def next_hand(self, turn: int) -> int | None:
        """The seat's first hand still to be played. A hand split off gets its second card here."""
        for index, hand in enumerate(self.seats[turn].hands):
            if len(hand.cards) == 1:
                split_ace = points(hand.cards[0]) == ACE
                hand = self._dealt_to(replace(hand, played=split_ace))
                self._put(turn, index, (hand,))
            if not hand.played:
                return index
        return None

    def next_turn(self) -> Round:
        for turn in range(len(self.seats)):
            if (index := self.next_hand(turn)) is not None:
                return self._round(Phase.PLAYING, turn, index)
        return self._finish()

    def _check_for_blackjacks(self) -> Round:
        if self.rules.hole_card:
            if is_natural(self.dealer):
                return self._settle()
            for turn, seat in enumerate(self.seats):
                if seat.insurance:
                    self.seats[turn] = replace(seat, insurance_net=-seat.insurance)
        can_match = not self.rules.hole_card and points(self.dealer[0]) in (ACE, TEN)
        for turn, seat in enumerate(self.seats):
            hand = seat.hands[0]
            if hand.result is None and seat.has_blackjack:
                paid = decided(self.rules, hand, Result.BLACKJACK)
                self._put(turn, 0, (replace(hand, played=True) if can_match else paid,))
        return self.next_turn()

    def _finish(self) -> Round:
        """The dealer draws only cards that can change a result."""
        standing = any(
            hand.result is None and not seat.has_blackjack
            for seat in self.seats
            for hand in seat.hands
        )
        if standing:
            while self._dealer_must_draw():
                self._draw_for_dealer()
        elif not all(seat.settled for seat in self.seats):
            # Only blackjacks or insurance are left, and the second card decides both.
            self._draw_for_dealer()
        return self._settle()

    def _dealer_must_draw(self) -> bool:
        points, soft = count(self.dealer)
        return points < 17 or (points == 17 and soft and self.rules.hit_soft_17)

    def _settle(self) -> Round:
        for turn, seat in enumerate(self.seats):
            blackjack = seat.has_blackjack
            hands = tuple(
                hand
                if hand.result
                else decided(self.rules, hand, against_dealer(hand, blackjack, self.dealer))
                for hand in seat.hands
            )
            won = insurance_net(seat.insurance, self.dealer) if seat.insurance else 0
            self.seats[turn] = Seat(seat.bet, hands, seat.moves, seat.insurance, won)
        return self._round(Phase.OVER)

    def _dealt_to(self, hand: Hand) -> Hand:
        """The hand with one more card, ended if that card ends it."""
        cards = (*hand.cards, self._draw())
        points = total(cards)
        played = hand.played or (points == 21 and self.rules.stand_on_21)
        hand = Hand(cards, hand.stake, hand.doubled, played)
        if points > 21:
            return decided(self.rules, hand, Result.BUST)
        if self.rules.five_stand and len(cards) == FIVE_STAND_CARDS:
            return decided(self.rules, hand, Result.FIVE_STAND)
        return hand

    def _draw(self) -> Card:
        apart = len(self.dealer) if self.dealer_source else 0
        card = self.source(len(self.cards) - apart)
        self.cards += (card,)
        return card

    def _draw_for_dealer(self) -> None:
        if self.dealer_source:
            self.cards += (self.dealer_source(len(self.dealer)),)
        else:
            self._draw()
        self.dealer += self.cards[-1:]

    def _put(
        self, turn: int, index: int, hands: tuple[Hand, ...], moves: tuple[str, ...] = ()
    ) -> None:
        seat = self.seats[turn]
        hands = seat.hands[:index] + hands + seat.hands[index + 1 :]
        self.seats[turn] = Seat(
            seat.bet, hands, seat.moves + moves, seat.insurance, seat.insurance_net
        )

    def _round(self, phase: Phase, turn: int = 0, hand: int = 0) -> Round:
        seats = tuple(self.seats)
        return Round(self.rules, seats, self.dealer, self.cards, phase, turn, hand, self.order)
