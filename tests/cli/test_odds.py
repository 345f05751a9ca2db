import json

import pytest


def values(shell, preset, *words):
    return json.loads(shell.ok("odds", "--preset", preset, "--json", *words))["ev"]


def test_the_house_edge_is_given_as_json_or_in_words(shell):
    edge = json.loads(shell.ok("odds", "--preset", "classic", "--json"))
    assert edge["house_edge_percent"] == pytest.approx(1.0851, abs=5e-5)
    assert "1.085" in shell.ok("odds", "--preset", "classic")


@pytest.mark.parametrize(("hand", "up"), [("T,6", "T"), ("10, 6", "k"), ("qh 6d", "JS")])
def test_a_hand_gets_the_value_of_each_legal_move(shell, hand, up):
    expected = {"stand": -0.577011455122, "hit": -0.568576032564}
    assert values(shell, "classic", "--hand", hand, "--up", up) == pytest.approx(expected)


def test_the_preset_decides_which_moves_are_valued(shell):
    moves = values(shell, "vegas", "--hand", "T,T", "--up", "9")
    assert set(moves) == {"hit", "stand", "double", "split", "surrender"}


def test_seen_cards_leave_the_shoe(shell):
    hand = ("classic", "--hand", "T,6", "--up", "T")
    assert values(shell, *hand, "--seen", "5,5,4")["hit"] < values(shell, *hand)["hit"]


def test_in_words_the_best_move_is_marked(shell):
    said = shell.ok("odds", "--preset", "classic", "--hand", "6,4", "--up", "9")
    assert [line.split()[0] for line in said.splitlines() if "best" in line] == ["double"]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("--preset monaco", "vegas"),
        ("--hand T,6", "--up"),
        ("--up T", "--hand"),
        ("--seen 5", "--hand"),
        ("--hand T --up 5", "two cards"),
        ("--hand T,X --up 5", "'X'"),
        ("--hand T,6 --up 5,5", "one card"),
        ("--hand T,6,9 --up 5", "bust"),
        ("--preset arcade --hand A,A --up A --seen A,A", "4 aces"),
        ("--preset arcade --hand 2,2,3,3,4 --up 5", "five cards"),
    ],
)
def test_an_impossible_question_is_refused_with_the_cause(shell, words, named):
    assert named in shell.fails("odds", *words.split())
