"""Lists of effects: their order, their creatures, what they carry on, and what cuts them short."""

import msgspec
import pytest

from counterturn_domain.engine.events import Rolled
from counterturn_domain.engine.model.state import Waiting
from tests.support.arena import refused
from tests.support.armory import rule
from tests.support.effects import CHECK, GAMES, attack, damage, doing, duel, health, hit, miss, set_health, upon

pytestmark = pytest.mark.parametrize("rules", GAMES)

LEECH = {"do": "heal", "to": "me", "amount": "dealt"}
ASK = {"do": "ask_gm", "text": "Does the roof hold?"}


@rule("G32")
def test_an_effect_reaches_each_target_and_one_for_the_owner_runs_once(rules):
    fight = duel(rules, "A B D", abilities={"fork": doing(damage("1d6"), damage(1, to="me"), targets=2)})
    fight.ada.ability(name="fork", targets=["bram", "dov"], dice=[3, 5])
    assert health(fight, "ada", "bram", "dov") == [19, 17, 15]


@rule("G32")
def test_each_if_is_judged_as_its_effect_comes_up(rules):
    bloodied = {"if": {"target": {"at_least": {"health": 11}}}}
    fight = duel(rules, abilities={"flurry": doing(damage(4, times=5, **bloodied))})
    fight.ada.ability("bram", name="flurry")
    assert health(fight, "bram") == 8


def test_dealt_is_what_was_really_lost_and_comes_out_of_a_branch(rules):
    touch = doing(attack(rules, damage("2d6+2")), {**LEECH, "scale": "half"}, range=5)
    fight = duel(rules, abilities={"touch": touch})
    set_health(fight, "ada", 10)
    set_health(fight, "bram", 5)
    fight.ada.ability("bram", name="touch", dice=hit(fight, 3, 4))
    assert fight.bram.down
    assert health(fight, "ada") == 12


def test_dealt_is_each_targets_own_and_for_the_owner_their_sum(rules):
    echo = damage("dealt", **{"if": {"at_least": {"dealt": 4}}})
    abilities = {"sap": doing(damage("1d6"), LEECH, targets=2), "echo": doing(damage("1d6"), echo, targets=2)}
    fight = duel(rules, "A B D", abilities=abilities)
    set_health(fight, "ada", 5)
    fight.ada.ability(name="sap", targets=["bram", "dov"], dice=[3, 5])
    assert health(fight, "ada") == 13
    fight.ada.ability(name="echo", targets=["bram", "dov"], dice=[4, 1])
    assert health(fight, "bram", "dov") == [9, 14]


def test_what_the_owner_lost_is_dealt_to_every_target(rules):
    fight = duel(rules, "A B D", abilities={"share": doing(damage("1d6", to="me"), damage("dealt"), targets=2)})
    fight.ada.ability(name="share", targets=["bram", "dov"], dice=[4])
    assert health(fight, "ada", "bram", "dov") == [16, 16, 16]


@pytest.mark.parametrize("first_hits", [True, False])
def test_a_third_attack_follows_two_hits(rules, first_hits):
    third = attack(rules, damage("1d8"), **{"if": {"at_least": {"hits": 2}}})
    fight = duel(rules, abilities={"maul": doing(attack(rules, damage("1d4"), times=2), third, range=5)})
    dice = [*hit(fight, 2), *hit(fight, 3), *hit(fight, 6)] if first_hits else [*miss(fight), *hit(fight, 3)]
    fight.ada.ability("bram", name="maul", dice=dice)
    assert health(fight, "bram") == (9 if first_hits else 17)


@rule("G31", "G32")
def test_an_areas_damage_is_rolled_once_before_the_checks_and_a_pass_takes_half_of_it_alone(rules):
    fail = [damage("3d6", "fire"), {"do": "apply", "condition": "prone"}]
    save = {"do": "check", "with": CHECK[rules], "difficulty": 7, "half": True, "fail": fail}
    fight = duel(rules, "F A B . D", abilities={"breath": doing(save, area={"shape": "cone", "size": 15})})
    fight.ada.ability(name="breath", at=(2, 0), dice=[3, 4, 4, 4, 7])
    assert health(fight, "bram", "dov", "finn") == [9, 15, 20]
    assert (fight.bram.conditions, fight.dov.conditions) == (["prone"], [])


def test_an_effects_own_area_goes_off_as_its_owner_falls(rules):
    save = {"do": "check", "with": CHECK[rules], "difficulty": 6, "half": True, "fail": [damage("2d6", "fire")]}
    fight = duel(
        rules, "A B C D", abilities={"spark": upon("dropped", {**save, "to": {"shape": "around", "size": 10}})}
    )
    fight.gm.damage("ada", amount=20, dice=[3, 4, 3, 8])
    assert health(fight, "bram", "cora", "dov") == [13, 17, 20]


def test_a_higher_rank_adds_dice_to_the_first_damage(rules):
    bolt = doing(damage("1d6"), damage("1d4", to="me"), pay={"mana": 1}, per_rank={"dice": "1d6"})
    fight = duel(rules, abilities={"bolt": bolt}, ada={"gauges": {"mana": {"most": 5}}})
    fight.ada.ability("bram", name="bolt", rank=3, dice=[6, 5, 4, 1])
    assert health(fight, "ada", "bram") == [19, 5]


@rule("G32")
def test_an_owner_who_falls_midway_gains_nothing_more_and_the_rest_lands(rules):
    abilities = {"touch": doing(damage(5), LEECH, {"do": "apply", "condition": "prone"}, attack(rules, damage(1)))}
    abilities["thorns"] = upon("harmed", damage(20, to="actor"))
    fight = duel(rules, abilities=abilities, ada={"abilities": ["touch"]}, bram={"abilities": ["thorns"]})
    fight.ada.ability("bram", name="touch")
    assert fight.ada.down
    assert (health(fight, "bram"), fight.bram.conditions) == (15, ["prone"])


@rule("G32")
def test_the_gm_is_asked_once_may_rule_meanwhile_and_a_removed_target_is_left_out(rules):
    fight = duel(rules, "A B D", abilities={"quake": doing(ASK, damage(3), targets=2)})
    fight.ada.ability(name="quake", targets=["bram", "dov"])
    assert fight.waiting == ("gm", "ask_gm")
    assert "Ada's quake, on Bram, Dov: Does the roof hold?" in str(fight.view().waiting)
    assert "roof" not in str(fight.view("foes"))
    fight.gm.remove("bram")
    fight.gm.pass_()
    assert (fight.waiting, health(fight, "dov")) == (None, 17)


def test_removing_the_owner_ends_its_effects(rules):
    fight = duel(rules, "A B C", abilities={"quake": doing(ASK, damage(3))})
    fight.ada.ability("bram", name="quake")
    fight.gm.remove("ada")
    assert (fight.waiting, health(fight, "bram")) == (None, 20)


def test_real_dice_are_asked_for_one_effect_at_a_time(rules):
    sap = doing(damage("1d6", "fire"), damage("1d4", "cold"), LEECH)
    fight = duel(rules, abilities={"sap": sap}, house_rules={"entered_dice": True}, ada={"orders": {"dice": "entered"}})
    set_health(fight, "ada", 5)
    fight.ada.ability("bram", name="sap", dice=None)
    fight.ada.enter_dice(faces=[6], dice=None)
    fight.ada.enter_dice(faces=[2], dice=None)
    assert health(fight, "ada", "bram") == [13, 12]
    assert [event.total for _, _, events in fight.entries for event in events if isinstance(event, Rolled)] == [6, 2]


# Adjusting


def test_a_drain_takes_what_there_is_and_sets_dealt(rules):
    drain = {"do": "adjust", "gauge": "mana", "amount": -5}
    steal = doing(drain, {"do": "adjust", "gauge": "mana", "amount": "dealt", "to": "me"})
    mana = {"gauges": {"mana": {"most": 10}}}
    sheets = {"ada": mana | {"starts_with": {"mana": 6}}, "bram": mana | {"starts_with": {"mana": 3}}}
    fight = duel(rules, "A B D", abilities={"steal": steal}, **sheets)
    fight.ada.ability("bram", name="steal")
    assert [fight.state.fighters[who].gauges["mana"] for who in ("ada", "bram")] == [9, 0]
    assert "Bram loses 3 mana." in fight.told("foes", last=1)
    assert "Bram loses 3 mana." not in fight.told("party", last=1)
    fight.ada.ability("dov", name="steal")
    assert fight.state.fighters["ada"].gauges["mana"] == 9


@rule("G33")
@pytest.mark.parametrize("change", [-6, 6])
def test_a_changed_most_bounds_healing_until_a_rest(rules, change):
    fight = duel(rules, abilities={"warp": doing({"do": "adjust", "gauge": "health", "amount": change, "most": True})})
    fight.ada.ability("bram", name="warp")
    assert health(fight, "bram") == min(20, 20 + change)
    fight.gm.heal("bram", amount=50)
    assert (health(fight, "bram"), fight.bram.looks) == (20 + change, "unhurt")
    fight.gm.rest(health=True)
    assert health(fight, "bram") == 20


def test_a_pool_refills_to_its_changed_most(rules):
    pool = {"action-points": "ap", "counter-actions": "actions"}[rules]
    fight = duel(rules, abilities={"tire": doing({"do": "adjust", "gauge": pool, "amount": -1, "most": True})})
    full = fight.state.fighters["bram"].gauges[pool]
    fight.ada.ability("bram", name="tire")
    for who in ("ada", "bram", "ada"):
        fight[who].end_turn()
    assert fight.state.fighters["bram"].gauges[pool] == full - 1


# Using other abilities

JAB = doing(damage(6), range=5, pay={"health": 5})


def using(**keys):
    return doing({"do": "use", **keys})


def test_a_used_ability_is_not_paid_for(rules):
    fight = duel(rules, abilities={"jab": JAB, "rend": using(ability="jab", times=2)})
    fight.ada.ability("bram", name="rend")
    assert (fight.waiting, health(fight, "ada", "bram")) == (None, [20, 8])


@rule("G32")
def test_a_use_whose_target_has_fallen_may_go_at_another_in_range(rules):
    fight = duel(rules, "B A D F", abilities={"jab": JAB, "rend": using(ability="jab", times=2)})
    set_health(fight, "bram", 6)
    fight.ada.ability("bram", name="rend")
    assert fight.waiting == ("ada", "choice")
    (field,) = fight.options("ada")[0].fields
    assert [choice.value for choice in field.choices] == ["dov"]
    with refused("G23"):
        fight.ada.choose("finn")
    fight.ada.choose("dov")
    assert health(fight, "dov") == 14


def test_with_no_other_enemy_in_range_nobody_is_asked(rules):
    fight = duel(rules, "B A C", abilities={"jab": JAB, "rend": using(ability="jab", times=2)})
    set_health(fight, "bram", 6)
    fight.ada.ability("bram", name="rend")
    assert fight.waiting is None
    assert "Ada lets a part of rend go unused." in fight.told("party", last=1)


def test_one_of_several_is_picked_at_a_prompt_that_is_stored_whole(rules):
    mend = doing({"do": "heal", "to": "me", "amount": 3})
    fight = duel(rules, abilities={"jab": JAB, "mend": mend, "either": using(one_of=["jab", "mend"], times=2)})
    set_health(fight, "ada", 10)
    fight.ada.ability("bram", name="either")
    stored = msgspec.json.encode(fight.state.waiting)
    assert fight.system.codec.decoder(Waiting).decode(stored) == fight.state.waiting
    with refused("G32"):
        fight.ada.choose(name="either")
    fight.ada.choose(name="mend")
    fight.ada.choose(name="jab")
    assert (fight.waiting, health(fight, "ada", "bram")) == (None, [13, 14])


def test_hits_come_out_of_a_used_ability_and_its_dealt_starts_afresh(rules):
    bite = doing(attack(rules, damage(3)), LEECH, range=5)
    twice = doing({"do": "use", "ability": "bite", "times": 2}, damage("hits"))
    fight = duel(rules, abilities={"bite": bite, "twice": twice})
    set_health(fight, "ada", 10)
    fight.ada.ability("bram", name="twice", dice=[*hit(fight), *miss(fight)])
    assert health(fight, "ada", "bram") == [13, 16]
