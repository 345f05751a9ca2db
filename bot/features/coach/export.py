"""The export's challenges, streaks and skill board."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from bot.core.durations import DAY
from bot.core.export import forms, shapes
from bot.core.export.forms import Form, Json, Shape
from bot.core.export.section import Checking, Loading, RowSection, Section, Writing
from bot.core.players import PLAYERS
from bot.features.coach import board, store, streaks, weak
from bot.features.coach.board import SCORES, Day, SkillScore, read_days, write_days
from bot.features.coach.challenge import SECONDS
from bot.features.coach.practice import COMES_BACK_WITHIN
from bot.features.coach.store import Challenge, TimedAnswer
from bot.game.cards import ACE, DECK, TEN, Card
from bot.game.rules import MAX_DECKS
from bot.game.state import PLAYING_MOVES, Move
from bot.odds.skill.positions import FULL_MARKS, POSITIONS, Position, Seen, Used
from bot.odds.skill.strategy import DEALS, Spot
from bot.odds.skill.strategy import Section as Part

_EPOCH = date(1970, 1, 1)
_MOVE = forms.one_of({move.value: move for move in PLAYING_MOVES})
_SCORE = forms.whole(0, POSITIONS * FULL_MARKS)


def _read_day(value: Any) -> int:
    try:
        day = (date.fromisoformat(value) - _EPOCH).days
    except (TypeError, ValueError):
        day = -1
    if not 0 <= day <= forms.LATEST // DAY:
        raise forms.Wrong('a date like "2026-12-25"', value)
    return day


def _read_costs(values: Any) -> dict[Move, float]:
    costs = values.items() if isinstance(values, dict) else ()
    if not costs or not all(type(cost) in (int, float) and 0 <= cost < 100 for _, cost in costs):
        raise forms.Wrong("each move's cost, from 0 up", values)
    return {_MOVE.read(move): cost for move, cost in costs}


_DAY = Form(_read_day, lambda day: (_EPOCH + timedelta(day)).isoformat())


def _read_decks(value: Any) -> float:
    if type(value) not in (int, float) or not 0.5 <= value <= MAX_DECKS:
        raise forms.Wrong(f"a number from 0.5 to {MAX_DECKS}", value)
    return float(value)


class _Count(NamedTuple):
    """What was shown of a used shoe, and why the best move was best."""

    running: int
    decks_left: float
    others: tuple[tuple[Card, ...], ...]
    shuffled: bool
    index_at: int | None
    overturns_chart: bool


_MOST_CARDS = MAX_DECKS * len(DECK)
_COUNTED = forms.whole(-_MOST_CARDS, _MOST_CARDS)
_COUNT = Shape(
    _Count,
    running=_COUNTED,
    decks_left=Form(_read_decks, None),
    others=forms.CARD,
    index_at=_COUNTED,
)


class _Answered(NamedTuple):
    hand: tuple[Card, ...]
    up: Card
    # None for a timeout.
    move: Move | None
    points: int
    milliseconds: int = SECONDS * 1000
    costs: dict[Move, float] | None = None
    # Only a position from a used shoe has these two.
    unseen: tuple[int, ...] | None = None
    counting: _Count | None = None

    def used(self) -> Used | None:
        if self.unseen is None and self.counting is None:
            return None
        if self.unseen is None or self.counting is None or len(self.unseen) != TEN:
            raise ValueError("a used position must have counting, and ten unseen counts")
        running, decks, others, shuffled, at, overturns = self.counting
        return Used(Seen(running, decks, others, shuffled), self.unseen, at, overturns)

    def position(self) -> Position:
        """Without the costs, all that is known is what the move made scored."""
        costs = self.costs or {self.move or Move.STAND: (FULL_MARKS - self.points) / 100}
        position = Position(self.hand, self.up, costs, self.used())
        if len(self.hand) not in (2, 3):
            raise ValueError("a position's hand must have two or three cards")
        if self.move not in (None, *costs) or position.points(self.move) != self.points:
            raise ValueError("a position's points are not what its move scores")
        return position


_ANSWERED = Shape(
    _Answered,
    hand=forms.CARD,
    up=forms.CARD,
    move=_MOVE,
    points=forms.whole(0, FULL_MARKS),
    milliseconds=forms.whole(0, SECONDS * 1000),
    costs=Form(_read_costs, lambda costs: {move.value: cost for move, cost in costs.items()}),
    unseen=forms.whole(0, _MOST_CARDS),
    counting=_COUNT.form,
)


def _write_answered(made: _Answered) -> Json:
    left_out = () if made.unseen else ("unseen", "counting")
    return {key: value for key, value in _ANSWERED.write(made).items() if key not in left_out}


class _FinishedChallenge(NamedTuple):
    user: int
    day: int
    preset: str
    score: int
    positions: tuple[_Answered, ...]
    shared: bool = False


_FINISHED = Shape(
    _FinishedChallenge,
    user=forms.ID,
    day=_DAY,
    preset=shapes.PRESET,
    score=_SCORE,
    positions=Form(_ANSWERED.read, _write_answered),
)


class _Challenges(Section):
    def of_server(self, out: Writing) -> Iterator[Json]:
        return self._write(out)

    def of_player(self, out: Writing, user: int) -> Iterator[Json]:
        return self._write(out, user=user)

    def restore(self, into: Loading) -> None:
        # Learners with no scores are a board that was struck bare, not one that was left out.
        rebuild = not (into.has(SKILL_SCORES.key) or into.has(LEARNERS.key))

        def load(values: Any) -> None:
            done, server = _FINISHED.read(values), into.server
            row = _checked(done, server.id)
            into.check_player(row.user)
            store.CHALLENGES.add(into.db, row)
            player = PLAYERS.get(into.db, server.id, row.user)
            if player and rebuild:
                result = Day(done.score, sum(made.milliseconds for made in done.positions))
                board.enter(into.db, server, player, row.day, result, into.now)
                learner = store.of(into.db, server.id, row.user)
                learner.begun_day = max(learner.begun_day, row.day)
                streaks.add_day(learner, row.day)
                store.LEARNERS.put(into.db, learner)

        into.each(self.key, load)

    def verify(self, check: Checking) -> None:
        def look(values: Any) -> None:
            done = _FINISHED.read(values)
            try:
                _checked(done, 0)
            except ValueError as error:
                check.mismatch(f"User {done.user}'s challenge of {values['day']}: {error}.")

        check.counts["challenge"] += check.each(self.key, look)

    def _write(self, out: Writing, **whose: int) -> Iterator[Json]:
        for row in _rows(out, **whose):
            if row.score is not None:
                done = _FinishedChallenge(row.user, row.day, row.preset, row.score, _answered(row))
                yield _FINISHED.write(done._replace(shared=bool(row.shared)))


class _Unfinished(Section):
    """A player's answers so far. Points and later positions stay secret until the end."""

    def of_player(self, out: Writing, user: int) -> Iterator[Json]:
        for row in _rows(out, user=user):
            if row.score is None:
                answers = [
                    {key: getattr(made, key) for key in ("hand", "up", "move", "milliseconds")}
                    for made in _answered(row)
                ]
                yield {"day": (_EPOCH + timedelta(row.day)).isoformat(), "positions": answers}


def _rows(out: Writing, **whose: int) -> Iterator[Challenge]:
    return store.CHALLENGES.matching(out.db, ("day", "user"), server=out.server.id, **whose)


def _answered(row: Challenge) -> tuple[_Answered, ...]:
    positions = store.read_positions(row.positions)
    return tuple(
        _Answered(at.hand, at.up, move, at.points(move), spent, dict(at.costs), *_shoe(at.used))
        for at, (move, spent) in zip(positions, store.read_answers(row.answers), strict=False)
    )


def _shoe(used: Used | None) -> tuple[tuple[int, ...] | None, _Count | None]:
    return (used.unseen, _Count(*used.seen, used.at, used.overturns)) if used else (None, None)


def _checked(done: _FinishedChallenge, server: int) -> Challenge:
    if len(done.positions) != POSITIONS:
        raise ValueError(f"it must have {POSITIONS} positions, not {len(done.positions)}")
    if done.score != sum(made.points for made in done.positions):
        raise ValueError("its score is not the sum of its points")
    positions = store.write_positions(made.position() for made in done.positions)
    answers = store.write_answers(TimedAnswer(m.move, m.milliseconds) for m in done.positions)
    row = Challenge(server, done.user, done.day, done.preset, positions, answers)
    row.score, row.shared = done.score, done.shared
    return row


class _Weak(NamedTuple):
    section: Part
    number: int
    up: int
    weight: int


_WEAK = Shape(
    _Weak, number=forms.whole(1, 21), up=forms.whole(ACE, TEN), weight=forms.whole(1, weak.HEAVIEST)
)
_DAY_RESULT = Shape(Day, score=_SCORE, milliseconds=forms.whole(0, POSITIONS * SECONDS * 1000))


def _items(values: Any, shape: Shape[Any], most: int) -> list[Any]:
    if not isinstance(values, list) or len(values) > most:
        raise forms.Wrong(f"a list of up to {most}", values)
    return [shape.read(item) for item in values]


def _read_weak(values: Any) -> str:
    cells = _items(values, _WEAK, weak.REMEMBERED)
    return store.write_weak({Spot(*cell[:3]): cell.weight for cell in cells})


def _write_weak(text: str) -> list[Json]:
    return [_WEAK.write(_Weak(*spot, weight)) for spot, weight in store.read_weak(text).items()]


def _read_coming(values: Any) -> str:
    allowed = [None, *map(list, DEALS)]
    fits = isinstance(values, list) and len(values) <= COMES_BACK_WITHIN
    if not fits or not all(deal in allowed for deal in values):
        raise forms.Wrong(f"up to {COMES_BACK_WITHIN} drills, each null or [low, high, up]", values)
    return store.write_coming(deal and DEALS[DEALS.index(tuple(deal))] for deal in values)


class _SkillScores(RowSection[SkillScore]):
    def keep(self, into: Loading, row: SkillScore) -> None:
        """The totals are added up again from the days."""
        row.keep_best(read_days(row.days), board.days_counted(row.period))
        super().keep(into, row)


CHALLENGES = _Challenges("challenges")
UNFINISHED = _Unfinished("unfinished_challenges")
# Drills need no account.
LEARNERS = RowSection(
    "learners",
    store.LEARNERS,
    ("user",),
    needs_account=False,
    weak=Form(_read_weak, _write_weak),
    coming=Form(_read_coming, store.read_coming),
    begun_day=_DAY,
    finished_day=_DAY,
    forgiven_day=_DAY,
)
SKILL_SCORES = _SkillScores(
    "skill_scores",
    SCORES,
    ("user", "period"),
    at=forms.TIME,
    gone=shapes.GONE,
    days=Form(
        lambda values: write_days(_items(values, _DAY_RESULT, board.BEST_OF_LONGER)),
        lambda text: [_DAY_RESULT.write(day) for day in read_days(text)],
    ),
)
