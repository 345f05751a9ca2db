"""Quicker ways to the same result, for set-up that nearly every test repeats."""

import pickle
import sqlite3
from contextlib import closing
from functools import cache
from types import SimpleNamespace

from simcord import components, gateway, results
from simcord.backend import serializers
from simcord.http import router

from bot.db import files, schema


@cache
def empty_database():
    """The migrations take longer than most tests, so each process runs them once."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        schema.migrate(db, None, 0)
        return db.serialize()


def start_empty(path):
    """Leaves alone a file that the test has put there."""
    if not path.exists():
        files.create_private(path)
        path.write_bytes(empty_database())


def dump_of(image):
    """The rows in a serialized database. Only images that differ need this to be compared."""
    with closing(sqlite3.connect(":memory:")) as db:
        # These two bytes say that it has a write-ahead log, which no database in memory can.
        db.deserialize(image[:18] + b"\1\1" + image[20:])
        return list(db.iterdump())


def deep_copy(payload):
    return pickle.loads(pickle.dumps(payload))


def copy_payloads_quickly():
    """SimCord copies each message many times over, and `copy.deepcopy` is not written in C."""
    for module in (components, results, serializers):
        assert module.deepcopy
        module.deepcopy = deep_copy
    for module in (gateway, router):
        assert module.copy
        module.copy = SimpleNamespace(deepcopy=deep_copy)
