"""The bot's transactions, by module and function, or by kind if they are scheduled."""

from bot.chat import notices
from bot.core import admission, big_jobs, upkeep
from bot.core.jobs import JobKind
from bot.features.admin import service as admin
from bot.features.admin import settings
from bot.features.bank import service as bank
from bot.features.coach import challenge
from bot.features.community import roles
from bot.features.importer import service as importer
from bot.features.league import seasons
from bot.features.league import service as league
from bot.features.moderation import breaks
from bot.features.moderation import service as moderation
from bot.features.nights import reminders, weekly
from bot.features.nights import service as nights
from bot.features.privacy import service as privacy
from bot.features.table import dealer, play, seating
from bot.features.tournament import director, ending, hands, lobby


def name_of(job):
    job = getattr(job, "func", job)
    if job.__name__ == "<lambda>":
        return ".".join(job.__code__.co_names[:2])
    *_, package, module = job.__module__.split(".")
    return f"{package if module == 'service' else module}.{job.__name__}"


MOVE, TIME_UP = name_of(play.move), name_of(dealer.time_up)
BET, BET_AGAIN, BET_SOLO, GO_SOLO = (
    name_of(play.bet),
    name_of(play.bet_again),
    name_of(play.bet_solo),
    name_of(play.go_solo),
)
JOIN, SET_PACE, VERIFY = name_of(play.join), name_of(play.set_pace), name_of(seating.proof)
CASH_IN, DAILY, GRANT = name_of(league.cash_in), name_of(bank.take_daily), name_of(bank.grant)
BREAK, BAN, UNBAN, STRIKE = (
    name_of(breaks.take_break),
    name_of(moderation.ban),
    name_of(moderation.unban),
    name_of(moderation.strike),
)
# A break that is taken in a DM goes on to give up their seats in every DM.
LEAVE_DMS = name_of(dealer.leave_every_table)
BAN_ENDS, SET_MONTHLY = "scheduled ban ends", name_of(seasons.set_monthly)
BEGIN_CHALLENGE, ANSWER = name_of(challenge.begin), name_of(challenge.answer)
RESUME, PRUNE, PRUNE_EXPIRED = "resume", name_of(upkeep.prune), name_of(upkeep.prune_expired)

OPEN_TOURNAMENT, ENTER, LEAVE = name_of(lobby.open_one), name_of(lobby.enter), name_of(lobby.leave)
CALL_OFF, TICK, COUNT = name_of(lobby.call_off), name_of(director._tick), name_of(director._count)
SECRET_BET, ENTRANTS_MOVE = name_of(hands.bet), name_of(hands.move)
# An entrant's typed bet or move goes to the tournament.
TYPED_IN_TOURNAMENT = {BET: SECRET_BET, MOVE: ENTRANTS_MOVE}

SET_NIGHT, PICK_NIGHT = name_of(nights.set_night), name_of(settings.set_night)
NIGHT_OFF, REMIND = name_of(nights.turn_off), name_of(reminders.toggle)
NIGHT_SETTINGS = (SET_NIGHT, PICK_NIGHT, NIGHT_OFF)
OPEN_NIGHT, DROP_PRIZE = f"scheduled {weekly.OPEN.kind}", name_of(ending.drop_prize)
EDIT = name_of(settings.edit)
# Play, where solo tables are off. Elsewhere it is labelled as Play solo, which it then is.
PLAY_SHARED = name_of(play.first_hand)

# These begin big jobs.
DELETE, IMPORT, RESET = (
    name_of(privacy.begin),
    name_of(importer.begin_import),
    name_of(admin.begin_reset),
)
CLOSE, CHANNEL_GONE = name_of(admin.begin_closing), "scheduled channel gone"
REMOVALS = ("scheduled removed", name_of(upkeep.begin_removal))
END_SEASON, END_MONTH = name_of(seasons.begin_end), name_of(league.begin_season_end)
SEASON_ENDS = (END_SEASON, END_MONTH)
CASH_ALL_IN = name_of(seasons.begin_cashing_in)
# A later slice of one, driven by whoever began it or by the scheduler.
SLICES = (name_of(big_jobs.carry_on), "scheduled job")

BETS = (BET, BET_AGAIN, BET_SOLO, GO_SOLO)
AT_TABLE = (*BETS, JOIN, SET_PACE)
CLOSINGS = (CLOSE, CHANNEL_GONE, RESET, *REMOVALS)
# After these a player may have left a seat: a bet at one of a channel's tables leaves the other.
LEAVINGS = (CASH_IN, BREAK, LEAVE_DMS, BAN, DELETE, *BETS)
# These may ride on any interaction, as often as they like.
INCIDENTAL = (
    name_of(admission.refresh_player),
    name_of(notices._mark_told),
    name_of(upkeep.mark_visited),
    name_of(league.update_members),
    name_of(roles.welcome_back),
    name_of(challenge.resume),
    name_of(challenge.shown),
    name_of(challenge.replace),
    name_of(JobKind.cancel),
    "housekeeping",
    RESUME,
    *SLICES,
)
