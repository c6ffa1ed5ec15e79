"""Attacks against AC."""

import pytest

from counterturn_domain.engine.events import Harmed
from tests.support.arena import refused
from tests.support.armory import rule, skip_to, totals
from tests.support.srd5 import fifth, gauge, luck, outcomes

ARMORS = {"light": {"ac": 11}, "medium": {"ac": 14, "most_dex": 2}, "heavy": {"ac": 16, "most_dex": 0}}


@rule("S6")
@pytest.mark.parametrize(
    ("keys", "ac"),
    [
        ({"ac": 15, "dex": 20}, 15),
        ({"dex": 14}, 12),
        ({"dex": 18, "armor": "light"}, 15),
        ({"dex": 18, "armor": "medium", "shield": True}, 18),
        ({"dex": 6, "armor": "medium"}, 12),
        ({"dex": 6, "armor": "heavy"}, 16),
    ],
)
def test_an_attack_that_equals_the_ac_hits_and_one_less_misses(keys, ac):
    fight = fifth("A B", bram=keys, armors=ARMORS)
    assert outcomes(fight.branch().ada.attack("bram", dice=[ac - 2, 1])) == ["hit"]
    assert outcomes(fight.ada.attack("bram", dice=[ac - 3])) == ["miss"]


@rule("S7")
@pytest.mark.parametrize(
    ("keys", "faces", "expected"),
    [
        ({"str": 16, "level": 5}, [4], [16, 7]),
        ({"str": 8, "dex": 18, "main_hand": "knife"}, [2], [16, 6]),
        ({"str": 18, "dex": 8, "main_hand": "knife"}, [2], [16, 6]),
        ({"str": 18, "dex": 12, "main_hand": "bow"}, [10, 3], [13, 4]),
        ({"str": 18, "main_hand": None, "carries": ["fangs"]}, [1, 1], [14, 4]),
        ({"str": 16, "main_hand": None}, [], [15, 4]),
        ({"main_hand": "sword"}, [10], [12, 10]),
        ({"str": 18, "main_hand": None, "attack_bonus": 7, "damage": "1d12+1"}, [12], [17, 13]),
    ],
)
def test_each_weapon_adds_its_own_score(keys, faces, expected):
    assert totals(fifth("A B", ada=keys).ada.attack("bram", dice=[10, *faces])) == expected


@rule("S7")
def test_a_shield_leaves_a_versatile_weapon_one_hand_and_bars_a_two_handed_one():
    events = fifth("A B", ada={"main_hand": "sword", "shield": True}).ada.attack("bram", dice=[10, 8])
    assert [event.sides for event in events if hasattr(event, "sides")] == [(20,), (8,)]
    with refused("S7"):
        fifth("A B", ada={"main_hand": "maul", "shield": True}).ada.attack("bram")


@rule("S8")
def test_a_20_hits_any_ac_and_doubles_the_dice_alone_and_a_1_misses_any():
    fight = fifth("A B", ada={"str": 16, "main_hand": "maul"}, bram={"ac": 40})
    assert outcomes(fight.ada.attack("bram", dice=[20, 1, 2, 3, 4])) == ["critical"]
    assert gauge(fight, "bram") == 50 - 13
    assert outcomes(fifth("A B", bram={"ac": 1}).ada.attack("bram", dice=[1])) == ["miss"]


@rule("S8")
def test_a_hit_on_the_paralyzed_is_critical_only_from_within_5_feet():
    for drawing, outcome in (("A B", "critical"), ("A . B", "hit")):
        fight = fifth(drawing, ada={"main_hand": "pike", "str": 30}, bram={"conditions": ["paralyzed"]})
        assert outcomes(fight.ada.attack("bram", dice=None)) == [outcome]


@rule("S9")
def test_the_hidden_have_advantage_on_their_first_attack_alone():
    fight = fifth("A B", ada={"hidden": True, "attacks": 2})
    assert totals(fight.ada.attack("bram", dice=[3, 15, 1])) == [17, 1]
    assert luck(fight.ada.attack("bram", dice=[2])) is None


@rule("S9")
def test_two_advantages_and_one_disadvantage_are_one_die():
    fight = fifth("A . . . . . B", ada={"hidden": True, "main_hand": "bow"}, bram={"conditions": ["squeezing"]})
    assert luck(fight.ada.attack("bram", dice=[2])) is None


@rule("S9")
def test_a_feature_can_ask_for_advantage_and_finesse():
    effects = [{"do": "change", "add": "1d6"}]
    sly = {"when": "hit", "automatic": True, "if": {"tags": ["advantage", "finesse"]}, "effects": effects}
    rogue = {"hidden": True, "main_hand": "knife", "attacks": 2, "abilities": ["sly"]}
    fight = fifth("A B", ada=rogue, abilities={"sly": sly})
    fight.ada.attack("bram", dice=[20, 3, 1, 1, 1, 1])
    fight.ada.attack("bram", dice=[15, 1])
    assert gauge(fight, "bram") == 50 - 4 - 1


@rule("S10")
@pytest.mark.parametrize(
    ("drawing", "ruled", "ac"),
    [
        ("A . . B", [], 10),
        ("A C . B", [], 12),
        ("A C . . \n . . . . \n . . B .", [], 10),
        (". A . . \n . . . . \n . . . . \n . . # B", [], 12),
        ("A C . B", ["three_quarters_cover"], 15),
        ("A C . B", ["no_cover"], 10),
    ],
)
def test_the_best_cover_adds_to_ac(drawing, ruled, ac):
    fight = fifth(drawing, ada={"main_hand": "arbalest"}, bram={"conditions": ruled})
    assert outcomes(fight.branch().ada.attack("bram", dice=[ac - 2, 1])) == ["hit"]
    assert outcomes(fight.ada.attack("bram", dice=[ac - 3])) == ["miss"]


@rule("S11")
def test_a_shot_has_disadvantage_at_long_range_and_beside_an_enemy_and_goes_no_farther():
    def shot(gap):
        return fifth(f"A {'. ' * gap}B", ada={"main_hand": "bow"}).ada.attack("bram", dice=None)

    assert [luck(shot(gap)) for gap in (0, 1, 3, 4, 7)] == ["unlucky", None, None, "unlucky", "unlucky"]
    with refused("S11"):
        shot(8)


@rule("S11")
def test_a_thrown_knife_lands_at_its_target():
    fight = fifth("A . . B", ada={"main_hand": "knife"})
    with refused("S11"):
        fight.ada.attack("bram")
    fight.ada.attack("bram", thrown=True, dice=[10, 3])
    assert (gauge(fight, "bram"), [item.at for item in fight.state.ground]) == (47, [(3, 0)])


@rule("S12")
def test_one_action_gives_the_extra_attacks_with_a_move_between_but_one_shot_of_a_loading_weapon():
    fight = fifth("B A . D \n . . . .", ada={"attacks": 2}, bram={"orders": {"opportunity_attack": "never"}})
    fight.ada.attack("bram", dice=[2])
    fight.ada.move(path=[(2, 0)])
    fight.ada.attack("dov", dice=[2])
    with refused("S3"):
        fight.ada.attack("dov")
    fight = fifth("A . B", ada={"attacks": 2, "main_hand": "arbalest"})
    fight.ada.attack("bram", dice=[2])
    with refused("S3"):
        fight.ada.attack("bram")


@rule("S12")
@pytest.mark.parametrize(("score", "damage"), [(16, 4), (8, 3)])
def test_a_second_light_weapon_adds_only_a_negative_modifier(score, damage):
    fight = fifth("A B", ada={"main_hand": "knife", "off_hand": "knife", "str": score, "dex": score})
    with refused("S12"):
        fight.ada.off_hand_attack("bram")
    fight.ada.attack("bram", dice=[2])
    fight.ada.off_hand_attack("bram", dice=[15, 4])
    assert (gauge(fight, "bram"), gauge(fight, "ada", "bonus_action")) == (50 - damage, 0)


@rule("S12")
def test_there_is_no_second_attack_after_a_weapon_that_is_not_light():
    fight = fifth("A B", ada={"off_hand": "knife"})
    fight.ada.attack("bram", dice=[2])
    with refused("S12"):
        fight.ada.off_hand_attack("bram")


@rule("S14")
def test_dodging_lasts_until_the_next_turn_or_until_grappled():
    fight = fifth("A B", bram={"attacks": 3})
    fight.ada.dodge()
    fight.ada.end_turn()
    assert luck(fight.bram.attack("ada", dice=[19, 2])) == "unlucky"
    held = fight.branch()
    held.bram.grapple("ada", dice=[15, 2])
    assert luck(held.bram.attack("ada", dice=[2])) is None
    skip_to(fight, "bram")
    assert luck(fight.bram.attack("ada", dice=[2])) is None


@rule("S15")
def test_help_gives_advantage_to_an_allys_first_attack():
    fight = fifth("A B C", cora={"attacks": 2})
    fight.ada.help("bram")
    skip_to(fight, "cora")
    assert [luck(fight.cora.attack("bram", dice=None)) for _ in range(2)] == ["lucky", None]


@pytest.mark.parametrize(
    ("keys", "hits", "criticals"),
    [({}, 11 / 20, 1 / 20), ({"conditions": ["squeezing"]}, 1 - (9 / 20) ** 2, 1 - (19 / 20) ** 2)],
    ids=["plain", "advantage"],
)
def test_hit_rates_and_mean_damage_agree_with_the_arithmetic(keys, hits, criticals):
    """+5 against AC 15 hits on 10 or more, for 1d6+3. The bounds are three standard errors of 1,000 attacks."""
    fight, dealt = fifth("A B", ada={"str": 16, "attacks": 20}, bram={"ac": 15, "hp": 10_000} | keys), []
    for _ in range(50):
        for _ in range(20):
            events = fight.take(fight.command("ada", {"do": "attack", "target": "bram"}))
            dealt.append(sum(event.amount for event in events if isinstance(event, Harmed)))
        skip_to(fight, "ada")
    assert sum(map(bool, dealt)) / 1_000 == pytest.approx(hits, abs=0.047)
    assert sum(dealt) / 1_000 == pytest.approx(hits * 6.5 + criticals * 3.5, abs=0.37)
