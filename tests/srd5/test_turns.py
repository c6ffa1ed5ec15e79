"""What a turn allows, moving, and what others may do about it."""

import json

import pytest

from counterturn_server.importers.encounter_file import parse_encounter
from tests.support.arena import Fight, refused
from tests.support.armory import along, rule, skip_to
from tests.support.srd5 import WEAPONS, fifth, gauge, luck, outcomes

LANE = "A . . . . . . . . . . . . . B"


def without_a_map(**sheets):
    sides = {"ada": "party", "bram": "foes"}
    combatants = [
        {"id": who, "side": side, "hp": 50, "main_hand": "club", "initiative": -place} | sheets.get(who, {})
        for place, (who, side) in enumerate(sides.items())
    ]
    file = {"rules": "srd5", "map": False, "weapons": WEAPONS, "combatants": combatants}
    fight = Fight(parse_encounter(json.dumps(file), "json"))
    fight.gm.start()
    return fight


@rule("S1")
def test_initiative_adds_dexterity():
    fight = fifth("A B", staging=True, ada={"initiative": None, "dex": 7}, bram={"initiative": None, "dex": 16})
    fight.gm.start(dice=[12, 9])
    assert [(one.id, one.initiative) for one in fight.state.order] == [("bram", 12), ("ada", 10)]


@rule("S2")
def test_the_surprised_react_once_their_turn_has_gone_by():
    fight = fifth(". A B C .", bram={"conditions": ["surprised"]})
    fight.ada.move(path=[(0, 0)])
    fight.ada.end_turn()
    assert fight.turn == "cora"
    fight.cora.move(path=[(4, 0)])
    assert fight.waiting == ("bram", "opportunity_attack")


@rule("S3")
def test_the_action_is_spent_once_and_comes_back_with_the_turn():
    fight = fifth("A B")
    fight.ada.dash()
    with refused("S3"):
        fight.ada.attack("bram")
    skip_to(fight, "ada")
    assert outcomes(fight.ada.attack("bram", dice=[2])) == ["miss"]


@rule("S4")
def test_crawling_costs_5_feet_more_and_standing_half_the_speed():
    fight = fifth("A ~ . . . B")
    fight.ada.drop_prone()
    fight.ada.move(path=[(1, 0)])
    assert gauge(fight, "ada", "movement") == 15
    crawled = fight.branch()
    crawled.ada.move(path=[(2, 0)])
    with refused("S4"):
        crawled.ada.stand()
    fight.ada.stand()
    assert (gauge(fight, "ada", "movement"), gauge(fight, "ada", "action")) == (0, 1)


@rule("S5")
def test_the_second_interaction_costs_the_action_and_dropping_is_none():
    fight = fifth("A B", ada={"carries": ["sword"]})
    fight.ada.drop()
    fight.ada.draw(weapon="sword")
    assert gauge(fight, "ada", "action") == 1
    fight.ada.sheathe()
    assert gauge(fight, "ada", "action") == 0


@rule("S13")
def test_a_dash_doubles_the_feet_and_only_a_trait_makes_it_a_bonus_action():
    fight = fifth(LANE)
    with refused("S13"):
        fight.ada.dash(bonus=True)
    fight.ada.dash()
    with refused("S4"):
        fight.ada.move(path=along(1, 13))
    fight.ada.move(path=along(1, 12))
    fight = fifth(LANE, ada={"traits": ["cunning_action"]}, conditions={"cunning_action": {}})
    fight.ada.dash(bonus=True)
    fight.ada.dash()
    assert gauge(fight, "ada", "movement") == 90


@rule("S13")
def test_disengaging_sets_off_no_opportunity_attack():
    fight = fifth(". A B")
    fight.ada.disengage()
    fight.ada.move(path=[(0, 0)])
    assert (fight.waiting, fight.ada.at) == (None, (0, 0))


@rule("S16")
@pytest.mark.parametrize(("face", "hidden"), [(12, True), (11, False)])
def test_stealth_has_to_reach_passive_perception(face, hidden):
    fight = without_a_map(ada={"skills": {"stealth": 2}}, bram={"skills": {"perception": 4}})
    fight.ada.try_to_hide(dice=[face])
    assert (fight.state.fighters["ada"].hidden, gauge(fight, "ada", "action")) == (hidden, 0)


@rule("S17")
def test_a_readied_attack_follows_its_trigger_may_wait_and_costs_the_reaction_when_it_fires():
    fight = fifth("A B", ada={"attacks": 2}, bram={"attacks": 3})
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "attack"})
    fight.bram.attack("ada", dice=[15, 1])
    assert (fight.waiting, gauge(fight, "ada")) == (("ada", "fire"), 49)
    fight.ada.pass_()
    assert gauge(fight, "ada", "reaction") == 1
    fight.bram.attack("ada", dice=[2])
    fight.ada.fire(dice=[15, 6])
    assert (gauge(fight, "bram"), gauge(fight, "ada", "reaction")) == (44, 0)
    fight.bram.attack("ada", dice=[2])
    fight.bram.end_turn()
    assert (gauge(fight, "ada", "action"), gauge(fight, "ada", "reaction")) == (1, 1)


@rule("S17")
def test_a_readied_move_has_a_whole_speed():
    fight = fifth(LANE, bram={"main_hand": "arbalest"})
    fight.ada.move(path=along(1, 6))
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "move", "path": along(5, 0)})
    fight.bram.attack("ada", dice=[2])
    fight.ada.fire()
    assert fight.ada.at == (0, 0)


@rule("S18")
def test_a_grapple_is_won_by_more_than_a_tie_and_drags_at_half_speed():
    fight = fifth("B A . . . .", ada={"attacks": 2}, bram={"dex": 14})
    assert outcomes(fight.ada.grapple("bram", dice=[12, 10])) == ["lost_contest"]
    fight.ada.grapple("bram", dice=[13, 10])
    with refused("S4"):
        fight.ada.move(path=along(2, 5))
    fight.ada.move(path=along(2, 4))
    assert (fight.bram.at, fight.waiting) == ((3, 0), None)
    fight.ada.end_turn()
    with refused("S18"):
        fight.bram.move(path=[(2, 0)])
    fight.bram.escape(dice=[10, 11])
    assert "grappled" not in fight.bram.conditions


@rule("S18")
def test_a_grapple_needs_a_hand_and_a_target_of_at_most_one_size_more():
    with refused("S18"):
        fifth("A B", ada={"shield": True}).ada.grapple("bram")
    with refused("S18"):
        fifth("A B . . \n . . . . \n . . . .", bram={"size": 3}).ada.shove("bram")


@rule("S18")
def test_a_shove_knocks_prone_or_pushes_5_feet_and_provokes_nothing():
    fight = fifth("A B .", ada={"attacks": 2})
    fight.ada.shove("bram", dice=[11, 10])
    fight.ada.shove("bram", how="push", dice=[11, 10])
    assert (fight.bram.at, list(fight.bram.conditions), fight.waiting) == ((2, 0), ["prone"], None)


@rule("S19")
def test_a_large_creature_squeezes_through_a_gap_of_one_tile():
    fight = fifth("A . # . . B \n . . . . . .", ada={"size": 2, "speed": 40})
    with refused("G3"):
        fight.ada.move(path=[(1, 0)])
    fight.ada.squeeze(at=(1, 1))
    fight.ada.move(path=along(2, 4, 1))
    assert gauge(fight, "ada", "movement") == 10
    assert luck(fight.ada.attack("bram", dice=[19, 2])) == "unlucky"
    fight.ada.end_turn()
    assert (fight.state.fighters["ada"].tiles, list(fight.ada.conditions)) == (((3, 0), (4, 0), (3, 1), (4, 1)), [])


@rule("S20")
def test_only_leaving_reach_provokes_and_only_while_there_is_a_reaction():
    fight = fifth(". A B C . \n . . . . .")
    fight.ada.move(path=[(1, 1)])
    assert fight.waiting is None
    fight.ada.move(path=[(0, 1)])
    assert (fight.waiting, fight.ada.at) == (("bram", "opportunity_attack"), (1, 1))
    fight.bram.opportunity_attack(dice=[10, 4])
    assert (gauge(fight, "ada"), fight.ada.at) == (46, (0, 1))
    fight.ada.move(path=[(1, 1), (0, 1)])
    assert fight.waiting is None


@rule("S20")
def test_a_reach_of_10_feet_is_left_at_15_and_an_ability_can_be_the_attack():
    bite = {"do": "attack", "with": "flat", "bonus": 5, "hit": [{"do": "damage", "amount": "1d12"}]}
    abilities = {"bite": {"range": 10, "pay": {"action": 1}, "effects": [bite]}}
    fight = fifth(". . A B", bram={"main_hand": None, "abilities": ["bite"]}, abilities=abilities)
    fight.ada.move(path=along(1, 0))
    assert fight.ada.at == (1, 0)
    fight.bram.opportunity_attack(dice=[5, 12])
    fight.ada.end_turn()
    fight.bram.move(path=[(2, 0)])
    fight.bram.attack("ada", dice=[5, 1])
    assert gauge(fight, "ada") == 37


@rule("S20", "S11")
def test_with_no_map_the_table_says_who_leaves_and_what_is_far():
    fight = without_a_map(bram={"main_hand": "bow"})
    fight.ada.attack("bram", dice=[2])
    fight.ada.move(leaves=["bram"])
    fight.bram.opportunity_attack(dice=[10])
    assert gauge(fight, "ada") == 49
    fight.ada.end_turn()
    assert luck(fight.branch().bram.attack("ada", dice=[2])) is None
    assert luck(fight.bram.attack("ada", far=True, dice=[2, 19])) == "unlucky"
