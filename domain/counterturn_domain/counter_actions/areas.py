"""Protecting an ally from a harmful area (C32, C35)."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec.structs import replace

from counterturn_domain.counter_actions.counters import CounterAnswer, CounterChance
from counterturn_domain.counter_actions.power import Power
from counterturn_domain.counter_actions.rulebook import C32
from counterturn_domain.engine.abilities.areas import caught
from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.displacing import bump, displace, has_room
from counterturn_domain.engine.model import effects
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import ARMS_LENGTH, PLACED, closest_tiles, nearest_tile
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile, footprint, heading, shifted
from counterturn_domain.values import Value

ProtectionKind = Literal["front", "push", "stay"]
_LABELS = {"front": "Step in front of {}", "push": "Push {} away", "stay": "Shield {}"}
_PHRASES = {"front": "steps in front of {}", "push": "pushes {} away", "stay": "shields {}"}


class Area(Value):
    """A power's area where it has landed (C35)."""

    id: str
    """Tells its protectors from those of another area that it interrupts."""
    caster: str
    center: Tile
    """The tile that it lies on, or points toward."""
    power: Power

    @property
    def shape(self) -> effects.Area:
        written = self.power.area
        return written if isinstance(written, effects.Area) else effects.Area("burst", written or 0)

    def holds(self, state: Encounter, one: Combatant) -> bool:
        """Whether somebody is in it, as far as `state` tells. It cannot, if the area starts from one unseen."""
        caster = state.fighters.get(self.caster, one if self.shape.shape in PLACED else None)
        space = replace(state, fighters={one.id: one}).space
        return caster is not None and bool(space.inside(self.shape, caster, self.center))

    def caught(self, system: System, state: Encounter) -> list[str]:
        return caught(system, state, Context(me=self.caster, at=self.center), self.shape)

    def origin(self, state: Encounter) -> Tile:
        """The tile that it spreads from."""
        return self.center if self.shape.shape in PLACED else nearest_tile(state.fighters[self.caster], self.center)

    def role_of(self, one: Combatant) -> "ProtectionRole | None":
        return next((mark for mark in one.all(ProtectionRole) if mark.area == self.id), None)


class ProtectionRole(Mark, tag="paired"):
    """Says that its bearer protects an ally from one area, or is protected from it (C32)."""

    area: str
    protects: bool


class Protect(CounterAnswer, tag="protect"):
    """Shields an adjacent ally from an area (C32)."""

    rule = C32
    verb = "protects an ally"
    purposes = ("protect",)

    ally: str
    how: ProtectionKind

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def aim(self, scene: Scene) -> Objections:
        me, ally, area = scene.me, scene.victim(self.ally), scene.asked(ProtectChance).area
        if (
            ally.side != me.side
            or ally.down
            or not (area.holds(scene.state, ally) and scene.state.space.reaches(me, ally, ARMS_LENGTH))
        ):
            raise C32.rules_out(f"{ally.name} is not a standing, adjacent ally in the area")
        if area.role_of(ally):
            raise C32.rules_out(f"{ally.name} is protecting, or protected, already")
        possible = [way for way in get_args(ProtectionKind)[:2] if _tile_for(scene, ally, way)] or ["stay"]
        if self.how not in possible:
            only = C32.forbids(f"{me.name} can protect {ally.name} only by: {' or '.join(possible)}")
            yield from scene.state.space.enforce([only])

    def perform(self, play: Play, scene: Scene) -> Frames:
        who, ally, area = scene.me.id, scene.victim(self.ally), scene.asked(ProtectChance).area
        tile = _tile_for(scene, ally, self.how)
        if self.how == "front" and tile and tile != scene.me.at and not bump(play, who, tile):
            displace(play, who, tile, "protect")
        if self.how == "push" and tile and not bump(play, ally.id, tile) and displace(play, ally.id, tile, "push"):
            displace(play, who, shifted(scene.me.at, heading(*closest_tiles(scene.me, ally))), "protect")
        play.mark(who, ProtectionRole(area.id, protects=True, until=play.state.this_turn))
        play.mark(ally.id, ProtectionRole(area.id, protects=False, until=play.state.this_turn))
        return ()

    def phrase(self, scene: Scene) -> str:
        return _PHRASES[self.how].format(scene.name(self.ally))

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("protect", ally=self.ally)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for ally in scene.state.fighters.values():
            if ally.side == scene.me.side and ally.id != scene.me.id and scene.state.space.adjacent(scene.me, ally):
                for way in get_args(ProtectionKind):
                    yield Form(cls(ally.id, way), _LABELS[way].format(ally.name))


def _tile_for(scene: Scene, ally: Combatant, way: ProtectionKind) -> Tile | None:
    """Where the protector would stand in front, or where the ally would be pushed, if that can be done."""
    state, me, area = scene.state, scene.me, scene.asked(ProtectChance).area
    origin = area.origin(state)
    exposed, free = nearest_tile(ally, origin), not any(scene.system.movement.move_objections(me))
    if way == "front":
        front = shifted(exposed, heading(exposed, origin))
        stands = [me.at, *(state.space.steps_from(me.at, me.size) if free else ())]
        covering = (
            at for at in stands if front in footprint(at, me.size) and (at == me.at or state.space.vacant(me, at))
        )
        return next(covering, None) if front in state.space.steps_from(exposed) else None
    behind = shifted(ally.at, heading(origin, exposed))
    return behind if way == "push" and free and has_room(state, ally, behind) else None


class ProtectChance(CounterChance, tag="protect"):
    """Asks one who is caught in an area whether to protect an ally (C32)."""

    answers = (Protect,)

    area: Area

    def others(self) -> tuple[str, ...]:
        return (self.area.caster,)

    def barred(self, play: Play) -> Objections:
        yield from super().barred(play)
        me = play[self.who]
        if not self.area.holds(play.state, me):
            yield C32.forbids(f"{me.name} is no longer in the area")
        if self.area.role_of(me):
            yield C32.forbids(f"{me.name} is protected already")

    def lack(self, scene: Scene) -> Objection:
        return C32.forbids(f"{scene.me.name} has no adjacent ally to protect")

    def wording(self, scene: Scene) -> str:
        return f"{self.area.power.name.capitalize()} is about to hit {scene.me.name} and those nearby. Protect an ally?"
