"""What the daily challenge must score, and the skill board hold."""

import msgspec

from bot.game.state import Move
from bot.odds.skill.positions import Position
from tests.simulation import jobs
from tests.simulation.broken import Broken

DAY = 86_400
POSITIONS, SECONDS = 10, 20
# What the worse move costs at each position, and so scores: 10 less one for each 1% or part of one.
_WORSE = (
    (0.01, 9),
    (0.0101, 8),
    (0.03, 7),
    (0.07, 3),
    (0.095, 0),
    (0.25, 0),
    (0.045, 5),
    (0.02, 8),
    (0.0601, 3),
    (0.12, 0),
)


def positions():
    """In place of the calculator's, which would take most of a run's time. Hitting is best."""
    return [Position(("TS", "6H"), "TD", {Move.HIT: 0.0, Move.STAND: cost}) for cost, _ in _WORSE]


def _points(answers):
    return sum(
        {"hit": 10, "stand": worse, None: 0}[move]
        for (move, _), (_, worse) in zip(answers, _WORSE, strict=True)
    )


def _closed(answers):
    """Once its day is over, each position that was not reached counts as a timeout."""
    return answers + [[None, 1000 * SECONDS]] * (POSITIONS - len(answers))


class Skill:
    def __init__(self, model):
        self._model = model
        self.last_begun = {}
        # By user and period: each day's (score, milliseconds), and the sums of those that count.
        self.days, self.scores = {}, {}
        # By user and day: the answers so far, and when the last was made.
        self._open = {}
        # Those of them that a season which has ended took as they stood.
        self._counted = set()

    def follow(self, cause, rows):
        for key, row in rows.items():
            if row is None:
                self._open.pop(key, None)
                continue
            if key not in self._open:
                self._begin(cause, *key)
            (before, since), answers = self._open[key], msgspec.json.decode(row[0])
            if answers == before:
                continue
            if answers == _closed(before) and key[1] < cause.at // DAY:
                self._model.counts["challenges closed unfinished"] += 1
            elif answers[:-1] != before:
                raise Broken(f"a challenge's answers went from {before} to {answers}")
            else:
                self._check_answer(cause, key, len(before), *answers[-1], since)
            self._open[key] = answers, cause.at
            if len(answers) == POSITIONS:
                self._score(*key, answers, row[1])

    def end_season(self, season, at):
        for (user, day), (answers, _) in self._open.items():
            begun = len(answers) < POSITIONS and any(move for move, _ in answers)
            if begun and day < at // DAY and (user, day) not in self._counted:
                self._counted.add((user, day))
                self._enter(user, _closed(answers), [season])

    def restored(self):
        """A challenge counts as it stood, since its positions may have been seen."""
        saved = self._model.saved["challenges"]
        if any(score is None for _, score in saved.values()):
            raise Broken("a challenge outlived a restore")
        for key, (answers, since) in list(self._open.items()):
            if key not in saved:
                del self._open[key]
            elif len(answers) < POSITIONS:
                self._open[key] = _closed(answers), since
                self._score(*key, _closed(answers), saved[key][1])

    def check(self, cause):
        saved = {key: row[:2] for key, row in self._model.saved["skill_scores"].items()}
        if saved != self.scores:
            wrong = saved.items() ^ self.scores.items()
            raise Broken(f"the skill board is wrong after {cause.job}: {wrong}")

    def _begin(self, cause, user, day):
        if cause.job != jobs.BEGIN_CHALLENGE or (user, day) != (cause.act.user, cause.at // DAY):
            raise Broken(f"{cause.job} began a challenge for {user} on day {day}")
        if self.last_begun.get(user) == day:
            raise Broken(f"{user} had a second challenge in a day")
        self._model.check_may_play(user, cause.at)
        self._model.open_account(user, cause.at)
        self.last_begun[user], self._open[user, day] = day, ([], cause.at)

    def _check_answer(self, cause, key, step, move, milliseconds, since):
        if move is None:
            if cause.at - since < SECONDS:
                raise Broken(f"a position timed out after {cause.at - since:.1f} s")
        elif cause.job != jobs.ANSWER or (*key, step, move) != (
            cause.act.user,
            *cause.act.intent.details,
        ):
            raise Broken(f"{move} was taken as the answer to position {step}, from {cause.act}")
        elif milliseconds > 1000 * min(SECONDS, cause.at - since) + 1:
            raise Broken(f"an answer counted as taking {milliseconds} ms")

    def _score(self, user, day, answers, stored):
        if stored != (score := _points(answers)):
            raise Broken(f"a challenge scored {stored}, and should have scored {score}")
        self._model.counts["challenges finished"] += 1
        self._model.badges.challenge_scored(user, score, answers)
        season, *others = self._model.boards.periods(day * DAY)
        self._enter(user, answers, others if (user, day) in self._counted else [season, *others])
        self._counted.discard((user, day))

    def _enter(self, user, answers, periods):
        for period in periods:
            days = self.days.setdefault((user, period), [])
            days.append((_points(answers), sum(spent for _, spent in answers)))
            days.sort(key=lambda result: (-result[0], result[1]))
            del days[5 if period.startswith("week") else 15 :]
            self.scores[user, period] = tuple(map(sum, zip(*days, strict=True)))
