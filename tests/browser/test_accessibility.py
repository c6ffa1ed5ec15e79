from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, PHONE
from tests.browser.encounters import DUEL, SURROUNDED

AXE = Path(__file__).parents[2] / "clients" / "web" / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FINDINGS = """async () => (await axe.run({ preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""
LOOKS = pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")], ids=["phone", "laptop"])


def assert_usable(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(SERIOUS_FINDINGS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@LOOKS
def test_no_screen_has_a_serious_axe_finding_or_scrolls_sideways(browsers, device, scheme):
    device = device | {"color_scheme": scheme}
    lobby = browsers.lobby(device)
    expect(lobby.get_by_role("heading", name="New table")).to_be_visible()
    assert_usable(lobby)

    gm = browsers.host(DUEL, device)
    gm.start()
    gm.tap((3, 2))
    expect(gm.form).to_be_visible()
    assert_usable(gm.page)
    gm.confirm()
    gm.settle()
    for pane in ("Story", "Sheet", "Rulings", "Seats"):
        gm.open_pane(pane)
        assert_usable(gm.page)
    gm.pane.get_by_role("button", name="Invite Ada").click()
    expect(gm.page.get_by_role("dialog")).to_be_visible()
    assert_usable(gm.page)


@LOOKS
def test_nor_has_joining_a_players_turn_the_gms_card_or_the_tv(browsers, device, scheme):
    device = device | {"color_scheme": scheme}
    gm = browsers.host(SURROUNDED, device)
    page = browsers.visit(gm.open_invitation(), device)
    expect(page.get_by_role("button", name="Ada")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Ada").click()
    ada = browsers.seated(page, device)
    tv = browsers.join(gm.invite("a spectator").replace("#", "?tv#"), LAPTOP | {"color_scheme": scheme})
    gm.start()
    expect(ada.button("Arm feint")).to_be_visible()
    assert_usable(ada.page)
    ada.walk_to((3, 1))
    expect(gm.button("All 3: pass")).to_be_visible()
    gm.open_pane("Seats")
    for seat in (gm, ada, tv):
        assert_usable(seat.page)
