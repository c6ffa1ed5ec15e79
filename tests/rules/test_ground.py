"""Distance, lines, steps and large creatures."""

import pytest

from tests.support.arena import Refusal, refused
from tests.support.armory import along, ap, ca, either_system, rule, skip_to

DIAGONAL = """
    A . . . .
    . . . . .
    . . . . .
    . . . . .
    . . . . B
"""
ALTERNATING = {"diagonals": "alternating"}


@rule("G1")
@pytest.mark.parametrize(("diagonals", "feet"), [("equal", 20), ("alternating", 30)])
def test_four_diagonals_are_as_far_as_the_house_rule_says(diagonals, feet):
    fight = ap(DIAGONAL, house_rules={"diagonals": diagonals}, ada={"main_hand": "sword"})
    with pytest.raises(Refusal, match=f"Bram is {feet} ft away"):
        fight.ada.attack("bram")


@rule("G1", "C3")
@pytest.mark.parametrize("pieces", [(3,), (1, 2), (2, 1), (1, 1, 1)])
def test_alternating_diagonals_cost_the_same_however_the_path_is_split(pieces):
    fight, path = ca(DIAGONAL, house_rules=ALTERNATING), iter([(1, 1), (2, 2), (3, 3)])
    for steps in pieces:
        fight.ada.move(path=[next(path) for _ in range(steps)])
    assert fight.ada.movement == 10


@rule("G1", "A4")
def test_the_count_of_diagonals_runs_through_a_turns_moves_and_starts_afresh_on_the_next():
    fight = ap(DIAGONAL, house_rules=ALTERNATING, ada={"speed": 5})
    fight.ada.move(path=[(1, 1)])
    with refused("A4"):
        fight.ada.move(path=[(2, 2)])
    skip_to(fight, "ada")
    fight.ada.move(path=[(2, 2)])
    assert fight.ada.at == (2, 2)


@rule("G1", "G3")
def test_a_second_diagonal_into_difficult_ground_costs_fifteen_feet():
    fight = ca("A . .\n. . .\nB . ~", house_rules=ALTERNATING, bram={"main_hand": "bow"})
    fight.ada.move(path=[(1, 1), (2, 2)])
    assert fight.ada.movement == 10


@rule("G2")
@either_system
def test_no_step_or_attack_cuts_a_corner_in_either_direction(arena):
    fight = arena("A # .\n. B .")
    with refused("G7"):
        fight.ada.attack("bram")
    fight.ada.end_turn()
    with refused("G7"):
        fight.bram.attack("ada")
    with refused("G2"):
        fight.bram.move(path=[(2, 0)])


@rule("G2")
def test_creatures_block_no_line():
    fight = ap("A D C B .", ada={"main_hand": "bow"})
    fight.ada.attack("bram")
    assert fight.waiting == ("bram", "defense")


@rule("G2", "G3")
@pytest.mark.parametrize("path", [[(-1, 0)], [(0, 1)], [(2, 0)], [(0, 0)], [(1, 0), (2, 0)], []])
def test_a_step_goes_to_a_neighbor_that_is_floor(path):
    with refused("G3"):
        ap("A . # B").ada.move(path=path)


@rule("G3")
def test_difficult_ground_costs_to_enter_and_not_to_leave():
    fight = ca("A ~ . . B")
    fight.ada.move(path=along(1, 2))
    assert fight.ada.movement == 15


@rule("G4")
@either_system
def test_a_move_passes_an_ally_and_ends_on_the_down_but_on_nobody_else(arena):
    fight = arena("A C B D .")
    with refused("G4"):
        fight.ada.move(path=[(1, 0)])
    fight.gm.damage("bram", amount=99)
    with refused("G4"):
        fight.ada.move(path=along(1, 4))
    fight.ada.move(path=along(1, 2))
    assert fight.ada.at == (2, 0)


@rule("G4", "G9")
def test_a_move_cut_short_among_allies_backs_up_to_the_last_vacant_tile():
    fight = ca("A . C E B .", bram={"hidden": True})
    fight.ada.move(path=along(1, 5))
    assert (fight.ada.at, fight.ada.movement) == ((1, 0), 15)


@rule("G4")
@either_system
def test_whoever_gets_up_underfoot_takes_the_first_vacant_tile_on_a_clear_line(arena):
    fight = arena(". # .\nA B .\n. . .")
    fight.gm.damage("bram", amount=99)
    fight.ada.move(path=[(1, 1)])
    fight.gm.heal("bram", amount=1)
    assert (fight.ada.at, fight.bram.at) == ((1, 1), (0, 1))


@rule("G5")
def test_a_large_creature_must_fit_at_every_step():
    fight = ap("A . . . . .\n. . # . . B", ada={"size": 2})
    with refused("G3"):
        fight.ada.move(path=along(1, 3))


@rule("G5")
def test_a_large_creature_reaches_and_is_reached_by_its_nearest_tile():
    fight = ap("A . . .\n. . . .\n. . . .\n. . . B", ada={"size": 3})
    fight.ada.attack("bram")
    fight.bram.pass_(dice=[5, 1])
    fight.ada.end_turn()
    fight.bram.attack("ada")
    assert fight.waiting == ("ada", "defense")


@rule("G5", "G2")
def test_a_large_creature_is_seen_if_any_of_it_is():
    fight = ap("# # # B . .\nA . . . . .", ada={"main_hand": "bow"}, bram={"size": 2})
    fight.ada.attack("bram")
    assert fight.waiting == ("bram", "defense")


@rule("G5", "G3", "G4")
def test_all_of_a_large_creature_meets_ground_and_enemies():
    fight = ca("A . . . .\n. . ~ B .", ada={"size": 2})
    with refused("G4"):
        fight.ada.move(path=along(1, 2))
    fight.ada.move(path=[(1, 0)])
    assert fight.ada.movement == 20


@rule("G20", "A23")
def test_half_a_speed_rounds_down():
    fight = ap("A . . . B", ada={"speed": 29})
    fight.gm.damage("ada", amount=15, part="left_leg")
    with pytest.raises(Refusal, match="can go 14 ft"):
        fight.ada.move(path=along(1, 3))
