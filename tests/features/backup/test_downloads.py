"""Exports made for Discord, in a process of their own."""

import asyncio
import io
import zipfile
from functools import partial

import pytest

from bot.core import workers
from bot.db.errors import StoreUnavailable
from bot.features.backup.downloads import Downloads
from bot.features.backup.writer import of_server
from tests.loopback.waiting import until
from tests.support.casino import SERVER, lived_in, opened
from tests.support.exports import endless

pytestmark = pytest.mark.starting_bankroll(100)

EXPORT = partial(of_server, server=SERVER)


@pytest.fixture
def path(house, tmp_path):
    return lived_in(house).save(tmp_path / "casino.db")


@pytest.fixture
def started(monkeypatch):
    made, start = [], workers.start
    monkeypatch.setattr(workers, "start", lambda work: made.append(start(work)) or made[-1])
    return made


async def test_it_is_zipped_only_if_it_must_be_and_may_not_fit_at_all(house, path):
    whole = b"".join(EXPORT(house.db))
    async with opened(path) as database:
        make = partial(Downloads(database).make, EXPORT, "a.json")
        plain, zipped, none = await asyncio.gather(*map(make, (len(whole), len(whole) - 1, 100)))
    assert (plain, zipped.name, none) == (("a.json", whole), "a.json.zip", None)
    assert zipfile.ZipFile(io.BytesIO(zipped.data)).read("a.json") == whole


@pytest.mark.parametrize("ending", ["the bot stops", "its process is killed"])
async def test_one_that_is_cut_off_is_refused_and_leaves_no_process(path, started, ending):
    async with opened(path) as database:
        making = asyncio.create_task(Downloads(database).make(endless, "a.json", 10**6))
        await until(lambda: started)
        if ending == "the bot stops":
            await database.close()
        else:
            started[0].kill()
        with pytest.raises(StoreUnavailable):
            await making
    assert started[0].wait(10) is not None
