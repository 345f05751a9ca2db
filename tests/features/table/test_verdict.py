"""`/verify` says in plain words whether a shoe was fair, and it has looked."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.features.table import proof
from bot.features.table.rounds import Record, RetiredShoe
from bot.game.rules import PRESETS
from bot.game.shoe import commitment, shuffle
from tests.support.steps import LONE_TURN, casino, in_turn, line, says


async def play_a_shoe(club, rounds=3):
    for _ in range(rounds):
        await club.slash(club.ann, "bet")
        while in_turn(club):
            await club.wait(LONE_TURN)
    await casino(club, "rules", decks=2)


async def test_the_verdict_comes_first_or_else_when_there_will_be_one(club):
    assert line(await club.said(club.ann, "verify"), "Shoe 1", "comes next", "can be checked once")
    await play_a_shoe(club)
    seal = club.export()["shoes"][0]["commitment"][:8]
    verdict = await club.said(club.ann, "verify")
    assert line(verdict, "Shoe 1 matches its seal, and all 3 rounds followed it")
    assert says(
        verdict.splitlines()[0], "before anyone bet, and the cards were dealt in that order"
    )
    assert not says(verdict, "HMAC") and seal not in verdict
    await club.slash(club.ann, "bet")
    assert line(await club.said(club.ann, "verify"), "Shoe 3", "in use", "next reshuffle")


async def test_whatever_is_changed_after_the_deal_shows_in_the_verdict(club):
    await play_a_shoe(club)
    with closing(sqlite3.connect(club.config.database_path, isolation_level=None)) as db:
        for table, column, where, value, verdict in (
            (
                "shoes",
                "seed",
                "id = 1",
                "CAST(printf('%32d', 7) AS BLOB)",
                "does not match its seal",
            ),
            ("shoes", "salt", "id = 1", "salt + 1", "did not follow it: 1, 2, and 3"),
            ("rounds", "position", "id = 3", "position + 1", "did not follow it: 3."),
            ("rounds", "seats", "id = 2", "json_set(seats, '$[0][3]', 7)", "not follow it: 2."),
            ("rounds", "shoe", "id = 2", "99", "did not follow it: 3."),
            ("rounds", "shoe", "id = 1", "99", "the 2 rounds on record followed it"),
        ):
            (true,) = db.execute(f"SELECT {column} FROM {table} WHERE {where}").fetchone()
            db.execute(f"UPDATE {table} SET {column} = {value} WHERE {where}")
            said = await club.said(club.ann, "verify")
            assert says(said, verdict)
            assert says(said.splitlines()[0], "check failed") == ("not" in verdict)
            assert said.count("admin") == ("not" in verdict)
            db.execute(f"UPDATE {table} SET {column} = ? WHERE {where}", (true,))


@pytest.mark.parametrize("number", [1, 2])
def test_a_round_that_spans_two_shoes_is_checked_against_each(number, monkeypatch):
    monkeypatch.setattr(proof, "payout_faults", lambda record: [])
    seeds = {1: b"a" * 32, 2: b"b" * 32}
    cards = (*shuffle(seeds[1], 5, 1)[50:], *shuffle(seeds[2], 5, 1)[:3])
    record = Record(9, 1, 0, "arcade", PRESETS["arcade"], (1, 2), 50, cards, ())
    seed = seeds[number]
    shoe = RetiredShoe(1, number, 1, bytes.fromhex(commitment(seed)), 5, seed, 9, 0)
    assert proof.check(shoe, [record]).wrong == []
    assert proof.check(shoe, [record._replace(cards=cards[::-1])]).wrong == [9]
    assert proof.check(replace(shoe, seed=None), [record]) is None
