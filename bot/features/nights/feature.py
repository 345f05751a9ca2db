"""The game nights' record."""

from bot.core import events
from bot.core.feature import Feature
from bot.core.help import Page
from bot.core.storage import Erased, Exempt, StoredTable
from bot.features.nights import board, export, messages, service, weekly
from bot.features.table.closing import CLOSING
from bot.features.tournament import ending, views
from bot.words import N_

NIGHTS = Feature(
    tables=(
        StoredTable(
            "game_nights",
            Erased.WITH_SERVER,
            export.NIGHT,
            Exempt("It has one row a server."),
            service.forget,
        ),
        StoredTable(
            "night_reminders",
            Erased.WITH_PLAYER,
            export.REMINDED,
            Exempt("It has one row a member, which stands until they change it."),
        ),
        StoredTable(
            "night_scores",
            Erased.WITH_PLAYER,
            export.POINTS,
            Exempt("The league prunes every board."),
        ),
    ),
    sections=(export.NIGHT, export.REMINDED, export.POINTS),
    jobs=(weekly.OPEN,),
    boards=(board.NIGHTS_BOARD,),
    listeners=(
        ending.ENDED.calls(weekly.follow_ending),
        views.NEXT_NIGHT.calls(service.next_night),
        CLOSING.calls(weekly.follow_closing),
        events.WENT_BACK.calls(weekly.go_on_after_restore),
    ),
    help={
        "nights": Page(board.NIGHTS_BOARD.name, [*messages.HELP], lambda place: place.has_bot_user)
    },
    log_lines=messages.LOG_LINES,
    log_authors=dict.fromkeys(("night_paused", "night_shut", "night_skipped"), N_("The bot")),
)
