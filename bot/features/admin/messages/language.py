"""`/casino language`: what is chosen, and what can be."""

from contextlib import suppress

from babel import Locale
from babel.core import parse_locale
from discord.app_commands import Choice

from bot.chat import values
from bot.chat.parts import Colour, Message, lines, panel
from bot.chat.suggestions import MOST_SUGGESTIONS, Choices
from bot.core import text
from bot.core.settings import AUTO, Settings
from bot.words import _, listed, shipped
from bot.words.catalogue import language
from bot.words.locales import LOCALES
from bot.words.vocabulary import fold

# Where Discord has two variants of a language, the language's plain name means this one.
_USUAL = {"en": "en-US", "es": "es-ES", "zh": "zh-CN"}


def state(settings: Settings, servers_own: str | None, saved: bool | None = None) -> Message:
    """`saved` is None if no change was asked for."""
    title = _("Language") if saved is None else _("Saved") if saved else _("Nothing changed")
    in_force, shown = settings.language_in(()) or servers_own, values.language(settings.language)
    if settings.language == AUTO and in_force in LOCALES:
        shown += f" · {LOCALES[in_force]}"
    own = settings.channel_languages
    used = dict.fromkeys((in_force, *(each.language for each in own)))
    lacking = [LOCALES[code] for code in used if code in LOCALES and not shipped(code)]
    warning = _("Not translated yet, so shown in English: {languages}.", languages=listed(lacking))
    return panel(
        Colour.GREY if saved is False else Colour.FELT,
        f"### {title}",
        lines(
            text.labelled(_("Public messages"), shown),
            *(f"<#{each.channel}> {LOCALES[each.language]}" for each in own),
            f"⚠️ {warning}" if lacking else "",
        ),
        "-# " + _("Private replies and solo tables follow each player's own Discord language."),
    )


def suggestions(typed: str) -> Choices:
    """With nothing typed, the translated languages. Typing finds any language that Discord has."""
    wanted = fold(typed).replace("_", "-")
    named = {code for name, code in _other_names().items() if name.startswith(wanted)}
    found = [
        Choice(name=name, value=code)
        for code, name in _names().items()
        if (wanted in fold(name) or code in named if wanted else code == AUTO or shipped(code))
    ]
    return found[:MOST_SUGGESTIONS]


def code_of(typed: str) -> str:
    """From a code, a name, or a suggestion as it was shown. Anything else is left to be refused."""
    wanted = fold(typed).replace("_", "-")
    for code, name in _names().items():
        if wanted in (fold(code), fold(name), fold(LOCALES.get(code, code))):
            return code
    return _other_names().get(wanted) or _nearest(wanted) or typed


def _other_names() -> dict[str, str]:
    """Each language by its plain name in itself, and by its names in English and to the reader."""
    tags = {fold(name).partition(" (")[0]: code.partition("-")[0] for code, name in LOCALES.items()}
    tags |= {fold(LOCALES["zh-TW"]): "zh-TW", "中文": "zh"}
    known = {code.partition("-")[0] for code in LOCALES}
    for reader in map(Locale.parse, ("en", language())):
        for tag, name in reader.languages.items():
            if tag.partition("_")[0] in known:
                tags[fold(name)] = tag
        for code in LOCALES:
            base, _dash, region = code.partition("-")
            if region:
                tags[fold(f"{reader.languages[base]} ({reader.territories[region]})")] = code
    return {name: near for name, tag in tags.items() if (near := _nearest(tag))}


def _nearest(tag: str) -> str | None:
    """Discord's code for a language tag, such as "es", "de-AT" or "zh-Hant"."""
    with suppress(ValueError):
        base, region, script, *_variant = parse_locale(tag.replace("-", "_"))
        codes = [code for code in LOCALES if code.partition("-")[0] == base]
        if f"{base}-{region}" in codes:
            return f"{base}-{region}"
        if base == "es" and region:
            return "es-419"
        if base == "zh" and (script or region or "").lower() in ("hant", "hk", "mo"):
            return "zh-TW"
        return _USUAL.get(base, codes[0]) if codes else None
    return None


def _names() -> dict[str, str]:
    return {code: f"{values.language(code)} · {code}" for code in (AUTO, *LOCALES)}
