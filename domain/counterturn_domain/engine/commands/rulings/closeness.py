"""The GM's ruling on who is close to whom, with no map (G58)."""

from collections.abc import Iterable

from counterturn_domain.engine.commands.rulings.base import RulingContext, TargetedRuling
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.closeness import set_close
from counterturn_domain.engine.mechanics.mapless_rules import G58
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.values import Word


class SetClose(TargetedRuling, tag="closeness"):
    """Says that a combatant is close `to` another, or is not. That is no step, so nothing reacts."""

    group = "Place"

    to: Word
    close: bool = True

    def is_secret(self, state: Encounter) -> bool:
        return self.to in state.fighters and state.fighters[self.to].hidden

    def enact(self, play: Play) -> Frames:
        if play.state.has_map:
            raise G58.rules_out("The map shows who is close. To change that, place a combatant")
        if self.to not in play.state.fighters or self.to == self.target:
            raise G58.rules_out(f"There is no other combatant {self.to!r}")
        set_close(play, self.target, self.to, close=self.close)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rules that {name} is {'' if self.close else 'not '}close{state.naming(self.to, ' to')}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        space = context.state.space
        others = () if context.state.has_map else (it for it in context.state.fighters.values() if it is not one)
        for other in sorted(others, key=lambda it: space.remoteness(one, it)):
            close = space.adjacent(one, other)
            yield Form(cls(one.id, other.id, not close), f"{'Not close' if close else 'Close'} to {other.name}")
