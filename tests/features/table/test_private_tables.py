"""Ways in which a private table could show in the channel without its message being posted."""

import pytest

from tests.features.table.test_solo import own, public, solo
from tests.support.club import answer
from tests.support.messages import text_of
from tests.support.steps import (
    BLACKJACK,
    LONE_TURN,
    MINUTE,
    casino,
    confirm,
    deal,
    league,
    says,
    told,
)

THINKING, PRIVATE = 5, 64


@pytest.mark.parametrize("verified", [False, True])
async def test_a_private_message_that_outlasts_its_table_opens_a_private_one(club, rig, verified):
    press = club.aim(
        club.ann, "Bet again", await solo(club, rig, club.ann, BLACKJACK, private=True)
    )
    await club.restart()
    await club.wait(20 * MINUTE)
    await confirm(club, club.ann, "privacy delete", "Delete my data")
    if verified:
        await club.slash(club.ann, "verify")
    rig.stack("2 10 3")
    await club.land(press)
    assert club.bankroll(club.ann) == 990 and public(club) == []


@pytest.mark.parametrize("way", ["button", "command"])
async def test_cashing_in_at_a_private_table_is_private(club, rig, way):
    message = await solo(club, rig, club.ann, BLACKJACK, private=True)
    if way == "button":
        await club.press(club.ann, "Cash in", message)
    else:
        await club.slash(club.ann, "cashout")
    assert league(club) == [(club.ann.id, 15)] and public(club) == []


async def test_thinking_is_private_where_the_table_is(club, rig, monkeypatch):
    async def thinks_privately(member, command, **options):
        with club.calls() as calls:
            await club.slash(member, command, **options)
        first = calls[0].json
        assert first["type"] == THINKING
        return first.get("data", {}).get("flags") == PRIVATE

    # Every interaction is now late, and so is acknowledged before anything else.
    monkeypatch.setattr("bot.chat.intake.PATIENCE", -1)
    rig.stack(f"K 10 Q 8 {BLACKJACK} {BLACKJACK} {BLACKJACK}")
    assert await thinks_privately(club.ann, "blackjack", private=True)
    assert await thinks_privately(club.ann, "stand")
    assert await thinks_privately(club.ann, "blackjack")
    assert await thinks_privately(club.ann, "cashout")
    assert not await thinks_privately(club.ann, "blackjack", private=False)
    await casino(club, "tables", solo="private")
    assert await thinks_privately(club.bob, "blackjack")
    assert not await thinks_privately(club.cy, "bet")


async def test_a_table_that_follows_a_public_thinking_is_live_though_that_cannot_be_deleted(
    club, rig, monkeypatch
):
    async def found_out_too_late(*_):
        return False

    monkeypatch.setattr("bot.chat.intake.PATIENCE", -1)
    monkeypatch.setattr("bot.chat.thinking.Thinking.will_be_private", found_out_too_late)
    await club.restart()
    await casino(club, "tables", solo="private")
    club.env.inject_error("DELETE", "/webhooks/*", status=503, times=None)
    rig.stack("K 10 Q 8")
    with club.calls() as calls:
        await club.slash(club.ann, "blackjack")
    assert "DELETE" in [call.method for call in calls]
    with club.calls() as calls:
        await club.wait(LONE_TURN)
    assert club.bankroll(club.ann) == 1010
    assert [call.method for call in calls] == ["PATCH"]


async def test_a_deletion_in_slices_takes_the_name_off_a_solo_table(club, rig, monkeypatch):
    monkeypatch.setattr("bot.features.table.erasing.ROUNDS_A_SLICE", 1)
    await solo(club, rig, club.ann, BLACKJACK)
    assert "Ann" in text_of(own(club, club.ann))
    await confirm(club, club.ann, "privacy delete", "Delete my data")
    (left,) = map(text_of, public(club))
    assert says(left, "has left") and "Ann" not in left and "+15" not in left


async def test_a_move_typed_between_solo_hands_is_not_about_the_shared_round(club, rig):
    await solo(club, rig, club.ann, BLACKJACK)
    alone = await club.refused(club.ann, "hit")
    await deal(club, rig, "5 9 6", club.cy)
    assert await club.refused(club.ann, "hit") == alone


async def test_cashing_in_frees_a_shared_seat_after_solo_play(club, rig):
    await solo(club, rig, club.ann, BLACKJACK)
    await club.slash(club.ann, "cashout")
    await club.press(club.ann, "Join", answer(await club.slash(club.ann, "table")))
    assert says(club.text(), "Ann")
    assert told(await club.slash(club.ann, "cashout")) and not says(club.text(), "Ann")
