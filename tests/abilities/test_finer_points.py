"""Lifting some stacks, scaling one type of damage, being untargetable, and slips in the names of scores."""

import pytest

from counterturn_server.importers.encounter_file import UnusableFile
from tests.support.arena import arena, refused

ZAP = {"effects": [{"do": "damage", "amount": 3}]}
QUAKE = ZAP | {"area": {"shape": "around", "size": 10}}
PHASED = {"phased": {"forbids": ["targeted"]}}
in_both_games = pytest.mark.parametrize("rules", ["counter-actions", "action-points"])


def lost(one):
    return 20 - one.health if hasattr(one, "health") else 30 - one.hp["torso"]


def doing(*effects, **keys):
    return {"effects": list(effects), **keys}


@in_both_games
@pytest.mark.parametrize(("applied", "lifted", "left"), [(3, 1, 2), (5, 1, 2), (3, 2, 1), (1, 2, 0)])
def test_lift_ends_so_many_of_the_stacks_that_count(rules, applied, lifted, left):
    burn = doing(
        {"do": "apply", "condition": "ember", "times": applied},
        {"do": "lift", "condition": "ember", "stacks": lifted},
        {"do": "damage", "amount": "target.ember"},
    )
    fight = arena(
        "A B", rules, abilities={"burn": burn}, conditions={"ember": {"stacks": 3}}, ada={"abilities": ["burn"]}
    )
    fight.ada.ability("bram", name="burn")
    assert lost(fight.bram) == left


@in_both_games
def test_a_change_with_a_type_scales_only_that_type(rules):
    abilities = {
        "brand": doing({"do": "damage", "amount": 4}, {"do": "damage", "amount": 6, "type": "fire"}),
        "douse": doing({"do": "change", "scale": "half", "type": "fire"}, when="harming", automatic=True),
    }
    fight = arena("A B", rules, abilities=abilities, ada={"abilities": ["brand"]}, bram={"abilities": ["douse"]})
    fight.ada.ability("bram", name="brand")
    assert lost(fight.bram) == 7


@in_both_games
def test_the_untargetable_are_refused_as_targets_and_caught_by_areas(rules):
    abilities = {"zap": ZAP, "quake": QUAKE}
    sheets = {"ada": {"abilities": list(abilities)}, "bram": {"conditions": ["phased"]}}
    fight = arena("A B", rules, abilities=abilities, conditions=PHASED, **sheets)
    fields = [field for option in fight.options("ada") for field in option.fields if field.kind == "target"]
    assert "bram" not in [choice.value for field in fields for choice in field.choices]
    with refused("G13"):
        fight.ada.ability("bram", name="zap")
    with refused("G13"):
        fight.ada.attack("bram")
    fight.ada.ability(name="quake")
    assert lost(fight.bram) == 3


@in_both_games
def test_whoever_made_a_creature_untargetable_can_target_it(rules):
    abilities = {"zap": ZAP, "gulp": doing({"do": "apply", "condition": "phased"})}
    fight = arena("A B", rules, abilities=abilities, conditions=PHASED, ada={"abilities": list(abilities)})
    fight.ada.ability("bram", name="gulp")
    fight.ada.ability("bram", name="zap")
    assert lost(fight.bram) == 3


@in_both_games
def test_what_is_aimed_at_the_secretly_untargetable_fizzles_without_naming_the_secret(rules):
    sheets = {"ada": {"abilities": ["zap"]}, "bram": {"traits": ["phased"]}}
    fight = arena("A B", rules, abilities={"zap": ZAP}, conditions=PHASED, **sheets)
    fight.ada.ability("bram", name="zap")
    assert (lost(fight.bram), fight.waiting) == (0, None)
    assert "phased" not in " ".join(fight.told("party")).lower()


def test_the_untargetable_walk_away_with_nobody_asked():
    fight = arena("B A . .", "counter-actions", conditions=PHASED, ada={"conditions": ["phased"]})
    fight.ada.move(path=[(2, 0), (3, 0)])
    assert (fight.ada.at, fight.waiting) == ((3, 0), None)


def with_effect(rules, effect):
    ada = {"abilities": ["zap"], "skills": {"might": 2}, "gauges": {"mana": {"most": 3}}}
    return arena("A B", rules, abilities={"zap": doing(effect)}, ada=ada)


@in_both_games
@pytest.mark.parametrize(
    ("effect", "meant"),
    [
        ({"do": "damage", "amount": "1+me.mihgt"}, "might"),
        ({"do": "check", "with": "Might", "difficulty": 5}, "might"),
        ({"do": "attack", "with": "migt"}, "might"),
        ({"do": "adjust", "gauge": "manna", "amount": 1}, "mana"),
        ({"do": "heal", "amount": 1, "if": {"target": {"at_most": {"heelth": 5}}}}, "health"),
    ],
)
def test_a_slip_in_the_name_of_a_score_is_refused(rules, effect, meant):
    with pytest.raises(UnusableFile, match=f"zap names .* a slip for '{meant}'"):
        with_effect(rules, effect)


@pytest.mark.parametrize("name", ["sight", "deception", "magic"])
def test_another_word_is_no_slip_and_counts_as_nothing(name):
    fight = with_effect("counter-actions", {"do": "damage", "amount": f"1+me.{name}"})
    fight.ada.ability("bram", name="zap")
    assert lost(fight.bram) == 1


def test_only_its_own_side_is_told_that_a_creature_lacks_a_drained_gauge():
    fight = with_effect("counter-actions", {"do": "adjust", "gauge": "mana", "amount": -1})
    fight.ada.ability("bram", name="zap")
    assert ["Bram has no mana." in fight.told(side) for side in ("foes", "party")] == [True, False]
