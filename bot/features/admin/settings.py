"""A server's settings: each change is checked, then logged."""

from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any

from bot.core import players
from bot.core.configuring import Changed, change, check_preset
from bot.core.refusal import Impossible
from bot.core.request import Who
from bot.core.settings import AUTO, ChannelLanguage, Settings
from bot.core.transaction import Transaction
from bot.features.admin.declared import SETTINGS
from bot.features.nights import service as nights
from bot.game.chips import MAX_BANKROLL
from bot.game.rules import PRESETS, ImpossibleRules, Rules
from bot.sentence import Chips

USUAL_DAY, USUAL_TIME = "friday", "20:00"

_RULES = {each.name for each in fields(Rules)}


def edit(tx: Transaction, admin: Who, typed: Mapping[str, str]) -> Changed:
    """Takes what one command, menu or pop-up gave, by setting. The rest stay as they now are."""
    if "preset" in typed:
        return set_preset(tx, admin, typed["preset"])
    if typed.keys() & {"min_bet", "max_bet", "own_limits"}:
        limits = typed.get("min_bet"), typed.get("max_bet")
        return set_limits(tx, admin, *limits, use_preset="own_limits" in typed)
    values = {name: SETTINGS[name].read(text) for name, text in typed.items()}
    rules = {name: values.pop(name) for name in typed if name in _RULES}
    changed = change(tx, admin, values | {"rules": _with(tx.settings.rules, rules)})
    start, gift = changed.after.starting_bankroll, changed.after.daily
    # This is not in `configuring.check`, so that a server which already has such a pair of
    # values can still change its other settings.
    if typed.keys() & {"starting_bankroll", "daily"} and not players.has_room(start + gift, 0):
        raise Impossible(
            "A new player could never take `/daily`: with the starting bankroll, "
            "it would pass the limit of {most}.",
            most=Chips(MAX_BANKROLL),
        )
    return changed


def set_limits(
    tx: Transaction, admin: Who, least: str | None, most: str | None, use_preset: bool
) -> Changed:
    current = tx.settings
    given = {
        name: SETTINGS[name].read(text)
        for name, text in (("min_bet", least), ("max_bet", most))
        if text is not None
    }
    if use_preset and given:
        raise Impossible("Give limits of your own, or use the preset's, but not both.")
    limits = _limits(PRESETS[current.preset]) if use_preset else given
    own = bool(given) or (current.own_limits and not use_preset)
    return change(tx, admin, {"rules": _with(current.rules, limits), "own_limits": own})


def set_preset(tx: Transaction, admin: Who, name: str) -> Changed:
    """Drops any changes to single rules, but keeps an admin's own limits."""
    check_preset(name)
    limits = _limits(tx.settings.rules) if tx.settings.own_limits else {}
    rules = _with(PRESETS[name], limits)
    return change(tx, admin, {"preset": name, "rules": rules, "hints": Settings().hints})


def set_channels(
    tx: Transaction, admin: Who, allow: int | None, remove: int | None, everywhere: bool
) -> Changed:
    allowed = [] if everywhere else list(tx.settings.channels)
    if allow is not None and allow not in allowed:
        allowed.append(allow)
    if remove is not None:
        if remove not in allowed:
            raise Impossible("That channel is not on the list, so there is no removing it.")
        allowed.remove(remove)
    return change(tx, admin, {"channels": tuple(allowed)})


def tick_channels(
    tx: Transaction, admin: Who, shown: Collection[int], picked: Collection[int]
) -> Changed:
    """Only what was ticked or unticked changes, so another admin's choices stay."""
    kept = [one for one in tx.settings.channels if one in picked or one not in shown]
    added = [one for one in picked if one not in shown and one not in kept]
    return change(tx, admin, {"channels": (*kept, *added)})


def set_language(tx: Transaction, admin: Who, code: str, channel: int | None) -> Changed:
    """A channel set to AUTO follows its server again."""
    if channel is None:
        return change(tx, admin, {"language": code})
    own = [each for each in tx.settings.channel_languages if each.channel != channel]
    own += [] if code == AUTO else [ChannelLanguage(channel, code)]
    unchanged = set(own) == set(tx.settings.channel_languages)
    return change(tx, admin, {} if unchanged else {"channel_languages": tuple(own)})


def set_night(tx: Transaction, admin: Who, wishes: nights.Wishes, here: int) -> nights.Plan:
    """For the panels, which ask a first night only for its zone. It gets the usual day and time."""
    plan = nights.plan(tx)
    if plan is None:
        wishes = wishes._replace(day=wishes.day or USUAL_DAY, time=wishes.time or USUAL_TIME)
    elif not plan.night.is_on and wishes != nights.Wishes():
        # The menu was drawn before the night was stopped. Only Turn on may undo that.
        return plan
    return nights.set_night(tx, admin, wishes, here)


def _limits(rules: Rules) -> dict[str, int]:
    return {"min_bet": rules.min_bet, "max_bet": rules.max_bet}


def _with(rules: Rules, values: Mapping[str, Any]) -> Rules:
    try:
        return replace(rules, **values)
    except ImpossibleRules as error:
        raise Impossible(error.args[0]) from None
