"""A command's mention in the demo, in a real browser."""

from playwright.async_api import expect

from bot.cli.demo import staged
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER

PATIENCE = 60_000


async def test_tapping_a_mention_fills_the_command_box(chromium):
    expect.set_options(timeout=PATIENCE)
    async with staged() as stage:
        await stage.players[0].slash(stage.channel, "help")
        await stage.preview.refresh()
        page = await chromium.new_page(viewport={"width": 390, "height": 720})
        page.set_default_timeout(PATIENCE)
        await page.goto(stage.preview.url)
        channel = page.locator("#channel-message-list")
        box = page.locator("#channel-composer-input")

        await channel.locator(".command-mention", has_text="/bet").first.click()
        await expect(box).to_have_value("/bet")
        # A tap also replaces a command whose options are being filled in.
        await page.get_by_role("option").filter(has_text="/bet").first.click()
        await channel.locator(".command-mention", has_text="/daily").first.click()
        await expect(box).to_have_value("/daily")
        await page.get_by_role("option").filter(has_text="/daily").first.click()
        await page.keyboard.press("Enter")
        await expect(channel).to_contain_text("1,100")
