"""Pays a round from its bets, moves and cards. It shares no code with the bot's engine."""

from dataclasses import dataclass
from decimal import Decimal

from tests.simulation.broken import Broken

POINTS = {"A": 1, **{str(n): n for n in range(2, 10)}, **dict.fromkeys("TJQK", 10)}


def hard(cards):
    return sum([POINTS[card[0]] for card in cards])


def best(cards):
    low = hard(cards)
    return low + 10 if low <= 11 and any(card[0] == "A" for card in cards) else low


def natural(cards):
    return len(cards) == 2 and best(cards) == 21


def at_odds(stake, odds):
    won, staked = odds.split(":")
    return stake * int(won) // int(staked)


@dataclass(slots=True)
class Hand:
    cards: list
    stake: int
    net: int | None = None


class Seat:
    def __init__(self, user, bet, moves, cards):
        self.user, self.bet = user, bet
        self.moves_left = list(moves)
        self.hands = [Hand(cards, bet)]
        self.blackjack = natural(cards)
        self.insured = 0
        self.insurance_net = 0

    @property
    def settled(self):
        return self.insurance_net is not None and all(hand.net is not None for hand in self.hands)

    @property
    def effect(self):
        """On the bankroll: the result once all of it is known, and until then the stakes."""
        nets = [self.insurance_net, *[hand.net for hand in self.hands]]
        if None in nets:
            return -self.insured - sum([hand.stake for hand in self.hands])
        return sum(nets)


class _Waiting(Exception):
    pass


class Round:
    """Played as far as its moves go. `deciding` is whose decisions are due: none once it is over.

    `order` has the seat of each move, if they play together. In a tournament the dealer has a shoe
    of their own, `dealers`, and `cards` is the whole of the seat's.
    """

    def __init__(self, number, rules, users, bets, moves, cards, order=None, dealers=None):
        self.id, self.rules, self.users, self.bets = number, rules, users, bets
        self.cards = cards
        # (user, move), in the order made.
        self.history = []
        self.deciding = []
        self.together = order is not None
        self._order = (order or [])[::-1]
        self.insuring = False
        self._shoe = cards[::-1]
        self._dealers = dealers[::-1] if dealers else self._shoe
        first = [self._draw(self._shoe) for _ in users]
        self.dealer = [self._draw(self._dealers)]
        self.seats = [
            Seat(user, bet, made, [card, self._draw(self._shoe)])
            for user, bet, made, card in zip(users, bets, moves, first, strict=True)
        ]
        if rules["hole_card"]:
            self.dealer.append(self._draw(self._dealers))
        try:
            self._play()
        except _Waiting as waiting:
            self.deciding = waiting.args[0]
        self.unsettled = [seat.user for seat in self.seats if not seat.settled]
        self._require(dealers or not self._shoe, "drew a card that nobody was due")
        self._require(not any(seat.moves_left for seat in self.seats), "has a move out of turn")
        self._require(not self._order, "has an order longer than its moves")

    def __deepcopy__(self, _memo):
        """It never changes once it is made, and a backup would copy hundreds."""
        return self

    def _require(self, holds, otherwise):
        if not holds:
            raise Broken(f"round {self.id} {otherwise}: {self.history}, {self.cards}")

    def _draw(self, shoe):
        self._require(shoe, "is short of a card")
        return shoe.pop()

    def _take_moves(self, play, seats):
        """`play(seat)` yields whenever that seat must decide, and is sent the move."""
        games = {seat: play(seat) for seat in seats}
        waiting = [seat for seat, game in games.items() if next(game, None)]
        while waiting:
            if not (self._order if self.together else waiting[0].moves_left):
                raise _Waiting([seat.user for seat in waiting[: None if self.together else 1]])
            seat = self.seats[self._order.pop()] if self.together else waiting[0]
            self._require(seat in waiting and seat.moves_left, "has a move out of turn")
            move = seat.moves_left.pop(0)
            self.history.append((seat.user, move))
            try:
                games[seat].send(move)
            except StopIteration:
                waiting.remove(seat)

    def _play(self):
        rules, up = self.rules, hard(self.dealer[:1])
        if up == 1:
            self._offer_insurance()
        if not natural(self.dealer):
            unmatched = rules["hole_card"] or up not in (1, 10)
            for seat in self.seats:
                if rules["hole_card"]:
                    seat.insurance_net = -seat.insured
                if seat.blackjack and unmatched and seat.hands[0].net is None:
                    seat.hands[0].net = at_odds(seat.bet, rules["blackjack_pays"])
            self._take_moves(self._play_seat, [seat for seat in self.seats if not seat.blackjack])
            self._play_dealer()
        self._settle()

    def _offer_insurance(self):
        offered = self.rules["insurance"]
        blackjacks = [seat for seat in self.seats if seat.blackjack]
        self.insuring = True
        self._take_moves(
            self._insure, {"anyone": self.seats, "blackjack": blackjacks}.get(offered, ())
        )
        self.insuring = False

    def _insure(self, seat):
        move, _, amount = (yield True).partition(":")
        if move == "insure":
            seat.insured, seat.insurance_net = int(Decimal(amount) * 100), None
            self._require(0 < seat.insured <= seat.bet // 2, "is over-insured")
        elif move == "even_money" and seat.blackjack:
            seat.hands[0].net = seat.bet
        else:
            self._require(move == "decline", "has a move before insurance")

    def _play_seat(self, seat):
        # A split adds to the list as it is walked.
        for index, hand in enumerate(seat.hands):
            yield from self._play_hand(seat, index, hand)

    def _play_hand(self, seat, index, hand):
        rules, last_card = self.rules, False
        while True:
            if len(hand.cards) == 1:
                last_card = hand.cards[0][0] == "A"
                hand.cards.append(self._draw(self._shoe))
            total = best(hand.cards)
            if total > 21:
                hand.net = -hand.stake
            elif len(hand.cards) == 5 and rules["five_stand"]:
                hand.net = at_odds(hand.stake, rules["five_stand"])
            if hand.net is not None or last_card or (total == 21 and rules["stand_on_21"]):
                return
            move = yield True
            self._require(self._allowed(seat, hand, move), f"allowed {move} against its rules")
            if move == "stand":
                return
            if move == "surrender":
                hand.net = -(hand.stake // 2)
            elif move == "split":
                seat.hands.insert(index + 1, Hand([hand.cards.pop()], seat.bet))
            else:
                hand.cards.append(self._draw(self._shoe))
                if move == "double":
                    hand.stake, last_card = 2 * hand.stake, True

    def _allowed(self, seat, hand, move):
        rules, cards, unsplit = self.rules, hand.cards, len(seat.hands) == 1
        if move in ("hit", "stand"):
            return True
        if len(cards) != 2:
            return False
        if move == "double":
            kinds = ("any", "9-11") if 9 <= best(cards) <= 11 else ("any",)
            return rules["double"] in kinds and (unsplit or rules["double_after_split"])
        if move == "split":
            return hard(cards[:1]) == hard(cards[1:]) and len(seat.hands) < rules["max_hands"]
        return move == "surrender" and rules["surrender"] and unsplit

    def _play_dealer(self):
        waiting = [seat for seat in self.seats if any(hand.net is None for hand in seat.hands)]
        if any(not seat.blackjack for seat in waiting):
            while best(self.dealer) < 17 or (
                self.rules["hit_soft_17"] and (hard(self.dealer), best(self.dealer)) == (7, 17)
            ):
                self.dealer.append(self._draw(self._dealers))
        elif waiting or any(seat.insurance_net is None for seat in self.seats):
            self.dealer.append(self._draw(self._dealers))

    def _settle(self):
        theirs, blackjack = best(self.dealer), natural(self.dealer)
        for seat in self.seats:
            seat.insurance_net = 2 * seat.insured if blackjack else -seat.insured
            for hand in seat.hands:
                if hand.net is not None:
                    continue
                if blackjack:
                    hand.net = 0 if seat.blackjack else -hand.stake
                elif seat.blackjack:
                    hand.net = at_odds(hand.stake, self.rules["blackjack_pays"])
                elif theirs > 21 or best(hand.cards) > theirs:
                    hand.net = hand.stake
                else:
                    hand.net = 0 if best(hand.cards) == theirs else -hand.stake
