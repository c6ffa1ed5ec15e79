"""The next encounter at the same table."""

import pytest

from counterturn_domain.engine.sequel import sequel
from counterturn_domain.engine.steps import Rejected
from counterturn_domain.engine.table import Table
from tests.support.armory import ap, ca


def setup_of(fight):
    return fight.entries[0][1].step.setup


def go_on(fight, following):
    """Opens a new log, as the server does."""
    opening = sequel(fight.table, setup_of(following))
    fight.table = Table()
    fight.host(opening)
    fight.gm.start(dice=None)


def test_the_party_keeps_its_seats_orders_wounds_gear_and_spent_uses():
    ada = {"main_hand": "arbalest", "special_moves": {"trick": {"abilities": ["keen"]}}}
    fight = ap("A B", abilities={"keen": {"cost": 1}}, ada=ada)
    seats = {"gm": fight.table.seats["gm"], "ada": fight.seat("ada")}
    fight.ada.order(prompt="defense", answer="never")
    fight.ada.attack("bram", special="trick", dice=[5, 1])
    fight.gm.damage("ada", amount=9)
    fight.gm.condition("ada", name="prone")
    fight.gm.end_encounter()
    go_on(fight, ap("B . .\n. A .", bram={"initiative": 30}))
    ada = fight.ada
    assert (ada.at, ada.hp["torso"], ada.uses, ada.loaded, ada.ap) == ((1, 1), 21, {"trick": 9}, 1, 20)
    assert (ada.pain, ada.conditions, fight.bram.unharmed, fight.table.seats) == (0, [], True, seats)
    fight.bram.attack("ada", dice=[5, 1])


def test_the_party_takes_the_places_of_the_new_files_own_and_nobody_shares_a_tile():
    fight = ca("A C B")
    fight.gm.end_encounter()
    go_on(fight, ca(". E . D"))
    assert {who: one.at for who, one in fight.state.fighters.items()} == {"dov": (3, 0), "ada": (1, 0), "cora": (0, 0)}


def test_a_veterans_weapon_is_never_taken_for_a_newcomers():
    fight = ca("A B", ada={"main_hand": "maul"})
    fight.gm.end_encounter()
    go_on(fight, ca("B C", bram={"main_hand": "knife", "initiative": -9}))
    fight.ada.attack("bram", dice=[5, 5, 6, 6])
    assert fight.bram.health == 8


def test_the_next_encounter_needs_this_one_ended_the_same_rules_and_a_place_for_the_party():
    fight = ca("A B")
    with pytest.raises(Rejected, match="End this encounter"):
        sequel(fight.table, setup_of(ca("A B")))
    fight.gm.end_encounter()
    for following, why in (
        (ap("A B"), "plays counter-actions"),
        (ca("B"), "where the party starts"),
        (ca("A C", ada={"side": "foes"}), "another side"),
    ):
        with pytest.raises(Rejected, match=why):
            sequel(fight.table, setup_of(following))
