"""The tables' record."""

from bot.core import events
from bot.core.feature import Feature
from bot.core.players import Player
from bot.core.settings import Settings
from bot.core.storage import (
    PRUNE_BATCH,
    Erased,
    Exempt,
    Notes,
    Old,
    StoredTable,
)
from bot.core.transaction import Transaction
from bot.features.bank.service import BANKROLL_ADJUSTED
from bot.features.table import (
    audit,
    closing,
    dealer,
    erasing,
    export,
    loaded,
    manager,
    play,
    shoes,
    store,
)
from bot.features.table.loaded import tables
from bot.features.table.messages import help as help_pages


def _prune_shoes(tx: Transaction, before: int, _notes: Notes) -> int:
    return erasing.old_shoes(tx.db, tx.server.id, before, PRUNE_BATCH)


def _follow_settings(tx: Transaction, before: Settings, after: Settings) -> None:
    if (before.preset, before.rules.decks) != (after.preset, after.rules.decks):
        shoes.retire_everywhere(tx)
    tables(tx).redraw_all()


def _keep_private(tx: Transaction, newcomer: Player) -> None:
    """A reset takes a player's account but leaves their tables, which then tell their choice."""
    newcomer.private = store.has_private(tx.db, newcomer.server, newcomer.user)


_WITH_ITS_TABLE = Exempt("It is an index of the tables, and follows them.")

TABLE = Feature(
    tables=(
        StoredTable(
            "tables",
            Erased.WITH_SERVER,
            export.SOLO_TABLES,
            [Old(erasing.old_tables)],
            erasing.take_off_tables,
        ),
        StoredTable("seats", Erased.WITH_SERVER, _WITH_ITS_TABLE, _WITH_ITS_TABLE, _WITH_ITS_TABLE),
        StoredTable(
            "rounds",
            Erased.BY_RESET,
            export.ROUNDS,
            [Old(erasing.prune_rounds)],
            erasing.take_off_rounds,
        ),
        StoredTable("shoes", Erased.BY_RESET, export.SHOES, [Old(_prune_shoes)]),
        StoredTable(
            "rulebooks",
            Erased.NEVER,
            export.ROUNDS,
            Exempt("It has one row for each set of rules, shared by all servers."),
        ),
    ),
    sections=(export.SOLO_TABLES, export.SHOES, export.ROUNDS),
    jobs=(
        loaded.REDRAW_THE_REST,
        closing.CLOSE,
        closing.CHANNEL_GONE,
        play.HIDE_LIMITS,
        shoes.SWEEP,
    ),
    listeners=(
        events.NEWCOMER.calls(_keep_private),
        events.SETTINGS_CHANGED.calls(_follow_settings),
        events.DELETING_PLAYER.calls(dealer.leave_every_table),
        events.BOT_REMOVED.calls(lambda tx: closing.begin(tx, None)),
        BANKROLL_ADJUSTED.calls(lambda tx, user: tables(tx).redraw_for(user)),
    ),
    help=help_pages.PAGES,
    audit=audit.faults,
    restart_clocks=manager.restart_clocks,
)
