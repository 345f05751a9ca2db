"""Changing a server's settings. Each change is checked, then logged."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.core import events, players
from bot.core.feature import Features
from bot.core.refusal import Impossible
from bot.core.request import Who
from bot.core.settings import (
    AUTO,
    CHIP_SETTINGS,
    CUSTOM_EMOJI,
    Settings,
    write_settings,
)
from bot.core.text import tell
from bot.core.transaction import Transaction
from bot.game.chips import MAX_BANKROLL, exact
from bot.game.rules import PRESETS
from bot.sentence import Chips, Wording, sentence
from bot.words import _
from bot.words.locales import LOCALES

LONGEST_CURRENCY = 24

_OUT_OF_RANGE = Wording(
    "**{setting}** must be from {least} to {most}, not {value}. Nothing has changed."
)
_IN_CHIPS = {"min_bet", "max_bet", *CHIP_SETTINGS}


class Changed(NamedTuple):
    before: Settings
    after: Settings


class SettingOutOfRange(Impossible):
    def __init__(self, name: str, label: str, least: int, most: int, value: int) -> None:
        self._limits = {"least": least, "most": most, "value": value}
        self._label = label
        # A host who imports a file reads this form, which has the setting's key in that file.
        super().__init__(
            sentence(
                "{setting} must be from {least} to {most}, not {value}.",
                setting=name,
                **self._limits,
            )
        )

    def explain(self) -> str:
        return tell(_OUT_OF_RANGE(setting=_(self._label), **self._limits))


def current(tx: Transaction) -> Settings:
    return tx.settings


def change(
    tx: Transaction, admin: Who, values: Mapping[str, Any], cleared: Iterable[str] = ()
) -> Changed:
    """Sets each of `values` that is not None. Any other of `cleared` goes back to its default."""
    given = {name: getattr(Settings(), name) for name in cleared}
    given |= {name: value for name, value in values.items() if value is not None}
    return _store(tx, admin, replace(tx.settings, **given))


def check(settings: Settings, features: Features) -> None:
    check_preset(settings.preset)
    for name, declared in features.setting_labels.items():
        if declared.within is None:
            continue
        (least, most), stored = declared.within, getattr(settings, name)
        value = len(stored) if isinstance(stored, tuple) else stored
        if not least <= value <= most:
            raise SettingOutOfRange(name, declared.label, least, most, value)
    own = [each.language for each in settings.channel_languages]
    if any(code not in LOCALES for code in own) or settings.language not in (AUTO, *LOCALES):
        raise Impossible(
            "That is not one of Discord's languages. Give its name, a code like `pt-BR`, or `auto`."
        )
    currency = settings.currency
    if not (0 < len(currency) <= LONGEST_CURRENCY or CUSTOM_EMOJI.fullmatch(currency)):
        raise Impossible(
            "The currency must be one emoji, or a name of 1 to {most} characters.",
            most=LONGEST_CURRENCY,
        )
    start, least = settings.starting_bankroll, settings.rules.min_bet
    if not players.has_room(start, least):
        raise Impossible(
            "A new player could never bet: a win could take that starting bankroll past the limit "
            "of {most}.",
            most=Chips(MAX_BANKROLL),
        )
    if start < least and not settings.daily:
        raise Impossible(
            "A new player could never bet: they would start with {start} and get no daily chips, "
            "and the minimum bet is {least}.",
            start=Chips(start),
            least=Chips(least),
        )


def _store(tx: Transaction, admin: Who, after: Settings) -> Changed:
    check(after, tx.features)
    before = tx.settings
    tx.server.settings = write_settings(after)
    old, new = raw(before), raw(after)
    for name in new:
        if old[name] != new[name]:
            tx.log_change(admin, name, old[name], new[name])
    if before != after:
        events.SETTINGS_CHANGED.tell(tx, before, after)
    return Changed(before, after)


def raw(settings: Settings) -> dict[str, str]:
    """Each setting and rule as the log keeps it: a code, ids, a count, or exact chips."""
    values = settings.to_dict()
    values |= values.pop("rules")
    own = settings.channel_languages
    values["channel_languages"] = tuple(f"{each.channel}:{each.language}" for each in own)
    return {name: _written(name, value) for name, value in values.items()}


def _written(name: str, value: Any) -> str:
    if isinstance(value, tuple):
        value = " ".join(map(str, value)) or None
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return exact(value) if name in _IN_CHIPS else str(value)


def check_preset(name: str) -> None:
    if name not in PRESETS:
        raise Impossible("The presets are {presets}.", presets=list(PRESETS))
