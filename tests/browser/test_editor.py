"""Abilities that are built from sentences and menus, with no file."""

import tomllib

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE
from tests.browser.prepare_page import PreparePage
from tests.browser.test_accessibility import assert_usable

DEEP = """
title = "Deep"
rules = "counter-actions"
map = "....."

[spells.deep]
name = "Deep"
when = "declared"
if = { actor = { is = ["enemy", "ally"], within = 60, not = { has = "prone" } }, any = [{ tags = ["spell"] }, { at_least = { "act.rank" = 2 } }] }
pay = { actions = 1, essence = 3 }
per_rank = { dice = "1d6", most = 4 }
uses = { count = 2, per = "rest" }

[[spells.deep.effects]]
do = "check"
to = { shape = "around", size = 10, affects = { at_most = { health = "half" } } }
with = "channeling"
difficulty = "4+act.rank-me.might"
pass = [{ do = "apply", condition = "prone", rounds = 2, ends_on = { when = "harmed", if = { subject = { is = "me" } } } }]
fail = [{ do = "damage", amount = "1d6+me.might", type = "thunder" }]
"""  # noqa: E501


def choose(scope, menu, item):
    scope.get_by_label(menu, exact=True).last.select_option(label=item)


def card(page):
    return page.get_by_role("status", name="Its card")


def begin(prepare_page, section, name):
    prepare_page.tab("Armory")
    prepare_page.press(section)
    prepare_page.box("Name of a new one").fill(name)
    prepare_page.press("Add")


def test_the_shoving_ogre_is_made_from_menus_and_it_shoves(browsers):
    prepare_page = PreparePage.at(browsers)
    page = prepare_page.page
    prepare_page.paste("Name,Side,X,Y,Initiative,Main hand\nAda,party,5,5,20,sword\nOgre,foes,6,5,1,")
    prepare_page.press("Add 2 to the encounter")
    begin(prepare_page, "Abilities", "Shove back")
    choose(page, "When", "When I am hit in melee")
    expect(card(page)).to_contain_text("Not finished")
    choose(page, "Add to: What happens", "Push, pull or move")
    expect(card(page)).to_contain_text("When I am hit in melee, I may push the attacker 10 ft.")
    prepare_page.press("Try it on a dummy")
    expect(page.get_by_role("region", name="What happened to the dummy")).to_contain_text("Dummy is pushed")
    prepare_page.box("Ogre").check()
    assert_usable(page)
    prepare_page.keep("Shove back")
    prepare_page.press("Delete it")
    prepare_page.tab("Library")
    prepare_page.press("Add Shove back")
    expect(page.locator(".tidings")).to_contain_text("Shove back is in the Armory")

    gm = prepare_page.settled().open_table()
    gm.start()
    gm.attack((6, 5))
    gm.choose("pass")
    gm.button("Shove back").click()
    expect(gm.token("ada")).to_have_attribute("data-at", "3,5")


def test_opening_and_editing_a_deep_definition_loses_none_of_it(browsers):
    prepare_page = PreparePage.at(browsers, SMALL_PHONE)
    prepare_page.drop("deep.toml", DEEP.encode())
    prepare_page.tab("Armory")
    prepare_page.press("Spells")
    prepare_page.press("Deep")
    expect(card(prepare_page.page)).to_contain_text("Its card will say")
    assert_usable(prepare_page.page)
    prepare_page.box("Damage").fill("2d6")
    prepare_page.box("Difficulty").fill("5")
    changed = DEEP.replace("1d6+me", "2d6+me").replace("4+act", "5+act")
    assert tomllib.loads(prepare_page.settled().saved())["spells"] == tomllib.loads(changed)["spells"]


def test_a_sheet_gets_a_gauge_of_its_own_that_an_ability_is_paid_from(browsers):
    prepare_page = PreparePage.at(browsers)
    page = prepare_page.page
    prepare_page.add("bandit")
    begin(prepare_page, "Abilities", "Lash")
    choose(page, "Start from a ready ability", "Thorns")
    choose(page, "When", "When I hit")
    choose(page, "Add a detail", "Only if")
    choose(page, "More about: another case", "A number is at least")
    choose(page, "Add a detail", "A cost")
    choose(page, "Of what: A cost", "Another word…")
    prepare_page.box("A word").fill("Tempo")
    page.keyboard.press("Enter")
    prepare_page.box("Bandit").check()
    expect(page.locator(".flaw")).to_contain_text("give the sheet a gauge")
    prepare_page.open_sheet("Bandit")
    prepare_page.box("Add to own gauges").fill("Tempo")
    page.keyboard.press("Enter")
    prepare_page.box("Most").fill("12")
    expect(page.locator(".flaw")).to_have_count(0)
    assert tomllib.loads(prepare_page.settled().saved())["abilities"]["lash"] == {
        "name": "Lash",
        "when": "hit",
        "automatic": True,
        "if": {"at_least": {"amount": 5}, "actor": {"is": "me"}},
        "pay": {"tempo": 10},
        "effects": [{"do": "damage", "to": "subject", "amount": 2}],
    }


def test_the_gm_invents_an_ability_and_its_condition_in_mid_fight(duel):
    gm, ada = duel
    gm.select("Ada")
    gm.open_pane("Rulings")
    gm.pane.get_by_role("button", name="Invent something").click()
    dialog = gm.page.get_by_role("dialog")
    dialog.get_by_label("Name of a new ability").fill("Evil eye")
    gm.page.keyboard.press("Enter")
    choose(dialog, "Add to: What happens", "Put on a condition")
    choose(dialog, "Condition", "A new condition…")
    dialog.get_by_label("Its name").fill("Jinxed")
    gm.page.keyboard.press("Enter")
    choose(dialog, "Start from a ready condition", "Shaken")
    dialog.get_by_role("button", name="Back to Evil eye").click()
    choose(dialog, "Add a detail", "A cost")
    expect(card(dialog)).to_contain_text("Jinxed")
    dialog.get_by_role("button", name="Keep in the library").click()
    expect(dialog).to_contain_text("Evil eye is in the library")
    assert_usable(gm.page)
    dialog.get_by_role("button", name="Give it to Ada").click()
    expect(ada.story()).to_contain_text("gives Ada: Evil eye")

    gm.page.get_by_role("button", name="Undo").click()
    expect(ada.story().locator("del").first).to_contain_text("Evil eye")
    gm.pane.get_by_role("button", name="Invent something").click()
    dialog.get_by_role("button", name="Evil eye").click()
    expect(card(dialog)).to_contain_text("Jinxed")
    dialog.get_by_role("button", name="Give it to Ada").click()
    expect(dialog).to_be_hidden()
    ada.open_pane("Map")
    ada.button("More").click()
    expect(ada.option("ability")).to_contain_text("Evil eye")
    assert not ada.page.evaluate("performance.getEntriesByType('resource').some(it => it.name.includes('editor'))")
