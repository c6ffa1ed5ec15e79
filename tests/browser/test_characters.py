from base64 import b64decode

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE, Browsers
from tests.browser.encounters import DUEL, REAL_DICE
from tests.browser.prepare_page import PreparePage
from tests.browser.test_accessibility import assert_usable
from tests.browser.test_editor import choose
from tests.support.pictured import png
from tests.support.processes import Server


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def accept(gm, name):
    gm.button("Review Ada’s new sheet").click()
    review = gm.page.get_by_role("dialog")
    expect(review.get_by_role("article", name=name)).to_contain_text("2 damage")
    expect(review.get_by_alt_text("The new portrait")).to_have_js_property("naturalWidth", 256)  # SHOT gm.page review
    review.get_by_role("button", name="Accept").click()
    expect(gm.token("ada").locator("image")).to_be_visible()


def write_ada(browsers):
    """Ada's player gives her an ability and a portrait, on a phone. Returns her file."""
    gm = browsers.host(DUEL)
    ada = browsers.join(gm.invite("Ada"), SMALL_PHONE)
    form = ada.page.get_by_role("dialog")
    ada.button("Fill in Ada’s sheet").click()
    form.get_by_label("Add a portrait").set_input_files(file("me.heic", b"no picture"))
    expect(form).to_contain_text("me.heic cannot be used: the picture is not a PNG")
    browsers.excuse("400")
    form.get_by_label("Add a portrait").set_input_files(file("me.png", b64decode(png("teal", (600, 600)))))
    form.get_by_text("Write your own gear or abilities").click()
    form.get_by_label("Name of a new ability").fill("Bramble")  # SHOT ada.page begin
    ada.page.keyboard.press("Enter")
    choose(form, "Start from a ready ability", "Thorns")
    choose(form, "When", "When I hit")  # SHOT ada.page editor
    form.get_by_role("button", name="Back to the sheet").click()
    ada.page.reload()
    ada.button("Change Ada’s new sheet").click()
    expect(form.get_by_role("article", name="Bramble")).to_contain_text("2 damage")
    assert_usable(ada.page)  # SHOT ada.page sheet
    form.get_by_role("button", name="Send to the GM").click()
    expect(form).to_be_hidden()
    expect(gm.token("ada").locator("image")).to_have_count(0)
    accept(gm, "Bramble")

    gm.start()
    ada.open_pane("Sheet")
    with ada.page.expect_download() as download:
        ada.pane.get_by_role("button", name="Download character").click()
    assert download.value.suggested_filename == "Ada.toml"  # SHOT ada.page pane
    return download.value.path().read_bytes()


def test_a_character_with_an_own_ability_and_a_portrait_goes_to_another_server(browsers, chromium, tmp_path):
    saved = write_ada(browsers)
    with Server(tmp_path / "away") as server:
        away = Browsers(chromium, server)
        gm = away.host(REAL_DICE.replace(', orders.dice = "entered"', ""))
        ada = away.join(gm.invite("Ada"))
        form = ada.page.get_by_role("dialog")
        ada.button("Fill in Ada’s sheet").click()
        load = form.get_by_label("Load a character file").set_input_files
        load(file("Ada.toml", saved.replace(b"action-points", b"counter-actions")))
        expect(form).to_contain_text("it is for the rules 'counter-actions', and this table plays 'action-points'")
        away.excuse("400")
        load(file("Ada.toml", saved))
        expect(form.get_by_role("row", name="Main hand")).to_contain_text("Sword")  # SHOT ada.page loaded
        form.get_by_role("button", name="Send to the GM").click()
        accept(gm, "Bramble")
        gm.start()
        ada.attack((2, 0))
        expect(ada.story()).to_contain_text("Bramble")

        prepare_page = PreparePage.at(away)
        prepare_page.drop("Ada.toml", saved)
        expect(prepare_page.page.locator('.token[data-id="ada"] image')).to_be_visible()
        prepare_page.tab("Library")
        prepare_page.drop("Ada.toml", saved)
        prepare_page.press("Add Ada")
        expect(prepare_page.page.locator(".token image")).to_have_count(2)  # SHOT prepare_page.page library
        away.close()
    assert (away.console_errors, server.errors) == ([], [])
