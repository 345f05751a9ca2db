"""The tournaments' record."""

from sqlite3 import Connection

from bot.core.big_jobs import ROWS_A_SLICE
from bot.core.durations import DAY
from bot.core.feature import Feature
from bot.core.help import Page
from bot.core.storage import ONE_ROW_A_PLAYER, Erased, Exempt, Expired, Notes, Old, StoredTable
from bot.core.transaction import Transaction
from bot.features.table.closing import CLOSING
from bot.features.tournament import clock, ending, exits, export, hands, store
from bot.features.tournament.messages import record
from bot.features.tournament.rows import Stage
from bot.words import N_


def _prune(tx: Transaction, stage: Stage, before: int, notes: Notes) -> int:
    sweep = notes.setdefault("sweep", store.Sweep())
    return store.prune(tx.db, tx.server.id, stage, before, ROWS_A_SLICE // 2, sweep)


def _prune_finished(tx: Transaction, before: int, notes: Notes) -> int:
    return _prune(tx, Stage.FINISHED, before, notes)


def _prune_called_off(tx: Transaction, notes: Notes) -> int:
    return _prune(tx, Stage.CALLED_OFF, tx.now - DAY, notes)


def _forget(tx: Transaction, user: int) -> bool:
    hands.forget(tx, user)
    return True


def _restart_clocks(db: Connection, now: float, shard: int, of: int, server: int | None) -> None:
    clock.restart_all(db, now, shard, of, server)
    exits.restart_all(db, now, shard, of, server)


_WITH_ITS_TOURNAMENT = Exempt("It is pruned and erased with its tournament.")
_ONE_MINUTE = Exempt("A row lasts one minute.")

TOURNAMENT = Feature(
    tables=(
        StoredTable(
            "tournaments",
            Erased.BY_RESET,
            export.FINISHED,
            [Old(_prune_finished), Expired(_prune_called_off)],
            _forget,
        ),
        StoredTable(
            "entrants", Erased.BY_RESET, export.FINISHED, _WITH_ITS_TOURNAMENT, _WITH_ITS_TOURNAMENT
        ),
        StoredTable("entrant_hands", Erased.BY_RESET, export.FINISHED, _WITH_ITS_TOURNAMENT),
        StoredTable("tournament_stats", Erased.WITH_PLAYER, export.STATS, ONE_ROW_A_PLAYER),
        StoredTable(
            "tournament_counts",
            Erased.WITH_SERVER,
            export.LAST_NUMBER,
            Exempt("It has one row a server."),
        ),
        StoredTable(
            "tournament_exits", Erased.WITH_SERVER, _ONE_MINUTE, _ONE_MINUTE, _WITH_ITS_TOURNAMENT
        ),
    ),
    sections=(export.LAST_NUMBER, *export.SECTIONS),
    jobs=(exits.EXPIRE,),
    listeners=(CLOSING.calls(ending.close),),
    help={"tournament": Page(N_("Tournament"), [*record.HELP], lambda place: place.has_bot_user)},
    log_lines=record.LOG_LINES,
    log_authors={"lapsed_prize": N_("The bot")},
    log_reason=record.prize_reason,
    audit=store.faults,
    restart_clocks=_restart_clocks,
)
