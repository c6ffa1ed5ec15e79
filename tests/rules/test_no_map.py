"""Playing with no map (G56 to G59)."""

import json

import msgspec
import pytest

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_projections.views.summary import summary
from counterturn_server.importers.encounter_file import UnusableFile, parse_encounter
from counterturn_server.importers.encounter_writing import write_encounter
from counterturn_server.importers.setups import starter_content
from tests.support.ability_fights import outside_games  # noqa: F401
from tests.support.arena import arena, refused
from tests.support.armory import rule

ACTIONS = "counter-actions"
BURST = {"area": {"shape": "burst", "size": 10}, "range": 60, "effects": [{"do": "damage", "amount": 2}]}
FAR_APART = "A . . . . . . . B . . . . . . . C . . . . . . . D"


def table(rules="action-points", **more):
    """Ada and Cora against Bram and Dov. Their tiles are given, and ignored."""
    return arena(FAR_APART, rules, map=False, **more)


def gifted(rules="action-points", **ability):
    return table(rules, ada={"abilities": ["knack"]}, abilities={"knack": ability}, conditions={"mire": {}})


def settle(fight):
    while fight.waiting:
        fight[fight.waiting[0]].pass_(dice=None)


def field(fight, by, do, name):
    return next(
        it for option in fight.options(by) if option.step["do"] == do for it in option.fields if it.name == name
    )


def file(**keys):
    return parse_encounter(json.dumps({"rules": "action-points", "map": False} | keys), "json")


@rule("G56")
def test_a_parry_earns_its_counter_and_a_dodge_names_no_tile():
    fight = table(bram={"main_hand": "dagger"})
    fight.ada.attack("bram")
    fight.bram.parry(dice=[1, 20])
    fight.bram.counter()
    before = fight.ada.ap
    with refused("G56"):
        fight.ada.dodge(to=(1, 0))
    fight.ada.dodge(dice=[1])
    assert (fight.ada.ap, fight.ada.unharmed) == (before - 5, True)
    assert (fight.view().close, fight.view().fighting) == ((("ada", "bram"),), {"ada": "bram", "bram": "ada"})


@rule("G56")
def test_nobody_has_a_tile_and_only_the_hidden_are_unseen():
    fight = table(dov={"hidden": True})
    fight.gm.damage("ada", amount=500, dice=None)
    fight.gm.damage("cora", amount=500, dice=None)
    seen = summary(fight.system, fight.view("party"))["combatants"]
    assert list(seen) == ["ada", "bram", "cora"]
    assert not any("at" in one for one in (*seen.values(), *fight.view().sheets.values()))


@rule("G56")
def test_the_likeliest_target_is_whom_one_fights_and_then_who_attacked_one():
    fight = table(dov={"initiative": 30})
    fight.dov.attack("ada", dice=None)
    settle(fight)
    fight.dov.end_turn()
    assert [it.value for it in field(fight, "ada", "attack", "target").choices] == ["dov", "bram", "cora"]
    fight.ada.attack("bram", dice=None)
    settle(fight)
    assert [it.value for it in field(fight, "ada", "attack", "target").choices] == ["bram", "dov", "cora"]


@rule("G56")
def test_what_is_dropped_is_in_everybodys_reach_and_what_needs_a_map_is_refused():
    fight = table(ada={"main_hand": "dagger", "coins": 5})
    fight.ada.drop(hand="main")
    fight.ada.drop_loot(coins=5)
    fight.ada.end_turn()
    fight.bram.pick_up(weapon="dagger", hand="main")
    fight.bram.do("loot", **next(it.step for it in fight.options("bram") if it.step["do"] == "loot"))
    assert (fight.bram.main_hand, fight.state.fighters["bram"].sheet.coins) == ("dagger", 5)
    with refused("G56"):
        fight.gm.place("ada", at=(0, 0))


@rule("G56")
def test_newcomers_need_no_tile():
    fight = gifted(effects=[{"do": "summon", "template": "goblin", "count": 2}])
    fight.ada.ability(name="knack")
    fight.gm.add(template="goblin", dice=None)
    fight.gm.add_reinforcements(template="goblin", copies=2)
    fight.gm.reinforce(dice=None)
    assert len({one.at for one in fight.state.fighters.values()}) == 9


@rule("G56")
def test_one_may_try_to_hide_unless_an_enemy_is_close():
    fight = table()
    fight.branch().ada.try_to_hide(dice=[20])
    fight.gm.closeness("ada", to="bram")
    with refused("G42"):
        fight.ada.try_to_hide()


@rule("G56")
def test_while_exploring_the_hidden_wait_until_they_are_revealed():
    fight = table(staging=True, bram={"hidden": True}, dov={"hidden": True})
    fight.gm.explore()
    fight.ada.move()
    assert list(fight.state.dormant) == ["bram", "dov"]
    fight.gm.hide("bram", hidden=False)
    assert not fight.state.dormant


@rule("G56")
def test_a_file_reads_back_and_a_dungeons_keys_are_refused():
    read = file(combatants=[{"id": "ada", "side": "party", "at": [3, 3]}, {"id": "imp", "template": "goblin"}])
    for syntax in ("toml", "json"):
        assert parse_encounter(write_encounter(read, syntax), syntax) == read
    with pytest.raises(UnusableFile, match="`dark` needs a map"):
        file(dark=True)


@rule("G56")
def test_the_party_goes_on_from_no_map_to_a_map_and_back():
    fight = table()
    for following in (file(map="....", combatants=[{"id": "ada", "side": "party", "at": [0, 0]}]), file()):
        fight.gm.end_encounter()
        fight.host(next_encounter_step(fight.system, fight.table, following.setup, starter_content(fight.system)))
        assert len({one.at for one in fight.state.fighters.values()}) == 2
    assert fight.view().no_map


@rule("G57")
def test_leaving_a_reach_sets_off_an_advantage_attack_and_the_form_suggests_it():
    fight = table(ACTIONS, house_rules={"engagement": False})
    fight.gm.closeness("ada", to="bram")
    assert field(fight, "ada", "move", "leaves").suggested == ("bram",)
    fight.ada.move()
    assert (fight.waiting, fight.view().close) == (None, (("ada", "bram"),))
    fight.ada.move(leaves=["bram", "dov"])
    assert fight.waiting == ("bram", "advantage_attack")
    fight.bram.pass_()
    assert fight.waiting == ("dov", "advantage_attack")
    fight.dov.pass_()
    assert fight.view().close == ()
    assert "Ada moves out of the reach of Bram and Dov." in fight.told("foes")


@rule("G57")
def test_to_pass_by_sets_off_both_and_to_disengage_spares_the_attack():
    fight = table(ACTIONS)
    other = fight.branch()
    fight.ada.move(leaves=["bram"], enters=["bram"])
    assert fight.waiting == ("bram", "advantage_attack")
    other.ada.disengage()
    other.ada.move(leaves=["bram"])
    assert other.waiting is None


@rule("G57")
@pytest.mark.parametrize("weapon", ["dagger", "shortbow"])
def test_entering_a_reach_of_any_length_fires_a_readied_action(weapon):
    fight = table(ada={"main_hand": weapon}, house_rules={"readied_actions": True})
    fight.ada.ready(when={"kind": "in_reach", "who": "enemies"}, then={"do": "attack"})
    fight.bram.move(enters=["cora"])
    assert fight.ada.readied
    fight.bram.move(enters=["ada"], dice=None)
    assert (fight.ada.readied, fight.view().fighting) == (False, {"ada": "bram"})


@rule("G57")
def test_a_readied_move_sets_off_what_any_other_would():
    fight = table(ACTIONS)
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "move", "leaves": ["dov"]})
    fight.bram.attack("cora", dice=None)
    assert fight.waiting == ("dov", "advantage_attack")


@rule("G57")
def test_a_charge_enters_the_targets_reach():
    fight = table(ACTIONS)
    fight.ada.specialty("bram", kind="charge", dice=None)
    assert (fight.waiting, fight.view().close) == (("bram", "feint"), (("ada", "bram"),))


@rule("G57")
def test_a_push_is_told_and_ends_closeness():
    fight = gifted(range=5, effects=[{"do": "move", "how": "push", "feet": 10}])
    fight.ada.ability("bram", name="knack")
    assert "Bram is pushed (up to 10 ft)." in fight.told("party")
    assert fight.view().close == ()


@rule("G57")
def test_a_teleport_says_only_whose_reach_it_enters():
    fight = gifted(ACTIONS, effects=[{"do": "move", "how": "teleport", "feet": 30, "to": "me"}])
    fight.gm.closeness("ada", to="bram")
    fight.ada.ability(name="knack")
    fight.ada.go(enters=["dov"])
    assert (fight.waiting, fight.view().close) == (None, (("ada", "dov"),))


@rule("G58")
def test_only_those_who_are_close_may_feint_and_the_gm_mends_that():
    fight = table(ACTIONS)
    fight.gm.closeness("dov", to="ada")
    other = fight.branch()
    other.gm.closeness("ada", to="dov", close=False)
    for each, asked in ((fight, ["bram", "dov"]), (other, ["bram"])):
        each.ada.attack("bram", dice=None)
        for who in asked:
            assert each.waiting == (who, "feint")
            each[who].pass_(dice=None)
        assert each.waiting is None


@rule("G58")
def test_allies_who_fight_one_enemy_are_close_until_one_leaves_it():
    fight = table()
    fight.gm.closeness("cora", to="bram")
    fight.ada.attack("bram", dice=None)
    settle(fight)
    assert fight.view().close == (("ada", "bram"), ("ada", "cora"), ("bram", "cora"))
    fight.ada.move(leaves=["bram"])
    assert fight.view().close == (("bram", "cora"),)


@rule("G58")
def test_a_hidden_enemy_brings_no_allies_together():
    fight = table(bram={"hidden": True, "initiative": 30})
    fight.bram.move(enters=["ada", "cora"])
    assert fight.view("party").close == ()


@rule("G58")
def test_only_one_who_is_close_to_an_ally_is_asked_to_protect_it():
    check = {"do": "check", "with": "reaction", "difficulty": 10, "fail": BURST["effects"]}
    fight = gifted(ACTIONS, **BURST | {"effects": [check]})
    apart = fight.branch()
    apart.ada.ability(name="knack", targets=["bram", "dov"], dice=None)
    assert apart.waiting is None
    fight.gm.closeness("bram", to="dov")
    fight.ada.ability(name="knack", targets=["bram", "dov"], dice=None)
    fight.bram.protect(ally="dov", how="front", dice=None)
    assert "Bram steps in front of Dov." in fight.told("party")


@rule("G58")
def test_a_short_aura_takes_in_the_close_and_a_long_one_everybody():
    auras = {name: {"aura": {"size": size, "condition": f"in_{name}"}} for name, size in (("short", 10), ("long", 30))}
    fight = table(ada={"traits": list(auras)}, conditions=auras | {"in_short": {}, "in_long": {}})
    fight.ada.move(enters=["bram"])
    assert (sorted(fight.bram.conditions), fight.dov.conditions) == (["in_long", "in_short"], ["in_long"])


@rule("G58")
def test_a_hold_ends_when_the_holder_leaves():
    fight = gifted(range=5, effects=[{"do": "apply", "condition": "grappled", "held": True}])
    fight.ada.ability("bram", name="knack")
    assert fight.bram.conditions == ["grappled"]
    fight.ada.move(leaves=["bram"])
    assert fight.bram.conditions == []


@rule("G58")
def test_a_shot_makes_nobody_close():
    fight = table(ada={"main_hand": "shortbow"})
    fight.ada.attack("bram", dice=None)
    assert (fight.view().close, fight.view().fighting) == ((), {"ada": "bram"})


@rule("G58")
def test_one_who_names_a_target_is_trusted_to_be_as_near_as_a_filter_asks():
    fight = gifted(range=60, affects={"within": 5}, effects=[{"do": "damage", "amount": 2}])
    fight.ada.ability("bram", name="knack")
    assert (fight.bram.unharmed, fight.view().close) == (False, (("ada", "bram"),))


@rule("G58")
@pytest.mark.usefixtures("outside_games")
def test_a_game_that_knows_nothing_of_it_has_closeness_too():
    fight = table("brawl")
    fight.ada.punch("dov", dice=[3])
    assert (fight.waiting, fight.view().close) == (("dov", "punch_back"), (("ada", "dov"),))


@rule("G59")
def test_an_area_catches_just_those_whom_it_lists():
    fight = gifted(**BURST)
    fight.gm.closeness("bram", to="cora")
    with refused("G59"):
        fight.ada.ability(name="knack")
    fight.ada.ability(name="knack", targets=["bram", "dov"])
    assert [fight[who].unharmed for who in ("ada", "bram", "cora", "dov")] == [True, False, True, False]


@rule("G59")
def test_the_gm_alone_is_reminded_of_the_hidden_whom_an_area_could_not_list():
    fight = gifted(**BURST)
    fight.gm.hide("dov")
    fight.ada.ability(name="knack", targets=["bram"])
    reminded = [any("Dov is hidden, and" in line for line in fight.told(side)) for side in (None, "party", "foes")]
    assert (reminded, fight.dov.unharmed) == ([True, False, False], True)


@rule("G57")
def test_a_shove_says_how_far_to_move_the_miniature():
    fight = table()
    fight.ada.maneuver("bram", name="shove")
    fight.bram.pass_(dice=[20])
    assert "Bram is pushed back (up to 5 ft)." in fight.told("party")


@rule("G56")
def test_the_pile_has_no_tile_and_is_taken_from_without_one():
    fight = table(ada={"coins": 9})
    fight.ada.drop_loot(coins=4)
    assert b'"at"' not in msgspec.json.encode(fight.view().chests)
    (step,) = [option.step for option in fight.options("ada") if option.step["do"] == "loot"]
    assert step.get("at") is None
    fight.take(fight.command("ada", step))
    assert fight.state.fighters["ada"].sheet.coins == 9
    assert fight.told("party")[-1].endswith("from the pile.")


@rule("G60")
def test_an_interjection_that_can_no_longer_be_allowed_is_only_offered_for_refusing():
    def offered():
        return [it.step["do"] for it in fight.options("gm") if it.step["do"].endswith("_reaction")]

    fight = table(ACTIONS)
    fight.bram.interject(reaction="advantage_attack", at="ada")
    assert offered() == ["allow_reaction", "refuse_reaction"]
    fight.gm.set("bram", gauge="actions", to=0)
    assert offered() == ["refuse_reaction"]


@rule("G59")
def test_an_area_around_oneself_catches_the_close_unless_it_lists_others():
    fight = gifted(**BURST | {"area": {"shape": "around", "size": 10}})
    fight.gm.closeness("ada", to="bram")
    other = fight.branch()
    fight.ada.ability(name="knack")
    other.ada.ability(name="knack", targets=["dov"])
    assert [(it.bram.unharmed, it.dov.unharmed) for it in (fight, other)] == [(False, True), (True, False)]


@rule("G59")
def test_a_zone_lies_under_its_targets_and_moves_leave_and_enter_it():
    fight = gifted(**BURST | {"effects": [{"do": "zone", "condition": "mire"}]})
    fight.ada.ability(name="knack", targets=["bram", "dov"])
    fight.ada.move(zones=["mire"])
    fight.ada.end_turn()
    fight.bram.move()
    assert [zone.inside for zone in fight.view("foes").zones] == [("ada", "dov")]
    assert (fight.ada.conditions, fight.bram.conditions) == (["mire"], [])
