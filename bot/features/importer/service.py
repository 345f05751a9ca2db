"""An import of any size: previewed and then carried out in slices, behind other servers' moves."""

import asyncio
from array import array
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.core import capacity
from bot.core.big_jobs import ROWS_A_SLICE, BigJob, Progress
from bot.core.casino import Casino
from bot.core.players import LEDGER, PLAYERS, Entry, Kind, has_room
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.bank.service import bankroll_full
from bot.features.importer import store
from bot.features.importer.files.packed import Amounts
from bot.features.importer.store import PARTS, Part
from bot.features.table.loaded import tables

# Each is a row of its own and one in the ledger, with their indexes.
BALANCES_A_SLICE = ROWS_A_SLICE // 4


class ImportPlan(NamedTuple):
    new: int
    changed: int
    unchanged: int
    total: int


async def plan(casino: Casino, server: int, amounts: Amounts, turns: asyncio.Lock) -> ImportPlan:
    """Refuses as the import would. Plans that share `turns` delay a read by one slice at most."""
    parts = []
    for start in range(0, len(amounts), BALANCES_A_SLICE):
        async with turns:
            part = amounts.part(start, BALANCES_A_SLICE)
            parts.append(await casino.read(server, plan_import, part))
    whole = ImportPlan(*map(sum, zip(*parts, strict=True)))
    await casino.read(server, lambda tx: capacity.check_room(tx.db, server, whole.new))
    return whole


def begin_import(tx: Transaction, admin: Who, amounts: Amounts, source: str, new: int) -> None:
    """A big job. `new` is from a plan just made.

    All that could refuse is checked, and the whole file saved, before any bankroll changes. So
    once this is on disk the import will be finished, even by another process.
    """
    server = tx.server.id
    capacity.check_room(tx.db, server, new)
    for player in store.seated(tx.db, server):
        if not has_room(amounts.get(player.user, 0), player.staked):
            raise bankroll_full()
    starts = range(0, len(amounts), BALANCES_A_SLICE)
    PARTS.put_all(tx.db, (Part(server, at, *amounts.raw(at, BALANCES_A_SLICE)) for at in starts))
    log_import(tx, admin, len(amounts), source)
    IMPORT.begin(tx, len(amounts), admin=admin.user, source=source)


def _import_some(tx: Transaction, job: Progress) -> bool:
    if part := store.take_part(tx.db, tx.server.id):
        amounts = dict(zip(array("q", part.users), array("q", part.amounts), strict=True))
        set_bankrolls(tx, job.details["admin"], amounts, job.details["source"])
        job.done += len(amounts)
    if part and job.done < job.total:
        return False
    tables(tx).redraw_all()
    return True


IMPORT = BigJob("import", _import_some)


def plan_import(tx: Transaction, amounts: Mapping[int, int]) -> ImportPlan:
    known = store.among(tx.db, tx.server.id, amounts)
    new = changed = 0
    for user, amount in amounts.items():
        if (player := known.get(user)) is None:
            new += 1
        elif not has_room(amount, player.staked):
            raise bankroll_full()
        else:
            changed += player.bankroll != amount
    return ImportPlan(new, changed, len(amounts) - new - changed, sum(amounts.values()))


def set_bankrolls(tx: Transaction, admin: int, amounts: Mapping[int, int], source: str) -> None:
    """Sets them rather than adding to them, so importing twice doubles nothing."""
    server = tx.server.id
    known = store.among(tx.db, server, amounts)
    capacity.add(tx.db, server, len(amounts) - len(known))
    changed, entries = [], []
    for user, amount in sorted(amounts.items()):
        player = known.get(user) or replace(tx.newcomer(Who(user, "")), bankroll=0)
        if user not in known or player.bankroll != amount:
            change, player.bankroll = amount - player.bankroll, amount
            changed.append(player)
            entries.append(
                Entry(server, user, tx.now, Kind.IMPORT, change, amount, None, admin, source)
            )
    PLAYERS.put_all(tx.db, changed)
    LEDGER.put_all(tx.db, entries)


def log_import(tx: Transaction, admin: Who, count: int, source: str) -> None:
    tx.log_change(admin, "import", after=str(count), reason=source)
