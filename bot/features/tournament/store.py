"""Finding and changing tournaments. Each query that a press needs is one index look-up."""

from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Connection

from bot.core.players import NOBODY
from bot.db.rows import Rows
from bot.features.tournament.rows import (
    ENTRANTS,
    PLAYS,
    TOURNAMENTS,
    Entrant,
    Play,
    Stage,
    Tournament,
)
from bot.game.chips import chips
from bot.game.tournament import STACK

_ITS = "server = ? AND tournament = ?"
# Left to itself, SQLite would walk the whole field by its primary key.
_BY_USER = Rows(Entrant, "entrants INDEXED BY entrants_by_user")
_BY_PLACE = Rows(Entrant, "entrants INDEXED BY entrants_by_place")
_DUE = f"FROM entrants INDEXED BY entrants_due WHERE {_ITS} AND due NOT NULL"
_LIVE = Rows(Tournament, "tournaments INDEXED BY tournaments_live")


def next_id(db: Connection, server: int) -> int:
    """A number is never reused, since an old message's buttons could still name it."""
    query = (
        "INSERT INTO tournament_counts VALUES (?, 1)"
        " ON CONFLICT DO UPDATE SET last = last + 1 RETURNING last"
    )
    return int(db.execute(query, (server,)).fetchall()[0][0])


def live(db: Connection, server: int | None, channel: int | None = None) -> list[Tournament]:
    """The tournaments that have not ended. None means any server, or any channel."""
    named = {k: v for k, v in {"server": server, "channel": channel}.items() if v is not None}
    condition = "".join(f"{column} = ? AND " for column in named) + "ended_at IS NULL"
    return list(_LIVE.where(db, condition, *named.values()))


def latest(db: Connection, server: int, channel: int) -> Tournament | None:
    condition = "server = ? AND channel = ? ORDER BY id DESC LIMIT 1"
    return next(TOURNAMENTS.where(db, condition, server, channel), None)


def finished(db: Connection, server: int) -> Iterator[Tournament]:
    return TOURNAMENTS.where(db, "server = ? AND stage = ? ORDER BY id", server, Stage.FINISHED)


def set_message(db: Connection, server: int, number: int, message: int) -> None:
    query = "UPDATE tournaments SET message = ? WHERE server = ? AND id = ?"
    db.execute(query, (message, server, number))


def entrant(db: Connection, tournament: Tournament, user: int) -> Entrant | None:
    return next(_BY_USER.where(db, f"{_ITS} AND user = ? LIMIT 1", *tournament.key, user), None)


def entries(db: Connection, server: int, user: int) -> list[Entrant]:
    return list(_BY_USER.where(db, "server = ? AND user = ? ORDER BY tournament", server, user))


def entrants(
    db: Connection, tournament: Tournament, after: int = 0, limit: int = -1
) -> list[Entrant]:
    """In order of entering."""
    condition = f"{_ITS} AND number > ? ORDER BY number LIMIT ?"
    return list(ENTRANTS.where(db, condition, *tournament.key, after, limit))


def newest(db: Connection, tournament: Tournament, limit: int) -> list[Entrant]:
    return list(ENTRANTS.where(db, f"{_ITS} ORDER BY number DESC LIMIT ?", *tournament.key, limit))


def leaders(db: Connection, tournament: Tournament, limit: int) -> list[Entrant]:
    return list(
        _BY_PLACE.where(db, f"{_ITS} ORDER BY place, number LIMIT ?", *tournament.key, limit)
    )


def biggest_swing(db: Connection, tournament: Tournament) -> Entrant | None:
    condition = f"{_ITS} AND swing ORDER BY abs(swing) DESC, swing DESC, place LIMIT 1"
    return next(ENTRANTS.where(db, condition, *tournament.key), None)


def winners(db: Connection, tournament: Tournament) -> list[Entrant]:
    return list(_BY_PLACE.where(db, f"{_ITS} AND place = 1 ORDER BY number", *tournament.key))


def count_winners(db: Connection, tournament: Tournament) -> int:
    query = f"SELECT count(*) FROM entrants INDEXED BY entrants_by_place WHERE {_ITS} AND place = 1"
    return int(db.execute(query, tournament.key).fetchone()[0])


def users_in(db: Connection, tournament: Tournament) -> frozenset[int]:
    """Those who have neither gone out nor withdrawn."""
    query = f"SELECT user FROM entrants WHERE {_ITS} AND lasted IS NULL"
    return frozenset(user for (user,) in db.execute(query, tournament.key))


def remove_entrant(db: Connection, gone: Entrant) -> None:
    """Before the start. Those who entered later move up, so that the numbers have no gap."""
    values = gone.server, gone.tournament, gone.number
    db.execute(f"DELETE FROM entrants WHERE {_ITS} AND number = ?", values)
    # In two steps, so that no two rows hold one number on the way.
    db.execute(f"UPDATE entrants SET number = 1 - number WHERE {_ITS} AND number > ?", values)
    db.execute(f"UPDATE entrants SET number = -number WHERE {_ITS} AND number < 0", values[:2])


def count_in(db: Connection, tournament: Tournament) -> int:
    query = f"SELECT count(*) FROM entrants WHERE {_ITS} AND lasted IS NULL"
    return int(db.execute(query, tournament.key).fetchone()[0])


def count_deciding(db: Connection, tournament: Tournament) -> int:
    return int(db.execute(f"SELECT count(*) {_DUE} AND away = 0", tournament.key).fetchone()[0])


def is_waiting(db: Connection, tournament: Tournament) -> bool:
    """Whether an entrant who is present has yet to act.

    If every entrant is away, they are waited for too, so that they can return.
    """
    if db.execute(f"SELECT 1 {_DUE} AND away = 0 LIMIT 1", tournament.key).fetchone():
        return True
    present = f"SELECT 1 FROM entrants WHERE {_ITS} AND lasted IS NULL AND NOT away LIMIT 1"
    return (
        not db.execute(present, tournament.key).fetchone() and first_due(db, tournament) is not None
    )


def first_due(db: Connection, tournament: Tournament) -> float | None:
    due: float | None = db.execute(f"SELECT min(due) {_DUE}", tournament.key).fetchone()[0]
    return due


def last_due(db: Connection, tournament: Tournament) -> float | None:
    due: float | None = db.execute(f"SELECT max(due) {_DUE}", tournament.key).fetchone()[0]
    return due


def due_by(db: Connection, tournament: Tournament, moment: float, limit: int) -> list[Entrant]:
    query = f"SELECT number {_DUE} AND due <= ? LIMIT ?"
    numbers = db.execute(query, (*tournament.key, moment, limit)).fetchall()
    return [found for (number,) in numbers if (found := ENTRANTS.get(db, *tournament.key, number))]


def ask_for_bets(db: Connection, tournament: Tournament) -> None:
    query = f"UPDATE entrants SET bet = 0, due = iif(lasted IS NULL, ?, NULL) WHERE {_ITS}"
    db.execute(query, (tournament.deadline, *tournament.key))


def set_dues(db: Connection, tournament: Tournament, due: float | None) -> None:
    """Sets the deadline of every entrant who has a decision to make."""
    db.execute(f"UPDATE entrants SET due = ? WHERE {_ITS} AND due NOT NULL", (due, *tournament.key))


def undealt(db: Connection, tournament: Tournament, limit: int) -> list[Entrant]:
    last = f"SELECT coalesce(max(number), 0) FROM entrant_hands WHERE {_ITS} AND hand = ?"
    condition = f"{_ITS} AND number > ({last}) AND lasted IS NULL ORDER BY number LIMIT ?"
    return list(
        ENTRANTS.where(db, condition, *tournament.key, *tournament.key, tournament.hand, limit)
    )


def plays(db: Connection, tournament: Tournament, hand: int) -> list[Play]:
    return list(PLAYS.where(db, f"{_ITS} AND hand = ? ORDER BY number", *tournament.key, hand))


def count_in_stats(db: Connection, tournament: Tournament) -> None:
    db.execute(
        "INSERT INTO tournament_stats SELECT server, user, 1, place = 1 FROM entrants"
        f" WHERE {_ITS} AND user != {NOBODY}"
        " ON CONFLICT DO UPDATE SET played = played + 1, won = won + excluded.won",
        tournament.key,
    )


def forget(db: Connection, server: int, user: int) -> None:
    """Their hands stay, nameless: the others' places and the proof of the deal need them."""
    db.execute(
        "UPDATE entrants INDEXED BY entrants_by_user SET user = ?, name = ''"
        " WHERE server = ? AND user = ?",
        (NOBODY, server, user),
    )
    for role in ("opener", "starter", "stopper"):
        db.execute(
            f"UPDATE tournaments SET {role} = ?, {role}_name = '' WHERE server = ? AND {role} = ?",
            (NOBODY, server, user),
        )
    db.execute("DELETE FROM tournament_exits WHERE server = ? AND user = ?", (server, user))


def expire_exits(db: Connection, server: int, now: float) -> None:
    db.execute("DELETE FROM tournament_exits WHERE server = ? AND until <= ?", (server, now))


def opened_by(db: Connection, server: int, user: int) -> Iterator[Tournament]:
    return TOURNAMENTS.where(db, "server = ? AND opener = ? ORDER BY id", server, user)


def started_or_stopped_by(db: Connection, server: int, user: int) -> Iterator[Tournament]:
    return TOURNAMENTS.where(db, "server = ? AND ? IN (starter, stopper) ORDER BY id", server, user)


@dataclass
class Sweep:
    """How far one run of pruning has come, so that no batch looks at what an earlier one did."""

    # Whether it has cleared up after any run that was cut short.
    tidied: bool = False
    # The last tournament whose own row it took.
    reached: int = 0


def prune(db: Connection, server: int, stage: Stage, before: int, limit: int, sweep: Sweep) -> int:
    """Deletes about `limit` rows of tournaments that ended in `stage` before `before`.

    Returns how many rows went. A tournament's own row goes first, so that nothing ever sees a
    part of a tournament.
    """
    if not sweep.tidied:
        orphan = db.execute(
            "SELECT tournament FROM entrants WHERE server = :server AND number = 1"
            " AND tournament NOT IN (SELECT id FROM tournaments WHERE server = :server) LIMIT 1",
            {"server": server},
        ).fetchone()
        if orphan:
            return _prune_parts(db, server, orphan[0], limit)
        sweep.tidied = True
    # Its row is back if the batch that took it was rolled back.
    if not TOURNAMENTS.get(db, server, sweep.reached) and (
        parts := _prune_parts(db, server, sweep.reached, limit)
    ):
        return parts
    old = db.execute(
        "SELECT id FROM tournaments WHERE server = ? AND id >= ? AND stage = ? AND ended_at < ?"
        " ORDER BY id LIMIT 1",
        (server, sweep.reached, stage, before),
    ).fetchone()
    if old is None:
        return 0
    sweep.reached = old[0]
    return db.execute(
        "DELETE FROM tournaments WHERE server = ? AND id = ?", (server, *old)
    ).rowcount


def _prune_parts(db: Connection, server: int, number: int, limit: int) -> int:
    its = {"server": server, "id": number, "limit": limit}
    theirs = "server = :server AND tournament = :id"
    hands = db.execute(
        f"DELETE FROM entrant_hands WHERE {theirs} AND (hand, number) IN"
        f" (SELECT hand, number FROM entrant_hands WHERE {theirs} LIMIT :limit)",
        its,
    ).rowcount
    return hands or db.execute(f"DELETE FROM entrants WHERE {theirs}", its).rowcount


def faults(db: Connection, server: int) -> Iterator[str]:
    """Checks each stack against its hands, and each prize against what its winners were given."""
    for tournament in TOURNAMENTS.where(db, "server = ? ORDER BY id", server):
        where = f"server {server}, tournament {tournament.id}"
        theirs = "server = ? AND tournament = ?"
        query = f"SELECT number, sum(net) FROM entrant_hands WHERE {theirs} AND hand <= ?"
        nets = dict(db.execute(f"{query} GROUP BY 1", (*tournament.key, tournament.paid)))
        query = f"SELECT number, stack, place, prize FROM entrants WHERE {theirs}"
        entrants = db.execute(query, tournament.key).fetchall()
        winners = sum(place == 1 for _, _, place, _ in entrants)
        for number, stack, place, prize in entrants:
            if stack != (expected := STACK + nets.get(number, 0)):
                yield (
                    f"{where}: entrant {number}'s stack is {chips(stack)}, "
                    f"but by their hands it should be {chips(expected)}"
                )
            share = (
                tournament.prize // winners
                if place == 1 and tournament.stage == Stage.FINISHED
                else 0
            )
            if prize > share:
                yield f"{where}: entrant {number} was paid {chips(prize)}, not {chips(share)}"


def last_tournament(db: Connection, server: int) -> int:
    row = db.execute("SELECT last FROM tournament_counts WHERE server = ?", (server,)).fetchone()
    return int(row[0]) if row else 0


def raise_last_tournament(db: Connection, server: int, number: int) -> None:
    if number > last_tournament(db, server):
        db.execute("REPLACE INTO tournament_counts VALUES (?, ?)", (server, number))
