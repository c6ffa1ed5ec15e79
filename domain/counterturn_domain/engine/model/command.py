"""A command, as the log keeps it."""

from counterturn_domain.engine.model.seats import FIRST_DEVICE
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.values import OneOf, Value


class Command(Value):
    """One request to change a table: a step, the `seat` that sent it, and the combatant, or "gm", that it is `by`.

    `cue` and `commitment` say which turn or prompt, and which dice key, its sender saw. `nonce` goes into its dice.
    """

    seat: str
    id: str
    by: str
    step: OneOf[Step]
    cue: int | None = None
    commitment: str = ""
    nonce: str = ""
    faces: tuple[int, ...] | None = None
    """Entered dice for all that it sets rolling."""
    reason: str = ""
    bot: bool = False
    """The bot chose it, and the server sent it from the GM's seat."""
    device: str = FIRST_DEVICE
    """The device of the seat that sent it."""
