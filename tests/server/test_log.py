"""The stored format, checked by the code that docs/log.md prints."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from counterturn_server.cli.script_target import LocalTarget
from counterturn_server.importers.encounter_file import ScriptStep, parse_encounter
from counterturn_server.log.export_file import attached
from counterturn_server.log.format import BadLog, header_hash, seal, unseal
from counterturn_server.log.loaded import LoadedLog
from tests.support.served_table import ATTACK, DUEL, PARRY, chat

DOCUMENT = (Path(__file__).parents[2] / "docs" / "log.md").read_text(encoding="utf-8")
DOCUMENTED = {}
exec("\n".join(re.findall(r"```python\n(.*?)```", DOCUMENT, re.DOTALL)), DOCUMENTED)


@pytest.fixture(scope="module")
def lines():
    target = LocalTarget(parse_encounter(DUEL, "toml"), guest=None)
    awkward = chat('a\nline\u2028break, and ,"hash":"0"}')
    for by, step in [("gm", {"do": "start"}), ("", awkward), ("ada", ATTACK), ("bram", PARRY)]:
        assert target.take(ScriptStep(by, step)) is None
    return target.log().splitlines()


def read(header, *entries):
    log = LoadedLog.begin(header)
    for line in entries:
        log = log.then(line)
    return log


def test_the_header_and_the_entries_have_the_documented_keys(lines):
    header, *entries = map(json.loads, lines)
    assert list(header) == list(json.loads(re.search(r"```json\n(.*?)\n", DOCUMENT)[1]))
    keys = ["n", "time", "seat", "command", "rules_version", "events", "salt", "hash"]
    assert [list(entry) for entry in entries] == [keys] * 5
    assert len({entry["salt"] for entry in entries}) == 5


@pytest.mark.parametrize("pictures", [{}, {"0" * 64: b"RIFF"}], ids=["plain", "with a picture"])
def test_the_documented_check_arrives_at_the_head(lines, pictures):
    exported = b"\n".join([*lines, attached(pictures)])
    assert DOCUMENTED["last_hash"](exported) == read(*lines).head.hash


def test_the_documented_dice_are_the_ones_rolled_from_the_key_committed_to(lines):
    opening, *_, parry = map(json.loads, lines[1:])
    [commitment] = [event["commitment"] for event in opening["events"] if event.get("chain") == "open"]
    [key] = [event["revealed"] for event in parry["events"] if event["is"] == "keyed"]
    assert hashlib.sha256(bytes.fromhex(key)).hexdigest() == commitment == parry["command"]["commitment"]
    rolls = [event for event in parry["events"] if event["is"] == "rolled"]
    assert len(rolls) >= 2
    for roll in rolls:
        dice = enumerate(roll["sides"], start=roll["first"])
        assert roll["faces"] == [DOCUMENTED["face"](key, parry["command"]["nonce"], *die) for die in dice]


def test_a_change_to_any_byte_of_an_entry_is_found(lines):
    before, line = read(*lines[:3]), lines[3]
    for at in range(len(line)):
        with pytest.raises(BadLog, match="Entry 3 does not match"):
            before.then(line[:at] + bytes([line[at] ^ 1]) + line[at + 1 :])


@pytest.mark.parametrize(
    ("order", "culprit"),
    [((1, 2, 4), 3), ((1, 3, 2), 2), ((1, 2, 2), 3), ((2,), 1)],
    ids=["dropped", "swapped", "doubled", "no opening"],
)
def test_an_entry_out_of_place_is_named(lines, order, culprit):
    with pytest.raises(BadLog, match=f"Entry {culprit} "):
        read(lines[0], *(lines[n] for n in order))


def test_the_opening_entry_is_bound_to_its_header(lines):
    with pytest.raises(BadLog, match="Entry 1 "):
        read(lines[0].replace(b'"table":"', b'"table":"x'), lines[1])


def test_a_well_hashed_entry_under_the_wrong_number_is_refused(lines):
    opened = read(*lines[:2])
    second, _ = unseal(lines[2], opened.header.rules, 2, opened.head.hash)
    with pytest.raises(BadLog, match="Entry 2 stands where entry 1 should"):
        read(lines[0], seal(second, header_hash(lines[0])))


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (b'{"counterturn_log":2,"all":"different"}', "format 2, and this Counterturn reads up to 1"),
        (b'{"title":"The duel"}', "not that of a Counterturn log"),
        (b"\xff\xd8", "not that of a Counterturn log"),
        (b'{"counterturn_log":1,"table":"t","rules":"chess","first":1,"previous":null}', "'chess'"),
    ],
)
def test_a_header_that_cannot_be_used_says_why(header, cause):
    with pytest.raises(BadLog, match=cause):
        read(header)
