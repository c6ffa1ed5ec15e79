"""The encounter file, as people really save it, and as they get it wrong."""

import json
import tomllib

import pytest

from counterturn_server.importers.encounter_file import LARGEST, UnusableFile, parse_encounter, read_encounter

CLEAN = """title = "Café brawl"
rules = "action-points"
map = '''
#####
#..+#
#.~.#
#####
'''

[weapons.sword]
kind = "one_handed"
damage = "1d8"

[[combatants]]
id = "ada"
side = "party"
at = [1, 1]
initiative = 15
main_hand = "sword"

[[combatants]]
id = "bram"
side = "foes"
at = [2, 1]
initiative = 8

[[script]]
by = "ada"
do = "attack"
target = "bram"
"""


def read(tmp_path, content, name="fight.toml"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_encounter(path)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n#", "\n    #"),
        CLEAN.replace("#\n", "#  \n"),
        CLEAN.replace("'''\n#", "'''\n\n#"),
        CLEAN.replace('"party"', '" Party"'),
        CLEAN.rstrip(),
    ],
    ids=["bom", "crlf", "cr", "indented map", "trailing spaces", "blank row", "capital side", "no last newline"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == parse_encounter(CLEAN, "toml")


def test_json_reads_the_same_as_toml(tmp_path):
    assert read(tmp_path, json.dumps(tomllib.loads(CLEAN)), "FIGHT.JSON") == parse_encounter(CLEAN, "toml")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("title =", "titel =", "unknown key 'titel'; the nearest is 'title'"),
        ("rules =", "rule =", "unknown key 'rule'; the nearest is 'rules'"),
        ("initiative = 8", "Initiative = 8", r"combatant 2 \(bram\): unknown key 'Initiative'.*'initiative'"),
        ("damage =", "dammage =", "the weapon sword: unknown key 'dammage'; the nearest is 'damage'"),
        ("target =", "tagret =", "step 1: unknown key 'tagret'; the nearest is 'target'"),
        ('do = "attack"', 'doo = "attack"', "step 1: unknown key 'doo'; the nearest is 'do'"),
        ("initiative = 8", "hp = {haed = 3}", "unknown key 'haed'; the nearest is 'head'"),
        ("[weapons.sword]", "[house_rules]\npian = 1\n[weapons.sword]", "unknown key 'pian'; the nearest is 'pain'"),
        ("[weapons.sword]", "[armors.sword]", "unknown key 'armors'"),
        ('"action-points"', '"chess"', "`rules` must be 'action-points', 'counter-actions' or 'srd5', not 'chess'"),
        ('"one_handed"', '"one-handed"', "sword's kind must be .*one_handed.*, not 'one-handed'"),
        ('"1d8"', '"1d8 + fire"', "the weapon sword: '1d8 \\+ fire' is not dice notation"),
        ('main_hand = "sword"', 'main_hand = "swrod"', "no weapon 'swrod'; the nearest is 'sword'"),
        ("initiative = 8", 'initiative = "8"', r"\(bram\)'s initiative must be a whole number, not the text '8'"),
        ("initiative = 8", 'conditions = ["Prone"]', "'Prone' looks like a slip for 'prone'"),
        ("initiative = 8", 'orders = {defense = "always"}', "orders.defense cannot be 'always'"),
        ("initiative = 8", 'template = "gobiln"', "no template 'gobiln'; the nearest is 'goblin'"),
        ("initiative = 8", "ac = 15", "unknown key 'ac'$"),
        ("initiative = 8", "size = 2", r"bram is at \[2, 1\], which is off the map, or in a wall"),
        ("at = [2, 1]", "at = [1, 1]", r"ada and bram are both on \[1, 1\]"),
        ("at = [2, 1]", "at = [9, 9]", "off the map"),
        ("at = [2, 1]\n", "", r"\(bram\)'s place \(at\) is missing"),
        ('id = "bram"', 'id = "ada"', "two combatants have the id 'ada'"),
        ('id = "bram"', 'id = "gm"', "'gm' is a word that the rules use"),
        ("#.~.#", "#.x.#", r"the map has 'x' at \[2, 2\]"),
        ("#.~.#", "#.~#", "row 3 of the map has 4 tiles, and the first has 5"),
        ('by = "ada"\n', "", "step 1 has no `by`"),
        ("initiative = 8\n\n[[script]]", "[[script]]\ndice = [1]", "must give every `initiative`, and bram has none"),
        ("title = ", "title =\N{NO-BREAK SPACE}", "not valid TOML.*line.*a no-break space"),
        ('"1d8"', "“1d8”", "not valid TOML.*line.*curly quotation marks"),
        ("at = [1, 1]", "at = [1, 1", "not valid TOML.*line"),
    ],
)
def test_a_slip_is_named(right, wrong, cause):
    assert right in CLEAN
    with pytest.raises(UnusableFile, match=cause):
        parse_encounter(CLEAN.replace(right, wrong), "toml")


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (CLEAN.encode("utf-16"), "fight.toml", "not UTF-8"),
        (CLEAN.encode("cp1252"), "fight.toml", "not UTF-8"),
        (b"", "fight.toml", "it is empty"),
        (b"[]", "fight.json", "one object"),
        (b'{"title": "a", "title": "b"}', "fight.json", "'title' is given twice"),
        (b'{"title": "\\ud800"}', "fight.json", "not valid JSON"),
        (b"[" * 100_000, "fight.json", "nested too deeply"),
        (b"#" * (LARGEST + 1), "fight.toml", "larger than"),
    ],
    ids=["utf-16", "cp1252", "empty", "a list", "a key twice", "half a character", "too deep", "too large"],
)
def test_what_is_no_encounter_file_says_why(tmp_path, content, name, cause):
    with pytest.raises(UnusableFile, match=cause):
        read(tmp_path, content, name)


def test_a_missing_file_says_so(tmp_path):
    with pytest.raises(UnusableFile, match="No such file"):
        read_encounter(tmp_path / "none.toml")


def test_a_definition_replaces_the_starter_one_whole():
    starter = parse_encounter('rules = "action-points"\nmap = "."', "toml").setup.content.weapons
    ours = parse_encounter(CLEAN, "toml").setup.content.weapons
    assert starter["sword"].skill == "swords"
    assert ours["sword"].skill is None
    assert ours["dagger"] == starter["dagger"]


def test_a_combatant_overrides_its_template_key_by_key():
    text = CLEAN.replace("initiative = 8", 'template = "bandit"\nskills = {juggling = 9}\nspeed = 5')
    setup = parse_encounter(text, "toml").setup
    bandit, bram = setup.content.sheets["bandit"], setup.combatants[1]
    assert (bram.speed, bram.main_hand) == (5, bandit.main_hand)
    assert bram.skills == bandit.skills | {"juggling": 9}
