"""The short run, and its teeth: with a guard taken out of the bot, the simulation must fail."""

import pytest
from msgspec.structs import replace

from bot.chat.api import Undelivered
from bot.chat.live_upkeep import Upkeep
from bot.features.table import play
from bot.features.table import store as table_store
from bot.features.table import views as table_views
from bot.features.table.manager import TableManager
from bot.features.table.screens import Screens
from bot.game import payout
from bot.game.shown import show
from bot.game.state import Result
from cogs.table import TableCog
from tests.simulation import jobs
from tests.simulation.acts import Intent
from tests.simulation.api import FakeApi
from tests.simulation.broken import Broken
from tests.simulation.run import Run, simulate
from tests.simulation.weather import FAIR, Weather
from tests.simulation.world import World

STORM = Weather(errors=0.1, failed_commits=0.02, crashes=0.005, mishaps=0.02, meddling=0.1)


def test_no_chip_is_lost_through_faults_and_crashes(path):
    counts = simulate(1, 400, path, weather=STORM, strict=True).counts
    met = {name.partition(":")[0] for name in counts}
    assert met >= {"death", "failed commits", "Discord failed", "decisions timed out", "mishap"}


def test_nothing_leaks_or_is_staked_by_surprise_where_features_meet(path, short_spells):
    often = ("go_private", "leave", "strike", "season", *["cash_in", "verify"] * 4) * 3
    weather = Weather(often=(*often, "open_tournament", "back_up", "back_up", "restore"))
    counts = simulate(1, 400, path, weather=weather, strict=True).counts
    assert set(+counts) >= {
        "restores",
        "seeds shown",
        "strikes",
        "members who left",
        "hands that outlived their visit",
        "commands typed for a tournament",
        "public messages that name a private player",
    }
    # Were these reworded, the check of privacy would find none of them, and could never fail.
    for figure in ("bankroll", "visit", "visit's worth", "cash-in"):
        assert counts[f"figures in public: {figure}"]


def test_one_seed_gives_one_run(tmp_path, short_spells):
    first, again, other = (
        simulate(seed, 50, tmp_path / f"{number}.db", weather=STORM)
        for number, seed in enumerate((2, 2, 3))
    )
    assert first == again
    assert first.trace != other.trace


def test_it_fails_without_the_stale_press_check(fails, monkeypatch):
    in_turn = play.in_turn
    monkeypatch.setattr(play, "in_turn", lambda tx, table, user, _: in_turn(tx, table, user, None))
    fails("a stale press acted", "press_old")


def test_it_fails_without_the_stale_bet_check(fails, monkeypatch):
    monkeypatch.setattr(play, "check_current", lambda *_: None)
    fails("a stale press bet again", "press_old")


def test_it_fails_if_typed_moves_answer_whatever_is_due(fails, monkeypatch):
    async def any_decision(*_):
        return None

    monkeypatch.setattr(TableManager, "decision_due", any_decision)
    monkeypatch.setattr(TableCog, "check_typed_alone", lambda *_: None)
    fails("a typed move acted", "press_twice", disk_lag=0.5)


@pytest.fixture
def split_transaction(monkeypatch):
    """The round commits first, and the bankrolls after it."""
    put = table_store.put

    def put_and_commit(db, *table):
        put(db, *table)
        for statement in ("COMMIT", "BEGIN IMMEDIATE", "SAVEPOINT job"):
            db.execute(statement)

    monkeypatch.setattr(table_store, "put", put_and_commit)


@pytest.mark.parametrize("weather", [{"crashes": 0.05}, {"failed_commits": 0.2}])
def test_it_fails_with_the_transaction_split(fails, split_transaction, weather):
    fails("the disk is not as last committed", **weather)


def test_only_a_fault_shows_up_the_split_transaction(path, split_transaction, short_spells):
    assert simulate(1, 100, path, weather=FAIR).counts["rounds"]


def test_it_fails_if_a_stand_off_pays_a_hundredth(fails, monkeypatch):
    net = payout._net
    monkeypatch.setattr(payout, "_net", lambda *hand: net(*hand) + (hand[-1] is Result.STAND_OFF))
    fails("chips are not conserved")


def test_it_fails_if_a_restart_sets_no_timers(fails, monkeypatch):
    monkeypatch.setattr(TableManager, "_restart_timers", lambda *_: None)
    fails("stuck with no timer", crashes=0.1)


def test_it_fails_if_the_hole_card_is_shown(fails, monkeypatch):
    monkeypatch.setattr(table_views, "show", lambda r: replace(show(r), dealer=r.dealer))
    fails("a hole card was given away", seed=3)


def test_it_fails_if_a_timer_does_not_redraw(fails, monkeypatch):
    monkeypatch.setattr(Screens, "changed", lambda *_: None)
    fails("is behind")


def test_it_fails_if_old_table_messages_are_left_up(fails, monkeypatch):
    def leave_up(*_, **__):
        pass

    monkeypatch.setattr(Upkeep, "take_down", leave_up)
    fails("an old table is left up")


def test_a_group_dm_loses_no_chip_and_needs_no_call_to_its_channel(path):
    counts = simulate(1, 400, path, weather=STORM, strict=True, dm=True).counts
    assert counts["moves in a DM"] and counts["tables in a DM mended by a command"]


def test_a_command_shows_a_dm_table_that_is_waiting_to_retry_a_dead_token(path, monkeypatch):
    def fail(*_):
        raise Undelivered(503)

    world = World(1, path, strict=True, dm=True)
    run, dm = Run(world, FAIR, ()), world.open_channels[-1]
    with run.running():
        world.loop.advance(5)
        with monkeypatch.context() as outage:
            outage.setattr(FakeApi, "_respond", fail)
            outage.setattr(FakeApi, "_edit_response", fail)
            world.crowd.type(dm, world.owner, "bet", Intent(jobs.BET, "usual"), amount=None)
            world.loop.advance(15)
        assert not dm.shown()
        run.calm.drop_in_on_dms()
    assert dm.shown().version == world.models[dm.server].floor.at[dm.id, 0].version


def test_it_fails_if_a_dm_is_treated_as_a_server(path, monkeypatch):
    monkeypatch.setattr(Upkeep, "tokens_only", lambda *_: False)
    with pytest.raises(Broken, match="called a DM's channel"):
        simulate(1, 400, path, weather=STORM, dm=True)
