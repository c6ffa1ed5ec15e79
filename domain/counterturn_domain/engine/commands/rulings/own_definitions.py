"""The definitions that come with a new sheet: a character's own gear, spells, abilities, conditions and templates."""

import re
from hashlib import sha256

import msgspec
from msgspec.structs import asdict, replace

from counterturn_domain.engine.commands.rulings.grants import define
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.definitions import Definition
from counterturn_domain.engine.model.references import Reference, named_by, overlaid, renamed, with_needs
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM

MOST_OWN = 100
"""The most definitions that can come with one sheet."""

_NUMBERED = re.compile(r"_\d{5}$")
Things = dict[Reference, Sheet | Definition]


def things_in(content: Content | None) -> Things:
    sections = asdict(content) if content else {}
    return {(section, key): thing for section, by_id in sections.items() for key, thing in by_id.items()}


def differing(things: Things, known: Content) -> Things:
    """Those that `known` lacks or has otherwise, as a sheet can bring them."""
    held = {it: _tidied(thing, it[1]) for it, thing in things_in(known).items() if it in things}
    return {it: tidied for it, thing in things.items() if (tidied := _tidied(thing, it[1])) != held.get(it)}


def new_with(sheet: Sheet, brought: Content | None, known: Content) -> Content | None:
    """Those of the brought definitions that the sheet draws on, and that are not known as they stand."""
    if brought is None:
        return None
    needed = with_needs(overlaid(known, brought), named_by(sheet))
    new = differing({it: thing for it, thing in things_in(brought).items() if it in needed}, known)
    if len(new) > MOST_OWN:
        raise GM.rules_out(f"A sheet brings at most {MOST_OWN} definitions of its own, and this has {len(new):,}")
    return _content_of(new, brought) if new else None


def adopt(play: Play, sheet: Sheet, new: Content, known: Content) -> Sheet:
    """Adds a sheet's new definitions to the encounter, and returns the sheet with the ids that they have there.

    Every one takes a new id, with a number that follows from what was written. So none changes what an id means to
    anybody else, and no id tells whether the GM has a secret definition of that name.
    """
    whole, held = overlaid(play.state.content, new), things_in(known)
    things, moving = things_in(whole), set(things_in(new))
    names = {it: named_by(things[it]) for it in with_needs(whole, named_by(sheet))}
    while dependents := {it for it, named in names.items() if it not in moving and named & moving}:
        moving |= dependents
    written = msgspec.json.encode(new, order="sorted")
    ids = {it: _numbered(it[1], written) for it in sorted(moving)}
    moved = {(it[0], id): _under(id, renamed(things[it], ids), it[1] if it in held else None) for it, id in ids.items()}
    clashes = define(play, _content_of(moved, new))
    return renamed(renamed(sheet, ids), clashes)


def _numbered(key: str, written: bytes) -> str:
    number = int.from_bytes(sha256(key.encode() + written).digest()) % 90_000 + 10_000
    return f"{_NUMBERED.sub('', key)[:56]}_{number}"


def _under(id: str, thing: Sheet | Definition, known_as: str | None) -> Sheet | Definition:
    """A changed copy of a known definition, such as a longer bow, is a variant of it."""
    if isinstance(thing, Sheet):
        return replace(thing, id=id)
    is_variant = known_as and not thing.variant_of and not _NUMBERED.search(known_as)
    return replace(thing, variant_of=known_as) if is_variant else thing


def _tidied(thing: Sheet | Definition, key: str) -> Sheet | Definition:
    """It has a name, which its new id would spoil. A template comes without notes, and without a picture."""
    thing = replace(thing, name=thing.name or humanize(key))
    return replace(thing, notes="", picture=None) if isinstance(thing, Sheet) else thing


def _content_of(things: Things, like: Content) -> Content:
    sections: dict[str, dict[str, Sheet | Definition]] = {section: {} for section in like.__struct_fields__}
    for (section, key), thing in things.items():
        sections[section][key] = thing
    return replace(like, **sections)
