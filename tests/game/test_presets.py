"""The table of rules, row by row. Shoes and seats at a live table are in tests/services."""

from dataclasses import asdict, replace

import pytest

from bot.game.chips import CHIP
from bot.game.legal import Bar, IllegalMove, bar_to
from bot.game.rules import DEFAULT_PRESET, PRESETS, ImpossibleRules, Pays, Rules
from bot.game.shoe import is_spent
from bot.game.state import Move, Phase, Result
from tests.game.dealing import heads_up, net, offered, played, ranks, waiting

every_preset = pytest.mark.parametrize("preset", ["classic", "arcade", "vegas"])
with_a_hole_card = pytest.mark.parametrize("preset", ["arcade", "vegas"])


def across_presets(value):
    return [value(PRESETS[name]) for name in ("classic", "arcade", "vegas")]


def test_a_new_server_starts_on_classic():
    assert DEFAULT_PRESET == "classic"


def test_classic_has_four_decks_arcade_one_and_vegas_six():
    assert across_presets(lambda rules: rules.decks) == [4, 1, 6]


def test_bets_run_from_1_to_100_from_1_to_99_and_from_5_to_500():
    limits = across_presets(lambda rules: (rules.min_bet / CHIP, rules.max_bet / CHIP))
    assert limits == [(1, 100), (1, 99), (5, 500)]


def test_arcade_seats_four_and_the_others_seven():
    assert across_presets(lambda rules: rules.seats) == [7, 4, 7]


@pytest.mark.parametrize(("preset", "three_quarters"), [("classic", 156), ("vegas", 234)])
def test_a_new_shoe_is_due_once_three_quarters_are_dealt(preset, three_quarters):
    rules = PRESETS[preset]
    assert not is_spent(rules.decks, three_quarters - 1, rules.penetration)
    assert is_spent(rules.decks, three_quarters, rules.penetration)


def test_arcade_has_a_new_shoe_after_every_round():
    assert is_spent(1, 4, PRESETS["arcade"].penetration)


def test_classic_draws_the_dealers_second_card_after_the_players():
    assert ranks(played("classic", "T 9 2").dealer) == "9"
    round_ = played("classic", "T 9 2 7 8", "hit stand")
    assert (ranks(round_.seats[0].hands[0].cards), ranks(round_.dealer)) == ("T 2 7", "9 8")


@with_a_hole_card
def test_the_hole_card_is_dealt_before_anyone_plays(preset):
    assert ranks(played(preset, "T 9 2 7").dealer) == "9 7"


@pytest.mark.parametrize(
    ("preset", "dealer"), [("arcade", "A K"), ("arcade", "K A"), ("vegas", "K A")]
)
def test_the_hole_card_is_checked_at_once_under_an_ace_or_ten(preset, dealer):
    assert net(heads_up(preset, "T T", dealer)) == -10


def test_vegas_checks_under_an_ace_only_after_insurance():
    assert heads_up("vegas", "T T", "A K").phase is Phase.INSURANCE
    assert net(heads_up("vegas", "T T", "A K", "decline")) == -10


@every_preset
def test_the_dealer_draws_to_16(preset):
    assert net(heads_up(preset, "T 9", "T 6 4", "stand")) == -10


@every_preset
@pytest.mark.parametrize("dealer", ["T 7", "6 A", "2 4 A", "6 T A"])
def test_the_dealer_stands_on_every_17(preset, dealer):
    assert net(heads_up(preset, "T 8", dealer, "stand")) == 10


@every_preset
def test_a_dealer_who_hits_soft_17_still_stands_on_hard_17_and_soft_18(preset):
    assert net(heads_up(preset, "T 8", "6 A 2", "stand", hit_soft_17=True)) == -10
    assert net(heads_up(preset, "T 8", "6 A T", "stand", hit_soft_17=True)) == 10
    assert net(heads_up(preset, "T 8", "7 A", "stand", hit_soft_17=True)) == 0


def test_classic_pays_a_blackjack_3_to_2_once_the_dealer_cannot_match_it():
    assert played("classic", "A T 9 K 8", bets=(10, 10)).seats[0].net == 15 * CHIP
    assert not played("classic", "A T Q K 8", bets=(10, 10)).seats[0].settled
    assert net(heads_up("classic", "A K", "Q 9")) == 15
    assert net(heads_up("classic", "A K", "Q A")) == 0


@with_a_hole_card
def test_a_blackjack_is_paid_3_to_2_at_once(preset):
    round_ = played(preset, "A T Q K 8 9", bets=(10, 10))
    assert (round_.seats[0].settled, round_.seats[0].net, round_.turn) == (True, 15 * CHIP, 1)


@every_preset
@pytest.mark.parametrize(("bet", "won"), [(10, 12), (7, 8.4), (1, 1.2)])
def test_a_blackjack_at_6_to_5_is_paid_to_the_hundredth(preset, bet, won):
    round_ = heads_up(preset, "A K", "Q 9", bet=bet, blackjack_pays=Pays.SIX_TO_FIVE)
    assert net(round_) == won


def test_there_is_no_even_money_where_a_blackjack_pays_6_to_5():
    round_ = waiting("vegas", "A K", "A", blackjack_pays=Pays.SIX_TO_FIVE)
    assert offered(round_) == {"insure", "decline"}


@pytest.mark.parametrize("hand", ["5 4", "7 2", "5 5", "8 2", "6 5", "9 2"])
def test_classic_doubles_on_9_10_or_11(hand):
    assert "double" in offered(waiting("classic", hand, "6"))


@pytest.mark.parametrize("hand", ["5 3", "T 2", "A 8", "A 9", "A A", "T T"])
def test_classic_doubles_on_no_other_total_and_never_with_an_ace(hand):
    assert bar_to(waiting("classic", hand, "6"), Move.DOUBLE) is Bar.DOUBLE_NINE_TO_ELEVEN


@with_a_hole_card
@pytest.mark.parametrize("hand", ["2 3", "6 5", "A 8", "T T"])
def test_arcade_and_vegas_double_on_any_first_two_cards(preset, hand):
    assert "double" in offered(waiting(preset, hand, "6"))


@every_preset
def test_nobody_doubles_on_three_cards(preset):
    assert bar_to(waiting(preset, "2 3", "6", "hit", "5"), Move.DOUBLE) is Bar.DOUBLE_FIRST_TWO


def test_vegas_also_doubles_after_a_split():
    assert net(heads_up("vegas", "8 8", "T 7", "split double stand", "3 T T")) == 30


@pytest.mark.parametrize("preset", ["classic", "arcade"])
def test_classic_and_arcade_do_not_split(preset):
    assert bar_to(waiting(preset, "8 8", "6"), Move.SPLIT) is Bar.NO_SPLITTING


def test_vegas_splits_equal_values():
    assert "split" in offered(waiting("vegas", "K T", "6"))
    assert bar_to(waiting("vegas", "9 T", "6"), Move.SPLIT) is Bar.SPLIT_PAIRS_ONLY
    assert bar_to(waiting("vegas", "4 4", "6", "hit", "4"), Move.SPLIT) is Bar.SPLIT_PAIRS_ONLY


def test_vegas_splits_up_to_four_hands():
    round_ = waiting("vegas", "8 8", "6", "split split split", "8 8 8")
    assert len(round_.seats[0].hands) == 4
    assert bar_to(round_, Move.SPLIT) is Bar.SPLIT_LIMIT


def test_classic_insures_only_a_blackjack_against_an_ace():
    assert offered(waiting("classic", "A K", "A")) == {"insure", "even_money", "decline"}
    assert bar_to(waiting("classic", "T T", "A"), Move.INSURE) is Bar.INSURANCE_NEEDS_BLACKJACK
    assert heads_up("classic", "A K", "T 5").seats[0].moves == ()


def test_arcade_has_no_insurance_or_even_money():
    assert bar_to(waiting("arcade", "T T", "A"), Move.INSURE) is Bar.NO_INSURANCE
    assert net(heads_up("arcade", "A K", "A 5")) == 15


def test_vegas_insures_anyone_against_an_ace_and_offers_a_blackjack_even_money():
    assert offered(waiting("vegas", "T 6", "A")) == {"insure", "decline"}
    assert offered(waiting("vegas", "A K", "A")) == {"insure", "even_money", "decline"}
    assert bar_to(waiting("vegas", "T 6", "K"), Move.INSURE) is Bar.INSURANCE_NEEDS_ACE


@pytest.mark.parametrize("preset", ["classic", "arcade"])
def test_classic_and_arcade_have_no_surrender(preset):
    with pytest.raises(IllegalMove) as refused:
        waiting(preset, "T 6", "T", "surrender")
    assert refused.value.bar is Bar.NO_SURRENDER


@pytest.mark.parametrize(("bet", "lost"), [(10, 5), (5, 2.5)])
def test_a_vegas_surrender_loses_half(bet, lost):
    assert net(heads_up("vegas", "T 6", "T 5", "surrender", bet=bet)) == -lost


def test_a_vegas_surrender_is_late():
    assert "surrender" not in offered(heads_up("vegas", "T 6", "A K"))
    assert net(heads_up("vegas", "T 6", "A 5", "decline surrender")) == -5


@pytest.mark.parametrize("move", ["hit", "split"])
def test_surrender_is_only_the_first_move_of_an_unsplit_hand(move):
    assert bar_to(waiting("vegas", "6 6", "T", move, "4"), Move.SURRENDER) is Bar.SURRENDER_FIRST


@pytest.mark.parametrize("preset", ["classic", "vegas"])
@pytest.mark.parametrize(("hand", "card"), [("T 6", "5"), ("A 4", "6")])
def test_a_hand_that_reaches_21_stands_by_itself(preset, hand, card):
    round_ = heads_up(preset, hand, "T T", "hit", card)
    assert (net(round_), round_.seats[0].moves) == (10, ("hit",))


def test_arcade_may_still_hit_on_21():
    assert offered(waiting("arcade", "T 6", "T", "hit", "5")) == {"hit", "stand"}


@pytest.mark.parametrize("last", ["2", "T"])
def test_arcade_pays_five_cards_of_21_or_less_2_to_1_at_once(last):
    round_ = heads_up("arcade", "2 3", "T 5", "hit hit hit", f"2 4 {last}")
    assert (net(round_), round_.seats[0].hands[0].result) == (20, Result.FIVE_STAND)


def test_five_cards_over_21_are_bust():
    assert net(heads_up("arcade", "2 3", "T 5", "hit hit hit", "3 4 T")) == -10


@pytest.mark.parametrize("preset", ["classic", "vegas"])
def test_five_cards_are_nothing_special_in_classic_or_vegas(preset):
    assert net(heads_up(preset, "2 3", "T T", "hit hit hit stand", "2 4 2")) == -10


@every_preset
@pytest.mark.parametrize(("pays", "won"), [("1:1", 5), ("3:2", 7.5), ("2:1", 10), ("3:1", 15)])
def test_a_five_stand_pays_what_the_admin_chose(preset, pays, won):
    dealer = "T" if preset == "classic" else "T T"
    round_ = heads_up(preset, "2 3", dealer, "hit hit hit", "2 4 2", 5, five_stand=Pays(pays))
    assert net(round_) == won


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"decks": 0}, "Decks"),
        ({"decks": 9}, "Decks"),
        ({"penetration": 100}, "new shoe"),
        ({"seats": 0}, "Seats"),
        ({"seats": 8}, "Seats"),
        ({"max_hands": 5}, "splitting"),
        ({"min_bet": 0}, "whole chips"),
        ({"min_bet": 150}, "whole chips"),
        ({"min_bet": 101 * CHIP}, "minimum"),
        ({"max_bet": (10**9 + 1) * CHIP}, "1,000,000,000"),
        ({"blackjack_pays": Pays.TWO_TO_ONE}, "blackjack"),
        ({"five_stand": Pays.SIX_TO_FIVE}, "five stand"),
    ],
)
def test_impossible_rules_are_refused_with_the_reason(change, named):
    with pytest.raises(ImpossibleRules, match=named):
        replace(PRESETS["classic"], **change)


@every_preset
def test_rules_survive_being_written_down(preset):
    assert Rules.from_dict(asdict(PRESETS[preset])) == PRESETS[preset]
