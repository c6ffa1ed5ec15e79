"""A newcomer against the bot, and a map with pictures."""

from playwright.sync_api import expect

from tests.browser.browsers import PHONE
from tests.browser.seat import Seat
from tests.support.pictured import PICTURED


def test_a_newcomer_fights_an_example_alone(browsers):
    page = browsers.lobby(PHONE)
    page.get_by_role("button", name="Try counter actions alone").click()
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
