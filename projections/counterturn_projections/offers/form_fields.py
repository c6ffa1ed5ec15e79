"""A form's step and blanks, as a client is sent them."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from counterturn_domain.engine.forms import Blank, Form
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.grid.board import Board, remembered
from counterturn_projections.json_values import plain
from counterturn_projections.wire.options import Choice, Field

_name = attrgetter("name")


def step_of(form: Form) -> dict[str, Any]:
    """A form's step, without the stand-ins for its blanks."""
    return _without(form.step, *map(_name, form.blanks))


def fields_of(form: Form) -> tuple[Field, ...]:
    return tuple(filter(None, map(_field, form.blanks)))


class FormCache:
    """The steps and fields of the menus on one map. Each menu is much like the last, so they share most of these."""

    def __init__(self) -> None:
        self._without = lru_cache(maxsize=512)(_without)
        self._field = lru_cache(maxsize=256)(_field)
        self._unnarrowed = lru_cache(maxsize=256)(_unnarrowed)

    def step_of(self, form: Form) -> dict[str, Any]:
        """Other menus hold the very same dict, so it must not be changed."""
        return self._without(form.step, *map(_name, form.blanks))

    def fields_of(self, form: Form, *, refused: bool) -> tuple[Field, ...]:
        """What is refused keeps its blanks, so that it can be sent all the same, for the GM to allow."""
        if not form.blanks:
            return ()
        return tuple(filter(None, map(self._unnarrowed if refused else self._field, form.blanks)))


@remembered(most=1)
def form_cache(board: Board) -> FormCache:
    return FormCache()


def _without(step: Step, *blanks: str) -> dict[str, Any]:
    fields: dict[str, Any] = plain(step)
    for blank in blanks:
        outer, _, name = blank.rpartition(".")
        (fields[outer] if outer else fields).pop(name, None)
    return fields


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
