"""Tries a definition on a dummy: the engine plays one small scene after another, until one brings it into play."""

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
_ENOUGH_LINES = 30


def trial(system: System, known: Content, draft: DefinitionDraft) -> Trial:
    try:
        needed = sound_content(system, known, draft.definitions, draft.section, draft.id)
    except UnusableFile as unusable:
        return Trial("", (), in_editors_words(system, str(unusable)))
    thing = asdict(needed)[draft.section][draft.id]
    stage, failures = Stage(system, needed, thing), list[tuple[str, Rehearsal]]()
    for scene in scenes_for(thing):
        title, setup = scene.title + " Everybody starts hurt." * stage.wounded, stage.setup(scene)
        stories = []
        for roll in range(_ROLLS_A_SCENE):
            rehearsal = Rehearsal(system, (draft.section, draft.id), f"{draft.seed}:{roll}", defended=roll % 2 == 1)
            rehearsal.play(setup, scene)
            if rehearsal.used or (not isinstance(thing, Ability) and not rehearsal.hindrance):
                rehearsal.play_on()
                stories.append(rehearsal.story())
                # The first trial shows the dice with which most happens. Later ones take them as they fall.
                if draft.seed or len(stories[-1]) > _ENOUGH_LINES:
                    break
            else:
                failures.append((title, rehearsal))
        if stories:
            return Trial(title, max(stories, key=len))
    title, told = next((it for it in failures if it[1].hindrance), failures[0])
    never = "None of the scenes set it off. What it waits for may take a real fight to bring about."
    return Trial(title, told.story(), f"It was not used. {told.hindrance}" if told.hindrance else never)
