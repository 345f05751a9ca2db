"""`/casino stats`."""

import asyncio

from bot.chat.parts import Colour, Message, Upload, lines, panel, picture
from bot.core import text
from bot.core.durations import DAY, HOUR
from bot.features.overview.service import CROWD, WEEK, Chips, Overview
from bot.words import _, listed, net, ngettext, number


async def overview(figures: Overview, keep_days: int) -> Message:
    """`keep_days` is how long the host keeps rounds, or 0 if for ever."""
    title = "## " + _("The last 7 days")
    compared = not 0 < keep_days < 2 * WEEK
    chips = _chips(figures.chips)
    notes = [] if compared else [_pruned(keep_days)]
    if not any(figures.hands):
        quiet = _("Nobody has played lately. A weekly `/casino gamenight` may bring players back.")
        return panel(Colour.GREY, title, quiet, chips, _small(notes))
    if any(figures.hands[WEEK:]) and (figures.chips.tables is None or not figures.busiest):
        notes.append(_too_few())
    said = title, _play(figures, compared), chips
    if not figures.charted:
        return panel(Colour.FELT, *said, _small(notes))
    upload = Upload("hands.png", await asyncio.to_thread(_chart, figures))
    alt = _(
        "A bar chart of hands a day, oldest first: {counts}",
        counts=listed([number(count) for count in figures.hands]),
    )
    caption = _("Hands a day. Green is the last 7 days, today included. Days end at midnight UTC.")
    return panel(Colour.FELT, *said, picture(upload, alt), _small([caption, *notes]), upload=upload)


def _play(figures: Overview, compared: bool) -> str:
    hands = sum(figures.hands[WEEK:])
    counts = [
        (
            ngettext("**{count} player**", "**{count} players**", figures.players),
            figures.players_before,
        ),
        (ngettext("**{count} hand**", "**{count} hands**", hands), sum(figures.hands[:WEEK])),
    ]
    said = [
        _("{now} · {before} the week before", now=now, before=number(before)) if compared else now
        for now, before in counts
    ]
    if compared and figures.players_before:
        said.append(_("Played in both weeks: {players}", players=number(figures.returning)))
    if figures.busiest:
        # Today's date, so that each reader's app applies the daylight saving that holds now.
        today = figures.since + (2 * WEEK - 1) * DAY
        hours = [text.when(today + hour * HOUR, "t") for hour in figures.busiest]
        said.append(_("Busiest hours, in your time: {hours}", hours=listed(hours)))
    return lines(*said)


def _chips(chips: Chips) -> str:
    sources = (
        (_("Starting bankrolls"), chips.starting),
        (_("Daily chips"), chips.dailies),
        (_("Gifts from admins"), chips.gifts),
        (_("Prizes"), chips.prizes),
        (_("Imported"), chips.imported),
        (_("Taken by admins"), chips.taken),
        (
            _("Won at the tables") if (chips.tables or 0) > 0 else _("Lost at the tables"),
            chips.tables,
        ),
    )
    said = [text.labelled(label, net(amount)) for label, amount in sources if amount]
    return lines("### " + _("Players' chips"), *said) if said else ""


def _too_few() -> str:
    return ngettext(
        "For privacy, a busy hour, the house's result and the chart each need {count} player.",
        "For privacy, a busy hour, the house's result and the chart each need {count} players.",
        CROWD,
    )


def _pruned(keep_days: int) -> str:
    return ngettext(
        "The host keeps {count} day of play, so older hands and daily chips are left out.",
        "The host keeps {count} days of play, so older hands and daily chips are left out.",
        keep_days,
    )


def _small(notes: list[str]) -> str:
    return lines(*(f"-# {note}" for note in notes))


def _chart(figures: Overview) -> bytes:
    # Pillow is loaded only once somebody wants a chart.
    from bot.features.overview.chart import draw_hands

    return draw_hands(figures.since, figures.hands)
