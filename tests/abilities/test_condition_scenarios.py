"""Whole abilities that rest on conditions, played with given dice. Each fight is also read back from its log."""

import tomllib
from types import SimpleNamespace

import pytest
from msgspec import convert
from msgspec.structs import replace

from counterturn_domain.engine.events import Rolled
from counterturn_domain.engine.mechanics.implied_conditions import with_implied
from counterturn_domain.engine.model.content import Content, HouseRules, Setup
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.state import Zone
from counterturn_domain.grid.board import drawn
from tests.abilities.triggered import health, yard
from tests.rules.omens import Omens, Sheet
from tests.support.arena import Fight
from tests.support.sealed_log import history_of

OMENS = Omens()
BOOK = tomllib.loads("""
[abilities.jab]
effects = [{ do = "attack", with = "grit", bonus = 50, hit = [{ do = "damage", amount = 3 }] }]

[abilities.singe]
effects = [{ do = "damage", amount = 2, type = "fire" }]

[abilities.hymn]
targets = 2
affects = { is = ["me", "ally"] }
effects = [{ do = "apply", condition = "inspired", sustained = true }]

[conditions.inspired]
modifiers = [{ on = "attack", amount = "1d4" }, { on = "check", amount = "1d4" }]

[abilities.mark]
effects = [{ do = "apply", condition = "quarry", sustained = true }]

[conditions.quarry]

[conditions.hunter]
modifiers = [{ on = "damage", amount = "1d6", if = { tags = ["attack"], subject = { has_mine = "quarry" } } }]

[abilities.bellow]
area = { shape = "around", size = 20 }
affects = { is = "enemy", not = { has_mine = "steeled" } }

[[abilities.bellow.effects]]
do = "check"
with = "grit"
difficulty = 6
fail = [{ do = "apply", condition = "shaken", until = "next_turn_ends", of = "source" }]
pass = [{ do = "apply", condition = "steeled" }]

[conditions.steeled]

[conditions.shaken]
modifiers = [{ on = "attack", luck = "unlucky" }]

[conditions.mob]
modifiers = [{ on = "attack", luck = "lucky", if = { subject = { beside = { is = "ally" } } } }]

[abilities.chilling]
when = "hit"
automatic = true
if = { actor = { is = "me" } }
effects = [{ do = "apply", condition = "chill" }]

[conditions.chill]
stacks = 3
modifiers = [{ on = "attack", amount = -1 }, { on = "pool", amount = -1, if = { at_least = { stacks = 3 } } }]

[abilities.knit]
when = "turn_start"
automatic = true
if = { actor = { is = "me", not = { has = "seared" } } }
effects = [{ do = "heal", to = "me", amount = 1 }]

[abilities.sear]
when = "harmed"
automatic = true
if = { subject = { is = "me" }, tags = ["fire"] }
effects = [{ do = "apply", to = "me", condition = "seared", until = "next_turn_starts" }]

[conditions.seared]

[conditions.fireproof]
immune = ["fire"]

[abilities.rime]
area = { shape = "square", size = 15 }
effects = [{ do = "zone", condition = "rime" }]

[conditions.rime]
grants = ["rime_underfoot", "rime_at_dawn"]

[abilities.rime_underfoot]
when = "enters"
automatic = true
if = { actor = { is = "me" } }
effects = [{ do = "use", ability = "frostbite", to = "me" }]

[abilities.rime_at_dawn]
when = "turn_start"
automatic = true
if = { actor = { is = "me" } }
effects = [{ do = "use", ability = "frostbite", to = "me" }]

[abilities.frostbite]
effects = [
    { do = "damage", amount = "1d6", type = "cold", to = "me", if = { me = { not = { has = "bitten" } } } },
    { do = "apply", condition = "bitten", to = "me", until = "this_turn" },
]

[conditions.bitten]
secret = true

[[abilities.steady.effects]]
do = "apply"
to = "me"
condition = "inspired"
ends_on = { when = "rolled", if = { actor = { is = "me" } } }
""")


@pytest.fixture
def begin():
    fights = []

    def begin(drawing="A B\nC D", **more):
        fights.append(yard("counter-actions", BOOK["abilities"], drawing, conditions=BOOK["conditions"], **more))
        return fights[-1]

    yield begin
    for fight in fights:
        assert history_of(fight).table.encounter == fight.state


def rolled(fight, who):
    return [one for one in fight.entries[-1][2] if isinstance(one, Rolled) and one.who == who]


def pass_to(fight, who):
    fight[fight.turn].end_turn()
    while fight.turn != who:
        fight[fight.turn].end_turn()


def test_two_hymns_add_one_die_until_both_singers_are_down(begin):
    fight = begin("A B C E", ada=["hymn"], cora=["hymn"], edda={"abilities": ["jab"]})
    fight.ada.ability(name="hymn", targets=["ada", "edda"])
    pass_to(fight, "cora")
    fight.cora.ability("edda", name="hymn")
    for singer, dice in (("ada", [4, 3]), ("cora", [4, 3]), (None, [4])):
        fight.gm.call_check("edda", name="grit", dice=dice)
        assert rolled(fight, "edda")[0].total == sum(dice)
        if singer:
            fight.gm.death(singer)


def test_a_mark_adds_to_its_makers_hits_alone_until_another_is_marked(begin):
    hunter = {"abilities": ["mark", "jab"], "traits": ["hunter"]}
    fight = begin(ada=hunter, cora=hunter, bram={"health": 20})
    fight.ada.ability("bram", name="mark")
    fight.ada.ability("bram", name="jab", dice=[5, 5, 4])
    assert health(fight, "bram") == 13
    pass_to(fight, "cora")
    fight.cora.ability("bram", name="jab", dice=[5, 5])
    pass_to(fight, "ada")
    fight.ada.ability("dov", name="mark")
    fight.ada.ability("bram", name="jab", dice=[5, 5])
    assert health(fight, "bram") == 7


def test_whoever_withstands_a_bellow_is_left_out_of_the_next(begin):
    fight = begin(ada=["bellow"], bram=["jab"])
    fight.ada.ability(name="bellow", dice=[4, 8])
    pass_to(fight, "bram")
    fight.bram.ability("ada", name="jab", dice=[9, 2, 5])
    assert rolled(fight, "bram")[0].natural == 2
    pass_to(fight, "ada")
    fight.ada.ability(name="bellow", dice=[7])
    pass_to(fight, "bram")
    assert fight.bram.conditions == ["steeled"]


def test_an_attack_is_lucky_beside_an_ally_who_is_up(begin):
    fight = begin(ada={"abilities": ["jab"], "traits": ["mob"]})
    fight.ada.ability("bram", name="jab", dice=[3, 8, 5])
    assert rolled(fight, "ada")[0].natural == 8
    fight.gm.death("cora")
    fight.ada.ability("bram", name="jab", dice=[3, 5])


def test_each_stack_takes_one_off_and_the_third_shortens_the_pool(begin):
    fight = begin("A B", ada=["jab", "chilling"], bram={"abilities": ["jab"], "health": 40})
    full = fight.bram.actions
    for total, pool in ((56, full), (55, full - 1)):
        for _ in range(2):
            fight.ada.ability("bram", name="jab", dice=[5, 5])
        pass_to(fight, "bram")
        fight.bram.ability("ada", name="jab", dice=[8, 5])
        assert rolled(fight, "bram")[0].total == total
        pass_to(fight, "ada")
        assert fight.bram.actions == pool


def test_fire_stops_the_next_healing_and_no_more(begin):
    fight = begin("A B", ada=["singe"], bram=["knit", "sear"])
    full = health(fight, "bram")
    fight.ada.ability("bram", name="singe")
    for lost in (2, 1):
        pass_to(fight, "bram")
        assert health(fight, "bram") == full - lost


def test_immunity_to_a_type_of_damage_takes_all_of_it_away(begin):
    fight = begin("A B", ada=["singe"], bram={"traits": ["fireproof"]})
    fight.ada.ability("bram", name="singe")
    assert fight.bram.unharmed
    assert "fireproof" not in str(fight.told("party")).lower()


def test_frozen_ground_bites_on_entering_or_as_a_turn_starts_but_once_a_turn(begin):
    fight = begin("A . . B . . . .", ada=["rime"], bram={"health": 20})
    fight.ada.ability(name="rime", at=(5, 0))
    pass_to(fight, "bram")
    fight.bram.move(path=[(4, 0), (5, 0)], dice=[4])
    pass_to(fight, "ada")
    fight.ada.end_turn(dice=[2])
    fight.bram.move(path=[(4, 0), (3, 0), (4, 0)])
    assert health(fight, "bram") == 14


def test_a_bonus_that_ends_on_a_roll_counts_for_that_roll(begin):
    fight = begin("A B", ada=["steady", "jab"])
    fight.ada.ability(name="steady")
    fight.ada.ability("bram", name="jab", dice=[2, 4, 5])
    assert (rolled(fight, "ada")[0].total, fight.ada.conditions) == (56, [])


def test_a_game_that_says_nothing_of_conditions_has_traits_auras_and_zones_that_belong_to_nobody():
    raw = {
        "swift": {"modifiers": [{"on": "pool", "amount": 1}], "aura": {"size": 5, "condition": "mired"}},
        "mired": {"modifiers": [{"on": "speed", "scale": "half"}]},
    }
    sheets = (Sheet(id="ada", side="party", at=(0, 0), traits=("swift",)), Sheet(id="bram", side="foes", at=(1, 0)))
    setup = Setup("", "omens", drawn("..."), HouseRules(), convert({"conditions": raw}, Content), sheets)
    state = Fight(SimpleNamespace(system=OMENS, setup=setup)).state
    ada, bram = state.fighters.values()
    assert ada.gauges[OMENS.economy.pool] == bram.gauges[OMENS.economy.pool] + 1
    assert [OMENS.movement.allowance(one, 0) for one in (ada, bram)] == [30, 15]
    trapped = with_implied(OMENS, replace(state, zones=(Zone("pit", "mired", ((0, 0),), secret=True),)))
    assert OMENS.movement.allowance(trapped.fighters["ada"], 0) == 15
    assert known(trapped, "party").zones == ()
