"""With a bug planted in any one feature, the simulation must fail, and for that reason."""

import itertools
from functools import wraps
from types import SimpleNamespace

from bot.chat.outbox import Outbox
from bot.core import admission, big_jobs, casino, remnants
from bot.features.backup import keeping_promises
from bot.features.bank import service as bank
from bot.features.community.role_giving import Roles
from bot.features.league import service as league
from bot.features.league import store as league_store
from bot.features.league.members import Members
from bot.features.moderation import service as moderation
from bot.features.moderation.ban_check import BanCheck
from bot.features.table import closing, play, seating, shoes, timers
from bot.features.table import views as table_views
from bot.features.table.screens import Screen
from bot.features.tournament import ending, exits, typed
from bot.game import tournament
from bot.odds.skill import positions
from cogs.strays import StraysCog
from tests.simulation import calm


async def nothing(*_):
    pass


def test_a_private_table_is_posted(fails, monkeypatch):
    send = Screen._send
    monkeypatch.setattr(Screen, "_send", lambda s, reply, frame, _: send(s, reply, frame, False))
    fails("private table of .* was shown to others")


def test_a_double_click_acts_twice_when_playing_together(fails, monkeypatch):
    is_stale = play._is_stale

    def only_in_turns(dealt, user, seen):
        together = dealt and dealt.round.order is not None and dealt.id == seen.round
        return not together and is_stale(dealt, user, seen)

    monkeypatch.setattr(play, "_is_stale", only_in_turns)
    fails("a stale press acted|a typed move acted", "walk_up", "press_twice", "press_old")


def test_a_newcomer_takes_the_seat_of_someone_still_there(fails, monkeypatch):
    monkeypatch.setattr(seating, "_has_gone", lambda _, table, user: not table.bets[user])
    fails("lost a seat without having gone", "walk_up", "butt_in")


def test_someone_who_has_gone_keeps_a_newcomer_out(fails, monkeypatch):
    monkeypatch.setattr(seating, "_has_gone", lambda *_: False)
    fails("kept out by someone who had gone", "walk_up", "linger")


def test_time_runs_before_a_hand_is_shown(fails, monkeypatch):
    monkeypatch.setattr(timers, "LONGEST_UNSEEN", 0)
    fails("on a hand shown", "doze")


def test_the_league_takes_a_hundredth_too_much(fails, monkeypatch):
    enter = league.enter_visit
    monkeypatch.setattr(league, "enter_visit", lambda tx, who, won: enter(tx, who, won + 1))
    fails("the league is wrong", "cash_in")


def test_a_visit_outlives_its_season(fails, monkeypatch):
    monkeypatch.setattr(league_store, "start_new_visits", lambda *_: None)
    fails("the league is wrong", "cash_in", "season")


def test_deleting_data_wipes_out_losses(fails, monkeypatch):
    monkeypatch.setattr(remnants, "of", lambda *_: None)
    fails("chips are not conserved|paid a daily twice", "delete_data", "daily")


def test_a_server_sees_half_of_a_big_job(fails, monkeypatch):
    monkeypatch.setattr(casino, "_unpaused", lambda tx: tx)
    fails("in the middle of", "import", disk_lag=0.3)


def test_a_big_job_is_not_taken_up_after_a_death(fails, monkeypatch):
    monkeypatch.setattr(big_jobs.TAKE_OVER, "schedule", lambda *_: None)
    # Ten minutes are ample, and a paused server is costly to simulate for two hours.
    monkeypatch.setattr(calm, "_WAITS", calm._WAITS[:12])
    fails("has not been finished", "import", seed=6, crashes=0.03)


def test_a_post_whose_reply_was_lost_is_made_again(fails, monkeypatch):
    nonces = itertools.count()

    async def post_afresh(outbox, _item, channel, message, ping=(), _former=()):
        await outbox._api.post(channel, message, str(next(nonces)), ping)

    monkeypatch.setattr(Outbox, "post", post_afresh)
    fails("was posted twice", "grant", errors=0.3)


def test_a_post_that_failed_is_dropped(fails, monkeypatch):
    monkeypatch.setattr("cogs.bot.LONGEST_WAIT", 0)
    fails("has not been posted", "grant", errors=0.3)


def test_a_banned_player_is_let_in(fails, monkeypatch):
    monkeypatch.setattr(BanCheck, "check", nothing)
    monkeypatch.setattr(admission, "check_not_barred", lambda *_: None)
    fails("played during a ban", "ban")


def test_an_old_champion_keeps_the_role(fails, monkeypatch):
    monkeypatch.setattr(Roles, "_take", nothing)
    fails("prize roles are wrong", "season", "cash_in", "roles")


def test_a_challenge_rounds_a_cost_down(fails, monkeypatch):
    monkeypatch.setattr(positions, "ceil", int)
    fails("should have scored", "challenge")


def test_a_prize_is_paid_twice(fails, monkeypatch):
    pay = ending.pay
    monkeypatch.setattr(ending, "pay", lambda *winners: [pay(*winners), pay(*winners)])
    fails("chips are not conserved", "open_tournament", seed=3)


def test_entrants_share_a_shoe(fails, monkeypatch):
    seed = tournament.shoe_seed
    monkeypatch.setattr(tournament, "shoe_seed", lambda s, hand, n: seed(s, hand, min(n, 1)))
    fails("wrong stack|in mid-hand|round .* (has a move|allowed)|the seed gives", "open_tournament")


def test_a_message_whose_reply_was_lost_is_left_up(fails, monkeypatch):
    monkeypatch.setattr(StraysCog, "claim", nothing)
    fails("never came right .* left up", "look", errors=0.5)


def test_a_shared_table_shows_a_private_players_chips(fails, monkeypatch):
    monkeypatch.setattr(table_views, "is_in_hiding", lambda *_: False)
    fails("plays privately, and others saw their (bankroll|visit)", "go_private")


def test_a_private_cash_in_is_announced(fails, monkeypatch):
    cash_in = league.cash_in

    @wraps(cash_in)
    def cash_in_publicly(*asked):
        return cash_in(*asked)._replace(public=True)

    monkeypatch.setattr(league, "cash_in", cash_in_publicly)
    fails("others saw their (bankroll|cash-in)", "go_private", "cash_in")


def test_a_private_stake_can_be_looked_up(fails, monkeypatch):
    monkeypatch.setattr(seating, "balance_for_others", bank.balance)
    fails("others saw their (stake|visit)", "go_private", "look")


def test_a_restore_deals_the_same_shoe_again(fails, monkeypatch):
    monkeypatch.setattr(closing, "clear_table", lambda *_: 0)
    fails("was dealt from a seed that", *["verify"] * 12, "back_up", "restore", seed=6)


def test_a_restore_lifts_a_ban(fails, monkeypatch):
    monkeypatch.setattr(keeping_promises, "keep_breaks_and_bans", lambda *_: None)
    fails("a restore changed the bans", "ban", "ban", "back_up", "restore")


def test_a_bet_typed_just_before_a_tournament_is_real(fails, monkeypatch):
    monkeypatch.setattr(typed, "EVE_SECONDS", float("-inf"))
    fails("real chips moved by /bet, .* before a tournament's start", "open_tournament")


def test_a_command_typed_just_after_a_tournament_is_real(fails, monkeypatch):
    monkeypatch.setattr(exits, "recent", lambda *_: None)
    fails("real chips moved by .* after their part in a tournament", "open_tournament", seed=3)


def test_a_hand_counts_in_the_next_season(fails, monkeypatch):
    pay = bank.pay

    def pay_into_this_visit(tx, player, *seat):
        player.visit_after = 0
        pay(tx, player, *seat)

    monkeypatch.setattr(bank, "pay", pay_into_this_visit)
    fails("the league is wrong", "cash_in", "cash_in", "season")


def test_a_strike_leaves_the_visit(fails, monkeypatch):
    monkeypatch.setattr(moderation, "bank", SimpleNamespace(end_visit=lambda *_: None))
    fails("the league is wrong", "cash_in", "strike", seed=6)


def test_a_leader_who_has_left_is_crowned(fails, monkeypatch):
    monkeypatch.setattr(Members, "check_winners", nothing)
    fails("was crowned, though they had left", *["cash_in", "leave"] * 4, "season", seed=3)


def test_a_private_shoe_is_shown_to_anyone(fails, monkeypatch):
    retired = shoes.RetiredShoe
    monkeypatch.setattr(shoes, "RetiredShoe", lambda **its: retired(**its | {"private": False}))
    fails("others saw the seed of their shoe", "go_private", "verify")


def test_an_entrant_who_has_left_wins(fails, monkeypatch):
    async def nobody(*_):
        return set()

    monkeypatch.setattr(Members, "who_left", nobody)
    fails("won a tournament, though they had left", "open_tournament", "leave", "leave", meddling=0)
