"""The largest table that the bot can draw, played by the real services on a database in memory."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from bot.chat.parts import Message
from bot.core.casino import random_seed
from bot.core.request import Request, Who
from bot.core.transaction import Transaction
from bot.db import schema
from bot.features.admin import settings
from bot.features.all import FEATURES
from bot.features.table import play
from bot.features.table.cards import Faces
from bot.features.table.loaded import tables
from bot.features.table.messages import table
from bot.features.table.views import TableView
from bot.game.cards import DECK, Card
from bot.game.rules import MAX_DECKS, MAX_SEATS
from bot.game.state import Move

_SERVER = _CHANNEL = 1
# Enough that 28 hands overflow a message, so the round passes the limit on its way.
_CARDS_A_HAND = 6
_LONGEST_NAME = 32
# A shoe of these lets every seat split to its limit, and no hand bust.
_TWOS = [card for card in DECK if card.startswith("2")]


def fullest_table(faces: Faces) -> tuple[Message, Message]:
    """The round at its longest, and its result. Their buttons cannot be pressed."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        schema.migrate(db, Path(), 0)
        *playing, result = (table.draw(view, faces) for view in _round(db))
    longest = max(playing, key=lambda message: len(msgspec.json.encode(message.body)))
    return Message(_disabled(longest.body)), Message(_disabled(result.body))


def _only_twos(_seed: bytes, _salt: int, _decks: int, position: int) -> Card:
    return _TWOS[position % len(_TWOS)]


def _round(db: sqlite3.Connection) -> Iterator[TableView]:
    def do(job: Callable[..., object], *args: object) -> list[TableView]:
        tx = Transaction(db, _SERVER, time.time(), random_seed, FEATURES, _only_twos)
        job(tx, *args)
        loaded = tables(tx)
        tx.save()
        return loaded.to_show

    requests = {
        user: Request(Who(user, f"Trial {user} ".ljust(_LONGEST_NAME, "x")), _CHANNEL, (), 1)
        for user in range(1, MAX_SEATS + 1)
    }
    admin = requests[1].who
    do(settings.set_preset, admin, "vegas")
    do(settings.edit, admin, {"decks": str(MAX_DECKS)})
    for request in requests.values():
        do(play.join, request)
    for request in requests.values():
        (view,) = do(play.bet, request, "100")
    while view.open:
        yield view
        shown = view.open.shown
        drawn = len(shown.seats[shown.turn].hands[shown.hand].cards)
        move = Move.HIT if drawn < _CARDS_A_HAND else Move.STAND
        move = Move.SPLIT if Move.SPLIT in view.legal else move
        (view,) = do(play.move, requests[view.open.users[shown.turn]], move, view.decision)
    yield view


def _disabled(part: Any) -> Any:
    """A running bot would take a press for a real bet."""
    if isinstance(part, list):
        return [_disabled(inner) for inner in part]
    if isinstance(part, dict):
        copy = {key: _disabled(inner) for key, inner in part.items()}
        return copy | {"disabled": True} if "custom_id" in part else copy
    return part
