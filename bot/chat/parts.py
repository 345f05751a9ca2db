"""Messages as Discord's own JSON, which is several times cheaper to build than a view."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias
from unicodedata import east_asian_width

Part: TypeAlias = dict[str, Any]

PREFIX = "bj"
COMPONENTS_V2 = 1 << 15
MOST_CHARACTERS = 4000
MOST_PLAIN_CHARACTERS = 2000
MOST_PARTS = 40
# Discord has been seen to fail on about 10,000 bytes of text, whatever the characters.
MOST_BYTES = 9500
MOST_IN_A_ROW = 5
MOST_IN_A_MENU = 25
PHONE_LETTERS = 36


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Colour(IntEnum):
    FELT = 0x1F8B5B
    TURN = 0x5865F2
    GOLD = 0xE8B931
    RED = 0xD8473F
    GREY = 0x8A8F98


class Upload(NamedTuple):
    name: str
    data: bytes


class Message(NamedTuple):
    body: Part
    upload: Upload | None = None


def plain(content: str, upload: Upload | None = None) -> Message:
    return Message({"content": content}, upload)


def panel(colour: Colour, *parts: Part | str, upload: Upload | None = None) -> Message:
    """A string is a block of text; an empty one is left out."""
    # Copied, because RULE and GAP are shared and a simulated Discord numbers parts in place.
    inside = [{"type": 10, "content": p} if isinstance(p, str) else {**p} for p in parts if p]
    container = {"type": 17, "accent_color": int(colour), "components": inside}
    return Message({"flags": COMPONENTS_V2, "components": [container]}, upload)


def footnoted(message: Message, notes: list[str]) -> Message:
    """With small print at its end, if there is room."""
    if not notes:
        return message
    body, small = message.body, lines(*(f"-# {note}" for note in notes))
    if "content" in body:
        whole = lines(body["content"], small)
        return (
            message._replace(body=body | {"content": whole})
            if len(whole) <= MOST_PLAIN_CHARACTERS
            else message
        )
    if not fits(small, *_texts(body["components"])):
        return message
    parts = [*body["components"], {"type": 10, "content": small}]
    return message._replace(body=body | {"components": parts})


def _texts(parts: list[Part]) -> list[str]:
    return [part["content"] for part in _nested(parts) if "content" in part]


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def fits(*blocks: str) -> bool:
    whole = "".join(blocks)
    if len(whole) <= MOST_CHARACTERS // 2:
        return True
    # Discord counts as JavaScript does, with most emoji as two.
    return len(whole.encode("utf-16-le")) <= 2 * MOST_CHARACTERS and (
        len(whole.encode()) <= MOST_BYTES
    )


def headed(message: Message, notes: list[str]) -> Message | None:
    """With whichever `notes` it does not already hold put above it. None if they do not fit."""
    if not notes:
        return message
    body = message.body
    inside = body.get("components", [])
    said = [body.get("content") or "", *_texts(inside)]
    top = lines(*(note for note in notes if not any(note in block for block in said)))
    if not top:
        return message
    if not body.get("flags", 0) & COMPONENTS_V2:
        content = f"{top}\n\n{said[0]}"
        room = len(content.encode("utf-16-le")) <= 2 * MOST_PLAIN_CHARACTERS
        return message._replace(body=body | {"content": content}) if room else None
    if len([*_nested(inside)]) >= MOST_PARTS or not fits(top, *said):
        return None
    parts = [{"type": 10, "content": top}, *inside]
    return message._replace(body=body | {"components": parts})


def _nested(parts: list[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from _nested(part.get("components", []))


RULE: Part = {"type": 14}
GAP: Part = {"type": 14, "divider": False}


def button(label: str, target: str, style: Style = Style.GREY, *, enabled: bool = True) -> Part:
    return {
        "type": 2,
        "style": int(style),
        "label": label,
        "custom_id": target,
        "disabled": not enabled,
    }


def row(*buttons: Part) -> Part:
    return {"type": 1, "components": list(buttons)} if buttons else {}


class Option(NamedTuple):
    """One line of a menu."""

    value: str
    label: str
    note: str = ""


def menu(target: str, options: Iterable[Option], chosen: str = "", prompt: str = "") -> Part:
    """Each kind of menu fills a row, and shows its `prompt` while nothing is chosen."""
    # Discord refuses a whole message for one long text, which a translation could be.
    listed = [
        {"value": value, "label": label[:100], "default": value == chosen}
        | ({"description": note[:100]} if note else {})
        for value, label, note in options
    ]
    return _menu({"type": 3, "custom_id": target, "options": listed}, prompt)


def channel_menu(
    target: str, kinds: Sequence[int], chosen: Sequence[int], prompt: str, most: int = 1
) -> Part:
    """`kinds` are Discord's types of channel. It can be emptied, as a menu of roles can."""
    picker = {"type": 8, "custom_id": target, "channel_types": list(kinds)}
    return _menu(picker | _holding("channel", chosen, most), prompt)


def role_menu(target: str, chosen: Sequence[int], prompt: str) -> Part:
    return _menu({"type": 6, "custom_id": target} | _holding("role", chosen, 1), prompt)


def _holding(kind: str, chosen: Sequence[int], most: int) -> Part:
    shown = [{"id": str(one), "type": kind} for one in chosen[:most]]
    return {"min_values": 0, "max_values": most} | ({"default_values": shown} if shown else {})


def _menu(picker: Part, prompt: str) -> Part:
    return row(picker | ({"placeholder": prompt[:150]} if prompt else {}))


def phone_rows(buttons: list[Part], most_in_first: int = MOST_IN_A_ROW) -> list[Part]:
    """As many to a row as a phone shows side by side, whatever the language."""
    rows: list[Part] = []
    room = places = 0
    for one in buttons:
        width = _width(one["label"])
        if width > room or not places:
            room, places = PHONE_LETTERS, MOST_IN_A_ROW if rows else most_in_first
            rows.append(row(one))
        else:
            rows[-1]["components"].append(one)
        room, places = room - width, places - 1
    return rows


@lru_cache(maxsize=512)
def _width(label: str) -> int:
    """In letters, with a button's margins."""
    return 4 + sum(2 if east_asian_width(letter) in "WF" else 1 for letter in label)


def rows_of(buttons: list[Part], across: int = 3) -> list[Part]:
    """A phone fits three ordinary labels side by side."""
    return [row(*buttons[at : at + across]) for at in range(0, len(buttons), across)]


def picture(upload: Upload, alt: str) -> Part:
    item = {"media": {"url": f"attachment://{upload.name}"}, "description": alt}
    return {"type": 12, "items": [item]}


def question(target: str, title: str, label: str, example: str, longest: int = 40) -> Part:
    """A pop-up with one box to type in."""
    box = {"type": 4, "custom_id": "amount", "style": 1, "max_length": longest}
    # Discord refuses a whole pop-up for one long text, which a translation could be.
    box["placeholder"] = example[:100]
    return {
        "custom_id": target,
        "title": title[:45],
        "components": [{"type": 18, "label": label[:45], "component": box}],
    }
