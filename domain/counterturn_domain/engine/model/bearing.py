"""What a combatant bears, and what follows from that: its abilities, its immunities and what it may not do (G13).

Each answer comes from the combatant's marks. On what a side knows, it leaves out the secrets of other sides.
"""

from collections.abc import Iterable

from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G13
from counterturn_domain.values import Value

_UNDEFINED = ConditionDefinition()
_BARRED = {"acting": "acting", "reacting": "reacting", "moving": "moving", "provoking": "provoking reactions"}


class Borne(Value):
    """One condition that a combatant bears, however many times it has been put on."""

    id: str
    definition: ConditionDefinition
    """An empty one, for a condition that is only a name."""
    marks: tuple[ConditionMark, ...]

    @property
    def label(self) -> str:
        return _label(self.definition, self.id)

    @property
    def stacks(self) -> int:
        return min(len(self.marks), self.definition.stacks)

    @property
    def sources(self) -> tuple[str, ...]:
        """Those who put it on, the latest first."""
        return tuple(dict.fromkeys(mark.source for mark in reversed(self.marks) if mark.source))

    @property
    def source(self) -> str | None:
        return next(iter(self.sources), None)

    @property
    def secret(self) -> bool:
        return not any(mark.public for mark in self.marks)


class Owned(Value):
    """An ability or a spell that a combatant has."""

    section: str
    id: str
    definition: Ability
    granted_by: Borne | None = None


def condition_of(content: Content, name: str) -> ConditionDefinition:
    """A condition's definition, which is empty if it is only a name."""
    return content.conditions.get(name, _UNDEFINED)


def label_of(content: Content, name: str) -> str:
    """A condition's name, as it begins a sentence."""
    return _label(condition_of(content, name), name)


def _label(definition: ConditionDefinition, name: str) -> str:
    return definition.name or name.replace("_", " ").capitalize()


def words_for(content: Content, name: str) -> tuple[str, ...]:
    """All that a condition answers to in a filter, an immunity or a `lift`: its ids and its tags."""
    definition = condition_of(content, name)
    return name, definition.variant_of or name, *definition.tags


def bears(state: Encounter, one: Combatant) -> list[Borne]:
    """Each condition that a combatant bears: put on, a trait, from gear, included, or from an aura or a zone."""
    by_name: dict[str, list[ConditionMark]] = {}
    for mark in one.all(ConditionMark):
        by_name.setdefault(mark.name, []).append(mark)
    return [Borne(name, condition_of(state.content, name), tuple(marks)) for name, marks in by_name.items()]


def abilities_of(state: Encounter, one: Combatant) -> list[Owned]:
    """A combatant's spells and abilities in the order of its sheet, and then those that its conditions grant."""
    if not (one.sheet.spells or one.sheet.abilities or one.mark(ConditionMark)):
        return []
    content = state.content
    sections = {"spells": content.spells, "abilities": content.abilities}
    listed: list[tuple[str, str, Borne | None]] = [("spells", key, None) for key in one.sheet.spells]
    listed += [("abilities", key, None) for key in one.sheet.abilities]
    for borne in bears(state, one):
        listed += [
            ("abilities" if key in content.abilities else "spells", key, borne) for key in borne.definition.grants
        ]
    owned: dict[tuple[str, str], Owned] = {}
    for section, key, by in listed:
        if key in sections[section]:
            owned.setdefault((section, key), Owned(section, key, sections[section][key], by))
    return list(owned.values())


def immunity(content: Content, marks: Iterable[ConditionMark], name: str) -> str | None:
    """The condition among these that makes its bearer immune to the one of this name, if any does."""
    words = set(words_for(content, name))
    return next(
        (it.name for it in marks if it.name != name and not words.isdisjoint(condition_of(content, it.name).immune)),
        None,
    )


def is_immune(content: Content, one: Combatant, marks: Iterable[ConditionMark], name: str) -> bool:
    """Whether a combatant that bears these conditions is immune to the one of this name, by them or by its sheet."""
    by_sheet = any(word in one.sheet.immunities for word in words_for(content, name))
    return by_sheet or immunity(content, marks, name) is not None


def is_restrained(state: Encounter, one: Combatant) -> bool:
    """Whether a combatant bears a condition that forbids anything."""
    for mark in one.marks:
        if isinstance(mark, ConditionMark) and condition_of(state.content, mark.name).forbids:
            return True
    return False


def is_untargetable(state: Encounter, one: Combatant, by: str) -> bool:
    """Whether a condition of either keeps `by` from targeting a combatant. None stops whoever put it on."""
    aimer = state.fighters.get(by)
    for borne in bears(state, aimer) if aimer and by != one.id and is_restrained(state, aimer) else ():
        if "targeting_source" in borne.definition.forbids and one.id in borne.sources:
            return True
    return is_restrained(state, one) and any(
        "targeted" in borne.definition.forbids and by not in (one.id, *borne.sources) for borne in bears(state, one)
    )


def forbidding(state: Encounter, one: Combatant, *deeds: str) -> Objections:
    """An objection for each condition that forbids one of these: `acting`, `reacting`, `provoking`, or a tag."""
    for borne in bears(state, one) if is_restrained(state, one) else ():
        if deed := next((it for it in deeds if it in borne.definition.forbids), None):
            barred = _BARRED.get(deed, f"using any {deed.replace('_', ' ')}")
            yield G13.forbids(f"{borne.label} keeps {one.name} from {barred}")
