"""Readying the rarer actions, handling things, a wolf's body, hiding and a table of pain, as people meet them."""

import tomllib

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE
from tests.browser.prepare_page import PreparePage

DEN = """
rules = "action-points"
map = '''
.....
.+#..
.....
'''
house_rules = { readied_actions = true, undefended_score = -90 }

[[combatants]]
id = "ada"
name = "Ada"
side = "party"
at = [0, 1]
initiative = 20
bonus_ap = 20
main_hand = "dagger"
belt = ["rope", "salve"]

[[combatants]]
id = "cleo"
name = "Cleo"
side = "party"
at = [0, 0]
initiative = 10

[[combatants]]
id = "wolf"
template = "wolf"
at = [WOLF]
initiative = 15
orders.defense = "never"
"""
SPRINT = """
rules = "counter-actions"
map = "......"
combatants = [
    { id = "ada", name = "Ada", side = "party", at = [1, 0], initiative = 20, speed = 10 },
    { id = "wolf", template = "wolf", at = [0, 0], initiative = 1 },
]
"""


def choose(seat, label):
    seat.settle()
    seat.button("More").click()
    seat.dock.locator(".group").get_by_role("button", name=label).first.click()


def test_a_wolfs_foreleg_is_aimed_at_and_things_change_hands(browsers):
    gm, ada = browsers.start_with_ada(DEN.replace("WOLF", "0, 2"), SMALL_PHONE)
    ada.tap((0, 2))
    ada.button("left foreleg").click()
    ada.confirm()
    expect(gm.story()).to_contain_text("Ada attacks Wolf's left foreleg")

    choose(ada, "Drop something")
    ada.button("rope").click()
    expect(gm.story()).to_contain_text("Ada drops the rope")
    choose(ada, "Pick up rope")
    expect(gm.story()).to_contain_text("Ada picks up the rope")
    choose(ada, "Hand over")
    ada.button("salve").click()
    ada.confirm()
    expect(gm.story()).to_contain_text("Ada hands the salve to Cleo")
    gm.select("Wolf")
    expect(gm.gauge("Right hind leg")).to_have_text("10/10")


def test_a_player_hides_and_readies_what_the_gm_prices_and_then_a_door(browsers):
    gm, ada = browsers.start_with_ada(DEN.replace("WOLF", "4, 1"), SMALL_PHONE)
    choose(ada, "Try to hide")
    expect(gm.story()).to_contain_text("Ada slips out of sight")
    choose(ada, "Ready: Something else")
    ada.form.get_by_label("What do you do?").fill("Cut the rope")
    ada.confirm()
    gm.button("Refuse").click()
    choose(ada, "Ready: Another action")
    ada.form.get_by_role("combobox").first.select_option(label="Drop something: salve")
    ada.confirm()
    expect(gm.story()).to_contain_text("Ada readies an action: drop the salve when")
    for name in ("Wolf", "Cleo"):
        expect(gm.headline).to_contain_text(name)
        gm.settle()
        gm.choose("end_turn")
    expect(ada.headline).to_have_text("Your turn, Ada")
    choose(ada, "Ready: Open door")
    ada.confirm()
    expect(gm.story()).to_contain_text("Ada readies an action: open the door at [1, 1] when")


def test_a_gm_enters_a_table_of_pain_and_a_body_of_their_own(browsers):
    prepare = PreparePage.at(browsers)
    prepare.add("wolf")
    prepare.open_sheet("Wolf")
    expect(prepare.box("Body")).to_have_value("four_legged")
    hp = prepare.page.get_by_role("group", name="HP", exact=True)
    expect(hp.get_by_label("Left arm")).to_have_count(0)
    hp.get_by_label("Left foreleg").fill("9")
    prepare.box("Add to parts").fill("Tail")
    prepare.page.keyboard.press("Enter")
    prepare.page.get_by_role("group", name="tail").get_by_label("HP").fill("7")
    prepare.tab("Rules")
    for row, (damage, pain) in enumerate((("1", "1"), ("6", "3")), 1):
        prepare.press("Add a row")
        prepare.box(f"Damage, row {row}").fill(damage)
        prepare.box(f"Pain, row {row}").fill(pain)
    prepare.box("Head knocks out").uncheck()
    saved = tomllib.loads(prepare.settled().saved())
    pain_table = [{"damage": 1, "pain": 1}, {"damage": 6, "pain": 3}]
    assert saved["house_rules"] == {"pain_table": pain_table, "head_knocks_out": False}
    assert saved["combatants"][0]["parts"]["tail"] == {"hp": 7}
    assert saved["combatants"][0]["hp"]["left_foreleg"] == 9


def test_a_readied_run_goes_further_than_a_move_can(browsers):
    gm, ada = browsers.start_with_ada(SPRINT, SMALL_PHONE)
    choose(ada, "Ready: Run")
    ada.form.get_by_label("Does this").select_option("comes within reach")
    ada.tap((5, 0))
    expect(ada.form).to_contain_text("20 ft")
    ada.confirm()
    expect(gm.story()).to_contain_text("Ada readies an action: run and move to [5, 0]")
