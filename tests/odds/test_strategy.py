"""The chart against published ones, and the positions drawn from it."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.game.cards import points
from bot.game.rules import PRESETS
from bot.game.state import PLAYING_MOVES, Move
from bot.odds.skill import positions
from bot.odds.skill.positions import Position
from bot.odds.skill.strategy import UPS, Note, Reason, Section, Spot, spot_of
from tests.support.answers import strategy_of

VEGAS = PRESETS["vegas"]
MOVES = dict(zip("HSDPR", PLAYING_MOVES, strict=True))

# Columns are 2 to 10, then the ace. "d" doubles or else stands; "D" doubles or else hits.
# The usual chart for 4 to 8 decks, standing on soft 17, with doubling after a split and late
# surrender, as printed at blackjack-hand-odds.blogspot.com (30 April 2009).
SHOE = {
    "hard 5 6 7 8": "HHHHHHHHHH",
    "hard 9": "HDDDDHHHHH",
    "hard 10": "DDDDDDDDHH",
    "hard 11": "DDDDDDDDDH",
    "hard 12": "HHSSSHHHHH",
    "hard 13 14": "SSSSSHHHHH",
    "hard 15": "SSSSSHHHRH",
    "hard 16": "SSSSSHHRRR",
    "hard 17 18 19 20": "SSSSSSSSSS",
    "soft 13 14": "HHHDDHHHHH",
    "soft 15 16": "HHDDDHHHHH",
    "soft 17": "HDDDDHHHHH",
    "soft 18": "SddddSSHHH",
    "soft 19 20": "SSSSSSSSSS",
    "pair 2 3 7": "PPPPPPHHHH",
    "pair 4": "HHHPPHHHHH",
    "pair 5": "DDDDDDDDHH",
    "pair 6": "PPPPPHHHHH",
    "pair 8 1": "PPPPPPPPPP",
    "pair 9": "PPPPPSPPSS",
    "pair 10": "SSSSSSSSSS",
}
# The changes for other rules are those listed at red-dog-poker.info/blackjack_basic_strategy3.html.
HITS_SOFT_17 = {
    "hard 11": "DDDDDDDDDD",
    "hard 15": "SSSSSHHHRR",
    "hard 17": "SSSSSSSSSR",
    "soft 18": "dddddSSHHH",
    "soft 19": "SSSSdSSSSS",
    "pair 8": "PPPPPPPPPR",
}
NO_SURRENDER = {"hard 15 16": "SSSSSHHHHH"}
NO_DOUBLE_AFTER_SPLIT = {"pair 2 3": "HHPPPPHHHH", "pair 4": "HHHHHHHHHH", "pair 6": "HPPPPHHHHH"}
NO_HOLE_CARD = {"hard 11": "DDDDDDDDHH", "pair 8": "PPPPPPPPHH", "pair 1": "PPPPPPPPPH"}
# Steve Jacobs's single-deck chart, with no doubling after a split: jay.purplewire.com/blackjack.
ONE_DECK = {
    "hard 8": "HHHDDHHHHH",
    "hard 9": "DDDDDHHHHH",
    "hard 11": "DDDDDDDDDD",
    "soft 13 14": "HHDDDHHHHH",
    "soft 17": "DDDDDHHHHH",
    "soft 19": "SSSSdSSSSS",
    "pair 2": "HPPPPPHHHH",
    "pair 3": "HHPPPPHHHH",
    "pair 4": "HHHDDHHHHH",
    "pair 7": "PPPPPPHHSH",
}
PLAIN = replace(VEGAS, surrender=False, double_after_split=False)


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        (VEGAS, []),
        (replace(VEGAS, hit_soft_17=True), [HITS_SOFT_17]),
        (replace(PLAIN, hole_card=False), [NO_SURRENDER, NO_DOUBLE_AFTER_SPLIT, NO_HOLE_CARD]),
        (replace(PLAIN, decks=1, hit_soft_17=True), [NO_SURRENDER, ONE_DECK]),
    ],
    ids=["vegas", "hits soft 17", "no hole card", "one deck"],
)
def test_every_cell_agrees_with_the_published_chart(rules, changes):
    published = {
        Spot(Section(row.split()[0]), int(number), up): letter
        for rows in (SHOE, *changes)
        for row, letters in rows.items()
        for number in row.split()[1:]
        for up, letter in zip(UPS, letters, strict=True)
    }
    chart = strategy_of(rules).chart
    assert len(published) == 340
    for spot, letter in published.items():
        cell = chart.cell(spot)
        assert cell.move is MOVES[letter.upper()], spot
        if cell.move is Move.DOUBLE:
            assert cell.otherwise is (Move.STAND if letter == "d" else Move.HIT), spot


def test_notes_give_the_well_known_exceptions():
    assert strategy_of(PRESETS["classic"]).chart.notes == (
        Note(Reason.EXACT_CARDS, Section.HARD, 12, 12, (4,), Move.HIT, (10, 2)),
        Note(Reason.THREE_OR_MORE, Section.HARD, 16, 16, (10,), Move.STAND),
    )


def test_notes_say_what_five_stand_changes():
    notes = strategy_of(PRESETS["arcade"]).chart.notes
    assert Note(Reason.FIVE_STAND, Section.SOFT, 13, 15, (4, 5, 6), Move.HIT) in notes
    # The fifth card cannot bust a soft hand, and wins 2:1.
    assert Note(Reason.FOUR, Section.SOFT, 19, 21, UPS, Move.HIT) in notes


@pytest.mark.parametrize(
    ("cost", "scored"),
    [(0, 10), (0.001, 9), (0.01, 9), (0.0101, 8), (0.07, 3), (0.0901, 0), (2, 0)],
)
def test_a_point_is_lost_for_each_percent_or_part_of_one(cost, scored):
    position = Position(("TS", "2D"), "3H", {Move.HIT: 0, Move.STAND: cost})
    assert (position.points(Move.STAND), position.points(None)) == (scored, 0)


def test_drills_lean_toward_missed_hands_without_leaving_the_rest():
    weak = {Spot(Section.HARD, 11, 6): 6, Spot(Section.SOFT, 18, 9): 2, Spot(Section.PAIR, 8, 2): 5}
    rules, below = PRESETS["classic"], random.Random(1).randrange
    drawn = [positions.drill(strategy_of(rules), weak, below) for _ in range(1000)]
    seen = Counter(spot_of(rules, p.hand, p.up) for p in drawn)
    assert 330 < seen[Spot(Section.HARD, 11, 6)] < 420
    assert 90 < seen[Spot(Section.SOFT, 18, 9)] < 170
    assert len(seen) > 100
    assert {points(p.up) for p in drawn} == set(UPS)
