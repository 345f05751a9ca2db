"""Time zones, by IANA name or by city.

The names are the `tzdata` package's, so every host takes the same ones, and Windows has them too.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import get_timezone_location

from bot.core.refusal import Impossible
from bot.sentence import Quoted
from bot.words import catalogue
from bot.words.vocabulary import fold

UTC = "UTC"

# Whoever types these means a clock with daylight saving, and the zones of these names have none.
_MISLEADING = ("EST", "MST", "Factory")
# They are suggested first.
_COMMON = (
    *("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"),
    *("America/Mexico_City", "America/Sao_Paulo", "Europe/London", "Europe/Paris"),
    *("Europe/Berlin", "Europe/Madrid", "Europe/Warsaw", "Europe/Istanbul", "Europe/Moscow"),
    *("Asia/Kolkata", "Asia/Jakarta", "Asia/Manila", "Asia/Shanghai", "Asia/Seoul", "Asia/Tokyo"),
    *("Australia/Sydney", UTC),
)
# Large cities that no zone is named for.
_OTHER_CITIES = {
    "America/New_York": "Atlanta, Boston, Miami, Philadelphia, Washington DC",
    "America/Chicago": "Austin, Dallas, Houston",
    "America/Los_Angeles": "Las Vegas, San Diego, San Francisco, Seattle",
    "America/Toronto": "Ottawa",
    "America/Edmonton": "Calgary",
    "America/Sao_Paulo": "Brasilia, Rio de Janeiro",
    "Europe/London": "Edinburgh, Glasgow, Manchester",
    "Europe/Berlin": "Frankfurt, Hamburg, Munich",
    "Europe/Madrid": "Barcelona",
    "Europe/Rome": "Milan",
    "Europe/Istanbul": "Ankara",
    "Africa/Johannesburg": "Cape Town",
    "Asia/Kolkata": "Bangalore, Bengaluru, Delhi, Mumbai, New Delhi",
    "Asia/Shanghai": "Beijing, Shenzhen",
    "Asia/Tokyo": "Osaka",
    "Pacific/Auckland": "Wellington",
}


@cache
def names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


def read(text: str) -> str:
    """The IANA name of a zone that was typed by that name, or by its city."""
    if zone := _by_name().get(_key(text)):
        return zone
    raise Impossible(
        "{text} is not a time zone. Type a large city and pick from the list, or try "
        "`Europe/London` or `America/New_York`.",
        text=Quoted(text),
    )


def search(typed: str, locale: str, most: int) -> list[str]:
    """The zones with a word that starts so, in their name, city or country. Best first."""
    key = _key(typed)
    exact = [_by_name()[key]] if key in _by_name() else []
    begun = f" {key.replace('/', ' ')}"
    found = (zone for zone, words in _words(locale.partition("-")[0]).items() if begun in words)
    return list(dict.fromkeys([*exact, *found]))[:most]


def city(zone: str) -> str:
    # Babel would call the likes of `Etc/GMT+5` an unknown city.
    if "/" not in zone or zone.startswith("Etc/"):
        return zone
    return get_timezone_location(ZoneInfo(zone), locale=catalogue.language(), return_city=True)


def _key(text: str) -> str:
    return re.sub(" ?/ ?", "/", fold(text.replace("_", " ")))


@cache
def _countries() -> dict[str, str]:
    """The zones that people live in, each under its present name, with its country's code."""
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in table if not line.startswith("#"))
    return dict.fromkeys(_COMMON, "") | {row[2]: row[0] for row in rows}


def _cities(zone: str) -> Iterator[str]:
    yield zone.rpartition("/")[2]
    yield from filter(None, _OTHER_CITIES.get(zone, "").split(", "))


@cache
def _by_name() -> dict[str, str]:
    cities = {_key(city): zone for zone in _countries() for city in _cities(zone)}
    return {_key(zone): zone for zone in names().difference(_MISLEADING)} | cities


@cache
def _words(language: str) -> dict[str, str]:
    """What each zone is found by, in English and in the typist's language."""
    spoken = [Locale("en"), Locale.parse(language)]

    def known_as(zone: str, country: str) -> Iterator[str]:
        yield zone.replace("/", " ")
        yield from _cities(zone)
        for locale in spoken:
            yield locale.time_zones.get(zone, {}).get("city", "")
            yield locale.territories.get(country, "")

    return {zone: " " + _key(" ".join(known_as(zone, code))) for zone, code in _countries().items()}
