"""What `/pit` and `/break` say."""

from collections.abc import Callable

from bot.chat import log_lines, values
from bot.chat.buttons import NUMBER, PAGE, Button, On
from bot.chat.parts import RULE, Colour, Message, lines, panel
from bot.core import text
from bot.core.changes import LOG_PAGE, Change
from bot.core.feature import Features
from bot.core.request import Who
from bot.features.moderation.service import Scores, Strike, reason_line
from bot.features.moderation.store import Ban
from bot.features.table.cards import dotted
from bot.words import N_, _, listed, net

# The player whom the log is about, or 0 for everyone, and the page.
PIT_LOG_PAGE = Button("pit", (NUMBER, PAGE), on=On.ITS_OWN, for_admins=True)

# A longer list of seasons or tournaments is cut short.
MOST_LISTED = 6
_PERIODS = {"season": N_("this season"), "week": N_("this week"), "month": N_("this month")}


def break_question(until: float, *, in_dm: bool = False) -> str:
    title = f"## {_('Take a break until {date}?', date=text.when(until, 'f'))}"
    if in_dm:
        return lines(
            title,
            _(
                "Betting, drills and the daily challenge stop in all your DMs, but not in servers. "
                "A hand in play is played out. **Nobody can shorten it**, not even by deleting "
                "your data."
            ),
        )
    return lines(
        title,
        _(
            "You will not be able to bet in this server, and drills and the daily challenge stop "
            "too. **Nobody can shorten it**: not you, not an admin, and not deleting your data."
        ),
        _("A hand in play is played out. You forfeit any tournament that you have entered."),
    )


def break_started(until: int) -> str:
    return _(
        "Your break runs until {date}. Your bankroll will be waiting.", date=text.when(until, "f")
    )


def banned(who: Who, ban: Ban) -> str:
    return lines(
        standing(f"**{_name(who)}**", ban),
        reason_line(ban.reason),
        "-# "
        + _("They are off the boards. A hand in play is finished, and an undealt bet goes back."),
    )


def standing(name: str, ban: Ban) -> str:
    if ban.until:
        return _("{name} is banned until {date}.", name=name, date=text.when(ban.until, "f"))
    return _("{name} is banned for good.", name=name)


def unbanned(who: Who) -> str:
    return _("**{name}** can play again, and is back on the boards.", name=_name(who))


def strike_question(who: Who, strike: Strike) -> str:
    going, staying = [], []
    for board, scores in strike.boards.items():
        name, show = _(board.name), board.show_amount
        gone = [f"{_(_PERIODS[key.split()[0]])} {show(at)}" for key, at in scores.current.items()]
        kept: list[str] = []
        (gone if strike.past else kept).extend(_earlier(scores, show))
        falls_back = board.best_result and not strike.past
        left = max(scores.earlier.values(), default=None) if falls_back else None
        if scores.all_time not in (None, left):
            gone.append(f"{_('all time')} {show(scores.all_time or 0)}")
        if left is not None:
            kept.append(f"{_('all time')} {show(left)}")
        going += [text.labelled(name, dotted(*gone))] if gone else []
        staying += [text.labelled(name, dotted(*kept))] if kept else []
    if strike.visit:
        going.append(_("Winnings not yet cashed in: {net}", net=net(strike.visit)))
    if strike.playing:
        going.append(_("Whatever a hand in play would add to their winnings"))
    if strike.challenge:
        going.append(_("Their unfinished daily challenge"))
    titled = strike.past and any(scores.titles for scores in strike.boards.values())
    title = _("Strike {name}'s scores?", name=_name(who))
    return lines(
        f"## {title}",
        _("These go for good:"),
        *(f"- {item}" for item in going),
        _("Their titles go to nobody, and any champion's role is taken back.") if titled else "",
        "\n" + _("These stay:"),
        *(f"- {item}" for item in (*staying, _("Their bankroll"))),
        f"-# {_('`past:true` strikes earlier seasons too, with their titles.')}" if staying else "",
    )


def _earlier(scores: Scores, show: Callable[[int], str]) -> list[str]:
    said = [
        f"{_('Season {season}', season=season)} {show(amount)}"
        for season, amount in scores.earlier.items()
    ]
    if len(said) > MOST_LISTED:
        said = ["…", *said[-MOST_LISTED:]]
    if scores.titles:
        seasons = _last_few([str(season) for season in scores.titles])
        said.append(f"👑 {_('champion of season {seasons}', seasons=seasons)}")
    return said


def struck(who: Who) -> str:
    return _("**{name}**'s scores are struck.", name=_name(who))


def log_page(
    features: Features, user: int, bans: list[Ban], acts: list[Change], page: int
) -> Message:
    """`/pit log`, about one user or, with 0, about everyone. Only the first page lists the bans."""
    in_force = [f"🚫 {standing(f'<@{ban.user}>', ban)}" for ban in bans[:LOG_PAGE]]
    if len(bans) > LOG_PAGE:
        in_force.append(f"-# {_('There are older bans too. Name a player to see theirs.')}")
    title = _("The moderators' log")
    logged = [log_lines.describe(features, act) for act in acts[:LOG_PAGE]]
    return panel(
        Colour.GREY,
        f"## {title}",
        lines(*in_force) if page == 1 else "",
        RULE if in_force and page == 1 else "",
        lines(*logged) or _("Nothing is logged yet."),
        PIT_LOG_PAGE.pager(page, len(acts) > LOG_PAGE, user),
    )


def _name(who: Who) -> str:
    return text.name(who.name, who.user)


def _whom(change: Change) -> str:
    return f"<@{change.player}>" if change.player else _("Someone")


def _ban_logged(change: Change) -> str:
    said = [_("**Banned** {player} for good", player=_whom(change))]
    if change.after.isascii() and change.after.isdigit() and len(change.after) < 12:
        date = text.when(int(change.after), "f")
        said = [_("**Banned** {player} until {date}", player=_whom(change), date=date)]
    left, _slash, called_off = change.before.partition("/")
    if left:
        said.append(_("taken out of tournament {numbers}", numbers=_numbers(left)))
    if called_off:
        said.append(_("their tournament {numbers} called off", numbers=_numbers(called_off)))
    return dotted(*said)


def _numbers(logged: str) -> str:
    return _last_few([values.count(one) for one in logged.split()])


def _last_few(items: list[str]) -> str:
    return listed(["…", *items[-MOST_LISTED:]] if len(items) > MOST_LISTED else items)


def _strike_logged(change: Change) -> str:
    if change.after:
        return _("**Struck** the scores of {player}, past seasons too", player=_whom(change))
    return _("**Struck** the scores of {player}", player=_whom(change))


LOG_LINES: dict[str, Callable[[Change], str]] = {
    "ban": _ban_logged,
    "unban": lambda change: _("**Unbanned** {player}", player=_whom(change)),
    "ban_end": lambda change: _("The ban of {player} **ended**", player=_whom(change)),
    "strike": _strike_logged,
}
