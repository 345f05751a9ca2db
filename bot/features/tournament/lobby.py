"""Opening a tournament, entering it and starting it."""

import re
from typing import NamedTuple

from bot.core import admission
from bot.core.durations import DAY, read_within
from bot.core.jobs import OutboxJob
from bot.core.players import NOBODY
from bot.core.refusal import Refusal, Stale
from bot.core.request import Request, Who
from bot.core.transaction import Transaction
from bot.features.table.rounds import write_rules
from bot.features.tournament import clock, ending, store
from bot.features.tournament.rows import ENTRANTS, TOURNAMENTS, Entrant, Stage, Tournament, Why
from bot.game.chips import exact
from bot.game.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS, USUAL_HANDS
from bot.sentence import Markup, Quoted, Wording

USUAL_WAIT, SHORTEST_WAIT, LONGEST_WAIT = 120, 10, 7 * DAY
# A start further ahead of time than this is confirmed and logged, since entrants may be away.
EARLY_SECONDS = 10 * 60
# The most that Discord notifies for one message.
MENTIONS_A_MESSAGE = 100

ROLL_CALL = OutboxJob("tournament roll call")

ALREADY_OVER = Wording("That tournament is over. `/tournament` opens another.")
TOO_FEW = Wording("A tournament needs at least two entrants.")
PRIZE_NEEDS_RIGHT = Wording("A prize needs the **Manage Server** permission. Leave it out.")

# A moment, as Discord writes one.
_TIMESTAMP = re.compile(r"<t:(-?[0-9]{1,13})(?::[a-zA-Z])?>")


class Terms(NamedTuple):
    """The options of `/tournament`, as typed. None stands for an option's default."""

    hands: int | None = None
    starts_in: str | None = None
    prize: str | None = None


class NightTerms(NamedTuple):
    hands: int
    prize: int
    giver: Who


class Opened(NamedTuple):
    id: int
    # False if the channel already had a tournament, in which case `id` is that one's.
    new: bool


def find(tx: Transaction, number: int) -> Tournament:
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    if tournament is None:
        raise Refusal(ALREADY_OVER())
    return tournament


def open_one(
    tx: Transaction,
    request: Request,
    terms: Terms,
    is_admin: bool = False,
    is_moderator: bool = False,
) -> Opened:
    if terms.prize is not None and not is_admin:
        raise Refusal(PRIZE_NEEDS_RIGHT())
    for tournament in store.live(tx.db, tx.server.id, request.channel):
        return Opened(tournament.id, new=False)
    admission.check(tx, request)
    if not (is_admin or is_moderator):
        for tournament in store.live(tx.db, tx.server.id):
            if tournament.is_run_by(request.who.user) and tournament.stage == Stage.ENTERING:
                raise Refusal(
                    "Your tournament in {channel} has yet to start. You can open another once it "
                    "has, or once you call it off.",
                    channel=Markup(f"<#{tournament.channel}>"),
                )
    deadline = _read_start(terms.starts_in, tx.clock)
    prize = 0 if terms.prize is None else ending.read_prize(tx, terms.prize)
    tournament = _new(tx, request.channel, deadline, request.who, terms.hands or USUAL_HANDS, prize)
    if prize:
        tx.log_change(request.who, "prize", str(tournament.id), exact(prize))
    clock.save(tx, tournament, tournament.deadline)
    return Opened(tournament.id, new=True)


def open_night(
    tx: Transaction, channel: int, set_for: int, deadline: float, terms: NightTerms
) -> int:
    """Opens a game night in a channel that has no tournament, and returns its number."""
    tournament = _new(tx, channel, deadline, Who(NOBODY, ""), terms.hands, prize=0)
    tournament.night = set_for
    set_night_terms(tx, tournament, terms)
    return tournament.id


def set_night_terms(tx: Transaction, tournament: Tournament, terms: NightTerms) -> None:
    """Before it starts. Its timer rings at once, and that draws its message."""
    tournament.hands, tournament.prize, tournament.prize_lapsed = terms.hands, terms.prize, 0
    tournament.opener, tournament.opener_name = terms.giver
    if terms.prize:
        ending.CHECK_GIVER.schedule(tx, tx.clock, tournament.id)
    clock.save(tx, tournament)


def enter(tx: Transaction, tournament: Tournament, request: Request) -> None:
    """A second press only shows their panel."""
    if store.entrant(tx.db, tournament, request.who.user):
        raise Stale
    _check_entering(tournament)
    admission.check(tx, request)
    if tournament.entrants >= MOST_ENTRANTS:
        raise Refusal("This tournament is full: it takes {most}.", most=MOST_ENTRANTS)
    tournament.entrants += 1
    tournament.salt = request.interaction
    entrant = Entrant(*tournament.key, tournament.entrants, *request.who)
    if tournament.stage == Stage.BETTING:
        entrant.due = tournament.deadline
    ENTRANTS.add(tx.db, entrant)
    TOURNAMENTS.put(tx.db, tournament)


def leave(tx: Transaction, tournament: Tournament, request: Request) -> None:
    """Once the tournament has started, a press only shows the entrant's panel."""
    if tournament.stage != Stage.ENTERING:
        raise Stale
    if entrant := store.entrant(tx.db, tournament, request.who.user):
        store.remove_entrant(tx.db, entrant)
        tournament.entrants -= 1
        TOURNAMENTS.put(tx.db, tournament)


def check_start(tx: Transaction, tournament: Tournament, who: Who, is_moderator: bool) -> bool:
    """Refuses a start that is not allowed. Returns whether a start now would be early."""
    check_in_charge(tx, tournament, who, is_moderator)
    if tournament.stage != Stage.ENTERING:
        return False
    if tournament.entrants < FEWEST_ENTRANTS:
        raise Refusal(TOO_FEW())
    return tournament.deadline - tx.clock > EARLY_SECONDS


def start_now(
    tx: Transaction, tournament: Tournament, request: Request, is_moderator: bool
) -> None:
    if check_start(tx, tournament, request.who, is_moderator):
        tournament.starter, tournament.starter_name = request.who
        tx.log_change(
            request.who, "early_start", str(tournament.id), str(round(tournament.deadline))
        )
    if tournament.stage != Stage.ENTERING:
        raise Stale
    start(tx, tournament)
    clock.save(tx, tournament, tournament.deadline)


def check_call_off(tx: Transaction, tournament: Tournament, who: Who, is_moderator: bool) -> None:
    if tournament.has_dealt and not (is_moderator or tournament.ended_at):
        raise Refusal("Cards have been dealt, so only a moderator can call this tournament off.")
    check_in_charge(tx, tournament, who, is_moderator)


def call_off(tx: Transaction, tournament: Tournament, request: Request, is_moderator: bool) -> None:
    check_call_off(tx, tournament, request.who, is_moderator)
    if tournament.has_dealt or tournament.prize or not tournament.is_run_by(request.who.user):
        tx.log_change(request.who, "call_off", str(tournament.id))
    ending.call_off(tx, tournament, Why.ASKED, request.who)
    clock.save(tx, tournament)


def check_in_charge(tx: Transaction, tournament: Tournament, who: Who, is_moderator: bool) -> None:
    if tournament.ended_at:
        raise Refusal(ALREADY_OVER())
    if not is_moderator:
        if not tournament.is_run_by(who.user):
            raise Refusal("Only whoever opened this tournament, or a moderator, can do that.")
        admission.check_not_barred(tx, who.user)


def start(tx: Transaction, tournament: Tournament) -> None:
    for after in range(0, tournament.entrants, MENTIONS_A_MESSAGE):
        ROLL_CALL.put(
            tx,
            f"{tournament.id} {after}",
            id=tournament.id,
            after=after,
            channel=tournament.channel,
        )
    ask_for_bets(tx, tournament)


def ask_for_bets(tx: Transaction, tournament: Tournament) -> None:
    tournament.stage = Stage.BETTING
    tournament.deadline = clock.shown_by(tournament, tx.clock) + clock.BETTING_SECONDS
    tournament.hand += 1
    tournament.scene += 1
    store.ask_for_bets(tx.db, tournament)


def to_mention(tx: Transaction, number: int, after: int) -> list[int]:
    """The users that one roll call mentions. There are none once the tournament has ended."""
    tournament = TOURNAMENTS.get(tx.db, tx.server.id, number)
    if tournament is None or tournament.ended_at:
        return []
    batch = store.entrants(tx.db, tournament, after, MENTIONS_A_MESSAGE)
    return [entrant.user for entrant in batch if not entrant.withdrew]


def _check_entering(tournament: Tournament) -> None:
    if tournament.ended_at:
        raise Refusal(ALREADY_OVER())
    if not tournament.takes_entrants:
        raise Refusal("Entry closed when the first hand was dealt. Catch the next tournament!")


def _new(
    tx: Transaction, channel: int, deadline: float, opener: Who, hands: int, prize: int
) -> Tournament:
    return Tournament(
        server=tx.server.id,
        id=store.next_id(tx.db, tx.server.id),
        channel=channel,
        opener=opener.user,
        opener_name=opener.name,
        preset=tx.settings.preset,
        rules=write_rules(tx.settings.rules),
        hands=hands,
        prize=prize,
        seed=tx.new_seed(),
        deadline=deadline,
    )


def _read_start(typed: str | None, now: float) -> float:
    if typed is None:
        return now + USUAL_WAIT
    if stamp := _TIMESTAMP.fullmatch(typed.strip()):
        if not SHORTEST_WAIT <= int(stamp[1]) - now <= LONGEST_WAIT:
            raise Refusal(
                "That moment is not from 10 seconds to 7 days ahead. "
                "Choose another, or try `5 minutes`."
            )
        return int(stamp[1])
    if (wait := read_within(typed, SHORTEST_WAIT, LONGEST_WAIT)) is None:
        raise Refusal(
            "{text} is not a time from 10 seconds to 7 days. "
            "Try `5 minutes`, `1h 30m` or `2 days`.",
            text=Quoted(typed),
        )
    return now + wait
