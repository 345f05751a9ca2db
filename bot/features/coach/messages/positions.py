"""A hand against the dealer's card, as the review, drills and the challenge show it."""

from collections.abc import Callable, Iterable
from itertools import groupby

from babel.numbers import format_decimal

from bot.chat.parts import Part, lines, rows_of
from bot.features.table import cards
from bot.features.table.cards import Faces
from bot.game.cards import ACE, Card
from bot.game.state import Move
from bot.odds.skill.positions import Position, Seen
from bot.odds.skill.strategy import UPS
from bot.words import _, language, number


def rank(points: int) -> str:
    return "A" if points == ACE else str(points)


def span(first: int, last: int) -> str:
    return rank(first) if first == last else f"{rank(first)}–{rank(last)}"


def columns(ups: Iterable[int]) -> str:
    """Up-cards in the chart's order, with neighbours joined: "2-3, 7-A"."""
    runs = groupby(enumerate(ups), key=lambda counted: UPS.index(counted[1]) - counted[0])
    spans = ([up for _, up in run] for _, run in runs)
    return ", ".join(span(run[0], run[-1]) for run in spans)


def on_one_line(hand: tuple[Card, ...], up: Card, faces: Faces) -> str:
    return _("{hand} against {up}", hand=cards.cards(hand, faces), up=faces[up])


def on_the_felt(hand: tuple[Card, ...], up: Card, faces: Faces) -> str:
    """Headings make the cards large."""
    return lines(
        f"**{_('Dealer')}**",
        f"# {faces[up]}",
        f"**{_('You')}** · {cards.total(hand)}",
        f"# {cards.cards(hand, faces)}",
    )


def signed(count: int) -> str:
    return f"+{number(count)}" if count > 0 else number(count)


def count_on_show(seen: Seen, faces: Faces) -> str:
    """Shows no true count, since working that out is the test."""
    began = _("Count before this round: **{count}**", count=signed(seen.running))
    if seen.shuffled:
        began = _("New shoe: the cards on the table are the count.")
    decks = format_decimal(seen.decks, locale=language())
    return lines(
        began,
        _("Decks left: **{decks}**", decks=decks),
        f"**{_('Other seats')}**",
        *(cards.cards(hand, faces) for hand in seen.others),
    )


def how_to_count() -> str:
    return _(
        "Add each card here to the count: 2–6 is +1, 10–A is -1. Divide by the decks left. The "
        "higher that is, the less you hit."
    )


def count_rule(true: int, move: Move, at: int) -> str:
    """Why `move` is best, where `at` is the index that decides it."""
    # Turkish has a capital I of its own, which `lower` would leave with a stray dot.
    name = cards.label(move).replace("İ", "i").lower()
    said = {"count": signed(true), "move": name, "index": signed(at)}
    if true >= at:
        return _("True count {count}: {move} from {index}", **said)
    return _("True count {count}: {move} below {index}", **said)


def why(position: Position) -> str:
    """Empty for a position off a fresh shoe."""
    if position.used is None:
        return ""
    if position.used.at is None:
        return _("True count {count}: the chart holds", count=signed(position.true_count))
    return count_rule(position.true_count, position.best, position.used.at)


def move_buttons(moves: Iterable[Move], target: Callable[[Move], str]) -> list[Part]:
    """Hit and Stand come first, so they never shift under a thumb. A phone fits four in a row."""
    return rows_of([cards.move_button(move, target(move)) for move in moves], 4)
