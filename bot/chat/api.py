"""Every message that goes to Discord, sent through discord.py's rate limiters and retries.

It calls them one level below `Interaction.response`, which would build a view for each message
and parse the echo of it. Only a move's answer goes round them, through `Updates`. Every failure
comes out as `Undelivered`.

A call that runs out of time is neither cancelled nor retried, because Discord may have it already.
`Undelivered.pending` says when it is really over, and `RequestGuard` stops any later tries.
"""

import asyncio
import hashlib
import io
import time
from collections.abc import Awaitable, Callable, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import aiohttp
import discord
import msgspec
from cachetools import LRUCache
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.chat.mentions import Mentions
from bot.chat.parts import Message, Part, Upload
from bot.chat.request_guard import TOO_MANY_OLD_EDITS, Blocked, RequestGuard
from bot.chat.time_limit import TimedOut, TimeLimit
from bot.chat.updates import Updates
from bot.core.limiter import Limiter
from bot.core.meter import Meter
from bot.core.places import Place

PRIVATE = 1 << 6
# discord.py would wait five minutes, and a table must not stay out of date for that long.
SECONDS = 5
UPLOAD_SECONDS = 120
# When a call that was given up on is at last dropped.
LONGEST_CALL = 300
# Together under Discord's 50 in any one second, which all of a bot's processes share.
GLOBAL_RATE = 25
GLOBAL_BURST = 22
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_NO_MENTIONS: Part = {"parse": []}
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Callback(IntEnum):
    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGE = 6
    UPDATE = 7
    MODAL = 9


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_SERVER = 10004
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_ROLE = 10011
    UNKNOWN_USER = 10013
    TOO_MANY_ROLES = 30005
    TOO_MANY_OLD_EDITS = TOO_MANY_OLD_EDITS
    ALREADY_ACKNOWLEDGED = 40060
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


class Undelivered(Exception):
    def __init__(
        self,
        status: int,
        code: int = 0,
        detail: str = "",
        pending: asyncio.Future[bool] | None = None,
    ) -> None:
        """A `status` of 0 means that no reply came.

        `pending` is set if the call is not over: it is still on its way and may yet land, or
        Cloudflare has told us to wait. It ends, never with an error, when a new write is sure to
        be the last, and holds whether this one is known to have landed. It is safe to cancel.
        """
        super().__init__(f"status {status}, code {code} {detail}".strip())
        self.status = status
        self.code = code
        self.pending = pending

    @property
    def needs_new_message(self) -> bool:
        """Of an edit: whether a post may work where it cannot."""
        return self.code in (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_OLD_EDITS, Code.THREAD_ARCHIVED)

    @property
    def passing(self) -> bool:
        """Whether the same call may work a moment later."""
        limited = self.status == 429 and self.code != Code.TOO_MANY_OLD_EDITS
        return limited or self.status == 0 or self.status >= 500


class Token(NamedTuple):
    """What answering an interaction needs, without the rest of it."""

    interaction: int
    application: int
    secret: str
    # The follow-up that it edits and deletes, in place of its response.
    follow_up: int = 0

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> "Token":
        return cls(interaction.id, interaction.application_id, interaction.token)


class DiscordApi:
    def __init__(
        self,
        client: discord.Client,
        meter: Meter,
        clock: Callable[[], float],
        on_reply: Callable[[aiohttp.ClientResponse, float], None] = lambda reply, sent_at: None,
        on_block: Callable[[bool], None] = lambda blocked: None,
    ) -> None:
        """`on_reply` sees Discord's reply to each answer that we give. `on_block` is told True as
        Cloudflare begins to keep players from being answered, and False as it stops."""
        self._client = client
        # Where it may call channels and members. The client replaces this with what it knows.
        self.place_of: Callable[[int], Place] = Place.of
        self._meter = meter
        self.mentions = Mentions()
        self._on_reply = on_reply
        self._most_connections = 0
        self._guard = RequestGuard(client, on_block)
        assert client.http.http_trace
        client.http.http_trace.on_request_start.append(self._sign)
        self._updates = Updates()
        self._time_limit = TimeLimit()
        self._private: LRUCache[int, bool] = LRUCache(1000)
        shards = getattr(client, "shard_ids", None)
        share = len(shards) / client.shard_count if shards and client.shard_count else 1
        self._global = Limiter(GLOBAL_RATE * share, clock, max(int(GLOBAL_BURST * share), 1))

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        """For answers to interactions. discord.py's own is traced, which costs every call CPU."""
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=self._most_connections),
            # A call that has waited this long for a connection is stale, and must give way.
            timeout=aiohttp.ClientTimeout(total=LONGEST_CALL, connect=SECONDS),
            headers={"User-Agent": self._client.http.user_agent},
            cookie_jar=aiohttp.DummyCookieJar(),
            middlewares=[self._watch],
        )

    async def _watch(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        await self._guard.before(request.method, request.url)
        sent_at = time.monotonic()
        response = await send(request)
        self._on_reply(response, sent_at)
        await self._guard.after(response)
        return response

    def bound_connections(self, most: int) -> None:
        """Before the client logs in. Calls beyond these wait their turn."""
        self._most_connections = most
        # discord.py's own session carries far fewer. By host, so that the gateway never waits.
        self._client.http.connector = aiohttp.TCPConnector(
            limit=0, limit_per_host=max(most // 8, 8)
        )

    async def _sign(self, _: object, __: object, sent: aiohttp.TraceRequestStartParams) -> None:
        """Discord requires this header, and discord.py leaves it off its own answers to
        interactions, such as the suggestions for an option."""
        sent.headers.setdefault("User-Agent", self._client.http.user_agent)

    async def aclose(self) -> None:
        await self._session.close()

    async def respond(
        self, token: Token, kind: Callback, message: Message | None = None, private: bool = False
    ) -> int | None:
        """The interaction's first response. Returns the id of a new `MESSAGE`."""
        payload: Part = {"type": int(kind)}
        if message:
            payload["data"] = (
                message.body if kind is Callback.MODAL else self._body(message, private)
            )
        elif private:
            payload["data"] = {"flags": PRIVATE}
        hooks, upload = async_context.get(), message.upload if message else None
        # The demo's Discord has no address, and is reached only through an adapter of its own.
        if kind is Callback.UPDATE and not upload and isinstance(hooks, AsyncWebhookAdapter):
            send = self._updates.send
            await self._sent(lambda: send(self._session, token.interaction, token.secret, payload))
            return None
        route = Route("POST", _CALLBACK, webhook_id=token.interaction, webhook_token=token.secret)
        packed = _packed(payload, upload)._asdict()
        # Asking for the id has the whole message sent back, so only a new one is worth it.
        query = {"with_response": "1"} if kind is Callback.MESSAGE else None
        answer = await self._sent(
            lambda: hooks.request(route, self._session, params=query, **packed), message
        )
        if query is None:
            return None
        made = answer["interaction"].get("response_message_id")
        made = made or (answer.get("resource") or {}).get("message", {}).get("id")
        if made and answer["interaction"].get("response_message_ephemeral"):
            self._private[int(made)] = True
        return int(made) if made else None

    def is_private(self, message: int) -> bool:
        """Of an answer just sent. Discord can make one private that was not meant to be."""
        return message in self._private

    def _id_of(self, answer: Part) -> int:
        if answer.get("flags", 0) & PRIVATE:
            self._private[int(answer["id"])] = True
        return int(answer["id"])

    async def edit_response(self, token: Token, message: Message) -> int:
        if token.follow_up:
            await self._edit_follow_up(token, message)
            return token.follow_up
        call = async_context.get().edit_original_interaction_response
        packed = _packed(self._body(message), message.upload)._asdict()
        answer = await self._sent(
            lambda: call(token.application, token.secret, session=self._session, **packed), message
        )
        return self._id_of(answer)

    async def delete_response(self, token: Token) -> None:
        hooks, session = async_context.get(), self._session
        hook = token.application, token.secret
        await self._sent(
            lambda: (
                hooks.delete_webhook_message(*hook, token.follow_up, session=session)
                if token.follow_up
                else hooks.delete_original_interaction_response(*hook, session=session)
            )
        )

    async def follow_up(self, token: Token, message: Message, private: bool) -> int:
        call = async_context.get().execute_webhook
        options = _packed(self._body(message, private), message.upload)._asdict()
        options |= {"wait": True, "with_components": True, "session": self._session}
        answer = await self._sent(lambda: call(token.application, token.secret, **options), message)
        return self._id_of(answer)

    async def post(
        self, channel: int, message: Message, nonce: str, ping: Sequence[int] = ()
    ) -> int:
        """Discord makes one message of a channel's posts that share a nonce. Of the users that
        it mentions, only those in `ping` are notified."""
        # Discord may match a nonce in any channel, and takes 25 characters at most.
        nonce = hashlib.blake2b(f"{channel}:{nonce}".encode(), digest_size=12).hexdigest()
        body = self._body(message) | {"nonce": nonce, "enforce_nonce": True}
        if ping:
            body["allowed_mentions"] = {"parse": [], "users": list(map(str, dict.fromkeys(ping)))}
        params = _packed(body, message.upload)
        send = self._client.http.send_message
        return int((await self._by_bot(lambda: send(channel, params=params), message))["id"])

    async def edit(self, channel: int, number: int, message: Message) -> None:
        params = _packed(self._body(message), message.upload)
        edit = self._client.http.edit_message
        await self._by_bot(lambda: edit(channel, number, params=params), message)

    async def delete(self, channel: int, number: int) -> None:
        await self._by_bot(lambda: self._client.http.delete_message(channel, number))

    async def messages_after(self, channel: int, after: int) -> list[Part]:
        """Up to 100. Without Read Message History there are none."""
        history = self._client.http.logs_from
        return list(await self._by_bot(lambda: history(channel, 100, after=after)))

    def is_ours(self, message: Part) -> bool:
        """Another copy of this bot in the channel has the same buttons."""
        return bool(self._client.user and int(message["author"]["id"]) == self._client.user.id)

    async def member_name(self, server: int, user: int) -> str | None:
        """None if they are not in the server. Needs no privileged intent."""
        member = await self._member(server, user)
        return None if member is None else _name_of(member)

    async def player_name(self, server: int, user: int) -> str | None:
        """As `member_name`, but None for a bot too: only people play."""
        member = await self._member(server, user)
        return None if member is None or member["user"].get("bot") else _name_of(member)

    async def member_kind(self, server: int, user: int) -> tuple[str, bool] | None:
        """Their name, and whether they are a bot. None if they are not in the server."""
        member = await self._member(server, user)
        return None if member is None else (_name_of(member), bool(member["user"].get("bot")))

    async def member_roles(self, server: int, user: int) -> set[int] | None:
        member = await self._member(server, user)
        return None if member is None else set(map(int, member["roles"]))

    async def give_role(self, server: int, user: int, role: int) -> None:
        await self._by_bot(lambda: self._client.http.add_role(server, user, role))

    async def take_role(self, server: int, user: int, role: int) -> None:
        await self._by_bot(lambda: self._client.http.remove_role(server, user, role))

    async def create_role(self, server: int, name: str) -> int:
        """With no permissions. Left unsaid, they would be a copy of @everyone's."""
        create = self._client.http.create_role
        return int((await self._by_bot(lambda: create(server, name=name, permissions=0)))["id"])

    async def command_permissions(self, server: int) -> list[Part]:
        """What is set under Integrations, for each of our commands and for the whole app."""
        read = self._client.http.get_guild_application_command_permissions
        return list(await self._by_bot(lambda: read(self._client.application_id or 0, server)))

    async def given_commands(self, server: int) -> set[int]:
        """The roles, members and channels that are allowed any of ours under Integrations."""
        commands = await self.command_permissions(server)
        rules = (rule for command in commands for rule in command["permissions"])
        return {int(rule["id"]) for rule in rules if rule["permission"]}

    async def channel(self, channel: int) -> Part:
        """For one that the gateway does not describe, such as an archived thread."""
        return dict(await self._by_bot(lambda: self._client.http.get_channel(channel)))

    def _body(self, message: Message, private: bool = False) -> Part:
        # Edits parse mentions afresh, so every message says that it pings nobody.
        body = {**self.mentions.added_to(message.body), "allowed_mentions": _NO_MENTIONS}
        if private:
            body["flags"] = body.get("flags", 0) | PRIVATE
        if message.upload:
            body["attachments"] = [{"id": 0, "filename": message.upload.name}]
        return body

    async def _edit_follow_up(self, token: Token, message: Message) -> None:
        call = async_context.get().edit_webhook_message
        which = token.application, token.secret, token.follow_up
        options = _packed(self._body(message), message.upload)._asdict()
        options |= {"with_components": True, "session": self._session}
        await self._sent(lambda: call(*which, **options), message)

    async def _member(self, server: int, user: int) -> Part | None:
        try:
            return dict(await self._by_bot(lambda: self._client.http.get_member(server, user)))
        except Undelivered as error:
            if error.code in (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER):
                return None
            raise

    async def _sent(
        self, call: Callable[[], Awaitable[Any]], message: Message | None = None
    ) -> Any:
        try:
            return await self._time_limit.call(
                call, UPLOAD_SECONDS if message and message.upload else SECONDS
            )
        except TimedOut as error:
            failure = Undelivered(0, detail="timed out", pending=error.pending)
        except discord.HTTPException as error:
            failure = Undelivered(error.status, error.code, error.text[:200])
        except discord.RateLimited as error:
            # Shielded, because every caller is given the same block.
            over = asyncio.shield(error.over) if isinstance(error, Blocked) else None
            failure = Undelivered(429, detail="told to wait", pending=over)
        except FAILURES as error:
            # Only the kind: aiohttp's own message can hold the address, and so the token.
            failure = Undelivered(0, detail=type(error).__name__)
        except RuntimeError:
            # What aiohttp raises once a stop has closed its session.
            if not self._client.is_closed():
                raise
            failure = Undelivered(0, detail="the bot has stopped")
        if failure.code != Code.UNKNOWN_MEMBER:
            self._meter.failed("discord")
        raise failure

    async def _by_bot(
        self, call: Callable[[], Awaitable[Any]], message: Message | None = None
    ) -> Any:
        """These spend the bot's global limit, which discord.py does not keep ahead of."""
        for _ in range(int(SECONDS * GLOBAL_RATE)):
            if self._global.allows(0):
                return await self._sent(call, message)
            await asyncio.sleep(1 / GLOBAL_RATE)
        raise Undelivered(429, detail="held back")


def _name_of(member: Part) -> str:
    person = member["user"]
    return str(member.get("nick") or person.get("global_name") or person["username"])


def _packed(payload: Part, upload: Upload | None = None) -> MultipartParameters:
    if upload is None:
        return MultipartParameters(payload, None, None)
    file = discord.File(io.BytesIO(upload.data), upload.name)
    form: list[Part] = [
        {"name": "payload_json", "value": msgspec.json.encode(payload).decode()},
        {
            "name": "files[0]",
            "value": file.fp,
            "filename": upload.name,
            "content_type": "application/octet-stream",
        },
    ]
    return MultipartParameters(None, form, [file])
