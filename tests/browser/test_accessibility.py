from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.encounters import DUEL
from tests.browser.room import LAPTOP, PHONE

AXE = Path(__file__).parents[2] / "clients" / "web" / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FINDINGS = """async () => (await axe.run({ preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


def assert_usable(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(SERIOUS_FINDINGS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")], ids=["phone", "laptop"])
def test_no_screen_has_a_serious_axe_finding_or_scrolls_sideways(room, device, scheme):
    device = device | {"color_scheme": scheme}
    lobby = room.lobby(device)
    expect(lobby.get_by_role("heading", name="New table")).to_be_visible()
    assert_usable(lobby)

    gm = room.host(DUEL, device)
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
