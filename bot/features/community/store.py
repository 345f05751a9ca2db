"""The roles that the bot has given."""

import sqlite3
from dataclasses import dataclass

from bot.core.leaderboards import champion_period
from bot.core.players import NOBODY
from bot.core.servers import SERVERS, Server
from bot.core.settings import read_settings
from bot.db.rows import Rows
from bot.features.coach.board import SKILL_BOARD
from bot.features.league.boards import LEAGUE_BOARD
from bot.features.league.ranking import Ranking

# Each prize role's setting, and the board whose champion holds that role.
PRIZES = {"champion_role": LEAGUE_BOARD, "skill_role": SKILL_BOARD}

# In the log: the bot made a role, or an admin answered for what it could not see of one.
MADE, VOUCHED = "role_made", "role_vouched"


@dataclass(frozen=True, slots=True)
class Given:
    server: int
    user: int
    role: int


GIVEN = Rows(Given, "given_roles")


def given(db: sqlite3.Connection, server: int) -> list[Given]:
    return list(GIVEN.where(db, "server = ?", server))


def remember(db: sqlite3.Connection, one: Given) -> None:
    db.execute("INSERT OR IGNORE INTO given_roles VALUES (?, ?, ?)", GIVEN.values(one))


def forget(db: sqlite3.Connection, one: Given) -> None:
    query = "DELETE FROM given_roles WHERE server = ? AND user = ? AND role = ?"
    db.execute(query, GIVEN.values(one))


def set_by(db: sqlite3.Connection, server: int, setting: str) -> int:
    """The admin who last changed a setting, according to the log."""
    query = "SELECT admin FROM changes WHERE server = ? AND what = ? ORDER BY id DESC LIMIT 1"
    row = db.execute(query, (server, setting)).fetchone()
    return int(row[0]) if row else NOBODY


def is_trusted(db: sqlite3.Connection, server: int, role: int) -> bool:
    query = "SELECT 1 FROM changes WHERE server = ? AND what IN (?, ?) AND after = ?"
    return db.execute(query, (server, MADE, VOUCHED, str(role))).fetchone() is not None


def won(db: sqlite3.Connection, server: Server) -> list[Given]:
    """Each prize and its reigning champion, even one who is off the boards for now."""
    settings, period = read_settings(server.settings), champion_period(server.season - 1)
    return [
        Given(server.id, user, role)
        for setting, board in PRIZES.items()
        if (role := getattr(settings, setting))
        and (user := Ranking(db, board, server.id, period).anyone()) is not None
    ]


def won_everywhere(db: sqlite3.Connection) -> dict[int, list[Given]]:
    servers = (SERVERS.get(db, server) for server in servers_using(db))
    return {server.id: won(db, server) for server in servers if server}


def servers_using(db: sqlite3.Connection) -> list[int]:
    """Those that name a role. One that has removed the bot counts, as it may invite it back."""
    query = """SELECT id FROM servers WHERE settings GLOB '*_role":[0-9]*'"""
    return [server for (server,) in db.execute(query)]
