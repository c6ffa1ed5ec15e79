"""Declaring spells, abilities and items: what they cost, how often they can be used, and where they are aimed."""

import pytest

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.views.map_queries import area
from counterturn_server.systems import SYSTEMS
from tests.abilities.triggered import ME, both_games, health, hurts, yard
from tests.rules.omens import Omens
from tests.support.arena import Refusal, arena, refused
from tests.support.armory import rule

POOL = {"action-points": "ap", "counter-actions": "actions"}
MANA = {"mana": {"most": 10}}
ZAP = {"effects": [hurts(2)]}


def caster(rules, ability, drawing="A B\nC D", sheet=None, **more):
    """Ada has 10 mana and one ability, `it`."""
    return yard(rules, {"it": ability}, drawing, ada={"abilities": ["it"], "gauges": MANA} | (sheet or {}), **more)


def gauge(fight, name, who="ada"):
    return fight.state.fighters[who].gauges[name]


def lost(fight):
    """The health that each who is hurt has lost."""
    full = {who: sum(fight.system.health.gauges(one.sheet).values()) for who, one in fight.state.fighters.items()}
    return {who: most - health(fight, who) for who, most in full.items() if most != health(fight, who)}


def option(fight, do="ability"):
    (only,) = [one for one in fight.options("ada") if one.step["do"] == do]
    return only


def next_round(fight, dice=()):
    while fight.turn != list(fight.state.fighters)[-1]:
        fight[fight.turn].end_turn()
    fight[fight.turn].end_turn(dice=dice)


@both_games
@rule("G23")
def test_an_ability_is_paid_from_every_gauge_that_it_names(rules):
    fight = caster(rules, ZAP | {"pay": {POOL[rules]: 1, "mana": 6, "health": 3}})
    pool = gauge(fight, POOL[rules])
    assert option(fight).label == "It (6 mana, 3 health)"
    fight.ada.ability("bram", name="it")
    assert (gauge(fight, POOL[rules]), gauge(fight, "mana"), lost(fight)) == (pool - 1, 4, {"ada": 3, "bram": 2})
    with pytest.raises(Refusal, match="That costs 6 mana, and Ada has 4"):
        fight.ada.ability("bram", name="it")


@both_games
def test_nobody_pays_their_last_health(rules):
    fight = caster(rules, ZAP | {"pay": {"health": 3}})
    fight.gm.set("ada", gauge=fight.system.health.gauge(fight.state.fighters["ada"]), to=3)
    assert "which is all that Ada has" in option(fight).refused


@both_games
def test_a_higher_rank_costs_more_and_adds_dice(rules):
    bolt = {"pay": {"mana": 2}, "per_rank": {"dice": "1d4", "pay": {"mana": 3}}, "effects": [hurts("1d6")]}
    fight = caster(rules, bolt)
    assert [one.label for one in option(fight).fields[1].choices] == ["1: 2 mana", "2: 5 mana", "3: 8 mana"]
    with pytest.raises(Refusal, match="has only ranks 1 to 10"):
        fight.ada.ability("bram", name="it", rank=0)
    fight.ada.ability("bram", name="it", rank=3, dice=[1, 2, 3])
    assert (gauge(fight, "mana"), lost(fight)) == (2, {"bram": 6})
    assert "Ada uses it at Bram, at rank 3." in fight.told(last=1)


@both_games
def test_more_targets_raise_the_rank_unless_one_is_named(rules):
    fight = caster(rules, ZAP | {"pay": {"mana": 2}, "per_rank": {"targets": 1}})
    assert [(one.kind, one.most) for one in option(fight).fields] == [("targets", 9)]
    with pytest.raises(Refusal, match="has one target at rank 1"):
        fight.ada.ability(name="it", targets=["bram", "dov"], rank=1)
    with pytest.raises(Refusal, match="twice"):
        fight.ada.ability(name="it", targets=["bram", "bram"])
    fight.ada.ability(name="it", targets=["bram", "dov"])
    assert (gauge(fight, "mana"), lost(fight)) == (7, {"bram": 2, "dov": 2})


@both_games
def test_repeated_targets_can_be_one_creature(rules):
    fight = caster(rules, ZAP | {"targets": 3, "repeated": True})
    fight.ada.ability(name="it", targets=["bram", "dov", "bram"])
    assert lost(fight) == {"bram": 4, "dov": 2}
    fight.ada.ability("dov", name="it")
    assert lost(fight) == {"bram": 4, "dov": 8}


@both_games
def test_only_those_in_range_whom_it_affects_are_offered(rules):
    fight = caster(rules, ZAP | {"range": 10, "affects": {"is": "enemy"}}, "A C B D")
    assert [one.value for one in option(fight).fields[0].choices] == ["bram"]
    with pytest.raises(Refusal, match="Cora is not one whom it affects"):
        fight.ada.ability("cora", name="it")
    with pytest.raises(Refusal, match="Dov is 15 ft away"):
        fight.ada.ability("dov", name="it")


@both_games
def test_an_ability_that_touches_only_its_owner_asks_for_no_target(rules):
    fight = caster(rules, {"if": {"me": {"at_most": {"mana": 5}}}, "effects": [hurts(1) | {"to": "me"}]})
    assert option(fight).refused
    fight.gm.set("ada", gauge="mana", to=5)
    assert (option(fight).refused, option(fight).fields) == (None, ())
    fight.ada.ability(name="it")
    assert lost(fight) == {"ada": 1}


@both_games
def test_what_is_secret_of_a_target_is_tested_only_once_it_is_paid_for(rules):
    finisher = ZAP | {"pay": {"mana": 1}, "if": {"target": {"at_most": {"health": "half"}}}}
    fight = caster(rules, finisher)
    fight.gm.damage("dov", amount=16)
    assert [one.value for one in option(fight).fields[0].choices] == ["bram", "dov"]
    fight.ada.ability("bram", name="it")
    fight.ada.ability("dov", name="it")
    assert (gauge(fight, "mana"), lost(fight)) == (8, {"dov": 18})


def usable(fight):
    return option(fight).refused is None


def begin_next_encounter(fight, rules):
    fight.gm.end_encounter()
    setup = caster(rules, ZAP).entries[0][1].step.setup
    fight.host(next_encounter_step(fight.system, fight.table, setup, fight.system.content()))
    fight.gm.start()


@both_games
@pytest.mark.parametrize(("per", "back"), [("turn", 0), ("round", 0), ("encounter", 1), ("rest", 2)])
@rule("G24")
def test_uses_come_back_when_their_span_ends(rules, per, back):
    fight = caster(rules, ZAP | {"uses": {"count": 2, "per": per}})
    fight.ada.ability("bram", name="it")
    assert option(fight).note == "1 of 2 left"
    fight.ada.ability("bram", name="it")
    with refused("G24"):
        fight.ada.ability("bram", name="it")
    for passed, span in enumerate([next_round, lambda it: begin_next_encounter(it, rules), lambda it: it.gm.rest()]):
        span(fight)
        assert usable(fight) == (passed >= back)


@both_games
def test_a_spent_use_outlasts_a_changed_sheet_but_not_an_undo_or_the_gms_word(rules):
    fight = caster(rules, ZAP | {"uses": {"count": 1, "per": "rest"}})
    fight.ada.ability("bram", name="it")
    fight.gm.undo()
    fight.ada.ability("bram", name="it")
    fight.gm.edit("ada", key="abilities", to="prick")
    fight.gm.edit("ada", key="abilities", to="it")
    assert not usable(fight)
    fight.gm.restore_uses("ada", name="it")
    assert usable(fight)


@both_games
def test_a_breath_catches_its_cone_and_recharges_on_a_die(rules):
    check = {"do": "check", "with": "reaction", "difficulty": 7, "half": True, "fail": [hurts("3d6")]}
    fight = caster(rules, {"recharge": 5, "area": {"shape": "cone", "size": 15}, "effects": [check]}, "F A B . D")
    fight.ada.ability(name="it", at=(2, 0), dice=[3, 4, 4, 4, 7])
    assert lost(fight) == {"bram": 11, "dov": 5}
    next_round(fight, dice=[4])
    assert "recharges on a 5 or 6" in option(fight).refused
    next_round(fight, dice=[5])
    assert usable(fight)
    next_round(fight)


@both_games
@pytest.mark.parametrize(
    ("refills", "back"), [("turn_start", 0), ("round_start", 0), ("encounter", 1), ("rest", 2), ("never", 3)]
)
def test_a_sheets_own_gauge_refills_when_it_says(rules, refills, back):
    fight = caster(rules, ZAP | {"pay": {"mana": 2}}, sheet={"gauges": {"mana": {"most": 3, "refills": refills}}})
    fight.ada.ability("bram", name="it")
    for passed, span in enumerate([next_round, lambda it: begin_next_encounter(it, rules), lambda it: it.gm.rest()]):
        span(fight)
        assert gauge(fight, "mana") == (3 if passed >= back else 1)


SHAPES = {
    ("cone", 15, (4, 3)): ".......|.......|.....xx|...Axxx|.....xx|.......|.......",
    ("cone", 15, (2, 4)): ".......|.......|.......|...A...|xxx....|xxx....|xxx....",
    ("line", 15, (6, 4)): ".......|.......|.......|...Ax..|.....xx|.......|.......",
    ("line", 30, (3, 2)): ".......|.......|...x...|...A...|.......|.......|.......",
    ("square", 10, (0, 4)): ".......|.......|.......|...A...|xx.....|xx.....|.......",
    ("square", 15, (4, 1)): "....xx.|....xx.|....xx.|...A...|.......|.......|.......",
    ("around", 5, (3, 3)): ".......|.......|..xxx..|..xAx..|..xxx..|.......|.......",
}


@pytest.mark.parametrize(("shape", "feet", "at"), SHAPES)
@rule("G25")
def test_each_shape_covers_its_tiles_and_stops_at_a_wall(shape, feet, at):
    rows = ["." * 7, "...#...", "." * 7, "...A...", *["." * 7] * 3]
    fight = caster("counter-actions", ZAP, "\n".join(map(" ".join, rows)))
    tiles = area(fight.table, at, feet, shape, fight.state.fighters["ada"])
    drawn = ["".join("A" if (x, y) == (3, 3) else ".x"[(x, y) in tiles] for x in range(7)) for y in range(7)]
    assert "|".join(drawn) == SHAPES[shape, feet, at]


def test_a_cone_is_shown_only_from_somebody():
    with pytest.raises(Rejected, match="say whose it is"):
        area(caster("counter-actions", ZAP).table, (1, 0), 15, "cone")


@both_games
@pytest.mark.parametrize("shape", ["burst", "square", "cone", "line"])
def test_a_tile_has_a_warning_just_if_the_area_would_catch_an_ally(rules, shape):
    fight = caster(rules, ZAP | {"range": 15, "area": {"shape": shape, "size": 10}}, "A . . .\n. . C .\n. # . B")
    for tile in option(fight).fields[0].choices:
        tried = fight.branch()
        tried.ada.ability(name="it", at=tile.value)
        assert bool(tile.warning) == bool({"ada", "cora"} & set(lost(tried))), tile


@both_games
def test_an_area_around_its_owner_is_not_aimed_and_spares_those_whom_it_does_not_affect(rules):
    bellow = ZAP | {"area": {"shape": "around", "size": 10}}
    assert option(caster(rules, bellow, "A C B D")).warning == "It would catch Cora."
    fight = caster(rules, bellow | {"affects": {"is": "enemy"}}, "A C B D")
    assert (option(fight).fields, option(fight).warning, option(fight).around) == ((), None, 10)
    fight.ada.ability(name="it")
    assert lost(fight) == {"bram": 2}


@both_games
def test_a_target_who_gets_away_is_left_out_and_the_others_are_not(rules):
    shove = {"when": "declared", "automatic": True, "if": {"subject": ME, "tags": ["fire"]}}
    shove["effects"] = [{"do": "move", "how": "push", "to": "actor", "feet": 5}]
    both = ZAP | {"targets": 2, "range": 10, "tags": ["fire"]}
    fight = yard(rules, {"it": both, "shove": shove}, ". A B D", ada=["it"], bram=["shove"])
    fight.ada.ability(name="it", targets=["bram", "dov"])
    assert (fight.ada.at, lost(fight)) == ((0, 0), {"bram": 2})


@both_games
def test_a_readied_ability_takes_its_mana_and_its_use_when_it_fires(rules):
    ability = ZAP | {"pay": {POOL[rules]: 1, "mana": 2}, "uses": {"count": 1, "per": "rest"}}
    house = {"readied_actions": True} if rules == "action-points" else {}
    fight = caster(rules, ability, "A . B", house_rules=house)
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "ability", "name": "it"})
    assert gauge(fight, "mana") == 10
    fight.bram.move(path=[(1, 0)])
    assert (gauge(fight, "mana"), lost(fight)) == (8, {"bram": 2})


@both_games
def test_an_item_with_effects_is_used_up_unless_it_has_uses(rules):
    items = {"flask": ZAP | {"range": 20, "area": 5}, "wand": ZAP | {"range": 20, "uses": {"count": 1, "per": "rest"}}}
    fight = yard(rules, {}, "A . . B D", items=items, ada={"belt": ["flask", "wand"]})
    fight.ada.use(item="flask", at=(3, 0))
    fight.ada.use("bram", item="wand")
    assert lost(fight) == {"bram": 4, "dov": 2}
    assert (option(fight, "use").label, option(fight, "use").refused[-6:]) == ("Use wand", "(G24).")


@pytest.mark.parametrize(
    ("keys", "actions"), [({"heal": "1"}, 2), (ZAP, 0), (ZAP | {"actions": 2}, 2), ({"pay": {"essence": 1}}, 0)]
)
def test_actions_that_are_not_written_cost_nothing_beside_the_shared_keys(keys, actions):
    fight = caster("counter-actions", keys)
    fight.ada.ability("bram", name="it")
    assert fight.ada.actions == 3 - actions


@pytest.mark.parametrize(("pay", "asked"), [({"actions": 1}, None), ({"essence": 1}, ("ada", "reaction"))])
def test_only_a_reaction_that_is_paid_from_the_pool_is_barred_on_ones_own_turn(pay, asked):
    again = ZAP | {"when": "harmed", "if": {"actor": ME}, "pay": pay}
    fight = yard("counter-actions", {"again": again}, ada=["prick", "again"])
    fight.ada.ability("bram", name="prick")
    assert fight.waiting == asked


def test_a_long_spell_lands_at_the_rank_that_was_paid_for():
    slow = {"rounds": 2, "essence": 2, "per_rank": {"dice": "3"}} | ZAP
    fight = caster("counter-actions", slow, "A B")
    fight.ada.ability("bram", name="it", rank=3)
    fight.bram.end_turn()
    fight.ada.ability("bram", name="it")
    assert (fight.ada.essence, lost(fight)) == (6, {"bram": 8})


def test_a_part_of_a_special_move_cannot_be_used_by_itself():
    fight = caster("action-points", {"damage": 2})
    with pytest.raises(Refusal, match="knows no such ability"):
        fight.ada.ability("bram", name="it")


@both_games
def test_what_the_gm_allows_is_not_stopped_as_it_lands(rules):
    fight = caster(rules, ZAP | {"affects": {"is": "enemy"}, "if": {"at_least": {"me.mana": 11}}})
    with pytest.raises(Refusal):
        fight.ada.ability("cora", name="it")
    (allow,) = [one for one in fight.options("gm") if one.step["do"] == "allow"]
    fight.take(fight.command("gm", allow.step))
    assert lost(fight) == {"cora": 2}


def test_a_readied_ability_that_is_lost_meanwhile_fizzles():
    fight = caster("counter-actions", ZAP | {"actions": 1}, "A . B")
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "ability", "name": "it"})
    fight.gm.edit("ada", key="abilities", to="prick")
    fight.bram.move(path=[(1, 0)])
    assert (fight.bram.at, lost(fight)) == ((1, 0), {})


@both_games
def test_an_attack_with_the_weapon_in_hand_reaches_as_far_as_that_does(rules):
    fight = caster(rules, {"effects": [{"do": "attack", "times": 2}]}, "A B D")
    assert [one.value for one in option(fight).fields[0].choices] == ["bram"]


def test_a_game_that_knows_nothing_of_abilities_has_them(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "omens", Omens())
    ada = {"spells": ["zap"], "belt": ["flask"], "gauges": MANA}
    spell = ZAP | {"pay": {"mana": 4}}
    fight = arena("A B", "omens", spells={"zap": spell}, items={"flask": ZAP}, ada=ada)
    fight.ada.cast("bram", spell="zap")
    fight.ada.use("bram", item="flask")
    assert (gauge(fight, "mana"), lost(fight)) == (6, {"bram": 4})


@both_games
def test_healing_that_is_meant_for_enemies_says_nothing_of_their_health(rules):
    fight = caster(rules, {"affects": {"is": "enemy"}, "effects": [{"do": "heal", "amount": 1}]}, "A B")
    assert [(one.value, one.warning) for one in option(fight).fields[0].choices] == [("bram", None)]


@both_games
def test_a_boss_acts_between_turns_until_its_own_gauge_is_empty(rules):
    lash = ZAP | {"when": "turn_end", "if": {"not": {"actor": ME}}, "pay": {"tempo": 1}, "range": 5}
    fight = caster(rules, lash, sheet={"gauges": {"tempo": {"most": 2, "refills": "turn_start"}}})
    fight.ada.end_turn()
    for who in ("bram", "cora"):
        fight[who].end_turn()
        fight.ada.ability("bram", name="it")
    fight.dov.end_turn()
    assert (fight.waiting, fight.turn, gauge(fight, "tempo"), lost(fight)) == (None, "ada", 2, {"bram": 4})
