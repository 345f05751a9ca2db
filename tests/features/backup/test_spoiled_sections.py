"""As `test_spoiled_exports`, for tournaments, skill, bans, roles, nights and languages."""

import random
from contextlib import closing, suppress

import pytest

from bot.core import configuring, upkeep
from bot.core.durations import DAY
from bot.core.export.faults import BadExport
from bot.core.refusal import Refusal
from bot.features.admin import settings
from bot.features.admin.messages import settings as messages_settings
from bot.features.all import FEATURES
from bot.features.backup.verify import verify
from bot.features.coach import challenge, practice
from bot.features.coach.messages import challenge as messages_challenge
from bot.features.community import roles
from bot.features.community import service as community
from bot.features.community.store import Given
from bot.features.league import messages as league_messages
from bot.features.league import service as league
from bot.features.moderation import service as moderation
from bot.features.moderation.messages import log_page
from bot.features.nights import reminders
from bot.features.nights import service as nights
from bot.features.table.cards import TEXT_FACES
from bot.features.tournament import proof
from bot.features.tournament import views as tournament_views
from bot.features.tournament.messages import board, panel, record
from tests.features.backup.test_spoiled_exports import JUNK, play_on
from tests.features.coach import taking
from tests.features.table.test_drawing import assert_fits
from tests.features.tournament.arena import Arena
from tests.support import at_once
from tests.support.casino import ADMIN, ANN, BOB, CY, HERE, SERVER, THERE, House, person
from tests.support.exports import mangled, paths

ROLE, DI, ED = 700_000_000_000_000_001, person(4), person(5)
MISS = taking.TEN[0], False, lambda _choices: 0


def furnished():
    with closing(House()) as house:
        house.do(community.set_channels, ADMIN, {"announce_channel": HERE})
        house.do(community.set_roles, ADMIN, {"champion_role": ROLE})
        house.do(roles.remember, Given(SERVER, BOB.user, ROLE))
        house.do(settings.set_language, ADMIN, "de", None)
        house.do(settings.set_language, ADMIN, "fr", THERE)
        arena = Arena(house, ANN, BOB, hands=5, prize="7")
        while not arena.finished:
            arena.play_hand(50, 100)
        taking.take(house, ANN, stands=2)
        taking.answer(house, BOB, taking.begin(house, BOB))
        house.do(practice.note, ANN.user, *MISS)
        house.do(moderation.ban, ADMIN, DI, DAY, "a script")
        house.do(nights.set_night, ADMIN, nights.Wishes("friday", "20:00", "London"), THERE)
        house.do(reminders.toggle, ANN.user)
        taking.take(house, ED)
        house.do(at_once.delete_player, ED.user)
        return house.export()


@pytest.fixture(scope="module")
def export():
    return furnished()


def look_around(export):
    with closing(House(first_seed=0)) as house:
        house.server = house.load(export).server
        assert_fits(log_page(FEATURES, 0, *house.do(moderation.log_page, 0, 1), 1))
        assert_fits(messages_settings.settings(FEATURES, house.do(configuring.current), None))
        house.do(roles.plan)
        if sealed := house.do(proof.find, HERE, None):
            assert record.verdict(sealed, True) and record.recipe(sealed)
            assert_fits(board.draw(house.do(tournament_views.board, sealed.id), TEXT_FACES))
            for view in house.do(tournament_views.panels, sealed.id, [ANN.user, CY.user]).values():
                assert_fits(panel.draw(view, TEXT_FACES))
        for _day in range(2):
            for who in (ANN, BOB):
                with suppress(Refusal):
                    if progress := house.ask(challenge.resume, who):
                        assert_fits(messages_challenge.draw(progress, TEXT_FACES))
                    else:
                        assert_fits(messages_challenge.draw(taking.take(house, who), TEXT_FACES))
                    house.ask(practice.rules_for, who)
                    house.do(practice.note, who.user, *MISS)
            for period in league.Period:
                standings = house.standings(board="skill", period=period)
                assert_fits(league_messages.board(standings, ANN.user))
            taking.next_day(house)
        with suppress(Refusal):
            Arena(house, ANN, CY).play_hand(50, 50)
        house.do(upkeep.prune_expired)
        assert house.faults() == []
        # What was taken in can be written out, and taken in again.
        again = house.export()
    with closing(House()) as house:
        house.load(again)


def is_accepted(spoiled):
    try:
        with suppress(BadExport):
            verify(spoiled)
        play_on(spoiled, Refusal)
    except BadExport as refusal:
        assert len(str(refusal)) < 300
        return False
    look_around(spoiled)
    return True


def changes_to(export):
    """Sorted, so that a sample of them does not depend on the order of the features."""
    return [(path, value) for path in sorted(paths(export)) for value in JUNK]


def fuzz(export, seed, tries):
    accepted = 0
    for path, value in random.Random(seed).sample(changes_to(export), tries):
        try:
            accepted += is_accepted(mangled(export, path, value))
        except Exception as error:
            raise AssertionError(f"{path} = {value!r:.50}") from error
    return accepted


def test_a_spoiled_section_is_refused_or_plays_on(export):
    assert {"tournaments", "challenges", "bans", "given_roles", "game_nights"} < {*export}
    assert is_accepted(export)
    assert 0 < fuzz(export, seed=1, tries=40) < 30
