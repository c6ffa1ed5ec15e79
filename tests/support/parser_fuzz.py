"""Spoils sound inputs for each of our readers, to find one that crashes it or makes its work grow too fast."""

import json
import random
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from openpyxl import Workbook

from counterturn_domain import dice
from counterturn_domain.engine.model.amounts import read_amount
from counterturn_projections.wire.editor import DefinitionDraft
from counterturn_server.audit.receipts import read_receipts
from counterturn_server.importers.documents import parsed, utf8
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.pictures import clean_picture
from counterturn_server.importers.rosters import read_roster
from counterturn_server.importers.setups import starter_content
from counterturn_server.importers.universal_vtt import read_map
from counterturn_server.log.export_file import attachments, read_logs
from counterturn_server.log.format import BadLog
from counterturn_server.preparing.character_files import read_character
from counterturn_server.preparing.editor.review import review_definition
from counterturn_server.systems import SYSTEMS
from counterturn_server.web import replies
from tests.files.samples import export, picture
from tests.support.served_table import DUEL

CA = SYSTEMS["counter-actions"]
SHEET = "xl/worksheets/sheet1.xml"
ROSTER = 'Name,Team,Init,HP (head),Carries,Count\nZoë,Party,+15,12 (2d8),"mace, dagger x2",\nRat,Foes,1.5,3,,2\n'
TOML = b'''[a."b.c".d] # note\ne = [1.5, {f = 'g'}, """h\\"""", \'\'\'i\'\'\']\n[[j]]\nk.l = 0x1f\n'''
CHARACTER = b'rules = "counter-actions"\n[character]\nname = "Ada"\ntemplate = "mage"\ncarries = ["dagger"]\n'
SPELL = {"range": 30, "if": {"not": {"target": {"is": "me"}}}, "effects": [{"do": "damage", "amount": "1d4+rank"}]}
DRAFT = {"rules": CA.name, "definitions": {"spells": {"zap": SPELL}}, "section": "spells", "id": "zap"}
ACT = {"type": "act", "id": "a", "by": "ada", "cue": 1, "step": {"do": "move", "path": [[1, 2]]}}
RECEIPTS = {"table": "t", "heads": [{"n": 1, "hash": "ab"}], "rolls": [{"entry": 1, "sides": [6], "faces": [2]}]}
LOG = b'{"counterturn_log":1,"table":"t","rules":"action-points"}\n{"n":1}\n{"counterturn_picture":"a","webp":"AA=="}\n'

_FILLERS = (*(bytes([sign]) for sign in b" \t\n\"'\\[{(.,#=+-0aA"), b"a.", b"1+", b'{"a":', b"[[", b"<a>", b"\xff")
_NUMBERS = (b"0", b"-1", b"1e308", b"99999", b"2000000000", b"9" * 30, b"0.5")


class Reader(NamedTuple):
    read: Callable[[bytes], object]
    sample: bytes
    refusal: type[Exception] | tuple[type[Exception], ...] = UnusableFile

    def try_on(self, content: bytes) -> None:
        with suppress(self.refusal):
            self.read(content)


class Spoiled(NamedTuple):
    """An input with a stretch that can be repeated."""

    before: bytes
    stretch: bytes
    after: bytes

    def of(self, times: int) -> bytes:
        return self.before + self.stretch * times + self.after


def spoiled(sample: bytes, count: int, seed: int = 0) -> Iterator[Spoiled]:
    chance = random.Random(seed)
    for _ in range(count):
        start = chance.randrange(len(sample))
        end, numbers = start + chance.randint(1, 24), list(re.finditer(rb"\d+", sample))
        if numbers and chance.random() < 0.2:
            number = chance.choice(numbers)
            yield Spoiled(sample[: number.start()] + chance.choice(_NUMBERS), b"", sample[number.end() :])
        else:
            stretch = chance.choice((sample[start:end], chance.choice(_FILLERS)))
            yield Spoiled(sample[:start], stretch, sample[chance.choice((start, start, end, len(sample))) :])


def _workbook_parts() -> dict[str, bytes]:
    book = Workbook()
    for row in (("Name", "Init"), ("Rat", 3)):
        book.active.append(row)
    book.active.merge_cells("C1:D2")
    book.save(saved := BytesIO())
    with ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


PARTS = _workbook_parts()


def workbook_with(changed: dict[str, bytes]) -> bytes:
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, part in (PARTS | changed).items():
            archive.writestr(name, part)
    return saved.getvalue()


def _review(content: bytes) -> object:
    return review_definition(CA, starter_content(CA), msgspec.json.decode(content, type=DefinitionDraft))


def _json(raw: object) -> bytes:
    return json.dumps(raw).encode()


READERS = {
    "dice": Reader(lambda it: dice.parse(it.decode("latin-1")), b"/r [[(2d6kh1 + 3) * 2 [fire] - d%]]", ValueError),
    "amount": Reader(lambda it: read_amount(it.decode("latin-1")), b"1d6 + me.might - (2) + rank", ValueError),
    "toml": Reader(lambda it: parsed(utf8(it), "toml"), TOML),
    "encounter": Reader(lambda it: parse_encounter(utf8(it), "toml"), DUEL.encode()),
    "character": Reader(lambda it: read_character(it, CA), CHARACTER),
    "map": Reader(read_map, export(image="")),
    "picture": Reader(lambda it: clean_picture(it, "token"), picture(size=(6, 4))),
    "roster": Reader(read_roster, ROSTER.encode()),
    "workbook": Reader(lambda it: read_roster(workbook_with({SHEET: it})), PARTS[SHEET]),
    "definition": Reader(_review, _json(DRAFT), (msgspec.DecodeError, UnicodeDecodeError, RecursionError)),
    "message": Reader(replies.read, _json(ACT), ()),
    "receipts": Reader(read_receipts, _json(RECEIPTS), BadLog),
    "log": Reader(read_logs, LOG, BadLog),
    "attachments": Reader(attachments, LOG, BadLog),
}
