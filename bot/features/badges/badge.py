"""Every badge. None is for volume, big bets or chips, and none pays."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.game.rules import MAX_HANDS, Rules
from bot.words import N_


@dataclass(frozen=True)
class Badge:
    # It is stored and exported, so it may never change.
    key: str
    # These two are catalogue entries.
    name: str
    how: str
    # Whether it can be earned under these rules.
    allowed: Callable[[Rules], bool] = lambda rules: True


def _splits(rules: Rules) -> bool:
    return rules.max_hands > 1


PERFECT = Badge("perfect", N_("Full marks"), N_("Score 100 in the daily challenge."))
QUICK = Badge(
    "quick", N_("Quick thinker"), N_("Score 90 or more in the daily challenge, within a minute.")
)
WEEK = Badge("week", N_("A week's streak"), N_("Reach a 7-day streak in the daily challenge."))
COUNTER = Badge(
    "counter", N_("Card counter"), N_("Get every counting position of a daily challenge right.")
)
DEVIATION = Badge(
    "deviation",
    N_("Off the chart"),
    N_("Make the best move where the count overturns the chart."),
    # One round's cards hardly move the count of a larger shoe.
    lambda rules: rules.penetration > 0 or rules.decks <= 4,
)
RUN_OF_20 = Badge("run_20", N_("Steady hand"), N_("Make 20 best moves in a row at the table."))
RUN_OF_50 = Badge("run_50", N_("Flawless"), N_("Make 50 best moves in a row at the table."))

SEVENS = Badge("sevens", N_("Three sevens"), N_("Make 21 with 7-7-7."))
STRAIGHT = Badge("straight", N_("Six, seven, eight"), N_("Make 21 with 6-7-8, in any order."))
FIVE_CARD_21 = Badge("five_card_21", N_("Five-card 21"), N_("Make 21 with five cards."))
SIX_CARDS = Badge(
    "six_cards",
    N_("Six-card hand"),
    N_("Hold six cards without going bust."),
    lambda rules: rules.five_stand is None,
)
SPADES = Badge(
    "spades", N_("The black jack"), N_("Get a blackjack with the ace and jack of spades.")
)
DEAD_HEAT = Badge(
    "dead_heat", N_("Dead heat"), N_("Get a stand-off with blackjack against blackjack.")
)
SWEEP = Badge("sweep", N_("Clean sweep"), N_("Win every hand of a split."), _splits)
TWIN_ACES = Badge("twin_aces", N_("Twin aces"), N_("Split aces, and make 21 twice."), _splits)
FOUR_HANDS = Badge(
    "four_hands",
    N_("Four hands"),
    N_("Split into four hands."),
    lambda rules: rules.max_hands == MAX_HANDS,
)

LEAGUE_TITLE = Badge("league_title", N_("League champion"), N_("Win a season of the league."))
SKILL_TITLE = Badge("skill_title", N_("Skill champion"), N_("Win a season of the skill board."))
DOUBLE_TITLE = Badge(
    "double_title", N_("Double crown"), N_("Win the league and the skill board in one season.")
)
OF_A_SEASON = LEAGUE_TITLE, SKILL_TITLE, DOUBLE_TITLE
TOURNAMENT_TITLE = Badge("tournament_title", N_("Tournament winner"), N_("Win a tournament."))

# In the order of the page, under their headings.
GROUPS = {
    N_("Skill"): (PERFECT, QUICK, WEEK, COUNTER, DEVIATION, RUN_OF_20, RUN_OF_50),
    N_("Rare hands"): (
        *(SEVENS, STRAIGHT, FIVE_CARD_21, SIX_CARDS, SPADES, DEAD_HEAT),
        *(SWEEP, TWIN_ACES, FOUR_HANDS),
    ),
    N_("Titles"): (*OF_A_SEASON, TOURNAMENT_TITLE),
}
BY_KEY = {badge.key: badge for group in GROUPS.values() for badge in group}
