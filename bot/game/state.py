"""What a round is made of. Every value is immutable; `bot.game.round` makes new ones.

They are structs, which a move makes and reads several times faster than named tuples.
"""

from enum import StrEnum

from msgspec import Struct

from bot.game.cards import Card, is_natural
from bot.game.chips import exact, from_exact
from bot.game.rules import Rules


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even_money"
    DECLINE = "decline"


PLAYING_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE_MOVES = (Move.INSURE, Move.EVEN_MONEY, Move.DECLINE)


def write_move(move: Move, amount: int = 0) -> str:
    """The export's form: "hit", "insure:5.00"."""
    return f"{move}:{exact(amount)}" if move is Move.INSURE else move.value


def read_move(text: str) -> tuple[Move, int]:
    name, _, amount = text.partition(":")
    return Move(name), from_exact(amount) if amount else 0


class Result(StrEnum):
    BLACKJACK = "blackjack"
    EVEN_MONEY = "even_money"
    FIVE_STAND = "five_stand"
    WIN = "win"
    STAND_OFF = "stand_off"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class Phase(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    OVER = "over"


class Pace(StrEnum):
    TURNS = "turns"
    TOGETHER = "together"


class Mark(StrEnum):
    """What is recorded beside a move, as one character, so that it can be graded fairly."""

    FREE = "-"
    HINTED = "h"
    TIMED_OUT = "t"
    # Made by the house as it closed the table.
    CLOSED = "x"
    # The same four, where the player could not afford to double, split or insure.
    SHORT = "S"
    HINTED_SHORT = "H"
    TIMED_OUT_SHORT = "T"
    CLOSED_SHORT = "X"
    # Made before marks were kept.
    UNKNOWN = "?"

    @property
    def short(self) -> bool:
        return self.isupper()

    @property
    def hinted(self) -> bool:
        return self.lower() == Mark.HINTED

    @property
    def timed_out(self) -> bool:
        return self.lower() == Mark.TIMED_OUT

    @property
    def closed(self) -> bool:
        return self.lower() == Mark.CLOSED

    @property
    def absent(self) -> bool:
        """The move was made for the player."""
        return self.timed_out or self.closed

    def when_short(self) -> "Mark":
        return Mark.SHORT if self is Mark.FREE else Mark(self.upper())


class Hand(Struct, frozen=True):
    cards: tuple[Card, ...]
    stake: int
    doubled: bool = False
    # No decision is left, though the result may wait for the dealer.
    played: bool = False
    result: Result | None = None
    net: int = 0


class Seat(Struct, frozen=True):
    bet: int
    hands: tuple[Hand, ...]
    moves: tuple[str, ...] = ()
    insurance: int = 0
    # Zero until the dealer's second card decides it.
    insurance_net: int = 0

    @property
    def staked(self) -> int:
        return self.insurance + sum(hand.stake for hand in self.hands)

    @property
    def net(self) -> int:
        return self.insurance_net + sum(hand.net for hand in self.hands)

    @property
    def has_blackjack(self) -> bool:
        return len(self.hands) == 1 and is_natural(self.hands[0].cards)

    @property
    def played(self) -> bool:
        return all(hand.played for hand in self.hands)

    @property
    def settled(self) -> bool:
        insurance_waits = self.insurance and not self.insurance_net
        return not insurance_waits and all(hand.result for hand in self.hands)


class Round(Struct, frozen=True):
    """Holds the hole card: players see a round only through `bot.game.shown`."""

    rules: Rules
    seats: tuple[Seat, ...]
    dealer: tuple[Card, ...]
    # Every card in the order drawn.
    cards: tuple[Card, ...]
    phase: Phase
    # The seat and the hand whose decision it is; meaningless once the round is over.
    turn: int = 0
    hand: int = 0
    # Where all decide at once, the seat that made each move so far. None where they take turns.
    order: tuple[int, ...] | None = None

    @property
    def step(self) -> int:
        """The number of decisions so far, which names the one now due."""
        return sum(len(seat.moves) for seat in self.seats)
