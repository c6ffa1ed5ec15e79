"""Routes of a mover who can go further than a list of them should."""

from random import Random

import pytest

from counterturn_domain.engine.mechanics import paths
from counterturn_domain.engine.scene import Scene
from tests.support.arena import arena


def scene_on(rows, **more):
    rows[0][0] = "A"
    fight = arena("\n".join(map(" ".join, rows)), "counter-actions", ada={"speed": 2000}, **more)
    fight.ada.run()
    return Scene.of(fight.system, fight.state, "ada", "turn")


def test_the_list_ends_at_its_limit_and_a_route_to_any_tile_can_still_be_had():
    scene = scene_on([["."] * 200 for _ in range(200)])
    steps = [len(path) for path, _ in paths.routes(scene)]
    assert sum(steps[:-1]) < paths.MOST_STEPS_LISTED <= sum(steps)
    ((path, feet),) = paths.routes_to(scene, (199, 120))
    assert (path[-1], feet) == ((199, 120), 995)
    assert not any(paths.path_objections(scene, path))


@pytest.mark.parametrize("diagonals", ["equal", "alternating"])
def test_the_route_to_one_tile_is_as_cheap_as_the_listed_one(diagonals):
    random = Random(3)
    scene = scene_on([random.choices("#~.", (1, 2, 8), k=9) for _ in range(9)], house_rules={"diagonals": diagonals})
    listed = {path[-1]: feet for path, feet in paths.routes(scene)}
    assert len(listed) > 40
    found = {(x, y): feet for x in range(9) for y in range(9) for _, feet in paths.routes_to(scene, (x, y))}
    assert found == listed
