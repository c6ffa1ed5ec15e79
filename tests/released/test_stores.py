"""What a release stored opens whole, on SQLite and on Redis, and can be played on.

The archives are never made again: a failure here means that an upgrade would break somebody's table.
"""

import asyncio
import hashlib
import json
from contextlib import AsyncExitStack

import httpx
import msgspec
import pytest

from counterturn_client import Client, Lobby
from counterturn_client.errors import Refused
from counterturn_projections.views.summary import summary
from counterturn_projections.wire.lobby import Wish
from counterturn_server.audit.verifying import verify
from counterturn_server.systems import SYSTEMS
from tests.released.stored import ARCHIVES, served, shown
from tests.support.processes import PATIENCE
from tests.support.served_table import END_TURN, chat, take

TABLES = sorted({name for archive in ARCHIVES for name in shown(archive)["tables"]})
LASTING = ("title", "rules", "house_rules", "phase", "paused", "order", "map", "doors", "ground", "sheets", "clock")
LASTING += ("contests", "disclosed", "proposals", "inviting", "commitment")
"""The parts of the GM's view that are stored facts, and not today's wording."""


@pytest.fixture(scope="module", params=ARCHIVES)
def archive(request):
    return request.param


@pytest.fixture(scope="module")
def upgraded(archive, tmp_path_factory):
    """It is shared, so each table is played on by one test alone."""
    with served(archive, tmp_path_factory.mktemp("released")) as server:
        yield server
    assert server.errors == []


@pytest.fixture
def api(upgraded):
    headers = {"Authorization": f"Bearer {upgraded.host_key}"}
    with httpx.Client(base_url=upgraded.url, headers=headers, trust_env=False, timeout=PATIENCE) as api:
        yield api


def plain(value):
    return json.loads(msgspec.json.encode(value))


def narrowed(now, then):
    """`now`, without the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: narrowed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [narrowed(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_kept(now, then):
    assert narrowed(plain(now), then) == then


def test_the_host_key_and_the_list_of_tables_are_kept(archive, upgraded, api):
    assert upgraded.host_key == shown(archive)["host_key"]
    assert_kept(api.get("/api/tables").json(), shown(archive)["listed"])


def test_the_library_is_kept_with_its_pictures(archive, api):
    library = shown(archive)["library"]
    assert_kept(api.get("/api/preparing/library").json(), [one["kept"] for one in library])
    for one in library:
        assert_kept(api.get(f"/api/preparing/library/{one['kept']['id']}").json(), one["draft"])


def test_a_tables_pictures_are_kept(archive, api):
    table = shown(archive)["tables"]["pictured"]
    view = table["view"]
    for digest in (view["map"]["picture"]["digest"], *(token["picture"] for token in view["tokens"].values())):
        assert hashlib.sha256(api.get(f"/t/{table['id']}/pictures/{digest}").content).hexdigest() == digest


def test_an_earlier_encounter_can_be_replayed_by_a_player(archive, api):
    table = shown(archive)["tables"]["campaign"]
    player = {"Authorization": f"Bearer {list(table['links'])[-1]}"}
    reel = api.get(f"/api/tables/{table['id']}/reel", params={"at": 2, "count": 20}, headers=player)
    assert reel.json()["view"]["title"] == "The duel" and '"purpose":"attack"' in reel.text


def test_logs_and_receipts_still_verify(archive, counterturn, tmp_path):
    for name in ("amended", "campaign", "pictured"):
        table = shown(archive)["tables"][name]
        (tmp_path / "log.jsonl").write_text(table["log"], encoding="utf-8")
        (tmp_path / "receipts.json").write_text(json.dumps(table["receipts"]), encoding="utf-8")
        done = counterturn("verify", "log.jsonl", "--receipts", "receipts.json")
        assert done.returncode == 0 and "The receipts agree" in done.stdout, done.stderr


@pytest.mark.parametrize("name", TABLES)
async def test_a_table_opens_by_every_link_as_it_was_left_and_is_played_on(archive, upgraded, name):
    table = shown(archive)["tables"][name]
    async with AsyncExitStack() as stack:
        lobby = await stack.enter_async_context(Lobby(upgraded.url, upgraded.host_key))
        seats = await sit_by_every_link(stack, upgraded, table)
        gm = seats["gm"]
        assert_kept(gm.view, {key: table["view"][key] for key in LASTING})
        assert (await lobby.log(table["id"], whole=True)).decode() == table["log"]

        if table["answer"]:
            await answer_the_prompt(seats, **table["answer"])
        if "invitation" in table:
            await let_the_waiting_guest_in(upgraded, gm, table)
        await settle_what_waits(gm)
        await play_into_the_next_round(gm)
        await take(gm, "", chat("Until next week."))

        findings = await asyncio.to_thread(verify, await lobby.log(table["id"], whole=True))
        assert findings.decided >= gm.head.n - table["head"]["n"] > 0
        assert not findings.rekeyings


async def sit_by_every_link(stack, server, table):
    seats = {}
    for secret, seat in table["links"].items():
        client = Client(server.url, table["id"], secret)
        if seat not in table["seats"]:
            with pytest.raises(Refused):
                await stack.enter_async_context(client)
            continue
        seats[seat] = await stack.enter_async_context(client)
        assert_kept(client.head, table["head"])
        assert_kept(
            {"seat": client.seat, "summary": summary(SYSTEMS[client.view.rules], client.view)}, table["seats"][seat]
        )
    return seats


async def answer_the_prompt(seats, by, step):
    owner = next((one for one in seats.values() if by in one.seat.combatants), seats["gm"])
    taken = await take(owner, by, step)
    await seats["gm"].reach(taken.entry)


async def let_the_waiting_guest_in(server, gm, table):
    (claim,) = gm.view.claims
    assert claim.code == table["code"]
    await take(gm, "gm", {"do": "answer_claim", "claim": claim.id, "granted": True})
    async with Lobby(server.url, table["invitation"]) as guest:
        admission = await guest.sit_down(table["id"], msgspec.convert(table["wish"], Wish))
    async with Client(server.url, table["id"], admission.secret) as phone:
        assert phone.seat.combatants == ("cora",)


async def settle_what_waits(gm):
    for contest in gm.view.contests:
        if contest.verdict is None:
            await take(gm, "gm", {"do": "verdict", "contest": contest.id, "verdict": "stand"}, reason="It was right.")
    for who in gm.view.proposals:
        await take(gm, "gm", {"do": "decline_sheet", "target": who})


async def play_into_the_next_round(gm):
    """Everybody passes and ends their turn. Real dice all show 1."""
    if gm.view.phase == "staging":
        await take(gm, "gm", {"do": "start"})
    began = gm.view.round
    while gm.view.round == began and gm.view.phase == "fighting":
        menu = next((menu for menu in gm.offer.menus if menu.prompt), None)
        if menu is None:
            await take(gm, gm.view.turn, END_TURN)
            continue
        legal = [option for option in menu.options if not option.refused]
        option = next((one for one in legal if one.step["do"] == "pass"), legal[0])
        faces = {field.name: [1] * len(field.sides) for field in option.fields if field.kind == "faces"}
        await take(gm, menu.by, option.step | faces)
