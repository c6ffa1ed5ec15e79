"""A newcomer against the bot, and a map with pictures."""

from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, PHONE
from tests.browser.seat import Seat
from tests.browser.test_accessibility import assert_usable
from tests.support.pictured import PICTURED


def test_a_newcomer_is_led_through_a_first_fight_to_the_next(browsers):
    page = browsers.lobby(PHONE)
    expect(page.get_by_role("button", name="The toll house")).to_contain_text("Follows Kronorus")
    page.get_by_role("button", name="Play your first fight").click()
    ada, hint = Seat(page, touch=True), page.get_by_role("complementary", name="Hint")
    expect(hint).to_contain_text("An interrupt")
    expect(ada.option("parry")).to_have_attribute("data-hinted", "")
    page.reload()
    expect(hint).to_contain_text("An interrupt")
    assert_usable(page)

    lobby = browsers.lobby()
    expect(lobby.locator(".own-table .pawn")).to_have_count(3)
    assert_usable(lobby)
    lobby.get_by_role("button", name="Reopen Your first fight").click()
    gm = browsers.seated(lobby, LAPTOP)
    gm.rule("abandon", on="the table")
    gm.confirm()
    expect(hint).to_contain_text("Tap the foe beside you")
    hint.get_by_role("button", name="Dismiss").click()
    expect(hint).to_contain_text("end your turn")
    hint.get_by_role("button", name="No more hints").click()
    expect(hint).to_be_hidden()

    for foe in ("Rook", "Wren"):
        gm.select(foe)
        gm.rule("death", on=foe)
        gm.confirm()
    expect(ada.dock).to_contain_text("You won your first fight")
    expect(page.get_by_role("article", name="Recap")).to_contain_text("The party won")
    ada.button("Lead a party").click()
    expect(page.locator("h1")).to_have_text("The toll house")


def test_a_newcomer_fights_an_example_alone(browsers):
    page = browsers.lobby(PHONE)
    page.get_by_role("button", name="Try alone: Counter actions").click()
    alone = Seat(page, touch=True)
    expect(alone.headline).to_contain_text("Your turn")
    alone.choose("end_turn")
    expect(page.get_by_text("Crypt spider moves").first).to_be_attached()


def test_the_map_and_its_tokens_show_their_pictures_and_windows(browsers):
    page = browsers.lobby()
    served = []
    page.on("response", lambda response: "/pictures/" in response.url and served.append(response.status))
    file = {"name": "room.json", "mimeType": "application/json", "buffer": PICTURED.encode()}
    page.get_by_label("Open an encounter file").set_input_files(file)
    expect(page.locator(".map image")).to_have_count(3)
    expect(page.locator(".map .windows")).to_have_attribute("d", "M3 0 3 2")
    page.wait_for_load_state("networkidle")
    assert served == [200, 200, 200]
