"""Tells a ruling on several combatants in one line, which names those of them that the audience was told of."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import SharedRuling
from counterturn_domain.engine.events import Event, Ruled
from counterturn_projections.narration.listener import Listener
from counterturn_projections.wire.story import Line


def told_as_one(ruling: SharedRuling, told: Sequence[tuple[Event, Line | None, Listener]]) -> list[Line | None]:
    """The line of each event. Of the ruling's lines that differ only in the name, the first stands for them all."""
    lines = [line for _, line, _ in told]
    alike: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, (event, line, to) in enumerate(told):
        if line and isinstance(event, Ruled) and event.step == ruling.made_on(event.who or ""):
            openly = to.trusted(event.who)
            alike[ruling.phrase(to.before, "", openly=openly), event.reason if openly else ""].append(place)
    for first, *others in alike.values():
        event, line, to = told[first]
        *names, last = (told[place][2].name(told[place][0].subject) for place in (first, *others))
        if line and names:
            one, everybody = (
                ruling.phrase(to.before, name, openly=to.trusted(event.subject))
                for name in (names[0], f"{', '.join(names)} and {last}")
            )
            lines[first] = replace(line, text=line.text.replace(one, everybody, 1))
        for place in others:
            lines[place] = None
    return lines
