"""The GM's menu on a token, the search over rulings, and ruling on several."""

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE
from tests.browser.encounters import DUEL
from tests.browser.test_accessibility import assert_usable


def test_on_a_laptop_the_gm_rules_by_right_click_by_search_and_on_several(browsers):
    gm = browsers.host(DUEL.replace("initiative = 8,", "initiative = 80,"))
    gm.start()
    page, menu = gm.page, gm.page.get_by_role("dialog")

    # On a foe's turn, a plain click on Ada would attack her.
    page.mouse.click(*gm.point_on((2, 2)), button="right")
    menu.get_by_label("How much").fill("7")
    assert_usable(page)
    menu.get_by_role("button", name="Damage").click()
    expect(gm.gauge("Torso")).to_have_text("23/30")

    gm.settle()
    page.keyboard.press("/")
    for query, first in (("hp", "Damage"), ("kill", "Declare dead"), ("timer", "Clock"), ("heal 2d6", "Heal: 2d6")):
        menu.get_by_role("combobox").fill(query)
        expect(menu.get_by_role("option").first).to_contain_text(first)
    menu.get_by_role("combobox").fill("prone")
    assert_usable(page)
    page.keyboard.press("Enter")
    expect(gm.form).to_be_focused()
    page.keyboard.press("Enter")
    expect(gm.pane.locator(".tags")).to_contain_text("prone", ignore_case=True)

    gm.settle()
    entry = int(gm.entry)
    page.keyboard.down("Control")
    gm.tap((1, 3))
    page.keyboard.up("Control")
    gm.button("Rule on these 2").click()
    expect(menu).to_have_accessible_name("Rule on Ada and Cleo")
    menu.get_by_role("button", name="Hide").click()
    expect(page.locator(".token.concealed")).to_have_count(2)
    assert int(gm.entry) == entry + 1
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".token.concealed")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(gm.button("Rule on these 2")).to_be_hidden()


def test_on_a_phone_a_long_press_opens_the_menu_and_taps_pick_several(browsers):
    gm = browsers.host(DUEL, SMALL_PHONE)
    gm.start()
    page, menu = gm.page, gm.page.get_by_role("dialog")
    finger = page.context.new_cdp_session(page)
    x, y = gm.point_on((3, 2))
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(gm.token("bram")).to_have_attribute("data-held", "")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    menu.get_by_role("button", name="Pick several").tap()
    gm.tap((1, 3))
    gm.button("Rule on these 2").tap()
    menu.get_by_role("button", name="Add a condition").tap()
    assert_usable(page)
    menu.get_by_role("button", name="Prone").tap()
    for who in ("bram", "cleo"):
        expect(gm.token(who)).to_contain_text("prone")
    gm.button("Done").tap()

    gm.select("Ada")
    page.locator(".roster").get_by_role("button", name="Open its menu").tap()
    expect(menu).to_have_accessible_name("Rule on Ada")
