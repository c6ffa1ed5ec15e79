"""The declarations that are in progress, one within another, as an audience is told of them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from counterturn_domain.engine.abilities.effects.move import Go
from counterturn_domain.engine.mechanics.custom_actions import Price
from counterturn_domain.engine.mechanics.rolls import EnterDice
from counterturn_domain.engine.model.stack import Cause, How
from counterturn_domain.engine.model.state import Combatant

_CARRYING_ON = frozenset({EnterDice.verb, Go.verb, Price.verb})
"""The verbs of the answers that only carry an action on, and are no action of their own."""


class OpenAction(Struct, frozen=True, gc=False):
    """An open action is one step in a chain of interrupts."""

    who: str
    label: str
    key: str
    """What lines call it. An answer that only carries an action on has that action's key."""


Chain = tuple[OpenAction, ...]


def extended(chain: Chain, event_id: str, actor: Combatant, verb: str, how: How) -> Chain:
    """The chain with one more declaration, which this event records.

    Its key is made of its entry and its actor, which are no secret. The event's id would count hidden events, and the
    salt of the event's name may have changed by the time that a later entry refers to it.
    """
    taken = [one.key for one in chain]
    if verb in _CARRYING_ON:
        key = taken[-1] if taken else ""
    else:
        key = f"{event_id.partition('.')[0]}.{actor.id}"
        while key in taken:
            key += "+"
    return (*chain, OpenAction(actor.id, f"{actor.name} {verb}{' (readied)' * (how == 'readied')}", key))


def chain_of(causes: Sequence[Cause], seen: Mapping[str, Combatant]) -> Chain:
    """The chain of those of the causes whose actors are seen."""
    chain: Chain = ()
    for cause in causes:
        if actor := seen.get(cause.who):
            chain = extended(chain, cause.id, actor, cause.verb, cause.how)
    return chain


def keys_of(chain: Chain) -> tuple[str, ...]:
    """The key of each action in a chain."""
    return tuple({one.key: None for one in chain if one.key})
