"""Who is given which card, and what a view says of conditions, zones and auras."""

import pytest

from counterturn_projections.audience import Audience
from counterturn_projections.views.table import ViewBuilder
from counterturn_projections.wire.patching import diff
from counterturn_projections.wire.view import Bearing
from tests.support.arena import arena

BOTH = pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
HOMEBREW = {
    "abilities": {
        "kindle": {"text": "A snap of the fingers.", "effects": [{"do": "apply", "condition": "burning"}]},
        "burn": {
            "when": "turn_start",
            "automatic": True,
            "if": {"actor": {"is": "me"}},
            "effects": [{"do": "damage", "to": "me", "amount": 1, "type": "fire"}],
        },
        "gore": {"effects": [{"do": "damage", "amount": 9}]},
        "unused": {"effects": [{"do": "damage", "amount": 7}]},
    },
    "conditions": {
        "burning": {"grants": ["burn"]},
        "dread": {"aura": {"size": 5, "affects": {"is": "enemy"}, "condition": "cowed"}},
        "cowed": {"modifiers": [{"on": "attack", "amount": -1}], "includes": ["doomed"]},
        "doomed": {"secret": True, "modifiers": [{"on": "damage_taken", "amount": 1}]},
    },
}


def homebrew(rules, drawing="A . . B", **more):
    sheets = {"ada": {"abilities": ["kindle"]}, "bram": {"abilities": ["gore"], "traits": ["dread"]}}
    return arena(drawing, rules, **HOMEBREW, **sheets | more)


def homebrew_cards(view):
    return {key for key in view.cards if key.startswith(("abilities", "conditions"))}


@BOTH
def test_a_side_has_the_cards_of_its_own_abilities_and_of_what_they_name(rules):
    view = homebrew(rules).view("party")
    assert homebrew_cards(view) == {"abilities.kindle", "conditions.burning"}
    kindle = view.cards["abilities.kindle"]
    assert (kindle.holders, kindle.text) == (("ada",), "A snap of the fingers.")
    assert kindle.step == {"do": "ability", "name": "kindle"}
    assert view.cards["conditions.burning"].summary == "When my turn starts, I take 1 fire damage."


@BOTH
def test_a_foes_trait_and_its_aura_are_known_to_the_gm_alone(rules):
    fight = homebrew(rules)
    assert fight.view().bearings["bram"] == (Bearing("dread", lasts="a trait", secret=True, innate=True),)
    assert [(zone.around, zone.strips) for zone in fight.view().zones] == [("bram", ((2, 0, 2),))]
    party = fight.view("party")
    assert (party.bearings, party.zones, party.tokens["bram"].conditions) == ({}, (), ())
    assert "abilities.unused" not in fight.view().cards


@BOTH
def test_a_condition_in_sight_has_its_card_but_a_secret_one_only_for_its_bearer(rules):
    fight = homebrew(rules, "A B . D", dov={"side": "onlookers"})
    assert {"conditions.cowed", "conditions.doomed"} <= fight.view("party").cards.keys()
    onlookers = fight.view("onlookers")
    assert homebrew_cards(onlookers) == {"conditions.cowed"}
    assert "doomed" not in repr(onlookers).lower()


@BOTH
def test_a_card_is_sent_when_it_is_first_needed_and_not_again(rules):
    fight = homebrew(rules, "A . B")
    builder = ViewBuilder(fight.system, Audience("party"))
    before = builder.view(fight.table)
    fight.ada.move(path=[(1, 0)])
    beside = builder.view(fight.table)
    assert diff(before, beside).cards.keys() == {"conditions.cowed", "conditions.doomed"}
    fight.ada.end_turn()
    later = builder.view(fight.table)
    assert not diff(beside, later).cards
    assert later == fight.view("party")


@BOTH
def test_every_built_in_condition_has_a_card(rules):
    for name in arena("A B", rules).system.conditions:
        fight = arena("A B", rules, staging=True, ada={"conditions": [name]})
        assert fight.view("foes").cards[f"conditions.{name}"].summary


def test_a_special_move_has_a_card_for_its_own_side():
    moves = {"special_moves": {"skewer": {"abilities": ["deep"]}}}
    fight = arena("A B", ada=moves, abilities={"deep": {"cost": 4, "damage": 2, "ignore_armor": True}})
    card = fight.view("party").cards["sheets.ada.skewer"]
    assert card.summary == "An attack with my main hand. Deep: +2 damage. It ignores armor. 7 uses between rests."
    assert "sheets.ada.skewer" not in fight.view("foes").cards
