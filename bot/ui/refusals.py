"""The words for each refusal: the cause, then the way forward."""

from dataclasses import dataclass

from bot.game.chips import MAX_BANKROLL, chips
from bot.game.legal import Bar
from bot.game.state import Move
from bot.services import refusals as r
from bot.ui import hands
from bot.ui.text import daily_offer, listed, name, quoted, when

SORRY = "Sorry, something went wrong on our side. Your chips are safe; `/table` shows the game."
UNAVAILABLE = (
    "The bot cannot save just now, so that was not done and nothing has changed. "
    "Try again in a moment."
)
TOO_FAST = "That is faster than the table allows. Wait a second, then try again."
SERVERS_ONLY = "Blackjack is played in servers, not in direct messages."


@dataclass
class MissingPermissions(r.Refusal):
    names: list[str]


class ExportBusy(r.Refusal):
    pass


class ConfirmationGone(r.Refusal):
    pass


class NotYourConfirmation(r.Refusal):
    pass


_FIXED: dict[type[r.Refusal], str] = {
    r.BankrollFull: f"That could take the bankroll past its limit of {chips(MAX_BANKROLL)}. "
    "Use a smaller amount.",
    r.AlreadySeated: "You already have a seat here. Place a bet to be dealt in.",
    r.HandInPlay: "Your hand here is still to be played. Finish it, then bet on the next round.",
    r.HandPlayed: "Your hand is already played. You can `/bet` on the next round now.",
    r.Stale: "The table has already moved on, so that did nothing. "
    "Use the newest buttons, or `/table` to see them.",
    r.NoDaily: "Daily chips are turned off in this server. An admin can give you some.",
    r.NoVisit: "You have nothing to cash in. A visit starts with your next `/bet`.",
    r.HintsOff: "An admin has turned hints off in this server. `/rules` still explains the game.",
    r.OddsBusy: "The odds calculator is busy. Ask again in a moment.",
    r.NoTable: "Nobody is at a table there, so there is nothing to close.",
    ConfirmationGone: "That question has expired or was already answered, so this did nothing. "
    "Run the command again.",
    ExportBusy: "Another export is still being made. Ask again in a minute.",
    NotYourConfirmation: "Only the person who asked can answer that.",
}
_BARS = {
    Bar.ROUND_OVER: "The round is over. `/bet` starts another.",
    Bar.INSURANCE_FIRST: "The dealer shows an ace, so insurance comes first. "
    "Answer with the buttons, `/insure` or `/insure no`.",
    Bar.NO_DOUBLING: "This table's rules have no doubling. Hit or stand.",
    Bar.DOUBLE_FIRST_TWO: "You can double only on your first two cards. Hit or stand.",
    Bar.DOUBLE_NINE_TO_ELEVEN: "This table doubles only on two cards totalling 9, 10 or 11 with "
    "no ace, and you have {total}. Hit or stand.",
    Bar.DOUBLE_AFTER_SPLIT: "This table's rules have no doubling after a split. Hit or stand.",
    Bar.NO_SPLITTING: "This table's rules have no splitting (the vegas preset does). Hit or stand.",
    Bar.SPLIT_PAIRS_ONLY: "You can split only two cards of equal value. Hit or stand.",
    Bar.SPLIT_LIMIT: "This table splits into at most {hands} hands. Hit or stand.",
    Bar.NO_SURRENDER: "This table's rules have no surrender (the vegas preset does). Hit or stand.",
    Bar.SURRENDER_FIRST: "You can surrender only as the first move of an unsplit hand. "
    "Hit or stand.",
    Bar.NO_INSURANCE: "This table's rules have no insurance or even money. Hit or stand.",
    Bar.INSURANCE_NEEDS_ACE: "Insurance is offered only when the dealer shows an ace. "
    "Hit or stand.",
    Bar.INSURANCE_NEEDS_BLACKJACK: "This table insures only a player's blackjack against a "
    "dealer's ace. Hit or stand.",
    Bar.INSURANCE_CLOSED: "Insurance is over for this round. Hit or stand.",
    Bar.INSURANCE_AMOUNT: "Insurance is at most half your bet. `/insure` alone takes that.",
    Bar.EVEN_MONEY_NEEDS_BLACKJACK: "Even money is only for a blackjack. "
    "Use `/insure` or `/insure no`.",
    Bar.EVEN_MONEY_NEEDS_THREE_TO_TWO: "There is no even money where blackjack pays 6:5. "
    "Use `/insure` or `/insure no`.",
}


def explain(refusal: r.Refusal) -> str:
    match refusal:
        case r.UnreadableAmount(text):
            return (
                f"{quoted(text)} is not an amount. "
                "Try a number like `25` or `1.5k`, or `min`, `max`, `half`, `all` or `25%`."
            )
        case r.AmbiguousAmount(text):
            return (
                f"{quoted(text)} is ambiguous: its marks could be decimals or thousands. "
                "Write it like `1500`, `1,500` or `1.5k`."
            )
        case r.NotWholeChips(text, True):
            return f"{quoted(text)} is finer than a hundredth of a chip. Use two decimals at most."
        case r.NotWholeChips(text):
            return f"This must be whole chips, and {quoted(text)} is not. Round it up or down."
        case r.OutOfRange(what, least, most):
            return f"{what} must be from {chips(least)} to {chips(most)}. Type one in that range."
        case r.TooFewChips():
            return _too_few(refusal)
        case r.TableFull(seats):
            return f"This table is full: it seats {seats}. Wait for a seat, or use another channel."
        case r.AlreadyBet(amount):
            return f"Your bet of {chips(amount)} is already down. **Change bet** replaces it."
        case r.NoHand(0):
            return "You have no hand in play here. `/bet` deals you in."
        case r.NoHand(bet):
            return f"You have no hand yet: your bet of {chips(bet)} is waiting for the next deal."
        case r.NotYourTurn(whose):
            return f"It is **{name(whose)}**'s turn. The arrow moves to you when it is yours."
        case r.BarredMove():
            return _barred(refusal)
        case r.ChannelNotAllowed(allowed):
            places = listed([f"<#{channel}>" for channel in allowed[:10]], "or")
            return f"Blackjack is not played in this channel. Go to {places}."
        case r.OnBreak(until):
            return f"You are on a break until {when(until, 'f')}, and nobody can shorten it."
        case r.HandCapReached(cap, resets_at):
            return f"You have reached the daily cap on hands ({cap:,}). It lifts {when(resets_at)}."
        case r.DailyTaken(next_at):
            return f"You have already had today's chips. The next are ready {when(next_at)}."
        case r.InRound(channel):
            return f"Your round in <#{channel}> is not over. Try again when it is."
        case r.NoSuchShoe(number):
            return f"There is no retired shoe {number} here. A shoe in use is not revealed yet."
        case r.BelowZero(bankroll):
            return f"A bankroll cannot go below zero. You can take at most {chips(bankroll)}."
        case r.Impossible(reason):
            return f"{reason} Nothing has changed."
        case r.UnreadableDuration(text):
            return (
                f"{quoted(text)} is not a break from an hour to five years. "
                "Try `12 hours`, `3 days`, `2 weeks` or `6 months`."
            )
        case MissingPermissions(names):
            return (
                f"The bot lacks {listed([f'**{n}**' for n in names])} in this channel, so it could "
                "not post here by itself. Nothing was staked or changed. Ask an admin to allow it."
            )
    return _FIXED[type(refusal)]


def _too_few(refusal: r.TooFewChips) -> str:
    cause = f"That bet needs {chips(refusal.needed)}, and you have {chips(refusal.bankroll)}."
    if refusal.bankroll >= refusal.min_bet:
        return f"{cause} Bet less, or `/bet all`."
    if not refusal.daily:
        return f"{cause} An admin can give you more chips."
    return f"{cause} {daily_offer(refusal.daily, refusal.daily_at)}"


def _barred(refusal: r.BarredMove) -> str:
    shown = refusal.round
    if refusal.bar is Bar.TOO_FEW_CHIPS:
        insuring = refusal.move is Move.INSURE
        instead = "Insure for less, or `/insure no`." if insuring else "Hit or stand."
        return (
            f"To {refusal.move} you need {chips(refusal.needed)} more, "
            f"and you have {chips(refusal.bankroll)}. {instead}"
        )
    held = shown.seats[shown.turn].hands[shown.hand].cards
    return _BARS[refusal.bar].format(total=hands.total(held), hands=shown.rules.max_hands)
