"""What Discord holds: channels and their messages."""

from collections import deque
from dataclasses import dataclass, field

from bot.ui.parts import Message

# The bot tries a redraw this often before it waits for the table's next change.
TRIES = 4


class Drawn(Message):
    """A table message, marked with the version that it was drawn from."""

    version = None


@dataclass(slots=True, eq=False)
class Posted:
    id: int
    # The version of the table on it, if it shows one, and its enabled buttons' ids.
    version: int | None = None
    buttons: tuple = ()
    # Why the bot may be unable to take it down, if it may.
    stray: str | None = None
    # Whether a reply has told the bot its id, and how often deleting it has failed.
    known: bool = False
    refusals: int = 0


@dataclass(slots=True, eq=False)
class Channel:
    server: int
    id: int
    deleted: bool = False
    forbidden: bool = False
    messages: dict = field(default_factory=dict)
    # The messages that show a table.
    tables: dict = field(default_factory=dict)
    # (message, buttons) as they once were: a slow phone still shows them.
    earlier: deque = field(default_factory=lambda: deque(maxlen=12))
    nonces: dict = field(default_factory=dict)
    failures: deque = field(default_factory=lambda: deque(maxlen=TRIES))
    # When, and why, the bot was last left with no way to show the table.
    thwarted: tuple = (0, "")
    # Its players do nothing until then, so that timers run out.
    dozing_until: float = 0

    @property
    def shown(self):
        return self.tables[max(self.tables)] if self.tables else None

    def remove(self, number):
        self.messages.pop(number)
        self.tables.pop(number, None)

    def note_failure(self, now, passing):
        self.failures.append(now)
        if not passing:
            self.thwarted = now, "Discord refused"
        elif len(self.failures) == TRIES and now - self.failures[0] < 60:
            self.thwarted = now, "Discord kept failing"


def read(message):
    """A message's text, and the ids of its enabled buttons."""
    texts, buttons = [message.body.get("content", "")], []
    for container in message.body.get("components", ()):
        for part in container.get("components", ()):
            if part["type"] == 10:
                texts.append(part["content"])
            elif part["type"] == 1:
                buttons += [b["custom_id"] for b in part["components"] if not b.get("disabled")]
    return "\n".join(texts), tuple(buttons)
