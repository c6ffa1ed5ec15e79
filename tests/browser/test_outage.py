from playwright.sync_api import expect

from tests.browser.browsers import Browsers
from tests.browser.encounters import DUEL
from tests.support.processes import Server


def test_every_screen_says_that_the_store_is_away_until_it_is_back(chromium, own_redis, tmp_path):
    with Server(tmp_path / "server", "--redis", own_redis.url) as server:
        browsers = Browsers(chromium, server)
        gm, ada = browsers.start_with_ada(DUEL)

        own_redis.kill()
        for seat in (gm, ada):
            expect(seat.page.get_by_role("alert")).to_contain_text("cannot save")
        ada.choose("end_turn")
        own_redis.start()

        for seat in (gm, ada):
            expect(seat.page.get_by_role("alert")).to_be_hidden()
        expect(gm.option("end_turn")).to_be_visible()
        expect(ada.option("end_turn")).to_be_hidden()
        browsers.close()
