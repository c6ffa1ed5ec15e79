"""The benchmark's figures mean something only while its fight is a legal and typical one."""

from itertools import islice

import pytest

from benchmarks.workload.encounters import RULES
from benchmarks.workload.offline_fight import OfflineFight
from counterturn_projections.audience import Audience
from counterturn_server.audit.verifying import verify

COMMANDS = 250


@pytest.mark.parametrize("rules", RULES)
def test_the_fight_is_legal_and_mixed(rules):
    fight, seats, paths = OfflineFight(rules), set(), []
    for seat, by, step in islice(fight.commands(), COMMANDS):
        fight.take(seat, by, step)
        seats.add(seat)
        paths += [step["path"]] if step["do"] == "move" else []

    assert min(fight.mix[kind] for kind in ("move", "attack", "end_turn")) > 0.15 * COMMANDS
    assert fight.mix["answer"] and fight.mix["door"] and fight.mix["ability"]
    assert sum(map(len, paths)) > 3 * len(paths)
    assert len(seats) == 6
    state = fight.table.encounter
    assert len([one for one in state.fighters.values() if not one.down]) == 20
    assert 5 < len(Audience("party").knows(state).fighters) < 20
    assert len(verify(fight.log("the-keep")).stored) == fight.table.n


def test_a_seed_gives_the_same_fight_again():
    first, second = OfflineFight(RULES[0], seed=7), OfflineFight(RULES[0], seed=7)
    for command in islice(first.commands(), 40):
        assert first.take(*command) == second.take(*command)
