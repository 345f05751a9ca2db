"""`demo --dm`, in a real browser."""

from playwright.async_api import expect

from bot.cli.demo import staged
from tests.support.browser import IN_A_BROWSER
from tests.test_demo import PATIENCE

pytestmark = IN_A_BROWSER


async def test_a_player_types_and_presses_in_a_dm(chromium):
    async with staged(dm=True) as stage:
        page = await chromium.new_page()
        page.set_default_timeout(PATIENCE)
        await page.goto(stage.preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        channel, box = (
            page.locator("#channel-message-list"),
            page.locator("#channel-composer-input"),
        )
        await box.fill(" /rules")
        await box.press("Enter")
        await channel.get_by_role("button", name="Switch to Vegas").click()
        await expect(channel).to_contain_text("switched the game to Vegas", timeout=PATIENCE)
