"""Autocomplete. Whatever has been typed is offered first, so that Enter never swaps it."""

from collections.abc import Mapping
from typing import TypeAlias

from discord.app_commands import Choice

from bot.words import N_, _, number
from bot.words.vocabulary import fold

Choices: TypeAlias = list[Choice[str]]
_SPANS = (N_("1 day"), N_("3 days"), N_("1 week"), N_("1 month"), N_("6 months"), N_("1 year"))
DURATIONS = {span: span for span in _SPANS}
ROUND_NUMBERS = {amount: amount for amount in ("10", "50", "100", "500", "1,000", "10,000")}

# The most that Discord shows.
MOST_SUGGESTIONS = 25
_LONGEST = 100


def matching(typed: str, offered: Mapping[str, str]) -> Choices:
    """`offered` maps what is sent to what is shown."""
    typed = typed.strip()[:_LONGEST]
    begun, named = fold(typed), {value: _shown(name) for value, name in offered.items()}
    found = {
        value: name
        for value, name in named.items()
        if fold(value).startswith(begun) or fold(name).startswith(begun)
    }
    if typed:
        found = {typed: found.pop(typed.lower(), typed)} | found
    return [Choice(name=name, value=value) for value, name in found.items()]


def _shown(name: str) -> str:
    return number(int(name.replace(",", ""))) if name in ROUND_NUMBERS else _(name)
