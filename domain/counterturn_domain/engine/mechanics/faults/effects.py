"""What is wrong with one effect, in itself or at the moment at which its ability runs."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from counterturn_domain.engine.mechanics.faults.filters import eventless_faults
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import (
    AnyEffect,
    Apply,
    Cancel,
    Change,
    Check,
    Damage,
    Heal,
    Use,
    Zone,
    flattened,
)
from counterturn_domain.engine.model.occasions import When
from counterturn_domain.engine.system import System

STILL_OPEN: dict[When, tuple[str, ...]] = {
    "declared": ("cancel", "target", "add", "luck"),
    "rolled": ("add", "reroll", "luck", "outcome"),
    "hit": ("add", "type"),
    "missed": ("add", "type"),
    "harming": ("cancel", "add", "type", "scale"),
    "dropping": ("cancel",),
    "leaving": ("cancel",),
}
"""What each moment leaves open: `cancel`, and the keys of `change`."""
_ALTERATIONS = tuple(sorted({key for keys in STILL_OPEN.values() for key in keys} - {"cancel"}))


def effect_faults(system: System, ability: Ability, effect: AnyEffect) -> Iterator[str]:
    """What is wrong with one of an ability's effects, whenever it runs."""
    match effect:
        case Check(half=True) if not any(isinstance(it, Damage | Use) for it in flattened(effect.failed)):
            yield "its check has `half`, but no damage under `fail` to halve"
        case Zone(area=None) if ability.area is None:
            yield "its zone needs an `area`, of its own or the ability's"
        case Damage(part=str()) | Heal(part=str()) if not system.health.parts:
            yield f"it names a part of the body, and {system.name} has none"
        case Apply(condition="down" | "dead"):
            yield f"nobody is made {effect.condition} by `apply`; deal damage of `target.health`, or use `ask_gm`"
        case Apply(condition="hidden") if effect != Apply(
            condition="hidden", to=effect.to, only_if=effect.only_if, times=effect.times
        ):
            yield "hiding lasts until something gives the hider away, so it takes no duration"
        case Change() if not _alterations(effect):
            yield f"its `change` changes nothing; it can have {', '.join(_ALTERATIONS)}"
        case Change(type=str(), add=None, scale=None):
            yield "its `change` has a `type` of damage, but nothing to `add` or `scale`"


def moment_faults(ability: Ability, used: Iterable[Ability]) -> Iterator[str]:
    """The effects that an ability's moment cannot honor, be they its own or those of the abilities that it uses."""
    set_off = ability.expanded().moments
    open_to = set.intersection(*(set(STILL_OPEN.get(when, ())) for when in set_off)) if set_off else set()
    for one in (ability, *used):
        whose = "it" if one is ability else f"{one.name}, which it uses,"
        for effect in flattened(one.effects):
            wanted = ["cancel"] if isinstance(effect, Cancel) else _alterations(effect)
            for key in (key for key in wanted if key not in open_to):
                doing = "cancels" if key == "cancel" else f"has a `change` with `{key}`"
                moments = " or ".join(moment for moment, keys in STILL_OPEN.items() if key in keys)
                yield f"{whose} {doing}, which needs `when` to be {moments}"
            if not set_off and effect.to in ("actor", "subject"):
                yield f"{whose} has an effect on the {effect.to}, and without a `when` there is none"
    if not set_off:
        yield from eventless_faults(ability)


def _alterations(effect: AnyEffect) -> list[str]:
    given = asdict(effect) if isinstance(effect, Change) else {}
    return [key for key in _ALTERATIONS if given.get(key) not in (None, False)]
