"""Counter actions: readied actions."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ALERT, along, ap, ca, fizzled, rollers, rule, totals

MISS = [1, 9]
ATTACK = {"do": "attack"}
NEAR = {"kind": "in_reach"}
NEVER = {"kind": "other", "text": "the bell rings"}


@rule("C26")
@pytest.mark.parametrize(
    ("then", "left"),
    [
        (ATTACK, 1),
        ({"do": "specialty", "kind": "trip"}, 1),
        ({"do": "cast", "spell": "spark"}, 2),
        ({"do": "use", "item": "tonic"}, 1),
        ({"do": "move", "path": [(1, 0)]}, 2),
    ],
)
def test_readying_stores_the_cost_and_ends_the_turn(then, left):
    fight = ca("A . B", ada={"spells": ["spark"], "pack": ["tonic"]})
    fight.ada.ready(when=NEVER, then=then)
    assert (fight.ada.actions, fight.ada.readied, fight.turn) == (left, True, "bram")


@rule("C26", "C12")
def test_a_readied_attack_is_never_the_cheap_link_of_a_chain():
    fight = ca("A B")
    fight.ada.attack("bram", dice=MISS)
    with refused("C26"):
        fight.ada.ready(when=NEVER, then=ATTACK | {"hand": "off"})


@rule("C26")
@pytest.mark.parametrize(
    ("then", "why"),
    [
        ({"do": "cast", "spell": "storm"}, "C26"),
        ({"do": "end_turn"}, "C26"),
        ({"do": "feint"}, "C26"),
        ({"do": "cast", "spell": "dear"}, "C33"),
        ({"do": "use", "item": "tonic"}, "C23"),
        ({"do": "move", "path": along(1, 3)}, "C3"),
        (ATTACK, "C20"),
    ],
)
def test_what_is_readied_must_be_readiable_and_at_hand_now(then, why):
    ada = {"spells": ["storm", "dear"], "main_hand": "bow", "speed": 10}
    fight = ca("A . . . B", spells={"dear": {"essence": 11, "damage": "1"}}, ada=ada)
    fight.gm.set("ada", gauge="loaded", to=0)
    with refused(why):
        fight.ada.ready(when=NEVER, then=then)


@rule("C26")
def test_stored_actions_pay_for_nothing_else():
    fight = ca("A B", ada={"orders": ALERT})
    fight.ada.ready(when=NEVER, then=ATTACK)
    fight.bram.attack("ada", dice=MISS)
    assert fight.waiting is None


@rule("C26", "C29")
@pytest.mark.parametrize(("reach", "dice", "essence"), [(30, MISS, 7), (5, [], 10)])
def test_essence_is_spent_on_firing_unless_it_fizzles_at_once(reach, dice, essence):
    zap = {"essence": 3, "damage": "1d4", "range": reach}
    fight = ca("A . . B", spells={"zap": zap}, ada={"spells": ["zap"]})
    fight.ada.ready(when={"kind": "enters", "tiles": [(2, 0)]}, then={"do": "cast", "spell": "zap"})
    assert fight.ada.essence == 10
    fight.bram.move(path=[(2, 0)], dice=dice)
    assert (fight.ada.essence, fight.ada.actions, fight.ada.readied) == (essence, 1, False)


@rule("C26", "C23")
def test_a_readied_item_is_used_on_its_owner():
    fight = ca("A B", ada={"belt": ["tonic"]})
    fight.gm.damage("ada", amount=9)
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "use", "item": "tonic"})
    fight.bram.attack("ada", dice=[4, *MISS])
    assert fight.ada.health == 15


@rule("C26")
def test_a_readied_attack_fizzles_if_its_weapon_has_left_the_hand():
    fight = ca("A B", ada={"main_hand": "sword"})
    fight.ada.ready(when=NEVER, then=ATTACK)
    fight.bram.specialty("ada", kind="disarm", dice=[5, 5])
    assert fizzled(fight.gm.trigger("bram", owner="ada")) == ["ada"]


@rule("C26", "C5")
@pytest.mark.parametrize("fires", [False, True])
def test_stored_actions_bar_a_full_turn_only_once_they_fire(fires):
    fight = ca("A B C", bram={"carries": ["shirt"]})
    fight.ada.end_turn()
    fight.bram.ready(when=NEVER, then=ATTACK)
    fight.cora.end_turn()
    if fires:
        fight.gm.trigger("ada", owner="bram", dice=MISS)
    fight.ada.end_turn()
    [don] = [option for option in fight.options("bram") if option.step["do"] == "don"]
    assert bool(don.refused) == fires


@rule("C26", "C24")
def test_a_readied_move_comes_out_of_unspent_movement_and_provokes():
    fight = ca(". . A D\n. . . B")
    fight.ada.move(path=[(2, 1), (2, 0)] * 2)
    with refused("C3"):
        fight.ada.ready(when=NEVER, then={"do": "move", "path": [(1, 0), (0, 0), (0, 1)]})
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "move", "path": along(1, 0)})
    fight.bram.attack("ada")
    assert fight.waiting == ("dov", "advantage_attack")
    assert fizzled(fight.dov.pass_()) == ["bram"]
    assert fight.ada.at == (0, 0)


@rule("C27")
def test_appearing_takes_a_step_of_ones_own():
    fight = ca("A + B .\n. # . .", ada={"main_hand": "bow"})
    fight.ada.ready(when={"kind": "appears"}, then=ATTACK)
    fight.bram.open(at=(1, 0))
    fight.bram.move(path=[(3, 0), (3, 1)])
    assert fight.ada.readied
    fight.bram.move(path=[(3, 0)], dice=MISS)
    assert not fight.ada.readied


@rule("C27")
def test_in_reach_is_the_step_from_outside_the_main_hands_range_to_inside():
    fight = ca("A . B . .", ada={"main_hand": "pike", "orders": {"advantage_attack": "never"}})
    fight.ada.ready(when=NEAR, then=ATTACK)
    fight.bram.move(path=[(1, 0), (2, 0), (3, 0)])
    assert fight.ada.readied
    fight.bram.move(path=[(2, 0)], dice=MISS)
    assert not fight.ada.readied


@rule("C27", "G5")
def test_a_large_creature_enters_with_any_of_its_tiles():
    fight = ca("B . . . A\n. . . . .", ada={"main_hand": "bow"}, bram={"size": 2})
    fight.ada.ready(when={"kind": "enters", "tiles": [(2, 1)]}, then=ATTACK)
    fight.bram.move(path=[(1, 0)], dice=MISS)
    assert not fight.ada.readied


@rule("C27", "C28")
@pytest.mark.parametrize(("who", "shot"), [("anyone", "cora"), ("enemies", "dov"), ("finn", "finn")])
def test_the_first_match_fires_it_at_friend_or_foe(who, shot):
    fight = ca("A C D F", ada={"main_hand": "bow"}, **{one: {"spells": ["mend"]} for one in ("cora", "dov", "finn")})
    fight.ada.ready(when={"kind": "casts", "who": who}, then=ATTACK)
    for one in ("cora", "dov", "finn"):
        fight[one].cast(spell="mend", dice=[5, 5, 6, 1] if one == shot else [1])
        fight[one].end_turn()
    assert fight[shot].health == 15


@rule("C27")
def test_you_never_set_off_your_own():
    fight = ca("A B .")
    fight.ada.ready(when={"kind": "attacks"}, then=ATTACK)
    fight.bram.move(path=[(2, 0)])
    fight.ada.advantage_attack(dice=MISS)
    assert fight.ada.readied


@rule("C28")
def test_a_named_target_is_attacked_in_place_of_whoever_set_it_off():
    fight = ca("D A . B")
    fight.ada.ready(when=NEAR, then=ATTACK | {"target": "dov"})
    fight.bram.move(path=[(2, 0)], dice=[5, 5, 2])
    assert (fight.dov.health, fight.bram.health) == (18, 20)


@rule("C29")
def test_one_trigger_uses_up_every_match_though_the_first_ends_the_matter():
    fight = ca("A . D\nC . .", dov={"health": 1})
    for who in ("ada", "cora"):
        fight[who].ready(when=NEAR, then=ATTACK)
    assert fizzled(fight.dov.move(path=[(1, 0)], dice=[5, 5, 1])) == ["cora"]
    assert (fight.round, fight.cora.readied) == (2, False)


@rule("C29", "C31")
def test_a_fired_attack_sets_off_readied_actions_and_feints():
    fight = ca("B A . D\nF . . .", finn={"orders": ALERT})
    fight.ada.ready(when=NEAR | {"who": "dov"}, then=ATTACK)
    fight.bram.ready(when={"kind": "attacks"}, then=ATTACK)
    assert rollers(fight.dov.move(path=[(2, 0)], dice=MISS)) == [("bram", "attack"), ("ada", "defense")]
    assert totals(fight.finn.feint(dice=[9, 2, 5])) == [2, 5]


@rule("C29", "C1")
def test_nothing_readied_fires_on_its_owners_turn():
    fight = ca("B A .", staging=True, house_rules={"readied_until": "round_end"})
    fight.ada.ready(when={"kind": "attacks"}, then=ATTACK)
    fight.gm.start()
    fight.ada.move(path=[(2, 0)])
    fight.bram.advantage_attack(dice=MISS)
    assert fight.ada.readied


@rule("C30")
@pytest.mark.parametrize(("until", "new_round"), [("next_turn", (True, 1)), ("round_end", (False, 3))])
def test_a_waiting_action_is_stored_again_and_comes_back_when_it_lapses(until, new_round):
    fight = ca("A . B", house_rules={"readied_until": until})
    fight.ada.end_turn()
    fight.bram.ready(when=NEVER, then=ATTACK)
    assert (fight.bram.readied, fight.bram.actions) == new_round
    fight.ada.end_turn()
    assert (fight.bram.readied, fight.bram.actions) == (False, 3)


@rule("C30")
def test_an_action_that_fires_in_the_new_round_starves_the_turn():
    fight = ca("A . B")
    fight.ada.end_turn()
    fight.bram.ready(when=NEAR, then=ATTACK)
    fight.ada.move(path=[(1, 0)], dice=MISS)
    fight.ada.end_turn()
    assert fight.bram.actions == 1


@pytest.mark.parametrize(
    ("arena", "then", "meant"),
    [
        (ca, ATTACK, "attack with the sword"),
        (ca, ATTACK | {"target": "bram"}, "attack Bram with the sword"),
        (ca, {"do": "specialty", "kind": "trip"}, "try a specialty attack (trip) with the sword"),
        (ca, {"do": "cast", "spell": "spark", "target": "bram"}, "cast spark at Bram"),
        (ca, {"do": "cast", "spell": "blast", "at": (2, 0)}, "cast blast at [2, 0]"),
        (ca, {"do": "use", "item": "tonic"}, "use the tonic"),
        (ca, {"do": "move", "path": [(1, 0)]}, "move to [1, 0]"),
        (ap, ATTACK | {"target": "bram", "part": "left_leg"}, "attack Bram in the left leg with the sword"),
        (ap, {"do": "maneuver", "name": "trip"}, "try a maneuver (trip)"),
    ],
)
def test_what_is_readied_is_named_to_its_own_side_alone(arena, then, meant):
    more = {"ada": {"main_hand": "sword"}, "house_rules": {"readied_actions": True}}
    if arena is ca:
        more = {"ada": {"main_hand": "sword", "spells": ["spark", "blast"], "essence": 5, "pack": ["tonic"]}}
    fight = arena("A . B", **more)
    fight.ada.ready(when=NEVER, then=then)
    assert f"Ada readies an action: {meant} when the bell rings." in fight.told("party")
    assert fight.view("party").vitals["ada"].readied == f"{meant} when the bell rings"
    assert not any("bell" in line for line in fight.told("foes"))
