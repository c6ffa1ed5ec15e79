"""The next encounter at the same table."""

import pytest

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_server.importers.setups import starter_content
from tests.support.arena import arena
from tests.support.armory import ap, ca


def opening_of(fight, following):
    return next_encounter_step(
        fight.system, fight.table, following.entries[0][1].step.setup, starter_content(fight.system)
    )


def go_on(fight, following):
    """Opens a new log, as the server does."""
    opening = opening_of(fight, following)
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


def test_the_party_takes_the_places_of_stand_ins_and_nobody_shares_a_tile():
    fight = ca("A C B")
    fight.gm.end_encounter()
    go_on(fight, ca(". E . D", edda={"stand_in": True}))
    assert {who: one.at for who, one in fight.state.fighters.items()} == {"dov": (3, 0), "ada": (1, 0), "cora": (0, 0)}


def test_a_veterans_weapon_is_never_taken_for_a_newcomers():
    fight = ca("A B", ada={"main_hand": "maul"})
    fight.gm.end_encounter()
    go_on(fight, ca("B C", cora={"stand_in": True}, bram={"main_hand": "knife", "initiative": -9}))
    fight.ada.attack("bram", dice=[5, 5, 6, 6])
    assert fight.bram.health == 8


def test_the_next_encounter_needs_this_one_ended_the_same_rules_and_a_place_for_the_party():
    fight = ca("A B")
    with pytest.raises(Rejected, match="End this encounter"):
        opening_of(fight, ca("A B"))
    fight.gm.end_encounter()
    for following, why in (
        (ap("A B"), "plays counter-actions"),
        (ca("B"), "where the party starts"),
    ):
        with pytest.raises(Rejected, match=why):
            opening_of(fight, following)


def test_a_hero_who_is_no_stand_in_joins_the_party_and_keeps_her_place():
    fight = ca("A B")
    fight.gm.end_encounter()
    go_on(fight, ca(". E . D"))
    places = {who: one.at for who, one in fight.state.fighters.items()}
    assert (places.keys(), places["edda"], len(set(places.values()))) == ({"ada", "edda", "dov"}, (1, 0), 3)


def test_a_hero_who_joins_under_a_veterans_name_is_numbered():
    fight = ca("A B")
    fight.gm.end_encounter()
    go_on(fight, ca(". E . D", edda={"name": "Ada"}))
    assert [fight.state.fighters[who].name for who in ("ada", "edda")] == ["Ada", "Ada 2"]


def test_a_stand_in_who_was_played_is_a_veteran_like_any_other():
    fight = ca("A B", ada={"stand_in": True, "starts_with": {"health": 12}})
    assert fight.ada.health == 12
    fight.gm.heal("ada", amount=3)
    fight.gm.end_encounter()
    go_on(fight, ca("A B", ada={"stand_in": True, "starts_with": {"health": 12}, "conditions": ["poisoned"]}))
    assert (fight.ada.health, fight.ada.conditions, fight.state.fighters["ada"].sheet.stand_in) == (15, [], False)


def test_a_foe_with_the_id_of_a_veteran_takes_another():
    fight = ca("A B")
    fight.gm.end_encounter()
    go_on(fight, ca("A C", ada={"side": "foes"}))
    assert {who: one.side for who, one in fight.state.fighters.items()} == {
        "ada": "party",
        "ada_2": "foes",
        "cora": "party",
    }


@pytest.mark.parametrize(("ours", "theirs"), [("3d12", None), (None, "1d2"), ("3d12", "1d2")])
def test_the_party_and_the_next_encounter_each_keep_their_own_sword(ours, theirs):
    def armed(damage):
        weapons = {"sword": {"kind": "one_handed", "damage": damage}} if damage else {}
        return arena("A B", ada={"main_hand": "sword"}, bram={"main_hand": "sword"}, weapons=weapons)

    def damage_of(fight, who):
        return fight.state.content.weapons[fight.state.fighters[who].held("main").what].damage

    fight, following = armed(ours), armed(theirs)
    expected, sizes = (damage_of(fight, "ada"), damage_of(following, "bram")), set()
    for _ in range(2):
        fight.gm.end_encounter()
        go_on(fight, following)
        content = fight.state.content
        assert (damage_of(fight, "ada"), damage_of(fight, "bram")) == expected
        assert content.weapons[content.sheets["bandit"].main_hand].damage == expected[1]
        sizes.add(len(content.weapons))
    assert len(sizes) == 1
