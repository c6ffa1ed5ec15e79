"""What ends a condition, a zone or a summons, besides the turn or the round that it lasts until."""

from counterturn_domain.engine.model.effects import Ending
from counterturn_domain.values import Value


class Limits(Value, kw_only=True):
    """The limits that an ability sets on something that lasts. Whichever comes first ends it."""

    counted_by: str | None = None
    """Whose turns its duration counts."""
    last_round: int = 0
    """The round in which it runs out if that one takes no more turns, being down or gone."""
    ends_on: Ending | None = None
    sustained: str | None = None
    """The id of the declaration that its source sustains."""
