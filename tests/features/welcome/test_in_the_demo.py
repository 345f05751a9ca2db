"""The welcome, set-up and each kind of menu, in the demo's page on a phone."""

import asyncio

import pytest_asyncio
from playwright.async_api import expect

from bot.cli.demo import keep_time, staged
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER

PATIENCE = 30_000


@pytest_asyncio.fixture(loop_scope="session")
async def stage():
    async with staged(welcomed=True) as stage:
        ticking = asyncio.create_task(keep_time(stage))
        yield stage
        ticking.cancel()
        await asyncio.wait([ticking])


async def test_the_admin_sets_the_casino_up_from_its_welcome(chromium, stage):
    expect.set_options(timeout=PATIENCE)
    page = await chromium.new_page(viewport={"width": 390, "height": 900})
    page.set_default_timeout(PATIENCE)
    await page.goto(stage.preview.url)
    channel = page.locator("#channel-message-list")

    async def press(label, then):
        await channel.get_by_role("button", name=label, exact=True).click()
        await expect(channel).to_contain_text(then)

    async def pick(option, menu=0):
        await channel.get_by_role("combobox").nth(menu).click()
        await channel.get_by_role("option", name=option).first.click()

    await page.wait_for_function("() => window.simcordPreview?.ready")
    (viewer,) = await page.locator("#viewer-picker").select_option(label="Admin", force=True)
    await page.wait_for_function(f"() => window.simcordPreview.viewerId === '{viewer}'")
    await press("Set up", "step 1")
    await pick("blackjack")
    await page.get_by_role("button", name="Apply").click()
    await expect(channel).to_contain_text("Every channel")
    await press("Next", "Which game")
    await pick("Vegas")
    await press("Next", "results go")
    await expect(channel.get_by_role("combobox")).to_have_text("Choose a channel")
    await press("This channel", "A new season")
    await press("Yes, monthly", "What time is it")
    await pick("London", menu=1)
    await expect(channel.get_by_role("combobox").first).to_have_text("Friday")
    await press("Next", "A role for")
    await press("Make the role", "Your casino is ready")
    await expect(channel).to_contain_text("Preset: Vegas")
    await press("All settings", "Casino settings")
    await press("Roles", "Each change")
    await expect(channel.get_by_role("combobox").first).to_contain_text("League champion")
    await pick("High roller", menu=2)
    await expect(channel).to_contain_text("Needed to play: @High roller")
    await press("Back", "Casino settings")
    await press("Tables", "Pace: in turns")
    await channel.get_by_role("button", name="Turn time").click()
    await page.get_by_role("dialog").get_by_role("textbox").fill("45")
    await page.get_by_role("button", name="Submit").click()
    await expect(channel).to_contain_text("Turn time: 45")
