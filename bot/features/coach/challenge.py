"""The daily challenge: ten positions, one at a time, each against its own clock."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import admission, remnants, text
from bot.core.events import Event
from bot.core.jobs import BackgroundJob
from bot.core.leaderboards import Place, season_period
from bot.core.refusal import Refusal
from bot.core.remnants import Remnant
from bot.core.request import Request
from bot.core.settings import Settings
from bot.core.transaction import Transaction
from bot.features.coach import board, store, streaks, weak
from bot.features.coach.board import Day
from bot.features.coach.store import CHALLENGES, LEARNERS, Challenge, TimedAnswer
from bot.game.cards import Card
from bot.game.state import Move
from bot.odds.skill.positions import Position, Seen
from bot.odds.skill.strategy import spot_of
from bot.sentence import Wording

NEXT_READY = Wording("Your next daily challenge is ready {when}.")
_OVER = Wording("That challenge is over. `/challenge` gives you today's.")


SECONDS = 20
# A challenge begun just before midnight may be finished this many seconds after it.
OVERTIME = 600
# A player who is shown an interrupted position again, with this long left, has lost nothing.
SECONDS_TO_PRESS_AGAIN = 4
CLOSED_A_SLICE = 25

# Scores the challenges that a server's players have left unfinished. Its key is the day.
CLOSING = BackgroundJob("close challenges")

# A challenge has been scored: its player, each position with its answer, and their streak.
SCORED = Event[[int, list[tuple[Position, TimedAnswer]], int]]()


class Asking(NamedTuple):
    """The position on show. It has no field for the moves' costs or for later positions."""

    day: int
    step: int
    hand: tuple[Card, ...]
    up: Card
    moves: tuple[Move, ...]
    # Until the position has been shown, this is the present time.
    shown_at: float
    # It has yet to be shown, so its time starts only with `shown`.
    first: bool
    # The answer to the previous position came too late.
    after_timeout: bool
    # It takes the place of one that was interrupted.
    replaces: bool = False
    # None off a fresh shoe.
    seen: Seen | None = None

    @property
    def deadline(self) -> float:
        return self.shown_at + SECONDS


class TimedOut(NamedTuple):
    """Time ran out with nobody there. The next position waits to be asked for."""

    day: int
    step: int
    # The position was interrupted, so it is not lost: the next one takes its place.
    owed: bool = False


class Owed(NamedTuple):
    """An interrupted position has run out of time. `replace` gives another. It is never drawn."""

    day: int
    step: int
    positions: list[Position]


class Finished(NamedTuple):
    day: int
    score: int
    answers: list[tuple[Position, TimedAnswer]]
    streak: int
    shared: bool
    place: Place | None


Progress = Asking | TimedOut | Finished


def resume(
    tx: Transaction, request: Request, day: int | None = None, listening: bool = True
) -> Progress | Owed | None:
    """Where the challenge stands. None if today's, which is the default, is yet to be begun.

    `listening` is False if answers may be failing to reach us just now.
    """
    admission.check(tx, request)
    user = request.who.user
    if day is None:
        day = tx.today - 1 if _runs_past_midnight(tx, user, listening) else tx.today
        if not CHALLENGES.get(tx.db, tx.server.id, user, day):
            if last_begun(tx, user) >= day:
                # It was begun, but its row has been deleted or was left behind by an import.
                raise Refusal(NEXT_READY(when=text.when(tx.tomorrow)))
            return None
    challenge = _find(tx, user, day, listening)
    _time_out(challenge, tx.clock)
    return _go_on(tx, challenge, tx.clock)


def begin(
    tx: Transaction, request: Request, settings: Settings, positions: Sequence[Position]
) -> Progress | Owed:
    """`positions` were drawn under `settings`. They go unused if today's has begun meanwhile."""
    if progress := resume(tx, request):
        return progress
    server, user = tx.server.id, tx.account(request.who).user
    # Beginning a challenge closes earlier ones, so that a streak's days come in order.
    for earlier in store.left_unfinished(tx.db, server, tx.today, user):
        _close(tx, earlier)
    learner = store.of(tx.db, server, user)
    learner.begun_day = tx.today
    LEARNERS.put(tx.db, learner)
    written, closes_at = store.write_positions(positions), tx.tomorrow + OVERTIME
    CLOSING.schedule(tx, closes_at, tx.today)
    challenge = Challenge(server, user, tx.today, settings.preset, written, closes_at=closes_at)
    return _go_on(tx, challenge, tx.clock)


def replace(tx: Transaction, request: Request, owed: Owed, position: Position) -> Progress | Owed:
    """`position` goes unused if another press has had the old one replaced meanwhile."""
    admission.check(tx, request)
    challenge = _find(tx, request.who.user, owed.day)
    if (progress := _go_on(tx, challenge, tx.clock)) != owed:
        return progress
    assert challenge.shown_at is not None
    positions = [*owed.positions[: owed.step], position, *owed.positions[owed.step + 1 :]]
    challenge.positions = store.write_positions(positions)
    # A button drawn before this moment is the old position's. The moment is halfway between the
    # old showing and the new, so that no small correction of the clock can confuse the two.
    challenge.stale_before = challenge.shown_at + SECONDS / 2
    challenge.shown_at, challenge.interrupted = None, 0
    CHALLENGES.put(tx.db, challenge)
    return _asking(tx, challenge)._replace(replaces=True)


def shown(tx: Transaction, user: int, asking: Asking, at: float) -> Asking | None:
    """Discord has taken the message. Only the first showing starts a position's time.

    None if the player has moved on.
    """
    challenge = CHALLENGES.get(tx.db, tx.server.id, user, asking.day)
    if challenge is None or not _is_due(challenge, asking.step, asking.shown_at):
        return None
    if challenge.shown_at is None:
        challenge.shown_at = at
    if at + SECONDS_TO_PRESS_AGAIN <= challenge.shown_at + SECONDS:
        challenge.interrupted = 0
    CHALLENGES.put(tx.db, challenge)
    return asking._replace(shown_at=challenge.shown_at, first=False)


def answer(
    tx: Transaction,
    request: Request,
    day: int,
    step: int,
    move: Move,
    drawn: float,
    pressed: float,
    listening: bool = True,
) -> Progress | Owed:
    """A press for any other position than the one due changes nothing, and shows that one.

    `drawn` times the answer if the position is not known to have been shown. That one is never
    late, since nobody can say when it arrived.
    """
    admission.check(tx, request)
    tx.refresh_player(request.who)
    challenge = _find(tx, request.who.user, day, listening)
    due = not _time_out(challenge, pressed) and _is_due(challenge, step, drawn)
    positions = store.read_positions(challenge.positions)
    if due and step < len(positions) and move in positions[step].costs:
        spent = pressed - (challenge.shown_at or drawn)
        _record(challenge, move, min(max(0.0, spent), SECONDS))
    return _go_on(tx, challenge, pressed)


def expire(
    tx: Transaction, user: int, day: int, step: int, listening: bool = True
) -> Progress | None:
    """For a timer. None if the player has moved on; the position again if it still has time."""
    challenge = CHALLENGES.get(tx.db, tx.server.id, user, day)
    if challenge is None or challenge.shown_at is None or _step(challenge) != step:
        return None
    if not listening:
        _interrupt(tx, challenge)
    late = _time_out(challenge, tx.clock)
    progress = _go_on(tx, challenge, tx.clock)
    if isinstance(progress, Owed) or (late and isinstance(progress, Asking)):
        return TimedOut(day, progress.step, owed=isinstance(progress, Owed))
    return progress


def interrupt_all(db: Connection, now: float, shard: int, of: int, server: int | None) -> None:
    """Called after an outage, so that no player loses a position that was on show during it."""
    store.interrupt_all(db, now + OVERTIME, shard, of, server)


def close_overdue(tx: Transaction) -> int:
    """Closes one slice of the overdue challenges, and returns how many that was."""
    overdue = store.overdue(tx.db, tx.server.id, tx.now, CLOSED_A_SLICE)
    for challenge in overdue:
        _close(tx, challenge)
    return len(overdue)


def end_all(tx: Transaction) -> None:
    """For a restored copy, whose positions may have been seen since. The day stays taken."""
    for challenge in store.left_unfinished(tx.db, tx.server.id, tx.today + 2):
        _close(tx, challenge)
    store.delete_abandoned(tx.db, tx.server.id, tx.today + 2, -1)


def last_closing(tx: Transaction, day: int) -> float | None:
    """When a day's challenges will all be over, if an interruption has kept any open."""
    closes_at = store.last_closing(tx.db, tx.server.id, day, tx.now)
    return closes_at and closes_at + 1


def end_season(tx: Transaction) -> None:
    """An unfinished challenge whose day is over counts as it stands, for this season only.

    Its player may still finish it, for the other boards.
    """
    season = [season_period(tx.server.season)]
    for challenge in _in_overtime(tx):
        board.enter_in(tx.db, tx.player(challenge.user), season, _result(challenge), tx.now)
        challenge.in_past_season = 1
        CHALLENGES.put(tx.db, challenge)


def late_entrants(tx: Transaction, most: int) -> list[Place]:
    """The best of those whose scores `end_season` would add to, ranked among themselves."""
    season = season_period(tx.server.season)
    scores = [
        board.with_day(tx.db, player, season, _result(challenge))
        for challenge in _in_overtime(tx)
        if not (player := tx.player(challenge.user)).gone
    ]
    scores.sort(key=lambda score: (-score.points, score.milliseconds, score.user))
    return [
        Place(rank, score.user, tx.player(score.user).name, score.points, score.milliseconds)
        for rank, score in enumerate(scores[:most], start=1)
    ]


def share(tx: Transaction, request: Request, day: int) -> Finished:
    """Marks the result as shared. What is returned says whether it was shared already."""
    admission.check(tx, request)
    challenge = CHALLENGES.get(tx.db, tx.server.id, request.who.user, day)
    if challenge is None or challenge.score is None:
        raise Refusal(_OVER())
    before = _finished(tx, challenge)
    challenge.shared = 1
    CHALLENGES.put(tx.db, challenge)
    return before


def unshare(tx: Transaction, user: int, day: int) -> None:
    """Lets the player share again, after a post that never reached the channel."""
    if challenge := CHALLENGES.get(tx.db, tx.server.id, user, day):
        challenge.shared = 0
        CHALLENGES.put(tx.db, challenge)


def last_begun(tx: Transaction, user: int) -> int:
    """The day of a player's last challenge, even if they have since deleted their data."""
    left = remnants.of(tx.db, tx.server.id, user, tx.now)
    return max(store.of(tx.db, tx.server.id, user).begun_day, left.challenge_day if left else 0)


def keep_last_day(tx: Transaction, user: int, remnant: Remnant) -> None:
    """Deleting one's data must not give a second challenge on the same day."""
    remnant.challenge_day = last_begun(tx, user)


def _runs_past_midnight(tx: Transaction, user: int, listening: bool) -> bool:
    """Midnight must not take away a position that is on show, or one that we owe."""
    late = CHALLENGES.get(tx.db, tx.server.id, user, tx.today - 1)
    if late is None or late.shown_at is None or not _may_finish(tx, late):
        return False
    return bool(late.interrupted) or not listening or tx.clock <= late.shown_at + SECONDS


def _find(tx: Transaction, user: int, day: int, listening: bool = True) -> Challenge:
    challenge = CHALLENGES.get(tx.db, tx.server.id, user, day)
    if challenge is None:
        raise Refusal(_OVER())
    if not listening:
        _interrupt(tx, challenge)
    if challenge.score is None and not _may_finish(tx, challenge):
        if not any(made.move for made in store.read_answers(challenge.answers)):
            raise Refusal(_OVER())
        _close(tx, challenge)
    return challenge


def _may_finish(tx: Transaction, challenge: Challenge) -> bool:
    begun = store.of(tx.db, tx.server.id, challenge.user).begun_day
    return tx.now < challenge.closes_at and begun <= challenge.day


def _step(challenge: Challenge) -> int:
    return len(store.read_answers(challenge.answers))


def _is_due(challenge: Challenge, step: int, drawn: float) -> bool:
    return step == _step(challenge) and drawn >= challenge.stale_before


def _is_late(challenge: Challenge, now: float) -> bool:
    return challenge.shown_at is not None and now > challenge.shown_at + SECONDS


def _interrupt(tx: Transaction, challenge: Challenge) -> None:
    if challenge.shown_at is not None:
        challenge.interrupted = 1
        challenge.closes_at = max(challenge.closes_at, tx.clock + OVERTIME)


def _time_out(challenge: Challenge, now: float) -> bool:
    """Whether the time is up. That costs the position only if it was not interrupted."""
    late = _is_late(challenge, now)
    if late and not challenge.interrupted:
        _record(challenge, None, SECONDS)
    return late


def _record(challenge: Challenge, move: Move | None, seconds: float) -> None:
    answers = [*store.read_answers(challenge.answers), TimedAnswer(move, round(seconds * 1000))]
    challenge.answers = store.write_answers(answers)
    challenge.shown_at, challenge.interrupted = None, 0


def _answers(challenge: Challenge) -> list[tuple[Position, TimedAnswer]]:
    """A position that has not been reached is given as a timeout."""
    positions = store.read_positions(challenge.positions)
    answers = store.read_answers(challenge.answers)
    answers += [TimedAnswer(None, SECONDS * 1000)] * (len(positions) - len(answers))
    return list(zip(positions, answers, strict=True))


def _go_on(tx: Transaction, challenge: Challenge, now: float) -> Progress | Owed:
    """Shows the position that is due, or else the result."""
    positions, step = store.read_positions(challenge.positions), _step(challenge)
    if step == len(positions):
        if challenge.score is None:
            _close(tx, challenge)
        return _finished(tx, challenge)
    CHALLENGES.put(tx.db, challenge)
    if challenge.interrupted and _is_late(challenge, now):
        return Owed(challenge.day, step, positions)
    return _asking(tx, challenge)


def _asking(tx: Transaction, challenge: Challenge) -> Asking:
    answers = store.read_answers(challenge.answers)
    first, shown_at = challenge.shown_at is None, challenge.shown_at or tx.clock
    hand, up, costs, used = store.read_positions(challenge.positions)[len(answers)]
    late = bool(answers) and answers[-1].move is None
    asking = Asking(challenge.day, len(answers), hand, up, tuple(costs), shown_at, first, late)
    return asking._replace(seen=used.seen if used else None)


def _in_overtime(tx: Transaction) -> list[Challenge]:
    """The unfinished challenges whose day is over, and which no season has counted yet."""
    left = store.left_unfinished(tx.db, tx.server.id, tx.today)
    return [challenge for challenge in left if not challenge.in_past_season]


def _result(challenge: Challenge) -> Day:
    answers = _answers(challenge)
    score = sum(position.points(made.move) for position, made in answers)
    return Day(score, sum(made.milliseconds for _, made in answers))


def _close(tx: Transaction, challenge: Challenge) -> None:
    """Scores the challenge as it stands, for the day on which it was begun."""
    answers, periods = _answers(challenge), board.periods(tx.server, challenge.day)
    if challenge.in_past_season:
        periods = tuple(period for period in periods if period != season_period(tx.server.season))
    result = _result(challenge)
    board.enter_in(tx.db, tx.player(challenge.user), periods, result, tx.now)
    challenge.score = result.score
    challenge.answers = store.write_answers(made for _, made in answers)
    challenge.shown_at, challenge.interrupted = None, 0
    CHALLENGES.put(tx.db, challenge)
    learner, rules = store.of(tx.db, challenge.server, challenge.user), tx.settings.rules
    streaks.add_day(learner, challenge.day)
    # A drill of any other position's cell might teach another move than its best.
    drillable = [(p, a.move) for p, a in answers if a.move and p.is_off_the_top]
    weak.note(learner, [(spot_of(rules, p.hand, p.up), not p.costs[m]) for p, m in drillable])
    LEARNERS.put(tx.db, learner)
    SCORED.tell(tx, challenge.user, answers, learner.streak)


def _finished(tx: Transaction, challenge: Challenge) -> Finished:
    return Finished(
        day=challenge.day,
        score=challenge.score or 0,
        answers=_answers(challenge),
        streak=streaks.current(tx, challenge.user),
        shared=bool(challenge.shared),
        place=board.this_season(tx, challenge.user),
    )
