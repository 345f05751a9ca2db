"""Runs players' jobs at tables, and keeps each live table's timer in step with it."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Concatenate, NamedTuple, ParamSpec

from bot.core.casino import Casino
from bot.core.request import Request, Who
from bot.core.transaction import Transaction
from bot.features.table import play, seating, store
from bot.features.table.loaded import Tables, TablesChanged, tables
from bot.features.table.store import Deadline
from bot.features.table.timers import Timers
from bot.features.table.views import NO_ROUND, Decision, TableView

P = ParamSpec("P")


class TablesResumed(NamedTuple):
    """News that these tables have their full time again."""

    deadlines: list[Deadline]


def restart_clocks(
    db: Connection, now: float, shard: int, of: int, server: int | None
) -> TablesResumed:
    return TablesResumed(store.restart_deadlines(db, now, shard, of, server))


class TableManager:
    def __init__(self, casino: Casino, *, await_showing: bool = True) -> None:
        """Where nothing shows the tables, `await_showing` must be False, or no clock starts."""
        self.casino = casino
        self.timers = Timers(casino, self.view, await_showing=await_showing)
        casino.subscribe(TablesChanged, self._follow)
        casino.subscribe(TablesResumed, self._restart_timers)

    @property
    def live_tables(self) -> int:
        return len(self.timers)

    async def at_table(
        self,
        server: int,
        job: Callable[Concatenate[Transaction, Request, P], None],
        request: Request,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> TableView:
        """Runs a job at the request's table, and returns the view that the caller must show."""

        def ask(tx: Transaction) -> Tables:
            job(tx, request, *args, **kwargs)
            loaded = tables(tx)
            table = seating.table_of(tx, request) or loaded.get(request.channel)
            loaded.redraw(table)
            loaded.answered = table.id
            return loaded

        loaded = await self.casino.write_short(server, ask)
        return next(view for view in loaded.to_show if view.id == loaded.answered)

    async def view(self, server: int, table_id: int) -> TableView | None:
        def look(tx: Transaction) -> TableView | None:
            table = tables(tx).find(table_id)
            return tables(tx).view(table) if table else None

        return await self.casino.read_paused(server, look)

    async def decision_due(self, server: int, channel: int, user: int) -> Decision:
        """The decision that a move typed now answers, and no later one."""
        view = self.timers.table_in_play(channel, user)
        # A table not touched since the start is known only to the database.
        request = Request(Who(user, ""), channel, (), 0)
        view = view or await self.casino.read(server, play.view_of, request)
        return (view.decision if view else None) or NO_ROUND

    def _follow(self, news: TablesChanged) -> None:
        for view in news.views:
            self.timers.follow(view)

    def _restart_timers(self, news: TablesResumed) -> None:
        for deadline in news.deadlines:
            self.timers.restart(deadline)
