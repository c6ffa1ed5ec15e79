"""Turns a trigger into the frames of the abilities that it sets off (G26)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.abilities.reacting.due import is_due
from counterturn_domain.engine.abilities.reacting.frames import AutomaticAbilities
from counterturn_domain.engine.abilities.reacting.index import MOMENTS, key_of, waiting_for
from counterturn_domain.engine.abilities.reacting.moments import concerned
from counterturn_domain.engine.abilities.reacting.prompt import OptionalAbilities
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import present
from counterturn_domain.engine.interrupts.reactions import DefinedReactions, HeldReaction, Reaction, in_order
from counterturn_domain.engine.interrupts.triggers import Observable, Stepped
from counterturn_domain.engine.model.bearing import Owned, abilities_of
from counterturn_domain.engine.model.occasions import Occasion, When
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System

_AFTER_A_STEP: tuple[When, ...] = ("appears", "in_reach", "enters")


class SecondLook(DefinedReactions, tag="second_look"):
    """Follows the reactions to an occasion. If they have changed it, it sets off the abilities that it now suits.

    So whoever's ward waits for a hit is asked when another's luck has made one of a miss.
    """

    timing = "last"

    occasion: Occasion
    had: tuple[tuple[str, bool], ...]
    """Whose abilities it has set off already, each with whether those were the automatic ones."""

    @classmethod
    def awaits(cls, state: Encounter, trigger: type[Observable]) -> bool:
        if trigger is Observable:
            return bool(waiting_for(state, MOMENTS))
        return bool(waiting_for(state, _AFTER_A_STEP if issubclass(trigger, Stepped) else (trigger.when,)))

    @classmethod
    def all_set_off(cls, system: System, state: Encounter, trigger: Observable) -> list[Reaction]:
        frames = _frames(system, state, concerned(system, state, trigger))
        if frames and trigger.open and trigger.when != "leaving":
            return [*frames, cls(trigger.occasion(), _owners(frames), who="gm")]
        return frames

    @classmethod
    def held_by(cls, state: Encounter, one: Combatant) -> Iterable[HeldReaction]:
        """What a condition does to its bearer by itself is no reaction of the bearer's."""
        for owned in abilities_of(state, one):
            if owned.definition.when and not (owned.definition.automatic and owned.granted_by):
                yield HeldReaction(owned.id, owned.definition.name, OptionalAbilities.kind())

    def run(self, play: Play) -> Frames:
        now = present(play, self.occasion)
        if now is None or now.when is None or now == self.occasion or play.overran:
            return ()
        waiting = (
            (owner, owned, now)
            for owner, abilities in waiting_for(play.state, (now.when,))
            for owned in abilities
            if (owner.id, owned.definition.automatic) not in self.had
        )
        frames = in_order(play.state, _frames(play.system, play.state, waiting))
        return [*frames, replace(self, occasion=now, had=self.had + _owners(frames))] if frames else ()


def _frames(system: System, state: Encounter, waiting: Iterable[tuple[Combatant, Owned, Occasion]]) -> list[Reaction]:
    """For each owner, a frame of its automatic abilities and one of its optional ones, if any of those is due."""
    groups: dict[tuple[str, bool], list[tuple[Owned, Occasion, bool]]] = {}
    for owner, owned, occasion in waiting:
        due = is_due(system, state, owner, owned, occasion)
        groups.setdefault((owner.id, owned.definition.automatic), []).append((owned, occasion, due))
    frames: list[Reaction] = []
    for (who, automatic), group in groups.items():
        if occasions := [occasion for _, occasion, due in group if due]:
            # One step can be several moments, whose tags differ.
            shared = replace(occasions[0], tags=tuple(dict.fromkeys(tag for one in occasions for tag in one.tags)))
            keys = tuple([key_of(owned) for owned, _, _ in group])
            idle = tuple([key_of(owned) for owned, _, due in group if not due])
            frames.append((AutomaticAbilities if automatic else OptionalAbilities)(shared, keys, idle, who=who))
    return frames


def _owners(frames: list[Reaction]) -> tuple[tuple[str, bool], ...]:
    return tuple([(frame.who, frame.timing == "automatic") for frame in frames])
