"""Deals the positions that need the calculator: those of three cards, and those from a used shoe.

Each is dealt at random and kept only if it is a close call that can be answered from what is shown.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, product
from math import sqrt
from typing import Any, Protocol, TypeVar

from bot.game.cards import ACE, DECK, TEN, Card, count, total
from bot.game.legal import playing_moves
from bot.game.state import Move
from bot.odds.calculator import expected_values
from bot.odds.question import Question, unseen_cards
from bot.odds.skill import hilo, positions
from bot.odds.skill.hilo import Index
from bot.odds.skill.positions import CLOSEST, WIDEST, Dealing, Position, Seen, Used
from bot.odds.skill.strategy import DEALS, Kind, Section, Spot, kind_of, spot_of, spot_of_deal

FROM_A_USED_SHOE = 4
# One fresh position of each of these kinds has three cards.
WITH_THREE_CARDS = (Kind.HARD, Kind.SOFT)
# More would not fit a phone, or be counted in time.
OTHER_SEATS = 3
# How far the true count is from the index. At 1 or more, no way of rounding it changes the move.
NEAREST, FURTHEST = 1, 4.5
# A count is no more than this many standard deviations from zero, so real shoes reach it.
RAREST = 3.2
# How often to deal for one index, how many of those to value, and how many to value in all.
DEALS_AN_INDEX, VALUED_AN_INDEX, VALUED = 12, 3, 40

T = TypeVar("T")
_Hand = tuple[Card, ...]
_THREES: dict[tuple[Section, int], list[tuple[int, ...]]] = {}
for _values in product(range(ACE, TEN + 1), repeat=3):
    _total, _soft = count(tuple(DECK[value - 1] for value in _values))
    _THREES.setdefault((Section.SOFT if _soft else Section.HARD, _total), []).append(_values)


class Chance(Protocol):
    """A `random.Random`. The caller brings it, since the odds have no randomness of their own."""

    def randrange(self, stop: int, /) -> int: ...
    def randint(self, least: int, most: int, /) -> int: ...
    def uniform(self, least: float, most: float, /) -> float: ...
    def gauss(self, mean: float, deviation: float, /) -> float: ...
    def choice(self, among: Sequence[T], /) -> T: ...
    def sample(self, among: Sequence[T], size: int, /) -> list[T]: ...
    def shuffle(self, items: list[Any], /) -> None: ...


class Dealer:
    def __init__(self, dealing: Dealing, random: Chance) -> None:
        self._strategy, self._indices = dealing.strategy, dealing.indices
        self._rules, self._random = dealing.indices.rules, random
        self._by_tag = {
            tag: [card for card in DECK if hilo.tag(card) == tag] * self._rules.decks
            for tag in (1, 0, -1)
        }

    def challenge(self) -> list[Position]:
        """The fresh positions, then the used ones. No cell of the chart comes twice."""
        wanted = Counter(positions.mix(self._rules))
        fresh: list[Position] = []
        used: list[Position] = []
        for kind in WITH_THREE_CARDS:
            if found := self._of_three(kind, self._spots(fresh)):
                fresh.append(found)
                wanted[kind] -= 1
        for _ in range(FROM_A_USED_SHOE):
            if found := self._used(+wanted, self._spots(fresh + used)):
                used.append(found)
                wanted[found.kind(self._rules)] -= 1
        taken = self._spots(fresh + used)
        fresh += positions.first_decisions(self._strategy, wanted, taken, self._random.randrange)
        self._random.shuffle(fresh)
        self._random.shuffle(used)
        return fresh + used

    def another(self, drawn: Sequence[Position], step: int) -> Position:
        """In place of `drawn[step]`, and as like it as the rules now allow."""
        kind, taken = drawn[step].kind(self._rules), self._spots(drawn)
        if drawn[step].used:
            found = self._used([kind], taken) or self._used(list(Kind), taken)
        else:
            found = self._of_three(kind, taken)
        return found or positions.another(self._strategy, drawn, step, self._random.randrange)

    def deviation(self, spot: Spot | None) -> Position | None:
        """For a drill: from the cell `spot` if that can be done, or else from any."""
        taught = self._taught()
        # A miss was promised to come back, so its cell gets as many tries as all would.
        own = [index for index in taught if index.spot == spot] * (VALUED // VALUED_AN_INDEX)
        return self._by_an_index(own, list(Kind)) or self._by_an_index(taught, list(Kind))

    def _spots(self, drawn: Sequence[Position]) -> set[Spot]:
        return {spot_of(self._rules, position.hand, position.up) for position in drawn}

    def _taught(self) -> list[Index]:
        taught = [index for index in self._indices.taught if index.spot]
        self._random.shuffle(taught)
        return taught

    def _of_three(self, kind: Kind, taken: Collection[Spot]) -> Position | None:
        """Off a fresh shoe, where the chart and its notes have the best move."""
        if kind not in WITH_THREE_CARDS:
            return None
        # Under these totals nobody would think of standing.
        totals = range(17, 21) if kind is Kind.SOFT else range(12, 18)
        for _ in range(VALUED):
            spot = Spot(Section(kind), self._random.choice(totals), self._random.randint(ACE, TEN))
            if spot not in taken and (dealt := self._hand(spot, three=True)):
                hand, up = dealt
                found = self._valued(hand, up, unseen_cards(self._rules.decks, (*hand, up)))
                if found and found.best is self._charted(hand, up):
                    return found
        return None

    def _used(self, kinds: Collection[Kind], taken: Collection[Spot]) -> Position | None:
        fitting = [
            index
            for index in self._taught()
            if index.spot and index.spot not in taken
            if kind_of(index.spot, (index.below, index.above)) in kinds
        ]
        return self._by_an_index(fitting, kinds) or self._by_the_chart(kinds, taken)

    def _by_an_index(self, indices: Sequence[Index], kinds: Collection[Kind]) -> Position | None:
        """A coin says whether it overturns the chart, before any position is tried.

        Many decks that are shuffled every round may never stray far enough to overturn it.
        """
        for overturns in (True, False) if self._random.randrange(2) else (False,):
            tries = (islice(self._near(index, overturns), VALUED_AN_INDEX) for index in indices)
            for hand, up, used, advised in islice(chain.from_iterable(tries), VALUED):
                found = self._valued(hand, up, used.unseen)
                if found and found.best is advised and found.kind(self._rules) in kinds:
                    return found._replace(used=used)
        return None

    def _near(self, index: Index, overturns: bool) -> Iterator[tuple[_Hand, Card, Used, Move]]:
        """Deals that the index decides, each with the move that the count on show advises."""
        assert index.spot is not None
        for _ in range(DEALS_AN_INDEX):
            if not (dealt := self._hand(index.spot, three=index.unless is not None)):
                continue
            hand, up = dealt
            charted = self._charted(hand, up)
            side = 1 if (charted is index.below) == overturns else -1
            aim = index.at + side * self._random.uniform(NEAREST, FURTHEST)
            if charted not in (index.below, index.above) or not (shoe := self._shoe(hand, up, aim)):
                continue
            seen, unseen = shoe
            running = seen.running_with(hand, up)
            counts = running / seen.decks, running * len(DECK) / sum(unseen)
            true = hilo.true_count(running, seen.decks)
            governs = self._indices.governing(hand, up, self._moves(hand), true) == index
            if governs and all(side * (each - index.at) >= NEAREST for each in counts):
                yield hand, up, Used(seen, unseen, index.at, overturns), index.move(true)

    def _by_the_chart(self, kinds: Collection[Kind], taken: Collection[Spot]) -> Position | None:
        """For rules with too few indices: a close call whose move the count does not change."""
        deals = [DEALS[n] for kind in kinds for cell in self._strategy.close[kind] for n in cell]
        for deal in self._random.sample(deals, min(len(deals), VALUED)):
            *cards, up = positions.cards_of(deal, self._random.randrange)
            hand = tuple(cards)
            if spot_of_deal(self._rules, deal) in taken or not (shoe := self._shoe(hand, up, 0)):
                continue
            seen, unseen = shoe
            true = hilo.true_count(seen.running_with(hand, up), seen.decks)
            if self._indices.governing(hand, up, self._moves(hand), true):
                continue
            found = self._valued(hand, up, unseen)
            if found and found.best is self._charted(hand, up) and found.kind(self._rules) in kinds:
                return found._replace(used=Used(seen, unseen, None, overturns=False))
        return None

    def _hand(self, spot: Spot, three: bool) -> tuple[_Hand, Card] | None:
        """A hand of that cell, and an up-card. Three cards are two that the chart would hit."""
        below = self._random.randrange
        if not three:
            deal = DEALS[self._random.choice(positions.deals_by_spot(self._rules)[spot])]
            *two, up = positions.cards_of(deal, below)
            return tuple(self._random.sample(two, 2)), up
        threes = _THREES[spot.section, spot.number]
        for values in self._random.sample(threes, min(len(threes), DEALS_AN_INDEX)):
            first, second, third, up = positions.cards_of((*values, spot.up), below)
            if total((first, second)) < 21 and self._charted((first, second), up) is Move.HIT:
                return (first, second, third), up
        return None

    def _shoe(self, hand: _Hand, up: Card, aim: float) -> tuple[Seen, tuple[int, ...]] | None:
        """Earlier rounds and other seats that bring the true count to about `aim`."""
        rules, random, size = self._rules, self._random, self._rules.decks * len(DECK)
        seats = random.randint(2, OTHER_SEATS) if rules.penetration else OTHER_SEATS
        sizes = [random.choice((2, 2, 3)) for _ in range(seats)]
        off_the_table = size - sum(sizes) - len(hand) - 1
        # The round begins before the cut card, and leaves at least half a deck to divide by.
        deepest = min(size * rules.penetration // 100 - 1, off_the_table - len(DECK) // 2)
        earlier = random.randint(deepest // 3, deepest) if deepest > 0 else 0
        left = off_the_table - earlier
        running = round(aim * left / len(DECK)) - hilo.running_count((*hand, up))
        pile = self._pile(earlier + sum(sizes), running, (*hand, up))
        if pile is None:
            return None
        unseen = unseen_cards(rules.decks, (*pile, *hand, up))
        others = tuple(tuple(pile.pop() for _ in range(cards)) for cards in sizes)
        if any(len(other) > 2 and total(other[:2]) > 16 for other in others):
            return None
        shuffled = not rules.penetration
        return Seen(hilo.running_count(pile), hilo.decks_left(left), others, shuffled), unseen

    def _pile(self, size: int, running: int, without: _Hand) -> list[Card] | None:
        """So many cards at random, but for counting to `running`. None if that is too rare."""
        random, shoe = self._random, self._rules.decks * len(DECK)
        neutral = len(self._by_tag[0]) / shoe
        spread = sqrt(size * (1 - size / shoe) * (1 - neutral))
        if abs(running) > RAREST * spread:
            return None
        tagged = random.gauss(size * (1 - neutral), spread * sqrt(neutral))
        lows = round((tagged + running) / 2)
        pile: list[Card] = []
        for tag, wanted in ((1, lows), (-1, lows - running), (0, size - 2 * lows + running)):
            cards = self._by_tag[tag].copy()
            for card in without:
                if hilo.tag(card) == tag:
                    cards.remove(card)
            if not 0 <= wanted <= len(cards):
                return None
            pile += random.sample(cards, wanted)
        random.shuffle(pile)
        return pile

    def _moves(self, hand: _Hand) -> tuple[Move, ...]:
        return playing_moves(self._rules, hand)

    def _charted(self, hand: _Hand, up: Card) -> Move:
        return self._strategy.charted(hand, up, self._moves(hand))

    def _valued(self, hand: _Hand, up: Card, unseen: tuple[int, ...]) -> Position | None:
        """On the exact cards left. None unless it is a close call."""
        values, exact = expected_values(Question(self._rules, hand, up, unseen, self._moves(hand)))
        found = Position(hand, up, positions.costs_of(values))
        return found if exact and CLOSEST <= found.margin <= WIDEST else None


def deal(dealing: Dealing, random: Chance) -> list[Position]:
    """Empty if the rules have too few close calls."""
    dealer = Dealer(dealing, random)
    try:
        match dealing.wanted:
            case positions.WholeChallenge():
                return dealer.challenge()
            case positions.Replacement(drawn, step):
                return [dealer.another(drawn, step)]
            case positions.Deviation(spot):
                return [found] if (found := dealer.deviation(spot)) else []
    except positions.TooFewCloseCalls:
        return []
