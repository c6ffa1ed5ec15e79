"""The `brawl` of docs/extending.md has abilities, though it does nothing for them."""

import pytest

from tests.abilities.triggered import BRAMBLE, health, hurts, used
from tests.support.ability_fights import outside_games  # noqa: F401
from tests.support.arena import arena

pytestmark = pytest.mark.usefixtures("outside_games")


def test_a_spell_a_trait_and_a_condition_work_beside_its_own_punch():
    spark = {"pay": {"actions": 1}, "effects": [hurts(3), {"do": "apply", "condition": "sore", "rounds": 1}]}
    conditions = {"sore": {"modifiers": [{"on": "damage_taken", "amount": 2}]}, "spiky": {"grants": ["bramble"]}}
    never = {"orders": {"punch_back": "never"}}
    sheets = {"ada": {"spells": ["spark"], **never}, "bram": {"traits": ["spiky"], **never}}
    fight = arena(
        "A B", "brawl", spells={"spark": spark}, abilities={"bramble": BRAMBLE}, conditions=conditions, **sheets
    )
    fight.ada.cast("bram", spell="spark")
    assert used(fight) == [("ada", "spark"), ("bram", "bramble")]
    assert (health(fight, "ada"), health(fight, "bram")) == (19, 17)
    fight.ada.punch("bram", dice=[4])
    assert (health(fight, "ada"), health(fight, "bram")) == (18, 11)


def test_a_punch_is_offered_though_only_an_ally_sees_one_of_the_enemies():
    fight = arena("B A # D\n. . # C", "brawl")
    [punch] = [option for option in fight.options("ada") if option.step["do"] == "punch"]
    assert not punch.refused
    assert [choice.value for choice in punch.fields[0].choices] == ["bram"]
