"""Spreadsheets that were not made for Counterturn: initiative trackers, bestiaries, and other languages' files."""

from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from counterturn_projections.wire.rosters import RosterChoices
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters import MisreadRoster, read_roster
from counterturn_server.systems import SYSTEMS
from tests.files.samples import bestiary

AP, CA = SYSTEMS["action-points"], SYSTEMS["counter-actions"]


def values(roster, *keys):
    return [tuple(one.get(key) for key in keys) for one in roster.combatants]


def sheet_of(rows, *merges):
    sheet = Workbook().active
    for row in rows:
        sheet.append(row)
    for cells in merges:
        sheet.merge_cells(cells)
    return sheet


def saved(sheet):
    sheet.parent.save(file := BytesIO())
    return file.getvalue()


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(st.characters(categories=["L", "N", "So"]), min_size=1, max_size=6) | st.just("Иван"), st.booleans())
def test_valid_utf8_is_utf8(name, first):
    text = f"{name}\nName,Team\n{name}!,party" if first else f"Name,Team,Init\n{name}!,party,12\nGoblin,foes,3"
    assert read_roster(text.encode(), CA) == read_roster(text, CA)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", "太郎 花子 山田 田中 山本 渡辺 中村 鈴木 忍者 勇者 騎士 僧侶 竜 さくら ゴブリン ｺﾞﾌﾞﾘﾝ オークA"),
        ("cp1251", "Иван Ян Ёж Гоблин Маг1"),
        ("cp1250", "Michał Łukasz Małgorzata"),
        ("cp1253", "Νίκος Ζωή"),
        ("gbk", "哥布林 张三 龙"),
        ("cp949", "고블린 용"),
        ("utf-16-le", "Ada"),
    ],
)
def test_a_name_in_another_encoding_is_never_read_without_the_advice_to_save_as_utf8(encoding, names):
    for name in names.split():
        try:
            told = read_roster(f"Name,Team\r\nGoblin,foes\r\n{name},party".encode(encoding)).remarks
        except UnusableFile as refusal:
            told = [str(refusal)]
        assert "save it as CSV UTF-8" in " ".join(told)


def test_a_roster_from_a_japanese_excel_is_refused_with_the_remedy():
    with pytest.raises(UnusableFile, match="save it as CSV UTF-8"):
        read_roster("Name,Team\r\n太郎,party\r\nオーク,foes\r\nゴブリン,foes\r\n".encode("cp932"))


def test_western_names_are_read_from_windows_1252():
    names = (
        "Zoë|Conceição|Þórður|Jääskeläinen|Größe|D’Arc|“Red” Élise|„Bär“|«Él»|Bête à cornes|¿Qué?|Orc—chef|1º Guarda"
        "|Goblin ×3|½ orc|Œil|Ömer…|Ó Briain|Troll †|Orc •••|JOÃO|L’été"
    )
    roster = read_roster("\r\n".join(["Name", *names.split("|")]).encode("cp1252"))
    assert "|".join(one["name"] for one in roster.combatants) == names


@pytest.mark.parametrize(("side", "remarked"), [("PCs", True), ("Party", False), ("Foes", False)])
def test_a_lone_side_that_may_be_meant_for_the_party_gets_a_remark(side, remarked):
    remarks = read_roster(f"Name,Team\nAda,{side}\nBram,{side}", CA).remarks
    assert any("nobody is on it" in remark for remark in remarks) == remarked


def test_a_merged_cell_counts_for_each_row_and_a_hidden_one_is_remarked_on():
    rows = [["Team", "Name", "Init"], ["party", "Ada", 3], [None, "Bram", 2], [None, "Cleo", 1], ["foes", "Orc", 4]]
    sheet = sheet_of(rows, "A2:A4")
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["C"].hidden = True
    roster = read_roster(saved(sheet), CA)
    assert values(roster, "id", "side") == [("ada", "party"), ("bram", "party"), ("cleo", "party"), ("orc", "foes")]
    assert roster.remarks == (
        "The column C (Init) is hidden, and is read all the same.",
        "What is hidden in the spreadsheet is read all the same: row 5.",
    )


def test_merged_titles_and_headings_in_two_tiers_are_read_as_they_look():
    rows = [
        ["The mill"],
        ["Name", None, "Team", "HP", None],
        [None, None, None, "head", "torso"],
        ["The heroes"],
        ["Ada", None, "party", 9, 20, "a note in the margin"],
        ["Bram", None, "party", 7],
    ]
    merges = "A1:E1", "A2:B3", "C2:C3", "D2:E2", "A4:E4", "A5:B5", "D6:E6"
    roster = read_roster(saved(sheet_of(rows, *merges)), AP)
    assert values(roster, "id", "hp") == [("ada", {"head": 9, "torso": 20}), ("bram", {"head": 7, "torso": 7})]
    assert roster.remarks == (
        "The column F has no heading, and is not read.",
        "A text merged across its row is taken for a title, and left out: row 4.",
    )


@pytest.mark.parametrize(
    ("cells", "read"),
    [
        (["+2", "+3", "-1"], [(None, 2), (None, 3), (None, -1)]),
        (["+2", "0", "−1", ""], [(None, 2), (None, 0), (None, -1), (None, None)]),
        (["12", "3", "-1"], [(12, None), (3, None), (-1, None)]),
        (["+2", "15"], [(2, None), (15, None)]),
    ],
)
def test_initiatives_that_all_have_signs_are_bonuses(cells, read):
    roster = read_roster("Name,Init\n" + "".join(f"N{n},{cell}\n" for n, cell in enumerate(cells)), CA)
    assert values(roster, "initiative", "initiative_bonus") == read


def test_a_plus_that_only_the_cells_format_shows_is_a_sign():
    sheet = sheet_of([["Name", "Init"], ["Ada", 2]])
    sheet["B2"].number_format = r"\+0;\-0;0"
    assert values(read_roster(saved(sheet), CA), "initiative_bonus") == [(2,)]


def test_decimals_put_equal_initiatives_in_order():
    roster = read_roster("Name;Init\nA;15.12\nB;20\nC;15\nD;15,14\nE;", CA)
    assert values(roster, "id", "initiative") == [("d", 15), ("b", 20), ("a", 15), ("c", 15), ("e", None)]


@pytest.mark.parametrize("headings", ["HP,Max HP", "Current HP,HP", "HP (current),HP (max)"])
def test_a_tracker_gives_health_left_beside_the_most(headings):
    roster = read_roster(f"Name,{headings}\nAda,12,20\nBram,9,9", CA)
    assert values(roster, "health", "starts_with") == [(20, {"health": 12}), (9, None)]


def test_a_trackers_spare_rows_are_left_out_but_not_a_combatant_who_lacks_a_name():
    cells = "#,Name,Side,Init,HP,Hidden\n1,Ada,party,12,9,FALSE\n2,,,0,#N/A,FALSE\n3,,,,,\n"
    roster = read_roster(cells, CA)
    assert (values(roster, "id"), roster.remarks[-1]) == ([("ada",)], "A row that names nobody is left out: rows 3, 4.")
    with pytest.raises(UnusableFile, match=r"^row 5: it has no name"):
        read_roster(cells + "4,,foes,7,,", CA)


def test_a_column_of_checkboxes_down_the_sheet_does_not_make_a_bestiary():
    roster = read_roster("Name,Init,Hidden\nAda,12,FALSE\n" + ",,FALSE\n" * 998, CA)
    assert values(roster, "id", "initiative") == [("ada", 12)]


def test_a_bestiarys_initiatives_are_bonuses_without_their_signs():
    roster = read_roster("name,init\n" + "Rat,2\n" * 201, CA)
    assert set(values(roster, "initiative", "initiative_bonus")) == {(None, 2)}


def test_a_column_that_only_looks_like_ours_gets_a_remark_and_no_far_suggestion():
    rows = "".join(f'Orc {n},13,"{{""stealth"": 6}}",Multiattack.,go left\n' for n in range(5))
    roster = read_roster("name,ac,skills_json,actions,orders_note\n" + rows, CA)
    assert (roster.unknown_columns, len(roster.combatants)) == (("ac", "skills_json", "actions", "orders_note"), 5)
    assert "The column B (ac) is unknown and not read." in roster.remarks
    assert "The column D (actions) is not read: as Actions, 'Multiattack.' is not a whole number." in roster.remarks


def test_the_gm_says_which_column_is_which():
    cells = "Soirée du jeudi\n\nJoueur;Équipe;PV;Note\nZoé;party;12/20;13"
    with pytest.raises(MisreadRoster, match="no column is headed Name") as refused:
        read_roster(cells, CA)
    layout = refused.value.layout
    assert (layout.header_row, [(it.heading, it.sample, it.field) for it in layout.columns][2:]) == (
        3,
        [("PV", "12/20", ""), ("Note", "13", "notes")],
    )
    roster = read_roster(cells, CA, choices=RosterChoices(columns={"A": "name", "B": "side", "C": "health", "D": ""}))
    zoe = {"id": "zoe", "name": "Zoé", "side": "party", "health": 20, "starts_with": {"health": 12}}
    assert (roster.combatants, roster.remarks) == ((zoe,), ())


def test_the_gm_says_that_there_are_no_headings_or_which_worksheet_is_meant():
    sheet = sheet_of([["Name"], ["Ada"]])
    sheet.parent.create_sheet("Foes").append(["Orc", 7])
    choices = RosterChoices(worksheet="Foes", header_row=0, columns={"A": "name", "B": "initiative"})
    roster = read_roster(saved(sheet), CA, choices=choices)
    assert (values(roster, "id", "initiative"), roster.layout.worksheets) == ([("orc", 7)], ("Foes", "Sheet"))


def test_a_bestiary_is_read_whole_and_a_bad_cell_costs_only_itself():
    odd = "Wisp,Tiny,15,varies,30 ft.,1,Longsword,x\n,Tiny,15,3,30 ft.,1,,x\nBeast 1,Tiny,15,3,30 ft.,1,,x\n"
    roster = read_roster(bestiary(688) + odd, AP)
    assert values(roster, "id", "size", "hp", "speed")[-3:] == [
        ("beast_688", 2, {"torso": 688}, 40),
        ("wisp", 1, None, 30),
        ("beast_1_2", 1, {"torso": 3}, 30),
    ]
    told = " ".join(roster.remarks)
    for remark in ("('varies' is not a whole number): row 690", "no weapon 'longsword'", "template): row 691"):
        assert remark in told
    assert (len(roster.combatants), len(roster.remarks) < 12) == (690, True)
