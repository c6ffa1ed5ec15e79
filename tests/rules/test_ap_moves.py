"""Action points: special moves and maneuvers."""

import pytest

from counterturn_server.importers.encounter_file import UnusableFile
from tests.support.arena import refused
from tests.support.armory import ap, rule, totals

ABILITIES = {
    "keen": {"cost": 4, "to_hit": 2, "damage": 1},
    "pierce": {"cost": 6, "ignore_armor": True, "damage": 2},
    "sweep": {"cost": 5, "condition": "prone"},
    "twin": {"cost": 1, "needs_off_hand": True},
    "flourish": {"cost": 1, "skill": "swords", "level": 3},
    "jab": {"cost": 1, "skill": "swords"},
}
PASSIVE = {"orders": {"defense": "never"}}


def adept(*abilities, extra_uses=0, bram=PASSIVE, **ada):
    moves = {"trick": {"abilities": abilities, "extra_uses": extra_uses}}
    return ap("A B", abilities=ABILITIES, ada={"main_hand": "sword", "special_moves": moves} | ada, bram=bram)


@rule("A26", "A28")
def test_a_special_move_is_a_paid_attack_with_all_its_abilities():
    fight = adept("keen", "pierce", bram={"armor": {"torso": 5}})
    assert totals(fight.ada.attack("bram", special="trick", dice=[10, 4])) == [12, 7]
    assert (fight.bram.hp["torso"], fight.ada.ap, fight.ada.uses) == (23, 10, {"trick": 0})
    with refused("A28"):
        fight.ada.attack("bram", special="trick")


@rule("A26", "A28")
@pytest.mark.parametrize(("dice", "conditions"), [([1], []), ([10, 1], ["prone"])])
def test_a_condition_needs_a_hit_but_no_damage_and_a_miss_spends_the_use(dice, conditions):
    fight = adept("sweep", bram={"armor": {"head": 9}})
    fight.ada.attack("bram", part="head", special="trick", dice=dice)
    assert (fight.bram.conditions, fight.ada.uses) == (conditions, {"trick": 5})


@rule("A26")
def test_a_move_may_need_a_weapon_in_the_off_hand():
    with refused("A26"):
        adept("twin").ada.attack("bram", special="trick")


@rule("A26")
def test_an_ability_is_unlocked_by_its_skill_level_and_by_none_if_it_gives_none():
    with pytest.raises(UnusableFile, match="A26"):
        adept("flourish", skills={"swords": 2})
    assert adept("flourish", skills={"swords": 3}).ada.uses == adept("jab").ada.uses == {"trick": 10}


@rule("A26")
def test_an_ability_goes_into_a_move_only_once():
    with pytest.raises(UnusableFile, match="twice"):
        adept("keen", "keen")


@rule("A26")
def test_move_slots_are_one_and_a_quarter_of_all_skills_but_athletics():
    two = {"one": {"abilities": ["keen"]}, "two": {"abilities": ["sweep"]}}
    with pytest.raises(UnusableFile, match="A26"):
        adept(special_moves=two, skills={"swords": 2, "knives": 1, "athletics": 9})
    assert len(adept(special_moves=two, skills={"swords": 2, "knives": 2}).ada.uses) == 2


@rule("A27")
@pytest.mark.parametrize(("extra", "uses"), [(0, 0), (2, 0), (3, 1)])
def test_extra_uses_are_added_before_a_debt_is_raised_to_zero(extra, uses):
    assert adept("keen", "pierce", "sweep", level=3, extra_uses=extra).ada.uses == {"trick": uses}


@rule("A27")
def test_there_are_no_more_extra_uses_than_levels():
    with pytest.raises(UnusableFile, match="A27"):
        adept("keen", level=2, extra_uses=3)
    with refused("A27"):
        adept("keen", level=2).gm.rest("ada", extra_uses={"trick": 3})


@rule("A28", "A20")
def test_a_special_move_is_for_the_main_hand_and_earns_the_off_hand_attack():
    fight = adept("keen", off_hand="knife")
    fight.ada.attack("bram", special="trick", dice=[5, 1])
    with refused("A28"):
        fight.ada.attack("bram", hand="off", special="trick")
    assert totals(fight.ada.attack("bram", hand="off", dice=[3])) == [0]


@rule("A28")
def test_a_rest_restores_uses_and_may_hand_out_the_extra_ones_anew():
    moves = {"trick": {"abilities": ["keen"], "extra_uses": 2}, "feat": {"abilities": ["sweep"]}}
    fight = adept(special_moves=moves, level=2, move_slots=2)
    fight.ada.attack("bram", special="trick", dice=[5, 1])
    fight.gm.rest()
    assert fight.ada.uses == {"trick": 10, "feat": 7}
    fight.gm.rest("ada", extra_uses={"feat": 2})
    assert fight.ada.uses == {"trick": 8, "feat": 9}


@rule("A29")
def test_a_maneuver_rolls_strength_and_athletics_less_pain_and_deals_no_damage():
    ada = {"str": 2, "skills": {"athletics": 3, "swords": 9}, "main_hand": "sword", "off_hand": "knife"}
    fight = ap("A B", ada=ada)
    fight.gm.damage("ada", amount=3)
    assert totals(fight.ada.maneuver("bram", name="trip", dice=[10])) == [14]
    assert (fight.bram.conditions, fight.bram.unharmed, fight.ada.ap) == (["prone"], True, 18)


@rule("A29")
def test_a_maneuver_reaches_no_farther_than_an_arm():
    with refused("A29"):
        ap("A . B", ada={"main_hand": "pike"}).ada.maneuver("bram", name="trip")


@rule("A29", "G5")
@pytest.mark.parametrize(
    ("drawing", "size", "at"),
    [
        ("A B .", 1, (2, 0)),
        ("A B #", 1, (1, 0)),
        ("A B D", 1, (1, 0)),
        ("A . .\n. B .\n. . .", 1, (2, 2)),
        ("A . .\n. B #\n. . .", 1, (1, 1)),
        (". B . .\nA . . .", 2, (2, 0)),
        (". B . .\nA . . D", 2, (1, 0)),
    ],
)
def test_a_shove_goes_straight_back_if_there_is_room(drawing, size, at):
    fight = ap(drawing, bram=PASSIVE | {"size": size})
    fight.ada.maneuver("bram", name="shove", dice=[5])
    assert fight.bram.at == at


@rule("A29")
def test_a_disarm_takes_the_main_weapon_and_then_the_other():
    fight = ap("A B", bram=PASSIVE | {"main_hand": "sword", "off_hand": "knife"})
    for hands in ((None, "knife"), (None, None)):
        fight.ada.maneuver("bram", name="disarm", dice=[5])
        assert (fight.bram.main_hand, fight.bram.off_hand) == hands
    assert {item.at for item in fight.state.ground} == {(1, 0)}


@rule("A29", "G13")
def test_each_holder_is_escaped_separately():
    fight = ap("A D C\n. E .", ada=PASSIVE, cora=PASSIVE, dov=PASSIVE)
    for who in ("ada", "cora"):
        fight[who].maneuver("dov", name="grapple", dice=[5])
        fight[who].end_turn()
    with refused("A29"):
        fight.dov.maneuver("edda", name="escape")
    fight.dov.maneuver("cora", name="escape", dice=[5])
    assert fight.dov.conditions == ["grappled"]
    fight.dov.maneuver(name="escape", dice=[5])
    assert fight.dov.conditions == []


@rule("A29")
@pytest.mark.parametrize(
    ("needs", "has"),
    [("sword", {"main_hand": "sword"}), ("light", {"off_hand": "knife"}), ("salve", {"pack": ["salve"]})],
)
def test_a_maneuver_of_the_files_own_has_its_own_price_and_needs(needs, has):
    maneuvers = {"hook": {"effect": "trip", "ap": 4, "needs": needs}}
    with refused("A29"):
        ap("A B", maneuvers=maneuvers, ada={"carries": ["sword", "knife"]}).ada.maneuver("bram", name="hook")
    fight = ap("A B", maneuvers=maneuvers, ada=has)
    fight.ada.maneuver("bram", name="hook", dice=[5])
    assert (fight.ada.ap, fight.bram.conditions) == (16, ["prone"])


@rule("A29")
def test_standing_costs_five():
    fight = ap("A B", ada={"conditions": ["prone"]})
    fight.ada.stand()
    assert (fight.ada.ap, fight.ada.conditions) == (15, [])
