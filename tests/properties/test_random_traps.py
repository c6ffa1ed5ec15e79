"""Random play among traps and secret doors, and twins that differ only in those that nobody finds."""

import os
from collections import Counter

import pytest

from counterturn_domain.engine.events import Declared, Ruled, TrapSprung
from counterturn_server.systems import SYSTEMS
from tests.support.invariants import Watcher, check_invariants
from tests.support.random_dungeons import NEAR, OF_DUNGEONS, trapped_file
from tests.support.random_play import Players, random_file, seated
from tests.support.twins import Twins

FIGHTS = int(os.environ.get("COUNTERTURN_RANDOM_COMMANDS", "3000")) // 1000
BY_THE_DOOR = [(x, y) for x in (2, 4) for y in (1, 2, 3)]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_random_play_among_traps_keeps_every_promise_and_everybody_on_floor(rules):
    sprung, tried = 0, Counter()
    for seed in range(3 * FIGHTS):
        if seed >= FIGHTS and sprung >= 5:
            break
        fight = seated(trapped_file(rules, seed), seed)
        players, watcher = Players(fight, seed, meddling=0.2, seen=tried), Watcher(fight)
        while fight.table.n < 80 and fight.state.phase != "ended":
            players.take_one(slips=True)
            if watcher.follow():
                assert all(fight.state.board.fits(one.at, one.size) for one in fight.state.fighters.values()), seed
                sprung += sum(isinstance(event, TrapSprung) for event in fight.entries[-1][2])
    assert sprung >= 5


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_step_of_a_dungeon_comes_up_and_all_that_is_offered_is_accepted(rules):
    unmet = set(OF_DUNGEONS)
    for seed in range(40):
        file = trapped_file(rules, seed)
        for sheet, at in zip(file["combatants"], BY_THE_DOOR, strict=True):
            sheet |= {"at": at, "size": 1}
        file["traps"].append({"kind": "pit", "tiles": [(1, 2), (5, 2)], "found_by": ["party", "foes", "beasts"]})
        file["combatants"][-1]["group"] = "guards"
        fight = seated(file | {"chests": [{"at": (0, 0)}, {"at": (9, 0)}], "rooms": [{"at": (0, 0)}]}, seed)
        fight.gm.door(at=(3, 2), to="closed")
        fight.gm.explore(dice=None)
        players = Players(fight, seed, meddling=0.5, disputes=0)
        while unmet and fight.table.n < 50 and fight.state.phase != "ended":
            players.seen = Counter(fight.system.steps.keys() - unmet)
            players.take_one()
            check_invariants(fight)
            unmet -= {event.step.do() for event in fight.entries[-1][2] if isinstance(event, Declared | Ruled)}
        if not unmet:
            break
    assert unmet == set()


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_trap_or_a_secret_door_that_nobody_finds_changes_no_byte(rules, fog):
    plain = random_file(rules, 1) | {"fog": fog}
    harmless = {"tiles": NEAR, "find": 999, "spares": ["party", "foes", "beasts"]}
    secret = plain | {
        "map": plain["map"].replace("...#..~~", "...+..~~"),
        "items": {"skeleton_key": {}},
        "doors": [{"at": (3, 1), "secret": True, "find": 999, "key": "skeleton_key"}],
        "traps": [harmless | {"kind": "pit"}, harmless | {"condition": "prone", "when": "turn_start"}],
    }
    twins = Twins.of([seated(plain, 1), seated(secret, 1)], 1)
    twins.connect()
    twins.start()
    while twins.fights[0].turn != "c0":
        twins.each(lambda fight, _: fight[fight.turn].end_turn(dice=None))
    twins.each(lambda fight, _: fight["c0"].search(dice=None))
    twins.play(40)
    assert any("searches" in line for line in twins.fights[1].told("party"))
    assert [route for route, (one, other) in twins.routes("c0-c1").items() if one != other] == []
