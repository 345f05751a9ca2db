"""Ends a season with no admin present: when its month is up, or after everyone is cashed in."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from sqlite3 import Connection

from bot.core import servers
from bot.core.casino import Casino
from bot.core.jobs import SCHEDULED_JOBS, ScheduledJob
from bot.core.refusal import Impossible
from bot.core.request import Who
from bot.core.servers import SERVERS
from bot.features.league import seasons
from bot.features.league import service as league
from bot.features.league.service import SEASON_END


class SeasonCalendar:
    def __init__(self, casino: Casino, check_winners: Callable[[int], Awaitable[None]]) -> None:
        """`check_winners` hides any of a server's contenders who have left it."""
        self._casino = casino
        self._check_winners = check_winners
        casino.scheduler.on(SEASON_END, self._end_if_due)
        casino.scheduler.on(seasons.END_AFTER_CASHING, self._end_after_cashing)

    async def _end_if_due(self, job: ScheduledJob) -> None:
        casino, server_id = self._casino, job.server
        server = await casino.database.read(lambda db: SERVERS.get(db, server_id))
        if server and server.season_due and server.season_due <= casino.clock():
            await self._check_winners(server_id)
            # An admin may have got there first.
            with suppress(Impossible):
                await casino.write(server_id, league.begin_season_end, None, server.season)
                await casino.finish_job(server_id)

    async def _end_after_cashing(self, job: ScheduledJob) -> None:
        """Everyone has been cashed in, and the admin's press got no further."""
        await self._check_winners(job.server)
        ending = seasons.Ending(Who(job.details["admin"], ""), int(job.key), channel=0)
        with suppress(Impossible):
            await self._casino.write(job.server, seasons.begin_end, ending, job.details["channel"])
            await self._casino.finish_job(job.server)


def schedule_missing_ends(db: Connection) -> None:
    """An imported or upgraded server has a date for its season's end, but no job to end it."""
    for server in servers.everyone(db):
        if server.season_due and not SCHEDULED_JOBS.get(db, server.id, SEASON_END.kind, ""):
            SCHEDULED_JOBS.put(db, SEASON_END.row(server.id, server.season_due))
