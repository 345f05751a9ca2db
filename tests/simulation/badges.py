"""The badges that a server's players must have, from their hands, challenges and titles.

The coach grades nothing here, so nobody may have a badge for table play or for counting.
"""

from tests.simulation import jobs
from tests.simulation.broken import Broken
from tests.simulation.referee import best

# The model keeps no streaks.
_UNCHECKED = "week"
_RECKONED_AFTER = (*jobs.SEASON_ENDS, jobs.STRIKE, jobs.DELETE, jobs.RESET)


def rare(seat):
    hands = seat.hands
    for hand in hands:
        ranks, total = "".join(sorted(card[0] for card in hand.cards)), best(hand.cards)
        if ranks in ("777", "678"):
            yield "sevens" if ranks == "777" else "straight"
        if len(ranks) == 5 and total == 21:
            yield "five_card_21"
        if len(ranks) >= 6 and total <= 21:
            yield "six_cards"
    if seat.blackjack and sorted(hands[0].cards) == ["AS", "JS"]:
        yield "spades"
    if seat.blackjack and hands[0].net == 0:
        yield "dead_heat"
    if len(hands) > 1 and min(hand.net for hand in hands) > 0:
        yield "sweep"
    if hands[0].cards[0][0] == "A" and [best(hand.cards) for hand in hands].count(21) > 1:
        yield "twin_aces"
    if len(hands) == 4:
        yield "four_hands"


class Badges:
    def __init__(self, model):
        self._model = model
        # By user and badge: whether others may see it. A season's titles are read from the boards.
        self._earned = {}
        # By user and badge: when the bot says that it was first earned.
        self._dates = {}
        self._changed = False

    def earn(self, user, badge, public=True):
        self._earned[user, badge] = public or self._earned.get((user, badge), False)
        self._changed = True
        self._model.counts[f"badges: {badge}"] += 1

    def seat_settled(self, seat, private):
        for badge in rare(seat):
            self.earn(seat.user, badge, not private)

    def challenge_scored(self, user, score, answers):
        if score == 100:
            self.earn(user, "perfect")
        in_time = all(move for move, _ in answers) and sum(ms for _, ms in answers) <= 60_000
        if score >= 90 and in_time:
            self.earn(user, "quick")

    def forget(self, user):
        kept = {key: public for key, public in self._earned.items() if key[0] != user}
        self._model.counts["badges deleted"] += len(self._earned) - len(kept)
        self._earned = kept

    def follow(self, changes):
        self._changed |= "badges" in changes

    def finish(self, cause):
        if cause.job == jobs.RESET:
            self._earned.clear()
        if self._changed or cause.job in _RECKONED_AFTER:
            self.check(cause)

    def check(self, cause):
        rows = {
            key: row for key, row in self._model.saved["badges"].items() if key[1] != _UNCHECKED
        }
        saved = {key: bool(public) for key, (_, public) in rows.items()}
        due = self._earned | dict.fromkeys(self._titles(), True)
        if wrong := {key: (saved.get(key), due.get(key)) for key, _ in saved.items() ^ due.items()}:
            raise Broken(f"the badges are wrong after {cause.job}: (saved, due) is {wrong}")
        for key, (at, _) in rows.items():
            if self._dates.get(key, at) != at:
                raise Broken(f"a badge was earned twice: {key}")
        self._dates, self._changed = {key: at for key, (at, _) in rows.items()}, False

    def _titles(self):
        boards = self._model.boards
        league, skill = (
            {key for key in board if key[1].startswith("champion")}
            for board in (boards.league, boards.skill.scores)
        )
        titles = {"league_title": league, "skill_title": skill, "double_title": league & skill}
        return [(user, badge) for badge, crowns in titles.items() for user, _ in crowns]
