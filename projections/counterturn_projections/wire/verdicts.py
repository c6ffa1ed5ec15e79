"""These types hold what the GM needs in order to rule on a contest. `wire.audit` lists the requests."""

from typing import Any

from msgspec import Struct

from counterturn_projections.wire.options import Option
from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import View


class Alternatives(Struct, frozen=True):
    """What an amendment of an entry starts from."""

    view: View
    options: tuple[Option, ...]
    """What could have been declared or answered instead. A `path` lists its routes as `choices`."""


class VerdictProposal(Struct, frozen=True, forbid_unknown_fields=True):
    step: dict[str, Any]
    reason: str = ""


class Preview(Struct, frozen=True):
    """A preview shows the GM what a ruling would bring about, without storing anything."""

    lines: tuple[Line, ...]
    complete: bool
    """False if it stops at a fresh die."""
    waiting: str | None
    """What would then be asked."""
    refused: str | None = None
    warning: str | None = None
    """How much play it would undo."""
