"""An export is refused with the place named, or else its server can be played on."""

import json
import random
import re
from contextlib import closing, suppress
from functools import reduce
from operator import getitem

import pytest

from bot.core import configuring, upkeep
from bot.core.export.faults import BadExport
from bot.core.export.forms import MOST_CHIPS, MOST_COUNTED
from bot.core.refusal import Refusal
from bot.features.admin import chips
from bot.features.admin import service as admin
from bot.features.admin.messages import log, settings
from bot.features.all import FEATURES
from bot.features.backup.verify import verify
from bot.features.bank import service as bank
from bot.features.league import messages as league_messages
from bot.features.moderation import breaks
from bot.features.table import history as table_history
from bot.features.table import proof as table_proof
from bot.features.table import shoes
from bot.features.table.cards import TEXT_FACES
from bot.features.table.messages.history import history_page
from bot.features.table.messages.verify import verdict
from bot.features.table.rounds import SHOES
from bot.game.chips import MAX_BANKROLL, exact
from tests.features.table.test_drawing import assert_fits
from tests.support import at_once
from tests.support.casino import ADMIN, ANN, BOB, CY, HERE, House, lived_in
from tests.support.exports import GONE, PUBLISHED, mangled, paths
from tests.support.league import end_season

JUNK = [
    *(None, True, -1, 0, 1.5, 1e300, 10**15, 2**63 - 1, 2**63, 253_402_300_800, [], {}, [[]]),
    *("", "0", "junk", "\ud83c", "x" * 5000, str(2**63 - 1), "-0.01", "0.00"),
    *("1000000000000000.00", "-9999999999999999.99", "92233720368547758.07", GONE),
]


def played():
    with closing(House()) as house:
        lived_in(house).do(breaks.take_break, 77, 3600)
        return house.export()


@pytest.fixture(scope="module")
def export():
    return played()


def play_on(export, *allowed):
    with closing(House(first_seed=0)) as house:
        house.server = house.load(export).server
        assert house.faults() == []
        for who in (ANN, BOB):
            house.do(bank.career, who.user)
            history = house.do(table_history.history, who.user, 1)
            assert_fits(history_page(history, who.user, TEXT_FACES))
            assert_fits(
                log.ledger(FEATURES, who.user, *house.do(chips.ledger_page, who.user, 1), 1)
            )
            with suppress(*allowed):
                house.play_rounds(2, who)
                house.cash_in(who)
        with suppress(*allowed):
            house.do(bank.take_daily, CY)
        with suppress(*allowed):
            house.bet(CY)
        assert_fits(settings.settings(FEATURES, house.do(configuring.current), None))
        assert_fits(league_messages.board(house.standings(), ANN.user))
        for page in (1, 2):
            assert_fits(log.changes(FEATURES, house.do(admin.changes_page, page), page))
        with suppress(*allowed):
            house.do(at_once.close_tables, ADMIN, None)
        for shoe in [*SHOES.matching(house.db, ("id",), server=house.server)][:1]:
            proof = house.do(shoes.proof, HERE, ANN.user, shoe.id)
            assert_fits(verdict(proof, table_proof.check(shoe, proof.rounds), shoe.id))
        house.do(end_season, ADMIN, house.standings().season)
        assert house.faults() == []
        while house.do(upkeep.prune, house.now + 1):
            pass
        assert house.faults() == []
        house.do(at_once.reset, ADMIN)
        assert house.faults() == []


def cut(export, key, inner):
    rows = export[key] if isinstance(export[key], list) else [export[key]]
    rows = [{name: value for name, value in row.items() if name != inner} for row in rows]
    return export | {key: rows if isinstance(export[key], list) else rows[0]}


def test_each_optional_part_can_be_left_out(export):
    optional = [key for key in export if key not in PUBLISHED]
    assert {"stats", "curve", "rulebooks", "season"} < {*optional}
    for key in optional:
        play_on(mangled(export, key, GONE))


def test_each_key_is_needed_by_name_or_can_be_left_out(export):
    left_out = []
    for key, part in export.items():
        first = part[0] if isinstance(part, list) and part else part
        for inner in first if isinstance(first, dict) else ():
            try:
                play_on(cut(export, key, inner))
                left_out.append(f"{key}.{inner}")
            except BadExport as refusal:
                # A rule that takes its default may no longer fit the rounds played under it.
                assert (key in str(refusal) and inner in str(refusal)) or key == "rulebooks"
    assert {"stats.rounds", "players.name", "rounds.rulebook", "settings.rules"} < {*left_out}


def test_without_its_number_the_season_follows_from_the_scores(export):
    with closing(House()) as house:
        house.load(mangled(export, "season", GONE))
        assert (house.export()["season"], house.export()["league"]) == (2, export["league"])


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("last_round", 2**63 - 1, '"last_round" must be'),
        ("last_shoe", 2**63 - 1, '"last_shoe" must be'),
        ("season", 2**63 - 1, '"season" must be'),
        ("rounds.1.id", 2**63 - 1, 'rounds, item 2: "id" must be'),
        ("stats.0.wins", 2**63 - 1, 'stats, item 1: "wins" must be'),
        ("scores.0.entry", 2**63 - 1, 'scores, item 1: "entry" must be'),
        ("curve.0.at", 1_768_392_000_000, 'curve, item 1: "at" must be a time'),
        ("ledger.2.kind", "theft", 'ledger, item 3: "kind" must be one of'),
        ("stats.0.user", "43", "stats, item 1: user 43 is not among"),
        ("rounds.0.rulebook", -1, '"rulebook" must be'),
        ("rounds.0.seats.0.bet", "0.00", '"seats.bet" must be'),
        ("settings.rules.surrender", "no", '"rules.surrender" must be true or false'),
        ("shoes.0.decks", 10**9, 'shoes, item 1: "decks" must be'),
    ],
)
def test_a_refusal_names_the_place(export, path, value, named):
    with closing(House()) as house, pytest.raises(BadExport, match=named):
        house.load(mangled(export, path, value))


def test_amounts_that_the_audit_could_not_add_up_are_refused(export):
    vast = export["ledger"][0] | {"amount": "1000000000000000.00"}
    with closing(House()) as house, pytest.raises(BadExport, match=r"ledger, item 11: .* add up"):
        house.load(export | {"ledger": [vast] * 100})


def at_its_bounds(export):
    """Each count and each amount of chips in turn."""
    for path in paths({key: export[key] for key in export.keys() - {"settings", "rulebooks"}}):
        steps = (int(step) if step.isdigit() else step for step in path.split("."))
        value = reduce(getitem, steps, export)
        if type(value) is int:
            yield from ((path, sign * MOST_COUNTED) for sign in (1, -1))
        elif re.fullmatch(r"-?[0-9]+\.[0-9]{2}", str(value)):
            yield from ((path, exact(n)) for n in (MAX_BANKROLL, MOST_CHIPS, -MOST_CHIPS))


@pytest.mark.parametrize("cards", ["T 9 T 9", "T T 8 T"], ids=["winning", "losing"])
def test_what_stands_at_its_bound_is_played_on_and_imports_again(export, rig, cards):
    accepted = set()
    for path, value in at_its_bounds(export):
        with closing(House(first_seed=0)) as house, closing(House()) as next_host:
            try:
                house.load(mangled(export, path, value))
            except BadExport:
                continue
            accepted.add(path)
            with suppress(Refusal):
                for _ in range(2):
                    rig.stack(cards)
                    house.play_rounds(1)
                house.cash_in(ANN)
            house.do(end_season, ADMIN, house.standings().season)
            try:
                next_host.load(house.export())
            except BadExport as refusal:
                pytest.fail(f"{path} = {value}: {refusal}")
            assert next_host.faults() == []
    assert {"season", "last_round", "stats.0.rounds", "stats.0.net", "players.0.visit"} < accepted


def fuzz(export, seed, tries):
    """Spoils up to three values at a time. Returns how many of the exports were accepted."""
    chance, accepted = random.Random(seed), 0
    places, text = [*paths(export)], json.dumps(export)
    for _ in range(tries):
        spoiled = json.loads(text)
        changes = [
            (chance.choice(places), chance.choice(JUNK)) for _ in range(chance.randint(1, 3))
        ]
        for path, value in changes:
            with suppress(LookupError, TypeError):
                spoiled = mangled(spoiled, path, value)
        try:
            with suppress(BadExport):
                verify(spoiled)
            # It may now honestly say that they are broke, or that the limits are other.
            play_on(spoiled, Refusal)
            accepted += 1
        except BadExport as refusal:
            assert len(str(refusal)) < 300
        except Exception as error:
            raise AssertionError(repr(changes)[:500]) from error
    return accepted


def test_a_spoiled_export_is_refused_or_plays_on(export):
    assert 2 < fuzz(export, seed=1, tries=80) < 50
