import msgspec
import pytest

from counterturn_projections.wire.preparing import Preparation, SaveRequest
from counterturn_server.preparing.dungeon_things import shapes_of_things
from counterturn_server.preparing.editor.phrasebook import phrasebook
from counterturn_server.preparing.excerpts import excerpt
from counterturn_server.preparing.review import review
from counterturn_server.systems import SYSTEMS
from tests.preparing.drafts import ADA, BRAM, draft
from tests.rulings.test_next_encounter import go_on
from tests.support.arena import arena

TWO_ROOMS = {"width": 9, "height": 3, "solid": [[4, 0], [4, 2]], "doors": [{"at": [4, 1]}]}
GAMES = ["action-points", "counter-actions"]


def prepared(*combatants, **changes):
    return msgspec.convert(draft(*combatants, map=TWO_ROOMS, **changes), Preparation)


def test_each_fault_names_its_thing_in_the_editors_words():
    dungeon = {
        "lights": [{"at": [0, 0]}, {"at": [4, 0]}],
        "doors": [{"at": [4, 1], "key": "lost"}],
        "traps": [{"id": "a", "kind": "pit", "tiles": [[1, 1]]}, {"id": "b", "name": "Dud", "tiles": [[2, 1]]}],
        "chests": [{"at": [1, 2], "name": "Hoard", "coins": -1}],
    }
    faults = {fault.thing: fault.text for fault in review(prepared(dungeon=dungeon)).faults}
    assert list(faults) == [("lights", 1), ("doors", 0), ("traps", 1), ("chests", 0)]
    assert faults["traps", 1].startswith("Dud: it does nothing yet")
    assert faults["chests", 0].startswith("Hoard")
    assert "`" not in "".join(faults.values())


@pytest.mark.parametrize("dungeon", [{"lights": [{"at": [0, 0]}] * 2}, {"lights": 3}, {"title": "x"}, {"traps": [1]}])
def test_a_dungeon_that_no_file_could_hold_is_a_fault(dungeon):
    assert [fault.part for fault in review(prepared(dungeon=dungeon)).faults] == ["dungeon"]


def test_a_review_works_out_groups_and_shade_despite_a_fault():
    places = {"a": [0, 0], "b": [1, 0], "c": [8, 0]}
    foes = [BRAM | {"id": id, "at": at} for id, at in places.items()]
    dungeon = {"darkness": [[5, 0, 8, 2]], "lights": [{"at": [4, 0]}]}
    found = review(prepared(ADA, *foes, BRAM | {"at": [2, 0], "group": "watch"}, dungeon=dungeon))
    assert sorted(found.groups.values()) == [("a", "b"), ("bram",), ("c",)]
    assert found.shade == ((5, 0, 8, 2),)


@pytest.mark.parametrize("rules", GAMES)
def test_every_ready_trap_is_sound_and_every_key_of_a_thing_is_within_reach(rules):
    book = phrasebook(SYSTEMS[rules])
    traps = [trap | {"tiles": [[1, 1]]} for trap in book.ready_traps]
    assert review(prepared(rules=rules, dungeon={"traps": traps})).faults == ()
    for part, shape in shapes_of_things().items():
        blanks = book.sentences[book.things[part]].blanks
        unasked = {field.encode_name for field in shape.fields} - {blank.key for blank in blanks}
        assert unasked <= {"id", "name", "at", "tiles", "tried_by"}


def test_a_foe_in_the_library_belongs_to_no_group():
    kept = excerpt(SaveRequest("foe", "Bram", prepared(BRAM | {"group": "watch"})))
    assert "group" not in kept.encounter["combatants"][0]


def test_a_trap_of_the_next_encounter_keeps_its_own_condition():
    def slowed(amount):
        return {"slowed": {"modifiers": [{"on": "speed", "amount": amount}]}}

    fight = arena("A . B", ada={"traits": ["slowed"]}, conditions=slowed(-5))
    following = arena("A . B", conditions=slowed(-10), traps=[{"tiles": [[1, 0]], "condition": "slowed"}])
    fight.gm.end_encounter()
    go_on(fight, following)
    conditions = fight.state.content.conditions
    assert conditions[fight.state.dungeon.traps[0].condition].modifiers[0].amount == -10
    assert conditions["slowed"].modifiers[0].amount == -5
