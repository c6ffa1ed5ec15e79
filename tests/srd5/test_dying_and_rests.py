"""Dropping to 0 hit points, death saves and rests."""

import pytest

from tests.support.arena import Refusal, arena
from tests.support.armory import rule


def fallen(**cora):
    """Cora, of the party, has 12 hit points and is dropped to 0 on Bram's turn, the one before hers."""
    fight = arena("A C B", "srd5", ada={"belt": ["healers_kit"]}, cora={"hp": 12, **cora})
    fight.ada.end_turn()
    fight.gm.damage("cora", amount=12)
    return fight


def save(fight, face):
    fight.bram.end_turn(dice=[face])
    if fight.turn == "ada":
        fight.ada.end_turn()


def fate(fight, who="cora"):
    if fight.state.fighters[who].dead:
        return "dead"
    return next((it for it in ("dying", "stable") if it in fight[who].conditions), "up")


@rule("S32")
@pytest.mark.parametrize(("who", "damage", "then"), [("ada", 19, "dying"), ("ada", 20, "dead"), ("bram", 10, "dead")])
def test_a_monster_dies_at_0_and_a_hero_only_if_as_much_again_is_left_over(who, damage, then):
    fight = arena("A B C D", "srd5")
    fight.gm.damage(who, amount=damage)
    assert fate(fight, who) == then


@rule("S32")
def test_any_healing_wakes_the_dying_and_clears_their_saves():
    fight = fallen()
    save(fight, 1)
    fight.gm.heal("cora", amount=2)
    assert (fight.cora.health, list(fight.cora.conditions)) == (2, ["prone"])
    fight.gm.damage("cora", amount=2)
    save(fight, 1)
    assert fate(fight) == "dying"


@rule("S33")
@pytest.mark.parametrize(
    ("faces", "then"),
    [([10, 9, 10, 9], "dying"), ([10, 9, 10, 9, 10], "stable"), ([9, 9, 9], "dead"), ([1, 9], "dead"), ([9, 20], "up")],
)
def test_three_successes_or_three_failures_settle_it(faces, then):
    fight = fallen(con=20)
    for face in faces:
        save(fight, face)
    assert fate(fight) == then
    assert (fight.turn, fight.cora.health) == (("cora", 1) if then == "up" else ("bram", 0))


@rule("S33")
def test_damage_at_0_is_a_failure_and_ends_being_stable():
    fight = fallen()
    for _ in range(3):
        save(fight, 10)
    for then in ("dying", "dying", "dead"):
        fight.gm.damage("cora", amount=1)
        assert fate(fight) == then


@rule("S34")
@pytest.mark.parametrize(("face", "then"), [(9, "dying"), (10, "stable")])
def test_medicine_stabilizes_on_10(face, then):
    fight = fallen()
    fight.bram.end_turn(dice=[10])
    fight.ada.stabilize("cora", dice=[face])
    assert fate(fight) == then


@rule("S34")
def test_a_kit_stabilizes_with_no_check():
    fight = fallen()
    fight.bram.end_turn(dice=[10])
    fight.ada.use("cora", item="healers_kit")
    assert fate(fight) == "stable"


@rule("S35")
def test_a_melee_attack_can_knock_out():
    ada = {"main_hand": "club", "orders": {"knock_out": "ask"}}
    fight = arena("A B D", "srd5", ada=ada, bram={"hp": 1}, weapons={"club": {"damage": "1d4", "to_hit": 0}})
    fight.ada.attack("bram", dice=[15, 4])
    fight.ada.knock_out()
    assert fate(fight, "bram") == "stable"
    fight.gm.damage("bram", amount=1)
    assert fate(fight, "bram") == "dead"


def weary():
    """Ada has 10 of 40 hit points, and has spent her slot and both of her features."""
    nothing = [{"do": "adjust", "gauge": "health", "amount": 0, "to": "me"}]
    abilities = {per: {"uses": {"count": 1, "per": per}, "effects": nothing} for per in ("rest", "day")}
    ada = {"hp": 40, "con": 14, "hit_dice": "5d10", "slots": [1], "abilities": list(abilities)}
    ada |= {"starts_with": {"health": 10, "level_1_slot": 0, "hit_dice": 2}, "conditions": ["exhaustion"]}
    fight = arena("A B", "srd5", ada=ada, abilities=abilities)
    for name in abilities:
        fight.ada.ability(name=name)
    return fight


def usable(fight):
    return [it.label for it in fight.options("ada") if it.label in ("Rest", "Day") and not it.refused]


@rule("S36")
def test_a_short_rest_heals_die_by_die_and_brings_back_only_what_it_should():
    fight = weary()
    fight.gm.rest()
    fight.ada.spend_hit_die(dice=[7])
    fight.ada.pass_()
    gauges = fight.state.fighters["ada"].gauges
    assert (fight.ada.health, gauges["hit_dice"], gauges["level_1_slot"], usable(fight)) == (19, 1, 0, ["Rest"])


@rule("S36")
def test_the_gm_can_have_hit_dice_spent_after_the_end():
    fight = weary()
    fight.gm.end_encounter()
    fight.gm.rest(hit_dice=5, dice=[7, 1])
    assert fight.ada.health == 22


@rule("S37")
def test_a_long_rest_brings_back_all_but_half_of_the_hit_dice():
    fight = weary()
    fight.gm.rest(long=True)
    gauges = fight.state.fighters["ada"].gauges
    assert (fight.ada.health, gauges["hit_dice"], gauges["level_1_slot"], usable(fight)) == (40, 4, 1, ["Rest", "Day"])
    assert not fight.ada.conditions


@rule("S33")
def test_a_hit_from_within_5_ft_is_critical_and_so_two_failures():
    fight = fallen()
    fight.bram.attack("cora", dice=[15, 15])
    assert "Cora has 0 of 3 death saves made, and 2 failed." in fight.told("party")


@rule("S34")
def test_a_kit_has_ten_uses_and_no_rest_fills_it():
    fight = arena("A C B", "srd5", ada={"belt": ["healers_kit"]}, cora={"hp": 12})

    def tend():
        fight.gm.rest(long=True)
        fight.gm.set("ada", gauge="action", to=1)
        fight.gm.set("cora", gauge="health", to=1)
        fight.gm.damage("cora", amount=1)
        fight.ada.use("cora", item="healers_kit")

    for _ in range(10):
        tend()
    with pytest.raises(Refusal, match="10 times in all"):
        tend()
    fight.gm.restore_uses("ada", name="healers_kit")
    fight.ada.use("cora", item="healers_kit")
    assert fate(fight) == "stable"


@rule("S33")
def test_the_whole_table_is_told_of_a_death_by_the_third_failure():
    fight = fallen()
    save(fight, 1)
    save(fight, 9)
    assert "Cora dies" in " ".join(fight.told("foes"))
