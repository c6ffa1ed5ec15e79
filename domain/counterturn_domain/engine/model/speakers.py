"""The name under which a seat speaks, points and contests."""

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.table import Table


def plays_the_party(table: Table, seat: Seat) -> bool:
    fighters = table.encounter.fighters
    return bool(seat.combatants) and all(who in fighters and fighters[who].side == PARTY for who in seat.combatants)


def speaker(table: Table, seat: Seat) -> str:
    """The name that everybody is shown for a seat. A foe's name may be secret, so its player goes by their own."""
    if seat.role != "player" or plays_the_party(table, seat):
        return seat.name or seat.role.capitalize()
    return seat.person or "A guest"
