"""Random play as a delayed link that sees all is told of it."""

import pytest

from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from counterturn_projections.views.table import ViewBuilder, view
from counterturn_server.systems import SYSTEMS
from tests.support.random_dungeons import trapped_file
from tests.support.random_play import Players, seated

ALL = Audience("party", sees_all=True)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_it_sees_everybody_and_hears_more_than_the_party_but_no_other_sides_numbers(rules):
    more = 0
    for seed in range(2):
        fight = seated(trapped_file(rules, seed) | {"fog": seed > 0}, seed)
        players, builder = Players(fight, seed, meddling=0.2), ViewBuilder(fight.system, ALL)
        while fight.table.n < 35 and fight.state.phase != "ended":
            players.take_one()
            shown, fighters = builder.view(fight.table), fight.state.fighters
            party = {who for who, one in fighters.items() if one.side == "party"}
            assert shown == view(fight.system, fight.table, ALL)
            assert ({*shown.tokens}, {*shown.vitals}, {*shown.sheets}) == ({*fighters}, party, party)
            assert not any((shown.seats, shown.door_notes, shown.absent, *(trap.terms for trap in shown.traps)))
            told, heard = (narrate(fight.system, *fight.entries[-1], to).lines for to in (ALL, Audience("party")))
            assert {line.event for line in heard} <= {line.event for line in told}
            for line in told:
                if line.who in fighters.keys() - party:
                    assert not (line.amount or (line.roll and line.roll.terms))
            more += len(told) - len(heard)
    assert more > 0
