"""Loot, notes on rooms, reinforcements, dice in the chat and dragging in the turn order, as people meet them."""

import re

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE

VAULT = """
rules = "counter-actions"
map = '''
#########
#..#....#
#..+....#
#..#....#
#########
'''
chests = [
    { at = [2, 1], gear = ["dagger", "club"], loot = ["a letter sealed in green wax"], coins = 30 },
    { at = [7, 1], name = "strongbox", locked = true },
]
rooms = [{ at = [5, 1], name = "The vault", notes = "It smells of wax." }]
combatants = [
    { id = "ada", name = "Ada", side = "party", at = [2, 2], initiative = 20 },
    { id = "bram", name = "Bram", side = "foes", at = [1, 3], initiative = 10, coins = 4 },
    { id = "dov", name = "Dov", side = "foes", at = [1, 1], initiative = 10 },
    { id = "finn", name = "Finn", side = "foes", at = [7, 3], reinforcement = true },
]
"""


def test_a_phone_loots_a_chest_and_a_prisoner_and_rolls_in_the_chat(browsers):
    gm, ada = browsers.start_with_ada(VAULT, SMALL_PHONE)
    for name in ("Bram", "Dov"):
        gm.select(name)
        gm.open_pane("Rulings")
        gm.pane.get_by_label("Search the rulings").fill("yield")
        gm.pane.get_by_role("option", name=f"Have it yield {name}").click()
        gm.confirm()
    gm.choose("explore")
    expect(ada.page.locator(".chest")).to_have_count(1)
    ada.button("Open the chest").click()
    ada.button("Take 30 coins").click()
    ada.settle()
    ada.button("Take all").click()
    ada.button("Search Bram").click()
    ada.button("Take 4 coins").click()
    ada.open_pane("Sheet")
    expect(ada.pane.locator(".facts").first).to_contain_text(re.compile("34.*a letter sealed in green wax"))

    ada.say("/roll 2d6 + banana")
    expect(ada.dock).to_contain_text("is not dice notation")
    ada.say("/roll 2d6+1 for the rope")
    line = ada.story().locator("li.roll", has_text=re.compile(r"Ada rolls \d+ on 2d6\+1 for the rope"))
    expect(line).to_contain_text("checked")

    gm.select("Ada")
    gm.rule("place", "Ada")
    gm.tap((4, 2))
    gm.confirm()
    expect(gm.dock.locator(".room-note")).to_contain_text("It smells of wax.")
    gm.page.get_by_role("button", name="Call in Finn").click()
    expect(ada.story()).to_contain_text("Finn arrives")
    expect(ada.page.locator("body")).not_to_contain_text("smells")


def center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_gm_moves_equals_by_mouse_finger_and_keys_and_drags_somebody_into_a_delay(browsers):
    gm, ada = browsers.start_with_ada(VAULT)
    page = gm.page

    def place(who):
        return page.locator(f'.order [data-id="{who}"]')

    def expect_order(*names):
        expect(ada.page.locator(".order b")).to_have_text(list(names))
        expect(page.locator(".order b")).to_have_text(list(names))

    place("bram").drag_to(place("dov"))
    expect_order("Ada", "Dov", "Bram")
    place("bram").get_by_role("slider").press("ArrowLeft")
    expect_order("Ada", "Bram", "Dov")
    expect(place("bram").get_by_role("slider")).to_be_focused()
    touch = page.context.new_cdp_session(page)
    for kind, at in (
        ("touchStart", place("dov").get_by_role("slider")),
        ("touchMove", place("bram")),
        ("touchEnd", None),
    ):
        points = [dict(zip("xy", center(at), strict=True))] if at else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect_order("Ada", "Dov", "Bram")
    place("ada").drag_to(place("dov"))
    gm.confirm()
    expect_order("Dov", "Ada", "Bram")
    expect(place("dov")).to_have_attribute("aria-current", "true")
