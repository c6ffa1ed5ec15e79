"""Conditions as data: what a combatant bears, what that changes and forbids, how long it lasts, and zones."""

import pytest

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.bearing import bears
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.filters import CreatureFilter
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.occasions import Context
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from counterturn_server.preparing.review import review_sheet
from tests.support.arena import arena, refused

pytestmark = pytest.mark.parametrize("rules", ["action-points", "counter-actions"])

SLOWED = {"slowed": {"modifiers": [{"on": "speed", "scale": "half"}]}}
PATCH = {"do": "zone", "condition": "slowed", "area": {"shape": "square", "size": 15}}


def applying(condition, **keys):
    return {"effects": [{"do": "apply", "condition": condition, **keys}]}


def automatic(when, effects, test=None, **keys):
    return {"when": when, "automatic": True, "if": test or {"actor": {"is": "me"}}, "effects": effects, **keys}


def table(rules, drawing="A B C D", conditions=SLOWED, granted=None, sheets=None, **abilities):
    """Ada and Cora have the abilities. Nobody takes up an optional reaction of the game's own."""
    never = ("defense", "counter") if rules == "action-points" else ("advantage_attack", "feint", "protect")
    cast = {who: {"orders": dict.fromkeys(never, "never")} for who in ("ada", "bram", "cora", "dov")}
    cast = {who: sheet | (sheets or {}).get(who, {}) for who, sheet in cast.items() if who[0].upper() in drawing}
    for who in cast.keys() & {"ada", "cora"}:
        cast[who]["abilities"] = list(abilities)
    return arena(drawing, rules, conditions=conditions, abilities=abilities | (granted or {}), **cast)


def borne(fight, who):
    return {it.id: it.stacks for it in bears(fight.state, fight.state.fighters[who])}


def end_turns(fight, count=1):
    for _ in range(count):
        fight[fight.turn].end_turn()


def health(fight, who):
    one = fight.state.fighters[who]
    return one.gauges[fight.system.health.gauge(one)]


def pool(fight, who):
    return fight.state.fighters[who].gauges[fight.system.economy.pool]


def fell(fight, who):
    fight.gm.death(who)


@pytest.mark.parametrize(
    ("lasting", "turns"),
    [
        ({"until": "this_turn"}, 1),
        ({"until": "next_turn_starts"}, 1),
        ({"until": "next_turn_ends"}, 2),
        ({"until": "this_round"}, 4),
        ({"until": "next_turn_starts", "of": "source"}, 4),
        ({"until": "next_turn_ends", "of": "source"}, 5),
        ({"rounds": 2}, 6),
        ({"rounds": 2, "of": "source"}, 9),
        ({"ends_on": {"when": "turn_end", "if": {"actor": {"is": "enemy", "not": {"is": "source"}}}}}, 3),
    ],
)
def test_a_condition_lasts_for_just_so_many_turns(rules, lasting, turns):
    fight = table(rules, slow=applying("slowed", **lasting))
    fight.ada.ability("bram", name="slow")
    end_turns(fight, turns - 1)
    assert "slowed" in fight.bram.conditions
    end_turns(fight)
    assert borne(fight, "bram") == {}


def test_a_duration_runs_out_by_rounds_when_whoever_counts_it_is_down(rules):
    fight = table(rules, slow=applying("slowed", until="next_turn_ends", of="source"))
    fight.ada.ability("bram", name="slow")
    fell(fight, "ada")
    end_turns(fight, 5)
    assert (fight.round, borne(fight, "bram")) == (2, {"slowed": 1})
    end_turns(fight)
    assert borne(fight, "bram") == {}


def test_each_application_keeps_its_timer_and_stacks_stop_at_the_most(rules):
    chill = {"chill": {"stacks": 3, "modifiers": [{"on": "pool", "amount": -1, "if": {"at_least": {"stacks": 3}}}]}}
    fight = table(rules, "A B", chill, brief=applying("chill", until="next_turn_ends"), long=applying("chill", times=2))
    full = fight.system.economy.full(fight.state.fighters["bram"], fight.system.economy.pool)
    fight.ada.ability("bram", name="brief")
    fight.ada.ability("bram", name="brief")
    fight.ada.ability("bram", name="long")
    assert borne(fight, "bram") == {"chill": 3}
    assert fight.system.economy.full(fight.state.fighters["bram"], fight.system.economy.pool) == full - 1
    end_turns(fight, 4)
    assert borne(fight, "bram") == {"chill": 2}
    assert fight.system.economy.full(fight.state.fighters["bram"], fight.system.economy.pool) == full


def test_a_source_sustains_one_thing_for_all_its_targets_until_it_goes_down(rules):
    fight = table(rules, hymn=applying("slowed", sustained=True) | {"targets": 2})
    fight.ada.ability(name="hymn", targets=["bram", "cora"])
    assert borne(fight, "bram") == borne(fight, "cora") == {"slowed": 1}
    fight.ada.ability("dov", name="hymn")
    assert [who for who in fight.state.fighters if borne(fight, who)] == ["dov"]
    end_turns(fight, 2)
    fight.cora.ability("dov", name="hymn")
    fell(fight, "ada")
    assert borne(fight, "dov") == {"slowed": 1}
    fight.gm.remove("cora")
    assert borne(fight, "dov") == {}


def test_a_hold_roots_and_hurts_until_its_holder_steps_away(rules):
    squeeze = automatic("turn_start", [{"do": "damage", "to": "me", "amount": 3}], {"actor": {"is": "source"}})
    coiled = {"coiled": {"forbids": ["moving"], "grants": ["squeeze"]}}
    fight = table(rules, ". A B .", coiled, {"squeeze": squeeze}, coil=applying("coiled", held=True))
    full = health(fight, "bram")
    fight.ada.ability("bram", name="coil")
    end_turns(fight)
    with refused("G13"):
        fight.bram.move(path=[(3, 0)])
    end_turns(fight)
    assert health(fight, "bram") == full - 3
    fight.ada.move(path=[(0, 0)])
    end_turns(fight)
    fight.bram.move(path=[(3, 0)])
    end_turns(fight)
    assert health(fight, "bram") == full - 3


def test_a_repeated_check_ends_a_condition_as_a_turn_ends(rules):
    fight = table(rules, "A B", slow=applying("slowed", repeat={"with": "grit", "difficulty": "5+rank"}))
    fight.ada.ability("bram", name="slow")
    end_turns(fight)
    fight.bram.end_turn(dice=[5])
    assert borne(fight, "bram") == {"slowed": 1}
    end_turns(fight)
    fight.bram.end_turn(dice=[6])
    assert borne(fight, "bram") == {}


def test_an_included_condition_is_the_games_own_and_goes_with_the_one_that_includes_it(rules):
    fight = table(rules, "A . B", {"asleep": {"includes": ["prone"]}})
    fight.gm.condition("ada", name="asleep")
    assert has(fight.state.fighters["ada"], "prone")
    with refused("G13"):
        fight.ada.move(path=[(1, 0)])
    with refused("G13"):
        fight.ada.stand()
    with refused("GM"):
        fight.gm.lift("ada", name="prone")
    fight.gm.lift("ada", name="asleep")
    fight.ada.move(path=[(1, 0)])


def test_immunity_by_id_or_tag_keeps_a_condition_off_and_ends_one_that_is_there(rules):
    conditions = {"cowed": {"tags": ["fear"]}, "bold": {"immune": ["fear", "prone"]}}
    fight = table(rules, "A B", conditions, cow=applying("cowed"))
    fight.ada.ability("bram", name="cow")
    fight.gm.condition("bram", name="bold")
    fight.gm.condition("bram", name="prone")
    fight.ada.ability("bram", name="cow")
    assert borne(fight, "bram") == {"bold": 1}
    assert "Bram is immune to cowed" in fight.told("party", last=1)[-1]


def test_a_condition_forbids_acting_or_a_tag_but_never_ending_the_turn(rules):
    conditions = SLOWED | {"dazed": {"forbids": ["acting"]}, "hushed": {"forbids": ["song"]}}
    conditions["meek"] = {"forbids": ["attack"]}
    fight = table(rules, ". A B", conditions, sing=applying("slowed") | {"tags": ["song"]}, glare=applying("slowed"))
    fight.gm.condition("ada", name="hushed")
    with refused("G13"):
        fight.ada.ability("bram", name="sing")
    fight.ada.ability("bram", name="glare")
    fight.gm.condition("ada", name="meek")
    with refused("G13"):
        fight.ada.attack("bram")
    fight.gm.lift("ada", name="meek")
    fight.gm.condition("ada", name="dazed")
    with refused("G13"):
        fight.ada.attack("bram")
    assert {option.step["do"] for option in fight.options("ada") if not option.refused} == {"move", "end_turn"}
    fight.ada.end_turn()


@pytest.mark.parametrize(("who", "deed"), [("ada", "provoking"), ("bram", "reacting"), ("bram", "acting")])
def test_a_step_draws_no_prompt_where_provoking_or_reacting_is_forbidden(rules, who, deed):
    snare = applying("slowed") | {"when": "leaving"}
    conditions = SLOWED | {"barred": {"forbids": [deed]}}
    fight = table(rules, ". A B", conditions, {"snare": snare}, {"bram": {"abilities": ["snare"]}})
    fight.gm.condition(who, name="barred")
    fight.ada.move(path=[(0, 0)])
    assert bool(fight.waiting) == (deed == "acting")


def test_an_aura_follows_both_creatures_and_stops_while_its_bearer_is_down(rules):
    dread = SLOWED | {"dread": {"aura": {"size": 10, "affects": {"is": "enemy"}, "condition": "slowed"}}}
    fight = table(rules, "C A . . B .", dread, sheets={"ada": {"traits": ["dread"]}})
    fight.ada.move(path=[(2, 0)])
    assert [fight[who].conditions for who in ("ada", "bram", "cora")] == [[], ["slowed"], []]
    assert fight.told("foes", last=1)[-1] == "Bram is slowed."
    assert "dread" not in str(fight.view("foes"))
    end_turns(fight)
    fight.bram.move(path=[(5, 0)])
    assert borne(fight, "bram") == {}
    fight.gm.undo()
    assert borne(fight, "bram") == {"slowed": 1}
    fell(fight, "ada")
    assert borne(fight, "bram") == {}


def test_a_zone_bites_once_a_turn_however_often_it_is_entered(rules):
    harm = [{"do": "damage", "to": "me", "amount": 2, "type": "cold"}]
    granted = {"bite": automatic("enters", harm, uses={"count": 1, "per": "turn"})}
    rime = {"effects": [{"do": "zone", "condition": "rime"}], "area": {"shape": "square", "size": 15}}
    fight = table(rules, "A . . B . . . .", {"rime": {"grants": ["bite"]}}, granted, rime=rime)
    full = health(fight, "bram")
    fight.ada.ability(name="rime", at=(5, 0))
    end_turns(fight)
    fight.bram.move(path=[(4, 0), (5, 0), (4, 0), (3, 0), (4, 0)])
    assert health(fight, "bram") == full - 2
    end_turns(fight, 2)
    fight.bram.move(path=[(5, 0)])
    assert health(fight, "bram") == full - 2
    fight.bram.move(path=[(4, 0), (3, 0), (4, 0)])
    assert health(fight, "bram") == full - 4


@pytest.mark.parametrize("ending", ["time", "fall", "removal", "lift", "ruling"])
def test_a_zone_ends(rules, ending):
    patch = {"effects": [PATCH | {"until": "next_turn_starts", "sustained": True}]}
    fight = table(rules, "A . . B", patch=patch, thaw={"effects": [{"do": "lift", "condition": "slowed"}]})
    fight.ada.ability("bram", name="patch")
    assert (len(fight.state.zones), borne(fight, "bram")) == (1, {"slowed": 1})
    {
        "time": lambda: end_turns(fight, 2),
        "fall": lambda: fell(fight, "ada"),
        "removal": lambda: fight.gm.remove("ada"),
        "lift": lambda: fight.ada.ability("bram", name="thaw"),
        "ruling": lambda: fight.gm.lift_zone(name="slowed", at=(3, 0)),
    }[ending]()
    assert (fight.state.zones, borne(fight, "bram")) == ((), {})


def test_a_side_knows_only_the_zones_that_it_sees_and_that_are_no_secret(rules):
    conditions = SLOWED | {"mined": {"secret": True}}
    around = {"area": {"shape": "around", "size": 5}}
    lay = {"effects": [PATCH | around, PATCH | around | {"condition": "mined"}]}
    walled, open_ground = (table(rules, drawing, conditions, lay=lay) for drawing in ("A . # B", "A . . B"))
    for fight, seen in ((walled, []), (open_ground, ["slowed"])):
        fight.ada.ability(name="lay")
        assert [zone.condition for zone in known(fight.state, "foes").zones] == seen
        assert len(known(fight.state, "party").zones) == 2
        assert "mined" not in f"{fight.told('foes')}{fight.view('foes')}".lower()


def test_a_secret_condition_shows_other_sides_nothing(rules):
    conditions = {"doomed": {"secret": True, "includes": ["slowed"]}} | SLOWED
    fight = table(rules, "A B", conditions)
    before = fight.view("party").tokens
    fight.gm.condition("bram", name="doomed")
    assert (fight.told("party", last=1), fight.view("party").tokens) == ([], before)
    assert "Bram is doomed." in fight.told("foes", last=1)
    evaluator = Evaluator(fight.system, known(fight.state, "party"), Context(me="ada"))
    truths = [evaluator.fits(CreatureFilter(has=word), "bram") for word in ("doomed", "prone", "down")]
    assert truths == [None, False, False]


def test_traits_and_gear_change_scores_in_the_fight_and_in_the_figures(rules):
    conditions = {
        "quick": {"modifiers": [{"on": "pool", "amount": 2}]},
        "keen": {"modifiers": [{"on": "attack", "amount": 3}]},
    }
    weapons = {"edge": {"damage": "1", "traits": ["keen"]} | ({"kind": "light"} if rules == "action-points" else {})}
    sheet = {"traits": ["quick"], "main_hand": "edge"}
    fight = arena("A B", rules, conditions=conditions, weapons=weapons, ada=sheet, bram={"main_hand": "edge"})
    plain = arena("A B", rules)
    assert pool(fight, "ada") == pool(plain, "ada") + 2
    figures = review_sheet(fight.system, fight.state.content, sheet | {"id": "ada", "side": "party"})[1].figures
    assert figures[0].text == str(pool(fight, "ada"))
    assert ("keen", 3) in [(term.label, term.value) for term in figures[1].terms]
    fight.gm.edit("ada", key="traits", to=[])
    fight.ada.drop(hand="main")
    assert borne(fight, "ada") == {}


def test_a_change_of_speed_counts_in_the_turn_in_which_it_comes(rules):
    fight = table(rules, "A . . . . B")
    fight.gm.condition("ada", name="slowed")
    assert fight.system.movement.allowance(fight.state.fighters["ada"], 0) == 15
    fight.gm.lift("ada", name="slowed")
    assert fight.system.movement.allowance(fight.state.fighters["ada"], 0) == 30


def test_lifting_reaches_a_zone_in_its_area_that_nobody_stands_in(rules):
    thaw = {"effects": [{"do": "lift", "condition": "slowed"}], "area": {"shape": "burst", "size": 5}}
    fight = table(rules, "A . . . . . . B", patch={"effects": [PATCH], "area": PATCH["area"]}, thaw=thaw)
    fight.gm.condition("ada", name="slowed")
    fight.ada.ability(name="patch", at=(4, 0))
    assert len(fight.state.zones) == 1
    fight.ada.ability(name="thaw", at=(3, 0))
    assert (fight.state.zones, borne(fight, "ada")) == ((), {"slowed": 1})


def test_half_health_is_that_of_the_main_part(rules):
    fight = table(rules, "A B", cut={"effects": [{"do": "damage", "amount": 1}]})
    one, bloodied = fight.state.fighters["bram"], CreatureFilter(at_most={"health": "half"})
    fight.gm.set("bram", gauge=fight.system.health.gauge(one), to=health(fight, "bram") // 2 + 1)
    assert not Evaluator(fight.system, fight.state, Context(me="ada")).fits(bloodied, "bram")
    fight.ada.ability("bram", name="cut")
    assert Evaluator(fight.system, fight.state, Context(me="ada")).fits(bloodied, "bram")
    assert Evaluator(fight.system, known(fight.state, "party"), Context(me="ada")).fits(bloodied, "bram") is None


@pytest.mark.parametrize(("path", "rushed"), [([1, 2, 3, 4], True), ([1, 0, 1, 2, 3, 4], True), ([2, 3, 4], False)])
def test_moved_counts_the_last_straight_run_for_one_attack(rules, path, rushed):
    rush = automatic("hit", applying("slowed", to="subject")["effects"], {"me": {"at_least": {"moved": 20}}})
    fight = table(rules, "A . . . . B" if rushed else ". A . . . B", rush=rush)
    full = pool(fight, "ada")
    fight.ada.move(path=[(x, 0) for x in path])
    for expected in (rushed, False):
        fight.gm.modifier("ada", label="sure", on="attack", amount=99)
        fight.gm.set("ada", gauge=fight.system.economy.pool, to=full)
        fight.ada.attack("bram", dice=None)
        assert ("slowed" in borne(fight, "bram")) == expected
        if expected:
            fight.gm.lift("bram", name="slowed")


def test_a_summoned_creature_leaves_when_its_time_is_up_or_its_summoner_falls(rules):
    call = {"effects": [{"do": "summon", "template": "goblin", "rounds": 1, "sustained": True}]}
    fight = table(rules, ". A . . B", call=call)
    fight.ada.ability(name="call")
    other = fight.branch()
    end_turns(fight)
    assert len(fight.state.fighters) == 3
    end_turns(fight)
    fell(other, "ada")
    assert [(list(it.state.fighters), it.turn) for it in (fight, other)] == [(["ada", "bram"], "bram")] * 2


def test_only_lasting_conditions_and_traits_go_on_to_the_next_encounter(rules):
    conditions = SLOWED | {"cursed": {"tags": ["lasting"]}, "tough": {}}
    fight = table(rules, "A B", conditions, sheets={"ada": {"traits": ["tough"]}})
    for name in ("slowed", "cursed"):
        fight.gm.condition("ada", name=name)
    fight.gm.end_encounter()
    setup = arena("A . B", rules).entries[0][1].step.setup
    fight.host(next_encounter_step(fight.system, fight.table, setup, setup.content))
    assert borne(fight, "ada") == {"cursed": 1, "tough": 1}


def test_a_trait_is_not_named_in_the_terms_of_another_sides_rolls(rules):
    ons = ("attacked", "guard", "damage_taken")
    conditions = {"xyzzy": {"modifiers": [{"on": on, "amount": 1} for on in ons]}}
    fight = table(rules, "A B", conditions, sheets={"bram": {"traits": ["xyzzy"]}})
    fight.gm.modifier("ada", label="sure", on="attack", amount=99)
    fight.ada.attack("bram", dice=None)
    lines = narrate(fight.system, *fight.entries[-1], Audience("party")).lines
    attack = next(line.roll for line in lines if line.roll)
    assert (1, "G13") in [(term.value, term.rule) for term in attack.terms]
    assert "xyzzy" not in str(lines).lower()


def test_lifting_by_a_tag_ends_every_condition_that_has_it(rules):
    conditions = SLOWED | {"cowed": {"tags": ["fear"]}, "shaken": {"tags": ["fear"]}}
    fight = table(rules, "A B", conditions, rally={"effects": [{"do": "lift", "tag": "fear", "to": "me"}]})
    for name in conditions:
        fight.gm.condition("ada", name=name)
    fight.ada.ability(name="rally")
    assert borne(fight, "ada") == {"slowed": 1}
