"""A sheet that brings gear, abilities, conditions and templates of its own."""

import msgspec
import pytest

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_domain.engine.commands.rulings.new_sheets import Proposal, Returned
from counterturn_domain.engine.model.current_sheet import current_sheet
from counterturn_server.audit.verifying import verify
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.setups import starter_content
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Refusal, arena
from tests.support.sealed_log import log_of

HEX = {"effects": [{"do": "apply", "condition": "jinxed"}]}
OWN = {"abilities": {"hex": HEX}, "conditions": {"jinxed": {"forbids": ["moving"]}}}
SECRETS = {"abilities": {"hex": {"effects": [{"do": "damage", "amount": 99}]}}, "conditions": {"jinxed": {"stacks": 9}}}
PORTRAIT = "ab" * 32


def table(rules="action-points", **more):
    fight = arena("A . B", rules, staging=True, **more)
    fight.seat("ada")
    return fight


def ada(fight):
    return fight.state.fighters["ada"]


def sheet(fight, **changes):
    return msgspec.json.decode(msgspec.json.encode(current_sheet(ada(fight)))) | changes


def propose(fight, definitions=OWN, picture=None, **changes):
    """Gives what the GM would send to accept it."""
    step = {"sheet": sheet(fight, **changes), "definitions": definitions, "picture": picture, "whole_gear": True}
    fight.ada.propose_sheet(**step, seat="ada")
    return step


@pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
def test_an_own_ability_and_portrait_are_in_play_only_once_the_gm_accepts_them(rules):
    fight = table(rules)
    before = fight.state.content
    step = propose(fight, picture=PORTRAIT, abilities=["hex"])
    assert (fight.state.content, fight.view("party").tokens["ada"].picture) == (before, None)
    fight.gm.new_sheet("ada", **step)
    assert (ada(fight).mark(Proposal), fight.view("foes").tokens["ada"].picture) == (None, PORTRAIT)
    assert "Hex" not in [card.name for card in fight.view("foes").cards.values()]
    fight.gm.start()
    fight.ada.ability("bram", name=ada(fight).sheet.abilities[0], seat="ada")
    assert "Jinxed" in [card.name for card in fight.view("foes").cards.values()]
    verify(log_of(fight))


def test_a_portrait_stays_until_a_sheet_takes_it_away():
    fight = table()
    fight.gm.new_sheet("ada", sheet=sheet(fight), picture=PORTRAIT)
    fight.gm.new_sheet("ada", sheet=sheet(fight, picture=None))
    assert ada(fight).sheet.picture == PORTRAIT
    fight.gm.new_sheet("ada", **propose(fight, picture=""))
    assert (ada(fight).sheet.picture, ada(fight).mark(Proposal)) == (None, None)


def test_a_changed_sword_is_its_writers_alone():
    fight = table(ada={"main_hand": "sword"}, bram={"main_hand": "sword"})
    usual = fight.state.content.weapons["sword"]
    fight.gm.new_sheet("ada", **propose(fight, {"weapons": {"sword": msgspec.to_builtins(usual) | {"damage": "3d8"}}}))
    weapons = fight.state.content.weapons
    assert (weapons[fight.ada.main_hand].damage, weapons[fight.ada.main_hand].variant_of) == ("3d8", "sword")
    assert weapons[fight.bram.main_hand] == usual


@pytest.mark.parametrize("secrets", [SECRETS, OWN])
def test_no_refusal_and_no_new_id_tells_of_a_secret_with_the_same_id(secrets):
    def seen(fight):
        with pytest.raises(Refusal) as refusal:
            propose(fight, {"conditions": {"gift": {"grants": ["hex"]}}}, traits=["gift"])
        fight.gm.new_sheet("ada", **propose(fight, abilities=["hex"]))
        return str(refusal.value), fight.view("party").sheets, fight.view("party").cards, fight.told("party")

    twin = table(**secrets)
    held = twin.state.content.abilities["hex"]
    assert seen(twin) == seen(table())
    assert twin.state.content.abilities["hex"] == held


def test_a_second_version_replaces_the_first_and_the_same_again_adds_nothing():
    fight = table()
    step = propose(fight, abilities=["hex"])
    fight.gm.new_sheet("ada", **step)
    first, content = ada(fight).sheet, fight.state.content
    fight.gm.new_sheet("ada", **step)
    assert (ada(fight).sheet, fight.state.content) == (first, content)

    jinxed = content.abilities[first.abilities[0]].effects[0].condition
    fight.gm.new_sheet("ada", **propose(fight, {"conditions": {jinxed: {"name": "Jinxed", "forbids": ["acting"]}}}))
    [hex], content = ada(fight).sheet.abilities, fight.state.content
    assert (content.abilities[hex].name, len(hex)) == ("hex", len("hex_12345"))
    assert content.conditions[content.abilities[hex].effects[0].condition].forbids == ("acting",)
    assert content.conditions[jinxed].forbids == ("moving",)


def test_what_is_declined_changed_or_undone_is_back_with_its_player():
    fight = table()
    before, step = fight.state.content, propose(fight, picture=PORTRAIT, abilities=["hex"])
    waiting = ada(fight).mark(Proposal)
    fight.gm.new_sheet("ada", **step)
    fight.gm.undo()
    assert (fight.state.content, ada(fight).mark(Proposal)) == (before, waiting)
    fight.gm.decline_sheet("ada")
    returned = ada(fight).mark(Returned)
    assert (fight.state.content, returned.definitions, returned.picture) == (before, waiting.definitions, PORTRAIT)
    fight.gm.new_sheet("ada", **propose(fight, abilities=["hex"]) | {"definitions": {"abilities": {"hex": {}}}})
    assert ada(fight).mark(Returned).why == "The GM saved a different sheet."


def test_a_proposal_and_what_was_accepted_keep_their_meaning_in_the_next_encounter():
    fight = table()
    fight.gm.new_sheet("ada", **propose(fight, abilities=["hex"]))
    [hex] = ada(fight).sheet.abilities
    step = propose(fight, {"conditions": {"gift": {"grants": [hex]}}}, traits=["gift"], abilities=[])
    fight.gm.start()
    fight.gm.end_encounter()
    heroes = [{"id": "ada", "side": "party", "at": [0, 0]}]
    setup = encounter_from({"rules": "action-points", "map": "...", "abilities": {hex: {}}, "combatants": heroes}).setup
    fight.host(next_encounter_step(fight.system, fight.table, setup, starter_content(SYSTEMS["action-points"])))
    fight.gm.new_sheet("ada", **step)
    content = fight.state.content
    assert content.conditions[ada(fight).sheet.traits[0]].grants == (hex,)
    assert (len(content.abilities[hex].effects), ada(fight).mark(Proposal)) == (1, None)


def test_an_own_template_can_be_summoned():
    fight = table()
    owl = {"id": "owl", "side": "party", "at": [0, 0], "notes": "Trust me"}
    own = {"abilities": {"call": {"effects": [{"do": "summon", "template": "owl"}]}}, "sheets": {"owl": owl}}
    fight.gm.new_sheet("ada", **propose(fight, own, abilities=["call"]))
    fight.gm.start()
    fight.ada.ability(name=ada(fight).sheet.abilities[0], at=[1, 0], seat="ada")
    assert [(one.name, one.sheet.notes) for one in fight.state.fighters.values() if one.summoner] == [("owl", "")]


def test_what_the_sheet_does_not_use_is_dropped_and_too_much_is_refused():
    fight = table()
    propose(fight)
    assert ada(fight).mark(Proposal).definitions is None
    many = {f"knack{number}": {} for number in range(100)}
    with pytest.raises(Refusal, match="at most 100 definitions of its own, and this has 101"):
        propose(fight, {"abilities": many, "spells": {"one": {}}}, abilities=list(many), spells=["one"])
