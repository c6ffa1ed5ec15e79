"""Random fights on a yard that has traps, secret doors and keys."""

import json

from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.traps.faults import trap_faults
from counterturn_domain.engine.traps.ready_made import completed
from counterturn_server.importers.encounter_file import parse_encounter
from tests.support.ability_fights import file_with_abilities, writer_for
from tests.support.random_abilities import CONDITIONS, SPELLS
from tests.support.random_play import FLOOR

OF_DUNGEONS = {
    *("disarm_trap", "lock", "remove_trap", "arm_trap", "reveal_trap", "spring_trap", "reveal_door"),
    *("stock_chest", "chest_lid", "move_chest", "remove_chest", "move_room"),
    *("lead", "wake", "ask_to_rest", "grant_rest"),
}
"""The steps that seldom or never come up on the plain yard. `test_random_traps.py` holds that each does here."""

NEAR = [(x, y) for x, y in FLOOR if x < 7 and y < 4]


def trapped_file(rules, seed):
    """A file with generated abilities, and with traps that have generated effects. Every other one has fog."""
    file, writer = file_with_abilities(rules, seed), writer_for(rules, seed + 1_000)
    file["items"]["key"] = {}
    for sheet in file["combatants"]:
        sheet["pack"] = [*sheet.get("pack", ()), "key"]
    file |= {"fog": seed % 2 == 1, "doors": [{"at": (3, 2), "key": "key"}, {"at": (7, 4), "secret": True, "find": 3}]}
    file["traps"] = [
        {"kind": kind, "tiles": writer.few(NEAR), "find": 3} for kind in writer.few(("pit", "gas", "lava"))
    ]
    file["traps"].append({"tell": "A bell rings.", "tiles": writer.few(NEAR)})
    system, setup = writer.system, parse_encounter(json.dumps(file), "json").setup
    while len(file["traps"]) < 8:
        file["traps"].append(_trap(writer))
        trap = completed(system, system.codec.convert(file["traps"][-1], Trap), ())
        if any(trap_faults(system, setup.content, setup.board.plan, (trap,))):
            file["traps"].pop()
    return file


def _trap(writer):
    trap = {"tiles": writer.few(NEAR, 4), "effects": writer.several(lambda: writer.effect(None, SPELLS, 0))}
    trap |= writer.some(0.7, once=[False], from_=NEAR)
    moments = ("step", "turn_start", ["enters", "turn_end"])
    return trap | writer.some(
        0.3, hidden=[False], when=moments, condition=CONDITIONS, difficulty=[8], spares=[["foes"]]
    )
