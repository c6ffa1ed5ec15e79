"""The GM's ruling on who is close to whom, with no map (G58)."""

from collections.abc import Iterable

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mapless.closeness import set_close
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G58
from counterturn_domain.values import Word


class SetClose(Ruling, tag="closeness"):
    """Says that a combatant is close `to` another, or is not. That is no step, so nothing reacts."""

    group = "Place"
    on_a_map = G58.rules_out("The map shows who is close. To change that, place a combatant").objection

    target: Word
    to: Word
    close: bool = True

    def is_secret(self, state: Encounter) -> bool:
        """It is also secret while the GM sets up, since either may yet be hidden."""
        pair = (one for one in state.fighters.values() if one.id in (self.target, self.to))
        return state.phase == "staging" or any(one.hidden for one in pair)

    def enact(self, play: Play) -> Frames:
        for who in (self.target, self.to):
            if who not in play.state.fighters:
                raise G58.rules_out(f"There is no combatant {who!r}")
        if self.to == self.target:
            raise G58.rules_out("Name two different combatants")
        set_close(play, self.target, self.to, close=self.close)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        close = "close" if self.close else "not close"
        return f"{state.naming(self.target, 'rules that')} is {close}{state.naming(self.to, ' to')}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        space = context.state.space
        others = (it for it in context.state.fighters.values() if it is not one)
        for other in sorted(others, key=lambda it: space.remoteness(one, it)):
            close = space.adjacent(one, other)
            yield Form(cls(one.id, other.id, not close), f"{'Not close' if close else 'Close'} to {other.name}")
