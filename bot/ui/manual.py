"""`/rules` and `/help`, written from a server's own settings."""

from dataclasses import replace

from bot.game.chips import chips
from bot.game.rules import PRESETS, Doubling, Insurance, Rules
from bot.services.play import default_bet
from bot.store.servers import Settings
from bot.ui import text
from bot.ui.parts import RULE, Colour, Message, lines, panel

_DOUBLING = {
    Doubling.NEVER: "no",
    Doubling.NINE_TO_ELEVEN: "on two cards totalling 9, 10 or 11, with no ace",
    Doubling.ANY: "on any first two cards",
}
_INSURANCE = {
    Insurance.NEVER: "no",
    Insurance.BLACKJACK_ONLY: "only for a blackjack against an ace; pays 2:1",
    Insurance.ANYONE: "against an ace, up to half the bet; pays 2:1",
}


def game_name(settings: Settings) -> str:
    preset = PRESETS[settings.preset]
    plain = replace(settings.rules, min_bet=preset.min_bet, max_bet=preset.max_bet)
    return settings.preset if plain == preset else f"{settings.preset}, with changes"


def rule_rows(rules: Rules) -> dict[str, str]:
    double = _DOUBLING[rules.double]
    if rules.double is not Doubling.NEVER and rules.max_hands > 1:
        double += ", also after a split" if rules.double_after_split else ", but not after a split"
    shuffled = f"once {rules.penetration}% is dealt" if rules.penetration else "after every round"
    insurance = _INSURANCE[rules.insurance]
    split = f"equal values, up to {rules.max_hands} hands; split aces get one card"
    return {
        "Bets": f"{chips(rules.min_bet)} to {chips(rules.max_bet)}",
        "Seats": str(rules.seats),
        "Shoe": f"{text.counted(rules.decks, 'deck')}, shuffled {shuffled}",
        "Dealer": f"draws to 16, {'hits a soft' if rules.hit_soft_17 else 'stands on every'} 17",
        "Dealer's second card": (
            "face down, checked for blackjack before play"
            if rules.hole_card
            else "drawn after the players; a blackjack then takes doubled stakes whole"
        ),
        "Blackjack pays": rules.blackjack_pays,
        "Double": double,
        "Split": split if rules.max_hands > 1 else "no",
        "Insurance": f"{insurance}, or take even money" if rules.even_money else insurance,
        "Surrender": "as your first move, for half the bet" if rules.surrender else "no",
        "On 21": "the hand stands by itself" if rules.stand_on_21 else "you may still hit",
        "Five stand": (
            f"five cards without busting win {rules.five_stand}" if rules.five_stand else "no"
        ),
    }


def rows(values: dict[str, str]) -> str:
    return lines(*(f"**{label}:** {value}" for label, value in values.items()))


def percent(edge: float | None) -> str:
    return "not known just now" if edge is None else f"{edge:.2f}%"


def edge_line(edge: float | None) -> str:
    if edge is None:
        return f"**House edge:** {percent(edge)}"
    return (
        f"**House edge:** {percent(edge)}\n-# With best play from a fresh shoe, a player "
        f"{'wins' if edge < 0 else 'loses'} {abs(edge):.2f} of every 100 bet, on average."
    )


def rules(settings: Settings, edge: float | None) -> Message:
    aim = (
        "Get nearer to 21 than the dealer without going over. Pictures count 10; an ace counts 11 "
        "(a *soft* hand) or 1. A win pays 1:1, and equal totals are a stand-off."
    )
    clock = (
        f"-# You have {settings.turn_seconds} s a move; then the hand stands. Cards are dealt once "
        f"everyone seated has bet, or {settings.betting_seconds} s after the first bet."
    )
    title = f"## Rules · {game_name(settings)}"
    return panel(
        Colour.FELT, title, aim, rows(rule_rows(settings.rules)), RULE, edge_line(edge), clock
    )


def help_(settings: Settings, privacy_url: str, contact: str) -> Message:
    game = settings.rules
    moves = {
        "`/hit` takes a card": True,
        "`/stand` keeps your hand": True,
        f"`/double` doubles the stake for one last card, {_DOUBLING[game.double]}": (
            game.double is not Doubling.NEVER
        ),
        "`/split` makes two hands of a pair": game.max_hands > 1,
        "`/surrender` gives up for half the bet": game.surrender,
        "`/insure` bets that the dealer has blackjack": game.insurance is not Insurance.NEVER,
        "`/hint` shows the best move": settings.hints,
    }
    playing = lines(
        f"`/bet` deals you in: {chips(game.min_bet)} to {chips(game.max_bet)}, or "
        f"{chips(default_bet(settings))} if you give no amount. For a game with friends, open a "
        "`/table` and all press **Join**. Then use the buttons, or:",
        *(f"- {move}" for move, offered in moves.items() if offered),
    )
    daily = f" `/daily` adds {chips(settings.daily)} a day." if settings.daily else ""
    cap = f" You can play {settings.hands_a_day:,} hands a day." if settings.hands_a_day else ""
    league = (
        f"### Chips and the league\nYou start with "
        f"{text.money(settings.starting_bankroll, settings)}.{daily}{cap} What you win in one "
        "visit enters the `/leaderboard` only when you `/cashout`. "
        "Until then you can lose it again."
    )
    more = lines(
        "`/rules` `/balance` `/stats` `/history` · `/verify` checks the deal · `/break` stops you "
        "betting · `/privacy` exports or deletes your data · admins use `/casino`",
        "-# Chips are play money: nothing buys them and they buy nothing.",
        f"-# Report problems to {text.escape(contact, 100) or 'an admin of this server'}.",
        f"-# [Privacy policy](<{privacy_url}>)" if privacy_url else "",
    )
    return panel(Colour.FELT, "## How to play", playing, league, RULE, more)
