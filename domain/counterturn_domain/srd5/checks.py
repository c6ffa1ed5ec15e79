"""Initiative, checks and saves."""

from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.system_parts.checks import Checks
from counterturn_domain.srd5.content import modifier, sheet
from counterturn_domain.srd5.rulebook import S1


class ScoreChecks(Checks):
    """The rolls of a d20 that follow from the six scores."""

    scores = ("speed",)

    def initiative(self, one: Combatant) -> Term:
        return S1.term("Dexterity", modifier(sheet(one), "dex"))
