"""Discord behind the bot's API: each call is delayed both ways, and may fail or be lost."""

from bot.chat.api import Callback, Code, Undelivered
from bot.chat.mentions import Mentions
from tests.simulation import guilds
from tests.simulation.acts import Act
from tests.simulation.broken import Broken
from tests.simulation.channels import Drawn, Posted, read
from tests.simulation.loop import resolve
from tests.simulation.weather import delay

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
NONCE_SECONDS = 120
# Where only a user has installed the app.
MOST_FOLLOW_UPS = 5
# The bot stops using a token this long before Discord would refuse it.
MARGIN = 60


class FakeApi:
    """One process's connection. A token's `secret` is the act itself."""

    def __init__(self, world, process):
        self._world, self._process = world, process
        self.mentions = Mentions()

    async def respond(self, token, kind, message=None, private=False):
        act = token.secret
        act.answered_at = act.answered_at or self._world.loop.now
        return await self._call(act.channel, self._respond, act, kind, message, private)

    async def edit_response(self, token, message):
        act, number = token.secret, token.follow_up
        if isinstance(message, Drawn) and act.acknowledged:
            self._note_token(act, number or act.original)
        return await self._call(act.channel, self._edit_response, act, message, number)

    async def delete_response(self, token):
        await self._call(token.secret.channel, self._delete_response, token.secret, token.follow_up)

    async def follow_up(self, token, message, private):
        act = token.secret
        return await self._call(act.channel, self._follow_up, act, message, private)

    async def post(self, channel, message, nonce, ping=()):
        place = self._world.channels[channel]
        if ping:
            self._world.pinged(place, message, ping)
        return await self._call(place, self._post, place, message, nonce)

    async def edit(self, channel, number, message):
        place = self._world.channels[channel]
        await self._call(place, self._edit, place, number, message)

    async def delete(self, channel, number):
        place = self._world.channels[channel]
        await self._call(place, self._delete, place, number)

    async def messages_after(self, channel, after):
        place = self._world.channels[channel]
        return await self._call(place, self._history, place, after)

    def is_private(self, message):
        """Nothing here is made private that was not meant to be."""
        return False

    def is_ours(self, message):
        return True

    async def member_name(self, server, user):
        return await self._call(None, self._name_of, server, user)

    player_name = member_name

    async def member_kind(self, server, user):
        name = await self.member_name(server, user)
        return None if name is None else (name, False)

    async def member_roles(self, server, user):
        return await self._call(None, self._roles_of, server, user)

    async def given_commands(self, server):
        return await self._call(None, lambda _server: set(), server)

    async def command_permissions(self, server):
        return await self._call(None, lambda _server: [], server)

    async def channel(self, channel):
        return await self._call(None, self._describe, self._world.channels[channel])

    def _describe(self, place):
        if place.deleted:
            raise Undelivered(404, Code.UNKNOWN_CHANNEL)
        return {"type": 11, "parent_id": guilds.parent(place.server)}

    async def give_role(self, *prize):
        self._world.counts["roles given"] += 1
        await self._call(None, self._give, *prize)

    async def take_role(self, *prize):
        await self._call(None, self._world.posts.roles.discard, prize)

    def _name_of(self, server, user):
        if server in self._world.dms:
            raise Broken("the bot asked who is in a DM")
        return self._world.names.get(user) if self._world.members[server].ask(user) else None

    def _give(self, server, user, role):
        if not self._world.members[server].ask(user):
            raise Undelivered(404, Code.UNKNOWN_MEMBER)
        self._world.posts.roles.add((server, user, role))

    def _roles_of(self, server, user):
        return self._world.roles_of(server, user) if self._world.members[server].ask(user) else None

    async def _call(self, channel, effect, *args):
        world = self._world
        future = world.loop.create_future()
        if self._process.alive:
            world.requests += 1
            lag = delay(world.rng, world.weather.lag)
            world.loop.outside(lag, self._arrive, future, channel, effect, args)
        return await future

    def _arrive(self, future, channel, effect, args):
        world = self._world
        fault = None
        if world.rng.random() < world.weather.errors:
            status = world.rng.choice((0, 0, 429, 500, 503))
            fault = Undelivered(status)
            world.counts[f"Discord failed: {status or 'no reply'}"] += 1
        # A reset or a 5xx does not say whether the call took effect.
        lands = fault is None or (fault.status != 429 and world.rng.random() < 0.5)
        number = None
        try:
            if channel and channel.deleted:
                raise Undelivered(404, Code.UNKNOWN_CHANNEL)
            if lands:
                number = effect(*args)
        except Undelivered as error:
            fault = fault or error
        lag = delay(world.rng, world.weather.lag)
        world.loop.outside(lag, self._reply, future, channel, number, fault, args)

    def _reply(self, future, channel, result, fault, args):
        self._world.requests -= 1
        drew = any(isinstance(each, Drawn) for each in args)
        if drew and fault:
            channel.draw_failed_at = self._world.loop.now
        if channel and fault and (fault.passing or fault.status == 403):
            channel.trouble = "a failed call" if fault.passing else "a lost permission"
        elif channel and fault and fault.code == 10062:
            channel.trouble = "an answer that came too late"
        elif drew and not fault and isinstance(args[0], Act):
            self._note_token(args[0], result)
        resolve(future, result, fault)

    def _note_token(self, act, number):
        """Only of an act that drew the table. A press that is refused leaves the bot none."""
        if number in act.channel.messages:
            act.channel.messages[number].token = self._process, act.made_at + TOKEN_SECONDS - MARGIN

    def _respond(self, act, kind, message, private):
        if act.acknowledged:
            raise Undelivered(400, Code.ALREADY_ACKNOWLEDGED)
        if self._world.loop.now - act.made_at > ANSWER_SECONDS:
            self._world.counts["Discord failed: too late"] += 1
            raise Undelivered(404, 10062)
        if kind is Callback.UPDATE:
            self._show(act.channel, act.message.id, message, act)
        act.acknowledged = True
        if kind is Callback.MODAL:
            self._world.crowd.asked_to_type(act, message.body["custom_id"])
        elif kind in (Callback.UPDATE, Callback.ACKNOWLEDGE):
            act.original = act.message.id
        else:
            act.original = self._create(act.channel, message, act, private)
        return act.original

    def _check_token(self, act):
        if not act.acknowledged:
            raise Undelivered(404, 10015)
        if self._world.loop.now - act.made_at > TOKEN_SECONDS:
            raise Undelivered(401, 50027)

    def _edit_response(self, act, message, follow_up):
        self._check_token(act)
        return self._show(act.channel, follow_up or act.original, message, act)

    def _delete_response(self, act, follow_up):
        self._check_token(act)
        act.channel.remove(self._find(act.channel, follow_up or act.original).id)

    def _follow_up(self, act, message, private):
        self._check_token(act)
        act.follow_ups += 1
        if act.channel.is_dm and act.follow_ups > MOST_FOLLOW_UPS:
            raise Broken(f"too many follow-ups: {act}")
        return self._create(act.channel, message, act, private)

    def _check_access(self, channel):
        if channel.is_dm:
            raise Broken("the bot called a DM's channel")
        if channel.forbidden:
            self._world.counts["Discord failed: 403"] += 1
            raise Undelivered(403, 50001)

    def _post(self, channel, message, nonce):
        self._check_access(channel)
        now = self._world.loop.now
        channel.nonces = {n: v for n, v in channel.nonces.items() if now - v[0] < NONCE_SECONDS}
        if nonce not in channel.nonces:
            channel.nonces[nonce] = now, self._create(channel, message, None, False)
            if not (isinstance(message, Drawn) or channel.nonces[nonce][1] in channel.boards):
                self._world.posts.posted(channel, read(message)[0], nonce)
        return channel.nonces[nonce][1]

    def _edit(self, channel, number, message):
        self._check_access(channel)
        self._find(channel, number, public=True)
        return self._show(channel, number, message, None)

    def _delete(self, channel, number):
        self._check_access(channel)
        self._find(channel, number, public=True)
        channel.remove(number)

    def _history(self, channel, after):
        self._check_access(channel)
        found = [p for p in channel.messages.values() if p.id > after and not p.viewer]
        return [{"id": str(posted.id), **(posted.body or {})} for posted in found[:100]][::-1]

    def _find(self, channel, number, public=False):
        """Only a token reaches a private message."""
        if number not in channel.messages or (public and channel.messages[number].viewer):
            raise Undelivered(404, Code.UNKNOWN_MESSAGE)
        return channel.messages[number]

    def _create(self, channel, message, act, private):
        posted = Posted(self._world.snowflake(), act.user if private else None, unasked=not act)
        channel.messages[posted.id] = posted
        if message:
            self._show(channel, posted.id, message, act)
        return posted.id

    def _show(self, channel, number, message, act):
        posted = self._find(channel, number)
        if posted.owner is not None:
            channel.earlier.append((posted, posted.buttons))
        if isinstance(message, Drawn) and posted.buttons and posted.owner != message.owner:
            raise Broken(f"a table was drawn over another message: {posted}")
        before = posted.buttons
        (text, posted.buttons), posted.body = read(message), message.body
        posted.text = text
        if isinstance(message, Drawn):
            posted.table, posted.owner, posted.version = (
                message.table,
                message.owner,
                message.version,
            )
            channel.tables[posted.owner][number] = posted
            channel.wiped.pop(posted.owner, None)
        elif posted.owner is not None:
            raise Broken(f"a table was overwritten with {text!r}")
        elif not posted.viewer and any(":tournament:hand:" in b for b in posted.buttons):
            channel.boards[number] = posted
        self._world.shown(channel, posted, text, act, before)
        return number
