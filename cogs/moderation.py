"""`/pit` for moderators, and `/break` for players.

Discord checks who may use `/pit`, so a server's own overrides hold.
"""

from contextlib import suppress
from typing import TypeAlias

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.buttons import Traits
from bot.chat.call import Call, conclude, person
from bot.chat.parts import Message
from bot.chat.reply import Reply
from bot.core.durations import read_duration
from bot.core.places import Place, dms_of
from bot.core.players import NOBODY
from bot.core.refusal import Paused, Refusal
from bot.db.errors import StoreUnavailable
from bot.features.bank.service import bots_do_not_play
from bot.features.moderation import breaks, messages
from bot.features.moderation import service as moderation
from bot.features.moderation.ban_check import is_admin
from bot.features.table.dealer import leave_every_table
from bot.sentence import Wording
from bot.words import _
from cogs.admin import close_games
from cogs.base import CasinoCog, Interaction
from cogs.bot import BlackjackBot

Reason: TypeAlias = app_commands.Range[str, 1, 100]

_BANNING_AN_ADMIN = Wording(
    "Only an admin can ban an admin, and nobody can ban the server's owner."
)


class PitCog(CasinoCog):
    group = app_commands.Group(
        name="pit",
        description="Moderate this server's blackjack",
        default_permissions=discord.Permissions(moderate_members=True),
        extras={"traits": Traits(for_admins=True)},
    )

    @group.command()
    @app_commands.describe(
        player="Whom to ban",
        duration="For example 12 hours, 3 days or 6 months. For good, if left out",
        reason="Told to the player, and kept in the log",
    )
    async def ban(
        self,
        interaction: Interaction,
        player: discord.User,
        duration: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Bar a player from every command, button, table and board"""
        _check_may_ban(interaction, player)
        call, who, seconds = Call.of(interaction), person(player), moderation.read_length(duration)
        self.bot.ban_check.watch(call.server, who.user)
        made = await self.casino.write(call.server, moderation.ban, call.who, who, seconds, reason)
        self.bot.confirmations.withdraw(call.server, who.user)
        await call.say(messages.banned(who, made))

    @ban.autocomplete("duration")
    async def suggest_duration(self, _interaction: Interaction, typed: str) -> suggestions.Choices:
        return suggestions.matching(typed, suggestions.DURATIONS)

    @group.command()
    @app_commands.describe(player="Whom to let back", reason="Kept in the log")
    async def unban(
        self, interaction: Interaction, player: discord.User, reason: Reason | None = None
    ) -> None:
        """Lift a ban"""
        call, who = Call.of(interaction), person(player)
        await self.casino.write(call.server, moderation.unban, call.who, who, reason)
        await call.say(messages.unbanned(who))

    @group.command()
    @app_commands.describe(
        player="Whose scores",
        reason="Kept in the log",
        past="Strike earlier seasons too. Their titles go to nobody",
    )
    async def strike(
        self,
        interaction: Interaction,
        player: discord.User,
        reason: Reason | None = None,
        past: bool = False,
    ) -> None:
        """Remove a player's present scores and uncashed winnings. You are asked to confirm"""
        call, who = Call.of(interaction), person(player)
        scores = await self.casino.read(call.server, moderation.to_strike, who, past)

        async def strike(reply: Reply) -> None:
            await self.casino.write(call.server, moderation.strike, call.who, who, reason, past)
            await conclude(reply, messages.struck(who))

        await self.confirm(call, messages.strike_question(who, scores), _("Strike"), strike)

    @group.command()
    @app_commands.describe(reason="Kept in the log")
    async def close(self, interaction: Interaction, reason: Reason | None = None) -> None:
        """Close this channel's tables: open hands stand and settle, and undealt bets go back"""
        call = Call.of(interaction)
        await close_games(self, call, call.channel, reason)

    @group.command()
    @app_commands.describe(player="Everyone, if left out")
    async def log(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Who is banned, and what moderators did"""
        call = Call.of(interaction)
        await call.say(await self.log_page(call, player.id if player else NOBODY, 1))

    @messages.PIT_LOG_PAGE.handler
    async def turn_page(self, call: Call, user: int, page: int) -> None:
        await call.reply.update(await self.log_page(call, user, page))

    async def log_page(self, call: Call, user: int, page: int) -> Message:
        bans, acts = await self.casino.read(call.server, moderation.log_page, user, page)
        return messages.log_page(self.casino.features, user, bans, acts, page)


class BreakCog(CasinoCog):
    @app_commands.command(name="break", extras={"traits": Traits(is_safeguard=True)})
    @app_commands.describe(duration="For example 12 hours, 3 days, 2 weeks or 6 months")
    async def take_break(self, interaction: Interaction, duration: str) -> None:
        """Stop yourself from betting for a while. Nobody can shorten it"""
        call, seconds = Call.of(interaction), read_duration(duration)

        async def begin(reply: Reply) -> None:
            until = await self.casino.write(call.server, breaks.take_break, call.who.user, seconds)
            if in_dm:
                await self.leave_dms(call.who.user)
            await conclude(reply, messages.break_started(until))

        in_dm = call.place is Place.DM
        question = messages.break_question(self.casino.clock() + seconds, in_dm=in_dm)
        await self.confirm(call, question, _("Start my break"), begin)

    async def leave_dms(self, user: int) -> None:
        """A break covers every DM, so this hands back their undealt bets in the other DMs."""
        with suppress(StoreUnavailable):
            for casino in await self.casino.database.read(lambda db: dms_of(db, user)):
                with suppress(Paused):
                    await self.casino.write(casino, leave_every_table, user)

    @take_break.autocomplete("duration")
    async def suggest_duration(self, _interaction: Interaction, typed: str) -> suggestions.Choices:
        return suggestions.matching(typed, suggestions.DURATIONS)


def _check_may_ban(interaction: Interaction, player: discord.User | discord.Member) -> None:
    if player.bot:
        raise bots_do_not_play()
    if player.id == interaction.user.id:
        raise Refusal("You cannot ban yourself. `/break` stops you betting for a while.")
    owner = interaction.guild and interaction.guild.owner_id
    if owner == player.id:
        raise Refusal(_BANNING_AN_ADMIN())
    if not isinstance(player, discord.Member):
        return
    resolved = player.resolved_permissions
    # `Member.roles` leaves out any role that the gateway has not described.
    roles = [player.guild.get_role(role) for role in player._roles]
    granted = [resolved, *(role.permissions for role in roles if role)]
    if not is_admin(interaction.permissions):
        if any(permissions and is_admin(permissions) for permissions in granted):
            raise Refusal(_BANNING_AN_ADMIN())
        # A timeout may take Manage Server out of the permissions that Discord resolves.
        if None in roles and (resolved is None or player.is_timed_out()):
            raise Refusal(
                "The bot cannot see whether their roles make them an admin, "
                "so only an admin can ban them."
            )
    if not owner and resolved and resolved.administrator:
        raise Refusal(
            "They have every permission, and the bot cannot see whether they own the server. "
            "Nobody can ban its owner."
        )


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(PitCog(bot))
    await bot.add_cog(BreakCog(bot))
