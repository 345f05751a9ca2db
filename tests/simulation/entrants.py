"""Those who open, enter and play tournaments. They answer their panels as these are drawn."""

from tests.simulation import jobs
from tests.simulation.acts import Intent
from tests.simulation.channels import parts
from tests.simulation.tables import CHIP

_PRIZES = (("100", 100 * CHIP), ("0.01", 1), ("1000.01", 100_001), (None, 0))
_JOBS = {"enter": jobs.ENTER, "leave": jobs.LEAVE, "start": "lobby.start_now", "off": jobs.CALL_OFF}


class Entrants:
    def __init__(self, world):
        self._world, self._rng = world, world.rng

    def open_one(self, channel):
        crowd, (text, prize) = self._world.crowd, self._rng.choice(_PRIZES)
        wait = self._rng.choice((10, 10, 30, 30, 150))
        intent = Intent(jobs.OPEN_TOURNAMENT, (5, prize, wait))
        options = {"hands": 5, "starts_in": f"{wait}s", "prize": text}
        crowd.type(channel, crowd.anyone(), "tournament", intent, **options)

    def type_as_one(self, channel, user):
        """A bet or a move for the tournament, whether or not it is ready for either."""
        self._world.counts["commands typed for a tournament"] += 1
        crowd = self._world.crowd
        if self._rng.random() < 0.6:
            crowd.type(channel, user, "bet", Intent(jobs.BET, 50 * CHIP), amount="50")
        else:
            move = self._rng.choice(("hit", "stand"))
            crowd.type(channel, user, move, Intent(jobs.MOVE, move))

    def carry_on_typing(self, tournaments):
        """Some have not noticed that they are out, or that it is over."""
        world = self._world
        while tournaments.just_done:
            channel, user = tournaments.just_done.pop()
            if self._rng.random() < 0.5:
                wait = self._rng.choice((0.01, 0.5, 3, 20, 55, 65))
                world.loop.outside(wait, self.type_as_one, world.channels[channel], user)

    def meddle(self, channel):
        """Any button of the public message, or the command that moves it down."""
        boards = [posted for posted in channel.boards.values() if posted.buttons]
        live = self._world.models[channel.server].tournaments.live.values()
        tournament = next(
            (tournament for tournament in live if tournament.channel == channel.id), None
        )
        if tournament and self._rng.random() < 0.3:
            self.open_one(channel)
        elif tournament and boards:
            user = self._rng.choice([e.user for e in tournament.entrants] or self._world.users)
            posted = self._rng.choice(boards)
            weights = [0.15 if ":off:" in button else 1 for button in posted.buttons]
            self._world.crowd.press(
                channel, user, posted, *self._rng.choices(posted.buttons, weights)
            )

    def flock_to(self, channel, lobby):
        crowd, rng = self._world.crowd, self._rng
        for user in rng.sample(self._world.users, rng.randint(1, 5)):
            crowd.press(channel, user, lobby, lobby.buttons[0], rng.uniform(0.2, 8))
        for button in (button for button in lobby.buttons if ":night:remind" in button):
            for user in rng.sample(self._world.users, 4):
                crowd.press(channel, user, lobby, button, rng.uniform(0.2, 8))

    def see(self, act, posted, before):
        """`before` is the buttons that the message had."""
        crowd, rng = self._world.crowd, self._rng
        actions = {button: parts(button)[2] for button in posted.buttons}
        if posted.buttons == before:
            return
        if actions[posted.buttons[0]] == "enter" and not posted.viewer:
            self.flock_to(act.channel, posted)
        if posted.viewer and rng.random() < 0.15:
            self._world.loop.outside(rng.uniform(0, 5), self.type_as_one, act.channel, act.user)
        wanted = [button for button, action in actions.items() if action in ("bet", "move")]
        leaving = [button for button, action in actions.items() if action == "leave"]
        if posted.viewer and (choice := leaving if rng.random() < 0.05 else wanted):
            for _ in range(rng.choices((0, 1, 2), (1, 20, 2))[0]):
                wait = rng.choice((0.2, 0.5, 1, 2) * 8 + (14.9, 19.9))
                crowd.press(act.channel, posted.viewer, posted, rng.choice(choice), wait)


def meaning(action, _number, *values):
    if action == "bet":
        return Intent(jobs.SECRET_BET, int(values[1]) * CHIP, int(values[0]))
    if action == "move":
        return Intent(jobs.ENTRANTS_MOVE, values[0], (int(values[1]), int(values[2])))
    return Intent(_JOBS.get(action))
