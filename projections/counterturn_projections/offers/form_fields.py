"""Converts a form's step and fields to what a client is sent."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import steps_between
from counterturn_projections.json_values import json_value
from counterturn_projections.wire.options import Choice, Field

_name = attrgetter("name")


def step_of(form: Form) -> dict[str, Any]:
    """A form's step, without the placeholders for its fields."""
    return _without(form.step, *map(_name, form.fields))


MOST_TILES_LISTED = 4_000
"""On open ground, that is a range of 155 ft."""


def abridged(form: Form) -> Form:
    """The form, in which a field with too many tiles to send takes any tile. It keeps its warnings."""
    for field in form.fields:
        if len(field.choices) > MOST_TILES_LISTED and field.kind == "tile":
            any_tile = replace(field, choices=(), deliberate=True)
            form = replace(form, fields=tuple([any_tile if it is field else it for it in form.fields]))
    return form


MOST_NEAR_LISTED = 6


def among_the_nearest(form: Form, state: Encounter, me: Combatant) -> Form:
    """A form for readying, in which each list of creatures has only the nearest allies and the nearest enemies."""

    def shortened(field: FormField) -> FormField:
        if (field.kind != "target" and field.name != "when.who") or field.prices:
            return field
        listed = [state.fighters[who] for who, _ in field.choices if isinstance(who, str) and who in state.fighters]
        listed.sort(key=lambda one: steps_between(me.at, one.at))
        allies, enemies = ([one.id for one in listed if (one.side == me.side) is allied] for allied in (True, False))
        far = {*allies[MOST_NEAR_LISTED:], *enemies[MOST_NEAR_LISTED:]}
        return replace(field, choices=tuple([choice for choice in field.choices if choice[0] not in far]))

    return replace(form, fields=tuple(map(shortened, form.fields)))


def fields_of(form: Form) -> tuple[Field, ...]:
    return tuple(filter(None, map(_field, form.fields)))


class FormCache:
    """This caches the steps and fields of the menus on one map, since each menu is much like the last."""

    def __init__(self) -> None:
        self._without = lru_cache(maxsize=512)(_without)
        self._field = lru_cache(maxsize=256)(_field)
        self._refused_field = lru_cache(maxsize=256)(_refused_field)

    def step_of(self, form: Form) -> dict[str, Any]:
        """The form's step. Other menus hold the very same dict, so it must not be changed."""
        return self._without(form.step, *map(_name, form.fields))

    def fields_of(self, form: Form, *, refused: bool) -> tuple[Field, ...]:
        """The form's fields. A refused form keeps them, so that it can still be sent for the GM to allow."""
        if not form.fields:
            return ()
        return tuple(filter(None, map(self._refused_field if refused else self._field, form.fields)))


@cached_on_board(most=1)
def form_cache(board: Board) -> FormCache:
    return FormCache()


def _without(step: Step, *form_fields: str) -> dict[str, Any]:
    fields: dict[str, Any] = json_value(step)
    for field in form_fields:
        outer, _, name = field.rpartition(".")
        (fields.get(outer, {}) if outer else fields).pop(name, None)
    return fields


def _field(field: FormField) -> Field | None:
    if field.kind == "target" and field.optional and not field.choices:
        return None
    warnings = dict(field.warnings)
    values = json_value([value for value, _ in field.choices]) if field.choices else ()
    choices = tuple(
        [Choice(it, label, warnings.get(value)) for it, (value, label) in zip(values, field.choices, strict=True)]
    )
    unlisted = field.warnings if field.kind == "tile" and not choices else ()
    warned = tuple([Choice(json_value(tile), "", warning) for tile, warning in unlisted])
    limits = field.optional, field.least, field.most, field.sides, field.only_if
    rest = not field.may_be_preset, field.if_empty, field.repeats, field.area
    return Field(field.name, field.label, field.kind, choices, *limits, *rest, field.prices, field.suggested, warned)


def _refused_field(field: FormField) -> Field | None:
    """A refused form's field, which takes any tile. It has no warnings, since it goes to the GM first."""
    choices = () if field.kind in ("tile", "path") else field.choices
    return _field(replace(field, choices=choices, warnings=(), deliberate=not field.may_be_preset))
