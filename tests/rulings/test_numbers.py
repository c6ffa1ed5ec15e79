"""The GM sets numbers, deals damage, heals, and lets people rest."""

import pytest

from counterturn_domain.engine.events import Rolled
from tests.support.arena import refused
from tests.support.armory import ap, ca, either_system, skip_to, totals


@either_system
def test_a_pool_may_be_set_past_its_most_until_it_refills(arena):
    fight = arena("A B")
    pool = fight.system.economy.pool
    full = fight.state.fighters["ada"].gauges[pool]
    fight.gm.set("ada", gauge=pool, to=50)
    assert fight.state.fighters["ada"].gauges[pool] == 50
    skip_to(fight, "ada")
    assert fight.state.fighters["ada"].gauges[pool] == full


def test_setting_health_downs_and_raises():
    fight = ca("A B")
    fight.gm.set("bram", gauge="health", to=0)
    assert fight.bram.down
    fight.gm.set("bram", gauge="health", to=3)
    assert (fight.bram.down, fight.bram.conditions) == (False, ["prone"])


@pytest.mark.parametrize(
    ("amount", "faces", "left"), [("(1d6+2)*2", [3], 10), ("1d4-3", [1], 20), ("7", None, 13), ("15/2", None, 13)]
)
def test_damage_may_be_dice_and_never_heals(amount, faces, left):
    fight = ca("A B")
    fight.gm.damage("bram", amount=amount, dice=faces)
    assert fight.bram.health == left


def test_healing_by_dice_is_rolled_from_the_open_key_or_for_a_hidden_target_in_secret():
    fight = ca("A B", bram={"hidden": True})
    for who, chain in (("ada", "open"), ("bram", "secret")):
        fight.gm.damage(who, amount=15)
        [rolled] = [event for event in fight.gm.heal(who, amount="2d4+1", dice=None) if isinstance(event, Rolled)]
        assert (rolled.source, rolled.chain, rolled.total) == ("rolled", chain, sum(rolled.faces) + 1)
        assert fight.state.fighters[who].gauges["health"] == 5 + rolled.total
    assert sum("The GM rolls" in line for line in fight.told("party")) == 1


def test_a_weapon_in_either_hand_is_emptied_jammed_and_cleared():
    fight = ca("A B", ada={"off_hand": "coilgun"})
    for gauge, to, why in (("jammed", 1, "C21"), ("loaded", 0, "C20")):
        fight.gm.set("ada", gauge=gauge, to=to, hand="off")
        with refused(why):
            fight.ada.attack("bram", hand="off")
    fight.gm.set("ada", gauge="jammed", to=0, hand="off")
    assert fight.ada.conditions == []


def test_an_edit_moves_what_depends_on_it_by_as_much():
    fight = ap("A B")
    fight.gm.damage("ada", amount=4)
    for key, to in (("hp.torso", 40), ("end", "2"), ("skills.unarmed", 5)):
        fight.gm.edit("ada", key=key, to=to)
    assert (fight.ada.hp["torso"], fight.ada.ap) == (36, 24)
    assert totals(fight.ada.attack("bram", dice=[10, 1]))[0] == 14


def test_an_edit_can_teach_spells_and_change_sides():
    fight = ca(". A B")
    fight.gm.edit("ada", key="spells", to="mend, spark")
    fight.gm.edit("bram", key="side", to="party")
    fight.ada.move(path=[(0, 0)])
    fight.ada.cast("bram", spell="spark", dice=[5, 5, 2])
    assert fight.bram.health == 18


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("damage", {"amount": "lots"}),
        ("heal", {"amount": "-3"}),
        ("set", {"gauge": "mana", "to": 1}),
        ("edit", {"key": "helth", "to": 1}),
        ("edit", {"key": "actions", "to": 9}),
        ("edit", {"key": "spells", "to": "wish"}),
        ("edit", {"key": "size", "to": 2}),
        ("edit", {"key": "main_hand", "to": "sword"}),
        ("damage", {"amount": 1, "part": "tail"}),
        ("give", {"what": "unicorn"}),
        ("take", {"what": "sword"}),
        ("lift", {"name": "prone"}),
        ("condition", {"name": "pronne"}),
        ("modifier", {"label": "x", "on": "charm", "amount": 1}),
        ("modifier", {"label": "x", "on": "damage", "luck": "lucky"}),
        ("place", {"at": (1, 0)}),
        ("place", {"at": (5, 5)}),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused_and_changes_nothing(do, fields):
    fight = ca("A B")
    before = fight.table
    with refused("GM"):
        fight.gm.do(do, "ada", **fields)
    assert fight.table == before


def test_the_gms_damage_goes_past_armor_and_hurts_and_healing_stops_at_full():
    fight = ap("A B", bram={"armor": {"head": 5}})
    fight.gm.damage("bram", amount=6, part="head")
    assert (fight.bram.hp["head"], fight.bram.pain) == (4, 4)
    fight.gm.heal("bram", amount=99, part="head")
    assert fight.bram.hp["head"] == 10


@pytest.mark.parametrize(
    ("restoring", "after"),
    [
        ({}, (0, 1, 0)),
        ({"health": True}, (20, 1, 0)),
        ({"essence": True}, (0, 10, 0)),
        ({"ammunition": True}, (0, 1, 6)),
    ],
)
def test_a_rest_restores_what_the_gm_chooses(restoring, after):
    fight = ca("A B", bram={"main_hand": "coilgun"})
    for gauge, to in (("health", 0), ("essence", 1), ("loaded", 0)):
        fight.gm.set("bram", gauge=gauge, to=to)
    fight.gm.rest(**restoring)
    assert (fight.bram.health, fight.bram.essence, fight.bram.loaded) == after


def test_a_rest_that_would_do_nothing_unticked_says_so():
    fight = ap("A B", abilities={"keen": {"cost": 1}}, ada={"special_moves": {"trick": {"abilities": ["keen"]}}})
    warnings = [
        form.warning for one in fight.state.fighters.values() for form in fight.system.steps["rest"].forms_on(None, one)
    ]
    assert warnings == [None, "This rest restores only what is ticked."]


def test_a_rest_for_one_leaves_the_others_as_they_are():
    fight = ca("A B")
    for who in ("ada", "bram"):
        fight.gm.damage(who, amount=5)
    fight.gm.rest("ada", health=True)
    assert (fight.ada.health, fight.bram.health) == (20, 15)


@either_system
def test_the_dead_stay_down_until_the_gm_takes_it_back(arena):
    fight = arena("A B")
    fight.gm.death("bram")
    fight.gm.heal("bram", amount=9)
    fight.gm.rest(health=True)
    assert fight.bram.looks == "dead"
    fight.gm.death("bram", dead=False)
    assert not fight.bram.down


def test_gear_is_given_into_a_hand_worn_and_taken_away():
    fight = ca("A B", ada={"main_hand": "sword", "off_hand": "knife", "armor": "shirt"})
    fight.gm.give("ada", what="maul", hand="main")
    fight.gm.give("ada", what="coat")
    assert (fight.ada.main_hand, fight.ada.off_hand, fight.ada.armor) == ("maul", None, "coat")
    fight.gm.take("ada", what="coat")
    fight.gm.take("ada", what="maul", drop=True)
    assert (fight.ada.main_hand, fight.ada.armor, [item.what for item in fight.state.ground]) == (None, None, ["maul"])
    fight.ada.draw(weapon="sword")
