"""Rules and promises of the engine that no whole round happens to show."""

from dataclasses import replace

import pytest

from bot.game import round as engine
from bot.game.chips import CHIP, from_exact
from bot.game.legal import IllegalMove, cost, deciding, facing, playing_moves
from bot.game.rules import PRESETS, ImpossibleRules, Pays
from bot.game.shown import show
from bot.game.state import Mark, Move, Phase, write_move
from bot.game.tournament import Finish, places
from tests.game.dealing import heads_up, played, waiting
from tests.support.rigging import cards

VEGAS = PRESETS["vegas"]


def together(drawn):
    source = cards(drawn).__getitem__
    return engine.deal(VEGAS, [10 * CHIP] * 2, source, together=True), source


def test_a_second_seat_playing_together_moves_its_own_second_hand():
    round_, source = together("9 8 6 7 8 T 2 3 4")
    for move in (Move.SPLIT, Move.STAND, Move.HIT):
        round_ = engine.apply(facing(round_, 1), move, source)
    assert [[len(hand.cards) for hand in seat.hands] for seat in round_.seats] == [[2], [2, 3]]


def test_every_seat_playing_together_is_asked_about_insurance_on_its_one_hand():
    round_, _ = together("9 8 A 7 8 5")
    assert deciding(round_) == {0: 0, 1: 0}
    assert (round_.turn, round_.hand, show(round_).together) == (0, 0, True)


def test_insurance_with_no_amount_is_half_the_bet():
    round_ = waiting("vegas", "9 8", "A")
    assert cost(round_.seats[0], Move.INSURE) == 5 * CHIP
    assert engine.apply(round_, Move.INSURE, None).seats[0].moves == ("insure:5.00",)


def test_only_insurance_is_written_with_an_amount():
    assert (write_move(Move.HIT), write_move(Move.INSURE)) == ("hit", "insure:0.00")
    assert waiting("vegas", "9 8", "A", "decline").seats[0].moves == ("decline",)


def test_a_blackjack_and_a_surrender_are_paid_in_whole_hundredths_and_never_as_floats():
    nets = [heads_up("vegas", "A K", "9 7", bet=5), heads_up("vegas", "T 6", "T 7", "surrender")]
    assert [repr(round_.seats[0].net) for round_ in nets] == ["750", "-500"]


def test_players_are_shown_whose_decision_it_is():
    round_ = played("vegas", "9 8 6 7 8 T 2 3", "stand split stand", bets=(10, 10))
    shown = show(round_)
    assert (shown.rules, shown.phase, shown.together) == (VEGAS, Phase.PLAYING, False)
    assert (shown.turn, shown.hand, shown.step) == (1, 1, 3)


def test_an_illegal_move_says_which_and_why():
    with pytest.raises(IllegalMove, match=r"^split .* \(split pairs only\)$") as refused:
        engine.apply(waiting("vegas", "9 8", "6"), Move.SPLIT, None)
    assert refused.value.move is Move.SPLIT


def test_an_amount_that_is_not_exact_is_quoted():
    with pytest.raises(ValueError, match=r"'7\.5' is not"):
        from_exact("7.5")


def test_a_table_may_have_one_seat_and_one_bet():
    rules = replace(VEGAS, seats=1, max_bet=VEGAS.min_bet)
    assert (rules.seats, rules.max_bet) == (1, 5 * CHIP)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"decks": 9}, "from 1 to 8, not 9."),
        ({"min_bet": 150}, "from 1 to 1,000,000,000, not 1.50."),
        ({"min_bet": 600 * CHIP}, "(600) cannot be above the maximum (500)."),
        ({"blackjack_pays": Pays.EVENS}, "not 1:1."),
        ({"five_stand": Pays.SIX_TO_FIVE}, "cannot pay 6:5."),
    ],
)
def test_impossible_rules_are_told_with_their_figures(change, said):
    with pytest.raises(ImpossibleRules) as refused:
        replace(VEGAS, **change)
    assert str(refused.value).endswith(said)


def test_a_mark_keeps_its_meaning_when_the_player_was_short_of_chips():
    def those(meaning):
        return "".join(mark for mark in Mark if getattr(mark, meaning))

    assert [*map(those, ("hinted", "timed_out", "closed", "short"))] == ["hH", "tT", "xX", "SHTX"]
    assert "".join(Mark(mark).when_short() for mark in "-htx?") == "SHTX?"


def test_an_unsplit_hand_has_every_move_that_its_cards_and_the_rules_allow():
    assert {*playing_moves(VEGAS, cards("8 8"))} == {"hit", "stand", "double", "split", "surrender"}
    assert {*playing_moves(VEGAS, cards("2 3 4"))} == {"hit", "stand"}


def test_a_player_was_absent_if_time_ran_out_or_the_table_was_closed():
    absent = {Mark.TIMED_OUT, Mark.TIMED_OUT_SHORT, Mark.CLOSED, Mark.CLOSED_SHORT}
    assert {mark for mark in Mark if mark.absent} == absent


def test_entrants_still_in_rank_above_those_out_then_the_idle_then_any_who_withdrew():
    still_in, out = [Finish(9, None), Finish(8, None)], [Finish(2, 1), Finish(1, 1), Finish(3, 0)]
    field = [*still_in, *out, Finish(50, None, idle=True), Finish(99, None, withdrew=True)]
    assert places(field) == [1, 2, 3, 4, 5, 6, 7]
    assert places(field, ties_by_stack=False) == [1, 2, 3, 3, 5, 6, 7]
