"""Refusing the declarations that make no sense without a map (G56)."""

from msgspec.structs import asdict

from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.rulebook import G56
from counterturn_domain.grid.geometry import NOWHERE
from counterturn_domain.values import Value

_OF_TILES = ("at", "to", "path", "tiles")


def check_needs_no_map(step: Step) -> None:
    """Raises `Impossible` if a step needs a map, or names a tile."""
    if step.needs_map:
        raise G56.rules_out("There is no map, so that cannot be done")
    if _names_a_tile(step):
        raise G56.rules_out("There is no map, so name no tile or path")


def _names_a_tile(step: Value) -> bool:
    """Whether it gives a tile or a path, itself or in what it readies."""
    return any(
        _names_a_tile(value) if isinstance(value, Value) else key in _OF_TILES and _is_given(value)
        for key, value in asdict(step).items()
    )


def _is_given(tiles: object) -> bool:
    return isinstance(tiles, tuple) and tiles not in ((), NOWHERE)
