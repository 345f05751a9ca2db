"""Takes a deleted player off tables and rounds, and prunes old tables, rounds and shoes."""

import sqlite3

from bot.core.big_jobs import ROWS_A_SLICE, TABLES_A_SLICE
from bot.core.players import NOBODY
from bot.core.storage import PRUNE_BATCH, Notes
from bot.core.transaction import Transaction
from bot.features.bank.pruning import fold_ledger, fold_results
from bot.features.table import closing, rounds, shoes, store
from bot.features.table.loaded import IN_VIEW_SECONDS, tables
from bot.features.table.state import Table

LAST_DRAWING_SECONDS = 30
# Rewriting a round costs about what deleting three rows does.
ROUNDS_A_SLICE = ROWS_A_SLICE // 3


def _take_off(tx: Transaction, table: Table, user: int) -> None:
    if last := table.last:
        last.users = [NOBODY if seated == user else seated for seated in last.users]
        table.last = last if any(last.users) else None
    tables(tx).amend(table, notices=[notice for notice in table.notices if notice.user != user])
    if table.owner == user:
        shoes.retire(tx, table)
        # The table is redrawn without their name, but a crash would lose that redraw.
        closing.take_down(tx, table, after=LAST_DRAWING_SECONDS)
        tables(tx).remove(table)


def take_off_tables(tx: Transaction, user: int) -> bool:
    in_view = store.of_player(tx.db, tx.server.id, user, tx.now - IN_VIEW_SECONDS)
    naming_them = store.of_player(tx.db, tx.server.id, user, -1, TABLES_A_SLICE)
    for table in map(tables(tx).get, naming_them):
        _take_off(tx, table, user)
        if table.id in in_view:
            tables(tx).redraw(table)
    return len(naming_them) < TABLES_A_SLICE


def take_off_rounds(tx: Transaction, user: int) -> bool:
    return rounds.forget_player(tx.db, tx.server.id, user, ROUNDS_A_SLICE) < ROUNDS_A_SLICE


def old_rounds(
    db: sqlite3.Connection, server: int, before: int, limit: int, reached: dict[int, int]
) -> list[int]:
    """Prunes up to `limit` rounds with their ledger rows, and returns their ids.

    `reached` holds each player's last ledger row to go. Pass it from batch to batch, or each would
    walk again over the dailies and grants that the earlier ones left.
    """
    old = [record for record in rounds.oldest_first(db, server, limit) if record.at < before]
    by_player: dict[int, list[int]] = {}
    for record in old:
        db.execute("DELETE FROM rounds WHERE server = ? AND id = ?", (server, record.id))
        for seat in record.seats:
            by_player.setdefault(seat.user, []).append(record.id)
    by_player.pop(NOBODY, None)
    for user, numbers in by_player.items():
        fold_results(db, server, user, numbers)
        reached[user] = fold_ledger(db, server, user, reached.get(user, 0), numbers[-1])
    return [record.id for record in old]


def old_shoes(db: sqlite3.Connection, server: int, before: int, limit: int) -> int:
    return db.execute(
        "DELETE FROM shoes WHERE server = :server AND id IN ("
        " SELECT id FROM shoes AS s INDEXED BY shoes_by_age"
        " WHERE server = :server AND retired_at < :before"
        " AND NOT EXISTS (SELECT 1 FROM rounds INDEXED BY rounds_by_shoe"
        "  WHERE server = :server AND shoe = s.id)"
        " AND NOT EXISTS (SELECT 1 FROM rounds WHERE server = :server AND id = s.first_round)"
        " LIMIT :limit)",
        {"server": server, "before": before, "limit": limit},
    ).rowcount


def old_tables(tx: Transaction, before: int, _notes: Notes) -> int:
    unused = store.unused_since(tx.db, tx.server.id, before, PRUNE_BATCH)
    for table in map(tables(tx).get, unused):
        shoes.retire(tx, table)
        # A solo table ends as a line, which can stay, unless that has yet to be drawn.
        if not table.owner or store.is_unshown(tx.db, tx.server.id, table.id):
            closing.take_down(tx, table)
        tables(tx).remove(table)
    return len(unused)


def prune_rounds(tx: Transaction, before: int, notes: Notes) -> int:
    pruned = old_rounds(tx.db, tx.server.id, before, PRUNE_BATCH, notes.setdefault("reached", {}))
    tx.server.pruned_to = max([tx.server.pruned_to, *pruned])
    return len(pruned)
