from playwright.sync_api import expect

from tests.browser.desk import Desk, figure
from tests.browser.encounters import DUEL
from tests.browser.test_accessibility import assert_usable


def test_a_player_fills_in_her_sheet_and_takes_it_with_a_level_up_to_a_prepared_encounter(room):
    gm = room.host(DUEL)
    ada = room.join(gm.invite("Ada"))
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
    expect(review).to_contain_text("Changed: Bonus AP.")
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
    desk = Desk(gm.page).settled()
    desk.add("goblin", 2)
    desk.tab("Play")
    desk.press("Put its party in the draft")
    expect(desk.page.locator('.token[data-id="ada"]')).to_be_visible()
    desk.tab("Library")
    desk.keep("The ambush")
    gm.page.goto(table)
    gm.button("The ambush").click()
    expect(gm.token("goblin_2")).to_be_visible()
    expect(ada.story()).to_contain_text("The scene is set: The ambush")
    expect(ada.gauge("AP")).to_have_text(f"{pool + 3}/{pool + 3}")
