"""Imported once by the process that `Forked` bots come from: what each start would read again."""

import gc

from bot.words import commands, formats

commands.fingerprint()
commands.localise([])
formats.chips(0)
# A collection writes to every object, and each fork would then copy all of its pages.
gc.freeze()
