"""Bodies other than a person's, and natural weapons."""

import pytest

from counterturn_domain.engine.model.bodies import BODIES
from counterturn_server.importers.errors import UnusableFile
from tests.support.arena import refused
from tests.support.armory import ap, ca, either_system, rule, totals

WOLF = {"template": "wolf", "name": "Wolf", "orders": {}}
MEEK_WOLF = WOLF | {"orders": {"defense": "never"}}
LEGS = ["right_foreleg", "left_foreleg", "right_hind_leg", "left_hind_leg"]
HYDRA = {
    "body": "shapeless",
    "parts": {
        "red_head": {"role": "head", "hp": 4},
        "trunk": {"role": "vital", "hp": 40, "armor": 2},
        "green_head": {"role": "head", "hp": 4},
        "tentacle": {"role": "main_hand"},
    },
    "orders": {"defense": "never"},
}


def parts_offered(fight):
    attack = next(option for option in fight.options("ada") if option.step["do"] == "attack")
    return {field.only_if: [one.value for one in field.choices] for field in attack.fields if field.name == "part"}


@rule("G41")
def test_a_wolf_has_forelegs_in_the_picker_its_health_and_the_story():
    fight = ap("A B", bram=MEEK_WOLF)
    assert parts_offered(fight) == {None: ["torso", "head", *LEGS]}
    fight.ada.attack("bram", part="left_foreleg", dice=[10, 3])
    assert fight.bram.hp == {"torso": 18, "head": 9, **dict.fromkeys(LEGS, 10), "left_foreleg": 7}
    assert "Ada attacks Wolf's left foreleg with the fist." in fight.told("party", last=1)


@rule("G41")
def test_each_target_in_reach_is_offered_with_its_own_parts():
    offered = parts_offered(ap("B A D", bram=WOLF))
    assert (offered["target", "bram"][2], offered["target", "dov"][2]) == ("right_foreleg", "right_arm")


@rule("G41")
def test_an_arm_stands_for_a_foreleg_and_a_part_that_is_not_there_is_refused():
    fight = ap("A B", bram=MEEK_WOLF | {"hp": {"left_arm": 12}})
    with refused("G41"):
        fight.ada.attack("bram", part="tail")
    fight.ada.attack("bram", part="left_arm", dice=[10, 3])
    assert fight.bram.hp["left_foreleg"] == 9


@rule("G41", "A23")
def test_a_foreleg_at_zero_slows_a_wolf_and_leaves_it_its_fangs():
    fight = ap("A . . . . . . . B", ada=WOLF)
    fight.gm.damage("ada", amount=10, part="right_foreleg")
    with refused("A4"):
        fight.ada.move(path=[(x, 0) for x in range(1, 8)])
    fight.ada.move(path=[(x, 0) for x in range(1, 7)])
    assert (fight.ada.main_hand, fight.state.ground) == ("fangs", ())
    for leg in LEGS:
        fight.gm.damage("ada", amount=10, part=leg)
    with refused("A23"):
        fight.ada.move(path=[(7, 0)])


@rule("G41", "A23", "A9")
def test_a_gms_own_body_goes_by_the_roles_of_its_parts():
    fight = ap("A B", ada={"bonus_ap": 20}, bram=HYDRA | {"main_hand": "sword"})
    assert parts_offered(fight) == {None: ["trunk", "red_head", "green_head", "tentacle"]}
    fight.ada.attack("bram", dice=[10, 3])
    assert totals(fight.ada.attack("bram", part="red_head", dice=[10, 4]))[0] == 6
    fight.gm.damage("bram", amount=15, part="tentacle")
    assert (fight.bram.hp["trunk"], fight.bram.down, fight.bram.main_hand) == (39, False, None)
    fight.gm.damage("bram", amount=4, part="green_head")
    assert fight.bram.down


@rule("G41")
def test_a_body_needs_a_vital_part():
    with pytest.raises(UnusableFile, match="needs a part whose role is vital"):
        ap("A B", bram={"parts": {"torso": {"role": "other"}}})


@rule("G41", "C28")
def test_a_readied_attack_at_a_part_that_its_target_lacks_goes_to_the_main_one():
    fight = ap("A . B", house_rules={"readied_actions": True}, bram={"body": "serpent", "orders": {"defense": "never"}})
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "attack", "part": "left_arm"})
    fight.bram.move(path=[(1, 0)], dice=[10, 3])
    assert fight.bram.hp == {"torso": 27, "head": 10, "tail": 15}


@rule("G41")
@either_system
def test_fangs_are_not_dropped_stowed_or_handed_over(arena):
    fight = arena("A C . B", ada=WOLF | {"side": "party"})
    away = "stow" if "stow" in fight.system.steps else "sheathe"
    for step in ({"do": away}, {"do": "drop"}, {"do": "hand_over", "item": "fangs", "target": "cora"}):
        with refused("G41"):
            fight.ada.do(step.pop("do"), **step)
    assert [option.label for option in fight.options("ada") if option.group == "Gear"] == []


@rule("G41", "C15")
def test_a_disarm_passes_over_a_natural_weapon():
    fight = ca("A B", ada={"actions": 4}, bram={"main_hand": "claws", "off_hand": "knife"})
    for _ in range(2):
        fight.ada.specialty("bram", kind="disarm", dice=[9, 1])
    assert (fight.bram.main_hand, [item.what for item in fight.state.ground]) == ("claws", ["knife"])


@rule("G41")
@either_system
def test_a_wolf_takes_up_no_sword_but_can_carry_one_off(arena):
    fight = arena("A B", ada=WOLF, bram={"main_hand": "sword"})
    fight.gm.take("bram", what="sword", drop=True)
    with refused("G41"):
        fight.ada.pick_up(weapon="sword", hand="off")
    fight.ada.pick_up_item(item="sword")
    assert fight.state.ground == ()


@rule("G41")
def test_a_natural_weapon_gives_way_to_another_and_comes_back():
    fight = ca("A B", ada=WOLF | {"carries": ["claws"]})
    for weapon in ("claws", "fangs"):
        fight.ada.draw(weapon=weapon)
        assert fight.ada.main_hand == weapon


@rule("G41", "C13")
def test_a_beast_strikes_with_its_own_parts():
    fight = ca("A B", ada=WOLF | {"parts": {"tail": {}}})
    with refused("C13"):
        fight.ada.attack("bram", limb="right_fist")
    fight.ada.attack("bram", limb="tail", dice=[1, 9])
    fight.ada.attack("bram", hand="off", dice=[1, 9])
    assert [line for line in fight.told() if "attacks" in line] == [
        "Wolf attacks Bram with the tail.",
        "Wolf attacks Bram with the right foreleg.",
    ]


@rule("G41", "A23")
@pytest.mark.parametrize("body", BODIES)
def test_hp_is_given_by_the_name_that_a_part_has_in_its_body(body):
    hp = dict.fromkeys(("torso", *BODIES[body]), 9)
    assert ap("A B", bram={"body": body, "hp": hp}).bram.hp == hp


@rule("G41")
def test_hp_for_a_part_that_the_body_lacks_is_refused():
    with pytest.raises(UnusableFile, match="left foreleg, but its body has no such part"):
        ap("A B", bram={"hp": {"left_foreleg": 9}})
