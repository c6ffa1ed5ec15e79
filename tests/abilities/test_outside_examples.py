"""Six abilities written by others, loaded as they stand. They lie outside the repository, and may be absent."""

import tomllib
from pathlib import Path

import pytest

from tests.support.arena import Refusal
from tests.support.cookbook import CA, RecipeFight, toml_blocks

PAGES = sorted((Path(__file__).parents[3] / "shared" / "abilities").glob("*.md"))
EXAMPLES = "\n".join(block for page in PAGES for block in toml_blocks(page.read_text()))

pytestmark = pytest.mark.skipif(not EXAMPLES, reason="the outside examples are absent")
TYRANT = tomllib.loads(EXAMPLES).get("sheets", {}).get("tyrant")


def test_a_ward_turns_a_hit_into_a_miss():
    fight = RecipeFight(CA, "A X", EXAMPLES, xan={"spells": ["sudden_ward"]})
    fight.ada.attack("xan", dice=fight.roll(9))
    fight.xan.cast(spell="sudden_ward")
    assert [fight.gauge("xan", key) for key in ("health", "essence", "actions")] == [20, 8, 4]


@pytest.mark.parametrize(("rank", "dice", "left"), [(3, [], 20), (4, [8], 20), (4, [7], 14)])
def test_a_counterspell_needs_a_check_against_a_high_rank(rank, dice, left):
    bolt = f'[spells.bolt]\nrank = {rank}\npay = {{ essence = 4 }}\neffects = [{{ do = "damage", amount = 6 }}]'
    fight = RecipeFight(CA, "A . X", EXAMPLES + bolt, ada={"spells": ["bolt"]}, xan={"spells": ["unweave"]})
    fight.ada.cast("xan", spell="bolt")
    fight.xan.cast(spell="unweave", dice=dice)
    assert (fight.health("xan"), fight.gauge("ada", "essence"), fight.gauge("xan", "essence")) == (left, 6, 7)


def test_a_breath_sets_alight_until_a_check_is_passed():
    fight = RecipeFight(CA, "A X Y", EXAMPLES, ada=TYRANT)
    fight.ada.ability(name="furnace_breath", at=(2, 0), dice=[2, 2, 2, 6, 7])
    with pytest.raises(Refusal, match="G24"):
        fight.ada.ability(name="furnace_breath", at=(2, 0))
    fight.ada.end_turn(dice=[3])
    assert fight.health("xan", "yor") == [11, 17]
    assert ("burning" in fight.bears("xan"), "burning" in fight.bears("yor")) == (True, False)
    fight.xan.end_turn()
    fight.ada.pass_(dice=[6])
    assert "burning" not in fight.bears("xan")


@pytest.mark.parametrize(("size", "held"), [(1, True), (2, False)])
def test_two_pincers_for_one_price_hold_the_small(size, held):
    fight = RecipeFight(CA, "A X .\n. . .", EXAMPLES, ada=TYRANT, xan={"size": size})
    fight.ada.ability("xan", name="rend", dice=[*fight.hit(1), *fight.hit(2)])
    assert (fight.health("xan"), fight.gauge("ada", "actions"), "grappled" in fight.bears("xan")) == (11, 2, held)


def test_a_pack_leader_resists_cold_is_lucky_and_cows():
    fight = RecipeFight(CA, "A X B Y", EXAMPLES, ada={"traits": ["pack_leader"]})
    assert [fight.bears(who) for who in ("xan", "bo", "yor")] == [{"cowed"}, set(), set()]
    fight.ada.attack("xan", dice=[2, *fight.hit(3)])
    fight.turn_of("xan")
    fight.xan.attack("ada", dice=fight.roll(5))
    fight.xan.ability("ada", name="freeze", dice=[9])
    assert fight.health("ada", "xan") == [16, 17]


def test_a_tyrant_lashes_out_between_turns():
    fight = RecipeFight(CA, "A X . . Y", EXAMPLES, ada=TYRANT)
    fight.turn_of("xan")
    fight.xan.end_turn()
    fight.ada.ability(name="lash_out", dice=fight.hit(1))
    fight.yor.end_turn()
    fight.ada.ability("xan", name="lash_out", dice=fight.hit(1))
    assert (fight.health("xan"), fight.turn, fight.gauge("ada", "tempo")) == (12, "ada", 3)
