"""The bugs that the check of badges must catch."""

import pytest

from bot.core import storage
from bot.features.badges import badge, hands, service, store
from tests.simulation import badges


@pytest.fixture
def common_badge(monkeypatch):
    """Every hand earns one, in the bot and in the model, so that no test waits for a rare hand."""
    monkeypatch.setattr(hands, "rare", lambda _seat: [badge.SEVENS])
    monkeypatch.setattr(badges, "rare", lambda _seat: ["sevens"])


def test_any_three_cards_are_three_sevens(fails, monkeypatch):
    def rare(seat):
        return [badge.SEVENS for hand in seat.hands if len(hand.cards) == 3]

    monkeypatch.setattr(hands, "rare", rare)
    fails(r"the badges are wrong .*'sevens'\): \(\w+, None\)")


def test_a_private_hands_badge_is_public(fails, common_badge, monkeypatch):
    give = service.give
    monkeypatch.setattr(service, "give", lambda *given, **_: give(*given, public=True))
    fails(r"the badges are wrong .*\(True, False\)", "go_private")


def test_a_badge_is_earned_again(fails, common_badge, monkeypatch):
    give = service.give

    def give_afresh(tx, user, earned, **how):
        store.remove(tx.db, tx.server.id, user, earned.key)
        return give(tx, user, earned, **how)

    monkeypatch.setattr(service, "give", give_afresh)
    fails("a badge was earned twice")


def test_a_badge_outlives_a_deletion(fails, common_badge, monkeypatch):
    delete_some = storage.delete_some

    def all_but_badges(db, tables, *whose):
        return delete_some(db, [table for table in tables if table != "badges"], *whose)

    monkeypatch.setattr(storage, "delete_some", all_but_badges)
    fails("the badges are wrong after privacy.begin", "delete_data")
