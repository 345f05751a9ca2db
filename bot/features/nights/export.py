"""The export's game night, its reminders and its points."""

from bot.core.export import forms, shapes
from bot.core.export.section import RowSection
from bot.features.nights import schedule, zones
from bot.features.nights.board import SCORES
from bot.features.nights.store import GAME_NIGHTS, REMINDERS, State
from bot.game.tournament import FEWEST_HANDS, MOST_HANDS


def _known_zone(name: str) -> str:
    if name not in zones.names():
        raise ValueError
    return name


# The night's timer is not exported. `weekly.go_on_after_restore` sets it after an import.
NIGHT = RowSection(
    "game_nights",
    GAME_NIGHTS,
    ("server",),
    about="giver",
    needs_account=False,
    day=forms.stated(str, "a day like friday", schedule.DAYS.index, schedule.DAYS.__getitem__),
    minute=forms.whole(0, schedule.MINUTES_A_DAY - 1),
    zone=forms.stated(str, "a time zone like Europe/London", _known_zone),
    channel=forms.ID,
    hands=forms.whole(FEWEST_HANDS, MOST_HANDS),
    prize=forms.BANKROLL,
    giver_name=forms.NAME,
    state=forms.one_of({str(state): state for state in State}),
    starts=forms.TIME,
)
REMINDED = RowSection(
    "night_reminders", REMINDERS, ("user",), needs_account=False, wanted=forms.BIT
)
POINTS = RowSection("night_scores", SCORES, ("user", "period"), at=forms.TIME, gone=shapes.GONE)
