"""Which tiles of a path would set off a reaction, if they were left."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import Stepped
from counterturn_domain.engine.mechanics.movement import Leaving, begin_move
from counterturn_domain.engine.model.bearing import forbidding
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import cached_property

_Watch = tuple[type[Reaction], Combatant]


class _Watches:
    """The evident reactions that a mover's enemies may have, by the tiles that each of them watches."""

    def __init__(self, scene: Scene, kinds: Iterable[type[Reaction]]) -> None:
        self._scene = scene
        self.kinds = [kind for kind in kinds if not kind.secret]

    def over(self, mover: Combatant) -> list[_Watch]:
        """Those that a step from where the mover is could set off."""
        if not (by_tile := self._by_tile):
            return []
        return [watch for tile in (None, *mover.tiles) if tile in by_tile for watch in by_tile[tile]]

    @cached_property
    def _by_tile(self) -> dict[Tile | None, list[_Watch]]:
        """Those that reach everywhere are under None."""
        state, by_tile = self._scene.state, dict[Tile | None, list[_Watch]]()
        for enemy in state.fighters.values() if self.kinds else ():
            if enemy.side != self._scene.me.side and not (
                enemy.surrendered or any(forbidding(state, enemy, "reacting"))
            ):
                for kind in self.kinds:
                    reach = kind.step_reach(state, enemy)
                    tiles = (None,) if reach is None else state.space.tiles_within(enemy, reach)
                    for tile in tiles:
                        by_tile.setdefault(tile, []).append((kind, enemy))
        return by_tile


class PathWarnings:
    """Finds the tiles of one mover's paths where the next step would set off a reaction, before it or after it.

    It goes by what the mover can see, which leaves out whether an enemy can pay. A mover's routes share most of their
    steps, so it keeps what it has worked out for each beginning of a path.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        provokes = not any(forbidding(scene.state, scene.me, "provoking"))
        self._before = _Watches(scene, scene.system.reactions_to(Leaving) if provokes else ())
        self._after = _Watches(scene, scene.system.reactions_to(Stepped))
        self._walked: dict[tuple[Tile, ...], tuple[Combatant, tuple[Tile, ...]]] = {(): (scene.me, ())}

    def along(self, path: tuple[Tile, ...]) -> tuple[Tile, ...]:
        """The tiles of a path whose leaving may set off a seen enemy."""
        return self._walk(path)[1] if self._before.kinds or self._after.kinds else ()

    def _walk(self, path: tuple[Tile, ...]) -> tuple[Combatant, tuple[Tile, ...]]:
        """The mover as it would be at the end of a path, and the warnings on the way."""
        if path not in self._walked:
            mover, warnings = self._walk(path[:-1])
            moved = replace(mover, at=path[-1])
            if moved.marks:
                marks = tuple([mark for mark in moved.marks if mark.survives_step(self._scene.state, moved)])
                moved = replace(moved, marks=marks)
            before, after = self._before.over(mover), self._after.over(mover)
            if (before and self._provokes(before, Leaving(mover, begin_move(mover, path[-1:], self._scene.how)))) or (
                after and self._provokes(after, Stepped(moved, mover.at))
            ):
                warnings += (mover.at,)
            self._walked[path] = moved, warnings
        return self._walked[path]

    def _provokes(self, watches: list[_Watch], trigger: Trigger) -> bool:
        system, state, mover = self._scene.system, self._scene.state, trigger.actor
        frames = (kind.set_off(system, state, enemy, trigger) for kind, enemy in watches)
        return any(isinstance(one, Reaction) and not any(one.evident_objections(state, mover)) for one in frames)
