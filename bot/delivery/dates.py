"""Tells the clock the date on Discord's replies to the bot's own calls."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.clock import Clock


def trace(clock: Clock) -> aiohttp.TraceConfig:
    last_date = ""

    async def sent(_session: object, call: SimpleNamespace, _request: object) -> None:
        call.sent_at = time.monotonic()

    async def answered(
        _session: object, call: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        nonlocal last_date
        date = end.response.headers.get("Date", "")
        # A file from Discord's cache can bear an old date.
        if date != last_date and "/api/" in end.url.path:
            last_date = date
            with suppress(ValueError):
                clock.dated(
                    parsedate_to_datetime(date).timestamp(), time.monotonic() - call.sent_at
                )

    config = aiohttp.TraceConfig()
    config.on_request_start.append(sent)
    config.on_request_end.append(answered)
    return config
