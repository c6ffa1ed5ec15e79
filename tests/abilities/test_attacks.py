"""Attacks and checks that abilities make, and the moments at which abilities can change them."""

from types import SimpleNamespace

import pytest
from msgspec import convert, to_builtins
from msgspec.structs import replace

from counterturn_domain.engine.model.content import Content, HouseRules, Setup
from counterturn_domain.engine.model.stack import StoredFrame
from counterturn_domain.grid.board import drawn
from counterturn_domain.values import OneOf
from tests.rules import omens
from tests.support.arena import Fight, arena
from tests.support.armory import rule

AP, CA = "action-points", "counter-actions"
BOTH = pytest.mark.parametrize("rules", [AP, CA])
OLD_KEYS = ("stage", "who", "chain", "kept", "strike")
ME = {"is": "me"}
ANY_ROLL = {"feint": "any_roll"}
AT_ME = {"subject": ME, "tags": ["attack"]}
BY_ME = {"actor": ME}
WEAPON = {AP: {"kind": "one_handed", "damage": "1d6", "ap": 1}, CA: {"damage": "1d6"}}
CONDITIONS = {
    "warded": {"modifiers": [{"on": "guard", "amount": 5}]},
    "blessed": {"modifiers": [{"on": "attack", "amount": "1d4"}, {"on": "check", "amount": "1d4"}]},
    "exposed": {"modifiers": [{"on": "attacked", "amount": 2}]},
    "fireproof": {"modifiers": [{"on": "damage_taken", "scale": "half", "if": {"tags": ["fire"]}}]},
    "mob": {"modifiers": [{"on": "attack", "luck": "lucky", "if": {"subject": {"beside": {"is": "ally"}}}}]},
    "smith": {"modifiers": [{"on": "damage", "amount": 2, "if": {"tags": ["silver", "melee"]}}]},
}
BLAST = {
    "effects": [{"do": "check", "with": "luck", "difficulty": 7, "half": True, "fail": [{"do": "damage", "amount": 8}]}]
}
FANG = {"range": 5, "effects": [{"do": "attack", "with": "luck", "hit": [{"do": "damage", "amount": "1d4"}]}]}


def reaction(when, test, *effects, **more):
    return {"when": when, "if": test, "effects": list(effects), **more}


def trait(when, test, *effects):
    return reaction(when, test, *effects, automatic=True)


def fight_of(rules, drawing="A B", weapon=None, house_rules=None, **sheets):
    """Everybody holds a rod of 1d6, and nobody defends or feints unless told to. A sheet's `has` is its abilities."""
    abilities, orders = {}, {"defense": "never"} if rules == AP else {"feint": "never", "advantage_attack": "never"}
    names = {"A": "ada", "B": "bram", "C": "cora", "D": "dov"}
    cast = {who: sheets.get(who, {}) for letter, who in names.items() if letter in drawing}
    for who, sheet in cast.items():
        abilities |= (own := sheet.get("has", {}))
        plain = {key: value for key, value in sheet.items() if key != "has"}
        cast[who] = {"main_hand": "rod", "orders": orders, "abilities": list(own), "skills": {"luck": 0}} | plain
    weapons = {"rod": WEAPON[rules] | (weapon or {})}
    more = {"house_rules": ({"undefended_score": 10} if rules == AP else {}) | (house_rules or {})}
    return arena(drawing, rules, weapons=weapons, abilities=abilities, conditions=CONDITIONS, **cast, **more)


def beating(fight, margin):
    """The dice of an attack that would hit with this much to spare."""
    if fight.system.name == CA:
        return [5 + margin, 5]
    return [11 + margin]


def wounds(fight, who):
    return [one.amount for *_, events in fight.entries for one in events if kind(one) == "Harmed" and one.who == who]


def outcomes(fight):
    return [one.outcome for *_, events in fight.entries for one in events if kind(one) == "Judged"]


def rolls(events):
    return [one for one in events if kind(one) == "Rolled"]


def kind(event):
    return type(event).__name__


WARD = reaction(
    "rolled", {"subject": ME, "tags": ["attack", "hit"]}, {"do": "apply", "condition": "warded", "to": "me"}
)


@rule("G30")
@BOTH
def test_a_ward_meets_the_same_dice_with_a_higher_guard(rules):
    fight = fight_of(rules, bram={"has": {"ward": WARD}})
    fight.ada.attack("bram", dice=beating(fight, 3))
    assert (fight.waiting, outcomes(fight)) == (("bram", "reaction"), [])
    fight.bram.ability(name="ward")
    assert (outcomes(fight), fight.waiting) == (["miss"], None)


@BOTH
def test_a_miss_brings_no_offer_of_a_ward(rules):
    fight = fight_of(rules, bram={"has": {"ward": WARD}})
    fight.ada.attack("bram", dice=beating(fight, -1))
    assert (outcomes(fight), fight.waiting) == (["miss"], None)


def test_a_ward_that_lifts_a_parry_above_the_attack_earns_the_counter():
    fight = fight_of(AP, bram={"has": {"ward": WARD}, "orders": {}})
    fight.ada.attack("bram")
    fight.bram.parry(dice=[10, 13])
    fight.bram.ability(name="ward")
    assert (outcomes(fight), fight.waiting) == (["parried"], ("bram", "counter"))
    assert "Bram now has 13 for the parry: 8 as rolled, warded +5." in fight.told("foes")
    assert not any("as rolled" in line for line in fight.told("party"))


@BOTH
def test_a_second_reaction_is_not_offered_once_the_first_has_made_it_a_miss(rules):
    jinx = reaction("rolled", {"tags": ["attack", "hit"]}, {"do": "change", "add": -2})
    fight = fight_of(rules, "A B D", bram={"has": {"jinx": jinx}}, dov={"has": {"jinx": jinx}})
    fight.ada.attack("bram", dice=beating(fight, 1))
    fight.bram.ability(name="jinx")
    assert (outcomes(fight), fight.waiting) == (["miss"], None)


@BOTH
def test_a_modifier_from_the_gm_counts_while_the_roll_is_open(rules):
    fight = fight_of(rules, bram={"has": {"ward": WARD}})
    fight.ada.attack("bram", dice=beating(fight, 1))
    fight.gm.modifier("ada", on="attack", amount=-2, label="dust")
    assert (outcomes(fight), fight.waiting) == (["miss"], None)


@rule("G30")
@BOTH
def test_an_outcome_can_be_set(rules):
    sure = trait("rolled", BY_ME, {"do": "change", "outcome": "hit"})
    fight = fight_of(rules, ada={"has": {"sure": sure}})
    fight.ada.attack("bram", dice=[*beating(fight, -2), 4])
    assert wounds(fight, "bram") == [4]


@rule("G30")
@BOTH
@pytest.mark.parametrize(("change", "again", "taken"), [({"reroll": True}, 8, 4), ({"luck": "lucky"}, 1, 8)])
def test_a_failed_check_is_rolled_again(rules, change, again, taken):
    chance = reaction("rolled", {**BY_ME, "tags": ["check", "failed"]}, {"do": "change", **change})
    fight = fight_of(rules, ada={"has": {"blast": BLAST}}, bram={"has": {"chance": chance}})
    fight.ada.ability("bram", name="blast", dice=[3])
    fight.bram.ability(name="chance", dice=[again])
    assert (wounds(fight, "bram"), fight.waiting) == ([taken], None)


@BOTH
@pytest.mark.parametrize("secret", [False, True])
def test_the_gms_check_can_be_reacted_to_unless_it_is_secret(rules, secret):
    boost = trait("rolled", {**BY_ME, "tags": ["luck", "failed"]}, {"do": "change", "add": 3})
    fight = fight_of(rules, bram={"has": {"boost": boost}})
    fight.gm.call_check("bram", name="luck", difficulty=7, secret=secret, dice=[4])
    assert outcomes(fight) == ["failed" if secret else "resisted"]


def test_a_reroll_undoes_a_jam_and_the_defense_is_then_rolled():
    again = trait("rolled", {**BY_ME, "tags": ["jammed"]}, {"do": "change", "reroll": True})
    fight = fight_of(CA, weapon={"powered": True}, ada={"has": {"again": again}})
    fight.ada.attack("bram", dice=[1, 6, 5, 3])
    assert (outcomes(fight), fight.ada.conditions) == (["hit"], [])


STEP_IN = reaction(
    "declared", {"subject": {"is": "ally", "within": 5}, "tags": ["attack"]}, {"do": "change", "target": "me"}
)


@BOTH
@pytest.mark.parametrize("with_ability", [False, True])
def test_one_who_steps_in_becomes_the_target(rules, with_ability):
    fight = fight_of(rules, "A B\n. D", ada={"has": {"fang": FANG}}, dov={"has": {"step_in": STEP_IN}})
    fight.ada.ability("bram", name="fang") if with_ability else fight.ada.attack("bram")
    fight.dov.ability(name="step_in", dice=[*beating(fight, 0), 4])
    assert (wounds(fight, "bram"), wounds(fight, "dov")) == ([], [4])
    assert "Dov becomes the target." in fight.told("party")


def test_the_new_target_is_the_one_who_is_asked_to_defend():
    fight = fight_of(AP, "A B\n. D", bram={"orders": {}}, dov={"has": {"step_in": STEP_IN}, "orders": {}})
    fight.ada.attack("bram")
    fight.dov.ability(name="step_in")
    assert fight.waiting == ("dov", "defense")


@BOTH
def test_stepping_in_is_not_offered_where_the_attack_could_not_reach(rules):
    fight = fight_of(rules, "A B D", dov={"has": {"step_in": STEP_IN}})
    fight.ada.attack("bram", dice=beating(fight, -1))
    assert (outcomes(fight), fight.waiting) == (["miss"], None)


@BOTH
def test_a_canceled_attack_rolls_nothing(rules):
    fight = fight_of(rules, bram={"has": {"halt": reaction("declared", AT_ME, {"do": "cancel"})}})
    fight.ada.attack("bram")
    fight.bram.ability(name="halt")
    assert (outcomes(fight), fight.waiting) == ([], None)
    assert any("Bram has stopped it" in line for line in fight.told("party"))


@BOTH
def test_a_change_to_a_declared_attack_goes_on_its_roll(rules):
    flare = trait("declared", AT_ME, {"do": "change", "luck": "unlucky", "add": -1})
    fight = fight_of(rules, bram={"has": {"flare": flare}})
    attack = rolls(fight.ada.attack("bram", dice=[9, 2, *beating(fight, 0)[1:]]))[0]
    assert (attack.total, [(term.label, term.value) for term in attack.terms]) == (1, [("flare", -1)])


SMITE = trait("hit", BY_ME, {"do": "change", "add": "1d8", "type": "fire"})


@rule("G30")
@BOTH
@pytest.mark.parametrize("with_ability", [False, True])
def test_damage_added_to_a_hit_has_its_own_type_and_lands_in_the_same_blow(rules, with_ability):
    fight = fight_of(rules, ada={"has": {"smite": SMITE, "fang": FANG}}, bram={"traits": ["fireproof"]})
    dice = [*beating(fight, 0), 6, 4]
    fight.ada.ability("bram", name="fang", dice=dice) if with_ability else fight.ada.attack("bram", dice=dice)
    assert wounds(fight, "bram") == [7]


def test_a_critical_doubles_the_dice_of_an_abilitys_damage_and_of_what_is_added():
    fight = fight_of(CA, ada={"has": {"smite": SMITE, "fang": FANG}})
    fight.ada.ability("bram", name="fang", dice=[10, 1, 1, 2, 3, 4])
    assert (outcomes(fight), wounds(fight, "bram")) == (["critical"], [10])


@BOTH
def test_damage_can_be_added_to_a_miss(rules):
    fight = fight_of(rules, ada={"has": {"graze": trait("missed", BY_ME, {"do": "change", "add": 2})}})
    fight.ada.attack("bram", dice=beating(fight, -1))
    assert wounds(fight, "bram") == [2]


@BOTH
def test_a_weapon_has_a_type_and_tags(rules):
    weapon = {"type": "fire", "tags": ["silver"]}
    fight = fight_of(rules, weapon=weapon, ada={"traits": ["smith"]}, bram={"traits": ["fireproof"]})
    fight.ada.attack("bram", dice=[*beating(fight, 0), 6])
    assert wounds(fight, "bram") == [4]


@BOTH
def test_a_move_is_canceled_as_it_leaves_the_reach_even_of_an_archer(rules):
    snare = trait("leaving", {"actor": {"is": "enemy"}}, {"do": "cancel"})
    bow = {"range": 60, "kind": "bow"} if rules == AP else {"range": 60, "loading": "arrow"}
    fight = fight_of(rules, ". . A B", weapon=bow, bram={"has": {"snare": snare}})
    fight.ada.move(path=[[1, 0], [0, 0]])
    assert fight.ada.at == (2, 0)


@BOTH
def test_each_modifier_is_a_named_term_and_its_dice_follow_the_rolls_own(rules):
    fight = fight_of(rules, "A B C", ada={"traits": ["blessed", "mob"]}, bram={"conditions": ["exposed"]})
    attack, bonus, *_ = rolls(fight.ada.attack("bram", dice=[1, 2, 3, *[10] * (rules == CA)]))
    assert {term.label: term.value for term in attack.terms} == {"the target is exposed": 2, "blessed": 3}
    assert (attack.total, attack.luck, bonus.faces) == (7, "lucky", (3,))


@BOTH
def test_a_targets_secret_trait_is_not_named_to_the_attacker(rules):
    fight = fight_of(rules, bram={"traits": ["exposed"]})
    attack = rolls(fight.ada.attack("bram", dice=beating(fight, -3)))[0]
    assert [term.label for term in attack.terms] == ["the target"]


@BOTH
def test_real_dice_are_asked_for_once_with_a_modifiers_dice_and_again_for_a_reroll(rules):
    chance = trait("rolled", {**BY_ME, "tags": ["failed"]}, {"do": "change", "reroll": True})
    bram = {"traits": ["blessed"], "has": {"chance": chance}, "orders": {"dice": "entered"}}
    fight = fight_of(rules, house_rules={"entered_dice": True}, bram=bram)
    fight.gm.call_check("bram", name="luck", difficulty=7)
    fight.bram.enter_dice(faces=[2, 1])
    assert (fight.waiting, outcomes(fight)) == (("bram", "roll"), [])
    fight.bram.enter_dice(faces=[4, 3])
    assert outcomes(fight) == ["resisted"]


@rule("G29")
def test_an_abilitys_attack_can_be_parried_and_countered_before_its_miss_effects():
    lunge = {"range": 5, "effects": [{"do": "attack", "with": "luck", "miss": [{"do": "damage", "amount": 1}]}]}
    fight = fight_of(AP, ada={"has": {"lunge": lunge}}, bram={"orders": {}})
    fight.ada.ability("bram", name="lunge")
    fight.bram.parry(dice=[2, 19])
    fight.bram.counter(dice=[20, 3])
    assert (wounds(fight, "ada"), wounds(fight, "bram")) == ([3], [1])


@rule("G29")
@BOTH
def test_an_attack_with_no_with_deals_the_weapons_damage_before_its_own_effects(rules):
    trip = {"range": 5, "effects": [{"do": "attack", "hit": [{"do": "apply", "condition": "prone"}]}]}
    fight = fight_of(rules, ada={"has": {"sweep": trip}})
    fight.ada.ability("bram", name="sweep", dice=[*beating(fight, 0), 5])
    assert (wounds(fight, "bram"), fight.bram.conditions) == ([5], ["prone"])


@BOTH
@pytest.mark.parametrize(("first", "taken"), [(0, [2, 3, 6]), (-1, [3])])
def test_a_third_attack_follows_only_two_hits(rules, first, taken):
    third = {
        "do": "attack",
        "with": "luck",
        "if": {"at_least": {"hits": 2}},
        "hit": [{"do": "damage", "amount": "1d8"}],
    }
    maul = {"range": 5, "effects": [FANG["effects"][0] | {"times": 2}, third]}
    fight = fight_of(rules, ada={"has": {"maul": maul}})
    hit = beating(fight, 0)
    dice = [*hit, 2, *hit, 3, *hit, 6] if first == 0 else [*beating(fight, first), *hit, 3]
    fight.ada.ability("bram", name="maul", dice=dice)
    assert wounds(fight, "bram") == taken


@rule("G29")
def test_each_attack_of_an_ability_can_be_feinted_once():
    twice = {"range": 5, "effects": [FANG["effects"][0] | {"times": 2}]}
    fight = fight_of(CA, ada={"has": {"twice": twice}}, bram={"orders": {}})
    fight.ada.ability("bram", name="twice")
    fight.bram.pass_(dice=[1, 5])
    fight.bram.feint(dice=[9, 1, 5])
    assert (outcomes(fight), fight.waiting) == (["miss", "miss"], None)


@rule("G31")
@BOTH
def test_the_down_fail_a_check_unrolled(rules):
    fight = fight_of(rules, ada={"has": {"blast": BLAST}})
    fight.gm.damage("bram", amount=100)
    fight.ada.ability("bram", name="blast")
    assert outcomes(fight) == ["failed"]


@rule("G31")
@BOTH
def test_margin_is_by_how_much_a_check_was_missed(rules):
    check = {"do": "check", "with": "luck", "difficulty": 7, "fail": [{"do": "damage", "amount": "0-margin"}]}
    fight = fight_of(rules, ada={"has": {"jolt": {"effects": [check]}}})
    fight.ada.ability("bram", name="jolt", dice=[2])
    assert wounds(fight, "bram") == [5]


@pytest.mark.parametrize(("order", "asked"), [("ask", False), ("any_roll", True)])
def test_any_roll_asks_before_a_check(order, asked):
    fight = fight_of(CA, bram={"orders": {"feint": order}})
    events = fight.ada.check(skill="luck", dice=[] if asked else [2])
    if asked:
        events = fight.bram.feint(dice=[9, 2])
    assert ([(one.total, len(one.faces)) for one in rolls(events)], fight.ada.conditions) == ([(2, 1 + asked)], [])


def test_any_roll_asks_before_an_enemys_defense_and_before_the_gms_check():
    fight = fight_of(CA, "A B C", cora={"orders": {"feint": "any_roll"}, "actions": 4})
    fight.ada.attack("bram")
    fight.cora.feint(dice=[5, 9, 2, 3])
    assert wounds(fight, "bram") == [3]
    fight.gm.call_check("bram", name="luck")
    assert fight.waiting == ("cora", "feint")


@BOTH
def test_an_amendment_keeps_the_dice_of_the_roll_and_of_its_modifiers(rules):
    fight = fight_of(rules, ada={"traits": ["blessed"]})
    seat = fight.seat("ada").id
    before = rolls(fight.ada.attack("bram", dice=None))
    fight[""].contest(entry=fight.table.n, note="He was asleep.", seat=seat)
    change = {"do": "modifier", "target": "ada", "on": "attack", "amount": -50, "label": "dark"}
    verdict = {"contest": fight.table.contests[-1].id, "verdict": "amend", "changes": [change]}
    after = rolls(fight.gm.verdict(**verdict, reason="It was dark.", dice=None))
    assert [(one.purpose, one.faces, "kept") for one in before[:2]] == [
        (x.purpose, x.faces, x.source) for x in after[:2]
    ]
    assert outcomes(fight)[-1] == "miss"


@BOTH
@pytest.mark.parametrize("stage", ["clash", "blow"])
def test_a_frame_that_was_stored_with_only_its_strike_resumes(rules, stage):
    fight = fight_of(rules, house_rules={"entered_dice": True}, ada={"orders": {"dice": "entered"}})
    fight.ada.attack("bram")
    hit, *defense = beating(fight, 0)
    if stage == "blow":
        fight.ada.enter_dice(faces=[hit], dice=defense)
    waiting = fight.state.waiting
    stored = {key: value for key, value in to_builtins(waiting.stack[0]).items() if key in OLD_KEYS}
    old = replace(waiting, stack=(fight.system.codec.convert(stored, OneOf[StoredFrame]),))
    fight.table = replace(fight.table, latest=replace(fight.table.latest, encounter=replace(fight.state, waiting=old)))
    if stage == "clash":
        fight.ada.enter_dice(faces=[hit], dice=defense)
    fight.ada.enter_dice(faces=[4])
    assert (stored["stage"], wounds(fight, "bram")) == (stage, [4])


@rule("G29")
@pytest.mark.parametrize(("die", "expected"), [(9, []), (14, []), (15, [3])])
def test_a_system_that_says_nothing_of_attacks_rolls_a_d20_against_10(die, expected):
    abilities = {"fang": FANG, "ward": WARD | {"automatic": True}}
    content = convert({"abilities": abilities, "conditions": CONDITIONS}, Content)
    sheets = (
        omens.Sheet(id="ada", name="Ada", side="party", at=(0, 0), initiative=2, abilities=("fang",)),
        omens.Sheet(id="bram", name="Bram", side="foes", at=(1, 0), initiative=1, abilities=("ward",)),
    )
    setup = Setup("Omens", "omens", drawn(".."), HouseRules(), content, sheets)
    fight = Fight(SimpleNamespace(system=omens.Omens(), setup=setup))
    fight.gm.start()
    fight.ada.ability("bram", name="fang", dice=[die, *expected])
    assert wounds(fight, "bram") == expected


@BOTH
def test_a_modifier_on_the_damage_of_hits_counts_for_an_abilitys_attack_too(rules):
    bite = {"range": 5, "effects": [FANG["effects"][0] | {"tags": ["silver"]}]}
    fight = fight_of(rules, ada={"traits": ["smith"], "has": {"bite": bite}})
    fight.ada.ability("bram", name="bite", dice=[*beating(fight, 0), 3])
    assert wounds(fight, "bram") == [5]


def test_any_roll_asks_before_handling_poison():
    fight = arena("A B", CA, items={"venom": {"poison": "1d4"}}, ada={"belt": ["venom"]}, bram={"orders": ANY_ROLL})
    fight.ada.poison(item="venom", text="the cup")
    fight.bram.feint(dice=[9, 2])
    assert fight.ada.conditions == ["poisoned"]
