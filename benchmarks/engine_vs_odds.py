"""Plays the real engine by the calculator's strategy, and compares the result with the exact edge.

Run as `python -m benchmarks.engine_vs_odds`. Exits non-zero beyond three standard errors.
"""

import argparse
import math
import random
import sys
import time
from functools import cache

from bot.game.cards import DECK, Card
from bot.game.chips import CHIP
from bot.game.legal import legal_moves
from bot.game.round import apply, deal
from bot.game.rules import PRESETS, Rules
from bot.game.state import Move, Phase
from bot.odds.calculator import expected_values, house_edge
from bot.odds.question import Question, unseen_cards

BET = 10 * CHIP
STANDARD_ERRORS = 3


class FreshShoe:
    """A Fisher-Yates shuffle that goes only as far as the round draws.

    The bot's own shuffle hashes every card of the shoe, which costs far more than the round.
    """

    def __init__(self, decks: int, rng: random.Random) -> None:
        self._cards = list(DECK * decks)
        self._rng = rng

    def __call__(self, position: int) -> Card:
        """The engine asks for each position once, in order, and for 0 to begin a round."""
        cards = self._cards
        other = self._rng.randrange(position, len(cards))
        cards[position], cards[other] = cards[other], cards[position]
        return cards[position]


def play(rules: Rules, rounds: int, rng: random.Random) -> tuple[float, float]:
    """The mean and standard deviation of a round's net win, in bets."""

    @cache
    def best(ranks: tuple[str, ...], up: str, moves: tuple[Move, ...], hands: int) -> Move:
        # A split hand is told nothing of the others, as the exact edge assumes.
        unseen = unseen_cards(rules.decks, (*ranks, up))
        values = expected_values(Question(rules, ranks, up, unseen, moves, hands)).values
        return max(values, key=values.__getitem__)

    shoe = FreshShoe(rules.decks, rng)
    rank = {card: "T" if card[0] in "JQK" else card[0] for card in DECK}.__getitem__
    won = squares = 0
    for _ in range(rounds):
        round_ = deal(rules, (BET,), shoe)
        while round_.phase is not Phase.OVER:
            hands = round_.seats[0].hands
            ranks = tuple(sorted(map(rank, hands[round_.hand].cards)))
            move = best(ranks, rank(round_.dealer[0]), legal_moves(round_), len(hands))
            round_ = apply(round_, move, shoe)
        net = round_.seats[0].net
        won += net
        squares += net * net
    mean = won / rounds
    return mean / BET, math.sqrt(squares / rounds - mean * mean) / BET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5_000_000, help="for each preset")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--preset", choices=list(PRESETS), action="append")
    options = parser.parse_args()
    if options.rounds < 1000:
        parser.error("a standard error needs at least 1000 rounds")

    agree = True
    print(f"{options.rounds:,} rounds a preset, seed {options.seed}; edges in percent")
    print("preset      exact   played  std error  errors off  sd of a round  CPU s")
    for name in options.preset or PRESETS:
        started = time.process_time()
        rng = random.Random(f"{options.seed}:{name}")
        mean, deviation = play(PRESETS[name], options.rounds, rng)
        exact, played = house_edge(PRESETS[name]), -100 * mean
        error = 100 * deviation / math.sqrt(options.rounds)
        off = (played - exact) / error
        agree &= abs(off) <= STANDARD_ERRORS
        print(
            f"{name:8} {exact:8.4f} {played:8.4f} {error:10.4f} {off:+11.2f} {deviation:14.4f}"
            f" {time.process_time() - started:6.0f}",
            flush=True,
        )
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
