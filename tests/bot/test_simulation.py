import asyncio
import gc
import json
import multiprocessing
import weakref

import pytest

from counterturn_client.bot.terrain import WallIndex
from counterturn_projections.wire.simulation import Estimate
from counterturn_server.cli.simulating import simulate
from counterturn_server.cli.terminal import BadInput
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.importers.examples import examples
from counterturn_server.simulation import MOST_FIGHTS, forecast
from counterturn_server.simulation.estimates import chance, mean
from counterturn_server.simulation.fight import simulate_fight


def duel(chart="...", foe_side="foes"):
    combatants = [
        {"id": "giant", "template": "knight", "at": [0, 0], "health": 500},
        {"id": "gnat", "name": "Gnat\x1b[2J", "side": foe_side, "at": [2, 0], "health": 1},
    ]
    return json.dumps({"title": "Duel\x1b[2J", "rules": "counter-actions", "map": chart, "combatants": combatants})


@pytest.mark.parametrize("name", ["toll-house", "flooded-crypt"])
async def test_the_seed_alone_fixes_the_result(name):
    setup = examples()[name].setup
    alone = await forecast(setup, 10, 7, cores=1)
    assert await forecast(setup, 10, 7, cores=3) == alone
    assert (await forecast(setup, 10, 8)).casualties != alone.casualties


async def test_it_counts_winners_rounds_and_the_fallen_and_tells_its_progress():
    told = []
    result = await forecast(parse_encounter(duel(), "json").setup, 9, progress=told.append, cores=1)
    assert [(odds.side, odds.wins.value) for odds in result.sides] == [("party", 1), ("foes", 0)]
    assert [(one.id, one.falls.value) for one in result.casualties] == [("giant", 0), ("gnat", 1)]
    assert sum(result.won_in_round) == 9
    assert told == [4, 8, 9]


async def test_sides_that_cannot_meet_are_a_stalemate():
    result = await forecast(parse_encounter(duel(".#."), "json").setup, 2, 1)
    assert (result.stalemate.value, result.rounds, result.won_in_round) == (1, None, ())


async def test_cancelling_ends_its_processes():
    others, begun = set(multiprocessing.active_children()), asyncio.Event()
    task = asyncio.create_task(forecast(examples()["toll-house"].setup, MOST_FIGHTS, progress=lambda _: begun.set()))
    await begun.wait()
    assert set(multiprocessing.active_children()) - others
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    async with asyncio.timeout(120):
        while set(multiprocessing.active_children()) - others:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def test_margins_of_error():
    assert chance(50, 100) == Estimate(0.5, 0.4038, 0.5962)
    assert chance(0, 100) == Estimate(0, 0, 0.037)
    assert mean([4, 6] * 50) == Estimate(5, 4.803, 5.197)


def test_the_command_charts_the_result_and_keeps_names_inert(tmp_path, capsys):
    (file := tmp_path / "duel.json").write_text(duel())
    simulate(file, 4, 1, as_json=False)
    printed = capsys.readouterr().out
    assert f"{'█' * 30} 100.0%  (51.0% to 100.0%)" in printed
    assert r"Gnat\x1b[2J (foes)" in printed
    assert r"Duel\x1b[2J" in printed
    simulate(file, 4, 1, as_json=True)
    assert json.loads(capsys.readouterr().out)["sides"][0]["wins"]["value"] == 1


@pytest.mark.parametrize(("side", "fights", "cause"), [("party", 5, "two sides"), ("foes", 0, "from 1 to 100,000")])
def test_the_command_refuses_what_is_no_fight(tmp_path, side, fights, cause):
    (file := tmp_path / "duel.json").write_text(duel(foe_side=side))
    with pytest.raises(BadInput, match=cause):
        simulate(file, fights, None, as_json=False)


def test_what_the_bot_works_out_about_a_map_is_dropped_with_the_map():
    def wall_indexes():
        gc.collect()
        return weakref.WeakSet(one for one in gc.get_objects() if type(one) is WallIndex)

    earlier = wall_indexes()
    encounter = parse_encounter(duel("." * 37), "json")
    simulate_fight(encounter.system, encounter.setup, 1, 0)
    made = wall_indexes() - earlier
    assert len(made) == 1
    del encounter
    gc.collect()
    assert not made
