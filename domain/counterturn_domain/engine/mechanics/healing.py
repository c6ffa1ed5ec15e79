"""What a form needs to know of wounds: whether there is anything to heal, and where it is worst."""

from msgspec.structs import replace

from counterturn_domain.engine.forms import FormField, choice, humanize
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.system import System


def nothing_to_heal(system: System, patient: Combatant) -> str | None:
    """Why healing would be wasted on a combatant whose health is known, if it would be."""
    if patient.dead:
        return f"{patient.name} is dead, and healing does not change that."
    return f"{patient.name} is unhurt, so there is nothing to heal." if system.health.vitality(patient) >= 1 else None


def part_to_heal(
    system: System, patient: Combatant, only_if: tuple[str, str] | None = None, *, known: bool = True
) -> FormField:
    """The parts of the body, with the worst wound first if wounds are `known`. Beside a wound, whole parts warn."""
    parts, wounded = system.health.parts_of(patient), system.health.wounded_parts(patient) if known else ()
    whole = [part for part in parts if part not in wounded]
    warnings = tuple([(part, f"{patient.name}'s {humanize(part)} is unhurt.") for part in whole]) if wounded else ()
    return replace(choice("part", "Part", (*wounded, *whole)), warnings=warnings, only_if=only_if)
