"""Random play among traps and secret doors, and twins that differ only in those that nobody finds."""

import os
from collections import Counter

import pytest

from counterturn_domain.engine.events import Declared, Ruled, TrapSprung
from counterturn_server.systems import SYSTEMS
from tests.support.invariants import Watcher
from tests.support.random_dungeons import NEAR, OF_TRAPS, trapped_file
from tests.support.random_play import Players, random_file, seated
from tests.support.twins import Twins

FIGHTS = int(os.environ.get("COUNTERTURN_RANDOM_COMMANDS", "3000")) // 1000


@pytest.mark.parametrize("rules", SYSTEMS)
def test_random_play_among_traps_keeps_every_promise_and_everybody_on_floor(rules):
    seen, tried = Counter(), Counter()
    for seed in range(FIGHTS):
        fight = seated(trapped_file(rules, seed), seed)
        players, watcher = Players(fight, seed, meddling=0.2, seen=tried), Watcher(fight)
        while fight.table.n < 80 and fight.state.phase != "ended":
            players.take_one(slips=True)
            if watcher.follow():
                assert all(fight.state.board.fits(one.at, one.size) for one in fight.state.fighters.values()), seed
                for event in fight.entries[-1][2]:
                    seen[event.step.do() if isinstance(event, Declared | Ruled) else type(event)] += 1
    assert OF_TRAPS & seen.keys()
    assert seen[TrapSprung] >= 5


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
    twins.play(40)
    assert any("searches" in line for line in twins.fights[1].told("party"))
    assert [route for route, (one, other) in twins.routes("c0-c1").items() if one != other] == []
