"""A table's party in the draft of its next encounter."""

import msgspec

from counterturn_projections.wire.preparing import MergeRequest, Preparation
from counterturn_server.preparing.campaign import handover, party_of
from counterturn_server.preparing.drafts import merged
from counterturn_server.preparing.review import finished
from tests.preparing.drafts import ADA, BRAM, draft
from tests.support.arena import Fight, arena


def preparation(*combatants, **changes):
    return msgspec.json.decode(msgspec.json.encode(draft(*combatants, **changes)), type=Preparation)


def test_the_party_goes_into_a_draft_with_its_wounds_spent_uses_poison_and_present_gear():
    ada = {"main_hand": "crossbow", "belt": ["salve"], "special_moves": {"trick": {"abilities": ["keen"]}}}
    fight = arena("A . B C", ada=ada, abilities={"keen": {"cost": 1}})
    fight.gm.damage("ada", amount=9)
    fight.gm.set("ada", gauge="uses.trick", to=1)
    fight.gm.set("ada", gauge="loaded", to=0)
    fight.gm.set("ada", gauge="ap", to=1)
    fight.gm.take("ada", what="salve")
    fight.gm.condition("ada", name="poisoned")
    fight.gm.damage("cora", amount=99)
    party = merged(MergeRequest({}, party_of(fight.system, fight.state)))
    tried = Fight(finished(preparation(*party.combatants, BRAM, definitions=party.definitions)))
    ada = tried.ada
    assert (ada.hp["torso"], ada.uses, ada.loaded, ada.ap, ada.conditions) == (21, {"trick": 1}, 0, 20, ["poisoned"])
    assert [item.what for item in tried.state.fighters["ada"].gear] == ["crossbow"]
    assert tried.state.fighters["cora"].down


def test_the_gm_is_told_what_becomes_of_each_hero():
    fight = arena("A B C", ada={"main_hand": "sword"})
    cora = {"id": "cora", "name": "Cora", "side": "party", "level": 5}
    newcomers = ADA | {"id": "zoe", "name": "Zoe"}, ADA | {"id": "extra", "name": "Extra", "stand_in": True}
    swords = {"weapons": {"sword": {"kind": "one_handed", "damage": "3d12"}}}
    told = handover(fight.system, fight.state, preparation(ADA, cora, *newcomers, BRAM, definitions=swords))
    assert [remark.partition(": ")[2] for remark in told.remarks] == ["Ada, Cora.", "Zoe.", "Extra.", "sword."]
    assert list(told.overruled) == ["cora"]


def test_the_gm_is_told_of_the_piles_that_would_be_left_behind():
    fight = arena("A . B", ada={"coins": 9, "loot": ["a map"]}, chests=[{"at": [1, 0], "coins": 50}])
    fight.ada.drop_loot(coins=4)
    fight.ada.drop_loot(text="a map")
    told = handover(fight.system, fight.state, preparation(ADA, BRAM))
    assert told.remarks[-1] == "Left behind on the ground: 4 coins, a map."
