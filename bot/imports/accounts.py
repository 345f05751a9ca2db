"""The checks that every shape of file shares, as its rows are gathered."""

from typing import NamedTuple

from bot.imports.faults import BadFile
from bot.imports.ids import lost_digits


class Balances(NamedTuple):
    source: str
    amounts: dict[int, int]
    """Hundredths, by user id."""
    notes: tuple[str, ...]
    """What the admin should know before confirming."""


class Accounts:
    def __init__(self, source: str, row_word: str, whole_per_doubtful: int = 10) -> None:
        self.notes: list[str] = []
        self.amounts: dict[int, int] = {}
        self._source = source
        self._row_word = row_word
        self._whole_per_doubtful = whole_per_doubtful
        self._rows: dict[int, int] = {}
        self._doubtful: list[int] = []
        self._problems: dict[int, str] = {}

    def claim(self, row: int, user: int, *, doubtful: bool) -> None:
        """`doubtful` marks an id that is either rounded off or ends that way by chance."""
        first = self._rows.setdefault(user, row)
        if first != row:
            self.refuse(
                row,
                f"user {user} is also in {self._row_word.lower()} {first}. Keep only one of them.",
            )
        elif doubtful:
            self._doubtful.append(user)

    def refuse(self, row: int, cause: str) -> None:
        self._problems.setdefault(row, cause)

    def finish(self) -> Balances:
        self._judge_doubtful()
        if self._problems:
            problems = sorted(self._problems.items())
            raise BadFile([f"{self._row_word} {row}: {cause}" for row, cause in problems])
        if not self.amounts:
            raise BadFile(["The file holds no balances. Check that it is the right one."])
        return Balances(self._source, self.amounts, tuple(self.notes))

    def _judge_doubtful(self) -> None:
        # A program that rounds ids rounds them all; by chance only a few look so.
        doubtful = len(self._doubtful)
        whole = len(self._rows) - doubtful
        if doubtful > min(whole, 2 + whole // self._whole_per_doubtful):
            for user in self._doubtful:
                self.refuse(self._rows[user], lost_digits(user))
        elif doubtful:
            user = self._doubtful[0]
            more = f" (and {doubtful - 1:,} more)" if doubtful > 1 else ""
            self.notes.append(
                f"The id {user} in {self._row_word.lower()} {self._rows[user]}{more} ends as if "
                "rounded off. It is taken as written, because the other ids are whole."
            )
