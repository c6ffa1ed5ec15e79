"""The benchmark's figures mean something only while its fight is a legal and typical one."""

from itertools import islice

import pytest

from benchmarks.workload.encounters import RULES
from benchmarks.workload.offline_fight import Sitting
from counterturn_projections.audience import Audience
from counterturn_server.audit.verifying import verify

COMMANDS = 250


@pytest.mark.parametrize("rules", RULES)
def test_the_fight_is_legal_and_mixed(rules):
    sitting, seats, paths = Sitting(rules), set(), []
    for seat, by, step in islice(sitting.commands(), COMMANDS):
        sitting.take(seat, by, step)
        seats.add(seat)
        paths += [step["path"]] if step["do"] == "move" else []

    assert min(sitting.mix[kind] for kind in ("move", "attack", "end_turn")) > 0.15 * COMMANDS
    assert sitting.mix["answer"] and sitting.mix["door"]
    assert sum(map(len, paths)) > 3 * len(paths)
    assert len(seats) == 6
    state = sitting.table.encounter
    assert len([one for one in state.fighters.values() if not one.down]) == 20
    assert 5 < len(Audience("party").knows(state).fighters) < 20
    assert len(verify(sitting.log("the-keep")).stored) == sitting.table.n


def test_a_seed_gives_the_same_fight_again():
    first, second = Sitting(RULES[0], seed=7), Sitting(RULES[0], seed=7)
    for command in islice(first.commands(), 40):
        assert first.take(*command) == second.take(*command)
