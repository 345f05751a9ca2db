"""Which rows of a sheet hold players, and which columns their ids and balances."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.imports.amounts import is_number
from bot.imports.faults import BadFile, quote
from bot.imports.ids import looks_like_id
from bot.imports.rows import HEAD_ROWS, Row

# Headings without their case, spaces or bracketed unit. An earlier pattern beats a later one.
_ID = (
    re.compile(r"(discord)?(user|member|player)id|discordid|iduser|uid|snowflake"),
    re.compile(r"id"),
    re.compile(r"(discord)?(user|member|player)|discord|mention"),
)
_BALANCE = (
    re.compile(
        r"(total|current|user|chip|account)?(balance|bankroll|chips|coins|credits|money)"
        r"|bal|total|networth|saldo|solde|guthaben|kontostand|баланс"
    ),
    re.compile(r"cash|wallet|bank"),
    re.compile(r"amount|points|tokens|funds|currency|betrag|montant"),
)
_SERVER = re.compile(r"(server|guild)(id)?")
_NOT_A_USER = re.compile(r"(server|guild|channel|role|message)(id)?")
_DECORATION = re.compile(r"(?<=.)[(\[][^)\]]*[)\]]|[\W_]")
_SAMPLE_ROWS = 200
_NAME_THEM = "Put “user id” and “balance” in a header row, above the right columns."


class Layout(NamedTuple):
    header: list[str]
    """Empty if the sheet has none."""
    body: list[Row]
    user: int
    balance: list[int]
    """One column, or cash and bank to be added."""
    notes: list[str]


def find_layout(rows: list[Row]) -> Layout:
    header, body = _split(rows)
    if not body:
        raise BadFile([f"The file holds no rows of user ids and balances. {_NAME_THEM}"])
    names = [heading(cell) for cell in header]
    user = _user_column(names, body)
    if not header:
        numeric = [column for column in _columns_with(is_number, body) if column != user]
        if len(numeric) != 1:
            found = "several columns that could be balances" if numeric else "no balances"
            raise BadFile([f"The file has no header, and {found}. {_NAME_THEM}"])
        return Layout(header, body, user, numeric, [])
    balance = _named(_BALANCE, names)
    chosen = " and ".join(quote(header[column]) for column in balance[:3])
    if len(balance) > 1 and not _cash_and_bank([names[column] for column in balance]):
        raise BadFile([f"The columns {chosen} could each be the balance. Rename or remove one."])
    notes = []
    if len(balance) > 1:
        notes.append(f"Each balance is the sum of {chosen}.")
    elif sum(bool(_named(_BALANCE, [name])) for name in names) > 1:
        notes.append(f"Balances come from the column {chosen} alone.")
    for column in _named([_SERVER], names)[:1]:
        if len({cells[column] for _, cells in body if cells[column:] and cells != header}) > 1:
            notes.append("The rows name more than one server, and all of them are imported here.")
    return Layout(header, body, user, balance, notes)


def heading(cell: str) -> str:
    return _DECORATION.sub("", cell[:60].casefold())


def _split(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Only titles are passed over: a first row with a bad id must be refused like any other."""
    head = [cells for _, cells in rows[:HEAD_ROWS]]
    first = next((i for i, cells in enumerate(head) if any(map(looks_like_id, cells))), len(head))
    header = None
    for index, cells in enumerate(head):
        names = [heading(cell) for cell in cells]
        if _filled(cells) < 2 or not _named(_BALANCE, names) or any(map(is_number, cells)):
            continue
        # A title may hold the server's id, so a full header counts even below an id.
        if _named(_ID, names) and sum(any(map(looks_like_id, row)) for row in head[:index]) < 2:
            header = index
            break
        if index < first:
            header = index
    if header is not None:
        return head[header], rows[header + 1 :]
    start = next((i for i, cells in enumerate(head[:first]) if _filled(cells) > 1), first)
    if start < first and not any(map(is_number, head[start])):
        raise BadFile([f"Row {rows[start][0]}: no heading here names the balances. {_NAME_THEM}"])
    return [], rows[start:]


def _user_column(names: list[str], body: list[Row]) -> int:
    others = {column for column, name in enumerate(names) if _NOT_A_USER.fullmatch(name)}
    others.update(_named(_BALANCE, names))
    with_ids = [column for column in _columns_with(looks_like_id, body) if column not in others]
    # What a column holds counts for more than its heading: "id" is often a row number.
    named = _named(_ID, [name if i in with_ids else "" for i, name in enumerate(names)])
    columns = named or with_ids or _named(_ID, names)[:1]
    if len(columns) != 1:
        found = "several columns that could be user ids" if columns else "no column of user ids"
        raise BadFile([f"The file has {found} (numbers of 17 to 19 digits). {_NAME_THEM}"])
    return columns[0]


def _named(patterns: Sequence[re.Pattern[str]], names: list[str]) -> list[int]:
    for pattern in patterns:
        if columns := [column for column, name in enumerate(names) if pattern.fullmatch(name)]:
            return columns
    return []


def _columns_with(test: Callable[[str], bool], body: list[Row]) -> list[int]:
    sample = body[:_SAMPLE_ROWS]
    return sorted({i for _, cells in sample for i, cell in enumerate(cells) if cell and test(cell)})


def _cash_and_bank(names: list[str]) -> bool:
    return sorted(names) in (["bank", "cash"], ["bank", "wallet"])


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")
