"""What each REST route does. Calls are counted and faulted by their handler's name."""

import re
from typing import NamedTuple

from tests.loopback import payloads
from tests.loopback.errors import ApiError


class Call(NamedTuple):
    discord: object
    body: object
    uploads: dict


class Route(NamedTuple):
    kind: str
    pattern: re.Pattern
    handler: object
    # Authorised by an interaction's token, and so outside the global rate limit.
    exempt: bool


ROUTES = []


def _route(template):
    def register(handler):
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template))
        ROUTES.append(Route(handler.__name__, pattern, handler, "{token}" in template))
        return handler

    return register


@_route("POST /interactions/{id_}/{token}/callback")
def callback(call, id_, token):
    interaction = call.discord.interactions.by_token(token)
    if interaction is None or interaction.id != int(id_):
        raise ApiError(10062)
    return interaction.acknowledge(call.body, call.uploads)


@_route(r"PATCH /webhooks/\d+/{token}/messages/{message}")
def token_edit(call, token, message):
    interaction = call.discord.interactions.for_webhook(token)
    return interaction.edit(interaction.find(message), call.body, call.uploads).payload


@_route(r"DELETE /webhooks/\d+/{token}/messages/{message}")
def token_delete(call, token, message):
    call.discord.interactions.for_webhook(token).find(message).delete()


@_route(r"GET /webhooks/\d+/{token}/messages/{message}")
def token_fetch(call, token, message):
    return call.discord.interactions.for_webhook(token).find(message).payload


@_route(r"POST /webhooks/\d+/{token}")
def follow_up(call, token):
    return call.discord.interactions.for_webhook(token).follow_up(call.body, call.uploads).payload


@_route("POST /channels/{channel}/messages")
def channel_post(call, channel):
    place = _channel(call, channel)
    if not place.bot_permissions & payloads.SEND_MESSAGES:
        raise ApiError(50013)
    nonce = call.body.get("nonce")
    if call.body.get("enforce_nonce"):
        for message in place.messages.values():
            if message.payload.get("nonce") == nonce:
                return message.payload
    return place.post(call.body, call.uploads, {"nonce": nonce}).payload


@_route("PATCH /channels/{channel}/messages/{message}")
def channel_edit(call, channel, message):
    found = _message(call, channel, message)
    found.write(call.body, call.uploads)
    return found.payload


@_route("DELETE /channels/{channel}/messages/{message}")
def channel_delete(call, channel, message):
    _message(call, channel, message).delete()


@_route("GET /guilds/{guild}/members/{user}")
def member(call, guild, user):
    if int(guild) not in call.discord.guilds:
        raise ApiError(10004)
    if found := call.discord.guilds[int(guild)].members.get(int(user)):
        return found
    raise ApiError(10007)


@_route("GET /users/@me")
def login(call):
    return payloads.BOT


@_route("GET (?:/oauth2)?/applications/@me")
def application(call):
    return payloads.application()


@_route("GET /gateway/bot")
def gateway(call):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    discord = call.discord
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


@_route(r"GET /applications/\d+/commands")
def list_commands(call):
    return list(call.discord.commands.values())


@_route(r"PUT /applications/\d+/commands")
def sync_commands(call):
    known, owner = call.discord.commands, str(payloads.APPLICATION)
    call.discord.commands = {}
    for command in call.body:
        name = command["name"]
        id_ = known[name]["id"] if name in known else str(payloads.snowflake())
        call.discord.commands[name] = command | {"id": id_, "application_id": owner}
    return list_commands(call)


@_route(r"GET /applications/\d+/emojis")
def list_emoji(call):
    return {"items": list(call.discord.emoji.values())}


@_route(r"POST /applications/\d+/emojis")
def upload_emoji(call):
    name = call.body["name"]
    if name in call.discord.emoji or not re.fullmatch(r"\w{2,32}", name, re.ASCII):
        raise ApiError(50035, "the emoji's name is taken or not valid")
    if not call.body["image"].startswith("data:image/"):
        raise ApiError(50035, "the emoji is not a picture")
    call.discord.emoji[name] = {"id": str(payloads.snowflake()), "name": name, "roles": []}
    return call.discord.emoji[name]


@_route(r"DELETE /applications/\d+/emojis/{id_}")
def delete_emoji(call, id_):
    for name, emoji in call.discord.emoji.items():
        if emoji["id"] == id_:
            del call.discord.emoji[name]
            return
    raise ApiError(10014)


def _channel(call, id_):
    channel = call.discord.channels.get(int(id_))
    if channel is None:
        raise ApiError(10003)
    if not channel.bot_permissions & payloads.VIEW_CHANNEL:
        raise ApiError(50001)
    return channel


def _message(call, channel, id_):
    if message := _channel(call, channel).messages.get(int(id_)):
        return message
    raise ApiError(10008)
