"""What a verdict, an undo and a redo say on each screen, and that it is so."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, SMALL_PHONE
from tests.browser.replay_page import Replay, ask_why, contest, give_verdict, hear, reload

# Bram lies prone and unarmed, so he is not asked to defend, and Ada cannot miss him.
PRONE = """
title = "The fallen"
rules = "action-points"
map = "...."
weapons.sword = { kind = "one_handed", damage = "1d8", stat = "str", skill = "swords" }
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [1, 0], initiative = 9, main_hand = "sword", skills.swords = 20 },
  { id = "bram", name = "Bram", side = "foes", at = [2, 0], initiative = 8, conditions = ["prone"] },
]
"""


def press(gm, name):
    gm.page.locator(".header").get_by_role("button", name=name).click()


def struck(seat, text):
    return seat.told(text).locator("del")


def attack_die(seat):
    """The latest attack die as its explanation gives it, such as "12d20, kept"."""
    why = ask_why(seat, "Ada hits Bram")
    die = why.get_by_role("list", name="Dice").first.text_content()
    seat.page.keyboard.press("Escape")
    expect(why).to_be_hidden()
    return die


def rule_on_the_table(gm, do):
    gm.rule(do, "the table")
    warning = gm.form.get_by_role("alert").inner_text()
    gm.confirm()
    return warning


@pytest.mark.parametrize("browsers", ["redis"], indirect=True)
def test_a_blow_is_amended_contested_again_rewound_redone_and_rolled_afresh(browsers):
    gm = browsers.host(PRONE, SMALL_PHONE)
    ada = browsers.join(gm.invite("Ada"), SMALL_PHONE)
    gm.start()
    ada.attack((2, 0))
    face = re.match(r"\d+", attack_die(ada))[0]

    contest(ask_why(ada, "Ada hits Bram"), "He had stood up.")
    hearing = hear(gm, "Amend")
    hearing.get_by_label("Change on").select_option(label="Bram")
    hearing.get_by_label("Add a change").select_option(label="End: prone")
    expect(hearing.get_by_role("region", name="Preview")).to_contain_text("Then it waits")
    give_verdict(hearing, "So he had.")
    expect(struck(ada, "Ada hits Bram")).to_have_count(1)
    gm.choose("pass")
    expect(ada.told("Ada hits Bram")).to_have_count(2)
    assert attack_die(ada) == f"{face}d20, kept"

    contest(ask_why(ada, "Ada hits Bram"), "He meant to dodge.")
    hearing = hear(gm, "Rewind")
    expect(hearing.locator(".loss")).to_contain_text("goes back to Ada's turn in round 1, and undoes 1 step of play")
    give_verdict(hearing, "Again, then.")
    expect(struck(ada, "Ada hits Bram")).to_have_count(2)
    expect(ada.story()).to_contain_text("Dice will be rolled afresh.")

    reload(gm)
    press(gm, "Redo")
    expect(ada.story()).to_contain_text("is waiting again")
    expect(struck(ada, "Ada hits Bram")).to_have_count(1)
    expect(ada.token("bram")).not_to_contain_text("unhurt")
    replay = Replay.opened_from(ada)
    replay.choose("Kind", "Outcomes")
    expect(replay.lines.filter(has_text="Ada hits Bram")).to_have_count(2)
    expect(replay.lines.filter(has_text="Ada hits Bram").locator("del")).to_have_count(1)

    give_verdict(hear(gm, "Rewind"), "Again after all.")
    gm.choose("pass")
    expect(ada.told("Ada hits Bram")).to_have_count(3)
    assert "kept" not in attack_die(ada)
    expect(gm.page.get_by_role("button", name="Redo")).to_be_disabled()
    expect(ada.page.get_by_role("alert")).to_have_count(0)


def test_undo_strikes_out_no_standing_order_and_a_corrected_contest_waits_again(duel):
    gm, ada = duel
    ada.walk_to((1, 1))
    ada.open_pane("Sheet")
    ada.pane.get_by_role("button", name="Never").first.click()
    expect(gm.story()).to_contain_text("has a standing order")
    press(gm, "Undo")
    expect(struck(ada, "Ada moves")).to_be_visible()
    expect(struck(ada, "standing order")).to_have_count(0)
    press(gm, "Redo")
    expect(struck(ada, "Ada moves")).to_have_count(0)

    contest(ask_why(ada, "Ada moves"), "One more tile.")
    hearing = hear(gm, "Correct")
    hearing.get_by_label("Add a change").select_option(label="Place")
    hearing.get_by_placeholder("x,y").fill("2,1")
    give_verdict(hearing, "Granted.")
    press(gm, "Undo")
    expect(ada.token("ada")).to_have_attribute("data-at", "1,1")
    expect(ask_why(ada, "Ada moves")).to_contain_text("Not yet ruled on.")

    press(gm, "Undo")
    hearing = hear(gm, "Let it stand")
    expect(hearing).to_contain_text("That entry has been undone since")
    expect(hearing.get_by_role("radio", name="Amend")).to_be_disabled()


def test_after_the_end_a_contest_comes_first_and_players_hear_that_the_log_is_open(browsers):
    gm = browsers.host(PRONE, LAPTOP)
    ada = browsers.join(gm.invite("Ada"), SMALL_PHONE)
    gm.start()
    ada.attack((2, 0))
    assert "stops here for everybody" in rule_on_the_table(gm, "end_encounter")
    expect(gm.dock).to_contain_text("Next encounter")
    contest(ask_why(ada, "Ada hits Bram"), "He had stood up.")
    expect(gm.dock).to_contain_text("A contest is waiting")
    expect(gm.dock).not_to_contain_text("Next encounter")

    hearing = hear(gm, "Amend")
    hearing.get_by_label("Change on").select_option(label="Bram")
    hearing.get_by_label("Add a change").select_option(label="End: prone")
    expect(hearing.locator(".loss")).to_contain_text("It reopens the fight.")
    hearing.get_by_role("radio", name="Let it stand").check()
    give_verdict(hearing, "He had not.")

    assert "This is final" in rule_on_the_table(gm, "disclose")
    expect(ada.dock).to_contain_text("The GM has opened the log")
    expect(ada.button("Download the log")).to_be_visible()
