"""The answer to one interaction: acknowledged once, and in time however slow the work is."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from bot.chat.api import Callback, Code, DiscordApi, Token, Undelivered
from bot.chat.parts import Message, Part, plain
from bot.core.places import Place
from bot.words import _

# Half of Discord's three seconds; the rest is for the journeys there and back.
PATIENCE = 1.5
# The longest that "thinking…" waits to learn who may see it.
AUDIENCE_SECONDS = 0.25


class Sent(NamedTuple):
    message: int
    # Set if this token can redraw the message.
    token: Token | None


class Pressed(NamedTuple):
    """The message that a button was on."""

    message: int
    private: bool


Send: TypeAlias = Callable[[Message], Awaitable[Sent]]


class Reply:
    def __init__(
        self,
        api: DiscordApi,
        token: Token,
        pressed: int | None,
        private: bool,
        age: float = 0,
        will_be_private: Callable[[], Awaitable[bool]] | None = None,
        place: Place = Place.SERVER,
        user: int = 0,
    ) -> None:
        """`pressed` is the message whose button this is. `private` is how a command means to
        answer, which Discord fixes as soon as it is told to wait. `age` is the time gone."""
        self.pressed = pressed
        self.user = user
        # Whether Discord makes its new messages private, whatever is asked.
        self.forced_private = False
        # Whether Discord has a message as its answer, after which the token can send follow-ups.
        self.delivered = False
        self._place = place
        self._api = api
        self._token = token
        self._private = private
        # Whether it waits with "thinking…", a new message. A press otherwise waits in silence.
        self._thinks = pressed is None
        # Asked only if a command that means to answer publicly has to say "thinking…".
        self._will_be_private = will_be_private
        # Whether the token's own message is private. None unless it was made for the latest
        # answer: a silent press's own message is the one pressed, which is not ours to draw over.
        self.made_privately: bool | None = None
        self._answered = False
        # When its work was done and its answer set out, on the clock of `Call.arrived`.
        self.ready_at = math.inf
        # Of first responses that were given up on, and may yet land.
        self._unfinished: tuple[asyncio.Future[bool] | None, ...] = ()
        self._deferral: asyncio.Task[bool] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE - age, self._defer)

    async def send(self, message: Message, *, private: bool | None = None) -> Sent:
        """A new message."""
        private = self._private if private is None else private
        if private := private or self.forced_private:
            self.mean_privately()
        if message.upload:
            sent = await self._upload(lambda: self._send(message, private), private)
        else:
            sent = await self._send(message, private)
        self.delivered = True
        if not (private or self._place.has_bot_user):
            self.forced_private = self._api.is_private(sent.message)
        return sent

    async def update(self, message: Message) -> Sent:
        """In place of the message pressed."""
        if message.upload:
            sent = await self._upload(lambda: self._update(message), self._private)
        else:
            sent = await self._update(message)
        self.delivered = True
        return sent

    @property
    def can_update(self) -> bool:
        """Whether `update` would still reach the message pressed."""
        return bool(self.pressed) and not (self._answered or (self._deferral and self._thinks))

    async def revise(self, sent: Sent, message: Message) -> None:
        """Corrects an answer, if that can be done. It stands as it was if not."""
        if sent.token:
            with suppress(Undelivered):
                await self._api.edit_response(sent.token, message)

    async def ask(self, modal: Part) -> bool:
        """False if it is too late: a pop-up can only be a first response."""
        if not await self._may_respond():
            return False
        await self._api.respond(self._token, Callback.MODAL, Message(modal))
        return True

    @property
    def token(self) -> Token:
        """For editing a follow-up, whose `Sent` has none."""
        return self._token

    def mean_privately(self) -> None:
        """The answer will be a new private message. If Discord has to wait, it then shows a
        private "thinking…", which the answer edits. A press gives up `update` by this."""
        if self._deferral is None and not self._answered:
            self._private = self._thinks = True

    async def acknowledge(self) -> bool:
        """Asks Discord to wait, before anything else is sent. False if it will not."""
        self._watchdog.cancel()
        return await (self._deferral or self._defer())

    def close(self) -> None:
        self._stop_waiting()
        # It holds the whole interaction, and a reply may be kept for a while.
        self._will_be_private = None

    def _stop_waiting(self) -> None:
        self._watchdog.cancel()
        self.ready_at = min(self.ready_at, time.perf_counter())

    async def _send(self, message: Message, private: bool) -> Sent:
        first = not self._answered
        if not first:
            self.made_privately = None
        if await self._may_respond():
            return await self._respond(Callback.MESSAGE, message, private)
        thinking = first and self._thinks
        if thinking and private == self._private:
            return Sent(await self._api.edit_response(self._token, message), self._token)
        if thinking:
            # A follow-up would otherwise take the place, and the audience, of "thinking…".
            await self._api.edit_response(self._token, plain("…"))
        made = await self._api.follow_up(self._token, message, private)
        if thinking:
            # The answer is up, and its caller must learn where, even if "…" has to stay.
            with suppress(Undelivered):
                await self._api.delete_response(self._token)
        return Sent(made, None)

    async def _update(self, message: Message) -> Sent:
        if await self._may_respond():
            return await self._respond(Callback.UPDATE, message, private=False)
        return Sent(await self._api.edit_response(self._token, message), self._token)

    async def _upload(self, send: Callable[[], Awaitable[Sent]], private: bool) -> Sent:
        """A file can take longer to go up than a first response is allowed, so that goes first.
        If the file fails, the player is told, and then the caller."""
        first = not self._answered
        if first and self._deferral is None:
            self._private = private
            self._watchdog.cancel()
            self._defer()
        try:
            return await send()
        except Undelivered as error:
            if not (error.pending and error.status == 0 and await asyncio.shield(error.pending)):
                # Any "thinking…" is still there to be replaced.
                self._answered = not first
                with suppress(Undelivered):
                    words = _not_uploaded(self._place, refused=not error.passing)
                    await self._send(words, private=True)
            raise

    async def _may_respond(self) -> bool:
        self._stop_waiting()
        answered, self._answered = self._answered, True
        if self._deferral:
            await self._deferral
        return not answered and self._deferral is None

    async def _respond(self, kind: Callback, message: Message, private: bool) -> Sent:
        try:
            made = await self._call_back(kind, message, private)
        except Undelivered as error:
            # A try may have arrived with only its reply lost. If so, the token can edit.
            if error.code != Code.ALREADY_ACKNOWLEDGED and not error.passing:
                raise
            made = None
        else:
            made = self.pressed if kind is Callback.UPDATE else made
        try:
            return Sent(made or await self._api.edit_response(self._token, message), self._token)
        except Undelivered as error:
            error.pending = _after_all(error.pending, *self._unfinished)
            raise

    async def _call_back(
        self, kind: Callback, message: Message | None, private: bool
    ) -> int | None:
        self.made_privately = private if kind in (Callback.MESSAGE, Callback.THINKING) else None
        try:
            return await self._try(kind, message, private)
        except Undelivered as error:
            # discord.py has already retried anything that came with a status, bar Cloudflare's.
            if error.status and not error.pending:
                raise
        return await self._try(kind, message, private)

    async def _try(self, kind: Callback, message: Message | None, private: bool) -> int | None:
        try:
            return await self._api.respond(self._token, kind, message, private)
        except Undelivered as error:
            self._unfinished += (error.pending,)
            error.pending = _after_all(*self._unfinished)
            raise

    def _defer(self) -> asyncio.Task[bool]:
        self._deferral = asyncio.create_task(self._acknowledge())
        return self._deferral

    async def _acknowledge(self) -> bool:
        kind = Callback.THINKING if self._thinks else Callback.ACKNOWLEDGE
        if self._will_be_private and not self._private:
            with suppress(TimeoutError):
                async with asyncio.timeout(AUDIENCE_SECONDS):
                    self._private = await self._will_be_private()
        # If this fails, so does the answer that follows, and that is reported.
        try:
            await self._call_back(kind, None, self._private and self._thinks)
        except Undelivered as error:
            return error.code == Code.ALREADY_ACKNOWLEDGED
        return True


def _not_uploaded(place: Place, *, refused: bool) -> Message:
    """`refused` if Discord turned the file down, so that trying again would not help."""
    if refused and not place.has_bot_user:
        return plain(_("Discord refused the file. It may be too large. Ask the bot's host."))
    if refused:
        return plain(
            _(
                "Discord refused the file. It may be too large, or the bot may lack Attach Files "
                "here. Try another channel, or ask the bot's host."
            )
        )
    return plain(_("The file did not reach Discord. Try again in a minute."))


def _after_all(*calls: asyncio.Future[bool] | None) -> asyncio.Future[bool] | None:
    """One `Undelivered.pending` for several."""
    running = {call for call in calls if call and not call.done()}
    if len(running) < 2:
        return next(iter(running), None)

    end: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def one_ended(_call: object) -> None:
        if not end.done() and all(call.done() for call in running):
            end.set_result(any(not call.cancelled() and call.result() for call in running))

    for call in running:
        call.add_done_callback(one_ended)
    return end
