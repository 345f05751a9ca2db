"""Runs a table: deals when it is time, moves the chips with the cards, and sets the clock."""

from bot.game import round as engine
from bot.game.legal import cost
from bot.game.state import Move, Phase, Round
from bot.services import bank, refusals, shoes
from bot.services.transaction import Transaction
from bot.store import rounds, tables
from bot.store.players import BREAKS, Kind, Player
from bot.store.rounds import Record, SeatRecord
from bot.store.tables import Dealt, Event, Notice, Table

IDLE_SECONDS = 60


def check_may_play(tx: Transaction, player: Player) -> None:
    pause = BREAKS.get(tx.db, player.server, player.user)
    if pause and pause.until > tx.now:
        raise refusals.OnBreak(pause.until)
    if _at_cap(tx, player):
        raise refusals.HandCapReached(tx.settings.hands_a_day, tx.tomorrow)


def play(tx: Transaction, table: Table, move: Move, amount: int = 0) -> None:
    """Makes a move, already known to be legal and affordable, for the hand in turn."""
    dealt = table.open
    assert dealt is not None
    before = dealt.round
    if extra := cost(before.seats[before.turn], move, amount):
        bank.stake(tx, tx.player(dealt.users[before.turn]), Kind(move), extra, dealt.id)
    source = shoes.source(tx, table, dealt.id, dealt.salt, before.rules.decks)
    dealt.round = engine.apply(before, move, source, amount)
    _carry_on(tx, table, dealt, before)


def between_rounds(tx: Transaction, table: Table, *, counting_down: bool) -> None:
    """Call after the seats or bets change. `counting_down` is whether bets were already in."""
    if table.open:
        return
    if not table.bets:
        table.deadline, table.wait = None, 0
    elif all(table.bets.values()):
        _deal(tx, table)
    elif not any(table.bets.values()):
        _wait(tx, table, IDLE_SECONDS)
    elif not counting_down:
        _wait(tx, table, tx.settings.betting_seconds)


def unseat(tx: Transaction, table: Table, user: int) -> None:
    """Hands back a bet not yet dealt."""
    if bet := table.bets.pop(user):
        bank.hand_back(tx, tx.player(user), bet)


def leave_every_table(tx: Transaction, user: int) -> None:
    for table in tx.seated_at(user):
        unseat(tx, table, user)
        between_rounds(tx, table, counting_down=True)


def time_up(tx: Transaction, channel: int, version: int) -> None:
    """Does nothing if anything has happened at the table since its timer was set."""
    seen = tx.look_at(channel)
    if seen is None or seen.version != version:
        return
    table = tx.table(channel)
    if table.open:
        round_ = table.open.round
        event = Event.DECLINED_FOR if round_.phase is Phase.INSURANCE else Event.STOOD_FOR
        late = table.open.users[round_.turn]
        # Others who timed out just before are still named, since no player has acted since.
        earlier = (n for n in seen.notices if n.event is Event.STOOD_FOR and n.user != late)
        table.notices = [*earlier, Notice(event, late)]
        play(tx, table, engine.default_move(round_))
        return
    bettors = {user: bet for user, bet in table.bets.items() if bet}
    if bettors:
        table.notices += [Notice(Event.LOST_SEAT, u) for u in table.bets if u not in bettors]
    else:
        # Whoever timed out has probably not seen why yet.
        table.notices = seen.notices
    table.bets = bettors
    between_rounds(tx, table, counting_down=True)


def close(tx: Transaction, channel: int) -> bool:
    """Returns undealt bets, stands open hands and settles. False if nobody was there."""
    seen = tx.look_at(channel)
    if seen is None or not (seen.open or seen.bets):
        return False
    table = tx.table(channel)
    for user in list(table.bets):
        unseat(tx, table, user)
    while table.open:
        play(tx, table, engine.default_move(table.open.round))
    between_rounds(tx, table, counting_down=False)
    table.notices.append(Notice(Event.CLOSED))
    return True


def close_every_table(tx: Transaction) -> int:
    return sum(close(tx, channel) for channel in tables.channels(tx.db, tx.server.id))


def _deal(tx: Transaction, table: Table) -> None:
    settings = tx.settings
    rules = settings.rules
    bets: dict[int, int] = {}
    for user, bet in list(table.bets.items()):
        player = tx.player(user)
        # Limits, seats and the day's cap may have changed since the bet was placed.
        fits = rules.min_bet <= bet <= rules.max_bet and len(bets) < rules.seats
        if fits and not _at_cap(tx, player):
            bets[user], table.bets[user] = bet, 0
            player.hands_that_day = _hands_today(tx, player) + 1
            player.hands_day = tx.today
        else:
            unseat(tx, table, user)
            table.notices.append(Notice(Event.BET_RETURNED, user))
    if not bets:
        between_rounds(tx, table, counting_down=False)
        return
    tx.server.last_round += 1
    number = tx.server.last_round
    source = shoes.source(tx, table, number, table.salt, rules.decks)
    round_ = engine.deal(rules, list(bets.values()), source)
    table.open = Dealt(number, settings.preset, table.salt, list(bets), round_)
    _carry_on(tx, table, table.open, None)


def _carry_on(tx: Transaction, table: Table, dealt: Dealt, before: Round | None) -> None:
    """Pays each seat that has just been decided, then waits for a move or ends the round."""
    round_ = dealt.round
    for number, seat in enumerate(round_.seats):
        if seat.settled and not (before and before.seats[number].settled):
            player = tx.player(dealt.users[number])
            bank.pay(tx, player, seat, dealt.id)
            if player.staked > table.bets.get(player.user, 0):
                # They have a hand at another table, which may now be able to double.
                tx.seated_at(player.user)
    if round_.phase is not Phase.OVER:
        _wait(tx, table, table.wait if before else tx.settings.turn_seconds)
        return
    record = Record(
        id=dealt.id,
        channel=table.channel,
        at=tx.now,
        preset=dealt.preset,
        rules=round_.rules,
        shoes=tuple(shoe.id for shoe in table.shoes[:-1]),
        position=table.position,
        cards=round_.cards,
        seats=tuple(
            SeatRecord(user, seat.bet, seat.moves, seat.net)
            for user, seat in zip(dealt.users, round_.seats, strict=True)
        ),
    )
    rounds.add(tx.db, table.server, record)
    shoes.after_round(tx, table, len(round_.cards), round_.rules.penetration)
    table.open, table.last = None, dealt
    between_rounds(tx, table, counting_down=False)


def _wait(tx: Transaction, table: Table, seconds: int) -> None:
    table.deadline, table.wait = tx.clock + seconds, seconds


def _hands_today(tx: Transaction, player: Player) -> int:
    return player.hands_that_day if player.hands_day == tx.today else 0


def _at_cap(tx: Transaction, player: Player) -> bool:
    return 0 < tx.settings.hands_a_day <= _hands_today(tx, player)
