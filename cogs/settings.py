"""The `/casino` commands that change settings.

A command whose options are all settings is made from their declarations. One that also has options
such as `remove` or `clear` writes out its signature, and takes only the descriptions from them.
"""

from inspect import Parameter, Signature
from typing import Any, Literal

from discord import app_commands

from bot.chat import suggestions
from bot.chat.call import Call
from bot.chat.suggestions import Choices
from bot.features.admin import settings
from bot.features.admin.declared import descriptions, options_of
from bot.features.admin.kinds import Setting
from bot.features.admin.messages import language as language_messages
from bot.features.admin.messages import settings as settings_messages
from bot.features.nights import places
from cogs.base import CasinoCog, Channel, Interaction, already_begun


def declared(command: Any) -> Any:
    """Gives a command one option for each of its settings. It goes under `app_commands.command`."""
    options = options_of(command.__name__)
    first = list(Signature.from_callable(command).parameters.values())[:2]
    made = [_parameter(setting, required=len(options) == 1) for setting in options.values()]
    command.__signature__ = Signature([*first, *made])
    chips = {name: _suggest_amount for name, one in options.items() if one.kind.in_chips}
    described = app_commands.describe(**descriptions(command.__name__))(command)
    return app_commands.autocomplete(**chips)(described)


def _parameter(setting: Setting, *, required: bool) -> Parameter:
    kind = setting.kind
    among: Any = Literal
    return Parameter(
        setting.option_name,
        Parameter.KEYWORD_ONLY,
        default=Parameter.empty if required else None,
        annotation=among[kind.codes] if kind.codes and kind.option is str else kind.option,
    )


async def _suggest_amount(_interaction: Interaction, typed: str) -> Choices:
    return suggestions.matching(typed, suggestions.ROUND_NUMBERS)


class SettingsCommands(CasinoCog):
    @app_commands.command()
    @declared
    async def limits(self, interaction: Interaction, **given: object) -> None:
        """Set the smallest and largest bet"""
        await self.edit(Call.of(interaction), "limits", given)

    @app_commands.command()
    @declared
    async def preset(self, interaction: Interaction, **given: object) -> None:
        """Choose the game, dropping any changed rules"""
        await self.edit(Call.of(interaction), "preset", given)

    @app_commands.command()
    @declared
    async def rules(self, interaction: Interaction, **given: object) -> None:
        """Change single rules on top of the preset"""
        await self.edit(Call.of(interaction), "rules", given)

    @app_commands.command()
    @declared
    async def timers(self, interaction: Interaction, **given: object) -> None:
        """Set how long players have"""
        await self.edit(Call.of(interaction), "timers", given)

    @app_commands.command()
    @declared
    async def tables(self, interaction: Interaction, **given: object) -> None:
        """Set the shared table's pace, and allow solo tables"""
        await self.edit(Call.of(interaction), "tables", given)

    @app_commands.command()
    @declared
    async def economy(self, interaction: Interaction, **given: object) -> None:
        """Set the starting bankroll, daily chips, currency and a cap on hands"""
        await self.edit(Call.of(interaction), "economy", given)

    async def edit(self, call: Call, command: str, given: dict[str, object]) -> None:
        options = options_of(command)
        texts = {options[name].name: options[name].from_option(given[name]) for name in given}
        typed = {name: text for name, text in texts.items() if text is not None}
        change = await self.casino.write(call.server, settings.edit, call.who, typed)
        stated, edges = [setting.name for setting in options.values()], None
        if command == "limits":
            stated = ["limits"]
        elif command in ("preset", "rules"):
            before, after = [await self.bot.odds.edge(side.rules, call.server) for side in change]
            stated, edges = ["preset", "limits"], (before, after)
        await call.say(
            settings_messages.changed(self.casino.features, change, *stated, edges=edges)
        )

    @app_commands.command()
    @app_commands.describe(
        **descriptions("channels"),
        remove="Take one off the list",
        everywhere="Empty the list, so that every channel is allowed",
    )
    async def channels(
        self,
        interaction: Interaction,
        allow: Channel | None = None,
        remove: Channel | None = None,
        everywhere: bool = False,
    ) -> None:
        """Keep blackjack to some channels"""
        call = Call.of(interaction)
        given = allow.id if allow else None, remove.id if remove else None, everywhere
        change = await self.casino.write(call.server, settings.set_channels, call.who, *given)
        with already_begun():
            call.footnotes += await places.warnings(self.casino, call)
        await call.say(settings_messages.changed(self.casino.features, change, "channels"))

    @app_commands.command()
    @app_commands.describe(**descriptions("language"))
    async def language(
        self, interaction: Interaction, name: str | None = None, channel: Channel | None = None
    ) -> None:
        """Choose the language of tables, boards and announcements"""
        call, place = Call.of(interaction), channel.id if channel else None
        if name is None:
            await call.say(
                language_messages.state(await self.settings_of(call), call.request.server_locale)
            )
            return
        code = language_messages.code_of(name)
        change = await self.casino.write(call.server, settings.set_language, call.who, code, place)
        self.bot.languages.note(call.server, change.after)
        saved = change.before != change.after
        await call.say(language_messages.state(change.after, call.request.server_locale, saved))

    @language.autocomplete("name")
    async def suggest_language(self, _interaction: Interaction, typed: str) -> Choices:
        return language_messages.suggestions(typed)
