"""Refusals, paying, the order of reactions, fizzles, standing orders and unlisted tasks."""

import pytest

from tests.support.arena import Refusal, refused
from tests.support.armory import ALERT, along, ap, ca, fizzled, rollers, rule, totals


def watching(drawing, then, kind="attacks", **sheets):
    """Ada has readied something, and it is Bram's turn."""
    fight = ca(drawing, **sheets)
    fight.ada.ready(when={"kind": kind}, then=then)
    return fight


@rule("G14")
def test_a_refusal_gives_its_rule_and_reason_and_changes_nothing():
    fight = ap("A B", ada={"main_hand": "maul", "bonus_ap": -6, "hidden": True})
    before = fight.state
    with pytest.raises(Refusal, match=r"costs 15 AP, and Ada has 14 \(A8\)"):
        fight.ada.attack("bram")
    assert fight.state == before


@rule("G14")
def test_an_open_prompt_takes_its_answer_chat_and_orders_and_nothing_else():
    fight = ap("A B .\nC . .")
    fight.ada.attack("bram")
    for attempt in (fight.ada.end_turn, fight.bram.end_turn, fight.cora.pass_, fight.bram.counter):
        with refused("G14"):
            attempt()
    fight.ada.say(text="Well?")
    fight.ada.order(prompt="counter", answer="always")
    assert fight.waiting == ("bram", "defense")


@rule("G15", "G18")
def test_a_fizzled_shot_keeps_its_round_and_loses_its_actions():
    retreat = {"do": "move", "path": [(0, 1)]}
    fight = watching("A . . B\n. # . .", retreat, bram={"main_hand": "coilgun"})
    assert fizzled(fight.bram.attack("ada")) == ["bram"]
    assert (fight.bram.actions, fight.bram.loaded) == (1, 6)


@rule("G15")
def test_a_move_that_is_stopped_pays_only_for_the_steps_taken():
    fight = watching("A . . . B", {"do": "specialty", "kind": "trip"}, "in_reach")
    fight.bram.move(path=[(3, 0), (2, 0), (1, 0), (2, 0)], dice=[5, 5])
    assert (fight.bram.at, fight.bram.movement, fight.bram.conditions) == ((1, 0), 15, ["prone"])


@rule("G16")
def test_a_reaction_to_leaving_comes_before_the_step():
    fight = ca("B A . .")
    fight.ada.move(path=along(2, 3))
    assert (fight.waiting, fight.ada.at, fight.ada.movement) == (("bram", "advantage_attack"), (1, 0), 30)


@rule("G16")
def test_a_reaction_to_an_attack_comes_after_its_payment_and_before_its_dice():
    fight = ca("A B", bram={"orders": ALERT})
    assert totals(fight.ada.attack("bram")) == []
    assert (fight.waiting, fight.ada.actions) == (("bram", "feint"), 1)


@rule("G16", "A30")
def test_neither_a_dodge_nor_a_push_sets_anything_off():
    fight = ap("A . . .\nB D . .", house_rules={"readied_actions": True}, bram={"side": "party"})
    fight.ada.ready(when={"kind": "enters", "tiles": [(2, 1), (2, 0), (1, 0)]}, then={"do": "attack"})
    fight.bram.attack("dov")
    fight.dov.dodge(to=(1, 0), dice=[1])
    fight.gm.place("dov", at=(1, 1))
    fight.bram.maneuver("dov", name="shove")
    fight.dov.pass_(dice=[5])
    assert (fight.dov.at, fight.ada.readied) == ((2, 1), True)


@rule("G17")
def test_readied_actions_go_before_optional_reactions_and_each_in_turn_order():
    fight = ca(
        "A D C\nE . .",
        staging=True,
        ada={"orders": ALERT},
        edda={"actions": 5},
        cora={"orders": ALERT},
        dov={"initiative": 30},
    )
    for who in ("edda", "cora"):
        fight[who].ready(when={"kind": "attacks", "who": "dov"}, then={"do": "attack"})
    fight.gm.start()
    fight.gm.set("cora", gauge="actions", to=2)
    attackers = [who for who, purpose in rollers(fight.dov.attack("ada", dice=[1, 9, 1, 9])) if purpose == "attack"]
    assert (attackers, fight.waiting) == (["cora", "edda"], ("ada", "feint"))
    fight.ada.pass_()
    assert fight.waiting == ("cora", "feint")


@rule("G17", "C29")
def test_a_reaction_resolves_with_all_that_it_sets_off_before_the_next():
    fight = ca("B A D .\n. C . .", cora={"orders": ALERT})
    fight.gm.place("ada", at=(1, 0))
    fight.gm.place("dov", at=(0, 1))
    fight.ada.move(path=[(2, 0)])
    fight.bram.advantage_attack()
    assert fight.waiting == ("cora", "feint")
    fight.cora.feint(dice=[9, 1, 5])
    assert fight.waiting == ("dov", "advantage_attack")


@rule("G18")
def test_an_attack_fizzles_if_its_actor_goes_down():
    fight = watching("A B", {"do": "attack"}, bram={"health": 1})
    assert fizzled(fight.bram.attack("ada", dice=[5, 5, 1])) == ["bram"]
    assert (fight.ada.unharmed, fight.round, fight.turn) == (True, 2, "ada")


@rule("G18")
def test_an_attack_fizzles_if_its_weapon_is_lost_and_the_log_says_why():
    fight = watching("A B", {"do": "specialty", "kind": "disarm"}, bram={"main_hand": "sword"})
    assert fizzled(fight.bram.attack("ada", dice=[5, 5])) == ["bram"]
    assert any("no longer holds the weapon" in line for line in fight.told(last=1))


@rule("G18")
def test_an_attack_fizzles_if_its_target_goes_down_meanwhile():
    fight = watching("A C B", {"do": "attack", "target": "cora"}, cora={"health": 1})
    assert fizzled(fight.bram.attack("cora", dice=[5, 5, 1])) == ["bram"]


@rule("G18", "C24")
def test_a_waiting_reaction_is_not_offered_against_one_who_has_gone_down():
    fight = ca("B A .\nD . .", ada={"health": 1})
    fight.ada.move(path=[(2, 0)])
    fight.bram.advantage_attack(dice=[5, 5, 1])
    assert (fight.ada.at, fight.waiting, fight.dov.actions) == ((1, 0), None, 3)


@rule("G18")
def test_a_move_ends_before_a_tile_that_an_enemy_has_since_taken():
    fight = ca("A . . .\n. . . B")
    fight.ada.ready(when={"kind": "enters", "tiles": [(2, 1)]}, then={"do": "move", "path": [(1, 1)]})
    fight.bram.move(path=along(2, 0, y=1))
    assert (fight.ada.at, fight.bram.at) == ((1, 1), (2, 1))


@rule("G18", "A30")
def test_a_move_ends_once_something_else_has_moved_the_mover():
    fight = ap("A . . B", house_rules={"readied_actions": True}, bram={"orders": {"defense": "never"}})
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "maneuver", "name": "shove"})
    fight.bram.move(path=[(2, 0), (1, 0), (2, 0), (3, 0)], dice=[5])
    assert fight.bram.at == (2, 0)


@rule("G18", "A26")
def test_a_special_move_fizzles_if_the_off_hand_that_it_needs_is_emptied():
    ada = {"main_hand": "sword", "off_hand": "knife", "special_moves": {"shear": {"abilities": ["twin"]}}}
    fight = ap("A B .", abilities={"twin": {"needs_off_hand": True}}, ada=ada)
    fight.ada.attack("bram", special="shear")
    assert fizzled(fight.gm.damage("ada", amount=15, part="left_arm")) == ["ada"]


@rule("G19")
def test_nobody_is_asked_who_could_only_pass():
    fight = ap("A B")
    fight.ada.attack("bram", dice=[5, 2])
    assert fight.bram.hp["torso"] == 28


@rule("G19")
@pytest.mark.parametrize(
    ("order", "drawing", "weapon", "dice", "left"),
    [
        ("parry", "A B .", "sword", [15, 1, 1], 10),
        ("parry", "A B .", None, [15, 1], 15),
        ("dodge", "A B .", "sword", [15, 1], 15),
        ("dodge", "A B", "sword", [15, 1, 1], 10),
        ("never", "A B .", "sword", [15, 1], 20),
    ],
)
def test_a_standing_defense_falls_back_on_the_other(order, drawing, weapon, dice, left):
    fight = ap(drawing, bram={"main_hand": weapon, "orders": {"defense": order}})
    fight.ada.attack("bram", dice=dice)
    assert (fight.waiting, fight.bram.ap) == (None, left)


@rule("G19", "A13")
def test_an_ordered_dodge_takes_the_first_legal_tile_in_reading_order():
    fight = ap(". B . . A\n. . . . .", ada={"main_hand": "bow"}, bram={"orders": {"defense": "dodge"}})
    fight.ada.attack("bram", dice=[1])
    assert fight.bram.at == (0, 0)
    fight.ada.attack("bram", dice=[1])
    assert fight.bram.at == (0, 1)


@rule("G19", "A17")
def test_always_counters_at_the_torso():
    fight = ap("A B", bram={"main_hand": "sword", "orders": {"defense": "parry", "counter": "always"}})
    fight.ada.attack("bram", part="head", dice=[5, 20, 5, 6])
    assert fight.ada.hp["torso"] == 24


@rule("G22")
def test_the_gm_prices_or_refuses_what_is_not_listed():
    fight = ap("A B")
    fight.ada.custom(text="Swing from the rafters")
    assert fight.waiting == ("gm", "custom")
    fight.gm.pass_()
    assert (fight.waiting, fight.ada.ap) == (None, 20)
    fight.ada.custom(text="Kick the table over")
    for price in ({"cost": 21}, {"kind": "full_turn"}):
        with refused("G22"):
            fight.gm.price(**price)
    fight.gm.price(cost=7)
    assert fight.ada.ap == 13


@rule("C7", "G22")
def test_the_gm_rules_what_kind_of_action_an_unlisted_task_is():
    fight = ca("A B")
    for left in (3, 2):
        fight.ada.custom(text="Whistle")
        fight.gm.price(kind="free")
        assert fight.ada.actions == left
    fight.ada.end_turn()
    fight.bram.custom(text="Bar the gate")
    fight.gm.price(kind="full_turn")
    assert (fight.round, fight.turn) == (2, "ada")
