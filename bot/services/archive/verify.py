"""Checks an export's deal: seeds by commitments, cards by shoes, and payouts by the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.game.cards import DECK, Card
from bot.game.chips import chips
from bot.game.rules import MAX_DECKS
from bot.game.shoe import commitment, shuffle
from bot.game.state import Phase
from bot.services.archive import shapes
from bot.services.archive.shapes import Json, reading
from bot.store.rounds import SHOES, Record, RetiredShoe


class Verdict(NamedTuple):
    revealed_shoes: int
    rounds: int
    # Replayed, but with cards that cannot be checked until their shoe is retired.
    sealed_rounds: int
    mismatches: list[str]


def verify(export: Json) -> Verdict:
    shoes: dict[int, RetiredShoe] = {}
    mismatches: list[str] = []
    for number, values in enumerate(export["shoes"], start=1):
        with reading(f"shoes, item {number}"):
            shoe = shapes.read_row(SHOES, values, server=0, first_round=None, retired_at=0)
            if shoe.decks not in range(1, MAX_DECKS + 1):
                raise ValueError(f"a shoe cannot have {shoe.decks} decks")
            shoes[shoe.id] = shoe
            if shoe.seed is not None and commitment(shoe.seed) != shoe.commitment.hex():
                mismatches.append(f"shoe {shoe.id}: its seed does not match its commitment")
    with reading("rulebooks"):
        rulebooks = shapes.read_rulebooks(export)

    # How far each shoe has been dealt. Pruning may have taken the first rounds of an old one.
    with reading("its shoes"):
        pruned_to = export.get("pruned_to", 0)
        dealt_to = {n: 0 for n, shoe in shoes.items() if (shoe.first_round or 0) > pruned_to}
    sealed_rounds = 0
    for number, values in enumerate(export["rounds"], start=1):
        with reading(f"rounds, item {number}"):
            record = shapes.read_round(values, rulebooks)
            faults = [*_check_cards(record, shoes, dealt_to), *_check_payouts(record)]
        mismatches += [f"round {record.id}: {fault}" for fault in faults]
        sealed_rounds += any(n in shoes and shoes[n].seed is None for n in record.shoes)
    mismatches += [
        f"shoe {number}: {dealt} cards were dealt from it, but its rounds reach {reached}"
        for number, reached in dealt_to.items()
        if (dealt := shoes[number].dealt) not in (None, reached)
    ]
    revealed = sum(shoe.seed is not None for shoe in shoes.values())
    return Verdict(revealed, len(export["rounds"]), sealed_rounds, mismatches)


def _check_cards(
    record: Record, shoes: dict[int, RetiredShoe], dealt_to: dict[int, int]
) -> Iterator[str]:
    cards, position = record.cards, record.position
    for number in record.shoes:
        shoe = shoes.get(number)
        if shoe is None:
            yield f"its shoe, {number}, is not in the export"
            return
        if shoe.decks != record.rules.decks:
            yield f"its rules use {record.rules.decks} decks, but shoe {number} has {shoe.decks}"
        due = dealt_to.get(number, max(position, 0))
        if position != due:
            yield f"it starts at card {position} of shoe {number}, but card {due} was next"
        taken = cards[: max(0, shoe.decks * len(DECK) - position)]
        if shoe.seed is not None:
            order = shuffle(shoe.seed, shoe.salt or 0, shoe.decks)
            yield from _compare(taken, order[position:], number)
        dealt_to[number] = position + len(taken)
        cards, position = cards[len(taken) :], 0
    if cards:
        yield "it has more cards than its shoes held"


def _compare(recorded: tuple[Card, ...], rebuilt: list[Card], shoe: int) -> Iterator[str]:
    for ours, theirs in zip(recorded, rebuilt, strict=False):
        if ours != theirs:
            yield f"it records {ours} where shoe {shoe} holds {theirs}"
            return


def _check_payouts(record: Record) -> Iterator[str]:
    try:
        round_ = record.replay()
    except ValueError as error:
        yield f"it cannot be replayed: {error}"
        return
    if round_.phase is not Phase.OVER:
        yield "its moves do not finish the round"
        return
    for recorded, seat in zip(record.seats, round_.seats, strict=True):
        if recorded.net != seat.net:
            yield (
                f"user {recorded.user} was paid {chips(recorded.net)}, "
                f"but the cards pay {chips(seat.net)}"
            )
