"""What every section of an export shares: its format, its lists, and its settings and rules."""

from collections.abc import Callable, Iterator
from typing import Any

from bot.core.export import forms
from bot.core.export.forms import BANKROLL, ID, Form, Json, Shape, Wrong
from bot.core.leaderboards import Gone
from bot.core.settings import CHIP_SETTINGS, ChannelLanguage, Settings
from bot.game.rules import DEFAULT_PRESET, PRESETS, Rules

FORMAT = 1

PRESET = forms.one_of({name: name for name in PRESETS})
_GONE = forms.whole(0, int(max(Gone)))
# The `gone` of a board's score. Some tools save 0 and 1 as false and true.
GONE = Form(lambda value: _GONE.read(int(value) if isinstance(value, bool) else value))
_RULES = Shape(Rules, min_bet=BANKROLL, max_bet=BANKROLL)
_SETTINGS = Shape(
    Settings,
    preset=PRESET,
    rules=_RULES.form,
    channels=ID,
    season_channel=ID,
    announce_channel=ID,
    log_channel=ID,
    champion_role=ID,
    skill_role=ID,
    required_role=ID,
    channel_languages=Shape(ChannelLanguage, channel=ID).form,
    **dict.fromkeys(CHIP_SETTINGS, BANKROLL),
)


class Items:
    """A top-level list that stays in its file."""

    def __init__(self, read: Callable[[], Iterator[Any]], count: int) -> None:
        self._read = read
        self._count = count

    def __iter__(self) -> Iterator[Any]:
        return self._read()

    def __len__(self) -> int:
        return self._count


def write_settings(settings: Settings) -> Json:
    return _SETTINGS.write(settings)


def read_settings(values: Json) -> Settings:
    preset = values.get("preset", DEFAULT_PRESET) if isinstance(values, dict) else None
    return _SETTINGS.read(values, rules=PRESETS.get(str(preset)))


def write_rules(rules: Rules) -> Json:
    return _RULES.write(rules)


def read_rulebooks(export: Json) -> list[Rules]:
    return [_RULES.read(values) for values in listed(export, "rulebooks")]


def listed(export: Json, key: str) -> list[Any] | Items:
    """A top-level list, which is empty if it was left out."""
    items = export.get(key)
    if items is not None and not isinstance(items, list | Items):
        raise Wrong("a list", items)
    return items or []


def rules_of(preset: str, rulebook: int | None, rulebooks: list[Rules]) -> Rules:
    """The preset's own, if the rulebooks were left out."""
    if rulebook is None or not rulebooks:
        return PRESETS[preset]
    if rulebook >= len(rulebooks):
        raise Wrong(f"below {len(rulebooks)}, the number of rulebooks", rulebook, "rulebook")
    return rulebooks[rulebook]
