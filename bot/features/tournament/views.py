"""What may be shown of a tournament: no seed, unseen card, unpaid result or undealt bet."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bot.core.events import Event
from bot.core.players import NOBODY
from bot.core.transaction import Transaction
from bot.features.table.rounds import read_rules
from bot.features.tournament import cards, store
from bot.features.tournament.rows import (
    PLAYS,
    TALLIES,
    TOURNAMENTS,
    Entrant,
    Stage,
    Tournament,
    TournamentStats,
)
from bot.game import tournament as game
from bot.game.cards import Card
from bot.game.legal import legal_moves
from bot.game.rules import Rules
from bot.game.shoe import commitment
from bot.game.shown import ShownRound
from bot.game.state import Move, Seat

TOP = 10
NAMES_IN_LOBBY = 30
NAMES_A_PAGE = 50

# A question. A listener answers when the server's next game night starts, or None.
NEXT_NIGHT = Event[[]]()


class Outline(NamedTuple):
    id: int
    channel: int
    stage: Stage
    scene: int
    hand: int
    hands: int
    entrants: int
    deadline: float
    prize: int
    preset: str
    # The server's rules when the tournament opened.
    rules: Rules
    commitment: str
    # The dealer's up-card while a hand is played, and the whole hand once it is paid.
    dealer: tuple[Card, ...]
    paid: int
    called_off: str | None
    # The names of whoever started it early and called it off. Empty if one may not be shown.
    starter: str | None = None
    stopper: str | None = None
    # What each winner is due, once it has finished.
    share: int = 0
    is_night: bool = False
    prize_lapsed: bool = False
    takes_entrants: bool = False


class Standing(NamedTuple):
    user: int
    name: str
    stack: int
    place: int
    climbed: int
    swing: int
    lasted: int | None
    withdrew: bool
    prize: int
    # 0 until the cards are dealt, since bets are secret.
    bet: int
    # They have made no bet or move.
    idle: bool = False


class BoardView(NamedTuple):
    outline: Outline
    opener: str
    # The leaders. Before the start, the latest to enter.
    standings: list[Standing]
    deciding: int
    still_in: int
    swing: Standing | None
    message: int | None
    # How many winners could not be paid, once it has finished.
    unpaid: int = 0
    # When the next game night starts, once this has ended.
    next_night: int | None = None


class Names(NamedTuple):
    """A page of the entrants, in order of entering."""

    tournament: int
    page: int
    more: bool
    entrants: list[Standing]


class PanelView(NamedTuple):
    outline: Outline
    # None for someone who is not entered.
    own: Standing | None = None
    # The best of the others.
    rival: Standing | None = None
    bet: int = 0
    due: float | None = None
    away: bool = False
    playing: ShownRound | None = None
    legal: tuple[Move, ...] = ()
    # Their part in the hand last paid.
    last: Seat | None = None
    timed_out: bool = False


def tally(tx: Transaction, user: int) -> TournamentStats:
    return TALLIES.get(tx.db, tx.server.id, user) or TournamentStats(tx.server.id, user)


def board(tx: Transaction, number: int) -> BoardView | None:
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    if tournament is None:
        return None
    if tournament.stage == Stage.ENTERING:
        listed = store.newest(tx.db, tournament, NAMES_IN_LOBBY)[::-1]
    else:
        listed = store.leaders(tx.db, tournament, TOP)
    swing = store.biggest_swing(tx.db, tournament)
    outline = _outline(tx, tournament)
    winners = store.winners(tx.db, tournament) if outline.share else []
    return BoardView(
        # When the stage ends if nobody acts, since a hand's limit is longer than a decision's.
        outline._replace(deadline=store.last_due(tx.db, tournament) or tournament.deadline),
        _name(tx, tournament.opener, tournament.opener_name) or "",
        [_standing(tournament, entrant) for entrant in listed],
        store.count_deciding(tx.db, tournament),
        store.count_in(tx.db, tournament),
        _standing(tournament, swing) if swing else None,
        tournament.message,
        sum(not winner.prize for winner in winners),
        next(iter(NEXT_NIGHT.tell(tx)), None) if tournament.ended_at else None,
    )


def names(tx: Transaction, tournament: Tournament, page: int) -> Names:
    """Entrants may have left since the button was drawn, so a page too far is the last."""
    pages = max(1, math.ceil(tournament.entrants / NAMES_A_PAGE))
    page = min(page, pages)
    listed = store.entrants(tx.db, tournament, (page - 1) * NAMES_A_PAGE, NAMES_A_PAGE)
    return Names(
        tournament.id, page, page < pages, [_standing(tournament, entrant) for entrant in listed]
    )


def panels(tx: Transaction, number: int, users: Iterable[int]) -> dict[int, PanelView]:
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    return panels_of(tx, tournament, users) if tournament else {}


def panels_of(
    tx: Transaction, tournament: Tournament, users: Iterable[int]
) -> dict[int, PanelView]:
    outline = _outline(tx, tournament)
    leaders = store.leaders(tx.db, tournament, 2) if tournament.paid else []
    return {user: _panel(tx, tournament, outline, leaders, user) for user in users}


def _panel(
    tx: Transaction, tournament: Tournament, outline: Outline, leaders: list[Entrant], user: int
) -> PanelView:
    entrant = store.entrant(tx.db, tournament, user)
    if entrant is None:
        return PanelView(outline)
    rival = next((_standing(tournament, e) for e in leaders if e.number != entrant.number), None)
    own = _standing(tournament, entrant)
    view = PanelView(outline, own, rival, entrant.bet, entrant.due, bool(entrant.away))
    in_play = tournament.stage == Stage.PLAYING
    play = PLAYS.get(
        tx.db, *tournament.key, tournament.hand if in_play else tournament.paid, entrant.number
    )
    if play is None:
        return view
    round_, timed_out = cards.replay(tournament, play), bool(play.timed_out)
    if not in_play:
        return view._replace(last=round_.seats[0], timed_out=timed_out)
    legal = legal_moves(round_, entrant.stack - round_.seats[0].staked)
    return view._replace(playing=game.so_far(round_), legal=legal, timed_out=timed_out)


def _name(tx: Transaction, user: int, name: str) -> str | None:
    """Hides a banned user's name, since the name may be what they were banned for."""
    if user == NOBODY:
        return None
    return "" if tx.is_banned(user) else name


def _outline(tx: Transaction, tournament: Tournament) -> Outline:
    if tournament.stage == Stage.PLAYING:
        dealer: tuple[Card, ...] = (cards.shoe(tournament, tournament.hand, game.DEALER)(0),)
    else:
        dealer = tournament.dealer(tournament.paid) if tournament.paid else ()
    to_share = tournament.prize and tournament.stage == Stage.FINISHED
    return Outline(
        tournament.id,
        tournament.channel,
        Stage(tournament.stage),
        tournament.scene,
        tournament.hand,
        tournament.hands,
        tournament.entrants,
        tournament.deadline,
        tournament.prize,
        tournament.preset,
        read_rules(tournament.rules),
        commitment(tournament.seed),
        dealer,
        tournament.paid,
        tournament.called_off,
        _name(tx, tournament.starter, tournament.starter_name),
        _name(tx, tournament.stopper, tournament.stopper_name),
        tournament.prize // store.count_winners(tx.db, tournament) if to_share else 0,
        bool(tournament.night),
        bool(tournament.prize_lapsed),
        tournament.takes_entrants,
    )


def _standing(tournament: Tournament, entrant: Entrant) -> Standing:
    """Whoever withdrew is nameless, so that nothing tells a break from a ban or a deletion."""
    return Standing(
        NOBODY if entrant.withdrew else entrant.user,
        "" if entrant.withdrew else entrant.name,
        entrant.stack,
        entrant.place,
        # Everyone starts level, so the first hand could only move them down.
        entrant.climbed if tournament.paid > 1 else 0,
        entrant.swing,
        entrant.lasted,
        bool(entrant.withdrew),
        entrant.prize,
        entrant.bet if tournament.stage == Stage.PLAYING else 0,
        bool(tournament.paid and not entrant.acted),
    )
