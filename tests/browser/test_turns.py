import re

import pytest
from playwright.sync_api import expect

from tests.browser.encounters import DUEL


def test_a_plain_turn_takes_five_taps(duel):
    gm, ada = duel
    ada.walk_to((4, 2))
    ada.tap((3, 2))
    expect(ada.form).to_be_visible()
    ada.tap((3, 2))
    gm.choose("pass")
    expect(ada.pool).to_have_text("0/20")
    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")


@pytest.mark.parametrize("hidden", ["false", "true"])
def test_the_gm_taps_an_enemy_out_of_reach_to_walk_up_to_it(room, hidden):
    gm, ada = room.start_with_ada(DUEL.replace('"Bram",', f'"Bram", hidden = {hidden},'))
    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.walk_to((3, 2))
    expect(gm.token("cleo")).to_have_attribute("data-at", re.compile("2,[13]"))


def test_an_attack_that_only_a_friend_is_in_reach_of_asks_first(duel):
    _, ada = duel
    ada.walk_to((1, 2))
    ada.choose("maneuver")
    expect(ada.form).to_contain_text("Cleo")
    expect(ada.pool).to_have_text("10/20")


def test_a_player_is_reminded_of_their_standing_orders_off_their_turn(duel):
    _, ada = duel
    ada.open_pane("Sheet")
    ada.pane.get_by_role("button", name="Parry").click()
    ada.choose("end_turn")
    expect(ada.dock.get_by_role("list", name="Standing orders in force")).to_have_text("Defense: parry")


def test_a_waypoint_bends_the_route(duel):
    _, ada = duel
    ada.tap((1, 1))
    ada.button("Waypoint").click()
    ada.tap((4, 1))
    expect(ada.form).to_contain_text("20 ft")
    ada.confirm()
    expect(ada.token("ada")).to_have_attribute("data-at", "4,1")


def test_an_option_that_cannot_be_taken_says_why(duel):
    _, ada = duel
    ada.walk_to((1, 1))
    expect(ada.option("attack")).to_be_disabled()
    expect(ada.option("attack")).to_contain_text("Bram")


def test_a_double_click_ends_one_turn_though_the_next_button_is_already_there(duel):
    gm, _ = duel
    gm.page.clock.install()
    gm.page.clock.pause_at("2100-01-01")
    gm.option("end_turn").click()
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.option("end_turn").click(force=True)
    gm.page.clock.resume()
    gm.say("Whose turn?")
    expect(gm.story()).to_contain_text("Whose turn?")
    expect(gm.headline).to_have_text("Cleo’s turn")


def test_a_turn_is_played_by_keyboard(duel):
    gm, _ = duel
    gm.settle()
    gm.page.get_by_role("application").focus()
    for key in ("ArrowUp", "Enter"):
        gm.page.keyboard.press(key)
    expect(gm.form).to_contain_text("5 ft")
    gm.page.keyboard.press("Enter")
    expect(gm.token("ada")).to_have_attribute("data-at", "2,1")
    gm.settle()
    gm.page.keyboard.press("e")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.settle()
    gm.page.keyboard.press("u")
    expect(gm.headline).to_have_text("Ada’s turn")


def test_a_form_half_filled_in_outlasts_chat_but_not_the_turn(duel):
    gm, ada = duel
    ada.tap((3, 2))
    ada.button("head").click()
    gm.say("Take your time")
    expect(ada.page.locator(".latest")).to_contain_text("Take your time")
    expect(ada.button("head")).to_have_attribute("aria-pressed", "true")
    gm.choose("end_turn")
    expect(ada.form).to_be_hidden()
