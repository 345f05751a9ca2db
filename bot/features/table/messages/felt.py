"""The cards and chips on a table."""

from functools import lru_cache
from typing import NamedTuple

from bot.chat.parts import lines
from bot.core import text
from bot.core.settings import Settings
from bot.features.table import cards
from bot.features.table.cards import Faces, dotted
from bot.features.table.state import Notice, NoticeKind
from bot.features.table.views import PlayerView, RoundView, TableView
from bot.game.rules import Rules
from bot.game.state import Mark, Seat
from bot.words import _, chips, language, net, ngettext

ARROW = "▶️"
# In its place where every seat decides at once.
DECIDING = "⏳"
# How many hands a phone shows with the buttons: beside a large dealer, and with their small print.
FEW_HANDS, SOME_HANDS = 3, 5


class Fit(NamedTuple):
    # None for the pictures.
    faces: Faces | None
    longest_name: int
    # Whether there is room for the last round's cards, and for names in the next one's bets.
    extras: bool
    # Whether there is room for each seat's stakes and bankroll.
    chips: bool = True


class Felt:
    def __init__(self, view: TableView, pictures: Faces, fit: Fit) -> None:
        self.view = view
        self.faces = fit.faces or pictures
        self.extras = fit.extras
        self._with_chips = fit.chips
        self.round = view.open or view.last
        self.names = {
            user: f"**{text.name(player.name, player.present and user, fit.longest_name)}**"
            for user, player in view.players.items()
        }
        seats = self.round.shown.seats if self.round else ()
        self.hand_count = sum(len(seat.hands) for seat in seats)
        self.one_hand = self.hand_count == 1
        # When each decision that is due runs out, by its player.
        clocks = view.clocks or [view.deadline or 0] * len(view.turns)
        self.clocks = {turn.user: ends for turn, ends in zip(view.turns, clocks, strict=True)}

    @property
    def on_show(self) -> RoundView:
        assert self.round is not None
        return self.round

    def heading(self) -> str:
        view, settings = self.view, self.view.settings
        rules = view.open.shown.rules if view.open else settings.rules
        preset = view.open.preset if view.open else settings.preset
        # An empty table is not kept up to date, so it shows limits only while someone is looking.
        watched = view.open or view.bets or Notice(NoticeKind.OPENED) in view.notices
        # The limits can wait until a newcomer's first hand is over.
        first_hand = view.open and view.open.alone and view.open.newcomers
        named = watched and not first_hand
        heading = _game(preset, rules, settings.currency, language()) if named else ""
        if self.round is None:
            return lines(f"## {_('The table is open')}", heading)
        if earlier := view.last if view.open else view.overtaken:
            return lines(heading, self._last_round(earlier))
        if not view.open and (any(view.bets.values()) or not view.bets):
            return lines(heading, f"-# {_('The last round:')}")
        return heading

    def dealer(self) -> tuple[str, str]:
        shown = self.on_show.shown
        said = f"**{_('Dealer')}** · {cards.dealer_total(shown)}"
        return said, f"# {cards.dealer_cards(shown, self.faces)}"

    def dealer_in_a_line(self) -> str:
        shown = self.on_show.shown
        faces = cards.dealer_cards(shown, self.faces)
        return f"**{_('Dealer')}** {faces} {cards.dealer_total(shown)}"

    def large_hand(self) -> list[str]:
        """Of the only seat."""
        user, seat = self.on_show.users[0], self.on_show.shown.seats[0]
        hand = seat.hands[0]
        result = cards.explained(self.on_show.shown, hand)
        summary = dotted(self.names[user], cards.hand_total(seat, hand), result)
        faces = cards.cards(hand.cards, self.faces)
        return [self._pointer(0, 0) + summary, f"# {faces}\n-# {self.chips(0)}"]

    def seat(self, number: int) -> str:
        return lines(self.hands(number), f"-# {self.chips(number)}" if self._with_chips else "")

    def seat_among_others(self, number: int) -> str:
        """A settled hand takes one line, so that several results fit a phone with the buttons.

        Among many hands, the reason and the bankroll are left to My hand.
        """
        user, seat = self.on_show.users[number], self.on_show.shown.seats[number]
        if not seat.settled:
            return self.seat(number)
        name, player = self.names[user], self.view.players[user]
        drawn, reasons = [], []
        for hand in seat.hands:
            result, reason = cards.result_and_reason(self.on_show.shown, hand)
            faces = f"{cards.cards(hand.cards, self.faces)} {cards.hand_total(seat, hand)}"
            drawn.append(f"{'↳' if seat.hands[1:] else name} {faces} · {result}")
            reasons.append(reason)
        if seat.hands[1:]:
            drawn.insert(0, dotted(name, _net(seat)))
        roomy = self.hand_count <= SOME_HANDS
        small = dotted(
            *dict.fromkeys(reasons if roomy else ()),
            cards.stakes(*seat.hands) if any(hand.doubled for hand in seat.hands) else "",
            cards.insurance(seat),
            _net(seat) if seat.insurance and not seat.hands[1:] else "",
            _bankroll(player) if roomy else "",
        )
        if not player.present:
            small = _("has left")
        return lines(*drawn, f"-# {small}" if small and self._with_chips else "")

    def seat_in_a_line(self, number: int) -> str:
        """While all play at once, so that every seat's cards fit on a phone with the buttons."""
        user, seat = self.on_show.users[number], self.on_show.shown.seats[number]
        stakes = "" if seat.settled or not self._with_chips else cards.stakes(*seat.hands)
        first, *split = self.hands(number, inline=True).split("\n")
        return lines(dotted(first, stakes, cards.insurance(seat), self._own_clock(user)), *split)

    def hands(self, number: int, inline: bool = False) -> str:
        """`inline` keeps a result on its hand's line, and uses no quote, which could run on
        into the next seat."""
        seat, name = self.on_show.shown.seats[number], self.names[self.on_show.users[number]]
        count = len(seat.hands)
        drawn = [dotted(name, ngettext("{count} hand", "{count} hands", count))] * (count > 1)
        for index, hand in enumerate(seat.hands):
            pointer, result = (
                self._pointer(number, index),
                cards.explained(self.on_show.shown, hand),
            )
            faces = f"{cards.cards(hand.cards, self.faces)} {cards.hand_total(seat, hand)}"
            if count > 1:
                drawn.append(f"{'↳' if inline else '>'} {pointer}{dotted(faces, result)}")
            elif result and not inline:
                drawn.append(f"{name} · {result}\n{faces}")
            else:
                drawn.append(f"{pointer}{name} {dotted(faces, result)}")
        return "\n".join(drawn)

    def chips(self, number: int) -> str:
        user, seat = self.on_show.users[number], self.on_show.shown.seats[number]
        player, settled = self.view.players[user], seat.settled
        if not player.present:
            return _("has left")
        mixed = settled and (len(seat.hands) > 1 or seat.insurance)
        return dotted(
            cards.stakes(*seat.hands),
            cards.insurance(seat),
            _net(seat) if mixed else "",
            _bankroll(player),
            _("winnings {amount}", amount=net(player.visit))
            if settled and player.visit is not None
            else "",
        )

    def _own_clock(self, user: int) -> str:
        """The table gives the earliest clock, and a seat only one that is later."""
        later = self.clocks.get(user, 0) > min(self.clocks.values(), default=0) + 1
        return f"⏱️ {text.when(self.clocks[user])}" if later else ""

    def shoe(self) -> str:
        shuffled = self.shuffled()
        shuffled = shuffled and f"-# {shuffled}"
        if not self.shows_shoe:
            return shuffled
        left = ngettext("{count} card left", "{count} cards left", self.view.cards_left)
        return lines(shuffled, f"-# {left} · {self.seal()}")

    @property
    def shows_shoe(self) -> bool:
        """Only among old hands. `/verify` has the seal and the cards left for anyone."""
        return bool(self.view.open or self.view.bets) and not self.view.for_newcomer

    def shuffled(self) -> str:
        view = self.view
        if not (view.new_shoe and self.round) or (view.open and not self.shows_shoe):
            return ""
        return f"🔀 {_('Dealt from a new shoe') if view.open else _('Reshuffled')}"

    def seal(self) -> str:
        return _("seal {seal}", seal=f"`{self.view.commitment[:8]}`") if self.shows_shoe else ""

    def _pointer(self, number: int, index: int) -> str:
        shown = self.on_show.shown
        if self.on_show.users[number] not in self.clocks:
            return ""
        if not shown.together:
            return f"{ARROW} " * (index == shown.hand)
        return f"{DECIDING} " * (index == _next_hand(shown.seats[number]))

    def _last_round(self, last: RoundView) -> str:
        """Keeps the results readable once the next round is dealt over them."""
        if not self.extras:
            return ""
        shown, seats = last.shown, []
        for number, (user, seat) in enumerate(zip(last.users, shown.seats, strict=True)):
            outcome = net(seat.net)
            if len(last.users) == 1 and len(seat.hands) == 1 and not seat.insurance:
                hand = seat.hands[0]
                outcome = f"{cards.cards(hand.cards, self.faces)} {cards.result(hand)}"
            if timed_out(last, number):
                outcome += f" ⏱️ {_('ran out of time')}"
            seats.append(f"{self.names[user]} {outcome}")
        dealer = f"{cards.dealer_cards(shown, self.faces)} {cards.dealer_total(shown)}"
        return f"-# {_('Last round: dealer {hand}', hand=dealer)}\n-# {dotted(*seats)}"


@lru_cache(maxsize=1024)
def _game(preset: str, rules: Rules, currency: str, _language: str) -> str:
    least, most = chips(rules.min_bet), text.money(rules.max_bet, Settings(currency=currency))
    limits = _("bets {least} to {most}", least=least, most=most)
    return f"-# {text.game_name(preset, rules)} · {limits}"


def _net(seat: Seat) -> str:
    return f"**{_('net {amount}', amount=net(seat.net))}**"


def _bankroll(player: PlayerView) -> str:
    left = player.bankroll
    return "" if left is None else _("bankroll {amount}", amount=chips(left))


def timed_out(round_: RoundView, number: int) -> list[str]:
    """The moves that were made for a seat because its time ran out."""
    marks = round_.marks[number] if round_.marks else ""
    if not marks.strip(Mark.FREE):
        return []
    made = zip(round_.shown.seats[number].moves, marks, strict=False)
    return [move for move, mark in made if Mark(mark).timed_out]


def _next_hand(seat: Seat) -> int:
    return next((index for index, hand in enumerate(seat.hands) if not hand.played), 0)
