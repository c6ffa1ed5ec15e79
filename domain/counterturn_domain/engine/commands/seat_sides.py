"""The check that no ruling shows a seat another side's secrets by accident."""

from counterturn_domain.engine.events import Rewound
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM


def keep_seats_on_their_sides(play: Play, before: Encounter) -> None:
    """Refuses a ruling that puts one seat on two sides, or that goes back to when its combatant was another side's."""
    went_back = any(isinstance(event, Rewound) and not event.restores for event in play.events)
    for seat in play.table.seats.values():
        had, has = _sides(before, seat), _sides(play.state, seat)
        if gained := has - had:
            if len(has) > 1:
                raise GM.rules_out(f"The seat of {seat.name} would play two sides. Move it first")
            if went_back and had and gained != {PARTY}:
                raise GM.rules_out(f"The seat of {seat.name} would see another side's secrets. Move it first")


def _sides(state: Encounter, seat: Seat) -> set[str]:
    return {state.fighters[who].side for who in seat.combatants if who in state.fighters}
