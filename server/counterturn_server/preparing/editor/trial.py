"""Tries a definition on a dummy: the engine plays one small scene after another, until one brings it into play."""

from itertools import product

from msgspec.structs import asdict

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.system import System
from counterturn_projections.wire.editor import DefinitionDraft, Trial
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.preparing.editor.refusals import in_editors_words
from counterturn_server.preparing.editor.rehearsal import Rehearsal
from counterturn_server.preparing.editor.review import sound_content
from counterturn_server.preparing.editor.scenes import scenes_for
from counterturn_server.preparing.editor.staging import Stage

_ROLLS_A_SCENE = 6
"""The dice must fall right: one ability waits for a hit, and another for a miss."""


def trial(system: System, known: Content, draft: DefinitionDraft) -> Trial:
    try:
        needed = sound_content(system, known, draft.definitions, draft.section, draft.id)
    except UnusableFile as unusable:
        return Trial("", (), in_editors_words(system, str(unusable)))
    thing = asdict(needed)[draft.section][draft.id]
    stage, tried = Stage(system, needed, thing), list[tuple[str, Rehearsal]]()
    for scene, roll in product(scenes_for(thing), range(_ROLLS_A_SCENE)):
        title = scene.title + " Everybody starts hurt." * stage.wounded
        rehearsal = Rehearsal(system, (draft.section, draft.id), f"{draft.seed}:{roll}", defended=roll % 2 == 1)
        rehearsal.play(stage.setup(scene), scene)
        if rehearsal.used or (not isinstance(thing, Ability) and not rehearsal.hindrance):
            rehearsal.play_on()
            return Trial(title, rehearsal.story())
        tried.append((title, rehearsal))
    title, told = next((it for it in tried if it[1].hindrance), tried[0])
    never = "None of the scenes set it off. What it waits for may take a real fight to bring about."
    return Trial(title, told.story(), f"It was not used. {told.hindrance}" if told.hindrance else never)
