"""What is wrong with an encounter's abilities and conditions, found as they are loaded and not in mid-fight."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import asdict, replace

from counterturn_domain.engine.mechanics.faults.effects import effect_faults, moment_faults
from counterturn_domain.engine.mechanics.faults.filters import USUAL_TAGS, number_faults, tags_given, tags_tested
from counterturn_domain.engine.mechanics.modifiers import STANDING_SCORES, never_counts
from counterturn_domain.engine.model.amounts import read_amount
from counterturn_domain.engine.model.content import Content, Sheet, Supply
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, ConditionModifier, Gear
from counterturn_domain.engine.model.effects import Apply, Effects, Lift, Summon, Use, Zone, flattened, raised_by_rank
from counterturn_domain.engine.model.references import Reference, named_by
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import quoted, suggestion

MOST_EFFECTS_A_USE = 500
"""The most effects of one use on one target, counting every repeat, branch and ability that it uses."""
SHARED_ROLLS = ("attacked",)
SHARED_SCORES = ("guard", *STANDING_SCORES)
AMOUNTS_TAKEN = ("damage_taken", "healing_taken")
_SCALED = ("damage", "healing", *STANDING_SCORES, *AMOUNTS_TAKEN)
_FORBIDDEN = ("acting", "reacting", "moving", "provoking", "targeted")
_STATES = ("down", "dead", "hidden")


def definition_faults(system: System, content: Content) -> Iterator[str]:
    """Each fault, led by the section and the id of its definition, as in "spells.spark: ..."."""
    checker = _Checker(system, content)
    for (section, key), thing in checker.things.items():
        yield from (f"{section}.{key}: {fault}" for fault in checker.faults_of(thing))
    yield from (loops := list(checker.loops()))
    if not loops:
        yield from checker.faults_through_use()


def ability_faults_of_sheet(system: System, content: Content, sheet: Sheet) -> Iterator[str]:
    """What is wrong with the spells, the abilities, the traits and the gauges that a sheet lists."""
    yield from _unknown("spell", sheet.spells, content.spells)
    yield from _unknown("ability", sheet.abilities, content.abilities)
    yield from _unknown("condition", sheet.traits, (*content.conditions, *system.conditions))
    ruled = system.economy.pools(sheet) | system.health.gauges(sheet) | {"health": 0}
    if not any(system.sheets.faults(content, sheet)):
        ruled |= system.sheets.gauges(content, sheet)
    yield from (f"the rules already have a gauge called {name!r}" for name in sheet.gauges if name in ruled)


def unpayable(system: System, content: Content, sheet: Sheet) -> Iterator[str]:
    """A fault for each ability of a sound sheet that is paid from a gauge which the sheet lacks."""
    gauges = {"health", *system.gauges(content, sheet)}
    granted = [key for trait in sheet.traits if trait in content.conditions for key in content.conditions[trait].grants]
    listed = [*(content.spells[key] for key in sheet.spells), *(content.abilities[key] for key in sheet.abilities)]
    for ability in (*listed, *filter(None, (content.abilities.get(key) or content.spells.get(key) for key in granted))):
        for gauge in (*ability.pay, *(ability.per_rank.pay if ability.per_rank else ())):
            if gauge not in gauges:
                near = suggestion(gauge, gauges) or "; give the sheet a gauge of that name"
                yield f"{ability.name} is paid with {quoted(gauge)}, which this sheet does not have{near}"


def misspelled(name: str, known: Iterable[str], what: str = "condition") -> Iterator[str]:
    """A fault if a word that may be anything is nearly a known one, since it would silently do nothing."""
    words = list(known)
    if name not in words and (near := get_close_matches(name.strip().lower(), words, n=1, cutoff=0.8)):
        yield f"the {what} {name!r} looks like a slip for {near[0]!r}"


def _unknown(what: str, keys: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    there = set(known)
    return (f"there is no {what} {key!r}{suggestion(key, there)}" for key in keys if key not in there)


def _brought_by(condition: ConditionDefinition) -> tuple[str, ...]:
    return (*condition.includes, condition.aura.condition) if condition.aura else condition.includes


class _Checker:
    """Checks the definitions of one encounter against each other."""

    def __init__(self, system: System, content: Content) -> None:
        self._system, self._content = system, content
        self.things = {
            (section, key): thing
            for section, by_id in asdict(content).items()
            for key, thing in by_id.items()
            if not isinstance(thing, Sheet)
        }
        self._conditions = {*content.conditions, *system.conditions}
        self._usable = {*content.abilities, *content.spells}
        tags = {tag for condition in content.conditions.values() for tag in condition.tags}
        self._testable = {*self._conditions, *tags, *_STATES}
        self._written_tags = self._conditions.union(*map(tags_given, self.things.values()))

    def faults_of(self, thing: object) -> Iterator[str]:
        if isinstance(thing, Gear | Supply):
            yield from _unknown("condition", thing.traits, self._conditions)
        if isinstance(thing, Ability):
            yield from self._ability_faults(thing)
        if isinstance(thing, ConditionDefinition):
            yield from self._condition_faults(thing)

    def _ability_faults(self, written: Ability) -> Iterator[str]:
        ability = written.expanded()
        if ability.automatic and not ability.when:
            yield "it is automatic, so it needs a `when`"
        if ability.also and not ability.when:
            yield "it has `also`, so it needs a `when`"
        if ability.per_rank and ability.per_rank.dice and ability.effects and not raised_by_rank(ability.effects):
            yield "its `per_rank` has `dice`, but it has no damage, healing or `add` of its own to add them to"
        if written.when and not ability.effects:
            yield "it has a `when`, but no `effects`"
        if ability.area is not None and (ability.targets > 1 or (ability.per_rank and ability.per_rank.targets)):
            yield "it can have an `area` or several `targets`, not both"
        for effect in flattened(written.effects):
            yield from effect_faults(self._system, ability, effect)
            match effect:
                case Use():
                    yield from _unknown("ability or spell", effect.choices, self._usable)
                case Summon():
                    yield from _unknown("template", [effect.template], self._content.sheets)
                case Zone():
                    yield from _unknown("condition", [effect.condition], self._conditions)
                case Apply(condition=name) | Lift(condition=str(name)):
                    yield from misspelled(name, (*self._conditions, *_STATES))
        yield from self._slips_in_filters(written)

    def _slips_in_filters(self, thing: Ability | ConditionDefinition) -> Iterator[str]:
        for section, name in sorted(named_by(thing)):
            if section == "conditions":
                yield from misspelled(name, self._testable)
        for tag in sorted(tags_tested(thing) - self._written_tags):
            yield from misspelled(tag, USUAL_TAGS, "tag")
        yield from number_faults(thing)

    def _condition_faults(self, condition: ConditionDefinition) -> Iterator[str]:
        yield from _unknown("condition", _brought_by(condition), self._conditions)
        yield from _unknown("ability or spell", condition.grants, self._usable)
        for word in condition.forbids:
            yield from misspelled(word, _FORBIDDEN, "forbidden")
        for modifier in condition.modifiers:
            yield from self._modifier_faults(modifier)
        yield from self._slips_in_filters(replace(condition, immune=()))  # That names types of damage too.

    def _modifier_faults(self, modifier: ConditionModifier) -> Iterator[str]:
        checks, on = self._system.checks, modifier.on
        rolls = (*checks.modifiable, *SHARED_ROLLS)
        if on not in (known := dict.fromkeys((*rolls, *checks.scores, *SHARED_SCORES, *AMOUNTS_TAKEN))):
            yield f"a modifier cannot go on {quoted(on)}, only on {', '.join(known)}"
        elif not (modifier.amount or modifier.luck or modifier.scale):
            yield f"its modifier on {on} needs an `amount`, a `luck` or a `scale`"
        elif modifier.luck and (on not in rolls or on in _SCALED):
            yield f"{on} is never rolled twice, so a modifier on it cannot have `luck`"
        elif modifier.scale and on not in _SCALED:
            yield f"{on} cannot be scaled; only {', '.join(_SCALED)} can"
        elif on not in rolls and read_amount(modifier.amount).dice.sides:
            yield f"{on} is not rolled, so a modifier on it cannot have dice"
        elif never_counts(modifier):
            yield f"{on} does not depend on what is happening, so a modifier on it can ask only of `me` and `source`"

    def loops(self) -> Iterator[str]:
        """A fault for a circle of abilities that use each other, and one for conditions that bring each other."""
        conditions = self._content.conditions
        bringing = {
            ("conditions", key): {("conditions", it) for it in _brought_by(one)} for key, one in conditions.items()
        }
        for graph, verb in ((self._using(), "uses"), (bringing, "brings")):
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                first, *rest = reversed(error.args[1])
                circle = f", which {verb} ".join(key for _, key in rest)
                yield f"{'.'.join(first)}: it {verb} {circle}, and so would never end"

    def _using(self) -> dict[Reference, set[Reference]]:
        return {
            reference: {self._used(key) for it in flattened(thing.effects) if isinstance(it, Use) for key in it.choices}
            for reference, thing in self.things.items()
            if isinstance(thing, Ability)
        }

    def _used(self, key: str) -> Reference:
        return "abilities" if key in self._content.abilities else "spells", key

    def faults_through_use(self) -> Iterator[str]:
        """The faults that depend on the abilities that one uses: too many effects, and those at the wrong moment."""
        using = self._using()
        used = set().union(*using.values())
        sizes: dict[Reference, int] = {}
        within: dict[Reference, set[Reference]] = {}
        for reference in TopologicalSorter(using).static_order():
            if reference not in using:
                continue
            ability = self.things[reference]
            sizes[reference] = self._size(ability.effects, sizes)
            if sizes[reference] > MOST_EFFECTS_A_USE:
                yield f"{'.'.join(reference)}: one use could have more than {MOST_EFFECTS_A_USE} effects"
                return
            within[reference] = using[reference].union(*(within.get(it, ()) for it in using[reference]))
            # One that only others use runs at their moment, and is checked with them.
            if ability.effects and (ability.when or reference not in used):
                faults = moment_faults(ability, (self.things[it] for it in sorted(within[reference] & using.keys())))
                yield from (f"{'.'.join(reference)}: {fault}" for fault in faults)

    def _size(self, effects: Effects, sizes: Mapping[Reference, int]) -> int:
        size = 0
        for effect in effects:
            inner = [self._size(branch, sizes) for branch in effect.branches()]
            if isinstance(effect, Use):
                inner = [sizes.get(self._used(key), 0) for key in effect.choices]
            size += (effect.times if isinstance(effect.times, int) else 1) * (1 + max(inner, default=0))
        return size
