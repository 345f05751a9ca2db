"""Whatever is typed, in any language, gives the value that it says or is refused in words.

Each `fuzz_` function returns how many of its cases were accepted. `benchmarks/fuzz.py` runs them.
"""

import random
import re
from contextlib import closing
from fractions import Fraction

from bot.core import text as wording
from bot.core.amounts import What, is_share, read_amount, tidy
from bot.core.durations import HOUR, LONGEST_BREAK, read_duration, read_wait
from bot.core.refusal import Refusal
from bot.features.admin.declared import SETTINGS
from bot.features.moderation.service import read_length
from bot.features.tournament import lobby
from bot.game.chips import CHIP
from bot.words import chips, typed
from bot.words.vocabulary import fold, heard
from tests.support.casino import START, House
from tests.support.languages import every_locale, retyped, typing_in

SIGNS = [*"0112559..,,  %$-k()٣²İ\u0301\u200b", "000", "ﷺ", "\ud83d"]
MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
UNITS = {"minutes": 60, "h": HOUR, "hours": HOUR, "d": 24 * HOUR, "weeks": 168 * HOUR}
MARKUP = [
    *"*_`~|<>@#:[]\\\n\u202e\u3164",
    "@everyone",
    "<@1>",
    "<:ab:1>",
    "https://a.b",
    "🪙",
    "Gold",
]
REFUSED = object()


def outcome(read, text, **limits):
    try:
        return read(text, **limits)
    except Refusal as refusal:
        # Text that cannot be encoded could not be sent.
        assert 0 < len(refusal.explain().encode()) < 1500, text
        return REFUSED
    except Exception as error:
        raise AssertionError(repr(text)) from error


def junk(chance):
    own = heard.get()
    words = [*own.words, *own.counts, *own.multiples, *own.units, *own.fillers, "h", "day"]
    pieces = (chance.choice(chance.choice((words, SIGNS, SIGNS))) for _ in range(6))
    return "".join(list(pieces)[: chance.randint(0, 6)]) * chance.choice([*[1] * 200, 1000])


def amount(text, least=1, most=10**17, step=1):
    return read_amount(text, What.AMOUNT, least=least, most=most, spare=12_345, step=step)


def fuzz_amounts(locale, seed, tries):
    chance, accepted = random.Random(seed), 0
    with typing_in(locale):
        own = heard.get()
        for _ in range(tries):
            value = chance.randrange(1, 10 ** chance.randint(1, 9)) * chance.choice((1, CHIP))
            assert amount(shown := retyped(chance, chips(value))) == value, shown
            word, size = chance.choice([*(own.multiples | MULTIPLES).items()])
            said = f"{chips(value)}{chance.choice(('', ' '))}{word}"
            said = retyped(chance, f"{said} {chance.choice(['', 'chips', *own.chips])}")
            # With a multiple, 1.500 may be one and a half, as it is in English.
            if not (word and re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", chips(value))):
                assert outcome(amount, said) in (value * size, REFUSED), said
            text = junk(chance)
            read = outcome(amount, text, least=CHIP, most=10**9, step=CHIP)
            if read is not REFUSED:
                accepted += 1
                assert type(read) is int and read in range(CHIP, 10**9 + 1, CHIP), text
                if not is_share(text) and re.fullmatch(r"[^\w(]*[0-9., ]+\W*", fold(text)):
                    assert re.sub(r"\D", "", fold(text)).strip("0") == str(read).strip("0"), text
    return accepted


def fuzz_durations(locale, seed, tries):
    """Those of a break, of a ban and of a tournament's start."""
    chance, accepted = random.Random(seed), 0
    with typing_in(locale):
        own = heard.get()
        for _ in range(tries):
            units = chance.sample([*(own.units | UNITS).items()], chance.randint(1, 3))
            parts = [(chance.choice((1, 2, 12, 90, Fraction(3, 2))), *unit) for unit in units]
            gap, mark = chance.choice(("", " ")), chance.choice(".,"[: 1 + own.decimal_comma])
            said = " ".join(f"{float(n):g}{gap}{word}".replace(".", mark) for n, word, _ in parts)
            said, seconds = retyped(chance, said), int(sum(n * size for n, _, size in parts))
            assert outcome(read_duration, said) in (seconds, REFUSED), said
            for text in (said, junk(chance)):
                assert (wait := read_wait(text) or 0) >= 0
                if (read := outcome(read_duration, text)) is not REFUSED:
                    accepted += 1
                    assert type(read) is int and HOUR <= read == wait <= LONGEST_BREAK, text
                forever = tidy(text) == "for good"
                assert outcome(read_length, text) == (None if forever else read), text
                assert outcome(lobby._read_start, text, now=START) in (START + wait, REFUSED), text
    return accepted


def fuzz_words(locale, seed, tries):
    """`all`, `yes`, `off` and the like. With a stray sign in it, a word never means another."""
    chance, accepted = random.Random(seed), 0
    with typing_in(locale):
        known = heard.get().words | {word: word for word in typed.WORDS}
        for _ in range(tries):
            word, meaning = chance.choice([*known.items()])
            same = {meaning, *typed.items(typed.WORDS[meaning][1])}
            same |= {shown.lower() for shown, means in typed.SUGGESTED.items() if means == meaning}
            said = retyped(chance, word)
            assert tidy(said) in same, said
            cut = chance.randint(0, len(said))
            text = said[:cut] + chance.choice(SIGNS) + said[cut:]
            if (read := tidy(text)) in typed.WORDS:
                accepted += 1
                assert read == meaning, text
    return accepted


def fuzz_currencies(seed, tries):
    chance, accepted = random.Random(seed), 0
    with closing(House()) as house, closing(House()) as next_host:

        def choose(text):
            house.settings(currency=SETTINGS["currency"].kind.read(text))
            return house.do(lambda tx: tx.settings)

        for _ in range(tries):
            # Discord sends no half of an emoji.
            text = "".join(chance.choices(MARKUP + SIGNS[:-1], k=chance.choice((0, 1, 2, 5, 20))))
            if (settings := outcome(choose, text)) is REFUSED:
                continue
            accepted += 1
            assert settings.currency.split() == text.split(), text
            shown = wording.money(5 * CHIP, settings)
            assert shown[2:].strip() and len(shown) < 100, text
            assert not re.search(r"\n|\u202e|@everyone|<@|://|(?<!\\)[*`|]", shown), text
            if accepted % 20 == 1:
                next_host.load(house.export())
                assert next_host.do(lambda tx: tx.settings) == settings, text
    return accepted


@every_locale
def test_any_text_is_its_own_amount_or_is_refused(locale):
    assert 10 < fuzz_amounts(locale, seed=0, tries=300) < 150


@every_locale
def test_any_text_is_its_own_length_of_time_or_is_refused(locale):
    assert 25 < fuzz_durations(locale, seed=0, tries=150) < 200


@every_locale
def test_a_word_keeps_its_meaning_however_it_is_typed(locale):
    assert 0 < fuzz_words(locale, seed=0, tries=300) < 150


def test_any_currency_is_refused_or_is_shown_as_plain_text():
    assert 20 < fuzz_currencies(seed=0, tries=100) < 90
