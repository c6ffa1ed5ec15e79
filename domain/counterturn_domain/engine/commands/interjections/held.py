"""Which reactions a combatant has, and which of its declarations are one of them."""

from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.events import Declared
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.interrupts.reactions import READIED, HeldReaction
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.system import System


def reactions_of(system: System, state: Encounter, one: Combatant) -> list[HeldReaction]:
    """Its own reactions, and then the answers to each prompt that a standing order could turn down.

    One who is down has them too, since it may have been standing when their moment came.
    """
    if one.surrendered:
        return []
    own = [held for kind in system.reactions for held in kind.held_by(state, one)]
    common = [
        HeldReaction(answer.do(), humanize(answer.do()), kind.kind())
        for kind in system.questions
        if "never" in kind.orders
        for answer in kind.answers
        if not issubclass(answer, Invoke)
    ]
    return list({held.id: held for held in (*own, *sorted(common, key=lambda it: _is_evident(system, it)))}.values())


def _is_evident(system: System, held: HeldReaction) -> bool:
    """Whether its prompt comes wherever anybody stands, so that it seldom needs interjecting."""
    return any(kind.evident for kind in system.questions if kind.kind() == held.prompt)


def reaction_id(step: Step) -> str:
    """The id of the reaction that an answer uses."""
    return step.key[1] if isinstance(step, Invoke) else step.do()


def is_use_of(declared: Declared, who: str, reaction: str) -> bool:
    if declared.who != who or declared.how in ("turn", "staging"):
        return False
    return reaction == (READIED if declared.how == "readied" else reaction_id(declared.step))
