"""Balances from the JSON of UnbelievaBoat and Red."""

import json
from collections import Counter
from decimal import Decimal
from typing import Any

from bot.imports.accounts import Accounts, Balances
from bot.imports.amounts import hundredths, read_number
from bot.imports.faults import MAX_ROWS, TOO_MANY_ROWS, BadFile, BadValue, quote
from bot.imports.ids import may_be_rounded, read_id

_RED_BANK = "384734293238749"


def read_json(text: str, server: int) -> Balances:
    match _parse(text):
        case {"users": list(users), **page}:
            return _unbelievaboat(users, page.get("total_pages"))
        case {"user_id": _} as user:
            return _unbelievaboat([user], None)
        case list(users) if not users or any(_has_user_id(user) for user in users):
            return _unbelievaboat(users, None)
        case dict(settings) if _RED_BANK in settings:
            return _red(_section(settings, _RED_BANK), server)
        case {"format": _, "players": _}:
            problem = "This is an export of this bot. Load it with `blackjack-bot import FILE`."
        case _:
            problem = (
                "This JSON is neither UnbelievaBoat's leaderboard nor Red's "
                "cogs/Bank/settings.json. Bring one of those, or a CSV of user ids and balances."
            )
    raise BadFile([problem])


def _parse(text: str) -> object:
    try:
        # Decimals keep every digit as it was written.
        return json.loads(
            text,
            parse_int=Decimal,
            parse_float=Decimal,
            parse_constant=Decimal,
            object_pairs_hook=_unique,
        )
    except json.JSONDecodeError as error:
        fault = f"is broken at line {error.lineno}, column {error.colno} ({error.msg})"
    except (RecursionError, ArithmeticError):
        fault = "is nested too deeply or holds an impossible number"
    raise BadFile([f"The JSON {fault}. Mend it, or save it again from its source."])


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise BadFile([f"The JSON gives {quote(key)} twice in one place. Keep only one of them."])
    return members


def _has_user_id(entry: object) -> bool:
    return isinstance(entry, dict) and "user_id" in entry


def _unbelievaboat(users: list[Any], pages: object) -> Balances:
    if len(users) > MAX_ROWS:
        raise BadFile([TOO_MANY_ROWS])
    # A tenth of real ids look like a rounded float, far more than look zeroed by a spreadsheet.
    accounts = Accounts("UnbelievaBoat", "Entry", whole_per_doubtful=1)
    for row, entry in enumerate(users, start=1):
        try:
            if not _has_user_id(entry):
                raise BadValue("it has no “user_id”. Add one, or remove the entry.")
            written = entry["user_id"]
            user = read_id(str(written).strip())
            doubtful = isinstance(written, Decimal) and may_be_rounded(user)
            accounts.claim(row, user, doubtful=doubtful)
            accounts.amounts[user] = _total(entry)
        except BadValue as fault:
            accounts.refuse(row, str(fault))
    if isinstance(pages, Decimal) and pages.is_finite() and 1 < pages <= MAX_ROWS:
        accounts.notes.append(f"This is one page of {pages}. Import the other pages too.")
    return accounts.finish()


def _total(entry: dict[str, Any]) -> int:
    """Cash may be overdrawn against the bank, so only the sum has to be a fair balance."""
    total = None if entry.get("total") is None else _amount(entry["total"])
    if entry.get("cash") is None or entry.get("bank") is None:
        if total is None:
            raise BadValue("it has no “total”, nor both “cash” and “bank”. Add its total.")
        return total
    cash, bank = _number(entry["cash"]), _number(entry["bank"])
    try:
        both = _amount(cash + bank)
    except ArithmeticError:
        raise BadValue("its cash or bank is infinite. Replace it with a number.") from None
    if total is not None and total != both:
        raise BadValue("its total is not its cash plus its bank. Correct one of them.")
    return both


def _red(bank: dict[str, Any], server: int) -> Balances:
    accounts = Accounts("Red", "Account")
    if _section(bank, "GLOBAL").get("is_global") is True:
        members = _section(bank, "USER")
        accounts.notes.append("This bank is global, so it may hold people from other servers.")
    else:
        servers = _section(bank, "MEMBER")
        members = _section(servers, str(server))
        if servers and str(server) not in servers:
            others = ", ".join(quote(other) for other in list(servers)[:3])
            problem = (
                f"This Red bank has no accounts for this server ({server}), only for others such "
                f"as {others}. Import it there, or change that id in the file to this server's."
            )
            raise BadFile([problem])
    if len(members) > MAX_ROWS:
        raise BadFile([TOO_MANY_ROWS])
    unset = 0
    for row, (key, account) in enumerate(members.items(), start=1):
        try:
            user = read_id(key)
            accounts.claim(row, user, doubtful=False)
            if not isinstance(account, dict):
                raise BadValue("it is not a Red account. Remove it.")
            # Red leaves out a key at its default, which for an account that exists is 0.
            unset += "balance" not in account
            accounts.amounts[user] = _amount(account.get("balance", Decimal(0)))
        except BadValue as fault:
            accounts.refuse(row, f"for user {quote(key)}, {fault}")
    if unset:
        accounts.notes.append(f"Accounts left at Red's default balance get 0 chips: {unset:,}.")
    return accounts.finish()


def _section(parent: dict[str, Any], key: str) -> dict[str, Any]:
    section = parent.get(key, {})
    if not isinstance(section, dict):
        raise BadFile([f"{quote(key)} is not as Red writes it. Copy the file from Red again."])
    return section


def _number(value: object) -> Decimal:
    if isinstance(value, Decimal):
        return value
    return read_number("" if value is None else str(value).strip(), None)


def _amount(value: object) -> int:
    return hundredths(_number(value), value)
