"""What the bot does, as rulings."""

import pytest

from counterturn_server.systems import SYSTEMS
from tests.bot.playing import arena, deeds, turn, wish

AP, CA = "action-points", "counter-actions"
both = pytest.mark.parametrize("rules", SYSTEMS)
SWORD = {"main_hand": "sword"}
TWO_WEAPONS = {"off_hand": "sword", "skills": {"off_hand": 4}}
"""For one who does better with plain attacks than with a charge."""
BOW = {"main_hand": "longbow"}
BLAST = {"blast": {"damage": "4d6", "area": 5, "essence": 4}}


def hurt(fight, who, amount, **more):
    fight.gm.damage(who, amount=amount, **more)


@both
def test_it_closes_in_and_strikes(rules):
    fight = arena("A . . . B", rules, ada=SWORD | ({"bonus_ap": 10} if rules == AP else TWO_WEAPONS))
    assert deeds(turn(fight))[:2] == ["move", "attack"]


@both
def test_an_archer_shoots_from_where_it_stands(rules):
    steps = deeds(turn(arena("A . . . . . B", rules, ada=BOW)))
    assert steps[0] == "attack"
    assert "move" not in steps


@both
def test_an_archer_goes_no_nearer_than_its_range(rules):
    sling = {"kind": "bow"} if rules == AP else {"loading": "sling"} if rules == CA else {"long_range": 20}
    weapons = {"short": {"damage": "1d8", "range": 20, **sling}}
    fight = arena("A . . . . . B", rules, weapons=weapons, ada={"main_hand": "short"})
    turn(fight)
    assert fight.ada.at == (2, 0)


@both
def test_it_finishes_the_badly_hurt_first_and_leaves_the_down_alone(rules):
    fight = arena("B A D\n. F .", rules, ada=SWORD)
    hurt(fight, "dov", 8 if rules == "srd5" else 16)
    hurt(fight, "finn", 99)
    assert wish(fight)["target"] == "dov"


@both
def test_it_draws_a_weapon_rather_than_punch(rules):
    fight = arena("A B", rules, ada={"carries": ["sword"]})
    assert wish(fight)["weapon"] == "sword"


@both
def test_it_changes_to_a_bow_when_the_enemy_is_far(rules):
    fight = arena("A" + " ." * 14 + " B", rules, ada=SWORD | {"carries": ["longbow"]})
    turn(fight)
    assert fight.state.fighters["ada"].held("main").what == "longbow"


@pytest.mark.parametrize("rules", [AP, CA])
def test_it_loads_an_empty_crossbow(rules):
    fight = arena("A . . . B", rules, ada={"main_hand": "crossbow"} | ({"bonus_ap": 30} if rules == AP else {}))
    assert deeds(turn(fight))[:2] == ["attack", "reload" if rules == AP else "load"]


@both
def test_it_stands_up(rules):
    assert wish(arena("A . B", rules, ada={"conditions": ["prone"]})) == {"do": "stand"}


@both
def test_it_opens_doors_to_find_an_enemy(rules):
    fight = arena("A . + . + . B", rules, ada=SWORD)
    steps = deeds(turn(fight))
    while "attack" not in steps:
        assert fight.round < 5
        fight.bram.end_turn()
        steps += deeds(turn(fight))
    assert steps.count("open") == 2


@both
def test_it_finds_an_enemy_who_waits_around_corners(rules):
    maze = """
        A . . . . . . . .
        # # # # . # # # #
        . . . . . . . . .
        . # # # # # # # .
        . . . . # B . . .
    """
    fight = arena(maze, rules, ada=SWORD)
    while "attack" not in deeds(turn(fight)):
        assert fight.round < 20
        fight.bram.end_turn()


def test_it_goes_round_what_blocks_the_way():
    fight = arena("A C . B\n. . . .", CA, ada=SWORD | TWO_WEAPONS)
    assert deeds(turn(fight))[:2] == ["move", "attack"]


def test_it_runs_when_a_walk_falls_short():
    fight = arena("A" + " ." * 14 + " B", CA, ada=SWORD)
    assert deeds(turn(fight))[:3] == ["move", "run", "move"]


def test_it_keeps_back_the_price_of_a_parry():
    fight = arena("A B", ada=SWORD | {"bonus_ap": 10}, bram={"hp": {"torso": 500}, "orders": {"defense": "never"}})
    assert deeds(turn(fight)) == ["attack", "attack", "end_turn"]


def test_it_takes_the_free_off_hand_attack():
    fight = arena("A B", ada=SWORD | {"off_hand": "dagger"}, bram={"orders": {"defense": "never"}})
    assert [step.get("hand") for step in turn(fight)[:2]] == [None, "off"]


@pytest.mark.parametrize(("sheet", "defense"), [({"dodge": 20}, "dodge"), ({"parry_bonus": 10}, "parry")])
def test_it_takes_its_better_defense(sheet, defense):
    fight = arena("A B .", ada=SWORD, bram=SWORD | sheet)
    fight.ada.attack("bram")
    assert wish(fight)["do"] == defense


def test_it_counters_after_a_parry():
    fight = arena("A B", ada=SWORD, bram=SWORD)
    fight.ada.attack("bram")
    fight.bram.parry(dice=[1, 20])
    assert wish(fight)["do"] == "counter"


def test_it_takes_an_advantage_attack():
    fight = arena(". A B", CA, bram=SWORD)
    fight.ada.move(path=[(0, 0)])
    assert wish(fight) == {"do": "advantage_attack"}


def test_it_feints_only_once_its_own_turn_is_past():
    fight = arena("A B", CA)
    fight.ada.attack("bram")
    assert wish(fight) == {"do": "pass"}
    fight = arena("A B", CA)
    fight.ada.end_turn()
    fight.bram.attack("ada")
    assert wish(fight) == {"do": "feint"}


def test_it_has_the_server_roll_its_real_dice():
    fight = arena("A B", house_rules={"entered_dice": True}, ada={"orders": {"dice": "entered"}})
    fight.ada.attack("bram", dice=None)
    assert fight.waiting == ("ada", "roll")
    assert wish(fight) == {"do": "pass"}


def test_it_centers_an_area_on_the_most_enemies():
    fight = arena("A . . B . D . . .", CA, spells=BLAST, ada={"spells": ["blast"]})
    assert wish(fight) == {"do": "cast", "spell": "blast", "at": [4, 0]}


def test_it_never_catches_a_friend_in_an_area():
    fight = arena("A . . C B E .", CA, spells=BLAST, ada={"spells": ["blast"]})
    assert "cast" not in deeds(turn(fight))


def test_it_walks_to_a_fallen_friend_and_heals_them():
    fight = arena("A . . C . . . . . . B", CA, ada={"spells": ["mend"]})
    hurt(fight, "cora", 99)
    assert deeds(turn(fight))[:2] == ["move", "cast"]
    assert not fight.state.fighters["cora"].down


def test_it_heals_the_part_that_is_worst_off():
    fight = arena("A . B", items={"balm": {"heal": "1d6"}}, ada={"belt": ["balm"]})
    hurt(fight, "ada", 8, part="head")
    assert wish(fight) == {"do": "use", "item": "balm", "target": "ada", "part": "head"}
    assert wish(fight, thrifty=True)["do"] != "use"


def test_it_ends_its_turn_even_if_attacks_are_free():
    weapons = {"feather": {"kind": "light", "damage": "1d4", "ap": 0}}
    wall = {"armor": {"torso": 99}, "orders": {"defense": "never"}}
    fight = arena("A B", weapons=weapons, ada={"main_hand": "feather"}, bram=wall)
    assert deeds(turn(fight)) == ["attack"] * 30 + ["end_turn"]


def test_a_hidden_enemy_changes_nothing_that_it_does():
    here, there = (arena(row, ada=SWORD, bram={"hidden": True}) for row in ("A B . . . . . . .", "A . . . . . . . B"))
    assert wish(here) == wish(there)
