"""How rows and rounds look in an export. Ids and chips are strings, and bytes are hex."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

import orjson

from bot.game.cards import DECK
from bot.game.chips import exact, from_exact
from bot.game.rules import PRESETS, Rules
from bot.imports.decoding import decode
from bot.store.rounds import Record, SeatRecord
from bot.store.rows import Row, Rows
from bot.store.servers import Settings

FORMAT = 1
Json: TypeAlias = dict[str, Any]

_IDS = {"user", "admin", "channel", "salt", "season_channel"}
_BYTES = {"seed", "commitment"}
_CHIPS = {
    *("bankroll", "staked", "visit", "score", "last_bet", "amount", "balance", "winnings", "net"),
    *("best_visit", "pruned_results", "pruned_ledger", "bet"),
    *("min_bet", "max_bet", "starting_bankroll", "daily"),
}


_STRINGS = _CHIPS | _IDS | _BYTES
_MANGLED = (ValueError, TypeError, AttributeError, IndexError, OverflowError)


class BadExport(Exception):
    """The message says what is wrong, and where."""


def written(values: Mapping[str, Any]) -> Json:
    return {name: _write(name, value) for name, value in values.items() if name != "server"}


def typed(values: Json) -> Json:
    return {name: _read(name, value) for name, value in values.items()}


def write_row(rows: Rows[Row], row: Row) -> Json:
    return written(dict(zip(rows.columns, rows.values(row), strict=True)))


def read_row(rows: Rows[Row], values: Json, **defaults: Any) -> Row:
    """Passes over keys that a later version adds. No row can name another server."""
    given = {name: values[name] for name in rows.columns if name in values and name != "server"}
    return rows.kind(**defaults | typed(given))


def write_settings(settings: Settings) -> Json:
    changes = {"rules": write_rules(settings.rules), "channels": [*map(str, settings.channels)]}
    return written(settings.to_dict()) | changes


def read_settings(values: Json) -> Settings:
    changes = {
        "rules": _like(Settings().rules, values["rules"]),
        "channels": [read_id("channels", channel) for channel in values["channels"]],
    }
    return Settings.from_dict(_like(Settings(), values) | changes)


def write_rules(rules: Rules) -> Json:
    return written(rules.to_dict())


def read_rulebooks(export: Json) -> list[Rules]:
    return [Rules.from_dict(_like(Settings().rules, r)) for r in export.get("rulebooks", [])]


def read_id(name: str, value: Any) -> int:
    """A JSON number could have lost its last digits, and would then name someone else."""
    if not isinstance(value, str) or not 0 <= int(value) < 2**63:
        raise ValueError(f'"{name}" must be an id written as a string, not {value!r}')
    return int(value)


def write_round(record: Record, rulebook: int) -> Json:
    return {
        "id": record.id,
        "channel": str(record.channel),
        "at": record.at,
        "preset": record.preset,
        "rulebook": rulebook,
        "shoe": record.shoes[0],
        "next_shoes": record.shoes[1:],
        "position": record.position,
        "cards": record.cards,
        "seats": [written(seat._asdict()) for seat in record.seats],
    }


def read_round(values: Json, rulebooks: list[Rules], now: int = 0) -> Record:
    if strange := [card for card in values["cards"] if card not in DECK]:
        raise ValueError(f"{strange[0]!r} is not a card")
    if not values["seats"]:
        raise ValueError("it has no seats")
    preset = values["preset"]
    return Record(
        id=int(values["id"]),
        channel=read_id("channel", values["channel"]),
        at=int(values.get("at", now)),
        preset=preset,
        rules=rulebooks[values["rulebook"]] if "rulebook" in values else PRESETS[preset],
        shoes=(int(values["shoe"]), *map(int, values.get("next_shoes", ()))),
        position=int(values["position"]),
        cards=tuple(values["cards"]),
        seats=tuple(
            SeatRecord(seat["user"], seat["bet"], tuple(seat["moves"]), seat["net"])
            for seat in map(typed, values["seats"])
        ),
    )


def load(data: bytes) -> Json:
    try:
        export = orjson.loads(decode(data))
    except ValueError as error:
        raise BadExport(f"it is not JSON, or was cut short ({error})") from None
    if not isinstance(export, dict) or type(export.get("format")) is not int:
        raise BadExport(
            'it is not an export of this bot, as it has no whole number as its "format". '
            "Balances from another bot go through /casino import"
        )
    if export["format"] > FORMAT:
        raise BadExport(f"it is format {export['format']}, from a newer bot. Upgrade this one")
    for key in ("players", "league", "shoes", "rounds"):
        if not isinstance(export.get(key), list):
            raise BadExport(f'it has no list of "{key}"')
    return export


@contextmanager
def reading(where: str, *also: type[Exception]) -> Iterator[None]:
    """Turns whatever a mangled value sets off into a message that says where it is."""
    mangled: tuple[type[Exception], ...] = (*_MANGLED, *also)
    try:
        yield
    except KeyError as error:
        raise BadExport(f"{where}: {error} is missing or unknown") from None
    except mangled as error:
        raise BadExport(f"{where}: {error}") from None


def _like(model: Settings | Rules, values: Json) -> Json:
    """The model's own fields, each of the type that it has there. Other keys are passed over."""
    fields = model.to_dict()
    read = typed({name: value for name, value in values.items() if name in fields})
    for name, value in read.items():
        kind = type(fields[name])
        if kind in (bool, int, str) and type(value) is not kind:
            raise ValueError(f'"{name}" cannot be {value!r}')
    return read


def _write(name: str, value: Any) -> Any:
    if value is None:
        return None
    if name in _CHIPS:
        return exact(value)
    if name in _IDS:
        return str(value)
    return value.hex() if name in _BYTES else value


def _read(name: str, value: Any) -> Any:
    if value is None or name not in _STRINGS:
        return value
    if not isinstance(value, str):
        raise ValueError(f'"{name}" must be a string, not {value!r}')
    if name in _CHIPS:
        return from_exact(value)
    return read_id(name, value) if name in _IDS else bytes.fromhex(value)
