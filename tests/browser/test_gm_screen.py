import re

import pytest
from playwright.sync_api import expect

from tests.browser.encounters import DUEL, MAGE, SURROUNDED


def until_brams_turn(gm):
    for name in ("Cleo", "Bram"):
        gm.choose("end_turn")
        expect(gm.headline).to_have_text(f"{name}’s turn")
    gm.settle()


def test_one_click_has_a_foe_close_in_and_repeat_its_last_attack_and_enter_ends_its_turn(browsers):
    gm = browsers.host(DUEL.replace("initiative = 8,", "initiative = 8, bonus_ap = 30,"))
    gm.start()
    until_brams_turn(gm)
    gm.choose("attack")
    gm.button("left leg").click()
    gm.confirm()
    gm.choose("dodge")
    gm.tap((1, 1))
    expect(gm.headline).to_have_text("Bram’s turn")

    gm.tap((1, 3))
    expect(gm.dock).to_contain_text("Bram attacks Cleo's left leg")
    gm.choose("pass")
    expect(gm.headline).to_have_text("Bram’s turn")
    gm.settle()
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(".round")).to_have_text("Round 2")


def test_keys_enter_a_players_spoken_answer(duel):
    gm, ada = duel
    gm.act_for("Ada")
    until_brams_turn(gm)
    gm.tap((2, 2))
    expect(gm.headline).to_have_text("Waiting for Ada")
    gm.settle()
    gm.page.keyboard.press("1")
    expect(gm.form).to_be_visible()
    gm.page.keyboard.press("1")
    expect(ada.story()).to_contain_text("Ada dodges")


@pytest.mark.parametrize(("answer", "attacks"), [("advantage attack", 3), ("pass", 0)])
def test_one_press_answers_one_reaction_for_all_the_foes(browsers, answer, attacks):
    gm, ada = browsers.start_with_ada(SURROUNDED)
    ada.walk_to((3, 1))
    gm.button(f"All 3: {answer}").click()
    expect(gm.token("ada")).to_have_attribute("data-at", "3,1")
    expect(gm.told("makes an advantage attack")).to_have_count(attacks)


def test_the_card_takes_a_different_answer_for_each_foe(browsers):
    gm, ada = browsers.start_with_ada(SURROUNDED)
    ada.walk_to((3, 1))
    for name, answer in (("Dov", "Let them go"), ("Finn", "Attack")):
        gm.dock.get_by_role("group", name=name).get_by_role("button", name=answer).click()
    gm.choose("pass")
    expect(gm.token("ada")).to_have_attribute("data-at", "3,1")
    expect(gm.told("makes an advantage attack")).to_have_text([re.compile("^Finn")])


def test_the_gm_drags_a_token_to_place_it(duel):
    gm, ada = duel
    gm.drag((3, 2), (5, 1))
    expect(ada.token("bram")).to_have_attribute("data-at", "5,1")
    expect(gm.form).to_be_hidden()


def test_the_gm_edits_numbers_in_place_and_a_player_cannot(duel):
    gm, ada = duel
    gm.select("Ada")
    gm.pane.get_by_text("Full sheet").click()
    for label, to in (("Torso", "12"), ("initiative", "3"), ("Dodge", "7")):
        gm.pane.get_by_role("button", name=f"Change {label}:").click()
        gm.page.keyboard.type(to)
        gm.page.keyboard.press("Enter")
        expect(gm.pane.get_by_role("button", name=f"Change {label}:")).to_have_text(to)
    expect(ada.gauge("Torso")).to_have_text("12/30")
    expect(ada.pane.locator(".editable")).to_have_count(0)


def test_a_clock_counts_down_on_the_players_phone_and_the_gms_screen(duel):
    gm, ada = duel
    gm.rule("clock", on="the table")
    gm.form.get_by_label("Seconds").fill("3000")
    gm.confirm()
    gm.open_pane("Sheet")
    gm.act_for("Ada")
    until_brams_turn(gm)
    gm.tap((2, 2))
    for seat in (gm, ada):
        expect(seat.page.get_by_role("timer")).to_have_text(re.compile(r"29\d\d s"))
    ada.choose("pass")
    expect(gm.page.get_by_role("timer")).to_be_hidden()


def test_the_gm_views_the_table_as_a_player_and_comes_back(duel):
    gm, _ = duel
    gm.open_pane("Seats")
    gm.pane.get_by_role("link", name="View as Ada").click()
    expect(gm.headline).to_have_text("Your turn, Ada")
    expect(gm.token("lurker")).to_have_count(0)
    gm.page.get_by_role("link", name="Back to the GM").click()
    expect(gm.token("lurker")).to_be_visible()


def test_a_player_points_at_a_tile_for_everybody(duel):
    gm, ada = duel
    gm.page.clock.install()
    gm.page.clock.pause_at("2100-01-01")
    ada.page.get_by_role("button", name="Point at a tile").click()
    ada.tap((5, 1))
    expect(gm.page.locator(".pointing")).to_have_text("Ada")
    expect(ada.form).to_be_hidden()


def test_a_sheet_counts_no_feet_before_round_one_and_the_gm_still_sets_its_pool(browsers):
    gm = browsers.host(MAGE)
    ada = browsers.join(gm.invite("Ada"))
    gm.select("Ada")
    gm.gauge("Actions").get_by_role("button").click()
    gm.page.get_by_label("New Actions").fill("1")
    gm.page.keyboard.press("Enter")
    expect(ada.gauge("Actions")).to_contain_text("1/")
    expect(ada.gauge("Feet")).to_have_count(0)
    expect(gm.gauge("Feet")).to_have_count(0)

    gm.start()
    expect(ada.gauge("Feet")).to_have_text("30/30")
