"""The rarer things that a bestiary's actions do. Ada is the monster, and everybody else has saves at +0."""

import pytest

from counterturn_domain.srd5.armor_class import armor_class
from tests.srd5.invented_monsters import CLAW, against, gloom, left
from tests.srd5.test_bestiary_entries import AGAIN, SAVE, bears, clawing, use
from tests.support.arena import Refusal
from tests.support.armory import rule
from tests.support.srd5 import gauge

CORRODES = (
    ". If the target is wearing nonmagical metal armor, its armor is partly corroded and takes a permanent and "
    "cumulative -1 penalty to the AC it offers. The armor is destroyed if the penalty reduces its AC to 10."
)
MAIL = {"rings": {"ac": 12, "traits": ["metal_armor"]}, "runes": {"ac": 12, "traits": ["metal_armor", "magic_armor"]}}


def ac(fight):
    return sum(term.value for term in armor_class(fight.state, fight.state.fighters["bram"]))


def hit_again(fight, *dice):
    fight.ada.end_turn()
    fight.bram.end_turn()
    fight.ada.attack("bram", dice=list(dice))


@rule("S41")
def test_metal_armor_corrodes_until_it_is_gone():
    fight = clawing(CORRODES, armors=MAIL, bram={"armor": "rings"})
    fight.ada.attack("bram", dice=[15, 1])
    assert ac(fight) == 11
    hit_again(fight, 15, 1)
    assert (ac(fight), fight.state.fighters["bram"].held("worn")) == (10, None)


@pytest.mark.parametrize(("armor", "whole"), [("leather", 11), ("runes", 12)])
def test_leather_and_magic_armor_do_not_corrode(armor, whole):
    fight = clawing(CORRODES, armors=MAIL, bram={"armor": armor})
    fight.ada.attack("bram", dice=[15, 1])
    assert (ac(fight), fight.state.waiting) == (whole, None)


def test_the_gm_is_asked_to_corrode_the_armor_of_a_sheet_that_only_states_its_ac():
    fight = clawing(CORRODES, bram={"ac": 16})
    fight.ada.attack("bram", dice=[15, 1])
    assert fight.state.waiting.kind == "ask_gm"


@rule("S41")
def test_a_withering_outlasts_a_long_rest_and_ends_when_it_is_lifted():
    fight = clawing(
        f". The target {SAVE} or have its hit point maximum reduced by an amount equal to the damage taken. "
        "The reduction lasts until removed by the greater restoration spell or other magic."
    )
    fight.ada.attack("bram", dice=[15, 4, 1])
    hit_again(fight, 15, 2, 1)
    fight.gm.rest(long=True)
    assert gauge(fight, "bram") == 50 - 6 - 4
    fight.gm.lift("bram", name="withered")
    fight.gm.heal("bram", amount=20)
    assert gauge(fight, "bram") == 50


def test_a_drain_counts_the_half_damage_of_a_passed_save():
    kiss = (
        "The gloom kisses a creature charmed by it or a willing creature. The target must make a DC 12 Constitution "
        "saving throw, taking 7 (2d6) psychic damage on a failed save, or half as much damage on a successful one. "
        "The target's hit point maximum is reduced by an amount equal to the damage taken."
    )
    fight = against(gloom({"Kiss": kiss}), bram={"side": "party"})
    use(fight, "kiss", "bram", dice=[12, 5, 5])
    assert (gauge(fight, "bram"), gauge(fight, "bram", "most.health")) == (45, -5)


def test_one_whom_a_numbing_bite_drops_is_stable_and_paralyzed():
    rider = (
        ". A creature reduced to 0 hit points by a marsh gloom is stable but poisoned for 1 hour, even after "
        "regaining hit points, and paralyzed while poisoned in this way."
    )
    fight = clawing(rider, bram={"hp": 5, "hero": True})
    fight.ada.attack("bram", dice=[15, 4])
    assert [bears(fight, "bram", it) for it in ("stable", "paralyzed", "dying")] == [True, True, False]


def test_only_one_who_is_killed_is_absorbed():
    fight = clawing(". If the target is killed by this damage, it is absorbed into the gloom.", bram={"hp": 5})
    fight.ada.attack("bram", dice=[15, 1])
    assert not bears(fight, "bram", "marsh_gloom_absorbed")
    hit_again(fight, 15, 1)
    assert bears(fight, "bram", "marsh_gloom_absorbed")


def test_a_glare_fells_only_the_frightened_and_is_no_damage():
    glare = (
        f"The gloom targets one frightened creature it can see within 30 ft. of it. It {SAVE} or drop to 0 hit points."
    )
    fight = against(gloom({"Glare": glare}), bram={"hero": True, "resistant": ["all"]})
    use(fight, "glare", "bram")
    assert gauge(fight, "bram") == 50
    fight.gm.set("ada", gauge="action", to=1)
    fight.gm.condition("bram", name="frightened")
    use(fight, "glare", "bram", dice=[1])
    assert (gauge(fight, "bram"), bears(fight, "bram", "dying")) == (0, True)


@rule("S42")
def test_the_slowed_have_one_attack_and_no_bonus_action_beside_it():
    slow = (
        "The gloom targets one or more creatures it can see within 10 ft. of it. Each target must make a DC 12 Wisdom "
        "saving throw. On a failed save, a target can't make more than one attack on its turn. In addition, the target "
        f"can take either an action or a bonus action on its turn, not both. These effects last for 1 minute. {AGAIN}"
    )
    fight = against(gloom({"Slow": slow}), bram={"attacks": 2})
    use(fight, "slow", dice=[1])
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[2])
    assert gauge(fight, "bram", "bonus_action") == 0
    with pytest.raises(Refusal):
        fight.bram.attack("ada")


@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ("5 ft.", "5ft."),
        ("5 (1d6 + 2)", "5 (ld6 + 2)"),
        ("5 (1d6 + 2)", "1d6 + 2"),
        ("5 (1d6 + 2)", "5 ( 1d6+2 )"),
        ("Attack: +5", "Attack +5"),
        ("to hit, reach", "to hit,reach"),
        ("one target", "one creature it can see"),
    ],
)
def test_a_slip_of_the_keys_in_an_attack_line_changes_nothing(usual, typed):
    fight = against(gloom({"Claw": f"{CLAW.replace(usual, typed)}."}))
    fight.ada.attack("bram", dice=[5, 3])
    assert gauge(fight, "bram") == 45


def test_a_multiattack_may_shorten_its_own_name_and_an_actions():
    actions = {"Multiattack": "The sphinx makes two attacks with its stinger.", "Tail Stinger": f"{CLAW}."}
    assert left(gloom(actions, name="Hieracosphinx")) == []


@pytest.mark.parametrize(("size", "held"), [(1, True), (2, False)])
def test_a_size_that_is_named_after_a_grapple_limits_it(size, held):
    rider = ". The target is grappled (escape DC 12) if it is a Medium or smaller creature."
    fight = clawing(rider, "A B .\n. . .", bram={"size": size})
    fight.ada.attack("bram", dice=[15, 1])
    assert bears(fight, "bram", "grappled") == held


def test_an_if_that_comes_too_late_to_limit_anything_is_left_to_the_gm():
    assert left(gloom({"Claw": f"{CLAW}. The target is knocked prone if it is a beast."})) == ["Claw"]
