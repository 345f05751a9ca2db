"""A player's recent rounds, graded on demand from the record."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from bot.core.casino import Casino
from bot.core.transaction import Transaction
from bot.features.coach import graded, store, streaks
from bot.features.coach.odds import Odds
from bot.features.coach.odds_queue import OddsBusy
from bot.features.table import rounds
from bot.features.table.loaded import tables
from bot.features.table.rounds import SHOES, Record, RetiredShoe
from bot.features.table.state import LiveShoe
from bot.game.cards import Card
from bot.game.rules import Rules
from bot.game.shoe import shuffle
from bot.game.state import Mark
from bot.odds.question import tally
from bot.odds.skill.grades import Grade, Played

REVIEWED = 20
IN_STATS = 100
# The seconds that `/stats` waits for the calculator.
STATS_WAIT_SECONDS = 10


class GradedDecision(NamedTuple):
    grade: Grade
    mark: Mark
    # In hundredths of a chip.
    cost: int

    @property
    def counts(self) -> bool:
        """It counts towards accuracy if it was the player's own and its grade is exact."""
        return self.mark in (Mark.FREE, Mark.SHORT) and self.grade.exact


class Reviewed(NamedTuple):
    id: int
    rules: Rules
    bet: int
    net: int
    # False for a round from before timeouts, hints and a want of chips were recorded.
    marked: bool
    decisions: tuple[GradedDecision, ...]

    @property
    def cost(self) -> int:
        return sum(decision.cost for decision in self.decisions)

    @property
    def played_well(self) -> bool:
        absent = any(decision.mark.absent for decision in self.decisions)
        return bool(self.decisions) and not self.cost and not absent


class Review(NamedTuple):
    # Newest first.
    rounds: list[Reviewed]

    @property
    def accuracy(self) -> tuple[int, int]:
        """How many of the decisions that count were best moves, and how many count."""
        counted = [d for round_ in self.rounds for d in round_.decisions if d.counts]
        return sum(not decision.cost for decision in counted), len(counted)

    @property
    def best_run(self) -> int:
        """The most best moves running. A hint or a timeout ends a run, as a mistake does."""
        longest = run = 0
        for round_ in reversed(self.rounds):
            for decision in round_.decisions:
                if decision.cost or decision.mark.absent or decision.mark.hinted:
                    run = 0
                else:
                    run += decision.counts
                longest = max(longest, run)
        return longest

    @property
    def left_out(self) -> list[GradedDecision]:
        """The decisions that do not count towards accuracy."""
        return [d for round_ in self.rounds for d in round_.decisions if not d.counts]

    @property
    def costliest(self) -> list[tuple[Reviewed, GradedDecision]]:
        costly = [(round_, d) for round_ in self.rounds for d in round_.decisions if d.cost]
        return sorted(costly, key=lambda found: -found[1].cost)


class Split(NamedTuple):
    """What made up the result of some rounds. The three parts add up to `net`."""

    net: int
    edge: int
    mistakes: int

    @property
    def luck(self) -> int:
        return self.net - self.edge - self.mistakes


class Report(NamedTuple):
    review: Review
    split: Split | None
    streak: int


class _Recorded(NamedTuple):
    record: Record
    played: Played
    # False if some of the shoe's earlier cards are no longer on record.
    whole: bool


async def recent(casino: Casino, odds: Odds, server: int, user: int, most: int) -> Review:
    found = await casino.read(server, _recorded, user, most)
    all_grades = await odds.grades([played for _, played, _ in found], server)
    reviewed = []
    for (record, played, whole), grades in zip(found, all_grades, strict=True):
        seat = record.seats[played.seat]
        if len(grades) != len(seat.moves):
            continue
        marks = _marks(record, played.seat)
        decisions = tuple(
            GradedDecision(
                grade if whole else grade._replace(exact=False),
                mark,
                max(1, round(grade.cost * seat.bet)) if grade.cost else 0,
            )
            for grade, mark in zip(grades, marks, strict=True)
        )
        marked = seat.marks is not None and Mark.UNKNOWN not in marks
        reviewed.append(Reviewed(record.id, record.rules, seat.bet, seat.net, marked, decisions))
    return Review(reviewed)


async def report(casino: Casino, odds: Odds, server: int, user: int) -> Report:
    """For `/stats`, which still answers if the calculator is busy."""
    review, parts = Review([]), None
    with suppress(OddsBusy, TimeoutError):
        async with asyncio.timeout(STATS_WAIT_SECONDS):
            review = await recent(casino, odds, server, user, IN_STATS)
            parts = await split(odds, server, review)
    await graded.tell(casino, server, user, review.best_run)
    return Report(review, parts, await casino.read(server, streaks.current, user))


async def split(odds: Odds, server: int, review: Review) -> Split | None:
    """Splits the marked rounds' result. None if there are none, or the calculator is busy."""
    marked = [round_ for round_ in review.rounds if round_.marked]
    bets: Counter[Rules] = Counter()
    for round_ in marked:
        bets[round_.rules] += round_.bet
    edges = await asyncio.gather(*(odds.edge(rules, server) for rules in bets))
    if not marked or None in edges:
        return None
    lost = sum(bet * (edge or 0) / 100 for bet, edge in zip(bets.values(), edges, strict=True))
    net, cost = sum(r.net for r in marked), sum(r.cost for r in marked)
    return Split(net, -round(lost), -cost)


def _marks(record: Record, seat: int) -> list[Mark]:
    moves, marks = record.seats[seat].moves, record.seats[seat].marks
    return [Mark(mark) for mark in marks or Mark.UNKNOWN * len(moves)]


def _shoe(tx: Transaction, record: Record, user: int) -> RetiredShoe | LiveShoe | None:
    theirs = tables(tx).find(record.channel), tables(tx).find_solo(record.channel, user)
    live = {shoe.id: shoe for table in theirs if table for shoe in table.shoes}
    return live.get(record.shoes[0]) or SHOES.get(tx.db, tx.server.id, record.shoes[0])


def _recorded(tx: Transaction, user: int, most: int) -> list[_Recorded]:
    server = tx.server.id

    @cache
    def on_record(shoe: int) -> list[tuple[int, str]]:
        return store.from_shoe(tx.db, server, shoe)

    def earlier(record: Record) -> list[Card]:
        shoe, position = record.shoes[0], record.position
        before = [cards for start, cards in on_record(shoe) if start < position] if position else []
        shown = " ".join(before).split()
        # The rest were in rounds since pruned, or in one that began in the shoe before.
        source = _shoe(tx, record, user) if len(shown) != position else None
        if source and source.seed:
            return shuffle(source.seed, source.salt or 0, source.decks)[:position]
        return shown

    found = []
    for record in rounds.of_player(tx.db, server, user, most, 0):
        seat, shown = [seat.user for seat in record.seats].index(user), earlier(record)
        played = Played(
            rules=record.rules,
            bets=tuple(seat.bet for seat in record.seats),
            moves=tuple(seat.moves for seat in record.seats),
            cards=record.cards,
            seat=seat,
            earlier=tally(shown),
            short=frozenset(n for n, mark in enumerate(_marks(record, seat)) if mark.short),
            order=record.order,
        )
        found.append(_Recorded(record, played, len(shown) == record.position))
    return found
