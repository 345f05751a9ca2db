"""Of two moves typed together only one acts, even at a table not touched since the start."""

import asyncio

from bot.core.refusal import Stale
from bot.features.table import play
from bot.game.state import Move
from tests.support.casino import ANN, HERE, SERVER, request, running


async def test_the_second_is_stale_however_late_the_database_reads_for_it(house, rig, tmp_path):
    rig.stack("2 9 3 4 5")
    house.bet(ANN)
    async with running(house.save(tmp_path / "casino.db")) as casino:
        tables, read, reads, moved = casino.tables, casino.read, [], asyncio.Event()

        async def late_but_for_the_first(*job):
            reads.append(job)
            if len(reads) > 1:
                await moved.wait()
            return await read(*job)

        async def hit():
            seen = await tables.decision_due(SERVER, HERE, ANN.user)
            await casino.write(SERVER, play.move, request(ANN), Move.HIT, seen, None)
            moved.set()

        casino.read = late_but_for_the_first
        first, second = await asyncio.gather(hit(), hit(), return_exceptions=True)
        assert first is None
        assert isinstance(second, Stale)
        await hit()
    assert not rig.waiting
