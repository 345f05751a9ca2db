"""Gives a club's players and server their Discord languages, and reads the shipped files."""

from contextlib import contextmanager
from functools import cache

import pytest
from babel.messages.pofile import read_po

from bot.cli.demo_choices import Choices
from bot.words import catalogue, speaking
from bot.words.locales import LOCALES
from bot.words.vocabulary import heard

TRANSLATED = [code for code in LOCALES if catalogue.file_for(code)]
every_file = pytest.mark.parametrize("name", catalogue.languages(), ids="lang_{}".format)
every_locale = pytest.mark.parametrize(
    "locale", ["en-US", *TRANSLATED], ids=lambda code: f"lang_{code.replace('-', '_')}"
)


@cache
def po_of(name):
    with (catalogue.FOLDER / name).open(encoding="utf-8") as file:
        return read_po(file, abort_invalid=True)


@contextmanager
def typing_in(locale):
    token = heard.set(catalogue.catalogue_for(locale).vocabulary)
    try:
        with speaking(locale):
            yield
    finally:
        heard.reset(token)


async def set_languages(club, *, server, players):
    """Through the demo's pickers, which are returned."""
    choices = Choices(club.env, [club.channel], players)
    with club.env._bot_scope():
        choices.choose(0, {"server": server})
    await club.env.settle()
    return choices


def retyped(chance, text):
    """The same text from another keyboard."""
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    spaced = text.replace(" ", chance.choice(("  ", "\u00a0", "\u202f", "\u3000")))
    return chance.choice((text, text.upper(), text.title(), f" {spaced} ", text.translate(wide)))
