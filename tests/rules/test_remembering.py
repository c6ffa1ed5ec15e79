"""What the log holds of a side's memory, and the lights that a side remembers (G36, G43)."""

import msgspec
import pytest

from counterturn_domain.engine.events import Remembered
from counterturn_domain.engine.events.remembering import memories_due
from tests.support.arena import arena
from tests.support.armory import rule

TWO_ROOMS = """
A . . # . . .
. . . + . . .
"""


def hall_of_chests(count):
    """The bytes of memory that are logged as Ada walks past so many chests in the dark."""
    chests = [{"at": [x, 1]} for x in range(count)]
    fight = arena(f"A {'. ' * count}\n. {'. ' * count}", fog=True, dark=True, chests=chests, staging=True)
    fight.gm.explore()
    for x in range(1, count):
        fight.ada.move(path=[(x, 0)])
    assert len(fight.view("party").chests) == count
    logged = [event for _, _, events in fight.entries for event in events if isinstance(event, Remembered)]
    return len(msgspec.json.encode(logged))


def test_the_log_grows_no_faster_than_what_is_seen():
    assert hall_of_chests(80) < 4.5 * hall_of_chests(20)


def test_what_is_logged_adds_up_to_what_is_remembered():
    fight = arena(TWO_ROOMS, fog=True, chests=[{"at": [2, 0]}, {"at": [1, 1]}], lights=[{"at": [0, 1]}], staging=True)
    fight.gm.explore()
    fight.gm.move_chest(at=(2, 0), to=(1, 0))
    fight.gm.chest_lid(at=(1, 1), to="open")
    fight.gm.remove_light(at=(0, 1))
    fight.gm.door(at=(3, 1), to="open")
    fight.gm.door(at=(3, 1), to="closed")
    state = fight.state
    for due in memories_due(state, ["party"]):
        state = due.change(state)
    memory = state.memories["party"]
    assert [(chest.at, chest.open) for chest in memory.things.chests] == [((1, 0), False), ((1, 1), True)]
    assert (memory.things.lights, memory.map.opened, memories_due(state, ["party"])) == ((), (), [])


def lights(fight):
    lighting = fight.view("party").lighting
    return [light.at for light in lighting.lights] if lighting else []


@rule("G43")
@pytest.mark.parametrize("dark", [False, True])
def test_a_standing_light_is_remembered_as_it_was_last_seen(dark):
    fight = arena(TWO_ROOMS, fog=True, dark=dark, lights=[{"at": [6, 1], "radius": 5}], staging=True)
    fight.gm.explore()
    fight.ada.move(path=[(1, 1), (2, 1)])
    assert lights(fight) == []
    fight.ada.open(at=(3, 1))
    fight.ada.close(at=(3, 1))
    assert lights(fight) == [(6, 1)]
    fight.gm.remove_light(at=(6, 1))
    assert lights(fight) == [(6, 1)]
    fight.ada.open(at=(3, 1))
    assert lights(fight) == []
