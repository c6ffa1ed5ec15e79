"""Reads the files that a GM brings to a draft. Reading one changes nothing."""

from base64 import b64decode
from pathlib import PurePath

import msgspec

from counterturn_domain.engine.model.content import MOST_COMBATANTS, Content
from counterturn_domain.engine.system import System
from counterturn_projections.wire.preparing import Preparation, RosterPreview, RosterSource, Upload
from counterturn_projections.wire.rosters import RosterChoices
from counterturn_server.importers.bestiaries import bestiary_from, sections_of, system_that_reads
from counterturn_server.importers.documents import check_size, parsed, utf8
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.maps import drawing_of, map_remarks
from counterturn_server.importers.pictures import Use, clean_picture
from counterturn_server.importers.rosters import MisreadRoster, Roster, read_roster
from counterturn_server.importers.setups import content_from, preparable_systems, sheet_from, starter_content
from counterturn_server.importers.universal_vtt import SUFFIXES, ImportedMap, is_universal_vtt, map_from, read_map
from counterturn_server.ops.parsing_process import parse_apart
from counterturn_server.preparing.character_files import Character, character_from, is_character
from counterturn_server.preparing.character_review import draft_from
from counterturn_server.preparing.drafts import draft_of, in_base64, system_named, usable_content, written
from counterturn_server.preparing.review import review_sheet

_PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif")


def read_upload(content: bytes, name: str, use: Use) -> Upload:
    suffix = PurePath(name).suffix.lower()
    if use == "token" or suffix in _PICTURES:
        picture = clean_picture(content, use)
        pixels = picture.width, picture.height
        return Upload(in_base64({picture.digest: picture}), (), picture=picture.digest, pixels=pixels)
    if suffix in SUFFIXES:
        return _map(read_map(content))
    if suffix not in (".json", ".toml"):
        kinds = ", ".join((*SUFFIXES, *_PICTURES, ".json", ".toml"))
        raise UnusableFile(f"a map, a picture or an encounter file ends in one of {kinds}")
    raw = parsed(utf8(content), "json" if suffix == ".json" else "toml")
    if is_universal_vtt(raw):
        return _map(map_from(raw))
    if is_character(raw):
        return _character(character_from(raw))
    if system := system_that_reads(raw):
        return _bestiary(system, raw)
    encounter = encounter_from(raw)
    draft = draft_of(encounter)
    remarks = encounter.remarks + ("Its script is left out.",) * bool(encounter.script)
    return Upload(draft.pictures, remarks, encounter=msgspec.structs.replace(draft, pictures={}))


def _character(character: Character) -> Upload:
    system = character.system
    alone = draft_from(character, starter_content(system))
    sheet = written(character.sheet, without=("at",))
    draft = Preparation("", system.name, {}, {}, alone.definitions, (sheet,))
    return Upload(in_base64(character.pictures), (), character=draft)


def _bestiary(system: System, document: object) -> Upload:
    bestiary = bestiary_from(system, document)
    definitions = sections_of(bestiary, creatures := bestiary.content.sheets)
    content_from(system, definitions)
    del definitions["sheets"]
    sheets = tuple(written(sheet, without=("at",)) for sheet in creatures.values())
    left = f"Left to you, each as a prompt with its text: {len(bestiary.left_to_gm):,} of their actions and traits."
    draft = Preparation("", system.name, {}, {}, definitions, sheets)
    return Upload({}, (left,) * bool(bestiary.left_to_gm), bestiary=draft)


def _map(imported: ImportedMap) -> Upload:
    pictures = {imported.picture.digest: imported.picture} if imported.picture else {}
    remarks = imported.remarks + map_remarks(imported.board)
    drawing, lights = msgspec.to_builtins(drawing_of(imported.board)), msgspec.to_builtins(imported.lights)
    return Upload(in_base64(pictures), remarks, map=drawing, lights=tuple(lights))


def preview_roster(source: RosterSource) -> RosterPreview:
    roster = _best_reading(source)
    if isinstance(roster, MisreadRoster):
        if source.choices is None:
            raise roster
        return RosterPreview(roster.layout.rules, (), {}, (), roster.layout, str(roster))
    system = system_named(roster.rules)
    content = _content_for(source.draft, system)
    combatants = tuple(
        written(sheet_from(system, content, {"at": (0, 0)} | raw, raw["id"]), without=() if "at" in raw else ("at",))
        for raw in roster.combatants
    )
    sheets = {raw["id"]: review_sheet(system, content, raw)[1] for raw in combatants[:MOST_COMBATANTS]}
    return RosterPreview(roster.rules, combatants, sheets, roster.remarks, roster.layout)


def _best_reading(source: RosterSource) -> Roster | MisreadRoster:
    """Reads a roster. An empty draft takes other rules, if those read it or know more of its columns."""
    draft, cells, choices = source.draft, _cells(source), source.choices or RosterChoices()

    def reading(system: System) -> Roster | MisreadRoster:
        try:
            return read_roster(cells, system, _content_for(draft, system), choices)
        except MisreadRoster as misread:
            return misread

    def shortfall(roster: Roster | MisreadRoster) -> tuple[bool, int]:
        return isinstance(roster, MisreadRoster), sum(not column.field for column in roster.layout.columns)

    if draft.combatants or draft.house_rules or any(draft.definitions.values()):
        return reading(system_named(draft.rules))
    own = reading(first := system_named(choices.rules or draft.rules))
    if choices.rules or not any(shortfall(own)):
        return own
    return min((own, *(reading(other) for other in preparable_systems() if other is not first)), key=shortfall)


def _content_for(draft: Preparation, system: System) -> Content:
    return usable_content(draft) if system.name == draft.rules else starter_content(system)


def _cells(source: RosterSource) -> bytes | str:
    try:
        cells = source.text or "" if source.file is None else parse_apart(b64decode, source.file)
    except ValueError as error:
        raise UnusableFile("the file is not base64") from error
    check_size(len(cells))
    return cells
