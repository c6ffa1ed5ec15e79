"""A player joins and plays in WebKit and in Firefox, over plain HTTP at an address that is not a secure context."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import HOST_NAME
from tests.browser.encounters import DUEL
from tests.browser.other_engines import firefox, http_proxy, until, webkit

BUTTON = """
    const found = [...document.querySelectorAll("button")].find((it) => it.matches(%r) && it.innerText.includes(%r));
    if (!found || found.disabled || document.querySelector("[aria-busy=true]")) return null;
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return [x + width / 2, y + height / 2];"""
TILE = """
    const { x, y } = new DOMPoint(%d + 0.5, %d + 0.5).matrixTransform(document.querySelector(".floor").getScreenCTM());
    return [x, y];"""


class Player:
    def __init__(self, driver):
        self.driver = driver

    def reads(self, words):
        until(lambda: words in (self.driver.evaluate("return document.body?.innerText") or ""))

    def press(self, words="", selector="*"):
        self._click(BUTTON % (selector, words))

    def tap(self, tile):
        self._click(TILE % tile)

    def _click(self, where):
        """The page's tap guard drops a tap on what has only just come, so this looks for as long as a person would."""

        def still_place():
            first = self.driver.evaluate(where)
            self.driver.evaluate(f"return new Promise((looked) => setTimeout(looked, {550 if first else 0}))")
            return first == self.driver.evaluate(where) and first

        self.driver.click(*until(still_place))


@pytest.mark.parametrize(("engine", "program"), [(webkit, "WebKitWebDriver"), (firefox, "firefox-esr")])
def test_a_player_joins_walks_attacks_and_answers_a_prompt(browsers, tmp_path, engine, program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH. On Debian, scripts/test installs it.")
    gm = browsers.host(DUEL)
    with http_proxy(browsers.server.port) as proxy_port, engine(tmp_path, proxy_port) as driver:
        ada = Player(driver)
        driver.visit(gm.open_invitation())
        assert driver.evaluate("return [location.hostname, isSecureContext]") == [HOST_NAME, False]
        ada.press("Ada")
        expect(gm.pane.locator(".presence")).to_have_text("online")
        ada.tap((2, 1))
        ada.reads("Tap again")
        ada.tap((2, 1))
        expect(gm.token("ada")).to_have_attribute("data-at", "2,1")
        gm.start()
        ada.reads("Your turn, Ada")
        ada.tap((3, 2))
        ada.press(selector="form.draft [type=submit]")
        gm.choose("parry")
        gm.choose("counter")
        gm.button("head").click()
        ada.press(selector="[data-do=dodge]")
        ada.tap((1, 1))
        expect(gm.token("ada")).to_have_attribute("data-at", "1,1")
    assert {line["compressed"] for line in browsers.server.logged if line["event"] == "joined"} == {True}
