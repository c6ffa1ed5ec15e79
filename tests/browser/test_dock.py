"""What the dock shows and where, on the smallest phone, and what one click on an enemy does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, SMALL_PHONE
from tests.browser.encounters import DUEL, REAL_DICE, melee

LINES = """element => {
  const text = document.createRange();
  text.selectNodeContents(element);
  return new Set([...text.getClientRects()].map(box => box.top)).size;
}"""


def knock_out(gm, name, gauge):
    gm.select(name)
    gm.gauge(gauge).get_by_role("button").click()
    gm.page.keyboard.type("0\n")
    expect(gm.story()).to_contain_text(f"{name} goes down")


def test_every_face_of_a_d20_is_in_view_and_a_wrong_key_can_be_corrected(browsers):
    gm, ada = browsers.start_with_ada(REAL_DICE, SMALL_PHONE)
    ada.tap((2, 0))
    ada.form.locator("[type=submit]").click()
    keys, submit = ada.form.locator(".keypad button"), ada.form.locator("[type=submit]")
    expect(keys).to_have_count(20)
    for key in keys.all():
        expect(key).to_be_in_viewport(ratio=1)
    assert ada.dock.evaluate("dock => dock.scrollHeight <= dock.clientHeight")
    for face in ("16", "17"):
        ada.button(face).click()
    expect(ada.form.locator(".die")).to_have_text(["17"])
    submit.click()
    expect(gm.story().locator("li.roll").last).to_contain_text("17")


def test_a_reason_and_take_back_come_into_view_from_far_down_under_more(browsers):
    gm = browsers.host(melee("counter-actions", ["rogue"], ["goblin"]))
    rogue = browsers.join(gm.invite("Rogue 0"), SMALL_PHONE)
    gm.start()
    rogue.button("More").click()
    rogue.dock.locator(".group .refused").last.click(force=True)
    expect(rogue.button("Ask the GM")).to_be_in_viewport(ratio=1)
    rogue.dock.locator('[data-do="sheathe"]').last.click()
    expect(rogue.option("take_back")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("device", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_maps_buttons_cover_none_of_it(browsers, device):
    gm = browsers.host_example("toll", device)
    gm.start()
    drawn = gm.page.get_by_role("application").bounding_box()
    for name in ("Point at a tile", "Show the whole map", "Undo", "Redo"):
        expect(gm.page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    buttons = gm.page.locator(".zoom").bounding_box()
    assert buttons["x"] >= drawn["x"] + drawn["width"] or buttons["y"] >= drawn["y"] + drawn["height"]


@pytest.mark.parametrize("width", [360, 390, 430])
def test_four_pools_leave_a_phones_heading_whole(browsers, width):
    gm = browsers.host(melee("srd5", ["wizard_5"], ["goblin"]))
    wizard = browsers.join(gm.invite("Wizard_5 0"), SMALL_PHONE)
    wizard.page.set_viewport_size({"width": width, "height": 844})
    gm.start()
    heading = wizard.dock.get_by_role("heading", name="Your turn")
    expect(heading).to_be_visible()
    assert heading.evaluate(LINES) == 1


def test_the_dock_says_whose_pool_it_shows_and_who_is_down(browsers):
    gm, ada = browsers.start_with_ada(DUEL, SMALL_PHONE)
    ada.choose("end_turn")
    expect(ada.dock.locator(".pool")).to_contain_text("Your AP")
    knock_out(gm, "Ada", "Head")
    expect(ada.dock).to_contain_text("Ada is down.")
    expect(ada.pool).to_have_count(0)

    knock_out(gm, "Bram", "Head")
    expect(ada.dock).to_contain_text("All of the foes in sight are down.")
    expect(gm.dock).not_to_contain_text("are down")
    knock_out(gm, "Lurker", "Head")
    expect(gm.dock).to_contain_text("All of the foes are down.")
    expect(gm.option("end_encounter")).to_be_in_viewport()


def test_the_free_off_hand_attack_is_the_first_button(browsers):
    passive = '[2, 2], orders = { defense = "never", swat_away = "never" }'
    encounter = melee("action-points", ["duelist"], ["ogre"]).replace("[5, 0]", passive)
    gm = browsers.host(encounter)
    duelist = browsers.join(gm.invite("Duelist 0"), SMALL_PHONE)
    gm.start()
    duelist.attack((2, 2))
    first = duelist.dock.locator(".option").first
    expect(first).to_contain_text(re.compile("free", re.IGNORECASE))
    expect(first).to_be_in_viewport(ratio=1)


def foes_turn(browsers, rules, foe):
    gm = browsers.host(melee(rules, ["knight"], [foe]))
    gm.start()
    gm.choose("end_turn")
    expect(gm.headline).to_have_text(f"{foe.title()} 1’s turn")
    return gm


@pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
def test_one_click_has_a_prone_foe_stand_up_and_close_in(browsers, rules):
    gm = foes_turn(browsers, rules, "wolf")
    gm.rule("condition", on="Wolf 1")
    gm.form.get_by_role("combobox", name="Condition").select_option(label="prone")
    gm.confirm()
    gm.open_pane("Sheet")
    gm.tap((1, 2))
    expect(gm.story()).to_contain_text(re.compile("Wolf 1 stands.*Wolf 1 moves"))


def test_one_click_has_a_foe_load_its_empty_musket_where_it_stands(browsers):
    gm = foes_turn(browsers, "counter-actions", "musketeer")
    for _ in ("fire", "load"):
        entry = gm.entry
        gm.tap((1, 2))
        expect(gm.page.locator(".table")).not_to_have_attribute("data-entry", entry)
        while gm.settle() or gm.option("pass").count():
            gm.choose("pass")
        for name in ("Knight 0", "Musketeer 1"):
            gm.choose("end_turn")
            expect(gm.headline).to_have_text(f"{name}’s turn")
    expect(gm.story()).to_contain_text(re.compile("Musketeer 1 (re)?loads"))
    expect(gm.token("c1")).to_have_attribute("data-at", "5,0")


BROKEN_WORDS = """heading => [...heading.textContent.matchAll(/\\S+/g)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(heading.firstChild, index);
    range.setEnd(heading.firstChild, index + word.length);
    return range.getClientRects().length > 1 ? [word] : [];
})"""


def test_pools_leave_the_headings_words_whole_at_any_width(browsers):
    gm = browsers.host(melee("srd5", ["wizard_5"], ["goblin"]))
    wizard = browsers.join(gm.invite("Wizard_5 0"), SMALL_PHONE)
    gm.start()
    expect(wizard.headline).to_contain_text("Your turn")
    expect(wizard.dock.locator(".pool")).to_have_count(4)
    for width in range(320, 500, 10):
        wizard.page.set_viewport_size({"width": width, "height": 640})
        assert wizard.headline.evaluate(BROKEN_WORDS) == [], width
