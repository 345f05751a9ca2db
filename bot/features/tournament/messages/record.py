"""Tournaments in `/verify`, `/stats`, `/help` and the log."""

from collections.abc import Callable

from bot.chat import values
from bot.chat.parts import lines
from bot.core import text
from bot.core.changes import Change
from bot.features.bank.messages import notice
from bot.features.table.messages import rules
from bot.features.tournament import ending
from bot.features.tournament.proof import TournamentSeal
from bot.features.tournament.rows import Stage, TournamentStats
from bot.words import N_, _, chips, number

HELP = [
    N_("`/tournament` opens one. Press **Enter**, and everyone plays one dealer at once."),
    N_("All start with the same stack and bet in secret. The biggest stack at the end wins."),
    N_("Your cards come in a private panel. **My hand** brings it back."),
    N_("To win, you must make at least one bet or move yourself."),
    N_("A missed bet is the minimum, and a missed move a stand. Your bankroll is not at stake."),
]

LOG_LINES: dict[str, Callable[[Change], str]] = {
    "prize": lambda change: _(
        "**Put up** a prize of {amount} for tournament {number}",
        amount=chips(values.hundredths(change.after) or 0),
        number=values.count(change.before),
    ),
    "call_off": lambda change: _(
        "**Called off** tournament {number}", number=values.count(change.before)
    ),
    "early_start": lambda change: _(
        "**Started** tournament {number} early. It was due {when}",
        number=values.count(change.before),
        when=text.when(int(change.after), "f") if change.after.isdecimal() else "?",
    ),
    "lapsed_prize": lambda change: _(
        "**Dropped** the prize of {amount} from tournament {number}: Discord did not confirm that "
        "whoever set it still has **Manage Server**. Set it again with `/casino gamenight`",
        amount=chips(values.hundredths(change.after) or 0),
        number=values.count(change.before),
    ),
    "unpaid_prize": lambda change: _(
        "**Could not pay** {player} a prize of {amount} from tournament {number}: their bankroll "
        "or this server was at its limit",
        player=f"<@{change.player}>" if change.player else _("someone"),
        amount=chips(values.hundredths(change.after) or 0),
        number=values.count(change.before),
    ),
}


def prize_label(number: int) -> str:
    return _("Prize from tournament {number}", number=number)


def prize_reason(stored: str) -> str | None:
    """The reason of a grant in the reader's language, if the grant was a tournament's prize."""
    won_in = ending.won_in(stored)
    return prize_label(won_in) if won_in else None


def grant_notice(grant: Change) -> str:
    """Tells a player of a grant. One that paid a tournament's prize is worded as a prize."""
    if grant.what == "give" and (won_in := ending.won_in(grant.reason)):
        amount = (values.hundredths(grant.after) or 0) - (values.hundredths(grant.before) or 0)
        won = N_("You won **{amount}** in tournament {number}.")
        return f"🏆 {_(won, amount=chips(amount), number=won_in)} · {text.when(grant.at)}"
    return notice(grant)


def tally(counted: TournamentStats) -> str:
    if not counted.played:
        return ""
    said = _("{played} played, {won} won", played=number(counted.played), won=number(counted.won))
    return f"🏆 {text.labelled(_('Tournaments'), said)}"


def verdict(sealed: TournamentSeal, sound: bool | None) -> str:
    named = {"number": sealed.id}
    if sound is None:
        said = N_("Tournament {number} is sealed. It can be checked once it is over.")
        return f"🔒 {_(said, **named)}"
    if not sound:
        said = N_("**Tournament {number} did not follow its seal.**")
        return f"❌ {_(said, **named)}"
    if sealed.stage is Stage.CALLED_OFF:
        said = N_("Tournament {number} was called off. What was played followed its seal.")
    else:
        said = N_("**Tournament {number} matches its seal**, and every hand followed it.")
    return f"✅ {_(said, **named)}"


def recipe(sealed: TournamentSeal) -> str:
    how = _(
        "In each hand, everyone has a fresh shoe whose seed is {formula}. The dealer is number 0, "
        "and entrants count from 1 in order of entering.",
        formula='`HMAC-SHA256(seed, "hand:number")`',
    )
    inputs = (
        (_("Seal"), sealed.commitment),
        (_("Seed"), sealed.seed.hex() if sealed.seed else None),
        (_("Salt"), sealed.salt),
    )
    return lines(
        f"### {_('Tournament {number}', number=sealed.id)} · {rules.decks(sealed.decks)}",
        *(text.labelled(label, f"`{value}`") for label, value in inputs if value),
        f"-# {how}",
    )
