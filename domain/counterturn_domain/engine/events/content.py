"""Changes to what an encounter defines."""

from msgspec.structs import replace

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.references import overlaid, private_ids
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.values import OneOf


class Defined(Event, tag="defined"):
    """The encounter has more definitions. A side knows one only while it uses it, so only the GM perceives this."""

    scope = "gm"

    added: OneOf[Content]

    def change(self, state: Encounter) -> Encounter:
        private = (*state.private, *private_ids(self.added, state.content))
        return replace(state, content=overlaid(state.content, self.added), private=private)
