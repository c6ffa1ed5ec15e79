"""What a player is told of a fight afterwards."""

import pytest

from counterturn_projections.audit.history import Viewer
from counterturn_server.audit.replay_export import replay_export
from tests.support.sealed_log import history_of
from tests.support.srd5 import fifth


@pytest.mark.parametrize("order", ["ask", "always"])
def test_an_opportunity_attack_is_explained_to_an_onlooker(order):
    fight = fifth(". A B\n. . C", bram={"orders": {"opportunity_attack": order}})
    seat = fight.seat("cora")
    fight.ada.move(path=[(0, 0)], dice=None)
    if order == "ask":
        fight.bram.opportunity_attack(dice=None)
    assert any("opportunity attack" in line for line in fight.told("party"))
    assert replay_export(Viewer(history_of(fight), seat)).explained
