"""What the owner of an optional ability knows of an occasion. Being asked must give away nothing else (G9, G26)."""

from msgspec.structs import replace

from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System

_OF_THE_ACTOR_ALONE = ("declared", "leaving", "appears", "in_reach", "enters", "turn_start", "turn_end")


def notices(state: Encounter, owner: Combatant, occasion: Occasion) -> bool:
    """Whether the owner can tell that it happens: it does it, it suffers it, or it sees one who does (G7)."""
    parties = (occasion.actor,) if occasion.when in _OF_THE_ACTOR_ALONE else (occasion.actor, occasion.subject)
    present = [state.fighters[who] for who in parties if who in state.fighters]
    return any(one.id == owner.id or state.space.sees(owner, one) for one in present)


class SideEvaluator(Evaluator):
    """Works out filters from what the owner's side knows. `known` is the encounter as that side knows it."""

    def __init__(self, system: System, known: Encounter, context: Context) -> None:
        occasion, side = context.occasion, known.fighters[context.me].side

        def seen(who: str | None) -> str | None:
            return who if who in known.fighters else None

        def ours(who: str | None) -> bool:
            return who in known.fighters and known.fighters[who].side == side

        acts, suffers = ours(occasion.actor), ours(occasion.subject)
        self._told = {
            "margin": acts and (suffers or occasion.subject is None),
            "amount": suffers,
            "act.rank": acts,
        }
        occasion = replace(occasion, actor=seen(occasion.actor), subject=seen(occasion.subject))
        super().__init__(system, known, replace(context, occasion=occasion, target=seen(context.target)))

    def number(self, name: str) -> int | None:
        return super().number(name) if self._told.get(name, True) else None
