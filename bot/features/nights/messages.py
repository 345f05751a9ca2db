"""What is said of game nights: to admins, in the channels, in the log and in `/help`."""

import re
from collections.abc import Callable
from datetime import datetime, time
from zoneinfo import ZoneInfo

from babel.dates import format_time

from bot.chat import values
from bot.chat.parts import Colour, Message, lines, panel, row
from bot.core import text
from bot.core.changes import Change
from bot.features.nights import schedule, zones
from bot.features.nights.service import Plan
from bot.features.nights.store import State
from bot.features.table.cards import dotted
from bot.features.tournament.messages import buttons, common
from bot.features.tournament.rows import Tournament
from bot.words import N_, _, chips, ngettext
from bot.words.catalogue import language

DAY_NAMES = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)
HELP = [
    N_("A game night is a weekly tournament. An admin sets one with `/casino gamenight`."),
    N_("Press **Remind me** on it to be mentioned each week as entry opens."),
    N_("Game nights earn points for `/leaderboard board:nights`."),
]

_NONE = N_("There is no game night.")
_STOPPED: dict[str, str] = {
    State.OFF: N_("Game night is off. `/casino gamenight off:False` turns it back on."),
    State.TOO_FEW: N_(
        "Game night is paused: three in a row had too few players. "
        "An admin can resume it with `/casino gamenight off:False`."
    ),
    State.CHANNEL_GONE: N_(
        "Game night is paused: its channel was deleted. An admin can resume it with `/casino "
        "gamenight off:False` in another channel."
    ),
    State.NOT_ALLOWED: N_(
        "Game night is paused: blackjack is no longer allowed in its channel. An admin can resume "
        "it with `/casino gamenight off:False` in another channel."
    ),
}
_LOGGED = re.compile(r"([0-6]) ([0-9]{1,4}) (\S+) ([0-9]{1,20}) ([0-9]{1,2})")


def summary(plan: Plan | None) -> str:
    if plan is None:
        return _(_NONE)
    night = plan.night
    return _weekly(*night.when, night.channel) if night.is_on else _(_STOPPED[night.state])


def status(plan: Plan | None, *, prize_lapsed: bool = False) -> Message:
    title = f"## 🌙 {_(common.GAME_NIGHT)}"
    if plan is None:
        how = _(
            "For a weekly tournament, try `/casino gamenight day:friday time:20:00 zone:London`."
        )
        return panel(Colour.GREY, lines(title, _(_NONE), how))
    night = plan.night
    lapsed = _(
        "The prize of {amount} will not be paid: whoever set it no longer has **Manage Server**. "
        "Set it again with `prize`.",
        amount=chips(night.prize),
    )
    weekly = lines(
        _weekly(*night.when, night.channel),
        _terms(night.hands, 0 if prize_lapsed else night.prize),
        f"⚠️ {lapsed}" if prize_lapsed else "",
    )
    undone = _("The game night that was open for entry is called off.") if plan.called_off else ""
    if plan.starts is None:
        return panel(Colour.GREY, lines(title, summary(plan), undone), weekly)
    entry = _("Entry is open.") if plan.is_due else _("Entry opens an hour before it starts.")
    if plan.waits:
        entry = _("Entry opens once the tournament in its channel has ended.")
    in_utc = _("That time is UTC. Give a `zone` to use your local time.")
    return panel(
        Colour.GOLD,
        lines(title, weekly, f"-# {in_utc}" if night.zone == zones.UTC else ""),
        lines(common.next_night(plan.starts), entry, undone),
        row(buttons.REMIND_ME.draw()),
    )


def zone_choice(zone: str, now: float) -> str:
    """Its clock tells an admin whether it is theirs."""
    return dotted(zone, clock(datetime.fromtimestamp(now, ZoneInfo(zone)).time()))


def clock(moment: time) -> str:
    return format_time(moment, "short", locale=language())


def entry_open(tournament: Tournament) -> Message:
    said = _(
        "**Game night** starts {when}. Enter in {channel}.",
        when=text.when(tournament.deadline),
        channel=f"<#{tournament.channel}>",
    )
    return panel(Colour.GOLD, f"🌙 {said}")


def reminder(tournament: Tournament, users: list[int]) -> Message:
    said = _(
        "**Game night** starts {when}. Press **Enter** to play.",
        when=text.when(tournament.deadline),
    )
    return panel(
        Colour.GOLD,
        lines(f"🌙 {said}", "-# " + " ".join(f"<@{user}>" for user in users)),
        f"-# {_('To stop these mentions, press **Remind me** again.')}",
    )


def reminding(wanted: bool) -> str:
    if not wanted:
        return f"🔕 {_('You will not be mentioned for game nights any more.')}"
    said = _("You will be mentioned as each game night opens. Press **Remind me** again to stop.")
    return f"🔔 {said}"


def paused(plan: Plan) -> Message:
    return panel(Colour.GREY, f"🌙 {summary(plan)}")


def not_allowed(channel: int) -> str:
    said = _(
        "Game night is in {channel}, where blackjack is not allowed. Allow that channel, or move "
        "game night with `/casino gamenight`.",
        channel=f"<#{channel}>",
    )
    return f"⚠️ {said}"


def shut(channel: str) -> str:
    return _(
        "The bot cannot post in {channel}. Give it **View Channel** and **Send Messages** there "
        "(for a thread, **Send Messages in Threads**), "
        "or choose another channel with `/casino gamenight`.",
        channel=values.channels(channel),
    )


def _weekly(day: int, minute: int, zone: str, channel: int) -> str:
    return _(
        # Translators: as in "Friday at 8:00 PM (Paris), every week, in #casino".
        "{day} at {time} ({zone}), every week, in {channel}",
        day=_(DAY_NAMES[day]),
        time=clock(time(*divmod(minute, 60))),
        zone=text.escape(zones.city(zone), 40),
        channel=f"<#{channel}>",
    )


def _terms(hands: int, prize: int) -> str:
    return dotted(
        ngettext("{count} hand", "{count} hands", hands),
        _("Prize: {amount}", amount=chips(prize)) if prize else "",
    )


def _logged_set(change: Change) -> str:
    """A line that came in an export may hold anything."""
    plan = values.typed(change.after)
    found = _LOGGED.fullmatch(change.after)
    if found and int(found[2]) < schedule.MINUTES_A_DAY and found[3] in zones.names():
        weekly = _weekly(int(found[1]), int(found[2]), found[3], int(found[4]))
        plan = dotted(weekly, _terms(int(found[5]), values.hundredths(change.before) or 0))
    return _("**Set** game night: {plan}", plan=plan)


LOG_LINES: dict[str, Callable[[Change], str]] = {
    "night": _logged_set,
    "night_off": lambda change: _("**Turned off** game night"),
    "night_paused": lambda change: values.choice(_STOPPED)(change.after),
    "night_shut": lambda change: f"🌙 {shut(change.before)}",
    "night_skipped": lambda change: _(
        "**Skipped** the game night of {when}: it could not start within 15 minutes of its time",
        when=text.when(int(change.after), "f") if change.after.isdecimal() else "?",
    ),
}
