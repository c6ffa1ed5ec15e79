from playwright.sync_api import expect

from tests.browser.encounters import DUEL
from tests.browser.prepare_page import PreparePage, figure
from tests.browser.test_accessibility import assert_usable


def test_a_player_fills_in_her_sheet_and_takes_it_with_a_level_up_to_a_prepared_encounter(browsers):
    gm = browsers.host(DUEL)
    ada = browsers.join(gm.invite("Ada"))
    ada.button("Fill in Ada’s sheet").click()
    form = ada.page.get_by_role("dialog")
    form.get_by_label("Bonus AP").fill("50")
    form.get_by_label("END", exact=True).fill("0")
    expect(form.get_by_label("Notes")).to_have_count(0)
    expect(figure(ada.page, "Dodge")).to_be_visible()
    assert_usable(ada.page)
    form.get_by_role("button", name="Send to the GM").click()

    gm.button("Review Ada’s new sheet").click()
    review = gm.page.get_by_role("dialog")
    expect(review.get_by_role("row", name="Bonus AP").get_by_role("cell").last).to_have_text("50")
    pool = int(figure(gm.page, "AP").inner_text())
    assert pool >= 70
    review.get_by_role("button", name="Accept").click()
    expect(ada.gauge("AP")).to_have_text(f"{pool}/{pool}")

    gm.start()
    gm.rule("end_encounter", on="the table")
    gm.confirm()
    gm.select("Ada")
    gm.open_pane("Sheet")
    gm.pane.get_by_role("button", name="Edit or level up Ada").click()
    review.get_by_label("Bonus AP").fill("53")
    review.get_by_role("button", name="Save").click()
    expect(review).to_be_hidden()

    table = gm.page.url
    gm.page.get_by_role("link", name="Prepare the next fight").click()
    prepare_page = PreparePage(gm.page).settled()
    prepare_page.add("goblin", 2)
    prepare_page.tab("Play")
    prepare_page.press("Put its party in the draft")
    expect(prepare_page.page.locator('.token[data-id="ada"]')).to_be_visible()
    prepare_page.tab("Library")
    prepare_page.keep("The ambush")
    gm.page.goto(table)
    gm.button("The ambush").click()
    expect(gm.token("goblin_2")).to_be_visible()
    expect(ada.story()).to_contain_text("The scene is set: The ambush")
    expect(ada.gauge("AP")).to_have_text(f"{pool + 3}/{pool + 3}")


def button(seat, name):
    return seat.page.get_by_role("button", name=name, exact=True)


def test_a_typed_sheet_outlasts_a_reload_a_decline_and_the_start(browsers):
    gm = browsers.host(DUEL)
    ada = browsers.join(gm.invite("Ada"))
    form, review = ada.page.get_by_role("dialog"), gm.page.get_by_role("dialog")
    level = form.get_by_label("Level")

    def reopen():
        button(ada, "Change Ada’s new sheet").click()
        expect(level).to_have_value("7")

    button(ada, "Fill in Ada’s sheet").click()
    level.fill("7")
    ada.page.reload()
    reopen()
    button(ada, "Send to the GM").click()

    button(gm, "Review Ada’s new sheet").click()
    expect(review.get_by_role("row", name="Level").get_by_role("cell")).to_have_text(["1", "7"])
    review.get_by_label("Reason").fill("We start at level 2")

    button(gm, "Decline").click()
    expect(ada.page.locator(".dock")).to_contain_text("The GM declined the new sheet: We start at level 2")
    reopen()
    expect(form).to_contain_text("We start at level 2")
    assert_usable(ada.page)

    form.get_by_label("Bonus AP").fill("3")
    gm.start()
    expect(ada.page.get_by_text("What you typed is kept")).to_be_visible()
    ada.open_pane("Sheet")
    reopen()
    expect(form.get_by_label("Bonus AP")).to_have_value("3")
    expect(button(ada, "Send to the GM")).to_be_disabled()
    button(ada, "Discard my changes").click()
    button(ada, "Discard them").click()
    expect(button(ada, "Change Ada’s new sheet")).to_have_count(0)


def test_a_sent_sheet_comes_back_to_its_player_when_the_gm_undoes_the_sending(browsers):
    gm = browsers.host(DUEL)
    ada = browsers.join(gm.invite("Ada"))
    level = ada.page.get_by_role("dialog").get_by_label("Level")

    def send(opener, typed):
        button(ada, opener).click()
        level.fill(typed)
        button(ada, "Send to the GM").click()
        expect(level).to_be_hidden()

    send("Fill in Ada’s sheet", "7")
    send("Change Ada’s new sheet", "3")
    expect(gm.story().get_by_text("Ada has a new sheet")).to_have_count(2)
    button(gm, "Undo").click()
    expect(ada.story()).to_contain_text("takes back")
    button(ada, "Change Ada’s new sheet").click()
    expect(level).to_have_value("3")
    expect(ada.page.get_by_role("dialog")).to_contain_text("has not been sent")


def test_blank_sheets_of_two_evenings_are_different_people_and_a_changed_hero_is_asked_about(browsers):
    prepare_page = PreparePage.at(browsers)

    def add_blank(name, side):
        prepare_page.tab("Combatants")
        prepare_page.press("Blank sheet")
        prepare_page.box("Name").fill(name)
        prepare_page.box("Side").fill(side)

    def go_on(gm):
        gm.start()
        gm.rule("end_encounter", on="the table")
        gm.confirm()
        gm.page.get_by_role("link", name="Prepare the next fight").click()
        prepare_page.settled()

    add_blank("Ada", "party")
    prepare_page.add("goblin")
    go_on(prepare_page.open_table())
    prepare_page.open_sheet("Ada")
    prepare_page.box("Level").fill("9")
    prepare_page.press("Begin at the table")
    expect(prepare_page.page.get_by_role("dialog")).to_contain_text("The table's Ada plays as they stand")
    prepare_page.press("Cancel")

    prepare_page.press("New")
    add_blank("Zoe", "party")
    add_blank("Ogre", "foes")
    prepare_page.tab("Play")
    expect(prepare_page.box("What becomes of the party")).to_contain_text("Joining the party: Zoe.")
    prepare_page.press("Put its party in the draft")
    expect(prepare_page.tokens).to_have_count(3)
    gm = prepare_page.open_table("Begin at the table")
    for name in ("Ada", "Zoe", "Ogre"):
        gm.select(name)
