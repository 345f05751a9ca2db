import json
import pickle
import sqlite3
import tracemalloc
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.importer.files import nesting
from bot.features.importer.files.faults import MAX_DEPTH, MAX_VALUES, BadFile
from bot.features.importer.files.packed import pack
from bot.sentence import Sentence
from tests.features.importer.files import ANN, BOB, CAT, SERVER, problem, read, refusal

RIGHT = {ANN: 94000, BOB: 2500}
OTHER = 800000000000000001
KEYED = {ANN: {"wallet": 40, "bank": 900, "bag": [{"amount": 1}]}, BOB: {"wallet": 25, "bank": 0}}
BARE = {ANN: 940, BOB: 25}
LISTED = [{"id": 1, "userID": str(ANN), "coins": 940}, {"id": 2, "userID": str(BOB), "coins": 25}]
SHAPES = {
    "balance and bank": f"user_id,balance,bank,last_daily\n{ANN},40,900,\n{BOB},25,0,",
    "blank bank": f"Bank Balance;Member;Coins\n900;{ANN};40\n;{BOB};25",
    "balance is their total": f"id,wallet,savings,balance\n{ANN},40,900,940\n{BOB},25,0,25",
    "total beside both": f"id,balance,bank,total\n{ANN},40,900,940\n{BOB},25,0,25",
    "a bank's size is no money": f"id,money,bank_limit\n{ANN},940,5000\n{BOB},25,5000",
    "exponents that drop no digit": f"id;balance\n{ANN};9,40E+02\n{BOB};2.5e1",
    "full-width digits": f"id,balance\n{ANN},９４０．００\n{BOB},２５",
    "keyed": KEYED,
    "bare numbers": BARE,
    "numbers as text": {ANN: "940.00", BOB: "25"},
    "other names": {ANN: {"Money": 40, "Bank": 900, "xp": 3}, BOB: {"Money": 25}},
    "with a setting": {"version": 2, **KEYED},
    "with friends": {ANN: {"balance": 940, "friends": {BOB: 3}}, BOB: {"balance": 25}},
    "with an owner": {"economy": BARE, "config": {"currency": "gems", "owner": str(CAT)}},
    "with payments": {"users": KEYED, "log": [{"to": str(CAT), "amount": 5}]},
    "with statistics": {ANN: {"bank": 940, "stats": {"coins": 7}}, BOB: {"bank": 25}},
    "accounts beside banks": {
        "users": {ANN: {"coins": 40}, BOB: {"coins": 25}},
        "banco": {ANN: 900},
    },
    "by server": {OTHER: {CAT: {"wallet": 1}}, SERVER: KEYED},
    "by server, bare": {SERVER: BARE},
    "by server, under a name": {"guilds": {SERVER: {"prefix": "!", "users": KEYED}}},
    "by user, then server": {ANN: {SERVER: 940, OTHER: 1}, BOB: {SERVER: 25}, CAT: {OTHER: 1}},
    "under a name": {"balances": BARE, "last_daily": {ANN: 1700000000}},
    "side by side": {"wallet": {ANN: 40, BOB: 25}, "bank": {ANN: 900}},
    "listed": LISTED,
    "listed with servers": [
        *({**entry, "guildID": str(SERVER)} for entry in LISTED),
        {"userID": str(ANN), "guildID": str(OTHER), "coins": 1},
    ],
    "lines": "\n".join(map(json.dumps, LISTED)),
    "mongo": [{"_id": {"$numberLong": str(user)}, "cash": n} for user, n in BARE.items()],
    "a map's pairs": [[str(user), account] for user, account in KEYED.items()],
    "edited": f'// Ours\n{{"{ANN}": 940, /* "{CAT}": 1, */\n"{BOB}": 25,\n}}',
}


@pytest.mark.parametrize("content", SHAPES.values(), ids=SHAPES)
def test_every_shape_gives_the_same_balances(content):
    balances = read(content)
    assert balances.amounts == RIGHT
    assert all(isinstance(note, Sentence) for note in balances.notes)


@pytest.mark.parametrize(
    ("shape", "notes"),
    [
        (
            "balance and bank",
            "Ids come from “user_id”. Each balance is the sum of “balance” and “bank”. "
            "Left out: “last_daily”.",
        ),
        (
            "a bank's size is no money",
            "Ids come from “id”. Balances come from “money” alone. Left out: “bank_limit”.",
        ),
        ("keyed", "Each balance is the sum of “wallet” and “bank”. Left out: “bag”."),
        ("under a name", "Balances come from “balances” alone. Left out: “last_daily”."),
        (
            "side by side",
            "Each balance is the sum of “wallet” and “bank”. "
            "A blank purse or bank counts as 0, first in entry 2.",
        ),
        ("by server, bare", ""),
    ],
)
def test_each_column_is_named_as_used_or_left_out(shape, notes):
    assert " ".join(read(SHAPES[shape]).notes) == notes


def test_unbelievaboats_public_leaderboard_is_one_page():
    page = {
        "balances": [
            {"rank": "1", "user_id": str(ANN), "cash": 40, "bank": 900, "total": 940},
            {"rank": "2", "user_id": str(BOB), "cash": 25, "bank": 0, "total": 25},
        ],
        "users": [{"id": str(ANN), "username": "ann"}, {"id": str(BOB), "username": "bob"}],
        "page": 1,
        "total_pages": 3,
    }
    note = "This is one page of 3. Import the other pages too."
    assert read(page)[:3] == ("UnbelievaBoat", RIGHT, (note,))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"id,cash,bank,balance\n{ANN},1,2,7", "Row 2: its balance is not its cash plus its bank"),
        (f"id,cash,bank\n{ANN},,", "holds no balances"),
        ({ANN: {"coins": 1, "credits": 2}}, "“coins” and “credits” could each be"),
        ({"users": BARE, "members": BARE}, "which numbers are the balances"),
        ({OTHER: KEYED}, f"no accounts for this server ({SERVER})"),
        ({OTHER: BARE}, f"no accounts for this server ({SERVER})"),
        ([{"user": ANN, "guild": OTHER, "cash": 1}], f"such as “{OTHER}”"),
        ({ANN: {"xp": 7}}, "which numbers are the balances"),
        ({ANN: {"name": "Ann"}}, "neither"),
        ({"levels": BARE}, "which numbers are the balances"),
        ({ANN: 1, "22222222222222": 2}, "Entry 2: “22222222222222” is not a Discord user id"),
        ({f"{ANN}_{OTHER}": 1}, "none to this server's"),
        ([{"guildId": OTHER, "users": LISTED}], f"such as “{OTHER}”"),
        ({ANN: True}, "not a number"),
        ({ANN: {"coins": "n/a", "bank": 900}}, "not a number"),
        (f"id,coins\nabout {ANN},1\n{BOB},2", "not a Discord user id"),
        (f'{{"{ANN}": {{"cash": 9e999999, "bank": 9e999999}}}}', "limit"),
        ("[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1), "nested more than 32 deep"),
        ("[" + "1," * MAX_VALUES + "1]", "more than 2,000,000 values"),
        (("1," * 199 + "1\n") * (MAX_VALUES // 200 + 1), "more than 2,000,000 values"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_would_need_a_guess_is_refused(content, message):
    told = problem(content)
    assert message in told
    assert isinstance(told, Sentence)


def test_brackets_in_a_name_are_not_nesting():
    assert read({ANN: {"name": '\\"' + "[" * 99, "cash": 1}}).amounts == {ANN: 100}


def test_a_sqlite_file_is_named_with_the_way_to_a_csv():
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE economy (user_id, balance)")
        told = problem(db.serialize())
    assert "SQLite database" in told and "sqlite3 -header -csv" in told


def test_a_refusal_crosses_to_another_process_small_and_still_a_fact():
    sent = pickle.dumps(refusal({ANN + number: "x" for number in range(2000)}))
    error = pickle.loads(sent)
    assert (error.count, len(error.problems), len(sent) < 10_000) == (2000, 10, True)
    assert error.problems[0].values["cause"].values["cause"].values == {"cell": "“x”"}


def test_packed_balances_are_the_same_mapping():
    packed = pack(read({BOB: 25, ANN: 940, CAT: 0}))
    assert packed.amounts == {**RIGHT, CAT: 0}
    assert ANN + 1 not in packed.amounts and BOB + 1 not in packed.amounts
    assert packed.largest == [(ANN, 94000), (BOB, 2500), (CAT, 0)]


@pytest.mark.parametrize("item", [5, "5", [5], [5, 5], {"level": 5}, {"id": 5}], ids=repr)
def test_a_long_list_beside_the_accounts_takes_no_more_memory_to_pass_over(item):
    """Once parsed, a file of the most values leaves little of its process's memory."""

    def peak(length):
        content = {"levels": [item] * length, "users": {str(ANN): 940}}
        tracemalloc.start()
        try:
            assert nesting.find(content, SERVER).entries == [(str(ANN), 940)]
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(100) + 10_000 > peak(20_000)


_WORDS = st.sampled_from(
    [*map(str, (ANN, BOB, SERVER)), "users", "user_id", "id", "guild", "cash", "bank", "total", ""]
)
_JSON = st.recursive(
    _WORDS | st.sampled_from([None, True, 5, -1, 0.5, ANN]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(_JSON)
def test_any_json_is_read_or_refused_with_a_fact(content):
    try:
        assert read(json.dumps(content)).amounts.keys() <= {ANN, BOB, SERVER}
    except BadFile as refused:
        assert {type(told) for told in refused.problems} == {Sentence}
