"""One type for the rules of a table, and the three presets."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.game.chips import CHIP, MAX_BET
from bot.sentence import Chips, Wording, sentence

MAX_DECKS = 8
MAX_SEATS = 7
MAX_HANDS = 4
MAX_PENETRATION = 90
FIVE_STAND_CARDS = 5


class Pays(StrEnum):
    EVENS = "1:1"
    SIX_TO_FIVE = "6:5"
    THREE_TO_TWO = "3:2"
    TWO_TO_ONE = "2:1"
    THREE_TO_ONE = "3:1"

    def on(self, stake: int) -> int:
        """The winnings. Stakes are whole chips, so nothing is rounded."""
        return stake * int(self[0]) // int(self[2])


BLACKJACK_PAYS = (Pays.THREE_TO_TWO, Pays.SIX_TO_FIVE)
FIVE_STAND_PAYS = (Pays.EVENS, Pays.THREE_TO_TWO, Pays.TWO_TO_ONE, Pays.THREE_TO_ONE)
# The most that a bet can win under any rules: four five stands at 3:1, and insurance.
BEST_MULTIPLE = MAX_HANDS * 3 + 1


class Doubling(StrEnum):
    NEVER = "never"
    NINE_TO_ELEVEN = "9-11"
    ANY = "any"


class Insurance(StrEnum):
    NEVER = "never"
    BLACKJACK_ONLY = "blackjack"
    ANYONE = "anyone"


class ImpossibleRules(ValueError):
    """Its one argument is a sentence that says which rule and why."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    decks: int
    # The percentage of the shoe dealt before a new one; 0 shuffles after every round.
    penetration: int
    min_bet: int
    max_bet: int
    seats: int
    hole_card: bool
    hit_soft_17: bool = False
    blackjack_pays: Pays = Pays.THREE_TO_TWO
    double: Doubling
    double_after_split: bool = False
    # The hands that a seat may split into; 1 forbids splitting.
    max_hands: int = 1
    insurance: Insurance
    surrender: bool = False
    stand_on_21: bool = True
    five_stand: Pays | None = None

    def __post_init__(self) -> None:
        for wording, value, least, most in (
            (
                Wording("Decks must be from {least} to {most}, not {value}."),
                self.decks,
                1,
                MAX_DECKS,
            ),
            (
                Wording(
                    "The percentage dealt before a new shoe must be from {least} to {most}, not "
                    "{value}."
                ),
                self.penetration,
                0,
                MAX_PENETRATION,
            ),
            (
                Wording("Seats must be from {least} to {most}, not {value}."),
                self.seats,
                1,
                MAX_SEATS,
            ),
            (
                Wording("Hands after splitting must be from {least} to {most}, not {value}."),
                self.max_hands,
                1,
                MAX_HANDS,
            ),
        ):
            if not least <= value <= most:
                raise ImpossibleRules(wording(least=least, most=most, value=value))
        for limit in (self.min_bet, self.max_bet):
            if limit % CHIP or not CHIP <= limit <= MAX_BET:
                raise ImpossibleRules(
                    sentence(
                        "A limit must be whole chips from 1 to {most}, not {value}.",
                        most=Chips(MAX_BET),
                        value=Chips(limit),
                    )
                )
        if self.min_bet > self.max_bet:
            raise ImpossibleRules(
                sentence(
                    "The minimum bet ({least}) cannot be above the maximum ({most}).",
                    least=Chips(self.min_bet),
                    most=Chips(self.max_bet),
                )
            )
        if self.blackjack_pays not in BLACKJACK_PAYS:
            raise ImpossibleRules(
                sentence("A blackjack pays 3:2 or 6:5, not {odds}.", odds=str(self.blackjack_pays))
            )
        if self.five_stand is not None and self.five_stand not in FIVE_STAND_PAYS:
            raise ImpossibleRules(
                sentence("A five stand cannot pay {odds}.", odds=str(self.five_stand))
            )

    @property
    def even_money(self) -> bool:
        """Even money is a fully insured blackjack, which comes to 1:1 only at 3:2."""
        return self.insurance is not Insurance.NEVER and self.blackjack_pays is Pays.THREE_TO_TWO

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Rules":
        five_stand = values.get("five_stand")
        typed: dict[str, Any] = {
            "blackjack_pays": Pays(values["blackjack_pays"]),
            "double": Doubling(values["double"]),
            "insurance": Insurance(values["insurance"]),
            "five_stand": Pays(five_stand) if five_stand else None,
        }
        return cls(**(values | typed))


PRESETS = {
    "classic": Rules(
        decks=4,
        penetration=75,
        min_bet=1 * CHIP,
        max_bet=100 * CHIP,
        seats=7,
        hole_card=False,
        double=Doubling.NINE_TO_ELEVEN,
        insurance=Insurance.BLACKJACK_ONLY,
    ),
    "arcade": Rules(
        decks=1,
        penetration=0,
        min_bet=1 * CHIP,
        max_bet=99 * CHIP,
        seats=4,
        hole_card=True,
        double=Doubling.ANY,
        insurance=Insurance.NEVER,
        stand_on_21=False,
        five_stand=Pays.TWO_TO_ONE,
    ),
    "vegas": Rules(
        decks=6,
        penetration=75,
        min_bet=5 * CHIP,
        max_bet=500 * CHIP,
        seats=7,
        hole_card=True,
        double=Doubling.ANY,
        double_after_split=True,
        max_hands=4,
        insurance=Insurance.ANYONE,
        surrender=True,
    ),
}
DEFAULT_PRESET = "classic"
