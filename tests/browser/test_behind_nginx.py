"""Two nodes on one Redis, under a path behind a real nginx, with `--public-url`."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from counterturn_client import Client, Lobby
from tests.browser.browsers import HOST_NAME, LAPTOP, PHONE, Browsers
from tests.browser.encounters import DUEL
from tests.support.nginx import RECIPE, Nginx
from tests.support.pictured import PICTURED
from tests.support.processes import HOST_KEY, PATIENCE, RedisServer, Server

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    nginx = Nginx(folder / "nginx")
    url = f"http://{HOST_NAME}:{nginx.port}/counterturn"
    with RedisServer(folder / "redis") as redis:
        flags = ("--redis", redis.url, "--public-url", f"{url}/")
        with Server(folder / "a", *flags) as first, Server(folder / "b", *flags) as second:
            nginx.nodes = [first, second]
            with nginx:
                yield SimpleNamespace(url=url, by_number=url.replace(HOST_NAME, "127.0.0.1"), nodes=nginx.nodes)
            assert first.errors == second.errors == []


@pytest.fixture
def browsers(chromium, site):
    """A request that leaves the path gets 410, which is an error in the console."""
    browsers = Browsers(chromium, site.nodes[0])
    browsers.url = site.url
    yield browsers
    browsers.close()
    assert browsers.console_errors == []


def test_a_table_is_joined_and_played_through_both_nodes_and_outlives_each(browsers, site):
    gm = browsers.host(DUEL)
    link = gm.open_invitation()
    assert re.fullmatch(rf"{site.url}/t/[\w-]+#join=.+", link)
    phone = browsers.visit(link, PHONE)
    phone.get_by_role("button", name="Ada", exact=True).click()
    ada = browsers.seated(phone)
    gm.start()
    for node, tile in zip(site.nodes, [(2, 1), (3, 1)], strict=True):
        node.restart()  # Whoever was on it moves to the other.
        expect(ada.page.locator(".offline")).to_be_hidden()
        ada.walk_to(tile)
        expect(gm.token("ada")).to_have_attribute("data-at", "{},{}".format(*tile))
    assert {line["compressed"] for node in site.nodes for line in node.logged if line["event"] == "joined"} == {True}
    browsers.excuse("WebSocket")

    with ada.page.expect_popup() as opened:
        ada.page.get_by_role("link", name="Replay").click()
    replay = opened.value
    expect(replay).to_have_url(re.compile(rf"{site.url}/t/[\w-]+/replay"))
    replay.get_by_role("link", name="Back to the table").click()
    expect(replay.locator(".dock")).to_be_visible()


def test_pictures_and_the_editors_come_under_the_path_and_a_large_upload_gets_through(browsers, site):
    page, served = browsers.lobby(), []
    page.on("response", lambda response: "/pictures/" in response.url and served.append(response.status))
    file = {"name": "room.json", "mimeType": "application/json", "buffer": PICTURED.encode() + b" " * 2**21}
    page.get_by_label("Open an encounter file").set_input_files(file)
    gm = browsers.seated(page, LAPTOP)
    gm.open_pane("Rulings")
    page.get_by_role("button", name="Edit the map").click()
    expect(page.get_by_role("region", name="Editing the map")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert set(served) == {200}

    page.goto(site.url)
    page.get_by_role("link", name="Prepare a fight").click()
    expect(page).to_have_url(f"{site.url}/prepare")
    page.get_by_role("link", name="Lobby").click()
    expect(page.get_by_role("heading", name="New table")).to_be_visible()


def test_the_python_client_takes_a_link_under_the_path(site):
    async def play():
        async with Lobby(f"{site.by_number}/#host=ignored", HOST_KEY) as lobby:
            assert table["id"] in [listed.id for listed in await lobby.tables()]
        async with Client(f"{site.by_number}/t/{table['id']}", table["id"], table["secret"]) as gm:
            return (await gm.invite("ada")).url

    table = site.nodes[0].open_table(text=DUEL)
    with ThreadPoolExecutor() as thread:  # Playwright's loop has this one.
        assert thread.submit(asyncio.run, play()).result().startswith(f"{site.url}/t/{table['id']}#")


def test_metrics_are_served_at_a_node_and_not_through_the_proxy(site):
    assert httpx.get(f"{site.by_number}/metrics", trust_env=False, timeout=PATIENCE).status_code == 404
    assert "sockets" in site.nodes[0].metrics()


def test_the_docs_give_the_tested_recipe():
    assert RECIPE in (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


def test_no_script_or_style_names_a_path_from_the_root():
    from_root = re.compile(r"""(["'`(]|origin\})/(api|static|t|ws|prepare)\b|(href|src)=\{?["'`]/|url\(["']?/""")
    sources = (path for path in (ROOT / "clients/web/src").rglob("*.*") if path.name != "serverPath.ts")
    lines = ((path.name, line) for path in sources for line in path.read_text(encoding="utf-8").splitlines())
    assert [(name, line) for name, line in lines if from_root.search(line) and "*" not in line.strip()[:2]] == []
