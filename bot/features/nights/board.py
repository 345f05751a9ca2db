"""The nights board: the points that game nights' places earn, added up."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.leaderboards import Leaderboard, periods_at
from bot.core.refusal import Refusal
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.db.rows import Rows
from bot.features.tournament import store as tournament_store
from bot.features.tournament.rows import Tournament
from bot.words import N_, _, ngettext

POINTS_BY_PLACE = {1: 10, 2: 7, 3: 5, 4: 4, 5: 3, 6: 2}
POINTS_FOR_PLAYING = 1


@dataclass(slots=True)
class NightScore:
    server: int
    user: int
    period: str
    points: int = 0
    nights: int = 0
    at: int = 0
    gone: int = 0


SCORES = Rows(NightScore, "night_scores", ("server", "user", "period"))

NIGHTS_BOARD = Leaderboard(
    key="nights",
    table="night_scores",
    amount="points",
    ties=("nights", "at", "user"),
    in_dms=False,
    emoji="🌙",
    name=N_("Game nights"),
    invitation=N_("Play in a game night to earn points here."),
    about=lambda period: _("10, 7, 5, 4, 3 and 2 points for the top six, and 1 for playing"),
    show_amount=lambda points: ngettext("{count} point", "{count} points", points),
    detail="nights",
    show_detail=lambda nights: ngettext("{count} night", "{count} nights", nights),
)


def award(tx: Transaction, tournament: Tournament) -> None:
    """Whoever withdrew, or made no bet or move, earns nothing."""
    periods = periods_at(tx.server.season, tx.now)
    for entrant in tournament_store.entrants(tx.db, tournament):
        if entrant.withdrew or not entrant.acted:
            continue
        # A server with no room for another account must not stop the tournament ending.
        with suppress(Refusal):
            player = tx.account(Who(entrant.user, entrant.name), present=False)
            for period in periods:
                key = player.server, player.user, period
                score = SCORES.get(tx.db, *key) or NightScore(*key)
                score.points += POINTS_BY_PLACE.get(entrant.place, POINTS_FOR_PLAYING)
                score.nights += 1
                score.at, score.gone = tx.now, player.gone
                SCORES.put(tx.db, score)
