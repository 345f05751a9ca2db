"""The environment and `.env`."""

import re
from dataclasses import fields, replace
from pathlib import Path

import pytest

from bot.core.config import BadSetting, Config, load

EXAMPLE = Path(__file__).parents[2] / ".env.example"
CLEAN = "DISCORD_TOKEN=abc.def-123\nPLAYER_RATE_LIMIT=2.5\n"
MEANT = Config(discord_token="abc.def-123", player_rate_limit=2.5)


def loaded(text, encoding="utf-8", **environment):
    Path(".env").write_bytes(text.encode(encoding))
    return load(environment)


def test_with_nothing_set_the_database_is_in_the_data_folder():
    assert load({}).database_path == Path("data/blackjack.db")


def test_the_example_lists_every_setting_with_its_real_default():
    listed = dict(re.findall(r"^#?(\w+)=(.*)$", EXAMPLE.read_text("utf-8"), re.MULTILINE))
    assert set(listed) == {field.name.upper() for field in fields(Config)}
    assert load({}, EXAMPLE) == Config()
    assert Path(listed["DATABASE_PATH"]) == Config().database_path
    assert "\nDATABASE_PATH" not in EXAMPLE.read_text("utf-8")
    left_empty = [name for name, value in listed.items() if not value]
    assert [name for name in left_empty if getattr(Config(), name.lower())] == []


def test_the_environment_wins_over_the_file_unless_it_is_empty():
    config = loaded(CLEAN, PLAYER_RATE_LIMIT="0", DISCORD_TOKEN="")
    assert config == replace(MEANT, player_rate_limit=0)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("=", " = ").replace("\n", "  \n\n"),
        CLEAN.replace("\n", " # a note\n"),
        CLEAN.replace("=", '="').replace("\n", '"\n'),
        CLEAN.replace("=", "=“").replace("\n", "”\n"),
        CLEAN.replace("abc", "Bot abc"),
        CLEAN.replace("123", "123\u200b"),
        CLEAN.lower().rstrip(),
        f"export {CLEAN}",
        f"DISCORD_TOKEN=\n{CLEAN}DISCORD_TOKEN=\n",
        f"{CLEAN}CONTACT= # none yet\nSOME_OTHER_PROGRAM=1\n",
    ],
)
def test_the_file_is_read_as_people_type_it(text):
    assert loaded(text) == MEANT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_is_read_as_windows_saves_it(encoding):
    assert loaded(f"{CLEAN}CONTACT=Zoë\n", encoding) == replace(MEANT, contact="Zoë")


def test_utf16_with_no_mark_is_refused_with_the_cure():
    with pytest.raises(BadSetting, match=r"Line 1 .* is not text.*UTF-8"):
        loaded(CLEAN, "utf-16-le")


def test_a_quoted_value_may_run_over_lines():
    assert loaded(f'CONTACT="Ann,\nor Bob"\n{CLEAN}') == replace(MEANT, contact="Ann,\nor Bob")


@pytest.mark.parametrize("start", ['CONTACT="Ann', 'MY NAME="Ann', 'OTHER="a'])
@pytest.mark.parametrize("end", ['LOG_LEVEL="warn"', '# The screen is 27"'])
def test_a_quote_left_open_swallows_no_setting(start, end):
    with pytest.raises(BadSetting, match=r"Line 1 of \.env .*quote"):
        loaded(f"{start}\nexport keep_rounds_days = 0\n{end}\n{CLEAN}")


def test_a_file_that_notepad_named_env_txt_is_found():
    Path(".env.txt").write_text(CLEAN)
    assert load({}) == MEANT


@pytest.mark.parametrize(
    ("line", "value"),
    [
        (r'DATABASE_PATH="C:\new\table.db"', Path(r"C:\new\table.db")),
        ("DATABASE_PATH=~/casino.db", Path.home() / "casino.db"),
        ("LOG_LEVEL=debug", "DEBUG"),
        ("CARD_PICTURES=False", False),
        ("KEEP_BACKUPS=0", 0),
        ("METRICS_PORT=9100", 9100),
        ("CONTACT=ann#1234 or $HOME", "ann#1234 or $HOME"),
        ("SHARD_IDS=3, 0-1\nSHARD_COUNT=4", (0, 1, 3)),
    ],
)
def test_each_kind_of_value_is_read(line, value):
    assert getattr(loaded(line), line.partition("=")[0].lower()) == value


@pytest.mark.parametrize(
    "line",
    [
        "PLAYER_RATE_LIMIT=-1",
        "PLAYER_RATE_LIMIT=nan",
        "PLAYER_RATE_LIMIT=2,5",
        "LOG_LEVEL=loud",
        "CARD_PICTURES=maybe",
        "KEEP_BACKUPS=1.5",
        "METRICS_PORT=65536",
        "PRIVACY_URL=example.com",
        "DATABASE_PATH=~nobody-by-this-name/casino.db",
        "SHARD_COUNT=0",
        "SHARD_IDS=0,1",
        "SHARD_IDS=4\nSHARD_COUNT=4",
        "SHARD_IDS=3-1\nSHARD_COUNT=4",
    ],
)
def test_a_bad_value_is_refused_by_name(line):
    with pytest.raises(BadSetting, match=line.partition("=")[0]):
        loaded(line)


def test_a_misspelt_setting_is_refused_with_the_right_spelling():
    with pytest.raises(BadSetting, match="DISCORD_TOKEN"):
        loaded("DISCORD_TOKN=abc")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("secret", "Line 3"),
        ("DISCORD_TOKEN: secret", "Line 3"),
        ('DISCORD_TOKEN="secret', "Line 3"),
        ("DISCORD_TOKEN=secret and more", "DISCORD_TOKEN"),
    ],
)
def test_a_broken_line_is_named_without_quoting_the_token(line, named):
    with pytest.raises(BadSetting, match=named) as refused:
        loaded(f"# Settings\n\n{line}\n")
    assert "secret" not in str(refused.value).lower()


def test_printing_the_settings_does_not_print_the_token():
    assert "abc.def" not in repr(loaded(CLEAN))
