"""Which tiles of a path would set off a reaction, if they were left."""

from msgspec.structs import replace

from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import Stepped
from counterturn_domain.engine.mechanics.movement import Leaving, begin_move
from counterturn_domain.engine.model.bearing import forbidding
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile


class PathWarnings:
    """Finds the tiles of one mover's paths where the next step would set off a reaction, before it or after it.

    It goes by what the mover can see, which leaves out whether an enemy can pay. A mover's routes share most of their
    steps, so it keeps what it has worked out for each beginning of a path.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._before = [kind for kind in scene.system.reactions_to(Leaving) if not kind.secret]
        if any(forbidding(scene.state, scene.me, "provoking")):
            self._before = []
        self._after = [kind for kind in scene.system.reactions_to(Stepped) if not kind.secret]
        enemies = (one for one in scene.state.fighters.values() if one.side != scene.me.side)
        self._enemies = [one for one in enemies if not any(forbidding(scene.state, one, "reacting"))]
        self._walked: dict[tuple[Tile, ...], tuple[Combatant, tuple[Tile, ...]]] = {(): (scene.me, ())}

    def along(self, path: tuple[Tile, ...]) -> tuple[Tile, ...]:
        """The tiles of a path whose leaving may set off a seen enemy."""
        return self._walk(path)[1] if self._before or self._after else ()

    def _walk(self, path: tuple[Tile, ...]) -> tuple[Combatant, tuple[Tile, ...]]:
        """The mover as it would be at the end of a path, and the warnings on the way."""
        if path not in self._walked:
            mover, warnings = self._walk(path[:-1])
            moved = replace(mover, at=path[-1])
            marks = tuple([mark for mark in moved.marks if mark.survives_step(self._scene.state, moved)])
            moved = replace(moved, marks=marks)
            if self._provokes(self._before, Leaving(mover, begin_move(mover, path[-1:], self._scene.how))) or (
                self._after and self._provokes(self._after, Stepped(moved, mover.at))
            ):
                warnings += (mover.at,)
            self._walked[path] = moved, warnings
        return self._walked[path]

    def _provokes(self, kinds: list[type[Reaction]], trigger: Trigger) -> bool:
        system, state, mover = self._scene.system, self._scene.state, trigger.actor
        frames = (kind.set_off(system, state, enemy, trigger) for kind in kinds for enemy in self._enemies)
        return any(isinstance(one, Reaction) and not any(one.evident_objections(state, mover)) for one in frames)
