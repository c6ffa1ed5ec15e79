"""The TV, the overlays for OBS, and a delayed link."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.encounters import DUEL

TV = {"viewport": {"width": 1280, "height": 720}}
FAR_APART = f"""
title = "Far apart"
rules = "action-points"
map = '''
{("." * 200 + chr(10)) * 40}'''
combatants = [
  {{ id = "ada", name = "Ada", side = "party", at = [2, 2], initiative = 15 }},
  {{ id = "cleo", name = "Cleo", side = "party", at = [190, 35], initiative = 12 }},
  {{ id = "bram", name = "Bram", side = "foes", at = [194, 33], initiative = 8 }},
]
"""


def alpha(page):
    return Image.open(BytesIO(page.screenshot(omit_background=True))).convert("RGBA").getchannel("A")


def test_the_tv_follows_the_turn_across_a_large_map_at_a_size_that_can_be_read(browsers):
    gm = browsers.host(FAR_APART)
    tv = browsers.join(gm.invite("a spectator").replace("#", "?tv#"), TV)
    gm.start()
    expect(tv.token("ada")).to_be_in_viewport(ratio=1)
    gm.choose("end_turn")
    expect(tv.headline).to_have_text("Cleo’s turn")
    for id in "cleo", "bram":
        expect(tv.token(id)).to_be_in_viewport(ratio=1)
        assert tv.token(id).bounding_box()["width"] > 40
    expect(tv.token("ada")).not_to_be_in_viewport()
    expect(tv.page.locator(".name-tag")).to_have_text(["Cleo", "Ada", "Bram"])
    expect(tv.page.get_by_role("button", name="0 rolls checked")).to_be_visible()


def test_each_overlay_of_a_delayed_link_shows_its_part_on_a_transparent_ground(browsers):
    gm, ada = browsers.start_with_ada(DUEL)
    gm.open_pane("Seats")
    gm.pane.get_by_text("A stream, with a delay").click()
    gm.pane.get_by_label("Delay in seconds").fill("1")
    gm.pane.get_by_label("Show hidden foes").check()
    gm.pane.get_by_role("button", name="Invite a stream").click()
    dialog = gm.page.get_by_role("dialog")
    expect(dialog).to_contain_text("any foe that waits for longer than 1 second")
    page = browsers.join(dialog.get_by_label("Link", exact=True).input_value())
    dialog.get_by_role("button", name="OBS").click()
    parts = {
        "The map": "Lurker",
        "The turn order": "Lurker",
        "The last blow": "Bram parries",
        "Open interrupts": "Bram",
    }
    links = {name: dialog.get_by_label(name, exact=True).input_value() for name in parts}
    gm.take_link()
    ada.attack((3, 2))
    gm.choose("parry")

    expect(page.page.get_by_text("1 second behind")).to_be_visible()
    expect(page.page.locator(".fog")).to_be_attached()
    expect(page.page.get_by_role("link", name="Replay")).to_be_hidden()
    assert page.page.evaluate("Object.keys(localStorage).filter(key => key.includes('watch'))") == []
    for name, words in parts.items():
        overlay = browsers.visit(links[name], TV | {"color_scheme": "dark"})
        expect(overlay.locator(".tv")).to_contain_text(words)
        assert alpha(overlay).getextrema() == (0, 255), name
        overlay.close()
