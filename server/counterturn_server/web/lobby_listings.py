"""Describes the examples and the lesson for the lobby. Each is worked out once."""

from functools import cache

from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.grid.board import NO_MAP
from counterturn_projections.views.thumbnail import thumbnail
from counterturn_projections.wire.lobby import Example, Lesson, Thumbnail
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.importers.examples import examples
from counterturn_server.importers.lesson import advice, first_fight
from counterturn_server.log.decisions import new_id, on_opening


@cache
def listed_examples() -> list[Example]:
    return [_example(id, it) for id, it in examples().items()]


@cache
def lesson() -> Lesson:
    fight, told = first_fight(), advice()
    return Lesson(fight.setup.title, fight.system.name, _thumbnail(fight), told.hints, told.next_example)


def _example(id: str, it: EncounterFile) -> Example:
    setup, system = it.setup, it.system
    no_map = setup.board == NO_MAP
    return Example(id, setup.title, system.name, len(setup.combatants), no_map, system.follows, _thumbnail(it))


def _thumbnail(it: EncounterFile) -> Thumbnail:
    return thumbnail(on_opening(new_id(), it.system, Open(it.setup), None).log.table.encounter)
