"""Discord user ids, and the ways in which spreadsheets spoil them."""

import re

from bot.imports.faults import BadValue, quote

_SHORTEST = 17
_LIMIT = 2**63
_SPREADSHEET_DIGITS = 15

# A mention, or one of the ways to make a spreadsheet keep digits as text.
_WRAPPED = re.compile(r"""<@!?([0-9]+)>|="([0-9]+)"|'([0-9]+)'?""")
_REFORMATTED = re.compile(
    r"[0-9](?:[.,][0-9]+)?[eE]\+?1[6-8]"
    r"|[0-9]{17,19}[.,]0+"
    r"|[0-9]{1,3}(?:[.,'’\s][0-9]{3}){5,6}(?:[.,]0+)?"
)
_START_AGAIN = "Start again from the original, with the id column formatted as text"


def looks_like_id(cell: str) -> bool:
    """Spoiled ids count, so that their column is found and the fault can be named."""
    if cell.isdigit():
        return len(cell) >= _SHORTEST
    return bool(_WRAPPED.fullmatch(cell) or _REFORMATTED.fullmatch(cell))


def read_id(cell: str) -> int:
    digits = cell
    if not cell.isdigit() and (wrapped := _WRAPPED.fullmatch(cell)):
        digits = wrapped[1] or wrapped[2] or wrapped[3]
    if digits.isascii() and digits.isdigit() and len(digits) < 20:
        user = int(digits)
        if 10 ** (_SHORTEST - 1) <= user < _LIMIT:
            return user
    if not cell:
        raise BadValue("the user id is empty. Fill it in, or remove the row.")
    if _REFORMATTED.fullmatch(cell):
        raise BadValue(
            f"the user id {quote(cell)} was turned into a number, which loses its last digits. "
            f"{_START_AGAIN}."
        )
    raise BadValue(
        f"{quote(cell)} is not a Discord user id, which has 17 to 19 digits. "
        "Use Copy User ID in Discord, or remove the row."
    )


def may_be_zeroed(cell: str) -> bool:
    """A spreadsheet keeps 15 digits of a number and writes zeros for the rest."""
    return cell.isdigit() and not cell[_SPREADSHEET_DIGITS:].strip("0")


def may_be_rounded(user: int) -> bool:
    """JavaScript writes a long number as its nearest float's shortest digits, then zeros."""
    mantissa = repr(float(user)).partition("e")[0].replace(".", "")
    return str(user).rstrip("0") == mantissa


def lost_digits(user: int) -> str:
    return (
        f"the user id {user} seems to have had its last digits rounded off. {_START_AGAIN}; "
        f"or, if it is right, write it as <@{user}>."
    )
