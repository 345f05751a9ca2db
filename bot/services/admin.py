"""What admins change: settings, checked and logged, and the reset."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.game.chips import CHIP, MAX_BANKROLL, MAX_BET, chips
from bot.game.rules import PRESETS, ImpossibleRules, Rules
from bot.services import bank, dealer, league, refusals, shoes
from bot.services.amounts import read_amount, tidy
from bot.services.transaction import Transaction
from bot.services.views import Who
from bot.store import erase, players, servers, tables
from bot.store.players import Entry
from bot.store.servers import Change, Settings, write_settings

TURN_SECONDS = (5, 600)
BETTING_SECONDS = (3, 300)
MOST_HANDS_A_DAY = 100_000
MOST_CHANNELS = 50
LONGEST_CURRENCY = 24
LOG_PAGE = 10

_IN_CHIPS = {"min_bet", "max_bet", "starting_bankroll", "daily"}


class Changed(NamedTuple):
    before: Settings
    after: Settings


def settings(tx: Transaction) -> Settings:
    return tx.settings


def season(tx: Transaction) -> tuple[int, int | None]:
    return tx.server.season, tx.server.season_due


def set_limits(
    tx: Transaction, admin: Who, least: str | None, most: str | None, use_preset: bool
) -> Changed:
    current = tx.settings
    given = {
        name: _read_setting(text, "A limit", CHIP, MAX_BET)
        for name, text in (("min_bet", least), ("max_bet", most))
        if text is not None
    }
    if use_preset and given:
        raise refusals.Impossible("Give limits of your own, or use the preset's, but not both.")
    limits = _limits(PRESETS[current.preset]) if use_preset else given
    own = bool(given) or (current.own_limits and not use_preset)
    return change(tx, admin, {"rules": _with(current.rules, limits), "own_limits": own})


def set_preset(tx: Transaction, admin: Who, name: str) -> Changed:
    """Drops any changed rules, but keeps an admin's own limits."""
    _check_preset(name)
    limits = _limits(tx.settings.rules) if tx.settings.own_limits else {}
    return change(tx, admin, {"preset": name, "rules": _with(PRESETS[name], limits)})


def set_rules(tx: Transaction, admin: Who, rules: Mapping[str, Any], hints: bool | None) -> Changed:
    return change(tx, admin, {"rules": _with(tx.settings.rules, rules), "hints": hints})


def set_economy(
    tx: Transaction,
    admin: Who,
    bankroll: str | None,
    daily: str | None,
    currency: str | None,
    hands_a_day: int | None,
) -> Changed:
    values: dict[str, Any] = {"hands_a_day": hands_a_day}
    if currency is not None:
        values["currency"] = " ".join(currency.split())
    for name, text, what in (
        ("starting_bankroll", bankroll, "The starting bankroll"),
        ("daily", daily, "The daily amount"),
    ):
        if text is not None:
            values[name] = _read_setting(text, what, 0, MAX_BANKROLL)
    return change(tx, admin, values)


def set_channels(
    tx: Transaction, admin: Who, allow: int | None, remove: int | None, everywhere: bool
) -> Changed:
    allowed = [] if everywhere else list(tx.settings.channels)
    if allow is not None and allow not in allowed:
        allowed.append(allow)
    if remove is not None:
        if remove not in allowed:
            raise refusals.Impossible(
                "That channel is not on the list, so there is no removing it."
            )
        allowed.remove(remove)
    return change(tx, admin, {"channels": tuple(allowed)})


def set_monthly(tx: Transaction, admin: Who, announce_in: int | None) -> Changed:
    changed = _store(tx, admin, replace(tx.settings, season_channel=announce_in))
    league.schedule_season(tx)
    return changed


def change(tx: Transaction, admin: Who, values: Mapping[str, Any]) -> Changed:
    """A value of None leaves its setting as it is."""
    given = {name: value for name, value in values.items() if value is not None}
    return _store(tx, admin, replace(tx.settings, **given))


def check(settings: Settings) -> None:
    _check_preset(settings.preset)
    for what, value, (least, most) in (
        ("A turn's seconds", settings.turn_seconds, TURN_SECONDS),
        ("The betting seconds", settings.betting_seconds, BETTING_SECONDS),
        ("The cap on hands a day", settings.hands_a_day, (0, MOST_HANDS_A_DAY)),
        ("The number of allowed channels", len(settings.channels), (0, MOST_CHANNELS)),
    ):
        if not least <= value <= most:
            raise refusals.Impossible(f"{what} must be from {least} to {most:,}, not {value:,}.")
    currency = settings.currency
    if not (0 < len(currency) <= LONGEST_CURRENCY or servers.CUSTOM_EMOJI.fullmatch(currency)):
        raise refusals.Impossible(
            f"The currency must be one emoji, or a name of 1 to {LONGEST_CURRENCY} characters."
        )
    if not bank.has_room(settings.starting_bankroll, settings.rules.min_bet):
        raise refusals.Impossible(
            "A new player could never bet: a win could take that starting bankroll past the "
            f"limit of {chips(MAX_BANKROLL)}."
        )
    if settings.starting_bankroll < settings.rules.min_bet and not settings.daily:
        raise refusals.Impossible(
            f"A new player could never bet: they would start with "
            f"{chips(settings.starting_bankroll)} and get no daily chips, "
            f"and the minimum bet is {chips(settings.rules.min_bet)}."
        )


def holdings(tx: Transaction) -> erase.Holdings:
    return erase.holdings(tx.db, tx.server.id)


def close_table(tx: Transaction, admin: Who, channel: int | None) -> int:
    """Closes one channel's table, or with None every one, and returns how many."""
    closed = dealer.close_every_table(tx) if channel is None else int(dealer.close(tx, channel))
    if not closed:
        raise refusals.NoTable
    tx.log_change(admin, "close", after="every table" if channel is None else str(channel))
    return closed


def reset(tx: Transaction, admin: Who) -> None:
    dealer.close_every_table(tx)
    for channel in tables.channels(tx.db, tx.server.id):
        table = tx.table(channel)
        shoes.retire(tx, table)
        table.last = table.last_retired = None
    tx.save_players()
    erase.play(tx.db, tx.server.id)
    tx.server.season = 1
    tx.log_change(admin, "reset")


def changes_page(tx: Transaction, page: int) -> list[Change]:
    """One more than a page, to show whether another follows."""
    return servers.changes(tx.db, tx.server.id, LOG_PAGE + 1, (page - 1) * LOG_PAGE)


def ledger_page(tx: Transaction, user: int, page: int) -> tuple[str, list[Entry]]:
    player = tx.find_player(user)
    entries = players.ledger(tx.db, tx.server.id, user, LOG_PAGE + 1, (page - 1) * LOG_PAGE)
    return player.name if player else "", entries


def _store(tx: Transaction, admin: Who, after: Settings) -> Changed:
    check(after)
    before = tx.settings
    tx.server.settings = write_settings(after)
    old, new = _flat(before), _flat(after)
    for name in new:
        if old[name] != new[name]:
            tx.log_change(admin, name, old[name], new[name])
    if (before.preset, before.rules.decks) != (after.preset, after.rules.decks):
        shoes.retire_everywhere(tx)
    if before != after:
        tx.redraw_tables()
    return Changed(before, after)


def _flat(settings: Settings) -> dict[str, str]:
    values = settings.to_dict()
    values |= values.pop("rules")
    values["channels"] = " ".join(map(str, settings.channels)) or None
    return {name: _written(name, value) for name, value in values.items()}


def _written(name: str, value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return chips(value) if name in _IN_CHIPS else str(value)


def _read_setting(text: str, what: str, least: int, most: int) -> int:
    word = tidy(text)
    if word.endswith("%") or word in ("half", "all", "all in"):
        raise refusals.Impossible(f"{what} is not a share of a bankroll. Give a number, like 50.")
    return read_amount(text, what, least=least, most=most, spare=most)


def _check_preset(name: str) -> None:
    if name not in PRESETS:
        raise refusals.Impossible(f"The presets are {', '.join(PRESETS)}.")


def _limits(rules: Rules) -> dict[str, int]:
    return {"min_bet": rules.min_bet, "max_bet": rules.max_bet}


def _with(rules: Rules, values: Mapping[str, Any]) -> Rules:
    try:
        return replace(rules, **values)
    except ImpossibleRules as error:
        raise refusals.Impossible(str(error)) from None
