"""A prompt to defend tells the defender their own scores, as they stand against that attack."""

from tests.support.arena import arena

WEAPONS = {
    "sword": {"kind": "one_handed", "damage": "1d8", "parry": 1, "ap": 5},
    "knife": {"kind": "light", "damage": "1d4", "parry": -1},
    "bow": {"kind": "bow", "damage": "1d8", "range": 60},
}
BRAM = {"dodge": 13, "parry_bonus": 7, "main_hand": "sword", "off_hand": "knife"}


def scores(fight):
    return {option.label: option.note for option in fight.options("bram") if option.note}


def test_each_defense_has_its_score_and_the_same_part_again_counts():
    fight = arena("A B .", weapons=WEAPONS, ada={"main_hand": "sword"}, bram=BRAM)
    fight.ada.attack("bram", part="head")
    assert scores(fight) == {
        "Dodge": "Your score: 13",
        "Parry with sword": "You roll d20 + 3",
        "Parry with knife (off hand)": "You roll d20 + 1",
    }
    fight.bram.pass_(dice=[1])
    fight.ada.attack("bram", part="head")
    assert scores(fight)["Parry with sword"] == "You roll d20 + 5"


def test_the_scores_count_a_ranged_weapon_and_the_defenders_conditions():
    wary = {"modifiers": [{"on": "guard", "amount": 2, "if": {"tags": ["ranged"]}}]}
    bram = BRAM | {"traits": ["wary"]}
    fight = arena("A B .", weapons=WEAPONS, conditions={"wary": wary}, ada={"main_hand": "bow"}, bram=bram)
    fight.ada.attack("bram")
    assert scores(fight)["Dodge"] == "Your score: 15"
    assert scores(fight)["Parry with sword"] == "You roll d20 - 5"
