"""The ready characters' features, and what the foes can do, worked from the SRD."""

import pytest

from tests.srd5.casting_ground import CLUB, until_the_turn_of, wounded
from tests.support.arena import CAST, Refusal, arena


def fight_of(drawing, **sheets):
    """A text stands for a template. Whoever is not given has AC 12 and 100 hit points, and holds a club."""
    plain = {who: {"hp": 100, "ac": 12, **CLUB} for letter, (who, _) in CAST.items() if letter in drawing}
    return arena(
        drawing, "srd5", **plain | {k: {"template": it} if isinstance(it, str) else it for k, it in sheets.items()}
    )


@pytest.mark.parametrize(
    ("template", "hp", "ac"),
    [
        *[("fighter_1", 12, 18), ("fighter_3", 28, 18), ("fighter_5", 44, 18)],
        *[("rogue_1", 10, 14), ("rogue_3", 24, 14), ("rogue_5", 38, 15)],
        *[("cleric_1", 10, 18), ("cleric_3", 24, 18), ("cleric_5", 38, 18)],
        *[("wizard_1", 8, 12), ("wizard_3", 20, 12), ("wizard_5", 32, 12)],
    ],
)
def test_a_character_has_the_hit_points_and_ac_of_their_class_and_gear(template, hp, ac):
    fight = fight_of("A B", bram={"template": template, "spells": [], "abilities": []})
    fight.branch().ada.attack("bram", dice=[ac - 3])
    fight.ada.attack("bram", dice=[ac - 2, 1])
    assert fight.bram.health == hp - 1


def test_second_wind_heals_a_d10_and_the_level_once():
    fight = fight_of("A . B", ada=wounded(1, template="fighter_3"))
    fight.ada.ability(name="second_wind", dice=[7])
    assert fight.ada.health == 11
    until_the_turn_of(fight, "ada")
    with pytest.raises(Refusal):
        fight.ada.ability(name="second_wind", dice=None)


def test_action_surge_and_extra_attack_make_four_attacks_each_with_dueling():
    fight = fight_of("A B", ada="fighter_5")
    for attack in range(4):
        if attack == 2:
            fight.ada.ability(name="action_surge")
        fight.ada.attack("bram", dice=[5, 4])  # +7 to hit, and 1d8 + 4 + 2.
    assert fight.bram.health == 60
    with pytest.raises(Refusal):
        fight.ada.attack("bram", dice=None)


def test_a_champion_scores_a_critical_hit_on_19():
    fight = fight_of("A B", ada="fighter_3")
    fight.ada.attack("bram", dice=[19, 8, 8])
    assert fight.bram.health == 100 - 16 - 3 - 2


def test_archery_adds_two_to_hit():
    fight = fight_of("A . B", ada={"main_hand": "longbow", "traits": ["archery_style"]})
    fight.ada.attack("bram", dice=[8, 5])
    assert fight.bram.health == 95


def test_defense_adds_one_to_ac_in_armor():
    fight = fight_of("A B", bram={"armor": "leather", "traits": ["defense_style"]})
    fight.ada.attack("bram", dice=[9])
    assert fight.bram.unharmed


@pytest.mark.parametrize(("level", "dice", "dex"), [(1, 1, 3), (3, 2, 3), (5, 3, 4)])
def test_sneak_attack_adds_its_dice_once_a_turn_with_an_ally_at_the_targets_side(level, dice, dex):
    fight = fight_of("A B C", ada=f"rogue_{level}")
    fight.ada.attack("bram", dice=[15, *[6] * dice, 6])
    fight.ada.off_hand_attack("bram", dice=[15, 4])
    assert fight.bram.health == 100 - 6 * dice - 6 - dex - 4


@pytest.mark.parametrize(
    ("drawing", "ada", "bram", "faces", "damage"),
    [
        ("A B", {}, [], [15, 4], 7),
        ("A B", {}, ["prone"], [15, 15, 4, 4], 11),
        ("A B C", {"conditions": ["poisoned"]}, [], [15, 15, 4], 7),
        ("A B C", {"main_hand": "mace"}, [], [15, 4], 3),
        ("A . B C", {"main_hand": "shortbow", "off_hand": None}, [], [15, 4, 4], 11),
        ("A B C", {}, [], [20, 4, 4, 4, 4], 19),
    ],
    ids=["alone", "advantage", "disadvantage", "no finesse", "a bow", "critical"],
)
def test_when_sneak_attack_counts(drawing, ada, bram, faces, damage):
    fight = fight_of(drawing, ada={"template": "rogue_1", **ada}, bram={"hp": 100, "ac": 12, "conditions": bram})
    fight.ada.attack("bram", dice=faces)
    assert fight.bram.health == 100 - damage


@pytest.mark.parametrize("template", ["rogue_3", "goblin"])
def test_cunning_action_and_nimble_escape_disengage_after_an_attack(template):
    fight = fight_of(". A B", ada=template)
    fight.ada.attack("bram", dice=[2])
    fight.ada.disengage(bonus=True)
    fight.ada.move(path=[(0, 0)])
    assert (fight.ada.at, fight.waiting) == ((0, 0), None)


def test_uncanny_dodge_halves_a_hit():
    fight = fight_of("A B", ada={"main_hand": "ogre_club"}, bram="rogue_5")
    fight.ada.attack("bram", dice=[15, 5, 4])
    fight.bram.ability(name="uncanny_dodge")
    assert fight.bram.health == 38 - 6


@pytest.mark.parametrize(("rank", "healed"), [(1, 4 + 3 + 3), (2, 8 + 3 + 4)])
def test_disciple_of_life_adds_two_and_the_slots_level(rank, healed):
    fight = fight_of("A C B", ada="cleric_3", cora=wounded(1, hp=100))
    fight.ada.cast("cora", spell="cure_wounds", rank=rank, dice=[4] * rank)
    assert fight.cora.health == 1 + healed


def test_turn_undead_stops_the_undead_attacking_and_shares_its_use_with_preserve_life():
    fight = fight_of("A B D", ada="cleric_3", bram="skeleton")
    fight.ada.ability(name="turn_undead", dice=[13])
    fight.ada.end_turn()
    with pytest.raises(Refusal):
        fight.bram.attack("ada", dice=None)
    until_the_turn_of(fight, "ada")
    with pytest.raises(Refusal, match="channel divinity"):
        fight.ada.ability(name="preserve_life")


def test_sculpt_spells_spares_an_ally():
    fight = fight_of("A C B", ada="wizard_3")
    fight.ada.cast(spell="burning_hands", at=(2, 0), dice=[4, 4, 4, 1, 1])
    assert (fight.cora.health, fight.bram.health) == (100, 88)


def test_a_wolf_has_advantage_in_a_pack_and_drags_its_prey_down():
    fight = fight_of("A B C", ada="wolf")
    fight.ada.attack("bram", dice=[2, 8, 10, 4, 4])
    assert (fight.bram.health, list(fight.bram.conditions)) == (90, ["prone"])


@pytest.mark.parametrize(("face", "left"), [(6, 1), (5, 0)])
def test_a_zombie_stays_up_on_a_save_against_five_and_the_damage(face, left):
    fight = fight_of("A B", bram=wounded(2, template="zombie"))
    fight.ada.attack("bram", dice=[15, 4, face])
    assert fight.bram.health == left


def test_a_ghouls_claws_paralyze():
    fight = fight_of("A B", ada="ghoul")
    fight.ada.attack("bram", dice=[15, 9, 4, 4])
    assert (fight.bram.health, "paralyzed" in fight.bram.conditions) == (90, True)


def test_a_captain_parries_a_hit_by_less_than_two():
    fight = fight_of("A B", bram="bandit_captain")
    fight.ada.attack("bram", dice=[14])
    fight.bram.ability(name="parry")
    assert fight.bram.health == 65


def test_a_priests_eminence_adds_three_dice():
    fight = fight_of("A B", ada="priest")
    fight.ada.ability(name="divine_eminence")
    fight.ada.attack("bram", dice=[10, 6, 6, 6, 6])
    assert fight.bram.health == 76


def test_a_hell_hound_burns_with_its_bite_and_its_breath():
    fight = fight_of("A B", ada="hell_hound")
    other = fight.branch()
    fight.ada.attack("bram", dice=[7, 6, 6, 6])
    other.ada.ability(name="hound_breath", at=(1, 0), dice=[*[6] * 6, 11])
    assert (fight.bram.health, other.bram.health) == (79, 64)


LAIR = "A . . B\n. . . .\n. . . ."


def test_a_dragon_frightens_and_then_bites_and_claws_twice():
    fight = fight_of(LAIR, ada="adult_red_dragon")
    fight.ada.ability("bram", name="dragon_multiattack", dice=[18, 5, 1, 1, 1, 1, 5, 1, 1, 5, 1, 1])
    assert (fight.bram.health, "frightened" in fight.bram.conditions) == (100 - 12 - 10 - 10, True)


def test_a_dragon_strikes_with_its_tail_as_anothers_turn_ends():
    fight = fight_of(LAIR, ada="adult_red_dragon")
    fight.ada.end_turn()
    fight.bram.end_turn()
    fight.ada.ability("bram", name="tail_attack", dice=[5, 8, 8])
    assert fight.bram.health == 76
