"""Whatever a host writes in `.env` or on the command line is read as it stands, or is refused.

Each `fuzz_` function returns how many of its cases were accepted. `benchmarks/fuzz.py` runs them.
"""

import random
import re
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import click

from bot.cli import odds, reshard
from bot.cli.demo_typing import Mistyped, read_command
from bot.cli.main import main
from bot.core import config
from bot.core.config import BadSetting, Config
from tests.cli.test_demo_typing import NAMED, TREE
from tests.features.importer.test_any_bytes import ENCODINGS, with_scraps

# As written, and as read.
SETTINGS = {
    "DISCORD_TOKEN": ("Bot se.cr-et", "se.cr-et"),
    "DATABASE_PATH": (r"C:\new\Zoë's.db", Path(r"C:\new\Zoë's.db")),
    "PLAYER_RATE_LIMIT": ("2.5", 2.5),
    "LOG_LEVEL": ("warn", "WARNING"),
    "CARD_PICTURES": ("Off", False),
    "SHARD_COUNT": ("12", 12),
    "KEEP_BACKUPS": ("0", 0),
    "KEEP_ROUNDS_DAYS": ("90", 90),
    "METRICS_PORT": ("9100", 9100),
    "METRICS_HOST": ("::1", "::1"),
    "PRIVACY_URL": ("https://example.org/a?b=c#d", "https://example.org/a?b=c#d"),
    "CONTACT": ("Ann at $HOME", "Ann at $HOME"),
}
OPTIONS = [
    ("demo", "--port", "8080", 8080),
    ("demo", "--language", "PT_br", "pt-BR"),
    ("check", "--channel", "<#1234>", 1234),
    ("check", "--channel", "https://discord.com/channels/12/34/56", 34),
    ("export", "--server", "900000000000000009", 900000000000000009),
    ("reshard", "--shards", "16", 16),
    ("odds", "--preset", "Vegas", "vegas"),
]


def settings_file(chance, names):
    lines = []
    for name in names:
        written, gap = SETTINGS[name][0], chance.choice(("", " "))
        quote = chance.choice(['"', *([""] if "'" in written else ["", "'"])])
        before, after = chance.choice(("", "export ", "# A=b\n\n")), chance.choice(("", " # why"))
        name = chance.choice((name, name.lower()))
        lines.append(f"{before}{name}{gap}={gap}{quote}{written}{quote}{after}")
    return chance.choice(("\n", "\r\n")).join(lines)


def fuzz_settings(seed, tries):
    """Each file is first read whole. Then one setting is spoiled, which may change no other."""
    chance, accepted = random.Random(seed), 0
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, ".env")

        def load(text):
            file.write_bytes(text.encode(chance.choice(ENCODINGS)))
            return asdict(config.load({}, file))

        for _ in range(tries):
            first, *others = names = chance.sample([*SETTINGS], chance.randint(2, 4))
            meant = asdict(Config(**{name.lower(): SETTINGS[name][1] for name in names}))
            line, rest = settings_file(chance, [first]), settings_file(chance, others)
            assert load(f"{line}\n{rest}") == meant, (line, rest)
            text = f"{with_scraps(chance, line)}\n{rest}"
            try:
                read = load(text)
            except BadSetting as refusal:
                assert "se.cr-et" not in str(refusal) and len(str(refusal)) < 400, text
            except Exception as error:
                raise AssertionError(repr(text)[:600]) from error
            else:
                accepted += 1
                assert read | {first.lower(): meant[first.lower()]} == meant, text
    return accepted


def read_option(command, flag, text):
    (option,) = (one for one in main.commands[command].params if flag in one.opts)
    return option.type.convert(text, option, None)


def fuzz_options(seed, tries):
    """Each option that has a type, the cards of `odds`, and the homes of `reshard`."""
    chance, accepted = random.Random(seed), 0
    for _ in range(tries):
        *where, written, meant = chance.choice(OPTIONS)
        assert read_option(*where, written) == meant
        ranks = chance.choices("A23456789TJQK", k=chance.randint(0, 5))
        hand = chance.choice((",", " ", ", ")).join(r + chance.choice(("", "h")) for r in ranks)
        assert [card[0] for card in odds._cards(hand.replace("T", "10"), "--hand")] == ranks
        first, last = sorted(chance.choices(range(12), k=2))
        home = f"{first}-{last}=a=b.db"
        path, layout = reshard._read_home(home, 12)
        assert (str(path), [*layout.ids]) == ("a=b.db", [*range(first, last + 1)])
        text = with_scraps(chance, (whole := chance.choice((written, hand, home))))
        try:
            if whole is hand:
                question = odds._question("vegas", odds._cards(text, "--hand"), ("TS",), ())
                assert len(question.hand) == len(text.replace(",", " ").split())
            elif whole is home:
                assert set(reshard._read_home(text, 12)[1].ids) <= set(range(12))
            elif type(read := read_option(*where, text)) is int:
                assert read in map(int, re.findall(r"0*(\d{1,20})", text.replace("_", ""))), read
                assert 0 <= read < 2**64, read
            accepted += 1
        except click.UsageError as refusal:
            assert refusal.format_message()
        except Exception as error:
            raise AssertionError(repr((where, text))[:600]) from error
    return accepted


def fuzz_demo_commands(seed, tries):
    chance, accepted = random.Random(seed), 0
    lines = ("/break 3 days", "/bet 5 solo:yes", '/casino chips give @Player 12 5 reason:"a b"')
    for _ in range(tries):
        text = with_scraps(chance, chance.choice(lines))
        with suppress(Mistyped):
            name, options = read_command(TREE, text, NAMED)
            accepted += 1
            assert text.split()[0] == f"/{name.split()[0]}", text
            typed = (value for value in options.values() if isinstance(value, str))
            assert all(word in text for value in typed for word in value.split()), text
    return accepted


def test_any_settings_file_is_read_as_written_or_refused():
    assert 10 < fuzz_settings(seed=1, tries=150) < 120


def test_any_option_is_read_as_written_or_refused():
    assert 10 < fuzz_options(seed=1, tries=500) < 250


def test_any_line_in_the_demo_is_a_command_or_is_refused():
    assert 20 < fuzz_demo_commands(seed=1, tries=300) < 250
