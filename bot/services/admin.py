"""What admins do besides settings: close tables, read the logs, reset."""

from bot.services import dealer, refusals, shoes
from bot.services.transaction import Transaction
from bot.services.views import Who
from bot.store import erase, players, servers, tables
from bot.store.players import Entry
from bot.store.servers import Change

LOG_PAGE = 10


def season(tx: Transaction) -> tuple[int, int | None]:
    return tx.server.season, tx.server.season_due


def holdings(tx: Transaction) -> erase.Holdings:
    return erase.holdings(tx.db, tx.server.id)


def close_table(tx: Transaction, admin: Who, channel: int | None) -> int:
    """Closes one channel's table, or with None every one, and returns how many."""
    closed = dealer.close_every_table(tx) if channel is None else int(dealer.close(tx, channel))
    if not closed:
        raise refusals.NoTable
    tx.log_change(admin, "close", after="every table" if channel is None else str(channel))
    return closed


def reset(tx: Transaction, admin: Who) -> None:
    dealer.close_every_table(tx)
    for channel in tables.channels(tx.db, tx.server.id):
        table = tx.table(channel)
        shoes.retire(tx, table)
        table.last = table.last_retired = None
    tx.save_players()
    erase.play(tx.db, tx.server.id)
    tx.server.season = 1
    tx.log_change(admin, "reset")


def changes_page(tx: Transaction, page: int) -> list[Change]:
    """One more than a page, to show whether another follows."""
    return servers.changes(tx.db, tx.server.id, LOG_PAGE + 1, (page - 1) * LOG_PAGE)


def ledger_page(tx: Transaction, user: int, page: int) -> tuple[str, list[Entry]]:
    player = tx.find_player(user)
    entries = players.ledger(tx.db, tx.server.id, user, LOG_PAGE + 1, (page - 1) * LOG_PAGE)
    return player.name if player else "", entries
