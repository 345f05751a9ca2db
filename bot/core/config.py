"""The host's settings, from the environment and `.env`."""

import difflib
import io
import logging
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from bot.core.decoding import decode

# A line that is neither blank nor a comment, with any further lines that its quoted value takes.
_SETTING = re.compile(r"""(?m)^(?![^\S\n]*(?:#|$))(?:[^=\n]*=[^\S\n]*(?:"[^"]*"|'[^']*'))?.*""")
_LATER_NAME = re.compile(r"\n[^\S\n]*(?:EXPORT +)?(\w+) *=")


class BadSetting(Exception):
    """The message names the setting and says what to do. It never quotes a token."""


@dataclass(frozen=True, kw_only=True)
class Config:
    discord_token: str = field(default="", repr=False)
    database_path: Path = Path("data/blackjack.db")
    player_rate_limit: float = 5
    log_level: str = "INFO"
    card_pictures: bool = True
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    keep_backups: int = 7
    keep_rounds_days: int = 365
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    privacy_url: str = ""
    contact: str = ""

    @property
    def leads(self) -> bool:
        """Of several processes, the one with shard 0 syncs commands and uploads pictures."""
        return self.shard_ids is None or 0 in self.shard_ids


def load(environment: Mapping[str, str], file: Path = Path(".env")) -> Config:
    """The environment wins over the file. An empty value means the default."""
    written = _read_file(file) | {k: v for k, v in environment.items() if k in _READERS and v}
    values: dict[str, Any] = {}
    for name, (read, wanted) in _READERS.items():
        # Word processors curl quotes, and Docker passes them on as part of the value.
        if text := written.get(name, "").strip().strip("\"'“”‘’").strip():
            try:
                values[name.lower()] = read(text)
            except (ValueError, KeyError, RuntimeError):
                given = "" if name == "DISCORD_TOKEN" else f", not {text[:40]!r}"
                raise BadSetting(f"{name} must be {wanted}{given}.") from None
    config = Config(**values)
    if config.shard_ids and max(config.shard_ids) >= (config.shard_count or 0):
        raise BadSetting("SHARD_IDS needs a SHARD_COUNT above its highest id; ids start at 0.")
    return config


def _read_file(file: Path) -> dict[str, str]:
    # Notepad adds ".txt" to a name without saying so.
    file = next((f for f in (file, file.with_name(f"{file.name}.txt")) if f.is_file()), file)
    try:
        text = decode(file.read_bytes())
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise BadSetting(f"Cannot read {file}: {error}.") from None
    if text is None:
        raise BadSetting(f"{file} is not a text file. Save it as UTF-8.")
    if "\0" in text:
        where = _line(file, text, text.index("\0"))
        raise BadSetting(f"{where} is not text. Save the file as UTF-8.")
    # No setting has escapes, and a Windows path in double quotes must keep its backslashes.
    text = text.replace("\\", "\0").replace("\u200b", "").replace("\ufeff", "")
    # The library only logs a line that it cannot read, so it is given one setting at a time.
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    values: dict[str, str] = {}
    for setting in _SETTING.finditer(text):
        where = _line(file, text, setting.start())
        if _LATER_NAME.findall(setting[0].upper()) & _READERS.keys():
            raise BadSetting(f"{where} opens a quote and does not close it. Add the other one.")
        parsed = dotenv_values(stream=io.StringIO(setting[0]), interpolate=False)
        key, value = next(iter(parsed.items()), ("", None))
        if value is None:
            raise BadSetting(f"{where} is not NAME=value. Correct it, or start it with #.")
        name = key.upper()
        near = difflib.get_close_matches(name, _READERS, n=1, cutoff=0.88)
        if near and name not in _READERS:
            raise BadSetting(f"{where} sets {name}. Did you mean {near[0]}?")
        if value and not value.startswith("#"):
            values[name] = value.replace("\0", "\\")
    return values


def _line(file: Path, text: str, position: int) -> str:
    number = text.count("\n", 0, position) + 1
    return f"Line {number} of {file}"


def _token(text: str) -> str:
    return _matching(r"[!-~]+")(text.removeprefix("Bot ").strip())


def _path(text: str) -> Path:
    path = Path(text)
    # Windows makes up a home folder for any ~name.
    if os.name == "nt" and text.startswith("~") and not Path(path.parts[0]).expanduser().is_dir():
        raise ValueError(text)
    return path.expanduser()


def _matching(pattern: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(pattern)
        return text

    return read


def _whole(least: int, most: int) -> tuple[Callable[[str], int], str]:
    def read(text: str) -> int:
        if not least <= (number := int(text)) <= most:
            raise ValueError(text)
        return number

    return read, f"a whole number from {least} to {most}"


def _rate(text: str) -> float:
    if not 0 <= (rate := float(text)) < math.inf:
        raise ValueError(text)
    return rate


def read_shards(text: str) -> tuple[int, ...]:
    ids: set[int] = set()
    for piece in re.split(r"[,;\s]+", text.strip("[], ")):
        first, _, last = _matching(r"[0-9]{1,5}(-[0-9]{1,5})?")(piece).partition("-")
        if not (span := range(int(first), int(last or first) + 1)):
            raise ValueError(piece)
        ids.update(span)
    return tuple(sorted(ids))


_SWITCH = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
_LEVELS = {name: name for name in ("DEBUG", "INFO", "WARNING", "ERROR")} | {"WARN": "WARNING"}
_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "DISCORD_TOKEN": (_token, "the token from your application's Bot page, with no spaces in it"),
    "DATABASE_PATH": (_path, "a file's path"),
    "PLAYER_RATE_LIMIT": (_rate, "a number of interactions a second, like 5 or 2.5, or 0 for none"),
    "LOG_LEVEL": (lambda text: _LEVELS[text.upper()], "DEBUG, INFO, WARNING or ERROR"),
    "CARD_PICTURES": (lambda text: _SWITCH[text.lower()], "on or off"),
    "SHARD_COUNT": _whole(1, 10_000),
    "SHARD_IDS": (read_shards, "a list of shard numbers, like 0,1 or 0-3"),
    "KEEP_BACKUPS": _whole(0, 3650),
    "KEEP_ROUNDS_DAYS": _whole(0, 36_500),
    "METRICS_PORT": _whole(1, 65_535),
    "METRICS_HOST": (_matching(r"[\w.:-]+"), "an address of this machine, like 127.0.0.1"),
    "PRIVACY_URL": (_matching(r"https?://[^\s<>]{1,300}"), "an address that starts with https://"),
    "CONTACT": (str, "text"),
}
