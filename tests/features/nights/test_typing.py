"""Times and zones as people type them, and as nobody would."""

import random
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, reset_tzpath

import pytest

from bot.core.durations import DAY, HOUR
from bot.core.refusal import Refusal
from bot.features.nights import schedule, zones
from bot.words.locales import LOCALES
from tests.support.languages import retyped

PIECES = [*"0123456789:. /_-+hapm\n\0\\%(", "am", "PM", "12", "24", "٣", "８", "²", "時", "İ", ".."]


def test_every_minute_is_read_however_it_is_written():
    for hour in range(24):
        for minute in range(60):
            half, short = "ap"[hour // 12], hour % 12 or 12
            written = [
                f"{hour:02}:{minute:02}",
                f" {hour}.{minute:02} Uhr",
                f"{hour}h{minute:02}",
                f"{short:02}:{minute:02} {half.upper()}M",
                f"{short}:{minute:02}\u202f{half}.m.",
                *([f"{hour}h", f"{short}{half}m"] if minute == 0 else []),
            ]
            assert set(map(schedule.read_time, written)) == {hour * 60 + minute}


@pytest.mark.parametrize(
    "text", ["", "8", "12", "24:00", "20:60", "13pm", "0am", "20:5", "-1:00", "8pm EST", "2000"]
)
def test_a_doubtful_time_is_refused(text):
    with pytest.raises(Refusal, match="`20:00`"):
        schedule.read_time(text)


def fuzz_times(seed, tries):
    rng, read = random.Random(seed), 0
    for _ in range(tries):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 5)))
        try:
            hour, minute = divmod(schedule.read_time(text), 60)
        except Refusal as refusal:
            assert "`8pm`" in refusal.explain()
            continue
        read += 1
        numbers = [*map(int, re.findall(r"\d+", text.replace("²", "2"))), 0]
        assert hour < 24 and (hour % 12, minute) == (numbers[0] % 12, numbers[1]), text
        assert schedule.read_time(schedule.write_time(60 * hour + minute)) == 60 * hour + minute
    return read


def test_any_text_is_a_time_with_its_own_digits_or_is_refused():
    assert fuzz_times(1, 20_000) > 100


def fuzz_days(seed, tries):
    rng, read = random.Random(seed), 0
    for _ in range(tries):
        day = rng.randrange(7)
        name, cut = retyped(rng, schedule.DAYS[day]), rng.randrange(7)
        assert schedule.read_day(name) == day, name
        text = name[:cut] + "".join(rng.choices(PIECES, k=rng.randint(0, 2))) + name[cut:]
        try:
            assert schedule.read_day(text) == day, text
            read += 1
        except Refusal as refusal:
            assert "`friday`" in refusal.explain()
    return read


def test_any_text_is_its_own_day_or_is_refused():
    assert 50 < fuzz_days(1, 300) < 200


def fuzz_zones(seed, tries):
    rng, names, read = random.Random(seed), sorted(zones.names()), 0
    for _ in range(tries):
        name = rng.choice(names)
        cut = rng.randrange(len(name))
        text = name[:cut] + "".join(rng.choices(PIECES, k=rng.randint(0, 2))) + name[cut:]
        text = rng.choice((text, text.upper(), text[cut:], f"../{text}"))
        assert set(zones.search(text, "en-US", 25)) <= zones.names()
        try:
            assert (zone := ZoneInfo(zones.read(text)).key) in zones.names()
            assert zones.read(zone) == zone, text
            read += 1
        except Refusal as refusal:
            assert "`Europe/London`" in refusal.explain()
    return read


def test_any_text_is_a_zone_that_loads_or_is_refused():
    assert fuzz_zones(2, 1000) > 100


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("europe/london", "Europe/London"),
        (" America / New York ", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("İSTANBUL", "Europe/Istanbul"),
        ("san francisco", "America/Los_Angeles"),
        ("US/Eastern", "US/Eastern"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_read_by_name_or_city(text, zone):
    assert zones.read(text) == zone


def test_a_search_finds_countries_and_local_names_in_every_language():
    assert zones.search("germany", "en-US", 1) == ["Europe/Berlin"]
    assert zones.search("Warschau", "de", 1) == ["Europe/Warsaw"]
    assert all(len(zones.search("", locale, 25)) == 25 for locale in LOCALES)


def test_every_zone_keeps_a_weekly_time_on_a_host_with_no_zones_of_its_own():
    """As on Windows."""
    reset_tzpath([])
    ZoneInfo.clear_cache()
    rng = random.Random(3)
    try:
        for zone in sorted(zones.names()):
            day, minute = rng.choice((5, 6)), rng.choice((0, 90, 150, 1410))
            at = schedule.next_after(
                datetime(2026, 1, 1, tzinfo=UTC).timestamp(), day, minute, zone
            )
            for _week in range(52):
                before, at = at, schedule.next_after(at, day, minute, zone)
                assert abs(at - before - 7 * DAY) <= 2 * HOUR, zone
    finally:
        reset_tzpath()
        ZoneInfo.clear_cache()
