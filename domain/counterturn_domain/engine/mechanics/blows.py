"""What a blow comes to, type by type: additions, scales, armor and temporary health, in that order (G33)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from counterturn_domain.engine.mechanics.modifiers import Applied, modifiers
from counterturn_domain.engine.mechanics.rolls import total
from counterturn_domain.engine.model.amounts import Scale, scaled
from counterturn_domain.engine.model.occasions import Harm, Occasion
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G33
from counterturn_domain.values import Value

_SCALES: tuple[Scale, ...] = ("none", "half", "double")


class Scaling(Value):
    """A halving or the like that an ability makes of a whole blow, or of one type of its damage."""

    label: str
    scale: Scale
    type: str | None = None


class Blow:
    """One blow as it is worked out: what is left of each type, and the terms that say how it came to that."""

    def __init__(self, harms: Iterable[Harm]) -> None:
        self.terms: list[Term] = []
        self._left: dict[str | None, int] = {}
        for harm in harms:
            self.terms += harm.terms
            self._left[harm.type] = self._left.get(harm.type, 0) + total(harm.terms)

    @property
    def amount(self) -> int:
        return max(0, sum(self._left.values()))

    @property
    def types(self) -> tuple[str, ...]:
        """Those of which some is left."""
        return tuple([kind for kind, left in self._left.items() if kind and left > 0])

    def scale(self, scalings: Iterable[Scaling]) -> None:
        """Makes these scalings, one after another."""
        for one in scalings:
            self._settle()
            for kind, left in self._left.items():
                if one.type in (None, kind):
                    self._add(kind, one.label, scaled(left, one.scale) - left)

    def meet(self, play: Play, occasion: Occasion, scalings: Sequence[Scaling]) -> None:
        """Makes the additions of the subject's conditions, then these scalings, and then those of the conditions."""
        assert occasion.subject is not None
        one, shared = play[occasion.subject], tuple(tag for tag in occasion.tags if tag not in self._left)
        found = {
            kind: _taken(play, one, replace(occasion, tags=(*shared, *own)))
            for kind, left in self._left.items()
            for own in [(kind,) if kind else ()]
            if left > 0
        }
        counted: list[Applied] = []
        for kind, its in found.items():
            for it in [it for it in its if it not in counted]:
                self._add(kind, it.label, it.amount)
            counted += its
        self.scale(scalings)
        for kind, its in found.items():
            self._settle()
            for label, scale in _each_scale_once(its):
                self._add(kind, label, scaled(self._left[kind], scale) - self._left[kind])

    def _add(self, kind: str | None, label: str, value: int) -> None:
        if value:
            self.terms.append(G33.term(f"{label} ({kind})" if kind and len(self._left) > 1 else label, value))
            self._left[kind] += value

    def _settle(self) -> None:
        """Spreads what is below 0 over the other types, so that no scale changes it."""
        owed = -sum(left for left in self._left.values() if left < 0)
        for kind, left in self._left.items() if owed else ():
            paid = min(owed, max(0, left))
            self._left[kind], owed = max(0, left) - paid, owed - paid


def _taken(play: Play, one: Combatant, occasion: Occasion) -> list[Applied]:
    """What a combatant's sheet and its conditions do to one type of damage."""
    by_sheet = [Applied(label, scale=scale) for label, scale in play.system.health.scales(one, occasion.tags)]
    return by_sheet + modifiers(play.system, play.state, one, "damage_taken", occasion)


def healing_taken(play: Play, amount: int, occasion: Occasion) -> int:
    """What healing comes to, with the additions and the scales of the subject's conditions."""
    assert occasion.subject is not None
    found = modifiers(play.system, play.state, play[occasion.subject], "healing_taken", occasion) if amount else []
    amount = max(0, amount + sum(it.amount for it in found))
    for _, scale in _each_scale_once(found):
        amount = scaled(amount, scale)
    return amount


def armor_terms(play: Play, armor: Term, occasion: Occasion) -> list[Term]:
    """Armor's term, with those of the conditions that change it against this blow. Together they add no damage."""
    assert occasion.subject is not None
    found = modifiers(play.system, play.state, play[occasion.subject], play.system.health.armor_score, occasion)
    terms = [armor]
    for it in found:
        terms.append(G33.term(it.label, min(-total(terms), -it.amount)))
    for label, scale in _each_scale_once(found):
        terms.append(G33.term(label, scaled(total(terms), scale) - total(terms)))
    return [armor, *(term for term in terms[1:] if term.value)]


def _each_scale_once(found: Sequence[Applied]) -> list[tuple[str, Scale]]:
    """Each kind of scale among these modifiers, with the label of the first that has it."""
    labels = {it.scale: it.label for it in reversed(found)}
    return [(labels[scale], scale) for scale in _SCALES if scale in labels]
