"""Anything that a turn allows can be readied, but for what takes a full turn."""

import msgspec
import pytest

from tests.support.arena import refused
from tests.support.armory import along, ap, ca, fizzled, rollers, rule, skip_to

BELL = {"kind": "other", "text": "the bell rings"}
BELL_ROPE = {"do": "custom", "text": "Cut the rope"}
MISS = [1, 9]


def with_readying(drawing, **more):
    return ap(drawing, house_rules={"readied_actions": True}, **more)


either_system = pytest.mark.parametrize("arena", [with_readying, ca], ids=["action-points", "counter-actions"])


def ready_options(fight):
    return {option.label: option for option in fight.options("ada") if option.group == "Ready"}


@rule("C26", "A30")
@either_system
def test_a_readied_door_is_shut_on_whoever_comes(arena):
    fight = arena("A + . . B")
    fight.ada.open(at=(1, 0))
    assert "Ready: Close door" in ready_options(fight)
    fight.ada.ready(when={"kind": "enters", "tiles": [(2, 0)]}, then={"do": "close", "at": (1, 0)})
    fight.bram.move(path=along(3, 1))
    assert (fight.bram.at, fight.state.board.closed) == ((2, 0), ((1, 0),))


@rule("C26", "G6")
def test_a_door_is_readied_only_from_beside_it():
    with refused("G6"):
        ca("A . . + B").ada.ready(when=BELL, then={"do": "open", "at": (3, 0)})


@rule("C26", "G22")
@either_system
def test_the_gm_prices_an_unlisted_action_as_it_is_readied_and_not_again(arena):
    fight = arena("A . B")
    pool = fight.system.economy.pool
    before = fight.state.fighters["ada"].gauges[pool]
    fight.ada.ready(when={"kind": "in_reach"}, then=BELL_ROPE)
    assert (fight.waiting, fight.ada.readied) == (("gm", "custom"), False)
    fight.gm.price(cost=2)
    assert (fight.turn, fight.ada.readied) == ("bram", True)
    fight.bram.move(path=[(1, 0)])
    assert (fight.waiting, fight.state.fighters["ada"].gauges[pool]) == (None, before - 2)
    assert "Ada was ready for that, and does it: Cut the rope." in fight.told(last=1)


@rule("C26", "G22")
def test_an_unlisted_action_is_not_readied_as_a_full_turn_and_a_refusal_leaves_the_turn():
    fight = ca("A . B")
    fight.ada.ready(when=BELL, then=BELL_ROPE)
    with refused("G22"):
        fight.gm.price(kind="full_turn")
    fight.gm.pass_()
    assert (fight.turn, fight.ada.readied, fight.ada.actions) == ("ada", False, 3)


@rule("C26", "C30")
def test_an_unlisted_action_that_lapses_gives_its_price_back():
    fight = ca("B . A", ada={"initiative": 1})
    fight.bram.end_turn()
    fight.ada.ready(when=BELL, then=BELL_ROPE)
    fight.gm.price(cost=2)
    assert fight.ada.actions == 1
    skip_to(fight, "ada")
    assert (fight.ada.readied, fight.ada.actions) == (False, 3)


@rule("C26")
def test_what_takes_a_full_turn_is_neither_readied_nor_offered():
    fight = ca("A . B", ada={"carries": ["shirt"]})
    with refused("C26"):
        fight.ada.ready(when=BELL, then={"do": "don", "armor": "shirt"})
    assert b'"don"' not in msgspec.json.encode(list(ready_options(fight).values()))


@rule("C26", "C15")
def test_a_readied_charge_takes_the_shortest_run_at_whoever_sets_it_off():
    fight = ca("A . . . . B")
    fight.ada.ready(when={"kind": "enters", "tiles": [(4, 0)]}, then={"do": "specialty", "kind": "charge"})
    assert ("ada", "attack") in rollers(fight.bram.move(path=[(4, 0)], dice=[1, 1, 9]))
    assert fight.ada.at == (3, 0)


@rule("C26", "C15")
def test_a_readied_charge_with_no_room_to_run_fizzles():
    fight = ca("A . B")
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "specialty", "kind": "charge"})
    assert fizzled(fight.bram.move(path=[(1, 0)])) == ["ada"]


@rule("C26", "C14")
def test_a_quick_strike_is_readied_after_an_attack():
    fight = ca("A B")
    with refused("C14"):
        fight.ada.ready(when=BELL, then={"do": "quick_strike"})
    fight.ada.attack("bram", dice=MISS)
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "quick_strike"})
    assert rollers(fight.bram.attack("ada", dice=[1, 1, 9, *MISS]))[0] == ("ada", "attack")


@rule("C26", "C17", "C18")
@pytest.mark.parametrize(("do", "far"), [("run", 4), ("fast_walk", 3), ("disengage", 2)])
def test_a_readied_run_or_retreat_brings_its_path(do, far):
    fight = ca("A . . . . .\n. . . . . B", ada={"speed": 10})
    with refused("C3"):
        fight.ada.ready(when=BELL, then={"do": do, "path": along(1, far + 1)})
    fight.ada.ready(when=BELL, then={"do": do, "path": along(1, far)})
    fight.gm.trigger(owner="ada")
    assert fight.ada.at == (far, 0)


@rule("C26", "A30")
@either_system
def test_the_rarer_actions_share_one_form_and_each_of_them_is_accepted(arena):
    fight = arena("A C . B", ada={"main_hand": "sword", "carries": ["knife"], "belt": ["rope"]}, items={"rope": {}})
    what = ready_options(fight)["Ready: Another action"].fields[0]
    assert {"drop", "try_to_hide"} <= {choice.value["do"] for choice in what.choices}
    for choice in what.choices:
        played = fight.branch()
        played.ada.ready(when=BELL, then=choice.value)
        played.gm.trigger(owner="ada", dice=None)
        assert any("was ready for that" in line or "fizzles" in line for line in played.told(last=1)), choice.label


@rule("C26", "C17")
def test_a_run_and_what_takes_words_have_forms_even_with_no_feet_left():
    fight = ca(
        "A . . . . B", ada={"speed": 5, "main_hand": "sword", "belt": ["venom"]}, items={"venom": {"poison": "1d6"}}
    )
    fight.ada.move(path=[(1, 0)])
    offered = {label for label, option in ready_options(fight).items() if not option.refused}
    assert {
        "Ready: Run",
        "Ready: Fast walk",
        "Ready: Another specialty",
        "Ready: Put venom on something else",
    } <= offered
