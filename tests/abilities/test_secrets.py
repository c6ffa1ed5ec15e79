"""What abilities and traits give away, and to whom."""

import pytest

from tests.abilities.triggered import both_games, hurts, trait, used, yard
from tests.audit.test_why import ask


@both_games
@pytest.mark.parametrize(
    ("keys", "set_off"),
    [({}, False), ({"if": {"actor": {"is": "enemy"}}}, False), ({"if": {"actor": {"is": "enemy", "within": 5}}}, True)],
)
def test_a_hidden_enemy_sets_off_only_a_trait_that_it_comes_up_against(rules, keys, set_off):
    fight = yard(rules, {"glow": trait("turn_end", effects=[hurts(1)]) | keys}, ada=["glow"], bram={"hidden": True})
    fight.ada.end_turn()
    fight.bram.end_turn()
    assert used(fight) == [("ada", "glow")] * set_off
    assert ("unseen" in " ".join(fight.told("party"))) == set_off


@both_games
@pytest.mark.parametrize("change", [{"amount": -2}, {"amount": "1d4"}, {"luck": "unlucky"}])
def test_only_the_gm_is_told_which_trait_of_its_target_bore_on_an_attack(rules, change):
    blurred = {"modifiers": [{"on": "attacked", **change}]}
    swipe = {"effects": [{"do": "attack", "with": "athletics"}]}
    fight = yard(rules, {"swipe": swipe}, conditions={"blurred": blurred}, ada=["swipe"], bram={"traits": ["blurred"]})
    fight.seat("ada")
    fight.ada.ability("bram", name="swipe", dice=None)
    while fight.waiting:
        fight[fight.waiting[0]].pass_(dice=None)
    assert "the target is blurred" in str(ask(fight, "for attack"))
    seen = str(ask(fight, "for attack", "ada"))
    assert "the target" in seen
    assert "blurred" not in seen


@both_games
def test_a_question_for_the_gm_names_a_hidden_target_to_the_gm_alone(rules):
    wail = {"area": {"shape": "around", "size": 5}, "effects": [{"do": "ask_gm", "text": "Who flees?"}]}
    fight = yard(rules, {"wail": wail}, ada=["wail"], bram={"hidden": True})
    fight.ada.ability(name="wail")
    assert fight.view().waiting.text == "Ada's wail, on Bram, Cora: Who flees?"
    assert fight.view("party").waiting.text == "Ada's wail, on Cora: Who flees?"
