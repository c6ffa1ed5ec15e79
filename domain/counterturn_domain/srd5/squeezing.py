"""Squeezing into a space that is one size too small (S19)."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Resized
from counterturn_domain.engine.forms import Form, tile_among
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import TurnEnding
from counterturn_domain.engine.mechanics.consequences import add_condition, remove_condition
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import NOWHERE, Tile, footprint, shifted
from counterturn_domain.srd5.rulebook import S19
from counterturn_domain.srd5.states import rooted


def _is_squeezed(one: Combatant) -> bool:
    return has(one, "squeezing") or one.size < one.sheet.size


def _room(state: Encounter, one: Combatant) -> Tile | None:
    """Where a combatant could have its full size again, around the tiles that it is on."""
    if one.size == one.sheet.size:
        return one.at
    whole = replace(one, size=one.sheet.size)
    return next((at for at in reversed(footprint(shifted(one.at, (-1, -1)), 2)) if state.space.vacant(whole, at)), None)


def _spread_out(play: Play, who: str) -> None:
    one = play[who]
    if (at := _room(play.state, one)) is not None:
        if one.size != one.sheet.size:
            play.emit(Resized(who, one.sheet.size, at))
        remove_condition(play, who, "squeezing")


class Squeeze(Declaration, tag="squeeze"):
    """Has a large creature fill one tile less a side, with its top left corner `at` one of its own (S19)."""

    rule = S19
    verb = "squeezes"
    group = "Move"
    readiable = False

    at: Tile = NOWHERE

    def objections(self, scene: Scene) -> Objections:
        if _is_squeezed(scene.me):
            raise S19.rules_out(f"{scene.me.name} is squeezing already")
        return rooted(scene.me)

    def aim(self, scene: Scene) -> Objections:
        if self.at != NOWHERE and (scene.me.size == 1 or self.at not in footprint(scene.me.at, 2)):
            raise S19.rules_out(f"{scene.me.name} has to squeeze into a corner of its own space")
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        me = scene.me
        if me.size > 1 and play.state.has_map:
            play.emit(Resized(me.id, me.size - 1, me.at if self.at == NOWHERE else self.at))
        add_condition(play, me.id, "squeezing")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if scene.me.size > 1 and not _is_squeezed(scene.me):
            yield Form(cls(), "Squeeze", (tile_among("at", "Into", footprint(scene.me.at, 2)),))


class Unsqueeze(Declaration, tag="unsqueeze"):
    """Ends squeezing, where there is room (S19)."""

    rule = S19
    verb = "stops squeezing"
    group = "Move"
    readiable = False

    def objections(self, scene: Scene) -> Objections:
        if not _is_squeezed(scene.me):
            raise S19.rules_out(f"{scene.me.name} is not squeezing")
        if _room(scene.state, scene.me) is None:
            raise S19.rules_out(f"There is no room here for {scene.me.name}")
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        _spread_out(play, scene.me.id)
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if _is_squeezed(scene.me):
            yield Form(cls(), "Stop squeezing")


class SpreadOut(Reaction, tag="spread_out"):
    """Gives a combatant its size back, if its turn ends where the map has room for that (S19)."""

    triggers = (TurnEnding,)
    timing = "automatic"

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        return [trigger.actor]

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | None:
        return cls(who=watcher.id) if watcher.id == trigger.actor.id and watcher.size < watcher.sheet.size else None

    def run(self, play: Play) -> Frames:
        _spread_out(play, self.who)
        return ()
