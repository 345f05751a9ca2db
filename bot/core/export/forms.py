"""How values look in an export, and the range that each must lie in when it is read back.

Each form states its bounds, and a JSON type that msgspec checks. A field has the form that its
`Shape` states, or else that of its annotation: a plain `int` is a count. Ids and chips are strings,
because many JSON tools round large numbers. The ranges leave room to play on: nothing that is
accepted comes near SQLite's 64 bits, and whatever play makes of it is accepted again.
"""

import dataclasses
import time
from collections.abc import Callable, Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec
from msgspec import Meta

from bot.core.export.faults import quoted
from bot.game.cards import DECK
from bot.game.chips import MAX_BANKROLL, exact, from_exact

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")

MOST_CHIPS = 10 * MAX_BANKROLL
MOST_COUNTED = 10**15
# A count at any fixed bound would pass it with the next round. So its bound rises by this much a
# second, which no server can keep up with.
_RISE = 10**6
# In the year 8307. A time in milliseconds is beyond it.
LATEST = 2 * 10**11

_Digits = Annotated[str, Meta(pattern=r"\A-?[0-9]{1,19}\Z")]
_Whole = int | Annotated[float, Meta(ge=-MOST_COUNTED, le=MOST_COUNTED, multiple_of=1)] | _Digits
_Switch = bool | Annotated[float, Meta(ge=0, le=1, multiple_of=1)]


class Wrong(ValueError):
    """A value is not of its form. The shapes around it add their keys to `path`."""

    def __init__(self, wanted: str, value: object, *path: str) -> None:
        self.wanted, self.value, self.path = wanted, value, path

    def __str__(self) -> str:
        subject = f'"{".".join(self.path)}"' if self.path else "it"
        return f"{subject} must be {self.wanted}, not {quoted(self.value)}"


class Form(NamedTuple):
    read: Callable[[Any], Any]
    # None if JSON holds the value as it is.
    write: Callable[[Any], Any] | None = None


def stated(
    kind: Any,
    wanted: str,
    load: Callable[[Any], Any] | None = None,
    write: Callable[[Any], Any] | None = None,
) -> Form:
    """The form of an annotated type. `wanted` describes it in a refusal.

    `load` turns the checked JSON value into the bot's own, and `write` turns it back.
    """
    # msgspec compiles a struct's types once, but a bare type at every call.
    holder = msgspec.defstruct("Holder", [("value", kind)], array_like=True)

    def read(value: Any) -> Any:
        try:
            checked: Any = msgspec.convert((value,), holder)
            return load(checked.value) if load else checked.value
        except Wrong:
            raise
        except (msgspec.ValidationError, ValueError):
            raise Wrong(wanted, value) from None

    return Form(read, write)


def _risen(bound: int) -> int:
    """Only the bound of a count rises. Any other stays as it is."""
    if abs(bound) != MOST_COUNTED:
        return bound
    rise = int(_RISE * time.time())
    return bound + rise if bound > 0 else bound - rise


def whole(least: int = 0, most: int = MOST_COUNTED, wanted: str = "") -> Form:
    """Some tools save 7 as 7.0, or as "7"."""

    def load(value: float | str) -> int:
        if not _risen(least) <= (number := int(value)) <= _risen(most):
            raise ValueError
        return number

    return stated(_Whole, wanted or f"a whole number from {least:,} to {most:,}", load)


def amount(least: int = -MOST_CHIPS, most: int = MOST_CHIPS) -> Form:
    def load(value: str) -> int:
        if not least <= (number := from_exact(value)) <= most:
            raise Wrong(f"from {exact(least)} to {exact(most)}", value)
        return number

    return stated(str, 'chips written as a string like "1010.00"', load, exact)


def _load_total(value: str) -> int:
    """Cuts a total down to half its bound, to leave room to play on. No real one is so large."""
    return max(-MOST_CHIPS // 2, min(int(CHIPS.read(value)), MOST_CHIPS // 2))


def text(longest: int) -> Form:
    wanted = f"text of up to {longest:,} characters"
    return stated(Annotated[str, Meta(max_length=longest)], wanted)


def one_of(choices: Mapping[str, Any], wanted: str = "") -> Form:
    wanted = wanted or f"one of {', '.join(choices)}"
    return stated(Literal[tuple(choices)], wanted, choices.__getitem__)


def hexadecimal(size: int | None = None) -> Form:
    times = f"{{{size}}}" if size else "*"
    digits = Annotated[str, Meta(pattern=rf"\A(?:[0-9a-fA-F]{{2}}){times}\Z")]
    return stated(digits, f"{size or 'some'} bytes in hexadecimal", bytes.fromhex, bytes.hex)


def _load_id(digits: str) -> int:
    if not 0 <= (number := int(digits)) < 2**63:
        raise ValueError
    return number


# A JSON number could have lost its last digits, and would then name someone else.
ID = stated(_Digits, "an id written as a string", _load_id, str)
CHIPS = amount()
# Chips that every round adds to.
TOTAL = Form(_load_total, exact)
BANKROLL = amount(0, MAX_BANKROLL)
COUNT = whole()
SIGNED = whole(-MOST_COUNTED)
TIME = whole(0, LATEST, "a time in Unix seconds")
CARD = one_of({card: card for card in DECK}, "a card like 9S or TD")
NAME = text(200)
# A seed, or the hash that commits to one.
SEED = hexadecimal(32)
# A switch that its row keeps as 0 or 1, and that is written so.
BIT = stated(_Switch, "true or false", bool)

_BY_TYPE = {
    int: COUNT,
    float: stated(Annotated[float, Meta(ge=-MOST_COUNTED, le=MOST_COUNTED)], "a number"),
    bool: stated(_Switch, "true or false", bool, bool),
    str: text(2000),
    bytes: hexadecimal(),
}


class Shape(Generic[T]):
    """A dataclass or a named tuple, as a JSON object. It may hold others, and lists of them."""

    def __init__(self, kind: type[T], /, **forms: Form) -> None:
        """`forms` states each id, amount of chips, time, nested shape and tighter bound."""
        self.kind = kind
        hints = get_type_hints(kind)
        if unknown := forms.keys() - hints.keys():
            raise TypeError(f"{kind.__name__} has no field {min(unknown)}")
        # No row can name another server, so that field is neither written nor read.
        self.forms = {
            name: _form_of(hint, forms.get(name))
            for name, hint in hints.items()
            if name != "server"
        }
        self._optional = _with_defaults(kind)

    def write(self, value: T) -> Json:
        return {
            name: write(getattr(value, name)) if write else getattr(value, name)
            for name, (_, write) in self.forms.items()
        }

    def read(self, values: Any, /, **defaults: Any) -> T:
        """Passes over keys that a later version adds."""
        if not isinstance(values, dict):
            raise Wrong("an object", values)
        try:
            for name, (read, _) in self.forms.items():
                if name in values:
                    defaults[name] = read(values[name])
                elif name not in defaults and name not in self._optional:
                    raise KeyError(name)
        except Wrong as wrong:
            raise Wrong(wrong.wanted, wrong.value, name, *wrong.path) from None
        return self.kind(**defaults)

    @property
    def form(self) -> Form:
        return Form(self.read, self.write)


def field(values: Mapping[str, Any], name: str, form: Form) -> Any:
    try:
        return form.read(values[name])
    except Wrong as wrong:
        raise Wrong(wrong.wanted, wrong.value, name, *wrong.path) from None


def _with_defaults(kind: Any) -> set[str]:
    if not dataclasses.is_dataclass(kind):
        return set(kind._field_defaults)
    unset = (dataclasses.MISSING,) * 2
    return {f.name for f in dataclasses.fields(kind) if (f.default, f.default_factory) != unset}


def _form_of(hint: Any, given: Form | None) -> Form:
    """`given` is the form of the value itself, or of each of a list's items."""
    if isinstance(hint, UnionType) or NoneType in get_args(hint):
        (inner,) = set(get_args(hint)) - {NoneType}
        return _or_null(_form_of(inner, given))
    if get_origin(hint) in (tuple, list):
        return _list_of(_form_of(get_args(hint)[0], given), get_origin(hint))
    if given or hint in _BY_TYPE:
        return given or _BY_TYPE[hint]
    if issubclass(hint, Enum):
        return one_of({member.value: member for member in hint})
    raise TypeError(f"State the form of {hint.__name__}, as in Shape({hint.__name__}).form")


def _or_null(form: Form) -> Form:
    read, write = form
    return Form(
        lambda value: None if value is None else read(value),
        None if write is None else lambda value: None if value is None else write(value),
    )


def _list_of(form: Form, container: Callable[[Any], Any]) -> Form:
    def read(values: Any) -> Any:
        if not isinstance(values, list | tuple):
            raise Wrong("a list", values)
        return container(map(form.read, values))

    write = form.write
    return Form(read, None if write is None else lambda values: [*map(write, values)])
