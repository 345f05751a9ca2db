"""A server's tables, followed from job to job, and the chips that they take and pay."""

from tests.simulation import jobs
from tests.simulation.broken import Broken
from tests.simulation.skill import DAY
from tests.simulation.tables import Table, parse, recorded, stored

# Enough for checking messages that are still on their way.
ROUNDS_KEPT = 400
# The bot is given this limit in place of its own, which a server of three channels cannot reach.
MOST_STAKES = 2


class Floor:
    def __init__(self, model, clock):
        self._model, self._clock, self._counts = model, clock, model.counts
        # By id, and by channel and owner.
        self.tables, self.at = {}, {}
        self.rounds = {}
        # As the job began, and so far: one job can deal at several tables, in any order.
        self.last_round = self._newest = 0
        self.players_back_at = 0

    def in_hand(self, user):
        return any(table.in_hand(user) for table in self.tables.values())

    def is_dealt_in(self, user):
        return any(table.open and user in table.open.users for table in self.tables.values())

    def follow(self, cause, rows, records, bet):
        """`rows` are the tables that a job wrote, and `bet` is what its player staked."""
        asked = cause.act and (cause.act.channel.id, cause.act.intent.owner)
        for number, row in rows.items():
            if row and number not in self.tables:
                self.tables[number] = self.at[row[:2]] = Table(*row[:3])
        finished = {}
        for _, record in sorted(records.items()):
            round_ = recorded(record)
            finished.setdefault(self._home(round_, record[1], asked, bet), []).append(round_)
        decisions = 0
        for number, row in rows.items():
            if (table := self.tables.get(number)) is None:
                continue
            if row is None:
                self._remove(number, cause)
                continue
            *place, version, state = row
            if version != table.version:
                table.changed(version, self._model.step, cause.at)
            here = tuple(place) == asked and cause.job in jobs.AT_TABLE
            if here:
                self._note_request(table, state, cause, bet)
            if state != table.state or (bet and here):
                ended = finished.pop(table, [])
                decisions += self._follow(table, state, ended, cause, bet if here else None, here)
        if finished:
            raise Broken("a round was recorded, and its table did not change")
        if cause.job == jobs.MOVE and decisions != 1:
            raise Broken(f"one accepted move made {decisions} decisions")
        if bet:
            self._check_one_stake(*asked, cause.act.user)
        self.last_round = self._newest

    def restored(self, rows, last_round):
        """A table is as the backup had it, or else every stake at it has gone back."""
        self.last_round = self._newest = last_round
        for number, table in list(self.tables.items()):
            row = rows.get(number)
            state = parse(row[3]) if row else {"open": None, "bets": ()}
            if state["open"] or any(bet for _, bet in state["bets"]):
                if row[3] != table.state:
                    raise Broken(f"a restore changed the stakes in {table.channel}")
                continue
            paid = [seat for seat in table.open.seats if seat.settled] if table.open else ()
            self._move_chips(table, {}, None, [])
            for seat in paid:
                self._model.bankrolls[seat.user] += seat.effect
            table.bets, table.open, table.due = dict(state["bets"]), None, {}
            table.away, table.dealt_into = set(), {}
            if not table.live:
                table.pace, table.ended_at = None, 0
            if row:
                table.version, table.state = row[2:]
            else:
                del self.tables[number], self.at[table.channel, table.owner]

    def check_full(self, cause):
        """A newcomer has been told that every seat is taken."""
        table, settings = self.at[cause.act.channel.id, 0], self._model.settings
        staying = len(table.bets) - len(table.surely_gone(settings, cause.at))
        if staying < settings["rules"]["seats"]:
            raise Broken(f"{cause.act.user} was kept out by someone who had gone")
        self._counts["newcomers who found a table full"] += 1

    def _home(self, round_, channel, asked, bet):
        """A record names only its channel, where a player has a stake at one table."""
        user = round_.users[0]
        tables = list(filter(None, (self.at.get((channel, owner)) for owner in (0, user))))
        for table in tables:
            if table.open and table.open.id == round_.id:
                return table
        for table in tables:
            if table.bets.get(user):
                return table
        if not bet:
            raise Broken(f"round {round_.id} was dealt with no bet")
        return self.at[asked]

    def _remove(self, number, cause):
        table = self.tables.pop(number)
        del self.at[table.channel, table.owner]
        leaving = cause.job == jobs.DELETE and table.owner == cause.act.user and not table.open
        if table.live and not leaving:
            raise Broken(f"the table in {table.channel} vanished with players at it")
        self._move_chips(table, {}, None, [])

    def _note_request(self, table, state, cause, bet):
        model = self._model
        table.acted(cause.act.user, cause.at)
        if cause.job == jobs.SET_PACE:
            table.pace = cause.act.intent.details
        elif table.owner and (bet or cause.job == jobs.BET_SOLO):
            forced, when = model.settings["solo"] == "private", (model.step, self._clock())
            private = model.choices.choose(cause.act, table, forced, when)
            if private != table.private:
                table.privacy.append((table.version, private))
            if parse(state)["private"] and not private:
                raise Broken(f"{cause.act.user} was made to play privately, by {cause.act}")

    def _check_one_stake(self, channel, _, user):
        places = filter(None, (self.at.get((channel, owner)) for owner in (0, user)))
        if sum(table.has_stake(user) for table in places) > 1:
            raise Broken(f"{user} has a stake at two of a channel's tables")
        if sum(table.has_stake(user) for table in self.tables.values()) > MOST_STAKES:
            raise Broken(f"{user} has a stake at over {MOST_STAKES} tables")

    def _follow(self, table, text, finished, cause, bet, here):
        """Brings a table up to date, and returns how many decisions were made at it."""
        state, before = parse(text), table.open
        now_open = stored(state["open"]) if state["open"] else None
        rounds = [*finished, now_open] if now_open else finished
        if (now_open and not now_open.deciding) or any(round_.deciding for round_ in finished):
            raise Broken("a round ended before its last decision, or stayed open after it")
        if before and not (rounds and rounds[0].id == before.id):
            raise Broken(f"round {before.id} vanished without being settled")

        placed = table.bets | {cause.act.user: bet} if bet else dict(table.bets)
        made = self._check_moves(table, rounds[0], cause) if before else []
        dealt = rounds[bool(before) :]
        for round_ in dealt:
            self._check_deal(table, round_, placed, cause)
        bets = dict(state["bets"])
        rules = self._model.settings["rules"]
        # One that the limits have left behind goes back at the deal, and its player stays seated.
        unfit = {u for u, n in placed.items() if not rules["min_bet"] <= n <= rules["max_bet"]}
        if any(n != placed.get(u, 0) and (n or u not in unfit) for u, n in bets.items()):
            raise Broken(f"the bets are {bets}, but those placed were {placed}")
        if table.owner and bets.keys() - {table.owner}:
            raise Broken(f"{bets} are seated at the solo table of {table.owner}")
        if lost := table.bets.keys() - bets.keys():
            self._check_unseated(table, lost, cause, here, bet)

        for round_ in rounds:
            self.rounds[round_.id] = round_
            owed = before.unsettled if before and round_.id == before.id else round_.users
            for seat in round_.seats:
                if seat.user in owed and seat.user not in round_.unsettled:
                    self._model.boards.won(seat.user, seat.effect, round_.id)
                    self._model.badges.seat_settled(seat, table.private)
        while len(self.rounds) > ROUNDS_KEPT:
            del self.rounds[next(iter(self.rounds))]
        self._move_chips(table, bets, now_open, finished)
        table.note_decisions(now_open, made, cause, self._clock())
        if not state["last"]:
            # With its last round erased, a table cannot tell an old button from a new one.
            table.dealt_into = dict.fromkeys(now_open.users, now_open.id) if now_open else {}
        table.state, table.bets, table.open = text, bets, now_open
        table.note_company(self._model.settings["turn_seconds"])
        table.away &= bets.keys()
        if not table.live:
            table.pace, table.ended_at = None, 0
        elif finished:
            table.ended_at = cause.at
        return len(made)

    def _check_unseated(self, table, lost, cause, here, bet):
        if cause.job in jobs.CLOSINGS:
            return
        settings, rules = self._model.settings, self._model.settings["rules"]
        if cause.job in jobs.LEAVINGS and not here:
            lost = lost - {cause.act.intent.about or cause.act.user}
        # The cap on hands is not modelled, so under one any bet may come back.
        crowded = len(table.bets) + here > rules["seats"] or settings["hands_a_day"]
        down = table.bets | {cause.act.user: bet} if bet else table.bets
        for user in lost:
            if not crowded and rules["min_bet"] <= down[user] <= rules["max_bet"]:
                raise Broken(f"{user}'s bet was handed back for no reason")
        idle = [user for user in lost if not down[user]]
        present = [user for user in idle if user not in table.away]
        newcomer = here and cause.act.user not in table.bets
        if present and newcomer:
            table.check_eviction(idle, settings, cause.at)
        elif present and cause.job != jobs.TIME_UP:
            raise Broken(f"{present} lost a seat to {cause.job}")
        self._counts["seats given up to a newcomer"] += bool(newcomer and idle)

    def _move_chips(self, table, bets, now_open, finished):
        effects = {user: -amount for user, amount in bets.items() if amount}
        for seat in now_open.seats if now_open else ():
            effects[seat.user] = effects.get(seat.user, 0) + seat.effect
        bankrolls = self._model.bankrolls
        for user, effect in table.effects.items():
            bankrolls[user] -= effect
        for user, effect in effects.items():
            bankrolls[user] += effect
        for round_ in finished:
            pace = "together" if round_.together else "in turn"
            solo = "private" if table.private else "solo"
            self._counts[f"rounds: {solo if table.owner else pace}"] += 1
            self._counts["rounds"] += 1
            for seat in round_.seats:
                bankrolls[seat.user] += seat.effect
        table.effects = effects

    def _check_deal(self, table, round_, placed, cause):
        settings = self._model.settings
        if round_.id <= self.last_round:
            raise Broken(f"round {round_.id} was dealt or recorded twice")
        if round_.rules != settings["rules"]:
            raise Broken(f"round {round_.id} was not dealt under the server's rules")
        if len(round_.users) > 1 and round_.together != (
            (table.pace or settings["pace"]) == "together"
        ):
            raise Broken(f"round {round_.id} was not dealt at the table's pace")
        if round_.history:
            raise Broken(f"{cause.job} dealt round {round_.id} and also moved in it")
        for user, bet in zip(round_.users, round_.bets, strict=True):
            if placed.pop(user, None) != bet:
                raise Broken(f"{user} was dealt in for {bet}, which they had not bet")
            table.dealt_into[user] = round_.id
            self._model.dealt_day[user] = cause.at // DAY
        self._newest = max(self._newest, round_.id)

    def _check_moves(self, table, after, cause):
        made = table.moves_made(after)
        if not made:
            return made
        if cause.job == jobs.MOVE:
            table.check_move(cause.act, made)
            table.acted(cause.act.user, cause.at)
            self._counts[f"move: {made[0][1].partition(':')[0]}"] += 1
        elif any(move not in ("stand", "decline") for _, move in made):
            raise Broken(f"{cause.job} made {made} for a player")
        elif cause.job == jobs.TIME_UP:
            unseen = table.check_timeouts(made, cause, self.players_back_at)
            self._counts["decisions timed out"] += len(made)
            self._counts["decisions timed out unseen, after an hour"] += unseen
        elif cause.job not in jobs.CLOSINGS:
            raise Broken(f"{cause.job} made {made} for a player")
        return made
