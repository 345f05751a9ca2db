"""What a feature declares about a leaderboard, and the periods that scores are kept for.

A feature lists its boards in its record and writes their rows. The league does the rest for every
listed board: `/leaderboard`, podiums, titles, past seasons, hiding, strikes and pruning.

A board with seasons has a table with the key `(server, user, period)` and a `gone` column. Write
a score once for each of `periods_at`, with `gone` copied from the player. Give the table an index
on `(server, period, gone, <amount> DESC, <ties>)`, because all ranking is done by walking it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

ALL_TIME = "all"


def season_period(number: int) -> str:
    return f"season {number}"


def week_period(at: float) -> str:
    return f"week {datetime.fromtimestamp(at, UTC):%G-%V}"


def month_period(at: float) -> str:
    return f"month {datetime.fromtimestamp(at, UTC):%Y-%m}"


def champion_period(number: int) -> str:
    """It has one row, so that a runner-up never inherits the title of someone who has gone."""
    return f"champion {number}"


def periods_at(season: int, at: float) -> tuple[str, ...]:
    """Every period that a score made at that time counts for."""
    return season_period(season), week_period(at), month_period(at), ALL_TIME


class Gone(IntEnum):
    """Why a score is left off its board."""

    NO = 0
    # Its player has left, is banned or is a bot.
    HIDDEN = 1
    # Its player was hidden as its season ended, so it has no place even once they are back.
    UNPLACED = 2


class Place(NamedTuple):
    # 0 for a score that is left off the board.
    rank: int
    user: int
    name: str
    amount: int
    # The value of the board's `detail` column, if it has one.
    detail: int | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Leaderboard:
    # The choice in `/leaderboard`. It is also in buttons' ids, so it may never change.
    key: str

    table: str
    # An SQL expression for the score. Higher is better.
    amount: str
    # The columns that break ties, where lower is better. Together they must tell any two rows
    # apart. If there are none, equal scores share a place.
    ties: tuple[str, ...] = ()

    # Whether it is kept by period, and so has podiums and past seasons, and can be struck.
    seasons: bool = True
    # Whether a season's winner is crowned. The title is a copy of their row for that season.
    titles: bool = True
    # SQL for any columns of a title's row that are not copied. It may use `:now`.
    title_columns: Mapping[str, str] = field(default_factory=dict)
    # Whether a score is one best result. After a strike, the best season left is then all time's.
    best_result: bool = False
    # Whether a hidden player who asks is told the place that they would have.
    ranks_hidden_asker: bool = True
    # Whether anyone can score on it in a DM.
    in_dms: bool = True

    emoji: str
    # These two are catalogue entries. The invitation is for someone who is not on the board.
    name: str
    invitation: str
    # Says what is ranked, given "season", "week", "month" or "all".
    about: Callable[[str], str]
    show_amount: Callable[[int], str]
    # A column to show in brackets after the amount, and how to word it.
    detail: str | None = None
    show_detail: Callable[[int], str] = str

    def __post_init__(self) -> None:
        if self.titles and not (self.seasons and self.ties):
            raise ValueError(f"The {self.key} board needs seasons and tie-breaks to have titles")

    def show(self, place: Place) -> str:
        amount = self.show_amount(place.amount)
        return amount if place.detail is None else f"{amount} ({self.show_detail(place.detail)})"
