"""Pawns and their icons at a table, in an exported replay, and in preparing."""

import re

from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP
from tests.browser.prepare_page import PreparePage
from tests.browser.replay_page import Replay
from tests.browser.test_accessibility import assert_usable

WARREN = """
rules = "action-points"
map = '''
#######
#...#.#
#...+.#
#...#.#
#######
'''
combatants = [
  { id = "ada", name = "Ada", template = "knight", at = [1, 2], initiative = 90 },
  { id = "snik", name = "Snik", template = "goblin", at = [3, 1], conditions = ["prone"] },
  { id = "snak", name = "Snak", template = "goblin", at = [3, 2] },
  { id = "wolf_1", template = "wolf", at = [5, 1] },
  { id = "wolf_2", template = "wolf", at = [2, 1] },
  { id = "stray", template = "wolf", at = [2, 3] },
  { id = "ogre", template = "ogre", size = 1, at = [5, 3] },
]
"""
DRAWN = re.compile("^[Mm]")
ASKED_FOR = "performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/icons\\/([^?]*)/)?.[1] ?? [])"


def pick(page, typed):
    search = page.get_by_label("Search the icons")
    expect(page.get_by_role("button", name="Monsters")).to_be_visible()
    search.fill(typed)
    search.press("Enter")
    expect(search).to_be_hidden()


def test_no_two_pawns_are_alike_and_a_player_gets_only_the_icons_in_sight(browsers, tmp_path):
    gm, ada = browsers.start_with_ada(WARREN, LAPTOP)
    for who, tag in {"snik": "Si", "snak": "Sa", "wolf_2": "2", "stray": "S"}.items():
        expect(ada.token(who).locator(".copy")).to_have_text(tag)
        expect(gm.token(who).locator(".copy")).to_have_text(tag)  # Who sees one more wolf.
    expect(ada.token("ada").locator(".copy")).to_have_count(0)
    expect(ada.token("snik").locator("[data-icon=falling]")).to_have_attribute("d", DRAWN)
    expect(ada.option("attack").locator("[data-icon=broadsword] path")).to_have_attribute("d", DRAWN)
    loaded = ",".join(ada.page.evaluate(ASKED_FOR)).split(",")
    assert "goblin-head" in loaded
    assert "ogre" not in loaded

    gm.select("Snak")
    gm.open_pane("Sheet")
    gm.page.get_by_role("button", name="Change the icon").click()
    assert_usable(gm.page)
    pick(gm.page, "banshee")
    expect(ada.token("snak").locator("[data-icon=spectre]")).to_have_attribute("d", DRAWN)
    expect(ada.page.locator(".order [data-icon=spectre]")).to_have_count(1)

    exported = Replay.opened_from(ada).download("Download the replay")
    assert b'"ogre"' not in exported
    (tmp_path / "replay.html").write_bytes(exported)
    kept = browsers.visit((tmp_path / "replay.html").as_uri(), LAPTOP | {"offline": True})
    expect(kept.locator(".token[data-id=ada] .emblem")).to_have_attribute("d", DRAWN)


def test_an_icon_is_picked_in_preparing_and_goes_back_to_the_default(browsers):
    desk = PreparePage.at(browsers)
    desk.add("goblin")
    desk.open_sheet("Goblin")
    desk.press("Icon: Goblin head")
    pick(desk.page, "troll")
    expect(desk.tokens.locator("[data-icon=troll]")).to_have_attribute("d", DRAWN)
    desk.press("Icon: Troll")
    desk.press("Go by its name")
    expect(desk.tokens.locator("[data-icon=goblin-head]")).to_have_count(1)


def test_a_level_is_not_the_number_of_a_copy(browsers):
    gm = browsers.host(WARREN.replace('"Ada"', '"Fighter L5"').replace('id = "ogre",', 'id = "ogre", name = "Ogre 3",'))
    expect(gm.token("ogre").locator(".copy")).to_have_text("3")
    expect(gm.token("ada").locator(".copy")).to_have_count(0)
