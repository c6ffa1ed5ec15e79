"""The part of a rule system that says, for cards, what its own keys and conditions do."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.definitions import Ability, Definition
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.values import Value

ENGINE_CONDITIONS = {
    "prone": "I cannot move until I stand up.",
    "grappled": "I cannot move. The hold ends if I escape, or when the holder is down or no longer beside me.",
    "surprised": "I get no turn and no prompt until round two begins.",
}


class SheetCard(Value):
    """The card of something that a sheet has without naming a definition."""

    id: str
    name: str
    kind: str
    facts: tuple[str, ...]
    step: tuple[tuple[str, str], ...] = ()
    """The keys by which a step names it."""


class Cards:
    """A system's own words on cards. The keys that all systems share need none. The owner speaks, as "I"."""

    conditions: ClassVar[Mapping[str, str]] = ENGINE_CONDITIONS
    """What each of its built-in conditions does."""
    icons: ClassVar[Mapping[str, str]] = {}
    """The icons of its built-in conditions, where their names call for none."""
    names: ClassVar[Mapping[str, str]] = {}
    """What its gauges, rolls and scores are called, where the id would not do."""
    steps: ClassVar[Mapping[str, tuple[str | None, str]]] = {}
    """For each section of its own: the `do` of the step that names an entry, or None for any, and the key."""

    def name(self, key: str) -> str:
        return self.names.get(key) or humanize(key)

    def facts(self, known: Content, thing: Definition) -> Iterable[str]:
        """Whole sentences on the keys that this system has added to a definition."""
        return ()

    def spelled_out(self, ability: Ability) -> Ability:
        """An ability in the shared keys, less whatever `facts` says in its place."""
        return ability.expanded()

    def added_to_damage(self, thing: Definition) -> str:
        """What is added to a weapon's dice, in words, if anything is."""
        return ""

    def built_in(self, known: Content) -> dict[str, Mapping[str, Definition]]:
        """Each section to which the system adds definitions of its own, with those added."""
        return {}

    def open_to(self, state: Encounter, one: Combatant) -> Iterable[str]:
        """What a combatant can use without having it on its sheet, each as a section, a dot and an id."""
        return ()

    def on_sheet(self, known: Content, stats: Sheet) -> Iterable[SheetCard]:
        """The cards of what this sheet puts together for itself."""
        return ()
