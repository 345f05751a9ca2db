import pytest

from tests.simulation.broken import Broken
from tests.simulation.run import simulate
from tests.simulation.weather import Weather
from tests.support.shortcuts import start_empty

# A broken bot fails long before this.
ENOUGH = 5000


@pytest.fixture
def path(tmp_path):
    start_empty(file := tmp_path / "simulation.db")
    return file


@pytest.fixture
def short_spells(monkeypatch):
    """Some checks wait for the calm after one."""
    monkeypatch.setattr("tests.simulation.run.SPELL_STEPS", (60, 120))


@pytest.fixture
def fails(path, short_spells, monkeypatch):
    """`often`, the seed, the weather and having one server are what shows the fault soonest."""
    monkeypatch.setattr("tests.simulation.world.SERVERS", 1)
    monkeypatch.setattr("tests.simulation.run.STEP_SECONDS", 0.3)

    def run(how, *often, seed=1, **weather):
        with pytest.raises(Broken, match=rf"^seed {seed}, step \d+, move \d+: .*({how})"):
            simulate(seed, ENOUGH, path, weather=Weather(often=often, **weather), strict=True)

    return run
