"""Rosters, as people really save them, and as they get them wrong."""

import csv
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from msgspec.structs import replace
from openpyxl import Workbook

from counterturn_server.importers.encounter_file import UnusableFile, encounter_from
from counterturn_server.importers.rosters import read_roster, roster_template
from counterturn_server.systems import SYSTEMS

AP, CA = SYSTEMS["action-points"], SYSTEMS["counter-actions"]
ROWS = [
    ["Name", "Team", "Init", "Strength", "HP (head)", "skills.swords", "Main hand", "Carries", "Template", "Count"],
    ["Zoë Brontë", "Party", 15, -1, 12, 3, "Sword", "mace, dagger", None, None],
    ["Goblin", "Foes", None, None, None, None, None, None, "goblin", 2],
]
ZOE = {"id": "zoe_bronte", "name": "Zoë Brontë", "side": "party", "initiative": 15, "str": -1, "hp": {"head": 12}}
COMBATANTS = (
    ZOE | {"skills": {"swords": 3}, "main_hand": "sword", "carries": ["mace", "dagger"]},
    {"id": "goblin_1", "name": "Goblin 1", "side": "foes", "template": "goblin"},
    {"id": "goblin_2", "name": "Goblin 2", "side": "foes", "template": "goblin"},
)


def text(rows, separator=","):
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return "".join(separator.join(f'"{it}"' if separator in it else it for it in row) + "\n" for row in cells)


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


def archive(name, content):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return saved.getvalue()


SAVED = {
    "pasted": text(ROWS, "\t"),
    "bom": text(ROWS).encode("utf-8-sig"),
    "semicolons in windows-1252": text(ROWS, ";").replace("\n", "\r\n").encode("cp1252"),
    "unicode text": text(ROWS, "\t").encode("utf-16"),
    "old mac": text(ROWS).replace("\n", "\r"),
    "a separator hint": "sep=;\n" + text(ROWS, ";"),
    "a title and gaps": text([["Friday, at the mill"], [], ROWS[0], [None] * 9, *ROWS[1:], []], ";"),
    "the header again": text([*ROWS[:2], ROWS[0], ROWS[2]]),
    "a total": text([*ROWS, ["Total", None, 15, -1, 12, 3, None, None, None, 2]]),
    "ruled and fenced": "```\n" + text([ROWS[0], ["---"] * 10, *ROWS[1:]], "|") + "```",
    "a dressed side": text(ROWS).replace("Party", "Ｐａｒｔｙ."),
    "other order": text([row[::-1] for row in ROWS]),
    "capitals": text([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "spaces": text(ROWS, " ; "),
    "a margin": text([[None, *row, None] for row in ROWS]),
    "dressed numbers": text(ROWS, ";").replace("15", "15,00").replace("12", "1,2E+01").replace("-1", "−1"),
    "loose accents": text(ROWS).replace("ë", "e\u0308").encode(),
    "xlsx": workbook([["Notes"]], [["The mill"], [], *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    roster = read_roster(SAVED[way])
    assert (roster.rules, roster.combatants, roster.unknown_columns) == (AP.name, COMBATANTS, ())


@pytest.mark.parametrize(
    ("system", "heading", "cell", "fields"),
    [
        (CA, "HP", "14", {"health": 14}),
        (AP, "HP", "14", {"hp": {"torso": 14}}),
        (AP, "HP", "head 9, left arm: 4", {"hp": {"head": 9, "left_arm": 4}}),
        (AP, "Head armour", "2", {"armor": {"head": 2}}),
        (CA, "Armor", "Chain Mail", {"armor": "chain_mail"}),
        (CA, "Skill: One-handed", "2", {"skills": {"one_handed": 2}}),
        (CA, "orders", "feint = Never", {"orders": {"feint": "never"}}),
        (CA, "Speed (ft)", "25 ft", {"speed": 25}),
        (CA, "Size", "Large", {"size": 2}),
        (CA, "Hidden?", "YES", {"hidden": True}),
        (CA, "at", "(3, 4)", {"at": [3, 4]}),
        (CA, "Off hand", "—", {}),
        (CA, "HP", "22 (4d8+4)", {"health": 22}),
        (CA, "HP", "4d8 + 4", {"health": 22}),
        (CA, "HP", "22 HP", {"health": 22}),
        (CA, "HP", "1.5E+01", {"health": 15}),
        (CA, "HP", "12/20", {"health": 20, "starts_with": {"health": 12}}),
        (CA, "HP", "-3 / 20", {"health": 20, "starts_with": {"health": 0}}),
        (CA, "HP", "20/20", {"health": 20}),
        (CA, "Current HP", "45", {"health": 45}),
        (CA, "Mana", "2 of 6", {"essence": 6, "starts_with": {"essence": 2}}),
        (AP, "Hit Points", "22 (4d8 + 4)", {"hp": {"torso": 22}}),
        (AP, "HP", "12/20", {"hp": {"torso": 20}, "starts_with": {"hp.torso": 12}}),
        (AP, "HP", "head 4/9", {"hp": {"head": 9}, "starts_with": {"hp.head": 4}}),
        (AP, "STR", "16 (+3)", {"str": 16, "str_bonus": 3}),
        (AP, "Skills", "Perception +4, Stealth +6", {"skills": {"perception": 4, "stealth": 6}}),
        (CA, "Init", "d20+2", {"initiative_bonus": 2}),
        (CA, "Initiative", "+2 (12)", {"initiative_bonus": 2}),
        (CA, "Init mod", "2", {"initiative_bonus": 2}),
        (CA, "Speed", "30 ft., fly 60 ft. (hover)", {"speed": 30}),
        (CA, "Speed", "walk 25 ft.", {"speed": 25}),
        (CA, "Speed", "7,5 m", {"speed": 25}),
        (CA, "Size", "Huge giant", {"size": 3}),
    ],
)
def test_a_cell_sets_its_field(system, heading, cell, fields):
    roster = read_roster(f"name;side;{heading}\nAda;party;{cell}", system)
    assert roster.combatants == ({"id": "ada", "name": "Ada", "side": "party", **fields},)


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Init", "fast", "'fast' is not a whole number"),
        ("HP", "1.000", "'1.000' is not a whole number"),
        ("Level", 2.5, "'2.5' is not a whole number"),
        ("Init", "+2.5", "'\\+2.5' is not a whole number"),
        ("Speed", "-5 ft", "'-5 ft' is not a whole number"),
        ("Speed", "30/60", "'30/60' is not a whole number"),
        ("HP", date(2024, 12, 20), "the spreadsheet has made a date of it, '2024-12-20.*; format the column as text"),
        ("HP", "20-Dec", "the spreadsheet has made a date of it"),
        ("skills.swords", "three", "'three' is not a whole number"),
        ("Init", "=1+2", "its formula has no saved result"),
        ("Notes", "#REF!", "its formula gives #REF!"),
        ("Size", 9, "9 is not from 1 to 4"),
        ("Hidden", "perhaps", "'perhaps' is not yes or no"),
        ("HP", "tusk 3", "'tusk 3' is not written like 'head 12, torso 30'"),
        ("Weapon", "Swrod", "there is no weapon 'swrod'; the nearest is 'sword'"),
        ("Template", "gobiln", "there is no template 'gobiln'"),
        ("Count", -1, "a count cannot be less than 0"),
        ("ID", "gm", "the id 'gm' is taken"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(heading, cell, cause):
    with pytest.raises(UnusableFile, match=rf"^row 4, column B \({heading}\): {cause}"):
        read_roster(workbook([["The mill"], ["Name", heading], [], ["Ada", cell]]), AP)


def test_a_fault_of_the_sheet_is_blamed_on_the_cell_that_brings_it():
    with pytest.raises(UnusableFile, match=r"^row 2, column F \(Weapon\): there is no weapon 'flamberge'"):
        read_roster("Name,Team,HP,X,Y,Weapon\nAda,party,30,1,2,Flamberge")


def test_all_bad_cells_are_named_at_once():
    with pytest.raises(UnusableFile, match=r"row 2, column B .*; row 3, column C "):
        read_roster("name,init,speed\nAda,x,30\nBram,3,y")


def test_a_column_of_somebody_elses_icons_refuses_no_roster():
    roster = read_roster("Name,Icon\nAda,Wolf head\nBram,🛡\nCleo,tokens/cleo.png", AP)
    assert [one.get("icon") for one in roster.combatants] == ["wolf-head", None, None]
    assert "names none of the icons" in " ".join(roster.remarks)


def test_nothing_is_left_unread_or_assumed_in_silence():
    roster = read_roster("name,Sped,,hp\nAda,30,kind,9\nAda,,,8\nDraft\nTotal,30", AP)
    assert roster.unknown_columns == ("Sped",)
    assert [one["id"] for one in roster.combatants] == ["ada", "ada_2", "draft"]
    for remark in (
        "(Sped) is unknown",
        "'speed'",
        "C has no heading",
        "torso",
        "foes",
        "numbered",
        "only a name",
        "total",
    ):
        assert remark in " ".join(roster.remarks)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "it is empty"),
        ("Ada,15\nBram,3", "no column is headed Name"),
        ("name,init", "no combatants under the header in row 1"),
        ("name,Init,Initiative\nAda,1,2", r"B \(Init\) and C \(Initiative\) are both read as Initiative"),
        ('name,notes\nAda,"tall\nBram,short', "row 2 has a quotation mark out of place"),
        ("name,carries\nAda,mace,dagger", "row 2, column C: 'dagger' is past the last heading"),
        ("name,count\nRat,201", "more than 200 combatants"),
        ("name\n" + "Rat\n" * 9_000, "more than 5,000 rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"\xd0\xcf\x11\xe0\0\0", "old .xls"),
        (archive("content.xml", ""), "not an xlsx workbook"),
        (archive("xl/workbook.xml", "<"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_what_is_no_roster_says_why(source, cause):
    with pytest.raises(UnusableFile, match=cause):
        read_roster(source)


def test_a_workbook_that_unpacks_too_large_is_refused():
    with pytest.raises(UnusableFile, match="unpacked, it is larger than 64 MB"):
        read_roster(archive("xl/workbook.xml", bytes(65 * 2**20)))


def test_the_most_combatants_are_taken():
    assert len(read_roster("name,count\nRat,200").combatants) == 200


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_template_roster_holds_no_formula_and_makes_an_encounter(system):
    template = roster_template(system)
    cells = [cell for row in csv.reader(template.decode("utf-8-sig").splitlines()) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t")) for cell in cells)
    roster = read_roster(template)
    assert (roster.rules, roster.remarks) == (system.name, ())
    placed = [one | {"at": [x, 0]} for x, one in enumerate(roster.combatants)]
    setup = encounter_from({"rules": system.name, "map": ".....", "combatants": placed}).setup
    hero = next(sheet for sheet in setup.content.sheets.values() if sheet.side == "party")
    assert replace(setup.combatants[0], id=hero.id, name=hero.name, at=(0, 0)) == hero
    assert len(setup.combatants) == 5
