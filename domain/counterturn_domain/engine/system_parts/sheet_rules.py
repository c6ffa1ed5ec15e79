"""The part of a rule system that reads sheets and definitions."""

from collections.abc import Collection, Iterable

from counterturn_domain.engine.model.content import Content, GearKind, Sheet
from counterturn_domain.engine.model.figures import Figure, Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Slot


class SheetRules:
    """What makes a sheet wrong, and what follows from one. By default nothing does, beyond what all systems check."""

    def depending_on_others(self, state: Encounter) -> Collection[str]:
        """Those whose meters or implied conditions may now depend on more than themselves and whose turn it is.

        A system that names few gets quicker views, which work them out for the others only when those change.
        """
        return state.fighters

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
