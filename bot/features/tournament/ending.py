"""How a tournament ends: with its winners paid, or called off."""

import re
from collections.abc import Collection

from bot.core.amounts import What, is_off, read_fixed
from bot.core.events import Event
from bot.core.jobs import OLD_MESSAGE, BackgroundJob, OutboxJob
from bot.core.players import NOBODY
from bot.core.refusal import Refusal
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.bank import service as bank
from bot.features.tournament import clock, exits, store, views
from bot.features.tournament.rows import ENTRANTS, TOURNAMENTS, Entrant, Stage, Tournament, Why
from bot.game.chips import MAX_BANKROLL, exact
from bot.game.tournament import places

# A prize is paid as a grant, whose reason says which tournament it is from.
_REASON = "🏆 #"

# The users who have won a tournament. Their wins are in their stats by now.
WON = Event[[list[int]]]()
# A tournament has finished or been called off. Its own row has yet to be saved.
ENDED = Event[[Tournament]]()


def read_prize(tx: Transaction, text: str) -> int:
    """A prize must fit in a newcomer's bankroll."""
    most = MAX_BANKROLL - tx.settings.starting_bankroll
    return 0 if is_off(text) else read_fixed(text, What.AMOUNT, least=0, most=most, step=1)


def pay(tx: Transaction, tournament: Tournament, winners: list[Entrant]) -> None:
    admin, share = Who(tournament.opener, tournament.opener_name), tournament.prize // len(winners)
    for winner in winners if share else ():
        try:
            player = tx.account(Who(winner.user, winner.name), present=False)
            bank.grant_exactly(
                tx, admin, player, bank.Grant.GIVE, share, f"{_REASON}{tournament.id}"
            )
        except Refusal:
            # A full bankroll, or a server with no room for an account, must not stop it ending.
            tx.log_change(admin, "unpaid_prize", str(tournament.id), exact(share), winner.user)
        else:
            winner.prize = share
            ENTRANTS.put(tx.db, winner)


def prize_giver(tx: Transaction, number: int) -> int | None:
    """Who set a live game night's prize, if it has one. NOBODY if they have deleted their data."""
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    if tournament and tournament.night and tournament.prize and not tournament.ended_at:
        return tournament.opener
    return None


def drop_prize(tx: Transaction, number: int, giver: int) -> None:
    """`giver` may no longer grant one. If another admin has set it meanwhile, it stays."""
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    if tournament and prize_giver(tx, number) == giver:
        tx.log_change(Who(NOBODY, ""), "lapsed_prize", str(number), exact(tournament.prize))
        tournament.prize, tournament.prize_lapsed = 0, 1
        clock.save(tx, tournament)


def won_in(reason: str | None) -> int | None:
    """The tournament that a grant was the prize of, if it was one."""
    found = re.fullmatch(f"{_REASON}([0-9]+)", reason or "")
    return int(found[1]) if found else None


# Writes the public message's final state. It is cancelled if an ordinary redraw does so first.
FINAL_EDIT = OutboxJob("tournament ended")
FINAL_EDIT_SECONDS = 10
# Asks Discord which of the leaders are still members, and gives the answers to `count`.
COUNT = BackgroundJob("tournament count")
# Asks as a game night opens, so that it offers no prize that would not be paid.
CHECK_GIVER = BackgroundJob("tournament prize")


def rank(field: list[Entrant]) -> None:
    for entrant, place in zip(field, places([e.finish for e in field]), strict=True):
        entrant.climbed, entrant.place = entrant.place - place, place


def rank_again(tx: Transaction, field: list[Entrant]) -> None:
    """Ranks after a withdrawal. An entrant whose place holds keeps the last hand's movement."""
    for entrant, place in zip(field, places([e.finish for e in field]), strict=True):
        if entrant.place != place:
            entrant.climbed, entrant.place = entrant.climbed + entrant.place - place, place
            ENTRANTS.put(tx.db, entrant)


def stop_play(tx: Transaction, tournament: Tournament) -> None:
    """Ends play when no hands are left. `count` then finishes the tournament."""
    if why := _why_nobody_wins(tournament, store.entrants(tx.db, tournament)):
        call_off(tx, tournament, why)
    else:
        tournament.stage = Stage.COUNTING
        tournament.scene += 1
        store.set_dues(tx.db, tournament, None)
        COUNT.schedule(tx, tx.clock, tournament.id)


def count(
    tx: Transaction, tournament: Tournament, asked: Collection[int], gone: Collection[int]
) -> list[int]:
    """Withdraws the users who are `gone` from the server, and tries to finish the tournament.

    Returns the users who would win or be named but have not been `asked` about. If there are none,
    the tournament has ended. The caller saves it.
    """
    field = store.entrants(tx.db, tournament)
    for entrant in field:
        if entrant.user in gone and not entrant.withdrew:
            entrant.withdrew = 1
            entrant.lasted = tournament.paid if entrant.lasted is None else entrant.lasted
            ENTRANTS.put(tx.db, entrant)
    rank_again(tx, field)
    if why := _why_nobody_wins(tournament, field):
        call_off(tx, tournament, why)
        return []
    winners = [entrant for entrant in field if entrant.place == 1]
    top, swing = store.leaders(tx.db, tournament, views.TOP), store.biggest_swing(tx.db, tournament)
    named = {e.user for e in (*winners, *top, swing) if e and not e.withdrew}
    if unasked := sorted(named.difference(asked)):
        return unasked
    pay(tx, tournament, winners)
    store.count_in_stats(tx.db, tournament)
    WON.tell(tx, [winner.user for winner in winners])
    _end(tx, tournament, Stage.FINISHED)
    return []


def call_off(tx: Transaction, tournament: Tournament, why: Why, by: Who | None = None) -> None:
    tournament.called_off = why
    if by:
        tournament.stopper, tournament.stopper_name = by
    _end(tx, tournament, Stage.CALLED_OFF)


def keep_roll_call(tx: Transaction, number: int, channel: int, message: int) -> None:
    """Notes a roll call's message, to delete when the tournament ends, or now if it has."""
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    if tournament is None or tournament.ended_at:
        OLD_MESSAGE.put(tx, message, channel=channel)
    elif str(message) not in tournament.roll_calls.split():
        tournament.roll_calls += f" {message}"
        TOURNAMENTS.put(tx.db, tournament)


def count_live(tx: Transaction, channel: int | None) -> int:
    return len(store.live(tx.db, tx.server.id, channel))


def close(tx: Transaction, channel: int | None, by: Who | None = None) -> int:
    """Calls off a channel's tournament, or with None all of the server's. Returns how many."""
    live = store.live(tx.db, tx.server.id, channel)
    for tournament in live:
        call_off(tx, tournament, Why.CLOSED, by)
        clock.save(tx, tournament)
    return len(live)


def _why_nobody_wins(tournament: Tournament, field: list[Entrant]) -> Why | None:
    left = [entrant for entrant in field if not entrant.withdrew]
    if not tournament.paid or not left:
        return Why.TOO_FEW
    return None if any(entrant.acted for entrant in left) else Why.NOBODY_PLAYED


def _end(tx: Transaction, tournament: Tournament, stage: Stage) -> None:
    tournament.stage, tournament.ended_at = stage, tx.now
    tournament.scene += 1
    store.set_dues(tx.db, tournament, None)
    exits.note(tx, tournament, store.users_in(tx.db, tournament))
    COUNT.cancel(tx, tournament.id)
    for message in tournament.roll_calls.split():
        OLD_MESSAGE.put(tx, message, channel=tournament.channel)
    tournament.roll_calls = ""
    # A reset takes the tournament's row, so this has its own note of where the message is.
    where = {"channel": tournament.channel, "message": tournament.message}
    FINAL_EDIT.schedule(tx, tx.clock + FINAL_EDIT_SECONDS, tournament.id, **where)
    ENDED.tell(tx, tournament)


def call_off_tournaments(tx: Transaction) -> int:
    """Calls off every live tournament after a restore, and returns how many.

    That includes a lobby: it may have been played since the backup, and its number must stand for
    one deal only.
    """
    live = store.live(tx.db, tx.server.id)
    for tournament in live:
        call_off(tx, tournament, Why.RESTORED)
        clock.save(tx, tournament)
    return len(live)
