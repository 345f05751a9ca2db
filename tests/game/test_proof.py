"""The checks that tables and tournaments share."""

import pytest

from bot.game.chips import CHIP
from bot.game.proof import WrongCard, WrongPayout, first_wrong_card, seed_matches, wrong_payouts
from bot.game.shoe import commitment, shuffle
from tests.game.dealing import played

SEED = bytes(range(32))
SHOE = shuffle(SEED, 7, 1)


def test_only_its_own_seed_matches_a_commitment():
    published = bytes.fromhex(commitment(SEED))
    assert seed_matches(SEED, published)
    assert not seed_matches(SEED[::-1], published)


def test_cards_are_compared_from_their_position():
    assert first_wrong_card(SHOE[:4], SEED, 7, 1) is None
    assert first_wrong_card(SHOE[5:9], SEED, 7, 1, 5) is None
    assert first_wrong_card([SHOE[5], SHOE[7]], SEED, 7, 1, 5) == WrongCard(SHOE[7], SHOE[6])


def test_a_card_beyond_the_end_of_the_shoe_is_wrong():
    assert first_wrong_card([*SHOE[50:], SHOE[0]], SEED, 7, 1, 50) == WrongCard(SHOE[0], None)


def test_each_seat_that_was_paid_otherwise_than_its_cards_say_is_named():
    round_ = played("vegas", "T T T T 7 8", "stand stand", bets=(10, 20))
    won, lost = 10 * CHIP, -20 * CHIP
    assert [*wrong_payouts(round_, [won, lost])] == []
    (wrong,) = wrong_payouts(round_, [won, 5 * CHIP])
    assert wrong == WrongPayout(seat=1, recorded=5 * CHIP, replayed=lost)
    assert str(wrong) == "paid 5, but the cards pay -20"
    with pytest.raises(ValueError, match="longer"):
        [*wrong_payouts(round_, [won])]
