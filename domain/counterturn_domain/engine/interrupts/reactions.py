"""Reactions, and the order in which they come (G17)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from msgspec.structs import replace

from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.interrupts.triggers import Observable
from counterturn_domain.engine.model.content_cache import per_combatant
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.state import Combatant, Encounter, in_turn_order
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play, RaisedTrigger
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.values import Value

if TYPE_CHECKING:
    from counterturn_domain.engine.system import System

Timing = Literal["automatic", "readied", "optional", "last"]
TIMINGS: tuple[Timing, ...] = ("automatic", "readied", "optional", "last")
READIED = "readied"
"""The id of whatever a combatant holds ready, among its reactions."""


class HeldReaction(Value):
    """A reaction that a combatant has, and so can interject (G60)."""

    id: str
    name: str
    prompt: str = ""
    """The kind of prompt that offers it."""


class Reaction(Frame):
    """A frame that triggers set off. One that is also a `Question` asks its owner, and any other simply runs.

    It is found by being in the system's package. The offer, the warning on a path and "why not" all ask `set_off`.
    """

    triggers: ClassVar[tuple[type[Trigger], ...]]
    """The triggers that it subscribes to, each with its subclasses."""
    timing: ClassVar[Timing] = "optional"
    """The group that it comes in. Within a group the turn order decides."""
    before_round_one: ClassVar[bool] = False
    """Whether it also comes before play has begun, where only the GM can bring its trigger about."""
    secret: ClassVar[bool] = False
    """Whether other sides cannot tell who has it. A path carries no warning of it, so it may read sheets."""

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> Iterable[Combatant]:
        """Those in whom this trigger could set it off. In play only they are asked, though "why not" asks all."""
        return state.fighters.values()

    @classmethod
    def step_reach(cls, state: Encounter, watcher: Combatant) -> int | None:
        """The feet from `watcher` within which a step has to start to set it off, if there is such a limit.

        It only saves time: a path's warnings ask `set_off` about no step that starts further away.
        """
        return None

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        """The frame that this trigger sets off in `watcher`, or why it sets off none.

        None says that there is nothing to explain, as when `watcher` has no such reaction. It is asked of every
        combatant, the actor and the down included, and changes nothing. For a path's warnings, `state` is what the
        mover knows, where an enemy has no gauges and no sheet: leave paying to the answer's cost.
        """
        raise NotImplementedError

    @classmethod
    def held_by(cls, state: Encounter, one: Combatant) -> Iterable[HeldReaction]:
        """What a combatant could interject by it, besides the plain answers that a `Question` lists."""
        return ()

    @classmethod
    def at_the_gms_word(cls, state: Encounter, owner: Combatant, at: str | None) -> Self | None:
        """Its frame, if the owner holds something ready that the GM may set off whatever it waits for (G61)."""
        return None

    def evident_objections(self, state: Encounter, actor: Combatant) -> Objections:
        """What bars it that the actor can plainly see. A path carries no warning of a reaction that is so barred."""
        return ()

    def on_set_off(self, play: Play) -> None:
        """Runs at once, before any of the reactions to the same trigger does."""


class DefinedReactions(Reaction):
    """The base of the frame through which the abilities that an encounter defines are set off, in `abilities/`.

    Which triggers they wait for depends on the encounter, so it subscribes to none and is asked about all.
    """

    triggers = ()

    @classmethod
    def awaits(cls, state: Encounter, trigger: type[Observable]) -> bool:
        """Whether anybody has an ability that waits for this kind of trigger, or for any kind of `Observable`.

        The latter follows from the zones, the traps and each combatant by itself: its sheet, marks and gear. For the
        former, `state` holds only the combatants who wait for anything.
        """
        raise NotImplementedError

    @classmethod
    def all_set_off(cls, system: System, state: Encounter, trigger: Observable) -> list[Reaction]:
        """The frames of the abilities that a trigger sets off."""
        raise NotImplementedError


@cache
def _defined(system: System) -> list[type[DefinedReactions]]:
    return system.members(DefinedReactions)


@per_combatant
def _awaits_anything(state: Encounter, one: Combatant, system: System) -> bool:
    alone = replace(state, fighters={one.id: one}, zones=(), dungeon=Dungeon())
    return any(kind.awaits(alone, Observable) for kind in _defined(system))


def _abilities_await(play: Play, trigger: type[Trigger]) -> bool:
    state = play.state
    if not (state.in_play and issubclass(trigger, Observable)) or play.overran:
        return False
    waiting = _awaits_anything(state, play.system)
    if not (waiting or state.zones or state.dungeon.traps):
        return False
    state = replace(state, fighters={who: state.fighters[who] for who in waiting})
    return any(kind.awaits(state, trigger) for kind in _defined(play.system))


def awaited(play: Play, trigger: type[Trigger]) -> bool:
    """Whether this kind of trigger could set anything off just now. If not, a stage need not raise it."""
    return bool(play.system.reactions_to(trigger)) or _abilities_await(play, trigger)


def reactions(play: Play, trigger: Trigger) -> list[Reaction]:
    """The frames of all that a trigger sets off, in order. Return them ahead of whatever they interrupt."""
    system, state = play.system, play.state
    kinds = [kind for kind in system.reactions_to(type(trigger)) if state.in_play or kind.before_round_one]
    with_abilities = _abilities_await(play, type(trigger))
    if not (kinds or with_abilities):
        return []
    if play.raised is not None:
        play.raised.append(RaisedTrigger(trigger, state, play.chain[-1].id if play.chain else None))
    found = [
        frame
        for kind in kinds
        for watcher in kind.watchers(state, trigger)
        if type(frame := kind.set_off(system, state, watcher, trigger)) is kind
    ]
    if with_abilities and isinstance(trigger, Observable):
        found += [frame for kind in _defined(system) for frame in kind.all_set_off(system, state, trigger)]
    found = [frame for frame in found if frame.timing == "automatic" or not _has_yielded(state, frame.who)]
    for frame in in_order(state, found):
        frame.on_set_off(play)
    return found


def _has_yielded(state: Encounter, who: str) -> bool:
    return who in state.fighters and state.fighters[who].surrendered


def in_order(state: Encounter, found: list[Reaction]) -> list[Reaction]:
    """Sorts reactions in place, by their timing and then by turn order, and returns them."""
    if len(found) > 1:
        places = {one.id: place for place, one in enumerate(in_turn_order(state.fighters.values()))}
        found.sort(key=lambda frame: (TIMINGS.index(frame.timing), places.get(frame.who, 0)))
    return found
