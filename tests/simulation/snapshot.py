"""The bot's rows, as the simulation's own SQL sees them.

Triggers report each row as it is written, so a job costs no reading. `at_rest` reads them all, to
show that the file agrees.
"""

from collections import defaultdict

# Each table's key within a server, and the columns that are watched.
_WATCHED = {
    "servers": ((), ("settings", "season", "job")),
    "players": (("user",), ("bankroll", "gone", "last_bet")),
    "bans": (("user",), ("until",)),
    "tables": (("id",), ("channel", "owner", "version", "state")),
    "shoes": (("id",), ("seed", "salt", "decks")),
    "league": (("user", "period"), ("winnings", "entry", "gone")),
    "skill_scores": (("user", "period"), ("points", "milliseconds", "gone")),
    "challenges": (("user", "day"), ("answers", "score")),
    "tournaments": (("id",), ("stage", "seed", "dealers")),
    "entrants": (("tournament", "number"), ("user", "stack", "place", "prize", "withdrew")),
    "entrant_hands": (("tournament", "hand", "number"), ("bet", "moves")),
    "game_nights": ((), ("day", "minute", "zone", "channel", "hands", "prize", "giver", "state")),
    "night_reminders": (("user",), ("wanted",)),
    "badges": (("user", "badge"), ("at", "public")),
    "night_scores": (("user", "period"), ("points", "nights")),
}
_ROUND = """
CREATE TEMP TRIGGER round_ended AFTER INSERT ON main.rounds BEGIN SELECT ended(
    new.server, new.id, new.channel, (SELECT rules FROM rulebooks WHERE id = new.rulebook),
    new.seats, new.cards, new.movers, new.shoe, new.next_shoes, new.position
); END
"""


def nothing():
    """By table, then key."""
    return {name: {} for name in _WATCHED}


class Watch:
    """Its triggers are temporary, so the file is unchanged."""

    def __init__(self, db):
        self._changes = {}
        db.create_function("written", -1, self._note)
        db.create_function("ended", -1, self._note_round)
        db.execute(_ROUND)
        for name, (key, values) in _WATCHED.items():
            named = [_server(name), *key]
            gone, written = (
                _call(name, key, "old", named),
                _call(name, key, "new", [*named, *values]),
            )
            moved = " OR ".join(f"old.{column} != new.{column}" for column in named)
            for number, (event, then) in enumerate(
                (
                    ("INSERT", written),
                    ("DELETE", gone),
                    (
                        f"UPDATE OF {', '.join([*named, *values])}",
                        f"{gone} WHERE {moved}; {written}",
                    ),
                )
            ):
                trigger = f"{name}_{number} AFTER {event} ON main.{name}"
                db.execute(f"CREATE TEMP TRIGGER {trigger} BEGIN {then}; END")

    def take(self):
        """What was written since the last call, by server, table and key. None is a deleted row."""
        changes, self._changes = self._changes, {}
        return changes

    def _of(self, server):
        return self._changes.get(server) or self._changes.setdefault(server, defaultdict(dict))

    def _note(self, name, width, server, *row):
        self._of(server)[name][_key(row, width)] = row[width:] or None

    def _note_round(self, server, *row):
        self._of(server)["rounds"][row[0]] = row


def at_rest(db, server):
    saved = nothing()
    for name, (key, values) in _WATCHED.items():
        query = f"SELECT {', '.join([*key, *values])} FROM {name} WHERE {_server(name)} = ?"
        saved[name] = {_key(row, len(key)): row[len(key) :] for row in db.execute(query, (server,))}
    return saved


def _call(name, key, row, columns):
    given = ", ".join(f"{row}.{column}" for column in columns)
    return f"SELECT written('{name}', {len(key)}, {given})"


def _server(name):
    return "id" if name == "servers" else "server"


def _key(row, width):
    return row[0] if width == 1 else row[:width]
