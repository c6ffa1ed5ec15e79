import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.browsers import HOST_NAME, Browsers
from tests.browser.encounters import DUEL
from tests.support.processes import PATIENCE, Server

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The first is Chromium without its tabs and toolbar, which cost more to open than our pages do."""
FLAGS = (
    f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
)

expect.set_options(timeout=PATIENCE * 1000)


# Playwright keeps an event loop running, which must be gone before any module of asyncio tests starts.
@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise RuntimeError("These tests need Chromium on PATH. scripts/test installs it.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def browsers(chromium, tmp_path, request):
    """A server and the devices around it. Neither may log an error."""
    on_redis = getattr(request, "param", None) == "redis"
    flags = ("--redis", request.getfixturevalue("shared_redis").url) if on_redis else ()
    with Server(tmp_path / "server", *flags) as server:
        browsers = Browsers(chromium, server)
        yield browsers
        browsers.close()
    assert browsers.console_errors == []
    assert server.errors == []


@pytest.fixture
def duel(browsers):
    """The GM on a laptop and Ada on a phone, at the start of her turn."""
    return browsers.start_with_ada(DUEL)
