"""Abilities with a `when`: their order, their rechecks, their loop guards and their standing orders (G26, G27)."""

from types import SimpleNamespace

import msgspec
import pytest

from counterturn_domain.engine.events import Declared, Moved, Overran
from counterturn_domain.engine.interrupts import prompts
from counterturn_domain.engine.model.content import Content, HouseRules, Setup
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.resolution import run_stack
from counterturn_domain.grid.board import drawn
from tests.abilities.triggered import BRAMBLE, ME, PRICK, both_games, health, hurts, trait, used, withheld, yard
from tests.rules import omens
from tests.rules.test_interrupts import OMENS
from tests.support.arena import Fight, refused
from tests.support.armory import rule

SHRUG = {"when": "harming", "if": {"subject": ME}, "effects": [{"do": "change", "add": -1}]}
BLOCK = {"when": "harming", "if": {"subject": ME}, "effects": [{"do": "cancel"}]}


@rule("G27")
@both_games
def test_nobodys_ability_is_set_off_within_its_own_chain(rules):
    fight = yard(rules, {"bramble": BRAMBLE}, ada=["prick", "bramble"], bram=["bramble"])
    before = health(fight, "ada"), health(fight, "bram")
    fight.ada.ability("bram", name="prick")
    assert used(fight) == [("ada", "prick"), ("bram", "bramble"), ("ada", "bramble")]
    assert (health(fight, "ada"), health(fight, "bram")) == (before[0] - 1, before[1] - 3)
    assert withheld(fight) == [("bram", "bramble", "G27")]
    assert "Bram's bramble takes effect on Ada." in fight.told("party", last=1)


@rule("G26")
@both_games
def test_automatic_ones_come_first_then_turn_order_then_the_sheets(rules):
    abilities = {name: trait("turn_end") for name in ("first", "second")} | {
        "asked": trait("turn_end", automatic=False)
    }
    fight = yard(rules, abilities, ada=["asked"], bram=["second", "first"], cora=["first"])
    fight.ada.end_turn()
    assert used(fight) == [("bram", "second"), ("bram", "first"), ("cora", "first")]
    assert fight.waiting == ("ada", "reaction")


@both_games
def test_a_rounds_end_is_one_moment_for_everybody(rules):
    abilities = {"tick": trait("round_end"), "asked": trait("round_end", automatic=False)}
    fight = yard(rules, abilities, ada=["asked"], cora=["tick"])
    for who in ("ada", "bram", "cora"):
        fight[who].end_turn()
    assert (used(fight), fight.waiting) == ([("cora", "tick")], ("ada", "reaction"))
    fight.ada.pass_()
    assert (used(fight), fight.round, fight.waiting) == ([], 2, None)


@both_games
def test_an_automatic_ability_pays_and_counts_its_uses(rules):
    limited = BRAMBLE | {"uses": {"count": 1, "per": "encounter"}, "pay": {"sap": 2}}
    fight = yard(rules, {"bramble": limited}, bram={"abilities": ["bramble"], "gauges": {"sap": {"most": 5}}})
    fight.ada.ability("bram", name="prick")
    fight.ada.ability("bram", name="prick")
    assert (used(fight), fight.state.fighters["bram"].gauges["sap"]) == ([("ada", "prick")], 3)
    assert [one[:2] for one in withheld(fight)] == [("bram", "bramble")]


@rule("G26")
@both_games
def test_an_owner_is_asked_once_for_all_its_abilities(rules):
    fight = yard(rules, {"shrug": SHRUG, "block": BLOCK}, bram=["shrug", "block"])
    before = health(fight, "bram")
    fight.ada.ability("bram", name="prick")
    assert [option.label for option in fight.options("bram")] == ["Shrug", "Block", "Pass"]
    assert fight.view("foes").waiting.text == "Bram is about to take 2 damage from Ada. Bram may use shrug or block."
    fight.bram.ability(name="shrug")
    assert (fight.waiting, health(fight, "bram")) == (None, before - 1)


@both_games
def test_a_spell_is_answered_with_cast_and_is_refused_on_a_turn(rules):
    fight = yard(
        rules,
        {},
        spells={"block": BLOCK},
        ada={"spells": ["block"], "abilities": ["prick"]},
        bram={"spells": ["block"]},
    )
    with refused("G23|C33"):
        fight.ada.cast(spell="block")
    fight.ada.ability("bram", name="prick")
    fight.bram.cast(spell="block")
    assert fight.bram.unharmed


@both_games
def test_a_later_reaction_meets_the_occasion_as_it_now_is(rules):
    big = {"when": "harming", "if": {"at_least": {"amount": 2}}, "automatic": True, "effects": SHRUG["effects"]}
    fight = yard(rules, {"soften": big}, bram=["soften"], cora=["soften"])
    fight.ada.ability("bram", name="prick")
    assert (used(fight)[1:], withheld(fight)) == ([("bram", "soften")], [("cora", "soften", "G18")])


@both_games
def test_one_whom_the_occasion_suits_only_after_a_change_is_asked_then(rules):
    abilities = {
        "block": BLOCK | {"if": {"subject": ME, "at_least": {"amount": 3}}},
        "worsen": {"when": "harming", "effects": [{"do": "change", "add": 1}]},
    }
    fight = yard(rules, abilities, bram=["block"], cora=["worsen"])
    fight.ada.ability("bram", name="prick")
    fight.cora.ability(name="worsen")
    assert fight.waiting == ("bram", "reaction")
    fight.bram.pass_()
    assert fight.waiting is None


@both_games
def test_nobody_is_asked_about_what_has_been_canceled(rules):
    fight = yard(rules, {"block": BLOCK | {"if": {}}}, bram=["block"], cora=["block"])
    fight.ada.ability("bram", name="prick")
    fight.bram.ability(name="block")
    assert (fight.waiting, withheld(fight)) == (None, [("cora", "block", "G18")])


@rule("G26")
@both_games
def test_standing_orders_are_for_each_ability(rules):
    bram = {"abilities": ["shrug", "block"], "orders": {"block": "never"}}
    fight = yard(rules, {"shrug": SHRUG, "block": BLOCK}, bram=bram)
    fight.ada.ability("bram", name="prick")
    assert [option.label for option in fight.options("bram")] == ["Shrug", "Pass"]
    fight.bram.order(prompt="shrug", answer="always")
    assert (fight.waiting, used(fight)) == (None, [("bram", "shrug")])

    fight.bram.order(prompt="block", answer="ask")
    fight.ada.ability("bram", name="prick")
    assert used(fight)[1:] == [("bram", "shrug")]
    assert [option.label for option in fight.options("bram")] == ["Block", "Pass"]
    with refused("G19"):
        fight.ada.order(prompt="shrug", answer="never")


@rule("G26")
@both_games
def test_the_down_use_only_what_answers_their_own_going_down(rules):
    spark = {"when": "dropped", "if": {"subject": ME}, "effects": [hurts(1)]}
    abilities = {"spark": spark, "bramble": BRAMBLE, "slay": {"effects": [hurts(500)]}}
    fight = yard(rules, abilities, ada=["slay"], bram=["spark", "bramble"])
    before = health(fight, "ada")
    fight.ada.ability("bram", name="slay")
    fight.bram.ability(name="spark")
    assert (health(fight, "ada"), withheld(fight)) == (before - 1, [("bram", "bramble", "G12")])


def test_automatic_abilities_go_no_deeper_than_prompts(monkeypatch):
    monkeypatch.setattr(prompts, "DEEPEST", 2)
    fight = yard("action-points", {"bramble": BRAMBLE}, ada=["prick", "bramble"], bram=["bramble"])
    fight.ada.ability("bram", name="prick")
    assert withheld(fight) == [("ada", "bramble", "G17")]


@rule("G27")
@both_games
def test_a_command_with_too_many_effects_is_cut_short_and_play_goes_on(rules, monkeypatch):
    monkeypatch.setattr(run_stack, "MOST_FRAMES_WITH_ABILITIES", 200)
    echo = {"when": "harming", "automatic": True, "effects": [hurts(1) | {"times": 20}]}
    fight = yard(rules, {"echo": echo}, bram=["echo"], cora=["echo"])
    events = fight.ada.ability("bram", name="prick")
    assert [set(one.abilities) >= {"echo"} for one in events if isinstance(one, Overran)] == [True]
    assert any("so the rest is dropped" in line for line in fight.told(last=1))
    assert fight.waiting is None
    fight[fight.turn].end_turn()


@both_games
@pytest.mark.parametrize(
    ("ability", "steps"),
    [
        ({"when": "in_reach"}, [3]),
        ({"when": "enters", "range": 10}, [2]),
        ({"when": "enters", "if": {"actor": {"within": 15}}}, [1]),
        ({"when": "enters", "range": 10, "if": {"tags": ["step"]}}, [2, 3]),
        ({"when": "appears"}, []),
    ],
)
def test_a_step_sets_off_what_it_crosses_into(rules, ability, steps):
    fight = yard(rules, {"watch": trait(**ability)}, drawing="A . . . B", bram=["watch"])
    fired, x = [], 0
    for event in fight.ada.move(path=[(1, 0), (2, 0), (3, 0)]):
        x += isinstance(event, Moved)
        fired += [x] * (isinstance(event, Declared) and event.who == "bram")
    assert fired == steps


@both_games
def test_one_step_asks_once_for_all_its_moments(rules):
    abilities = {when: trait(when, automatic=False) for when in ("appears", "in_reach")}
    fight = yard(rules, abilities, drawing="A # .\n. # .\n. . B", bram=list(abilities))
    fight.ada.move(path=[(0, 1), (0, 2)])
    assert [option.label for option in fight.options("bram")] == ["Appears", "Pass"]
    fight.bram.pass_()
    fight.ada.move(path=[(1, 2)])
    assert [option.label for option in fight.options("bram")] == ["In reach", "Pass"]


@both_games
def test_a_zones_ability_is_set_off_by_the_step_into_it(rules):
    frost = {"area": {"shape": "square", "size": 15}, "effects": [{"do": "zone", "condition": "rime"}]}
    abilities = {"frost": frost, "bite": {"when": "enters", "automatic": True, "effects": [hurts(1)]}}
    fight = yard(rules, abilities, drawing="A . . . . . B", ada=["frost"], conditions={"rime": {"grants": ["bite"]}})
    fight.ada.ability(name="frost", at=(3, 0))
    fight.ada.end_turn()
    before = health(fight, "bram")
    fight.bram.move(path=[(5, 0), (4, 0), (3, 0)])
    assert (used(fight), health(fight, "bram")) == ([("bram", "bite")], before - 1)


@both_games
def test_removing_the_other_party_leaves_the_table_playable(rules):
    fight = yard(rules, {"bramble": BRAMBLE | {"automatic": False}}, bram=["bramble"])
    fight.ada.ability("bram", name="prick")
    fight.gm.remove("ada")
    assert (fight.waiting, fight.turn) == (None, "bram")


def test_a_counter_spell_keeps_its_prompt_and_has_an_order_of_its_own():
    spells = {name: {"counter": "casts", "actions": 1, "condition": name} for name in ("hush", "daze")}
    bram = {"spells": ["hush", "daze"], "orders": {"hush": "never"}}
    fight = yard("counter-actions", {}, spells=spells | {"prick": PRICK}, ada={"spells": ["prick"]}, bram=bram)
    fight.ada.cast("bram", spell="prick")
    assert fight.waiting == ("bram", "counter_action")
    assert [option.label for option in fight.options("bram") if not option.refused] == ["Daze", "Pass"]
    fight.bram.order(prompt="daze", answer="always")
    assert (fight.waiting, used(fight)) == (None, [("bram", "daze")])


@pytest.mark.parametrize(("pay", "asked"), [({"actions": 1}, False), ({"essence": 0}, True)])
def test_on_ones_own_turn_only_a_reaction_paid_from_the_pool_is_barred(pay, asked):
    fight = yard("counter-actions", {"gloat": trait("harmed", automatic=False, pay=pay)}, ada=["prick", "gloat"])
    fight.ada.ability("bram", name="prick")
    assert (bool(fight.waiting), withheld(fight)) == (asked, [] if asked else [("ada", "gloat", "C1")])


def test_a_game_with_no_word_of_abilities_has_them_too():
    sheets = tuple(
        omens.Sheet(id=who, name=who, side=who, at=(x, 0), initiative=-x, abilities=("bramble",))
        for x, who in enumerate(("ada", "bram"))
    )
    content = Content(abilities={"bramble": msgspec.convert(BRAMBLE | {"name": "bramble"}, Ability)})
    setup = Setup("Brambles", OMENS.name, drawn(".."), HouseRules(), content, sheets)
    fight = Fight(SimpleNamespace(system=OMENS, setup=setup))
    fight.gm.start()
    fight.ada.do(omens.Hit.do(), "bram", amount=1, dice=None)
    assert used(fight) == [("bram", "bramble"), ("ada", "bramble")]
