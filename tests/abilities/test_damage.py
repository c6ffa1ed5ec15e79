"""Damage by type: additions, scales, armor and temporary health, and the moments around damage and going down."""

import pytest
from msgspec.structs import replace

from counterturn_domain.engine.events import Harmed, Prompted
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.stack import StoredFrame
from counterturn_domain.values import OneOf
from tests.support.armory import rule
from tests.support.effects import GAMES, attack, damage, doing, duel, health, hit, set_health, upon

pytestmark = pytest.mark.parametrize("rules", GAMES)

HALVE = {"do": "change", "scale": "half"}


def taking(kind=None, on="damage_taken", **keys):
    return {"on": on, **keys, **({"if": {"tags": [kind]}} if kind else {})}


def against(rules, *effects, traits=None, answers=None, armor=0, **more):
    """Ada can `strike` Bram with these effects. He has the traits, the answering abilities and the armor."""
    traits, answers = traits or {}, answers or {}
    bram = {"traits": list(traits), "abilities": list(answers)}
    if armor and rules == "action-points":
        bram["armor"] = {"torso": armor}
    elif armor:
        bram["armor"], more["armors"] = "hide", {"hide": {"kind": "scale", "reduction": armor}}
    abilities = {"strike": doing(*effects, range=5), **answers}
    return duel(rules, abilities=abilities, conditions=traits, ada={"abilities": ["strike"]}, bram=bram, **more)


def strike(fight, dice=()):
    return fight.ada.ability("bram", name="strike", dice=dice)


@rule("G33")
def test_each_type_in_a_blow_meets_its_own_scale_and_so_does_the_gms_damage(rules):
    blood = {"modifiers": [taking("fire", scale="half"), taking("cold", scale="double")], "immune": ["poison"]}
    fight = against(rules, damage(7, "fire"), damage(4), traits={"blood": blood})
    (blow,) = [event for event in strike(fight) if isinstance(event, Harmed)]
    assert [term.value for term in blow.terms] == [7, 4, -4]
    fight.gm.damage("bram", amount=3, type="Cold")
    fight.gm.damage("bram", amount=6, type="poison")
    assert health(fight, "bram") == 7


@rule("G33")
def test_additions_come_first_and_once_then_each_scale_once_then_armor_then_temporary_health(rules):
    traits = {
        "tough": {"modifiers": [taking(amount=-2), taking("fire", scale="half")]},
        "ward": {"modifiers": [taking("fire", scale="half")]},
    }
    vigor = {"do": "heal", "temporary": True, "amount": 3}
    fight = against(rules, vigor, attack(rules, damage(14, "fire"), damage(4, "cold")), traits=traits, armor=2)
    strike(fight, hit(fight))
    assert health(fight, "bram") == 20 - ((14 - 2) // 2 + 4 - 2 - 3)


def test_armor_counts_only_against_an_attack(rules):
    fight = against(rules, damage(5), armor=2)
    strike(fight)
    assert health(fight, "bram") == 15


def test_armor_can_be_better_against_one_type(rules):
    score = "armor" if rules == "action-points" else "reduction"
    traits = {"scales": {"modifiers": [taking("fire", on=score, amount=3)]}}
    fight = against(rules, attack(rules, damage(9, "fire")), traits=traits, armor=2)
    strike(fight, hit(fight))
    assert health(fight, "bram") == 16


def test_a_hit_can_be_halved_before_armor_and_a_blast_brings_no_prompt(rules):
    roll_with_it = upon("harming", HALVE, test={"tags": ["attack"]}, automatic=False)
    fight = against(rules, attack(rules, damage(9)), answers={"roll": roll_with_it}, armor=2)
    strike(fight, hit(fight))
    fight.bram.ability(name="roll")
    fight.gm.damage("bram", amount=1)
    assert (fight.waiting, health(fight, "bram")) == (None, 17)


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ({"do": "change", "add": 3, "type": "acid"}, 10),
        ({"do": "change", "add": -5}, 18),
        ({"do": "change", "scale": "double"}, 6),
        ({"do": "cancel"}, 20),
    ],
)
def test_damage_can_be_added_to_scaled_and_canceled(rules, answer, left):
    fight = against(rules, damage(3, "fire"), damage(4, "cold"), answers={"answer": upon("harming", answer)})
    strike(fight)
    assert health(fight, "bram") == left


def test_damage_that_came_to_nothing_sets_off_nothing_of_its_type(rules):
    answers = {"flinch": upon("harmed", damage(1, to="actor"), test={"tags": ["fire"]})}
    fight = against(rules, damage(3, "fire"), damage(4), traits={"salamander": {"immune": ["fire"]}}, answers=answers)
    strike(fight)
    assert health(fight, "ada", "bram") == [20, 16]


def test_brambles_answer_each_other_once(rules):
    brambles = upon("harmed", damage(2, to="actor"), test={"actor": {"within": 5}})
    fight = duel(rules, abilities={"strike": doing(damage(5)), "brambles": brambles}, owners=("ada", "bram"))
    strike(fight)
    assert health(fight, "ada", "bram") == [18, 13]


@pytest.mark.parametrize(("blow", "left"), [(9, 1), (11, 0)])
def test_going_down_can_be_canceled_leaving_1_health(rules, blow, left):
    stubborn = upon("dropping", {"do": "cancel"}, test={"at_most": {"amount": 10}}, uses={"count": 1, "per": "rest"})
    fight = against(rules, damage(blow), {"do": "heal", "to": "me", "amount": "dealt"}, answers={"stubborn": stubborn})
    set_health(fight, "ada", 10)
    set_health(fight, "bram", 4)
    strike(fight)
    assert health(fight, "ada", "bram") == [14 - left, left]
    assert ("Bram goes down." in fight.told()) == (not left)
    fight.gm.damage("bram", amount=2)
    assert fight.bram.down


@rule("G33")
def test_temporary_health_keeps_the_larger_shows_as_a_meter_and_goes_first(rules):
    fight = against(rules, {"do": "heal", "temporary": True, "amount": "1d10"})
    strike(fight, [8])
    strike(fight, [5])

    def shown():
        return [
            it.value for it in fight.system.meters(fight.state, fight.state.fighters["bram"]) if it.key == "temporary"
        ]

    assert shown() == [8]
    fight.gm.damage("bram", amount=10)
    assert (shown(), health(fight, "bram")) == ([], 18)


def test_conditions_change_the_healing_that_is_taken(rules):
    traits = {
        "cursed": {"modifiers": [taking(on="healing_taken", amount=-1), taking(on="healing_taken", scale="half")]}
    }
    fight = against(rules, {"do": "heal", "amount": 9}, traits=traits)
    set_health(fight, "bram", 5)
    strike(fight)
    assert health(fight, "bram") == 9


def test_the_dealers_bonus_counts_once_in_a_blow_of_two_types(rules):
    abilities = {"strike": doing(attack(rules, damage(3), damage("1d4", "fire")), range=5)}
    rage = {"rage": {"modifiers": [{"on": "damage", "amount": 2}]}}
    fight = duel(rules, abilities=abilities, conditions=rage, ada={"traits": ["rage"]})
    strike(fight, hit(fight, 4))
    assert health(fight, "bram") == 11


def test_a_critical_doubles_the_dice_and_not_the_bonus(rules):
    fight = against(rules, attack(rules, damage("1d4+1")))
    strike(fight, [10, 1, 3, 4] if rules == "counter-actions" else [20, 3])
    assert health(fight, "bram") == (12 if rules == "counter-actions" else 16)


def test_damage_that_was_stored_before_it_had_types_still_lands(rules):
    fight = against(rules, {"do": "ask_gm", "text": "Wait."})
    strike(fight)
    terms = [{"label": "damage", "value": 7, "rule": "GM"}, {"label": "armor", "value": -2, "rule": "GM"}]
    stored = {"stage": "take_damage", "who": "bram", "terms": terms, "source": "ada", "announced": True}
    waiting = fight.state.waiting
    waiting = replace(waiting, stack=(*waiting.stack, fight.system.codec.convert(stored, OneOf[StoredFrame])))
    fight.table = fold(fight.table, [Prompted(waiting)])
    fight.gm.pass_()
    assert health(fight, "bram") == 15


def test_a_weapons_hit_has_its_type_and_is_scaled_before_armor(rules):
    hide = {"armor": {"torso": 2}} if rules == "action-points" else {"armor": "hide"}
    more = {
        "weapons": {"brand": {"damage": "9", "type": "fire", **({"kind": "light"} if rules == "action-points" else {})}}
    }
    if rules == "counter-actions":
        more["armors"] = {"hide": {"kind": "scale", "reduction": 2}}
    cinders = {"cinders": {"modifiers": [taking("fire", scale="half")]}}
    sheets = {"ada": {"main_hand": "brand"}, "bram": {"traits": ["cinders"], **hide}}
    fight = duel(rules, abilities={}, conditions=cinders, **sheets, **more)
    fight.ada.attack("bram", dice=hit(fight), **({"part": "torso"} if rules == "action-points" else {}))
    assert health(fight, "bram") == 18


@pytest.mark.parametrize(("test", "blows"), [({"not": {"tags": ["double_dealt"]}}, 1), ({"at_least": {"dealt": 1}}, 2)])
def test_only_asking_what_was_dealt_parts_damage_into_two_blows(rules, test, blows):
    fight = against(rules, damage(3), damage(2, **{"if": test}))
    assert len([event for event in strike(fight) if isinstance(event, Harmed)]) == blows
    assert health(fight, "bram") == 15
