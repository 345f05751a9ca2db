import os
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio

from tests.loopback import Loopback, Process, waiting
from tests.loopback.forked import Forked

# A look at the database takes a millisecond, which adds up while a timer runs out.
waiting.LONGEST_POLL = 0.05


@asynccontextmanager
async def installation(folder, kind=Forked, **settings):
    async with Loopback() as discord:
        discord.add_guild()
        # The stand-in has no TLS, and reading the system's certificates slows every start.
        bot = kind(discord, folder, SSL_CERT_FILE=os.devnull, **settings)
        try:
            yield bot
        finally:
            await bot.kill()
            print(bot.log[-6000:])
        assert discord.rest.mistakes == []


@pytest.fixture
async def own(tmp_path):
    """An installation for one test, not yet started."""
    async with installation(tmp_path) as bot:
        yield bot


@pytest.fixture
async def cold(tmp_path):
    """As `own`, but each start is a new Python, as it is for a host."""
    async with installation(tmp_path, Process) as bot:
        yield bot


@pytest.fixture(scope="module")
def settings():
    """Those of the shared bot, for a module to override."""
    return {}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared(tmp_path_factory, settings):
    async with installation(tmp_path_factory.mktemp("bot"), **settings) as bot:
        await bot.start()
        yield bot


@pytest.fixture
def bot(_shared):
    """A running bot that a module's tests share, each in channels of its own."""
    start = len(_shared.log)
    yield _shared
    _shared.discord.faults.clear()
    print(_shared.log[start:])
    assert "Traceback" not in _shared.log[start:]
