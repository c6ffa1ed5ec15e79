"""Action points: the attack roll, dodging, parrying and the counter attack."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ap, rule, skip_to, totals

SWORD = {"main_hand": "sword"}
TIRELESS = {"bonus_ap": 60}


@rule("A8")
def test_an_attack_costs_the_weapons_ap_and_goes_at_the_torso_unless_told():
    fight = ap("A B", ada={"main_hand": "knife"})
    fight.ada.attack("bram", dice=[5, 3])
    assert (fight.ada.ap, fight.bram.hp["torso"]) == (14, 27)


@rule("A8")
def test_an_empty_hand_punches_with_strength_and_cannot_parry():
    fight = ap("A B .", ada={"str": 2, "skills": {"unarmed": 3}})
    fight.ada.attack("bram")
    with refused("A14"):
        fight.bram.parry()
    assert totals(fight.bram.pass_(dice=[5, 4])) == [10, 6]
    assert fight.ada.ap == 12


@rule("A9")
@pytest.mark.parametrize(("part", "attack"), [("torso", 14), ("left_leg", 14), ("head", 10)])
def test_the_attack_adds_stat_skill_and_weapon_less_pain_and_four_at_the_head(part, attack):
    foil = {"kind": "light", "damage": "1d4", "stat": "dex", "skill": "foils", "bonus": 1}
    fight = ap(
        "A B", weapons={"foil": foil}, ada={"main_hand": "foil", "dex": 7, "dex_bonus": 2, "skills": {"foils": 3}}
    )
    fight.gm.damage("ada", amount=6)
    assert totals(fight.ada.attack("bram", part=part, dice=[10, 1]))[0] == attack


@rule("A10")
def test_the_defender_is_told_attacker_weapon_and_part_before_anything_is_rolled():
    fight = ap("A B .", ada=SWORD)
    assert totals(fight.ada.attack("bram", part="left_arm")) == []
    assert "Ada attacks Bram's left arm with the sword" in str(fight.view("foes").waiting)


@rule("A11")
@pytest.mark.parametrize(("dice", "hit"), [([8], False), ([9, 1], True)])
def test_an_undefended_attack_must_beat_the_tables_score(dice, hit):
    fight = ap("A B", house_rules={"undefended_score": 8})
    fight.ada.attack("bram", dice=dice)
    assert fight.bram.unharmed != hit


@rule("A11")
def test_the_undefended_score_does_not_help_one_who_defends():
    fight = ap("A B .", house_rules={"undefended_score": 19}, bram=SWORD)
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=[11, 1])
    fight.ada.attack("bram")
    fight.bram.parry(dice=[2, 1, 1])
    assert fight.bram.hp["torso"] == 28


@rule("A12")
@pytest.mark.parametrize(("dice", "at", "torso"), [([13], (2, 0), 30), ([14, 2], (1, 0), 28)])
def test_a_tied_dodge_is_a_miss_and_only_a_miss_moves_the_defender(dice, at, torso):
    fight = ap("A B .", bram={"dex": 3})
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=dice)
    assert (fight.bram.at, fight.bram.hp["torso"], fight.bram.ap) == (at, torso, 18)


@rule("A12", "A24")
def test_pain_comes_off_the_dodge_score():
    fight = ap("A B .", bram={"dodge": 12})
    fight.gm.damage("bram", amount=6)
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=[11, 1])
    assert fight.bram.hp["torso"] == 23


@rule("A12")
@pytest.mark.parametrize("to", [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (0, 1)])
def test_a_dodge_needs_a_vacant_adjacent_tile(to):
    fight = ap("A B # .\nD . . .")
    fight.ada.attack("bram")
    with refused("A12"):
        fight.bram.dodge(to=to)


@rule("A12", "G9")
@pytest.mark.parametrize(("dice", "hidden"), [([1], False), ([20, 1], True)])
def test_only_a_dodge_that_works_bumps_the_hidden(dice, hidden):
    fight = ap("A B C", cora={"hidden": True})
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=dice)
    assert (fight.bram.at, fight.cora.hidden) == ((1, 0), hidden)


@rule("A13")
def test_every_tile_dodged_out_of_stays_closed_until_the_dodgers_turn():
    fight = ap("A . B .\n. . . .", ada={"main_hand": "bow"} | TIRELESS)
    for to in ((3, 0), (3, 1)):
        fight.ada.attack("bram")
        fight.bram.dodge(to=to, dice=[1])
    fight.ada.attack("bram")
    for to in ((2, 0), (3, 0)):
        with refused("A13"):
            fight.bram.dodge(to=to)
    fight.bram.pass_(dice=[1, 1])
    skip_to(fight, "ada")
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=[1])
    assert fight.bram.at == (2, 0)


@rule("A13", "A18")
def test_a_dodge_on_your_own_turn_closes_the_tile_past_that_turn_but_not_to_walking():
    fight = ap(". A B\n. . .", ada=TIRELESS, bram=SWORD)
    fight.ada.attack("bram")
    fight.bram.parry(dice=[1, 20])
    fight.bram.counter()
    fight.ada.dodge(to=(0, 0), dice=[1])
    fight.ada.move(path=[(1, 0), (1, 1)])
    fight.ada.end_turn()
    fight.bram.attack("ada")
    with refused("A13"):
        fight.ada.dodge(to=(1, 0))


@rule("A13", "G5")
def test_a_large_creature_dodges_into_no_tile_that_it_has_dodged_out_of():
    fight = ap("A B . . .\n. . . . .\n. . . . .", ada={"main_hand": "bow"}, bram={"size": 2})
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=[1])
    fight.ada.attack("bram")
    with refused("A13"):
        fight.bram.dodge(to=(1, 1))
    fight.bram.dodge(to=(2, 1), dice=[1])
    assert fight.bram.at == (2, 1)


@rule("A14")
@pytest.mark.parametrize(("dice", "parried"), [([10, 15, 1], False), ([10, 16], True)])
def test_a_tied_parry_is_a_hit(dice, parried):
    fight = ap("A B", bram=SWORD)
    fight.ada.attack("bram")
    fight.bram.parry(dice=dice)
    assert (fight.bram.unharmed, fight.bram.ap) == (parried, 10)


@rule("A14", "A15", "A21")
@pytest.mark.parametrize(
    ("hands", "answer", "parry"),
    [
        ({"main_hand": "sword"}, {}, 22),
        ({"main_hand": "sword", "off_hand": "sword"}, {}, 22),
        ({"main_hand": "sword", "off_hand": "knife"}, {}, 23),
        ({"main_hand": "sword", "off_hand": "knife"}, {"hand": "off"}, 18),
        ({"main_hand": "sword", "off_hand": "knife", "dex": -3}, {}, 22),
        ({"off_hand": "sword"}, {}, 22),
        ({"main_hand": "knife"}, {}, 17),
        ({"main_hand": "bow"}, {}, 15),
    ],
)
def test_the_parry_score_is_that_of_the_weapon_that_parries(hands, answer, parry):
    fight = ap("A B", bram={"str": 2, "dex": 1, "skills": {"swords": 4}, "parry_bonus": 1} | hands)
    fight.ada.attack("bram")
    assert totals(fight.bram.parry(**answer, dice=[1, 20]))[1] == parry


@rule("A15", "A24")
@pytest.mark.parametrize(("weapon", "parry"), [("sword", 14), ("bow", 4), ("arbalest", 4), ("dart", 4)])
def test_a_ranged_weapon_is_ten_harder_to_parry_even_from_next_door(weapon, parry):
    fight = ap("A B", ada={"main_hand": weapon}, bram=SWORD)
    fight.gm.damage("bram", amount=3)
    fight.ada.attack("bram")
    assert totals(fight.bram.parry(dice=[1, 20]))[1] == parry


@rule("A16")
@pytest.mark.parametrize(
    ("earlier", "parry"),
    [
        ([("attack", "bram", {})], 17),
        ([("attack", "bram", {})] * 2, 17),
        ([("attack", "bram", {"part": "left_arm"})], 15),
        ([("attack", "dov", {})], 15),
        ([("attack", "bram", {}), ("attack", "dov", {})], 15),
        ([("attack", "bram", {}), ("maneuver", "bram", {"name": "trip"})], 15),
    ],
)
def test_only_the_attackers_last_rolled_attack_makes_a_part_easier_to_parry(earlier, parry):
    fight = ap("D A B", house_rules={"undefended_score": 5}, ada=TIRELESS, bram=SWORD, dov=SWORD)
    for do, target, fields in earlier:
        fight.ada.do(do, target, **fields)
        fight[target].pass_(dice=[1])
    skip_to(fight, "ada")
    fight.ada.attack("bram")
    assert totals(fight.bram.parry(dice=[1, 20]))[1] == parry


@rule("A16", "A29", "A15")
def test_two_maneuvers_in_a_row_are_no_easier_to_parry_whatever_the_attacker_holds():
    fight = ap("A B", ada={"main_hand": "bow"}, bram=SWORD | {"orders": {"defense": "parry", "counter": "never"}})
    assert [totals(fight.ada.maneuver("bram", name="trip", dice=[1, 20])) for _ in range(2)] == [[1, 15]] * 2


@rule("A17", "A19", "A20")
@pytest.mark.parametrize(("hand", "rolled"), [("main", [8, 4]), ("off", [7, 3])])
def test_a_counter_is_free_and_has_its_hands_penalties(hand, rolled):
    fight = ap("A B", bram={"main_hand": "sword", "off_hand": "knife"})
    fight.ada.attack("bram")
    fight.bram.parry(hand=hand, dice=[1, 20])
    assert totals(fight.bram.counter(part="left_leg", dice=[10, 4])) == rolled
    assert (fight.bram.ap, fight.ada.hp["left_leg"]) == (10, 15 - rolled[1])
    fight.ada.end_turn()
    with refused("A20"):
        fight.bram.attack("ada", hand="off")


@rule("A17")
@pytest.mark.parametrize(
    ("weapon", "loaded", "offered"), [("sword", None, False), ("arbalest", 1, True), ("arbalest", 0, False)]
)
def test_a_counter_is_offered_only_with_a_weapon_in_range_and_loaded(weapon, loaded, offered):
    fight = ap("A . B", ada={"main_hand": "pike"}, bram={"main_hand": weapon})
    if loaded is not None:
        fight.gm.set("bram", gauge="loaded", to=loaded)
    fight.ada.attack("bram")
    fight.bram.parry(dice=[1, 20])
    assert fight.waiting == (("bram", "counter") if offered else None)


@rule("A18")
def test_a_counter_is_dodged_for_five_ap_and_never_parried():
    fight = ap(". A B", ada=SWORD, bram=SWORD)
    fight.ada.attack("bram")
    fight.bram.parry(dice=[1, 20])
    fight.bram.counter()
    with refused("A18"):
        fight.ada.parry()
    fight.ada.dodge(to=(0, 0), dice=[10])
    assert (fight.ada.at, fight.ada.ap) == ((0, 0), 5)
