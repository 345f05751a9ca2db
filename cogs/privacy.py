"""A player's right to see and to delete their data."""

from functools import partial

from discord import app_commands

from bot.chat.buttons import Traits
from bot.chat.call import Call, conclude
from bot.chat.reply import Reply
from bot.core.places import Place
from bot.core.servers import SERVERS
from bot.features.backup.writer import of_player
from bot.features.privacy import messages
from bot.features.privacy import service as privacy_service
from bot.features.privacy.store import dms_holding
from bot.words import _
from cogs.base import CasinoCog, Interaction, already_begun
from cogs.bot import BlackjackBot


class PrivacyCog(CasinoCog):
    privacy = app_commands.Group(
        name="privacy",
        description="Your data in this server or DM",
        extras={"traits": Traits(while_banned=True)},
    )

    @privacy.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a file of everything held about you in this server or DM"""
        call = Call.of(interaction)
        export = partial(of_player, server=call.server, user=call.who.user)
        await self.send_export(
            call, messages.exported(call.place), "my-blackjack-data.json", export
        )

    @privacy.command()
    async def delete(self, interaction: Interaction) -> None:
        """Delete everything held about you in this server or DM"""
        call = Call.of(interaction)
        await self.casino.read(call.server, privacy_service.check, call.who.user)

        async def erase(reply: Reply) -> None:
            if await self.is_stored(call):
                await self.casino.write(call.server, privacy_service.begin, call.who.user)
                await self.finish_job(call, reply)
            await conclude(reply, messages.deleted(call.place))

        async def erase_in_dms(reply: Reply) -> None:
            left, here = 0, [call.server] if await self.is_stored(call) else []
            for casino in {*here, *await self.dms_of(call)}:
                left += not await self.erase_from_afar(casino, call.who.user)
            await conclude(reply, messages.deleted_in_dms(left))

        others = len(set(await self.dms_of(call)) - {call.server})
        everywhere = (_("Delete in all my DMs"), erase_in_dms) if others else None
        question = messages.delete_question(call.place, others)
        await self.confirm(call, question, _("Delete my data"), erase, everywhere)

    async def dms_of(self, call: Call) -> list[int]:
        """The caller's DMs with data, if asked in a DM. A server may be on another process."""
        if call.place is not Place.DM:
            return []
        return await self.casino.database.read(lambda db: dms_holding(db, call.who.user))

    async def is_stored(self, call: Call) -> bool:
        """Whether this place has a casino. Noting a deletion must not create one past the limit."""
        if call.place.has_bot_user:
            return True
        return bool(await self.casino.database.read(lambda db: SERVERS.get(db, call.server)))

    async def erase_from_afar(self, casino: int, user: int) -> bool:
        begin = partial(privacy_service.begin_from_afar, user=user)
        if not await self.casino.write_paused(casino, begin):
            return False
        with already_begun():
            await self.casino.finish_job(casino)
        return True


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(PrivacyCog(bot))
