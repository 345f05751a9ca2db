"""Stops the requests that discord.py would send and should not.

It retries a call for as long as it takes, however stale the call has become, and it ignores how
long Cloudflare says to stay away. aiohttp tells us of each try, and raising ends the call.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass

import aiohttp
import discord
import orjson
from discord.http import Route

log = logging.getLogger(__name__)

TOO_MANY_OLD_EDITS = 30046
# For a ban that does not say how long it is, and the longest that one is believed.
USUAL_BAN, LONGEST_BAN = 60.0, 24 * 3600.0


@dataclass(slots=True)
class Errand:
    """One call, through all its tries."""

    wanted: bool = True


errand: ContextVar[Errand | None] = ContextVar("errand", default=None)


class Unwanted(Exception):
    """Its caller has stopped waiting, and may since have sent something newer."""


class Brakes:
    def __init__(self, client: discord.Client, on_ban: Callable[[bool], None]) -> None:
        """Before the client logs in, which is when it makes its session."""
        # Ends when Cloudflare will take our calls again. None while it does.
        self.ban: asyncio.Future[bool] | None = None
        self._on_ban = on_ban
        self._lifting: asyncio.TimerHandle | None = None
        trace = client.http.http_trace = client.http.http_trace or aiohttp.TraceConfig()
        trace.on_request_start.append(lambda _session, _call, sent: self._before(sent.url))
        trace.on_request_end.append(lambda _session, _call, ended: self._after(ended.response))

    @property
    def banned_for(self) -> float:
        if self._lifting is None:
            return 0
        return max(self._lifting.when() - asyncio.get_running_loop().time(), 0)

    async def middleware(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """The same for a session of our own, at less cost than a trace."""
        await self._before(request.url)
        response = await send(request)
        await self._after(response)
        return response

    async def _before(self, url: object) -> None:
        if (current := errand.get()) and not current.wanted:
            raise Unwanted
        # The gateway and the attachments are on other hosts.
        if self.ban and str(url).startswith(Route.BASE):
            raise discord.RateLimited(self.banned_for)

    async def _after(self, response: aiohttp.ClientResponse) -> None:
        if response.status != 429 or not str(response.url).startswith(Route.BASE):
            return
        body = None
        with suppress(orjson.JSONDecodeError):
            body = orjson.loads(await response.read())
        if "Via" not in response.headers or not isinstance(body, dict):
            self._stay_away(_seconds(response.headers.get("Retry-After", "")))
            raise discord.RateLimited(self.banned_for)
        if body.get("code") == TOO_MANY_OLD_EDITS:
            # A new message cures this at once.
            raise discord.HTTPException(response, body)

    def _stay_away(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self.ban is None:
            log.warning("Cloudflare has blocked this address. Calls wait %.0f s.", seconds)
            self._on_ban(True)
        seconds = max(seconds, self.banned_for)
        if self._lifting:
            self._lifting.cancel()
        self.ban = self.ban or loop.create_future()
        self._lifting = loop.call_later(seconds, self._lift, self.ban)

    def _lift(self, ban: asyncio.Future[bool]) -> None:
        self.ban = self._lifting = None
        self._on_ban(False)
        ban.set_result(False)


def _seconds(header: str) -> float:
    with suppress(ValueError):
        if (seconds := float(header)) > 0:
            return min(seconds, LONGEST_BAN)
    return USUAL_BAN
