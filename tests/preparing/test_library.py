"""The library, on each store."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.preparing.drafts import BOATHOOK, BRAM, answered, draft, refusal


def keeping(api, kind, name, kept, **more):
    return api.post("library", json={"kind": kind, "name": name, "draft": kept, **more})


def keep(*arguments, **more):
    return answered(keeping(*arguments, **more))["id"]


def speed_of(api, id, **query):
    return answered(api.get(f"library/{id}", params=query))["combatants"][0]["speed"]


def test_the_library_keeps_only_the_part_that_is_asked_for(api):
    weapons = {"boathook": BOATHOOK, "broken": {}}
    faulty = draft(BRAM | {"main_hand": "boathook"}, definitions={"weapons": weapons}, house_rules={"pain": "sum"})
    foe, ground, rules = (
        answered(api.get(f"library/{keep(api, kind, 'Ferryman', faulty)}")) for kind in ("foe", "map", "house_rules")
    )
    assert (foe["combatants"][0]["name"], foe["definitions"]) == ("Ferryman", {"weapons": {"boathook": BOATHOOK}})
    assert (ground["map"], ground["combatants"], rules["house_rules"]) == (faulty["map"], [], {"pain": "sum"})
    assert "Broken's damage is missing" in refusal(
        api.post("library", json={"kind": "encounter", "name": "x", "draft": faulty})
    )


def test_a_name_in_use_is_asked_about_and_what_is_replaced_can_be_got_back(api):
    slow, fast = (draft(BRAM | {"speed": speed}) for speed in (5, 50))
    id = keep(api, "foe", "Twice", slow)
    assert keep(api, "foe", "Twice", slow) == id
    assert refusal(keeping(api, "foe", " Twice ", fast), 409) == "The library already has a different Twice."
    other = answered(keeping(api, "foe", "Twice", fast, if_taken="keep_both"))
    assert (other["name"], speed_of(api, other["id"]), speed_of(api, id)) == ("Twice (2)", 50, 5)

    assert keep(api, "foe", "Twice", fast, if_taken="replace") == id
    assert (speed_of(api, id), speed_of(api, id, version=1)) == (50, 5)
    [kept] = (it for it in answered(api.post(f"library/{id}/restore", params={"version": 1})) if it["id"] == id)
    assert [speed_of(api, id, version=version["number"]) for version in kept["versions"]] == [5, 50, 5]

    assert id not in [kept["id"] for kept in answered(api.delete(f"library/{id}"))]
    keep(api, "foe", "Twice", fast)
    refusal(api.get(f"library/{id}", params={"version": 2}), 404)


def test_of_those_who_keep_one_name_at_once_all_but_one_are_asked(api):
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda speed: keeping(api, "foe", "Rival", draft(BRAM | {"speed": speed})), range(6))
    assert sorted(reply.status_code for reply in replies) == [200, *[409] * 5]


def test_a_bestiary_is_kept_at_once_and_replaces_nothing_unasked(api):
    def listed():
        return [kept for kept in answered(api.get("library")) if kept["name"].startswith("Beast")]

    beasts = [BRAM | {"id": f"beast_{number}", "name": f"Beast {number}", "speed": 5} for number in range(1_200)]
    beasts.append(beasts[0] | {"main_hand": "boathook"})
    last = keep(api, "foe", "Beast 1199", draft(BRAM | {"speed": 50}))
    bestiary = {"draft": draft(*beasts, definitions={"weapons": {"boathook": BOATHOOK}})}
    assert "a different Beast 1199" in refusal(api.post("library/foes", json=bestiary), 409)
    assert len(listed()) == 1

    twin = answered(api.post("library/foes", json=bestiary | {"if_taken": "replace"}))[-1]
    listing = listed()
    assert (len(listing), speed_of(api, last), speed_of(api, last, version=1)) == (1_201, 5, 50)
    taken = answered(api.get(f"library/{twin['id']}"))
    assert (twin["name"], taken["definitions"]) == ("Beast 0 (2)", {"weapons": {"boathook": BOATHOOK}})
    answered(api.post("library/foes", json=bestiary))
    assert listed() == listing


def sword(damage):
    return {"weapons": {"sword": {"kind": "one_handed", "damage": damage}}} if damage else {}


@pytest.mark.parametrize(("ours", "theirs"), [("3d12", None), (None, "1d2"), ("3d12", "1d2"), ("unfinished", "1d2")])
def test_a_foe_and_the_draft_each_keep_their_own_sword(api, ours, theirs):
    [usual] = (it["definitions"]["weapons"] for it in answered(api.get("catalogs")) if it["rules"] == "action-points")
    id = keep(api, "foe", "Swordsman", draft(BRAM, definitions=sword(theirs)), if_taken="replace")
    foe = answered(api.get(f"library/{id}"))
    first = answered(api.post("merge", json={"definitions": sword(ours), "brought": foe}))
    added = first["definitions"]["weapons"]
    assert (list(added), first["combatants"][0]["main_hand"]) == (["sword_2"], "sword_2")
    assert (added["sword_2"]["damage"], added["sword_2"]["name"]) == (theirs or usual["sword"]["damage"], "sword")

    grown = {"weapons": sword(ours).get("weapons", {}) | added}
    again = answered(api.post("merge", json={"definitions": grown, "brought": foe}))
    assert (again["definitions"], again["combatants"]) == ({}, first["combatants"])


def test_what_is_kept_at_once_all_outlasts_a_restart_and_is_no_table(own_server, api):
    api.base_url = f"{own_server.url}/api/preparing"
    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(lambda number: keep(api, "map", f"Cave {number}", draft()), range(8)))
    own_server.restart()
    assert len(ids) == 8 and ids <= {kept["id"] for kept in answered(api.get("library"))}
    assert "library" not in [table["id"] for table in answered(api.get(f"{own_server.url}/api/tables"))]
