"""The part of a rule system that reads sheets and definitions."""

from collections.abc import Iterable
from typing import ClassVar

from counterturn_domain.engine.model.content import Content, GearKind, Sheet
from counterturn_domain.engine.model.figures import Figure, Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Slot


class SheetRules:
    """What makes a sheet wrong, and what follows from one. By default nothing does, beyond what all systems check."""

    depends_on_others: ClassVar[bool] = True
    """Whether a combatant's meters or implied conditions may depend on more than itself and whose turn it is.

    A system that says no gets quicker views, which work them out only for a combatant that has changed.
    """

    def content_faults(self, known: Content) -> Iterable[str]:
        """What is wrong with an encounter's definitions."""
        return ()

    def named_conditions(self, known: Content) -> Iterable[tuple[str, str]]:
        """Each definition that names a condition, as `section.id`, with that name. The engine checks the spelling."""
        return ()

    def faults(self, known: Content, stats: Sheet) -> Iterable[str]:
        """What is wrong with a sheet."""
        return ()

    def gauges(self, known: Content, stats: Sheet) -> dict[str, int]:
        """A fresh combatant's gauges, other than its pools and its health."""
        return {}

    def meters(self, state: Encounter, one: Combatant) -> Iterable[Meter]:
        """The numbers to show besides its pools and its health."""
        return ()

    def worn(self, stats: Sheet) -> Iterable[tuple[GearKind, str, Slot]]:
        """The gear that the sheet lists under keys of the system's own."""
        return ()

    def figures(self, state: Encounter, one: Combatant) -> Iterable[Figure]:
        """What follows from a fresh combatant's sheet, the most telling first."""
        return ()

    def implied_conditions(self, state: Encounter, one: Combatant) -> tuple[str, ...]:
        """The conditions to show that follow from something else."""
        return ()

    def reach(self, state: Encounter, one: Combatant) -> int:
        """The range of the main hand, in feet."""
        item = one.held("main")
        return state.content.weapons[item.what].range if item else 5
