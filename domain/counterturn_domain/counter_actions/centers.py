"""Where an area can be centered, and whom it would catch there (C35)."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from typing import cast

from msgspec.structs import replace

from counterturn_domain.counter_actions.content import Power
from counterturn_domain.engine.content import Diagonals
from counterturn_domain.engine.forms import Blank, tile_among
from counterturn_domain.engine.healing import nothing_to_heal
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.space import feet, within
from counterturn_domain.engine.state import Fighter
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import Tile, steps_between

_MOST_NAMED = 3


def centers(scene: Scene, power: Power) -> Blank:
    """Just the tiles that a cast may name, with a warning on each that would harm an ally or heal an enemy."""
    state, spared = scene.state, tuple([(one.name, one.tiles) for one in _to_be_spared(scene, power)])
    return _centers(state.board, state.house_rules.diagonals, scene.me.tiles, power, spared)


def warning_at(scene: Scene, power: Power, center: Tile) -> str | None:
    """The warning that `centers` puts on this tile."""
    caught = [one.name for one in _to_be_spared(scene, power) if within(scene.state, one, (center,), power.area or 0)]
    return _catching(power.harmful, tuple(caught)) if caught else None


def nobody_to_catch(scene: Scene, power: Power) -> str | None:
    """A warning, if no center would catch anybody whom the area is meant for."""
    side = scene.me.side
    if power.harmful:
        meant = (one for one in _near(scene, power) if one.side != side and not one.down)
        warning = "No enemy in sight is near enough to be caught."
    elif power.heal and not power.condition:
        meant = (one for one in _near(scene, power) if one.side == side and not nothing_to_heal(scene.system, one))
        warning = "No ally within its reach is hurt."
    else:
        return None
    return None if any(_can_be_caught(scene, power, one) for one in meant) else warning


def _can_be_caught(scene: Scene, power: Power, one: Fighter) -> bool:
    state = scene.state
    if within(state, scene.me, one.tiles, power.range):
        return True
    around = _tiles_within(state.board, state.house_rules.diagonals, one.tiles, power.area or 0)
    return within(state, scene.me, tuple([cast("Tile", tile) for tile, _ in around.choices]), power.range)


def _near(scene: Scene, power: Power) -> Iterable[Fighter]:
    """All who could be caught, and perhaps a few more. The dead do not count."""
    me, steps = scene.me, (power.range + (power.area or 0)) // 5
    living = (one for one in scene.state.fighters.values() if not one.dead)
    return (one for one in living if steps_between(me.at, one.at) < steps + max(me.size, one.size))


def _to_be_spared(scene: Scene, power: Power) -> list[Fighter]:
    if not (power.harmful or power.heal):
        return []
    return [one for one in _near(scene, power) if (one.side == scene.me.side) == power.harmful]


@lru_cache(maxsize=1 << 6)
def _centers(
    board: Board,
    diagonals: Diagonals,
    eyes: tuple[Tile, ...],
    power: Power,
    spared: tuple[tuple[str, tuple[Tile, ...]], ...],
) -> Blank:
    caught = defaultdict[object, list[str]](list)
    for name, footprint in spared:
        for tile, _ in _tiles_within(board, diagonals, footprint, power.area or 0).choices:
            caught[tile].append(name)
    warnings = tuple([(tile, _catching(power.harmful, tuple(names))) for tile, names in caught.items()])
    return replace(_tiles_within(board, diagonals, eyes, power.range), tried=False, warnings=warnings, deliberate=True)


@lru_cache(maxsize=1 << 10)
def _tiles_within(board: Board, diagonals: Diagonals, footprint: tuple[Tile, ...], reach: int) -> Blank:
    """The tiles that are this near to a footprint, by a clear line. They are too many to try in each menu."""
    (left, top), (right, bottom), steps = footprint[0], footprint[-1], reach // 5
    rows = range(max(0, top - steps), min(board.plan.height, bottom + steps + 1))
    columns = range(max(0, left - steps), min(board.plan.width, right + steps + 1))
    tiles = [(x, y) for y in rows for x in columns]
    near = [(eye, [tile for tile in tiles if feet(diagonals, eye, tile) <= reach]) for eye in footprint]
    hit = {tile for eye, its in near for tile in compress(its, board.survey(eye, its))}
    return tile_among("at", "Center", filter(hit.__contains__, tiles))


@lru_cache(maxsize=1 << 10)
def _catching(harmful: bool, names: tuple[str, ...]) -> str:
    named = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else names
    listed = f"{', '.join(named[:-1])} and {named[-1]}" if len(named) > 1 else named[0]
    return f"It would {'catch' if harmful else 'heal'} {listed}."
