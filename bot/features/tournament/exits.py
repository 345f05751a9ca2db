"""The minute after someone's part in a tournament ends, when they may still be typing for it."""

from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection

from bot.core.jobs import SCHEDULED_JOBS, DatabaseJob, Lane, ScheduledJob
from bot.core.places import sql_on_shard
from bot.core.transaction import Transaction
from bot.features.tournament import store
from bot.features.tournament.rows import EXITS, Exit, Tournament

SECONDS = 60


def note(tx: Transaction, tournament: Tournament, users: Iterable[int]) -> None:
    until, last_round = tx.clock + SECONDS, tx.server.last_round
    if rows := [
        Exit(tournament.server, tournament.channel, u, tournament.id, until, last_round)
        for u in users
    ]:
        EXITS.put_all(tx.db, rows)
        EXPIRE.schedule(tx, until, tournament.id)


def recent(tx: Transaction, channel: int, user: int) -> Exit | None:
    found = EXITS.get(tx.db, tx.server.id, channel, user)
    return found if found and tx.clock < found.until else None


def present_or_recent(db: Connection, server: int) -> list[Exit]:
    """Everyone who may be typing for a tournament. Give them to `note_again`."""
    present = (
        Exit(server, tournament.channel, user, tournament.id, 0, 0)
        for tournament in store.live(db, server)
        for user in store.users_in(db, tournament)
    )
    return [*EXITS.where(db, "server = ?", server), *present]


def note_again(tx: Transaction, lost: Iterable[Exit]) -> None:
    """For an older copy of the data, which may know nothing of their tournaments."""
    _start_minute(tx.db, (replace(one, last_round=tx.server.last_round) for one in lost), tx.clock)


def restart_all(db: Connection, now: float, shard: int, of: int, server: int | None) -> None:
    """A minute that passed while the bot was away told nobody that their part was over."""
    which, values = ("server = ?", [server]) if server else (sql_on_shard("server", shard, of), [])
    _start_minute(db, EXITS.where(db, which, *values), now)


def _start_minute(db: Connection, exits: Iterable[Exit], now: float) -> None:
    rows = [replace(one, until=now + SECONDS) for one in exits]
    EXITS.put_all(db, rows)
    for server, tournament in {(one.server, one.tournament) for one in rows}:
        SCHEDULED_JOBS.put(db, EXPIRE.row(server, now + SECONDS, tournament))


def _expire(tx: Transaction, _job: ScheduledJob) -> None:
    store.expire_exits(tx.db, tx.server.id, tx.clock)


EXPIRE = DatabaseJob("exits expire", _expire, Lane.BULK)
