"""A page of `/help`, as a feature declares it, and where to turn when that is not enough."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from bot.core.places import Place
from bot.core.settings import Settings
from bot.words import _

LONGEST_CONTACT = 500

Line: TypeAlias = str | Callable[[Settings], str]
"""An `N_` entry, or a function that gives the line, or "" where a server has no use for it."""


class Page(NamedTuple):
    # Also its button's label, so keep it to a word or two.
    title: str
    lines: list[Line]
    # Whether what it describes can be done in such a place.
    offered: Callable[[Place], bool] = lambda place: True


def only(offered: Callable[[Settings], object], entry: str) -> Line:
    return lambda settings: _(entry) if offered(settings) else ""


def where_to_report(contact: str, place: Place) -> str:
    """Nothing, if the host names no contact and there is no admin who would know the host."""
    # The host's own text, so it is not escaped: an address or a link must still work.
    if contact := " ".join(contact.split())[:LONGEST_CONTACT]:
        return _("Report problems to {contact}", contact=contact)
    return _("Report problems to an admin of this server.") if place.has_bot_user else ""
