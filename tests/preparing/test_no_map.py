"""A draft whose map is switched off."""

import json
import tomllib

from tests.preparing.drafts import ADA, BRAM, answered, draft
from tests.support.served_table import take

MISPLACED = ADA | {"at": [50, 50]}
MAPLESS = draft(MISPLACED, BRAM, no_map=True, dungeon={"fog": True})


def test_nobody_is_placed_and_no_tile_is_a_fault_until_the_map_is_on_again(api):
    off, on = (answered(api.post("review", json=MAPLESS | {"no_map": it})) for it in (True, False))
    assert (off["faults"], off["places"], list(off["sheets"])) == ([], {}, ["ada", "bram"])
    assert ([fault["who"] for fault in on["faults"]], list(on["places"])) == (["ada"], ["bram"])


def test_its_file_and_the_library_give_it_back_with_a_blank_map_to_switch_on(api):
    file = api.post("file", json=MAPLESS).text
    assert (tomllib.loads(file)["map"], tomllib.loads(file)["combatants"]) == (False, [ADA, BRAM])
    loaded = answered(api.post("upload", params={"name": "yard.toml"}, content=file))["encounter"]
    kept = answered(api.post("library", json={"kind": "encounter", "name": "The yard", "draft": MAPLESS}))
    assert loaded == answered(api.get(f"library/{kept['id']}"))
    assert loaded["no_map"]
    on = answered(api.post("review", json=loaded | {"no_map": False}))
    assert (on["faults"], list(on["places"])) == ([], ["ada", "bram"])


def test_it_is_forecast(api):
    lines = api.post("forecast", params={"fights": 1, "seed": 1}, json=MAPLESS).text.splitlines()
    assert json.loads(lines[-1])["forecast"]["seed"] == 1


async def test_a_party_goes_from_a_map_to_a_started_fight_with_none_and_back(api, duel):
    for no_map, heroes in ((True, []), (False, [ADA | {"stand_in": True}])):
        await take(duel.gm, "gm", {"do": "end_encounter"})
        following = draft(*heroes, BRAM, no_map=no_map)
        answered(api.post("open", params={"table": duel.id, "start": no_map}, json=following))
        await duel.settle()
        view = duel.gm.view
        assert (view.no_map, view.phase) == (no_map, "fighting" if no_map else "staging")
        assert set(view.tokens) == {"ada", "bram", "cora"}
