"""`verify` passes a shoe only with its own seed, seal and salt, however they are written."""

import random
from contextlib import closing

from bot.core.export.faults import BadExport
from bot.features.backup.verify import verify
from tests.features.importer.test_any_bytes import with_scraps
from tests.support.casino import House
from tests.support.exports import mangled


def revealed():
    with closing(House()) as house:
        house.play_rounds(3)
        house.preset("arcade")
        return house.export()


def fuzz(export, seed, tries):
    """Returns how many passed."""
    chance, passed = random.Random(seed), 0
    for _ in range(tries):
        key = chance.choice(("seed", "commitment", "salt"))
        true = export["shoes"][0][key]
        at = chance.randrange(len(true))
        changed = true[:at] + chance.choice(["", *"0123456789abcdefABCDEF"]) + true[at + 1 :]
        text = chance.choice((changed, changed, true.upper(), with_scraps(chance, true)))
        try:
            verdict = verify(mangled(export, f"shoes.0.{key}", text))
        except BadExport as refusal:
            assert f'"{key}" must be' in str(refusal) and text.lower() != true, text
            continue
        same = int(text) == int(true) if key == "salt" else text.lower() == true
        assert (verdict.mismatches == []) == same, (key, text)
        passed += same
    return passed


def test_a_changed_seed_seal_or_salt_is_refused_or_is_a_mismatch():
    assert 20 < fuzz(revealed(), seed=1, tries=150) < 70
