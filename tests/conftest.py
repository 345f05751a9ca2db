import gc
import os
import sys
from contextlib import closing, nullcontext
from functools import cache

import pytest
import pytest_asyncio
from hypothesis import settings

from bot.core import workers
from bot.db import schema
from bot.features.coach.odds import Odds
from bot.game.chips import CHIP
from bot.words import extract
from tests.support import answers, pseudo, sharing
from tests.support.browser import browser
from tests.support.casino import House
from tests.support.club import opened
from tests.support.kept_workers import KeptWorkers
from tests.support.rigging import Rig

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Many images turn the cache off, and each process that a test starts would compile the bot afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# As in the bot's workers. NumPy's other threads only spin, and would treble the odds' cost.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Loading the tests makes little garbage. Running them makes much, which is cheapest to free early.
_USUAL_THRESHOLD = gc.get_threshold()
gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def _answers(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    answers.folder = own if worker_id == "master" else own.parent
    # The source does not change during a run, and many tests would read it again.
    in_source = extract.in_source
    extract.in_source = lambda: answers.kept("entries", lambda: [*in_source()])
    schema.migrations = cache(schema.migrations)


@pytest.fixture(scope="session")
def odds():
    with closing(Odds()) as shared:
        answers.answer_here(shared)
        yield shared


@pytest.fixture(scope="session")
def _kept_workers():
    with closing(KeptWorkers()) as kept:
        yield kept


@pytest.fixture
def kept_workers(_kept_workers, monkeypatch):
    monkeypatch.setattr(workers, "run_once", _kept_workers.run_once)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def _chromium():
    async with browser() as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="session")
async def chromium(_chromium):
    """One browser serves every test marked `IN_A_BROWSER`. Their pages share nothing."""
    yield _chromium
    for context in _chromium.contexts:
        await context.close()


@pytest.fixture
def rig(monkeypatch):
    rigged = Rig()
    monkeypatch.setattr("bot.features.table.shoes.card_at", rigged)
    return rigged


@pytest.fixture
def host_settings():
    """Parametrise this to start the club's bot with other settings."""
    return {}


@pytest.fixture
async def club(tmp_path, odds, host_settings):
    async with opened(tmp_path, odds, **host_settings) as made:
        yield made


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session):
    worker = getattr(session.config, "workerinput", None)
    if worker and not session.config.option.file_or_dir:
        sharing.compile_a_share(int(worker["workerid"].removeprefix("gw")), worker["workercount"])


def pytest_collection_finish():
    """Every module is loaded by now, and the collector would walk them all again and again."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLD)


def pytest_sessionfinish():
    """pytest ends with five collections in a row, which would each walk every test's report."""
    gc.collect()
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if worker := getattr(config, "workerinput", None):
        items[:] = sharing.in_order(items, worker["workercount"])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with sharing.cores_for(item):
        return (yield)


@pytest.fixture
def house(request):
    """Every test that uses it also checks that the audit balances."""
    with closing(House()) as made:
        if mark := request.node.get_closest_marker("starting_bankroll"):
            made.settings(starting_bankroll=mark.args[0] * CHIP)
        yield made
        assert made.faults() == []


TONGUES = {
    "english": nullcontext,
    "pseudo": pseudo.everywhere,
    "longest_translations": pseudo.longest,
}


@pytest.fixture
def language(request):
    """A test with `fit` or `fits` in its name also runs with text half as long again, and with
    the longest translation of each entry, which no one language can exceed."""
    with TONGUES[getattr(request, "param", "english")]():
        yield


def pytest_generate_tests(metafunc):
    words = set(metafunc.function.__name__.split("_"))
    if "language" in metafunc.fixturenames and {"fit", "fits"} & words:
        metafunc.parametrize("language", TONGUES, indirect=True)
