"""The exports that releases 1.0 and 1.1 wrote, under today's `import` and `verify`."""

import pytest

from bot.features.backup.verify import verify
from tests.db.test_upgrade import RELEASED, holds
from tests.support.casino import ANN
from tests.support.exports import read_whole


def comparable(export):
    """Neither the order of its shoes nor that of its rulebooks is promised."""
    parts = dict(export, shoes=sorted(export["shoes"], key=lambda shoe: shoe["id"]))
    rulebooks = parts.pop("rulebooks")
    for key in parts.keys() & {"rounds", "tournaments"}:
        parts[key] = [each | {"rulebook": rulebooks[each["rulebook"]]} for each in parts[key]]
    return parts


@pytest.mark.parametrize(
    ("release", "others"), [("1.0", {}), ("1.1", {"tournament": 1, "challenge": 1})]
)
def test_it_verifies_imports_whole_and_plays_on(house, release, others):
    old = read_whole((RELEASED / f"{release}-export.json").read_bytes())
    verdict = verify(old)
    assert (verdict.rounds, verdict.revealed_shoes, verdict.others) == (24, 12, others)
    assert verdict.mismatches == []

    house.server = house.load(old).server
    new = comparable(house.export())
    assert [key for key, part in comparable(old).items() if not holds(new[key], part)] == []
    assert verify(house.export()) == verdict
    house.play_rounds(1, ANN)
    assert len(house.export()["rounds"]) == 25
