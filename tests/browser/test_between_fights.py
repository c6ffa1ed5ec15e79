"""A rest that a phone calls for, a foe sighted far off, and a note that ends with its encounter."""

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE

GALLERY = '''
title = "Gallery"
rules = "action-points"
map = """
..#.......................
..+.......................
..#.......................
"""
rooms = [{ at = [0, 0], name = "Porch", notes = "It drips." }]
combatants = [
    { id = "ada", name = "Ada", template = "knight", side = "party", at = [1, 1] },
    { id = "gob", template = "goblin", at = [18, 1] },
]
'''


def test_a_phone_calls_for_a_rest_and_is_shown_a_foe_far_down_the_gallery(browsers):
    gm = browsers.host(GALLERY)
    ada = browsers.join(gm.invite("Ada"), SMALL_PHONE)
    gm.choose("explore")
    ada.button("Use").click()
    ada.choose("ask_to_rest")
    expect(gm.dock).to_contain_text("Ada calls for a rest")
    expect(ada.headline).to_have_text("Waiting for the GM")
    gm.button("A full rest").click()
    expect(gm.story()).to_contain_text("Ada and the others take a full rest")

    ada.choose("open")
    expect(ada.headline).to_have_text("Goblin is in sight")
    for who in ("gob", "ada"):
        expect(ada.token(who)).to_be_in_viewport()

    expect(gm.dock).to_contain_text("It drips.")
    gm.rule("end_encounter", "the table")
    gm.confirm()
    expect(gm.headline).to_have_text("The encounter is over")
    expect(gm.dock).not_to_contain_text("It drips.")


def test_on_its_turn_a_phone_pans_to_a_foe_who_is_just_off_the_screen(browsers):
    encounter = GALLERY.replace("at = [1, 1]", "at = [11, 1], initiative = 90")
    _, ada = browsers.start_with_ada(encounter, SMALL_PHONE)
    expect(ada.headline).to_have_text("Your turn, Ada")
    for who in ("gob", "ada"):
        expect(ada.token(who)).to_be_in_viewport(ratio=1)
