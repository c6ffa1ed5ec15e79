"""Keeps count of the feet walked in a straight line, in a fight where some filter asks for `moved`."""

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import DefinedReactions, Reaction
from counterturn_domain.engine.interrupts.triggers import Declaring, Hit, Missed, Observable
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.content_cache import per_content
from counterturn_domain.engine.model.references import references, with_needs
from counterturn_domain.engine.model.runs import UNMEASURED, Run, Walked, feet_walked
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import heading

_TILE_FEET = 5


def count_step(play: Play, before: Combatant) -> None:
    """Adds the step that a combatant has just taken to its run, or starts one. Hard ground does not lengthen it."""
    state, one = play.state, play[before.id]
    if not _is_asked(state):
        return
    if not state.has_map:
        _count_whole_move(play, one)
    else:
        run, way = one.mark(Run), heading(before.at, one.at)
        so_far = run.feet if run and (run.placed, run.way, run.followed) == (before.placed, way, False) else 0
        play.replace_mark(one.id, Run(way, so_far + _TILE_FEET, one.placed, until=state.this_turn))
        play.replace_mark(one.id, Walked(feet_walked(one) + _TILE_FEET, until=state.this_turn))


def _count_whole_move(play: Play, one: Combatant) -> None:
    """With no map, a move is taken to be as long as the mover's speed, and straight if it enters a reach (G57)."""
    spot, until = play.state.closeness.spot(one.at), play.state.this_turn
    play.replace_mark(one.id, Walked(one.sheet.speed, until=until))
    if spot and spot.near:
        play.replace_mark(one.id, Run(UNMEASURED, one.sheet.speed, one.placed, until=until))


def _is_asked(state: Encounter) -> bool:
    asking = _asking(state.content)
    return bool(asking) and any(
        not asking.isdisjoint((*one.sheet.abilities, *one.sheet.spells, *(it.what for it in one.gear)))
        or any(mark.name in asking for mark in one.all(ConditionMark))
        for one in state.fighters.values()
    )


@per_content
def _asking(content: Content) -> set[str]:
    """The ids of the definitions that ask for `moved` or `walked`, themselves or through what they name."""
    sections = asdict(content)
    direct = {(section, key) for section, key in references(content) if _asks(sections[section][key])}
    return {it[1] for it in references(content) if direct and not direct.isdisjoint(with_needs(content, [it]))}


def _asks(value: object) -> bool:
    match value:
        case Struct():
            return any(map(_asks, astuple(value)))
        case tuple():
            return any(map(_asks, value))
        case dict():
            return "moved" in value or "walked" in value or any(map(_asks, value.items()))
    return isinstance(value, str) and (".moved" in value or ".walked" in value)


class SpendRun(DefinedReactions, tag="spend_run"):
    """Lets a run count for one attack: it is over once that has hit or missed, and the runner declares more."""

    timing = "automatic"

    @classmethod
    def awaits(cls, state: Encounter, trigger: type[Observable]) -> bool:
        if trigger is Observable:
            return any(one.mark(Run) for one in state.fighters.values() if one.marks)
        one = state.fighters.get(state.turn or "") if trigger in (Hit, Missed, Declaring) else None
        return one is not None and one.mark(Run) is not None

    @classmethod
    def all_set_off(cls, system: System, state: Encounter, trigger: Observable) -> list[Reaction]:
        run = trigger.actor.mark(Run)
        due = run and isinstance(trigger, Declaring if run.followed else Hit | Missed)
        return [cls(who=trigger.actor.id)] if due else []

    def run(self, play: Play) -> Frames:
        if (run := play[self.who].mark(Run)) and run.followed:
            play.unmark(self.who, run)
        elif run:
            play.replace_mark(self.who, replace(run, followed=True))
        return ()
