"""What is sent shows as sent, Enter sends what it seems to, and nothing with a warning goes unconfirmed."""

import re

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE
from tests.browser.encounters import DUEL, MAGE


def test_an_answer_sent_offline_shows_as_pending_and_leaves_nothing_else_to_tap(browsers):
    gm, ada = browsers.start_with_ada(DUEL, SMALL_PHONE)
    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.choose("end_turn")
    expect(gm.headline).to_have_text("Bram’s turn")
    gm.tap((2, 2))
    ada.choose("dodge")
    browsers.server.kill()
    expect(ada.page.get_by_role("alert")).to_contain_text("Connection lost")

    ada.form.locator(".blank button").first.click()
    expect(ada.dock.get_by_text("Sending: dodge")).to_be_in_viewport()
    expect(ada.dock.get_by_role("button", disabled=False)).to_have_count(0)
    ada.button("Cancel").click(force=True)
    ada.page.keyboard.press("Escape")
    ada.page.keyboard.press("2")
    ada.say("Back soon")
    expect(ada.dock).to_contain_text("Sending: dodge, your message")

    browsers.server.start()
    expect(gm.story()).to_contain_text(re.compile("Ada dodges.*Back soon"))
    expect(ada.dock).not_to_contain_text("Sending")
    expect(ada.page.get_by_role("alert")).to_have_count(0)
    browsers.excuse("WebSocket connection")


def test_a_command_that_comes_too_late_is_named(duel):
    gm, ada = duel
    held = []

    def hold_acts(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: held.append((server, text)) if '"act"' in text else server.send(text))

    ada.page.route_web_socket("**/ws", hold_acts)
    ada.page.reload()
    ada.choose("end_turn")
    expect(ada.dock).to_contain_text("Sending: end turn")
    gm.act_for("Ada")
    gm.choose("end_turn")
    expect(ada.headline).to_have_text("Cleo’s turn")
    [(server, act)] = held
    server.send(act)
    expect(ada.page.get_by_role("alert")).to_contain_text("End turn: That moment has passed.")
    gm.choose("end_turn")
    expect(ada.page.get_by_role("alert")).to_have_count(0)


def test_enter_after_a_click_on_undo_ends_the_turn_and_redo_brings_back_what_was_undone(browsers):
    gm = browsers.host(DUEL)
    gm.start()
    gm.walk_to((1, 1))
    undo, redo = (gm.page.get_by_role("button", name=name) for name in ("Undo", "Redo"))
    place = undo.bounding_box()
    for press, tile in ((undo, "2,2"), (redo, "1,1"), (undo, "2,2")):
        press.click()
        expect(gm.token("ada")).to_have_attribute("data-at", tile)
        assert undo.bounding_box() == place
    gm.settle()
    gm.page.keyboard.press("Enter")
    expect(gm.headline).to_have_text("Cleo’s turn")
    expect(redo).to_be_disabled()

    gm.settle()
    for key in ("Tab", "Shift+Tab", "Enter"):
        gm.page.keyboard.press(key)
    expect(gm.headline).to_have_text("Ada’s turn")


def test_a_key_that_bounces_ends_one_turn(browsers):
    gm = browsers.host(DUEL)
    gm.start()
    gm.settle()
    gm.page.keyboard.press("Enter")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.settle()
    gm.page.evaluate("nextPressAt = lastPressAt + 100")
    gm.page.keyboard.press("Enter")
    gm.say("Whose turn?")
    expect(gm.story()).to_contain_text("Whose turn?")
    expect(gm.headline).to_have_text("Cleo’s turn")


def test_enter_sends_a_form_that_a_click_on_the_map_opened_whatever_was_clicked_in_it(browsers):
    gm = browsers.host(DUEL)
    gm.start()
    gm.tap((2, 1))
    expect(gm.form).to_contain_text("5 ft")
    gm.page.keyboard.press("Enter")
    expect(gm.token("ada")).to_have_attribute("data-at", "2,1")

    gm.tap((3, 2))
    gm.button("head").click()
    gm.page.keyboard.press("Enter")
    expect(gm.dock).to_contain_text("Ada attacks Bram's head")


def test_with_rulings_open_a_click_on_a_token_selects_it_on_a_foes_turn(browsers):
    gm = browsers.host(DUEL.replace("initiative = 8,", "initiative = 80,"))
    gm.start()
    gm.open_pane("Rulings")
    gm.pane.get_by_role("button", name="On the table").click()
    entry = gm.entry
    gm.tap((2, 2))
    expect(gm.pane.get_by_role("button", name="On Ada")).to_have_attribute("aria-pressed", "true")
    gm.settle()
    assert gm.entry == entry


def test_an_attack_on_a_friend_is_never_preset_and_is_confirmed(browsers):
    gm, ada = browsers.start_with_ada(DUEL, SMALL_PHONE)
    ada.walk_to((1, 2))
    ada.choose("attack")
    expect(ada.button("Cleo")).to_have_attribute("aria-pressed", "false")
    expect(ada.form.locator("[type=submit]")).to_be_disabled()
    entry = ada.entry
    for _ in range(2):
        ada.tap((1, 3))
    expect(ada.form.get_by_role("alert")).to_be_in_viewport(ratio=1)
    ada.settle()
    assert ada.entry == entry
    ada.confirm()
    expect(gm.dock).to_contain_text("Ada attacks Cleo")


def test_a_long_spell_is_continued_by_the_first_button_and_no_way_of_losing_it_goes_unconfirmed(browsers):
    gm = browsers.host(MAGE)
    gm.start()
    gm.button("More").click()
    gm.button(re.compile("^Thunderstorm")).click()
    gm.tap((5, 1))
    gm.confirm()
    for name in ("Cleo", "Bram", "Ada"):
        if gm.headline.inner_text() != f"{name}’s turn":
            gm.choose("end_turn")
        expect(gm.headline).to_have_text(f"{name}’s turn")
    expect(gm.dock.locator(".option").first).to_contain_text("Continue")

    entry, warning = gm.entry, gm.form.get_by_role("alert")
    for slip in (
        lambda: (gm.tap((0, 0)), expect(gm.form).to_be_visible(), gm.tap((0, 0))),
        lambda: gm.choose("end_turn"),
        lambda: gm.page.keyboard.press("e"),
        lambda: gm.page.keyboard.press("Enter"),
    ):
        slip()
        expect(warning).to_contain_text(re.compile("thunderstorm", re.IGNORECASE))
        gm.button("Cancel").click()
    assert gm.entry == entry
    gm.page.keyboard.press("c")
    expect(gm.form).to_have_accessible_name("Continue thunderstorm")


def test_a_form_names_the_answer_that_it_lacks_and_brings_it_into_view(browsers):
    _, ada = browsers.start_with_ada(MAGE.replace('"mage"', '"healer"'), SMALL_PHONE)
    ada.button("More").click()
    ada.button("Ready: Soothe").click()
    submit = ada.form.locator("[type=submit]")
    expect(submit).to_contain_text("Needs: target")
    submit.click(force=True)
    expect(ada.form.get_by_role("group", name="Target")).to_be_in_viewport()


def test_both_screens_agree_on_what_the_gm_may_allow(duel):
    gm, ada = duel
    ada.walk_to((5, 3))
    ada.settle()
    ada.option("attack").click(force=True)
    ada.button("Ask the GM").click()
    ada.button("Bram").click()
    ada.confirm()
    waiting = ada.dock.get_by_text("The GM sees this")
    expect(waiting).to_be_visible()

    gm.select("Lurker")
    gm.rule("hide", on="Lurker")
    gm.confirm()
    ada.page.reload()
    expect(waiting).to_be_visible()
    gm.choose("allow")
    expect(gm.option("parry")).to_be_visible()
    expect(ada.page.get_by_role("alert")).to_have_count(0)
