"""What conditions add to a roll or a score, as named terms."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.mechanics.modifiers import Applied, modifiers
from counterturn_domain.engine.model.amounts import scaled
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G13


def modifiers_on(play: Play, one: Combatant, purpose: str, occasion: Occasion | None = None) -> list[Applied]:
    """The modifiers of one roll or score. Those of an attack include what its target's conditions do to it."""
    found = []
    if one.mark(ConditionMark):
        found = modifiers(play.system, play.state, one, purpose, occasion or Occasion(actor=one.id))
    if purpose == "attack" and occasion and (target := play.state.fighters.get(occasion.subject or "")):
        theirs = modifiers(play.system, play.state, target, "attacked", occasion)
        found += map(_as_the_targets, theirs)
    return found


def _as_the_targets(applied: Applied) -> Applied:
    label = f"the target is {applied.label}"
    return replace(applied, label="the target", gm_label=label) if applied.secret else replace(applied, label=label)


def term_of(applied: Applied, value: int) -> Term:
    return Term(applied.label, value, G13.id, applied.gm_label)


def flat_terms(applied: Iterable[Applied]) -> tuple[Term, ...]:
    """What modifiers add, without their dice."""
    return tuple([term_of(it, it.amount) for it in applied if it.amount])


def luck_terms(applied: Iterable[Applied]) -> tuple[Term, ...]:
    return tuple([term_of(it, it.luck) for it in applied if it.luck])


def scale_terms(applied: Iterable[Applied], unscaled: int) -> tuple[Term, ...]:
    """What halving or doubling a total comes to. Each scale counts once."""
    terms = []
    for scale, label in {it.scale: it.label for it in applied if it.scale}.items():
        terms.append(G13.term(label, scaled(unscaled, scale) - unscaled))
        unscaled = scaled(unscaled, scale)
    return tuple(terms)
