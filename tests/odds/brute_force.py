"""Values found by playing the real engine through every order of a tiny shoe.

Shares no arithmetic with the calculator. The hole card is really dealt: a decision is made once
for all the rounds that look the same to the player, each weighted by its chance.
"""

from collections import Counter, defaultdict
from functools import cache

from bot.game.cards import DECK, is_natural
from bot.game.chips import CHIP
from bot.game.legal import legal_moves
from bot.game.round import apply, deal
from bot.game.state import INSURANCE_MOVES, Hand, Move, Phase, Result, Round, Seat

BET = 10 * CHIP
# The seat's other hands, which win and lose nothing here.
OTHER_HAND = Hand((), 0, played=True, result=Result.BUST)


class RanOut(Exception):
    pass


def brute_force(question):
    rules, hand, up, unseen, moves, hands = question
    shoe = Counter(dict(zip(DECK, unseen, strict=False)))
    if moves[0] in INSURANCE_MOVES:
        shown = (hand[0], up, hand[1])
        table = Table(shoe + Counter(shown))
        rounds = list(table.every_way(1, shown, lambda source: deal(rules, (BET,), source)))
        return {move: table.value(rounds, move) for move in moves}
    table = Table(shoe)
    rounds = table.seated(rules, hand, up, hands)
    return {
        move: _split(question, table, rounds) if move is Move.SPLIT else table.value(rounds, move)
        for move in moves
    }


class Table:
    def __init__(self, shoe):
        self.shoe = shoe

    def seated(self, rules, hand, up, hands):
        """The rounds that could lie behind this hand, after any check for a blackjack."""
        seats = (Seat(BET, (Hand(hand, BET), *[OTHER_HAND] * (hands - 1))),)
        if not rules.hole_card:
            return [(1, Round(rules, seats, (up,), (), Phase.PLAYING))]
        holes = {card: n for card, n in self.shoe.items() if n and not is_natural((up, card))}
        return [
            (n / sum(holes.values()), Round(rules, seats, (up, card), (card,), Phase.PLAYING))
            for card, n in holes.items()
        ]

    def every_way(self, chance, drawn, step):
        """Runs `step` again with one more card for as long as it asks for one."""
        try:
            round_ = step(drawn.__getitem__)
        except IndexError:
            left = {card: n - drawn.count(card) for card, n in self.shoe.items()}
            size = sum(left.values())
            if not size:
                raise RanOut from None
            for card, n in left.items():
                if n:
                    yield from self.every_way(chance * n / size, (*drawn, card), step)
        else:
            yield chance, round_

    def value(self, rounds, move, strategy=None):
        """The value of `move`, then of `strategy` or else of best play."""
        won = 0
        by_look = defaultdict(list)
        for chance, before in rounds:

            def step(source, before=before):
                return apply(before, move, source)

            for weight, after in self.every_way(chance, before.cards, step):
                if after.phase is Phase.OVER:
                    won += weight * after.seats[0].net / BET
                else:
                    by_look[after.seats].append((weight, after))
        for alike in by_look.values():
            moves = [strategy(alike[0][1])] if strategy else legal_moves(alike[0][1])
            won += max(self.value(alike, next_move, strategy) for next_move in moves)
        return won


def _split(question, table, rounds):
    """By the stated convention: unsplit strategy, and the best limit on splitting again."""
    rules = question.rules

    @cache
    def as_if_unsplit(cards, moves):
        alone = Table(table.shoe + Counter(question.hand) - Counter(cards))
        rounds = alone.seated(rules, cards, question.up, hands=2)
        values = {move: alone.value(rounds, move) for move in moves}
        in_order = [move for move in (Move.STAND, Move.HIT, Move.DOUBLE) if move in moves]
        return next(move for move in in_order if values[move] > max(values.values()) - 1e-12)

    def up_to(limit):
        def strategy(round_):
            hands, moves = round_.seats[0].hands, legal_moves(round_)
            if Move.SPLIT in moves and len(hands) < limit:
                return Move.SPLIT
            moves = tuple(move for move in moves if move is not Move.SPLIT)
            return as_if_unsplit(tuple(sorted(hands[round_.hand].cards)), moves)

        return table.value(rounds, Move.SPLIT, strategy)

    return max(map(up_to, range(question.hands + 1, rules.max_hands + 1)))
