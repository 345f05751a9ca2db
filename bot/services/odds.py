"""Hints and house edges, worked out in other processes so that they cannot delay a move."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from bot.game.chips import CHIP
from bot.game.legal import legal_moves
from bot.game.rules import Rules
from bot.game.shoe import shuffle
from bot.game.shown import show
from bot.odds.question import Answer, Question, unseen_cards
from bot.services import play, refusals
from bot.services.transaction import Transaction
from bot.services.views import Decision

log = logging.getLogger(__name__)

LONGEST_QUEUE = 32
REMEMBERED = 512


class Situation(NamedTuple):
    question: Question
    bet: int
    # False once a round has run into a second shoe: the hole card is from the first.
    one_shoe: bool


def situation(tx: Transaction, request: play.Request, seen: Decision | None) -> Situation:
    """Built from the shown round and the cards of earlier rounds, all of which were shown."""
    if not tx.settings.hints:
        raise refusals.HintsOff
    table = tx.look_at(request.channel)
    dealt = play.in_turn(tx, table, request.who.user, seen)
    assert table is not None
    shown, in_use = show(dealt.round), table.shoes[:-1]
    first = in_use[0]
    earlier = shuffle(first.seed, first.salt or 0, first.decks)[: table.position]
    seat = shown.seats[shown.turn]
    question = Question(
        rules=shown.rules,
        hand=seat.hands[shown.hand].cards,
        up=shown.dealer[0],
        unseen=unseen_cards(sum(shoe.decks for shoe in in_use), [*earlier, *shown.cards]),
        moves=legal_moves(dealt.round, tx.player(request.who.user).bankroll),
        hands=len(seat.hands),
    )
    return Situation(question, seat.bet, len(in_use) == 1)


class Odds:
    def __init__(self) -> None:
        # Apart, so that a hint never waits behind a house edge.
        self._hints = _Worker()
        self._edges = _Worker()

    async def hint(self, question: Question) -> Answer:
        return cast(Answer, await self._hints.ask(question))

    async def edge(self, rules: Rules) -> float | None:
        """In percent; None if it cannot be had just now."""
        # None of these alters a round dealt from a fresh shoe.
        game = replace(rules, min_bet=CHIP, max_bet=CHIP, seats=1, penetration=0)
        try:
            return cast(float, await self._edges.ask(game))
        except refusals.OddsBusy:
            return None

    def close(self) -> None:
        self._hints.close()
        self._edges.close()


class _Worker:
    """One process, started on first use, behind a bounded queue and cache."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="odds")
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting = 0
        self._answer = lru_cache(REMEMBERED)(self._exchange)

    async def ask(self, asked: Question | Rules) -> Any:
        if self._waiting >= LONGEST_QUEUE:
            raise refusals.OddsBusy
        self._waiting += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, self._answer, asked)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
        self._thread.shutdown()
        self._discard()

    def _exchange(self, asked: Question | Rules) -> Any:
        try:
            if self._process is None or self._process.poll() is not None:
                self._discard()
                self._process = _start()
            assert self._process.stdin and self._process.stdout
            pickle.dump(asked, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            log.warning("The odds calculator stopped (%r); it starts again on next use.", error)
            self._discard()
            raise refusals.OddsBusy from None

    def _discard(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    ours = {"PYTHONPATH": str(Path(__file__).parents[2]), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.services.odds_worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"} | ours,
    )
