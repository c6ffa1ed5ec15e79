"""What msgspec refuses is told in a GM's words."""

import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counterturn_domain.action_points.columns import COLUMNS
from counterturn_domain.action_points.content import Sheet, Weapon
from counterturn_domain.error_messages import in_words, suggestion
from counterturn_server.systems import SYSTEMS

ADA = {"id": "ada", "side": "party", "at": [1, 1]}


def refusal(raw, kind):
    with pytest.raises(msgspec.ValidationError) as caught:
        msgspec.convert(raw, kind)
    return caught.value


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"speed": 7.5}, "Ada's speed must be a whole number, not 7.5"),
        ({"speed": "8"}, "Ada's speed must be a whole number, not the text '8'"),
        ({"speed": None}, "Ada's speed must be a whole number, and is empty"),
        ({"speed": -5}, "Ada's speed must be from 0 to 2,000, not -5"),
        ({"bonus_ap": True}, "Ada's bonus AP must be a whole number, not true"),
        ({"hidden": "yes"}, "Ada's hidden must be true or false, not 'yes'"),
        ({"side": ""}, "Ada's side cannot be empty"),
        ({"name": "A" * 101}, "Ada's name must have at most 100 characters"),
        ({"at": [1]}, "Ada's place (at) must have 2 items"),
        ({"belt": ["rope", 3]}, "Ada's belt (item 2) must be text, not 3"),
        ({"hp": {"torso": 3, "left_arm": 1.5}}, "Ada's HP (left arm) must be a whole number, not 1.5"),
        ({"skills": {"": 1}}, "each name in Ada's skills cannot be empty"),
        ({"sped": 30}, "Ada cannot have 'sped'; the nearest is 'speed'"),
        ({"colour": "red"}, "Ada cannot have 'colour'"),
    ],
)
def test_a_wrong_value_is_named_with_what_it_must_be(change, told):
    assert in_words(refusal(ADA | change, Sheet), "Ada", kind=Sheet, raw=ADA | change, labels=COLUMNS.labels) == told


@pytest.mark.parametrize(
    ("raw", "told"),
    [
        ({"kind": "light"}, "the sword's damage is missing"),
        (
            {"kind": "big", "damage": "d4"},
            "kind must be bow, light, machine, one_handed, thrown or two_handed, not 'big'",
        ),
        ({"kind": "light", "damage": "lots"}, "the sword: 'lots' is not dice notation"),
    ],
)
def test_a_definition_is_told_likewise(raw, told):
    assert told in in_words(refusal(raw, Weapon), "the sword", kind=Weapon, raw=raw, labels=COLUMNS.labels)


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ({"do": "ready"}, "the trigger (when) is missing"),
        ({"do": "ready", "when": {"kind": "x"}}, "the trigger (kind) must be appears, attacks"),
        ({"do": "set", "target": "ada", "gauge": "ap", "to": 1.5}, "the value (to) must be a whole number, not 1.5"),
    ],
)
def test_a_key_that_is_no_noun_is_given_one(step, told):
    kind = SYSTEMS["action-points"].steps[step["do"]]
    assert told in in_words(refusal(step, kind), kind=kind, raw=step)


def test_the_error_alone_is_enough():
    assert in_words(refusal(ADA | {"speed": -5}, Sheet)) == "the speed must be at least 0"
    with pytest.raises(msgspec.DecodeError) as caught:
        msgspec.json.decode(b'{"a": ')
    assert in_words(caught.value, "the file") == "the file is empty or cut short"


def test_only_a_close_word_is_suggested():
    assert suggestion("Swrod", ["sword", "bow"]) == "; the nearest is 'sword'"
    for word in ("ac", "actions", "mount"):
        assert suggestion(word, ["pack", "at", "conditions", "count"]) == ""


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "x", "head", "y" * 1001]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["", "head", "abilities"]), inner),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from([system.sheet for system in SYSTEMS.values()]), st.data(), ANYTHING)
def test_no_refusal_of_a_sheet_speaks_in_types(kind, data, value):
    raw = ADA | {data.draw(st.sampled_from(kind.__struct_encode_fields__)): value}
    # In a game with a score called `int`, that word is no type.
    types = "|".join({"object", "array", "null", "int", "float", "enum"} - set(kind.__struct_encode_fields__))
    try:
        msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        for told in (in_words(error, "Ada", kind=kind, raw=raw), in_words(error, "Ada")):
            assert "Ada" in told
            assert not re.search(rf"(?i)[`$]|expected|invalid|\b({types})\b", told)
