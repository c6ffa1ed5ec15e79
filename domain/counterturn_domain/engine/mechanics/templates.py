"""Making one more creature from a template."""

from itertools import count

from msgspec.structs import replace

from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.play import Play


def next_copy(play: Play, template: Sheet) -> Sheet:
    """A template with an id from the entry's number, and a name whose number does not count hidden copies."""
    fighters, stem = play.state.fighters, f"{template.id[:50]}_{play.table.n}"
    taken = {one.name for one in fighters.values() if not one.hidden}
    names = (template.name if copy == 1 else f"{template.name} {copy}" for copy in count(1))
    ids = (stem if copy == 1 else f"{stem}_{copy}" for copy in count(1))
    return replace(
        template, id=next(it for it in ids if it not in fighters), name=next(n for n in names if n not in taken)
    )
