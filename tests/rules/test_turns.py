"""Turn order, going down, conditions and the time before round one."""

import pytest

from tests.support.arena import refused
from tests.support.armory import along, ap, ca, either_system, rule, totals


@rule("G10")
@either_system
def test_the_highest_initiative_goes_first_and_ties_go_as_listed(arena):
    fight = arena("A B C", ada={"initiative": 3}, bram={"initiative": 3}, cora={"initiative": 4})
    order = []
    for _ in range(4):
        order.append((fight.round, fight.turn))
        fight[fight.turn].end_turn()
    assert order == [(1, "cora"), (1, "ada"), (1, "bram"), (2, "cora")]


@rule("G10", "A3")
def test_initiative_in_action_points_is_a_d20_and_the_dex_bonus():
    fight = ap("A B", staging=True, bram={"initiative": None, "dex": 8, "dex_bonus": 3})
    assert totals(fight.gm.start(dice=[18])) == [21]
    assert fight.turn == "bram"


@rule("G10", "C2")
def test_initiative_in_counter_actions_is_a_d10_and_reaction():
    fight = ca("A B", staging=True, ada={"initiative": None, "instincts": {"reaction": 10}})
    assert totals(fight.gm.start(dice=[10])) == [20]
    assert fight.turn == "ada"


@rule("G10")
def test_nobody_declares_out_of_turn():
    with refused("G10"):
        ap("A B").bram.attack("ada")


@rule("G11")
def test_an_empty_pool_does_not_end_a_turn():
    fight = ap("A . . B")
    fight.ada.move(path=[(1, 0)])
    fight.ada.move(path=[(2, 0)])
    assert (fight.ada.ap, fight.turn) == (0, "ada")


@rule("G11")
@either_system
def test_the_fight_goes_on_when_one_side_is_down(arena):
    fight = arena("A B")
    fight.gm.damage("bram", amount=99)
    fight.ada.end_turn()
    assert (fight.round, fight.turn) == (2, "ada")


@rule("G12", "A11")
def test_the_down_are_not_asked_to_defend_and_do_not_die_unless_the_gm_says():
    fight = ap("A B")
    fight.gm.damage("bram", amount=99)
    fight.ada.attack("bram", part="head", dice=[5, 4])
    assert (fight.bram.hp["head"], fight.bram.looks) == (6, "down")


@rule("G12")
def test_going_down_loses_a_stance_and_a_readied_action():
    fight = ca("A B")
    fight.ada.defensive_stance()
    fight.ada.ready(when={"kind": "casts"}, then={"do": "attack"})
    fight.gm.damage("ada", amount=99)
    fight.gm.heal("ada", amount=5)
    assert (fight.ada.conditions, fight.ada.readied, fight.ada.actions) == (["prone"], False, 0)


@rule("G12", "C37")
def test_going_down_loses_an_unfinished_task():
    fight = ca("A . B", ada={"carries": ["coat"]})
    for _ in range(2):
        fight.ada.don(armor="coat")
        fight.bram.end_turn()
    fight.gm.damage("ada", amount=99)
    fight.gm.heal("ada", amount=5)
    fight.bram.end_turn()
    fight.ada.don(armor="coat")
    fight.bram.end_turn()
    assert fight.ada.armor is None


@rule("G12")
def test_going_down_on_your_turn_ends_it_only_after_what_is_open():
    fight = ap(
        "A C . B",
        house_rules={"readied_actions": True},
        ada={"initiative": 1, "hp": {"torso": 1}},
        bram={"main_hand": "bow"},
        cora={"main_hand": "bow"},
    )
    fight.bram.ready(when={"kind": "attacks"}, then={"do": "attack"})
    fight.cora.ready(when={"kind": "attacks", "who": "ada"}, then={"do": "attack", "target": "bram"})
    fight.ada.attack("cora", dice=[5, 1])
    assert (fight.ada.down, fight.turn, fight.waiting) == (True, "ada", ("bram", "defense"))
    fight.bram.pass_(dice=[5, 1])
    assert fight.turn == "bram"


@rule("G13")
@either_system
@pytest.mark.parametrize("condition", ["prone", "grappled"])
def test_the_prone_and_the_grappled_cannot_move(arena, condition):
    with refused("G13"):
        arena("A . B", ada={"conditions": [condition]}).ada.move(path=[(1, 0)])


@rule("G13")
@pytest.mark.parametrize("condition", ["prone", "grappled"])
def test_the_prone_and_the_grappled_parry_but_do_not_dodge(condition):
    fight = ap("A B .", bram={"conditions": [condition], "main_hand": "sword"})
    fight.ada.attack("bram")
    assert fight.state.waiting.answers == ("parry", "pass")


@rule("G13")
@pytest.mark.parametrize("release", [lambda f: f.gm.damage("ada", amount=99), lambda f: f.ada.move(path=[(0, 0)])])
def test_a_hold_ends_when_the_holder_is_down_or_steps_away(release):
    fight = ap(". A B", bram={"orders": {"defense": "never"}})
    fight.ada.maneuver("bram", name="grapple", dice=[5])
    assert fight.bram.conditions == ["grappled"]
    release(fight)
    assert fight.bram.conditions == []


@rule("G13")
def test_helpless_and_poisoned_do_nothing_by_themselves():
    fight = ap("A B .", bram={"conditions": ["helpless", "poisoned"]})
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=[10])
    assert fight.bram.at == (2, 0)


@rule("G21")
def test_before_round_one_walking_is_free_and_sets_nothing_off():
    fight = ca("B A . . . . . . . .", staging=True)
    fight.bram.ready(when={"kind": "enters", "tiles": [(2, 0)]}, then={"do": "attack"})
    fight.ada.move(path=along(2, 9))
    with refused("G21"):
        fight.ada.talk()
    fight.gm.start()
    assert (fight.ada.at, fight.ada.movement, fight.bram.readied) == ((9, 0), 30, True)


@rule("G21")
def test_only_the_gm_readies_before_round_one_and_the_first_pool_pays():
    fight = ca("A . B", staging=True)
    fight.seat("ada")
    with refused("G21"):
        fight.ada.ready(when={"kind": "casts"}, then={"do": "attack"}, seat="ada")
    fight.bram.ready(when={"kind": "casts"}, then={"do": "attack"})
    fight.gm.start()
    assert (fight.ada.actions, fight.bram.actions) == (3, 1)


@rule("G21")
def test_the_surprised_neither_act_nor_defend_until_round_two():
    fight = ap("A B .", bram={"conditions": ["surprised"]})
    fight.ada.attack("bram", dice=[1, 1])
    fight.ada.end_turn()
    assert (fight.round, fight.turn, fight.bram.conditions) == (2, "ada", [])
    fight.ada.attack("bram")
    assert fight.waiting == ("bram", "defense")


@rule("G21")
def test_a_round_in_which_all_are_surprised_passes_at_once():
    surprised = {"conditions": ["surprised"]}
    fight = ca("A B", ada=surprised, bram=surprised)
    assert (fight.round, fight.turn) == (2, "ada")
