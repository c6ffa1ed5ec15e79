"""An opportunity attack, met by Shield, met by Counterspell, met by Counterspell, across a killed server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE

# Real dice, so that the ogre's 8 makes 14: a hit on Ada's AC of 12, and a miss on her shielded 17.
BRIDGE = """
title = "The bridge"
rules = "srd5"
map = '''
.........
.........
.........
'''
house_rules.entered_dice = true
combatants = [
  { id = "ada", name = "Ada", template = "wizard_5", at = [3, 1], initiative = 18 },
  { id = "cleo", name = "Cleo", template = "wizard_5", at = [0, 0], initiative = 12 },
  { id = "ogre", name = "Ogre", template = "ogre", at = [4, 1], initiative = 8, orders.dice = "entered" },
  { id = "vesper", name = "Vesper", template = "mage", at = [8, 0], initiative = 6 },
]
"""


@pytest.mark.parametrize("browsers", ["redis"], indirect=True)
def test_three_reactions_inside_an_opportunity_attack_unwind_after_the_server_is_killed(browsers):
    gm = browsers.host(BRIDGE)
    ada, cleo = (browsers.join(gm.invite(name), SMALL_PHONE) for name in ("Ada", "Cleo"))
    gm.start()
    ada.tap((1, 1))
    expect(ada.form).to_contain_text("may provoke")
    ada.tap((1, 1))
    gm.button(re.compile("greatclub", re.IGNORECASE)).click()
    gm.dock.locator(".keypad").get_by_role("button", name="8", exact=True).click()
    gm.button("Enter dice").click()
    ada.button(re.compile("^Shield")).click()
    gm.button(re.compile("^Counterspell")).click()
    gm.confirm()
    expect(cleo.button(re.compile("^Counterspell"))).to_be_visible()

    browsers.server.kill()
    expect(cleo.page.get_by_role("alert")).to_contain_text("Connection lost")
    browsers.server.start()
    expect(cleo.page.get_by_role("alert")).to_be_hidden()
    expect(gm.token("ada")).to_have_attribute("data-at", "3,1")
    cleo.button(re.compile("^Counterspell")).click()

    for seat in (gm, ada, cleo):
        expect(seat.token("ada")).to_have_attribute("data-at", "1,1")
    expect(ada.headline).to_have_text("Your turn, Ada")
    expect(ada.dock.locator(".afflictions")).to_have_text("Shielded")
    told = "Ogre misses Ada.*Ada casts Shield.*Vesper casts Counterspell.*Cleo casts Counterspell"
    expect(gm.story()).to_contain_text(re.compile(told))
    expect(ada.gauge("Health")).to_have_text("32/32")
    expect(ada.gauge("Level 1 slots")).to_have_text("3/4")
    expect(cleo.gauge("Level 3 slots")).to_have_text("1/2")
    browsers.excuse("WebSocket connection")
