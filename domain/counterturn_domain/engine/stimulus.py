"""What sets off a reaction (C27)."""

from typing import Literal

from msgspec.structs import replace

from counterturn_domain.engine.play import Play
from counterturn_domain.engine.space import newly_covered, sees, within
from counterturn_domain.engine.state import Fighter
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value

TriggerKind = Literal["appears", "enters", "in_reach", "attacks", "casts", "other"]


class Stimulus(Value):
    """One thing that a creature has just done."""

    who: str
    attacks: bool = False
    casts: bool = False
    stepped_from: Tile | None = None

    def sets_off(self, play: Play, watcher: Fighter, kind: TriggerKind, tiles: tuple[Tile, ...] = ()) -> bool:
        state, actor = play.state, play[self.who]
        if watcher.id == actor.id or not sees(state, watcher, actor):
            return False
        if self.stepped_from is None:
            return (kind == "attacks" and self.attacks) or (kind == "casts" and self.casts)
        before = replace(actor, at=self.stepped_from)
        match kind:
            case "appears":
                return not sees(state, watcher, before)
            case "enters":
                return not newly_covered(actor, self.stepped_from).isdisjoint(tiles)
            case "in_reach":
                reach = play.system.reach(state, watcher)
                return within(state, watcher, actor.tiles, reach) and not within(state, watcher, before.tiles, reach)
        return False
