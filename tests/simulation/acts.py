"""What someone means to do, in the simulation's own terms."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(slots=True, eq=False)
class Intent:
    """A command and the button that confirms it share one, so together they may act only once."""

    # The job that may act on it. None is bad input, which nothing may act on.
    job: str | None
    # What the model needs to work out the effect: an amount, a move, a grant.
    details: Any = None
    # What a button named: a round for a bet, a round and a step for a move.
    named: Any = None
    # Whose solo table it is for, or 0, and whether they asked for that to be private.
    owner: int = 0
    private: bool | None = None
    # The player whom an admin or a moderator named.
    about: int | None = None
    acted: bool = False
    # Whether it placed a bet, or made a move in a tournament. Its job can succeed with neither.
    staked: bool = False


@dataclass(slots=True, eq=False)
class Act:
    """One interaction: a command with its options, or a button's id with anything typed."""

    channel: Any = field(repr=False)
    user: int
    intent: Intent
    command: str | None = None
    options: dict = field(default_factory=dict)
    button: str | None = None
    # The `Posted` that the button is on.
    message: Any = None
    typed: str | None = None
    # What was chosen, if `button` is a menu's id.
    picked: str | None = None
    # Discord's side of it.
    id: int = 0
    made_at: float = 0
    acknowledged: bool = False
    original: int | None = None
    follow_ups: int = 0
    # When the bot took it up, and when the bot first tried to answer.
    arrived_at: float = 0
    answered_at: float | None = None


class Cause(NamedTuple):
    """Why a transaction ran, when it was handed in, and when it left the queue."""

    job: str
    act: Act | None
    asked_at: float
    at: float
    # A scheduled job's.
    key: str | None = None
