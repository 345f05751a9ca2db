"""Short ways to put a question."""

from dataclasses import replace

from bot.game.legal import bar_to_playing
from bot.game.rules import BLACKJACK_PAYS, FIVE_STAND_PAYS, PRESETS, Doubling
from bot.game.state import PLAYING_MOVES
from bot.odds.question import Question, tally, unseen_cards

CLASSIC, ARCADE, VEGAS = PRESETS["classic"], PRESETS["arcade"], PRESETS["vegas"]


def ask(rules, hand, up, unseen=None, moves=None, hands=1):
    """Cards are strings of ranks. The default is every legal playing move, off a fresh shoe."""
    cards = tuple(rank + "S" for rank in hand)
    counts = unseen_cards(rules.decks, [*hand, up]) if unseen is None else tally(unseen)
    if moves is None:
        moves = [move for move in PLAYING_MOVES if not bar_to_playing(rules, cards, hands, move)]
    return Question(rules, cards, up + "S", counts, tuple(moves), hands)


def random_rules(rng, **fixed):
    choices = {
        "hole_card": (False, True),
        "hit_soft_17": (False, True),
        "blackjack_pays": BLACKJACK_PAYS,
        "double": list(Doubling),
        "double_after_split": (False, True),
        "max_hands": (1, 2, 3, 4),
        "surrender": (False, True),
        "stand_on_21": (False, True),
        "five_stand": (None, None, *FIVE_STAND_PAYS),
    }
    return replace(VEGAS, **{name: rng.choice(values) for name, values in choices.items()} | fixed)
