"""What one person may see of a player's badges."""

from typing import NamedTuple

from bot.core.places import is_dm
from bot.core.request import Who
from bot.core.transaction import Transaction
from bot.features.badges import store, titles
from bot.features.badges.badge import BY_KEY, OF_A_SEASON, Badge


class Collection(NamedTuple):
    whose: Who
    # Each badge that the server's rules allow, and whether it is held.
    held: dict[Badge, bool]
    # Those of them that only their player sees.
    secret: set[Badge]


def collection(tx: Transaction, user: int, asker: Who) -> Collection:
    own, player = user == asker.user, tx.find_player(user)
    public = {
        BY_KEY[earned.badge]: earned.public
        for earned in store.of(tx.db, tx.server.id, user)
        if own or earned.public
    }
    won, rules = titles.standing(tx, user), tx.settings.rules
    held = {one: won.get(one, one in public) for one in BY_KEY.values() if one.allowed(rules)}
    if is_dm(tx.server.id):
        # A DM has no admin to end a season, so nobody can win a season's title there.
        held = {one: has for one, has in held.items() if has or one not in OF_A_SEASON}
    secret = {one for one in held if one in public and not public[one]}
    return Collection(asker if own else Who(user, player.name if player else ""), held, secret)
