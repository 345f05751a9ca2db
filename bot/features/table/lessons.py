"""What a table tells a player only once, and when.

A move need not write its player's row, so a round holds its own lessons. They pass to the player as
their seat is paid, which writes that row anyway.
"""

from bot.core.players import Lesson, Player
from bot.core.transaction import Transaction
from bot.features.table.state import Dealt, Table, Taught
from bot.features.table.views import is_in_hiding
from bot.game.legal import bar_to, deciding, facing
from bot.game.state import Mark, Move

OF_MOVES = {
    Move.DOUBLE: Lesson.DOUBLE,
    Move.SPLIT: Lesson.SPLIT,
    Move.SURRENDER: Lesson.SURRENDER,
    Move.INSURE: Lesson.INSURE,
}
_OF_RESULTS = Lesson.CASH_IN | Lesson.DAILY
# A bankroll is low below this share of what a newcomer starts with.
LOW = 0.25


def explain_moves(tx: Transaction, table: Table, dealt: Dealt) -> None:
    """Each move is explained beside the first decision of a player's that offers it."""
    for number in deciding(dealt.round):
        player = tx.player(dealt.users[number])
        known = player.lessons | _taught(dealt, number)
        if is_in_hiding(table, player):
            continue
        round_ = facing(dealt.round, number)
        for move, lesson in OF_MOVES.items():
            if not known & lesson and bar_to(round_, move, player.bankroll) is None:
                dealt.lessons.append(Taught(number, len(round_.seats[number].moves), lesson))


def explain_result(tx: Transaction, table: Table, dealt: Dealt, number: int) -> None:
    """Call once the seat is paid."""
    player, seat = tx.player(dealt.users[number]), dealt.round.seats[number]
    settings = tx.settings
    if (player.visit or 0) > player.score:
        lesson = Lesson.CASH_IN
    elif seat.net < 0 and settings.daily and _is_low(tx, player) and not player.daily_day:
        lesson = Lesson.DAILY
    else:
        lesson = None
    if lesson and is_due(table, dealt, number, player, lesson):
        dealt.lessons.append(Taught(number, len(seat.moves), lesson))
    player.lessons |= _taught(dealt, number)


def is_due(table: Table, dealt: Dealt, number: int, player: Player, lesson: Lesson) -> bool:
    """Whether to give this lesson with a seat's result, which has room for only one."""
    if player.lessons & lesson or _taught(dealt, number) & _OF_RESULTS:
        return False
    absent = any(Mark(mark).absent for mark in dealt.marks[number])
    return not absent and not is_in_hiding(table, player)


def put_off(tx: Transaction, dealt: Dealt) -> None:
    """The next round was dealt over this one's result, so its lessons wait for another."""
    for number, _made, lesson in dealt.lessons:
        if lesson & _OF_RESULTS and (player := tx.find_player(dealt.users[number])):
            player.lessons &= ~lesson
    dealt.lessons = []


def _is_low(tx: Transaction, player: Player) -> bool:
    return player.bankroll < max(tx.settings.starting_bankroll * LOW, tx.settings.rules.min_bet)


def _taught(dealt: Dealt, number: int) -> int:
    return sum({taught.lesson for taught in dealt.lessons if taught.seat == number})
