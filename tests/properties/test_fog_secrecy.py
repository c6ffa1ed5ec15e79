"""Dungeons that differ only in what is unexplored give a player the same messages."""

import json
from contextlib import suppress
from random import Random

import pytest

from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.grid.geometry import UNIT, neighbors, tiles_under
from counterturn_domain.grid.strips import tiles_of
from counterturn_projections.audience import Audience
from counterturn_projections.views.map_queries import area, routes, sight
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Fight, Refusal
from tests.support.invariants import Watcher
from tests.support.twins import Twins

WIDTH, HEIGHT = 22, 12
TILES = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
START = (1, 1)


def random_map(random, kind):
    """Scattered rock and doors that fill their tiles, or thin walls at any angle with doors and windows among them."""

    def lines(count, longest):
        starts = [(random.uniform(3, WIDTH), random.uniform(0, HEIGHT)) for _ in range(count)]
        ends = [(x + random.uniform(-1, 1) * longest, y + random.uniform(-1, 1) * longest) for x, y in starts]
        return [[round(it, 2) for it in (*start, *end)] for start, end in zip(starts, ends, strict=True)]

    free = [tile for tile in TILES if max(tile) > 2]
    random.shuffle(free)
    states = ("open", "closed", "closed", "locked")
    doors = [{"at": at, "state": random.choice(states)} for at in free[:14]]
    drawing = {"width": WIDTH, "height": HEIGHT, "difficult": free[14:40]}
    if kind == "tiles":
        return drawing | {"doors": doors, "solid": free[40:100]}
    hung = [door | {"span": [x, y, x, y + 1]} for door in doors for x, y in [door["at"]]]
    return drawing | {"doors": hung, "walls": lines(45, 2.5), "windows": lines(5, 1)}


def grafted(seen, other, shown):
    """The first map on the tiles that were shown, and the second on all the rest."""

    def under(part):
        if isinstance(part, dict):
            return under(part.get("span", part["at"]))
        return {tuple(part)} if len(part) == 2 else set(tiles_under(tuple(round(it * UNIT) for it in part)))

    lists = [key for key in seen if key not in ("width", "height")]
    kept = {key: [part for part in seen[key] if under(part) & shown] for key in lists}
    return seen | {key: kept[key] + [part for part in other[key] if not under(part) & shown] for key in lists}


def furnished(drawing, shown):
    """The keys of a file that put foes, lights, a chest and a hazard on floor that was not shown."""
    taken = {*shown, *drawing.get("solid", ()), *(door["at"] for door in drawing["doors"])}
    *lairs, lamp, chest, hazard = [tile for tile in TILES if tile not in taken][:-6:-1]
    foes = [{"id": f"foe{n}", "side": "foes", "at": at, "group": "guards"} for n, at in enumerate(lairs)]
    lights, traps = [{"at": lamp, "radius": 5}], [{"tiles": [hazard], "condition": "prone", "hidden": False}]
    return {"combatants": foes, "lights": lights, "chests": [{"at": chest, "coins": 9}], "traps": traps}


def opened(rules, drawing, combatants=(), **keys):
    ada = {"id": "ada", "side": "party", "at": START, "initiative": 1, "speed": 25, "dark_sight": 20}
    file = {"rules": rules, "map": drawing, "combatants": [ada, *combatants], **keys}
    fight = Fight(parse_encounter(json.dumps(file), "json"))
    fight.seat("ada")
    fight.gm.start()
    return fight


def answers(fight):
    """What the seat gets by asking, which is all that it is not sent."""
    found = [fight.offer("ada"), routes(fight.system, fight.table, fight.table.seats["ada"], "ada", ())]
    for at in TILES[::17]:
        with suppress(Rejected):
            found.append(area(fight.table, at, 20, audience=Audience("party")))
    return [*found, sight(fight.table, Audience("party"))]


def next_step(fight, random):
    """Mostly a step that is offered, and else one that asks about some far part of the map."""
    ways = routes(fight.system, fight.table, fight.table.seats["ada"], "ada", ())
    x, y = fight.ada.at
    doors = [door.at for door in fight.view("party").doors if max(abs(door.at[0] - x), abs(door.at[1] - y)) <= 1]
    steps = [{"do": random.choice(("open", "close")), "at": random.choice(TILES)}, {"do": "end_turn"}]
    steps += [{"do": "move", "path": [(x + n, y) for n in range(1, 5)]}]
    steps += [{"do": random.choice(("open", "open", "close")), "at": at} for at in doors]
    return random.choice(steps + [{"do": "move", "path": random.choice(ways).path} for _ in ways[:3]])


def attempt(fight, step):
    try:
        fight.take(fight.command("ada", step, seat="ada"))
    except Refusal as refusal:
        return str(refusal), answers(fight)
    return None, answers(fight)


def shown_tiles(fight):
    explored = fight.view("party").explored
    return set(tiles_of(WIDTH, explored.squares + explored.tiles))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["tiles", "lines"])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_dungeons_that_differ_only_in_what_is_unexplored_give_a_player_the_same_messages(rules, kind, seed):
    random = Random(f"{rules} {kind} {seed}")
    drawing, dark = random_map(random, kind), seed == 2
    fight = opened(rules, drawing, dark=dark)
    steps, heard, watcher = [], [], Watcher(fight)
    for _ in range(16):
        steps.append(next_step(fight, random))
        heard.append(attempt(fight, steps[-1]))
        watcher.follow()
    # Whatever cast a shadow has to stay, though it was not shown itself. So more is kept until as much is in sight.
    shown, other = shown_tiles(fight), random_map(random, kind)
    while True:
        shown |= {near for tile in shown for near in neighbors(tile)}
        redrawn = grafted(drawing, other, shown)
        twin = opened(rules, redrawn, dark=dark, **furnished(redrawn, shown))
        also_heard = [attempt(twin, step) for step in steps]
        if all(mine[1][-1] == theirs[1][-1] for mine, theirs in zip(heard, also_heard, strict=True)):
            break

    assert twin.view().map != fight.view().map
    assert also_heard == heard
    twins = Twins.of([fight, twin], seed)
    twins.connected = 2
    for route, (mine, theirs) in twins.routes("ada").items():
        assert mine == theirs, route


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_secret_zone_on_ground_that_comes_into_sight_changes_no_byte(rules):
    def mined(size):
        lay = {"effects": [{"do": "zone", "condition": "mined", "area": {"shape": "around", "size": size}}]}
        sapper = {"id": "sapper", "side": "foes", "at": (9, 1), "abilities": ["lay"]}
        ada = {"id": "ada", "side": "party", "at": START}
        file = {"rules": rules, "map": "..#.......#.\n..+.......#.", "combatants": [ada, sapper]}
        file |= {"abilities": {"lay": lay}, "conditions": {"mined": {"secret": True}}}
        fight = Fight(parse_encounter(json.dumps(file), "json"))
        fight.seat("ada")
        fight.gm.explore()
        fight.gm.wake("sapper")
        fight.sapper.ability(name="lay")
        fight.gm.place("sapper", at=(11, 1))
        return fight

    twins = Twins.of([mined(5), mined(15)], 0)
    twins.connected = 2
    for step in ({"do": "open", "at": (2, 1)}, {"do": "move", "path": [(2, 1), (3, 1), (4, 1)]}):
        one, other = (attempt(fight, step) for fight in twins.fights)
        assert one == other
        assert one[0] is None
    small, large = (set(fight.state.zones[0].tiles) for fight in twins.fights)
    assert small < large <= shown_tiles(twins.fights[0])
    assert [route for route, (one, other) in twins.routes("ada").items() if one != other] == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["tiles", "lines"])
def test_between_explored_tiles_the_known_map_allows_the_steps_that_the_true_one_does(kind, seed):
    random = Random(seed)
    fight = opened("action-points", random_map(random, kind))
    fight.gm.reveal_map(tiles=[tile for tile in TILES if tile[0] < 15])
    truth, board = fight.state.board, known(fight.state, "party").board
    for tile in (tile for tile in TILES if tile[0] < 13 and truth.fits(tile, 1)):
        assert board.steps_from(tile, 1) == truth.steps_from(tile, 1), tile
