"""The newcomer's first fight shows an interrupt at once, and its hints fit its rules."""

from counterturn_server.importers.examples import examples
from counterturn_server.importers.lesson import advice, first_fight
from counterturn_server.simulation import bot_step
from tests.support.arena import Fight


def test_whatever_the_dice_the_first_thing_asked_of_the_player_is_a_defense():
    for seed in range(20):
        fight, steps = Fight(first_fight(), seed), 0
        fight.gm.start(dice=None)
        while fight.waiting is None:
            assert (fight.turn, steps < 2) == ("rook", True)
            fight.take(fight.command("rook", bot_step(fight.system, fight.table, "rook", thrifty=False)))
            steps += 1
        assert "parry" in [option.step["do"] for option in fight.options("ada") if not option.refused]


def test_the_hints_name_only_what_exists():
    hints = advice().hints
    assert {do for hint in hints for do in (hint.offers, hint.unless) if do} <= set(first_fight().system.steps)
    assert {hint.after for hint in hints if hint.after} <= {hint.id for hint in hints}
    assert examples()[advice().next_example].system is first_fight().system
