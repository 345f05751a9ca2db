"""Tells Discord of the slash commands if they have changed, and learns their ids from it."""

import asyncio
import hashlib
import logging
import math
from collections.abc import Iterable, Mapping
from typing import Any

import discord
import msgspec
from discord import app_commands
from discord.http import Route

from bot.chat.api import FAILURES
from bot.chat.mentions import Mentions
from bot.chat.parts import Part
from bot.core import servers
from bot.core.casino import Casino
from bot.core.tasks import Tasks
from bot.db.errors import StoreUnavailable
from bot.words.commands import fingerprint, localise

log = logging.getLogger(__name__)

RETRY_SECONDS = (2, 10, 60, 300, 900, *[3600] * 24)
# The command that launches an application's Activity. Discord makes it, and will not let a sync
# remove it.
ENTRY_POINT = 4
LOOK_AGAIN_SECONDS = 60
_COMMANDS = "/applications/{application_id}/commands"
_SLASH = discord.AppCommandType.chat_input.value
_COMMAND_USED = discord.InteractionType.application_command.value
_READ_ONLY = ("application_id", "version")


class Commands:
    """Only one process syncs them, but each needs their ids for its mentions."""

    def __init__(
        self,
        tree: app_commands.CommandTree[Any],
        casino: Casino,
        mentions: Mentions,
        background: Tasks,
    ) -> None:
        self._tree = tree
        self._casino = casino
        self._mentions = mentions
        self._background = background
        self._next_look = math.inf

    def start(self, *, syncs: bool) -> None:
        everything = list(self._tree.walk_commands())
        self._mentions.name(
            (each.qualified_name for each in everything if isinstance(each, app_commands.Command)),
            (each.qualified_name for each in everything if isinstance(each, app_commands.Group)),
        )
        self._next_look = 0
        self._background.start(self._keep_synced() if syncs else self._wait_for_ids())

    def note_id(self, event: Part) -> None:
        """A command that is used tells its id. A new one means that somebody has synced since we
        looked, so the others may have changed too."""
        if event["type"] != _COMMAND_USED:
            return
        used, ids = event["data"], self._mentions.ids
        # A copy that is registered in one server has an id that is no use in any other.
        if ids.get(used["name"]) == used["id"] or used.get("guild_id"):
            return
        ids[used["name"]] = used["id"]
        if (now := self._casino.clock()) >= self._next_look:
            self._next_look = now + LOOK_AGAIN_SECONDS
            self._background.start(self._look())

    async def _wait_for_ids(self) -> None:
        """The process that syncs may start after this one."""
        for wait in RETRY_SECONDS:
            await self._look()
            if self._mentions.complete:
                return
            await asyncio.sleep(wait)

    async def _look(self) -> None:
        try:
            await self._fetch()
        except FAILURES as error:
            log.warning("The commands' ids could not be read, so some cannot be tapped: %s", error)

    async def _fetch(self, **query: str) -> list[Part]:
        client = self._tree.client
        route = Route("GET", _COMMANDS, application_id=client.application_id)
        theirs: list[Part] = await client.http.request(route, params=query)
        self._learn(theirs)
        return theirs

    def _learn(self, theirs: Iterable[Mapping[str, Any]]) -> None:
        slash = (each for each in theirs if each.get("type", _SLASH) == _SLASH)
        self._mentions.ids = {each["name"]: each["id"] for each in slash}

    async def _keep_synced(self) -> None:
        for wait in RETRY_SECONDS:
            try:
                return await self._sync_if_changed()
            except (*FAILURES, StoreUnavailable) as error:
                # Discord would refuse the same commands again.
                if isinstance(error, discord.HTTPException) and error.status in (400, 401, 403):
                    log.error(
                        "Commands were not synced, and are tried at the next start: %s", error
                    )
                    return None
                told = error.retry_after if isinstance(error, discord.RateLimited) else 0
                seconds = max(wait, told)
                log.warning("Commands were not synced; trying again in %d s: %s", seconds, error)
            await asyncio.sleep(seconds)
        log.error("Commands could not be synced, and are tried at the next start.")
        return None

    async def _sync_if_changed(self) -> None:
        """Discord rations new commands, and a sync can briefly break those being typed."""
        tree, database = self._tree, self._casino.database
        http, application = tree.client.http, tree.client.application_id
        ours = [command.to_dict(tree) for command in tree.get_commands()]
        key = f"commands of {application}"
        digest = hashlib.sha256(
            msgspec.json.encode(ours) + await asyncio.to_thread(fingerprint)
        ).hexdigest()
        theirs = await self._fetch(with_localizations="true")
        names = {command["name"] for command in theirs if command.get("type") != ENTRY_POINT}
        # The note alone could be from a restored backup.
        noted = await database.read(lambda db: servers.note(db, key)) == digest
        if noted and names == {command["name"] for command in ours}:
            log.info("Discord already has the %d slash commands.", len(ours))
            return
        kept = [_as_request(command) for command in theirs if command.get("type") == ENTRY_POINT]
        # discord.py's own translator would be asked on the event loop, for each text and locale.
        wanted = await asyncio.to_thread(localise, ours) + kept
        self._learn(await http.bulk_upsert_global_commands(application, wanted))
        await database.write(lambda db: servers.set_note(db, key, digest))
        log.info("Synced %d slash commands.", len(ours))


def _as_request(command: Part) -> Part:
    request = {key: value for key, value in command.items() if key not in _READ_ONLY}
    # Discord gives these as text, and takes them as a number.
    if (permissions := request.get("default_member_permissions")) is not None:
        request["default_member_permissions"] = int(permissions)
    return request
