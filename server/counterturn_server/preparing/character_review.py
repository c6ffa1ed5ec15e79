"""Checks a sheet that is being written with definitions of its own, and makes a card for each that is new."""

import msgspec
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.own_definitions import MOST_OWN, Things, differing, things_in
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.combatant_setup import content_faults
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.definitions import Definition
from counterturn_domain.engine.model.references import Reference, named_by, only
from counterturn_domain.engine.system import System
from counterturn_projections.views.cards.catalog import Catalog
from counterturn_projections.wire.characters import CharacterDraft, CharacterReview, NewCard
from counterturn_projections.wire.preparing import Definitions, SheetReview
from counterturn_projections.wire.view import RuleCard
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.ops import limits
from counterturn_server.preparing.character_files import Character
from counterturn_server.preparing.drafts import name_in, split_definitions, written
from counterturn_server.preparing.editor.refusals import in_editors_words
from counterturn_server.preparing.review import review_sheet

_LARGEST_SENT = limits.MESSAGE_BYTES - 4 * 2**10
"""A sheet and its definitions go in one command, with room for the rest of it."""


def review_character(system: System, known: Content, sides: Content, draft: CharacterDraft) -> CharacterReview:
    """`known` is what the reader may know, and `sides` what the character's side may."""
    try:
        return _review(system, known, sides, draft)
    except UnusableFile as unusable:
        return CharacterReview(SheetReview((), in_editors_words(system, str(unusable))))


def draft_from(character: Character, known: Content) -> CharacterDraft:
    """A file's character, with those of its definitions that the table lacks or has otherwise."""
    new = differing(things_in(character.content), known)
    _check_count(len(new))
    return CharacterDraft(written(character.sheet, without=("id", "side", "at")), _plain(new))


def _review(system: System, known: Content, sides: Content, draft: CharacterDraft) -> CharacterReview:
    own = {(section, key) for section, by_id in draft.definitions.items() for key in by_id}
    _check_count(len(own))
    content, unfinished = split_definitions(system, draft.definitions, known)
    if fault := next(iter(unfinished.values()), None) or _fault_among(system, content, own):
        raise UnusableFile(fault)
    sheet, review = review_sheet(system, content, draft.sheet | {"orders": {}})
    if sheet is None:
        return CharacterReview(review)
    drawn_on, held = things_in(only(content, named_by(sheet))), things_in(sides)
    changed = differing({it: thing for it, thing in drawn_on.items() if it in own}, known)
    new = {it: changed.get(it, thing) for it, thing in drawn_on.items() if it in changed or it not in held}
    catalog = Catalog(system, content)
    cards = tuple(NewCard(*it, _card(catalog, it, thing), secret=it not in own) for it, thing in new.items())
    needed = _plain({it: thing for it, thing in new.items() if it in own})
    if (size := len(msgspec.json.encode((draft.sheet, needed)))) > _LARGEST_SENT:
        fault = f"This takes {size:,} bytes, and {_LARGEST_SENT:,} can be sent at once. Send some of it later."
        review = replace(review, fault=fault)
    return CharacterReview(review, cards, needed)


def _check_count(count: int) -> None:
    if count > MOST_OWN:
        raise UnusableFile(f"A sheet brings at most {MOST_OWN} definitions of its own, and this has {count:,}")


def _fault_among(system: System, content: Content, own: set[Reference]) -> str | None:
    """The first fault, under the name of the definition that has it."""
    if not own or (fault := next(content_faults(system, content), None)) is None:
        return None
    label, _, cause = fault.partition(": ")
    section, _, key = label.partition(".")
    thing = things_in(content).get((section, key))
    return f"{name_in({'name': thing.name}, key)}: {cause}" if thing else fault


def _card(catalog: Catalog, reference: Reference, thing: Sheet | Definition) -> RuleCard:
    if isinstance(thing, Definition):
        return catalog.card(".".join(reference))
    _, review = review_sheet(catalog.system, catalog.content, written(thing, without=()))
    things = things_in(catalog.content)
    facts = [f"{figure.label} {figure.text}" for figure in review.figures]
    gauges = catalog.system.gauges(catalog.content, thing).items() if not review.fault else ()
    shown = {figure.label.casefold() for figure in review.figures}
    facts += [f"{humanize(gauge)} {most}" for gauge, most in gauges if gauge not in shown]
    facts += [things[it].name for it in sorted(named_by(thing)) if it in things]
    return RuleCard(thing.name, "creature", review.fault or f"{'; '.join(facts)}.")


def _plain(things: Things) -> Definitions:
    plain: Definitions = {}
    for (section, key), thing in things.items():
        plain.setdefault(section, {})[key] = msgspec.to_builtins(thing)
    return plain
