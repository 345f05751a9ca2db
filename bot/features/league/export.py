"""The export's league: every period's scores, and this season's table."""

import re
from collections.abc import Iterator
from typing import Any

from bot.core.export import forms, shapes
from bot.core.export.forms import Json
from bot.core.export.section import Loading, RowSection, Section, Writing
from bot.core.export.sections import ServerNumber
from bot.core.leaderboards import ALL_TIME, season_period
from bot.core.players import PLAYERS
from bot.core.settings import read_settings
from bot.features.league import service as league
from bot.features.league import store
from bot.features.league.store import Score
from bot.game.chips import exact

_SEASON = re.compile(r"(season|champion) ([0-9]{1,15})")


class _Scores(RowSection[Score]):
    def restore(self, into: Loading) -> None:
        if not into.has("season"):
            into.each(self.key, lambda values: _catch_up(into, self.read(into, values)))
        super().restore(into)

    def read(self, into: Loading, values: Any) -> Score:
        return self.shape.read(values, server=into.server.id, at=into.now)

    def keep(self, into: Loading, row: Score) -> None:
        super().keep(into, row)
        into.server.last_entry = max(into.server.last_entry, row.entry)
        if row.period == season_period(into.server.season):
            player = PLAYERS.get(into.db, row.server, row.user)
            if player and player.score != row.winnings:
                player.score = row.winnings
                PLAYERS.put(into.db, player)


def _catch_up(into: Loading, score: Score) -> None:
    """With its number left out, the season is the latest that the scores speak of."""
    if found := _SEASON.fullmatch(score.period):
        into.server.season = max(into.server.season, int(found[2]) + (found[1] == "champion"))


class _League(Section):
    def of_server(self, out: Writing) -> Iterator[Json]:
        for score in store.in_order(out.db, out.server.id, season_period(out.server.season)):
            yield {"user": str(score.user), "winnings": exact(score.winnings)}

    def restore(self, into: Loading) -> None:
        """It repeats a part of the scores, so it is read only when they are left out."""

        def enter(values: Any) -> None:
            if not isinstance(values, dict):
                raise forms.Wrong("an object", values)
            entry = into.server.last_entry + 1
            for period in (season_period(into.server.season), ALL_TIME):
                SCORES.load(into, values | {"period": period, "entry": entry})

        if not into.has(SCORES.key):
            into.each(self.key, enter)


SCORES = _Scores(
    "scores",
    store.LEAGUE,
    ("user", "period"),
    winnings=forms.amount(1),
    at=forms.TIME,
    gone=shapes.GONE,
)
LEAGUE = _League("league")


class _SeasonDue(ServerNumber):
    def restore(self, into: Loading) -> None:
        """A monthly season must end, even if its date was left out."""
        super().restore(into)
        if read_settings(into.server.settings).season_channel:
            into.server.season_due = into.server.season_due or league.next_month(into.now)


SEASON_DUE = _SeasonDue("season_due", forms.TIME)
