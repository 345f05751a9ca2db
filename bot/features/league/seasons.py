"""What an admin does to a season: making it monthly, ending it, and cashing everyone in first.

The winners are known only once everyone is cashed in, and Discord must then say that they are
members. So ending the season is a separate step, which the scheduler takes if the admin's press
does not get that far.
"""

from typing import NamedTuple

from bot.core import configuring
from bot.core.big_jobs import BigJob, Progress
from bot.core.configuring import Changed
from bot.core.events import Event
from bot.core.jobs import BackgroundJob
from bot.core.players import PLAYERS
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.bank import service as bank
from bot.features.league import boards, store
from bot.features.league import service as league

# A cash-in is about a dozen statements.
PLAYERS_A_SLICE = 100
TAKE_OVER_SECONDS = 30

# Its key is the season.
END_AFTER_CASHING = BackgroundJob("end after cashing")

# An admin has turned monthly seasons on or off, or moved their results to another channel.
MONTHLY_CHOSEN = Event[[Changed]]()


class Ending(NamedTuple):
    """What an admin has asked for."""

    admin: Who
    season: int
    channel: int
    # Whether seasons then end each month. None leaves that as it is.
    monthly: bool | None = None


def uncashed(tx: Transaction) -> int:
    """How many players' visits are ahead. The banned are left out."""
    return store.count_ahead(tx.db, tx.server.id)


def begin_cashing_in(tx: Transaction, ending: Ending, expected: int, post_in: int | None) -> None:
    """Begins a big job. The results go to `post_in` if the scheduler has to end the season."""
    league.check_season(tx, ending.season)
    tx.log_change(ending.admin, "cashout", str(ending.season))
    _set_monthly(tx, ending)
    best = boards.record(tx)
    asked = {"admin": ending.admin.user, "channel": post_in}
    CASH_IN.begin(tx, expected, after=0, record=best and best.amount, asked=asked)


def begin_end(tx: Transaction, ending: Ending, post_in: int | None = None) -> league.SeasonEnd:
    """Ends the season as an admin has asked, which begins a big job."""
    league.check_season(tx, ending.season)
    END_AFTER_CASHING.cancel(tx, ending.season)
    _set_monthly(tx, ending)
    return league.begin_season_end(tx, ending.admin, ending.season, post_in)


def _set_monthly(tx: Transaction, ending: Ending) -> None:
    if ending.monthly is not None:
        set_monthly(tx, ending.admin, ending.channel if ending.monthly else None)


def _cash_some_in(tx: Transaction, job: Progress) -> bool:
    """Someone in mid-hand enters with what they had won before it. The hand enters no league."""
    batch = store.ahead(tx.db, tx.server.id, job.details["after"], PLAYERS_A_SLICE)
    for player in batch:
        league.enter_visit(tx, player, player.visit or 0)
        bank.end_visit(tx, player)
        PLAYERS.put(tx.db, player)
        job.details["after"] = player.user
    job.done += len(batch)
    if len(batch) == PLAYERS_A_SLICE:
        return False
    best, before = boards.record(tx), job.details["record"]
    if best and before and best.amount > before and not tx.plays_privately(best.user):
        league.RECORD_SET.tell(tx, best.user, best.amount, None)
    END_AFTER_CASHING.schedule(
        tx, tx.clock + TAKE_OVER_SECONDS, tx.server.season, **job.details["asked"]
    )
    return True


CASH_IN = BigJob("cash in", _cash_some_in)


def set_monthly(tx: Transaction, admin: Who, announce_in: int | None) -> Changed:
    changed = configuring.change(tx, admin, {"season_channel": announce_in}, ["season_channel"])
    league.schedule_season(tx)
    MONTHLY_CHOSEN.tell(tx, changed)
    return changed


def season(tx: Transaction) -> tuple[int, int | None]:
    return tx.server.season, tx.server.season_due
