"""The ruling that gives back the uses of one ability."""

from collections.abc import Iterable

from counterturn_domain.engine.abilities.casting.uses import spent
from counterturn_domain.engine.abilities.outlines import definition
from counterturn_domain.engine.commands.rulings.base import RulingContext, TargetedRuling
from counterturn_domain.engine.forms import Form, FormField, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Word


class RestoreUses(TargetedRuling, tag="restore_uses"):
    """Gives back all the uses of the spell, the ability or the item with this id, and recharges it."""

    group = "Numbers"
    scope = "side"
    after_the_end = True
    keywords = "recharge refill"

    name: Word

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        if not (marks := [mark for mark in spent(one) if mark.key[1] == self.name]):
            raise GM.rules_out(f"{one.name} has spent no use of {self.name!r}")
        play.unmark(one.id, *marks)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"gives {name} back the uses of {humanize(self.name)}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if names := {mark.key[1]: definition(context.state.content, mark.key).name for mark in spent(one)}:
            yield Form(cls(one.id, ""), "Give back uses", (FormField("name", "Of", "choice", tuple(names.items())),))
