"""What Discord holds: channels and their messages."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any

from bot.chat.parts import Message


class Drawn(Message):
    """A table message, marked with the table and the version that it was drawn from."""

    table = owner = version = None


@dataclass(slots=True, eq=False)
class Posted:
    id: int
    # The one person who can see it, if it is private.
    viewer: int | None = None
    # The table on it, if it shows one, and its enabled buttons' ids.
    table: int | None = None
    owner: int | None = None
    version: int | None = None
    buttons: tuple = ()
    # Whether the bot posted it by itself, and not as an answer.
    unasked: bool = False
    text: str = field(default="", repr=False)
    body: Any = field(default=None, repr=False)
    # The process that last held a token for it, and until when.
    token: tuple = field(default=(None, 0), repr=False)


@dataclass(slots=True, eq=False)
class Channel:
    server: int
    id: int
    deleted: bool = False
    forbidden: bool = False
    messages: dict = field(default_factory=dict)
    # The messages that show a table, by its owner (0 for the shared one) and their ids.
    tables: dict = field(default_factory=lambda: defaultdict(dict))
    # The public messages that have shown a tournament, by id.
    boards: dict = field(default_factory=dict)
    # (message, buttons) as they once were: a slow phone still shows them.
    earlier: deque = field(default_factory=lambda: deque(maxlen=12))
    nonces: dict = field(default_factory=dict)
    # The last thing that got in the bot's way here, since all was last seen to be right.
    trouble: str | None = None
    # By owner: the newest of a table's messages to have gone behind the bot's back since it was
    # last drawn, and why the last one went.
    wiped: dict = field(default_factory=dict)
    # When a call that drew a table here last failed.
    draw_failed_at: float = 0
    # Its players do nothing until then, so that timers run out.
    dozing_until: float = 0

    @property
    def is_dm(self):
        return self.server < 0

    def shown(self, owner=0):
        showing = self.tables[owner]
        return showing[max(showing)] if showing else None

    def wipe(self, posted, why):
        self.remove(posted.id)
        newest, _ = self.wiped.get(posted.owner, (0, None))
        self.wiped[posted.owner] = max(newest, posted.id), why

    def purge(self, why):
        for posted in list(self.messages.values()):
            self.wipe(posted, why)
        self.nonces.clear()

    def remove(self, number):
        posted = self.messages.pop(number)
        self.boards.pop(number, None)
        if posted.owner is not None:
            del self.tables[posted.owner][number]


def read(message):
    """A message's text, and the ids of its enabled buttons."""
    texts, buttons = [message.body.get("content", "")], []
    for outer in message.body.get("components", ()):
        for part in outer["components"] if outer["type"] == 17 else (outer,):
            if part["type"] == 10:
                texts.append(part["content"])
            elif part["type"] == 1:
                buttons += [b.get("custom_id") for b in part["components"] if not b.get("disabled")]
    return "\n".join(texts), tuple(filter(None, buttons))


def menus(body):
    """The values that each of a message's menus lists, by its id."""
    rows = (part for outer in body["components"] for part in outer.get("components", ()))
    return {
        menu["custom_id"]: [option["value"] for option in menu["options"]]
        for row in rows
        for menu in row.get("components", ())
        if "options" in menu
    }


def parts(button):
    """The owner that a button names, or 0, then its action and the values that follow."""
    _, *rest = button.split(":")
    return (int(rest[1]), *rest[2:]) if rest[0] == "solo" else (0, *rest)
