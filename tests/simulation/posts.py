"""What the outbox owes each server: every post once, and prize roles on the right people."""

import re
from collections import Counter, deque

from tests.simulation import jobs
from tests.simulation.broken import Broken

_SEASON_OVER = re.compile(r"Season ([\d,]+) is over")
# Admins and moderators give each act a reason of its own.
_REASON = re.compile(r"\bcase(\d+)\b")
_PRIZES = ("champion_role", "skill_role")


def is_results(text):
    """Of a season or a week."""
    return bool(_SEASON_OVER.search(text)) or "## 📅" in text


class Posts:
    def __init__(self, world):
        self._world = world
        # By channel and subject: how many are still to come, and how many more may.
        self._due, self._allowed = Counter(), Counter()
        self._bodies, self._latest = set(), deque(maxlen=20)
        # Those owed to a channel because it was the one for announcements.
        self._announced = set()
        # (server, user, role)
        self.roles = set()

    def committed(self, cause, model):
        settings, ended = model.settings, model.boards.ended
        while ended:
            season, job, named = ended.pop()
            if channel := settings["announce_channel"]:
                self._owe(channel, f"the end of season {season}", named)
                self._announced.add((channel, f"the end of season {season}"))
            elif job == jobs.END_MONTH:
                self._owe(settings["season_channel"], f"the end of season {season}", True)
            else:
                for place in self._world.channels.values():
                    self._allowed[place.id, f"the end of season {season}"] += 1
        reason = cause.act and cause.act.intent.job == cause.job and cause.act.options.get("reason")
        if reason and settings["log_channel"]:
            self._owe(settings["log_channel"], reason, True)
        if cause.job in (jobs.DELETE, jobs.RESET):
            # What they erase can no longer be posted as it was.
            for key in [key for key in self._due if self._is_in(key[0], model)]:
                if key[1].startswith("case") or cause.job == jobs.RESET:
                    self._allowed[key] += self._due.pop(key)
        for key in list(self._announced):
            if self._is_in(key[0], model) and key[0] != settings["announce_channel"]:
                self._announced.remove(key)
                # Unless it is on its way already, it follows the setting.
                if self._due.pop(key, 0):
                    for place in self._world.channels.values():
                        self._allowed[place.id, key[1]] += 1

    def in_outbox(self):
        """At the most. The bot may not yet have heard that the latest posts landed."""
        return self._due + self._allowed + Counter(self._latest)

    def restored(self, waiting):
        """What was `waiting` in the backup's outbox may be sent again."""
        self._due, self._allowed = Counter(), Counter(waiting)
        self._bodies, self._announced = set(), set()

    def _is_in(self, channel, model):
        return self._world.models[self._world.channels[channel].server] is model

    def _owe(self, channel, subject, surely):
        (self._due if surely else self._allowed)[channel, subject] += 1

    def posted(self, channel, text, nonce):
        """A post that is neither a table nor anyone's answer."""
        self._world.counts["outbox posts"] += 1
        if nonce in self._bodies:
            raise Broken(f"this was posted twice: {text!r}")
        self._bodies.add(nonce)
        subjects = [f"the end of season {n.replace(',', '')}" for n in _SEASON_OVER.findall(text)]
        for subject in (*subjects, *(f"case{number}" for number in _REASON.findall(text))):
            key = self._meant_for(channel, subject)
            left = self._due if self._due[key] else self._allowed
            if not left[key]:
                raise Broken(f"{subject} was posted twice, or unasked")
            self._latest.append(key)
            left[key] -= 1
            if not left[key]:
                del left[key]

    def _meant_for(self, channel, subject):
        """A season's results whose channel has gone wait for the next one that is chosen."""
        waiting = [key for key in self._due + self._allowed if key[1] == subject]
        if (channel.id, subject) not in waiting and not subject.startswith("case"):
            for key in waiting:
                place = self._world.channels[key[0]]
                if place.deleted and place.server == channel.server:
                    return key
        return channel.id, subject

    def prizes(self):
        """Each (server, user, role) that has been won."""
        now = self._world.loop.now
        return {
            (server, user, model.settings[setting])
            for server, model in self._world.models.items()
            for setting, user in zip(_PRIZES, model.boards.champions(now), strict=True)
            if user and model.settings[setting]
        }

    def owed(self):
        """The first thing that the bot has yet to do, if there is any."""
        world, now = self._world, self._world.loop.now
        for channel, subject in list(self._due):
            if not world.channels[channel].deleted:
                return f"{subject} has not been posted"
            self._allowed[channel, subject] += self._due.pop((channel, subject))
        for model in world.models.values():
            boards = model.boards
            if model.paused_for:
                return f"{model.paused_for.job} has not been finished"
            if boards.ending == boards.season or (boards.month_ends or now) < now - 60:
                return f"season {boards.season} has not ended"
            if any(until < now - 60 for until in boards.bans.values()):
                return "a ban has not ended"
        wanted = self.prizes()
        # The bot cannot know that someone is back until they use it.
        optional = {prize for prize in wanted if prize[1] in world.members[prize[0]].unseen}
        if wrong := (wanted ^ self.roles) - optional:
            return f"prize roles are wrong: {wrong}"
        return None
