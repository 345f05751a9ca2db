"""Plays a round from chosen cards."""

from dataclasses import replace

from bot.game import round as engine
from bot.game.chips import CHIP
from bot.game.legal import legal_moves
from bot.game.rules import PRESETS
from bot.game.state import Phase, read_move
from tests.support.rigging import cards


def played(preset, drawn, moves="", bets=(10,), **changes):
    """`drawn` is in the order drawn: each seat, the up-card, each seat, any hole card, draws.

    Fails unless the round takes exactly these cards.
    """
    shoe = cards(drawn)
    rules = replace(PRESETS[preset], **changes)
    round_ = engine.deal(rules, [bet * CHIP for bet in bets], shoe.__getitem__)
    for text in moves.split():
        move, amount = read_move(text)
        round_ = engine.apply(round_, move, shoe.__getitem__, amount)
    assert round_.cards == shoe
    return round_


def heads_up(preset, hand, dealer, moves="", draws="", bet=10, **changes):
    """One seat. `draws` are the player's; the dealer's cards go where the preset deals them."""
    first, second = hand.split()
    up, *rest = dealer.split()
    hole = [rest.pop(0)] if replace(PRESETS[preset], **changes).hole_card else []
    drawn = " ".join([first, up, second, *hole, draws, *rest])
    return played(preset, drawn, moves, (bet,), **changes)


def waiting(preset, hand, up, moves="", draws="", **changes):
    """A round that still waits for the player, where the dealer has no blackjack."""
    dealer = f"{up} 7" if replace(PRESETS[preset], **changes).hole_card else up
    round_ = heads_up(preset, hand, dealer, moves, draws, **changes)
    assert round_.phase is not Phase.OVER
    return round_


def offered(round_, spare=None):
    return {move.value for move in legal_moves(round_, spare)}


def nets(round_):
    assert round_.phase is Phase.OVER
    return [seat.net / CHIP for seat in round_.seats]


def net(round_):
    (only,) = nets(round_)
    return only


def ranks(held):
    return " ".join(card[0] for card in held)
