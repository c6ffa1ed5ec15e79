import re

import pytest
from playwright.sync_api import expect

from tests.browser.encounters import AMBUSH, DUEL, MAGE, REAL_DICE, melee
from tests.browser.seat import MARKED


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
def test_the_gm_taps_an_enemy_out_of_reach_to_walk_up_to_it(browsers, hidden):
    gm, ada = browsers.start_with_ada(DUEL.replace('"Bram",', f'"Bram", hidden = {hidden},'))
    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.walk_to((3, 2))
    expect(gm.token("cleo")).to_have_attribute("data-at", re.compile("2,[13]"))


def test_an_attack_that_only_a_friend_is_in_reach_of_asks_first(duel):
    _, ada = duel
    ada.walk_to((1, 2))
    ada.choose_from_more("maneuver")
    expect(ada.form).to_contain_text("Cleo")
    expect(ada.pool).to_have_text("10/20")


def test_a_player_is_reminded_of_their_standing_orders_off_their_turn(duel):
    _, ada = duel
    ada.open_pane("Sheet")
    ada.pane.get_by_role("button", name="Parry").click()
    ada.choose("end_turn")
    expect(ada.dock.get_by_role("list", name="Standing orders in force")).to_have_text("Defense: parry")
    ada.button("Defense: parry").click()
    expect(ada.dock.get_by_role("list", name="Standing orders in force")).to_be_hidden()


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
    gm.act_for("Ada")
    gm.choose("end_turn")
    expect(ada.form).to_be_hidden()


def test_a_declaration_is_taken_back(duel):
    gm, ada = duel
    ada.walk_to((1, 1))
    ada.choose("take_back")
    expect(gm.token("ada")).to_have_attribute("data-at", "2,2")
    expect(ada.pool).to_have_text("20/20")
    ada.attack((3, 2))
    expect(ada.option("take_back")).to_have_count(0)


def test_the_form_says_what_an_attack_leaves_and_aims_on_a_body(duel):
    gm, ada = duel
    ada.tap((3, 2))
    expect(ada.form.locator("[type=submit]")).to_contain_text("leaves 10")
    ada.form.locator(".figure").get_by_role("button", name="left leg").click()
    ada.confirm()
    expect(gm.dock).to_contain_text("Bram's left leg")


def test_off_their_turn_a_player_is_next_and_previews_a_whole_move(browsers):
    gm, ada = browsers.start_with_ada(AMBUSH.replace("[2, 1]", "[6, 2]"))
    ada.walk_to((5, 0))
    ada.choose("end_turn")
    expect(ada.dock).to_contain_text("You’re next")
    entry = ada.entry
    for _ in range(2):
        ada.tap((0, 0))
        expect(ada.dock).to_contain_text("Next turn: 25 ft")
    expect(ada.page.locator(".trail")).to_be_visible()
    expect(gm.page.locator(".table")).to_have_attribute("data-entry", entry)


def test_one_tap_arms_the_feint_for_this_round_alone(browsers):
    gm, ada = browsers.start_with_ada(AMBUSH)
    ada.button("Arm feint").click()
    expect(ada.button("Feint armed")).to_be_visible()
    expect(gm.story()).to_contain_text("feint: any roll")
    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Bram’s turn")
    gm.tap((1, 1))
    ada.choose("feint")
    expect(gm.story()).to_contain_text("Ada feints")
    gm.choose("end_turn")
    expect(ada.button("Arm feint")).to_be_visible()


def test_a_player_asks_for_a_target_that_is_not_offered(duel):
    gm, ada = duel
    ada.walk_to((4, 2))
    ada.tap((3, 2))
    ada.button("Other…").click()
    ada.button("Cleo").click()
    ada.confirm()
    expect(gm.option("allow")).to_contain_text("Ada's attack")


def test_two_fingers_zoom_the_map_without_picking_a_tile(duel):
    _, ada = duel
    x, y = ada.point_on((4, 2))
    floor, fingers = ada.page.locator(".floor"), ada.page.context.new_cdp_session(ada.page)
    before = floor.bounding_box()["width"]
    for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60)):
        points = [{"x": x + way * apart, "y": y} for way in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    ada.point_on((4, 2))
    assert floor.bounding_box()["width"] == pytest.approx(2 * before, rel=0.05)
    expect(ada.form).to_be_hidden()


def test_a_whole_fight_is_played_by_keyboard(browsers):
    gm = browsers.host(REAL_DICE.replace("orders.defense", "hp.head = 2, orders.defense"))

    def press(*keys):
        for key in keys:
            gm.settle()
            gm.page.keyboard.press(key)

    gm.option("start").press("Enter")
    expect(gm.headline).to_have_text("Ada’s turn")
    press("1")
    expect(gm.form).to_be_focused()
    press("1", "Enter")
    for die, face in (("d20", "15"), ("d6", "1"), ("d6", "2")):
        expect(gm.page.get_by_label(f"Face of the {die}")).to_be_focused()
        press(*face, "Enter")
    expect(gm.page.get_by_role("log")).to_contain_text("Bram goes down")


def test_an_area_can_be_moved_before_it_is_cast(browsers):
    gm, ada = browsers.start_with_ada(MAGE)
    ada.button("More").click()
    ada.button(re.compile("^Flame burst")).click()
    ada.tap((1, 1))
    expect(ada.form).to_contain_text("ft around it")
    ada.tap((5, 1))
    expect(ada.form).to_contain_text("[5, 1]")
    covered = ada.page.locator(".covered")
    expect(covered).to_be_visible()
    assert covered.evaluate(MARKED, [[1, 1], [4, 0], [5, 2], [7, 1]]) == [[4, 0], [5, 2]]
    ada.confirm()
    expect(gm.story()).to_contain_text("Ada casts flame burst at [5, 1]")


def test_a_spell_that_could_only_harm_a_friend_is_not_at_hand(browsers):
    _, ada = browsers.start_with_ada(MAGE)
    spark = ada.button(re.compile("^Spark"))
    expect(spark).to_have_count(0)
    ada.button("More").click()
    expect(spark).to_contain_text("No enemy in reach")


def test_an_attack_with_only_a_friend_in_reach_names_nobody_until_it_is_opened(duel):
    _, ada = duel
    ada.walk_to((1, 2))
    expect(ada.option("attack")).to_have_text("Attack with swordNo enemy in reach")
    ada.settle()
    ada.choose("attack")
    expect(ada.form).to_contain_text("Cleo")


def test_one_badge_arms_the_feint_of_all_a_players_characters_who_stand(browsers):
    gm = browsers.host(melee("counter-actions", ["knight", "rogue", "ranger"], ["goblin"]))
    link = gm.invite_to_play("Knight 0", "Rogue 1", "Ranger 2")
    player = browsers.join(link)
    gm.start()
    badges = player.dock.get_by_role("list", name="Standing orders in force").get_by_role("button")
    expect(badges).to_have_text(["Arm feint"])
    gm.select("Ranger 2")
    gm.gauge("Health").get_by_role("button").click()
    gm.page.keyboard.type("0\n")
    expect(gm.story()).to_contain_text("Ranger 2 goes down")
    badges.click()
    expect(badges).to_have_text(["Feint armed this round"])
    expect(gm.story().get_by_text("has a standing order for feint")).to_have_count(2)


def test_no_pool_is_shown_while_walking_is_free(browsers):
    gm = browsers.host(AMBUSH)
    ada = browsers.join(gm.invite("Ada"))
    expect(ada.option("move")).to_be_visible()
    expect(ada.pool).to_have_count(0)
    gm.start()
    expect(ada.pool).to_have_text(["3/3", "30/30"])
