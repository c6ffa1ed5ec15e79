"""Makes the forms for a system's sheets, definitions and house rules from their types."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, get_args

import msgspec
from msgspec import NODEFAULT, inspect
from msgspec.structs import asdict, fields, replace

from counterturn_domain.engine.model.bodies import BODIES
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition
from counterturn_domain.engine.system import System
from counterturn_projections.wire.preparing import Catalog, Definitions, FieldSpec
from counterturn_server.importers.setups import starter_content

_NOT_ASKED = ("id", "at", "variant_of")
_FIRST = {"name": 0, "icon": 1}
_LAST = ("starts_with", "conditions", "orders", "notes")
_IN_A_DUNGEON = ("dark_sight", "lit", "coins", "loot", "group", "reinforcement", "arrives_in_round")
_LABELS = {
    "stand_in": "Stand-in for a table's party",
    "starts_with": "Starts with only",
    "gauges": "Own gauges",
    "dark_sight": "Dark sight, ft",
    "lit": "Its torch is burning",
    "reinforcement": "Comes when called",
    "arrives_in_round": "Comes in round",
}
LONGEST_LINE = 100
WRITTEN_IN_SENTENCES = (Ability, ConditionDefinition)
"""These have no form, since the phrasebook describes them."""


@cache
def catalog(system: System) -> Catalog:
    definitions = definitions_of(starter_content(system))
    forms = _Forms(system, definitions)
    for section, kind in kinds_by_section(system).items():
        if not issubclass(kind, WRITTEN_IN_SENTENCES):
            forms.add(section, inspect.type_info(kind))
    forms.add("house_rules", inspect.type_info(system.house_rules))
    sheet = (replace(spec, group=_group(spec)) for spec in forms.made["sheets"])
    order = ("Who", "Numbers", "Gear and powers", "In a dungeon", "For the GM")
    forms.made["sheets"] = tuple(sorted(sheet, key=lambda spec: order.index(spec.group)))
    forms.made["house_rules"] = tuple(_with_its_rule(system, spec) for spec in forms.made["house_rules"])
    return Catalog(system.name, forms.made, definitions)


def kinds_by_section(system: System) -> dict[str, type]:
    return {section.name: get_args(section.type)[1] for section in fields(system.content)}


def definitions_of(content: Content) -> Definitions:
    """Content as plain values, with every section, even an empty one."""
    return {section: msgspec.to_builtins(definitions) for section, definitions in asdict(content).items()}


def _with_its_rule(system: System, spec: FieldSpec) -> FieldSpec:
    rule = system.rules.get(system.house_rules.bends.get(spec.name, ""))
    return replace(spec, group=f"{rule.title} ({rule.id})", note=rule.text) if rule else replace(spec, group="Table")


def _group(spec: FieldSpec) -> str:
    if spec.name in _LAST:
        return "For the GM"
    if spec.name in _IN_A_DUNGEON:
        return "In a dungeon"
    if spec.sections or (spec.kind, spec.holds) == ("record", "table"):
        return "Gear and powers"
    return "Who" if spec.name in Sheet.__struct_fields__ else "Numbers"


class _Forms:
    """This collects the forms of one system, as it goes through their types."""

    def __init__(self, system: System, starter: Definitions) -> None:
        self._columns = system.content.columns
        self.made: dict[str, tuple[FieldSpec, ...]] = {
            "orders": tuple(
                FieldSpec(prompt, self._label(prompt), "choice", default=answers[0], choices=answers)
                for prompt, answers in system.orders.items()
            )
        }
        self._draws_on, self._parts = system.sheet.draws_on, system.health.parts
        self._usual = system.gauges(starter_content(system), system.sheet(id="new", side="foes", at=(0, 0)))
        self._words: defaultdict[str, set[str]] = defaultdict(set)
        self._words["conditions"] = set(system.conditions)
        self._words["part"] = set(self._parts)
        self._words["starts_with"] = set(self._usual)
        suggested = ("side", *self._columns.suggested)
        for definition in (one for definitions in starter.values() for one in definitions.values()):
            for key, value in definition.items():
                self._words[key].update(value if isinstance(value, dict) else [value] if key in suggested else ())

    def add(self, form: str, shape: inspect.Type) -> None:
        assert isinstance(shape, inspect.StructType)
        self.made[form] = tuple(sorted(self._field_specs(shape), key=lambda spec: _FIRST.get(spec.name, len(_FIRST))))

    def _add_table(self, form: str, keys: Iterable[str], values: inspect.Type) -> None:
        """Adds the form for a table whose keys are fixed."""
        name = form.partition(".")[0]
        specs = (FieldSpec(key, self._label(key), "text", default=self._usual.get(f"{name}.{key}")) for key in keys)
        self.made[form] = tuple(self._shaped(spec, values) for spec in specs)

    def _label(self, name: str) -> str:
        words = " ".join(word.upper() if word in self._columns.capitals else word for word in name.split("_"))
        return _LABELS.get(name) or words[0].upper() + words[1:]

    def _field_specs(self, shape: inspect.StructType) -> Iterator[FieldSpec]:
        for field in (field for field in shape.fields if field.name not in _NOT_ASKED):
            name = field.encode_name
            default = field.default if field.default_factory is NODEFAULT else field.default_factory()
            words = tuple(sorted(self._words[name]))
            spec = FieldSpec(name, self._label(name), "text", required=field.required, suggestions=words)
            yield self._shaped(replace(spec, default=None if field.required else default), field.type)

    def _shaped(self, spec: FieldSpec, shape: inspect.Type) -> FieldSpec:
        match shape:
            case _ if spec.name == "orders":
                return replace(spec, kind="record", form="orders")
            case _ if spec.name == "picture":
                return replace(spec, kind="picture")
            case _ if spec.name == "icon":
                return replace(spec, kind="icon")
            case inspect.UnionType(types=(given, inspect.NoneType())):
                return self._shaped(spec, given)
            case inspect.VarTupleType():
                return self._shaped(replace(spec, holds="list"), shape.item_type)
            case inspect.DictType(key_type=inspect.LiteralType(values=keys)):
                by_part = bool(self._parts) and set(keys) >= set(self._parts)
                self._add_table(spec.name, self._parts if by_part else map(str, keys), shape.value_type)
                if varies := by_part and len(keys) > len(self._parts):
                    for body, parts in BODIES.items():
                        self._add_table(f"{spec.name}.{body}", (*self._parts[:1], *parts), shape.value_type)
                return replace(spec, kind="record", form=spec.name, varies_with="body" if varies else "")
            case inspect.DictType():
                return self._shaped(replace(spec, holds="table"), shape.value_type)
            case inspect.StructType():
                self.add(spec.name, shape)
                return replace(spec, kind="record", form=spec.name)
            case inspect.BoolType():
                return replace(spec, kind="flag")
            case inspect.IntType():
                return replace(spec, kind="number", least=shape.ge, most=shape.le)
            case inspect.LiteralType():
                return replace(spec, kind="choice", choices=shape.values)
            case inspect.StrType() if spec.name in self._draws_on:
                # A condition need not be defined: any word is one.
                kind: Literal["text", "choice"] = "text" if spec.name == "conditions" else "choice"
                return replace(spec, kind=kind, sections=self._draws_on[spec.name])
            case inspect.StrType(max_length=most):
                return replace(spec, kind="notes" if most and most > LONGEST_LINE else "text", most=most)
        raise TypeError(f"no form can ask for {spec.name}, which is {shape}")
