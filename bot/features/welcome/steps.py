"""`/casino setup`: one question at a time, with the menus of `/casino settings`.

A choice is saved as it is made, and the step is in each id, so nothing is kept between presses.
"""

from typing import NamedTuple

from bot.chat.parts import Colour, Message, Part, Style, lines, panel, row
from bot.core import text
from bot.features.admin.declared import SETTINGS
from bot.features.admin.messages import controls, night
from bot.features.admin.messages.controls import CHOOSE, FIRST, HERE, OFF, ON, SETTINGS_PAGE, Shown
from bot.features.nights import messages as night_messages
from bot.features.table.buttons import PLAY
from bot.words import N_, _

# The key of the page that sums up the answers, after the last step.
DONE = "done"


class Step(NamedTuple):
    question: str
    why: str
    # The setting that it asks for, or NIGHT.
    about: str
    # The usual answer, offered while there is none: a button's label, and what it chooses.
    usual: tuple[str, str] | None = None


STEPS = {
    "where": Step(
        N_("Where can people play?"),
        N_("Choose channels, or none for every channel."),
        "channels",
    ),
    "preset": Step(N_("Which game?"), "", "preset"),
    "results": Step(
        N_("Where should results go?"),
        N_("The bot posts each week's winners there, with champions and new records."),
        "announce_channel",
        (N_("This channel"), HERE),
    ),
    "seasons": Step(
        N_("A new season each month?"),
        N_("Each month crowns a champion, and the league starts afresh. Chips are kept."),
        "season_channel",
        (N_("Yes, monthly"), ON),
    ),
    "weekly": Step(
        N_("A weekly game night?"),
        N_("A tournament that opens by itself, at the same time each week."),
        night.NIGHT,
    ),
    "champion": Step(
        N_("A role for the champion?"),
        N_("Last season's winner holds it. The bot can make one, with no permissions."),
        "champion_role",
        (N_("Make the role"), controls.MAKE),
    ),
}
_ORDER = [*STEPS, DONE]
START = _ORDER[0]


def step(key: str, shown: Shown) -> Message:
    name = key.partition(".")[0]
    this, place = STEPS[name], _ORDER.index(name)
    following = _ORDER[place + 1]
    is_night = this.about == night.NIGHT
    answered = shown.night if is_night else getattr(shown.settings, this.about)
    if answered or name == START:
        onward = [SETTINGS_PAGE.draw(following, label=_("Next"), style=Style.BLUE)]
    else:
        onward = [SETTINGS_PAGE.draw(following, label=_("Skip"))]
        if this.usual:
            label, choice = this.usual
            onward.append(
                CHOOSE.draw(following, this.about, choice, label=_(label), style=Style.GREEN)
            )
    back = _ORDER[place - 1] if key == name else name
    count = _("Set up · step {step} of {steps}", step=place + 1, steps=len(STEPS))
    return panel(
        Colour.FELT,
        lines(f"-# {count}", f"## {_(this.question)}", this.why and _(this.why)),
        *(night.controls(key, shown) if is_night else _controls(name, shown)),
        row(*([SETTINGS_PAGE.draw(back, label=_("Back"))] if place else []), *onward),
    )


def summary(shown: Shown, *, can_play_here: bool) -> Message:
    said = [
        _night(shown)
        if each.about == night.NIGHT
        else controls.stated(SETTINGS[each.about], shown.settings)
        for each in STEPS.values()
    ]
    buttons = [
        SETTINGS_PAGE.draw(_ORDER[-2], label=_("Back")),
        SETTINGS_PAGE.draw(FIRST, label=_("All settings")),
    ]
    deal = row(PLAY.draw(label=_("Deal the first hand")))
    return panel(
        Colour.GOLD,
        f"## {_('Your casino is ready')}",
        lines(*said),
        deal
        if can_play_here
        else _("To deal the first hand, use `/blackjack` in one of those channels."),
        row(*buttons),
    )


def _night(shown: Shown) -> str:
    is_on = shown.night and shown.night.night.is_on
    return text.labelled(
        _("Game night"), night_messages.summary(shown.night) if is_on else _("off")
    )


def _controls(key: str, shown: Shown) -> list[Part | str]:
    setting = SETTINGS[STEPS[key].about]
    kind = setting.kind
    notes = [text.labelled(kind.show(code), _(note)) for code, note in kind.notes.items()]
    parts: list[Part | str] = [lines(*notes), controls.menu_of(key, setting, shown)]
    if key == START and shown.settings.channels:
        parts.append(row(CHOOSE.draw(key, setting.name, OFF, label=_("Every channel"))))
    return parts
