"""Closing a channel's tables and tournament, or all of a server's."""

from bot.core.big_jobs import TABLES_A_SLICE, BigJob, Progress
from bot.core.events import Event
from bot.core.jobs import OLD_MESSAGE, DatabaseJob, ScheduledJob
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.bank import service as bank
from bot.features.bank.pruning import fold_results
from bot.features.table import dealer, shoes, store
from bot.features.table.loaded import tables
from bot.features.table.state import Notice, NoticeKind, Table

# A channel's games are being closed, or with None every channel's.
# Each listener closes its own, and says how many that was.
CLOSING = Event[[int | None, Who | None]]()


def begin(tx: Transaction, channel: int | None, by: Who | None = None) -> int:
    """Starts closing a channel's games, or with None every channel's. Returns how many."""
    live = len(_live(tx, channel))
    called_off = sum(CLOSING.tell(tx, channel, by))
    CLOSE.begin(tx, live, channel=channel, after=0)
    return live + called_off


def _live(tx: Transaction, channel: int | None) -> list[int]:
    if channel is None:
        return store.in_use(tx.db, tx.server.id)
    return sorted(store.live_in(tx.db, tx.server.id, channel))


def _close_some(tx: Transaction, job: Progress) -> bool:
    left = [number for number in _live(tx, job.details["channel"]) if number > job.details["after"]]
    for number in left[:TABLES_A_SLICE]:
        dealer.close(tx, number)
        job.details["after"] = number
        job.done += 1
    return len(left) <= TABLES_A_SLICE


def _channel_gone(tx: Transaction, job: ScheduledJob) -> None:
    begin(tx, int(job.key))


CLOSE = BigJob("close", _close_some)
# The job's key is the channel's id.
CHANNEL_GONE = DatabaseJob("channel gone", _channel_gone)


def take_down(tx: Transaction, table: Table, after: float = 0) -> None:
    """Has a removed table's message deleted, as the next table there will not know of it."""
    if table.message and not table.message_private:
        OLD_MESSAGE.schedule(tx, tx.clock + after, table.message, channel=table.channel)


def clear_table(tx: Transaction, table: Table) -> int:
    """Hands back a table's stakes and returns their sum. It gets a new shoe, and deals no card."""
    in_use = bool(table.open or table.bets)
    returned = sum(table.bets.values()) + _void_round(tx, table)
    for user in list(table.bets):
        dealer.unseat(tx, table, user)
    # Any solo table's shoe may have dealt private hands after the copy was made.
    for shoe in table.shoes:
        shoe.private = shoe.private or bool(table.owner)
    while table.shoes[0].salt is not None:
        shoes.retire(tx, table)
    table.shoes = [tables(tx).new_shoe()]
    if in_use:
        dealer.between_rounds(tx, table, counting_down=False)
        table.notices = [Notice(NoticeKind.CLOSED)]
    else:
        tables(tx).amend(table)
    return returned


def _void_round(tx: Transaction, table: Table) -> int:
    dealt, table.open, returned = table.open, None, 0
    if dealt is None:
        return 0
    for user, seat in zip(dealt.users, dealt.round.seats, strict=True):
        if seat.settled:
            # It has been paid, but its round will never be recorded.
            fold_results(tx.db, tx.server.id, user, [dealt.id])
        else:
            bank.hand_back(tx, tx.player(user), seat.staked)
            returned += seat.staked
    return returned
