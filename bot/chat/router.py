"""Takes a press to the method that is marked as its button's handler."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any

import discord

from bot.chat.api import PRIVATE
from bot.chat.buttons import Button, Buttons, Menu, On, Picked, Prefix, Press
from bot.chat.call import Call
from bot.chat.parts import PREFIX
from bot.chat.reply import Pressed
from bot.core.refusal import Stale


class Router:
    def __init__(self) -> None:
        self.handlers: dict[Button | Prefix, Callable[..., Awaitable[None]]] = {}
        self._buttons = Buttons()

    def add_handlers(self, cog: object) -> None:
        for name, method in vars(type(cog)).items():
            for handled in getattr(method, "handles", ()):
                if handled in self.handlers:
                    raise ValueError(f"{name} is a second handler of {handled}")
                self.handlers[handled] = getattr(cog, name)
                if isinstance(handled, Button):
                    self._buttons.add(handled)

    def trim(self, event: dict[str, Any]) -> None:
        """Takes the message out of a press, unless it must be checked for the button.

        discord.py would otherwise rebuild a whole table at each move, only for us to drop it.
        """
        if not event.get("message"):
            return
        data = event["data"]
        press = data["press"] = self.press_in(data)
        if press and press.button.on is On.ANY:
            message = event.pop("message")
            data["pressed"] = Pressed(int(message["id"]), bool(message.get("flags", 0) & PRIVATE))

    def press_in(self, data: Any) -> Press | None:
        """None if the id is not one that the bot could have drawn. `trim` may have read it."""
        return data.get("press") or self._buttons.read(data.get("custom_id", ""))

    async def handle(self, call: Call, press: Press | None) -> None:
        if press is None:
            raise Stale
        button, typed = press.button, _typed(call.interaction.data)
        if len(typed) != button.boxes or not _may_carry(call.interaction.message, button):
            raise Stale
        if button.prefix and press.owner is not None:
            await self.handlers[button.prefix](call, button, press.owner)
        given = [_picked(call.interaction)] if isinstance(button, Menu) else typed
        await self.handlers[button](call, *press.values, *given)


def _may_carry(message: discord.Message | None, button: Button) -> bool:
    if button.on is On.ANY:
        return True
    if message is None:
        return False
    if button.on is On.PRIVATE:
        return message.flags.ephemeral
    start = f"{PREFIX}:{button.name}:"
    return any(part.custom_id.startswith(start) for part in _controls(message.components))


def _controls(parts: Iterable[Any]) -> Iterator[Any]:
    for part in parts:
        if getattr(part, "custom_id", None):
            yield part
        yield from _controls(getattr(part, "children", ()))


def _picked(interaction: discord.Interaction[Any]) -> Picked:
    data: Any = interaction.data
    controls = _controls(interaction.message.components if interaction.message else ())
    menu = next((part for part in controls if part.custom_id == data["custom_id"]), None)
    if not isinstance(menu, discord.SelectMenu) or menu.type.value != data.get("component_type"):
        raise Stale
    values, resolved = list(data.get("values", ())), data.get("resolved") or {}
    offered = {option.value for option in menu.options} or {
        *resolved.get("channels", ()),
        *resolved.get("roles", ()),
    }
    if len(values) > menu.max_values or (menu.options and not values) or set(values) - offered:
        raise Stale
    return Picked(values, [str(one.id) for one in menu.default_values])


def _typed(data: Any) -> list[str]:
    """What was typed in a pop-up, whether its boxes come back in labels or in rows."""
    if "value" in data:
        return [data["value"]]
    inside = [data["component"]] if "component" in data else data.get("components", ())
    return [value for part in inside for value in _typed(part)]
