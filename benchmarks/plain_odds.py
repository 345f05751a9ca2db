"""The usual exact method, as a yardstick: recursion over the shoe, memoised, in plain Python.

It splits a pair only once, so it does less work there than `bot.odds`, and its splits differ.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from bot.game.cards import ACE, DECK, TEN, Card, is_natural, points
from bot.game.chips import CHIP
from bot.game.legal import bar_to_playing
from bot.game.rules import FIVE_STAND_CARDS, Rules
from bot.game.state import PLAYING_MOVES, Move
from bot.odds.question import Question, unseen_cards

Shoe: TypeAlias = tuple[int, ...]
Cards: TypeAlias = tuple[Card, ...]


def expected_values(question: Question) -> dict[Move, float]:
    """For playing moves."""
    rules, hand, up, shoe, moves, _ = question
    plain = _Plain(rules, points(up))
    return {move: plain.value(move, hand, shoe) / plain.passes(shoe) for move in moves}


def house_edge(rules: Rules) -> float:
    won = 0.0
    for up in DECK[:TEN]:
        plain = _Plain(rules, points(up))
        for hand in combinations_with_replacement(DECK[:TEN], 2):
            chance, shoe = float(len(set(hand))), unseen_cards(rules.decks, ())
            for card in (up, *hand):
                chance *= shoe[points(card) - 1] / sum(shoe)
                shoe = _without(shoe, points(card))
            if is_natural(hand):
                won += chance * rules.blackjack_pays.on(CHIP) / CHIP * (1 - plain.blackjack(shoe))
            else:
                moves = [move for move in PLAYING_MOVES if not bar_to_playing(rules, hand, 1, move)]
                best = max(plain.value(move, hand, shoe) for move in moves)
                won += chance * (best - (1 - plain.passes(shoe)))
    return -100 * won


def _without(shoe: Shoe, card: int) -> Shoe:
    return (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])


def _draws(shoe: Shoe) -> list[tuple[float, int, Shoe]]:
    size = sum(shoe)
    return [(n / size, card, _without(shoe, card)) for card, n in enumerate(shoe, start=1) if n]


def _total(hard: int, ace: bool) -> int:
    return hard + 10 if ace and hard <= 11 else hard


class _Plain:
    """Against one up-card. A round that the dealer's check ends counts as zero."""

    def __init__(self, rules: Rules, up: int) -> None:
        self.rules = rules
        self.up = up
        self.dealer = cache(self._dealer)
        self.best = cache(self._best)

    def blackjack(self, shoe: Shoe) -> float:
        return shoe[TEN - self.up] / sum(shoe) if self.up in (ACE, TEN) else 0.0

    def passes(self, shoe: Shoe) -> float:
        return 1 - self.blackjack(shoe) * self.rules.hole_card

    def value(self, move: Move, hand: Cards, shoe: Shoe) -> float:
        held = [points(card) for card in hand]
        hard, ace = sum(held), ACE in held
        match move:
            case Move.STAND:
                return self.stand(hard, ace, shoe)
            case Move.HIT:
                return self.hit(hard, ace, len(hand), shoe)
            case Move.DOUBLE:
                return 2 * sum(
                    chance * self.stand(hard + card, ace or card == ACE, rest)
                    for chance, card, rest in _draws(shoe)
                )
            case Move.SPLIT:
                return 2 * sum(
                    chance * self.split_hand((hand[0], DECK[card - 1]), rest)
                    for chance, card, rest in _draws(shoe)
                )
            case _:
                return -self.passes(shoe) / 2

    def split_hand(self, hand: Cards, shoe: Shoe) -> float:
        moves = [Move.STAND]
        if points(hand[0]) != ACE and not (is_natural(hand) and self.rules.stand_on_21):
            drawing = (Move.HIT, Move.DOUBLE)
            moves += [move for move in drawing if not bar_to_playing(self.rules, hand, 2, move)]
        return max(self.value(move, hand, shoe) for move in moves)

    def stand(self, hard: int, ace: bool, shoe: Shoe) -> float:
        if hard > 21:
            return -self.passes(shoe)
        ours = _total(hard, ace)
        *totals, bust = self.dealer(self.up, self.up == ACE, shoe)
        won = bust + sum(
            chance * ((ours > theirs) - (ours < theirs)) for theirs, chance in enumerate(totals, 17)
        )
        return won if self.rules.hole_card else won - self.blackjack(shoe)

    def hit(self, hard: int, ace: bool, size: int, shoe: Shoe) -> float:
        return sum(
            chance * self.best(hard + card, ace or card == ACE, size + 1, rest)
            for chance, card, rest in _draws(shoe)
        )

    def _best(self, hard: int, ace: bool, size: int, shoe: Shoe) -> float:
        if hard <= 21 and self.rules.five_stand and size == FIVE_STAND_CARDS:
            return self.rules.five_stand.on(CHIP) / CHIP * self.passes(shoe)
        stand = self.stand(hard, ace, shoe)
        if hard >= 21 or (_total(hard, ace) == 21 and self.rules.stand_on_21):
            return stand
        return max(stand, self.hit(hard, ace, size, shoe))

    def _dealer(self, hard: int, ace: bool, shoe: Shoe) -> list[float]:
        """The chances of 17 to 21 and of a bust. A blackjack is the rest."""
        endings = [0.0] * 6
        size = sum(shoe)
        for card, left in enumerate(shoe, start=1):
            new_hard, new_ace = hard + card, ace or card == ACE
            held = _total(new_hard, new_ace)
            if not left or (held == 21 and hard == self.up):
                continue
            if held < 17 or (held == 17 and new_hard == 7 and self.rules.hit_soft_17):
                later = self.dealer(new_hard, new_ace, _without(shoe, card))
                for ending, chance in enumerate(later):
                    endings[ending] += left / size * chance
            else:
                endings[min(held, 22) - 17] += left / size
        return endings
