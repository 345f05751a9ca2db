"""Checks on what players can see: each message as it lands, and each channel once it is calm."""

import re

from tests.simulation.broken import Broken
from tests.simulation.referee import best

_CARD = re.compile(r"`(10|[2-9AJQK])([♠♥♦♣])")
_SUITS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}
_DEALER = re.compile(r"\*\*Dealer\*\* · (.*)\n# (.*)")


def _cards(text):
    return [rank.replace("10", "T") + _SUITS[suit] for rank, suit in _CARD.findall(text)]


def decision_on(buttons):
    """The round and step that a message's moves name, if it has any."""
    if buttons and buttons[0].startswith("bj:move:"):
        number, step = buttons[0].split(":")[3:]
        return int(number), int(step)
    return None


def check_table(model, posted, text):
    decision = decision_on(posted.buttons)
    if decision is None:
        return
    number, step = decision
    round_ = model.rounds.get(number)
    if number > model.last_round or (round_ and step > len(round_.history)):
        raise Broken(f"decision {decision} was shown before it was on disk")
    if round_ is None:
        return
    total, held = _DEALER.search(text).groups()
    up = round_.dealer[:1]
    if _cards(held) != up or total not in (f"shows {best(up)}", "shows an ace"):
        raise Broken(f"a hole card was given away: the dealer has {held}, {total}")
    _check_hole_card(round_, text.partition("Last round")[0])


def _check_hole_card(round_, text):
    if round_.rules["hole_card"]:
        up, hole = round_.dealer[:2]
        face_up = [up, *[c for seat in round_.seats for hand in seat.hands for c in hand.cards]]
        if _cards(text).count(hole) > face_up.count(hole):
            raise Broken(f"a hole card was given away: {hole} in {text!r}")


def current(channel, table):
    """The message that shows the newest state, if one does."""
    showing = [posted for posted in channel.tables.values() if posted.version == table.version]
    if not showing:
        return None
    due = table.open and (table.open.id, len(table.open.history))
    if (shown := decision_on(showing[-1].buttons)) != due:
        raise Broken(f"channel {channel.id} offers decision {shown}, but {due} is due")
    return showing[-1]


def excuse(channel, table):
    """Why the bot could not have shown the newest state. Raises Broken if it could have."""
    when, why = channel.thwarted
    if when >= table.changed_at:
        return why
    if not table.live and all(posted.stray for posted in channel.tables.values()):
        return "an empty table is not posted again"
    shown = {posted.id: posted.version for posted in channel.tables.values()}
    raise Broken(f"channel {channel.id} is behind: {shown} on show, version {table.version} due")


def strays(channel):
    """Why each table message but one is still up. Raises Broken if two have no reason to be."""
    if sum(posted.stray is None for posted in channel.tables.values()) > 1:
        raise Broken(f"channel {channel.id} has several table messages: {channel.tables}")
    return [posted for posted in channel.tables.values() if posted.stray]
