"""A file of balances from another bot or a spreadsheet: read whole, or refused whole."""

import re

from bot.imports.accounts import Balances
from bot.imports.decoding import decode
from bot.imports.faults import MAX_BYTES, MAX_ROWS, BadFile
from bot.imports.other_bots import read_json
from bot.imports.sheet import read_sheet

__all__ = ["MAX_BYTES", "MAX_ROWS", "BadFile", "Balances", "read_balances"]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BINARY = re.compile(r"\A%PDF|[\x00-\x08]")
# More than a bracket, because a sheet's title may be "[Casino] balances".
_JSON = re.compile(r"""\s*(?:/[/*]|\{\s*["'}/]|\[\s*[\[\]{"/])""")
# Text copied from a Discord message keeps its code fence.
_FENCE = re.compile(r"\A```\w*$|^```$(?=\n?\Z)", re.MULTILINE)


def read_balances(data: bytes, server: int) -> Balances:
    """Tells the shape from the content. `server` picks one server's accounts from a Red bank."""
    if len(data) > MAX_BYTES:
        problem = f"The file is over {MAX_BYTES // 2**20} MB. Split it and import each part."
    elif data.startswith(_WORKBOOKS):
        problem = (
            "This is a spreadsheet workbook or a zip archive. Save the sheet as CSV, "
            "or unpack the archive, and import that file."
        )
    elif _BINARY.search(text := decode(data)):
        problem = "This is not a text file. Bring a CSV, or the JSON of UnbelievaBoat or Red."
    elif not text.strip():
        problem = "The file is empty. Check that it is the right one."
    else:
        text = _FENCE.sub("", text)
        return read_json(text, server) if _JSON.match(text) else read_sheet(text)
    raise BadFile([problem])
