"""What holds after every command of a random evening in three rooms: exploring, and one fight after another."""

import os
from collections import Counter
from random import Random

import pytest

from counterturn_domain.engine.events import Declared, GroupSet, TurnBegan
from counterturn_server.systems import SYSTEMS
from tests.support.invariants import Watcher
from tests.support.random_play import Players, random_file, seated

EVENINGS = int(os.environ.get("COUNTERTURN_RANDOM_COMMANDS", "3000")) // 1000
ROOMS = """
...#...#..
...+...+..
...#...#..
...#...#..
.#.###+#..
..........
.......#..
"""
PLACES = [(0, 0), (1, 1), (2, 1), (4, 0), (6, 3), (9, 0)]


def evening(rules, seed):
    file = random_file(rules, seed) | {"map": ROOMS, "fog": seed % 2 == 0}
    for sheet, at in zip(file["combatants"], PLACES, strict=True):
        sheet["at"] = at
    fight = seated(file, seed)
    fight.gm.explore()
    return fight


def check_the_course_of_play(fight, seen):
    before, _, events = fight.entries[-1]
    state = fight.state
    assert set(state.dormant) <= set(state.fighters)
    if state.phase == "exploring" and not state.waiting:
        assert (state.turn, state.round, state.passed) == (None, 0, ())
    if state.phase == "fighting" and not state.waiting:
        assert state.turn not in state.dormant
    if before.encounter.phase == "exploring" == state.phase:
        assert not any(isinstance(event, TurnBegan) for event in events)
        seen["explored"] += any(isinstance(event, Declared) for event in events)
    seen["woke"] += any(isinstance(event, GroupSet) and not event.group for event in events)
    seen["later fights"] += state.phase == "fighting" and state.fights_over > 0


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_random_evening_keeps_every_promise(rules):
    seen, tried = Counter(), Counter()
    for seed in range(EVENINGS):
        fight, random = evening(rules, seed), Random(seed)
        players, watcher = Players(fight, seed, seen=tried), Watcher(fight)
        for _ in range(100):
            try:
                if fight.state.phase == "fighting" and not fight.waiting and random.random() < 0.1:
                    fight.gm.explore(dice=None)
                else:
                    players.take_one(slips=True)
                if watcher.follow():
                    check_the_course_of_play(fight, seen)
            except Exception as error:
                error.add_note(f"in evening({rules!r}, {seed})")
                raise
            if fight.state.phase == "ended":
                break
    assert set(+seen) == {"explored", "woke", "later fights"}
