"""What a phone shows of a table at once, measured in a real browser."""

import pytest

from bot.cli.demo import staged
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER

PATIENCE = 60_000
NAMES = [f"Player {number}" for number in range(1, 7)]
# Each seat's first and second card. The first seat splits, and the second doubles.
HANDS = [("8H", "8D"), ("6S", "5D"), ("KS", "QD"), ("10C", "7H"), ("9S", "10H"), ("JC", "6D")]
# The room left by everything from the top of a card, where it is last shown, to the last button.
SPARE = """card => {
    const table = [...document.querySelectorAll(".channel-message")].at(-1);
    const { top } = [...table.querySelectorAll(`[alt^="${card}"]`)].at(-1).getBoundingClientRect();
    const last = [...table.querySelectorAll(".component-button")].at(-1);
    const room = document.getElementById("channel-timeline").clientHeight;
    return room - (last.getBoundingClientRect().bottom - top);
}"""


@pytest.mark.parametrize("pace", ["turns", "together"])
async def test_own_cards_and_the_dealers_are_in_view_with_the_buttons(chromium, rig, pace):
    async with staged(names=NAMES) as stage:
        page = await chromium.new_page(viewport={"width": 390, "height": 720})
        page.set_default_timeout(PATIENCE)
        await page.goto(stage.preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")

        async def run(member, command, **options):
            await stage.env.advance_time(0.3)
            await member.slash(stage.channel, command, **options)

        async def spare(card, showing):
            await stage.preview.refresh()
            await page.locator(".channel-message").last.get_by_text(showing).first.wait_for()
            await page.wait_for_function("() => window.simcordPreview?.ready")
            return await page.evaluate(SPARE, card)

        await run(stage.admin, "casino preset", name="vegas")
        await run(stage.admin, "casino tables", pace=pace)
        left = {}
        for seats in (6, 4, 2):
            players = stage.players[:seats]
            firsts, seconds = zip(*HANDS[:seats], strict=True)
            rig.waiting.clear()
            rig.stack(" ".join((*firsts, "9C", *seconds, "10D 10S 10S 10S 10S")))
            await run(players[0], "table")
            for member in players:
                await member.click(stage.channel.last_message, label="Join")
            for member in players:
                await run(member, "bet", amount="25")
            await run(players[0], "split")
            # In turns, the hand in play is repeated below the dealer's.
            left[seats, "hands"] = await spare("9C" if pace == "turns" else "8H", "Surrender")
            for member, move in zip(
                (players[0], *players), ("stand", "stand", "double", *["stand"] * 4), strict=False
            ):
                await run(member, move)
            left[seats, "result"] = await spare("8H", "Bet again")
            await run(stage.admin, "casino close")
        assert min(left.values()) >= 0, left
