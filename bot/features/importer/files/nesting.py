"""Where in a home-made bot's JSON the accounts are.

They are keyed by user id or listed with one. Each is a bare number or has named fields, and all of
them may sit under a server's id, in a list of servers, or under a key such as "users".
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from bot.features.importer.files import headings, ids, wordings
from bot.features.importer.files.faults import BadFile, quote
from bot.features.importer.files.fields import is_amount
from bot.features.importer.files.headings import heading, is_money, named
from bot.features.importer.files.ids import looks_like_id
from bot.features.importer.files.vocabulary import HOLDS_ACCOUNTS, ID, NOT_A_USER, SERVER
from bot.sentence import sentence

_SAMPLE = 50


class Found(NamedTuple):
    entries: list[tuple[object, object]]
    """Each id as it was written, with its number or its fields."""
    notes: list[str]
    id_key: str | None = None
    sure: bool = True
    """False if no name says that these are balances."""


def find(node: object, server: int) -> Found | None:
    if isinstance(node, list):
        return _of_this_server(node, server) or _listed(node, server)
    if not isinstance(node, dict):
        return None
    if any(looks_like_id(key.strip()) for key in node):
        return _keyed(node, server)
    found = _under_names(node, server)
    if found and found.sure:
        return found
    if _has_money([node]) and (lone := _listed([node], server)) and lone.sure:
        return lone
    return _keyed(node, server) if any(map(ids.labelled, node)) else found


def other_servers(server: int, others: Iterable[str]) -> BadFile:
    some = [quote(other) for other in islice(others, 3)]
    return BadFile(
        [
            sentence(
                "The file has no accounts for this server ({server}), only for others such as "
                "{others}. Import it there, or change that id in the file to this server's.",
                server=str(server),
                others=some,
            )
        ]
    )


def keys_of(accounts: Iterable[object]) -> list[str]:
    return list({key: None for fields in accounts if isinstance(fields, dict) for key in fields})


def _keyed(node: dict[str, Any], server: int) -> Found | None:
    """The keys are ids: of servers, or of users."""
    here = str(server)
    if here in node and (found := find(node[here], server)):
        found.notes.extend([wordings.THIS_SERVER_ONLY()] * (len(node) > 1))
        return found
    node = _without_labels(node)
    by_id = {key: value for key, value in node.items() if looks_like_id(key.strip())}
    inner = {key: value for key, value in by_id.items() if isinstance(value, dict | list)}
    entries: list[tuple[object, object]] = list(node.items())
    if not inner or _has_money(inner.values()):
        return Found(entries, [])
    mine = {
        user: record[here]
        for user, record in inner.items()
        if type(record) is dict and here in record
    }
    if mine:
        return Found(list(mine.items()), [wordings.THIS_SERVER_ONLY()])
    some = list(islice(inner.values(), _SAMPLE))
    own_numbers = any(
        is_amount(v) for record in some if type(record) is dict for v in record.values()
    )
    if any((found := find(record, server)) and (found.sure or not own_numbers) for record in some):
        raise BadFile([wordings.NO_BALANCES()]) if here in node else other_servers(server, inner)
    return Found(entries, [], sure=False)


def _without_labels(node: dict[str, Any]) -> dict[str, Any]:
    """Gathers keys such as "money_ID" and "bank_ID" into accounts.

    Beside accounts with plain ids, a label that is not money, as in "streak_ID", is left as it is.
    """
    labels = {key: label for key in node if (label := ids.labelled(key))}
    if not labels:
        return node
    has_plain = any(looks_like_id(key.strip()) for key in node)
    words = {word for word, _ in labels.values()}
    if has_plain:
        words = {word for word in words if is_money(word)}
    labels = {key: label for key, label in labels.items() if label[0] in words}
    gathered = {key: value for key, value in node.items() if key not in labels}
    for key, (word, user) in labels.items():
        record = gathered.get(user, {})
        record = record if isinstance(record, dict) else {"balance": record}
        gathered[user] = record | {word: node[key]}
    return gathered


def _of_this_server(records: list[Any], server: int) -> Found | None:
    """From a list of servers, each with its id and its accounts."""
    first = [record for record in records[:_SAMPLE] if isinstance(record, dict)]
    keys = keys_of(first)
    names = [heading(key) for key in keys]
    places = named([SERVER], names) or named(ID[1:2], names)
    if not places:
        return None
    key = keys[places[0]]
    mine = [record for name, record in _by_field(records, key) if name == str(server)]
    # A user's record may name a server too.
    if _id_key(first, keys, names) not in (None, key) and not _holds_accounts(first, server):
        return None
    if len(mine) == 1 and (found := _under_names(mine[0], server)):
        found.notes.extend([wordings.THIS_SERVER_ONLY()] * (len(records) > 1))
        return found
    if not mine and _holds_accounts(first, server):
        raise other_servers(server, (name for name, _ in _by_field(records, key)))
    return None


def _by_field(records: list[Any], key: str) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((str(record.get(key)), record) for record in records if isinstance(record, dict))


def _holds_accounts(records: list[dict[str, Any]], server: int) -> bool:
    """Whether accounts are inside these records, which have no money of their own."""
    own = (value for record in records for key, value in record.items() if is_money(key))
    inside = (_under_names(record, server) for record in records)
    return not any(map(is_amount, own)) and any(found and found.sure for found in inside)


def _listed(entries: list[Any], server: int) -> Found | None:
    sample = entries[:_SAMPLE]
    if sample and all(isinstance(pair, list) and len(pair) == 2 for pair in sample):
        # A JavaScript Map is saved as its pairs.
        if not any(looks_like_id(str(user)) for user, _ in sample):
            return None
        pairs = [
            pair if type(pair) is list and len(pair) == 2 else [pair, None] for pair in entries
        ]
        return Found([(user, account) for user, account in pairs], [])
    keys = keys_of(sample)
    names = [heading(key) for key in keys]
    first = [entry for entry in sample if isinstance(entry, dict)]
    if (id_key := _id_key(first, keys, names)) is None:
        return None
    # Not before now, since a list that holds no accounts may be too long to copy.
    records = [entry if isinstance(entry, dict) else {} for entry in entries]
    notes: list[str] = []
    for column in named([SERVER], names)[:1]:
        servers = [str(record.get(keys[column]) or server) for record in records]
        if str(server) not in servers:
            raise other_servers(server, dict.fromkeys(servers))
        if len(set(servers)) > 1:
            notes.append(wordings.THIS_SERVER_ONLY())
            records = [r for r, of in zip(records, servers, strict=True) if of == str(server)]
    accounts: list[tuple[object, object]] = [(record.get(id_key), record) for record in records]
    # A list of payments also has amounts and ids, but under names such as "to".
    sure = _has_money(records) and bool(named(ID, [heading(id_key)]))
    return Found(accounts, notes, id_key, sure)


def _id_key(sample: list[dict[str, Any]], keys: list[str], names: list[str]) -> str | None:
    """What a field holds counts for more than its name: "id" is often a row number."""
    holding = [
        at
        for at, key in enumerate(keys)
        if not NOT_A_USER.fullmatch(names[at])
        and any(looks_like_id(str(record.get(key))) for record in sample)
    ]
    places = named(ID, [name if at in holding else "" for at, name in enumerate(names)])
    if not places and len(holding) == 1 and not is_money(keys[holding[0]]):
        places = holding
    if not places and _has_money(sample):
        places = named(ID, names)
    return keys[places[0]] if places else None


def _under_names(node: dict[str, Any], server: int) -> Found | None:
    """Accounts under a key such as "users", or purses under "wallet" and savings under "bank"."""
    sections, fault = {}, None
    for key, value in node.items():
        try:
            if found := find(value, server):
                sections[key] = found
        except BadFile as error:
            if is_money(key) or HOLDS_ACCOUNTS.fullmatch(heading(key)):
                raise
            # It may be only a list of friends, beside the accounts.
            fault = fault or error
    sure = {key: found for key, found in sections.items() if _is_sure(key, found, server)}
    if fault and not sure:
        raise fault
    chosen = sure or sections
    if not chosen:
        return None
    if all(is_money(key) and _is_bare(found) for key, found in sure.items()):
        # Numbers under another name may be a bank, which the admin can then choose.
        chosen = chosen | {key: found for key, found in sections.items() if _is_bare(found)}
    found, *others = chosen.values()
    if others or (not sure and _is_bare(found)):
        found = _side_by_side(chosen)
    found.notes.extend(headings.leaving_out([key for key in node if key not in chosen]))
    return found._replace(sure=bool(sure))


def _is_sure(key: str, found: Found, server: int) -> bool:
    """Bare numbers under any other name may as well be levels or dates."""
    telling = HOLDS_ACCOUNTS.fullmatch(heading(key)) or is_money(key)
    if heading(key) in ("guilds", "servers"):
        # Unless its numbers are the servers' own.
        telling = all(user != str(server) for user, _ in found.entries)
    return found.sure and bool(telling or _has_money(account for _, account in found.entries))


def _side_by_side(sections: dict[str, Found]) -> Found:
    """One account for each user, with a field for each section or for each field of one."""
    accounts: dict[str, dict[str, object]] = {}
    for key, found in sections.items():
        seen = set()
        for written, value in found.entries:
            user = str(written)
            if user in seen:
                raise BadFile([wordings.KEY_TWICE(key=quote(user))])
            seen.add(user)
            fields = accounts.setdefault(user, {})
            if isinstance(value, dict):
                fields |= {f"{key}.{name}": each for name, each in value.items()}
            else:
                fields[key] = value
    notes = dict.fromkeys(note for found in sections.values() for note in found.notes)
    return Found(list(accounts.items()), list(notes))


def _is_bare(found: Found) -> bool:
    by_id = (account for user, account in found.entries if looks_like_id(str(user)))
    return not any(isinstance(account, dict | list) for account in by_id)


def _has_money(accounts: Iterable[object]) -> bool:
    return any(map(is_money, keys_of(accounts)))
