"""A form's step and blanks, as a client is sent them."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from counterturn_domain.engine.forms import Blank, Form
from counterturn_domain.engine.steps import Step
from counterturn_domain.grid.geometry import LONGEST_SIDE
from counterturn_projections.plain import plain
from counterturn_projections.wire.options import Choice, Field

_name = attrgetter("name")


def step_of(form: Form) -> dict[str, Any]:
    """Without the stand-ins for its blanks."""
    return _without(form.step, *map(_name, form.blanks))


def shared_step_of(form: Form) -> dict[str, Any]:
    """The same, for a step that can be hashed. Other menus hold the very same dict, so it must not be changed."""
    return _shared_without(form.step, *map(_name, form.blanks))


def fields_of(form: Form, *, refused: bool = False) -> tuple[Field, ...]:
    """What is refused keeps its blanks, so that it can be sent all the same, for the GM to allow."""
    return tuple(filter(None, map(_unnarrowed if refused else _field, form.blanks))) if form.blanks else ()


def _without(step: Step, *blanks: str) -> dict[str, Any]:
    fields: dict[str, Any] = plain(step)
    for blank in blanks:
        outer, _, name = blank.rpartition(".")
        (fields[outer] if outer else fields).pop(name, None)
    return fields


_shared_without = lru_cache(maxsize=1 << 12)(_without)


@lru_cache(maxsize=1 << 11)
def _field(blank: Blank) -> Field | None:
    if blank.kind == "target" and blank.optional and not blank.choices:
        return None
    warnings = dict(blank.warnings)
    choices = tuple([_choice(value, label, warnings.get(value)) for value, label in blank.choices])
    limits = blank.optional, blank.least, blank.most, blank.sides, blank.only_if
    return Field(blank.name, blank.label, blank.kind, choices, *limits, not blank.may_be_preset, blank.if_empty)


@lru_cache(maxsize=1 << 11)
def _unnarrowed(blank: Blank) -> Field | None:
    """Any tile may be asked for. Warnings are left out, since it goes to the GM first."""
    choices = () if blank.kind in ("tile", "path") else blank.choices
    return _field(replace(blank, choices=choices, warnings=(), deliberate=not blank.may_be_preset))


@lru_cache(maxsize=LONGEST_SIDE**2 + (1 << 12), typed=True)
def _choice(value: object, label: str, warning: str | None) -> Choice:
    """With room for every tile of a map, or each kept field that lists them would have its own."""
    return Choice(plain(value), label, warning)
