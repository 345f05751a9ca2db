"""Admins who click through `/casino setup` and `/casino settings`, and set game nights."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.simulation import jobs
from tests.simulation.acts import Act, Intent
from tests.simulation.channels import menus, parts
from tests.simulation.tables import CHIP

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ZONES = ("UTC", "UTC", "Europe/London", "Asia/Kolkata", "America/Los_Angeles")
# Mostly soon, so that it is played within a spell. The longest waits for its entry to open.
_SECONDS_AHEAD = (70, 70, 70, 100, 100, 3700)
_PRIZES = (("100", 100 * CHIP), ("0.01", 1), ("off", 0))
# The settings whose menus are used. The model finds each under the same name.
_PICKED = ("preset", "pace", "solo")


class Panels:
    def __init__(self, world):
        self._world, self._rng = world, world.rng

    def set_night(self, channel):
        world, rng = self._world, self._rng
        night, chance = world.models[channel.server].nights.night, rng.random()
        if night and chance < 0.1:
            self._type(channel, jobs.NIGHT_OFF, {"state": "off"}, off=True)
        elif night and chance < 0.3:
            self._type(channel, jobs.SET_NIGHT, {}, off=False)
        elif night and chance < 0.5:
            text, prize = rng.choice(_PRIZES)
            self._type(channel, jobs.SET_NIGHT, {"prize": prize}, prize=text)
        elif night and chance < 0.6:
            self._type(channel, jobs.SET_NIGHT, {"channel": channel.id}, channel=channel)
        elif night and chance < 0.9 and self._is_being_played(channel.server):
            # Otherwise each is moved again before it can start.
            self._type(channel, None, None)
        else:
            zone = rng.choice(_ZONES)
            at = datetime.fromtimestamp(world.loop.now + rng.choice(_SECONDS_AHEAD), ZoneInfo(zone))
            details = {"day": at.weekday(), "minute": at.hour * 60 + at.minute}
            same = {"zone": zone, "hands": 5}
            when = {"day": _DAYS[at.weekday()], "time": f"{at:%H:%M}"}
            self._type(channel, jobs.SET_NIGHT, details | same, **when, **same)

    def _is_being_played(self, server):
        return any(
            tournament.night for tournament in self._world.models[server].tournaments.live.values()
        )

    def _type(self, where, job, details, /, **options):
        crowd = self._world.crowd
        crowd.type(where, crowd.anyone(), "casino gamenight", Intent(job, details), **options)

    def see(self, act, posted):
        """They use one control of each page, until they lose interest."""
        world, rng = self._world, self._rng
        choices = list(self._choices(posted, act.user))
        if choices and rng.random() < 0.93:
            # Onward, since Play is on the last page.
            control, value, intent = choices[-1] if rng.random() < 0.5 else rng.choice(choices)
            playing = parts(control)[1] == "play"
            world.counts["presses of Play"] += playing
            for _ in range(2 if playing else 1):
                press = Act(act.channel, act.user, replace(intent), None, {}, control, posted)
                press.picked = value
                world.send(press, rng.uniform(0.2, 1.5))

    def _choices(self, posted, user):
        """Each as (its id, what to pick if it is a menu, the intent)."""
        offered, play = menus(posted.body), None
        for control in posted.buttons:
            _, action, *values = parts(control)
            if action == "settings":
                yield control, None, Intent(None)
            elif action == "play":
                play = control, None, Intent(jobs.GO_SOLO, "usual", owner=user)
            elif action == "choose" and values[1:] == ["night", "off"]:
                yield control, None, Intent(jobs.NIGHT_OFF, {"state": "off"})
            elif action == "choose" and values[1] == "night":
                yield control, None, Intent(jobs.PICK_NIGHT, {})
            elif control in offered:
                value = self._rng.choice(offered[control])
                if intent := _meaning(values[1], value):
                    yield control, value, intent
        if play:
            yield play


def _meaning(name, value):
    if name in _PICKED:
        return Intent(jobs.EDIT, {name: value})
    if name == "night.day":
        return Intent(jobs.PICK_NIGHT, {"day": _DAYS.index(value)})
    if name == "night.time":
        return Intent(jobs.PICK_NIGHT, {"minute": int(value[:2]) * 60 + int(value[3:])})
    if name.startswith("night.zone"):
        return Intent(jobs.PICK_NIGHT, {"zone": value})
    return None
