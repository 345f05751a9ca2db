"""The stand-in itself: one port on 127.0.0.1 for the gateway, the REST API and attachments."""

import asyncio
import secrets

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import Interactions
from tests.loopback.rest import PREFIX, Rest
from tests.loopback.world import Guild

HOST = "127.0.0.1"


class Loopback:
    def __init__(self, seed=0, shards=1):
        self.token = f"loopback.{secrets.token_hex(3)}.{secrets.token_hex(19)}"
        # The count recommended to a bot that names none.
        self.shards = shards
        self.port = None
        self.guilds = {}
        self.channels = {}
        self.commands = {}
        self.emoji = {}
        # What players have attached to commands, by path.
        self.attachments = {}
        self.faults = Faults(seed)
        self.interactions = Interactions()
        self.gateway = Gateway(self)
        self.rest = Rest(self)

    async def __aenter__(self):
        server = web.Server(self._serve, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        self.faults.clear()
        self.gateway.cut()
        await self._runner.cleanup()

    @property
    def connections(self):
        return len(self._runner.server.connections)

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    @property
    def gateway_url(self):
        return f"ws://{HOST}:{self.port}/"

    def add_guild(self):
        """Successive servers fall on successive shards, whatever the count."""
        number = max(self.guilds, default=(1 << 59) - (1 << 22)) + (1 << 22)
        guild = self.guilds[number] = Guild(number, self.channels)
        self.gateway.dispatch(guild.id, "GUILD_CREATE", guild.payload | {"unavailable": None})
        return guild

    def remove_guild(self, guild):
        del self.guilds[guild.id]
        for channel in guild.channels:
            channel.bot_permissions = 0
        self.gateway.dispatch(guild.id, "GUILD_DELETE", {"id": str(guild.id)})

    def delete_channel(self, channel):
        del self.channels[channel.id]
        channel.guild.channels.remove(channel)
        for message in list(channel.messages.values()):
            message.delete()
        self.gateway.dispatch(channel.guild.id, "CHANNEL_DELETE", channel.payload)

    def deliver(self, interaction, member, data, message):
        """Sends an interaction to the bot, by way of the gateway's faults."""
        channel, guild_id = interaction.channel, interaction.channel.guild.id
        event = {
            "id": str(interaction.id),
            "application_id": str(payloads.APPLICATION),
            "type": interaction.type,
            "token": self.interactions.add(interaction),
            "version": 1,
            "data": data,
            "guild_id": str(guild_id),
            "guild": {"id": str(guild_id), "locale": "en-US", "features": []},
            "channel_id": str(channel.id),
            "channel": channel.payload,
            "member": member,
            "app_permissions": str(channel.bot_permissions),
            "locale": "en-GB",
            "guild_locale": "en-US",
            "entitlements": [],
            "entitlement_sku_ids": [],
            "authorizing_integration_owners": {"0": str(guild_id)},
            "context": 0,
            "attachment_size_limit": 10 * 1024 * 1024,
        }
        if message:
            event["message"] = message.payload
        what = (guild_id, "INTERACTION_CREATE", event)
        for delay in self.faults.deliveries():
            if delay:
                asyncio.get_running_loop().call_later(delay, self.gateway.dispatch, *what)
            else:
                self.gateway.dispatch(*what)

    async def _serve(self, request):
        if request.path.startswith(PREFIX):
            return await self.rest.serve(request)
        if request.path in self.attachments:
            return web.Response(body=self.attachments[request.path])
        return await self.gateway.serve(request)
