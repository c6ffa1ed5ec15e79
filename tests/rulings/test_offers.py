"""What is offered can be taken, comes at the right moment, and gives nothing away."""

from itertools import product

import pytest

from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.grid.geometry import neighbors, steps_between
from counterturn_projections.offers.seat_offer import rulings
from counterturn_projections.views.map_queries import routes
from counterturn_server.systems import SYSTEMS
from tests.support.armory import ca, either_system
from tests.support.interrupts import ALL_INTERRUPTS, every_interrupt


def fillings(option):
    """Every way of filling in an option's choices, with the extremes of its numbers and faces."""

    def values(field):
        if field.kind == "faces":
            return [[1] * len(field.sides), list(field.sides)]
        return [choice.value for choice in field.choices] or [field.least, field.most]

    for chosen in product(*map(values, option.fields)):
        yield option.step | {field.name: value for field, value in zip(option.fields, chosen, strict=True)}


def rest_request():
    """The one prompt that opens only outside a fight."""
    fight = ca("A C", staging=True)
    fight.gm.explore()
    fight.ada.ask_to_rest()
    return fight


def test_the_interrupts_are_one_of_every_kind():
    kinds = {kind.kind() for system in SYSTEMS.values() for kind in system.members(Question)}
    assert {interrupted().waiting[1] for interrupted in (*ALL_INTERRUPTS, rest_request)} == kinds


@every_interrupt
def test_every_answer_that_a_prompt_offers_is_accepted_and_closes_it(interrupted):
    fight = interrupted()
    waiting = fight.state.waiting
    answers = [
        step
        for option in fight.options(waiting.on)
        if not option.refused and option.step["do"] in waiting.answers
        for step in fillings(option)
    ]
    assert {step["do"] for step in answers} == set(waiting.answers)
    for step in answers:
        fight.take(fight.command(waiting.on, step))
        assert fight.state.waiting != waiting, step
        fight.gm.undo()


FIELD = "\n".join(["A . . . . . . . .", *[". " * 9] * 3, ". . . . B . . . .", *[". " * 9] * 4])


@pytest.mark.parametrize(("weapon", "reach"), [("sword", 1), ("pike", 2)])
def test_an_advantage_attack_is_offered_only_on_leaving_reach_and_before_the_step(weapon, reach):
    fight = ca(FIELD, bram={"main_hand": weapon})
    for start in [(x, y) for x in range(1, 5) for y in range(1, 5) if (x, y) != (4, 4)]:
        fight.gm.place("ada", at=start)
        for end in set(neighbors(start)) - {(4, 4)}:
            fight.ada.move(path=[end])
            leaves = steps_between(start, (4, 4)) <= reach < steps_between(end, (4, 4))
            assert (fight.state.fighters["ada"].at, fight.waiting is not None) == (start if leaves else end, leaves)
            fight.gm.undo()


@either_system
@pytest.mark.parametrize("lair", neighbors((2, 1))[1:3] + neighbors((2, 1))[4:])
def test_routes_and_answers_are_the_same_with_and_without_a_hidden_creature(arena, lair):
    def offered(lurker_at):
        fight = arena(". . . . # D\n. B A . # #\n. . . . # #", dov={"hidden": True, "at": lurker_at, "initiative": 0})
        seat = fight.seat("ada")
        on_turn = routes(fight.system, fight.table, seat, "ada", ()), fight.options("ada", "ada")
        fight.ada.order(prompt="feint" if arena is ca else "defense", answer="ask")
        fight.ada.end_turn()
        fight.bram.attack("ada")
        return on_turn, fight.options("ada", "ada")

    assert offered(lair) == offered((5, 0))


def test_whatever_blocks_a_step_or_a_line_one_way_blocks_it_the_other():
    board = ca(". . # . .\n. A . + .\n# . . . B\n. . # ~ .").state.board
    floor = [tile for tile in product(range(5), range(4)) if board.is_floor(tile)]
    for a, b in product(floor, floor):
        assert (board.clear(a, b), board.can_step(a, b)) == (board.clear(b, a), board.can_step(b, a))


@pytest.mark.parametrize("cut", [1, 2, 3, 4])
@pytest.mark.parametrize("order", ["never", "ask"])
def test_a_path_costs_the_same_whole_split_or_interrupted(cut, order):
    drawing = "A . . . .\nB . . . .\n. . ~ . .\n. . . . .\n. . . . ."
    fight = ca(drawing, house_rules={"diagonals": "alternating"}, bram={"orders": {"advantage_attack": order}})
    fight.ada.run()
    path = [(1, 1), (2, 2), (3, 3), (4, 2)]
    for piece in filter(None, (path[:cut], path[cut:])):
        fight.ada.move(path=piece)
        if fight.waiting:
            fight.bram.advantage_attack(dice=[1, 9])
    assert (fight.ada.at, fight.ada.movement, fight.bram.actions) == (
        (4, 2),
        60 - 5 - 15 - 5 - 15,
        2 if order == "ask" else 3,
    )


def test_somebody_who_sees_nobody_is_not_asked_to_pick_a_target_for_a_readied_attack():
    ready = next(option for option in ca("A # B").options("ada") if option.step["do"] == "ready")
    assert "then.target" not in [field.name for field in ready.fields]


def test_the_side_preset_for_the_bot_is_not_the_party():
    fight = ca("A B")
    (handing,) = (option for option in rulings(fight.system, fight.table, None) if option.step["do"] == "bot")
    assert [choice.value for choice in handing.fields[0].choices] == ["foes", "party"]
