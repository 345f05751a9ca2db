"""What may be shown of a table. Nothing here has a field for a hole card, a seed or an order."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from bot.core.durations import DAY
from bot.core.players import NOBODY, Player
from bot.core.settings import Settings
from bot.features.table.state import Dealt, Line, Notice, NoticeKind, Table, Taught
from bot.game.cards import DECK
from bot.game.legal import deciding, facing, legal_moves
from bot.game.shoe import commitment
from bot.game.shown import ShownRound, show
from bot.game.state import Move, Pace

if TYPE_CHECKING:
    from bot.core.transaction import Transaction


class PlayerView(Struct, frozen=True):
    """Where a table may not show someone's chips, they have only a name."""

    name: str
    bankroll: int | None = None
    visit: int | None = None
    score: int = 0
    daily_ready: bool = False
    last_bet: int | None = None
    # False for someone whose data is deleted.
    present: bool = True
    # Whether they have winnings to cash in. This is known even once they have left their seat.
    ahead: bool = False


class RoundView(Struct, frozen=True):
    id: int
    preset: str
    users: list[int]
    shown: ShownRound
    # For each seat, a `Mark` for each of its moves.
    marks: Sequence[str]
    # The seats of those playing their first hand.
    newcomers: Sequence[int]
    # These four are as in `Dealt`.
    alone: bool = False
    lessons: Sequence[Taught] = ()
    lines: Sequence[Line] = ()
    dealt_over: bool = False


class Decision(NamedTuple):
    """Names one decision of one round, so that it can be made only once."""

    round: int
    step: int


class Turn(Struct, frozen=True):
    """One seat's decision, which has a clock of its own."""

    round: int
    user: int
    moves_made: int
    # How long it may take. The clock starts again when a lone player gets company.
    wait: int


# What a move answers if it was typed before any cards were dealt.
NO_ROUND = Decision(0, 0)


class TableView(Struct, frozen=True):
    server: int
    id: int
    channel: int
    version: int
    message: int | None
    settings: Settings
    deadline: float | None
    wait: int
    bets: dict[int, int]
    open: RoundView | None
    last: RoundView | None
    legal: tuple[Move, ...]
    players: dict[int, PlayerView]
    notices: list[Notice]
    cards_left: int
    # The open round is its shoe's first, or between rounds, the next will be.
    new_shoe: bool
    commitment: str
    # Whose solo table it is, or 0.
    owner: int
    private: bool
    message_private: bool
    # The decisions that are due.
    turns: tuple[Turn, ...]
    away: tuple[int, ...]
    # The pace of the next round.
    pace: Pace
    # When the season ends, if that is within a day.
    season_ends: int | None
    # These three are as in `Table`.
    locale: str | None
    within: tuple[int, ...]
    overtaken: RoundView | None
    # Whether a newcomer may be reading it.
    for_newcomer: bool = False
    # When each of `turns` runs out. Only `Timers.timed` knows this, and fills it in.
    clocks: tuple[float, ...] = ()

    @property
    def round_id(self) -> int:
        """The round on show, or 0 at a new table."""
        latest = self.open or self.last
        return latest.id if latest else 0

    @property
    def decision(self) -> Decision | None:
        return Decision(self.open.id, self.open.shown.step) if self.open else None


_DELETED = PlayerView("", present=False)


def view(tx: "Transaction", table: Table, *, removed: bool) -> TableView:
    dealt, settings, season_due = table.open, tx.settings, tx.server.season_due
    named = dict.fromkeys(table.overtaken.users if table.overtaken else (), False) | table.people
    players = {user: _player_view(tx, table, user) for user in named}
    players[NOBODY] = _DELETED
    if table.owner and removed:
        # A deletion in slices takes the table before the account.
        players[table.owner] = _DELETED
    in_use = [shoe for shoe in table.shoes if shoe.salt is not None]
    if in_use:
        drawn = table.position + (len(dealt.round.cards) if dealt else 0)
        left = sum(shoe.size for shoe in in_use) - drawn
    else:
        left = settings.rules.decks * len(DECK)
    turns: list[Turn] = []
    legal: dict[Move, None] = {}
    if dealt:
        for seat in deciding(dealt.round):
            user = dealt.users[seat]
            turns.append(Turn(dealt.id, user, len(dealt.round.seats[seat].moves), table.wait))
            legal |= dict.fromkeys(_moves_offered(table, dealt, seat, tx.player(user)))
    return TableView(
        server=table.server,
        channel=table.channel,
        version=table.version,
        message=table.message,
        settings=settings,
        deadline=table.deadline,
        wait=table.wait,
        bets=table.bets,
        open=_round_view(dealt),
        last=_round_view(table.last),
        legal=tuple(legal),
        players=players,
        notices=table.notices,
        cards_left=left,
        new_shoe=table.position == 0 or len(in_use) > 1,
        commitment=commitment((in_use or table.shoes)[-1].seed),
        id=table.id,
        owner=table.owner,
        private=table.private,
        message_private=table.message_private,
        turns=tuple(turns),
        away=tuple(table.away),
        pace=table.pace or settings.pace,
        season_ends=season_due if season_due and season_due - tx.now <= DAY else None,
        locale=table.locale,
        within=tuple(table.within),
        overtaken=_round_view(table.overtaken),
        for_newcomer=_is_for_newcomer(tx, table),
    )


def shows_chips(table: Table, player: Player) -> bool:
    """The one rule for a player's bankroll, visit and last bet on a table's message.

    Nothing that private play can change is shown in public. Nor is a figure that would go stale,
    because its player has left this table or is playing at another.
    """
    user = player.user
    at_table = user in table.bets or (table.open is not None and user in table.open.users)
    return at_table and user not in table.moved_on and not is_in_hiding(table, player)


def is_in_hiding(table: Table, player: Player) -> bool:
    """Whether this is a public table, and they play privately elsewhere."""
    return bool(player.private) and not table.private


def follow_chips(table: Table, before: Player, player: Player) -> bool:
    """The player's chips have moved elsewhere. True if that changes this table's buttons."""
    user = player.user
    if dealt := table.open:
        return any(
            _moves_offered(table, dealt, seat, before) != _moves_offered(table, dealt, seat, player)
            for seat in deciding(dealt.round)
            if dealt.users[seat] == user
        )
    if table.last and user in table.last.users and shows_chips(table, player):
        table.moved_on.append(user)
    return False


def _is_for_newcomer(tx: "Transaction", table: Table) -> bool:
    """A private player counts as one, or the table would tell how much they have played."""
    if Notice(NoticeKind.WELCOME) in table.notices:
        return True
    here = map(tx.find_player, {*table.bets, *(table.open.users if table.open else ())})
    return any(one and (one.is_newcomer or is_in_hiding(table, one)) for one in here)


def _moves_offered(table: Table, dealt: Dealt, seat: int, player: Player) -> tuple[Move, ...]:
    round_ = facing(dealt.round, seat)
    # A greyed-out Double would tell the channel how little they have.
    hiding = is_in_hiding(table, player)
    return legal_moves(round_) if hiding else legal_moves(round_, player.bankroll)


def _player_view(tx: "Transaction", table: Table, user: int) -> PlayerView:
    player = tx.find_player(user)
    if player is None:
        return _DELETED
    ahead = (player.visit or 0) > 0 and not is_in_hiding(table, player)
    if not shows_chips(table, player):
        return PlayerView(player.name, ahead=ahead)
    ready = player.daily_day < tx.today
    return PlayerView(
        player.name,
        player.bankroll,
        player.visit,
        player.score,
        ready,
        player.last_bet,
        ahead=ahead,
    )


def _round_view(dealt: Dealt | None) -> RoundView | None:
    if dealt is None:
        return None
    shown = show(dealt.round)
    return RoundView(
        dealt.id,
        dealt.preset,
        dealt.users,
        shown,
        dealt.marks,
        dealt.newcomers,
        dealt.alone,
        dealt.lessons,
        dealt.lines,
        dealt.dealt_over,
    )
