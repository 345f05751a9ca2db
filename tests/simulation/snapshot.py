"""One server's rows, read with the simulation's own SQL."""

from typing import NamedTuple

_NEW_ROUNDS = """
SELECT r.id, channel, rules, seats, cards FROM temp.new_rounds AS n
CROSS JOIN rounds AS r ON r.server = n.server AND r.id = n.id
CROSS JOIN rulebooks AS b ON b.id = r.rulebook ORDER BY r.id
"""


class Snapshot(NamedTuple):
    server: int
    settings: str | None
    bankrolls: dict
    # (channel, version, state)
    tables: list
    # The rounds recorded since the last look: (id, channel, rules, seats, cards)
    finished: list


def watch(db):
    """Temporary, so the file is unchanged; in the transaction, so a rollback takes it back."""
    db.executescript("""
        CREATE TEMP TABLE new_rounds (server, id);
        CREATE TEMP TRIGGER note_round AFTER INSERT ON main.rounds
        BEGIN INSERT INTO new_rounds VALUES (new.server, new.id); END;
    """)


def take(db, server):
    """After a job, on the connection being watched."""
    finished = db.execute(_NEW_ROUNDS).fetchall()
    if finished:
        db.execute("DELETE FROM temp.new_rounds")
    return at_rest(db, server, finished)


def at_rest(db, server, finished=()):
    key = (server,)
    settings = db.execute("SELECT settings FROM servers WHERE id = ?", key).fetchone()
    return Snapshot(
        server,
        settings and settings[0],
        dict(db.execute("SELECT user, bankroll FROM players WHERE server = ?", key)),
        db.execute("SELECT channel, version, state FROM tables WHERE server = ?", key).fetchall(),
        finished,
    )
