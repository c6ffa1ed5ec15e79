"""What a seat gets from a real server when it joins and looks back."""

import httpx
import pytest

from counterturn_projections.wire.lobby import Source
from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, chat, take

MAGPIE = DUEL.replace(
    "combatants = [", 'combatants = [\n  {id = "magpie", name = "Magpie", side = "foes", at = [5, 1], initiative = 1},'
)
HIDE = {"do": "hide", "target": "magpie"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("looking-back"), "--public-url", "https://table.example") as running:
        yield running


async def get(served_table, secret, route, **query):
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {secret}"}, trust_env=False) as http:
        reply = await http.get(f"{served_table.server.url}/api/tables/{served_table.id}/{route}", params=query)
    return reply.raise_for_status()


async def everything(served_table, secret, at=1, **hello):
    """The text of all that a secret opens."""
    raw = await served_table.raw(secret, **hello)
    answers = [await get(served_table, secret, "reel", at=at, count=200)]
    answers += [
        await get(served_table, secret, route, at=at) for route in ("outline", "report", "sight", "replay.html")
    ]
    return "".join([*raw.heard, *(answer.text for answer in answers)]).lower()


async def test_a_foe_that_was_hidden_before_anybody_joined_is_in_nothing_that_they_get(server, served_table):
    gm = (await served_table.begin(server, MAGPIE, start=False)).gm
    await take(gm, "gm", HIDE)
    link = await gm.invite("ada")
    assert "magpie" not in await everything(served_table, link.secret)
    await take(gm, "gm", {"do": "start"})
    assert "magpie" not in await everything(served_table, link.secret)
    assert "magpie" in await everything(served_table, served_table.hosted.secret)


async def test_the_next_encounter_is_set_up_in_private_though_the_seats_are_kept(server, served_table):
    gm = (await served_table.begin(server)).gm
    link = await gm.invite("ada")
    await take(await served_table.sit(link.secret), "ada", END_TURN)
    ended = await take(gm, "gm", {"do": "end_encounter"})
    await served_table.lobby.next_encounter(served_table.id, Source(text=MAGPIE))
    await gm.reach(ended.entry + 1)
    await take(gm, "gm", HIDE)
    await take(gm, "gm", {"do": "start"})
    assert "magpie" not in await everything(served_table, link.secret, at=ended.entry + 1)


async def test_a_moved_seat_gets_what_it_could_see_at_the_time(server, served_table):
    gm = (await served_table.begin(server, MAGPIE.replace("initiative = 1}", "initiative = 1, hidden = true}"))).gm
    link = await gm.invite("ada")
    player = await served_table.sit(link.secret)
    await take(player, "ada", ATTACK)
    await take(gm, "bram", {"do": "pass"})
    await take(gm, "gm", {"do": "edit", "target": "bram", "key": "side", "to": "party"})
    told = list(player.lines)
    await take(gm, "gm", {"do": "move_seat", "seat": link.seat, "combatants": ["bram"]})
    assert "magpie" not in await everything(served_table, link.secret)
    assert (await served_table.sit(link.secret)).lines[: len(told)] == told


async def test_the_replays_file_is_the_spectators_unless_the_gm_asks_for_another(server, served_table):
    await served_table.begin(server, MAGPIE.replace("initiative = 1}", "initiative = 1, hidden = true}"))
    for secret in (served_table.hosted.secret, server.host_key):
        assert "Magpie" not in (await get(served_table, secret, "replay.html")).text
        assert "Magpie" in (await get(served_table, secret, "replay.html", **{"as": "gm"})).text


async def test_the_gms_tv_and_a_guest_who_plays_a_hidden_foe_give_its_name_to_nobody(server, served_table):
    gm = (await served_table.begin(server, MAGPIE, start=False)).gm
    await take(gm, "gm", HIDE)
    ada, guest = await gm.invite("ada"), await served_table.player("magpie")
    started = await take(gm, "gm", {"do": "start"})
    await guest.reach(started.entry)
    await take(guest, "", chat("Good evening"))
    await take(guest, "", {"do": "contest", "entry": started.entry, "note": "Too soon"})
    heard = await everything(served_table, ada.secret)
    tv = "".join((await served_table.raw(served_table.hosted.secret, viewing="spectator")).heard).lower()
    for text in (heard, tv):
        assert ("good evening" in text, "too soon" in text, "magpie" in text) == (True, True, False)


async def test_a_line_is_found_by_its_event_or_by_its_number_and_links_start_with_the_players_address(
    server, served_table
):
    gm = (await served_table.begin(server)).gm
    link = await gm.invite("ada")
    await take(gm, "ada", ATTACK)
    entry = (await take(gm, "bram", PARRY)).entry
    line = [line for line in gm.lines if line.entry == entry][2]
    by_event = (await get(served_table, link.secret, "why", at=entry, event=line.event)).json()
    assert by_event == (await get(served_table, link.secret, "why", at=entry, line=2)).json()
    assert by_event["event"] == line.event
    assert (await get(served_table, link.secret, "outline")).json()["address"] == "https://table.example"
    assert "table.example" not in (await get(served_table, link.secret, "replay.html")).text


async def test_no_ruling_takes_a_seat_to_the_foes_by_accident(server, served_table):
    gm = (await served_table.begin(server, MAGPIE.replace("initiative = 1}", "initiative = 1, hidden = true}"))).gm
    link = await gm.invite("ada")
    turn_bram = {"do": "edit", "target": "bram", "key": "side"}
    await take(gm, "gm", turn_bram | {"to": "party"})
    await take(gm, "gm", {"do": "move_seat", "seat": link.seat, "combatants": ["bram"]})
    assert "another side's secrets" in (await gm.act("gm", {"do": "undo"})).text
    await take(gm, "gm", {"do": "move_seat", "seat": link.seat, "combatants": ["bram", "ada"]})
    for step in ({"do": "undo"}, turn_bram | {"to": "foes"}):
        assert "two sides" in (await gm.act("gm", step)).text
    await take(gm, "gm", {"do": "move_seat", "seat": link.seat, "combatants": ["ada"]})
    await take(gm, "gm", {"do": "undo"})
    assert "magpie" not in await everything(served_table, link.secret)
