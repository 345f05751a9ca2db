"""Servers, their channels, and the messages in each."""

from tests.loopback import limits, payloads
from tests.loopback.payloads import COMPONENTS_V2, EPHEMERAL, LOADING

_BLANK = {"content": "", "components": [], "embeds": []}


class Message:
    """An edit replaces `payload`, so a `copy` stays what a player had on screen."""

    __slots__ = ("channel", "deleted", "files", "id", "parts", "payload")

    def __init__(self, channel, id_=None):
        self.id = id_ or payloads.snowflake()
        self.channel = channel
        self.payload = payloads.message(self.id, channel.id)
        self.parts = []
        self.files = {}
        self.deleted = False

    def copy(self):
        copy = Message(self.channel, self.id)
        copy.payload, copy.parts, copy.files = self.payload, self.parts, self.files
        return copy

    @property
    def private(self):
        return bool(self.payload["flags"] & EPHEMERAL)

    @property
    def text(self):
        texts = [part["content"] for part in self.parts if part["type"] == limits.TEXT]
        return "\n".join(texts) or self.payload["content"]

    @property
    def buttons(self):
        return {part.get("label"): part for part in self.parts if part["type"] == limits.BUTTON}

    @property
    def enabled(self):
        """The labels of the buttons that can be pressed."""
        return [label for label, button in self.buttons.items() if not button.get("disabled")]

    def write(self, body, uploads):
        """Applies a send or an edit whole, or raises and changes nothing."""
        payload = self.payload | {k: body[k] or blank for k, blank in _BLANK.items() if k in body}
        # An edit cannot take V2 away, nor change who sees the message.
        payload["flags"] = payload["flags"] & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        files = self.files | uploads
        if "attachments" in body:
            files = {kept["filename"]: files[kept["filename"]] for kept in body["attachments"]}
        parts = limits.flatten(payload["components"])
        limits.check(payload, parts, files)
        for number, part in enumerate(parts, 1):
            part.setdefault("id", number)
        self.payload, self.parts, self.files = payload, parts, files
        if not self.private:
            self.channel.on_draw(self)

    def delete(self):
        self.deleted = True
        self.channel.messages.pop(self.id, None)


class Channel:
    def __init__(self, guild):
        self.id = payloads.snowflake()
        self.guild = guild
        self.payload = payloads.channel(self.id, guild.id)
        self.bot_permissions = payloads.INVITED
        # Public messages only, oldest first.
        self.messages = {}
        # Told of each public send and edit.
        self.on_draw = _ignore

    @property
    def table(self):
        """The lowest public message that has buttons."""
        for message in reversed(self.messages.values()):
            if any(part["type"] == limits.BUTTON for part in message.parts):
                return message
        return None

    def post(self, body, uploads, extra=None):
        message = Message(self)
        message.payload |= extra or {}
        message.payload["flags"] = (body.get("flags") or 0) & (EPHEMERAL | LOADING)
        if not message.payload["flags"] & LOADING:
            message.write(body, uploads)
        if not message.private:
            self.messages[message.id] = message
        return message


class Guild:
    def __init__(self, id_, directory):
        self.id = id_
        self.channels = []
        self.members = {}
        self._directory = directory

    @property
    def payload(self):
        return payloads.guild(self.id, [channel.payload for channel in self.channels])

    def add_channel(self):
        """A bot that is already connected learns of it from its first interaction."""
        channel = Channel(self)
        self.channels.append(channel)
        self._directory[channel.id] = channel
        return channel


def _ignore(message):
    pass
