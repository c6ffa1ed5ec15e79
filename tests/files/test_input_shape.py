"""What is small as a file and vast once parsed is refused before a parser sees it. Text is never taken for shape."""

import json
import random

import httpx
import pytest
import tomli_w

from counterturn_server.audit.receipts import read_receipts
from counterturn_server.importers import documents
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters import read_roster, workbook_limits
from counterturn_server.log.export_file import read_logs
from counterturn_server.log.format import BadLog
from counterturn_server.ops import input_shape
from tests.support.parser_fuzz import PARTS, SHEET, workbook_with

KEY = ".".join("a" * 20_000)
TOO_INTRICATE = {
    "a dotted key": ("toml", f"{KEY} = 1", "32 parts"),
    "a header": ("toml", f"[{KEY}]", "32 parts"),
    "quoted parts": ("toml", "x = {" + "'a' . \"b\"." * 99 + "c = 1}", "32 parts"),
    "arrays": ("toml", "x = " + '["]",' * 101, "100 levels"),
    "a number": ("toml", "x = 0x" + "f" * 1_000, "1,000 characters"),
    "tables": ("toml", "\n[a.b.c]" * 130_000, "250,000 keys"),
    "comments": ("toml", "#\n" * 500_001, "500,000 strings and comments"),
    "objects": ("json", '{"\\"}":' * 101, "100 levels"),
    "empty lists": ("json", "[" + "[]," * 1_000_001, "2,000,000 values"),
}


@pytest.mark.parametrize(("syntax", "text", "cause"), TOO_INTRICATE.values(), ids=TOO_INTRICATE)
def test_no_parser_is_given_it(monkeypatch, syntax, text, cause):
    for parser in ("json", "tomllib"):
        monkeypatch.setattr(documents, parser, None)
    with pytest.raises(UnusableFile, match=cause):
        documents.parsed(text, syntax)


def test_the_limit_on_depth_is_exact_whatever_the_strings_hold(monkeypatch):
    monkeypatch.setattr(input_shape, "_PIECE", 7)
    monkeypatch.setattr(input_shape, "DEEPEST", 4)
    chance = random.Random(1)
    for _ in range(200):
        one, two = ("".join(chance.choices("[]{}\"\"\"'''\\\\#.,\n", k=12)) for _ in range(2))
        deepest = {one: [two, [one, [two, [one]]]]}
        texts = {"json": json.dumps(deepest[one]), "toml": tomli_w.dumps(deepest, multiline_strings=True) + "# [[[[['"}
        for syntax, text in texts.items():
            assert documents.parsed(text, syntax) in (deepest, deepest[one])
            with pytest.raises(UnusableFile, match="4 levels"):
                documents.parsed(text + "\n[[[[[", syntax)


def test_logs_and_receipts_are_checked_too():
    for read in (read_logs, read_receipts):
        with pytest.raises(BadLog, match="100 levels"):
            read(b"[" * 101)
    with pytest.raises(BadLog, match="4,000,000 lines"):
        read_logs(b"\r" * 4_000_001)


@pytest.mark.parametrize(("body", "cause"), [("[" * 101, "100 levels"), ("[" + "{}," * 1_000_001, "values")], ids=len)
def test_so_is_a_request(server, body, cause):
    host = {"Authorization": f"Bearer {server.host_key}"}
    answer = httpx.post(f"{server.url}/api/preparing/review", content=body, headers=host, trust_env=False, timeout=60)
    assert (answer.status_code, cause in answer.text) == (400, True)


def with_more(part, before, more):
    return workbook_with({part: PARTS[part].replace(before, more + before)})


SECOND_SHEET = PARTS["xl/workbook.xml"].partition(b"<sheets>")[2].partition(b"</sheets>")[0]
BOMBS = {
    "tags": lambda: with_more(SHEET, b"</sheetData>", b"<a>" * 3_000_001),
    "styles": lambda: with_more("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 300_001),
    "a far row": lambda: with_more(SHEET, b"</sheetData>", b'<row r="2000000000"/>'),
    "far columns": lambda: with_more(SHEET, b"</sheetData>", b'<row><c r="ZZZ1"/></row>' * 9),
    "one sheet many times": lambda: with_more("xl/workbook.xml", b"</sheets>", SECOND_SHEET * 500),
    "parts": lambda: workbook_with(dict.fromkeys(map(str, range(10_001)), b"")),
}


@pytest.mark.parametrize("bomb", BOMBS.values(), ids=BOMBS)
def test_a_workbook_that_is_small_only_as_a_file_is_refused(monkeypatch, bomb):
    monkeypatch.setattr(workbook_limits, "MOST_CELLS_READ", 50_000)
    with pytest.raises(UnusableFile, match="too much besides a roster"):
        read_roster(bomb())


def test_a_workbooks_entities_are_not_expanded():
    sheet = b'<!DOCTYPE w [<!ENTITY a "Rat">]>' + PARTS[SHEET].replace(b"<v>3", b"<v>&a;")
    with pytest.raises(UnusableFile, match="damaged"):
        read_roster(workbook_with({SHEET: sheet}))
