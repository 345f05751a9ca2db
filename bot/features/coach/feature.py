"""The coach's record."""

from bot.core import events
from bot.core.durations import DAY
from bot.core.feature import Feature
from bot.core.help import Page
from bot.core.storage import (
    ONE_ROW_A_PLAYER,
    PRUNE_BATCH,
    Erased,
    Exempt,
    Expired,
    Notes,
    Old,
    StoredTable,
)
from bot.core.transaction import Transaction
from bot.features.coach import board, challenge, export, lessons, store
from bot.features.coach.messages.practice import SMALL_EDGE
from bot.features.league import service as league
from bot.features.table import dealer
from bot.words import N_


def _prune_old(tx: Transaction, before: int, _notes: Notes) -> int:
    return store.delete_old(tx.db, tx.server.id, before // DAY, PRUNE_BATCH)


def _prune_abandoned(tx: Transaction, _notes: Notes) -> int:
    return store.delete_abandoned(tx.db, tx.server.id, tx.today - 1, PRUNE_BATCH)


COACH = Feature(
    tables=(
        StoredTable(
            "challenges",
            Erased.WITH_PLAYER,
            export.CHALLENGES,
            [Old(_prune_old), Expired(_prune_abandoned)],
        ),
        StoredTable("learners", Erased.WITH_PLAYER, export.LEARNERS, ONE_ROW_A_PLAYER),
        StoredTable(
            "skill_scores",
            Erased.WITH_PLAYER,
            export.SKILL_SCORES,
            Exempt("The league prunes every board."),
        ),
    ),
    sections=(export.CHALLENGES, export.UNFINISHED, export.LEARNERS, export.SKILL_SCORES),
    boards=(board.SKILL_BOARD,),
    listeners=(
        dealer.SEAT_SETTLED.calls(lessons.after_seat),
        league.CASHED_IN.calls(lessons.after_cash_in),
        league.SEASON_ENDING.calls(challenge.end_season),
        league.LATE_ENTRANTS.calls(challenge.late_entrants),
        events.KEEPING_REMNANT.calls(challenge.keep_last_day),
        events.WENT_BACK.calls(challenge.end_all),
    ),
    help={
        "skill": Page(
            N_("Skill"),
            [
                board.INVITATION,
                N_("In four of its positions, the count can overturn the chart."),
                N_("`/leaderboard board:skill` adds up your best days. Luck plays no part."),
                N_("`/review` shows what your recent mistakes cost."),
                N_("`/chart` has the best move for every hand, and `/practice` drills them."),
                N_("**By the count**, under `/chart`, shows when counting cards changes a move."),
                N_(
                    "`/practice` also replays your `mistakes`, and drills `counting` and the "
                    "count's `deviations`. With `preset`, it drills another game's rules."
                ),
                SMALL_EDGE,
            ],
        )
    },
    after_outage=challenge.interrupt_all,
)
