"""Previews of the next turn, and the GM's card for one reaction of many foes."""

from counterturn_projections.offers.lookahead import at_next_turn
from counterturn_projections.views.map_queries import routes
from tests.support.arena import arena

SURROUNDED = """
B . .
D A .
F . .
"""


def farthest(fight, table):
    return max((route.feet for route in routes(fight.system, table, table.seats["gm"], "ada", ())), default=0)


def test_a_move_off_ones_turn_is_previewed_with_the_next_turns_feet():
    fight = arena("A . . . . . . . . . B", "counter-actions", ada={"speed": 20})
    fight.ada.move(path=[(1, 0), (2, 0), (3, 0)])
    fight.ada.end_turn()
    assert (farthest(fight, fight.table), farthest(fight, at_next_turn(fight.system, fight.table, "ada"))) == (5, 20)


def test_the_card_lists_the_foes_who_will_be_asked_next_under_one_occasion():
    fight = arena(SURROUNDED, "counter-actions")
    fight.ada.move(path=[(2, 1)])
    first = fight.offer().card
    assert [(menu.by, menu.prompt) for menu in first.later] == [(who, "advantage_attack") for who in ("dov", "finn")]
    fight.bram.pass_()
    second = fight.offer().card
    assert (second.occasion, second.later) == (first.occasion, first.later[1:])
    assert fight.offer().menus[0] == first.later[0]


def test_the_card_leaves_out_whom_an_order_or_a_player_answers_for():
    fight = arena(SURROUNDED, "counter-actions", dov={"orders": {"advantage_attack": "always"}})
    fight.seat("finn")
    fight.ada.move(path=[(2, 1)])
    assert fight.offer().card.later == ()
    assert fight.offer("finn").card is None
