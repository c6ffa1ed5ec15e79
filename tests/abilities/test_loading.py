"""A definition that is wrong, or could loop, is refused on loading. Definitions travel with what they name."""

import json

import pytest
from msgspec.structs import asdict

from counterturn_domain.engine.model.references import only, references
from counterturn_domain.engine.model.variants import kept_apart
from counterturn_server.importers.encounter_file import UnusableFile, parse_encounter

HEAD = 'rules = "counter-actions"\nmap = ".."\ncombatants = [{ id = "ada", side = "party", at = [0, 0], %s }]\n'
CANCELS = '[abilities.zip]\neffects = [{ do = "cancel" }]'
HURT = 'effects = [{ do = "damage", amount = 1 }]'


def load(definitions, sheet="speed = 30"):
    return parse_encounter(HEAD % sheet + definitions, "toml").setup


def ability(body, key="zap"):
    return f"[abilities.{key}]\n{body}\n"


def doing(effect, more=""):
    return ability(f"{more}\neffects = [{{ {effect} }}]")


def modifier(keys):
    return f"[conditions.zap]\nmodifiers = [{{ {keys} }}]\n"


WRONG = {
    doing('do = "damge", amount = 1'): "`do` must be one of attack, check, damage",
    doing('do = "damage", amont = 1'): "in damage: unknown key 'amont'; the nearest is 'amount'",
    doing('do = "damage", amount = "1d6+might"'): "no number is called 'might'.* write 'me.might'",
    doing('do = "damage", amount = "2*me.might"'): "is not dice notation",
    doing('do = "damage", amount = "(1d6+rank+1)*2"'): "not put in brackets",
    doing('do = "damage", amount = 1, part = "head"'): "counter-actions has none",
    doing('do = "damage", amount = 1, to = "actor"'): "without a `when` there is none",
    doing('do = "damage", amount = 1, if = { at_least = { amount = "1d4" } }'): "a bound is not rolled",
    doing('do = "damage", amount = 1, if = { target = { has = "prnoe" } }'): "slip for 'prone'",
    doing('do = "apply", condition = "grapled"'): "slip for 'grappled'",
    doing('do = "lift"'): "either a `condition` or a `tag`",
    doing('do = "cancel"'): "it cancels, which needs `when` to be declared or harming",
    doing('do = "cancel"', 'when = "harmed"'): "it cancels, which needs `when`",
    doing('do = "change", reroll = true', 'when = "hit"'): "`reroll`, which needs `when` to be rolled",
    doing('do = "change"', 'when = "hit"'): "changes nothing",
    doing('do = "check", with = "might", difficulty = 5, half = true'): "no damage under `fail`",
    doing('do = "zone", condition = "prone"'): "needs an `area`",
    doing('do = "summon", template = "wlof"'): "no template 'wlof'; the nearest is 'wolf'",
    doing('do = "use", ability = "nothing"'): "no ability or spell 'nothing'",
    doing('do = "use", ability = "zap"'): "it uses zap, and so would never end",
    doing('do = "use", one_of = ["zip"]') + ability('effects = [{ do = "use", ability = "zap" }]', "zip"): "which uses",
    doing('do = "use", ability = "zip"') + CANCELS: "zip, which it uses, cancels",
    doing('do = "attack", times = 20, hit = [{ do = "attack", times = 20, hit = [{ do = "attack" }] }]'): "than 500",
    ability(f"automatic = true\n{HURT}"): "needs a `when`",
    ability('when = "hit"'): "no `effects`",
    ability(f'when = "wounded"\n{HURT}'): "must be .*harmed",
    ability(f"area = 10\ntargets = 2\n{HURT}"): "not both",
    '[conditions.zap]\nincludes = ["zip"]\n[conditions.zip]\naura = { size = 5, condition = "zap" }': "which brings",
    '[conditions.zap]\ngrants = ["flight"]': "no ability or spell 'flight'",
    '[conditions.zap]\nforbids = ["movng"]': "slip for 'moving'",
    '[weapons.zap]\ndamage = "1d4"\ntraits = ["keen"]': "no condition 'keen'",
    modifier('on = "atack", amount = 1'): "cannot go on 'atack', only on attack",
    modifier('on = "attack"'): "needs an `amount`",
    modifier('on = "guard", luck = "lucky"'): "cannot have `luck`",
    modifier('on = "attack", scale = "half"'): "cannot be scaled",
    modifier('on = "speed", amount = "1d6"'): "cannot have dice",
}


@pytest.mark.parametrize(("definitions", "cause"), WRONG.items(), ids=WRONG.values())
def test_a_wrong_definition_is_refused_with_its_name_and_the_cause(definitions, cause):
    with pytest.raises(UnusableFile, match=f"z[ai]p.*{cause}"):
        load(definitions)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ('abilities = ["zap"]', "zap is paid with 'mana', which this sheet does not have"),
        ('abilities = ["zapp"]', "no ability 'zapp'; the nearest is 'zap'"),
        ('traits = ["brave"]', "no condition 'brave'"),
        ("gauges = { health = { most = 3 } }", "already have a gauge called 'health'"),
    ],
)
def test_a_sheet_must_have_what_its_abilities_need(sheet, cause):
    with pytest.raises(UnusableFile, match=cause):
        load(ability(f"pay = {{ mana = 1 }}\n{HURT}"), sheet)


def test_what_only_others_use_is_judged_at_their_moment():
    stopper = doing('do = "use", ability = "zip"', 'when = "declared"') + ability(
        'effects = [{ do = "cancel" }]', "zip"
    )
    assert "zip" in load(stopper).content.abilities


def test_deep_nesting_is_refused_in_words():
    test = {}
    for _ in range(90):
        test = {"not": test}
    file = {"rules": "counter-actions", "map": ".", "abilities": {"zap": {"if": test}}}
    with pytest.raises(UnusableFile, match="nested more than 32 deep"):
        parse_encounter(json.dumps(file), "json")


def burning(dice):
    return load(
        doing('do = "apply", condition = "burning"')
        + '[conditions.burning]\ngrants = ["burn"]\n[conditions.unrelated]\n'
        + ability(
            f'when = "turn_start"\neffects = [{{ do = "damage", amount = "{dice}" }}, '
            '{ do = "apply", condition = "burning" }, { do = "summon", template = "spark" }]',
            "burn",
        )
        + "[sheets.spark]\nhealth = 1\n"
    ).content


def test_a_definition_brings_all_that_it_names():
    needed = only(burning("1d4"), [("abilities", "zap")])
    assert set(references(needed)) == {("abilities", "zap"), ("conditions", "burning"), ("abilities", "burn")}
    assert list(needed.sheets) == ["spark"]


def test_what_names_a_variant_becomes_a_variant_too():
    ours = burning("1d4")
    theirs, new_ids = kept_apart(burning("1d6"), asdict(ours))
    assert sorted(new_ids.values()) == ["burn_2", "burning_2", "zap_2"]
    assert theirs.abilities["zap_2"].effects[0].condition == "burning_2"
    assert theirs.conditions["burning_2"].grants == ("burn_2",)

    both = {section: {**by_id, **asdict(theirs)[section]} for section, by_id in asdict(ours).items()}
    assert kept_apart(burning("1d6"), both)[1] == new_ids
    assert sorted(kept_apart(burning("1d8"), both)[1].values()) == ["burn_3", "burning_3", "zap_3"]
