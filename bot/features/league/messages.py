"""The boards, a cash-in and the end of a season."""

from collections.abc import Sequence

from bot.chat.buttons import LARGEST, NUMBER, PAGE, WORD, Button, On, among, between, either
from bot.chat.parts import MOST_IN_A_ROW, RULE, Colour, Message, Part, lines, panel, rows_of
from bot.core import text
from bot.core.leaderboards import Leaderboard, Place
from bot.features.league.boards import LEAGUE_BOARD, Podiums, winners
from bot.features.league.service import CashedIn, Final, Period, SeasonEnd, Standings
from bot.features.table.cards import dotted
from bot.words import N_, _, chips, listed, net, ngettext, number

# Its values are the asker, a board's key, a period or a past season's number, and a page.
SHOW_BOARD = Button(
    "board",
    (NUMBER, WORD, either(among(Period), between(1, LARGEST)), PAGE),
    on=On.ITS_OWN,
    answers_privately=lambda press, user, on_public: press.values[0] != user,
)

_PERIODS = {
    Period.WEEK: N_("this week"),
    Period.MONTH: N_("this month"),
    Period.ALL: N_("all time"),
}


def cashed_in(done: CashedIn) -> Message:
    name, place = f"**{text.name(done.name)}**", done.place
    bankroll = f"-# {_('Bankroll kept: {amount}', amount=text.money(done.bankroll, done.settings))}"
    notes = lines(*map(text.tell, done.notes))
    if done.winnings <= 0:
        said = _("{name} cashed in and broke even.", name=name)
        if done.winnings:
            said = _(
                "{name} cashed in with a loss of {amount}.", name=name, amount=chips(-done.winnings)
            )
        why = _("Only a gain enters the league.")
        return panel(Colour.GREY, lines(f"{said} {why}", bankroll), notes)
    assert place is not None
    rank = f"**{text.MEDALS.get(place.rank, '')}#{number(place.rank)}**"
    if done.improved:
        standing = _("That is {rank} in this season's league.", rank=rank)
    else:
        standing = _(
            "Their best score, {best}, still holds {rank} in the league.",
            best=net(place.amount),
            rank=rank,
        )
    return panel(
        Colour.GOLD,
        lines(
            f"## {_('{name} cashed in {net}', name=name, net=net(done.winnings))}",
            standing,
            f"👑 **{_('A new leader!')}**" if done.new_leader else "",
            f"🎉 **{_('A new all-time record here!')}**" if done.new_record else "",
            bankroll,
        ),
        notes,
    )


def board(standings: Standings, asker: int) -> Message:
    shown, final = standings.board, standings.final
    places = [_line(shown, place, place.user == asker) for place in standings.places]
    champions = [
        f"-# {_season(season)} · **{text.name(place.name, place.user)}** {shown.show(place)}"
        for season, place in standings.champions
    ]
    return panel(
        Colour.GOLD,
        _heading(standings),
        _title(final, bool(places)) if final and shown.titles else "",
        lines(*places) or (_("Nobody is on this board.") if final else _("Nobody is here yet.")),
        _unplaced(shown, final) if final and standings.page == 1 else "",
        RULE,
        _own(standings),
        lines(f"**{_('Past champions')}**", *champions) if champions else "",
        *_board_buttons(standings, asker),
    )


def _board_buttons(standings: Standings, asker: int) -> list[Part]:
    span = standings.season if standings.past else standings.period
    more = standings.page < standings.pages
    pager = SHOW_BOARD.pager(standings.page, more, asker, standings.board.key, span)
    buttons = [
        *pager.get("components", ()),
        *(SHOW_BOARD.draw(asker, one.key, span, 1, label=_(one.name)) for one in standings.others),
    ]
    return rows_of(buttons, MOST_IN_A_ROW)


def season_end(end: SeasonEnd) -> Message:
    return panel(
        Colour.GOLD,
        f"## 🏁 {_('Season {season} is over', season=end.number)}",
        "" if LEAGUE_BOARD in end.podiums else _("Nobody cashed in any winnings."),
        *podiums(end.podiums),
        RULE,
        _congratulate(end.champions),
        _(
            "Season {season} has begun. Winnings start again from 0, and bankrolls stay.",
            season=end.number + 1,
        ),
    )


def podiums(best: Podiums) -> list[Part | str]:
    """Draws each board's podium under a rule."""
    drawn = [
        lines(f"**{shown.emoji} {_(shown.name)}**", *(_line(shown, place) for place in places))
        for shown, places in best.items()
    ]
    return [part for one in drawn for part in (RULE, one)]


def congratulations(best: Podiums) -> str:
    return _congratulate(winners(best))


def _congratulate(users: Sequence[int]) -> str:
    names = [f"<@{user}>" for user in users]
    return _("Congratulations, {names}!", names=listed(names)) if names else ""


def _title(final: Final, anyone: bool) -> str:
    if crowned := final.crowned:
        name = f"**{text.name(crowned.name, crowned.user)}**"
        return f"👑 {_('Champion: {name}', name=name)}"
    if final.champion:
        return f"👑 {_('The champion is off the boards for now.')}"
    return _("Nobody holds this season's title.") if anyone else ""


def _unplaced(shown: Leaderboard, final: Final) -> str:
    scores = [f"{text.name(at.name, at.user)} {shown.show(at)}" for at in final.unplaced]
    said = _("Off the boards as it ended, so not placed: {scores}", scores=dotted(*scores))
    return f"-# {said}" if scores else ""


def _season(season: int) -> str:
    return _("Season {season}", season=season)


def _heading(standings: Standings) -> str:
    period, due = standings.period, standings.season_due
    span = _(_PERIODS[period]) if period in _PERIODS else _season(standings.season)
    shown = standings.board
    ends = shown.seasons and period is Period.SEASON and due and not standings.past
    pages = _("page {page} of {pages}", page=number(standings.page), pages=number(standings.pages))
    about = dotted(
        shown.about(period),
        _("ends {when}", when=text.when(due or 0)) if ends else "",
        _("final") if standings.past else "",
        pages if standings.pages > 1 else "",
    )
    return f"## {shown.emoji} {dotted(_(shown.name), span if shown.seasons else '')}\n-# {about}"


def _line(shown: Leaderboard, place: Place, own: bool = False) -> str:
    rank = text.MEDALS.get(place.rank) or f"`#{number(place.rank)}`"
    line = f"{rank} **{text.name(place.name, place.user)}** · {shown.show(place)}"
    return f"{line} ◀ {_('you')}" if own else line


def _own(standings: Standings) -> str:
    shown, own, visit = standings.board, standings.own, standings.own_visit
    if standings.final and (unplaced := standings.final.own_unplaced):
        return _(
            "You were off the boards as this season ended, so your {amount} has no place.",
            amount=shown.show(unplaced),
        )
    if standings.past and not own:
        return _("You were not on this board.")
    if standings.past and own:
        return _(
            "You finished **#{rank}** with {amount}.",
            rank=number(own.rank),
            amount=shown.show(own),
        )
    if own:
        said = _(
            "You are **#{rank}** with {amount}.", rank=number(own.rank), amount=shown.show(own)
        )
    else:
        said = _(shown.invitation)
    if shown is not LEAGUE_BOARD:
        return said
    if visit > (own.amount if own else 0):
        return f"{said} {_('`/cashout` now would enter you with **{net}**.', net=net(visit))}"
    return said if own else f"{said} {_('To enter, get ahead at the table, then `/cashout`.')}"


ENDS_SOON = N_(
    "Everyone is cashed in. The season ends as soon as Discord can say that its winners are "
    "still members."
)


def question(season: int, monthly: bool | None, uncashed: int) -> str:
    asked = season_question(season, monthly)
    if not uncashed:
        return f"{asked}\n\n{_('Nobody has winnings left to cash in.')}"
    ahead = ngettext(
        "{count} player is ahead and has not cashed in.",
        "{count} players are ahead and have not cashed in.",
        uncashed,
    )
    return lines(
        f"{asked}\n\n**{ahead}**",
        "-# "
        + _(
            "Anyone in mid-hand enters with what they had won before it. "
            "The hand plays on, and pays only their bankroll."
        ),
    )


def season_state(number: int, due: int | None) -> str:
    if due:
        return _(
            "This is season {season}. It ends by itself {when}, and monthly after.",
            season=number,
            when=text.when(due),
        )
    return _(
        "This is season {season}. It runs until `/casino season` ends it, now or monthly.",
        season=number,
    )


def season_question(number: int, monthly: bool | None = None) -> str:
    after = {
        True: _("After that, a season ends each month."),
        False: _("After that, a season ends only when an admin says."),
        None: "",
    }
    return lines(
        f"## {_('End season {season} now?', season=number)}",
        _(
            "Its boards are announced and stay on view. Winnings not yet cashed in will not count."
            " Bankrolls stay."
        ),
        after[monthly],
    )
