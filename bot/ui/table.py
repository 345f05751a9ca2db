"""The table message: a view in, a message out."""

from typing import NamedTuple

from bot.game.chips import chips
from bot.game.state import Move, Phase, Seat
from bot.services.views import Patron, RoundView, TableView
from bot.store.tables import Event
from bot.ui import hands, text
from bot.ui.controls import controls
from bot.ui.hands import BARE_FACES, TEXT_FACES, Faces, dotted
from bot.ui.parts import GAP, RULE, Colour, Message, Part, fits, lines, panel

ARROW = "▶️"
# With more hands than this, large cards would push the buttons off a phone's screen.
ROOMY = 3

_NOTICES = {
    Event.STOOD_FOR: "⏱️ {} ran out of time, so the hand stood.",
    Event.DECLINED_FOR: "⏱️ {} ran out of time, so insurance was declined.",
    Event.LOST_SEAT: "⏱️ {} did not bet in time and left the table.",
    Event.BET_RETURNED: "↩️ {} has their bet back: it no longer fits this table's limits.",
    Event.CLOSED: "🔒 The table was closed. Open hands stood, and undealt bets went back.",
}


class _Fit(NamedTuple):
    # None for the pictures.
    faces: Faces | None
    longest_name: int
    # Whether there is room for the last round's cards, and for names in the next one's bets.
    extras: bool


_FITS = (
    _Fit(None, 32, True),
    _Fit(TEXT_FACES, 32, True),
    _Fit(TEXT_FACES, 32, False),
    _Fit(BARE_FACES, 8, False),
)


def draw(view: TableView, pictures: Faces = TEXT_FACES) -> Message:
    """Gives up pictures, then extras, then long names, until the table fits in a message."""
    for fit in _FITS:
        drawing = _Drawing(view, fit.faces or pictures, fit)
        parts = *drawing.dealer(), *drawing.seats(), RULE, drawing.status()
        foot = drawing.foot()
        if fits(foot, *(part for part in parts if isinstance(part, str))):
            break
    return panel(_colour(view), *parts, *controls(view), foot)


def _colour(view: TableView) -> Colour:
    if view.open:
        return Colour.TURN
    if view.last is None or any(view.bets.values()) or len(view.last.users) > 1:
        return Colour.FELT
    won = view.last.shown.seats[0].net
    return Colour.FELT if won > 0 else Colour.RED if won < 0 else Colour.GREY


class _Drawing:
    def __init__(self, view: TableView, faces: Faces, fit: _Fit) -> None:
        self.view = view
        self.faces = faces
        self.extras = fit.extras
        self.round = view.open or view.last
        self.names = {
            user: f"**{text.name(patron.name, user, fit.longest_name)}**"
            for user, patron in view.patrons.items()
        }
        seats = self.round.shown.seats if self.round else ()
        self.roomy = sum(len(seat.hands) for seat in seats) <= ROOMY

    def dealer(self) -> list[str]:
        view, settings = self.view, self.view.settings
        rules = view.open.shown.rules if view.open else settings.rules
        preset = view.open.preset if view.open else settings.preset
        limits = f"bets {chips(rules.min_bet)} to {text.money(rules.max_bet, settings)}"
        heading = f"-# {preset.capitalize()} blackjack · {limits}"
        if self.round is None:
            return [f"## The table is open\n{heading}"]
        shown = self.round.shown
        held = hands.dealer_cards(shown, self.faces)
        if not view.open and (any(view.bets.values()) or not view.bets):
            heading += "\n-# The last round:"
        return [f"{heading}\n**Dealer** · {hands.dealer_total(shown)}", f"# {held}"]

    def seats(self) -> list[Part | str]:
        """Large cards start a block of their own, where a heading has no gap above it."""
        round_ = self.round
        if round_ is None:
            return []
        seats = [self._seat(round_, number) for number in range(len(round_.users))]
        if self.roomy:
            spaced: list[Part | str] = []
            for seat in seats:
                spaced += [GAP, *seat]
            return spaced
        return [GAP, *(lines(*seat) for seat in seats)]

    def status(self) -> str:
        notices = self.view.notices if self.extras else self.view.notices[:1]
        said = [_NOTICES[event].format(self.names.get(user)) for event, user in notices]
        if self.view.open:
            return lines(*said, self._turn(self.view.open), self._next_round())
        return lines(*said, self._betting(), self._cashing_in(), self._broke())

    def foot(self) -> str:
        view = self.view
        cards = f"{text.counted(view.cards_left, 'card')} left"
        shuffled = ""
        if view.new_shoe and self.round:
            shuffled = f"-# 🔀 {'Dealt from a new shoe' if view.open else 'Reshuffled'}"
        shoe = f"-# {cards} · seal `{view.commitment[:8]}`"
        return lines(self._last_round(view.last) if view.open and view.last else "", shuffled, shoe)

    def _seat(self, round_: RoundView, number: int) -> list[str]:
        user, shown = round_.users[number], round_.shown
        seat, name = shown.seats[number], self.names[user]
        in_turn = shown.hand if shown.phase is not Phase.OVER and shown.turn == number else None
        split = len(seat.hands) > 1
        drawn = [f"{name} · {len(seat.hands)} hands"] if split else []
        for index, hand in enumerate(seat.hands):
            arrow = f"{ARROW} " if index == in_turn else ""
            held = hands.cards(hand.cards, self.faces)
            total, result = hands.hand_total(seat, hand), hands.result(hand)
            if self.roomy:
                facts = dotted(f"Hand {index + 1}" if split else name, total, result)
                drawn += [f"{arrow}{facts}", f"# {held}"]
            elif split:
                drawn.append(f"> {arrow}{held} {dotted(total, result)}")
            elif result:
                drawn.append(f"{name} · {result}\n{held} {total}")
            else:
                drawn.append(f"{arrow}{name} {held} {total}")
        drawn[-1] += f"\n-# {self._chips(seat, self.view.patrons[user]) if user else 'has left'}"
        return drawn

    def _chips(self, seat: Seat, patron: Patron) -> str:
        mixed = seat.settled and (len(seat.hands) > 1 or seat.insurance)
        return dotted(
            hands.stakes(*seat.hands),
            hands.insurance(seat),
            f"**net {text.net(seat.net)}**" if mixed else "",
            f"bankroll {chips(patron.bankroll)}",
            f"visit {text.net(patron.visit)}" if seat.settled and patron.visit is not None else "",
        )

    def _turn(self, round_: RoundView) -> str:
        shown, view = round_.shown, self.view
        name, seat = self.names[round_.users[shown.turn]], shown.seats[shown.turn]
        clock = f"{text.when(view.deadline or 0)} · {view.wait} s a move"
        if shown.phase is Phase.INSURANCE:
            offer = f"Insuring costs {chips(seat.bet // 2)} and wins {chips(seat.bet)}"
            offer += " if the dealer has blackjack."
            if Move.INSURE not in view.legal:
                offer = f"You have too few chips to insure for the usual {chips(seat.bet // 2)}."
            if seat.has_blackjack and shown.rules.even_money:
                offer += f" Even money wins {chips(seat.bet)} now."
            return f"{name}, do you want insurance?\n{offer}\n-# Declines {clock}"
        which = f" on hand {shown.hand + 1}" if len(seat.hands) > 1 else ""
        how = "Hit takes a card. Stand keeps your hand. Nearest to 21 wins; over 21 is bust."
        return lines(
            f"{name}, your move{which}.",
            f"-# {how}" if view.last is None and self.extras else "",
            f"-# Stands {clock}",
        )

    def _next_round(self) -> str:
        playing = self.view.open.users if self.view.open else []
        waiting = {u: bet for u, bet in self.view.bets.items() if bet or u not in playing}
        if not waiting:
            return ""
        if not self.extras:
            return f"-# {len(waiting)} waiting for the next round"
        return f"-# Next round: {', '.join(self._bettor(u, bet) for u, bet in waiting.items())}"

    def _bettor(self, user: int, bet: int) -> str:
        return f"{self.names[user]} bets {chips(bet)}" if bet else self.names[user]

    def _betting(self) -> str:
        view = self.view
        placed = [self._bettor(user, bet) for user, bet in view.bets.items() if bet]
        waited_for = [self.names[user] for user, bet in view.bets.items() if not bet]
        if placed:
            clock = f"Dealing {text.when(view.deadline or 0)} · {view.wait} s to bet"
            if not self.extras:
                return f"**Place your bets.** {len(placed)} of {len(view.bets)} are in.\n-# {clock}"
            return lines(
                "**Place your bets.**",
                f"{', '.join(placed)}.",
                f"Waiting for {text.listed(waited_for)}.",
                f"-# {clock}",
            )
        seated = f"Seated: {', '.join(waited_for)}" if waited_for and self.extras else ""
        if view.last is None:
            how = "Bet to be dealt in. With friends? Everyone presses **Join** first, then bets."
            return lines(how, seated)
        changed = list(view.bets) != view.last.users
        return lines("**Place your bets.**", seated if changed else "")

    def _cashing_in(self) -> str:
        """Winnings count for the league only once cashed in, so say what they would be worth."""
        view = self.view
        users = view.last.users if view.last and self.extras else []
        visits = {user: visit for user in users if (visit := view.patrons[user].visit) is not None}
        ahead = {user: won for user, won in visits.items() if won > view.patrons[user].score}
        if ahead and len({*users, *view.bets}) == 1:
            return f"🏆 **Cash in** puts **{text.net(ahead[users[0]])}** in the league."
        if ahead:
            worth = (f"{self.names[user]} {text.net(won)}" for user, won in ahead.items())
            return f"🏆 **Cash in** puts in the league:\n-# {dotted(*worth)}"
        if len(visits) == 1 and (best := view.patrons[next(iter(visits))].score):
            return f"-# Cashing in now would not beat your league score of {text.net(best)}."
        return "-# Cashing in now would not enter the league." if visits else ""

    def _broke(self) -> str:
        view, settings = self.view, self.view.settings
        users = view.last.users if view.last and self.extras else []
        least = settings.rules.min_bet
        broke = [u for u in users if u and view.patrons[u].bankroll + view.bets.get(u, 0) < least]
        if not broke:
            return ""
        way_back = "An admin can give more."
        if settings.daily:
            ready = any(view.patrons[user].daily_ready for user in broke)
            way_back = f"`/daily` adds {chips(settings.daily)}"
            way_back += " now." if ready else " after midnight UTC."
        return f"Out of chips: {text.listed([self.names[user] for user in broke])}. {way_back}"

    def _last_round(self, last: RoundView) -> str:
        """Keeps the results readable once the next round is dealt over them."""
        if not self.extras:
            return ""
        shown = last.shown
        dealer = f"{hands.dealer_cards(shown, self.faces)} {hands.dealer_total(shown)}"
        seats = []
        for user, seat in zip(last.users, shown.seats, strict=True):
            outcome = f"{self.names[user]} {text.net(seat.net)}"
            if len(last.users) == 1 and len(seat.hands) == 1 and not seat.insurance:
                hand = seat.hands[0]
                held = hands.cards(hand.cards, self.faces)
                outcome = f"{self.names[user]} {held} {hands.result(hand)}"
            seats.append(outcome)
        return f"-# Last round: dealer {dealer}\n-# {dotted(*seats)}"
