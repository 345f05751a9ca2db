"""Checks on what players can see: each message as it lands, and each channel once it is calm."""

import re

from tests.simulation.broken import Broken
from tests.simulation.channels import parts
from tests.simulation.referee import best
from tests.support.felt import on_the_felt

_CARD = re.compile(r"`(10|[2-9AJQK])([♠♥♦♣])")
_SUITS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}
# Its cards have the next line, except on a public solo table.
_DEALER = re.compile(r"\*\*Dealer\*\*( · .*\n.*|.*)")


def _cards(text):
    return [rank.replace("10", "T") + _SUITS[suit] for rank, suit in _CARD.findall(text)]


def decision_on(buttons):
    """The round and step that a message's moves name, if it has any."""
    if buttons and ":move:" in buttons[0]:
        *_, number, step = parts(buttons[0])
        return int(number), int(step)
    return None


def is_parting(posted):
    """An emptied solo table's line offers nothing, or only to cash in."""
    return all(":cash:" in button for button in posted.buttons)


def check_table(floor, posted, text, now):
    table = floor.tables.get(posted.table)
    if table and table.is_private(posted.version) and posted.viewer != table.owner:
        raise Broken(f"the private table of {table.owner} was shown to others")
    if table:
        table.undrawn_since = None if posted.version == table.version else now
    decision = decision_on(posted.buttons)
    if decision is None:
        return
    number, step = decision
    round_ = floor.rounds.get(number)
    if number > floor.last_round or (round_ and step > len(round_.history)):
        raise Broken(f"decision {decision} was shown before it was on disk")
    if table:
        table.shown(decision, now)
    if round_:
        _check_dealer(round_, text)


def _check_dealer(round_, text):
    drawn, up = _DEALER.search(text)[1], round_.dealer[:1]
    if _cards(drawn) != up or not (f"shows {best(up)}" in drawn or "shows an ace" in drawn):
        raise Broken(f"a hole card was given away: the dealer has {drawn}")
    if round_.rules["hole_card"]:
        hole = round_.dealer[1]
        face_up = [*up, *[c for seat in round_.seats for hand in seat.hands for c in hand.cards]]
        if _cards(on_the_felt(text)).count(hole) > face_up.count(hole):
            raise Broken(f"a hole card was given away: {hole} in {text!r}")


def faults(channel, model):
    """What is wrong in the channel, as (the fault, the message if any, its table's owner)."""
    yield from _of_tables(channel, model.floor)
    newest = {}
    for posted in sorted(channel.boards.values(), key=lambda posted: -posted.id):
        if posted.buttons:
            number = int(parts(posted.buttons[0])[3])
            if newest.setdefault(number, posted) is not posted:
                yield "an old tournament is left up", posted, None
            elif _is_going(posted) and number not in model.tournaments.live:
                yield "a tournament's end is not shown", posted, None


def _is_going(board):
    """One that has ended offers only My hand, and Remind me if there is a game night."""
    return any(":remind" not in button for button in board.buttons[1:])


def _of_tables(channel, floor):
    owners = {*channel.tables, *(owner for place, owner in floor.at if place == channel.id)}
    for owner in sorted(owners):
        table, showing = floor.at.get((channel.id, owner)), list(channel.tables[owner].values())
        right = [posted for posted in showing if table and posted.version == table.version]
        if right and (offered := decision_on(right[-1].buttons)) != table.decision:
            raise Broken(f"channel {channel.id} offers {offered}, but {table.decision} is due")
        if table and table.live and not showing:
            yield "a table is missing", None, owner
        for posted in showing:
            if table and not right and posted is showing[-1] and posted.version >= table.first:
                yield "a table is behind", posted, owner
            elif not is_parting(posted) and posted not in right[-1:]:
                yield "an old table is left up", posted, owner
