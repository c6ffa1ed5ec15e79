"""Whether an ability is due: whether its `if` holds of an occasion, and what its owner's side can tell of that.

An automatic ability reads the true state. Being asked about an optional one must give nothing away (G9, G26).
"""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.reacting.index import contexts_of
from counterturn_domain.engine.mechanics.filters import Evaluator, Truth
from counterturn_domain.engine.model.bearing import Owned
from counterturn_domain.engine.model.conditions import Implied
from counterturn_domain.engine.model.filters import Filter
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.last_sight import known_with_last_sight
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System

_OF_THE_ACTOR_ALONE = ("declared", "leaving", "appears", "in_reach", "enters", "turn_start", "turn_end")


def is_due(system: System, state: Encounter, owner: Combatant, owned: Owned, occasion: Occasion) -> bool:
    """Whether an ability's `if` holds. For an optional one, whether it may, for all that the owner's side knows."""
    if owned.definition.automatic:
        return fitting(system, state, owner, owned, occasion) is not None and touches(state, owner, owned, occasion)
    return notices(state, owner, occasion) and seems_due(system, state, owner, owned, occasion) is not False


def fitting(system: System, state: Encounter, owner: Combatant, owned: Owned, occasion: Occasion) -> Context | None:
    """A context in which an ability's `if` holds, secrets and all, if there is one."""
    contexts = contexts_of(owner.id, owned, occasion)
    return next((one for one in contexts if Evaluator(system, state, one).holds(owned.definition.only_if)), None)


def seems_due(system: System, state: Encounter, owner: Combatant, owned: Owned, occasion: Occasion) -> Truth:
    """Whether an ability's `if` holds as the owner's side sees things. None if that turns on a secret."""
    if (test := owned.definition.only_if) is None:
        return True
    seen = known_at(state, owner, occasion)
    truths = {SideEvaluator(system, seen, one).holds(test) for one in contexts_of(owner.id, owned, occasion)}
    return True if True in truths else None if None in truths else False


def known_at(state: Encounter, owner: Combatant, occasion: Occasion) -> Encounter:
    """The encounter as the owner's side knows it when this happens."""
    return known_with_last_sight(state, owner) if is_own_fall(owner, occasion) else known(state, owner.side)


def is_own_fall(owner: Combatant, occasion: Occasion) -> bool:
    """Whether it is the owner's going down, which is all that the down still answer."""
    return (occasion.when, occasion.subject) == ("dropped", owner.id)


def is_evident(system: System, state: Encounter, owner: Combatant, owned: Owned, occasion: Occasion) -> bool:
    """Whether the owner's side can tell by itself whether an ability is due."""
    if not notices(state, owner, occasion):
        return False
    question = system, state, owner, owned, occasion
    return not owned.definition.automatic or seems_due(*question) == is_due(*question)


def notices(state: Encounter, owner: Combatant, occasion: Occasion) -> bool:
    """Whether the owner can tell that it happens: it does it, it suffers it, or it sees one who does (G7)."""
    return any(one.id == owner.id or state.space.sees(owner, one) for one in _parties(state, occasion))


def touches(state: Encounter, owner: Combatant, owned: Owned, occasion: Occasion) -> bool:
    """Whether it can set off an automatic ability. That needs no sight, but those behind walls set off none.

    A hidden enemy sets off only what it comes up against, since any other would give it away for nothing (G26).
    """
    sources = owned.granted_by.sources if owned.granted_by else ()

    def sets_it_off(one: Combatant) -> bool:
        if one.id == owner.id or one.id in sources:
            return True
        unseen = one.hidden and one.side != owner.side
        return state.space.distance(owner, one) is not None and (
            not unseen or _comes_up_against(one, owner, owned, occasion)
        )

    return any(map(sets_it_off, _parties(state, occasion)))


def _comes_up_against(one: Combatant, owner: Combatant, owned: Owned, occasion: Occasion) -> bool:
    """Whether an ability waits for those within some feet of its owner, or for a step into its owner's ground."""
    if occasion.when == "enters" and any(mark.source == owner.id for mark in one.all(Implied)):
        return True
    return _asks_for_nearness(owned.definition.only_if)


def _asks_for_nearness(test: Filter | None) -> bool:
    if test is None:
        return False
    near = any(it is not None and it.within is not None for it in (test.actor, test.subject, test.target))
    return near or (bool(test.alternatives) and all(map(_asks_for_nearness, test.alternatives)))


def _parties(state: Encounter, occasion: Occasion) -> list[Combatant]:
    parties = (occasion.actor,) if occasion.when in _OF_THE_ACTOR_ALONE else (occasion.actor, occasion.subject)
    return [state.fighters[who] for who in parties if who in state.fighters]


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
