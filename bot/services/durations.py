"""Lengths of time, and reading what people type for one."""

import re

from bot.services.amounts import tidy
from bot.services.refusals import UnreadableDuration

HOUR = 3600
DAY = 24 * HOUR
LONGEST_BREAK = 5 * 365 * DAY

_DURATION = re.compile(r"([0-9]{1,6}|an?) ?([a-z]+?)s?")
_UNITS = {
    **dict.fromkeys(("h", "hr", "hour"), HOUR),
    **dict.fromkeys(("d", "day"), DAY),
    **dict.fromkeys(("w", "wk", "week"), 7 * DAY),
    **dict.fromkeys(("mo", "month"), 30 * DAY),
    **dict.fromkeys(("y", "yr", "year"), 365 * DAY),
}


def read_duration(text: str) -> int:
    """In seconds."""
    match = _DURATION.fullmatch(tidy(text))
    if match and match[2] in _UNITS:
        seconds = (int(match[1]) if match[1].isdigit() else 1) * _UNITS[match[2]]
        if 0 < seconds <= LONGEST_BREAK:
            return seconds
    raise UnreadableDuration(text)
