"""What the bot does with abilities that it has never met, and when it readies, charges and aims."""

import asyncio
import json

import pytest

from counterturn_projections.json_values import json_value
from counterturn_projections.views.map_queries import routes
from counterturn_server.cli.simulating import _charts
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.simulation import forecast
from counterturn_server.systems import SYSTEMS
from tests.bot.playing import arena, deeds, play, standing_sides, turn, wish, wish_of_a_client
from tests.support.arena import Fight

AP, CA, FIFTH = "action-points", "counter-actions", "srd5"
both = pytest.mark.parametrize("rules", SYSTEMS)
SWORD = {"main_hand": "sword"}
MOST_OF_A_TURN = {AP: {"ap": 14}, CA: {"actions": 2}, FIFTH: {"action": 1}}
HARM = {"do": "damage", "amount": 9}
ON_ME = {"subject": {"is": "me"}}
CONDITIONS = {
    "keen": {"modifiers": [{"on": "attack", "luck": "lucky"}]},
    "numb": {"forbids": ["acting"]},
    "embers": {"grants": ["sear"]},
    "fireproof": {"immune": ["fire"]},
}
SEAR = {"when": "turn_end", "automatic": True, "if": {"actor": {"is": "me"}}, "effects": [HARM | {"type": "fire"}]}


def with_knack(drawing, rules, *effects, who="ada", others=None, sheets=None, **keys):
    """A fight in which one combatant has the ability `knack`. It costs most of a turn, unless it is a reaction."""
    pay = {} if "when" in keys else MOST_OF_A_TURN[rules]
    abilities = {"knack": {"pay": pay, "effects": effects, **keys}, "sear": SEAR, **(others or {})}
    sheets = dict(sheets or {})
    sheets[who] = {"abilities": ["knack"], "gauges": {"mana": {"most": 3}}} | sheets.get(who, {})
    return arena(drawing, rules, abilities=abilities, conditions=CONDITIONS, **sheets)


def uses(fight, thrifty=False):
    """The bot's step if that is the knack, which a client must come to as well."""
    step = json_value(wish(fight, thrifty))
    assert step == json_value(wish_of_a_client(fight, thrifty))
    return step if step.get("name") == "knack" else None


def health(fight, who):
    return fight.system.health.vitality(fight.state.fighters[who])


@both
@pytest.mark.parametrize("shape", ["burst", "square", "cone", "line", "around"])
def test_it_aims_any_area_at_the_most_enemies(rules, shape):
    size = {"burst": 5, "square": 10}.get(shape, 15)
    fight = with_knack(". . . .\nA . B D\n. . . .", rules, HARM, area={"shape": shape, "size": size})
    assert uses(fight)
    play(fight)
    assert [health(fight, who) < 1 for who in ("ada", "bram", "dov")] == [False, True, True]


@both
@pytest.mark.parametrize("shape", ["cone", "line", "around"])
def test_it_spares_an_ally_unless_the_area_does_or_the_ally_is_immune(rules, shape):
    def wanted(area, **cora):
        area |= {"shape": shape, "size": 15}
        return uses(with_knack("A C B D", rules, HARM | {"type": "fire"}, area=area, sheets={"cora": cora}))

    assert not wanted({})
    assert wanted({"affects": {"is": "enemy"}})
    assert wanted({}, traits=["fireproof"])


@both
def test_it_names_several_targets_or_one_several_times(rules):
    assert sorted(uses(with_knack("A C . B D", rules, HARM, targets=3))["targets"]) == ["bram", "dov"]
    assert uses(with_knack("A C . B", rules, HARM, targets=3, repeated=True))["targets"] == ["bram"] * 3


@both
@pytest.mark.parametrize(("dice", "rank"), [("2d6", 3), (0, 1)])
def test_it_pays_for_a_higher_rank_if_that_does_more(rules, dice, rank):
    assert uses(with_knack("A . . B", rules, HARM, pay={"mana": 1}, per_rank={"dice": dice}))["rank"] == rank


@both
def test_it_helps_friends_and_hinders_enemies_but_neither_twice(rules):
    for condition, bearers in (("keen", ["ada", "cora"]), ("numb", ["bram", "dov"])):
        fight = with_knack("A C . B D", rules, {"do": "apply", "condition": condition}, pay={})
        assert sorted(step["target"] for step in turn(fight) if step["do"] == "ability") == bearers


@both
def test_it_keeps_up_what_it_sustains(rules):
    fight = with_knack("A . B D", rules, {"do": "apply", "condition": "numb", "sustained": True}, pay={})
    assert deeds(turn(fight)).count("ability") == 1


@both
def test_it_heals_itself_only_when_badly_hurt_and_takes_temporary_health_once(rules):
    fight = with_knack("A . . B", rules, {"do": "heal", "amount": 8, "to": "me"})
    assert not uses(fight)
    while health(fight, "ada") > 0.3:
        fight.gm.damage("ada", amount=2)
    assert uses(fight)
    fight = with_knack("A . . B", rules, {"do": "heal", "amount": 8, "to": "me", "temporary": True}, pay={})
    assert deeds(turn(fight)).count("ability") == 1


@both
def test_it_summons_a_few_and_plays_them(rules):
    field = ". . . . .\nA . . . B\n. . . . ."
    fight = with_knack(field, rules, {"do": "summon", "template": "wolf"}, pay={})
    turn(fight)
    assert sum(one.summoner == "ada" for one in fight.state.fighters.values()) == 3
    assert fight.state.fighters[fight.turn].summoner == "ada"
    assert {"attack", "specialty", "ability"} & set(deeds(turn(fight)))


@both
def test_a_thrifty_bot_uses_only_what_comes_back_by_itself(rules):
    assert uses(with_knack("A . B", rules, HARM, recharge=5), thrifty=True)
    assert not uses(with_knack("A . B", rules, HARM, uses={"count": 1, "per": "rest"}), thrifty=True)
    assert not uses(with_knack("A . B", rules, HARM, pay={"mana": 1}), thrifty=True)


@both
def test_it_throws_an_item_that_has_effects(rules):
    items = {"bomb": {"range": 30, "area": 5, "effects": [HARM]}}
    assert wish(arena("A . . B D", rules, items=items, ada={"belt": ["bomb"]}))["item"] == "bomb"


@both
def test_it_chooses_the_better_of_two_abilities(rules):
    others = {"weak": {"effects": [HARM | {"amount": 1}]}, "strong": {"effects": [HARM]}}
    fight = with_knack("A . B", rules, {"do": "use", "one_of": ["weak", "strong"]}, others=others)
    play(fight)
    assert play(fight) == {"do": "choose", "name": "strong", "target": "bram"}


@both
def test_an_archer_teleports_away_from_an_enemy_and_stays_away(rules):
    blink = {"do": "move", "how": "teleport", "feet": 20, "to": "me"}
    fight = with_knack(". . . . A B", rules, blink, pay={}, sheets={"ada": {"main_hand": "longbow"}})
    assert deeds(turn(fight)).count("go") == 1
    assert fight.ada.at[0] <= 1


@both
@pytest.mark.parametrize(("die", "used"), [(9, True), (1, False)])
def test_it_wards_only_against_an_attack_that_would_hit(rules, die, used):
    condition = "shielded" if rules == FIFTH else "shimmering_ward"
    ward = {"do": "apply", "condition": condition, "to": "me", "until": "next_turn_starts"}
    sheets = {"ada": SWORD, "bram": {"orders": {AP: {"defense": "never"}, CA: {"feint": "never"}, FIFTH: {}}[rules]}}
    sheets |= {"house_rules": {"undefended_score": 8}} if rules == AP else {}
    fight = with_knack("A B", rules, ward, who="bram", sheets=sheets, when="rolled", **{"if": ON_ME})
    fight.ada.attack("bram", dice={AP: [die * 2], CA: [die, 5], FIFTH: [die]}[rules])
    assert fight.waiting == ("bram", "reaction")
    assert bool(uses(fight)) == used


@both
@pytest.mark.parametrize(("who", "used"), [("bram", True), ("cora", False)])
def test_it_cancels_an_enemys_spell_but_not_a_friends(rules, who, used):
    sheets = {"ada": {"abilities": ["zap"]}}
    others = {"zap": {"effects": [HARM]}}
    fight = with_knack("A C . B", rules, {"do": "cancel"}, who=who, others=others, sheets=sheets, when="declared")
    fight.ada.ability(name="zap", target="bram")
    assert fight.waiting == (who, "reaction")
    assert bool(uses(fight)) == used


@both
def test_it_strikes_between_turns(rules):
    fight = with_knack("A B", rules, HARM, who="bram", when="turn_end")
    fight.ada.end_turn()
    assert uses(fight)["target"] == "ada"


def with_embers(drawing, rules, at, size=5, **ada):
    """A fight in which Bram has laid harmful ground, and it is Ada's turn."""
    zone, area = {"do": "zone", "condition": "embers"}, {"shape": "square", "size": size}
    fight = with_knack(drawing, rules, zone, who="bram", area=area, range=60, sheets={"ada": SWORD | ada})
    fight.ada.end_turn()
    fight.bram.ability(name="knack", at=at)
    fight.bram.end_turn()
    return fight


@both
def test_it_lays_harmful_ground_under_an_enemy(rules):
    fight = with_knack("A . . . B .", rules, {"do": "zone", "condition": "embers"}, area=5)
    assert uses(fight)["at"] == [4, 0]


@both
@pytest.mark.parametrize(("traits", "warned"), [([], (((2, 0), "embers"),)), (["fireproof"], ())])
def test_a_route_names_the_ground_that_would_harm_this_mover(rules, traits, warned):
    fight = with_embers("A . . . . B", rules, (2, 0), traits=traits)
    found = {way.path[-1]: way for way in routes(fight.system, fight.table, fight.table.seats["gm"], "ada", ())}
    assert (found[1, 0].hazards, found[3, 0].hazards) == ((), warned)


@both
@pytest.mark.parametrize(("below", "crosses"), [(". . . . .", False), ("# # # # #", True)])
def test_it_crosses_harmful_ground_only_if_there_is_no_way_round(rules, below, crosses):
    fight = with_embers(f"A . . . B\n{below}", rules, (2, 0))
    steps = turn(fight)
    if fight.ada.at[0] < 3:
        fight.bram.end_turn()
        steps += turn(fight)
    assert fight.ada.at[0] >= 3
    assert any((2, 0) in step.get("path", ()) for step in steps) == crosses


@both
def test_an_archer_steps_off_harmful_ground(rules):
    fight = with_embers(". A . . . B", rules, (1, 0), main_hand="longbow")
    turn(fight)
    assert fight.ada.at != (1, 0)


@both
def test_it_readies_an_attack_for_an_enemy_who_is_about_to_come(rules):
    house = {"readied_actions": True} if rules == AP else {}
    fight = arena("A . . . B", rules, house_rules=house, ada=SWORD | {"speed": 0})
    ready = turn(fight)[-1]
    assert (ready["do"], ready["when"]["kind"], ready["then"]["do"]) == ("ready", "in_reach", "attack")
    assert "ready" not in deeds(turn(arena("A" + " ." * 20 + " B", rules, house_rules=house, ada=SWORD | {"speed": 0})))


@pytest.mark.parametrize(("skill", "first"), [(0, ["charge"]), (6, ["move", "called_shot"])])
def test_the_unskilled_charge_and_the_skilled_make_called_shots(skill, first):
    fight = arena("A . . . B", CA, ada={"main_hand": "maul", "skills": {"two_handed": skill}})
    assert [step.get("kind", step["do"]) for step in turn(fight)][: len(first)] == first


@pytest.mark.parametrize(("skill", "knocks_out", "part"), [(3, True, "head"), (0, True, "torso"), (3, False, "torso")])
def test_it_aims_at_the_head_if_that_fells_sooner(skill, knocks_out, part):
    fight = arena("A B", house_rules={"head_knocks_out": knocks_out}, ada=SWORD | {"skills": {"swords": skill}})
    assert wish(fight)["part"] == part


@both
def test_it_uses_what_the_starter_casters_and_bosses_have(rules):
    wanted = {"shimmer", "snuff", "ember_darts", "hearten", "call_wolf", "brambles"}
    wanted |= {"swat_away", "searing_breath", "tail_lash", "grim_resolve"}
    healer, boss = ("mage", "black_knight") if rules == AP else ("healer", "warlock")
    party, foes = ("mage", healer, "knight"), ("hexer", "drake", "ogre", boss)
    if rules == FIFTH:
        wanted = {"shield", "counterspell", "fireball", "hellish_rebuke", "hound_breath"}
        party, foes = ("wizard_5", "cleric_5", "tiefling_rogue_3"), ("mage", "hell_hound", "ogre", "priest")
    for seed in range(24):
        combatants = [{"id": f"p{n}", "template": it, "at": [0, n]} for n, it in enumerate(party)]
        combatants += [{"id": "foe", "template": foes[seed % 4], "at": [4 + seed % 7, 1]}]
        file = {"rules": rules, "map": "............\n" * 4, "combatants": combatants}
        fight = Fight(parse_encounter(json.dumps(file), "json"), seed)
        fight.gm.start(dice=None)
        while wanted and len(standing_sides(fight)) > 1 and fight.round <= 3:
            step = play(fight)
            wanted.discard(step.get("spell") or step.get("name"))
    assert not wanted


def test_a_forecast_goes_on_without_the_gm_and_says_so():
    file = """
        rules = "counter-actions"
        map = "...."
        abilities.gulp.pay = { actions = 2 }
        abilities.gulp.effects = [{ do = "damage", amount = 9 }, { do = "ask_gm", text = "Is it swallowed?" }]
        combatants = [
            { id = "toad", side = "foes", at = [0, 0], abilities = ["gulp"] },
            { id = "ada", side = "party", at = [3, 0] },
        ]
    """
    result = asyncio.run(forecast(parse_encounter(file, "toml").setup, 2, 1, cores=1))
    assert (result.left_to_gm, result.stalemate.value) == (("gulp",), 0)
    assert list(_charts(result))[-1] == "  What these leave to the GM was skipped: gulp."
