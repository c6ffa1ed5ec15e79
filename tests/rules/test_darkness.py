"""Darkness, lights, torches and seeing in the dark."""

import pytest

from counterturn_domain.engine.model.knowledge import known
from counterturn_projections.audience import Audience
from counterturn_projections.views.map_queries import sight
from counterturn_server.importers.errors import UnusableFile
from tests.support.arena import Refusal, arena, refused
from tests.support.armory import rule

HALL = "A . . . . . . . . B"
TORCH = {"belt": ["torch"]}


def sees_bram(fight):
    return "bram" in fight.view("party").tokens


def columns_seen(fight):
    return [x for x, _ in sight(fight.table, Audience("party"))]


@rule("G28")
def test_a_map_is_lit_unless_it_is_made_dark_and_then_only_the_adjacent_is_seen():
    fight = arena(HALL, lights=[{"at": [0, 0], "radius": 5}])
    assert sees_bram(fight)
    fight.gm.set_darkness(dark=True)
    assert (sees_bram(fight), columns_seen(fight)) == (False, [0, 1])
    assert "The GM makes the map dark." in fight.told("party")
    fight.gm.place("bram", at=(1, 0))
    assert sees_bram(fight)


@rule("G28")
def test_what_is_lit_is_seen_from_the_dark_and_not_the_other_way():
    fight = arena(HALL, dark=True, lights=[{"at": [8, 0], "radius": 5}])
    assert columns_seen(fight) == [0, 1, 7, 8, 9]
    assert "ada" not in fight.view("foes").tokens


@rule("G28")
@pytest.mark.parametrize(("feet", "seen"), [(40, False), (45, True)])
def test_a_sheet_or_a_condition_gives_sight_in_the_dark(feet, seen):
    assert sees_bram(arena(HALL, dark=True, ada={"dark_sight": feet})) == seen
    conditions = {"owl_eyed": {"dark_sight": feet}}
    assert sees_bram(arena(HALL, dark=True, ada={"traits": ["owl_eyed"]}, conditions=conditions)) == seen


@rule("G28", "G7")
def test_an_ally_who_sees_in_the_dark_gives_nobody_else_a_target():
    sling = {"sling": {"damage": "1d4", "range": 100}}
    fight = arena(
        "A C . . B", "counter-actions", dark=True, ada={"main_hand": "sling"}, cora={"dark_sight": 60}, weapons=sling
    )
    assert sees_bram(fight)
    with refused("G7"):
        fight.ada.attack("bram")


@rule("G28")
def test_a_part_of_a_lit_map_can_be_dark_and_a_part_of_a_dark_one_lit():
    fight = arena(HALL, darkness=[[4, 0, 9, 0]])
    assert columns_seen(fight) == [0, 1, 2, 3]
    fight.gm.set_darkness(dark=True)
    fight.gm.set_darkness(dark=False, at=(9, 0), to=(8, 0))
    assert columns_seen(fight) == [0, 1, 8, 9]
    assert fight.view().lighting.shade == ((0, 0, 7, 0),)
    assert fight.view("party").lighting.shade == ((0, 0, 1, 0),)


@rule("G43")
def test_walls_and_closed_doors_stop_light():
    fight = arena("A . . D + B", dark=True, lights=[{"at": [5, 0], "radius": 10}], dov={"initiative": 30})
    assert "dov" not in fight.view("party").tokens
    fight.dov.open(at=(4, 0))
    assert columns_seen(fight) == [0, 1, 3, 4, 5]


@rule("G43")
@pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
def test_a_torch_is_lit_carried_dropped_and_put_out(rules):
    fight = arena(HALL, rules, dark=True, ada=TORCH, staging=True)
    fight.ada.light(item="torch")
    assert columns_seen(fight) == [0, 1, 2, 3, 4]
    assert "ada" in fight.view("foes").tokens
    with refused("G43"):
        fight.ada.light(item="torch")
    fight.ada.move(path=[(x, 0) for x in range(1, 6)])
    assert sees_bram(fight)
    fight.ada.drop(item="torch")
    fight.ada.move(path=[(4, 0)])
    assert sees_bram(fight)
    fight.ada.put_out(item="torch")
    assert columns_seen(fight) == [3, 4, 5]


@rule("G43")
@pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
def test_lighting_a_torch_is_offered_first_in_the_dark_and_using_it_up_never(rules):
    in_the_dark, by_day = (
        [option.step["do"] for option in arena(HALL, rules, dark=dark, ada=TORCH).options("ada")]
        for dark in (True, False)
    )
    assert in_the_dark[0] == "light"
    assert "light" in by_day[1:]
    assert "use" not in in_the_dark + by_day


@rule("G28", "G42")
def test_no_eye_is_sharp_enough_to_spot_a_hider_in_the_dark():
    for dark in (True, False):
        fight = arena("A . . # .\n. . . . B", "counter-actions", dark=dark)
        fight.gm.place("ada", at=(4, 0))
        fight.gm.place("bram", at=(0, 0))
        fight.ada.try_to_hide(dice=[1])
        fight.ada.move(path=[(4, 1)])
        assert fight.state.fighters["ada"].hidden == dark


@rule("G43")
def test_a_creature_can_start_with_a_torch_burning_or_shine_by_a_condition():
    assert sees_bram(arena(HALL, dark=True, bram=TORCH | {"lit": True}))
    fight = arena(HALL, dark=True, bram={"conditions": ["aglow"]}, conditions={"aglow": {"light": 5}})
    assert columns_seen(fight) == [0, 1, 8, 9]


@rule("G43", "G9")
def test_a_light_round_a_corner_is_known_only_by_what_it_lights():
    drawing = "A . . . B\n# # # # .\n# # # # D"
    by_lamp = arena(drawing, dark=True, lights=[{"at": [4, 2], "radius": 10}])
    by_torch = arena(drawing, dark=True, dov=TORCH | {"lit": True})
    for fight in (by_lamp, by_torch):
        seen = known(fight.state, "party")
        assert seen.dungeon.lights == fight.view("party").lighting.lights == ()
        assert seen.space.sees(seen.fighters["ada"], seen.fighters["bram"])
    assert by_lamp.view("party").lighting == by_torch.view("party").lighting


@rule("G43", "G9")
def test_darkness_that_a_side_has_no_line_to_tells_it_nothing():
    plain, other = arena("A . # . B"), arena("A . # . B", darkness=[[3, 0, 4, 0]], lights=[{"at": [3, 0]}])
    assert plain.view("party").lighting is other.view("party").lighting is None
    assert known(plain.state, "party").dungeon == known(other.state, "party").dungeon


@rule("G43")
def test_the_gm_adds_moves_and_removes_lights_unheard_and_can_undo_that():
    fight = arena(HALL, dark=True)
    fight.gm.set_light(at=(9, 0), radius=0)
    assert columns_seen(fight) == [0, 1, 9]
    fight.gm.move_light(at=(9, 0), to=(5, 0))
    assert columns_seen(fight) == [0, 1, 5]
    fight.gm.remove_light(at=(5, 0))
    assert not any("light" in line for line in fight.told("party"))
    with pytest.raises(Refusal, match="no light"):
        fight.gm.remove_light(at=(5, 0))
    fight.gm.undo()
    assert columns_seen(fight) == [0, 1, 5]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"lights": [{"at": [10, 0]}]}, "off the map"),
        ({"lights": [{"at": [1, 0]}, {"at": [1, 0]}]}, "two lights"),
        ({"darkness": [[3, 0, 1, 0]]}, "left, top, right and bottom"),
        ({"ada": {"lit": True}}, "no torch"),
    ],
)
def test_a_file_with_an_impossible_light_is_refused(keys, cause):
    with pytest.raises(UnusableFile, match=cause):
        arena(HALL, **keys)
