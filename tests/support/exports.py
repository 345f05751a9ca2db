"""The published example of an export, and ways to spoil one."""

import io
import time

from bot.core.export import reader
from bot.core.export.shapes import Items
from tests.support.shortcuts import deep_copy

PUBLISHED = {
    "format": 1,
    "server": "123",
    "players": [{"user": "42", "bankroll": "1010.00", "staked": "0.00"}],
    "league": [{"user": "42", "winnings": "10.00"}],
    "shoes": [{"id": 3, "decks": 4, "commitment": "9f" * 32, "salt": "1456", "seed": None}],
    "rounds": [
        {
            "id": 7,
            "channel": "9",
            "preset": "classic",
            "shoe": 3,
            "position": 0,
            "cards": ["9S", "KD", "2H", "TC", "7D"],
            "seats": [{"user": "42", "bet": "10.00", "moves": ["hit"], "net": "10.00"}],
        }
    ],
}
GONE = object()


def endless(_db):
    """In place of a real export, which may be over before a test can cut it off."""
    time.sleep(600)


def read_whole(data):
    export = reader.read(io.BytesIO(data))
    return {key: [*value] if isinstance(value, Items) else value for key, value in export.items()}


def mangled(export, path, value):
    changed = holder = deep_copy(export)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return changed


def paths(value, path=""):
    """To every value, by way of the first item of each list."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value[:1])):
            yield f"{path}{key}"
            yield from paths(value[key], f"{path}{key}.")
