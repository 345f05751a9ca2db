"""The export's tournaments. Only finished ones are in a server's, so nothing in it is secret."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.core.export import forms, shapes
from bot.core.export.faults import reading
from bot.core.export.forms import Json, Shape
from bot.core.export.section import OMITTED, Checking, Loading, RowSection, Section, Writing
from bot.core.players import NOBODY
from bot.features.table.rounds import write_rules
from bot.features.tournament import proof, store
from bot.features.tournament.proof import EntrantHand, HandRecord, TournamentRecord
from bot.features.tournament.rows import (
    ENTRANTS,
    PLAYS,
    TALLIES,
    TOURNAMENTS,
    Entrant,
    Play,
    Stage,
    Tournament,
)
from bot.game import tournament as game
from bot.game.chips import exact
from bot.game.proof import WRONG_SEED, seed_matches
from bot.game.rules import MAX_DECKS, Rules


class _Entrant(NamedTuple):
    number: int
    user: int
    stack: int
    place: int
    name: str = ""
    withdrew: bool = False
    prize: int = 0
    idle: bool = False


class _Finished(NamedTuple):
    id: int
    channel: int
    preset: str
    decks: int
    commitment: bytes
    salt: int
    seed: bytes
    entrants: tuple[_Entrant, ...]
    hands: tuple[HandRecord, ...]
    rulebook: int | None = None
    at: int = 0
    opener: int = NOBODY
    prize: int = 0
    ties_by_stack: bool = False


_ENTRANT = Shape(
    _Entrant, user=forms.ID, name=forms.NAME, stack=forms.BANKROLL, prize=forms.BANKROLL
)
_SEAT = Shape(EntrantHand, bet=forms.BANKROLL, cards=forms.CARD, net=forms.CHIPS)
_TOURNAMENT = Shape(
    _Finished,
    id=forms.whole(1),
    preset=shapes.PRESET,
    decks=forms.whole(1, MAX_DECKS),
    entrants=_ENTRANT.form,
    hands=Shape(HandRecord, dealer=forms.CARD, seats=_SEAT.form).form,
    channel=forms.ID,
    commitment=forms.SEED,
    salt=forms.ID,
    seed=forms.SEED,
    at=forms.TIME,
    opener=forms.ID,
    prize=forms.BANKROLL,
)


class _Tournaments(Section):
    def of_server(self, out: Writing) -> Iterator[Json]:
        return (_write(out, tournament) for tournament in store.finished(out.db, out.server.id))

    def of_player(self, out: Writing, user: int) -> Iterator[Json]:
        return _entries(out, user)

    def restore(self, into: Loading) -> None:
        into.each(self.key, lambda values: _load(into, values))

    def verify(self, check: Checking) -> None:
        def look_at(values: Any) -> None:
            read, record = _read(values, check.rulebooks, 0)
            for fault in filter(None, proof.faults(record)):
                check.mismatch(f"tournament {read.id}: {fault}")

        check.counts["tournament"] = check.each(self.key, look_at)


class _Opened(Section):
    def of_player(self, out: Writing, user: int) -> Iterator[Json]:
        return (
            {"id": t.id, "channel": str(t.channel), "name": t.opener_name, "prize": exact(t.prize)}
            for t in store.opened_by(out.db, out.server.id, user)
        )


class _Directed(Section):
    def of_player(self, out: Writing, user: int) -> Iterator[Json]:
        for tournament in store.started_or_stopped_by(out.db, out.server.id, user):
            if tournament.starter == user:
                yield {"id": tournament.id, "did": "started early", "name": tournament.starter_name}
            if tournament.stopper == user:
                yield {"id": tournament.id, "did": "called off", "name": tournament.stopper_name}


STATS = RowSection("tournament_stats", TALLIES, ("user",), needs_account=False)
FINISHED = _Tournaments("tournaments")
SECTIONS = (
    STATS,
    FINISHED,
    _Opened("tournaments_opened"),
    _Directed("tournament_acts"),
)


def _entrant(row: Entrant) -> _Entrant:
    ranked = row.number, row.user, row.stack, row.place
    return _Entrant(*ranked, row.name, bool(row.withdrew), row.prize, idle=not row.acted)


def _row(server: int, tournament: int, read: _Entrant) -> Entrant:
    values = read._asdict()
    acted = int(not values.pop("idle"))
    return Entrant(server, tournament, **values, acted=acted)


def _write(out: Writing, tournament: Tournament) -> Json:
    record = proof.record_of(out.db, tournament)
    finished = _Finished(
        id=tournament.id,
        channel=tournament.channel,
        preset=tournament.preset,
        decks=record.rules.decks,
        commitment=record.commitment,
        salt=tournament.salt,
        seed=tournament.seed,
        entrants=tuple(map(_entrant, record.entrants)),
        hands=tuple(record.hands),
        rulebook=out.rulebook(record.rules),
        at=tournament.ended_at or 0,
        opener=tournament.opener,
        prize=tournament.prize,
        ties_by_stack=record.ties_by_stack,
    )
    return _TOURNAMENT.write(finished)


def _entries(out: Writing, user: int) -> Iterator[Json]:
    """Their own part, in hands that have been paid."""
    for row in store.entries(out.db, out.server.id, user):
        if tournament := TOURNAMENTS.get(out.db, row.server, row.tournament):
            plays = (
                PLAYS.get(out.db, *tournament.key, n + 1, row.number)
                for n in range(tournament.paid)
            )
            yield {
                "id": tournament.id,
                "channel": str(tournament.channel),
                "stage": tournament.stage,
                "entrants": [_ENTRANT.write(_entrant(row))],
                "hands": [
                    {
                        "dealer": tournament.dealer(play.hand),
                        "seats": [_SEAT.write(proof.seat_of(play))],
                    }
                    for play in plays
                    if play
                ],
            }


def _read(values: Any, rulebooks: list[Rules], server: int) -> tuple[_Finished, TournamentRecord]:
    read = _TOURNAMENT.read(values)
    rules = shapes.rules_of(read.preset, read.rulebook, rulebooks)
    if rules.decks != read.decks:
        raise ValueError(f"its rules use {rules.decks} decks, not {read.decks}")
    for what, count, least, most in (
        ("entrants", len(read.entrants), game.FEWEST_ENTRANTS, game.MOST_ENTRANTS),
        ("hands", len(read.hands), 1, game.MOST_HANDS),
    ):
        if not least <= count <= most:
            raise ValueError(f"it must have from {least} to {most} {what}, not {count}")
    field = [_row(server, read.id, entrant) for entrant in sorted(read.entrants)]
    sealed = read.commitment, read.salt, read.seed
    return read, TournamentRecord(
        rules, *sealed, field, [*read.hands], ties_by_stack=read.ties_by_stack
    )


def _load(into: Loading, values: Any) -> None:
    read, record = _read(values, into.rulebooks, into.server.id)
    for fault in filter(None, proof.play_faults(record)):
        raise ValueError(fault)
    _check_field(read)
    tournament = Tournament(
        server=into.server.id,
        id=read.id,
        channel=read.channel,
        opener=read.opener,
        opener_name="",
        preset=read.preset,
        rules=write_rules(record.rules),
        hands=len(read.hands),
        prize=read.prize,
        seed=read.seed,
        deadline=0,
        stage=Stage.FINISHED,
        salt=read.salt,
        entrants=len(read.entrants),
        hand=len(read.hands),
        dealers="".join(" ".join(hand.dealer) + "\n" for hand in read.hands),
        ended_at=read.at or into.now,
        ties_by_stack=read.ties_by_stack,
    )
    TOURNAMENTS.add(into.db, tournament)
    for number, hand in enumerate(read.hands, start=1):
        for seat in hand.seats:
            cards, moves = " ".join(seat.cards), " ".join(seat.moves)
            play = Play(*tournament.key, number, seat.number, seat.bet, cards, moves, seat.net)
            play.timed_out = seat.timed_out
            PLAYS.add(into.db, play)
            entrant = record.entrants[seat.number - 1]
            if entrant.withdrew or entrant.stack < game.MIN_BET:
                entrant.lasted = number
    ENTRANTS.put_all(into.db, record.entrants)
    store.raise_last_tournament(into.db, tournament.server, tournament.id)
    if not into.has(STATS.key):
        store.count_in_stats(into.db, tournament)


def _check_field(read: _Finished) -> None:
    users = [entrant.user for entrant in read.entrants if entrant.user != NOBODY]
    if len(set(users)) < len(users):
        raise ValueError("someone has entered it twice")
    if not seed_matches(read.seed, read.commitment):
        raise ValueError(WRONG_SEED)
    share = read.prize // sum(entrant.place == 1 for entrant in read.entrants)
    if any(entrant.prize > (share if entrant.place == 1 else 0) for entrant in read.entrants):
        raise ValueError("someone was paid more than their share of its prize")


class _LastTournament(Section):
    """One that was called off or pruned is not in the file, but its number stays taken."""

    def of_server(self, out: Writing) -> object:
        return store.last_tournament(out.db, out.server.id) or OMITTED

    def restore(self, into: Loading) -> None:
        if into.has(self.key):
            with reading("its counters"):
                last = forms.field(into.export, self.key, forms.COUNT)
            store.raise_last_tournament(into.db, into.server.id, last)


LAST_NUMBER = _LastTournament("last_tournament")
