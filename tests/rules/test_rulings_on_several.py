"""One ruling on several combatants: all or nothing, one entry, one undo, and no more told than of each alone."""

import pytest

from counterturn_domain.engine.commands.rulings.base import SharedRuling
from counterturn_projections.offers.seat_offer import rulings
from tests.rules.test_interrupts import table
from tests.support.arena import Refusal, arena

GAMES = pytest.mark.parametrize("rules", ["action-points", "counter-actions", "srd5"])
ROOM = "A . B . C . D"
FOES = {who: {"side": "foes"} for who in ("bram", "cora", "dov")}


def room(rules="action-points"):
    return arena(ROOM, rules, **FOES)


def offered(fight, target, *also):
    return {option.label: option for option in rulings(fight.system, fight.table, target, also)}


@GAMES
def test_it_is_one_entry_which_one_undo_takes_back(rules):
    fight = room(rules)
    before, entries = fight.state, fight.table.n
    fight.gm.damage("bram", also=["cora", "bram"], amount=1)
    assert [fight.bram.unharmed, fight.cora.unharmed, fight.dov.unharmed] == [False, False, True]
    assert fight.table.n == entries + 1
    fight.gm.undo()
    assert fight.state.fighters == before.fighters


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ({"do": "damage", "amount": 1, "also": ["nobody"]}, "no combatant 'nobody'"),
        ({"do": "lift", "name": "prone", "also": ["cora"]}, "Cora has no condition"),
        ({"do": "place", "at": [1, 0], "also": ["cora"]}, "several at once"),
    ],
)
def test_if_it_fails_for_one_it_is_made_on_none(step, why):
    fight = room()
    fight.gm.condition("bram", name="prone")
    before = fight.state
    with pytest.raises(Refusal, match=why):
        fight.gm.do(step["do"], "bram", **{key: value for key, value in step.items() if key != "do"})
    assert fight.state == before


def test_a_side_is_told_nothing_of_one_that_it_does_not_see():
    told = []
    for targets in (["bram", "dov"], ["cora", "bram", "dov"]):
        fight = room()
        fight.gm.hide("cora")
        fight.gm.damage(targets[0], also=targets[1:], amount=3, reason="a trap of Cora's")
        told.append(fight.told("party", last=1))
    assert told[0] == told[1]
    assert told[1][0] == "The GM deals damage to Bram and Dov."
    assert "Cora" not in str(told[1])


def test_dice_are_rolled_for_each():
    fight = room("counter-actions")
    fight.gm.damage("bram", also=["cora"], amount="1d4", dice=[1, 3])
    assert fight.bram.health - fight.cora.health == 2


def test_removing_the_one_whose_turn_it_is_with_the_next_passes_the_turn_over_both():
    fight = room()
    fight.gm.remove("ada", also=["bram"])
    assert (list(fight.state.fighters), fight.turn) == (["cora", "dov"], "cora")


def test_a_prompt_that_it_sets_off_for_one_does_not_hold_up_the_others():
    fight = table(heeds="TookDamage")
    before = fight.state.fighters["ada"].gauges
    fight.gm.damage("bram", also=["ada"], amount=1)
    assert fight.waiting is not None
    assert fight.state.fighters["ada"].gauges != before
    fight.bram.pass_()
    assert fight.waiting is None


def test_a_form_that_fits_only_some_is_for_those():
    fight = room()
    fight.gm.hide("cora")
    options = offered(fight, "bram", "cora", "dov")
    assert (options["Hide"].step, options["Hide"].note) == (
        {"do": "hide", "target": "bram", "also": ["dov"]},
        "2 of the 3",
    )
    assert options["Reveal"].step == {"do": "hide", "target": "cora", "hidden": False}
    assert options["Damage"].step == {"do": "damage", "target": "bram", "also": ["cora", "dov"]}
    assert "Place" not in options


@GAMES
def test_all_that_is_offered_on_several_can_be_made_on_several_and_few_are_common(rules):
    fight = room(rules)
    kinds = [fight.system.steps[option.step["do"]] for option in offered(fight, "bram", "cora").values()]
    assert all(issubclass(kind, SharedRuling) and kind.for_several for kind in kinds)
    common = sorted((it.common, label) for label, it in offered(fight, "bram").items() if it.common)
    assert [label for _, label in common] == ["Damage", "Heal", "Add a condition", "Place", "Hide", "Declare dead"]
