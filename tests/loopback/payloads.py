"""Ids, and the fixed parts of Discord's payloads."""

import itertools
import time

_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()

APPLICATION = 1_300_000_000_000_000_001
JOINED = "2024-01-01T00:00:00.000000+00:00"

VIEW_CHANNEL, SEND_MESSAGES, MANAGE_SERVER = 1 << 10, 1 << 11, 1 << 5
# What the invite link asks for: view, send, send in threads, embed links and attach files.
INVITED = 274_877_959_168

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15


def snowflake():
    """Carries the time, from which discord.py tells an interaction's age."""
    return (time.time_ns() // 1_000_000 - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def age(id_):
    return time.time() - ((id_ >> 22) + _EPOCH_MS) / 1000


def user(id_, name):
    return {
        "id": str(id_),
        "username": f"user{id_}",
        "global_name": name,
        "discriminator": "0",
        "avatar": "0123456789abcdef0123456789abcdef",
        "avatar_decoration_data": None,
        "primary_guild": None,
        "public_flags": 0,
    }


BOT = user(APPLICATION, None) | {"username": "Blackjack", "bot": True}


def member(user_, permissions):
    return {
        "user": user_,
        "nick": None,
        "avatar": None,
        "banner": None,
        "roles": [],
        "joined_at": JOINED,
        "premium_since": None,
        "communication_disabled_until": None,
        "deaf": False,
        "mute": False,
        "pending": False,
        "flags": 0,
        "permissions": str(permissions),
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": BOT["username"],
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(APPLICATION + 1, "Host"),
        "verify_key": "0" * 64,
        "flags": 0,
    }


def channel(id_, guild_id):
    return {
        "id": str(id_),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "blackjack",
        "position": 0,
        "parent_id": None,
        "topic": None,
        "nsfw": False,
        "flags": 0,
        "last_message_id": None,
        "rate_limit_per_user": 0,
        "permission_overwrites": [],
    }


def guild(id_, channels):
    everyone = {
        "id": str(id_),
        "name": "@everyone",
        "permissions": str(INVITED),
        "position": 0,
        "color": 0,
        "colors": {"primary_color": 0, "secondary_color": None, "tertiary_color": None},
    }
    return {
        "id": str(id_),
        "name": "Casino",
        "unavailable": False,
        "owner_id": str(APPLICATION + 1),
        "joined_at": JOINED,
        "member_count": 100,
        "preferred_locale": "en-US",
        "features": [],
        "roles": [everyone],
        "members": [member(BOT, INVITED)],
        "channels": channels,
        "threads": [],
        "emojis": [],
        "stickers": [],
    }


def message(id_, channel_id):
    return {
        "id": str(id_),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "content": "",
        "components": [],
        "embeds": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "flags": 0,
        "timestamp": JOINED,
        "edited_timestamp": None,
    }
