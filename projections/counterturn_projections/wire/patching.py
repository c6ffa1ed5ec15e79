"""Turns one view into the next."""

from typing import Any, TypeVar

import msgspec

from counterturn_projections.wire.view import Patch, View

Part = TypeVar("Part")

_KEYED = ("tokens", "vitals", "sheets")
_WHOLE = {field.name: field.type for field in msgspec.structs.fields(View) if field.name not in _KEYED}


def diff(old: View, new: View) -> Patch:
    before, after = msgspec.structs.asdict(old), msgspec.structs.asdict(new)
    return Patch(
        set={name: after[name] for name in _WHOLE if _differ(before[name], after[name])},
        tokens=_changes(old.tokens, new.tokens),
        vitals=_changes(old.vitals, new.vitals),
        sheets=_changes(old.sheets, new.sheets),
    )


def patched(view: View, patch: Patch) -> View:
    """Applies a patch as it was decoded from the wire."""
    return msgspec.structs.replace(
        view,
        **{name: msgspec.convert(value, _WHOLE[name]) for name, value in patch.set.items()},
        tokens=_merged(view.tokens, patch.tokens),
        vitals=_merged(view.vitals, patch.vitals),
        sheets=_merged(view.sheets, patch.sheets),
    )


def _differ(old: Any, new: Any) -> bool:
    return old is not new and bool(old != new)


def _changes(old: dict[str, Part], new: dict[str, Part]) -> dict[str, Part | None]:
    gone: dict[str, Part | None] = {key: None for key in old if key not in new}
    return gone | {key: part for key, part in new.items() if _differ(old.get(key), part)}


def _merged(parts: dict[str, Part], changes: dict[str, Part | None]) -> dict[str, Part]:
    return {key: part for key, part in (parts | changes).items() if part is not None}
