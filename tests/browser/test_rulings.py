from playwright.sync_api import expect

from tests.browser.browsers import bring_file
from tests.browser.encounters import DUEL


def test_a_ruling_is_told_with_its_reason_and_undo_strikes_it_through(duel):
    gm, ada = duel
    gm.select("Ada")
    gm.rule("damage", on="Ada")
    gm.form.get_by_label("Amount").fill("7")
    gm.button("left arm").click()
    gm.form.get_by_label("Reason").fill("a falling beam")
    gm.confirm()
    expect(ada.gauge("Left arm")).to_have_text("8/15")
    ada.say("Ouch")
    expect(gm.story()).to_contain_text("Ouch")

    gm.page.get_by_role("button", name="Undo").click()
    expect(ada.gauge("Left arm")).to_have_text("15/15")
    expect(ada.story().locator("del").first).to_contain_text("a falling beam")
    expect(ada.story().locator("del", has_text="Ouch")).to_have_count(0)


def test_the_gm_places_a_combatant_on_the_map_in_the_middle_of_a_prompt(duel):
    gm, ada = duel
    ada.attack((3, 2))
    gm.select("Cleo")
    gm.rule("place", on="Cleo")
    gm.tap((5, 1))
    gm.confirm()
    expect(ada.token("cleo")).to_have_attribute("data-at", "5,1")
    expect(gm.option("parry")).to_be_visible()


def test_a_rest_restores_health_if_the_gm_ticks_it(duel):
    gm, ada = duel
    gm.rule("damage", on="Ada")
    gm.form.get_by_label("Amount").fill("4")
    gm.confirm()
    expect(ada.gauge("Torso")).to_have_text("26/30")
    gm.rule("rest", on="the table")
    gm.form.get_by_label("Restore health").check()
    gm.confirm()
    expect(ada.gauge("Torso")).to_have_text("30/30")


def test_a_refused_ruling_says_why_and_keeps_its_form(duel):
    gm, _ = duel
    gm.rule("place", on="Ada")
    gm.tap((0, 0))
    gm.form.locator("[type=submit]").click()
    expect(gm.page.get_by_role("alert")).to_contain_text("no room")
    gm.tap((1, 1))
    gm.confirm()
    expect(gm.token("ada")).to_have_attribute("data-at", "1,1")


def test_the_gm_prices_a_custom_action(duel):
    gm, ada = duel
    ada.choose_from_more("custom")
    ada.form.get_by_role("textbox").fill("swing from the chandelier")
    ada.confirm()
    expect(gm.dock).to_contain_text("swing from the chandelier")
    gm.dock.locator(".answers button").first.click()
    gm.form.get_by_role("spinbutton").fill("7")
    gm.confirm()
    expect(ada.pool).to_have_text("13/20")


def test_the_gm_gives_a_standing_order_to_a_whole_side(duel):
    gm, _ = duel
    gm.select("Bram")
    gm.pane.get_by_label("whole side").check()
    dodge = gm.pane.get_by_role("group", name="Defense").get_by_role("button", name="Dodge")
    dodge.click()
    for name, ordered in (("Lurker", "true"), ("Ada", "false")):
        gm.select(name)
        expect(gm.pane.get_by_role("heading", name=name)).to_be_visible()
        expect(dodge).to_have_attribute("aria-pressed", ordered)


def test_after_the_end_the_gm_downloads_the_log_and_begins_the_next_encounter(duel):
    gm, ada = duel
    gm.rule("end_encounter", on="the table")
    gm.confirm()
    expect(ada.headline).to_have_text("The encounter is over")
    with gm.page.expect_download() as download:
        gm.button("Download the log").click()
    last_entry = download.value.path().read_text().splitlines()[-1]
    assert "end_encounter" in last_entry

    bring_file(gm.page, DUEL.replace("The duel", "The rematch"))
    expect(ada.page.locator("h1")).to_have_text("The rematch")
    gm.start()
    expect(ada.headline).to_have_text("Your turn, Ada")
