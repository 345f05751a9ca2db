"""Points a player to the review and to the challenge, once each, when they would be of use."""

from bot.core import admission
from bot.core.players import Lesson, Player
from bot.core.transaction import Transaction
from bot.features.coach.store import CHALLENGES
from bot.features.table import lessons
from bot.features.table.state import Dealt, Line, Table
from bot.game.cards import Card, count, points
from bot.game.state import PLAYING_MOVES, Mark, Move, read_move
from bot.sentence import Sentence, Wording
from bot.words import N_

TRY_THE_REVIEW = N_("💡 {name}, another move had better odds. `/review` shows which.")


def after_seat(tx: Transaction, table: Table, dealt: Dealt, number: int) -> None:
    player, seat = tx.player(dealt.users[number]), dealt.round.seats[number]
    if seat.net >= 0 or seat.hands[1:]:
        return
    # One such line is enough for a table. Anyone else's can wait.
    if any(line.entry == TRY_THE_REVIEW for line in dealt.lines):
        return
    if not lessons.is_due(table, dealt, number, player, Lesson.REVIEW):
        return
    marked = zip(seat.moves, dealt.marks[number], strict=False)
    moves = [(read_move(move)[0], Mark(mark)) for move, mark in marked]
    played = [(move, mark) for move, mark in moves if move in PLAYING_MOVES]
    held, up = seat.hands[0].cards, dealt.round.dealer[0]
    for drawn, (move, mark) in enumerate(played):
        if not mark.hinted and is_costly(held[: 2 + drawn], up, move):
            player.lessons |= Lesson.REVIEW
            dealt.lines.append(Line(number, TRY_THE_REVIEW))
            return


def is_costly(hand: tuple[Card, ...], up: Card, move: Move) -> bool:
    """Whether a move is a clear mistake under any rules. A table cannot wait for the calculator."""
    value, soft = count(hand)
    if move is Move.STAND:
        facing_strength = 7 <= points(up) <= 9 and value <= 14
        return value <= (16 if soft else 11) or facing_strength
    # With more cards, drawing towards five can be right.
    if move in (Move.HIT, Move.DOUBLE) and not soft and len(hand) <= 3:
        return value >= 18 or (value >= 15 + (len(hand) == 3) * 2 and 2 <= points(up) <= 6)
    return False


def after_cash_in(tx: Transaction, player: Player) -> Sentence | None:
    if player.lessons & Lesson.CHALLENGE or not admission.not_barred(tx, [player.user]):
        return None
    player.lessons |= Lesson.CHALLENGE
    if any(CHALLENGES.where(tx.db, "server = ? AND user = ? LIMIT 1", player.server, player.user)):
        return None
    return Wording("💡 Next, try `/challenge`: ten close calls a day, with no chips at stake.")()
