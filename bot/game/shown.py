"""A round as the players see it. Secrets are dropped here and nowhere else."""

from msgspec import Struct

from bot.game.cards import Card
from bot.game.rules import Rules
from bot.game.state import Phase, Round, Seat


class ShownRound(Struct, frozen=True):
    """Has no field for the hole card or the shoe's order."""

    rules: Rules
    seats: tuple[Seat, ...]
    dealer: tuple[Card, ...]
    face_down: bool
    phase: Phase
    turn: int
    hand: int
    step: int
    together: bool = False

    @property
    def cards(self) -> list[Card]:
        in_hands = [card for seat in self.seats for hand in seat.hands for card in hand.cards]
        return [*self.dealer, *in_hands]


def show(round_: Round) -> ShownRound:
    face_down = round_.rules.hole_card and round_.phase is not Phase.OVER
    dealer = round_.dealer[:1] if face_down else round_.dealer
    return ShownRound(
        round_.rules,
        round_.seats,
        dealer,
        face_down,
        round_.phase,
        round_.turn,
        round_.hand,
        round_.step,
        round_.order is not None,
    )
