"""The demo, started as a user starts it and played in a real browser."""

import asyncio
import os
import re
import sys
from datetime import timedelta
from pathlib import Path

import discord
import pytest_asyncio
from playwright.async_api import expect

from bot.cli.demo import keep_time, staged
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER

PATIENCE = 60_000


@pytest_asyncio.fixture(loop_scope="session")
async def address(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", "demo", "--no-browser"),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield re.search(r"http://127\.0\.0\.1:\S+", (await demo.stdout.readline()).decode())[0]
    finally:
        demo.terminate()
        await demo.communicate()
    assert demo.returncode == 0 or sys.platform == "win32"
    assert not (tmp_path / "data").exists()


async def test_friends_play_a_round_in_the_browser_and_its_timers_run(chromium, address):
    expect.set_options(timeout=PATIENCE)
    page = await chromium.new_page()
    page.set_default_timeout(PATIENCE)
    await page.goto(address)
    channel = page.locator("#channel-message-list")

    async def become(name):
        await page.wait_for_function("() => window.simcordPreview?.ready")
        (viewer,) = await page.locator("#viewer-picker").select_option(label=name)
        await page.wait_for_function(f"() => window.simcordPreview.viewerId === '{viewer}'")

    async def press(label):
        await channel.get_by_role("button", name=label, exact=True).click()

    await press("Join")
    await expect(channel).to_contain_text("Seated: Player 1")
    await become("Player 2")
    await press("Bet 10")
    await expect(channel).to_contain_text("Waiting for Player 1")
    await expect(channel).to_contain_text(re.compile(r"Dealing in [1-9] seconds?"))
    await expect(channel).to_contain_text("Player 1 did not bet in time")
    await page.wait_for_function(
        "() => [...document.querySelectorAll('img.custom-emoji')]"
        ".filter(card => card.naturalWidth).length >= 3"
    )

    # The cards are truly random, so the hand may be a blackjack and need no standing.
    for label in ("No insurance", "Stand"):
        if await channel.get_by_role("button", name=label, exact=True).count():
            await press(label)
            break
    await press("Cash in")
    await expect(channel).to_contain_text("Player 2 cashed in")

    composer = page.locator("#channel-composer-input")
    await composer.press_sequentially("/bet 5000")
    await composer.press("Enter")
    await expect(channel).to_contain_text("A bet must be from 1 to 100")


async def test_private_messages_typed_commands_languages_and_channels(chromium):
    expect.set_options(timeout=PATIENCE)
    async with staged(language="de") as stage:
        heard = []

        async def on_interaction(interaction):
            heard.append(interaction)

        stage.bot.add_listener(on_interaction)
        clock = asyncio.create_task(keep_time(stage))
        page = await chromium.new_page(viewport={"width": 390, "height": 720})
        page.set_default_timeout(PATIENCE)
        await page.goto(stage.preview.url)
        channel = page.locator("#channel-message-list")

        async def send(line, answered):
            await page.wait_for_function("() => window.simcordPreview?.ready")
            await page.locator("#channel-composer-input").fill(line)
            await page.locator("#channel-composer-input").press("Enter")
            await expect(channel).to_contain_text(answered)

        async def pick(name, label):
            await page.get_by_text("More", exact=True).click()
            async with page.expect_response(lambda reply: name in (reply.request.post_data or "")):
                await page.locator(f"#demo-{name}").select_option(label=label)
            await page.get_by_text("More", exact=True).click()

        await send("/daily at once", "That does not fit")
        await pick("language", "English (United Kingdom)")
        await send("/break 3 days", "Start my break")
        assert "/break 3 days" not in await channel.inner_text()
        assert (heard[-1].locale.value, heard[-1].guild_locale.value) == ("en-GB", "de")

        # As a timer would: an edit by token of a private message, and a new message.
        async with stage.turn:
            due = discord.utils.format_dt(stage.env.now() + timedelta(seconds=50), "R")
            words = discord.ui.TextDisplay(f"Ends {due}")
            await heard[-1].edit_original_response(view=discord.ui.LayoutView().add_item(words))
            await stage.bot.get_channel(stage.channel.id).send("From a timer")
        await expect(channel).to_contain_text("From a timer")
        countdown = channel.locator("time[data-due]")
        await expect(countdown).to_have_text(re.compile(r"in \d+ seconds"))
        await expect(countdown).not_to_have_text(await countdown.inner_text())

        await pick("server", "English (United States)")
        await pick("channel", "#lounge")
        await expect(channel).not_to_contain_text("From a timer")
        await send("/bet 20", "Dealer")
        assert (heard[-1].channel.name, heard[-1].guild_locale.value) == ("lounge", "en-US")
        assert heard[-1].app_permissions.manage_roles
        async with stage.turn:
            clock.cancel()
