"""Checks one definition that is being written, and says what its card will read."""

import msgspec
from msgspec.structs import asdict

from counterturn_domain.engine.mechanics.combatant_setup import content_faults
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.references import named_by, only, overlaid
from counterturn_domain.engine.system import System
from counterturn_projections.views.cards.summary import summary
from counterturn_projections.wire.editor import DefinitionDraft, DefinitionReview
from counterturn_projections.wire.preparing import Definitions
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.preparing.drafts import name_in, split_definitions
from counterturn_server.preparing.editor.refusals import in_editors_words


def review_definition(system: System, known: Content, draft: DefinitionDraft) -> DefinitionReview:
    try:
        needed = sound_content(system, known, draft.definitions, draft.section, draft.id)
    except UnusableFile as unusable:
        return DefinitionReview("", in_editors_words(system, str(unusable)), {})
    held, sections = asdict(known), asdict(needed)
    new = {
        section: {key: msgspec.to_builtins(it) for key, it in by_id.items() if it != held[section].get(key)}
        for section, by_id in sections.items()
    }
    card = summary(system, needed, sections[draft.section][draft.id])
    return DefinitionReview(card, None, {section: by_id for section, by_id in new.items() if by_id})


def sound_content(system: System, known: Content, written: Definitions, section: str, key: str) -> Content:
    """One definition with all that it draws on. Raises `UnusableFile` for a fault in those, and for no other."""
    content, unfinished = split_definitions(system, written, known)
    needed = only(content, [(section, key)])
    sections = asdict(needed)
    named = (reference for by_id in sections.values() for it in by_id.values() for reference in sorted(named_by(it)))
    if fault := next((unfinished[it] for it in ((section, key), *named) if it in unfinished), None):
        raise UnusableFile(fault)
    if section == "sheets" or key not in sections.get(section, ()):
        raise UnusableFile("There is no such definition.")
    for fault in content_faults(system, overlaid(known, needed)):
        label, _, cause = fault.partition(": ")
        its_section, _, its_key = label.partition(".")
        if thing := sections.get(its_section, {}).get(its_key):
            raise UnusableFile(f"{name_in({'name': thing.name}, its_key)}: {cause}")
    return needed
