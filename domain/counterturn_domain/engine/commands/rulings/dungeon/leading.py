"""The ruling that has a whole side follow one leader (G55)."""

from collections.abc import Iterable

from counterturn_domain.engine.commands.rulings.base import RulingContext, TargetedRuling
from counterturn_domain.engine.dungeon.following import Following, set_leader
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play


class Lead(TargetedRuling, tag="lead"):
    """Has all of `target`'s side follow it, or all of its group if it waits. With `followed = false`, they stop."""

    needs_map = True
    group = "Place"

    followed: bool = True

    def is_secret(self, state: Encounter) -> bool:
        return True

    def enact(self, play: Play) -> Frames:
        set_leader(play, self.target, None)
        for one in _companions(play.state, play[self.target]):
            set_leader(play, one.id, self.target if self.followed else None)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"has the others follow {name}" if self.followed else f"has {name} and the others walk on their own"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if context.state.phase == "exploring" and (others := _companions(context.state, one)):
            yield Form(cls(one.id), "Have the others follow")
            if any(it.mark(Following) for it in (one, *others)):
                yield Form(cls(one.id, followed=False), "Have all stop following")


def _companions(state: Encounter, leader: Combatant) -> list[Combatant]:
    group = state.dormant.get(leader.id)
    others = (one for one in state.fighters.values() if one.id != leader.id)
    return [one for one in others if one.side == leader.side and state.dormant.get(one.id) == group]
