"""Random play with no map keeps every promise that play on a map does, and never speaks of a tile.

COUNTERTURN_NO_MAP_FIGHTS sets how many fights each game gets.
"""

import os
import re
from collections import Counter

import msgspec
import pytest

from counterturn_domain.engine.events import Declared, Ruled
from counterturn_projections.offers.seat_offer import rulings
from counterturn_server.systems import SYSTEMS
from tests.properties.test_random_abilities import ENDINGS, check_the_log
from tests.properties.test_secrecy import CANARY, PLAYERS, verdict
from tests.support.ability_fights import CHECKS, GAMES, file_with_abilities, outside_games  # noqa: F401
from tests.support.auditor import Auditor
from tests.support.invariants import Watcher
from tests.support.random_play import Players, random_file, without_a_map

pytestmark = pytest.mark.usefixtures("outside_games")

FIGHTS = int(os.environ.get("COUNTERTURN_NO_MAP_FIGHTS", "1"))
A_TILE = re.compile(r"(?<!\"slots\":)\[-?\d+, ?-?\d+\]")


def check_closeness(state):
    for who, near in state.closeness.close.items():
        assert who in state.fighters
        assert all(other != who and who in state.closeness.of(other) for other in near)
    assert len({one.at for one in state.fighters.values()}) == len(state.fighters)


def check_no_tile_is_shown(fight):
    view, options = fight.view(), [option for menu in fight.offer().menus for option in menu.options]
    options += [it for who in (None, fight.turn) for it in rulings(fight.system, fight.table, who)]
    assert not [field for option in options for field in option.fields if field.kind in ("tile", "tiles", "path")]
    shown = [view.tokens, view.vitals, view.sheets, view.ground, view.zones, view.absent, view.waiting, view.lighting]
    shown.append(view.chests)
    sent = msgspec.json.encode(
        [shown, [(it.label, it.step, it.refused, it.hint) for it in options], fight.told(last=1)]
    )
    assert not A_TILE.findall(sent.decode())


def play(fight, seed, commands, tried):
    players, watcher, auditor = Players(fight, seed, seen=tried), Watcher(fight), Auditor(fight, Counter())
    for _ in range(commands):
        players.take_one(slips=True)
        if watcher.follow():
            auditor.follow()
            check_closeness(fight.state)
            check_no_tile_is_shown(fight)
        if fight.state.phase == "ended" or len(fight.state.fighters) > 14:
            break
    check_the_log(fight)


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_random_play_keeps_every_promise(rules, seed):
    play(without_a_map(random_file(rules, seed), seed), seed, 80, Counter(ENDINGS))


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("rules", GAMES)
def test_random_play_with_abilities_keeps_every_promise(rules, seed):
    play(without_a_map(file_with_abilities(rules, seed), seed), seed, 40, Counter(ENDINGS))


@pytest.mark.parametrize("rules", CHECKS)
def test_the_steps_that_differ_come_up_and_all_that_is_offered_is_accepted(rules):
    system, tried, seen = SYSTEMS[rules], Counter(), set()
    wanted = {"closeness", "move", "attack", "add", "add_reinforcements", "pick_up", "try_to_hide", "ready", "explore"}
    for seed in range(100, 130):
        fight = without_a_map(random_file(rules, seed), seed)
        players = Players(fight, seed, seen=tried, meddling=0.2, disputes=0)
        for _ in range(100):
            players.take_one()
        seen |= {it.step.do() for _, _, events in fight.entries for it in events if isinstance(it, Declared | Ruled)}
        if wanted <= seen:
            break
    assert wanted <= seen
    assert not [do for do in tried if system.steps[do].needs_map]


def shown(fight):
    seats = [seat.id for seat in fight.table.seats.values() if seat.role == "player"]
    return fight.view("party"), [fight.offer(seat).menus for seat in seats]


def probes():
    for who in ("xyzzy", "nobody", "c3"):
        yield from ({"do": "move", "leaves": [who]}, {"do": "move", "enters": [who]}, {"do": "attack", "target": who})
    yield {"do": "try_to_hide"}


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("rules", CHECKS)
def test_a_hidden_creature_changes_nothing_that_a_player_is_shown_however_close_it_is(rules, seed):
    fight = without_a_map(file_with_abilities(rules, seed) if seed % 2 else random_file(rules, seed), seed)
    players, compared = Players(fight, seed, meddling=0), 0
    for _ in range(200):
        players.take_one()
        if fight.turn not in PLAYERS or fight.waiting:
            continue
        other = fight.branch()
        other.gm.add(**CANARY, hidden=True, initiative=-50)
        other.gm.closeness(fight.turn, to="xyzzy")
        other.gm.closeness("xyzzy", to="c3")
        other.gm.set("c3", gauge=SYSTEMS[rules].economy.pool, to=0)
        assert shown(other) == shown(fight)
        assert [verdict(other, fight.turn, it) for it in probes()] == [
            verdict(fight, fight.turn, it) for it in probes()
        ]
        assert not [line for line in other.told("party") if "close" in line or "yzzy" in line]
        if (compared := compared + 1) == 8:
            break
    assert compared
