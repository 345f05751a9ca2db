"""What may be shown of a table. Nothing here has a field for a hole card, a seed or an order."""

from typing import NamedTuple

from bot.game.shown import ShownRound
from bot.game.state import Move
from bot.store.servers import Settings
from bot.store.tables import Notice


class Who(NamedTuple):
    user: int
    name: str


class Patron(NamedTuple):
    name: str
    bankroll: int
    visit: int | None
    score: int
    daily_ready: bool


class RoundView(NamedTuple):
    id: int
    preset: str
    users: list[int]
    shown: ShownRound


class Decision(NamedTuple):
    """Names one decision of one round, so that it can be made only once."""

    round: int
    step: int


# What a move answers if it was typed before any cards were dealt.
NO_ROUND = Decision(0, 0)


class TableView(NamedTuple):
    server: int
    channel: int
    version: int
    message: int | None
    settings: Settings
    deadline: float | None
    wait: int
    bets: dict[int, int]
    open: RoundView | None
    last: RoundView | None
    legal: tuple[Move, ...]
    patrons: dict[int, Patron]
    notices: list[Notice]
    cards_left: int
    # The open round is its shoe's first, or between rounds, the next will be.
    new_shoe: bool
    commitment: str

    @property
    def round_id(self) -> int:
        """The round on show, or 0 at a new table."""
        latest = self.open or self.last
        return latest.id if latest else 0

    @property
    def decision(self) -> Decision | None:
        return Decision(self.open.id, self.open.shown.step) if self.open else None
