"""Tells the clock the date on Discord's replies."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.core.clock import Clock


class Dates:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last = ""
        # For discord.py's session.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._sent)
        self.trace.on_request_end.append(self._answered)

    async def _sent(self, _session: object, call: SimpleNamespace, _request: object) -> None:
        call.sent_at = time.monotonic()

    async def _answered(
        self, _session: object, call: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self.read(end.response, call.sent_at)

    def read(self, response: aiohttp.ClientResponse, sent_at: float) -> None:
        """`sent_at` is by `time.monotonic`."""
        date = response.headers.get("Date", "")
        # A file from Discord's cache can bear an old date.
        if date != self._last and "/api/" in response.url.path:
            self._last = date
            with suppress(ValueError):
                moment = parsedate_to_datetime(date).timestamp()
                self._clock.dated(moment, time.monotonic() - sent_at)
