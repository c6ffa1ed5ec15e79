"""The recipes of docs/cookbook.md, played in both games with given dice."""

from functools import partial

import pytest

from tests.support.arena import Refusal
from tests.support.cookbook import AP, CA, RecipeFight
from tests.support.sealed_log import history_of


@pytest.fixture(params=[CA, AP])
def stage(request):
    return partial(RecipeFight, request.param)


def test_snap_ward_turns_hits_into_misses_until_the_next_turn(stage):
    fight = stage("X A Y", ada="snap_ward")
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.roll(8))
    fight.ada.cast(spell="snap_ward")
    assert (fight.health("ada"), fight.gauge("ada", "essence")) == (20, 8)
    fight.turn_of("yor")
    fight.yor.attack("ada", dice=fight.roll(9))
    assert (fight.health("ada"), fight.waiting) == (20, None)
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.roll(8))
    fight.ada.pass_(dice=[3])
    assert fight.health("ada") == 17


def test_unweave_can_be_unwoven_and_nobody_is_refunded(stage):
    fight = stage("A . X Y", ada="unweave", yor="unweave")
    fight.turn_of("xan")
    fight.xan.cast("ada", spell="dart")
    fight.ada.cast(spell="unweave")
    fight.yor.cast(spell="unweave")
    assert (fight.waiting, fight.health("ada")) == (None, 14)
    assert [fight.gauge(who, "essence") for who in ("ada", "xan", "yor")] == [7, 6, 7]
    fight.xan.cast("ada", spell="dart")
    fight.ada.cast(spell="unweave")
    fight.yor.pass_()
    assert (fight.health("ada"), fight.gauge("xan", "essence")) == (14, 2)


def test_furnace_breath_burns_a_cone_and_recharges(stage):
    fight = stage(". . . . . .\n. . . . . .\n. Z A X . Y\n. . . . . .", ada="furnace_breath")
    fight.ada.ability(name="furnace_breath", at=(3, 2), dice=[4, 4, 3, 4, 7])
    assert fight.health("xan", "yor", "zed") == [9, 15, 20]
    fight.turn_of("ada", dice=[4])
    with pytest.raises(Refusal, match="G24"):
        fight.ada.ability(name="furnace_breath", at=(3, 2))
    fight.turn_of("ada", dice=[5])
    fight.ada.ability(name="furnace_breath", at=(1, 2), dice=[1, 1, 1, 1])
    assert fight.health("zed") == 17


def test_adder_fang_hurts_until_a_check_ends_it(stage):
    fight = stage("A X", ada="adder_fang")
    fight.ada.ability("xan", name="adder_fang", dice=fight.hit(3, 4))
    assert fight.health("xan") == 17
    for left, check in ((15, [5]), (13, [6]), (13, [])):
        fight.turn_of("xan")
        assert fight.health("xan") == left
        fight.xan.end_turn(dice=check)


def test_threefold_maul_strikes_a_third_time_only_after_two_hits(stage):
    fight = stage("A X", ada="threefold_maul")
    other, pool = fight.branch(), fight.gauge("ada", "pool")
    fight.ada.ability("xan", name="threefold_maul", dice=[*fight.hit(2), *fight.hit(3), *fight.hit(6)])
    assert (fight.health("xan"), fight.gauge("ada", "pool")) == (9, pool - 1)
    other.ada.ability("xan", name="threefold_maul", dice=[*fight.miss(), *fight.hit(3)])
    assert (other.health("xan"), other.waiting) == (17, None)


def test_knit_flesh_skips_one_turn_after_fire(stage):
    fight = stage("A X", ada="knit_flesh")
    fight.set_health("ada", 8)
    fight.turn_of("ada")
    assert fight.health("ada") == 13
    fight.turn_of("xan")
    fight.xan.ability("ada", name="singe", dice=[2])
    for left in (11, 16):
        fight.turn_of("ada")
        assert fight.health("ada") == left


def test_mob_cunning_needs_a_standing_ally(stage):
    fight = stage("A X B", ada="mob_cunning")
    fight.ada.attack("xan", dice=[3, *fight.roll(8, 4)])
    assert fight.health("xan") == 16
    fight.set_health("bo", 0)
    fight.ada.attack("xan", dice=fight.roll(3))
    assert fight.health("xan") == 16


def test_two_bramble_skins_each_prick_once(stage):
    fight = stage("A X", ada="bramble_skin", xan="bramble_skin")
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.hit(5))
    assert fight.health("ada", "xan") == [13, 18]


def test_cinder_blood_scales_each_type_by_itself(stage):
    brand = """[[abilities.brand.effects]]
    do = "attack"
    with = "grit"
    hit = [{ do = "damage", amount = 7, type = "fire" }, { do = "damage", amount = 4 }]"""
    fight = stage("A X", brand, ada="cinder_blood", xan={"abilities": ["brand"]})
    fight.turn_of("xan")
    for name, dice, left in (("brand", fight.hit(), 13), ("freeze", [3], 7), ("sicken", [6], 7)):
        fight.xan.ability("ada", name=name, dice=dice)
        assert fight.health("ada") == left


def test_too_stubborn_survives_one_light_blow(stage):
    fight = stage("A X B", ada="too_stubborn")
    fight.set_health("ada", 4)
    fight.turn_of("xan")
    other = fight.branch()
    fight.xan.attack("ada", dice=fight.hit(9))
    assert (fight.health("ada"), fight.is_down("ada"), fight.bears("ada") & {"prone"}) == (1, False, set())
    fight.xan.attack("ada", dice=fight.hit(2))
    assert fight.is_down("ada")
    other.xan.attack("ada", dice=fight.hit(11))
    assert other.is_down("ada")
    other.set_health("ada", 4)
    other.xan.ability("ada", name="singe", dice=[9])
    assert other.health("ada") == 1


def test_last_spark_burns_friend_and_foe(stage):
    fight = stage("X A . B Y", ada="last_spark")
    fight.turn_of("xan")
    fight.xan.ability("ada", name="freeze", dice=[20, 3, 4, 3, 8])
    assert fight.health("xan", "bo", "yor") == [13, 17, 20]


def test_coil_holds_and_crushes_while_adjacent(stage):
    fight = stage(". A X .", ada="coil")
    fight.ada.ability("xan", name="coil", dice=fight.hit(4))
    fight.turn_of("xan")
    assert fight.health("xan") == 16
    with pytest.raises(Refusal, match="coiled"):
        fight.xan.move(path=[(3, 0)])
    fight.turn_of("ada")
    assert fight.health("xan") == 13
    fight.ada.move(path=[(0, 0)])
    fight.turn_of("xan")
    fight.xan.move(path=[(3, 0)])
    fight.turn_of("ada")
    assert fight.health("xan") == 13


def test_gale_palm_pushes_as_far_as_the_wall_and_draws_nothing(stage):
    watchful = {"orders": {"advantage_attack": "ask"}} if stage.args == (CA,) else {}
    fight = stage(". B . . .\nA X . . #", ada="gale_palm", bo=watchful)
    fight.ada.ability("xan", name="gale_palm", dice=[5])
    assert (fight.xan.at, fight.health("xan"), fight.bears("xan"), fight.waiting) == ((3, 1), 20, {"prone"}, None)


def test_leech_touch_heals_by_what_was_really_lost(stage):
    fight = stage("A X Y", ada=["leech_touch", {"skills": {"might": 2}}])
    fight.set_health("ada", 10)
    fight.set_health("xan", 5)
    fight.ada.cast("xan", spell="leech_touch", dice=fight.hit(3, 4))
    assert (fight.is_down("xan"), fight.health("ada")) == (True, 12)


def test_battle_hymns_do_not_add_up_and_end_with_their_singers(stage):
    fight = stage("A B X Y", ada="battle_hymn", yor=[{"spells": ["battle_hymn"], "side": "party"}])
    fight.ada.cast(spell="battle_hymn", targets=["ada", "bo"])
    assert (fight.gauge("ada", "essence"), fight.bears("ada")) == (7, {"heartened"})
    fight.turn_of("xan")
    fight.xan.ability("bo", name="blast", dice=[4, 3])
    assert fight.health("bo") == 16
    fight.turn_of("yor")
    fight.yor.cast("bo", spell="battle_hymn")
    fight.turn_of("xan")
    for singer, left in (("ada", 12), ("yor", 8)):
        fight.xan.ability("bo", name="blast", dice=[4, 3])
        assert fight.health("bo") == left
        fight.set_health(singer, 0)
    fight.xan.ability("bo", name="blast", dice=[4])
    assert fight.health("bo") == 0


def test_rime_patch_bites_once_a_turn(stage):
    fight = stage(". . . . . . .\n. . . . . . .\nA . . X . . .\n. . . . . . .", ada="rime_patch")
    fight.ada.cast(spell="rime_patch", at=(5, 2))
    fight.turn_of("xan")
    fight.xan.move(path=[(4, 2), (5, 2)], dice=[4])
    assert fight.health("xan") == 16
    fight.turn_of("xan", dice=[2])
    assert fight.health("xan") == 14
    fight.xan.move(path=[(4, 2), (3, 2), (4, 2)])
    assert fight.health("xan") == 14
    assert history_of(fight)


def test_tyrants_tempo_strikes_between_turns_while_it_lasts(stage):
    fight = stage("B A X Y Z", ada="tyrants_tempo")
    fight.ada.end_turn()
    for who, damage in (("xan", 3), ("bo", 2)):
        fight[who].end_turn()
        fight.ada.ability("xan", name="tyrants_tempo", dice=fight.hit(damage))
    fight.turn_of("ada")
    assert (fight.health("xan"), fight.waiting, fight.gauge("ada", "tempo")) == (15, None, 2)


def test_step_in_takes_an_attack_that_could_reach(stage):
    nimble = '[conditions.nimble]\nmodifiers = [{ on = "guard", amount = 3 }]'
    fight = stage("A B Y\n. X .", nimble, ada="step_in", bo={"traits": ["nimble"]})
    fight.turn_of("xan")
    fight.xan.attack("bo")
    fight.ada.ability(name="step_in", dice=fight.roll(7, 4))
    assert fight.health("ada", "bo") == [16, 20]
    fight.turn_of("yor")
    fight.yor.attack("bo", dice=fight.roll(7))
    assert (fight.health("ada", "bo"), fight.waiting) == ([16, 20], None)


def test_roll_with_it_halves_an_attack_before_armor(stage):
    mail = '[armors.mail]\nkind = "chain_mail"\nreduction = 2' if stage.args == (CA,) else ""
    fight = stage("A X", mail, ada=["roll_with_it", {"armor": "mail" if mail else {"torso": 2}}])
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.hit(9))
    fight.ada.ability(name="roll_with_it")
    assert fight.health("ada") == 18
    fight.xan.ability("ada", name="blast", dice=[1])
    assert (fight.health("ada"), fight.waiting) == (10, None)


def test_second_chance_rerolls_one_failure(stage):
    fight = stage("A X", ada="second_chance")
    fight.turn_of("xan")
    fight.xan.ability("ada", name="blast", dice=[3])
    fight.ada.ability(name="second_chance", dice=[8])
    assert fight.health("ada") == 16
    fight.xan.ability("ada", name="blast", dice=[3])
    assert (fight.health("ada"), fight.waiting) == (8, None)


def test_quarry_mark_serves_only_its_hunter_and_one_foe(stage):
    fight = stage("A X B\nY . .", ada="quarry_mark")
    fight.ada.cast("xan", spell="quarry_mark")
    fight.ada.attack("xan", dice=fight.hit(3, 4))
    assert fight.health("xan") == 13
    fight.turn_of("bo")
    fight.bo.attack("xan", dice=fight.hit(3))
    fight.turn_of("ada")
    fight.ada.cast("yor", spell="quarry_mark")
    fight.ada.attack("xan", dice=fight.hit(3))
    fight.ada.attack("yor", dice=fight.hit(3, 1))
    assert fight.health("xan", "yor") == [7, 16]


def test_dread_bellow_spares_whoever_has_passed(stage):
    fight = stage("B A X Y . . Z", ada="dread_bellow")
    fight.ada.ability(name="dread_bellow", dice=[4, 8])
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=[9, *fight.roll(2)])
    fight.turn_of("ada")
    assert (fight.health("ada"), fight.bears("xan")) == (20, {"frightened"})
    fight.branch().ada.ability(name="dread_bellow", dice=[4])
    fight.ada.end_turn()
    assert fight.bears("xan") == set()


def test_blink_aside_escapes_a_second_attack(stage):
    fight = stage("X A . . .", ada="blink_aside", xan="threefold_maul")
    fight.turn_of("xan")
    fight.xan.ability("ada", name="threefold_maul", dice=fight.hit(4))
    fight.ada.cast(spell="blink_aside", at=(4, 0))
    assert (fight.ada.at, fight.health("ada"), fight.gauge("ada", "essence"), fight.waiting) == ((4, 0), 16, 8, None)


def test_whistle_up_brings_hounds_who_go_with_their_master(stage):
    fight = stage("A . . X B\n. . . . .", ada="whistle_up")
    fight.ada.ability(name="whistle_up")
    ada, *hounds, xan, _ = [one.id for one in fight.state.order]
    assert (ada, fight.health(*hounds), xan) == ("ada", [5, 5], "xan")
    fight.turn_of("xan")
    fight.xan.ability("ada", name="singe", dice=[20])
    fight.xan.end_turn()
    assert (set(fight.state.fighters), fight.turn) == ({"ada", "xan", "bo"}, "bo")


def test_goring_rush_needs_twenty_feet_straight_at_the_foe(stage):
    fight = stage("A . . . . X\n. . . Y . .", ada="goring_rush")
    path, short, past = [(1, 0), (2, 0), (3, 0), (4, 0)], fight.branch(), fight.branch()
    fight.ada.move(path=path)
    fight.ada.attack("xan", dice=fight.hit(3, 4, 5, 4))
    assert (fight.health("xan"), fight.bears("xan")) == (9, {"prone"})
    short.gm.place("ada", at=(1, 0))
    short.ada.move(path=path[1:])
    short.ada.attack("xan", dice=fight.hit(4))
    past.ada.move(path=path)
    past.ada.attack("yor", dice=fight.hit(4))
    assert (short.health("xan"), past.health("yor")) == (16, 16)


def test_second_wrath_begins_at_half_health(stage):
    fight = stage("A X", ada="second_wrath", xan="dread_bellow")
    fight.set_health("ada", 12)
    fight.turn_of("xan")
    fight.xan.ability(name="dread_bellow", dice=[1])
    fight.xan.attack("ada", dice=fight.hit(3))
    assert (fight.health("ada"), fight.gauge("ada", "temporary"), fight.bears("ada")) == (9, 8, {"wrathful"})
    fight.xan.attack("ada", dice=fight.hit(10))
    assert (fight.health("ada"), fight.gauge("ada", "temporary")) == (7, 0)
    fight.turn_of("ada")
    fight.ada.attack("xan", dice=fight.hit(4))
    assert fight.health("xan") == 14


def test_deep_chill_stacks_to_three_and_then_shortens_the_pool(stage):
    fight = stage("A X", ada="deep_chill")
    full = fight.gauge("xan", "pool")
    for least_hit, left in ((7, 19), (8, 18)):
        fight.ada.attack("xan", dice=fight.hit(1))
        fight.ada.attack("xan", dice=fight.hit(1))
        fight.turn_of("xan")
        if least_hit == 7:
            assert fight.gauge("xan", "pool") == full
        fight.xan.attack("ada", dice=fight.roll(least_hit - 1))
        fight.xan.attack("ada", dice=fight.roll(least_hit, 1))
        assert fight.health("ada") == left
        fight.turn_of("ada")
    fight.turn_of("xan")
    assert fight.gauge("xan", "pool") == full - 1


def test_gulp_asks_the_gm_about_one_who_is_held(stage):
    fight = stage("Y A X", ada=["coil", "gulp"])
    fight.ada.ability("xan", name="coil", dice=fight.hit(1))
    with pytest.raises(Refusal, match="Yor is not one whom gulp affects"):
        fight.ada.ability("yor", name="gulp")
    fight.ada.ability("xan", name="gulp")
    assert fight.waiting == ("gm", "ask_gm")


def test_bear_shape_ends_with_its_own_health(stage):
    fight = stage("A X", ada="bear_shape")
    fight.set_health("ada", 12)
    fight.ada.cast(spell="bear_shape")
    fight.gm.pass_()
    with pytest.raises(Refusal, match="bear shaped"):
        fight.ada.cast("xan", spell="dart")
    fight.turn_of("xan")
    fight.xan.ability("ada", name="singe", dice=[10])
    assert fight.bears("ada") == {"bear_shaped"}
    fight.xan.ability("ada", name="singe", dice=[8])
    assert (fight.health("ada"), fight.bears("ada")) == (9, set())


def test_fog_bank_marks_its_ground_and_asks_the_gm(stage):
    fight = stage(". . . . . . .\nA . . . . . X\n. . . . . . .", ada="fog_bank")
    fight.ada.cast(spell="fog_bank", at=(3, 1))
    assert fight.waiting == ("gm", "ask_gm")
    fight.gm.pass_()
    fight.turn_of("ada")
    assert len(fight.state.zones[0].tiles) == 9
    fight.ada.end_turn()
    assert not fight.state.zones
