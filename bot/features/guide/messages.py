"""`/help`: one screen for a newcomer's first minute, and pages behind it.

A feature adds a page in the `help` of its record.
"""

from bot.chat.buttons import WORD, Button, On
from bot.chat.parts import Colour, Message, Part, lines, panel, row, rows_of
from bot.core import text
from bot.core.help import where_to_report
from bot.core.places import Place
from bot.core.settings import Settings
from bot.features.all import FEATURES
from bot.features.coach.board import INVITATION
from bot.features.table.messages.help import TYPED_MOVES
from bot.features.table.play import default_bet
from bot.words import _, chips, ngettext

FIRST = "first"

PAGES = FEATURES.help
# Its value is a key of PAGES, or FIRST.
HELP_PAGE = Button("help", (WORD,), on=On.ITS_OWN)


def draw(
    key: str,
    settings: Settings,
    privacy_url: str,
    contact: str,
    place: Place = Place.SERVER,
    install: str = "",
) -> Message:
    """Any key that names no page gives the first screen. `install` is the user's link, if any."""
    if key not in PAGES:
        return _first(settings, place, _small_print(privacy_url, contact, place, install))
    page = PAGES[key]
    said = (_(line) if isinstance(line, str) else line(settings) for line in page.lines)
    return panel(
        Colour.FELT,
        f"## {_(page.title)}",
        lines(*(f"- {line}" for line in said if line)),
        row(HELP_PAGE.draw(FIRST, label=_("Back"))),
    )


def _first(settings: Settings, place: Place, small_print: str) -> Message:
    start = _(
        "`/bet` deals you in: {least} to {most}, or {usual} if you give no amount. Then press "
        "**Hit** for a card or **Stand** to stop. Nearest to 21 without going over wins.",
        least=chips(settings.rules.min_bet),
        most=chips(settings.rules.max_bet),
        usual=chips(default_bet(settings)),
    )
    typed = " ".join(f"`/{move}`" for move, offered in TYPED_MOVES.items() if offered(settings))
    return panel(
        Colour.FELT,
        f"## {_('How to play')}",
        lines(start, f"-# {typed}"),
        lines(_chips(settings), _(INVITATION)),
        *_pages(place),
        small_print,
    )


def _chips(settings: Settings) -> str:
    said = [_("You start with {amount}.", amount=text.money(settings.starting_bankroll, settings))]
    if settings.daily:
        said.append(_("`/daily` adds {amount} a day.", amount=chips(settings.daily)))
    if cap := settings.hands_a_day:
        said.append(
            ngettext("You can play {count} hand a day.", "You can play {count} hands a day.", cap)
        )
    return " ".join([*said, _("`/cashout` puts your winnings in the league.")])


def _pages(place: Place) -> list[Part]:
    titles = {key: page.title for key, page in PAGES.items() if page.offered(place)}
    return rows_of([HELP_PAGE.draw(key, label=_(title)) for key, title in titles.items()])


def _small_print(privacy_url: str, contact: str, place: Place, install: str) -> str:
    anywhere = _("[Add the app to your account]({link}) to play in any chat.", link=f"<{install}>")
    said = [
        anywhere if install else "",
        "" if place.has_admins else _("This DM has its own chips, league and `/rules`."),
        _("Chips are play money: nothing buys them and they buy nothing."),
        where_to_report(contact, place),
        f"[{_('Privacy policy')}](<{privacy_url}>)" if privacy_url else "",
    ]
    return lines(*(f"-# {line}" for line in said if line))
