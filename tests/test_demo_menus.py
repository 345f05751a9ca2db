"""The demo's menus of channels and roles, in a real browser."""

from playwright.async_api import expect

from bot.cli.demo import staged
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER

PATIENCE = 60_000
OPEN_AND_PICK = """menu => {
    menu.click();
    [...document.querySelectorAll("[role=option]")].findLast(one => one.offsetParent).click();
}"""


async def test_a_quick_pick_is_saved_and_raises_no_warning(chromium):
    expect.set_options(timeout=PATIENCE)
    async with staged() as stage:
        guide = (await stage.admin.slash(stage.channel, "casino setup")).response
        for _step in range(2):
            await stage.admin.click(guide, label="Next")
        await stage.preview.refresh()
        page = await chromium.new_page(viewport={"width": 390, "height": 720})
        page.set_default_timeout(PATIENCE)
        await page.clock.install()
        await page.goto(stage.preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        await page.locator("#viewer-picker").select_option(label="Admin")
        step = page.locator(".channel-message").last
        await expect(step).to_contain_text("step 3")
        await page.wait_for_function("() => window.simcordPreview?.ready")

        await step.get_by_role("combobox").evaluate(OPEN_AND_PICK)
        await expect(step.get_by_role("button", name="Skip")).to_have_count(0)
        # Whatever the page put off until after the pick goes before this press.
        await page.clock.run_for(1000)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        await step.get_by_role("button", name="Next", exact=True).click()
        await expect(step).to_contain_text("step 4")
        assert await page.evaluate("simcordPreview.diagnostics.map(one => one.code)") == []
