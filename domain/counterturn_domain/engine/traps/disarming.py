"""Disarming a known trap by a check (G48)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Affected, Fizzled
from counterturn_domain.engine.forms import Form, tile_among
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.fog.secrets import is_unfound
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G48
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.traps.laying import set_trap
from counterturn_domain.engine.traps.springing import Spring
from counterturn_domain.grid.geometry import Tile, heading, steps_between

_GONE = G48.forbids("The trap is no longer armed")
_TRADES = ("disarm_traps", "traps", "tinkering")
"""The checks for it, of which the declarer uses the best, or else the system's for quick hands."""


def _can_be_disarmed(trap: Trap) -> bool:
    return trap.armed and trap.disarm is not None


class DisarmTrap(Declaration, tag="disarm_trap"):
    """Makes a check to disarm the known trap on a tile."""

    needs_map = True
    rule = G48
    verb = "tries to disarm a trap"
    at_hand = True
    readiable = False

    at: Tile

    def cost(self, scene: Scene) -> Cost:
        return scene.system.economy.search_cost

    def aim(self, scene: Scene) -> Objections:
        there = [trap for trap in scene.state.dungeon.traps if self.at in trap.tiles and trap.armed]
        if not there:
            raise G48.rules_out(f"{scene.me.name} knows of no armed trap at {list(self.at)}")
        if not any(map(_can_be_disarmed, there)):
            raise G48.rules_out(f"No check disarms that ({there[0].name})")
        if not scene.state.space.adjacent(scene.me, self.at):
            yield G48.forbids(f"{scene.me.name} is not next to that trap")

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, checks = scene.me, scene.system.checks
        there = (trap for trap in play.state.dungeon.traps if self.at in trap.tiles and _can_be_disarmed(trap))
        if (trap := next((trap for trap in there if not is_unfound(play.state, me.side, trap)), None)) is None:
            play.emit(Fizzled(me.id, "disarming", _GONE))
            return ()
        name = max((checks.agility, *_TRADES), key=lambda name: checks.bonus(me, name))
        way = heading(me.at, self.at)
        return [DisarmCheck(name, trap.id or "", trap.disarm or 0, way, progress="declaring", who=me.id)]

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        me = scene.me
        for trap in filter(_can_be_disarmed, scene.state.dungeon.traps):
            near = (tile for tile in trap.tiles if steps_between(tile, me.at) <= me.size)
            if tiles := [tile for tile in near if scene.state.space.adjacent(me, tile)][:1]:
                yield Form(cls(tiles[0]), f"Disarm trap: {trap.name}", (tile_among("at", "Trap", tiles),))


class DisarmCheck(CheckAttempt, tag="disarm_check"):
    """Rolls the check. A bad miss sets the trap off."""

    trap: str
    difficulty: int
    heading: Tile

    def cited(self) -> str:
        return G48.id

    def to_reach(self) -> int | None:
        return self.difficulty

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        trap = next((it for it in play.state.dungeon.traps if it.id == self.trap and it.armed), None)
        if trap is None:
            play.emit(Fizzled(self.who, "disarming", _GONE))
        elif passed:
            play.emit(Affected(self.who, f"disarms a trap: {trap.name}", G48.id), "side")
            set_trap(play, replace(trap, armed=False))
        elif self.difficulty - total > sum(play.system.checks.die.sides) / 4:
            return [Spring(self.trap, self.heading, who=self.who)]
        return ()
