"""What the bank says when it says no."""

import pytest

from bot.core.refusal import Refusal
from bot.features.bank import service as bank
from bot.game.chips import CHIP, MAX_BANKROLL, exact
from tests.support.casino import ANN

pytestmark = pytest.mark.starting_bankroll(100)


def refusal(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.explain()


@pytest.mark.parametrize(("held", "most"), [("40.50", "40"), ("1", "1")])
def test_someone_who_is_short_is_told_the_most_that_they_can_bet(house, held, most):
    house.grant(ANN, held)
    said = refusal(house.bet, ANN, 50)
    assert said == f"That bet needs 50, and you have {held}. You can bet up to {most}."


def test_someone_who_is_broke_is_told_where_more_chips_come_from(house):
    house.do(bank.take_daily, ANN)
    house.grant(ANN, 0)
    broke, midnight = "The smallest bet is 1, and you have 0.", house.now + 12 * 3600
    later = f"Your next `/daily` of 100 is ready <t:{midnight}:R>."
    assert refusal(house.bet, ANN, 1) == f"{broke} {later}"
    house.now = midnight
    assert refusal(house.bet, ANN, 1) == f"{broke} `/daily` adds 100 now."
    house.settings(daily=0)
    assert refusal(house.bet, ANN, 1) == f"{broke} An admin can give you more chips."
    assert refusal(house.do, bank.take_daily, ANN).startswith("Daily chips are turned off")


def test_a_bankroll_at_either_end_of_its_range_names_that_end(house):
    house.grant(ANN, exact(MAX_BANKROLL))
    limit = f"past its limit of {MAX_BANKROLL // CHIP:,}."
    assert limit in refusal(house.grant, ANN, 1, "give")
    assert limit in refusal(house.do, bank.take_daily, ANN)
    house.grant(ANN, 0)
    assert refusal(house.grant, ANN, 1, "take").startswith("That bankroll is empty")


@pytest.mark.parametrize(("how", "text", "least"), [("give", "min", "0.01"), ("set", "max", "0")])
def test_a_grant_has_no_limit_for_a_word_to_stand_for(house, how, text, least):
    said = refusal(house.grant, ANN, text, how)
    assert text in said
    assert said.endswith(f"Give a number from {least} to {MAX_BANKROLL // CHIP:,}.")
