"""Playing a tournament: bets, moves, and each stage's passing into the next.

Each entrant plays a lone round of the tables' engine, with the dealer's cards from a separate
shoe. A finished round already holds the dealer's draws, so views read it only through `so_far`,
and stacks change only when the whole hand is paid.

A press touches one entrant's rows. Dealing to many entrants, and standing for the absent ones, go
in slices, so that other servers' moves get in between.
"""

import math
from typing import NamedTuple

from bot.core import admission
from bot.core.amounts import What, read_amount
from bot.core.refusal import Refusal, Stale
from bot.core.request import Request
from bot.core.transaction import Transaction
from bot.features.table.illegal_moves import barred_move
from bot.features.tournament import cards, clock, ending, exits, lobby, store
from bot.features.tournament.rows import ENTRANTS, PLAYS, Entrant, Play, Stage, Tournament, Why
from bot.game import tournament as game
from bot.game.legal import bar_to, cost
from bot.game.state import INSURANCE_MOVES, Move, Phase
from bot.sentence import Chips, Wording

# Each slice is under 10 ms of work, so that other servers' moves get in between.
DEALS_A_SLICE = 50
SHUFFLES_A_SLICE = 10
STANDS_A_SLICE = 40


class NoHelp(Refusal):
    """Insurance or a hint was asked for. The tables' cog catches it, to answer in private."""

    wording = Wording("A tournament has no insurance and no hints.")


class Step(NamedTuple):
    """Names one decision of an entrant's, so that it can be made only once."""

    hand: int
    moves: int


class Withdrawal(NamedTuple):
    """By number: the tournaments that someone was taken out of, and those called off."""

    left: list[int]
    called_off: list[int]


def bet(
    tx: Transaction, tournament: Tournament, request: Request, text: str | None, hand: int | None
) -> None:
    """`hand` is the one that a button was drawn for. Betting again replaces the bet."""
    entrant = _active_entrant(tx, tournament, request)
    if tournament.stage != Stage.BETTING or hand not in (None, tournament.hand):
        raise Stale
    limits = {"least": game.MIN_BET, "most": game.MAX_BET, "spare": entrant.stack}
    amount = game.MIN_BET if text is None else read_amount(text, What.BET, **limits)
    if amount > entrant.stack:
        raise Refusal(
            "That is more than your stack. You can bet up to {most}.",
            most=Chips(game.most_bet(entrant.stack)),
        )
    entrant.bet, entrant.due = amount, None
    # Shuffles are cached, so doing each one now keeps a large deal short.
    cards.shoe(tournament, tournament.hand, entrant.number)(0)
    _note_action(tx, tournament, entrant)


def move(tx: Transaction, tournament: Tournament, request: Request, move: Move, seen: Step) -> None:
    if move in INSURANCE_MOVES:
        raise NoHelp
    entrant = _active_entrant(tx, tournament, request)
    play = PLAYS.get(tx.db, *tournament.key, tournament.hand, entrant.number)
    if tournament.stage != Stage.PLAYING or not play or not entrant.due or seen != _step(play):
        raise Stale
    round_ = cards.replay(tournament, play)
    spare = entrant.stack - round_.seats[0].staked
    if bar := bar_to(round_, move, spare):
        raise barred_move(move, bar, game.so_far(round_), cost(round_.seats[0], move), spare)
    _play(tx, tournament, entrant, play, move)
    _note_action(tx, tournament, entrant)


def step_due(tx: Transaction, number: int, user: int) -> Step:
    """The decision that a move typed now would answer."""
    tournament = lobby.find(tx, number)
    entrant = store.entrant(tx.db, tournament, user)
    play = entrant and PLAYS.get(tx.db, *tournament.key, tournament.hand, entrant.number)
    return _step(play) if play else Step(0, 0)


def carry_on(tx: Transaction, tournament: Tournament, timed: bool = True) -> list[int]:
    """Does one slice of whatever is due, and returns those whose time ran out.

    Unless `timed`, nobody's time runs out. The caller saves the tournament, and schedules its
    timer for `next_tick`.
    """
    now = tx.clock if timed else -math.inf
    if tournament.stage == Stage.ENTERING and clock.is_missed(tournament, now):
        ending.call_off(tx, tournament, Why.MISSED)
    if tournament.stage == Stage.ENTERING and tournament.deadline <= now:
        if tournament.entrants >= game.FEWEST_ENTRANTS:
            lobby.start(tx, tournament)
        else:
            ending.call_off(tx, tournament, Why.TOO_FEW)
    if tournament.stage == Stage.BETTING:
        if store.count_in(tx.db, tournament) <= 1:
            ending.stop_play(tx, tournament)
        elif tournament.deadline <= now or not store.is_waiting(tx.db, tournament):
            tournament.stage = Stage.DEALING
            store.set_dues(tx.db, tournament, None)
    if tournament.stage == Stage.DEALING:
        _deal_some(tx, tournament)
    return _stand_some(tx, tournament, now) if tournament.stage == Stage.PLAYING else []


def has_work(tx: Transaction, tournament: Tournament) -> bool:
    """Whether the tournament can go on without anyone's time running out."""
    if tournament.stage in (Stage.BETTING, Stage.PLAYING):
        return not store.is_waiting(tx.db, tournament)
    return tournament.stage == Stage.DEALING


def next_tick(tx: Transaction, tournament: Tournament) -> float:
    if tournament.played_out or has_work(tx, tournament):
        return tx.clock
    return store.first_due(tx.db, tournament) or tournament.deadline


def withdraw(tx: Transaction, user: int, *, banned: bool = False) -> Withdrawal:
    """Takes someone out of every tournament that has not ended. A hand in play stands.

    A ban also calls off those that they opened, unless they have started.
    """
    done = Withdrawal([], [])
    for tournament in store.live(tx.db, tx.server.id):
        if tournament.opener == user:
            if banned and tournament.is_run_by(user) and tournament.stage == Stage.ENTERING:
                ending.call_off(tx, tournament, Why.OPENER_BANNED)
                done.called_off.append(tournament.id)
            # The name goes for good, as in a deletion. If it came back, it would reveal a break.
            tournament.opener_name = ""
            clock.save(tx, tournament)
        if tournament.starter == user:
            tournament.starter_name = ""
            clock.save(tx, tournament)
        entrant = store.entrant(tx.db, tournament, user)
        if entrant is None or entrant.withdrew or tournament.ended_at:
            continue
        if tournament.stage == Stage.ENTERING:
            store.remove_entrant(tx.db, entrant)
            tournament.entrants -= 1
        else:
            play = PLAYS.get(tx.db, *tournament.key, tournament.hand, entrant.number)
            while play and entrant.due:
                _play(tx, tournament, entrant, play, Move.STAND)
            if entrant.lasted is None:
                entrant.lasted = tournament.hand if play else tournament.paid
                exits.note(tx, tournament, [user])
            entrant.withdrew, entrant.due, entrant.bet = 1, None, 0
            ENTRANTS.put(tx.db, entrant)
            ending.rank_again(tx, store.entrants(tx.db, tournament))
        tournament.scene += 1
        clock.save(tx, tournament)
        done.left.append(tournament.id)
    return done


def forget(tx: Transaction, user: int) -> None:
    withdraw(tx, user)
    store.forget(tx.db, tx.server.id, user)


def _step(play: Play) -> Step:
    return Step(play.hand, len(play.moves.split()))


def _active_entrant(tx: Transaction, tournament: Tournament, request: Request) -> Entrant:
    entrant = store.entrant(tx.db, tournament, request.who.user)
    if entrant is None:
        raise Refusal("You are not in this tournament.")
    admission.check_not_barred(tx, entrant.user)
    if entrant.lasted is not None:
        raise Stale
    entrant.name = request.who.name
    return entrant


def _note_action(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    entrant.acted, entrant.away = tournament.hand, 0
    ENTRANTS.put(tx.db, entrant)
    if not store.is_waiting(tx.db, tournament):
        carry_on(tx, tournament, timed=False)
        clock.save(tx, tournament, next_tick(tx, tournament))


def _play(
    tx: Transaction, tournament: Tournament, entrant: Entrant, play: Play, *moves: Move
) -> None:
    """The caller saves the entrant."""
    over = cards.deal(tournament, play, *moves).phase is Phase.OVER
    entrant.due = None if over else min(tx.clock + clock.DECISION_SECONDS, tournament.deadline)
    PLAYS.put(tx.db, play)


def _deal_some(tx: Transaction, tournament: Tournament) -> None:
    batch, shuffles = store.undealt(tx.db, tournament, DEALS_A_SLICE), 0
    for entrant in batch:
        # A late entry changes the salt, which undoes the shuffles of the first hand's bets.
        shuffles += not entrant.bet or tournament.hand == 1
        if shuffles > SHUFFLES_A_SLICE:
            return
        entrant.bet = entrant.bet or game.MIN_BET
        _play(
            tx,
            tournament,
            entrant,
            Play(*tournament.key, tournament.hand, entrant.number, entrant.bet),
        )
        ENTRANTS.put(tx.db, entrant)
    if len(batch) < DEALS_A_SLICE:
        tournament.stage = Stage.PLAYING
        clock.start_afresh(tx.db, tournament, tx.clock)


def _stand_some(tx: Transaction, tournament: Tournament, now: float) -> list[int]:
    """Stands for entrants who are out of time, and for the absent once all others are done."""
    late = store.due_by(
        tx.db, tournament, now if store.is_waiting(tx.db, tournament) else math.inf, STANDS_A_SLICE
    )
    for entrant in late:
        play = PLAYS.get(tx.db, *tournament.key, tournament.hand, entrant.number)
        assert play is not None
        play.timed_out = 1
        _play(tx, tournament, entrant, play, Move.STAND)
        ENTRANTS.put(tx.db, entrant)
    if store.first_due(tx.db, tournament) is None:
        _pay_hand(tx, tournament)
    return [entrant.user for entrant in late]


def _pay_hand(tx: Transaction, tournament: Tournament) -> None:
    plays = {play.number: play for play in store.plays(tx.db, tournament, tournament.hand)}
    # The dealer draws as far as any one entrant's hand needs.
    drawn = max((play.dealer_drew for play in plays.values()), default=1)
    tournament.dealers += (
        " ".join(map(cards.shoe(tournament, tournament.hand, game.DEALER), range(drawn))) + "\n"
    )
    field, knocked_out = store.entrants(tx.db, tournament), []
    for entrant in field:
        entrant.swing = plays[entrant.number].net if entrant.number in plays else 0
        entrant.stack += entrant.swing
        entrant.away = int(entrant.acted < tournament.hand)
        if entrant.lasted is None and entrant.stack < game.MIN_BET:
            entrant.lasted = tournament.hand
            knocked_out.append(entrant.user)
    exits.note(tx, tournament, knocked_out)
    ending.rank(field)
    ENTRANTS.put_all(tx.db, field)
    if tournament.hand == tournament.hands or sum(entrant.lasted is None for entrant in field) <= 1:
        ending.stop_play(tx, tournament)
    else:
        lobby.ask_for_bets(tx, tournament)
