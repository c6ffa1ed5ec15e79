import httpx
import pytest

from counterturn_client import Lobby, ServerError
from counterturn_projections.wire.lobby import Source
from counterturn_server.web.addresses import Addresses
from tests.support.processes import Server
from tests.support.served_table import DUEL


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=None) as http:
        yield http


def bearing(key):
    return {"Authorization": f"Bearer {key}"}


async def test_each_request_needs_the_host_key_or_where_it_says_so_the_gms_secret(duel, http):
    player = (await duel.gm.invite("ada")).secret
    other_gm = (await duel.lobby.open_table(Source(text=DUEL))).secret
    for method, path, gm_may in [
        ("GET", "examples", False),
        ("GET", "tables", False),
        ("POST", "tables", False),
        ("POST", f"tables/{duel.id}/reopen", False),
        ("POST", f"tables/{duel.id}/encounters", True),
        ("GET", f"tables/{duel.id}/log", True),
    ]:
        keys = (None, "wrong", player, other_gm, duel.hosted.secret, duel.server.host_key)
        answers = [await http.request(method, f"/api/{path}", headers=key and bearing(key)) for key in keys]
        assert [answer.status_code != 401 for answer in answers] == [False] * 4 + [gm_may, True], path


async def test_every_example_can_be_opened_listed_and_reopened(duel):
    examples = await duel.lobby.examples()
    assert {example.rules for example in examples} == {"action-points", "counter-actions", "srd5"}
    for example in examples:
        duel.id = (await duel.lobby.open_table(Source(example=example.id))).id
        assert (duel.id, example.title) in [(table.id, table.title) for table in await duel.lobby.tables()]
        gm = await duel.sit((await duel.lobby.reopen(duel.id)).secret)
        assert (gm.seat.role, gm.view.phase, len(gm.view.tokens) + len(gm.view.absent)) == (
            "gm",
            "staging",
            example.combatants,
        )


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 400, "cannot be read"),
        (b"{}", 400, "either"),
        (b'{"example": "a", "text": "b"}', 400, "either"),
        (b'{"example": "nowhere"}', 404, "no such example"),
        (b'{"text": "title = "}', 400, "line 1|end of document"),
        pytest.param(b" " * 129 * 2**20, 413, "128 MiB", id="oversized"),
    ],
)
async def test_an_unusable_source_names_its_cause_and_makes_no_table(duel, http, body, status, cause):
    before = await duel.lobby.tables()
    answer = await http.post("/api/tables", content=body, headers=bearing(duel.server.host_key))
    assert answer.status_code == status
    assert any(words in answer.json()["text"] for words in cause.split("|"))
    assert await duel.lobby.tables() == before


async def test_the_next_encounter_waits_for_this_one_to_end(duel):
    async with Lobby(duel.server.url, duel.hosted.secret) as gm:
        with pytest.raises(ServerError, match=r"[Ee]nd"):
            await gm.next_encounter(duel.id, Source(text=DUEL))
    assert len(await duel.entries()) == 2


async def test_a_table_that_is_not_there_says_so(duel):
    for ask in (duel.lobby.log, duel.lobby.reopen):
        with pytest.raises(ServerError, match="no such table"):
            await ask("nowhere")


async def test_pages_may_load_nothing_from_elsewhere(http):
    for path in ("/", "/t/anything"):
        page = await http.get(path)
        assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
        assert "default-src 'none'; script-src 'self';" in page.headers["content-security-policy"]


async def test_any_host_name_is_welcome_but_only_from_its_own_pages(http):
    async def status(origin):
        return (await http.get("/healthz", headers={"Host": "laptop.test:8000", "Origin": origin})).status_code

    assert await status("http://laptop.test:8000") == 200
    assert [await status(origin) for origin in ("http://laptop.test:8001", "http://other.test", "null")] == [403] * 3


async def test_behind_a_proxy_links_and_origins_use_the_public_url(tmp_path, served_table):
    with Server(tmp_path, "--public-url", "https://Table.test:443/") as server:
        link = await (await served_table.begin(server)).gm.invite("ada")
        assert link.url == f"https://table.test/t/{served_table.id}#{link.secret}"
        await served_table.socket(origin="https://table.test")


def test_with_lan_a_gm_on_loopback_hands_out_links_that_a_phone_can_use():
    addresses = Addresses(lan=("http://192.168.1.20:8000", "http://172.17.0.1:8000"))
    assert addresses.for_guests("http://localhost:8000", "localhost") == "http://192.168.1.20:8000"
    assert addresses.for_guests("http://laptop.local:8000", "laptop.local") == "http://laptop.local:8000"
