"""Hints, the proof of the deal, and the pages written from a server's settings."""

import hashlib
import hmac
import re

import pytest

from tests.support.club import answer
from tests.support.messages import text_of
from tests.support.steps import (
    LONE_TURN,
    casino,
    deal,
    in_turn,
    line,
    old_hands,
    says,
    told,
)


def digests(text):
    return re.findall(r"\b[0-9a-f]{64}\b", text)


async def recipe(club, member, **options):
    verdict = answer(await club.slash(member, "verify", **options))
    return told(await club.press(member, "Check it yourself", verdict))


def rebuilt(seed, salt, decks):
    cards = [rank + suit for _ in range(decks) for suit in "SHDC" for rank in "A23456789TJQK"]
    keys = [hmac.digest(seed, f"{salt}:{n}".encode(), "sha256") for n in range(len(cards))]
    return [card for _, card in sorted(zip(keys, cards, strict=True))]


async def test_a_hint_is_private_names_the_best_move_and_prices_each_in_chips(club, rig):
    await deal(club, rig, "6 6 5", bet=100)
    before = club.export(), club.text()
    typed = answer(await club.slash(club.ann, "hint"))
    pressed = answer(await club.press(club.ann, "Hint"))

    assert typed.ephemeral and pressed.ephemeral and (club.export(), club.text()) == before
    hint = text_of(typed)
    assert hint == text_of(pressed)
    assert line(hint, "Best move with 11: Double") and not says(hint, "Split")
    assert re.search(r"Double\W+win \d\d\.", hint) and re.search(r"Stand\W+lose \d\d\.", hint)
    assert says(await club.refusal(club.press(club.bob, "Hint")), "no hand")


async def test_the_hole_card_cannot_change_a_hint(club, rig):
    await casino(club, "preset", name="vegas")
    hints = []
    for hole in ("K", "5"):
        channel = club.guild.create_text_channel(f"table-{hole}")
        await deal(club, rig, f"10 A 6 {hole}", channel=channel)
        hints.append(await club.said(club.ann, "hint", channel=channel))
    assert hints[0] == hints[1] and line(hints[0], "best", "No insurance")


async def test_an_admin_can_turn_hints_off_even_in_mid_round(club, rig):
    await deal(club, rig, "2 10 3 4")
    hint = club.aim(club.ann, "Hint")
    await casino(club, "rules", hints=False)
    assert says(await club.refused(club.ann, "hint"), "hints off")
    assert says(await club.refusal(club.land(hint)), "hints off")
    assert "/hint" not in await club.said(club.ann, "help")
    await club.press(club.ann, "Hit")
    assert "Hint" not in club.buttons()


async def test_a_shoe_is_sealed_before_the_bet_and_can_be_rebuilt_once_retired(club):
    await old_hands(club, club.ann)
    sealed, _own, *_spares = digests(await recipe(club, club.ann))
    await club.slash(club.ann, "bet")
    salt = club.table().interaction_metadata.id
    assert sealed[:8] in club.text()
    in_use, following, _own, *_spares = digests(await recipe(club, club.ann))
    assert in_use == sealed != following
    assert says(await club.refused(club.ann, "verify", shoe=1), "no retired shoe")
    while in_turn(club):
        await club.wait(LONE_TURN)

    await casino(club, "preset", name="arcade")
    proof = await recipe(club, club.ann)
    seed = bytes.fromhex(*digests(line(proof, "seed: `")))
    assert hashlib.sha256(seed).hexdigest() == sealed
    assert says(proof, str(salt), following) and line(proof, "rounds", "1")
    (dealt,) = club.export()["rounds"]
    assert dealt["cards"] == rebuilt(seed, salt, 4)[: len(dealt["cards"])]
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert seed.hex() in await recipe(club, club.bob, channel=elsewhere, shoe=1)


async def test_rules_follow_the_servers_settings(club):
    classic = await club.said(club.ann, "rules")
    assert says(classic, "classic", "1 to 100", "4 decks", "3:2", "1.09%", "30")
    assert line(classic, "Double", "9", "11") and line(classic, "Split:", "no")

    await casino(club, "preset", name="vegas")
    await casino(club, "limits", max="750")
    await casino(club, "timers", turn=45)
    vegas = await club.said(club.ann, "rules")
    assert says(vegas, "vegas", "5 to 750", "6 decks", "0.33%", "45")
    assert line(vegas, "Split", "4") and line(vegas, "Surrender", "half")


@pytest.mark.parametrize(
    "host_settings", [{"privacy_url": "https://example.org/privacy", "contact": "the porter"}]
)
async def test_help_follows_the_servers_settings_and_the_hosts(club):
    classic = await club.said(club.ann, "help")
    assert says(classic, "/bet", "/cashout", "/daily", "1 to 100", "1,000")
    assert says(classic, "https://example.org/privacy", "the porter")
    assert "/split" not in classic and "/surrender" not in classic

    await casino(club, "preset", name="vegas")
    await casino(club, "economy", bankroll="250", daily="0", currency="doubloons", hands_a_day=40)
    vegas = told(await club.slash(club.ann, "help"))
    assert says(vegas, "/split", "/surrender", "5 to 500", "250 doubloons", "40 hands")
    assert "/daily" not in vegas
