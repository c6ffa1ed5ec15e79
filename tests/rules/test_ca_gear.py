"""Counter actions: loading, jams and power."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ca, rule, skip_to

MISS = [2, 9]


def emptied(loading, capacity=4):
    piece = {"damage": "1d6", "range": 60, "loading": loading, "capacity": capacity}
    fight = ca("A . B", weapons={"piece": piece}, ada={"main_hand": "piece", "actions": 5})
    fight.gm.set("ada", gauge="loaded", to=0)
    return fight


@rule("C20")
@pytest.mark.parametrize(
    ("loading", "rounds", "cost"),
    [
        ("arrow", 1, 0),
        ("sling", 1, 0),
        ("pistol_crossbow", 1, 0),
        ("crossbow", 1, 1),
        ("chamber", 1, 0),
        ("chamber", 3, 1),
        ("chamber", 4, 2),
        ("ram_rod", 1, 2),
        ("ram_rod", 2, 4),
    ],
)
def test_each_way_of_loading_has_its_price(loading, rounds, cost):
    fight = emptied(loading)
    fight.ada.load(rounds=rounds)
    assert (fight.ada.loaded, fight.ada.actions) == (rounds, 5 - cost)


@rule("C20")
def test_no_more_is_loaded_than_fits():
    with refused("C20"):
        emptied("chamber").ada.load(rounds=5)


@rule("C20", "C4")
@pytest.mark.parametrize("loading", ["arrow", "sling"])
def test_an_empty_bow_or_sling_loads_as_it_attacks_counted_as_a_free_action(loading):
    fight = emptied(loading, 1)
    for left in (3, 0):
        fight.ada.attack("bram", dice=MISS)
        assert (fight.ada.actions, fight.ada.loaded) == (left, 0)


@rule("C20")
@pytest.mark.parametrize("loading", ["pistol_crossbow", "crossbow", "chamber", "ram_rod"])
def test_any_other_empty_weapon_cannot_attack(loading):
    with refused("C20"):
        emptied(loading).ada.attack("bram")


@rule("C20", "C12")
def test_a_thrown_weapon_lands_on_its_target_and_the_next_is_another_weapon():
    fight = ca("A . B", ada={"main_hand": "dart", "carries": ["dart"]})
    fight.ada.attack("bram", dice=MISS)
    fight.ada.draw(weapon="dart")
    fight.ada.attack("bram", dice=MISS)
    assert (fight.ada.actions, [item.at for item in fight.state.ground]) == (0, [(2, 0), (2, 0)])


@rule("C21", "G15")
def test_a_jammed_gun_has_spent_its_round_and_fires_again_once_unjammed():
    fight = ca("A . B", ada={"main_hand": "coilgun", "actions": 4})
    fight.ada.attack("bram", dice=[1])
    assert (fight.ada.conditions, fight.ada.loaded) == (["jammed"], 5)
    with refused("C21"):
        fight.ada.attack("bram")
    fight.ada.unjam()
    assert (fight.ada.conditions, fight.ada.actions) == ([], 0)


@rule("C21")
def test_a_jammed_blade_still_cuts_but_does_not_burst_for_whoever_holds_it():
    fight = ca("A B", ada={"main_hand": "saw"})
    fight.ada.attack("bram", dice=[1])
    fight.ada.drop()
    fight.ada.end_turn()
    fight.bram.pick_up(weapon="saw")
    assert (fight.ada.conditions, fight.bram.conditions) == ([], ["jammed"])
    with refused("C21"):
        fight.bram.attack("ada", bursts=1)
    fight.bram.attack("ada", dice=[5, 5, 3])
    assert fight.ada.health == 17


@rule("C21")
def test_a_one_can_hit_with_a_weapon_that_is_not_powered():
    fight = ca("A B", ada={"main_hand": "sword"})
    fight.ada.attack("bram", dice=[1, 1, 3])
    assert fight.bram.health == 17


@rule("C22")
def test_two_bursts_are_one_free_action_and_spend_charges_even_on_a_miss():
    fight = ca("A B", ada={"main_hand": "saw", "actions": 5})
    fight.ada.attack("bram", bursts=2, dice=MISS)
    assert (fight.ada.actions, fight.ada.charges) == (3, 1)
    with refused("C22"):
        fight.ada.attack("bram", bursts=2)
    fight.ada.attack("bram", bursts=1, dice=MISS)
    assert (fight.ada.actions, fight.ada.charges) == (0, 0)


@rule("C22")
def test_a_powered_gun_spends_a_charge_a_shot_and_never_bursts():
    fight = ca("A . B", ada={"main_hand": "coilgun"})
    with refused("C22"):
        fight.ada.attack("bram", bursts=1)
    for _ in range(2):
        fight.ada.attack("bram", dice=MISS)
        skip_to(fight, "ada")
    with refused("C22"):
        fight.ada.attack("bram")


@rule("C22")
@pytest.mark.parametrize(("source", "left", "turn"), [("small", 1, "ada"), ("medium", 1, "ada"), ("large", 0, "bram")])
def test_a_power_source_is_installed_by_its_size(source, left, turn):
    drill = {"damage": "1d6", "powered": True, "power_source": source, "charges": 4}
    fight = ca("A B", weapons={"drill": drill}, ada={"main_hand": "drill"})
    fight.gm.set("ada", gauge="charges", to=0)
    fight.ada.install()
    assert (fight.ada.charges, fight.ada.actions, fight.turn) == (4, left, turn)
