"""A round, step by step, and the hands that other bots get wrong."""

import pytest

from bot.game.cards import count
from bot.game.chips import CHIP, chips, exact, from_exact
from bot.game.legal import Bar, IllegalMove, bar_to
from bot.game.round import default_move, replay
from bot.game.rules import PRESETS, Insurance
from bot.game.shown import show
from bot.game.state import Move, Phase, Result
from tests.game.dealing import heads_up, net, nets, offered, played, ranks, waiting
from tests.support.rigging import cards

every_preset = pytest.mark.parametrize("preset", ["classic", "arcade", "vegas"])
with_a_hole_card = pytest.mark.parametrize("preset", ["arcade", "vegas"])
with_insurance = pytest.mark.parametrize("preset", ["classic", "vegas"])


def hands(round_):
    return [ranks(hand.cards) for seat in round_.seats for hand in seat.hands]


@pytest.mark.parametrize("picture", "JQK")
def test_pictures_count_10(picture):
    assert count(cards(f"{picture} 5")) == (15, False)


@pytest.mark.parametrize(
    ("held", "total", "soft"),
    [("A 5", 16, True), ("A K", 21, True), ("A 5 6", 12, False), ("A A A A", 14, True)],
)
def test_an_ace_counts_11_unless_that_busts_the_hand(held, total, soft):
    assert count(cards(held)) == (total, soft)


@pytest.mark.parametrize(("preset", "hole"), [("classic", ""), ("arcade", "9"), ("vegas", "9")])
def test_the_deal_is_seats_up_card_seats_and_hole_card_with_none_burnt(preset, hole):
    round_ = played(preset, f"2 3 4 5 6 7 8 {hole}", bets=(10, 10, 10))
    assert hands(round_) == ["2 6", "3 7", "4 8"]
    assert ranks(round_.dealer) == f"5 {hole}".strip()


def test_insurance_is_offered_seat_by_seat_before_anyone_plays():
    deal = ("vegas", "T 9 A 8 7 5")
    first = played(*deal, bets=(10, 10))
    assert (first.phase, first.turn) == (Phase.INSURANCE, 0)
    second = played(*deal, "insure", bets=(10, 10))
    assert (second.phase, second.turn) == (Phase.INSURANCE, 1)
    assert bar_to(second, Move.HIT) is Bar.INSURANCE_FIRST
    playing = played(*deal, "insure decline", bets=(10, 10))
    assert (playing.phase, playing.turn) == (Phase.PLAYING, 0)
    assert bar_to(playing, Move.INSURE) is Bar.INSURANCE_CLOSED


def test_classic_passes_over_the_seats_that_may_not_insure():
    round_ = played("classic", "T A A 8 K", bets=(10, 10))
    assert (round_.phase, round_.turn) == (Phase.INSURANCE, 1)


def test_insurance_is_half_the_bet_by_default():
    assert heads_up("vegas", "T 8", "A 5", "insure", bet=5).seats[0].moves == ("insure:2.50",)


@pytest.mark.parametrize(("amount", "result"), [("5.00", 0), ("2.00", -6), ("0.01", -9.98)])
def test_insurance_of_any_amount_pays_2_to_1_on_a_dealer_blackjack(amount, result):
    assert net(heads_up("vegas", "T 8", "A K", f"insure:{amount}")) == result


@pytest.mark.parametrize("amount", ["5.01", "-1.00"])
def test_insurance_is_at_most_half_the_bet_and_never_negative(amount):
    with pytest.raises(IllegalMove) as refused:
        waiting("vegas", "T 8", "A", f"insure:{amount}")
    assert refused.value.bar is Bar.INSURANCE_AMOUNT


def test_insurance_is_lost_when_the_dealer_has_no_blackjack():
    assert net(heads_up("vegas", "T T", "A 7", "insure stand")) == 5
    assert net(heads_up("vegas", "T T", "A 5 5", "insure stand")) == -15


@with_insurance
def test_even_money_needs_no_spare_chips(preset):
    assert offered(waiting(preset, "A K", "A"), spare=0) == {"even_money", "decline"}


@pytest.mark.parametrize(
    ("preset", "dealer"), [("classic", "A"), ("vegas", "A K"), ("vegas", "A 5")]
)
def test_even_money_pays_1_to_1_and_ends_the_hand_whatever_the_dealer_has(preset, dealer):
    assert net(heads_up(preset, "A K", dealer, "even_money")) == 10


@with_insurance
@pytest.mark.parametrize("dealer", ["A K", "A 5"])
def test_a_fully_insured_blackjack_wins_the_bet_whatever_the_dealer_has(preset, dealer):
    assert net(heads_up(preset, "A K", dealer, "insure:5.00")) == 10


@with_a_hole_card
def test_a_dealer_blackjack_in_the_hole_is_shown_and_ends_the_round(preset):
    round_ = played(preset, "6 A K 5 Q A", bets=(10, 20))
    assert nets(round_) == [-10, 0]
    assert (ranks(show(round_).dealer), show(round_).face_down) == ("K A", False)


@with_a_hole_card
def test_the_hole_card_stays_face_down_while_anyone_plays(preset):
    shown = show(waiting(preset, "T 6", "9"))
    assert (ranks(shown.dealer), shown.face_down) == ("9", True)


@pytest.mark.parametrize(("preset", "hole"), [("classic", ""), ("arcade", "9"), ("vegas", "9")])
def test_seats_play_in_order(preset, hole):
    turns = [
        played(preset, f"T T T 9 8 8 8 {hole}", "stand " * made, bets=(10, 10, 10)).turn
        for made in range(3)
    ]
    assert turns == [0, 1, 2]


def test_a_bust_loses_even_when_the_dealer_busts_too():
    assert nets(played("classic", "T T 6 6 3 K T K", "hit stand", bets=(10, 10))) == [-10, 10]


@every_preset
@pytest.mark.parametrize(("card", "result"), [("T", 20), ("6", 0), ("2", -20)])
def test_a_double_puts_down_an_equal_stake_and_takes_exactly_one_card(preset, card, result):
    round_ = heads_up(preset, "6 5", "T 7", "double", card)
    (hand,) = round_.seats[0].hands
    assert (hand.stake, hand.doubled, len(hand.cards), net(round_)) == (20 * CHIP, True, 3, result)


def test_a_double_may_pass_the_table_maximum():
    assert net(heads_up("classic", "6 5", "T 7", "double", "T", bet=100)) == 200


def test_no_double_split_or_insurance_may_exceed_what_is_left():
    pair, against_an_ace = waiting("vegas", "5 5", "6"), waiting("vegas", "5 5", "A")
    assert offered(pair, 10 * CHIP) - offered(pair, 10 * CHIP - 1) == {"double", "split"}
    assert bar_to(against_an_ace, Move.INSURE, 5 * CHIP - 1) is Bar.TOO_FEW_CHIPS
    assert bar_to(against_an_ace, Move.INSURE, 2 * CHIP, amount=2 * CHIP) is None


def test_a_split_puts_down_an_equal_stake_and_plays_out_the_first_hand_first():
    round_ = waiting("vegas", "8 8", "6", "split hit", "2 3")
    assert (hands(round_), round_.hand, round_.seats[0].staked) == (["8 2 3", "8"], 0, 20 * CHIP)
    round_ = waiting("vegas", "8 8", "6", "split hit stand", "2 3 9")
    assert (hands(round_), round_.hand) == (["8 2 3", "8 9"], 1)


def test_a_hand_split_off_is_played_right_after_the_one_it_came_from():
    round_ = waiting("vegas", "J Q", "6", "split split stand stand", "K 2 3 4")
    assert hands(round_) == ["J 2", "K 3", "Q 4"]


def test_split_aces_get_one_card_each_and_are_not_split_again():
    round_ = heads_up("vegas", "A A", "T 7", "split", "A 9")
    assert (hands(round_), net(round_)) == (["A A", "A 9"], 0)


def test_a_21_after_a_split_is_not_a_blackjack():
    assert net(heads_up("vegas", "A A", "T 7", "split", "K Q")) == 20
    assert net(heads_up("vegas", "K K", "T 6 5", "split", "A A")) == 0


@pytest.mark.parametrize(
    ("preset", "dealer"), [("classic", "6"), ("arcade", "6 5"), ("vegas", "6 5")]
)
def test_the_dealer_draws_nothing_against_a_bust(preset, dealer):
    round_ = heads_up(preset, "T 6", dealer, "hit", "K")
    assert (net(round_), ranks(round_.dealer)) == (-10, dealer)


@pytest.mark.parametrize(("dealer", "moves"), [("T 2", ""), ("A 2", "decline"), ("9", "")])
def test_against_only_blackjacks_classic_draws_one_card_under_an_ace_or_ten(dealer, moves):
    round_ = heads_up("classic", "A K", dealer, moves)
    assert (net(round_), ranks(round_.dealer)) == (15, dealer)


def test_with_no_hole_card_the_dealer_draws_one_card_to_decide_a_bust_hands_insurance():
    round_ = heads_up("classic", "T 6", "A K", "insure hit", "T", insurance=Insurance.ANYONE)
    assert net(round_) == 0


@every_preset
@pytest.mark.parametrize(
    ("hand", "dealer", "result"),
    [("T 9", "T 8", 10), ("T 8", "T 9", -10), ("T 8", "9 9", 0), ("T 2", "T 6 6", 10)],
)
def test_the_higher_total_wins_1_to_1_and_equal_totals_stand_off(preset, hand, dealer, result):
    assert net(heads_up(preset, hand, dealer, "stand")) == result


@every_preset
def test_two_blackjacks_are_a_stand_off(preset):
    assert heads_up(preset, "A K", "Q A").seats[0].hands[0].result is Result.STAND_OFF


def test_a_blackjack_beats_a_dealers_drawn_21():
    assert nets(played("classic", "A T T K 9 5 6", "stand", bets=(10, 10))) == [15, -10]


def test_a_dealer_blackjack_beats_a_drawn_21_and_takes_doubled_stakes_whole():
    assert net(heads_up("classic", "7 7", "K A", "hit", "7")) == -10
    assert net(heads_up("classic", "6 5", "A K", "double", "T")) == -20


def test_out_of_time_a_hand_stands_and_insurance_is_declined():
    assert default_move(waiting("vegas", "2 3", "6")) is Move.STAND
    assert default_move(waiting("vegas", "A K", "A")) is Move.DECLINE


def test_no_move_is_legal_once_the_round_is_over():
    assert offered(heads_up("classic", "T 8", "9 9", "stand")) == set()


def test_two_aces_and_a_ten_are_hard_12_and_play_goes_on():
    round_ = waiting("classic", "A A", "6", "hit", "T")
    assert count(round_.seats[0].hands[0].cards) == (12, False)
    assert offered(round_) == {"hit", "stand"}


def test_three_aces_and_a_six_are_soft_19_and_beat_17():
    round_ = heads_up("classic", "A A", "T 7", "hit hit stand", "A 6")
    assert (count(round_.seats[0].hands[0].cards), net(round_)) == ((19, True), 10)


def test_a_dealer_with_king_and_queen_draws_nothing_and_beats_18():
    assert net(heads_up("classic", "T 8", "K Q", "stand")) == -10


def test_a_dealer_with_2_3_4_5_draws_a_six_to_make_20():
    assert net(heads_up("classic", "T 9", "2 3 4 5 6", "stand")) == -10


@pytest.mark.parametrize("dealer", ["A 6", "A 7"])
def test_a_dealer_with_ace_six_or_ace_seven_stands(dealer):
    assert net(heads_up("classic", "T 9", dealer, "stand")) == 10


def test_an_arcade_soft_21_of_four_cards_may_hit_for_a_five_stand():
    assert net(heads_up("arcade", "A 2", "T T", "hit hit hit", "3 5 K")) == 20


@pytest.mark.parametrize(
    ("moves", "drawn"),
    [
        ("stand", "T 9 8"),
        ("stand", "T 9 8 9 2"),
        ("stand hit", "T 9 8 9"),
        ("split", "T 9 T 9"),
        ("fold", "T 9 8 9"),
    ],
)
def test_a_record_that_does_not_add_up_is_not_replayed(moves, drawn):
    with pytest.raises(ValueError, match=r"recorded|not legal|fold"):
        replay(PRESETS["classic"], [10 * CHIP], [moves.split()], cards(drawn))


@pytest.mark.parametrize(
    ("amount", "for_export", "for_people"),
    [
        (0, "0.00", "0"),
        (750, "7.50", "7.50"),
        (-5, "-0.05", "-0.05"),
        (101_000, "1010.00", "1,010"),
        (10**17 - 1, "999999999999999.99", "999,999,999,999,999.99"),
    ],
)
def test_chips_are_written_exactly(amount, for_export, for_people):
    assert (exact(amount), chips(amount)) == (for_export, for_people)
    assert from_exact(for_export) == amount
