"""The game that docs/extending.md builds, installed from outside the checkout as the page prints it."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.extending import printed, write_game
from tests.support.processes import COUNTERTURN


@pytest.fixture(scope="module", autouse=True)
def _installed(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    write_game(source)
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", site, source], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site))
        yield


def test_a_punch_and_two_punches_back_are_paid_from_two_pools(browsers):
    gm, ada = browsers.start_with_ada(printed("tavern.toml"))
    expect(ada.pool).to_have_text(["2/2", "1/1"])
    ada.tap((1, 0))
    expect(ada.form).to_contain_text("leaves 1 action")
    ada.confirm()

    expect(gm.dock).to_contain_text("Thug is hurt. Punch back?")
    expect(gm.option("punch")).to_contain_text("1 reaction · leaves 0 reactions")
    gm.choose("punch")
    expect(ada.dock).to_contain_text("Ada is hurt. Punch back?")
    expect(ada.pool).to_have_text(["1/2", "1/1"])
    ada.choose("punch")

    expect(ada.headline).to_have_text("Your turn, Ada")
    expect(ada.pool).to_have_text(["1/2", "0/1"])
    expect(gm.page.get_by_role("list", name="Turn order")).to_contain_text("1 action · 0 reactions")
    expect(ada.story().locator("li.act", has_text="throws a punch")).to_have_count(3)

    with gm.page.context.expect_page() as opened:
        gm.page.get_by_role("link", name="Replay").click()
    opened.value.get_by_role("button", name="Report").click()
    expect(opened.value.get_by_role("region", name="Ada")).to_contain_text("0 Reactions left")


def test_the_preparing_page_offers_it(browsers):
    page = browsers.visit(f"{browsers.url}/prepare?rules=brawl#host={browsers.server.host_key}")
    expect(page.get_by_role("option", name="Brawl", selected=True)).to_be_attached()
    for tab in ("Combatants", "Roster", "Armory", "Rules"):
        page.get_by_role("navigation").get_by_role("button", name=tab).click()
        expect(page.get_by_role("region", name=tab)).to_be_visible()


def test_the_bot_walks_up_and_fights_it_out(tmp_path):
    (tmp_path / "tavern.toml").write_text(printed("tavern.toml").replace("[1, 0]", "[4, 0]"), encoding="utf-8")
    command = *COUNTERTURN, "simulate", "tavern.toml", "--fights", "20", "--seed", "1", "--json"
    forecast = json.loads(subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout)
    assert forecast["stalemate"]["value"] == 0
    assert all(side["wins"]["value"] > 0 for side in forecast["sides"])
