"""The rules again, as one straight run through a round. It shares no code with the engine."""

from dataclasses import dataclass
from fractions import Fraction


def value(card):
    return 10 if card[0] in "TJQK" else 1 if card[0] == "A" else int(card[0])


def best(cards):
    low = sum(map(value, cards))
    return low + 10 if low <= 11 and 1 in map(value, cards) else low


def two_card_21(cards):
    return len(cards) == 2 and best(cards) == 21


def ratio(pays):
    return Fraction(pays.replace(":", "/"))


@dataclass
class Box:
    cards: list
    stake: int
    won: Fraction | None = None


class Model:
    """`choose(seat, moves)` picks one of the legal moves, and gives any insurance amount."""

    def __init__(self, rules, bets, shoe, choose):
        self.rules, self.bets, self.shoe, self.choose = rules, bets, shoe, choose
        self.drawn = 0
        self.seats = [[Box([self.draw()], bet)] for bet in bets]
        self.dealer = [self.draw()]
        for (box,) in self.seats:
            box.cards.append(self.draw())
        if rules.hole_card:
            self.dealer.append(self.draw())
        self.blackjacks = [two_card_21(box.cards) for (box,) in self.seats]
        self.insurance = [self.insure(seat) for seat in range(len(bets))]
        if not two_card_21(self.dealer):
            for seat, boxes in enumerate(self.seats):
                done = 0
                while not self.blackjacks[seat] and done < len(boxes):
                    self.play(seat, done)
                    done += 1
            self.play_dealer()
        self.nets = [self.net(seat) for seat in range(len(bets))]

    def draw(self):
        self.drawn += 1
        return self.shoe(self.drawn - 1)

    def insure(self, seat):
        rules, blackjack = self.rules, self.blackjacks[seat]
        may = rules.insurance == "anyone" or (rules.insurance == "blackjack" and blackjack)
        if not may or value(self.dealer[0]) != 1:
            return 0
        moves = {"insure", "decline"}
        if blackjack and rules.blackjack_pays == "3:2":
            moves.add("even_money")
        move, amount = self.choose(seat, moves)
        if move == "even_money":
            self.seats[seat][0].won = self.bets[seat]
        return (amount or Fraction(self.bets[seat], 2)) if move == "insure" else 0

    def play(self, seat, place):
        rules, boxes = self.rules, self.seats[seat]
        box, last_card = boxes[place], False
        while True:
            if len(box.cards) == 1:
                last_card = value(box.cards[0]) == 1
                box.cards.append(self.draw())
            if best(box.cards) > 21:
                box.won = -box.stake
            elif rules.five_stand and len(box.cards) == 5:
                box.won = box.stake * ratio(rules.five_stand)
            if box.won is not None or last_card or (rules.stand_on_21 and best(box.cards) == 21):
                return
            move, _ = self.choose(seat, self.moves(box.cards, len(boxes)))
            if move == "stand":
                return
            if move == "surrender":
                box.won = Fraction(-box.stake, 2)
            elif move == "split":
                boxes.insert(place + 1, Box([box.cards.pop()], box.stake))
            else:
                box.cards.append(self.draw())
                if move == "double":
                    box.stake, last_card = 2 * box.stake, True

    def moves(self, cards, hands):
        rules, moves = self.rules, {"hit", "stand"}
        if len(cards) > 2:
            return moves
        values = [value(card) for card in cards]
        nine_to_eleven = 1 not in values and sum(values) in (9, 10, 11)
        doubles = rules.double == "any" or (rules.double == "9-11" and nine_to_eleven)
        if doubles and (hands == 1 or rules.double_after_split):
            moves.add("double")
        if values[0] == values[1] and hands < rules.max_hands:
            moves.add("split")
        if rules.surrender and hands == 1:
            moves.add("surrender")
        return moves

    def play_dealer(self):
        left = [n for n, boxes in enumerate(self.seats) if any(box.won is None for box in boxes)]
        if any(not self.blackjacks[seat] for seat in left):
            while best(self.dealer) < 17 or (
                self.rules.hit_soft_17
                and (best(self.dealer), sum(map(value, self.dealer))) == (17, 7)
            ):
                self.dealer.append(self.draw())
        elif (left or any(self.insurance)) and [*map(value, self.dealer)] in ([1], [10]):
            self.dealer.append(self.draw())

    def net(self, seat):
        beaten = two_card_21(self.dealer)
        net = self.insurance[seat] * (2 if beaten else -1)
        theirs = best(self.dealer) if best(self.dealer) <= 21 else 0
        for box in self.seats[seat]:
            if box.won is not None:
                net += box.won
            elif self.blackjacks[seat]:
                net += 0 if beaten else box.stake * ratio(self.rules.blackjack_pays)
            elif beaten or best(box.cards) < theirs:
                net -= box.stake
            elif best(box.cards) > theirs:
                net += box.stake
        return net
