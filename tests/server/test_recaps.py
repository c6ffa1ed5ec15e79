"""Recaps and shared moments over HTTP."""

from counterturn_server.log.checkpoint import INTERVAL
from counterturn_server.log.loaded import RECENT_ENTRIES
from tests.server.test_picture_pieces import get
from tests.support.processes import Server
from tests.support.served_table import ATTACK, ServedTable, chat, take


async def wound_bram(table):
    await take(table.gm, "ada", ATTACK)
    await take(table.gm, "bram", {"do": "pass"}, faces=(19, 7))


async def test_one_who_played_a_foe_and_now_watches_shares_no_recap_with_the_other_spectators(duel):
    turncoat, watcher = await duel.gm.invite("bram"), await duel.gm.invite(role="spectator")
    await wound_bram(duel)
    await take(duel.gm, "gm", {"do": "move_seat", "seat": turncoat.seat, "combatants": []})
    await take(duel.gm, "gm", {"do": "end_encounter"})
    told = [(await get(duel, link.secret, "recaps")).text for link in (turncoat, watcher, turncoat)]
    assert [("takes 7 damage" in text, "is wounded" in text) for text in told] == [
        (True, False),
        (False, True),
        (True, False),
    ]


async def test_a_moment_is_a_spectators_for_the_gm_and_is_refused_to_a_foes_seat(duel):
    foe, watcher = await duel.gm.invite("bram"), await duel.gm.invite(role="spectator")
    await wound_bram(duel)
    wound = next(line for line in duel.gm.lines if line.deed == "harm")
    gms, watchers, foes = [
        await get(duel, link.secret, "moment", at=wound.entry, event=wound.event)
        for link in (duel.hosted, watcher, foe)
    ]
    assert gms.json() | {"viewer": watcher.seat} == watchers.json()
    assert gms.json()["lines"][-1]["text"] == "bram is wounded in the torso."
    assert foes.status_code == 403
    assert (await get(duel, watcher.secret, "moment", at=wound.entry, event="none")).status_code == 400


async def test_a_table_that_opens_from_a_checkpoint_recaps_the_fight_before_that(tmp_path):
    with Server(tmp_path) as server:
        async with ServedTable() as table:
            await table.begin(server)
            await wound_bram(table)
            await take(table.gm, "gm", {"do": "explore"})
            before = (await get(table, table.hosted.secret, "recaps")).json()
            for _ in range(RECENT_ENTRIES + 2 * INTERVAL):
                await take(table.gm, "", chat("hm"))
            link = await table.gm.invite(role="spectator", delay=0.01)
            server.restart()
            stream = await table.socket()
            await stream.send({"type": "hello", "table": table.id, "secret": link.secret, "asides": True})
            while (fed := await stream.next())["type"] != "recap":
                pass
            assert [fed["recap"]] == (await get(table, table.hosted.secret, "recaps", **{"as": "spectator"})).json()
            assert (await get(table, table.hosted.secret, "recaps")).json() == before != []
    assert server.errors == []
