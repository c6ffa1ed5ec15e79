"""Exploring, waiting groups, stopping a mover, and one fight after another."""

import pytest

from counterturn_domain.engine.model.steps import DiceMoved, Rejected
from tests.support.arena import arena, refused
from tests.support.armory import rule

ROOMS = """
A . . # . . . # . . .
C . . + . . . + . . .
. . . # B D . # . F .
"""
CORNER = """
A . . . . . .
C # # # . # #
# # # # . # #
# # # # B # #
"""
EAST = [[x, 0] for x in range(1, 7)]
BOTH = pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
BOW = {"main_hand": "shortbow"}
WARD = {
    "conditions": {"warded": {"name": "Warded"}, "cursed": {"name": "Cursed", "tags": ["lasting"]}},
    "abilities": {
        "ward": {
            "name": "Ward",
            "uses": {"count": 1, "per": "encounter"},
            "effects": [{"do": "apply", "condition": "warded"}],
        },
        "brief": {"name": "Brief", "effects": [{"do": "apply", "condition": "warded", "rounds": 2}]},
        "curse": {
            "name": "Curse",
            "uses": {"count": 1, "per": "rest"},
            "effects": [{"do": "apply", "condition": "cursed"}],
        },
    },
}


def exploring(drawing, rules="action-points", **more):
    fight = arena(drawing, rules, staging=True, **more)
    fight.gm.explore()
    return fight


def order(fight):
    return [one.id for one in fight.state.order]


def groups(fight):
    return {group.name: group.members for group in fight.view().groups}


def open_first_door(fight):
    fight.cora.move(path=[[1, 1], [2, 1]])
    fight.cora.open(at=[3, 1])
    fight.cora.move(path=[[3, 1]])


@rule("G38")
@BOTH
def test_anybody_moves_at_any_time_and_pays_from_no_pool(rules):
    fight = exploring("A" + " ." * 20 + "\nC" + " ." * 20, rules)
    pools = dict(fight.state.fighters["ada"].gauges)
    fight.ada.move(path=[[x, 0] for x in range(1, 21)])
    fight.cora.move(path=[[1, 1]])
    for x in range(19, 14, -1):
        fight.ada.move(path=[[x, 0]])
    assert (fight.ada.at, fight.turn, fight.round) == ((15, 0), None, 0)
    assert fight.state.fighters["ada"].gauges == pools
    assert [option.label for option in fight.options("ada") if option.cost] == []


@rule("G38")
def test_exploring_ignores_the_cue_but_a_fight_does_not():
    fight = exploring(ROOMS)
    fight.seat("ada")
    fight.take(fight.command("ada", {"do": "move", "path": [[1, 0]]}, seat="ada", cue=1))
    late = fight.command("ada", {"do": "move", "path": [[2, 0]]}, seat="ada")
    fight.gm.start()
    with pytest.raises(Rejected, match="That moment has passed"):
        fight.take(late)


@rule("G38")
def test_only_somebody_elses_roll_invites_sending_again():
    fight = exploring(ROOMS)
    fight.seat("ada")
    fight.seat("cora")
    twice = fight.command("ada", {"do": "try_to_hide"}, seat="ada")
    other = fight.command("cora", {"do": "move", "path": [[1, 1]]}, seat="cora")
    fight.take(twice)
    with pytest.raises(DiceMoved):
        fight.take(other)
    with pytest.raises(Rejected, match="look, and try again") as second_tap:
        fight.take(twice)
    assert not isinstance(second_tap.value, DiceMoved)


@rule("G38")
def test_an_open_prompt_holds_everybody():
    fight = exploring(ROOMS)
    fight.seat("cora")
    late = fight.command("cora", {"do": "move", "path": [[1, 1]]}, seat="cora")
    fight.ada.custom(text="I listen at the door")
    with pytest.raises(Rejected, match="Everybody waits"):
        fight.take(late)
    assert (fight.offer("cora").menus, fight.view("party").turn) == ((), None)
    fight.gm.price(cost=0)
    fight.take(late)
    assert fight.cora.at == (1, 1)


@rule("G38")
@BOTH
def test_each_declaration_is_a_turn_for_what_lasts(rules):
    fight = exploring(ROOMS, rules, ada={"abilities": ["brief"]}, **WARD)
    fight.ada.ability(name="brief")
    for x in (1, 2):
        fight.cora.move(path=[[x, 1]])
    fight.ada.move(path=[[1, 0]])
    assert "warded" in fight.ada.conditions
    fight.ada.end_turn()
    assert "warded" not in fight.ada.conditions


@rule("G38", "G39")
def test_a_blow_lands_on_the_unwary_and_wakes_them_and_the_next_needs_a_fight():
    fight = exploring("A B", ada={"hidden": True}, bram={"orders": {"defense": "never"}})
    assert order(fight) == ["ada"]
    fight.ada.attack("bram", part="torso", dice=None)
    assert order(fight) == ["ada", "bram"]
    with refused("G38"):
        fight.ada.attack("bram", part="torso")


@rule("G39")
@BOTH
def test_foes_wait_by_room_until_they_see_the_party(rules):
    fight = exploring(ROOMS, rules)
    assert groups(fight) == {"Bram and 1 more": ("bram", "dov"), "Finn": ("finn",)}
    assert fight.view("party").groups == ()
    open_first_door(fight)
    assert list(groups(fight)) == ["Finn"]
    assert any(line.endswith("sees Ada, and its group wakes.") for line in fight.told())
    assert not any("wakes" in line for line in fight.told("party"))
    fight.gm.start()
    turns = [fight.turn]
    for _ in range(4):
        fight[fight.turn].end_turn()
        turns.append(fight.turn)
    assert turns == ["ada", "bram", "cora", "dov", "ada"]


@rule("G39")
def test_starting_straight_away_leaves_other_rooms_out_of_the_order():
    assert order(arena(ROOMS, fog=True)) == ["ada", "cora"]
    assert order(arena("A . + B D", fog=True)) == ["ada", "bram", "dov"]
    assert order(arena(CORNER + ". . . . . . D", fog=True, dov={"group": "late"})) == ["ada", "bram", "cora"]


@rule("G39")
def test_a_named_group_wakes_as_one_and_joins_the_fight():
    named = {"group": "guards", "initiative": None}
    fight = exploring(ROOMS, bram=named, finn=named, groups=[{"id": "guards", "name": "The guards"}])
    assert groups(fight) == {"The guards": ("bram", "finn"), "Dov": ("dov",)}
    fight.gm.start()
    fight.gm.wake(group="guards", dice=None)
    assert set(order(fight)) == set(fight.view().order) == {"ada", "bram", "cora", "finn"}
    assert None not in [one.initiative for one in fight.state.order]
    fight.gm.damage("dov", amount=1)
    assert "dov" in order(fight)


@rule("G39")
def test_a_waiting_foe_can_be_removed_and_one_that_is_added_waits():
    fight = exploring(ROOMS)
    fight.gm.remove("finn")
    fight.gm.add(sheet={"id": "rat", "side": "foes", "at": [9, 0]})
    assert list(groups(fight).values()) == [("bram", "dov"), ("rat",)]


@rule("G39")
def test_rounds_do_not_run_on_when_only_the_waiting_are_up():
    fight = arena(ROOMS, fog=True)
    fight.gm.death("cora")
    fight.gm.death("ada")
    assert (fight.turn, fight.round) == (None, 1)


@rule("G44")
@BOTH
def test_a_mover_stops_where_a_foe_is_sighted_but_not_for_a_hidden_one(rules):
    fight = exploring(CORNER, rules)
    fight.ada.move(path=EAST)
    assert fight.ada.at == (4, 0)
    assert "Ada's move is cut short. Bram has come into sight (G44)." in fight.told("party")
    hidden = exploring(CORNER, rules, bram={"hidden": True})
    hidden.ada.move(path=EAST)
    assert (hidden.ada.at, groups(hidden)) == ((6, 0), {})


@rule("G44")
@pytest.mark.parametrize("readied_until", ["next_turn", "round_end"])
def test_an_ambush_readied_beforehand_outlasts_a_fight_and_fires(readied_until):
    house = {"readied_until": readied_until}
    fight = arena(CORNER, "counter-actions", staging=True, bram=BOW | {"hidden": True}, house_rules=house)
    fight.bram.ready(when={"kind": "appears"}, then={"do": "attack"})
    fight.gm.explore()
    fight.gm.start()
    for who in ("ada", "cora"):
        fight[who].end_turn()
    fight.gm.explore()
    fight.ada.move(path=EAST, dice=None)
    while fight.waiting:
        fight[fight.waiting[0]].pass_(dice=None)
    assert fight.ada.at == (4, 0)
    assert any(line.startswith("Bram was ready for that") for line in fight.told("party"))
    starts = [option for option in fight.options("gm") if option.step["do"] == "start"]
    assert [option.label for option in starts] == ["Start the fight", "Start: party surprised", "Start: foes surprised"]
    fight.take(fight.command("gm", starts[1].step))
    assert (fight.turn, fight.round) == ("bram", 1)


@rule("G44")
def test_a_player_readies_an_action_that_fires_in_the_next_fight():
    fight = exploring(CORNER, "counter-actions", ada=BOW, bram={"initiative": 30})
    fight.seat("ada")
    fight.ada.ready(when={"kind": "appears"}, then={"do": "attack"}, seat="ada")
    fight.gm.wake("bram")
    fight.gm.start()
    fight.bram.move(path=[[4, 2], [4, 1], [4, 0]], dice=None)
    assert any(line.startswith("Ada was ready for that") for line in fight.told())


@rule("G45")
@BOTH
def test_a_fight_takes_its_effects_with_it_and_leaves_the_wounds(rules):
    fight = arena("A B", rules, ada={"abilities": ["ward", "curse"]}, **WARD)
    fight.ada.ability(name="ward")
    fight.ada.ability(name="curse")
    fight.gm.condition("ada", name="soaked")
    fight.gm.condition("ada", name="dazzled", rounds=5)
    fight.gm.damage("ada", amount=1)
    fight.gm.death("bram")
    assert "explore" in [option.step["do"] for option in fight.options("gm")]
    fight.gm.explore()
    assert (set(fight.ada.conditions), fight.ada.looks, fight.bram.looks) == ({"cursed", "soaked"}, "hurt", "dead")
    fight.gm.start()
    fight.ada.ability(name="ward")
    with refused("G24"):
        fight.ada.ability(name="curse")


@rule("G45")
def test_the_next_fight_has_its_own_initiative_rounds_pools_and_orders():
    fight = arena("A . B", staging=True, bram={"initiative": None})
    fight.gm.start(dice=[1])
    full = fight.ada.ap
    fight.ada.order(prompt="defense", answer="never", this_round=True)
    fight.ada.move(path=[[1, 0]])
    fight.gm.explore()
    assert (fight.view().phase, fight.round, fight.view().fights_over) == ("exploring", 0, 1)
    fight.gm.start(surprised="party", dice=[2])
    assert [one.initiative for one in fight.state.order] == [20, 2]
    assert (fight.round, fight.turn, fight.ada.ap) == (1, "bram", full)
    assert fight.table.order_for(fight.state, "ada", "defense") is None
    fight.gm.undo()
    fight.gm.undo()
    assert (fight.view().phase, fight.turn, fight.ada.ap) == ("fighting", "ada", full - 10)


@rule("G38")
def test_an_undo_first_names_the_move_that_it_takes_back():
    fight = exploring(ROOMS)
    fight.ada.move(path=[[1, 0]])
    fight.cora.move(path=[[1, 1]])
    undo = next(option for option in fight.options("gm") if option.step["do"] == "undo")
    assert undo.warning == "This takes back the latest move, by Cora (moves)."


@rule("G39")
def test_what_wakes_unseen_is_kept_from_the_party():
    watched = exploring(CORNER, bram={"hidden": True})
    alone = exploring(CORNER.replace("B", "."), cora={"initiative": 18})
    for fight in (watched, alone):
        fight.seat("ada")
        fight.ada.move(path=EAST, seat="ada")
    assert "bram" in order(watched)
    assert watched.told("party") == alone.told("party")
    assert (watched.view("party"), watched.offer("ada")) == (alone.view("party"), alone.offer("ada"))
