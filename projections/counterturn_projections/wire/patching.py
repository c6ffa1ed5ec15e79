"""Works out and applies the patch that turns one view into the next."""

from itertools import compress
from operator import attrgetter, is_not
from typing import TypeVar

import msgspec
from msgspec.structs import astuple, replace

from counterturn_projections.wire import map_patching
from counterturn_projections.wire.view import Gauge, Patch, View, Vitals, VitalsChange

Part = TypeVar("Part")

_KEYED = ("tokens", "vitals", "sheets", "cards", "bearings")
_WHOLE = {field.name: field.type for field in msgspec.structs.fields(View) if field.name not in _KEYED}
_VITALS = {field.name: field.type for field in msgspec.structs.fields(Vitals)}
_ALL_BUT_VALUE = attrgetter(*(name for name in Gauge.__struct_fields__ if name != "value"))


def diff(old: View, new: View) -> Patch:
    """The patch from `old` to `new`. It is quick where parts that did not change are the same objects."""
    others = compress(View.__struct_fields__, map(is_not, astuple(old), astuple(new)))
    changed = [name for name in others if name in _WHOLE and getattr(old, name) != getattr(new, name)]
    growing = map_patching.growing(old, new) if changed else ()
    grew = any(name in changed for name in growing)
    return Patch(
        set={name: getattr(new, name) for name in changed if name not in growing},
        tokens=_changes(old.tokens, new.tokens),
        vitals=_changes(old.vitals, new.vitals),
        sheets=_changes(old.sheets, new.sheets),
        cards=_changes(old.cards, new.cards),
        bearings=_changes(old.bearings, new.bearings),
        removed=map_patching.missing(old, new, growing) if grew else None,
        added=map_patching.missing(new, old, growing) if grew else None,
    )


def shortened(patch: Patch, old: View) -> Patch:
    """A patch to `old` for a lean client. Vitals are half of an update's bytes, and mostly only a gauge has moved."""
    changes = {
        who: _vitals_change(old.vitals[who], now) for who, now in patch.vitals.items() if now and who in old.vitals
    }
    whole = {who: now for who, now in patch.vitals.items() if who not in changes}
    return replace(patch, vitals=whole, vitals_changes=changes)


def _vitals_change(old: Vitals, new: Vitals) -> VitalsChange:
    pairs = zip(_VITALS, astuple(old), astuple(new), strict=True)
    changed = {name: now for name, was, now in pairs if was is not now and was != now}
    if "gauges" in changed and [*map(_ALL_BUT_VALUE, old.gauges)] == [*map(_ALL_BUT_VALUE, new.gauges)]:
        return VitalsChange(tuple([gauge.value for gauge in changed.pop("gauges")]), changed)
    return VitalsChange(set=changed)


def _changed_vitals(old: Vitals, change: VitalsChange) -> Vitals:
    if change.values:
        gauges = zip(old.gauges, change.values, strict=True)
        old = replace(old, gauges=tuple([replace(gauge, value=value) for gauge, value in gauges]))
    return replace(old, **{name: msgspec.convert(value, _VITALS[name]) for name, value in change.set.items()})


def patched(view: View, patch: Patch) -> View:
    """Applies a patch as it was decoded from the wire."""
    changed = {who: _changed_vitals(view.vitals[who], change) for who, change in patch.vitals_changes.items()}
    return replace(
        map_patching.changed(view, patch.removed, patch.added),
        **{name: msgspec.convert(value, _WHOLE[name]) for name, value in patch.set.items()},
        tokens=_merged(view.tokens, patch.tokens),
        vitals=_merged(view.vitals | changed, patch.vitals),
        sheets=_merged(view.sheets, patch.sheets),
        cards=_merged(view.cards, patch.cards),
        bearings=_merged(view.bearings, patch.bearings),
    )


def _changes(old: dict[str, Part], new: dict[str, Part]) -> dict[str, Part | None]:
    if old is new:
        return {}
    changes: dict[str, Part | None] = {
        key: part for key, part in new.items() if (was := old.get(key)) is not part and was != part
    }
    return changes if old.keys() == new.keys() else {key: None for key in old if key not in new} | changes


def _merged(parts: dict[str, Part], changes: dict[str, Part | None]) -> dict[str, Part]:
    return {key: part for key, part in (parts | changes).items() if part is not None}
