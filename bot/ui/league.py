"""The boards, a cash-in and the end of a season."""

from bot.game.chips import chips
from bot.services.league import Board, CashedIn, Period, SeasonEnd, Standings
from bot.store.league import Place
from bot.ui import text
from bot.ui.parts import RULE, Colour, Message, button, custom_id, lines, pager, panel, row

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIODS = {Period.WEEK: "this week", Period.MONTH: "this month", Period.ALL: "all time"}


def cashed_in(done: CashedIn) -> Message:
    name, place = f"**{text.name(done.name)}**", done.place
    bankroll = f"-# Bankroll kept: {text.money(done.bankroll, done.settings)}"
    if done.winnings <= 0:
        outcome = f"{chips(-done.winnings)} down" if done.winnings else "level"
        said = f"{name} cashed in {outcome}. Only a visit that wins enters the league."
        return panel(Colour.GREY, lines(said, bankroll))
    assert place is not None
    rank = f"**{_MEDALS.get(place.rank, '')}#{place.rank:,}**"
    if done.improved:
        standing = f"That is {rank} in this season's league."
    else:
        standing = f"Their best visit, {text.net(place.amount)}, still holds {rank} in the league."
    return panel(
        Colour.GOLD,
        lines(
            f"## {name} cashed in {text.net(done.winnings)}",
            standing,
            "👑 **A new leader!**" if done.new_leader else "",
            "🎉 **A new all-time record for this server!**" if done.new_record else "",
            bankroll,
        ),
    )


def board(standings: Standings, asker: int) -> Message:
    league = standings.board is Board.LEAGUE
    period = _PERIODS.get(standings.period, f"season {standings.season}")
    title = f"## 🏆 League · {period}" if league else "## 💰 Bankrolls"
    about = "Each player's best cashed-in visit" if league else "Chips in hand"
    if league and standings.period is Period.SEASON and standings.season_due:
        about += f" · ends {text.when(standings.season_due)}"
    if standings.pages > 1:
        about += f" · page {standings.page:,} of {standings.pages:,}"
    places = [_line(place, league, place.user == asker) for place in standings.places]
    empty = "Nobody is here yet. Win some hands, then `/cashout` to be first."
    champions = [
        f"-# Season {number}: **{text.name(place.name, place.user)}** {text.net(place.amount)}"
        for number, place in standings.champions
    ]
    other = Board.BANKROLL if league else Board.LEAGUE
    switch = button(
        "Bankrolls" if league else "League", custom_id("board", asker, other, standings.period, 1)
    )
    more = standings.page < standings.pages
    pages = pager(standings.page, more, "board", asker, standings.board, standings.period)
    return panel(
        Colour.GOLD,
        lines(title, f"-# {about}"),
        lines(*places) or empty,
        RULE,
        _own(standings, league),
        lines("**Past champions**", *champions) if champions else "",
        row(*pages.get("components", ()), switch),
    )


def season_end(end: SeasonEnd) -> Message:
    podium = lines(*(_line(place, league=True) for place in end.podium))
    return panel(
        Colour.GOLD,
        f"## 🏁 Season {end.number} is over",
        podium or "Nobody cashed in a winning visit.",
        f"Season {end.number + 1} starts now. Everyone is on a new visit, and bankrolls stay.",
    )


def _amount(place: Place, league: bool) -> str:
    return text.net(place.amount) if league else chips(place.amount)


def _line(place: Place, league: bool, own: bool = False) -> str:
    rank = _MEDALS.get(place.rank) or f"`#{place.rank:,}`"
    name = text.name(place.name, place.user)
    return f"{rank} **{name}** · {_amount(place, league)}{' ◀ you' if own else ''}"


def _own(standings: Standings, league: bool) -> str:
    own = standings.own
    if own:
        said = f"You are **#{own.rank:,}** with {_amount(own, league)}."
    else:
        said = "You are not in this league yet." if league else "You have not played yet."
    if league and standings.own_visit > (own.amount if own else 0):
        said += f" `/cashout` now would enter you with **{text.net(standings.own_visit)}**."
    return said
