"""Dropping, picking up and handing over anything."""

import pytest

from tests.support.arena import arena, refused
from tests.support.arena import arena as plain_arena
from tests.support.armory import ap, ca, either_system, rule, skip_to

KEY = {"items": {"key": {"name": "brass key"}}}


def carried(fight, who):
    return [(item.what, item.slot) for item in fight.state.fighters[who].gear]


@rule("G40")
@either_system
def test_an_item_that_is_dropped_lies_there_for_anybody(arena):
    fight = arena("A B", ada={"pack": ["key"]}, **KEY)
    fight.ada.drop(item="key")
    assert [(thing.name, thing.at) for thing in fight.view("foes").ground] == [("brass key", (0, 0))]
    skip_to(fight, "bram")
    assert {option.step["do"] for option in fight.options("bram") if option.group == "Gear"} == {"pick_up_item"}
    fight.bram.pick_up_item(item="key")
    assert (carried(fight, "ada"), carried(fight, "bram"), fight.state.ground) == ([], [("key", "belt")], ())
    assert fight.told("party", last=1) == ["Bram picks up the brass key."]


@rule("G40")
@either_system
def test_a_spare_copy_is_handed_over_before_the_one_in_use(arena):
    fight = arena("A C . B", ada={"main_hand": "knife", "carries": ["knife"]})
    fight.ada.hand_over("cora", item="knife")
    assert (carried(fight, "ada"), carried(fight, "cora")) == ([("knife", "main")], [("knife", "stowed")])
    assert fight.told("foes", last=1) == ["Ada hands the knife to Cora."]


@rule("G40", "A5", "C4", "C23")
@pytest.mark.parametrize(("arena", "pool", "left"), [(ap, "ap", [20, 15, 10]), (ca, "actions", [3, 2, 1])])
def test_each_game_has_its_prices(arena, pool, left):
    fight, found = arena("A C . B", ada={"belt": ["key"]}, **KEY), []
    for do, target in (("drop", None), ("pick_up_item", None), ("hand_over", "cora")):
        fight.ada.do(do, target, item="key")
        found.append(getattr(fight.ada, pool))
    assert found == left


@rule("G40")
def test_nothing_is_handed_to_oneself_or_across_the_room():
    fight = ap("A . C B", ada={"belt": ["key"]}, **KEY)
    for target, why in (("ada", "G7"), ("cora", "G40")):
        with refused(why):
            fight.ada.hand_over(target, item="key")


@rule("G40")
def test_spare_armor_can_be_dropped_and_worn_armor_cannot():
    fight = ca("A B", ada={"armor": "coat", "carries": ["shirt"]})
    fight.ada.drop(item="shirt")
    with refused("C23"):
        fight.ada.pick_up(weapon="shirt")
    with refused("G40"):
        fight.ada.drop(item="coat")


@rule("G40")
def test_a_weapon_keeps_its_load_when_it_changes_hands():
    fight = ap("A C . B", ada={"main_hand": "arbalest", "starts_with": {"loaded": 1}})
    fight.ada.hand_over("cora", item="arbalest")
    skip_to(fight, "cora")
    fight.cora.equip(weapon="arbalest")
    assert (fight.ada.main_hand, fight.cora.loaded) == (None, 1)


@rule("G40", "G21")
def test_things_are_handled_for_nothing_before_round_one():
    fight = ca("A C . B", staging=True, ada={"belt": ["key"]}, **KEY)
    fight.ada.hand_over("cora", item="key")
    fight.cora.drop(item="key")
    fight.ada.pick_up_item(item="key")
    assert (carried(fight, "ada"), fight.ada.actions) == ([("key", "belt")], 3)


@rule("G40")
def test_the_gm_can_leave_any_item_on_the_ground():
    fight = plain_arena("A B", ada={"belt": ["rope"]})
    fight.gm.take("ada", what="rope", drop=True)
    assert [item.what for item in fight.state.ground] == ["rope"]


def test_dropping_is_told_once():
    fight = arena("A . B", ada={"main_hand": "sword"})
    fight.ada.drop()
    assert fight.told("party", last=1) == ["Ada drops the sword."]
