"""The menus that set a game night. A time zone is chosen by what its clocks say now."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from bot.chat.parts import Option, Part, Style, channel_menu, menu, phone_rows, question, row
from bot.features.admin.messages.controls import (
    ASK,
    CHOOSE,
    LONGEST_TYPED,
    OFF,
    ON,
    PICK,
    SETTINGS_PAGE,
    TO_POST_IN,
    TYPED,
    Shown,
)
from bot.features.admin.regions import REGIONS, UNLISTED
from bot.features.nights import messages as night_messages
from bot.features.nights import schedule
from bot.features.nights.zones import city
from bot.words import _

# In an id, in place of a setting's name: this, a dot, and the part of the night.
NIGHT = "night"
# After a page's key and a dot: that page, asking for the time zone.
ZONE = "zone"


def controls(page: str, shown: Shown) -> list[Part | str]:
    """A night begins with its zone. Its day and time can be changed once it has one."""
    page, _dot, asking = page.partition(".")
    if shown.night is None or asking:
        starts = _(
            "That starts a game night on Fridays at 8 pm. You can change the day and time next."
        )
        return [
            f"**{_('What time is it where you are?')}**",
            "" if shown.night else f"-# {starts}",
            *_zone_menus(page, shown.now),
            row(ASK.draw(page, f"{NIGHT}.zone", label=_("Another place"))),
        ]
    night, summary = shown.night.night, night_messages.summary(shown.night)
    if not night.is_on:
        return [summary, row(CHOOSE.draw(page, NIGHT, ON, label=_("Turn on"), style=Style.GREEN))]
    days = map(Option, schedule.DAYS, [_(name) for name in night_messages.DAY_NAMES])
    times = [
        Option(schedule.write_time(at), _on_its_clocks(time(*divmod(at, 60)), night.zone))
        for at in sorted({*range(0, 24 * 60, 60), night.minute})
    ]
    held = shown.known([night.channel], TO_POST_IN)
    buttons = [
        SETTINGS_PAGE.draw(f"{page}.{ZONE}", label=_("Time zone")),
        CHOOSE.draw(page, NIGHT, OFF, label=_("Turn off")),
    ]
    return [
        summary,
        menu(PICK.id(page, f"{NIGHT}.day"), days, schedule.DAYS[night.day]),
        menu(PICK.id(page, f"{NIGHT}.time"), times, schedule.write_time(night.minute)),
        channel_menu(PICK.id(page, f"{NIGHT}.channel"), TO_POST_IN, held, _("Choose a channel")),
        *phone_rows(buttons),
    ]


def pop_up(page: str) -> Part:
    target, label = TYPED.id(page, f"{NIGHT}.zone"), _("The nearest large city")
    return question(target, _("Time zone"), label, UNLISTED, LONGEST_TYPED)


def _zone_menus(page: str, now: int) -> list[Part]:
    menus = []
    for place, (region, zones) in enumerate(REGIONS.items()):
        clocks = {
            one: datetime.fromtimestamp(now, ZoneInfo(one)).replace(tzinfo=None) for one in zones
        }
        options = [
            Option(zone, _on_its_clocks(clocks[zone].time(), zone))
            for zone in sorted(zones, key=clocks.__getitem__)
        ]
        # No two menus of a message may have the same id.
        menus.append(menu(PICK.id(page, f"{NIGHT}.zone.{place}"), options, prompt=_(region)))
    return menus


def _on_its_clocks(moment: time, zone: str) -> str:
    return f"{night_messages.clock(moment)} · {city(zone)}"
