"""Help, rules, hints and the proof of the deal."""

from discord import app_commands

from bot.client.bot import BlackjackBot, Handler
from bot.client.call import Call
from bot.client.cog import CasinoCog, Interaction
from bot.services import odds, shoes
from bot.services.views import Decision
from bot.ui import fairness, manual


class GuideCog(CasinoCog):
    def buttons(self) -> dict[str, Handler]:
        return {"hint": self.press_hint}

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """How to play, and what the commands do"""
        call, config = Call.of(interaction), self.bot.config
        settings = await self.settings_of(call)
        await call.say(manual.help_(settings, config.privacy_url, config.contact))

    @app_commands.command()
    async def rules(self, interaction: Interaction) -> None:
        """This server's rules, limits and house edge"""
        call = Call.of(interaction)
        settings = await self.settings_of(call)
        await call.say(manual.rules(settings, await self.bot.odds.edge(settings.rules)))

    @app_commands.command()
    async def hint(self, interaction: Interaction) -> None:
        """The best move for your hand, and what each move is worth"""
        await self.give_hint(Call.of(interaction), None)

    @app_commands.command()
    @app_commands.describe(shoe="A retired shoe's number. This table's latest, if left out")
    async def verify(
        self, interaction: Interaction, shoe: app_commands.Range[int, 1] | None = None
    ) -> None:
        """Check that the cards were fixed before anyone bet"""
        call = Call.of(interaction)
        proof = await self.casino.write(call.server, shoes.proof, call.channel, shoe)
        await call.say(fairness.proof(proof))

    async def press_hint(self, call: Call, round_id: str, step: str) -> None:
        await self.give_hint(call, Decision(int(round_id), int(step)))

    async def give_hint(self, call: Call, seen: Decision | None) -> None:
        situation = await self.casino.read(call.server, odds.situation, call.request, seen)
        answer = await self.bot.odds.hint(situation.question)
        await call.whisper(fairness.hint(situation, answer, self.bot.pictures.faces))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(GuideCog(bot))
