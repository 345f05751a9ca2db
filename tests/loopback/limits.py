"""What Discord refuses in a message."""

from tests.loopback.errors import ApiError
from tests.loopback.payloads import COMPONENTS_V2

ROW, BUTTON, TEXT_INPUT, TEXT, GALLERY, FILE, CONTAINER = 1, 2, 4, 10, 12, 13, 17


def flatten(components):
    """Every component, nested ones included, in reading order."""
    found = []
    for part in components:
        found.append(part)
        if "components" in part:
            found += flatten(part["components"])
        if inner := part.get("accessory") or part.get("component"):
            found.append(inner)
    return found


def media(part):
    """The pictures and files that one component shows."""
    if part["type"] == GALLERY:
        return [item["media"] for item in part["items"]]
    return [part[key] for key in ("media", "file") if key in part]


def check(message, parts, files):
    """`parts` is the message's components, flattened, and `files` its attachments by name."""
    characters, ids = 0, []
    for part in parts:
        kind = part["type"]
        if kind == TEXT:
            _require(part["content"], "a text display is empty")
            characters += len(part["content"])
        elif kind == BUTTON:
            _require(len(part.get("label") or "") <= 80, "a label is over 80 characters")
        elif kind == ROW:
            _require(1 <= len(part["components"]) <= 5, "a row holds 1 to 5 components")
        elif kind == CONTAINER:
            _require(all(p["type"] != kind for p in part["components"]), "containers do not nest")
        else:
            for item in media(part):
                scheme, _, name = item["url"].partition("://")
                _require(scheme != "attachment" or name in files, "a file is not attached")
        if "custom_id" in part:
            _require(1 <= len(part["custom_id"]) <= 100, "a custom id holds 1 to 100 characters")
            ids.append(part["custom_id"])
    _require(len(ids) == len(set(ids)), "custom ids are repeated")
    _require(len(files) <= 10, "over 10 files")
    if message["flags"] & COMPONENTS_V2:
        _require(not (message["content"] or message["embeds"]), "V2 takes no content or embeds")
        _require(len(parts) <= 40, "over 40 components")
        _require(characters <= 4000, "over 4000 characters")
    else:
        _require(len(message["content"]) <= 2000, "over 2000 characters")
        _require(len(message["components"]) <= 5, "over 5 rows")
        _require(all(p["type"] == ROW for p in message["components"]), "the V2 flag is missing")
    if not (parts or files or message["content"] or message["embeds"]):
        raise ApiError(50006)


def _require(holds, fault):
    if not holds:
        raise ApiError(50035, fault)
