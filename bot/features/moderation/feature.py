"""The record of bans, strikes and breaks."""

from bot.core import events
from bot.core.feature import Feature
from bot.core.storage import (
    Ended,
    Erased,
    Exempt,
    StoredTable,
)
from bot.features.moderation import breaks, export, messages, store
from bot.features.moderation import service as moderation
from bot.words import N_

_RUNS_ITS_COURSE = Exempt("Deleting one's data must not lift it.")

MODERATION = Feature(
    tables=(
        StoredTable(
            "bans",
            Erased.WHEN_ABANDONED,
            export.SECTION,
            Exempt("A row goes as its ban ends."),
            _RUNS_ITS_COURSE,
        ),
        StoredTable(
            "breaks",
            Erased.NEVER,
            export.BREAKS_TAKEN,
            [Ended(store.delete_ended_breaks)],
            _RUNS_ITS_COURSE,
        ),
    ),
    sections=(export.BREAKS_TAKEN, export.SECTION),
    jobs=(moderation.BAN_ENDS,),
    listeners=(
        events.IS_BANNED.calls(moderation.is_banned),
        events.DELETING_PLAYER.calls(moderation.mark_forgotten),
    ),
    checks_before_play=(moderation.check_not_banned, breaks.check_not_on_break),
    log_lines=messages.LOG_LINES,
    log_authors={"ban_end": N_("The bot")},
)
