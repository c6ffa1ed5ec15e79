"""What each spell of the starter set does, worked from the SRD."""

import pytest

from tests.srd5.casting_ground import CASTER, CLUB, FAILS, HITS, MISSES, SAVES, knowing, until_the_turn_of, wounded
from tests.support.arena import Refusal
from tests.support.armory import rule


@pytest.mark.parametrize(
    ("spell", "faces", "damage"),
    [
        ("fire_bolt", [10], 10),
        ("ray_of_frost", [8], 8),
        ("chill_touch", [8], 8),
        ("guiding_bolt", [6] * 4, 24),
        ("spiritual_weapon", [8], 11),
    ],
)
def test_a_spell_attack_deals_its_damage_on_a_hit_and_nothing_on_a_miss(spell, faces, damage):
    hit, missed = knowing(spell), knowing(spell)
    hit.ada.cast("bram", spell=spell, dice=[HITS, *faces])
    missed.ada.cast("bram", spell=spell, dice=[MISSES])
    assert (hit.bram.health, missed.bram.health) == (100 - damage, 100)


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (10, 2), (11, 3), (17, 4)])
def test_a_cantrip_grows_with_its_casters_level(level, dice):
    fight = knowing("fire_bolt", ada={"level": level})
    fight.ada.cast("bram", spell="fire_bolt", dice=[15, *[10] * dice])
    assert fight.bram.health == 100 - 10 * dice


@pytest.mark.parametrize(
    ("spell", "face"), [("acid_splash", 6), ("poison_spray", 12), ("sacred_flame", 8), ("vicious_mockery", 4)]
)
def test_a_save_against_a_cantrip_avoids_all_of_it(spell, face):
    failed, saved = knowing(spell), knowing(spell)
    failed.ada.cast("bram", spell=spell, dice=[FAILS, face])
    saved.ada.cast("bram", spell=spell, dice=[SAVES])
    assert (failed.bram.health, saved.bram.health) == (100 - face, 100)


@pytest.mark.parametrize(
    ("spell", "rank", "at", "faces"),
    [
        ("burning_hands", 1, (3, 0), [5] * 3),
        ("burning_hands", 2, (3, 0), [5] * 4),
        ("shatter", 2, (3, 0), [7] * 3),
        ("fireball", 3, (6, 0), [5] * 8),
        ("fireball", 4, (6, 0), [5] * 9),
        ("lightning_bolt", 3, (3, 0), [5] * 8),
    ],
)
def test_an_area_is_rolled_once_and_a_save_halves_it(spell, rank, at, faces):
    fight = knowing(spell, "A . B D . . .")
    fight.ada.cast(spell=spell, at=at, rank=rank, dice=[*faces, FAILS - 2, SAVES])  # Dov may be cover for Bram.
    assert (fight.ada.health, fight.bram.health, fight.dov.health) == (100, 100 - sum(faces), 100 - sum(faces) // 2)


def test_thunderwave_pushes_only_those_who_fail():
    fight = knowing("thunderwave", "A B . . .\n. D . . .")
    fight.ada.cast(spell="thunderwave", at=(2, 0), dice=[4, 5, FAILS, SAVES])
    assert (fight.bram.health, fight.bram.at, fight.dov.health, fight.dov.at) == (91, (3, 0), 96, (1, 1))


def test_inflict_wounds_gains_a_die_for_each_level():
    fight = knowing("inflict_wounds", "A B")
    fight.ada.cast("bram", spell="inflict_wounds", rank=2, dice=[HITS, 10, 10, 10, 10])
    assert fight.bram.health == 60


def test_chill_touch_stops_healing_until_the_casters_next_turn():
    fight = knowing("chill_touch", bram=CASTER | {"spells": ["cure_wounds"]})
    fight.ada.cast("bram", spell="chill_touch", dice=[HITS, 8])
    fight.ada.end_turn()
    fight.bram.cast("bram", spell="cure_wounds", dice=[4])
    assert fight.bram.health == 92
    fight.bram.end_turn()
    assert not fight.bram.conditions


def test_ray_of_frost_takes_ten_feet_of_speed():
    fight = knowing("ray_of_frost", "A . B . . . . .")
    fight.ada.cast("bram", spell="ray_of_frost", dice=[HITS, 1])
    fight.ada.end_turn()
    fight.bram.move(path=[(x, 0) for x in range(3, 7)])
    with pytest.raises(Refusal):
        fight.bram.move(path=[(7, 0)])


def test_shocking_grasp_has_advantage_against_metal_and_stops_reactions():
    fight = knowing("shocking_grasp", ". A B", bram=CLUB | {"armor": "chain_mail"})
    fight.ada.cast("bram", spell="shocking_grasp", dice=[1, HITS, 8])
    fight.ada.move(path=[(0, 0)])
    assert (fight.bram.health, fight.waiting, fight.ada.at) == (92, None, (0, 0))


def test_spare_the_dying_ends_death_saves():
    fight = knowing("spare_the_dying", "A C B", cora={"hero": True})
    fight.gm.damage("cora", amount=100)
    fight.ada.cast("cora", spell="spare_the_dying")
    until_the_turn_of(fight, "ada")
    assert "stable" in fight.cora.conditions


def test_vicious_mockery_spoils_one_attack():
    fight = knowing("vicious_mockery", "A B", bram=CLUB | {"attacks": 2})
    fight.ada.cast("bram", spell="vicious_mockery", dice=[FAILS, 1])
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[19, 2])
    fight.bram.attack("ada", dice=[19, 4])
    assert fight.ada.health == 96


def test_guiding_bolt_gives_the_next_attack_advantage():
    fight = knowing("guiding_bolt", "A . B C", cora=CLUB | {"attacks": 2})
    fight.ada.cast("bram", spell="guiding_bolt", dice=[HITS, 1, 1, 1, 1])
    until_the_turn_of(fight, "cora")
    fight.cora.attack("bram", dice=[2, 19, 4])
    fight.cora.attack("bram", dice=[2])
    assert fight.bram.health == 92


def test_bless_adds_a_d4_to_an_attack():
    fight = knowing("bless", "A . B C", cora=CLUB)
    fight.ada.cast(spell="bless", targets=["ada", "cora"])
    until_the_turn_of(fight, "cora")
    fight.cora.attack("bram", dice=[6, 4, 3])  # 6 + 2 for proficiency + 4 is 12.
    assert fight.bram.health == 97


def test_bane_takes_a_d4_from_an_attack():
    fight = knowing("bane", "A B", bram=CLUB)
    fight.ada.cast("bram", spell="bane", dice=[FAILS])
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[13, 4])
    assert fight.ada.health == 100


@pytest.mark.parametrize(
    ("spell", "rank", "faces"),
    [("cure_wounds", 1, [8]), ("cure_wounds", 3, [8] * 3), ("healing_word", 1, [4]), ("mass_healing_word", 3, [4])],
)
def test_healing_adds_the_casters_modifier_and_is_not_for_the_undead(spell, rank, faces):
    fight = knowing(spell, "C A B", cora=wounded(10), bram=wounded(10, traits=["undead"]))
    other = fight.branch()
    fight.ada.cast("cora", spell=spell, rank=rank, dice=faces)
    assert fight.cora.health == 10 + sum(faces) + 3
    other.ada.cast("bram", spell=spell, rank=rank, dice=None)
    assert other.bram.health == 10


def test_faerie_fire_gives_advantage_against_those_who_fail():
    fight = knowing("faerie_fire", "A . . C B . . .", cora=CLUB)
    fight.ada.cast(spell="faerie_fire", at=(5, 0), dice=[FAILS])
    until_the_turn_of(fight, "cora")
    fight.cora.attack("bram", dice=[2, 19, 4])
    assert fight.bram.health == 96


def test_false_life_gives_five_more_for_each_level():
    fight = knowing("false_life")
    fight.ada.cast(spell="false_life", rank=2, dice=[3])
    fight.gm.damage("ada", amount=13)
    assert fight.ada.health == 99


def test_grease_trips_whoever_is_on_it_as_it_appears_or_ends_a_turn_there():
    fight = knowing("grease", "A . B D")
    fight.ada.cast(spell="grease", at=(2, 0), dice=[SAVES, FAILS])
    fight.ada.end_turn()
    assert ("prone" in fight.bram.conditions, "prone" in fight.dov.conditions) == (False, True)
    fight.bram.end_turn(dice=[FAILS])
    assert "prone" in fight.bram.conditions


@pytest.mark.parametrize(("spell", "ac"), [("mage_armor", 15), ("shield_of_faith", 14), ("haste", 14)])
def test_a_ward_raises_ac(spell, ac):
    fight = knowing(spell, "A B", ada={"ac": None, "dex": 14}, bram=CLUB | {"attacks": 2})
    fight.ada.cast("ada", spell=spell)
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[ac - 3])
    fight.bram.attack("ada", dice=[ac - 2, 4, *[20] * (spell != "mage_armor")])
    assert fight.ada.health == 96


def test_haste_gives_another_action():
    fight = knowing("haste", "A . B C", cora=CLUB)
    fight.ada.cast("cora", spell="haste")
    until_the_turn_of(fight, "cora")
    fight.cora.attack("bram", dice=[19, 4])
    fight.cora.attack("bram", dice=[19, 4])
    assert fight.bram.health == 92


def test_magic_missile_has_three_darts_and_one_more_for_each_level():
    fight = knowing("magic_missile", "A . B D")
    fight.ada.cast(spell="magic_missile", rank=2, targets=["bram", "bram", "bram", "dov"], dice=[4, 4, 4, 4])
    assert (fight.bram.health, fight.dov.health) == (85, 95)


def test_scorching_ray_rolls_for_each_ray():
    fight = knowing("scorching_ray")
    fight.ada.cast(spell="scorching_ray", targets=["bram"] * 3, dice=[HITS, 6, 6, MISSES, HITS, 1, 1])
    assert fight.bram.health == 86


def sleepers(fight):
    return [who for who in ("bram", "cora", "dov") if "unconscious" in fight[who].conditions]


@rule("S43")
@pytest.mark.parametrize(
    ("rank", "faces", "cora", "asleep"),
    [
        (1, [4] * 5, {}, ["cora", "dov"]),
        (1, [4, 4, 4, 4, 3], {}, ["cora"]),
        (2, [5] * 7, {}, ["bram", "cora", "dov"]),
        (1, [3] * 5, {"traits": ["undead"]}, ["dov"]),
        (1, [3] * 5, {"immune": ["charmed"]}, ["dov"]),
    ],
)
def test_sleep_takes_the_weakest_first_and_passes_over_those_who_cannot_sleep(rank, faces, cora, asleep):
    fight = knowing("sleep", "A . . . . . B C D", bram=wounded(15), cora=wounded(8, **cora), dov=wounded(12))
    fight.ada.cast(spell="sleep", at=(7, 0), rank=rank, dice=faces)
    assert sleepers(fight) == asleep


def test_a_sleeper_wakes_when_it_is_hurt_or_shaken():
    fight = knowing("sleep", "A . . . . . C B D", cora=wounded(5), dov=wounded(5))
    fight.ada.cast(spell="sleep", at=(7, 0), dice=[2] * 5)
    fight.gm.damage("cora", amount=1)
    until_the_turn_of(fight, "bram")
    assert sleepers(fight) == ["dov"]
    fight.bram.ability("dov", name="shake_awake")
    assert sleepers(fight) == []


def test_aid_raises_hit_points_and_their_maximum():
    fight = knowing("aid", "A C B", cora=wounded(10))
    fight.ada.cast(spell="aid", rank=3, targets=["ada", "cora"])
    assert (fight.ada.health, fight.cora.health) == (110, 20)


def test_blindness_lasts_until_a_save_at_the_end_of_a_turn():
    fight = knowing("blindness_deafness", "A B", bram=CLUB)
    fight.ada.cast("bram", spell="blindness_deafness", dice=[FAILS])
    fight.ada.end_turn()
    assert "blinded" in fight.bram.conditions
    fight.bram.end_turn(dice=[SAVES])
    assert not fight.bram.conditions


def test_blur_gives_attackers_disadvantage():
    fight = knowing("blur", "A B", bram=CLUB)
    fight.ada.cast(spell="blur")
    fight.ada.end_turn()
    fight.bram.attack("ada", dice=[19, 2])
    assert fight.ada.health == 100


def test_hold_person_paralyzes_a_humanoid_until_it_saves():
    fight = knowing("hold_person", "A . B D", dov={"traits": ["giant"]})
    fight.ada.cast(spell="hold_person", rank=3, targets=["bram", "dov"], dice=[FAILS])
    assert ("paralyzed" in fight.bram.conditions, "paralyzed" in fight.dov.conditions) == (True, False)
    fight.ada.end_turn()
    fight.bram.end_turn(dice=[SAVES])
    assert not fight.bram.conditions


def test_invisibility_counts_for_the_attack_that_ends_it():
    fight = knowing("invisibility", "A C B", cora=CLUB)
    fight.ada.cast("cora", spell="invisibility")
    until_the_turn_of(fight, "cora")
    fight.cora.attack("bram", dice=[2, 19, 4])
    assert (fight.bram.health, list(fight.cora.conditions)) == (96, [])


def test_lesser_restoration_ends_one_condition():
    fight = knowing("lesser_restoration", "A C B", cora={"conditions": ["poisoned", "blinded"]})
    fight.ada.cast("cora", spell="lesser_restoration")
    assert list(fight.cora.conditions) == ["poisoned"]


def test_misty_step_provokes_nothing():
    fight = knowing("misty_step", "B A . . . . . .", bram=CLUB)
    fight.ada.cast(spell="misty_step")
    fight.ada.go(at=(7, 0))
    assert (fight.ada.at, fight.waiting) == ((7, 0), None)


def test_spiritual_weapon_strikes_again_for_a_bonus_action():
    fight = knowing("spiritual_weapon")
    fight.ada.cast("bram", spell="spiritual_weapon", dice=[MISSES])
    until_the_turn_of(fight, "ada")
    fight.ada.ability("bram", name="spiritual_strike", dice=[HITS, 8])
    assert fight.bram.health == 89


def test_dispel_magic_ends_spells_and_nothing_else():
    fight = knowing("dispel_magic", bram={"conditions": ["blessed", "poisoned"]})
    fight.ada.cast("bram", spell="dispel_magic")
    assert list(fight.bram.conditions) == ["poisoned"]


def test_hypnotic_pattern_holds_until_damage():
    fight = knowing("hypnotic_pattern", "A . . . . . B")
    fight.ada.cast(spell="hypnotic_pattern", at=(6, 0), dice=[FAILS])
    assert {"charmed", "incapacitated"} <= set(fight.bram.conditions)
    fight.gm.damage("bram", amount=1)
    assert not fight.bram.conditions


def test_spirit_guardians_burn_an_enemy_who_starts_a_turn_near_and_spare_an_ally():
    fight = knowing("spirit_guardians", "C A . . B")
    fight.ada.cast(spell="spirit_guardians")
    fight.ada.end_turn(dice=[SAVES, 8, 8, 7])
    until_the_turn_of(fight, "ada")
    assert (fight.bram.health, fight.cora.health) == (89, 100)


def test_vampiric_touch_heals_half_and_can_be_repeated():
    fight = knowing("vampiric_touch", "A B", ada=wounded(50))
    fight.ada.cast("bram", spell="vampiric_touch", dice=[HITS, 5, 5, 5])
    until_the_turn_of(fight, "ada")
    fight.ada.ability("bram", name="drain_life", dice=[HITS, 2, 2, 2])
    assert (fight.ada.health, fight.bram.health) == (60, 79)
