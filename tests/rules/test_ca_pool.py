"""Counter actions: the pool, free actions, full turns and movement."""

import pytest

from tests.support.arena import refused
from tests.support.armory import along, ca, rule, skip_to, totals


@rule("C1")
def test_counter_actions_before_and_after_the_turn_come_out_of_one_rounds_pool():
    fight = ca(". A B D .", bram={"actions": 4})
    fight.ada.move(path=[(0, 0)])
    fight.bram.advantage_attack(dice=[1, 9])
    fight.ada.end_turn()
    assert fight.bram.actions == 3
    skip_to(fight, "ada")
    assert (fight.ada.actions, fight.bram.actions) == (3, 4)


@rule("C3")
def test_movement_is_free_and_splits_around_actions():
    fight = ca("A . . . . . . .\n. . B . . . . .", bram={"main_hand": "bow"})
    fight.ada.move(path=along(1, 2))
    fight.ada.attack("bram", dice=[1, 9])
    with refused("C3"):
        fight.ada.move(path=along(3, 7))
    fight.ada.move(path=along(3, 6))
    assert (fight.ada.actions, fight.ada.movement) == (1, 0)


@rule("C4")
def test_every_second_free_action_costs_one_and_the_count_starts_over_each_turn():
    fight, left = ca("A B", ada={"main_hand": "sword", "pack": ["tonic"]}), []
    for do, fields in (
        ("talk", {}),
        ("take_out", {"item": "tonic"}),
        ("sheathe", {}),
        ("draw", {"weapon": "sword"}),
        ("drop", {}),
        ("say", {"text": "Chat is not counted"}),
        ("pick_up", {"weapon": "sword", "easy": True}),
        ("talk", {}),
    ):
        fight.ada.do(do, **fields)
        left.append(fight.ada.actions)
    assert left == [3, 2, 2, 1, 1, 1, 0, 0]
    with refused("C4"):
        fight.ada.talk()
    skip_to(fight, "ada")
    fight.ada.talk()
    assert fight.ada.actions == 3


@rule("C4")
@pytest.mark.parametrize(
    ("held", "weapon", "hand"),
    [
        ({"main_hand": "knife"}, "sword", "main"),
        ({"off_hand": "knife"}, "maul", "main"),
        ({"main_hand": "pike"}, "sword", "off"),
    ],
)
def test_a_weapon_is_drawn_only_into_empty_hands(held, weapon, hand):
    with refused("C4"):
        ca("A B", ada=held | {"carries": [weapon]}).ada.draw(weapon=weapon, hand=hand)


@rule("C5")
@pytest.mark.parametrize("step", [{"do": "talk"}, {"do": "move", "path": [(1, 0)]}, {"do": "fast_walk"}])
def test_a_full_turn_follows_no_action_step_or_free_action(step):
    fight = ca("A . B", ada={"carries": ["shirt"]})
    fight.ada.do(step["do"], **{key: value for key, value in step.items() if key != "do"})
    with refused("C5"):
        fight.ada.don(armor="shirt")


@rule("C5")
def test_a_counter_action_earlier_in_the_round_bars_a_full_turn_until_the_next():
    fight = ca(". A B C", bram={"carries": ["shirt"]})
    fight.ada.move(path=[(0, 0)])
    fight.bram.advantage_attack(dice=[1, 9])
    fight.ada.end_turn()
    with refused("C5"):
        fight.bram.don(armor="shirt")
    skip_to(fight, "bram")
    fight.bram.don(armor="shirt")
    assert (fight.bram.actions, fight.turn) == (0, "cora")


@rule("C5", "C25")
def test_a_counter_action_that_costs_no_action_bars_no_full_turn():
    wince = {"actions": 0, "condition": "feinted", "counter": "attacks"}
    fight = ca("A B", abilities={"wince": wince}, bram={"abilities": ["wince"], "carries": ["shirt"]})
    fight.ada.attack("bram")
    fight.bram.ability(name="wince", dice=[1, 1, 9])
    fight.ada.end_turn()
    fight.bram.don(armor="shirt")
    assert fight.round == 2


@rule("C6")
@pytest.mark.parametrize(
    "instead",
    [lambda ada: ada.end_turn(), lambda ada: (ada.talk(), ada.end_turn()), lambda ada: ada.don(armor="shirt")],
)
def test_a_long_task_starts_over_after_a_turn_of_anything_else(instead):
    fight = ca("A . B", ada={"spells": ["storm"], "carries": ["shirt"]})
    fight.ada.cast("bram", spell="storm")
    fight.bram.end_turn()
    instead(fight.ada)
    fight.bram.end_turn()
    fight.ada.cast("bram", spell="storm")
    assert (fight.ada.essence, fight.bram.unharmed) == (2, True)


@rule("C6")
@pytest.mark.parametrize(
    ("answer", "dice", "essence"), [({"do": "ability", "name": "wince"}, [], 2), ({"do": "pass"}, [5, 5, 3], 6)]
)
def test_a_counter_action_restarts_a_long_task_and_passing_does_not(answer, dice, essence):
    wince = {"actions": 0, "condition": "poisoned", "counter": "in_reach"}
    fight = ca("A . B", abilities={"wince": wince}, ada={"spells": ["storm"], "abilities": ["wince"]})
    fight.ada.cast("bram", spell="storm")
    fight.bram.move(path=[(1, 0)])
    fight.take(fight.command("ada", answer))
    fight.bram.end_turn()
    fight.ada.cast("bram", spell="storm", dice=dice)
    assert fight.ada.essence == essence


@rule("C17")
def test_fast_walk_and_run_add_feet_once_a_round_each():
    fight = ca("A B", ada={"actions": 5, "speed": 25})
    fight.ada.fast_walk()
    fight.ada.run()
    assert (fight.ada.movement, fight.ada.actions) == (55, 2)
    for again in (fight.ada.fast_walk, fight.ada.run):
        with refused("C17"):
            again()


@rule("C17")
@pytest.mark.parametrize(("second", "feet"), [((3, 1), 5), ((3, 2), 5), ((2, 2), 10), ((1, 2), 10), ((1, 1), 10)])
def test_a_runner_pays_for_a_turn_of_more_than_45_degrees_from_the_second_step(second, feet):
    fight = ca(". A . . .\n. . . . .\n. . . . .")
    fight.ada.move(path=[(1, 1)])
    fight.ada.run()
    fight.ada.move(path=[(2, 1)])
    assert fight.ada.movement == 50
    fight.ada.move(path=[second])
    assert fight.ada.movement == 50 - feet


@rule("C18", "G20")
def test_standing_takes_an_action_and_half_the_speed_in_whole_tiles():
    fight = ca("A . . B", ada={"speed": 35, "conditions": ["prone"]})
    fight.ada.stand()
    assert (fight.ada.actions, fight.ada.movement, fight.ada.conditions) == (2, 20, [])
    fight.ada.move(path=along(1, 2))
    fight.gm.condition("ada", name="prone")
    with refused("C18"):
        fight.ada.stand()


@rule("C18")
def test_disengaging_provokes_nothing_for_one_turn():
    fight = ca("B A . .")
    fight.ada.disengage()
    fight.ada.move(path=[(2, 0), (1, 0)])
    assert (fight.waiting, fight.ada.actions) == (None, 0)
    skip_to(fight, "ada")
    fight.ada.move(path=[(2, 0)])
    assert fight.waiting == ("bram", "advantage_attack")


@rule("C18")
@pytest.mark.parametrize(("first", "second"), [("run", "disengage"), ("disengage", "run")])
def test_one_turn_never_holds_both_run_and_disengage(first, second):
    fight = ca("A B", ada={"actions": 5})
    fight.ada.do(first)
    with refused("C18"):
        fight.ada.do(second)


@rule("C19")
def test_a_stance_adds_two_and_roots_you_until_your_next_turn():
    fight = ca("A . B")
    fight.ada.move(path=[(1, 0)])
    fight.ada.defensive_stance()
    for attempt in (fight.ada.defensive_stance, lambda: fight.ada.move(path=[(0, 0)])):
        with refused("C19"):
            attempt()
    fight.ada.end_turn()
    assert totals(fight.bram.attack("ada", dice=[6, 5])) == [6, 7]
    fight.bram.end_turn()
    assert fight.ada.conditions == []
