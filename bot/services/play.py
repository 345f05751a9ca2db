"""What a player asks of a table: a seat, a bet, a move. Checked here, done by the dealer."""

from typing import NamedTuple

from bot.game.legal import bar_to, cost
from bot.game.shown import show
from bot.game.state import Move
from bot.services import bank, dealer, refusals
from bot.services.amounts import DEFAULT_BET, read_amount, tidy
from bot.services.transaction import Transaction
from bot.services.views import NO_ROUND, Decision, Who
from bot.store.players import Kind, Player
from bot.store.servers import Settings
from bot.store.tables import Dealt, Table

_INSURANCE_WORDS = {
    "even": Move.EVEN_MONEY,
    "even money": Move.EVEN_MONEY,
    "no": Move.DECLINE,
    "no insurance": Move.DECLINE,
    "half your bet": Move.INSURE,
}


class Request(NamedTuple):
    """Who asks, where, and by which interaction."""

    who: Who
    channel: int
    # A thread's parent and a channel's category: allowing either allows this channel.
    within: tuple[int, ...]
    interaction: int


def default_bet(settings: Settings) -> int:
    return max(settings.rules.min_bet, min(DEFAULT_BET, settings.rules.max_bet))


def show_table(tx: Transaction, request: Request) -> None:
    tx.greet(request.who)
    table = tx.table(request.channel)
    if not (table.open or table.bets):
        _check_channel(tx, request)


def join(tx: Transaction, request: Request) -> None:
    table, player = _sit_down(tx, request)
    if player.user in table.bets:
        raise refusals.AlreadySeated
    table.bets[player.user] = 0
    dealer.between_rounds(tx, table, counting_down=True)


def bet(tx: Transaction, request: Request, text: str | None) -> None:
    table, player = _sit_down(tx, request)
    rules = tx.settings.rules
    amount = default_bet(tx.settings)
    if text is not None:
        spare = player.bankroll + table.bets.get(player.user, 0)
        amount = read_amount(text, "A bet", least=rules.min_bet, most=rules.max_bet, spare=spare)
    _place(tx, table, player, amount, request.interaction)


def bet_again(tx: Transaction, request: Request, seen_round: int, amount: int | None) -> None:
    """A bet by button: of `amount`, or else the presser's own last bet."""
    check_current(tx.table(request.channel), request.who.user, seen_round)
    table, player = _sit_down(tx, request)
    rules = tx.settings.rules
    amount = amount or player.last_bet or default_bet(tx.settings)
    if table.bets.get(player.user) == amount:
        raise refusals.AlreadyBet(amount)
    if not rules.min_bet <= amount <= rules.max_bet:
        raise refusals.OutOfRange("A bet", rules.min_bet, rules.max_bet)
    _place(tx, table, player, amount, request.interaction)


def move(
    tx: Transaction, request: Request, move: Move, seen: Decision | None, text: str | None = None
) -> None:
    """`seen` is the decision that the player was answering. `text` is an insurance amount."""
    table, player = tx.table(request.channel), tx.greet(request.who)
    if text is not None and tidy(text) in _INSURANCE_WORDS:
        move, text = _INSURANCE_WORDS[tidy(text)], None
    dealt = in_turn(tx, table, request.who.user, seen)
    assert player is not None
    round_ = dealt.round
    seat = round_.seats[round_.turn]
    amount = 0
    bar = bar_to(round_, move)
    if bar is None and text is not None:
        amount = read_amount(
            text, "Insurance", least=1, most=seat.bet // 2, spare=player.bankroll, step=1
        )
    if bar := bar or bar_to(round_, move, player.bankroll, amount):
        needed = cost(seat, move, amount)
        raise refusals.BarredMove(move, bar, show(round_), needed, player.bankroll)
    dealer.play(tx, table, move, amount)


def in_turn(tx: Transaction, table: Table | None, user: int, seen: Decision | None) -> Dealt:
    """The open round, if the decision seen is still due and is this player's."""
    dealt = table.open if table else None
    if seen is not None and seen != ((dealt.id, dealt.round.step) if dealt else NO_ROUND):
        raise refusals.Stale
    if dealt is None or user not in dealt.users:
        raise refusals.NoHand(table.bets.get(user, 0) if table else 0)
    round_, number = dealt.round, dealt.users.index(user)
    if number == round_.turn:
        return dealt
    if round_.seats[number].played:
        raise refusals.HandPlayed
    raise refusals.NotYourTurn(tx.player(dealt.users[round_.turn]).name)


def check_current(table: Table | None, user: int, seen_round: int) -> None:
    """A button under one round's results still serves a friend who just missed the next deal."""
    latest = table and (table.open or table.last)
    if not table or not latest or latest.id == seen_round:
        return
    before = table.last.id if table.open and table.last else 0
    if user in latest.users or not table.open or seen_round != before:
        raise refusals.Stale


def _check_channel(tx: Transaction, request: Request) -> None:
    allowed = tx.settings.channels
    if allowed and not {request.channel, *request.within} & {*allowed}:
        raise refusals.ChannelNotAllowed(allowed)


def _sit_down(tx: Transaction, request: Request) -> tuple[Table, Player]:
    _check_channel(tx, request)
    table, player = tx.table(request.channel), tx.account(request.who)
    dealer.check_may_play(tx, player)
    seats = tx.settings.rules.seats
    if player.user not in table.bets and len(table.bets) >= seats:
        raise refusals.TableFull(seats)
    return table, player


def _place(tx: Transaction, table: Table, player: Player, amount: int, interaction: int) -> None:
    dealt = table.open
    if dealt and player.user in dealt.users:
        seat = dealt.round.seats[dealt.users.index(player.user)]
        if not seat.played:
            raise refusals.HandInPlay
    counting_down = any(table.bets.values())
    if earlier := table.bets.get(player.user):
        bank.hand_back(tx, player, earlier)
    if amount > player.bankroll:
        settings = tx.settings
        daily_at = bank.daily_at(tx, player)
        raise refusals.TooFewChips(
            amount, player.bankroll, settings.rules.min_bet, settings.daily, daily_at
        )
    bank.stake(tx, player, Kind.BET, amount)
    if not bank.has_room(player.bankroll, player.staked):
        raise refusals.BankrollFull
    player.last_bet, player.visit = amount, player.visit or 0
    table.bets[player.user] = amount
    if not counting_down:
        table.salt = interaction
    dealer.between_rounds(tx, table, counting_down=counting_down)
