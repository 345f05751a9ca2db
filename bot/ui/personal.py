"""A player's balance, stats, history, break and privacy."""

import asyncio

from bot.game.chips import chips
from bot.game.shown import ShownRound
from bot.game.state import read_move
from bot.services.bank import Account
from bot.services.personal import Career, History
from bot.store.rounds import Record
from bot.ui import hands, text
from bot.ui.hands import TEXT_FACES, Faces, dotted
from bot.ui.parts import RULE, Colour, Message, Part, Upload, fits, lines, pager, panel, picture

DELETE_QUESTION = (
    "## Delete your data in this server?\n"
    "Your name, bankroll, ledger, stats and league entries go for good, and your past rounds "
    "lose your name. A bet not yet dealt is taken off the table. A `/break` stays until it ends, "
    "and where hands are capped, having played today keeps you out until midnight UTC."
)
EXPORTED = "Here is everything that the bot holds about you in this server."
DELETED = "Your data in this server is deleted. The host's backups age out on their own."


def balance(account: Account, *, own: bool) -> Message:
    player, settings = account.player, account.settings
    visit = ""
    if player.visit is not None:
        visit = f"This visit: **{text.net(player.visit)}**"
        if own and player.visit > player.score:
            visit += ". `/cashout` puts that in the league."
    daily = ""
    if own and settings.daily:
        daily = f"-# {text.daily_offer(settings.daily, account.daily_at)}"
    return panel(
        Colour.FELT,
        lines(
            f"**{text.name(player.name, player.user)}**'s bankroll",
            f"## {text.money(player.bankroll, settings)}",
            f"On the tables: {chips(player.staked)} more" if player.staked else "",
            visit,
            f"League score this season: {text.net(player.score)}" if player.score else "",
            daily,
        ),
    )


def daily(account: Account) -> Message:
    return panel(
        Colour.FELT,
        lines(
            f"Here are today's **{text.money(account.change, account.settings)}**. "
            f"Your bankroll is {chips(account.player.bankroll)}.",
            f"-# The next are ready {text.when(account.daily_at or 0)}.",
        ),
    )


async def stats(name: str, career: Career) -> Message:
    record, title = career.stats, f"## {text.name(name)}'s stats"
    if not record.rounds:
        return panel(Colour.GREY, title, "No hands played yet. `/bet` deals the first.")
    run = "won" if record.streak > 0 else "lost"
    facts = lines(
        f"**{text.counted(record.hands, 'hand')}** · net **{text.net(record.net)}**",
        f"Won {record.wins:,} ({record.wins / record.hands:.0%}) · lost {record.losses:,}",
        f"Stand-offs: {record.stand_offs:,}",
        f"Blackjacks: {record.blackjacks:,}",
        f"Longest streaks: {record.best_streak:,} won, {record.worst_streak:,} lost",
        f"Streak now: {abs(record.streak):,} {run}" if record.streak else "",
        f"Best cashed-in visit: {text.net(record.best_visit) if record.best_visit else 'none yet'}",
    )
    if len(career.curve) < 2:
        return panel(Colour.FELT, title, facts)
    upload = Upload("winnings.png", await asyncio.to_thread(_chart, career.curve))
    nets = [net for _, net in career.curve]
    alt = (
        f"A line chart of winnings over {text.counted(record.rounds, 'round')}, from 0 to "
        f"{text.net(nets[-1])}. Highest point {text.net(max(nets))}, lowest {text.net(min(nets))}."
    )
    return panel(Colour.FELT, title, facts, picture(upload, alt), upload=upload)


def history(page: History, user: int, pictures: Faces) -> Message:
    title = f"## Your rounds{f' · page {page.page:,}' if page.page > 1 else ''}"
    for faces, with_moves in ((pictures, True), (TEXT_FACES, True), (TEXT_FACES, False)):
        rounds = [_round(record, shown, user, faces, with_moves) for record, shown in page.rounds]
        if fits(title, *rounds):
            break
    blocks = rounds or ["No rounds here yet. `/bet` deals the first."]
    shown: list[Part | str] = [part for block in blocks for part in (RULE, block)]
    return panel(Colour.FELT, title, *shown, pager(page.page, page.more, "history"))


def break_question(until: float) -> str:
    return (
        f"## Take a break until {text.when(until, 'f')}?\n"
        "You will not be able to bet in this server. **Nobody can shorten it**: not you, not an "
        "admin, and not deleting your data. A hand in play is played out."
    )


def break_started(until: int) -> str:
    return f"Your break runs until {text.when(until, 'f')}. Your bankroll will be waiting."


def _chart(curve: list[tuple[int, int]]) -> bytes:
    # Pillow is loaded only once somebody wants a chart.
    from bot.ui.chart import draw_winnings

    return draw_winnings(curve)


def _round(record: Record, shown: ShownRound, user: int, faces: Faces, with_moves: bool) -> str:
    seat = shown.seats[[seat.user for seat in record.seats].index(user)]
    moves = ", ".join(hands.LABELS[read_move(move)[0]].lower() for move in seat.moves)
    return lines(
        f"**Round {record.id:,}** · **{text.net(seat.net)}** · {text.when(record.at)}",
        f"Dealer {hands.dealer_cards(shown, faces)} {hands.dealer_total(shown)}",
        *(
            f"You {hands.cards(hand.cards, faces)} "
            + dotted(hands.hand_total(seat, hand), hands.result(hand))
            for hand in seat.hands
        ),
        "-# "
        + dotted(
            hands.stakes(*seat.hands),
            moves if with_moves else "",
            hands.insurance(seat),
            f"shoe {record.shoes[0]}",
            f"<#{record.channel}>",
        ),
    )
