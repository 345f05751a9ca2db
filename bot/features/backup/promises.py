"""Reads what must outlive a server's data when an older copy takes its place."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import msgspec

from bot.core import remnants
from bot.core.changes import CHANGES, Change
from bot.core.jobs import SCHEDULED_JOBS, ScheduledJob
from bot.core.players import NOBODY, PLAYERS, Player
from bot.core.remnants import REMNANTS, Remnant
from bot.core.servers import SERVERS, Server
from bot.features.moderation.store import BANS, BREAKS, Ban, Break
from bot.features.nights.store import Reminder, unreminded
from bot.features.privacy.deletions import DELETIONS, Deletion
from bot.features.tournament import exits
from bot.features.tournament.rows import Exit
from bot.features.tournament.store import last_tournament

BAN_ACTS = ("ban", "unban", "ban_end")


class PromiseKind(StrEnum):
    """Each is read by itself, so that a damaged file gives up all that it can."""

    BREAKS = "breaks"
    BANS = "bans"
    STRIKES = "strikes"
    DELETIONS = "deletions"
    NUMBERS = "round, shoe and tournament numbers"
    DAYS = "today's dailies, challenges and counts of hands"
    PRIVATE = "choices of private play"
    REMINDERS = "game night reminders that were turned off"
    ROLES = "prize roles given"
    ENTRANTS = "who was in a tournament"


class Opening(NamedTuple):
    """An account's first row in the ledger. It is never pruned, so it tells accounts apart."""

    at: int
    amount: int
    # It was booked by `import`, for a file that had no ledger.
    made_up: bool


class Nameless(NamedTuple):
    """A round with a deleted player in it."""

    round: int
    at: int
    cards: str
    seats: tuple[int, ...]


@dataclass(slots=True)
class Marks:
    """What a player has used up of what they get once a day."""

    daily_day: int = 0
    hands_day: int = 0
    hands_that_day: int = 0
    challenge_day: int = 0


@dataclass
class Promises:
    server: Server | None = None
    last_tournament: int = 0
    breaks: list[Break] = field(default_factory=list)
    bans: list[Ban] = field(default_factory=list)
    # The log's lines of bans and of their ends, and its lines of strikes. Oldest first.
    ban_lines: list[Change] = field(default_factory=list)
    strikes: list[Change] = field(default_factory=list)
    # The jobs that will take deleted people's ids off those lines.
    forgettings: list[ScheduledJob] = field(default_factory=list)
    key: bytes | None = field(default=None, repr=False)
    remnants: list[Remnant] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)
    nameless: list[Nameless] = field(default_factory=list)
    openings: dict[int, Opening] = field(default_factory=dict)
    marks: dict[int, Marks] = field(default_factory=dict)
    private: list[Player] = field(default_factory=list)
    unreminded: list[Reminder] = field(default_factory=list)
    given_roles: list[tuple[int, int, int]] = field(default_factory=list)
    entrants: list[Exit] = field(default_factory=list)
    unread: set[PromiseKind] = field(default_factory=set)


def servers_in(db: sqlite3.Connection) -> set[int]:
    """Those that may have any promise. If a table is damaged, `read` says so."""
    found: set[int] = set()
    for table in ("servers", "breaks", "bans", "deletions"):
        column = "id" if table == "servers" else "server"
        with suppress(sqlite3.DatabaseError):
            found.update(row[0] for row in db.execute(f"SELECT DISTINCT {column} FROM {table}"))
    return found


def read(db: sqlite3.Connection, server: int, today: int) -> Promises:
    kept = Promises()

    @contextmanager
    def reading(part: PromiseKind) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError:
            kept.unread.add(part)

    with reading(PromiseKind.NUMBERS):
        kept.server, kept.last_tournament = SERVERS.get(db, server), last_tournament(db, server)
    with reading(PromiseKind.BREAKS):
        kept.breaks += BREAKS.where(db, "server = ?", server)
    with reading(PromiseKind.BANS):
        kept.bans += BANS.where(db, "server = ?", server)
        kept.ban_lines += lines(db, server, BAN_ACTS)
    with reading(PromiseKind.STRIKES):
        kept.strikes += lines(db, server, ["strike"])
    with reading(PromiseKind.DELETIONS):
        _read_deletions(db, server, kept)
    with reading(PromiseKind.DAYS):
        _read_marks(db, server, today, kept)
    with reading(PromiseKind.PRIVATE):
        _read_private(db, server, kept)
    with reading(PromiseKind.REMINDERS):
        kept.unreminded += unreminded(db, server)
    with reading(PromiseKind.ROLES):
        query = "SELECT server, user, role FROM given_roles WHERE server = ?"
        kept.given_roles += db.execute(query, (server,))
    with reading(PromiseKind.ENTRANTS):
        nameless = NOBODY, _being_deleted(kept)
        kept.entrants += (e for e in exits.present_or_recent(db, server) if e.user not in nameless)
    return kept


def openings(db: sqlite3.Connection, server: int) -> dict[int, Opening]:
    rows = db.execute(
        "SELECT user, at, amount, kind = 'import' AND admin IS NULL FROM ledger WHERE id IN"
        " (SELECT min(id) FROM ledger WHERE server = ? GROUP BY user)",
        (server,),
    )
    return {user: Opening(at, amount, bool(made_up)) for user, at, amount, made_up in rows}


def everyone_named(db: sqlite3.Connection, server: int) -> set[int]:
    """Whoever has anything to delete. A drill, a tournament or an admin's act needs no account."""
    columns = (
        *(("user", table) for table in ("players", "learners", "entrants", "tournament_stats")),
        ("user", "night_reminders"),
        ("user", "badges"),
        ("opener", "tournaments"),
        ("admin", "changes"),
        ("player", "changes"),
    )
    query = " UNION ".join(f"SELECT {c} FROM {t} WHERE server = :server" for c, t in columns)
    return {user for (user,) in db.execute(query, {"server": server}) if user}


def last_played(db: sqlite3.Connection, server: int, before: int) -> int:
    query = "SELECT coalesce(max(at), 0) FROM ledger WHERE server = ? AND at < ?"
    return int(db.execute(query, (server, before)).fetchone()[0])


def named_in(db: sqlite3.Connection, server: int, nameless: Nameless) -> set[int]:
    """Who sits in those seats, if this database has the very same round."""
    query = "SELECT seats FROM rounds WHERE server = ? AND id = ? AND at = ? AND cards = ?"
    row = db.execute(query, (server, nameless.round, nameless.at, nameless.cards)).fetchone()
    seats = enumerate(msgspec.json.decode(row[0]) if row else ())
    return {seat[0] for number, seat in seats if number in nameless.seats} - {NOBODY}


def lines(db: sqlite3.Connection, server: int, acts: Sequence[str]) -> Iterator[Change]:
    """The log's lines of these acts, oldest first."""
    marks = ", ".join("?" * len(acts))
    return CHANGES.where(db, f"server = ? AND what IN ({marks}) ORDER BY id", server, *acts)


def _being_deleted(kept: Promises) -> int:
    job = msgspec.json.decode(kept.server.job) if kept.server and kept.server.job else None
    return int(job["facts"]["user"]) if job and job["kind"] == "delete" else NOBODY


def _read_deletions(db: sqlite3.Connection, server: int, kept: Promises) -> None:
    kept.key = remnants.key_of(db, server)
    kept.remnants += REMNANTS.where(db, "server = ?", server)
    kept.deletions += DELETIONS.where(db, "server = ?", server)
    if kept.deletions:
        kept.openings = openings(db, server)
        # An account that was half-way through being deleted still has its first row.
        kept.openings.pop(_being_deleted(kept), None)
    kept.forgettings += SCHEDULED_JOBS.where(db, "server = ? AND kind = 'forget acts'", server)
    query = "SELECT id, at, cards, seats FROM rounds WHERE server = ? AND instr(seats, ?)"
    for *round_, seats in db.execute(query, (server, f"[{NOBODY},")):
        empty = (n for n, seat in enumerate(msgspec.json.decode(seats)) if seat[0] == NOBODY)
        kept.nameless.append(Nameless._make((*round_, tuple(empty))))


def _read_private(db: sqlite3.Connection, server: int, kept: Promises) -> None:
    leaving = _being_deleted(kept)
    kept.private += PLAYERS.where(db, "server = ? AND private AND user != ?", server, leaving)
    # After a reset, only a player's private table holds their choice, and it has no name.
    query = (
        "SELECT owner FROM tables WHERE server = ?1 AND json_extract(state, '$.private')"
        " AND owner != ?2 EXCEPT SELECT user FROM players WHERE server = ?1"
    )
    owners = db.execute(query, (server, leaving))
    kept.private += (Player(server, owner, name="", bankroll=0) for (owner,) in owners)


def _read_marks(db: sqlite3.Connection, server: int, today: int, kept: Promises) -> None:
    for player in PLAYERS.where(db, "server = ? AND max(daily_day, hands_day) >= ?", server, today):
        kept.marks[player.user] = Marks(player.daily_day, player.hands_day, player.hands_that_day)
    query = "SELECT user, begun_day FROM learners WHERE server = ? AND begun_day >= ?"
    for user, day in db.execute(query, (server, today)):
        kept.marks.setdefault(user, Marks()).challenge_day = day
