"""Whether a command was sent for a moment that has passed: its cue, and its dice commitment."""

from counterturn_domain.engine.dice_keys import commitment
from counterturn_domain.engine.events import Declared, Event, KeyRotated, Ruled
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Moment, Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.resolution.declaring import may_declare

MOMENTS_SEARCHED = 20
"""How far back to look for the roll that a late command has missed."""


def check_cue(play: Play, seat: Seat) -> None:
    """Rejects a declaration that was sent for an earlier turn or prompt. Exploring has no turns to miss (G38).

    A player who may not declare just now gets the same answer to any cue, so cues give away no hidden turn.
    """
    command, table, state = play.command, play.table, play.state
    my_moment = may_declare(table, command.by) and (seat.role == "gm" or not table.paused)
    if command.cue is None and not my_moment:
        return
    exploring = state.phase == "exploring"
    if exploring and state.waiting and not my_moment and seat.role != "gm":
        raise Rejected("stale", "Everybody waits while a prompt is open. Nothing was done.")
    missed = command.cue != table.cue and not (exploring and state.waiting is None)
    if missed or not (my_moment or seat.role == "gm"):
        raise Rejected("stale", "That moment has passed. Nothing was done.")
    if seat.role != "gm":
        # Checked whether or not it will roll: a refusal must not tell that an ambush was about to.
        play.dice_source.check_commitment()


def overtaken_by_its_like(table: Table, command: Command) -> bool:
    """Whether the same combatant has declared, or the same ruling was made, since the command's dice key was used.

    The command may then be a second tap, or a second device's, and must not be sent again unseen.
    """
    moment, alike = table.latest, False
    for _ in range(MOMENTS_SEARCHED):
        if not isinstance(moment, Moment):
            break
        alike = alike or any(_is_like(event, command) for event in moment.events)
        keys = (event.revealed for event in moment.events if isinstance(event, KeyRotated) and event.chain == "open")
        if any(key and commitment(key) == command.commitment for key in keys):
            return alike
        moment = moment.earlier if isinstance(moment.earlier, Moment) else None
    return False


def _is_like(event: Event, command: Command) -> bool:
    if isinstance(event, Declared):
        return event.who == command.by and event.how in ("turn", "answer")
    return isinstance(event, Ruled) and event.step == command.step
