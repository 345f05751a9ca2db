"""Sends the response that redraws a pressed message, which is the one call that a move makes.

discord.py's webhook adapter is made for any call, and that costs a move a twentieth of its CPU.
This tries again as the adapter does. `RequestGuard` sees each try, and deals with Cloudflare.
"""

import asyncio
from typing import Any

import aiohttp
import discord
import msgspec
from discord.http import Route, json_or_text
from yarl import URL

from bot.chat.parts import Part

TRIES = 5
_JSON = "application/json"
# The hook lets through subclasses of `str`, and nothing else.
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


class Updates:
    def __init__(self) -> None:
        # By interaction.
        self._on_their_way: dict[int, asyncio.Task[Any] | None] = {}

    async def send(
        self, session: aiohttp.ClientSession, interaction: int, token: str, payload: Part
    ) -> None:
        """In a task of its own. It waits for any earlier one, which may yet land."""
        while earlier := self._on_their_way.get(interaction):
            await asyncio.wait([earlier])
        self._on_their_way[interaction] = asyncio.current_task()
        try:
            api = URL(Route.BASE)
            path = f"{api.raw_path}/interactions/{interaction}/{token}/callback"
            await _post(session, api.with_path(path, encoded=True), _encode(payload))
        finally:
            del self._on_their_way[interaction]


async def _post(session: aiohttp.ClientSession, url: URL, body: bytes) -> None:
    for attempt in range(TRIES):
        response = await session.post(url, data=aiohttp.BytesPayload(body, content_type=_JSON))
        if response.status == 204:
            # With no body to read, its connection is free already.
            return
        async with response:
            said: Any = await json_or_text(response)
        if 200 <= response.status < 300:
            return
        if response.status == 429:
            await asyncio.sleep(said["retry_after"])
        elif response.status >= 500:
            await asyncio.sleep(1 + 2 * attempt)
        else:
            break
    raise discord.HTTPException(response, said)
