"""Setting a trap off: by a move of any kind, or as a turn starts or ends on it (G48)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.effects.running import run_effects
from counterturn_domain.engine.events import Moved, TrapSprung
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.reactions import DefinedReactions, Reaction
from counterturn_domain.engine.interrupts.triggers import Observable, TurnEnding, TurnStarting
from counterturn_domain.engine.mechanics.effect_results import ContextFrame
from counterturn_domain.engine.mechanics.movement import stop_move
from counterturn_domain.engine.mechanics.trap_tiles import traps_entered, traps_under
from counterturn_domain.engine.mechanics.upkeep import Stage, Upkeep
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.effects import AskGm
from counterturn_domain.engine.model.knowledge import witnesses
from counterturn_domain.engine.model.occasions import Context, TrapSource
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G48
from counterturn_domain.engine.system import System
from counterturn_domain.engine.traps.laying import set_trap
from counterturn_domain.engine.traps.ready_made import effects_of
from counterturn_domain.grid.geometry import Tile, heading

_NO_STEP = ("placed", "back", "aside")
"""The ways of being moved that only tidy up."""


class SpringOnEntering(Upkeep, tag="spring_on_entering"):
    """Sets off the traps that a stage's moves have led onto. Where the GM puts somebody, nothing is set off."""

    subject = "ground"

    @staticmethod
    def applies(state: Encounter) -> bool:
        return bool(state.dungeon.traps) and state.in_play

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        if stage.frame is None or play.overran:
            return ()
        source = stage.frame.context.trap if isinstance(stage.frame, ContextFrame) else None
        earlier = source.ids if source else ()
        return [
            Spring(trap.id or "", heading(was.at, one.at), earlier, who=who)
            for who in dict.fromkeys(it.who for it in stage.events if type(it) is Moved and it.how not in _NO_STEP)
            if (was := stage.before.fighters.get(who)) and (one := play.state.fighters.get(who))
            for trap in traps_entered(play.system, play.state, one, was.at)
            if trap.id not in earlier
        ]


class Spring(Frame, tag="spring_trap"):
    """Sets a trap off on `who`, unless it has been disarmed meanwhile."""

    trap: str
    heading: Tile = (0, 0)
    """The way that `who` has just moved, if at all."""
    earlier: tuple[str, ...] = ()
    """The traps that have led to this one."""

    def run(self, play: Play) -> Frames:
        trap = next((it for it in play.state.dungeon.traps if it.id == self.trap and it.armed), None)
        if trap is None:
            return ()
        self._announce(play, trap)
        if trap.stops and any(self.heading):
            why = "Something happens there" if trap.only_tells else "It has set off a trap"
            stop_move(play, self.who, G48.forbids(why))
        source = TrapSource((*self.earlier, self.trap), trap.origin, self.heading)
        context = Context(me=self.who, target=self.who, name=trap.name, rule=G48.id, tags=("trap",), trap=source)
        told = (AskGm(text=trap.tell),) if trap.tell else ()
        return run_effects((*effects_of(trap), *told), context)

    def _announce(self, play: Play, trap: Trap) -> None:
        found_by = trap.found_by
        if trap.only_tells:
            play.emit(TrapSprung(self.who, trap.name, G48.id, trap.tell), "gm")
        else:
            play.emit(TrapSprung(self.who, trap.name, G48.id))
            seen_by = sorted(witnesses(play.state, play[self.who])) if trap.hidden else ()
            found_by = tuple(dict.fromkeys((*found_by, *seen_by)))
        set_trap(play, replace(trap, armed=not trap.once, found_by=found_by))


class StayingOnTraps(DefinedReactions, tag="staying_on_traps"):
    """Sets off the traps that wait for a turn to start or to end on them."""

    timing = "automatic"

    traps: tuple[str, ...]

    @classmethod
    def awaits(cls, state: Encounter, trigger: type[Observable]) -> bool:
        moments = [kind.when for kind in (TurnStarting, TurnEnding) if issubclass(kind, trigger)]
        return any(moment in moments for trap in state.dungeon.traps for moment in trap.moments)

    @classmethod
    def all_set_off(cls, system: System, state: Encounter, trigger: Observable) -> list[Reaction]:
        if not isinstance(trigger, TurnStarting | TurnEnding):
            return []
        traps = [trap.id or "" for trap in traps_under(system, state, trigger.actor) if trigger.when in trap.moments]
        return [cls(tuple(traps), who=trigger.actor.id)] if traps else []

    def run(self, play: Play) -> Frames:
        return [Spring(trap, who=self.who) for trap in self.traps]
