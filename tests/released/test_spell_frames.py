"""The frames of spells, as the released version stored them beneath a prompt, still run."""

import pytest
from msgspec.structs import replace

from counterturn_domain.engine.model.stack import StoredFrame
from counterturn_domain.values import OneOf
from tests.support.arena import arena

RAM = {"name": "ram", "damage": "1d8", "condition": "prone"}
QUAKE = {"name": "quake", "damage": "1d6", "condition": "prone", "area": 5}
AREA = {"id": "9.0", "caster": "ada", "center": [2, 0], "power": QUAKE}
ROLLED = [{"who": "ada", "purpose": "attack", "natural": 9, "total": 9}]


@pytest.mark.parametrize(
    ("stored", "dice", "health"),
    [
        ({"stage": "release", "who": "ada", "power": RAM, "target": "bram"}, [9, 2, 5], 15),
        ({"stage": "release", "who": "ada", "power": RAM, "target": "bram", "kept": ROLLED}, [2, 5], 15),
        ({"stage": "release", "who": "ada", "power": QUAKE, "center": [2, 0]}, [4, 1], 16),
        ({"stage": "sear", "who": "ada", "power": RAM, "target": "bram", "critical": True}, [5, 6], 9),
        ({"stage": "burst", "who": "ada", "area": AREA}, [4, 1], 16),
        ({"stage": "save", "who": "bram", "area": AREA, "damage": 3}, [1], 17),
    ],
)
def test_a_stored_frame_resumes(stored, dice, health):
    spells, bram = {"ram": RAM, "quake": QUAKE}, {"orders": {"protect": "never"}}
    fight = arena("A . B\nD . .", "counter-actions", spells=spells, ada={"spells": list(spells)}, bram=bram)
    fight.ada.cast("bram", spell="ram")
    assert fight.waiting == ("dov", "feint")
    prompt, release = fight.state.waiting.stack
    frame = replace(fight.system.codec.convert(stored, OneOf[StoredFrame]), chain=release.chain)
    state = replace(fight.state, waiting=replace(fight.state.waiting, stack=(prompt, frame)))
    fight.table = replace(fight.table, latest=replace(fight.table.latest, encounter=state))
    fight.dov.pass_(dice=dice)
    assert (fight.bram.health, fight.bram.conditions) == (health, ["prone"])
