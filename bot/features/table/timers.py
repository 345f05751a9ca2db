"""Every live table's timer.

A decision's time runs only from when it has been shown, which only this process can know. So those
clocks are kept here, not on disk, and a restart begins them again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from bot.core.casino import Casino
from bot.core.durations import HOUR
from bot.core.refusal import Paused
from bot.core.tasks import Cancellable, Tasks
from bot.db.errors import StoreUnavailable
from bot.features.table import dealer
from bot.features.table.store import Deadline
from bot.features.table.views import TableView, Turn

log = logging.getLogger(__name__)

# After a restart thousands can fall due together, and players' moves must not queue behind them.
TIMEOUTS_AT_ONCE = 8
# How long a hand waits for Discord to take its message. After that its time runs unseen.
# Where only a player's next press or command can show it, it waits for that however long it takes.
LONGEST_UNSEEN = HOUR
# Clocks are floats, so a timer can ring a hair before its moment.
SLACK = 0.001


@dataclass(slots=True)
class _Timer:
    due: Deadline
    handle: Cancellable | None = None
    # None for a table not looked at since the start.
    view: TableView | None = None
    # When each decision that has been shown runs out.
    clocks: dict[Turn, float] = field(default_factory=dict)
    # Since when a decision has been waiting to be shown.
    unseen_since: float | None = None


class Timers:
    def __init__(
        self,
        casino: Casino,
        read_view: Callable[[int, int], Awaitable[TableView | None]],
        *,
        await_showing: bool,
    ) -> None:
        self._read_view = read_view
        self._casino = casino
        self._timers: dict[int, _Timer] = {}
        # The id of each live solo table, by channel and owner.
        self._solo: dict[tuple[int, int], int] = {}
        self._tasks = Tasks()
        self._timing_out = asyncio.Semaphore(TIMEOUTS_AT_ONCE)
        self._stopped = False
        # Whether a decision's clock waits for a call of `shown`.
        self.await_showing = await_showing
        # Whether a server's tables can be shown only by a token. The screens replace this.
        self.tokens_only: Callable[[int], bool] = lambda server: False

    def __len__(self) -> int:
        return len(self._timers)

    def table_in_play(self, channel: int, user: int) -> TableView | None:
        """The open round that this player's typed move would go to, if it is known here."""
        timer = self._timers.get(self._solo.get((channel, user), channel))
        if timer and timer.view and not timer.view.open:
            timer = self._timers.get(channel)
        return timer.view if timer and timer.view and timer.view.open else None

    def follow(self, view: TableView) -> None:
        """Call with each table that a job has changed."""
        due = Deadline(view.server, view.channel, view.version, view.wait, view.id, view.owner)
        timer = self._timers.get(view.id)
        if timer and view.version < timer.due.version:
            return
        if view.deadline is None:
            self._drop(due)
            return
        timer = timer or self._add(due)
        now = self._casino.clock()
        timer.due, timer.view = due, view
        timer.clocks = {turn: timer.clocks[turn] for turn in view.turns if turn in timer.clocks}
        since = now if timer.unseen_since is None else timer.unseen_since
        # Once the hour is up, having a clock is no sign of having been shown.
        unseen = len(timer.clocks) < len(view.turns) or (
            view.turns and self._has_waited_out(view, now - since)
        )
        timer.unseen_since = since if unseen else None
        self._set(timer, self._next_ring(timer, view, now) - now)

    def restart(self, due: Deadline) -> None:
        self._drop(due)
        self._set(self._add(due), due.wait)

    def shown(self, view: TableView) -> bool:
        """Discord has taken this view, so the time for its decisions starts. True if any did."""
        timer = self._timers.get(view.id)
        if timer and timer.view is None:
            self.follow(view)
        if timer is None or timer.view is None:
            return False
        new = [turn for turn in view.turns if turn in timer.view.turns and turn not in timer.clocks]
        timer.clocks |= dict.fromkeys(new, self._casino.clock() + view.wait)
        if len(timer.clocks) == len(timer.view.turns):
            timer.unseen_since = None
        return bool(new)

    def timed(self, view: TableView) -> TableView:
        """With each decision's clock as it stands, or would if the view were shown now."""
        if not view.turns:
            return view
        timer, ends = self._timers.get(view.id), self._casino.clock() + view.wait
        clocks = tuple(timer.clocks.get(turn, ends) if timer else ends for turn in view.turns)
        return replace(view, deadline=min(clocks), clocks=clocks)

    async def stop(self) -> None:
        self._stopped = True
        for timer in list(self._timers.values()):
            self._drop(timer.due)
        await self._tasks.finish(within=1)

    def _add(self, due: Deadline) -> _Timer:
        if due.owner:
            self._solo[due.channel, due.owner] = due.table
        timer = self._timers[due.table] = _Timer(due)
        return timer

    def _drop(self, due: Deadline) -> None:
        self._solo.pop((due.channel, due.owner), None)
        if (timer := self._timers.pop(due.table, None)) and timer.handle:
            timer.handle.cancel()

    def _set(self, timer: _Timer, delay: float) -> None:
        if timer.handle:
            timer.handle.cancel()
        if not self._stopped:
            timer.handle = self._casino.call_later(max(delay, 0), partial(self._ring, timer))

    def _next_ring(self, timer: _Timer, view: TableView, now: float) -> float:
        """Never later than a decision shown from now on could run out."""
        if not view.turns:
            return view.deadline or now
        since = timer.unseen_since
        if since is not None and (
            not self.await_showing or self._has_waited_out(view, now - since)
        ):
            for turn in view.turns:
                timer.clocks.setdefault(turn, now + view.wait)
        return min((now + view.wait, *timer.clocks.values()))

    def _has_waited_out(self, view: TableView, unseen: float) -> bool:
        return unseen >= LONGEST_UNSEEN and not self.tokens_only(view.server)

    def _ring(self, timer: _Timer) -> None:
        self._tasks.start(self._time_up(timer))

    async def _time_up(self, timer: _Timer) -> None:
        handle = timer.handle
        try:
            async with self._timing_out:
                if self._casino.reachable(timer.due.server):
                    await self._act(timer)
        except (StoreUnavailable, Paused):
            pass  # The player could not have moved either.
        except Exception:
            log.exception("The timer of the table in channel %d failed", timer.due.channel)
        if self._timers.get(timer.due.table) is timer and timer.handle is handle:
            self._set(timer, timer.due.wait)

    async def _act(self, timer: _Timer) -> None:
        due, view, now = timer.due, timer.view, self._casino.clock()
        if self._timers.get(due.table) is not timer:
            return
        if view is None:
            if stored := await self._read_view(due.server, due.table):
                if self._timers.get(due.table) is timer:
                    self.follow(stored)
            else:
                self._drop(due)
        elif (ring := self._next_ring(timer, view, now)) > now + SLACK:
            self._set(timer, ring - now)
        else:
            late = [turn.user for turn, ends in timer.clocks.items() if ends <= now + SLACK]
            await self._casino.write(due.server, dealer.time_up, due.table, due.version, late)
