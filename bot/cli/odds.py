"""`odds`: the calculator at the command line."""

import json
import re

import click

from bot.game.cards import Card, count, is_natural, total
from bot.game.legal import playing_moves
from bot.game.rules import FIVE_STAND_CARDS, PRESETS
from bot.game.state import Move
from bot.odds.calculator import expected_values, house_edge
from bot.odds.question import Question, unseen_cards

_CARD = re.compile(r"(10|[A2-9TJQK])[SHDC]?")


def print_edge(preset: str, as_json: bool) -> None:
    edge = house_edge(PRESETS[preset])
    if as_json:
        click.echo(json.dumps({"house_edge_percent": edge}))
    else:
        favoured = " It favours the player." if edge < 0 else ""
        click.echo(f"House edge of {preset}: {edge:.4f}% (fresh shoe, best play).{favoured}")


def print_hand(preset: str, hand: str, up: str, seen: str, as_json: bool) -> None:
    question = _question(preset, _cards(hand, "--hand"), _cards(up, "--up"), _cards(seen, "--seen"))
    answer = expected_values(question)
    if as_json:
        click.echo(json.dumps({"ev": answer.values, "exact": answer.exact}))
        return
    value, soft = count(question.hand)
    hand_name = (
        "Blackjack" if is_natural(question.hand) else f"{'Soft' if soft else 'Hard'} {value}"
    )
    checked = ", once the dealer has no blackjack" if question.rules.hole_card else ""
    click.echo(f"{hand_name} against {up.upper()} in {preset}{checked}.")
    click.echo("Expected net win for each chip bet:")
    for place, (move, worth) in enumerate(sorted(answer.values.items(), key=lambda mv: -mv[1])):
        click.echo(f"  {move:<10}{worth:+.6f}{'' if place else '  best'}")
    if not answer.exact:
        click.echo("So few cards are left that the shoe could run out, so these are estimates.")


def _question(
    preset: str, hand: tuple[Card, ...], up: tuple[Card, ...], seen: tuple[Card, ...]
) -> Question:
    rules = PRESETS[preset]
    if len(up) != 1:
        raise click.BadParameter("the dealer shows exactly one card.", param_hint="--up")
    if len(hand) < 2:
        raise click.BadParameter("a hand has at least two cards, like T,6.", param_hint="--hand")
    if total(hand) > 21:
        raise click.BadParameter(f"{total(hand)} is bust: it has lost.", param_hint="--hand")
    try:
        unseen = unseen_cards(rules.decks, (*hand, *up, *seen))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    if rules.five_stand and len(hand) >= FIVE_STAND_CARDS:
        raise click.BadParameter("five cards have already won here.", param_hint="--hand")
    moves = playing_moves(rules, hand)
    if is_natural(hand) or (total(hand) == 21 and rules.stand_on_21):
        moves = (Move.STAND,)
    return Question(rules, hand, up[0], unseen, moves)


def _cards(text: str, option: str) -> tuple[Card, ...]:
    cards = []
    for word in text.upper().replace(",", " ").split():
        match = _CARD.fullmatch(word)
        if match is None:
            raise click.BadParameter(
                f"{word!r} is not a card. Use A, 2 to 9, T, J, Q or K.", param_hint=option
            )
        cards.append(f"{match[1].replace('10', 'T')}S")
    return tuple(cards)
