"""Questions are answered for the seat that asks, and are never logged."""

from counterturn_projections.wire.messages import AskArea
from tests.support.served_table import take


async def test_a_route_can_be_walked_and_a_ruling_made_as_they_are_given(duel):
    ada = await duel.player("ada")
    before = await duel.entries()

    route = next(route for route in await ada.routes("ada", via=((2, 1),)) if route.path[-1] == (5, 1))
    pause = next(option for option in await duel.gm.rulings() if option.label == "Pause")
    assert {(1, 1), (5, 3)} <= set(await ada.sight())
    assert await duel.gm.rulings("bram")

    assert await duel.entries() == before
    await take(ada, "ada", {"do": "move", "path": route.path})
    await take(duel.gm, "gm", pause.step)
    assert (duel.gm.view.tokens["ada"].at, duel.gm.view.paused) == ((5, 1), True)


async def test_an_area_is_told_only_around_the_floor_and_up_to_its_limit(duel):
    ada = await duel.player("ada")
    assert set(await ada.area((1, 1), 5)) == {(1, 1), (2, 1), (1, 2), (2, 2)}
    for at, feet in (((0, 1), 5), ((-1, 1), 5), ((999, 1), 5), ((1, 1), 2_005), ((1, 1), -5)):
        assert (await ada.request(AskArea(id="area", at=at, feet=feet))).fault == "malformed"
