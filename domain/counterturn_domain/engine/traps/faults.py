"""What is wrong with a trap or with a door's details, found as they are loaded or ruled."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine.abilities.outlines import key_of_used, outline_of
from counterturn_domain.engine.mechanics.faults.definitions import definition_faults
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.effects import (
    AnyEffect,
    Apply,
    Area,
    Attack,
    Damage,
    Effects,
    Move,
    Timed,
    Use,
    Zone,
    flattened,
)
from counterturn_domain.engine.system import System
from counterturn_domain.engine.traps.ready_made import completed, effects_of
from counterturn_domain.error_messages import quoted, suggestion
from counterturn_domain.grid.floor_plan import FloorPlan


def with_traps_completed(system: System, dungeon: Dungeon) -> Dungeon:
    """A file's dungeon, with each trap as the rules use it."""
    taken, traps = {trap.id for trap in dungeon.traps}, []
    for trap in dungeon.traps:
        traps.append(completed(system, trap, taken))
        taken.add(traps[-1].id)
    return replace(dungeon, traps=tuple(traps))


def trap_and_door_faults(system: System, content: Content, plan: FloorPlan, dungeon: Dungeon) -> Iterator[str]:
    """Each fault of a dungeon whose traps are completed, led by what it is in."""
    for key, times in Counter(trap.id for trap in dungeon.traps).items():
        yield from [f"{times} traps have the id {key!r}"] * (times > 1)
    for at, times in Counter(door.at for door in dungeon.doors).items():
        yield from [f"the door at {list(at)} is listed {times} times in `doors`"] * (times > 1)
    for door in dungeon.doors:
        yield from door_faults(content, plan, door)
    yield from trap_faults(system, content, plan, dungeon.traps)


def door_faults(content: Content, plan: FloorPlan, door: DoorDetails) -> Iterator[str]:
    where = f"the door at {list(door.at)}"
    if door.at not in plan.doors_by_tile:
        near = [list(it.at) for it in plan.doors_near(door.at, 1)]
        yield f"the map has no door at {list(door.at)}" + (f"; the nearest is at {near[0]}" if near else "")
    if door.key is not None and door.key not in content.items:
        hint = suggestion(door.key, content.items) or "; define it under `items`"
        yield f"{where} has the key {quoted(door.key)}, and there is no such item{hint}"
    if door.find is not None and not door.secret:
        yield f"{where} has a difficulty to `find`, but is not `secret`"


def trap_faults(system: System, content: Content, plan: FloorPlan, traps: tuple[Trap, ...]) -> Iterator[str]:
    """The faults of completed traps. Their effects are checked as those of abilities are, all in one pass."""
    for trap in traps:
        yield from (f"the trap {trap.id}: {fault}" for fault in _own_faults(system, content, plan, trap))
    acting = {f"the trap {it.id}": Ability(name=it.name, effects=effects_of(it)) for it in traps if not it.only_tells}
    with_traps = replace(content, abilities={**content.abilities, **acting})
    if acting and (faults := list(definition_faults(system, with_traps))):
        yield from (fault.removeprefix("abilities.") for fault in faults)
        return
    for trap in traps:
        for effect in _with_those_used(content, trap.effects):
            yield from (f"the trap {trap.id}: {fault}" for fault in _ownerless_faults(trap, effect))


def _own_faults(system: System, content: Content, plan: FloorPlan, trap: Trap) -> Iterator[str]:
    for tile in (*trap.tiles, *filter(None, [trap.origin])):
        if not plan.holds(tile):
            yield f"{list(tile)} is off the map"
    if plan.solid_tiles.issuperset(trap.tiles):
        yield "it lies wholly in a wall"
    if trap.only_tells and not trap.tell:
        yield "it does nothing; give it a `kind`, `damage`, `effects`, a `condition`, or a text to `tell` the GM"
    if trap.check and not (trap.damage or trap.effects):
        yield "it has a check, but no `damage` or `effects` for that to avoid"
    if trap.half and not (trap.check and (trap.damage or any(isinstance(it, Damage | Use) for it in trap.effects))):
        yield "it has `half`, which needs a check and damage"
    if trap.condition and trap.condition not in (conditions := (*content.conditions, *system.conditions)):
        yield f"there is no condition {quoted(trap.condition)}{suggestion(trap.condition, conditions)}"
    if trap.condition and trap.once:
        yield "its `condition` would end as it is set off; leave out `once`, or `apply` the condition in `effects`"


def _with_those_used(content: Content, effects: Effects) -> Iterator[AnyEffect]:
    for effect in flattened(effects):
        yield effect
        if isinstance(effect, Use) and effect.ability:
            ability = outline_of(content, key_of_used(content, effect.ability)).ability
            yield from _with_those_used(content, ability.effects)
            if isinstance(ability.area, Area):
                yield replace(effect, to=ability.area)


def _ownerless_faults(trap: Trap, effect: AnyEffect) -> Iterator[str]:
    """What an effect asks of an owner that a trap cannot give."""
    areas = [it for it in (effect.to, effect.area if isinstance(effect, Zone) else None) if isinstance(it, Area)]
    if trap.origin is None and any(area.shape in ("cone", "line") for area in areas):
        yield "a cone or a line needs a tile to come `from`"
    match effect:
        case Move(how="swap"):
            yield "there is nobody to swap with"
        case Move(how="pull") if trap.origin is None:
            yield "a pull needs a tile to come `from`"
        case Use(ability=None):
            yield "there is nobody to choose from `one_of`"
        case Timed(sustained=True) | Apply(held=True):
            yield "there is nobody to sustain or to hold a condition; give it `rounds` or `repeat`"
        case Attack(hit=(), miss=()):
            yield "it has no weapon, so its attack needs effects under `hit`"
