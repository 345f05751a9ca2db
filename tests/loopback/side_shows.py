"""What goes on beside a crowd's tables while the bot is killed. Each has a server of its own.

`play` carries on from whatever is on show, until it is cancelled. `check` sets what was seen
against the disk, and returns counts.
"""

import asyncio
import itertools
import time
from collections import Counter
from datetime import UTC, datetime, timedelta

from bot.chat.intake import UNAVAILABLE
from bot.features.nights.schedule import DAYS
from bot.features.table import rounds
from bot.features.table import store as table_store
from tests.loopback.player import Player
from tests.loopback.waiting import until

CHIP = 100
SHORTEST_TURN, SHORTEST_BETTING = 5, 3
WEEK = 7 * 86_400


def _stopping(answer):
    return UNAVAILABLE in answer.text


class _Show:
    def __init__(self, discord, chance, people):
        self.discord, self.chance = discord, chance
        self.guild = discord.add_guild()
        self.channel = self.guild.add_channel()
        self.admin = Player(discord, self.channel, "Admin", admin=True)
        self.players = [Player(discord, self.channel, f"Player {n}") for n in range(people)]

    async def set_up(self):
        pass


class Tournaments(_Show):
    """One after another, each for a prize. The entrants have no other chips to win."""

    PRIZE, START = 100 * CHIP + 1, 1000 * CHIP

    def __init__(self, discord, chance):
        super().__init__(discord, chance, 3)
        # (user, the id of a button whose press was answered)
        self._seen = []

    @property
    def _board(self):
        boards = [m for m in self.channel.messages.values() if "My hand" in m.buttons]
        return boards[-1] if boards else None

    async def play(self):
        while True:
            board = self._board
            if board is None or "Call off" not in board.buttons:
                await self.admin.slash(
                    "tournament", hands=5, starts_in="1h", prize="100.01"
                ).answer()
            elif "Start" in board.buttons:
                entering = board.copy()
                for player in self.players:
                    await player.press("Enter", entering).answer()
                asked = await self.admin.press("Start", entering).answer()
                if "Start now" in asked.enabled:
                    await self.admin.press("Start now", asked)
                await until(lambda: not self._board or "Start" not in self._board.buttons)
            else:
                racing = board.copy()
                for player in self.players:
                    await self._act(player, await player.press("My hand", racing).answer())
                await asyncio.sleep(0.01)

    async def _act(self, player, panel):
        if labels := [x for x in panel.enabled if x in ("Bet 100", "Hit", "Stand", "Double")]:
            label = self.chance.choice(labels)
            button = panel.buttons[label]["custom_id"]
            if not _stopping(await player.press(label, panel).answer()):
                self._seen.append((player.id, button))

    def check(self, db):
        server = (self.guild.id,)
        plays = db.execute(
            "SELECT user, tournament, hand, h.bet, moves FROM entrant_hands AS h"
            " JOIN entrants USING (server, tournament, number) WHERE server = ?"
            " UNION ALL SELECT user, tournament, hand, bet, '' FROM entrants AS e"
            " JOIN tournaments AS t ON (t.server, t.id) = (e.server, tournament)"
            " WHERE e.server = ? AND stage IN ('betting', 'dealing')",
            server * 2,
        )
        saved = set()
        for user, number, hand, bet, moves in plays:
            saved.add((user, f"bj:tournament:bet:{number}:{hand}:{bet // CHIP}"))
            for step, move in enumerate(moves.split()):
                saved.add((user, f"bj:tournament:move:{number}:{move}:{hand}:{step}"))
        assert saved >= set(self._seen), f"seen, but not on disk: {set(self._seen) - saved}"
        winners = db.execute(
            "SELECT tournament, user FROM entrants AS e JOIN tournaments AS t"
            " ON (t.server, t.id) = (e.server, tournament)"
            " WHERE e.server = ? AND stage = 'finished' AND place = 1",
            server,
        ).fetchall()
        sharing, due = Counter(number for number, _ in winners), Counter()
        for number, user in winners:
            due[user] += self.PRIZE // sharing[number]
        held = db.execute("SELECT user, bankroll FROM players WHERE server = ?", server)
        paid = Counter({user: bankroll - self.START for user, bankroll in held})
        assert paid == due, f"prizes of {paid} were paid, and {due} were won"
        return {"tournaments' bets and moves": len(self._seen), "tournaments paid": len(sharing)}


class GameNights(_Show):
    """An admin keeps moving a night whose entry is due, so it is called off and opens afresh."""

    def __init__(self, discord, chance):
        super().__init__(discord, chance, 1)
        self._minutes_ahead = itertools.cycle((30, 40, 50))
        # What the disk may say: more than one thing while a change has not been answered.
        self._minute, self._reminding, self._presses = {None}, {False}, 0
        # The message of the last night to be moved. The next move waits for a newer one.
        self._moved = None

    @property
    def _offer(self):
        offers = [m for m in self.channel.messages.values() if "Remind me" in m.enabled]
        return offers[-1] if offers else None

    async def play(self):
        while True:
            if self._minute == {None} or self._offer not in (None, self._moved):
                when = datetime.now(UTC) + timedelta(minutes=next(self._minutes_ahead))
                minute, day = when.hour * 60 + when.minute, DAYS[when.weekday()]
                self._minute.add(minute)
                offer = self._offer
                sent = self.admin.slash("casino gamenight", day=day, time=f"{when:%H:%M}")
                if _stopping(await sent.answer()):
                    return
                self._minute, self._moved = {minute}, offer
            if offer := self._offer:
                (reminding,), self._reminding = self._reminding, {False, True}
                if _stopping(await self.players[0].press("Remind me", offer).answer()):
                    return
                self._reminding, self._presses = {not reminding}, self._presses + 1
            await asyncio.sleep(self.chance.uniform(0.05, 0.2))

    def check(self, db):
        def select(query):
            return db.execute(query, (self.guild.id,)).fetchall()

        nights = select("SELECT minute, starts FROM game_nights WHERE server = ?")
        minute, next_one = nights[0] if nights else (None, 0)
        reminding = bool(select("SELECT 1 FROM night_reminders WHERE server = ? AND wanted"))
        assert minute in self._minute, "a game night's time was seen but is not on disk"
        assert reminding in self._reminding, "a press of Remind me was seen but is not on disk"
        self._minute, self._reminding = {minute}, {reminding}
        opened = select("SELECT night, stage FROM tournaments WHERE server = ?")
        lobbies = [night for night, stage in opened if stage == "entering"]
        # It is either open or still to open: never both, and never neither.
        due = [next_one - WEEK] if next_one > time.time() + 3600 else []
        assert lobbies == due, f"the nights open are {lobbies}, and the next is at {next_one}"
        return {"game nights opened": len(opened), "presses of Remind me": self._presses}


class Bans(_Show):
    """One player is banned and let back, again and again."""

    def __init__(self, discord, chance):
        super().__init__(discord, chance, 1)
        # What the disk may say: two things while a change has not been answered.
        self._banned, self._changes = {False}, 0

    async def play(self):
        (player,) = self.players
        while True:
            (banned,) = self._banned
            answer = await player.slash("balance").answer()
            if _stopping(answer):
                return
            assert ("banned" in answer.text) == banned, answer.text
            self._banned = {False, True}
            command = "pit unban" if banned else "pit ban"
            if _stopping(await self.admin.slash(command, player=player).answer()):
                return
            self._banned, self._changes = {not banned}, self._changes + 1
            await asyncio.sleep(0.05)

    def check(self, db):
        banned = bool(
            db.execute("SELECT 1 FROM bans WHERE server = ?", (self.guild.id,)).fetchone()
        )
        assert banned in self._banned, "a ban, or its lifting, was seen but is not on disk"
        self._banned = {banned}
        return {"bans and their liftings": self._changes}


class OneSeat(_Show):
    """Two players want it. Each plays a hand and walks off, and the other keeps asking."""

    def __init__(self, discord, chance):
        super().__init__(discord, chance, 2)
        self._asking = itertools.cycle(self.players)
        self._next = next(self._asking)
        self._dealt = Counter()

    async def set_up(self):
        await self.admin.slash("casino rules", seats=1).answer()
        await self.admin.slash("casino timers", turn=600, betting=SHORTEST_BETTING).answer()
        await self.admin.slash("casino economy", bankroll="1m").answer()

    async def play(self):
        while True:
            for player in self.players:
                await player.slash("stand").answer()
                await player.slash("insure", amount="no").answer()
            if not (await self._next.slash("bet").answer()).private:
                self._dealt[self._next.id] += 1
                self._next = next(self._asking)
            await asyncio.sleep(0.2)

    def check(self, db):
        played = [(past.seats[0].user, past.at) for past in rounds.oldest_first(db, self.guild.id)]
        table = table_store.get(db, self.guild.id, self.channel.id)
        users = [user for user, _ in played] + (table.open.users if table and table.open else [])
        assert Counter(users) >= self._dealt, f"{self._dealt} were seen dealt, and {users} saved"
        taken = [(b[1] - a[1]) for a, b in itertools.pairwise(played) if a[0] != b[0]]
        assert all(after >= SHORTEST_BETTING for after in taken), f"seats taken after {taken} s"
        return {"seats taken from someone who had gone": len(taken)}


class Sleepers(_Show):
    """Nobody moves. One hand is shown, and one is in a channel where every call fails."""

    def __init__(self, discord, chance):
        super().__init__(discord, chance, 1)
        self._unseen = Player(discord, self.guild.add_channel(), "Unseen")
        self._waits = 0

    async def set_up(self):
        await self.admin.slash("casino timers", turn=SHORTEST_TURN).answer()
        await self.admin.slash("casino economy", bankroll="1m").answer()

    async def doze(self, in_play):
        """Takes a whole turn, so only a few lives have it. `in_play(channel)` reads the disk."""
        (seen,), unseen = self.players, self._unseen
        fault = self.discord.faults.add(channel=unseen.channel, error=50001)
        while not in_play(unseen.channel):
            unseen.slash("bet")
            await asyncio.sleep(0.3)
        while not in_play(seen.channel):
            shown_after = time.monotonic()
            await seen.slash("bet").answer()
        await asyncio.sleep(SHORTEST_TURN - 1)
        await until(lambda: not in_play(seen.channel))
        waited = time.monotonic() - shown_after
        assert waited >= SHORTEST_TURN, f"a hand timed out {waited:.2f} s after it was asked for"
        await asyncio.sleep(0.5)
        assert in_play(unseen.channel), "a hand that was never shown timed out"
        fault.times = 0
        while in_play(unseen.channel):
            await unseen.slash("stand").answer()
            await unseen.slash("insure", amount="no").answer()
        self._waits += 1

    async def play(self):
        pass

    def check(self, db):
        return {"unseen hands that outlasted a seen one": self._waits}
