"""The files that a GM brings to a draft. Reading one changes nothing."""

from base64 import b64decode
from contextlib import suppress
from pathlib import PurePath

import msgspec

from counterturn_projections.wire.preparing import RosterPreview, RosterSource, Upload
from counterturn_server.importers.documents import check_size, parsed, utf8
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.maps import drawing_of, map_remarks
from counterturn_server.importers.pictures import Use, clean_picture
from counterturn_server.importers.rosters import Roster, read_roster
from counterturn_server.importers.setups import sheet_from, starter_content
from counterturn_server.importers.spelling import Unusable
from counterturn_server.importers.universal_vtt import SUFFIXES, ImportedMap, is_universal_vtt, map_from, read_map
from counterturn_server.preparing.drafts import content_of, draft_of, in_base64, system_named, written
from counterturn_server.preparing.review import appraise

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
        raise Unusable(f"a map, a picture or an encounter file ends in one of {kinds}")
    raw = parsed(utf8(content), "json" if suffix == ".json" else "toml")
    if is_universal_vtt(raw):
        return _map(map_from(raw))
    encounter = encounter_from(raw)
    draft = draft_of(encounter)
    remarks = encounter.remarks + ("Its script is left out.",) * bool(encounter.script)
    return Upload(draft.pictures, remarks, encounter=msgspec.structs.replace(draft, pictures={}))


def _map(imported: ImportedMap) -> Upload:
    pictures = {imported.picture.digest: imported.picture} if imported.picture else {}
    remarks = imported.remarks + map_remarks(imported.board)
    return Upload(in_base64(pictures), remarks, map=msgspec.to_builtins(drawing_of(imported.board)))


def preview_roster(source: RosterSource) -> RosterPreview:
    roster = _roster(source)
    system = system_named(roster.rules)
    content = content_of(source.draft) if roster.rules == source.draft.rules else starter_content(system)
    combatants = tuple(
        written(sheet_from(system, content, {"at": (0, 0)} | raw, raw["id"]), without=() if "at" in raw else ("at",))
        for raw in roster.combatants
    )
    sheets = {raw["id"]: appraise(system, content, raw)[1] for raw in combatants}
    return RosterPreview(roster.rules, combatants, sheets, roster.remarks)


def _roster(source: RosterSource) -> Roster:
    """A draft with nobody and nothing in it takes the rules that the roster is written for."""
    draft, cells = source.draft, _cells(source)
    undecided = not (draft.combatants or draft.house_rules or any(draft.definitions.values()))
    try:
        own = read_roster(cells, system_named(draft.rules), content_of(draft))
    except Unusable:
        if undecided:
            return read_roster(cells)
        raise
    if undecided and own.unknown_columns:
        with suppress(Unusable):
            return min(own, read_roster(cells), key=lambda roster: len(roster.unknown_columns))
    return own


def _cells(source: RosterSource) -> bytes | str:
    try:
        cells = source.text or "" if source.file is None else b64decode(source.file)
    except ValueError as error:
        raise Unusable("the file is not base64") from error
    check_size(len(cells))
    return cells
