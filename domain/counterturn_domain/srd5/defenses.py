"""Resistance, vulnerability and immunity, as a sheet lists them (S22)."""

from collections.abc import Iterator

from counterturn_domain.engine.model.amounts import Scale
from counterturn_domain.srd5.content import Sheet

_PHYSICAL = {"bludgeoning", "piercing", "slashing"}
_OTHER_TYPES = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
_MAGIC = {"magical", "spell"}
_OVERCOME_BY = {
    "nonmagical": _MAGIC,
    "nonmagical_nonsilver": {*_MAGIC, "silver", "silvered"},
    "nonmagical_nonadamantine": {*_MAGIC, "adamantine"},
}
"""The defenses against the physical damage of attacks, each with the tags that get past it."""
DEFENSES = (*sorted(_PHYSICAL), *_OTHER_TYPES, *_OVERCOME_BY, "spell", "all")


def damage_scales(stats: Sheet, tags: tuple[str, ...]) -> Iterator[tuple[str, Scale]]:
    """What a sheet's defenses make of one type of damage, which is among the tags."""
    if any(_covers(word, tags) for word in stats.immune):
        yield "immunity", "none"
    if any(_covers(word, tags) for word in stats.resistant):
        yield "resistance", "half"
    if any(_covers(word, tags) for word in stats.vulnerable):
        yield "vulnerability", "double"


def _covers(word: str, tags: tuple[str, ...]) -> bool:
    if word in _OVERCOME_BY:
        return "attack" in tags and not _PHYSICAL.isdisjoint(tags) and _OVERCOME_BY[word].isdisjoint(tags)
    return word == "all" or word in tags
