"""The GM is offered only those abilities to give that the combatant can have."""

from counterturn_projections.offers.seat_offer import rulings
from tests.abilities.triggered import PRICK, both_games, yard


@both_games
def test_an_ability_is_not_offered_for_a_sheet_that_cannot_pay_for_it(rules):
    fight = yard(rules, {"roar": PRICK | {"pay": {"rage": 1}}}, ada={"gauges": {"rage": {"most": 2}}})

    def offered(who):
        [option] = [one for one in rulings(fight.system, fight.table, who) if one.label == "Give an ability"]
        return {choice.value for choice in option.fields[0].choices} & {"prick", "roar"}

    assert (offered("ada"), offered("bram")) == ({"prick", "roar"}, {"prick"})
