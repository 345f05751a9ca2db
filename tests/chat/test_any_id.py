"""Any id is nobody's, or is read as values that a button would draw as the same press."""

import random
import re

from tests.chat.test_altered_buttons import JUNK, NUMBERS, WORDS
from tests.chat.test_buttons import POSTED

IDS = [f"bj:{entry.split()[0]}" for entry in re.split(r"[|\n]", POSTED.strip())]


def fuzz(router, seed, tries):
    """Returns how many altered ids were still a button's."""
    chance, accepted = random.Random(seed), 0

    def read(custom_id):
        return router.press_in({"custom_id": custom_id})

    for _ in range(tries):
        posted = chance.choice(IDS)
        assert read(posted), posted
        # The words are at the even places, with the marks between them.
        parts = re.split("([:.])", posted)
        for _ in range(chance.randint(1, 2)):
            word = str(chance.choice(chance.choice((JUNK, WORDS, NUMBERS, NUMBERS))))
            at = chance.randrange(0, len(parts), 2)
            parts[at] = chance.choice((word, word, f"{parts[at]}:{word}", parts[at] + word))
        altered = "".join(parts)
        try:
            press = read(altered)
        except Exception as error:
            raise AssertionError(repr(altered)) from error
        if press:
            accepted += 1
            drawn = press.button.id(*press.values, owner=press.owner or 0)
            again = read(drawn)
            assert again and again[:2] == press[:2], (altered, drawn)
            assert altered.endswith(drawn.rpartition(":")[2].rpartition(".")[2]), (altered, drawn)
    return accepted


def test_an_altered_id_is_nobodys_or_is_drawn_again_as_the_same_press(club):
    assert 100 < fuzz(club.bot.router, seed=1, tries=3000) < 1500
