"""A listener is whom one event is told to."""

from msgspec import Struct

from counterturn_domain.engine.model.sentences import Sentences
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience


class Listener(Struct, frozen=True, gc=False):
    """A listener is an audience at one event, with the encounter before and after it."""

    system: System
    audience: Audience
    before: Encounter
    after: Encounter
    table: Table
    """The table after the event, which has the seats that a sentence may name."""

    @property
    def sentences(self) -> Sentences:
        return self.system.content.sentences

    def seen(self, who: str | None) -> Combatant | None:
        """The combatant, if the audience sees it before the event or after."""
        for state in (self.after, self.before):
            if (one := state.fighters.get(who or "")) and self.audience.sees(state, one):
                return one
        return None

    def name(self, who: str | None) -> str:
        """A combatant's name, or "somebody unseen" if the audience does not see it."""
        return one.name if (one := self.seen(who)) else "the GM" if who == "gm" else "somebody unseen"

    def trusted(self, who: str | None) -> bool:
        """Whether the audience may know this combatant's numbers."""
        return who in (None, "gm") or self.audience.trusted_by(self.before.fighters.get(who or ""))
