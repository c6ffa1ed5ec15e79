"""The definitions that sheets and other definitions name by id: who relies on which, and who may know of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, product
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from counterturn_domain.engine.model.conditions import Condition
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.content_cache import per_content
from counterturn_domain.engine.model.definitions import Definition
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.state import Combatant, Encounter

Naming = TypeVar("Naming", bound=Sheet | Definition | Trap)

Reference = tuple[str, str]
"""A definition's section and id."""

_IN_DEFINITIONS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(("condition", "includes", "immune", "traits", "has", "has_mine"), ("conditions",)),
    **dict.fromkeys(("ability", "one_of", "grants"), ("abilities", "spells")),
    "template": ("sheets",),
}
"""What `Sheet.draws_on` is to a sheet."""


def named_by(thing: Sheet | Definition) -> set[Reference]:
    """Each definition that a sheet or a definition may name. A key that draws on two sections counts for both."""
    found: set[Reference] = set()

    def note(sections: tuple[str, ...], key: str) -> str:
        found.update(product(sections, (key,)))
        return key

    _with_ids(thing, note)
    return found


def relied_on(one: Combatant) -> set[Reference]:
    """Each definition that a combatant's sheet, gear or conditions may name."""
    gear = {(f"{item.kind}s", item.what) for item in one.gear}
    return named_by(one.sheet) | gear | {("conditions", mark.name) for mark in one.all(Condition)}


@per_content
def _needs(content: Content) -> dict[Reference, set[Reference]]:
    """The cache of what each definition names, which the GM's menu of grants asks once for every choice."""
    return {}


def with_needs(content: Content, wanted: Iterable[Reference]) -> set[Reference]:
    """Those of these definitions that exist, with all that they name in turn."""
    sections, found, unread = asdict(content), set[Reference](), list(wanted)
    needs = _needs(content)
    while unread:
        section, key = reference = unread.pop()
        if reference not in found and key in sections.get(section, ()):
            found.add(reference)
            if reference not in needs:
                needs[reference] = named_by(sections[section][key])
            unread += needs[reference]
    return found


def references(content: Content) -> Iterator[Reference]:
    """Every definition that a sheet could name, which leaves out the templates."""
    return (
        (section, key) for section, definitions in asdict(content).items() if section != "sheets" for key in definitions
    )


def only(content: Content, wanted: Iterable[Reference]) -> Content:
    """The content with only these definitions, and those that they need."""
    kept = with_needs(content, wanted)
    sections = asdict(content).items()
    return replace(
        content,
        **{name: {k: it for k, it in definitions.items() if (name, k) in kept} for name, definitions in sections},
    )


def overlaid(under: Content, over: Content) -> Content:
    """The definitions of both. Where they share an id, that of `over` counts."""
    below = asdict(under)
    return replace(
        over, **{section: {**below[section], **definitions} for section, definitions in asdict(over).items()}
    )


def private_ids(content: Content, starter: Content) -> tuple[str, ...]:
    """The definitions that the starter set lacks, as `Setup.private` lists them."""
    public = set(references(starter))
    return tuple(sorted(".".join(reference) for reference in references(content) if reference not in public))


def known_to(state: Encounter, side: str) -> Content:
    """The definitions that a side may know of: the starter set's, and those that it relies on itself."""
    private = set(state.private)
    public = (reference for reference in references(state.content) if ".".join(reference) not in private)
    own = (reference for one in state.fighters.values() if one.side == side for reference in relied_on(one))
    return only(state.content, chain(public, own))


def renamed(thing: Naming, new_ids: Mapping[Reference, str | None]) -> Naming:
    """A sheet, a definition or a trap with these ids in place of the old. It goes without whatever is given None."""

    def new_id(sections: tuple[str, ...], key: str) -> str | None:
        return next((new_ids[section, key] for section in sections if (section, key) in new_ids), key)

    return _with_ids(thing, new_id) if new_ids else thing


def title_of(thing: Definition, key: str) -> str:
    """Its name in a list of choices, where a variant would otherwise read the same as its original."""
    return f"{thing.name} ({key.rpartition('_')[2]})" if thing.variant_of else thing.name


def _with_ids(thing: Naming, change: Callable[[tuple[str, ...], str], str | None]) -> Naming:
    """The same thing, with each id that it holds, at any depth, passed through `change` with its key's sections."""
    draws_on = thing.draws_on if isinstance(thing, Sheet) else _IN_DEFINITIONS

    def walk(value: Any, sections: tuple[str, ...]) -> Any:
        match value:
            case Struct():
                parts = asdict(value).items()
                changes = {name: new for name, part in parts if (new := walk(part, draws_on.get(name, ()))) != part}
                return replace(value, **changes) if changes else value
            case dict():
                return {key: walk(part, ()) for key, part in value.items()}
            case tuple() if sections:
                return tuple(key for old in value if (key := change(sections, old)))
            case tuple():
                return tuple(walk(part, ()) for part in value)
            case str() if sections:
                return change(sections, value)
        return value

    changed: Naming = walk(thing, ())
    return changed
