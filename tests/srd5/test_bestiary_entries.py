"""What a bestiary's entries do in play. Ada is the monster, and everybody else has AC 10 and saves at +0."""

import pytest

from counterturn_domain.engine.model.conditions import has
from tests.srd5.invented_monsters import CLAW, against, gloom, left, read
from tests.support.arena import Refusal
from tests.support.srd5 import gauge, luck, outcomes

SAVE = "must succeed on a DC 12 Constitution saving throw"
AGAIN = (
    "The target can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."
)
BREATH = (
    "The gloom exhales mire in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving throw, "
    "taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one."
)
RECHARGES = {"type": "recharge on roll", "dice": "1d6", "min_value": 5}


def clawing(rider, drawing="A B", **more):
    return against(gloom({"Claw": CLAW + rider}), drawing, **more)


def bears(fight, who, name):
    return has(fight.state.fighters[who], name)


def use(fight, name, target=None, **more):
    return fight.ada.ability(target, name=f"marsh_gloom_{name}", **more)


def test_a_critical_hit_doubles_the_dice_of_both_damages_but_not_those_of_a_save():
    fight = clawing(f" plus 2 (1d4) cold damage, and the target {SAVE} or take 4 (1d8) poison damage.")
    fight.ada.attack("bram", dice=[20, 1, 2, 3, 4, 11, 8])
    assert gauge(fight, "bram") == 50 - (1 + 2 + 2) - (3 + 4) - 8


@pytest.mark.parametrize(("roll", "lost"), [(11, 3 + 7), (12, 3 + 3)])
def test_a_save_after_a_hit_halves_only_its_own_damage(roll, lost):
    rider = "taking 4 (1d8) poison damage on a failed save, or half as much damage on a successful one."
    fight = clawing(f", and the target must make a DC 12 Constitution saving throw, {rider}")
    fight.ada.attack("bram", dice=[5, 1, roll, 7])
    assert gauge(fight, "bram") == 50 - lost


def test_a_condition_ends_on_a_repeated_save_with_all_that_came_with_it():
    fight = clawing(f". The target {SAVE} or be poisoned for 1 minute. Until this poison ends, it is stunned. {AGAIN}")
    fight.ada.attack("bram", dice=[5, 1, 3])
    assert bears(fight, "bram", "poisoned") and bears(fight, "bram", "stunned")
    fight.ada.end_turn()
    fight.bram.end_turn(dice=[12])
    assert not bears(fight, "bram", "poisoned") and not bears(fight, "bram", "stunned")


def test_a_kind_of_creature_is_spared():
    rider = f". If the target is a creature other than an elf or undead, it {SAVE} or be paralyzed for 1 minute."
    fight = clawing(rider, bram={"traits": ["undead"]})
    fight.ada.attack("bram", dice=[5, 1])
    assert not bears(fight, "bram", "paralyzed")


@pytest.mark.parametrize(("roll", "asleep"), [(8, False), (7, True)])
def test_a_bad_failure_adds_sleep_that_a_friend_can_end(roll, asleep):
    rider = (
        f". The target {SAVE} or be poisoned for 1 hour. If the saving throw fails by 5 or more, the target is also "
        "unconscious while poisoned in this way. The target wakes up if it takes damage "
        "or if another creature takes an "
        "action to shake it awake."
    )
    fight = clawing(rider, "A D B")
    fight.ada.attack("dov", dice=[5, 1, roll])
    assert bears(fight, "dov", "unconscious") == asleep
    if asleep:
        fight.ada.end_turn()
        fight.bram.ability("dov", name="marsh_gloom_wake_a_sleeper")
    assert bears(fight, "dov", "poisoned") and not bears(fight, "dov", "unconscious")


def test_a_grapple_holds_at_its_reach_restrains_and_is_escaped_at_its_own_difficulty():
    text = CLAW.replace("reach 5", "reach 10") + (
        ", and the target is grappled (escape DC 14). Until this grapple ends, the target is restrained, and the gloom "
        "can't claw another target."
    )
    fight = against(gloom({"Claw": text}), "A . B\nD . .")
    fight.ada.attack("bram", dice=[5, 1])
    fight.ada.end_turn()
    assert bears(fight, "bram", "restrained")
    freed = fight.branch()
    freed.bram.escape(dice=[14])
    assert not bears(freed, "bram", "restrained") and not bears(freed, "bram", "grappled")
    fight.bram.escape(dice=[13])
    fight.bram.end_turn()
    fight.dov.end_turn()
    assert bears(fight, "bram", "grappled")
    with pytest.raises(Refusal):
        use(fight, "claw", "dov", dice=None)


def test_a_grapple_spares_the_large():
    rider = ". If the target is Medium or smaller, it is grappled (escape DC 11) and restrained until the grapple ends."
    fight = clawing(rider, "A B .\n. . .", bram={"size": 2})
    fight.ada.attack("bram", dice=[5, 1])
    assert not bears(fight, "bram", "grappled")


def test_a_push_and_a_fall():
    fight = clawing(
        f". The target {SAVE} or be pushed up to 10 ft. away from the gloom and knocked prone.", "A B . . ."
    )
    fight.ada.attack("bram", dice=[5, 1, 2])
    assert fight.bram.at == (3, 0) and bears(fight, "bram", "prone")


def test_a_drain_counts_only_the_type_that_it_names_and_feeds_the_monster():
    fight = clawing(
        " plus 3 (1d6) necrotic damage. The target's hit point maximum is reduced by an amount equal to the necrotic "
        "damage taken, and the gloom regains hit points equal to that amount."
    )
    fight.gm.damage("ada", amount=10)
    fight.ada.attack("bram", dice=[5, 1, 6])
    fight.gm.heal("bram", amount=50)
    assert (gauge(fight, "bram"), gauge(fight, "ada")) == (44, 36)


def test_venom_that_fells_a_hero_leaves_them_stable():
    rider = (
        f", and the target {SAVE} or take 4 (1d8) poison damage. If the poison damage "
        "reduces the target to 0 hit points, "
        "the target is stable but poisoned for 1 hour, even after regaining hit points, "
        "and is paralyzed while poisoned "
        "in this way."
    )
    fight = clawing(rider, bram={"hp": 9, "hero": True})
    fight.ada.attack("bram", dice=[5, 1, 2, 8])
    assert bears(fight, "bram", "stable") and bears(fight, "bram", "paralyzed")


def test_a_second_failure_petrifies():
    fight = clawing(
        f". The target {SAVE}. On a failed save, the creature begins to turn to stone and "
        "is restrained. It must repeat the "
        "saving throw at the end of its next turn. On a success, the effect ends. On a "
        "failure, the creature is petrified "
        "for 24 hours."
    )
    fight.ada.attack("bram", dice=[5, 1, 2])
    fight.ada.end_turn()
    assert bears(fight, "bram", "restrained")
    fight.bram.end_turn(dice=[2])
    assert bears(fight, "bram", "petrified") and not bears(fight, "bram", "restrained")


def test_a_wound_grows_with_each_hit_until_it_is_stanched():
    fight = clawing(
        f". The target {SAVE} or lose 2 (1d4) hit points at the start of each of its "
        "turns due to a festering wound. Each "
        "time the gloom hits the wounded target with this attack, the damage dealt by "
        "the wound increases by 2 (1d4). Any "
        "creature can take an action to stanch the wound with a successful DC 12 Wisdom (Medicine) check."
    )
    fight.ada.attack("bram", dice=[5, 1, 2])
    fight.ada.end_turn(dice=[4])
    fight.bram.end_turn()
    fight.ada.attack("bram", dice=[5, 1])
    fight.ada.end_turn(dice=[1, 2])
    assert gauge(fight, "bram") == 50 - 3 - 4 - 3 - 3
    fight.bram.ability("bram", name="marsh_gloom_stanch_a_wound", dice=[12])
    assert not bears(fight, "bram", "marsh_gloom_festering_wound")


def test_a_weapon_can_be_thrown_and_has_disadvantage_at_long_range():
    spear = (
        "Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 10/30 ft., one target. Hit: 3 (1d6) piercing "
        "damage, or 4 (1d8) piercing damage if used with two hands to make a melee attack."
    )
    fight = against(gloom({"Spear": spear}), "A . D . B")
    assert luck(use(fight.branch(), "spear_thrown", "dov", dice=None)) is None
    assert luck(use(fight, "spear_thrown", "bram", dice=None)) == "unlucky"


def test_another_damage_at_half_of_its_hit_points():
    fight = clawing(", or 2 (1d4) slashing damage if the gloom has half of its hit points or fewer.")
    fight.gm.damage("ada", amount=20)
    fight.ada.attack("bram", dice=[5, 4])
    assert gauge(fight, "bram") == 46


def test_a_wide_line_catches_two_rows():
    text = BREATH.replace("15-foot cone", "30-foot line that is 10 feet wide")
    fight = against(gloom({"Spew": text}), "A . B\n. . D\n. . F")
    use(fight, "spew", at=(2, 0), dice=[4, 4, 1, 12])
    assert [gauge(fight, who) for who in ("bram", "dov", "finn")] == [42, 46, 50]


def test_breaths_that_are_options_share_one_recharge():
    sleep = f"The gloom exhales fog in a 15-foot cone. Each creature in that area {SAVE} or be blinded for 1 minute."
    text = f"The gloom uses one of the following breath weapons.\nMire Breath. {BREATH}\nFog Breath. {sleep}"
    fight = against(gloom({"Breaths": {"desc": text, "usage": RECHARGES}}))
    use(fight, "breaths", at=(1, 0))
    fight.ada.choose(name="marsh_gloom_fog_breath", at=(1, 0), dice=[3])
    assert bears(fight, "bram", "blinded")
    fight.ada.end_turn()
    fight.bram.end_turn(dice=[4])
    with pytest.raises(Refusal, match="recharges"):
        use(fight, "breaths", at=(1, 0))


def test_a_multiattack_frightens_once_and_then_attacks():
    dread = (
        f"Each creature of the gloom's choice that is within 20 ft. of the gloom and aware of it {SAVE} or become "
        f"frightened for 1 minute. {AGAIN} If a creature's saving throw is successful or the effect ends for it, the "
        "creature is immune to the gloom's Dread for the next 24 hours."
    )
    routine = "The gloom can use its Dread. It then makes two attacks with its claws."
    fight = against(gloom({"Multiattack": routine, "Claw": f"{CLAW}.", "Dread": dread}), "C A B")
    use(fight, "multiattack", "bram", dice=[2, 5, 1, 5, 2])
    assert gauge(fight, "bram") == 43 and bears(fight, "bram", "frightened") and not bears(fight, "cora", "frightened")
    fight.ada.end_turn()
    fight.bram.end_turn(dice=[12])
    fight.cora.end_turn()
    assert outcomes(use(fight, "multiattack", "bram", dice=[2, 2])) == ["miss", "miss"]


def test_a_multiattack_spends_what_has_to_recharge():
    routine = "The gloom uses Spew if it can. It then makes one claw attack."
    fight = against(gloom({"Multiattack": routine, "Claw": f"{CLAW}.", "Spew": {"desc": BREATH, "usage": RECHARGES}}))
    use(fight, "multiattack", "bram", dice=[1, 1, 1, 2])
    fight.ada.end_turn()
    fight.bram.end_turn(dice=[4])
    use(fight, "multiattack", "bram", dice=[2])
    assert gauge(fight, "bram") == 48


@pytest.mark.parametrize(("dice", "lost"), [([2], 0), ([5, 1, 5, 1], 6)])
def test_an_attack_that_follows_only_a_hit(dice, lost):
    routine = (
        "The gloom makes one claw attack. If that attack hits, the gloom can make one "
        "beak attack against the same target."
    )
    fight = against(gloom({"Multiattack": routine, "Claw": f"{CLAW}.", "Beak": f"{CLAW}."}))
    use(fight, "multiattack", "bram", dice=dice)
    assert gauge(fight, "bram") == 50 - lost


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        ("three attacks: one with its beak and two with its claws.", ["1 beak, 2 claw"]),
        ("two attacks: one with its beak and one with its claws or two with its darts.", ["1 beak, 1 claw", "2 dart"]),
        ("two melee attacks or two ranged attacks.", ["2 beak/claw", "2 dart"]),
        (
            "three attacks, either with its claws or its darts. It can replace one of those "
            "attacks with a beak attack.",
            ["2 claw/dart, 1 claw/dart/beak"],
        ),
        ("two attacks, only one of which can be a beak attack.", ["1 claw/dart, 1 beak/claw/dart"]),
        ("1d4 Claw attacks.", ["1d4 claw"]),
        ("two attacks with its claws, uses Dart, and makes one attack with its beak.", ["2 claw, 1 dart, 1 beak"]),
        ("one beak attack and, if it can, uses its Dart.", ["1 beak, 1 dart"]),
        ("two claw attacks, each of which it can replace with one use of Dart.", ["2 claw/dart"]),
        (
            "two melee attacks: one with its beak and one with its claw. It can use Dart in place of any melee attack.",
            ["1 beak/dart, 1 claw/dart"],
        ),
    ],
)
def test_the_routines_of_a_multiattack(text, routines):
    dart = "Ranged Weapon Attack: +5 to hit, range 20/60 ft., one target. Hit: 1 piercing damage."
    bestiary = read(gloom({"Multiattack": f"The gloom makes {text}", "Beak": CLAW, "Claws": CLAW, "Dart": dart}))
    offered = [ability.effects for id, ability in bestiary.content.abilities.items() if "multiattack" in id]
    said = [", ".join(f"{use.times} {'/'.join(use.choices)}" for use in uses) for uses in offered]
    assert [line.replace("marsh_gloom_", "").replace("claws", "claw") for line in said] == routines
    assert not bestiary.left_to_gm


def test_a_legendary_action_costs_what_its_name_says():
    fight = against(gloom(legendary={"Rake (Costs 2 Actions)": "The gloom makes a claw attack."}), "A B D")
    fight.ada.end_turn()
    fight.bram.end_turn()
    use(fight, "rake", "bram", dice=[5, 1])
    assert (gauge(fight, "bram"), gauge(fight, "ada", "legendary")) == (47, 1)


def test_a_parry_turns_a_hit_into_a_miss():
    fight = against(
        gloom(reactions={"Parry": "The gloom adds 2 to its AC against one melee attack that would hit it."})
    )
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[12])
    use(fight, "parry")
    assert (gauge(fight, "ada"), gauge(fight, "ada", "reaction")) == (40, 0)


def test_a_pounce_needs_its_run_and_earns_a_bonus_attack():
    pounce = (
        "If the gloom moves at least 10 ft. straight toward a creature and then hits it "
        "with a claw attack on the same turn, "
        "the target takes an extra 3 (1d6) piercing damage. If the target is a creature, "
        f"it {SAVE} or be knocked prone. If "
        "the target is prone, the gloom can make one claw attack against it as a bonus action."
    )
    fight = against(gloom(traits={"Pounce": pounce}), "A . . B")
    fight.ada.move(path=[(1, 0), (2, 0)])
    fight.ada.attack("bram", dice=[5, 1, 1, 1])
    assert gauge(fight, "bram") == 46 and bears(fight, "bram", "prone")
    assert luck(use(fight, "pounce_claw", "bram", dice=[2, 2])) == "lucky"


def test_regeneration_is_held_off_for_one_turn():
    text = (
        "The gloom regains 5 hit points at the start of its turn. If the gloom takes "
        "acid or fire damage, this trait doesn't "
        "function at the start of the gloom's next turn."
    )
    fight = against(gloom(traits={"Regrowth": text}))
    fight.gm.damage("ada", amount=20, type="fire")
    for health in (20, 25):
        fight.ada.end_turn()
        fight.bram.end_turn()
        assert gauge(fight, "ada") == health


@pytest.mark.parametrize(("roll", "health"), [(10, 0), (11, 1)])
def test_fortitude_is_a_save_against_five_more_than_the_damage(roll, health):
    text = (
        "If damage reduces the gloom to 0 hit points, it must make a Constitution saving "
        "throw with a DC of 5+the damage "
        "taken, unless the damage is radiant or from a critical hit. On a success, the "
        "gloom drops to 1 hit point instead."
    )
    fight = against(gloom(traits={"Fortitude": text}, hit_points=4), "A B C")
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[15, 6, roll])
    assert gauge(fight, "ada") == health


def test_a_burst_on_dying_and_a_skin_that_burns():
    skin = (
        "A creature that touches the gloom or hits it with a melee attack while within 5 "
        "ft. of it takes 2 (1d4) fire damage."
    )
    burst = (
        "When the gloom dies, it explodes in a burst of mud. Each creature within 5 ft. "
        f"of it {SAVE} or be blinded for 1 minute."
    )
    fight = against(gloom(traits={"Hot Skin": skin, "Burst": burst}, hit_points=4), "A B C")
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[15, 3, 6, 2])
    assert gauge(fight, "bram") == 47 and bears(fight, "bram", "blinded")


def test_what_is_not_understood_after_a_hit_is_put_to_the_gm_with_its_text():
    fight = clawing(". The target forgets its own name.", left_to_gm=["Claw"])
    fight.ada.attack("bram", dice=[5, 1])
    assert gauge(fight, "bram") == 47 and fight.waiting == ("gm", "ask_gm")
    assert "The target forgets its own name." in str(fight.view().waiting)


@pytest.mark.parametrize(
    "rider",
    [
        f". The target {SAVE}.",
        f". The target {SAVE} or be poisoned while the moon is full.",
        f". The target {SAVE} or be poisoned. The target takes 3 (1d6) fire damage.",
        ". The target can't regain hit points.",
        " plus 3 (1d6) sonic damage.",
        " and so on.",
    ],
)
def test_nothing_is_guessed(rider):
    assert left(gloom({"Claw": CLAW + rider})) == ["Claw"]


def test_a_multiattack_that_does_not_add_up_or_names_a_missing_action_is_left():
    for text in ("three attacks: one with its claw and one with its claw.", "two tail attacks."):
        assert left(gloom({"Multiattack": f"The gloom makes {text}", "Claw": CLAW})) == ["Multiattack"]


def test_a_long_text_reaches_the_gm_whole():
    text = " ".join(f"Omen {number} is dire." for number in range(150))
    prompts = read(gloom({"Prophecy": text})).content.abilities["marsh_gloom_prophecy"].effects
    assert " ".join(prompt.text for prompt in prompts) == text
