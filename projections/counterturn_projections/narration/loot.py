"""The story's lines for dice that are rolled in the chat, and for the GM's notes on rooms."""

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.model.dungeon.rooms import Room
from counterturn_domain.engine.rulebook import G51
from counterturn_projections.wire.story import Line, Roll, Term


def chat_roll_line(event: ev.RolledInChat) -> Line:
    reason = event.reason and (" " if event.reason.lower().startswith(("for ", "to ")) else ": ") + event.reason
    text = f"{event.speaker} rolls {event.total} on {event.dice}{reason}"
    terms = (Term(event.dice, event.total, ""),)
    roll = Roll(event.purpose, event.sides, event.faces, event.source, event.first, event.total, terms, ())
    return Line(0, "roll", text if text.endswith((".", "!", "?")) else f"{text}.", roll=roll)


def room_line(room: Room) -> Line:
    note = f" Your note: {room.notes}" if room.notes else ""
    return Line(0, "note", f"The party enters {room.name or f'the room at {list(room.at)}'}.{note}", rule=G51.id)
