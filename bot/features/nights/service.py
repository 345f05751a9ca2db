"""Setting a server's game night, reading it, and turning it off."""

from dataclasses import replace
from typing import NamedTuple

from bot.core.players import NOBODY
from bot.core.refusal import Impossible, Refusal
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.nights import schedule, weekly, zones
from bot.features.nights.store import GAME_NIGHTS, Night, State
from bot.features.tournament import clock, ending, lobby
from bot.features.tournament.rows import Why
from bot.game.chips import exact


class Wishes(NamedTuple):
    """The options of `/casino gamenight`, as typed. None keeps what is set."""

    day: str | None = None
    time: str | None = None
    zone: str | None = None
    channel: int | None = None
    hands: int | None = None
    prize: str | None = None


class Plan(NamedTuple):
    night: Night
    # When the next one starts. None unless it is on.
    starts: int | None = None
    # Whether it is time for entry to that one, and whether a running tournament holds that up.
    is_due: bool = False
    waits: bool = False
    # Whether the change just made called off a night whose entry was open.
    called_off: bool = False


def plan(tx: Transaction) -> Plan | None:
    """None if a game night has never been set."""
    night = weekly.find(tx)
    if night is None or not night.is_on:
        return Plan(night) if night else None
    entering = weekly.open_lobby(tx)
    starts = round(entering.deadline) if entering else night.starts
    is_due = starts - weekly.ENTRY_SECONDS <= tx.now
    return Plan(night, starts, is_due, is_due and weekly.is_channel_busy(tx, night))


def next_night(tx: Transaction) -> int | None:
    found = plan(tx)
    return found.starts if found else None


def set_night(
    tx: Transaction, admin: Who, wishes: Wishes, here: int, may_grant: bool = False
) -> Plan:
    """Sets the game night, and resumes it if stopped. `here` is its channel if it has none."""
    before = weekly.find(tx)
    night = _as_wished(tx, before, wishes, here)
    if wishes.prize is not None:
        night.prize = ending.read_prize(tx, wishes.prize)
        if night.prize and not may_grant:
            raise Refusal(lobby.PRIZE_NEEDS_RIGHT())
        night.giver, night.giver_name = admin if night.prize else (NOBODY, "")
    retimed = before is None or before.when != night.when
    moved = retimed or (before is not None and before.channel != night.channel)
    called_off = moved and _call_off_lobby(tx, night, Why.MOVED)
    if moved or not night.is_on:
        soonest = night.next_after(tx.clock + clock.LAST_CALL_SECONDS)
        # A night that has been played early is not played again.
        night.starts = soonest if retimed else max(soonest, night.starts)
        night.state, night.quiet = State.ON, 0
    if night != before:
        if entering := weekly.open_lobby(tx):
            lobby.set_night_terms(tx, entering, weekly.terms(night))
        tx.log_change(admin, "night", exact(night.prize), _logged(night))
        weekly.save(tx, night)
    found = plan(tx)
    assert found
    return found._replace(called_off=called_off)


def turn_off(tx: Transaction, admin: Who) -> Plan | None:
    """The day, time and other terms are kept. A night that has started is played out."""
    night = weekly.find(tx)
    if night is None or night.state == State.OFF:
        return Plan(night) if night else None
    called_off = _call_off_lobby(tx, night, Why.ASKED, admin)
    night.state = State.OFF
    tx.log_change(admin, "night_off")
    weekly.save(tx, night)
    return Plan(night, called_off=called_off)


def channel_for(tx: Transaction, wishes: Wishes, here: int) -> int:
    """The channel that the game night would have after this change."""
    night = weekly.find(tx)
    kept = night.channel if night and not night.has_lost_its_channel else None
    return wishes.channel or kept or here


def forget(tx: Transaction, user: int) -> bool:
    """Drops a prize that a deleted user had set, since nobody is left to grant it."""
    night = weekly.find(tx)
    if night and night.giver == user:
        GAME_NIGHTS.put(tx.db, replace(night, prize=0, giver=NOBODY, giver_name=""))
    return True


def _as_wished(tx: Transaction, before: Night | None, wishes: Wishes, here: int) -> Night:
    day, minute, zone = before.when if before else (None, None, zones.UTC)
    day = day if wishes.day is None else schedule.read_day(wishes.day)
    minute = minute if wishes.time is None else schedule.read_time(wishes.time)
    zone = zone if wishes.zone is None else zones.read(wishes.zone)
    if day is None or minute is None:
        raise Impossible(
            "A game night needs a day and a time. "
            "Try `/casino gamenight day:friday time:20:00 zone:London`."
        )
    channel = channel_for(tx, wishes, here)
    night = before or Night(tx.server.id, day, minute, zone, channel)
    hands = wishes.hands or night.hands
    return replace(night, day=day, minute=minute, zone=zone, channel=channel, hands=hands)


def _call_off_lobby(tx: Transaction, night: Night, why: Why, by: Who | None = None) -> bool:
    """Calls off a night that is open for entry. It will open again if it is still wanted."""
    entering = weekly.open_lobby(tx)
    if entering:
        night.starts = entering.night
        ending.call_off(tx, entering, why, by)
        clock.save(tx, entering)
    return entering is not None


def _logged(night: Night) -> str:
    return " ".join(map(str, (*night.when, night.channel, night.hands)))
