import asyncio
import random
from contextlib import closing

import pytest

from bot.core import configuring
from bot.core.refusal import Refusal
from bot.core.transaction import Transaction
from bot.features.admin import settings
from bot.features.bank import service as bank
from bot.features.table import play
from bot.game.chips import CHIP, MAX_BANKROLL, MAX_BET, exact
from bot.game.rules import Insurance, Pays
from bot.game.state import Move
from tests.support.casino import ADMIN, ANN, BOB, CY, HERE, SERVER, THERE, House, request, running
from tests.support.importing import import_balances

pytestmark = pytest.mark.starting_bankroll(100)


def test_a_new_player_has_1000_and_the_daily_adds_100_once_per_utc_day():
    with closing(House()) as house:
        house.do(bank.take_daily, ANN)
        assert house.bankroll(ANN) == 1100
        midnight = house.now + 12 * 3600
        house.now = midnight - 1
        with pytest.raises(Refusal, match=f"already had today's chips.*<t:{midnight}:R>"):
            house.do(bank.take_daily, ANN)
        house.now = midnight
        house.do(bank.take_daily, ANN)
        assert house.bankroll(ANN) == 1200


def test_chips_are_per_server(house):
    elsewhere = House(house.db, server=SERVER + 1)
    house.grant(ANN, 5)
    elsewhere.grant(ANN, 1, "give")
    assert (house.bankroll(ANN), elsewhere.bankroll(ANN)) == (5, 1001)


@pytest.mark.parametrize(
    ("bet", "cards", "moves", "bankroll"),
    [
        (10, "A T A A 6 7", "hit hit stand", 110),
        (10, "T K 8 Q", "stand", 90),
        (10, "T 9 8 9", "stand", 100),
        (10, "T 6 6 K T K", "hit", 90),
        (5, "A 9 K", "", 107.5),
        (10, "A A K K", "insure", 110),
        (10, "A A K", "even_money", 110),
        (10, "6 9 5 T 9", "double", 120),
    ],
)
def test_the_net_shown_is_the_change_in_bankroll(house, rig, bet, cards, moves, bankroll):
    rig.stack(cards)
    house.bet(ANN, bet)
    house.move(ANN, moves)
    assert house.bankroll(ANN) == bankroll == 100 + house.view().last.shown.seats[0].net / CHIP


def test_a_stake_leaves_the_bankroll_when_it_is_placed(house, rig):
    house.preset("vegas")
    rig.stack("8 A 8 7 3 T 2")
    house.bet(ANN)
    held = [house.bankroll(ANN)]
    for move in ("insure", "split", "double"):
        house.move(ANN, move)
        held.append(house.bankroll(ANN))
    assert held == [90, 85, 75, 65]


def test_no_bet_may_exceed_what_is_left(house, rig):
    rig.stack("T 9 8")
    house.bet(ANN, 60)
    with pytest.raises(Refusal, match=r"That bet needs 41, and you have 40\."):
        house.bet(ANN, 41, THERE)


def test_a_double_with_everything_staked_is_refused_and_the_hand_plays_on(house, rig):
    house.grant(ANN, 10)
    rig.stack("6 9 5 T 9")
    house.bet(ANN)
    assert Move.DOUBLE not in house.view().legal
    with pytest.raises(Refusal, match=r"\*\*Double\*\* needs \S+ more, and you have"):
        house.move(ANN, "double")
    assert len(rig.waiting) == 2
    house.move(ANN, "hit")
    assert house.bankroll(ANN) == 20


@pytest.mark.parametrize(("how", "amount", "left"), [("give", 50, 140), ("set", 0, 0)])
def test_a_hand_goes_on_with_its_stake_after_a_grant(house, rig, how, amount, left):
    rig.stack("T T 6 5 T")
    house.bet(ANN)
    house.grant(ANN, amount, how)
    house.move(ANN, "hit")
    assert house.bankroll(ANN) == left + 20


def test_an_admin_cannot_take_a_bankroll_below_zero(house):
    with pytest.raises(Refusal, match="below zero"):
        house.grant(ANN, "100.01", "take")


@pytest.mark.parametrize("how", ["give", "set"])
def test_a_grant_of_2_to_the_63_is_refused_with_the_stated_limit(house, how):
    with pytest.raises(Refusal, match=rf"must be from \S+ to {10**15:,}\."):
        house.grant(ANN, 2**63, how)


def test_an_import_leaves_room_for_a_live_hand_to_win(house, rig):
    rig.stack("T 9 8")
    house.bet(ANN)
    with pytest.raises(Refusal, match="take the bankroll past its limit"):
        house.do(import_balances, ADMIN, {ANN.user: MAX_BANKROLL}, "a file")


def test_a_bet_can_be_at_most_10_to_the_9(house):
    house.do(settings.set_limits, ADMIN, None, "1,000,000,000", False)
    with pytest.raises(Refusal, match=rf"must be from \S+ to {10**9:,}\."):
        house.do(settings.set_limits, ADMIN, None, "1,000,000,001", False)


def test_no_bet_daily_or_grant_can_take_a_bankroll_past_10_to_the_15(house):
    house.grant(ANN, 10**15)
    for attempt in (
        lambda: house.bet(ANN, 1),
        lambda: house.do(bank.take_daily, ANN),
        lambda: house.grant(ANN, "0.01", "give"),
    ):
        with pytest.raises(Refusal, match=r"take (the|your) bankroll past its limit"):
            attempt()


def test_a_grant_leaves_room_for_a_live_hand_to_win(house, rig):
    rig.stack("T 9 8")
    house.bet(ANN)
    with pytest.raises(Refusal, match="take the bankroll past its limit"):
        house.grant(ANN, 10**15 - 15)


def test_the_best_result_there_is_still_fits_the_fullest_bankroll_that_may_bet(house, rig):
    house.rules(
        max_bet=MAX_BET, max_hands=4, five_stand=Pays.THREE_TO_ONE, insurance=Insurance.ANYONE
    )
    rig.stack("2 A 2 2 2 " + "2 " * 16 + "K")
    for bets_of_room in range(20):
        before = MAX_BANKROLL - bets_of_room * MAX_BET
        house.grant(ANN, exact(before))
        try:
            house.bet(ANN, "max")
        except Refusal as refusal:
            assert "take the bankroll past its limit" in str(refusal)
        else:
            break
    house.move(ANN, "insure split split split " + "hit " * 12)
    # Four five stands at 3:1, and insurance that wins a whole bet.
    assert house.player(ANN).bankroll == before + 13 * MAX_BET


async def test_two_losses_in_two_channels_that_settle_together_both_count(tmp_path, rig):
    rig.stack("T T 8 T T 8 T T")
    async with running(tmp_path / "casino.db") as casino:
        await casino.write(SERVER, configuring.change, ADMIN, {"starting_bankroll": 100 * CHIP})
        for job, *details in ((play.bet, "10"), (play.move, Move.STAND, None)):
            await asyncio.gather(
                *(
                    casino.tables.at_table(SERVER, job, request(ANN, at), *details)
                    for at in (HERE, THERE)
                )
            )
        player = await casino.read(SERVER, Transaction.player, ANN.user)
    assert (player.bankroll, player.staked, player.visit) == (80 * CHIP, 0, -20 * CHIP)


async def test_a_refused_bet_leaves_the_one_it_would_have_replaced(tmp_path):
    async with running(tmp_path / "casino.db") as casino:
        await casino.write(SERVER, bank.grant, ADMIN, ANN, bank.Grant.SET, "50", "")
        await casino.tables.at_table(SERVER, play.join, request(BOB))
        await casino.tables.at_table(SERVER, play.bet, request(ANN), "20")
        before = await casino.database.read(lambda db: list(db.iterdump()))
        with pytest.raises(Refusal, match="That bet needs 51"):
            await casino.tables.at_table(SERVER, play.bet, request(ANN), "51")
        assert await casino.database.read(lambda db: list(db.iterdump())) == before


@pytest.mark.parametrize("preset", ["classic", "arcade", "vegas"])
def test_any_play_conserves_chips(house, preset):
    house.preset(preset)
    chance, people = random.Random(preset), {who.user: who for who in (ANN, BOB, CY)}
    for who in people.values():
        house.grant(who, 1000)
    house.join(*people.values())
    won = dict.fromkeys(people, 0)
    for _ in range(15):
        for who in people.values():
            house.bet(who, chance.randint(5, 15))
        while (view := house.view()).open:
            house.move(people[view.open.users[view.open.shown.turn]], chance.choice(view.legal))
        for user, seat in zip(view.last.users, view.last.shown.seats, strict=True):
            won[user] += seat.net
            assert view.players[user].bankroll == 1000 * CHIP + won[user]


def test_a_hand_that_outlives_its_visit_pays_only_the_bankroll(house, rig):
    def end_visit():
        house.do(lambda tx: bank.end_visit(tx, tx.account(ANN)))

    rig.stack("T 9 T 9")
    house.bet(ANN)
    end_visit()
    house.stand_all()
    ann = house.player(ANN)
    assert (ann.bankroll, ann.visit, ann.visit_after) == (110 * CHIP, 0, 0)
    rig.stack("T 9 T 9")
    house.play_rounds(1)
    assert house.player(ANN).visit == 10 * CHIP
    end_visit()
    assert (house.player(ANN).visit, house.player(ANN).visit_after) == (None, 0)


def test_someone_who_has_never_played_has_a_career_of_no_rounds(house):
    career = house.do(bank.career, ANN.user)
    assert (career.stats.rounds, career.curve) == (0, [])
