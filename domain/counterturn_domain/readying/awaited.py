"""What a readied action waits for (C27)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped
from counterturn_domain.engine.model.space import newly_covered
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Text, Value, Word

AwaitedKind = Literal["appears", "enters", "in_reach", "attacks", "casts", "other"]

HAPPENS = {
    "appears": "comes into sight",
    "enters": "enters chosen tiles",
    "in_reach": "comes within reach",
    "attacks": "attacks",
    "casts": "casts a spell",
    "other": "does something else (the GM judges)",
}
_TAGS = {"attacks": "attack", "casts": "spell"}


class Awaited(Value):
    """The `when` of a readied action."""

    kind: AwaitedKind
    who: Word = "anyone"
    tiles: Annotated[tuple[Tile, ...], Meta(max_length=1_000)] = ()
    text: Text = ""

    def describe(self, state: Encounter) -> str:
        if self.kind == "other":
            return self.text
        named = state.fighters.get(self.who)
        who = {"anyone": "anyone", "enemies": "an enemy"}.get(self.who) or (named.name if named else self.who)
        return f"{who} {HAPPENS[self.kind]}"

    def is_met(self, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> bool:
        """Whether this trigger is what `watcher` waits for."""
        actor = trigger.actor
        named = self.who in ("anyone", actor.id) or (self.who == "enemies" and watcher.side != actor.side)
        if not named or watcher.id == actor.id or not state.space.sees(watcher, actor):
            return False
        if not isinstance(trigger, Stepped):
            return isinstance(trigger, Declaring) and _TAGS.get(self.kind) in trigger.tags
        before = replace(actor, at=trigger.start)
        match self.kind:
            case "appears":
                return not state.space.sees(watcher, before)
            case "enters":
                return not newly_covered(actor, trigger.start).isdisjoint(self.tiles)
            case "in_reach":
                reach = system.sheets.reach(state, watcher)
                return state.space.within(watcher, actor, reach) and not state.space.within(watcher, before, reach)
        return False
