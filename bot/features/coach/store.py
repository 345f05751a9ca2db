"""Each player's challenges, their streak, and the cells of the chart that they get wrong."""

import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from bot.core.places import sql_on_shard
from bot.db.rows import Rows
from bot.game.state import Move
from bot.odds.skill.positions import Position
from bot.odds.skill.strategy import Deal, Section, Spot


class TimedAnswer(NamedTuple):
    """What a player chose at one position of a challenge, and how long they took."""

    # None for a timeout.
    move: Move | None
    milliseconds: int


@dataclass(slots=True)
class Challenge:
    server: int
    user: int
    day: int
    preset: str
    positions: str
    answers: str = "[]"
    shown_at: float | None = None
    score: int | None = None
    shared: int = 0
    closes_at: float = 0
    interrupted: int = 0
    stale_before: float = 0
    in_past_season: int = 0


CHALLENGES = Rows(Challenge, "challenges", ("server", "user", "day"))
# A timeout is no answer.
ANSWERED = "EXISTS (SELECT 1 FROM json_each(answers) WHERE json_extract(value, '$[0]') IS NOT NULL)"
_UNFINISHED = "SELECT rowid FROM challenges INDEXED BY challenges_unfinished WHERE score IS NULL"


def left_unfinished(
    db: sqlite3.Connection, server: int, before_day: int, user: int | None = None
) -> list[Challenge]:
    """Unfinished challenges that have an answer, oldest first: everyone's, or one player's."""
    whose, values = ("", ()) if user is None else ("AND user = ?", (user,))
    which = f"rowid IN ({_UNFINISHED} AND server = ? AND day < ? {whose}) AND {ANSWERED}"
    return list(CHALLENGES.where(db, f"{which} ORDER BY day", server, before_day, *values))


def unfinished_of(db: sqlite3.Connection, server: int, user: int) -> list[Challenge]:
    """With or without an answer."""
    return list(CHALLENGES.where(db, "server = ? AND user = ? AND score IS NULL", server, user))


def remove_unfinished(db: sqlite3.Connection, server: int, user: int) -> None:
    query = "DELETE FROM challenges WHERE server = ? AND user = ? AND score IS NULL"
    db.execute(query, (server, user))


def overdue(db: sqlite3.Connection, server: int, now: int, limit: int) -> list[Challenge]:
    """Unfinished challenges that have an answer and are due to close."""
    which = f"{_UNFINISHED} AND server = ? AND closes_at <= ? AND {ANSWERED} ORDER BY day LIMIT ?"
    return list(CHALLENGES.where(db, f"rowid IN ({which}) ORDER BY day", server, now, limit))


def last_closing(db: sqlite3.Connection, server: int, day: int, now: int) -> float | None:
    """When the last of a day's unfinished challenges closes, if it has or may get an answer."""
    query = (
        "SELECT max(closes_at) FROM challenges INDEXED BY challenges_unfinished"
        f" WHERE score IS NULL AND server = ? AND day = ? AND (closes_at > ? OR {ANSWERED})"
    )
    closes_at: float | None = db.execute(query, (server, day, now)).fetchone()[0]
    return closes_at


def interrupt_all(
    db: sqlite3.Connection, open_until: float, shard: int, of: int, server: int | None
) -> None:
    """Marks each position on show in a shard's servers, or in one server."""
    which, values = ("server = ?", [server]) if server else (sql_on_shard("server", shard, of), [])
    db.execute(
        "UPDATE challenges SET interrupted = 1, closes_at = max(closes_at, ?)"
        f" WHERE rowid IN ({_UNFINISHED} AND shown_at IS NOT NULL AND {which})",
        (open_until, *values),
    )


def read_positions(text: str) -> list[Position]:
    """One that was stored before there were used shoes has no fourth item."""
    return msgspec.json.decode(text, type=list[Position])


def write_positions(positions: Iterable[Position]) -> str:
    # Twelve places keep the row short, and are far finer than any cost's effect on its points.
    rounded = (
        position._replace(costs={move: round(cost, 12) for move, cost in position.costs.items()})
        for position in positions
    )
    return msgspec.json.encode(list(rounded)).decode()


def read_answers(text: str) -> list[TimedAnswer]:
    return [TimedAnswer(move and Move(move), spent) for move, spent in msgspec.json.decode(text)]


def write_answers(answers: Iterable[TimedAnswer]) -> str:
    return msgspec.json.encode([tuple(answer) for answer in answers]).decode()


@dataclass(slots=True)
class Learner:
    server: int
    user: int
    begun_day: int = 0
    finished_day: int = 0
    streak: int = 0
    best_streak: int = 0
    forgiven_day: int = 0
    weak: str = "[]"
    last_round: int = 0
    coming: str = "[]"


LEARNERS = Rows(Learner, "learners", ("server", "user"))


def of(db: sqlite3.Connection, server: int, user: int) -> Learner:
    return LEARNERS.get(db, server, user) or Learner(server, user)


def read_weak(text: str) -> dict[Spot, int]:
    return {Spot(Section(part), n, up): weight for part, n, up, weight in msgspec.json.decode(text)}


def write_weak(weak: Mapping[Spot, int]) -> str:
    return msgspec.json.encode([(*spot, weight) for spot, weight in weak.items()]).decode()


def read_coming(text: str) -> list[Deal | None]:
    return [deal and (deal[0], deal[1], deal[2]) for deal in msgspec.json.decode(text)]


def write_coming(coming: Iterable[Deal | None]) -> str:
    return msgspec.json.encode(list(coming)).decode()


def from_shoe(db: sqlite3.Connection, server: int, shoe: int) -> list[tuple[int, str]]:
    """The position and the cards of each round on record that began in the shoe."""
    return db.execute(
        "SELECT position, cards FROM rounds INDEXED BY rounds_by_shoe"
        " WHERE server = ? AND shoe = ? ORDER BY id",
        (server, shoe),
    ).fetchall()


def delete_old(db: sqlite3.Connection, server: int, before_day: int, limit: int) -> int:
    return _delete(db, "challenges_by_day", "", server, before_day, limit)


def delete_abandoned(db: sqlite3.Connection, server: int, before_day: int, limit: int) -> int:
    """Deletes old challenges that have no answer. Any other is scored when it closes."""
    which = f"AND score IS NULL AND NOT {ANSWERED}"
    return _delete(db, "challenges_unfinished", which, server, before_day, limit)


def _delete(db: sqlite3.Connection, index: str, which: str, *values: int) -> int:
    return db.execute(
        f"DELETE FROM challenges WHERE rowid IN (SELECT rowid FROM challenges INDEXED BY {index}"
        f" WHERE server = ? AND day < ? {which} LIMIT ?)",
        values,
    ).rowcount
