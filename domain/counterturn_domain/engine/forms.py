"""Forms: a step with fields left to fill in. Menus, the GM's rulings and standing orders are all made from them."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from counterturn_domain.engine.model.effects import Shape
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.values import Value

FieldKind = Literal["choice", "target", "targets", "tile", "tiles", "path", "number", "text", "flag", "faces"]


class FormField(Value, cache_hash=True):
    """One value of a step that its sender fills in, such as the target."""

    name: str
    label: str
    kind: FieldKind
    choices: tuple[tuple[object, str], ...] = ()
    """Values, with their labels."""
    tried: bool = False
    """Each choice is put to the rules, and only the legal ones are offered. A form has at most one such field."""
    optional: bool = False
    least: int | None = None
    most: int | None = None
    sides: tuple[int, ...] = ()
    only_if: tuple[str, str | None] | None = None
    warnings: tuple[tuple[object, str], ...] = ()
    """The choices that are probably a mistake, each with the reason."""
    deliberate: bool = False
    """It must be filled in on purpose, whatever its choices are."""
    if_empty: str | None = None
    """What it means to leave it empty, if it is optional."""
    repeats: bool = False
    """Whether one creature can be several of the `targets`."""
    area: tuple[Shape, int] | None = None
    """The shape and the size of the area that a tile aims."""
    prices: tuple[str, ...] = ()
    """If it changes what the step costs: the whole price for each choice, or for each number of `targets`."""

    suggested: tuple[str, ...] = ()
    """The `targets` that are to be ticked beforehand."""

    @property
    def may_be_preset(self) -> bool:
        """Whether its first choice can stand without anybody's having picked it. One with a warning never can."""
        return not (self.deliberate or (self.warnings and self.choices and self.choices[0][0] in dict(self.warnings)))


class Form(Value):
    """One way to offer a step: a button's label, the step as far as it is known, and the fields still to fill in."""

    step: Step
    label: str
    fields: tuple[FormField, ...] = ()
    warning: str | None = None
    """What sending it would lose, or why it would do nothing. A client says so first, and has it confirmed."""
    front: bool = False
    """It is listed before all others, because the chance to take it will pass."""
    note: str | None = None
    """A remark to go with the label, which needs no confirming."""
    around: int | None = None
    """The radius of the area around the declarer that it affects, if it has one."""

    def with_warning(self, warning: str | None) -> "Form":
        """The same form, with one more warning."""
        return replace(self, warning=f"{self.warning} {warning}" if self.warning else warning) if warning else self


def fitted(form: Form, state: Encounter) -> Form:
    """The form as it is shown. With no map, nobody is asked for a tile or offered a choice that needs one (G56)."""
    if not form.fields or state.has_map:
        return form
    dropped = [field for field in form.fields if field.kind in ("tile", "tiles", "path")]
    kept, leading_there = [it for it in form.fields if it not in dropped], [it.only_if for it in dropped if it.only_if]
    for name, value in leading_there:
        kept = [narrowed(it, tuple([c for c in it.choices if c[0] != value])) if it.name == name else it for it in kept]
    return replace(form, fields=tuple(kept))


def humanize(word: str) -> str:
    """An id as it reads in a sentence: `right_hand` gives "right hand"."""
    return word.replace("_", " ")


def choice(name: str, label: str, words: Iterable[str], *, optional: bool = False, tried: bool = False) -> FormField:
    return FormField(name, label, "choice", tuple((word, humanize(word)) for word in words), tried, optional)


def deliberate(field: FormField) -> FormField:
    """The same field, marked so that no choice is preset."""
    return replace(field, deliberate=True)


def narrowed(field: FormField, choices: tuple[tuple[object, str], ...]) -> FormField:
    """The field with only these of its choices."""
    kept = dict(choices)
    return replace(field, choices=choices, warnings=tuple([one for one in field.warnings if one[0] in kept]))


def with_warnings(field: FormField, warnings: Mapping[object, str]) -> FormField:
    """The field with warnings on more of its choices. Those go behind the ones that have none."""
    if not warnings:
        return field
    warned = dict(field.warnings)
    choices = sorted(field.choices, key=lambda one: 2 if one[0] in warned else one[0] in warnings)
    return replace(field, choices=tuple(choices), warnings=(*warnings.items(), *field.warnings))


def tile_among(name: str, label: str, tiles: Iterable[tuple[int, int]]) -> FormField:
    """A field for one of these tiles. Only those that the rules accept are offered."""
    return FormField(name, label, "tile", tuple([(tile, f"[{tile[0]}, {tile[1]}]") for tile in tiles]), tried=True)


def number(name: str, label: str, least: int, most: int, *, optional: bool = False) -> FormField:
    return FormField(name, label, "number", least=least, most=most, optional=optional)


def text(name: str, label: str, *, optional: bool = False) -> FormField:
    return FormField(name, label, "text", optional=optional)


def flag(name: str, label: str) -> FormField:
    return FormField(name, label, "flag", optional=True)
