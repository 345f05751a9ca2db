"""A finished tournament as a record, and its check with the functions of `bot.game.proof`.

A table's round takes its cards from a shared shoe, in the order of play. In a tournament the
dealer and every entrant have a new shoe each for every hand, so a hand's cards are found and
replayed differently here. Stacks and places, which a table does not have, are checked too.
"""

import asyncio
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from cachetools import LRUCache

from bot.core.refusal import Refusal
from bot.core.transaction import Transaction
from bot.db.database import Database
from bot.features.table.rounds import read_rules
from bot.features.tournament import store
from bot.features.tournament.rows import TOURNAMENTS, Entrant, Play, Stage, Tournament
from bot.game import tournament as game
from bot.game.cards import Card
from bot.game.chips import CHIP, chips
from bot.game.proof import WRONG_SEED, first_wrong_card, seed_matches, wrong_payouts
from bot.game.rules import Rules
from bot.game.shoe import commitment
from bot.game.state import Phase, Round
from bot.sentence import Markup


class EntrantHand(NamedTuple):
    """One entrant's part in one hand."""

    number: int
    bet: int
    cards: tuple[Card, ...]
    moves: tuple[str, ...]
    net: int
    timed_out: bool = False


class HandRecord(NamedTuple):
    dealer: tuple[Card, ...]
    seats: tuple[EntrantHand, ...]


class TournamentRecord(NamedTuple):
    # The server's rules when the tournament opened.
    rules: Rules
    commitment: bytes
    salt: int
    seed: bytes
    entrants: list[Entrant]
    hands: list[HandRecord]
    # A tournament that was called off gave no places.
    finished: bool = True
    ties_by_stack: bool = True


class TournamentSeal(NamedTuple):
    """A tournament, for `/verify`. The salt is None until it starts, the seed until it ends."""

    id: int
    stage: Stage
    commitment: str
    decks: int
    salt: int | None
    seed: bytes | None


def find(tx: Transaction, channel: int, number: int | None) -> TournamentSeal | None:
    """The tournament with this number, or else the channel's latest, if it has had any."""
    if number is None:
        tournament = store.latest(tx.db, tx.server.id, channel)
    elif (tournament := TOURNAMENTS.get(tx.db, tx.server.id, number)) is None:
        # The number is an id, so it is shown without a thousands separator.
        raise Refusal(
            "Tournament {number} is not on record. Each one's number is beside its seal.",
            number=Markup(number),
        )
    if tournament is None:
        return None
    salt = None if tournament.stage == Stage.ENTERING else tournament.salt
    seed, decks = (
        tournament.seed if tournament.ended_at else None,
        read_rules(tournament.rules).decks,
    )
    return TournamentSeal(
        tournament.id, Stage(tournament.stage), commitment(tournament.seed), decks, salt, seed
    )


def record_of(db: Connection, tournament: Tournament) -> TournamentRecord:
    """Only for a tournament that has ended, since the record holds the seed."""
    assert tournament.ended_at
    hands = [
        HandRecord(tournament.dealer(hand), tuple(map(seat_of, store.plays(db, tournament, hand))))
        for hand in range(1, tournament.paid + 1)
    ]
    rules, field = read_rules(tournament.rules), store.entrants(db, tournament)
    finished = tournament.stage == Stage.FINISHED
    sealed = bytes.fromhex(commitment(tournament.seed)), tournament.salt, tournament.seed
    return TournamentRecord(rules, *sealed, field, hands, finished, bool(tournament.ties_by_stack))


def seat_of(play: Play) -> EntrantHand:
    cards, moves = tuple(play.cards.split()), tuple(play.moves.split())
    return EntrantHand(play.number, play.bet, cards, moves, play.net, bool(play.timed_out))


def faults(record: TournamentRecord) -> Iterator[str]:
    """Whatever does not follow from its seed, its rules and the moves made.

    Also yields "" after each shoe and each seat, so that a caller can let other work in.
    """
    if not seed_matches(record.seed, record.commitment):
        yield WRONG_SEED
    for number, hand in enumerate(record.hands, start=1):
        yield from _card_faults(record, number, hand)
    yield from play_faults(record)


def play_faults(record: TournamentRecord) -> Iterator[str]:
    """As `faults`, but takes the cards on trust, which saves shuffling every shoe."""
    rules, field = game.rules_from(record.rules), {e.number: e for e in record.entrants}
    if list(field) != list(range(1, len(record.entrants) + 1)):
        yield "its entrants are not numbered from 1"
        return
    stacks, lasted = dict.fromkeys(field, game.STACK), dict.fromkeys(field, 0)
    for number, hand in enumerate(record.hands, start=1):
        seated = [seat.number for seat in hand.seats]
        may = {n for n in field if stacks[n] >= game.MIN_BET and lasted[n] == number - 1}
        must = {n for n in may if not field[n].withdrew}
        if len(set(seated)) < len(seated) or not must <= set(seated) <= may:
            yield f"hand {number}: its seats are not the entrants who were still in"
            return
        drawn = 1
        for seat in hand.seats:
            try:
                round_ = _replay(rules, seat, hand.dealer, stacks[seat.number])
                drawn = max(drawn, len(round_.dealer))
            except ValueError as error:
                yield f"hand {number}, entrant {seat.number}: {error}"
                drawn = len(hand.dealer)
            entrant = field[seat.number]
            if not (entrant.acted or entrant.withdrew) and _shows_an_act(seat):
                yield f"hand {number}, entrant {seat.number}: they played, but are ranked as idle"
            stacks[seat.number] += seat.net
            lasted[seat.number] = number
            yield ""
        if drawn != len(hand.dealer):
            yield f"hand {number}: the dealer drew more cards than the rules allow"
    yield from _result_faults(record, stacks, lasted)


def _shows_an_act(seat: EntrantHand) -> bool:
    """A bet of the minimum does not, since that is also what a missing bet is."""
    return seat.bet != game.MIN_BET or len(seat.moves) > seat.timed_out


def _result_faults(
    record: TournamentRecord, stacks: dict[int, int], lasted: dict[int, int]
) -> Iterator[str]:
    field, finishes = record.entrants, []
    for entrant in field:
        stack, withdrew = stacks[entrant.number], bool(entrant.withdrew)
        is_out = withdrew or stack < game.MIN_BET
        out_in = lasted[entrant.number] if is_out else None
        finishes.append(game.Finish(stack, out_in, withdrew, not entrant.acted))
        if entrant.stack != stack:
            yield (
                f"entrant {entrant.number} has {chips(entrant.stack)}, "
                f"but their hands come to {chips(stack)}"
            )
    for entrant, place in zip(field, game.places(finishes, record.ties_by_stack), strict=True):
        if record.finished and entrant.place != place:
            yield f"entrant {entrant.number} has place {entrant.place}, but earned place {place}"


def _replay(rules: Rules, seat: EntrantHand, dealer: tuple[Card, ...], stack: int) -> Round:
    if seat.bet % CHIP or not game.MIN_BET <= seat.bet <= game.MAX_BET:
        raise ValueError(f"a bet of {chips(seat.bet)} is outside the limits")
    try:
        round_ = game.play(rules, seat.bet, seat.moves, seat.cards.__getitem__, dealer.__getitem__)
    except IndexError:
        raise ValueError("the moves need more cards than are recorded") from None
    played = round_.seats[0]
    if round_.phase is not Phase.OVER or game.own_cards(round_) != seat.cards:
        raise ValueError("the moves do not use up the cards and finish the hand")
    if played.staked > stack:
        raise ValueError("they staked more than their stack")
    for wrong in wrong_payouts(round_, [seat.net]):
        raise ValueError(f"they were {wrong}")
    return round_


def _card_faults(record: TournamentRecord, number: int, hand: HandRecord) -> Iterator[str]:
    dealt = [(game.DEALER, hand.dealer), *((seat.number, seat.cards) for seat in hand.seats)]
    for owner, cards in dealt:
        seed = game.shoe_seed(record.seed, number, owner)
        if first_wrong_card(cards, seed, record.salt, record.rules.decks):
            whose = f"entrant {owner}'s" if owner else "the dealer's"
            yield f"hand {number}: {whose} cards are not those of their shoe"
        yield ""


class Checker:
    """Checks tournaments for `/verify`, one at a time, and remembers each verdict."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._verdicts: LRUCache[str, bool] = LRUCache(1000)
        self._one_at_a_time = asyncio.Lock()

    async def is_sound(self, server: int, sealed: TournamentSeal) -> bool | None:
        """None until the tournament has ended, or if it has just been pruned."""

        def read(db: Connection) -> TournamentRecord | None:
            tournament = TOURNAMENTS.get(db, server, sealed.id)
            return record_of(db, tournament) if tournament else None

        if sealed.seed and sealed.commitment not in self._verdicts:
            async with self._one_at_a_time:
                if sealed.commitment not in self._verdicts and (
                    record := await self._database.read_at_length(read)
                ):
                    self._verdicts[sealed.commitment] = await _follows(record)
        return self._verdicts.get(sealed.commitment)


async def _follows(record: TournamentRecord) -> bool:
    """On the event loop, a shoe at a time: a thread would keep the interpreter from moves."""
    for fault in faults(record):
        if fault:
            return False
        await asyncio.sleep(0)
    return True
