"""Reads and rolls `/roll 2d6+1 for the rope` (G53)."""

import re

from counterturn_domain import dice
from counterturn_domain.dice import Dice
from counterturn_domain.dice.notation import LONGEST
from counterturn_domain.engine.events import RolledInChat
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.speakers import speaker
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G53

ROLL_COMMAND = re.compile(r"\s*/(?:roll|r)(?![a-z])", re.IGNORECASE)
_MORE_NOTATION = re.compile(
    r"[+*/×÷<>=]|\([d\d]*\d|[-\N{MINUS SIGN}\N{EN DASH}]\s*(\d|d\d|$)|\d*d[\d%]|\d+$", re.IGNORECASE
)
"""How words begin that are not a reason, but the rest of some dice that cannot be read."""
_EXAMPLE = "as in /roll 2d6+1 for the rope"


def read_roll(typed: str) -> tuple[Dice, str]:
    """The dice that the words begin with, and the reason that follows. Raises `Impossible`, in words for a player."""
    words = typed.split()
    if not words:
        raise G53.rules_out(f"Say which dice, {_EXAMPLE}")
    fault = None
    for end in range(min(len(words), LONGEST // 2), 0, -1):
        reason = " ".join(words[end:])
        if _MORE_NOTATION.match(reason):
            continue
        try:
            thrown = dice.parse(" ".join(words[:end]).rstrip(",:;."))
        except ValueError as error:
            fault = error
            continue
        if not thrown.sides:
            raise G53.rules_out(f"There are no dice in that. Write them {_EXAMPLE}")
        return thrown, reason.lstrip("#:-\N{EN DASH} ")
    raise G53.rules_out(f"Nothing was rolled: {fault or f'write the dice first, {_EXAMPLE}'}")


def roll_in_chat(play: Play, seat: Seat, typed: str) -> None:
    """Rolls on the open key. That is then replaced by one that nobody knows, so no later roll can be steered."""
    if seat.role == "spectator":
        raise G53.rules_out("Only the players and the GM roll dice")
    (thrown, reason), source = read_roll(typed), play.dice_source
    faces, first = (source.take(thrown.sides), None) if source.scripted else source.draw("open", thrown.sides)
    natural = thrown.natural(faces)
    play.emit(
        RolledInChat(
            "gm",
            "roll",
            str(thrown),
            thrown.sides,
            faces,
            natural,
            natural + thrown.flat,
            "entered" if source.scripted else "rolled",
            chain=None if source.scripted else "open",
            first=first,
            speaker=speaker(play.table, seat),
            reason=reason,
        )
    )
