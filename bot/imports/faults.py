"""The limits on a balance file, and how its faults are told."""

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 100_000
MAX_PROBLEMS = 10
_QUOTED = 30

TOO_MANY_ROWS = f"The file has more than {MAX_ROWS:,} rows. Split it and import each part."


class BadFile(Exception):
    """Nothing can be imported. `problems` tells the first few faults and `count` counts all."""

    def __init__(self, problems: list[str], count: int | None = None) -> None:
        super().__init__(problems, count)
        self.problems = problems[:MAX_PROBLEMS]
        self.count = len(problems) if count is None else count

    def __str__(self) -> str:
        return "\n".join(self.problems)


class BadValue(Exception):
    """One row's fault, worded to follow "Row 7: "."""


def quote(value: object) -> str:
    """The file's own text, short and on one line."""
    text = str(value).strip()
    if len(text) > _QUOTED:
        text = text[: _QUOTED - 1] + "…"
    return "“" + "".join(letter if letter.isprintable() else " " for letter in text) + "”"
