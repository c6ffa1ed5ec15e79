"""What follows from a sheet for a fight, as the preparing page shows it."""

from collections.abc import Iterator

from counterturn_domain.engine.model.figures import Figure
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.srd5.armor_class import armor_class


def fighting_figures(state: Encounter, one: Combatant) -> Iterator[Figure]:
    yield Figure.adding("AC", armor_class(state, one))
