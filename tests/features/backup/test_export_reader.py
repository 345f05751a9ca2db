"""Reading an export a piece at a time gives what reading it whole does."""

import io
import json
import random
import subprocess
import sys
import tracemalloc
from unittest.mock import patch

import pytest

from bot.core.export import reader
from bot.core.export.faults import BadExport
from bot.features.table import export as table_export
from tests.support.exports import PUBLISHED, read_whole

EXPORT = PUBLISHED | {
    "names": ["Zoë 🎲", 'a "]}, \\', "x" * 90, "\n"],
    "numbers": [1.5e-7, -12345678901234567890, True, None, [], [[1], {}]],
    "empty": [],
    "last": 1234567,
}
SAVED = {
    "one line": lambda value: json.dumps(value, separators=(",", ":")).encode(),
    "sorted and indented": lambda value: json.dumps(value, indent=4, sort_keys=True).encode(),
    "reversed": lambda value: json.dumps(dict(reversed(value.items()))).encode(),
    **{
        encoding: lambda value, encoding=encoding: (
            json.dumps(value, indent=1, ensure_ascii=False).replace("\n", "\r\n") + "\x1a"
        ).encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")
    },
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_it_is_the_same_however_it_was_saved_and_wherever_the_chunks_end(save, monkeypatch):
    for size in (*range(1, 40), 4096):
        monkeypatch.setattr(reader, "CHUNK", size)
        assert read_whole(save(EXPORT)) == EXPORT


def test_an_old_windows_encoding_is_read():
    export = PUBLISHED | {"names": ["Zoë"]}
    assert read_whole(json.dumps(export, ensure_ascii=False).encode("cp1252")) == export


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("rounds", [0, 1, 200])
def test_names_are_read_whatever_their_script_and_however_late_they_come(encoding, rounds):
    names = ["Zoë", "€", "José ©®™", "Ñ", "ßßßß ÀÉÎÕÜ" * 40]
    if encoding != "cp1252":
        names += ["Ж", "中文", "🎲", "꧁༒𝓚𝓲𝓷𝓰༒꧂", "Z̴̢̛a̷̡͝l̸̨͠g̵̕͜o̶", "★彡ツ", "\u200b\x85", "Ã©"]
    for name in names:
        for times in (1, 300):
            export = PUBLISHED | {"rounds": PUBLISHED["rounds"] * rounds, "names": [name] * times}
            saved = json.dumps(export, ensure_ascii=False).encode(encoding)
            assert read_whole(saved)["names"][0] == name


def test_half_an_emoji_is_read_as_a_question_mark():
    export = PUBLISHED | {"names": ["a\ud83cb", "\udfb2", "\ud83cé", "\\ud83c"]}
    assert read_whole(json.dumps(export).encode())["names"] == ["a?b", "?", "?é", "\\ud83c"]


def test_the_running_bot_does_not_load_the_parser():
    check = "import sys, cogs.bot, bot.cli.main, bot.cli.serve; assert 'ijson' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize("number", [1.0, "1"])
def test_a_tool_may_have_saved_whole_numbers_another_way(number):
    round_ = PUBLISHED["rounds"][0] | {"id": number}
    export = read_whole(json.dumps(PUBLISHED | {"format": number, "rounds": [round_]}).encode())
    assert repr(table_export.read_round(export["rounds"][0], []).id) == "1"


def test_two_lists_can_be_read_at_once_and_again(monkeypatch):
    monkeypatch.setattr(reader, "CHUNK", 8)
    export = reader.read(io.BytesIO(json.dumps(EXPORT).encode()))
    for _ in range(2):
        pairs = zip(export["names"], export["numbers"], strict=False)
        assert [*pairs] == [*zip(EXPORT["names"], EXPORT["numbers"], strict=False)]


def test_a_file_cut_anywhere_is_refused_as_cut_short():
    data = json.dumps(EXPORT, ensure_ascii=False).encode()
    for end in range(len(data)):
        with pytest.raises(BadExport, match="cut short"):
            read_whole(data[:end])


@patch.object(reader, "CHUNK", 32)
def fuzz(seed, tries):
    chance, text, accepted = random.Random(seed), json.dumps(EXPORT), 0
    for _ in range(tries):
        at = chance.randrange(text.index('"names"') - 2, len(text))
        changed = text[:at] + chance.choice(["", *'[]{},:"\\ 0e-']) + text[at + 1 :]
        try:
            whole = json.loads(changed)
        except ValueError:
            with pytest.raises(BadExport, match="not JSON"):
                read_whole(changed.encode())
        else:
            # Half an emoji cannot be stored, and is read as a question mark.
            storable = json.loads(json.dumps(whole, ensure_ascii=False).encode(errors="replace"))
            assert read_whole(changed.encode()) == storable
            accepted += 1
    return accepted


def test_a_changed_byte_is_refused_exactly_when_it_spoils_the_json():
    assert 50 < fuzz(seed=1, tries=500) < 450


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b'{"format": 1,\n"rounds": [' + b"{},\n" * 100 + b"{]", "line 102"),
        (b'{"format": 1, "rounds": [], "rounds": []}', "'rounds' twice"),
        (b'{"format": 1}{"format": 1}', "more follows"),
        (b'{"a": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"a": "' + b"x" * 500_000, "over 200,000 characters"),
        (b'{"a": ' + b"1" * 5000 + b"}", "thousands of digits"),
    ],
    ids=range(6),
)
def test_a_refusal_says_where_or_why(data, named, monkeypatch):
    monkeypatch.setattr(reader, "CHUNK", 64)
    monkeypatch.setattr(reader, "LONGEST_ITEM", 200_000)
    with pytest.raises(BadExport, match=named):
        read_whole(data)


def test_memory_does_not_grow_with_the_file(monkeypatch):
    monkeypatch.setattr(reader, "CHUNK", 4096)
    data = json.dumps(PUBLISHED | {"rounds": PUBLISHED["rounds"] * 3000}).encode()
    tracemalloc.start()
    try:
        assert sum(1 for _ in reader.read(io.BytesIO(data))["rounds"]) == 3000
        assert tracemalloc.get_traced_memory()[1] < len(data) / 4
    finally:
        tracemalloc.stop()
