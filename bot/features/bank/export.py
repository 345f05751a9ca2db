"""The export's players, with their statistics and ledger."""

from collections.abc import Iterator
from typing import Any

from bot.core import players
from bot.core.durations import DAY
from bot.core.export import forms
from bot.core.export.faults import reading
from bot.core.export.forms import BANKROLL, BIT, CHIPS, ID, MOST_CHIPS, NAME, TIME, Json
from bot.core.export.section import Loading, RowSection, Section, Writing, without
from bot.core.players import NEWCOMER_ROUNDS, NOBODY, TABLE_KINDS, Entry, Kind, Lesson, Player
from bot.features.bank import stats
from bot.features.bank.stats import Point, Stats
from bot.game.chips import MAX_BANKROLL, chips


class _Players(RowSection[Player]):
    def read(self, into: Loading, values: Any) -> Player:
        player = self.shape.read(values, server=into.server.id, name="")
        if "bankroll" not in values:
            raise KeyError("bankroll")
        # No open round moves with a server.
        player.visit_after = 0
        if player.hands_day and "first_rounds" not in values:
            # They played before lessons were kept.
            player.first_rounds, player.lessons = NEWCOMER_ROUNDS + 1, sum(Lesson)
        return player

    def keep(self, into: Loading, row: Player) -> None:
        if row.user == NOBODY:
            raise forms.Wrong("someone's id", str(row.user), "user")
        if row.bankroll + row.staked > MAX_BANKROLL:
            raise ValueError(f"its bankroll and stake come to over {chips(MAX_BANKROLL)}")
        super().keep(into, row)
        into.users.add(row.user)


class _Curve(RowSection[Point]):
    def keep(self, into: Loading, row: Point) -> None:
        """It charts the stats. A point past their last round would be in the way of the next."""
        if row.rounds <= stats.of(into.db, row.server, row.user).rounds:
            super().keep(into, row)


class _Ledger(RowSection[Entry]):
    def keep(self, into: Loading, row: Entry) -> None:
        into.booked[row.user] += row.amount
        if row.kind in TABLE_KINDS:
            into.played[row.user] += row.amount
        _check_sums(into.booked[row.user], into.played[row.user])
        into.server.last_round = max(into.server.last_round, row.round or 0)
        super().keep(into, row)


class _Grants(Section):
    """What someone did as an admin, without whom they did it to."""

    def of_player(self, out: Writing, user: int) -> Iterator[Json]:
        for entry in players.LEDGER.matching(out.db, ("id",), server=out.server.id, admin=user):
            yield without(LEDGER.shape.write(entry), "user", "balance")


_DAY = forms.whole(0, forms.LATEST // DAY, "a number of days since 1970")
_KIND = forms.one_of({kind.value: kind for kind in Kind})

PLAYER_SECTION = _Players(
    "players",
    players.PLAYERS,
    ("user",),
    needs_account=False,
    name=NAME,
    bankroll=BANKROLL,
    staked=BANKROLL,
    visit=forms.TOTAL,
    score=CHIPS,
    last_bet=BANKROLL,
    daily_day=_DAY,
    hands_day=_DAY,
    gone=BIT,
)
STATS = RowSection(
    "stats",
    stats.STATS,
    ("user",),
    streak=forms.SIGNED,
    best_visit=CHIPS,
    net=forms.TOTAL,
    pruned_results=CHIPS,
    pruned_ledger=CHIPS,
)
CURVE = _Curve("curve", stats.CURVE, ("user", "rounds"), at=TIME, net=CHIPS)
LEDGER = _Ledger(
    "ledger",
    players.LEDGER,
    ("user", "id"),
    hidden=("admin",),
    at=TIME,
    kind=_KIND,
    amount=CHIPS,
    balance=BANKROLL,
    admin=ID,
)
GRANTS = _Grants("grants")


def balance(into: Loading) -> int:
    """Books whatever the file's own ledger does not explain. Hands back stakes, and sums them."""
    returned = 0
    for user in sorted(into.users):
        player = players.PLAYERS.get(into.db, into.server.id, user)
        assert player is not None
        returned += player.staked
        with reading(f"the accounts of user {user}"):
            _balance(into, player)
    return returned


def _balance(into: Loading, player: Player) -> None:
    server, user = player.server, player.user
    record = stats.STATS.get(into.db, server, user) or Stats(server, user, net=into.nets[user])
    record.pruned_results = record.net - into.nets[user]
    record.pruned_ledger = record.net - into.played[user] - player.staked
    unexplained = player.bankroll - into.booked[user] - record.pruned_ledger
    _check_sums(record.net, record.pruned_results, record.pruned_ledger, unexplained)
    if record != stats.of(into.db, server, user):
        stats.STATS.put(into.db, record)
    _book(into, player, Kind.IMPORT, unexplained)
    if stake := player.staked:
        player.bankroll, player.staked = player.bankroll + stake, 0
        _book(into, player, Kind.RETURNED, stake)
        players.PLAYERS.put(into.db, player)


def _book(into: Loading, player: Player, kind: Kind, amount: int) -> None:
    if amount:
        entry = Entry(player.server, player.user, into.now, kind, amount, player.bankroll)
        players.LEDGER.put(into.db, entry)


def _check_sums(*sums: int) -> None:
    """The audit must be able to add them up."""
    if max(map(abs, sums)) > MOST_CHIPS:
        raise ValueError(f"the player's amounts add up to over {chips(MOST_CHIPS)}")
