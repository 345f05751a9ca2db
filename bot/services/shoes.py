"""A table's shoes: dealing from them, retiring them, and showing their proof."""

from typing import NamedTuple

from bot.game.cards import Card
from bot.game.round import CardSource
from bot.game.shoe import card_at, commitment, is_spent
from bot.services import refusals
from bot.services.transaction import Transaction
from bot.store import rounds, tables
from bot.store.rounds import SHOES, Record, RetiredShoe
from bot.store.tables import Table


class Sealed(NamedTuple):
    id: int
    commitment: str
    salt: int | None


class Proof(NamedTuple):
    current: Sealed | None
    next: Sealed
    retired: RetiredShoe | None
    rounds: list[Record]


def source(tx: Transaction, table: Table, round_id: int, salt: int, decks: int) -> CardSource:
    """Opens the next shoe when a card is first wanted from it, and commits to another."""

    def card(number: int) -> Card:
        position, index = table.position + number, 0
        while True:
            shoe = table.shoes[index]
            if shoe.salt is None:
                shoe.salt, shoe.decks, shoe.first_round = salt, decks, round_id
                table.shoes.append(tx.new_shoe())
            if position < shoe.size:
                return card_at(shoe.seed, shoe.salt, shoe.decks, position)
            position -= shoe.size
            index += 1

    return card


def after_round(tx: Transaction, table: Table, drawn: int, penetration: int) -> None:
    """A shoe that ran out is retired only now: its seed would have given away the hole card."""
    position = table.position + drawn
    while len(table.shoes) > 2:
        table.position = table.shoes[0].size
        position -= table.position
        retire(tx, table)
    table.position = position
    if table.reshuffle or is_spent(table.shoes[0].decks, position, penetration):
        retire(tx, table)
    table.reshuffle = False


def retire(tx: Transaction, table: Table) -> None:
    """Reveals the shoe in use, if there is one."""
    if table.shoes[0].salt is None:
        return
    shoe = table.shoes.pop(0)
    dealt, table.position, table.last_retired = table.position, 0, shoe.id
    SHOES.put(
        tx.db,
        RetiredShoe(
            server=table.server,
            id=shoe.id,
            decks=shoe.decks,
            commitment=bytes.fromhex(commitment(shoe.seed)),
            salt=shoe.salt,
            seed=shoe.seed,
            first_round=shoe.first_round,
            retired_at=tx.now,
            dealt=dealt,
        ),
    )


def retire_everywhere(tx: Transaction) -> None:
    """An open round keeps its shoe until it ends."""
    for channel in tables.channels(tx.db, tx.server.id):
        seen = tx.look_at(channel)
        if seen and seen.open:
            tx.table(channel).reshuffle = True
        elif seen and seen.position:
            retire(tx, tx.table(channel))


def proof(tx: Transaction, channel: int, number: int | None) -> Proof:
    """Lays out a table if there is none, so that its first shoe is committed to before any bet."""
    table = tx.look_at(channel) or tx.table(channel)
    sealed = [Sealed(shoe.id, commitment(shoe.seed), shoe.salt) for shoe in table.shoes]
    retired = SHOES.get(tx.db, table.server, number or table.last_retired or 0)
    if number is not None and retired is None:
        raise refusals.NoSuchShoe(number)
    dealt = rounds.from_shoe(tx.db, retired) if retired else []
    return Proof(sealed[-2] if len(sealed) > 1 else None, sealed[-1], retired, dealt)
