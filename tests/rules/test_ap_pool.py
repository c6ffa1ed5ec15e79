"""Action points: the pool, moving, equipping and ammunition."""

import pytest

from tests.support.arena import refused
from tests.support.armory import along, ap, rule


@rule("A1")
def test_the_pool_counts_stats_and_not_their_bonuses():
    ada = {"str": 3, "dex": 2, "end": 4, "str_bonus": 9, "dex_bonus": 9, "skills": {"athletics": 5}, "bonus_ap": 1}
    assert ap("A B", ada=ada).ada.ap == 44


@rule("A2")
@pytest.mark.parametrize(("refill", "on_his_turn", "next_round"), [("turn", 20, 10), ("round", 15, 20)])
def test_the_pool_refills_by_turn_or_by_round_and_nothing_carries_over(refill, on_his_turn, next_round):
    fight = ap("A B . .", house_rules={"ap_refill": refill})
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=[1])
    fight.ada.end_turn()
    assert (fight.ada.ap, fight.bram.ap) == (10, on_his_turn)
    fight.bram.move(path=[(3, 0)])
    fight.bram.end_turn()
    assert (fight.ada.ap, fight.bram.ap) == (20, next_round)


@rule("A4")
def test_each_move_costs_ten_however_short_and_goes_no_farther_than_speed():
    fight = ap("A . . . . B", ada={"speed": 10})
    fight.ada.move(path=[(1, 0)])
    with refused("A4"):
        fight.ada.move(path=along(2, 4))
    fight.ada.move(path=along(2, 3))
    assert fight.ada.ap == 0


@rule("A5")
@pytest.mark.parametrize(
    ("weapon", "cost"), {"dart": 1, "knife": 2, "sword": 5, "maul": 10, "bow": 10, "arbalest": 10}.items()
)
def test_equipping_and_picking_up_cost_by_kind(weapon, cost):
    fight = ap("A B", ada={"carries": [weapon]}, bram={"main_hand": weapon})
    fight.ada.equip(weapon=weapon)
    assert (fight.ada.main_hand, fight.ada.ap) == (weapon, 20 - cost)
    fight.gm.take("bram", what=weapon, drop=True)
    fight.ada.pick_up(weapon=weapon)
    assert (fight.state.ground, fight.ada.ap) == ((), 20 - 2 * cost)


@rule("A5")
def test_a_weapon_changes_hands_but_is_not_equipped_where_it_is():
    fight = ap("A B", ada={"main_hand": "sword"})
    with refused("A5"):
        fight.ada.equip(weapon="sword")
    fight.ada.equip(weapon="sword", hand="off")
    assert (fight.ada.main_hand, fight.ada.off_hand, fight.ada.ap) == (None, "sword", 15)


@rule("A5")
@pytest.mark.parametrize("drawing", ["A . B", "A #\n. B"])
def test_nothing_is_picked_up_from_afar_or_round_a_corner(drawing):
    fight = ap(drawing, bram={"main_hand": "sword"})
    fight.gm.take("bram", what="sword", drop=True)
    with refused("A5"):
        fight.ada.pick_up(weapon="sword")


@rule("A5")
def test_an_item_heals_one_part_up_to_its_most_and_is_used_up():
    fight = ap("A B", ada={"pack": ["salve"]})
    fight.gm.damage("ada", amount=3, part="left_leg")
    fight.ada.use(item="salve", part="left_leg", dice=[6])
    assert (fight.ada.hp["left_leg"], fight.ada.ap) == (15, 10)
    with refused("A5"):
        fight.ada.use(item="salve")


@rule("A6")
@pytest.mark.parametrize("weapon", ["maul", "bow", "arbalest", "dart"])
def test_the_off_hand_takes_only_light_and_one_handed_weapons(weapon):
    with refused("A6"):
        ap("A B", ada={"carries": [weapon]}).ada.equip(weapon=weapon, hand="off")


@rule("A6")
def test_what_an_equip_displaces_is_stowed_for_nothing():
    fight = ap("A B", ada={"main_hand": "sword", "off_hand": "knife", "carries": ["maul"]})
    fight.ada.equip(weapon="maul")
    assert (fight.ada.main_hand, fight.ada.off_hand) == ("maul", None)
    fight.ada.equip(weapon="knife", hand="off")
    assert (fight.ada.main_hand, fight.ada.off_hand) == (None, "knife")
    fight.ada.stow(hand="off")
    assert (fight.ada.off_hand, fight.ada.ap) == (None, 8)


@rule("A7")
def test_a_machine_spends_rounds_keeps_them_stowed_and_is_reloaded_whole():
    fight = ap("A . B", ada={"main_hand": "arbalest", "bonus_ap": 20}, bram={"orders": {"defense": "never"}})
    with refused("A7"):
        fight.ada.reload()
    fight.ada.attack("bram", dice=[5, 1])
    fight.ada.stow()
    fight.ada.equip(weapon="arbalest")
    fight.ada.attack("bram", part="head", dice=[1])
    with refused("A7"):
        fight.ada.attack("bram")
    fight.ada.reload()
    assert (fight.ada.loaded, fight.ada.ap) == (2, 15)


@rule("A7", "G15")
def test_a_thrown_weapon_leaves_at_the_roll_and_lands_where_the_target_stood():
    fight = ap("A . B .", ada={"main_hand": "dart", "carries": ["dart"]})
    fight.ada.attack("bram")
    assert fight.ada.main_hand == "dart"
    fight.bram.dodge(to=(3, 0), dice=[1])
    assert (fight.ada.main_hand, [item.at for item in fight.state.ground]) == (None, [(2, 0)])


@rule("A30")
def test_nothing_is_readied_without_the_house_rule():
    with refused("A30"):
        ap("A B").ada.ready(when={"kind": "attacks"}, then={"do": "attack"})


@rule("A30", "A20")
def test_a_readied_attack_is_paid_at_once_is_defended_and_earns_no_off_hand_attack():
    fight = ap("A . B", house_rules={"readied_actions": True}, ada={"main_hand": "sword", "off_hand": "knife"})
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "attack", "part": "left_arm"})
    assert (fight.ada.ap, fight.turn) == (10, "bram")
    fight.bram.move(path=[(1, 0)])
    fight.bram.pass_(dice=[9, 4])
    assert (fight.bram.hp["left_arm"], fight.ada.ap) == (11, 10)
    fight.bram.end_turn()
    with refused("A20"):
        fight.ada.attack("bram", hand="off")


@rule("A30", "C30")
@pytest.mark.parametrize("refill", ["turn", "round"])
def test_a_readied_move_costs_ten_and_lapses_into_a_pool_no_more_than_full(refill):
    fight = ap("A . B", house_rules={"readied_actions": True, "ap_refill": refill})
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "move", "path": [(1, 0)]})
    assert fight.ada.ap == 10
    fight.bram.end_turn()
    assert (fight.ada.readied, fight.ada.ap) == (False, 20)
