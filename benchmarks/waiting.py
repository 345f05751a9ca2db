"""How long a crowd waits, on a simulated clock: `python -m benchmarks.waiting`.

The real services deal, and every player takes 3 to 10 s over each bet and move. They draw to 17.
"""

import heapq
import itertools
import random
from collections.abc import Callable
from contextlib import closing
from statistics import mean, median

from msgspec.structs import replace

from benchmarks.speed.report import Row, table
from bot.core.request import Request, Who
from bot.features.table import dealer, play
from bot.features.table.seating import TableFull
from bot.features.table.views import TableView
from bot.game.cards import total
from bot.game.state import Move, Pace, Phase
from tests.support.casino import HERE, House, person

TRIALS = 200
ARRIVALS, WITHIN = 30, 60


class Evening:
    """Players who each want one hand."""

    def __init__(self, seed: int, pace: Pace = Pace.TURNS) -> None:
        self.house = House(first_seed=seed * 1000)
        self.house.settings(pace=pace)
        self.took: list[float] = []
        self.refused = 0
        self._chance = random.Random(seed)
        self._due: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._arrived: dict[int, float] = {}
        self._thinking: set[object] = set()

    def arrive(self, who: Who, after: float, *, solo: bool) -> None:
        def bet() -> None:
            try:
                self._ask(who, solo, play.bet, "10")
            except TableFull:
                self.refused += 1
                del self._arrived[who.user]

        self._arrived[who.user] = self.house.now + after
        self._later(after + self._delay(), bet)

    def run(self) -> "Evening":
        with closing(self.house):
            while self._arrived:
                self.house.now, _, act = heapq.heappop(self._due)
                act()
        return self

    def _delay(self) -> float:
        return self._chance.uniform(3, 10)

    def _later(self, after: float, act: Callable[[], None]) -> None:
        heapq.heappush(self._due, (self.house.now + after, next(self._order), act))

    def _ask(self, who: Who, solo: bool, job: Callable[..., None], *given: object) -> None:
        self.house.interaction += 1
        request = Request(who, HERE, (), self.house.interaction, solo)
        self.house.do(job, request, *given)
        self._watch(self.house.do(play.view_of, request))

    def _watch(self, view: TableView) -> None:
        for user in view.last.users if view.last else ():
            if user in self._arrived:
                self.took.append(self.house.now - self._arrived.pop(user))
        # Company restarts a lone player's clock, but the decision is still the same one.
        for turn in {replace(turn, wait=0) for turn in view.turns} - self._thinking:
            self._thinking.add(turn)
            self._decide(view, turn.user)
        if view.deadline and not view.open:
            self._later(view.deadline - self.house.now, lambda: self._ring(view))

    def _decide(self, view: TableView, user: int) -> None:
        assert view.open
        shown = view.open.shown
        held = total(shown.seats[view.open.users.index(user)].hands[0].cards)
        move = Move.HIT if held < 17 else Move.STAND
        move = Move.DECLINE if shown.phase is Phase.INSURANCE else move
        who, solo = Who(user, "Player"), bool(view.owner)
        self._later(self._delay(), lambda: self._ask(who, solo, play.move, move, None))

    def _ring(self, view: TableView) -> None:
        if self.house.table(view.id).version == view.version:
            self.house.do(dealer.time_up, view.id, view.version)
            self._watch(self.house.view(view.id))


def crowd(seed: int, arrivals: int, *, solo: bool) -> Evening:
    evening, chance = Evening(seed), random.Random(-seed)
    for number in range(arrivals):
        evening.arrive(person(number), chance.uniform(0, WITHIN), solo=solo)
    return evening.run()


def round_of_seven(seed: int, pace: Pace) -> float:
    """From the call for bets to the result."""
    evening = Evening(seed, pace)
    evening.house.join(*map(person, range(7)))
    for number in range(7):
        evening.arrive(person(number), 0, solo=False)
    return max(evening.run().took)


def main() -> None:
    lone = median(crowd(seed, 1, solo=False).took[0] for seed in range(TRIALS * 10))
    rows = [Row("A lone player's hand, with the bet: median", f"{lone:.1f} s")]
    for name, solo in (("solo tables", True), ("the shared table alone", False)):
        evenings = [crowd(seed, ARRIVALS, solo=solo) for seed in range(TRIALS)]
        took = median(seconds for evening in evenings for seconds in evening.took)
        refused = mean(evening.refused for evening in evenings)
        shown = f"{took:.1f} s, {took / lone:.2f} times; {refused:.1f} refused"
        row = Row(f"{ARRIVALS} arrive in a minute, {name}", shown)
        met = took <= 1.1 * lone and not refused
        rows.append(row._replace(target="1.1 times; none", met=met) if solo else row)
    turns, together = (mean(round_of_seven(n, pace) for n in range(TRIALS)) for pace in Pace)
    both = f"{together:.1f} s, {together / turns:.2f} times", f"{turns:.1f} s"
    rows.append(Row("A round of seven: together; in turn", *both, "half", together < turns / 2))
    print(table(rows))


if __name__ == "__main__":
    main()
