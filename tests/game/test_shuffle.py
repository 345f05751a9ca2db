from collections import Counter

import pytest

from bot.game.shoe import card_at, commitment, shuffle
from tests.game.rebuild import rebuilt

SEED = bytes(range(32))
SALT = 1_456_000_000_000_000_001


@pytest.mark.parametrize("decks", range(1, 9))
def test_anyone_can_rebuild_a_shoe_from_its_seed_and_salt(decks):
    seed, salt = bytes([decks]) + SEED[1:], SALT + decks
    order = rebuilt(seed, salt, decks)
    assert shuffle(seed, salt, decks) == order
    assert [card_at(seed, salt, decks, place) for place in range(52 * decks)] == order


def test_a_shoe_holds_every_card_once_for_each_deck():
    assert list(Counter(shuffle(SEED, SALT, 6)).values()) == [6] * 52


def test_another_seed_or_another_salt_gives_another_order():
    assert shuffle(SEED, SALT, 1) != shuffle(SEED, SALT + 1, 1)
    assert shuffle(SEED, SALT, 1) != shuffle(SEED[::-1], SALT, 1)


def test_the_commitment_is_the_seeds_sha_256_in_hex():
    published = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    assert commitment(bytes(32)) == published
