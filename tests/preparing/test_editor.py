"""The editor's sentences, its review of a definition, its dummy, and the library's single definitions."""

import pytest
from msgspec import inspect

from counterturn_projections.wire.editor import DefinitionDraft
from counterturn_server.importers.setups import starter_content
from counterturn_server.preparing.catalog import kinds_by_section
from counterturn_server.preparing.editor.phrasebook import phrasebook
from counterturn_server.preparing.editor.review import review_definition
from counterturn_server.preparing.editor.trial import trial
from counterturn_server.systems import SYSTEMS
from tests.preparing.drafts import BRAM, answered, draft, refusal
from tests.rules.omens import Omens

either_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)

PRICK = {"do": "damage", "to": "me", "amount": 1}
HEX = {
    "abilities": {"hex": {"effects": [{"do": "apply", "condition": "hexed"}]}, "unrelated": {"range": -1}},
    "conditions": {"hexed": {"modifiers": [{"on": "attack", "amount": -2}]}},
}


def asked(ask, system, definition, section="abilities", **others):
    definitions = others | {section: others.get(section, {}) | {"it": definition}}
    return ask(system, starter_content(system), DefinitionDraft(system.name, definitions, section, "it"))


def story(tried):
    assert tried.problem is None
    return " ".join(line.text for line in tried.lines)


def structs_within(shape, found):
    if isinstance(shape, inspect.StructType) and shape.cls not in found:
        found[shape.cls] = shape
        inner = [field.type for field in shape.fields]
    else:
        inner = [
            *getattr(shape, "types", ()),
            *filter(None, (getattr(shape, it, None) for it in ("item_type", "value_type"))),
        ]
    for one in inner:
        structs_within(one, found)
    return found


@either_system
def test_the_sentences_reach_every_key_at_every_depth(system):
    book, kinds = phrasebook(system), kinds_by_section(system)
    written = {frozenset(blank.key for blank in sentence.blanks) for sentence in book.sentences.values()}
    for section in book.sections:
        for struct in structs_within(inspect.type_info(kinds[section]), {}):
            common = {"name", "text", "icon", "variant_of"} if struct is kinds[section] else set()
            assert set(struct.__struct_encode_fields__) - common in written
    blanks = [blank for sentence in book.sentences.values() for blank in sentence.blanks]
    assert {menu for blank in blanks for menu in (blank.menu, blank.keys_menu)} <= {"", *book.menus}


@pytest.mark.parametrize("system", [*SYSTEMS.values(), Omens()], ids=lambda system: system.name)
def test_every_example_is_sound_and_does_something_to_the_dummy(system):
    for section, examples in phrasebook(system).ready.items():
        for example in examples.values():
            assert asked(review_definition, system, example, section).summary
            assert story(asked(trial, system, example, section))


@either_system
def test_the_dummy_brings_about_every_opening(system):
    for opening in phrasebook(system).openings:
        if "the zone that gives me this" in opening.label:  # That is tried with whatever makes the zone.
            continue
        tried = asked(trial, system, opening.keys | {"name": "Prick", "effects": [PRICK]})
        assert tried.problem is None, opening.label
        assert "Prick" in story(tried), opening.label


@either_system
@pytest.mark.parametrize(
    "wanted",
    [
        {"when": "harming", "if": {"subject": {"is": "me"}, "tags": ["thunder"]}},
        {"when": "harmed", "if": {"subject": {"is": "me", "at_most": {"health": "half"}}}},
        {"when": "hit", "if": {"actor": {"is": "me", "at_least": {"moved": 20}}}},
        {"when": "hit", "if": {"subject": {"is": "enemy", "has": "dazed"}}},
        {"when": "missed", "if": {"subject": {"is": "me"}, "tags": ["ranged"]}},
        {"when": "turn_end", "pay": {"tempo": 1}},
    ],
)
def test_the_dummy_is_set_up_with_what_an_ability_asks_for(system, wanted):
    assert "Prick" in story(asked(trial, system, wanted | {"name": "Prick", "effects": [PRICK]}))


@either_system
def test_the_dummy_walks_into_a_zone(system):
    sting = {"name": "Prick", "when": "enters", "automatic": True, "if": {"actor": {"is": "me"}}, "effects": [PRICK]}
    zone = {"area": {"shape": "burst", "size": 5}, "effects": [{"do": "zone", "condition": "nettled"}]}
    tried = asked(trial, system, zone, abilities={"sting": sting}, conditions={"nettled": {"grants": ["sting"]}})
    assert "Dummy's Prick" in story(tried)


@either_system
def test_an_ability_that_cannot_be_paid_for_is_told_why(system):
    tried = asked(trial, system, {"pay": {system.economy.pool: 99}, "effects": [PRICK]})
    assert tried.problem.startswith("It was not used.") and "99" in tried.problem


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [
        ({"when": "hit"}, "It: it does nothing yet"),
        ({"effects": [{"do": "summon", "template": ""}]}, "It: effect 1 still needs its creature"),
        ({"effects": [PRICK | {"amount": "1d6+might"}]}, "It, in effect 1: no number is called 'might'; a score is"),
        ({"effects": [{"do": "cancel"}]}, "It: it stops or changes what is not open"),
        ({"effects": [PRICK | {"to": "actor"}]}, "It: it has an effect on somebody whom only a “When” would name"),
        ({"when": "rolled", "effects": [{"do": "change"}]}, "It: choose how it changes"),
        ({"effects": [{"do": "use", "ability": "it"}]}, "It: it uses it, and so would never end"),
        ({"effects": [{"do": "use", "ability": "unrelated"}]}, "Unrelated's range must be"),
    ],
)
def test_a_wrong_definition_is_refused_in_the_editors_words(wrong, fault):
    assert asked(review_definition, SYSTEMS["action-points"], wrong, **HEX).fault.startswith(fault)


def test_a_review_gives_only_what_the_definition_draws_on_whatever_else_is_unfinished():
    found = asked(review_definition, SYSTEMS["action-points"], HEX["abilities"]["hex"], **HEX)
    assert {section: list(by_id) for section, by_id in found.needed.items()} == {
        "abilities": ["it"],
        "conditions": ["hexed"],
    }


def test_the_library_keeps_a_definition_with_what_it_draws_on_and_brings_it_back_apart(api):
    def keeping(**more):
        return api.post(
            "library", json={"kind": "definition", "name": "Evil eye", "draft": draft(definitions=HEX)} | more
        )

    kept = answered(keeping(definition=["abilities", "hex"]))
    assert answered(keeping(definition=["conditions", "hexed"]))["id"] != kept["id"]
    assert "range must be" in refusal(keeping(definition=["abilities", "unrelated"]))
    taken = answered(api.get(f"library/{kept['id']}"))
    evil_eye = HEX["abilities"]["hex"] | {"name": "Evil eye"}
    assert taken["definitions"] == {"abilities": {"evil_eye": evil_eye}, "conditions": HEX["conditions"]}

    ours = {"conditions": {"hexed": {"forbids": ["moving"]}}}
    merge = {"definitions": ours, "brought": taken, "wanted": [kept["definition"]]}
    added = answered(api.post("merge", json=merge))["definitions"]
    assert (list(added["conditions"]), added["abilities"]["evil_eye"]["effects"][0]["condition"]) == (
        ["hexed_2"],
        "hexed_2",
    )


def test_a_foe_is_kept_with_the_conditions_that_its_abilities_put_on(api):
    witch = draft(BRAM | {"abilities": ["hex"]}, definitions=HEX)
    id = answered(api.post("library", json={"kind": "foe", "name": "Witch", "draft": witch}))["id"]
    assert answered(api.get(f"library/{id}"))["definitions"] == HEX | {"abilities": {"hex": HEX["abilities"]["hex"]}}
