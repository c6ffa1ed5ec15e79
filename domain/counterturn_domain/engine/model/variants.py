"""Keeps two sets of definitions apart, where one id means one thing here and another there."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.definitions import Definition
from counterturn_domain.engine.model.references import Reference, renamed

Sections = Mapping[str, Mapping[str, object]]

_LONGEST_STEM = 56


def kept_apart(brought: Content, held: Sections, *avoided: Sections) -> tuple[Content, dict[Reference, str]]:
    """`brought`, with a new id for each definition whose id means something else in `held`, and those new ids.

    A new id such as `sword_2` is one that means nothing else in `held`, in `brought` or in any of `avoided`. What names
    a definition changes with its id, and so may need a new one too.
    """
    sections = asdict(brought)
    things = {(section, key): thing for section, by_id in sections.items() for key, thing in by_id.items()}
    numbers: dict[Reference, int] = {}
    while True:
        new_ids = {it: f"{_original(things[it], it[1])[:_LONGEST_STEM]}_{number}" for it, number in numbers.items()}
        result: dict[str, dict[str, Sheet | Definition]] = {section: {} for section in sections}
        clashing = []
        # Those that keep their ids go first, so that a new id never takes the place of one of them.
        for section, key in sorted(things, key=new_ids.__contains__):
            thing, new_id = renamed(things[section, key], new_ids), new_ids.get((section, key), key)
            others = (held,) if new_id == key else (held, result, *avoided)
            if new_id != key:
                thing = _as_variant(thing, key, new_id)
            if all(_suits(thing, definitions[section].get(new_id)) for definitions in others):
                result[section][new_id] = thing
            else:
                clashing.append((section, key))
        if not clashing:
            return replace(brought, **result), new_ids
        # A new id can be judged only once all that need one have one.
        unnumbered = [reference for reference in clashing if reference not in numbers]
        numbers |= {reference: numbers.get(reference, 1) + 1 for reference in unnumbered or clashing}


def _original(thing: Sheet | Definition, key: str) -> str:
    return (thing.variant_of if isinstance(thing, Definition) else None) or key


def _as_variant(thing: Sheet | Definition, key: str, new_id: str) -> Sheet | Definition:
    return replace(thing, id=new_id) if isinstance(thing, Sheet) else replace(thing, variant_of=_original(thing, key))


def _suits(thing: Sheet | Definition, there: object) -> bool:
    """Whether an id that stands for `there`, or for nothing yet, can stand for this thing."""
    if isinstance(there, Sheet) and not thing.icon:  # It may have been saved before templates had icons.
        there = replace(there, icon="")
    if isinstance(there, Definition) and isinstance(thing, Definition):
        return replace(there, variant_of=thing.variant_of) == thing
    return there is None or there == thing
