"""Chips are counted in hundredths, as integers, so that every payout is exact."""

import re
from functools import lru_cache

CHIP = 100
MAX_BET = 10**9 * CHIP
MAX_BANKROLL = 10**15 * CHIP

_EXACT = re.compile(r"(-?)([0-9]{1,17})\.([0-9]{2})")


def exact(amount: int) -> str:
    """The export's form: "1010.00"."""
    whole, hundredths = divmod(abs(amount), CHIP)
    return f"{'-' if amount < 0 else ''}{whole}.{hundredths:02}"


def from_exact(text: str) -> int:
    match = _EXACT.fullmatch(text)
    if match is None:
        raise ValueError(f"{text!r} is not an amount of chips like '1010.00'")
    amount = int(match[2]) * CHIP + int(match[3])
    return -amount if match[1] else amount


@lru_cache(maxsize=1024)
def chips(amount: int) -> str:
    """The form for people: "1,010" or "7.50"."""
    whole, hundredths = divmod(abs(amount), CHIP)
    text = f"{whole:,}.{hundredths:02}" if hundredths else f"{whole:,}"
    return f"-{text}" if amount < 0 else text
