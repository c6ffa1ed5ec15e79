"""The effects that move creatures, and that add them."""

import pytest

from counterturn_domain.engine.commands.invitations import free_characters
from counterturn_domain.engine.commands.next_encounter import party_in
from counterturn_domain.engine.model.content import MOST_COMBATANTS
from counterturn_domain.engine.model.steps import Rejected
from tests.support.arena import refused
from tests.support.armory import rule
from tests.support.effects import GAMES, damage, doing, duel, health, upon

pytestmark = pytest.mark.parametrize("rules", GAMES)

PARTING_SHOT = doing(damage(1, to="actor"), when="leaving", automatic=True, **{"if": {"actor": {"is": "enemy"}}})


def mover(rules, drawing, how, feet=15, to="target", **more):
    """Ada can `shift` somebody. Cora and Dov, if they are there, hurt any enemy who steps out of their reach."""
    abilities = {"shift": doing({"do": "move", "how": how, "feet": feet, "to": to}), "shot": PARTING_SHOT}
    sheets = {who: {"abilities": ["shot"], "orders": {}} for who in ("cora", "dov") if who[0].upper() in drawing}
    for sheet in sheets.values() if rules == "counter-actions" else ():
        sheet["orders"] = {"advantage_attack": "never"}
    return duel(rules, drawing, abilities=abilities, ada={"abilities": ["shift"]}, **sheets, **more)


@rule("G34")
@pytest.mark.parametrize(
    ("drawing", "how", "end"),
    [
        ("A B . . . .", "push", (4, 0)),
        (". C . . .\nA B . . #", "push", (3, 1)),
        ("A B . D .", "push", (2, 0)),
        ("A B #", "push", (1, 0)),
        ("A . . . . . .\n. . . B . . .\n. . . . . . .", "push", (6, 2)),
        ("A . . . . B", "pull", (2, 0)),
        ("A . B", "pull", (1, 0)),
        ("A . . B", "swap", (0, 0)),
    ],
)
def test_forced_moves_go_straight_stop_at_walls_and_creatures_and_set_nothing_off(rules, drawing, how, end):
    fight = mover(rules, drawing, how)
    fight.ada.ability("bram", name="shift")
    assert (fight.bram.at, fight.waiting, health(fight, "bram")) == (end, None, 20)


def test_a_swap_needs_room_for_both(rules):
    fight = mover(rules, "A . B .\n# . . .", "swap", bram={"size": 2})
    fight.ada.ability("bram", name="shift")
    assert (fight.ada.at, fight.bram.at) == ((0, 0), (2, 0))


@rule("G34")
def test_a_teleport_asks_for_a_vacant_tile_in_sight_and_sets_nothing_off(rules):
    fight = mover(rules, ". # D A B . . .", "teleport", to="me")
    fight.ada.ability(name="shift")
    assert fight.waiting == ("ada", "destination")
    for tile in ((0, 0), (4, 0), (7, 0)):
        with refused("G34"):
            fight.ada.go(at=tile)
    fight.ada.go(at=(6, 0))
    assert (fight.ada.at, health(fight, "ada")) == ((6, 0), 20)


def test_the_tile_can_come_with_the_declaration(rules):
    fight = mover(rules, "A B . .", "teleport", to="me")
    fight.ada.ability(name="shift", at=(3, 0))
    assert (fight.ada.at, fight.waiting) == ((3, 0), None)


def test_a_hidden_enemys_tile_is_offered_like_any_and_teleporting_there_bumps_it(rules):
    fight = mover(rules, "A . B", "teleport", to="me", bram={"hidden": True})
    fight.ada.ability(name="shift")
    fight.ada.go(at=(2, 0))
    assert (fight.ada.at, fight.state.fighters["bram"].hidden) == ((0, 0), False)


@rule("G34")
def test_a_walk_sets_off_reactions_and_spends_none_of_the_turns_movement(rules):
    fight = mover(rules, "D A . . . .", "walk", to="me")
    before = fight.state.fighters["ada"].gauges.get("movement")
    fight.ada.ability(name="shift")
    with refused("G34"):
        fight.ada.go(at=(5, 0))
    fight.ada.go(at=(4, 0))
    assert (fight.ada.at, health(fight, "ada")) == ((4, 0), 19)
    assert fight.state.fighters["ada"].gauges.get("movement") == before


def test_the_owner_picks_where_an_enemy_walks(rules):
    fight = mover(rules, "A B . . .", "walk")
    fight.ada.ability("bram", name="shift")
    fight.ada.go(at=(4, 0))
    assert fight.bram.at == (4, 0)


def test_blinking_aside_leaves_the_second_blow_without_a_target(rules):
    abilities = {
        "jab": doing(damage(4), range=5),
        "twice": doing({"do": "use", "ability": "jab", "times": 2}),
        "blink": upon("harmed", {"do": "move", "how": "teleport", "feet": 15, "to": "me"}, automatic=False),
    }
    fight = duel(rules, "A B . . .", abilities=abilities, owners=("ada", "bram"))
    fight.ada.ability("bram", name="twice")
    fight.bram.ability(name="blink")
    fight.bram.go(at=(4, 0))
    assert (fight.bram.at, health(fight, "bram"), fight.waiting) == ((4, 0), 16, None)


# Summoning


def summoner(rules, drawing="A . . . B C", when=None, **keys):
    call = {"do": "summon", "template": "hound", "count": 2, "within": 15, **keys}
    abilities = {"whistle": doing(call, **(when or {}))}
    return duel(rules, drawing, abilities=abilities, sheets={"hound": {"name": "Hound"}}, bram={"initiative": 20})


def order(fight):
    return [one.name for one in fight.state.order]


@rule("G35")
def test_the_summoned_act_right_after_their_summoner_and_vanish_when_it_goes_down(rules):
    fight = summoner(rules, sustained=True)
    fight.ada.ability(name="whistle")
    assert order(fight) == ["Ada", "Hound", "Hound 2", "Bram", "Cora"]
    for name in ("Hound", "Hound 2", "Bram"):
        fight[fight.turn].end_turn()
        assert fight.state.fighters[fight.turn].name == name
    fight.gm.damage("ada", amount=20)
    assert order(fight) == ["Ada", "Bram", "Cora"]
    assert "Hound 2 vanishes." in fight.told("foes", last=1)
    fight.bram.end_turn()
    assert fight.turn == "cora"


@rule("G35")
def test_the_summoners_seat_plays_them_and_no_other_can(rules):
    fight = summoner(rules, count=1)
    mine, other = fight.seat("ada"), fight.seat("cora")
    fight.ada.ability(name="whistle", at=(2, 0))
    fight.ada.end_turn()
    hound = fight.turn
    assert fight[hound].at == (2, 0)
    assert [menu.by for menu in fight.offer(mine.id).menus] == [hound]
    assert free_characters(fight.table) == []
    assert list(party_in(fight.state)) == ["ada", "cora"]
    with pytest.raises(Rejected):
        fight[hound].end_turn(seat=other.id)
    fight[hound].end_turn(seat=mine.id)
    assert fight.turn == "bram"


@rule("G35")
def test_a_summons_lasts_its_rounds(rules):
    fight = summoner(rules, count=1, rounds=1)
    fight.ada.ability(name="whistle")
    fight.ada.end_turn()
    fight[fight.turn].end_turn()
    assert (order(fight), fight.turn) == (["Ada", "Bram", "Cora"], "bram")


def test_one_summoned_after_its_summoners_turn_waits_for_the_next_round(rules):
    fight = summoner(rules, count=1, when={"when": "harmed", "automatic": True, "if": {"subject": {"is": "me"}}})
    fight.ada.end_turn()
    fight.gm.damage("ada", amount=1)
    fight.bram.end_turn()
    assert fight.turn == "cora"


def test_only_as_many_come_as_have_room(rules):
    fight = summoner(rules, "A . B C", count=3)
    fight.ada.ability(name="whistle")
    assert order(fight) == ["Ada", "Hound", "Bram", "Cora"]
    assert "There is no room for more" in fight.told("party", last=1)[-1]


def test_no_more_come_than_an_encounter_can_have(rules):
    fight = summoner(rules, "\n".join(["A B C" + " ." * 12, *[". " * 15] * 14]), count=500, within=100)
    fight.ada.ability(name="whistle")
    assert len(fight.state.fighters) == MOST_COMBATANTS


def test_an_undo_takes_the_summoned_away_and_a_redo_brings_them_back_to_their_seat(rules):
    fight = summoner(rules, count=1)
    seat = fight.seat("ada")
    fight.ada.ability(name="whistle")
    fight.gm.undo()
    assert order(fight) == ["Ada", "Bram", "Cora"]
    fight.gm.redo()
    fight.ada.end_turn()
    assert [menu.by for menu in fight.offer(seat.id).menus] == [fight.turn]
