"""A spell that reaches more tiles than a menu lists."""

import re

from playwright.sync_api import expect

PLAIN = """
title = "The plain"
rules = "counter-actions"
map = {width = 64, height = 64}
spells.meteor = {range = 500, area = 5, effects = [{do = "damage", amount = "1"}]}
combatants = [
  {id = "ada", name = "Ada", side = "party", at = [32, 32], initiative = 20, spells = ["meteor"]},
  {id = "bram", name = "Bram", side = "foes", at = [34, 32], initiative = 1},
]
"""


def test_it_is_aimed_at_any_tile_and_still_warns_of_an_ally(browsers):
    _, ada = browsers.start_with_ada(PLAIN)
    ada.button("More").click()
    ada.button(re.compile("^Meteor")).click()
    ada.tap((31, 32))
    expect(ada.form).to_contain_text("It would catch Ada.")
    ada.tap((34, 32))
    expect(ada.form.locator(".in-the-area")).to_have_text("In the area: Bram")
    expect(ada.form).not_to_contain_text("It would catch")
    ada.confirm()
    expect(ada.story()).to_contain_text("Ada casts meteor")
