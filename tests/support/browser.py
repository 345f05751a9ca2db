"""The system's own Chromium, driven by Playwright."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# Each window would load its address bar's menus, which cost twice as much as the window itself.
_NO_ADDRESS_BAR = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"


def find_browser():
    return next(filter(None, map(shutil.which, _NAMES)), None)


# The marks of a module whose tests use the `chromium` fixture.
IN_A_BROWSER = [
    pytest.mark.skipif(
        find_browser() is None and not os.environ.get("CI"), reason="no Chromium or Chrome on PATH"
    ),
    pytest.mark.asyncio(loop_scope="session"),
]


@asynccontextmanager
async def browser():
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(
            executable_path=find_browser(), args=[*_OFFLINE, _NO_ADDRESS_BAR]
        )
        try:
            yield launched
        finally:
            await launched.close()
