"""Stops the requests that discord.py would send and should not.

It retries a call for as long as it takes, however stale the call has become, and it ignores how
long Cloudflare says to stay away. aiohttp tells us of each try, and raising ends the call.
"""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

import aiohttp
import discord
import msgspec
from discord.http import Route

log = logging.getLogger(__name__)

TOO_MANY_OLD_EDITS = 30046
# For a ban that does not say how long it is, and the longest that one is believed.
USUAL_BAN, LONGEST_BAN = 60.0, 24 * 3600.0
_TOKEN = re.compile(r"(/(?:interactions|webhooks)/[0-9]+)/[^/]+")
_ID = re.compile(r"/(?:[0-9]+|@original|%40original)(?=/|$)")
# Every interaction's first response.
_CALLBACKS = "POST /interactions/{id}/callback"


@dataclass(slots=True)
class Attempts:
    """One call, through all its tries."""

    # When its caller stops waiting, by the event loop's clock.
    ends: float
    wanted: bool = True


attempts: ContextVar[Attempts | None] = ContextVar("attempts", default=None)


class Unwanted(Exception):
    """Its caller has stopped waiting, and may since have sent something newer."""


class Blocked(discord.RateLimited):
    def __init__(self, seconds: float, over: asyncio.Future[bool]) -> None:
        super().__init__(seconds)
        self.over = over


class _Block(NamedTuple):
    lifting: asyncio.TimerHandle
    over: asyncio.Future[bool]

    @property
    def seconds(self) -> float:
        return max(self.lifting.when() - asyncio.get_running_loop().time(), 0)


class RequestGuard:
    """Cloudflare's block of one route looks just like its ban of the whole address. So one block
    stops only its route, and two at once are taken for a ban."""

    def __init__(self, client: discord.Client, on_block: Callable[[bool], None]) -> None:
        """Before the client logs in, which is when it makes its session. `on_block` is told when
        players can no longer be answered, and when they can again."""
        self._blocks: dict[str, _Block] = {}
        self._on_block = on_block
        self._players_shut_out = False
        trace = client.http.http_trace = client.http.http_trace or aiohttp.TraceConfig()
        trace.on_request_start.append(lambda _, __, sent: self.before(sent.method, sent.url))
        trace.on_request_end.append(lambda _session, _call, ended: self.after(ended.response))

    async def before(self, method: str, url: object) -> None:
        current = attempts.get()
        while self._blocks and (block := self._block_of(_route(method, url))):
            if current is None or block.lifting.when() >= current.ends:
                raise Blocked(block.seconds, block.over)
            await asyncio.shield(block.over)
        if current and not current.wanted:
            raise Unwanted

    async def after(self, response: aiohttp.ClientResponse) -> None:
        if response.status != 429 or not (route := _route(response.method, response.url)):
            return
        body = None
        with suppress(msgspec.DecodeError):
            body = msgspec.json.decode(await response.read())
        if "Via" not in response.headers or not isinstance(body, dict):
            block = self._stay_off(route, _seconds(response.headers.get("Retry-After", "")))
            raise Blocked(block.seconds, block.over)
        if body.get("code") == TOO_MANY_OLD_EDITS:
            # A new message cures this at once.
            raise discord.HTTPException(response, body)

    def _block_of(self, route: str | None) -> _Block | None:
        if route is None:
            return None
        if route in self._blocks or len(self._blocks) == 1:
            return self._blocks.get(route)
        # The ban lasts until only one route is still blocked.
        return sorted(self._blocks.values(), key=lambda block: block.lifting.when())[-2]

    def _stay_off(self, route: str, seconds: float) -> _Block:
        loop = asyncio.get_running_loop()
        if earlier := self._blocks.get(route):
            seconds = max(seconds, earlier.seconds)
            earlier.lifting.cancel()
        elif not self._blocks:
            log.warning("Cloudflare has blocked %s. Those calls wait %.0f s.", route, seconds)
        elif len(self._blocks) == 1:
            log.warning("Cloudflare has blocked this address. Calls wait %.0f s.", seconds)
        over = earlier.over if earlier else loop.create_future()
        block = self._blocks[route] = _Block(loop.call_later(seconds, self._lift, route), over)
        self._report()
        return block

    def _lift(self, route: str) -> None:
        block = self._blocks.pop(route)
        self._report()
        block.over.set_result(False)

    def _report(self) -> None:
        shut_out = len(self._blocks) > 1 or _CALLBACKS in self._blocks
        if shut_out != self._players_shut_out:
            self._players_shut_out = shut_out
            self._on_block(shut_out)


def _route(method: str, url: object) -> str | None:
    """Without its ids or token. None for the gateway and attachments, which are on other hosts."""
    address = str(url).partition("?")[0]
    if not address.startswith(Route.BASE):
        return None
    path = _TOKEN.sub(r"\1", address.removeprefix(Route.BASE))
    return f"{method} {_ID.sub('/{id}', path)}"


def _seconds(header: str) -> float:
    with suppress(ValueError):
        if (seconds := float(header)) > 0:
            return min(seconds, LONGEST_BAN)
    return USUAL_BAN
