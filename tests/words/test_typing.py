"""Amounts and lengths of time, as people type them in each language."""

import json
import random
import re
from pathlib import Path

import pytest

from bot.chat import suggestions as chat_suggestions
from bot.core.amounts import What, is_max, is_share, read_amount, tidy
from bot.core.durations import DAY, read_duration, read_wait
from bot.core.players import Player
from bot.core.refusal import Impossible, Refusal
from bot.core.settings import Settings
from bot.features.bank.service import Account
from bot.features.moderation import service as moderation
from bot.features.table import suggestions
from bot.game.chips import CHIP
from bot.words import chips, speaking
from tests.support.languages import TRANSLATED, every_locale, typing_in
from tests.words.record_release import LIMITS

RELEASED = json.loads(Path(__file__).with_name("released_input.json").read_text())
AMOUNTS = {
    "en-US": {"%50": 400, "％ ２５": 200, "MİN": 0.01, "all ın": 800},
    "es-ES": {"todo": 800, "MAXIMO": 800, "1,5k": 1500, "1.000": 1000, "2 mil": 2000, "mil": 1000},
    "es-419": {"1,5k": 1500, "1.000.000": 10**6, "medio millon": 500_000, "25 fichas": 25},
    "pt-BR": {"Metade": 400, "R$ 1.234,50": 1234.5, "1,5 mi": 1_500_000, "tudo (800)": 800},
    "fr": {"tapis": 800, "moitie": 400, "1\u202f000,5": 1000.5, "12,5 %": 100, "deux mille": 2000},
    "de": {"HÄLFTE": 400, "halfte": 400, "0,500": 0.5, "1,000": 1000, "2 Mio.": 2 * 10**6},
    "tr": {"HEPSİ": 800, "HEPSI": 800, "YARISI": 400, "yarisi": 400, "%12,5": 100, "5 BİN": 5000},
    "ru": {"ВСЁ": 800, "все": 800, "3к": 3000, "1,5 млн": 1_500_000, "1 000 фишек": 1000},
    "ja": {
        "全額": 800,
        "半分": 400,
        "１万": 10_000,
        "1万5000": 15_000,
        "1.5万": 15_000,
        "千": 1000,
    },
    "zh-CN": {"梭哈": 800, "两万": 20_000, "1w": 10_000, "1万5千": 15_000, "1亿": 10**8},
}
DURATIONS = {
    "es-419": {"3 días": 3, "3 DIAS": 3, "una semana": 7, "por 2 meses": 60, "1 ano": 365},
    "pt-BR": {"duas semanas": 14, "1 mês": 30, "meio dia": 0.5},
    "fr": {"3j": 3, "un an": 365, "1 mois": 30, "quinze jours": 15},
    "de": {"2 Wochen": 14, "für einen Monat": 30, "1,5 Tage": 1.5, "12 Std.": 0.5},
    "tr": {"3 GÜN": 3, "İKİ HAFTA": 14, "1 YIL": 365, "on iki saat": 0.5, "altı ay": 180},
    "ru": {"3 дня": 3, "на две недели": 14, "полгода": 182.5, "5 ДНЕЙ": 5},
    "ja": {"1週間": 7, "３日間": 3, "6ヶ月": 180, "半年": 182.5},
    "zh-CN": {"三天": 3, "两个星期": 14, "半个月": 15, "12小时": 0.5},
}
# The letters that are refused as meaning two things. Billón and Billion are a million millions.
DOUBTFUL_MULTIPLES = {"es": "[mb]", "pt": "m", "fr": "[mb]", "de": "b", "tr": "b"}
DOUBTFUL_UNITS = {"tr": r"[hd]s?$"}


def read(text):
    return read_amount(text, What.AMOUNT, least=1, most=10**17, spare=800 * CHIP, step=1) / CHIP


@pytest.mark.parametrize("locale", AMOUNTS)
def test_amounts_are_read_in_the_typists_language(locale):
    with typing_in(locale):
        assert {text: read(text) for text in AMOUNTS[locale]} == AMOUNTS[locale]


@pytest.mark.parametrize("locale", DURATIONS)
def test_so_are_lengths_of_time(locale):
    with typing_in(locale):
        assert {text: read_duration(text) / DAY for text in DURATIONS[locale]} == DURATIONS[locale]


@pytest.mark.parametrize(
    ("locale", "text", "seconds"),
    [
        ("es-ES", "en 1 hora y 30 minutos", 5400),
        ("fr", "une demi-heure", 1800),
        ("tr", "5 dk sonra", 300),
        ("ru", "через 5 мин", 300),
        ("ja", "1時間30分後", 5400),
        ("de", "1h 30 Minuten", 5400),
        ("de", "eins", None),
        ("ja", "1時間半", None),
        ("fr", "1h30", None),
    ],
)
def test_a_wait_may_have_parts(locale, text, seconds):
    with typing_in(locale):
        assert read_wait(text) == seconds


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        *((locale, "1.000") for locale in ("en-US", "it", "es-419", "fr", "ru", "ja")),
        *(("es-ES", text) for text in ("1.500 mil", "1,500 mil", "1.00,5", "10 20", "1,2,3")),
        ("ja", "1,5k"),
        ("zh-CN", "1万5"),
        ("zh-CN", "1千2万"),
        ("zh-CN", "1.5万5000"),
    ],
)
def test_what_could_be_two_amounts_is_refused(locale, text):
    with typing_in(locale), pytest.raises(Refusal, match="is ambiguous"):
        read(text)


def test_another_languages_words_are_not_guessed_at():
    with typing_in("de"), pytest.raises(Refusal, match="is not an amount"):
        read("2 mil")
    for locale, text in (("en-US", "3 días"), ("ja", "1月"), ("es-ES", "1.000 horas")):
        with typing_in(locale), pytest.raises(Refusal, match="is not a break"):
            read_duration(text)


def test_words_mean_the_same_for_insurance_settings_and_bans():
    with typing_in("tr"):
        assert [tidy(word) for word in ("EVET", "HAYIR", "bire bir")] == ["yes", "no", "even"]
        assert (is_share("%50"), is_share("yarısı"), is_max("en çok")) == (True, True, True)
        assert moderation.read_length("SÜRESİZ") is None


@every_locale
def test_all_that_the_first_release_accepted_keeps_its_meaning(locale):
    amounts, durations = RELEASED["amounts"], RELEASED["durations"]
    assert len(amounts) > 500 and len(durations) > 200
    with typing_in(locale):
        for read_one, released, doubtful in (
            (lambda text: read_amount(text, What.AMOUNT, **LIMITS), amounts, DOUBTFUL_MULTIPLES),
            (read_duration, durations, DOUBTFUL_UNITS),
        ):
            for text, meaning in released.items():
                try:
                    assert read_one(text) == meaning, text
                except Impossible as refusal:
                    assert "could mean" in str(refusal)
                    assert re.search(doubtful[locale[:2]], text, re.IGNORECASE), text
        for word in ("even", "even money", "no", "no insurance", "half your bet"):
            assert tidy(word.upper()) == word


@every_locale
def test_an_amount_shown_in_any_language_is_read_back_or_refused(locale):
    chance = random.Random(0)
    amounts = [chance.randrange(1, 10**size) * step for size in range(1, 13) for step in (1, CHIP)]
    for shown_in in ("en-US", *TRANSLATED):
        with speaking(shown_in):
            shown = {chips(amount): amount for amount in (*amounts, 1000 * CHIP)}
        for text, amount in shown.items():
            with typing_in(locale):
                try:
                    assert read_amount(text, What.AMOUNT, **LIMITS) == amount, text
                except Refusal as refused:
                    assert shown_in != locale and "is ambiguous" in str(refused), text


@every_locale
def test_a_suggestion_means_the_same_by_its_name_as_by_its_value(locale):
    account = Account(**dict.fromkeys(Account._fields))._replace(
        player=Player(1, 1, "Ann", 4321 * CHIP, last_bet=1000 * CHIP), settings=Settings()
    )
    with typing_in(locale):
        for offered, meaning in (
            (suggestions.bets("", account), read),
            (chat_suggestions.matching("", chat_suggestions.ROUND_NUMBERS), read),
            (chat_suggestions.matching("", chat_suggestions.DURATIONS), read_duration),
        ):
            assert len(offered) >= 4
            assert [meaning(one.name) for one in offered] == [meaning(one.value) for one in offered]
