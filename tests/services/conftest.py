from contextlib import closing

import pytest

from bot.game.chips import CHIP
from tests.support.casino import House


@pytest.fixture
def house():
    """Players start with 100. Every test that uses it also checks that the audit balances."""
    with closing(House()) as made:
        made.settings(starting_bankroll=100 * CHIP)
        yield made
        assert made.faults() == []
