import re

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP
from tests.browser.encounters import AMBUSH, DUEL, REAL_DICE
from tests.browser.seat import MARKED


@pytest.mark.parametrize("browsers", ["sqlite", "redis"], indirect=True)
def test_an_attack_is_parried_the_counter_is_dodged_and_all_four_pages_agree(browsers):
    gm = browsers.host(DUEL.replace('"Bram", side = "foes"', '"Bram", side = "party"'))
    ada, bram = browsers.join(gm.invite("Ada")), browsers.join(gm.invite("Bram"), LAPTOP)
    spectator = browsers.join(gm.invite("a spectator"))
    gm.start()

    ada.choose("attack")
    ada.button("Bram").click()
    ada.confirm()
    expect(bram.page).to_have_title(re.compile("Your answer"))
    for onlooker in (gm, ada, spectator):
        expect(onlooker.headline).to_have_text("Waiting for Bram")
    expect(gm.option("parry")).to_be_visible()
    expect(ada.option("parry")).to_have_count(0)
    expect(spectator.dock.get_by_role("button")).to_have_count(0)

    bram.choose("parry")
    bram.choose("counter")
    bram.button("head").click()
    bram.confirm()  # It warns that Ada is on his side.
    expect(spectator.page.get_by_role("list", name="Open interrupts")).to_contain_text(re.compile("Ada.*Bram"))
    ada.choose("dodge")
    ada.tap((1, 2))

    for seat in (gm, ada, bram, spectator):
        expect(seat.token("ada")).to_have_attribute("data-at", "1,2")
        expect(seat.headline).to_contain_text(re.compile("Ada’s turn|Your turn, Ada"))
    expect(ada.pool).to_have_text("5/20")
    expect(bram.pool).to_have_text("10/20")
    stories = [seat.told().all_text_contents() for seat in (gm, ada, bram, spectator)]
    assert re.search("Bram parries Ada's sword. +Bram counters.*Ada dodges", " ".join(stories[0]))
    assert stories[1:] == [stories[0]] * 3


def test_a_player_is_shown_nothing_of_a_foe_out_of_sight_until_the_door_opens(browsers):
    gm, ada = browsers.start_with_ada(DUEL.replace("[7, 1]", "[7, 2]"))
    expect(gm.token("lurker")).to_be_visible()
    assert "Lurker" not in ada.page.content()
    ada.walk_to((5, 2))
    explored = ada.page.locator(".explored")
    assert explored.evaluate(MARKED, [[7, 2], [4, 2]]) == [[4, 2]]

    ada.tap((6, 2))
    expect(ada.form).to_have_accessible_name("Open door")
    ada.tap((6, 2))
    expect(ada.token("lurker")).to_be_visible()
    assert explored.evaluate(MARKED, [[7, 2], [4, 2]]) == [[7, 2], [4, 2]]


def test_a_standing_order_given_at_a_prompt_answers_it_and_the_next(duel):
    gm, ada = duel
    ada.attack((3, 2))
    gm.dock.get_by_role("group", name="From now on").get_by_role("button", name="Never").click()
    expect(ada.headline).to_have_text("Your turn, Ada")
    ada.attack((3, 2))
    expect(ada.pool).to_have_text("0/20")
    expect(gm.headline).to_have_text("Ada’s turn")


def test_the_keypad_runs_on_from_the_attack_to_the_damage(browsers):
    gm, ada = browsers.start_with_ada(REAL_DICE)
    ada.tap((2, 0))
    ada.tap((2, 0))
    expect(ada.button("Roll for me")).to_be_visible()
    for faces in (["17"], ["6", "2"]):
        expect(ada.form.locator(".die")).to_have_count(len(faces))
        for face in faces:
            ada.dock.locator(".keypad").get_by_role("button", name=face, exact=True).click()
        ada.button("Enter dice").click()
    gm.select("Bram")
    expect(gm.gauge("Torso")).to_have_text("22/30")
    ada.story().locator("summary").first.click()
    expect(ada.story().locator(".terms").first).to_contain_text(re.compile(r"1d20, entered\s*17"))


def test_a_preview_warns_of_a_reaction_and_the_move_stops_where_it_comes(browsers):
    gm, ada = browsers.start_with_ada(AMBUSH)
    ada.tap((0, 1))
    expect(ada.form).to_contain_text("may provoke")
    expect(ada.page.locator(".provokes")).to_have_count(1)
    ada.tap((0, 1))
    expect(gm.option("advantage_attack")).to_be_visible()
    expect(ada.token("ada")).to_have_attribute("data-at", "1,1")
    gm.choose("pass")
    expect(ada.token("ada")).to_have_attribute("data-at", "0,1")


def test_an_action_readied_on_painted_tiles_fires_when_a_foe_steps_there(browsers):
    gm, ada = browsers.start_with_ada(AMBUSH)
    ada.choose_from_more("ready")
    ada.form.get_by_label("Does this").select_option(label="enters chosen tiles")
    for tile in ((2, 0), (4, 0), (2, 2), (4, 0)):
        ada.tap(tile)
    expect(ada.form).to_contain_text("[2, 0] [2, 2]")
    ada.confirm()
    expect(gm.headline).to_have_text("Bram’s turn")
    gm.walk_to((2, 2))
    expect(ada.story()).to_contain_text("attacks Bram with the sword")


def test_a_drag_paints_the_tiles_of_a_trigger(browsers):
    gm = browsers.host(AMBUSH)
    gm.start()
    gm.choose_from_more("ready")
    gm.form.get_by_label("Does this").select_option(label="enters chosen tiles")
    gm.drag((3, 0), (5, 0))
    expect(gm.form).to_contain_text("[3, 0] [4, 0] [5, 0]")


def test_a_prompt_chimes_and_buzzes_and_the_gm_hears_it_too(duel):
    gm, ada = duel
    ada.choose("end_turn")
    expect(gm.headline).to_have_text("Cleo’s turn")
    gm.choose("end_turn")
    for seat in (gm, ada):
        seat.page.evaluate("""() => {
            const tone = OscillatorNode.prototype;
            tone.start = tone.stop = () => document.body.classList.add("chimed");
            navigator.vibrate = () => document.body.classList.add("buzzed");
        }""")
    expect(gm.headline).to_have_text("Bram’s turn")
    gm.tap((2, 2))
    for seat in (gm, ada):
        expect(seat.page.locator("body.chimed.buzzed")).to_be_attached()
