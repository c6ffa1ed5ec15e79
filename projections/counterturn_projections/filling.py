"""A form's step and blanks, as a client is sent them."""

from typing import Any

from msgspec.structs import replace

from counterturn_domain.engine.forms import Blank, Form
from counterturn_projections.plain import plain
from counterturn_projections.wire.options import Choice, Field


def step_of(form: Form) -> dict[str, Any]:
    """A form's step, without the stand-ins for its blanks."""
    fields: dict[str, Any] = plain(form.step)
    for blank in form.blanks:
        outer, _, name = blank.name.rpartition(".")
        (fields[outer] if outer else fields).pop(name, None)
    return fields


def fields_of(form: Form, *, refused: bool = False) -> tuple[Field, ...]:
    """What is refused keeps its blanks, so that it can be sent all the same, for the GM to allow."""
    return tuple(filter(None, map(_unnarrowed if refused else _field, form.blanks))) if form.blanks else ()


def _field(blank: Blank) -> Field | None:
    if blank.kind == "target" and blank.optional and not blank.choices:
        return None
    warnings = dict(blank.warnings)
    choices = tuple(
        [
            Choice(value if type(value) is str else plain(value), label, warnings.get(value))
            for value, label in blank.choices
        ]
    )
    limits = blank.optional, blank.least, blank.most, blank.sides, blank.only_if
    return Field(blank.name, blank.label, blank.kind, choices, *limits, not blank.may_be_preset, blank.if_empty)


def _unnarrowed(blank: Blank) -> Field | None:
    """Any tile may be asked for. Warnings are left out, since it goes to the GM first."""
    choices = () if blank.kind in ("tile", "path") else blank.choices
    return _field(replace(blank, choices=choices, warnings=(), deliberate=not blank.may_be_preset))
