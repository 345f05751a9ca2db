"""A message that keeps showing the newest state of something, whatever Discord does.

A press is answered with the new state, so a move costs one call. Everything else is put right by a
background redraw of the newest state: a timer's change, a failed write, or two writes that
overlapped and may have landed in either order.

Tables, tournament boards and entrants' panels are all live messages. Each gives a `Policy`, and
overrides the methods under "What each kind says", here and in `live_delivery.py`.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable

from bot.chat.api import Code, Token, Undelivered
from bot.chat.live_delivery import Delivery, Frame, State
from bot.chat.live_upkeep import Upkeep
from bot.chat.parts import Message
from bot.chat.reply import Pressed, Reply, Sent
from bot.core.refusal import Paused
from bot.core.tasks import Cancellable
from bot.db.errors import StoreUnavailable

# Discord rations edits of messages over an hour old, so an older message is posted afresh.
REPOST_SECONDS = 50 * 60
# How long a redraw waits if its state cannot be read.
UNREADABLE_SECONDS = 4


class LiveMessage(Delivery[State], ABC):
    def __init__(self, upkeep: Upkeep, server: int, channel: int, *, private: bool) -> None:
        super().__init__(upkeep, server, channel, private=private)
        # The owner raises this whenever the state may have changed.
        self.version = 0
        self.written_at = 0.0
        self.writes_begun = self.writes_open = 0
        # Held during a redraw, so that there is one at a time.
        self.turn = asyncio.Lock()
        # The version that is known to be on the message, and how it looks.
        self._drawn: int | None = None
        self._on_show: Message | None = None
        self._failures = self._refusals = 0
        self._retry: Cancellable | None = None
        self._redrawing = self._stopped = False

    # What each kind says.

    @abstractmethod
    async def newest(self) -> Frame[State] | None:
        """Draws the newest state for a redraw. None if there is nothing to show."""

    @abstractmethod
    def schedule(self) -> None:
        """Sees that `start_redraw` or `redraw` is called, now or when this message's turn comes."""

    @abstractmethod
    def shown(self, state: State, seconds: float) -> bool:
        """Discord took this state after so many seconds. False if it must be drawn again."""

    @abstractmethod
    def failed(self, error: Undelivered) -> None:
        """A redraw failed. `failing` is still false if it is the first to do so."""

    def channel_gone(self) -> None:
        """The channel or its server has been deleted."""
        return

    def idle(self) -> None:
        """A write has ended, and no other follows at once."""
        return

    def landed_late(self) -> None:
        """A write that was given up on has ended, and may have landed on top of a newer one."""
        self.request_redraw()

    # What is known.

    @property
    def is_right(self) -> bool:
        return self._drawn == self.version and not self._lost_answers

    @property
    def is_cut_off(self) -> bool:
        """Whether it is out of date, and needs a token, but has none that is known to work."""
        if self.is_right or self.writes_open:
            return False
        return not self._needs_write() or bool(self._retry and self.tokens_only)

    @property
    def failing(self) -> bool:
        return bool(self._failures or self._refusals)

    @property
    def busy(self) -> bool:
        return bool(self.writes_open or self._redrawing or self._retry)

    @property
    def stopped(self) -> bool:
        return self._stopped or self.upkeep.stopping

    def doubt(self) -> None:
        """Forgets what is on show, so that the next redraw is sent whatever it looks like."""
        self._drawn = self._on_show = None

    def overwritten(self) -> None:
        """As `doubt`, and no write that is on its way will count as the one on show."""
        self.writes_begun += 1
        self.doubt()

    def forget_failures(self) -> None:
        self._failures = self._refusals = 0

    def stop(self) -> None:
        self._stopped = True
        self._cancel_retry()

    # Answers and copies.

    async def answer_with(self, reply: Reply, frame: Frame[State], *, in_place: bool) -> None:
        """Shows a frame in place of the message pressed, or as a new one. Raises Undelivered."""
        private = self.private
        send = reply.update(frame.message) if in_place else self._send(reply, frame, private)
        try:
            await self._write(frame, send, answering=True)
        except Undelivered as error:
            may_be_up = error.passing and (in_place or reply.made_privately == private)
            if may_be_up and (private or self.tokens_only) and not self.policy.follows_answers:
                self._lost_answers[reply.token] = private
            self.settle()
            raise
        self.settle()

    def borrow(self, token: Token) -> None:
        """Moves to a follow-up of an interaction that has had its answer."""
        self._borrowed = token
        self.start_redraw()

    def learn_of(self, pressed: Pressed | None) -> None:
        """A press can come from a copy that a crash or a lost reply kept us from knowing."""
        if pressed and pressed.message != self.message:
            if pressed.message > self.message:
                self.doubt()
            self._adopt(Sent(pressed.message, None), pressed.private)

    async def found(self, message: int) -> None:
        """Takes up a copy from the channel's history if it is the newest, and deletes it if not.

        Raises Undelivered or StoreUnavailable, so that the search is made again.
        """
        if self.private or message < self.message:
            self.settle()
            await self.upkeep.delete(self.channel, Sent(message, None))
            return
        earlier = self.message
        self.learn_of(Pressed(message, private=False))
        self.settle()
        # Even a copy that we knew of may not be on disk, and no later search may look back so far.
        await self.upkeep.write(lambda db: self._replace(db, message, False, earlier))

    # Redraws.

    def settle(self) -> None:
        """Redraws unless the newest state is known to be on show. The last write to end decides."""
        if self.writes_open:
            return
        if self.is_right:
            self.idle()
        else:
            self.request_redraw()

    def request_redraw(self) -> None:
        waiting = self._retry and self.policy.waits_for_retry
        if not (self._redrawing or waiting or self.stopped):
            self.schedule()

    def start_redraw(self) -> None:
        self._cancel_retry()
        if not (self._redrawing or self.stopped):
            self._redrawing = True
            self.upkeep.start(self.redraw())

    async def redraw(self) -> None:
        """Writes the newest state, and arranges another try if that fails."""
        self._cancel_retry()
        self._redrawing, again = True, False
        try:
            while (again := await self._try_redraw()) and self.policy.redraws_back_to_back:
                pass
        finally:
            self._redrawing = False
            if self.private and not self.message_private:
                # The public copy goes even if the private one never arrived.
                self._take_down()
            self.idle()
        if again:
            self.request_redraw()

    async def catch_up(self) -> None:
        """Writes the newest state once, unless it is on show. Raises Undelivered."""
        async with self.turn:
            if not self._needs_write():
                return
            version, frame = self.version, await self.newest()
            if frame is None or frame.message == self._on_show:
                self._drawn = version
            else:
                await self._write(frame, self._deliver(frame), answering=False)

    def _needs_write(self) -> bool:
        """A message that needs a token, and has none, waits for the next press or command."""
        if self.is_right:
            return False
        if not (self.private or self.tokens_only):
            return True
        if any(map(self.upkeep.fresh, (self._borrowed, *self._lost_answers))):
            return True
        return self.message_private == self.private and self.upkeep.fresh(self.token)

    async def _try_redraw(self) -> bool:
        """Returns whether another redraw should follow."""
        version, expected = self.version, (self.version, self.writes_begun + 1, self.message)
        try:
            await self.catch_up()
        except (Paused, StoreUnavailable):
            self._retry_in(UNREADABLE_SECONDS)
            return False
        except Undelivered as error:
            # A refusal may have been of a state or a copy that has since been replaced.
            overtaken = expected != (self.version, self.writes_begun, self.message)
            if error.passing or not overtaken or self.policy.waits_for_retry:
                self._back_off(error)
                if self._retry or self.version == version:
                    return False
        return self._needs_write() and not (self.writes_open and self.version == version)

    def _back_off(self, error: Undelivered) -> None:
        if error.code in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_SERVER):
            self.channel_gone()
            return
        self.failed(error)
        if error.passing:
            waits, tries = self.policy.retry_seconds, self._failures
            self._failures += 1
        else:
            waits, tries = self.policy.refused_retry_seconds, self._refusals
            self._refusals += 1
        if self.policy.retries_forever:
            self._retry_in(waits[min(tries, len(waits) - 1)])
        elif tries < len(waits) and error.code != Code.UNKNOWN_MESSAGE:
            self._retry_in(waits[tries])

    def _retry_in(self, seconds: float) -> None:
        def try_again() -> None:
            self._retry = None
            if not self.stopped:
                self.settle()

        self._retry = self.upkeep.casino.call_later(seconds, try_again)

    def _cancel_retry(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None

    # Writes.

    async def _write(self, frame: Frame[State], send: Awaitable[Sent], *, answering: bool) -> None:
        clock, private = self.upkeep.casino.clock, self.private
        self.writes_begun += 1
        self.writes_open += 1
        self._drawn = self._on_show = None
        self.written_at = began = clock()
        number, alone = self.writes_begun, self.writes_open == 1
        try:
            sent = await send
        except Undelivered as error:
            if error.pending:
                error.pending.add_done_callback(self._ended_late)
            raise
        finally:
            self.writes_open -= 1
        if answering or not self.policy.follows_answers:
            self._adopt(sent, private)
        still_true = self.shown(frame.state, clock() - began)
        # Only a write that overlapped no other is sure to be the one on show.
        if alone and number == self.writes_begun and sent.message == self.message and still_true:
            self._drawn = frame.version
            self._on_show = frame.message if self.policy.skips_unchanged else None
            self._failures = self._refusals = 0

    def _ended_late(self, _end: object) -> None:
        self.overwritten()
        self.landed_late()
