"""The rule systems that are installed. Each is an entry point of the group `counterturn.systems`, ours too."""

from importlib.metadata import EntryPoint, entry_points
from typing import get_args, get_type_hints

from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.system import System

GROUP = "counterturn.systems"


def _load(entry: EntryPoint) -> System:
    """Imports all of a system's package now, so that a broken one fails here and not at somebody's table."""
    system = entry.load()()
    if not isinstance(system, System):
        raise TypeError(f"{entry.value} is not a System")
    if system.name != entry.name:
        raise ValueError(f"{entry.value} calls itself {system.name!r}")
    if get_args(get_type_hints(system.content)["sheets"])[1] is not system.sheet:
        raise TypeError(f"the `sheets` of the content of {entry.value} must be of its own kind of sheet")
    _ = system.codec, system.rules, system.orders, system.reactions_to(Trigger)
    return system


def _discover() -> tuple[dict[str, System], dict[str, str]]:
    """Ours come first, and so keep their names if another package claims one."""
    systems: dict[str, System] = {}
    broken: dict[str, str] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda it: (not _is_ours(it), it.name, it.value)):
        if entry.name not in systems and entry.name not in broken:
            try:
                systems[entry.name] = _load(entry)
            except Exception as error:
                broken[entry.name] = f"{type(error).__name__}: {error}"
    return systems, broken


def _is_ours(entry: EntryPoint) -> bool:
    return entry.dist is not None and entry.dist.name == "counterturn"


SYSTEMS, BROKEN = _discover()
"""By name: the systems that can be played, and why each of the others could not be loaded."""


def why_unavailable(rules: str) -> str:
    """Why a name is not in `SYSTEMS`, as a clause with no full stop."""
    if rules in BROKEN:
        return f"the rules {rules!r} are installed, but their package cannot be loaded ({BROKEN[rules]})"
    return f"the rules {rules[:64]!r} are not installed here; it has {' and '.join(map(repr, SYSTEMS)) or 'none'}"
