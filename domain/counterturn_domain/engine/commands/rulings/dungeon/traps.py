"""Rulings on traps: laying, changing, removing, disarming, revealing and setting one off (G48)."""

from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.events import Remembered
from counterturn_domain.engine.forms import Form, FormField, choice, number, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.traps import MOST_TRAPS, Trap, TrapKind
from counterturn_domain.engine.model.fog.recall import explored, fogged_sides, recalled, remembered
from counterturn_domain.engine.model.fog.secrets import is_unfound
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G48, GM
from counterturn_domain.engine.traps.faults import trap_faults
from counterturn_domain.engine.traps.laying import find_trap, set_trap
from counterturn_domain.engine.traps.ready_made import completed
from counterturn_domain.engine.traps.searching import nearest_of
from counterturn_domain.engine.traps.springing import Spring
from counterturn_domain.error_messages import quoted, suggestion
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Word


class MapRuling(Ruling):
    """The base of the rulings on the map and on what lies hidden in it. No side is told that one was made."""

    needs_map = True
    group = "Map"
    scope = "gm"


def finder(state: Encounter, side: str, at: Tile) -> str:
    """The combatant who finds what the GM shows to a side."""
    if all(one.side != side for one in state.fighters.values()):
        raise GM.rules_out(f"Nobody is on the side {quoted(side)}")
    return nearest_of(state, side, at)


def show_afresh(play: Play, side: str, tiles: Iterable[Tile]) -> None:
    """Has a side under fog remember those of these tiles that it has explored as they are now."""
    state, width = play.state, play.state.board.plan.width
    if side in fogged_sides(state) and state.in_play:
        shown = TileSet.of(width, filter(explored(state, side).__contains__, tiles))
        play.emit(Remembered.between(side, width, remembered(state, side), recalled(state, side, shown)))


class LayTrap(MapRuling, tag="trap"):
    """Lays a trap, written as in a file. It takes the place of the one with its id, if there is one."""

    trap: Trap

    def enact(self, play: Play) -> Frames:
        state, ids = play.state, {trap.id for trap in play.state.dungeon.traps}
        trap = completed(play.system, self.trap, ids)
        if trap.id not in ids and len(ids) >= MOST_TRAPS:
            raise GM.rules_out(f"An encounter has at most {MOST_TRAPS} traps")
        if fault := next(trap_faults(play.system, state.content, state.board.plan, (trap,)), None):
            raise GM.rules_out(f"That trap cannot be used: {fault.removeprefix(f'the trap {trap.id}: ')}")
        set_trap(play, trap)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        known = any(trap.id == self.trap.id for trap in state.dungeon.traps)
        return f"{'changes the' if known else 'lays a'} trap at {list(self.trap.tiles[0])}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        blank, tiles = cls(Trap(tiles=())), FormField("trap.tiles", "Tiles", "tiles")
        extras = (
            text("trap.damage", "Other damage", optional=True),
            number("trap.difficulty", "To avoid", 0, 99, optional=True),
        )
        yield Form(blank, "Lay a trap", (choice("trap.kind", "Kind", get_args(TrapKind)), tiles, *extras))
        yield Form(blank, "Stop whoever steps there", (tiles, text("trap.tell", "And tell me")))


class TrapRuling(MapRuling):
    """A ruling on the trap with this id."""

    id: Word

    def trap(self, state: Encounter) -> Trap:
        traps = {trap.id or "": trap for trap in state.dungeon.traps}
        if self.id not in traps:
            raise GM.rules_out(f"There is no trap {quoted(self.id)}{suggestion(self.id, traps)}")
        return traps[self.id]

    @classmethod
    def form(cls, step: "TrapRuling", label: str, traps: Iterable[Trap]) -> Iterable[Form]:
        if choices := tuple([(trap.id, _label(trap)) for trap in traps]):
            yield Form(step, label, (FormField("id", "Trap", "choice", choices),))


def _label(trap: Trap) -> str:
    return f"{trap.name} at {list(trap.tiles[0])}"


class RemoveTrap(TrapRuling, tag="remove_trap"):
    """Takes a trap off the map."""

    def enact(self, play: Play) -> Frames:
        set_trap(play, self.trap(play.state), gone=True)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"removes a trap: {_label(self.trap(state))}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        return cls.form(cls(""), "Remove a trap", context.state.dungeon.traps)


class ArmTrap(TrapRuling, tag="arm_trap"):
    """Arms a trap again, or disarms it."""

    armed: bool = True

    def enact(self, play: Play) -> Frames:
        set_trap(play, replace(self.trap(play.state), armed=self.armed))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"{'arms' if self.armed else 'disarms'} a trap: {_label(self.trap(state))}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        for armed, label in ((False, "Disarm a trap"), (True, "Arm a trap again")):
            yield from cls.form(cls("", armed), label, (it for it in context.state.dungeon.traps if it.armed != armed))


class RevealTrap(TrapRuling, tag="reveal_trap"):
    """Has a side find a hidden trap, or forget it."""

    side: Word = PARTY
    found: bool = True

    def enact(self, play: Play) -> Frames:
        trap = self.trap(play.state)
        if not self.found:
            set_trap(play, replace(trap, found_by=tuple([side for side in trap.found_by if side != self.side])))
        elif is_unfound(play.state, self.side, trap):
            find_trap(play, finder(play.state, self.side, trap.tiles[0]), trap, G48.id)
            show_afresh(play, self.side, trap.tiles)
        else:
            raise GM.rules_out("That is no hidden trap, or that side knows of it already")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"{'reveals' if self.found else 'hides'} a trap: {_label(self.trap(state))}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        state = context.state
        for side in dict.fromkeys(one.side for one in state.fighters.values()):
            unfound = (trap for trap in state.dungeon.traps if is_unfound(state, side, trap))
            yield from cls.form(cls("", side), f"Show a trap to the {side}", unfound)


class SpringTrap(TrapRuling, tag="spring_trap"):
    """Sets an armed trap off on a combatant, wherever that is."""

    target: Word

    def about(self, play: Play) -> str | None:
        return self.target

    def enact(self, play: Play) -> Frames:
        if not self.trap(play.state).armed:
            raise GM.rules_out("That trap is not armed")
        return [Spring(self.id, who=self.target)]

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"sets off a trap on {name}: {_label(self.trap(state))}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        return cls.form(cls("", one.id), "Set off a trap", (it for it in context.state.dungeon.traps if it.armed))
