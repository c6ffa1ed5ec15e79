"""Dice that are rolled at the table and typed in."""

import pytest

from counterturn_domain.engine.events import Rolled
from counterturn_domain.engine.model.steps import Rejected
from tests.support.arena import refused
from tests.support.armory import ap, ca, totals

REAL = {"orders": {"dice": "entered", "feint": "never"}}


def duel(**ada):
    fight = ca("A B", house_rules={"entered_dice": True}, ada=REAL | {"main_hand": "saw"} | ada, bram=REAL)
    fight.ada.attack("bram", bursts=1, dice=None)
    return fight


def rolled(fight):
    return [event for _, _, events in fight.entries for event in events if isinstance(event, Rolled)]


def test_each_roller_is_asked_in_turn_and_nothing_is_rolled_or_spent_twice():
    fight = duel()
    for who, faces in (("ada", [7]), ("bram", [7]), ("ada", [8, 2])):
        assert fight.waiting == (who, "roll")
        fight[who].enter_dice(faces=faces, dice=None)
    assert (fight.waiting, fight.bram.health, fight.ada.charges, fight.ada.actions) == (None, 10, 2, 1)
    assert [(roll.purpose, roll.source) for roll in rolled(fight)] == [
        ("attack", "entered"),
        ("defense", "entered"),
        ("damage", "entered"),
    ]


def test_roll_for_me_has_the_server_roll_that_roll_alone():
    fight = duel()
    fight.ada.enter_dice(faces=[10], dice=None)
    fight.bram.pass_(dice=None)
    assert [roll.source for roll in rolled(fight)] == ["entered", "rolled"]
    assert fight.waiting == ("ada", "roll")


@pytest.mark.parametrize("faces", [[], [0], [11], [5, 5]])
def test_faces_that_the_dice_cannot_show_are_refused_and_the_prompt_stays(faces):
    fight = duel()
    with refused("G14"):
        fight.ada.enter_dice(faces=faces, dice=None)
    assert fight.waiting == ("ada", "roll")


def test_an_unlucky_roll_asks_for_both_dice_and_a_feint_is_spent_once():
    fight = duel(conditions=["feinted"])
    fight.ada.enter_dice(faces=[9, 3], dice=None)
    fight.bram.enter_dice(faces=[4], dice=None)
    assert (fight.waiting, fight.bram.unharmed, fight.ada.conditions) == (None, True, [])


def test_a_roll_already_made_is_kept_through_a_ruling():
    fight = duel()
    fight.ada.enter_dice(faces=[6], dice=None)
    fight.gm.modifier("bram", label="cover", on="defense", luck="lucky", dice=None)
    fight.bram.enter_dice(faces=[2, 7], dice=None)
    assert ([roll.total for roll in rolled(fight)], fight.waiting) == ([6, 7], None)


def test_a_thrown_weapon_and_the_same_part_are_reckoned_once_across_a_parrys_prompt():
    orders = {"dice": "entered", "defense": "parry", "counter": "never"}
    fight = ap(
        "A B",
        house_rules={"entered_dice": True},
        ada={"main_hand": "dart"},
        bram={"main_hand": "sword", "orders": orders},
    )
    fight.ada.attack("bram", dice=None)
    assert totals(fight.bram.enter_dice(faces=[20], dice=None))[0] == 5
    assert (len(fight.state.ground), fight.bram.ap) == (1, 10)


def test_initiative_is_entered_before_the_first_turn():
    fight = ca(
        "A B",
        staging=True,
        house_rules={"entered_dice": True},
        bram=REAL | {"initiative": None, "instincts": {"reaction": 15}},
    )
    fight.gm.start(dice=None)
    assert (fight.round, fight.waiting) == (0, ("bram", "roll"))
    fight.bram.enter_dice(faces=[6], dice=None)
    assert (fight.round, fight.turn) == (1, "bram")


def test_withdrawing_the_house_rule_rolls_what_was_waiting():
    fight = duel()
    fight.gm.house_rule(name="entered_dice", to=False, dice=None)
    assert (fight.waiting, {roll.source for roll in rolled(fight)}) == (None, {"rolled"})


def test_a_player_cannot_send_faces_unasked():
    fight = ca("A B")
    fight.seat("ada")
    with pytest.raises(Rejected, match="Only the GM"):
        fight.take(fight.command("ada", {"do": "attack", "target": "bram"}, seat="ada", faces=(10, 1, 4, 4)))
